"""The k-means partitions with the least WCSS."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise, product

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.exhaustive import best_groups, reciprocals
from srmdrill.subjects.clustering.kernel.lloyd import Run, lloyd
from srmdrill.subjects.clustering.kernel.merge_tree import check_count
from srmdrill.subjects.clustering.kernel.outcomes import Exhausted, Outcomes, collect
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Grouping,
    Lattice,
    Point,
    Weights,
    grouping_of,
)


class TooHard(InputError):
    """The optimum cannot be proven in reasonable time. `best_of_starts` still applies."""

    def __init__(self, size: int, k: int) -> None:
        super().__init__(f"There are too many ways to split {size} points into {k} clusters.")


def optimal(points: Sequence[Point], k: int, weights: Weights = None) -> Outcomes[Grouping]:
    """Every partition into k non-empty clusters that has the least WCSS."""
    check_count(k, len(points))
    if k == 1:
        return Outcomes(((tuple(range(len(points))),),))
    lattice = Lattice.of(points, weights)
    copies: dict[tuple[int, ...], list[int]] = {}
    for i, row in enumerate(lattice.rows):
        copies.setdefault(tuple(row), []).append(i)
    # Equal points part only when there are clusters to spare, so each set acts as one heavy point.
    sites = [tuple(copies[row]) for row in sorted(copies)]
    if k >= len(sites):
        return collect(_refinements(sites, k))
    if sum(len(set(column)) > 1 for column in zip(*copies, strict=True)) == 1:
        return collect(_on_a_line(lattice, sites, k))
    try:
        return collect(sorted(map(_joined, best_groups(lattice, sites, k))))
    except Exhausted:
        raise TooHard(len(points), k) from None


def best_of_starts(points: Sequence[Point], k: int, weights: Weights = None) -> Run:
    """The best of Lloyd's runs from a fixed set of starts: a local optimum, not proven best."""
    from srmdrill.subjects.clustering.kernel.starts import promising_assignments

    check_count(k, len(points))
    starts = promising_assignments(Lattice.of(points, weights), k)
    return min((lloyd(points, assignment=s, weights=weights) for s in starts), key=lambda r: r.wcss)


def _joined(groups: Sequence[Sequence[Cluster]]) -> Grouping:
    return tuple(sorted(tuple(sorted(i for site in group for i in site)) for group in groups))


def _refinements(sites: list[Cluster], k: int) -> Iterator[Grouping]:
    """Every way to split sets of equal points into k clusters in all."""
    points = [(site[0], i) for site in sites for i in site[1:]]
    for founders in combinations(points, k - len(sites)):
        heads = {site[0]: [site[0]] for site in sites}
        for first, i in founders:
            heads[first].append(i)
        options = {
            i: [i] if i in heads[site[0]] else [head for head in heads[site[0]] if head < i]
            for site in sites
            for i in site
        }
        yield from map(grouping_of, product(*(options[i] for i in sorted(options))))


def _on_a_line(lattice: Lattice, sites: list[Cluster], k: int) -> Iterator[Grouping]:
    """Optimal clusters are runs of neighbors, and the least WCSS has the most Σ sum²/count."""
    # The one column that varies moves the sum of the columns just as far.
    sums = [0, *accumulate(len(site) * sum(lattice.rows[site[0]]) for site in sites)]
    counts = [0, *accumulate(map(len, sites))]
    shares = reciprocals(counts[-1])
    size = len(sites)
    best = [(sums[end] ** 2) * shares[counts[end]] for end in range(size + 1)]
    # starts[c][end]: where the last of c + 1 optimal runs over the first `end` sites may start.
    starts = [[[0]] * (size + 1)]
    for used in range(1, k):
        previous, best = best, [0] * (size + 1)
        layer: list[list[int]] = [[]] * (size + 1)
        # The best start never moves left as the end moves right, so halve the range of ends.
        pending = [(size if used == k - 1 else used + 1, size - (k - 1 - used), used, size - 1)]
        while pending:
            low, high, first, last = pending.pop()
            end = (low + high) // 2
            scores = [
                previous[s] + (sums[end] - sums[s]) ** 2 * shares[counts[end] - counts[s]]
                for s in range(first, min(last, end - 1) + 1)
            ]
            best[end] = top = max(scores)
            layer[end] = [s for s, score in enumerate(scores, first) if score == top]
            if low < end:
                pending.append((low, end - 1, first, layer[end][-1]))
            if end < high:
                pending.append((end + 1, high, layer[end][0], last))
        starts.append(layer)
    paths = [[size]]
    while paths:
        cuts = paths.pop()
        if len(cuts) > k:
            yield _joined([sites[start:end] for start, end in pairwise(cuts)])
        else:
            paths += [[start, *cuts] for start in reversed(starts[k - len(cuts)][cuts[0]])]
