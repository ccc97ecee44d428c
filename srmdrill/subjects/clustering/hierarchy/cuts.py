"""Asking for the clusters of a cut, and the wrong trees that give other clusters."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import METRIC_MISTAKES, PAIRWISE_LINKAGES
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    LINKAGE_SLIPS,
    WrongTree,
    slipped_trees,
)
from srmdrill.subjects.clustering.hierarchy.cluster_distance import other_metric
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Grouping, squared_distance
from srmdrill.subjects.clustering.kernel.space import Distance, Space
from srmdrill.subjects.clustering.kernel.ties import tied_partitions

TREE_MISTAKES = LINKAGE_SLIPS | METRIC_MISTAKES  # those of `wrong_trees`


def other_metric_trees(data: Dataset, linkage: Linkage) -> Iterator[WrongTree]:
    if linkage in PAIRWISE_LINKAGES:
        for code, why, space in other_metric(data):
            yield code, why, agglomerate(space, linkage)


def mismeasured_trees(data: Dataset, linkage: Linkage) -> Iterator[WrongTree]:
    """The right linkage on the wrong distances."""
    if len(data.features) < 2:
        return
    yield from other_metric_trees(data, linkage)
    # Squaring keeps the order of distances, so it changes only the merges that average them.
    if linkage == "average" and data.metric == "euclidean" and not data.standardized:
        squares = [[squared_distance(a, b) for b in data.points] for a in data.points]
        why = "averaging squared distances. Take each root first."
        yield "squared", why, agglomerate(Space.of_matrix(squares), linkage)


def wrong_trees(data: Dataset, linkage: Linkage) -> list[WrongTree]:
    return [*slipped_trees(data, linkage), *mismeasured_trees(data, linkage)]


def with_clusters(k: int) -> kit.Possible:
    """An option with any other number of clusters could be struck out unread."""
    return kit.where(lambda partition: len(partition.groups) == k)


def cut_part(
    id: str, prompt: str, data: Dataset, linkage: Linkage, k: int, *mistakes: kit.Mistake
) -> kit.Part:
    """A question whose answer is the cut into k clusters, or any that a tie allows."""
    first, *tied = map(data.partition, tied_partitions(data.space, linkage, k=k).found)

    def every_mistake() -> Iterator[kit.Mistake]:
        yield from mistakes
        trees = wrong_trees(data, linkage)
        yield from wrong_clusters(trees, lambda tree: data.partition(tree.cut_to(k)))

    return kit.part(id, prompt, first, also=tied, mistakes=every_mistake, possible=with_clusters(k))


def wrong_clusters(
    trees: Iterable[WrongTree], cut: Callable[[Tree], kit.Partition]
) -> Iterator[kit.Mistake]:
    for code, why, tree in trees:
        clusters = cut(tree)
        yield kit.Mistake(code, clusters, f"{clusters.text} comes from {why}")


def wrong_heights(
    trees: Iterable[WrongTree], height: Callable[[Tree], Distance]
) -> Iterator[kit.Mistake]:
    for code, why, tree in trees:
        yield kit.number_mistake(code, height(tree), f"comes from {why}")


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
