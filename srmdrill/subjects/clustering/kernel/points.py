"""Exact arithmetic on points, and the same points as integers, for fast loops."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product
from operator import mul
from typing import TypeAlias

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.surds import Surd, sqrt

Point: TypeAlias = tuple[Fraction, ...]
Cluster: TypeAlias = tuple[int, ...]  # ascending row positions
Grouping: TypeAlias = tuple[Cluster, ...]  # sorted
Assignment: TypeAlias = tuple[int, ...]  # each row's cluster, numbered from 0
Center: TypeAlias = tuple[tuple[int, ...], int]  # its coordinates times a count, and that count
Weights: TypeAlias = Sequence[Fraction] | None  # of each column's squared differences


class ConstantColumn(InputError):
    def __init__(self, index: int) -> None:
        super().__init__(f"Column {index + 1} is constant, so it cannot be standardized.")
        self.index = index


class FlatProfile(InputError):
    """A row with one value in every column, after any standardizing."""

    def __init__(self, index: int) -> None:
        super().__init__(f"Row {index + 1} has a flat profile, so it has no correlation.")
        self.index = index


class Lattice(Struct, frozen=True):
    """Points times `scale`. A squared distance is Σ weight × difference², over `denominator`."""

    rows: list[list[int]]
    scale: int
    weights: list[int]
    denominator: int

    @classmethod
    def of(cls, points: Sequence[Point], weights: Weights = None) -> Lattice:
        rows, scale = as_integers(points)
        if weights is None:
            return cls(rows, scale, [1] * len(rows[0]), scale * scale)
        (whole,), divisor = as_integers([weights])
        return cls(rows, scale, whole, scale * scale * divisor)

    def norm(self, vector: Sequence[int]) -> int:
        return sum(map(mul, self.weights, map(mul, vector, vector)))

    def sums(self, cluster: Iterable[int]) -> list[int]:
        return [sum(column) for column in zip(*[self.rows[i] for i in cluster], strict=True)]

    def sum_of_squares(self, cluster: Cluster) -> Fraction:
        squares = len(cluster) * sum(self.norm(self.rows[i]) for i in cluster)
        return Fraction(squares - self.norm(self.sums(cluster)), len(cluster) * self.denominator)

    def squared_centroid_distance(self, a: Cluster, b: Cluster) -> Fraction:
        return Fraction(*self.squared_gap(self.center(a), self.center(b)))

    def center(self, cluster: Sequence[int]) -> Center:
        return tuple(self.sums(cluster)), len(cluster)

    def squared_gap(self, a: Center, b: Center) -> tuple[int, int]:
        """A numerator and a denominator."""
        (left, m), (right, n) = a, b
        gaps = [x * n - y * m for x, y in zip(left, right, strict=True)]
        return self.norm(gaps), (m * n) ** 2 * self.denominator


def grouping_of(assignment: Sequence[int]) -> Grouping:
    return tuple(numbered_clusters(assignment).values())


def numbered_clusters(assignment: Sequence[int]) -> dict[int, Cluster]:
    """The clusters that have members, by their numbers and in order of position."""
    found: dict[int, list[int]] = {}
    for row, number in enumerate(assignment):
        found.setdefault(number, []).append(row)
    return {number: tuple(rows) for number, rows in found.items()}


def assignment_of(grouping: Grouping) -> Assignment:
    labels = {i: label for label, cluster in enumerate(grouping) for i in cluster}
    return tuple(labels[i] for i in range(len(labels)))


def members(assignment: Sequence[int], k: int) -> list[Cluster]:
    """The first k clusters in the order of their numbers, even those that are empty."""
    found = numbered_clusters(assignment)
    return [found.get(number, ()) for number in range(k)]


def as_integers(rows: Sequence[Sequence[Fraction | int]]) -> tuple[list[list[int]], int]:
    """The numerators over the least common denominator, and that denominator."""
    scale = math.lcm(*{x.denominator for row in rows for x in row})
    return [[x.numerator * (scale // x.denominator) for x in row] for row in rows], scale


def squared_distance(a: Point, b: Point, weights: Weights = None) -> Fraction:
    return Lattice.of((a, b), weights).squared_centroid_distance((0,), (1,))


def manhattan(a: Point, b: Point) -> Fraction:
    return sum((abs(x - y) for x, y in zip(a, b, strict=True)), Fraction(0))


def correlation(a: Point, b: Point) -> Surd:
    u, v = profiles((a, b))
    return cosine(dot(u, v), dot(u, u) * dot(v, v))


def mean(points: Sequence[Point]) -> Point:
    rows, scale = as_integers(points)
    return tuple(Fraction(sum(column), len(rows) * scale) for column in zip(*rows, strict=True))


def sum_of_squares(points: Sequence[Point], weights: Weights = None) -> Fraction:
    return wcss(points, (tuple(range(len(points))),), weights)


def wcss(points: Sequence[Point], grouping: Grouping, weights: Weights = None) -> Fraction:
    return sum(map(Lattice.of(points, weights).sum_of_squares, grouping), Fraction(0))


def pairwise_variation(points: Sequence[Point], weights: Weights = None) -> Fraction:
    """ISLR's variation of one cluster: squared distances over all ordered pairs, divided by n."""
    lattice = Lattice.of(points, weights)
    gaps = ([x - y for x, y in zip(a, b, strict=True)] for a, b in product(lattice.rows, repeat=2))
    return Fraction(sum(map(lattice.norm, gaps)), len(points) * lattice.denominator)


def variances(points: Sequence[Point]) -> tuple[Fraction, ...]:
    """Each column's sample variance, with n − 1."""
    rows, scale = as_integers(points)
    n = len(rows)
    return tuple(
        Fraction(n * dot(column, column) - sum(column) ** 2, n * max(n - 1, 1) * scale**2)
        for column in zip(*rows, strict=True)
    )


def standardizing_weights(points: Sequence[Point]) -> tuple[Fraction, ...]:
    """1/variance for each column, which keeps standardized squared distances rational."""
    spreads = variances(points)
    if 0 in spreads:
        raise ConstantColumn(spreads.index(0))
    return tuple(1 / spread for spread in spreads)


def standardized(
    points: Sequence[Point], targets: Sequence[Point] | None = None
) -> tuple[tuple[Surd, ...], ...]:
    """The z-scores of the points, or of `targets` (such as centroids) on the points' scale."""
    center, factors = mean(points), [sqrt(w) for w in standardizing_weights(points)]
    return tuple(
        tuple(factor * (x - c) for x, c, factor in zip(point, center, factors, strict=True))
        for point in (points if targets is None else targets)
    )


def profiles(points: Sequence[Point]) -> list[tuple[int, ...]]:
    """Each row less its own mean, in lowest terms: rows with r = 1 become equal."""
    result = []
    for index, row in enumerate(as_integers(points)[0]):
        whole = sum(row)
        centered = [len(row) * x - whole for x in row]
        if not (common := math.gcd(*centered)):
            raise FlatProfile(index)
        result.append(tuple(x // common for x in centered))
    return result


def dot(u: Sequence[int], v: Sequence[int]) -> int:
    product: int = sum(map(mul, u, v))
    return product


def cosine(product: int, squared_lengths: int) -> Surd:
    return sqrt(squared_lengths) * Fraction(product, squared_lengths)
