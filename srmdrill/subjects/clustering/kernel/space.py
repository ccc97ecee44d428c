"""Observations with an exact distance between every two."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice, product, zip_longest
from typing import Any, Literal, TypeAlias

from srmdrill.subjects.clustering.kernel.metrics import (
    Correlation,
    Euclidean,
    GivenDistances,
    Manhattan,
    Pairs,
    RoundedCorrelation,
    Ruler,
)
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Lattice,
    Point,
    standardizing_weights,
)
from srmdrill.subjects.clustering.kernel.surds import Surd

Metric: TypeAlias = Literal["euclidean", "manhattan", "correlation"]
Distance: TypeAlias = Surd  # exact: it can be compared, printed and given to sympy
Matrix: TypeAlias = Sequence[Sequence[Any]]

# From this many rows, numpy repays its import.
_BULK_ROWS = 200
# From this ratio of the longest distance to the shortest, floats leave too many choices open.
_WIDE_SPAN = 1e8
_FEW_PAIRS = 36
_FEW_WEIGHTS = 12


class Space:
    def __init__(
        self,
        size: int,
        ruler: Ruler,
        points: tuple[Point, ...] | None = None,
        lattice: Lattice | None = None,
    ) -> None:
        self.size = size
        self.ruler = ruler
        self.points = points  # as given, not standardized
        self.lattice = lattice  # only where distances are Euclidean, so that centroids make sense

    @classmethod
    def of_points(
        cls, points: Sequence[Point], metric: Metric = "euclidean", standardize: bool = False
    ) -> Space:
        rows = tuple(points)
        if metric == "correlation":
            return cls(len(rows), (RoundedCorrelation if standardize else Correlation)(rows), rows)
        lattice = Lattice.of(rows, standardizing_weights(rows) if standardize else None)
        if metric == "manhattan":
            return cls(len(rows), Manhattan(lattice), rows)
        # On a line the two metrics agree, and Manhattan takes no roots.
        ruler = Manhattan(lattice) if len(rows[0]) == 1 else Euclidean(lattice)
        return cls(len(rows), ruler, rows, lattice)

    @classmethod
    def of_matrix(cls, rows: Sequence[Sequence[Fraction | int]], divisor: int = 1) -> Space:
        """From a symmetric table of non-negative dissimilarities with zeros on its diagonal."""
        return cls(len(rows), GivenDistances(rows, divisor))

    @property
    def exact(self) -> bool:
        """False for standardized correlation, whose distances are rounded to 40 places."""
        return not isinstance(self.ruler, RoundedCorrelation)

    def distance(self, i: int, j: int) -> Surd:
        return self.ruler.distance(i, j)

    def total_distance(self, a: Cluster, b: Cluster) -> Surd:
        """The sum over all pairs with one observation in each."""
        whole = self.brief_total(a, b, math.inf)
        assert whole is not None
        return whole

    def brief_total(self, a: Cluster, b: Cluster, most_roots: float) -> Surd | None:
        return self.ruler.total(a, b, self._pairs(a, b), most_roots)

    def _pairs(self, a: Cluster, b: Cluster) -> Pairs:
        """The first few one by one, as a sum may give up on them. Then each distance once."""
        pairs = product(a, b)
        yield from ((i, j, 1) for i, j in islice(pairs, _FEW_PAIRS))
        if rest := list(pairs):
            keys = [self.keys[i][j] for i, j in rest]
            first = dict(zip(keys[::-1], rest[::-1], strict=True))
            yield from ((*first[key], count) for key, count in Counter(keys).items())

    @cached_property
    def keys(self) -> Matrix:
        """Ordered exactly as the distances are, and proportional to them if there is a unit."""
        if isinstance(self.ruler, GivenDistances):
            return self.ruler.rows
        if self.size < _BULK_ROWS:
            return self._tabulate(self.ruler.key)
        from srmdrill.subjects.clustering.kernel import bulk

        if not self._has_quick_integers:
            return bulk.rows_of(bulk.keys(self.ruler, lambda: self.estimates))
        if isinstance(self.ruler, Euclidean):
            return bulk.rows_of(bulk.long_squares(self.ruler.lattice))
        return bulk.rows_of(bulk.ranked(self.ruler, self.whole_distances, self.fine_bits - 2))

    @cached_property
    def estimates(self) -> Matrix:
        """The distances as floats, each within a relative 1e-13."""
        if self.size < _BULK_ROWS or isinstance(self.ruler, GivenDistances):
            return self._tabulate(self.ruler.estimate)
        from srmdrill.subjects.clustering.kernel import bulk

        return bulk.rows_of(bulk.estimates(self.ruler))

    @property
    def _least(self) -> float:
        distances = chain.from_iterable(_triangle(self.estimates))
        return float(min(filter(None, distances), default=1.0))

    @cached_property
    def fine_bits(self) -> int:
        """The precision needed where groups are too far apart for floats, or else 0."""
        if self.ruler.unit or not isinstance(self.ruler, Euclidean | Manhattan):
            return 0
        span = max(self.estimates[0]) / self._least
        # A step across a long distance changes it by only the square of their ratio.
        return 2 * int(math.log2(span)) + 64 if span > _WIDE_SPAN else 0

    @property
    def _has_quick_integers(self) -> bool:
        """Whether long integers are needed, and are cheap enough to give the keys as well."""
        if not isinstance(self.ruler, Euclidean | Manhattan):
            return False
        return len(set(self.ruler.lattice.weights)) <= _FEW_WEIGHTS and self.fine_bits > 0

    @cached_property
    def whole_distances(self) -> Matrix:
        """Integers in proportion to the distances: exact if there is a unit, else estimated.

        With `fine_bits`, each is good to that many bits or is within 1.
        """
        if self.ruler.unit:
            return self.keys
        if not self.fine_bits:
            scale = 2.0**53 / self._least
            return _mirrored([[int(x * scale) for x in row] for row in _triangle(self.estimates)])
        from srmdrill.subjects.clustering.kernel import bulk

        if isinstance(self.ruler, Manhattan):
            return bulk.rows_of(bulk.fine_sums(self.ruler, self.fine_bits))
        squares = self.keys if self._has_quick_integers else self._tabulate(self.ruler.key)
        shift = 2 * self.fine_bits - max(squares[0]).bit_length()
        up, down = max(shift, 0), max(-shift, 0)
        return _mirrored([[math.isqrt(x << up >> down) for x in row] for row in _triangle(squares)])

    def _tabulate(self, measure: Callable[[int, int], object]) -> Matrix:
        return _mirrored([[measure(i, j) for j in range(i + 1)] for i in range(self.size)])


def _triangle(table: Matrix) -> Iterator[Sequence[Any]]:
    return (row[: i + 1] for i, row in enumerate(table))


def _mirrored(triangle: Matrix) -> Matrix:
    columns = zip_longest(*triangle)
    return [
        [*row[:-1], *column[i:]]
        for i, (row, column) in enumerate(zip(triangle, columns, strict=True))
    ]
