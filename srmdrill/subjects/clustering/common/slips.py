"""Mistakes that several families share."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage

Slip: TypeAlias = tuple[str, Any, kit.Text]  # a code, its number, and the words that follow it

PAIRWISE_LINKAGES: tuple[Linkage, ...] = ("single", "complete", "average")
OTHER_LINKAGE = {
    f"used-{linkage}": f"used {linkage} linkage in place of the one asked for"
    for linkage in (*PAIRWISE_LINKAGES, "centroid")
}
_SHARED = {
    "squared": "left a distance squared",
    "used-manhattan": "used Manhattan distance in place of Euclidean",
    "used-euclidean": "used Euclidean distance in place of the one asked for",
    "wrong-sign": "added a term that should be subtracted, or the reverse",
    "wrong-sum": "gave another of the total, within and between sums of squares",
    "wrong-root": "took the solution on the wrong side",
    "wrong-neighbor": "measured to an observation that is not the nearest",
    "sum-for-mean": "added values without dividing",
    "unweighted-centroid": "averaged centroids without weighting by size",
    "stopped-early": "stopped before the algorithm had finished",
    "one-run": "kept one run without comparing the others",
    "average-of-averages": "averaged two clusters' distances without weighting by their sizes",
    "wrong-merge": "gave the height of another merge",
    "wrong-cut": "cut the tree one step too high or too low",
    "direct-distance": "took two observations' distance for their height of fusion",
    "merges-for-clusters": "counted the merges in place of the clusters",
    "singletons-left-out": "did not count an observation on its own as a cluster",
    "leaf-order": "read meaning into the order of a dendrogram's leaves",
    "wrong-pair": "merged two clusters that are not the closest",
}


def shared(*codes: str) -> dict[str, str]:
    """These codes with their descriptions, which are the same in every family."""
    return {code: _SHARED[code] for code in codes}


METRIC_MISTAKES = shared("squared", "used-manhattan", "used-euclidean")


def diagnosed(slips: Iterable[Slip]) -> list[kit.Mistake]:
    return [kit.number_mistake(*slip) for slip in slips]


def positive(slips: Iterable[Slip]) -> list[Slip]:
    """A slip that gives a negative distance or sum of squares would be noticed."""
    return [slip for slip in slips if kit.exact.compare(slip[1], 0) > 0]
