"""A merge history, and the partitions that cutting it gives."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, pairwise

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping
from srmdrill.subjects.clustering.kernel.surds import Real, Surd

BRIEF_ROOTS = 30
# Dozens of standardized columns give numbers past this, too long for `str` or any reader.
BRIEF_BITS = 4_000
# Estimates that differ by less than this fraction are compared exactly.
CLOSE = 1e-7


class Merge(Struct, frozen=True):
    """Two clusters joined. The exact height can be long, so it is built on demand."""

    left: Cluster
    right: Cluster
    value: float
    exact: Callable[[], Surd]
    tied: bool = False  # another pair was as close
    brief: Callable[[], Surd | None] | None = None  # gives up early on a long height

    @classmethod
    def at(
        cls, left: Cluster, right: Cluster, height: Surd, tied: bool = False, exact: bool = True
    ) -> Merge:
        """From a height already built. One that is not exact has no `brief_height`."""
        return cls(
            left, right, float(height), lambda: height, tied, None if exact else lambda: None
        )

    @property
    def members(self) -> Cluster:
        return tuple(sorted(self.left + self.right))

    @property
    def height(self) -> Surd:
        return self.exact()

    @property
    def brief_height(self) -> Surd | None:
        """The height, if it is known exactly and is short enough to write out."""
        height = self.brief() if self.brief else self.height
        if height is None or sum(radicand > 1 for radicand, _ in height.terms) > BRIEF_ROOTS:
            return None
        return height if longest_bits(height) <= BRIEF_BITS else None

    def above(self, other: Merge | Real) -> bool:
        value = other.value if isinstance(other, Merge) else float(other)
        if abs(self.value - value) > CLOSE * self.value:
            return self.value > value
        return self.height > (other.height if isinstance(other, Merge) else other)


class Tree(Struct, frozen=True):
    size: int
    merges: tuple[Merge, ...]
    monotone: bool = False  # known never to invert, which spares comparing long heights

    @property
    def tied(self) -> bool:
        return any(merge.tied for merge in self.merges)

    @property
    def inversion(self) -> bool:
        return not self.monotone and any(a.above(b) for a, b in pairwise(self.merges))

    def cut_to(self, k: int) -> Grouping:
        """Undo the last k − 1 merges."""
        check_count(k, self.size)
        clusters: dict[int, Cluster] = {i: (i,) for i in range(self.size)}
        for merge in self.merges[: self.size - k]:
            clusters[merge.left[0]] = merge.members
            del clusters[merge.right[0]]
        return tuple(clusters.values())

    def cut_at(self, height: Real) -> Grouping:
        """Keep the merges at or below the height."""
        above = [merge.above(height) for merge in self.merges]
        if above != sorted(above):
            raise InputError(
                "That height falls inside an inversion: a merge below it comes after a merge "
                "above it. Choose another height, or cut to a number of clusters."
            )
        return self.cut_to(1 + sum(above))

    def cut(self, k: int | None, height: Real | None) -> Grouping:
        """By whichever of the two is given."""
        if k is not None:
            return self.cut_to(k)
        assert height is not None
        return self.cut_at(height)


def check_count(k: int, size: int) -> None:
    if not 1 <= k <= size:
        raise InputError(f"K must be from 1 to {size}, the number of observations, not {k}.")


def longest_bits(number: Surd) -> int:
    """The length of the longest integer in its written form."""
    return max(map(int.bit_length, chain([number.denominator], *number.terms)))
