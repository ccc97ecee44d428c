"""Agglomerative clustering."""

from srmdrill.subjects.clustering.kernel.forest import Forest
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.rules import Linkage, Rule, linkage_distance, update_for
from srmdrill.subjects.clustering.kernel.space import Space

__all__ = ["Linkage", "Rule", "agglomerate", "linkage_distance"]


def agglomerate(space: Space, rule: Rule) -> Tree:
    """Merge the closest pair until one cluster is left. Ties go to the lowest positions."""
    forest = Forest(update_for(space, rule))
    merges = []
    while len(forest) > 1:
        pair, *rivals = forest.closest(2)
        merges.append(forest.record(pair, tied=bool(rivals)))
        forest.merge(pair)
    return Tree(space.size, tuple(merges), monotone=rule not in ("centroid", "median"))
