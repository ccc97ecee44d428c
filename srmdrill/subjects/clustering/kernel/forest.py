"""The clusters part way through agglomeration, and which pairs of them are closest.

A cluster's keys to all older clusters are computed and sorted once, when it is made. A heap holds
each cluster's nearest older one. Nothing is ever recomputed, so n observations cost about n² steps
whatever the ties or inversions, and a copy shares the keys.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from heapq import heappop, heappush
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.subjects.clustering.kernel.merge_tree import Merge
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping
from srmdrill.subjects.clustering.kernel.rules import Update

if TYPE_CHECKING:
    from srmdrill.subjects.clustering.kernel.bulk import KeyArray

# From this many rows, a search through ties repays numpy's import.
_ARRAY_ROWS = 50


class Pair(Struct, frozen=True, order=True):
    """Two clusters, ordered by distance and then by position."""

    distance: Any  # a key, or the exact height where keys were too close to trust
    low: int
    high: int
    newer: int
    older: int
    place: int  # of `older` among the neighbors of `newer`


class KeyLists:
    """The keys between clusters, by their numbers. `bulk.KeyArray` is the same for many."""

    def __init__(self, update: Update) -> None:
        self.merged = update.merged
        self.rows: dict[int, Any] = dict(enumerate(update.start()))
        self.sizes = dict.fromkeys(self.rows, 1)

    def key(self, a: int, b: int) -> Any:
        return self.rows[a][b] if a > b else self.rows[b][a]

    def earlier(self, row: int) -> Sequence[int]:
        """The observations before this one, nearest to it first."""
        return sorted(range(row), key=self.rows[row].__getitem__)

    def add(self, new: int, a: int, b: int, others: list[int]) -> Sequence[int]:
        """Enter the union of a and b, and return the others, nearest to it first."""
        key, sizes = self.key, self.sizes
        gap, m, n = key(a, b), sizes[a], sizes[b]
        self.rows[new] = {i: self.merged(key(a, i), key(b, i), gap, m, n, sizes[i]) for i in others}
        sizes[new] = m + n
        return sorted(others, key=self.rows[new].__getitem__)


class Forest:
    def __init__(self, update: Update) -> None:
        self.update = update
        # All by a cluster's number, which counts up as clusters are made.
        self.members: dict[int, Cluster] = {i: (i,) for i in range(update.space.size)}
        self.live = list(self.members)  # in order of position
        if len(self.live) < _ARRAY_ROWS:
            self.keys: KeyLists | KeyArray = KeyLists(update)
        else:
            from srmdrill.subjects.clustering.kernel import bulk

            self.keys = bulk.KeyArray(update.start(), update.merged, update.key_type())
        self.key = self.keys.key
        self.neighbors = {i: self.keys.earlier(i) for i in self.live}
        self.queue: list[Pair] = []
        self.settled: list[Pair] = []  # those taken from the queue to be compared exactly
        for i in self.live:
            self._offer(i, 0)

    def __len__(self) -> int:
        return len(self.live)

    @property
    def grouping(self) -> Grouping:
        return tuple([self.members[i] for i in self.live])

    def after(self, pair: Pair) -> Forest:
        """A copy in which the pair is merged. The next one overwrites its keys: go depth first."""
        twin = copy(self)
        for name in ("members", "live", "queue", "settled"):
            setattr(twin, name, getattr(self, name).copy())
        twin.merge(pair)
        return twin

    def closest(self, most: int) -> list[Pair]:
        """Up to `most` of the pairs at the least distance, lowest positions first."""
        heap = self._settle()
        pairs: list[Pair] = []
        while len(pairs) < most and (pair := self._first(heap)):
            if pairs and pair.distance != pairs[0].distance:
                break
            pairs.append(self._take(heap))
        for pair in pairs:
            heappush(heap, replace(pair, place=-1))
        return pairs

    def record(self, pair: Pair, tied: bool) -> Merge:
        return self.update.record(*self._sides(pair), self.key(pair.newer, pair.older), tied)

    def merge(self, pair: Pair) -> None:
        a, b = pair.newer, pair.older
        members, live = self.members, self.live
        new = 2 * self.update.space.size - len(live)
        first, second = sorted((live.index(a), live.index(b)))
        del live[second], live[first]
        self.neighbors[new] = self.keys.add(new, a, b, live)
        live.insert(first, new)
        members[new] = tuple(sorted(members.pop(a) + members.pop(b)))
        self._offer(new, 0)

    def _offer(self, cluster: int, start: int) -> None:
        """Queue the cluster's nearest live neighbor from `start` on."""
        members, neighbors = self.members, self.neighbors[cluster]
        for place in range(start, len(neighbors)):
            if (other := neighbors[place]) in members:
                low, high = members[cluster][0], members[other][0]
                if low > high:
                    low, high = high, low
                key = self.key(cluster, other)
                heappush(self.queue, Pair(key, low, high, cluster, other, place))
                return

    def _take(self, heap: list[Pair]) -> Pair:
        pair = heappop(heap)
        if pair.place >= 0 and pair.newer in self.members:  # −1: its successor is already queued
            self._offer(pair.newer, pair.place + 1)
        return pair

    def _first(self, heap: list[Pair]) -> Pair | None:
        while heap and not (heap[0].newer in self.members and heap[0].older in self.members):
            self._take(heap)
        return heap[0] if heap else None

    def _settle(self) -> list[Pair]:
        """The heap that starts with the closest pairs, in their true order."""
        if not self.update.slack:
            return self.queue
        known = self._first(self.settled)
        least = min(self.key(p.newer, p.older) for p in (known, self._first(self.queue)) if p)
        near = list(self._take_below(self.update.surely_above(least)))  # none at 0, which is exact
        if not known and len(near) < 2:
            for pair in near:
                heappush(self.queue, replace(pair, place=-1))
            return self.queue
        for pair in near:
            height = self.update.settle(*self._sides(pair), pair.distance)
            heappush(self.settled, replace(pair, distance=height, place=-1))
        return self.settled

    def _take_below(self, bound: float) -> Iterator[Pair]:
        while (pair := self._first(self.queue)) and pair.distance < bound:
            yield self._take(self.queue)

    def _sides(self, pair: Pair) -> tuple[Cluster, Cluster]:
        a, b = self.members[pair.newer], self.members[pair.older]
        return (a, b) if a[0] < b[0] else (b, a)
