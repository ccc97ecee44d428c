"""Asking for the clusters of a cut, and the wrong trees that give other clusters."""

from collections.abc import Callable, Iterable, Iterator

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import PAIRWISE_LINKAGES, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import slipped_trees
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import squared_distance
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.ties import tied_partitions

MEASURING_SLIPS = shared("used-manhattan", "used-euclidean", "squared")


def mismeasured_trees(data: Dataset, linkage: Linkage) -> Iterator[tuple[str, str, Tree]]:
    """The right linkage on the wrong distances, in the form that `slipped_trees` gives."""
    if len(data.features) < 2 or linkage not in PAIRWISE_LINKAGES:
        return
    if data.metric != "euclidean":
        space = Space.of_points(data.points, "euclidean", data.standardized)
        why = f"Euclidean distances. The question uses {data.metric.capitalize()} distance."
        yield "used-euclidean", why, agglomerate(space, linkage)
        return
    space = Space.of_points(data.points, "manhattan", data.standardized)
    why = "Manhattan distances. Square each difference, add, and take the root."
    yield "used-manhattan", why, agglomerate(space, linkage)
    # Squaring keeps the order of distances, so it changes only the merges that average them.
    if linkage == "average" and not data.standardized:
        space = Space.of_matrix(
            [[squared_distance(a, b) for b in data.points] for a in data.points]
        )
        why = "averaging squared distances. Take each root first."
        yield "squared", why, agglomerate(space, linkage)


def wrong_trees(data: Dataset, linkage: Linkage) -> list[tuple[str, str, Tree]]:
    return [*slipped_trees(data, linkage), *mismeasured_trees(data, linkage)]


def clusters_of(k: int) -> kit.Possible:
    """An option with any other number of clusters could be struck out unread."""
    return kit.where(lambda partition: len(partition.groups) == k)


def cut_part(
    id: str, prompt: str, data: Dataset, linkage: Linkage, k: int, *mistakes: kit.Mistake
) -> kit.Part:
    """A question whose answer is the cut into k clusters, or any that a tie allows."""
    first, *tied = map(data.partition, tied_partitions(data.space, linkage, k=k).found)
    slips = wrong_clusters(wrong_trees(data, linkage), lambda tree: data.partition(tree.cut_to(k)))
    return kit.part(
        id, prompt, first, also=tied, mistakes=[*mistakes, *slips], possible=clusters_of(k)
    )


def wrong_clusters(
    trees: Iterable[tuple[str, str, Tree]], cut: Callable[[Tree], kit.Partition]
) -> Iterator[kit.Mistake]:
    for code, why, tree in trees:
        clusters = cut(tree)
        yield kit.Mistake(code, clusters, f"{clusters.text} comes from {why}")
