"""The table of distances between clusters that a person keeps while merging them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.kernel.space import Distance, Space

Pair: TypeAlias = tuple[Cluster, Cluster]


class Stage(kit.Struct, frozen=True):
    clusters: tuple[Cluster, ...]  # sorted, as is each pair
    distances: dict[Pair, Distance]
    fused: Pair

    @property
    def height(self) -> Distance:
        return self.distances[self.fused]


def closest(distances: dict[Pair, Distance]) -> Pair:
    return min(distances, key=distances.__getitem__)


def stages(
    space: Space,
    linkage: Linkage,
    choose: Callable[[dict[Pair, Distance]], Pair] = closest,
    start: Sequence[Cluster] = (),
) -> Iterator[Stage]:
    """The table before each merge, from single observations or from the clusters in `start`."""
    clusters = sorted(start) or [(member,) for member in range(space.size)]
    distances: dict[Pair, Distance] = {}
    while len(clusters) > 1:
        distances = {
            pair: distances[pair] if pair in distances else linkage_distance(space, linkage, *pair)
            for pair in combinations(clusters, 2)
        }
        fused = choose(distances)
        yield Stage(tuple(clusters), distances, fused)
        clusters = sorted([union(fused), *(other for other in clusters if other not in fused)])


def stages_of(space: Space, linkage: Linkage, tree: Tree) -> Iterator[Stage]:
    """The table before each of the tree's merges, with ties broken as the tree breaks them."""
    order = ((merge.left, merge.right) for merge in tree.merges)
    return stages(space, linkage, lambda _: next(order))


def union(pair: Pair) -> Cluster:
    return tuple(sorted(pair[0] + pair[1]))
