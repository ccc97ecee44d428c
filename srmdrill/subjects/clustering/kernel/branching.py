"""The search through the ways to break ties in agglomeration."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, product, starmap
from operator import add, truediv

from srmdrill.subjects.clustering.kernel.forest import Forest, Pair
from srmdrill.subjects.clustering.kernel.merge_tree import CLOSE
from srmdrill.subjects.clustering.kernel.outcomes import Budget, Exhausted, leaves
from srmdrill.subjects.clustering.kernel.points import Center, Grouping
from srmdrill.subjects.clustering.kernel.rules import Linkage
from srmdrill.subjects.clustering.kernel.surds import Real

# Work is counted in clusters handled: a merge handles each once, and has an overhead.
_TIE_WORK = 1_200_000
_STEP_WORK = 50
_PAIR_WORK = 4
_MOST_PAIRS = 2_000
_FEW_MERGES = 6


class TieSearch:
    """Depth first through the ways to break ties, visiting each partition once."""

    def __init__(self, linkage: Linkage) -> None:
        self.inverts = linkage == "centroid"
        self.budget = Budget(_TIE_WORK)
        self.approaches: dict[Hashable, float] = {}

    def cuts(self, start: Forest, k: int, height: Real | None) -> Iterator[Grouping]:
        start.update.budget = self.budget

        def above(forest: Forest) -> bool:
            return height is not None and forest.record(forest.closest(1)[0], False).above(height)

        def stays_above(cut: Forest) -> bool:
            return any(len(end) == 1 for end in self._walk(cut, 1, lambda f: not above(f)))

        cuts = self._walk(start, k, above)
        if self.inverts and height is not None:
            cuts = filter(stays_above, cuts)  # merges that dip below the height again have no cut
        return self.budget.after_first(cut.grouping for cut in cuts)

    def _walk(self, start: Forest, k: int, stop: Callable[[Forest], bool]) -> Iterator[Forest]:
        """The forests that have come down to k clusters, or to a stop."""

        def branches(forest: Forest) -> Iterator[Forest] | None:
            return None if len(forest) == k or stop(forest) else self._branches(forest, k)

        def visit(forest: Forest) -> Grouping:
            self.budget.spend(len(forest) + _STEP_WORK)
            return forest.grouping

        return leaves(start, branches, visit)

    def _branches(self, forest: Forest, k: int) -> Iterator[Forest]:
        first, *rivals = forest.closest(2)
        if not rivals:
            return iter([forest.after(first)])
        return map(forest.after, chain([first], self._rivals(forest, k)))

    def _rivals(self, forest: Forest, k: int) -> Iterator[Pair]:
        pairs = forest.closest(_MOST_PAIRS)
        self.budget.spend(_PAIR_WORK * len(pairs))
        if len(pairs) == _MOST_PAIRS:
            yield from pairs[1:]
            raise Exhausted
        # Merges at this height in one group leave the other groups as they are. So if there is
        # room for all of them before the cut, the groups may as well take turns.
        groups = _Groups()
        for pair in pairs:
            groups.join(pair.newer, pair.older)
        if self.inverts:
            self._add_within_reach(groups, forest, forest.key(pairs[0].newer, pairs[0].older))
        if len(forest) - groups.joins >= k:
            pairs = [pair for pair in pairs if pair.newer in groups.of[pairs[0].newer]]
        yield from pairs[1:]

    def _add_within_reach(self, groups: _Groups, forest: Forest, square: float) -> None:
        """Centroids move, so join groups until no merges at this height can bring two together."""
        joins, live = 0, set(forest.live)
        while joins < groups.joins:
            joins = groups.joins
            for a in list(groups.of):
                self.budget.spend(len(forest) // 3)
                for b in live - groups.of[a]:
                    if b in (own := groups.of[a]):
                        continue
                    other = groups.of.get(b, {b})
                    # Each merge at h takes at most h²/4 off a squared distance.
                    merges = len(own) + len(other) - 2
                    if forest.key(a, b) <= square * (1 + CLOSE + merges / 4) and (
                        merges > _FEW_MERGES
                        or self._nearest(forest, own, other) <= square * (1 + CLOSE)
                    ):
                        groups.join(a, b)

    def _nearest(self, forest: Forest, own: set[int], other: set[int]) -> float:
        """The least squared distance between centroids that the two groups' clusters could form."""
        sides = tuple(frozenset(forest.members[i] for i in group) for group in (own, other))
        if sides not in self.approaches:
            lattice = forest.update.space.lattice
            assert lattice is not None
            unions = [_unions(map(lattice.center, side)) for side in sides]
            self.budget.spend(10 * len(unions[0]) * len(unions[1]))
            self.approaches[sides] = min(
                starmap(truediv, starmap(lattice.squared_gap, product(*unions)))
            )
        return self.approaches[sides]


def _unions(centers: Iterable[Center]) -> list[Center]:
    unions: list[Center] = []
    for sums, count in centers:
        unions += [(sums, count), *((tuple(map(add, sums, x)), count + n) for x, n in unions)]
    return unions


class _Groups:
    def __init__(self) -> None:
        self.of: dict[int, set[int]] = {}
        self.joins = 0

    def join(self, a: int, b: int) -> None:
        small, large = sorted((self.of.setdefault(i, {i}) for i in (a, b)), key=len)
        if small is not large:
            large |= small
            self.of.update(dict.fromkeys(small, large))
            self.joins += 1
