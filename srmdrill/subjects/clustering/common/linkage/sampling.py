"""Data for the linkage families, such as groups of points around a bridge or an outlier."""

from collections.abc import Iterable, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.random_data import (
    Located,
    Observed,
    as_points,
    dissimilarities,
    label_groups,
    scattered,
)
from srmdrill.subjects.clustering.kernel.space import Cluster, Point


def unpatterned(chance: kit.Chance, count: int, dimensions: int, reach: int = 35) -> Observed:
    """Points or, with no dimensions, a matrix. The scale varies, so that no height is usual."""
    low, span = chance.integer(2, 25), chance.integer(20, 70) if dimensions == 1 else 11
    return {
        "points": scattered(chance, count, dimensions, span) if dimensions else (),
        "matrix": () if dimensions else dissimilarities(chance, count, low, low + reach),
        **story(chance, count, dimensions),
    }


def with_whole_average(
    matrix: Sequence[Point], pair: Sequence[int], a: Cluster, b: Cluster
) -> tuple[Point, ...]:
    """With one pair's entry raised to a new value that makes the clusters' average whole."""
    rows, (i, j) = [list(map(int, row)) for row in matrix], pair
    count, taken = len(a) * len(b), {entry for row in rows for entry in row} - {rows[i][j]}
    while sum(rows[x][y] for x in a for y in b) % count or rows[i][j] in taken:
        rows[i][j] = rows[j][i] = rows[i][j] + 1
    return as_points(rows)


def placed(
    chance: kit.Chance, groups: Iterable[Iterable[Sequence[float]]]
) -> tuple[Located, tuple[tuple[str, ...], ...]] | None:
    """The groups' points rounded, shuffled and moved near the origin, and each group's labels."""
    rows = chance.shuffled(
        (tuple(map(round, row)), number) for number, group in enumerate(groups) for row in group
    )
    places, assignment = zip(*rows, strict=True)
    if len(set(places)) < len(places):
        return None
    corner = [min(column) - chance.integer(0, 2) for column in zip(*places, strict=True)]
    points = as_points([x - low for x, low in zip(row, corner, strict=True)] for row in places)
    return {"points": points, **story(chance, len(points), len(corner))}, label_groups(assignment)


def around(
    chance: kit.Chance, center: Sequence[float], count: int, spread: int
) -> list[tuple[float, ...]]:
    """Distinct points within `spread` of a center in each feature."""
    return [
        tuple(x + step.numerator for x, step in zip(center, offset, strict=True))
        for offset in scattered(chance, count, len(center), spread, -spread)
    ]


def heading(chance: kit.Chance, dimensions: int) -> tuple[float, ...]:
    """A direction of length 1."""
    steps = [chance.pick((-1, 1)) * chance.uniform(0.05, 1) for _ in range(dimensions)]
    length = sum(step * step for step in steps) ** 0.5
    return tuple(step / length for step in steps)
