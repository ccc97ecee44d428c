"""Observations that come with their clusters."""

from collections.abc import Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import grouped
from srmdrill.subjects.clustering.kernel.points import Cluster, wcss
from srmdrill.subjects.clustering.kmeans.sums import stands_out


class Clustered(Points, frozen=True, kw_only=True):
    clusters: tuple[tuple[str, ...], ...]
    missing: str = ""  # an observation that the question hides, to be worked out

    @property
    def grouping(self) -> tuple[Cluster, ...]:
        return self.clusters_of(self.clusters, "clusters")

    @property
    def hidden(self) -> int | None:
        return self.row(self.missing, "missing") if self.missing else None

    @property
    def focus(self) -> int:
        """The position of the cluster asked about: the missing observation's, or the first."""
        if self.hidden is None:
            return 0
        (index,) = (index for index, group in enumerate(self.clusters) if self.missing in group)
        kit.require(len(self.clusters[index]) > 1, "missing", "must not be alone in its cluster")
        return index

    @property
    def opening(self) -> str:
        several = len(self.clusters) > 1
        how = "The table gives each observation's cluster." if several else ""
        return f"{self.setting} {how or 'The observations all belong to cluster 1.'}".lstrip()


def draw_clustered(
    chance: kit.Chance, sizes: Sequence[int], dimensions: int, backward: bool
) -> Clustered | None:
    high, spread = (24, 4) if dimensions == 1 else (12, 2)
    drawn = grouped(chance, sizes, dimensions, high, spread)
    if drawn is None:
        return None
    points, clusters = drawn
    given = Clustered(
        points=points,
        clusters=clusters,
        missing=chance.pick(clusters[0]) if backward else "",
        **story(chance, len(points), dimensions),
    )
    return None if stands_out(chance, wcss(points, given.grouping)) else given
