"""The slips in a centroid or a sum of squares, wherever a family asks for one."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset, position, say_point
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Point,
    manhattan,
    mean,
    squared_distance,
    sum_of_squares,
    wcss,
)

Place: TypeAlias = Sequence[Any]  # Fractions, or the sympy numbers that a student typed

WCSS = "total within-cluster sum of squares"  # as a question that stands alone names it
CENTROID_MISTAKES = {
    **shared("sum-for-mean"),
    "grand-mean": "used the mean of all the data in place of a cluster's centroid",
    "wrong-centroid": "used the centroid of another cluster",
}
WCSS_MISTAKES = {
    "unsquared": "added distances without squaring them",
    "divided-by-n": "divided a sum of squares by the cluster's size",
    "one-cluster": "stopped after one cluster",
    "doubled": "gave the pairwise variation, which is twice the WCSS",
    **shared("used-manhattan"),
}
MANHATTAN = "squares Manhattan distances. Square each difference first, and then add."


def stands_out(chance: kit.Chance, key: Fraction) -> bool:
    """Whether to draw again. Slips are often whole, so a key in thirds must not be the rule."""
    return key.denominator % 3 == 0 and chance.odds(0.75)


def coordinates(place: kit.Number | kit.Point) -> Place:
    return (place.value,) if isinstance(place, kit.Number) else place.values


def squares_about(points: Iterable[Place], center: Place) -> Any:
    gaps = [a - b for point in points for a, b in zip(point, center, strict=True)]
    return sum(gap * gap for gap in gaps)


def distance(a: Point, b: Point) -> Any:
    return abs(a[0] - b[0]) if len(a) == 1 else kit.exact.sqrt(squared_distance(a, b))


def wcss_of_partition(data: Dataset, earlier: str) -> kit.Follow:
    """The WCSS of the partition that the student gave for an earlier part."""
    return kit.Follow((earlier,), lambda partition: kit.Number(wcss(data.points, partition.groups)))


def wcss_with(data: Dataset, clusters: Sequence[Cluster], row: int, typed: Place) -> kit.Number:
    """The WCSS with the student's own value for one observation."""
    groups = [[typed if each == row else data.points[each] for each in c] for c in clusters]
    centers = ([sum(xs) / len(xs) for xs in zip(*group, strict=True)] for group in groups)
    return kit.Number(sum(map(squares_about, groups, centers)))


def listed_mistakes(
    data: Dataset, groupings: Sequence[Sequence[Cluster]], names: Sequence[str]
) -> Iterator[kit.Mistake]:
    """Each wrong formula applied to every clustering, and explained on the first that it spoils."""
    right = [wcss(data.points, tuple(clusters)) for clusters in groupings]
    tried = (formula_slips(data, each) + manhattan_slips(data, each) for each in groupings)
    for slips in zip(*tried, strict=True):
        values = [value for _, value, _ in slips]
        first = next((n for n, value in enumerate(values) if value != right[n]), 0)
        code, value, why = slips[first]
        yield kit.Mistake(
            code, kit.Numbers.of(values), f"For {names[first]}, {kit.say(value)} {why}"
        )


def centroid_mistakes(data: Dataset, cluster: Cluster) -> Iterator[kit.Mistake]:
    added = [value * len(cluster) for value in mean(data.points_of(cluster))]
    yield kit.Mistake(
        "sum-for-mean",
        position(added),
        f"{say_point(added)} is the sum over {data.name(cluster)}. Divide it by {len(cluster)}, "
        "the size of the cluster.",
    )
    grand = mean(data.points)
    yield kit.Mistake(
        "grand-mean",
        position(grand),
        f"{say_point(grand)} is the mean of all {data.size} observations. A centroid uses only "
        f"its own cluster, {data.name(cluster)}.",
    )


def other_centroids(
    data: Dataset, cluster: Cluster, clusters: Sequence[Cluster]
) -> Iterator[kit.Mistake]:
    for other in clusters:
        if other != cluster:
            at = mean(data.points_of(other))
            why = (
                f"{say_point(at)} is the centroid of {data.name(other)}, not {data.name(cluster)}."
            )
            yield kit.Mistake("wrong-centroid", position(at), why)


def formula_slips(data: Dataset, clusters: Sequence[Cluster]) -> list[Slip]:
    """What the right clusters give under a wrong formula."""
    groups = [data.points_of(cluster) for cluster in clusters]
    centered = zip(groups, map(mean, groups), strict=True)
    return [
        (
            "doubled",
            2 * wcss(data.points, tuple(clusters)),
            "is the pairwise within-cluster variation, which is twice the sum of squares about "
            "the centroid.",
        ),
        (
            "divided-by-n",
            sum(sum_of_squares(group) / len(group) for group in groups),
            "comes from dividing by the cluster's size. A sum of squares is not averaged.",
        ),
        (
            "unsquared",
            kit.exact.total(distance(row, at) for group, at in centered for row in group),
            "adds the distances from the centroid. Square each one before adding.",
        ),
    ]


def manhattan_slips(data: Dataset, clusters: Sequence[Cluster]) -> list[Slip]:
    """On a line there is none, as the two distances agree."""
    if len(data.features) == 1:
        return []
    centered = ((group, mean(group)) for group in map(data.points_of, clusters))
    value = sum(manhattan(row, at) ** 2 for group, at in centered for row in group)
    return [("used-manhattan", value, MANHATTAN)]


def one_cluster_slips(
    data: Dataset, clusters: Sequence[Cluster], values: Sequence[kit.Real]
) -> list[Slip]:
    return [
        ("one-cluster", value, f"is for {data.name(cluster)} alone. The total adds every cluster.")
        for cluster, value in zip(clusters, values, strict=True)
        if value
    ]


def wcss_mistakes(data: Dataset, clusters: Sequence[Cluster], *more: Slip) -> list[kit.Mistake]:
    sums = [sum_of_squares(data.points_of(cluster)) for cluster in clusters]
    slips = formula_slips(data, clusters) + one_cluster_slips(data, clusters, sums)
    return diagnosed([*slips, *more, *manhattan_slips(data, clusters)])
