"""Divisive clustering by splinter groups (DIANA), and on a weighted graph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from msgspec import Struct

from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.kernel.outcomes import Budget, Outcomes, collect, leaves
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.splintering import (
    ClusterSums,
    Splintering,
    average_distance,
)
from srmdrill.subjects.clustering.kernel.surds import Real, Surd

_TIE_WORK = 3_000_000


class Move(Struct, frozen=True, dict=True):
    """One round: who, of `rest`, gains most by joining `splinter`. Exact values come on demand."""

    space: Space
    splinter: Cluster
    rest: Cluster
    mover: int | None  # None when no gain is positive, which ends the split
    tied: bool

    @cached_property
    def to_rest(self) -> dict[int, Surd]:
        """Each one's average dissimilarity to the others that remain."""
        return {i: average_distance(self.space, i, self.rest) for i in self.rest}

    @cached_property
    def to_splinter(self) -> dict[int, Surd]:
        return {i: average_distance(self.space, i, self.splinter) for i in self.rest}

    @property
    def gains(self) -> dict[int, Surd]:
        return {i: self.to_rest[i] - self.to_splinter[i] for i in self.rest}


class Split(Struct, frozen=True):
    opening: Move  # the splinter group is empty, so the gains are the average dissimilarities
    rounds: tuple[Move, ...]  # the last moves nobody, unless only one observation remains
    splinter: Cluster
    rest: Cluster

    @property
    def first(self) -> int:
        assert self.opening.mover is not None
        return self.opening.mover

    @property
    def averages(self) -> dict[int, Surd]:
        return self.opening.to_rest

    @property
    def tied(self) -> bool:
        """Some round had two best movers. Either of a lone pair gives the same split: no tie."""
        return len(self.opening.rest) > 2 and any(m.tied for m in (self.opening, *self.rounds))

    @property
    def grouping(self) -> Grouping:
        return tuple(sorted((self.splinter, self.rest)))


def splinter(space: Space, cluster: Cluster) -> Split:
    """Split a cluster of two or more. Ties go to the lowest position; a gain of 0 stays."""
    return _split(ClusterSums.of(space, cluster))[0]


def diana(space: Space) -> Tree:
    """Split the cluster of greatest diameter, at that height, until none is left."""
    parts: tuple[ClusterSums, ...] = (ClusterSums.of(space, tuple(range(space.size))),)
    merges = []
    while widest := _widest(parts):
        split, halves = _split(widest[0])
        left, right = split.grouping
        tied = split.tied or len(widest) > 1
        merges.append(Merge.at(left, right, widest[0].diameter, tied, space.exact))
        parts = _replace(parts, widest[0], [half for half in halves if len(half.members) > 1])
    return Tree(space.size, tuple(reversed(merges)), monotone=True)


def tied_diana_partitions(
    space: Space, *, k: int | None = None, height: Real | None = None, tree: Tree | None = None
) -> Outcomes[Grouping]:
    """Every cut to k, or at a height. `tree` spares computing the default again."""
    tree = tree or diana(space)
    default = tree.cut(k, height)
    if k == space.size or not any(merge.tied for merge in tree.merges[space.size - len(default) :]):
        return Outcomes((default,))
    return collect(_cuts(space, k, height))


def _split(part: ClusterSums) -> tuple[Split, tuple[ClusterSums, ClusterSums]]:
    state = Splintering.start(part)
    moves = []
    while len(state.rest) > 1:
        movers = state.movers()
        mover = movers[0] if movers else None
        moves.append(Move(part.space, state.splinter, state.rest, mover, len(movers) > 1))
        if mover is None:
            break
        state = state.after(mover)
    return Split(moves[0], tuple(moves[1:]), state.splinter, state.rest), state.halves()


def _widest(parts: Sequence[ClusterSums]) -> list[ClusterSums]:
    divisible = [part for part in parts if len(part.members) > 1]
    greatest = max((part.width for part in divisible), default=None)
    return [part for part in divisible if part.width == greatest]


def _replace(
    parts: Sequence[ClusterSums], whole: ClusterSums, halves: Sequence[ClusterSums]
) -> tuple[ClusterSums, ...]:
    others = [part for part in parts if part is not whole]
    return tuple(sorted([*others, *halves], key=lambda part: part.members[0]))


def _cuts(space: Space, k: int | None, height: Real | None) -> Iterator[Grouping]:
    budget = Budget(_TIE_WORK)

    def branches(parts: tuple[ClusterSums, ...]) -> Iterator[tuple[ClusterSums, ...]] | None:
        budget.spend(space.size)
        widest = _widest(parts)
        if not widest or len(parts) == k or (height is not None and widest[0].diameter <= height):
            return None
        # Where all of the widest will be split before the cut, their order does not matter.
        if k is None or len(parts) + sum(len(part.members) - 1 for part in widest) <= k:
            widest = widest[:1]
        return (_replace(parts, part, two) for part in widest for two in _splits(part, budget))

    def grouping(parts: tuple[ClusterSums, ...]) -> Grouping:
        return tuple([part.members for part in parts])

    start: tuple[ClusterSums, ...] = (ClusterSums.of(space, tuple(range(space.size))),)
    return budget.after_first(map(grouping, leaves(start, branches, grouping)))


def _splits(part: ClusterSums, budget: Budget) -> Iterator[tuple[ClusterSums, ClusterSums]]:
    """Equal observations are first tried in one order only, which is enough unless they part."""
    twins = part.space.ruler.twins

    def branches(state: Splintering, every_order: bool) -> Iterator[Splintering] | None:
        budget.spend(3 * len(part.members) + 50)
        movers = state.movers(budget) if len(state.rest) > 1 else []
        if not every_order:
            movers = sorted({twins[i]: i for i in reversed(movers)}.values())
        return map(state.after, movers) if movers else None

    parted = False
    for every_order in (False, True):
        step = partial(branches, every_order=every_order)
        for end in leaves(Splintering.start(part), step, lambda state: state.splinter):
            budget.spend(len(end.splinter) ** 2 // 8)
            yield end.halves()
            parted |= not {twins[i] for i in end.splinter}.isdisjoint(twins[i] for i in end.rest)
        if not parted:
            return
