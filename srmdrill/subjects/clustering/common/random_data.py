"""Random data that can be worked by hand. Row order never gives the groups away."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from string import ascii_uppercase

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import Story, story
from srmdrill.subjects.clustering.kernel.points import Point


class Located(Story):
    points: tuple[Point, ...]


class Observed(Located):
    matrix: tuple[Point, ...]


def as_points(rows: Iterable[Iterable[int]]) -> tuple[Point, ...]:
    return tuple(tuple(map(Fraction, row)) for row in rows)


def scattered(
    chance: kit.Chance, count: int, dimensions: int, high: int = 9, low: int = 0
) -> tuple[Point, ...]:
    """Distinct points with whole coordinates from `low` to `high`."""
    rows: dict[tuple[int, ...], None] = {}
    while len(rows) < count:
        rows[tuple([chance.integer(low, high) for _ in range(dimensions)])] = None
    return as_points(rows)


def grouped(
    chance: kit.Chance, sizes: Sequence[int], dimensions: int, high: int = 12, spread: int = 2
) -> tuple[tuple[Point, ...], tuple[tuple[str, ...], ...]] | None:
    """Shuffled points within `spread` of one center for each size, and each group's labels."""
    centers = scattered(chance, len(sizes), dimensions, high - spread, spread)
    group_of: dict[tuple[int, ...], int] = {}
    for group, (center, size) in enumerate(zip(centers, sizes, strict=True)):
        for offset in scattered(chance, size, dimensions, spread, -spread):
            row = tuple(a.numerator + b.numerator for a, b in zip(center, offset, strict=True))
            group_of[row] = group
    if len(group_of) < sum(sizes):
        return None  # two groups share a point
    rows = chance.shuffled(group_of)
    return as_points(rows), label_groups([group_of[row] for row in rows])


def label_groups(assignment: Sequence[int]) -> tuple[tuple[str, ...], ...]:
    """The default labels in each of the clusters 0, 1, … of an assignment."""
    return tuple(
        tuple(ascii_uppercase[row] for row, own in enumerate(assignment) if own == cluster)
        for cluster in range(max(assignment) + 1)
    )


def dissimilarities(chance: kit.Chance, count: int, low: int, high: int) -> tuple[Point, ...]:
    """A symmetric matrix of distinct whole numbers."""
    pairs = list(combinations(range(count), 2))
    rows = [[0] * count for _ in range(count)]
    for (i, j), entry in zip(pairs, chance.sample(range(low, high + 1), len(pairs)), strict=True):
        rows[i][j] = rows[j][i] = entry
    return as_points(rows)


def observed(
    chance: kit.Chance, count: int, dimensions: int, line: int, entries: tuple[int, int]
) -> Observed:
    """The fields of a Given: a setting, and scattered points or, with no dimensions, a matrix.

    `line` is the greatest value of points with one feature, and `entries` bounds the matrix's.
    """
    span = line if dimensions == 1 else 11
    return {
        "points": scattered(chance, count, dimensions, span) if dimensions else (),
        "matrix": () if dimensions else dissimilarities(chance, count, *entries),
        **story(chance, count, dimensions),
    }


def unpatterned(chance: kit.Chance, count: int, dimensions: int, reach: int = 35) -> Observed:
    """The same, on a scale that varies, so that no height is usual."""
    low, line = chance.integer(2, 25), chance.integer(20, 70) if dimensions == 1 else 0
    return observed(chance, count, dimensions, line, (low, low + reach))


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
