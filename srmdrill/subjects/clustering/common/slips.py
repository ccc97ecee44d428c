"""Mistakes that several families share."""

from collections.abc import Iterator
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Grouping
from srmdrill.subjects.clustering.kernel.space import Distance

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


def squared_height(data: Dataset, linkage: Linkage, height: Distance) -> Iterator[kit.Mistake]:
    """Where the height is one square root, the number under it."""
    if data.metric == "euclidean" and len(data.features) > 1 and linkage not in ("average", "ward"):
        why = "is the squared distance. A height is the distance itself, so take the root."
        yield kit.number_mistake("squared", height * height, why)


def wrong_cuts(data: Dataset, tree: Tree, height: Fraction) -> Iterator[kit.Mistake]:
    """The clusters one merge short of a cut at this height, and one merge past it."""
    count = len(tree.cut_at(height))
    for wrong, does, side in ((count + 1, "undoes", "not above"), (count - 1, "keeps", "above")):
        if 1 <= wrong <= data.size:
            merge = tree.merges[data.size - max(count, wrong)]
            clusters = data.partition(tree.cut_to(wrong))
            yield kit.Mistake(
                "wrong-cut",
                clusters,
                f"{clusters.text} {does} the merge of {data.name(merge.left)} and "
                f"{data.name(merge.right)} at {kit.say(merge.height)}, which is {side} the cut at "
                f"{kit.say(height)}.",
            )


def miscounts(data: Dataset, clusters: Grouping) -> Iterator[kit.Mistake]:
    """Wrong counts of the right clusters."""
    if kept := data.size - len(clusters):
        yield kit.Mistake(
            "merges-for-clusters",
            kit.Count(kept),
            f"{kept} is the number of merges that the cut keeps. Each one removes a cluster, so "
            f"subtract them from the {data.size} observations.",
        )
    if alone := [data.name(cluster) for cluster in clusters if len(cluster) == 1]:
        count = len(clusters) - len(alone)
        why = f"{count} leaves out {kit.listed(alone)}. An observation on its own is a cluster too."
        yield kit.Mistake("singletons-left-out", kit.Count(count), why)
