"""What the solver makes of an example, as tables and figures."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset, say_point
from srmdrill.subjects.clustering.examples.example import Example, Method
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.divisive import diana
from srmdrill.subjects.clustering.kernel.lloyd import lloyd
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.optimum import optimal
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping, mean, members, wcss
from srmdrill.subjects.clustering.working.display import data_block, plot, plotted_data
from srmdrill.subjects.clustering.working.finished_tree import (
    dendrogram,
    height_between,
    merge_table,
)

_MOST_K = 5


def demonstrate(example: Example, heading: str) -> Iterator[kit.Block]:
    for version, data in example.versions():
        opening = kit.prose("**{{ heading }}** {{ note }}", heading=heading, note=example.note)
        later = kit.prose("With the data {{ version }}:", version=version)
        blocks: list[kit.Block] = [opening if version == "first" else later]
        if version != "standardized":
            # The other demonstrations plot the points themselves, with their clusters.
            unplotted = example.show in ("each-k", "trees", "distances")
            blocks.append(plotted_data(data) if unplotted else data_block(data))
        first, *rest = _DEMONSTRATIONS[example.show](example, data)
        yield kit.Together((*blocks, first))
        yield from rest


def _runs(example: Example, data: Dataset) -> Iterator[kit.Block]:
    """Lloyd's algorithm from each start."""
    for numbers in example.groups:
        start, k = [number - 1 for number in numbers], max(numbers)
        run = lloyd(data.points, assignment=start)
        stages = [members(each, k) for each in (start, *(step.assignment for step in run.rounds))]
        rows = [
            [str(number or "Start"), *map(data.name, clusters), _wcss(data, clusters)]
            for number, clusters in enumerate(stages)
        ]
        header = ["Iteration", *(f"Cluster {index + 1}" for index in range(k)), "WCSS"]
        yield kit.Beside((kit.table(header, rows), plot(data, stages[-1], centers=run.centroids)))


def _partition(example: Example, data: Dataset) -> Iterator[kit.Block]:
    """The centroids and sums of squares of each partition."""
    for clusters in map(_clusters, example.groups):
        centers = [mean(data.points_of(cluster)) for cluster in clusters]
        rows = [
            [data.name(cluster), say_point(center), _wcss(data, [cluster])]
            for cluster, center in zip(clusters, centers, strict=True)
        ]
        if len(clusters) > 1:
            rows.append(["WCSS", "", _wcss(data, clusters)])
        results = kit.table(["Cluster", "Centroid", "Sum of squares"], rows)
        yield kit.Beside((results, plot(data, clusters, centers=centers)))


def _linkages(example: Example, data: Dataset) -> Iterator[kit.Block]:
    """Four linkages between each pair of clusters."""
    linkages: tuple[Linkage, ...] = ("single", "complete", "average", "centroid")
    pairs = [_clusters(numbers) for numbers in example.groups]
    rows = [
        [
            f"{data.name(a)} and {data.name(b)}",
            *(kit.say(linkage_distance(data.space, linkage, a, b)) for linkage in linkages),
        ]
        for a, b in pairs
    ]
    yield kit.Beside(
        (kit.table(["Between", *map(str.capitalize, linkages)], rows), plot(data, pairs[-1]))
    )


def _each_k(_: Example, data: Dataset) -> Iterator[kit.Block]:
    """The best k-means partition for K = 1, 2, …."""
    best = {k: _best(data, k) for k in range(1, min(data.size, _MOST_K) + 1)}
    rows = [[str(k), data.partition(each).text, _wcss(data, each)] for k, each in best.items()]
    least = kit.plots.line(best, [wcss(data.points, each) for each in best.values()], marker=0)
    curve = kit.plots.plot(
        least, x="K", y=kit.plots.axis("WCSS", 0), alt="The smallest WCSS for each K."
    )
    yield kit.Beside((kit.table(["K", "Best partition", "WCSS"], rows, prose=[1]), curve))


def _cuts(example: Example, data: Dataset) -> Iterator[kit.Block]:
    """The K clusters of each method."""
    for method in example.methods:
        tree = None if method == "k-means" else _tree(data, method)
        clusters = tree.cut_to(example.k) if tree else _best(data, example.k)
        header, row = ["Clusters"], [data.partition(clusters).text]
        if "k-means" in example.methods:
            header, row = [*header, "WCSS"], [*row, _wcss(data, clusters)]
        figure = (
            dendrogram(data.labels, tree, cut=height_between(tree, example.k), small=True)
            if tree and len(data.features) != 2
            else plot(data, clusters)
        )
        yield kit.Beside((kit.table(header, [row], caption=_name(method)), figure))


def _trees(example: Example, data: Dataset) -> Iterator[kit.Block]:
    """The merges and the dendrogram of each method."""
    for method in example.methods:
        tree = _tree(data, method)
        merges = kit.replace(merge_table(data, tree.merges), caption=_name(method))
        yield kit.Beside((merges, dendrogram(data.labels, tree, small=True)))


def _distances(example: Example, data: Dataset) -> Iterator[kit.Block]:
    """Every pair's distance under each metric."""
    for metric in example.metrics:
        space = data.measured_by(metric).space
        bars = tuple(
            kit.figures.Bar(
                f"{data.labels[i]} to {data.labels[j]}", float(distance), kit.say(distance)
            )
            for i, j in combinations(range(data.size), 2)
            for distance in [space.distance(i, j)]
        )
        name = f"{metric.capitalize()} distance"
        alt = f"{name}: {', '.join(f'{bar.label} is {bar.note}' for bar in bars)}."
        longest = max(bar.value for bar in bars)
        yield kit.Together(
            (
                kit.prose("{{ name }}:", name=name),
                kit.figures.Bars(bars=bars, full=longest or 1, alt=alt),
            )
        )


def _clusters(numbers: Sequence[int]) -> list[Cluster]:
    return members([number - 1 for number in numbers], max(numbers))


def _wcss(data: Dataset, clusters: Sequence[Cluster]) -> str:
    return kit.say(wcss(data.points, tuple(filter(None, clusters))))


def _best(data: Dataset, k: int) -> Grouping:
    return optimal(data.points, k).found[0]


def _tree(data: Dataset, method: Method) -> Tree:
    assert method != "k-means"
    return diana(data.space) if method == "divisive" else agglomerate(data.space, method)


def _name(method: Method) -> str:
    others = {"k-means": "Best k-means partition", "divisive": "Splinter method"}
    return others.get(method, f"{method.capitalize()} linkage")


_DEMONSTRATIONS: dict[str, Callable[[Example, Dataset], Iterator[kit.Block]]] = {
    "runs": _runs,
    "partition": _partition,
    "linkages": _linkages,
    "each-k": _each_k,
    "cuts": _cuts,
    "trees": _trees,
    "distances": _distances,
}
