"""The data of a question, as a table and a plot."""

from collections.abc import Callable, Iterable, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset, say_point
from srmdrill.subjects.clustering.kernel.points import Cluster

_MOST_LABELLED = 30


def cell(value: kit.Real) -> kit.Inline:
    """A given number in a table. Givens are never rounded."""
    is_short = kit.exact.exact_places(value) is not None
    return kit.say(value) if is_short else kit.maths("{{ value }}", value=value)


def data_block(data: Dataset, clusters: Sequence[Cluster] = ()) -> kit.Table:
    """The matrix, or the table of points with their cluster numbers."""
    if data.points:
        return points_table(data, clusters)
    return pair_table(data, lambda i, j: cell(data.space.distance(i, j)))


def plotted_data(data: Dataset, clusters: Sequence[Cluster] = ()) -> kit.Block:
    """The same, but points in the plane run down a table beside their plot."""
    across = data_block(data, clusters)
    if len(data.features) != 2:
        return across
    header, *rows = zip(across.header, *across.rows, strict=True)
    return kit.Beside((kit.table(header, rows), plot(data, clusters)))


def points_table(
    data: Dataset,
    clusters: Sequence[Cluster] = (),
    *,
    hidden: int | None = None,
    feature: int | None = None,
) -> kit.Table:
    """A column for each observation. The `hidden` one shows x for a feature, or ? for them all."""
    rows: list[list[kit.Inline]] = [
        [name, *(cell(point[index]) for point in data.points)]
        for index, name in enumerate(data.features)
    ]
    if hidden is not None:
        for row in rows if feature is None else [rows[feature]]:
            row[hidden + 1] = "?" if feature is None else kit.maths("x")
    if clusters:
        number = {row: str(n) for n, cluster in enumerate(clusters, 1) for row in cluster}
        rows.append(["Cluster", *(number.get(row, "") for row in range(data.size))])
    return kit.table(["Observation", *data.labels], rows)


def triangle(
    data: Dataset,
    clusters: Sequence[Cluster],
    entry: Callable[[Cluster, Cluster], kit.Inline],
    marked: Iterable[tuple[Cluster, Cluster]] = (),
    caption: str = "",
) -> kit.Table:
    """The lower half of a table of distances. `entry` gets the earlier cluster first."""
    rows = [
        [data.name(later), *(entry(earlier, later) for earlier in clusters[:row])]
        + [""] * (len(clusters) - 1 - row)
        for row, later in enumerate(clusters)
    ][1:]
    cells = [(clusters.index(b) - 1, clusters.index(a) + 1) for a, b in marked]
    return kit.table(["", *map(data.name, clusters[:-1])], rows, marked=cells, caption=caption)


def pair_table(data: Dataset, entry: Callable[[int, int], kit.Inline]) -> kit.Table:
    """The triangle for single observations."""
    singles = [(member,) for member in range(data.size)]
    return triangle(data, singles, lambda a, b: entry(a[0], b[0]))


def plot(
    data: Dataset,
    clusters: Sequence[Cluster] = (),
    *,
    centers: Sequence[Sequence[kit.Real]] = (),
    links: Iterable[kit.figures.Link] = (),
    cuts: Iterable[float] = (),
) -> kit.plots.Plot:
    """The first two features. On a question, pass only the clusters that the question gives."""
    labelled = data.size <= _MOST_LABELLED
    flat = len(data.features) == 1
    xs, ys = ([float(point[side]) for point in data.points] for side in (0, 0 if flat else 1))

    def dots(rows: Sequence[int], group: int | None = None) -> kit.plots.Dots:
        return kit.plots.dots(
            [xs[row] for row in rows],
            None if flat else [ys[row] for row in rows],
            [data.labels[row] for row in rows if labelled],
            name="" if group is None or flat else f"Cluster {group + 1}",
            marker=group,
        )

    layers: list[kit.plots.Layer] = [
        dots(sorted(set(range(data.size)).difference(*clusters))),
        *(dots(cluster, group) for group, cluster in enumerate(clusters)),
        *(kit.plots.line((xs[k.start], xs[k.end]), (ys[k.start], ys[k.end])) for k in links),
        *map(kit.plots.vline, cuts),
    ]
    if centers:
        across, *up = zip(*centers, strict=True)
        layers.append(
            kit.plots.dots(across, up[0] if up else None, name="Centroid", marker="cross")
        )
    alt = f"Plot of {kit.counted(data.size, 'observation')}"
    if labelled:
        places = zip(data.labels, data.points, strict=True)
        alt += ": " + ", ".join(f"{label} at {say_point(point[:2])}" for label, point in places)
        if clusters:
            alt += ". The clusters are " + ", ".join(map(data.name, clusters))
    whole = not any(value % 1 for value in xs + ys)
    x, *y = (kit.plots.axis(feature, whole=whole) for feature in data.features[:2])
    return kit.plots.plot(*layers, x=x, y=None if flat else y[0], alt=alt + ".", equal=True)
