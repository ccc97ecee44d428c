"""The trees and partitions that other ways of breaking ties give."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import accumulate

from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.branching import TieSearch
from srmdrill.subjects.clustering.kernel.forest import Forest
from srmdrill.subjects.clustering.kernel.graph import Link, tied_single_partitions
from srmdrill.subjects.clustering.kernel.merge_tree import CLOSE, Merge, Tree
from srmdrill.subjects.clustering.kernel.outcomes import MOST_OUTCOMES, Outcomes, collect
from srmdrill.subjects.clustering.kernel.points import Grouping
from srmdrill.subjects.clustering.kernel.rules import Linkage, extreme_pair, update_for
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.surds import Real


def tied_trees(space: Space, linkage: Linkage, tree: Tree | None = None) -> Outcomes[Tree]:
    """Every order of merges, for small inputs. `tree` spares computing the default again."""
    default = tree or agglomerate(space, linkage)
    if not default.tied:
        return Outcomes((default,))

    def grow(forest: Forest, merges: tuple[Merge, ...]) -> Iterator[Tree]:
        if len(forest) == 1:
            yield Tree(space.size, merges, default.monotone)
            return
        pairs = forest.closest(MOST_OUTCOMES + 1)
        for pair in pairs:
            yield from grow(forest.after(pair), (*merges, forest.record(pair, len(pairs) > 1)))

    return collect(grow(Forest(update_for(space, linkage)), ()), id)


def tied_partitions(
    space: Space,
    linkage: Linkage,
    *,
    k: int | None = None,
    height: Real | None = None,
    tree: Tree | None = None,
) -> Outcomes[Grouping]:
    """Every cut to k, or at a height. `tree` spares computing the default again."""
    tree = tree or agglomerate(space, linkage)
    default = tree.cut(k, height)
    kept = tree.merges[: tree.size - len(default)]
    if k in (1, space.size) or not any(merge.tied for merge in kept):
        return Outcomes((default,))
    if linkage == "single":
        return tied_single_partitions(tree, k, height, lambda last: _links_at(space, last))
    certain = _checkpoint(space, linkage, tree, len(kept), height)
    if not any(merge.tied for merge in kept[certain:]):
        return Outcomes((default,))
    forest = Forest(update_for(space, linkage))
    for _ in range(certain):
        forest.merge(forest.closest(1)[0])
    return collect(TieSearch(linkage).cuts(forest, k or 1, height))


def _links_at(space: Space, merge: Merge) -> list[Link]:
    i, j = extreme_pair(space, min, merge.left, merge.right)
    key = space.keys[i][j]
    return [(b, a) for a, row in enumerate(space.keys) for b in range(a) if row[b] == key]


def _checkpoint(space: Space, linkage: Linkage, tree: Tree, kept: int, height: Real | None) -> int:
    """The most merges, of the first `kept`, whose result every way of breaking ties reaches.

    Clusters that lie farther apart than any is wide are all finished before any two are joined.
    Centroids of parts of two clusters are at least √(gap² − width²) apart, and Ward's linkage also
    weighs sizes, so those two need a wider gap.
    """
    spans = []
    for merge in tree.merges:
        rows = map(space.estimates.__getitem__, merge.left)
        between = [row[j] for row in rows for j in merge.right]
        spans.append((min(between), max(between)))
    gaps = [*accumulate((near for near, _ in reversed(spans)), min, initial=math.inf)][::-1]
    sizes = dict.fromkeys(range(space.size), 1)
    certain, width = 0, 0.0
    for done, merge in enumerate(tree.merges[:kept], 1):
        sizes[merge.left[0]] += sizes.pop(merge.right[0])
        width = max(width, spans[done - 1][1] * (1 + CLOSE))
        highest, margin = width, 2.0 if linkage == "centroid" else 1.0
        if linkage == "ward":
            largest = max(sizes.values())
            highest, margin = largest * width**2 / 4, 2 + largest / min(sizes.values())
        if gaps[done] ** 2 > margin * width**2 and (height is None or highest <= float(height)):
            certain = done
    return certain
