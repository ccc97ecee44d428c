"""The ways to measure between two rows. Each is exact, and can also give accurate floats."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import compress
from operator import mul, sub
from typing import TypeAlias

from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Lattice,
    Point,
    as_integers,
    cosine,
    dot,
    mean,
    profiles,
    standardizing_weights,
)
from srmdrill.subjects.clustering.kernel.surds import Real, Surd, sqrt, surd, total

# Standardized correlation distances have nested roots, so they are rounded to this many places.
ROUNDED_PLACES = 40
_FEW_ROOTS = 40

# Two rows, and the number of pairs at their distance that they stand for.
Pairs: TypeAlias = Iterable[tuple[int, int, int]]


class Ruler(ABC):
    rows: Sequence[Sequence[int]]  # the observations, in the form that this ruler measures
    # Where every distance is `key` times one number, that number: sums then stay integers.
    unit: Surd | None = None

    @abstractmethod
    def distance(self, i: int, j: int) -> Surd: ...

    @abstractmethod
    def key(self, i: int, j: int) -> Real:
        """A number that orders pairs exactly as their distances do, and is cheaper."""

    @abstractmethod
    def estimate(self, i: int, j: int) -> float: ...

    @abstractmethod
    def total(self, a: Cluster, b: Cluster, pairs: Pairs, most_roots: float) -> Surd | None:
        """The sum of the distances from `a` to `b`, which are `pairs`. None past `most_roots`."""

    @cached_property
    def twins(self) -> list[int]:
        """For each row, the first that is just as far as it is from every row."""
        first: dict[tuple[int, ...], int] = {}
        return [first.setdefault(tuple(row), i) for i, row in enumerate(self.rows)]


class GivenDistances(Ruler):
    unit: Surd

    def __init__(self, rows: Sequence[Sequence[Fraction | int]], divisor: int) -> None:
        self.rows, scale = as_integers(rows)
        self.scale = scale * divisor
        self.unit = surd(Fraction(1, self.scale))

    def distance(self, i: int, j: int) -> Surd:
        return self.unit * self.rows[i][j]

    def key(self, i: int, j: int) -> int:
        return self.rows[i][j]

    def estimate(self, i: int, j: int) -> float:
        return self.rows[i][j] / self.scale

    def total(self, a: Cluster, b: Cluster, pairs: Pairs, most_roots: float) -> Surd:
        return self.unit * sum([self.rows[i][j] for i in a for j in b])


class _Coordinates(Ruler):
    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.rows = lattice.rows

    def signature(self, i: int, j: int) -> tuple[int, ...]:
        return tuple(map(abs, map(sub, self.rows[i], self.rows[j])))


class Euclidean(_Coordinates):
    def distance(self, i: int, j: int) -> Surd:
        key, denominator = self.key(i, j), self.lattice.denominator
        return sqrt(key if denominator == 1 else Fraction(key, denominator))

    def key(self, i: int, j: int) -> int:
        return self.lattice.norm([*map(sub, self.rows[i], self.rows[j])])

    def estimate(self, i: int, j: int) -> float:
        return math.sqrt(self.key(i, j) / self.lattice.denominator)

    def total(self, a: Cluster, b: Cluster, pairs: Pairs, most_roots: float) -> Surd | None:
        if len(a) * len(b) <= _FEW_ROOTS:
            return total([self.distance(i, j) for i in a for j in b])
        terms = ((count * key, key) for i, j, count in pairs for key in [self.key(i, j)])
        whole = _sum_of_roots(terms, most_roots)
        return None if whole is None else whole / sqrt(self.lattice.denominator)


class Manhattan(_Coordinates):
    def __init__(self, lattice: Lattice) -> None:
        super().__init__(lattice)
        self.steps = [sqrt(Fraction(weight, lattice.denominator)) for weight in lattice.weights]
        self.unit = self.steps[0] if len(set(lattice.weights)) == 1 else None
        self._floats = [float(step) for step in self.steps]

    def distance(self, i: int, j: int) -> Surd:
        return self._length(self.signature(i, j))

    def key(self, i: int, j: int) -> Real:
        return sum(self.signature(i, j)) if self.unit else self.distance(i, j)

    def estimate(self, i: int, j: int) -> float:
        return math.fsum(map(mul, self._floats, self.signature(i, j)))

    def total(self, a: Cluster, b: Cluster, pairs: Pairs, most_roots: float) -> Surd | None:
        left, right = (zip(*[self.rows[i] for i in side], strict=True) for side in (a, b))
        gaps = [_between(x, y) for x, y in zip(left, right, strict=True)]
        roots = {step.terms[0][0] for step in compress(self.steps, gaps)} - {1}
        return None if len(roots) > most_roots else self._length(gaps)

    def _length(self, gaps: Sequence[int]) -> Surd:
        if self.unit:
            return self.unit * sum(gaps)
        return total(compress(self.steps, gaps), counts=filter(None, gaps))


class Correlation(Ruler):
    def __init__(self, points: Sequence[Point]) -> None:
        self.rows = profiles(points)
        self.norms = [dot(profile, profile) for profile in self.rows]

    def distance(self, i: int, j: int) -> Surd:
        return 1 - cosine(*self.signature(i, j))

    def key(self, i: int, j: int) -> Real:
        product, norms = self.signature(i, j)
        return Fraction(-product * abs(product), norms)

    def estimate(self, i: int, j: int) -> float:
        product, norms = self.signature(i, j)
        size = math.sqrt(product * product / norms)
        # 1 − r = (1 − r²)/(1 + r), which does not cancel near r = 1.
        return (norms - product * product) / norms / (1 + size) if product > 0 else 1 + size

    def total(self, a: Cluster, b: Cluster, pairs: Pairs, most_roots: float) -> Surd | None:
        terms = (
            (count * product, norms)
            for i, j, count in pairs
            for product, norms in [self.signature(i, j)]
        )
        whole = _sum_of_roots(terms, most_roots)
        return None if whole is None else len(a) * len(b) - whole

    def signature(self, i: int, j: int) -> tuple[int, int]:
        return dot(self.rows[i], self.rows[j]), self.norms[i] * self.norms[j]


class RoundedCorrelation(Correlation):
    """Correlation of z-scores. Guard digits in the scores keep equal distances equal."""

    def __init__(self, points: Sequence[Point]) -> None:
        center, scale = mean(points), 10 ** (2 * ROUNDED_PLACES)
        weights = [weight * scale**2 for weight in standardizing_weights(points)]
        super().__init__(
            [
                tuple(
                    Fraction(math.isqrt(int((x - c) ** 2 * weight)) * (1 if x > c else -1))
                    for x, c, weight in zip(point, center, weights, strict=True)
                )
                for point in points
            ]
        )

    def distance(self, i: int, j: int) -> Surd:
        return surd(Fraction(self.key(i, j), 10**ROUNDED_PLACES))

    def key(self, i: int, j: int) -> int:
        product, norms = self.signature(i, j)
        one: int = 10**ROUNDED_PLACES
        size = (math.isqrt((2 * one * product) ** 2 // norms) + 1) // 2
        return one - size if product > 0 else one + size

    def estimate(self, i: int, j: int) -> float:
        return self.key(i, j) / 10.0**ROUNDED_PLACES

    def total(self, a: Cluster, b: Cluster, pairs: Pairs, most_roots: float) -> Surd:
        whole = sum(count * self.key(i, j) for i, j, count in pairs)
        return surd(Fraction(whole, 10**ROUNDED_PLACES))


def _between(left: tuple[int, ...], right: tuple[int, ...]) -> int:
    """The sum of |x − y| over the pairs with one from each side."""
    xs, ys = set(left), set(right)
    if len(xs) * len(ys) <= 4:  # as in a column of yes and no
        return sum([abs(x - y) * left.count(x) * right.count(y) for x in xs for y in ys if x != y])
    return _spread(left + right) - _spread(left) - _spread(right)


def _spread(values: Iterable[int]) -> int:
    """The sum of |x − y| over all pairs."""
    ordered = sorted(values)
    return dot(ordered, range(1 - len(ordered), len(ordered), 2))


def _sum_of_roots(terms: Iterable[tuple[int, int]], most_roots: float) -> Surd | None:
    """Σ top/√radicand. Collinear points give a long sum of like roots: no factoring."""
    tops: dict[int, int | Fraction] = {}  # by radicand
    for top, radicand in terms:
        if not top:
            continue
        for base in tops if radicand not in tops and len(tops) <= _FEW_ROOTS else ():
            if (root := math.isqrt(radicand * base)) ** 2 == radicand * base:
                tops[base] += Fraction(top * base, root)
                break
        else:
            tops[radicand] = tops.get(radicand, 0) + top
            if len(tops) > most_roots + 1:  # one radicand may be a square
                return None
    return total([sqrt(base) * Fraction(top, base) for base, top in tops.items()])
