"""One cluster coming apart, a mover at a time, on running totals of `Space.whole_distances`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import compress
from operator import add, itemgetter, sub
from typing import Any

from msgspec import Struct

from srmdrill.subjects.clustering.kernel.outcomes import Budget
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.surds import Surd, total

# Rounded gains within one part in this many of the largest total distance are compared exactly.
_PRECISION = 10**11
# The work of an exact gain, for each observation in the cluster.
_EXACT_WORK = 20


def average_distance(space: Space, i: int, cluster: Cluster) -> Surd:
    """From i to the others in the cluster, or 0 if there are none."""
    others = tuple([j for j in cluster if j != i])
    return total([space.total_distance((i,), others)], len(others)) if others else total([])


def _picker(places: Cluster) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """`itemgetter` is quick, but gives a sequence only for two places or more."""
    return itemgetter(*places) if len(places) > 1 else lambda row: [row[i] for i in places]


class ClusterSums(Struct, frozen=True, dict=True):
    """A cluster, with what its parent already knew, so that peeling off one point is cheap."""

    space: Space
    members: Cluster
    totals: list[int]  # of each member's distances to the others
    reach: dict[int, Any]  # for each member, a key that none of those distances passes

    @classmethod
    def of(cls, space: Space, members: Cluster) -> ClusterSums:
        among = _picker(members)
        totals = list(map(sum, map(among, among(space.whole_distances))))
        reach = dict(zip(members, map(max, map(among, among(space.keys))), strict=True))
        return cls(space, members, totals, reach)

    @property
    def _farthest_pair(self) -> tuple[int, int]:
        keys, best = self.space.keys, (self.members[0], self.members[0])
        for i in sorted(self.members, key=self.reach.__getitem__, reverse=True):
            if self.reach[i] <= keys[best[0]][best[1]]:
                break
            j = max(self.members, key=keys[i].__getitem__)
            self.reach[i] = keys[i][j]
            if keys[i][j] > keys[best[0]][best[1]]:
                best = i, j
        return best

    @cached_property
    def width(self) -> Any:
        """The diameter's key."""
        i, j = self._farthest_pair
        return self.space.keys[i][j]

    @property
    def diameter(self) -> Surd:
        return self.space.distance(*self._farthest_pair)


class Splintering(Struct, frozen=True):
    part: ClusterSums
    splinter: Cluster
    rest: Cluster
    to_all: list[int]  # these two are for each of `rest`
    to_splinter: list[int]

    @classmethod
    def start(cls, part: ClusterSums) -> Splintering:
        return cls(part, (), part.members, part.totals, [0] * len(part.members))

    def after(self, mover: int) -> Splintering:
        place, row = self.rest.index(mover), self.part.space.whole_distances[mover]
        to_splinter = list(map(add, self.to_splinter, _picker(self.rest)(row)))
        return Splintering(
            self.part,
            tuple(sorted((*self.splinter, mover))),
            self.rest[:place] + self.rest[place + 1 :],
            self.to_all[:place] + self.to_all[place + 1 :],
            to_splinter[:place] + to_splinter[place + 1 :],
        )

    def halves(self) -> tuple[ClusterSums, ClusterSums]:
        space = self.part.space
        totals = list(map(sub, self.to_all, self.to_splinter))
        reach = {i: self.part.reach[i] for i in self.rest}
        return ClusterSums.of(space, self.splinter), ClusterSums(space, self.rest, totals, reach)

    def movers(self, budget: Budget | None = None) -> list[int]:
        """Those with the greatest gain, if it is positive or nobody has moved yet."""
        space, others, moved = self.part.space, len(self.rest) - 1, len(self.splinter) or 1
        gains = self.to_all  # times others × moved
        if self.splinter:
            both = moved + others
            gains = [x * moved - y * both for x, y in zip(gains, self.to_splinter, strict=True)]
        best = max(gains)
        error = 0
        if not space.ruler.unit and (largest := max(self.to_all)):
            precision = 2 ** (space.fine_bits - 8) if space.fine_bits else _PRECISION
            error = (largest // precision + len(self.part.members)) * (moved + others)
        if self.splinter and best <= -error:
            return []
        near = list(compress(self.rest, map((best - error).__le__, gains)))
        distinct = {space.ruler.twins[i]: i for i in near} if error else {}
        one_moves = best > error or not self.splinter
        if len(distinct) <= 1 and one_moves:
            return near
        alike = self._alike(distinct.values())
        if budget:
            budget.spend(sum(_EXACT_WORK + len(group) for group in alike) * len(self.part.members))
        return near if len(alike) == 1 and one_moves else self._exact_best(near, alike)

    def _alike(self, rows: Iterable[int]) -> list[list[int]]:
        """In symmetric data many have the same distances to each side, and so the same gain."""
        keys, sides = self.part.space.keys, (_picker(self.rest), _picker(self.splinter))
        groups: dict[Hashable, list[int]] = {}
        for i in rows:
            pattern = tuple(tuple(sorted(side(keys[i]))) for side in sides)
            groups.setdefault(pattern, []).append(i)
        return list(groups.values())

    def _exact_best(self, near: list[int], alike: list[list[int]]) -> list[int]:
        space = self.part.space
        gains = [
            average_distance(space, i, self.rest) - average_distance(space, i, self.splinter)
            for i, *_ in alike
        ]
        greatest = max(gains)
        if self.splinter and greatest <= 0:
            return []
        groups = compress(alike, [gain == greatest for gain in gains])
        best = {space.ruler.twins[i] for group in groups for i in group}
        return [i for i in near if space.ruler.twins[i] in best]
