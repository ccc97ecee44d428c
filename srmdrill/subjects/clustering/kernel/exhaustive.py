"""Exact k-means on a few sites, each a set of equal points.

A cluster costs its sum of squared distances over pairs, divided by its count. Costs are kept as
whole multiples of 1/lcm(1, …, n).
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice
from operator import sub
from typing import TypeAlias

from srmdrill.subjects.clustering.kernel.outcomes import MOST_OUTCOMES, Budget, Exhausted
from srmdrill.subjects.clustering.kernel.points import Cluster, Lattice

Groups: TypeAlias = list[list[int]]

# Up to this many sites the search always ends, in about 3ⁿ/4 steps at worst.
_SURE_SITES = 15
# Up to this many it is tried, and ends if the clusters are clear enough.
_MOST_SITES = 60
_WORK = 1_500_000


def best_groups(lattice: Lattice, sites: list[Cluster], k: int) -> list[list[list[Cluster]]]:
    """The optimal ways to group the sites, up to one more than the cap. May raise `Exhausted`."""
    if len(sites) > _MOST_SITES:
        raise Exhausted

    def square(a: int, b: int) -> int:
        return lattice.norm([*map(sub, lattice.rows[a], lattice.rows[b])])

    # Far-flung sites first: wrong choices then cost the most, soonest.
    ordered, rest = sites[:1], sites[1:]
    while rest:
        rest.sort(key=lambda a: min(square(a[0], b[0]) for b in ordered))
        ordered.append(rest.pop())
    pairs = [[len(a) * len(b) * square(a[0], b[0]) for b in ordered] for a in ordered]
    weights = [len(site) for site in ordered]
    sure = len(sites) <= _SURE_SITES
    try:
        found = _BranchAndBound(pairs, weights, k, _WORK // 10 if sure else _WORK).optima()
    except Exhausted:
        if not sure:
            raise
        found = list(islice(_by_subsets(pairs, weights, k), MOST_OUTCOMES + 1))
    return [[[ordered[i] for i in group] for group in groups] for groups in found]


def reciprocals(most: int) -> list[int]:
    """1/count for each count up to `most`, over their common denominator; 0 for a count of 0."""
    common = math.lcm(*range(1, most + 1))
    return [0, *(common // count for count in range(1, most + 1))]


class _BranchAndBound:
    """Brusco's repetitive branch and bound (2006).

    The optimum of the last few sites bounds what they add to any partition of the earlier ones, so
    the last k + 1 are solved first, then the last k + 2, and so on.
    """

    def __init__(self, pairs: list[list[int]], weights: list[int], k: int, work: int) -> None:
        self.pairs, self.weights, self.k = pairs, weights, k
        self.shares = reciprocals(sum(weights))
        self.floors = [0] * (len(weights) + 1)
        self.budget = Budget(work)
        self.groups: Groups = [[] for _ in range(k)]
        self.totals, self.counts = [0] * k, [0] * k  # of each group: Σ over pairs, and points
        self.best = 0
        self.found: list[Groups] = []
        self.wanted = 1

    def optima(self) -> list[Groups]:
        ceiling = sum(map(sum, self.pairs)) * self.shares[1]
        for first in reversed(range(len(self.weights) - self.k)):
            self.best, self.found = ceiling, []
            self.wanted = 1 if first else MOST_OUTCOMES + 1
            self._place(first, 0, 0)
            self.floors[first] = self.best
        return self.found

    def _place(self, site: int, used: int, cost: int) -> None:
        if site == len(self.weights):
            if cost < self.best:
                self.best, self.found = cost, []
            self.found.append([group.copy() for group in self.groups])
            return
        self.budget.spend(used + 2)
        groups, totals, counts, shares = self.groups, self.totals, self.counts, self.shares
        pair, weight = self.pairs[site].__getitem__, self.weights[site]
        must_open = len(self.weights) - site == self.k - used
        options = []
        for g in range(used if must_open else 0, min(used + 1, self.k)):
            added = sum(map(pair, groups[g]))
            rise = (totals[g] + added) * shares[counts[g] + weight] - totals[g] * shares[counts[g]]
            options.append((cost + rise, g, added))
        for new_cost, g, added in sorted(options):
            bound = new_cost + self.floors[site + 1]
            if bound > self.best or (bound == self.best and len(self.found) >= self.wanted):
                break
            groups[g].append(site)
            totals[g] += added
            counts[g] += weight
            self._place(site + 1, max(used, g + 1), new_cost)
            groups[g].pop()
            totals[g] -= added
            counts[g] -= weight


def _by_subsets(pairs: list[list[int]], weights: list[int], k: int) -> Iterator[Groups]:
    """Dynamic programming over sets of sites, as bit masks, for data too even to prune."""
    totals, counts = [0], [0]
    for site, weight in enumerate(weights):
        added = [0]
        for pair in pairs[site][:site]:
            added += [x + pair for x in added]
        totals += [x + y for x, y in zip(totals, added, strict=True)]
        counts += [count + weight for count in counts]
    shares = reciprocals(counts[-1])
    costs = [whole * shares[count] for whole, count in zip(totals, counts, strict=True)]

    def remainders(mask: int, groups: int) -> Iterator[int]:
        """What may be left for the other groups, once the lowest site has its own."""
        rest = others = mask & (mask - 1)
        while rest:
            if rest.bit_count() >= groups - 1:
                yield rest
            rest = (rest - 1) & others

    @cache
    def least(mask: int, groups: int) -> int:
        if groups == 1:
            return costs[mask]
        return min(costs[mask ^ r] + least(r, groups - 1) for r in remainders(mask, groups))

    def optima(mask: int, groups: int) -> Iterator[list[int]]:
        if groups == 1:
            yield [mask]
            return
        for rest in remainders(mask, groups):
            if costs[mask ^ rest] + least(rest, groups - 1) == least(mask, groups):
                yield from ([mask ^ rest, *others] for others in optima(rest, groups - 1))

    for masks in optima(len(costs) - 1, k):
        yield [[site for site in range(len(weights)) if mask >> site & 1] for mask in masks]
