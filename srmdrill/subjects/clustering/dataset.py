"""Observations with their names: what the wording of a question or a step needs to know."""

from collections.abc import Iterable, Sequence
from typing import Self

from srmdrill import kit
from srmdrill.subjects.clustering.kernel.points import Cluster, Point
from srmdrill.subjects.clustering.kernel.space import Metric, Space


class Dataset(kit.Struct, frozen=True, kw_only=True):
    labels: tuple[str, ...]
    space: Space
    features: tuple[str, ...] = ()  # none for a dissimilarity matrix
    metric: Metric = "euclidean"
    standardized: bool = False

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def points(self) -> Sequence[Point]:
        return self.space.points or ()

    def points_of(self, cluster: Iterable[int]) -> list[Point]:
        return [self.points[member] for member in cluster]

    def others(self, row: int) -> Cluster:
        return others(range(self.size), row)

    def measured_by(self, metric: Metric) -> Self:
        space = Space.of_points(self.points, metric, self.standardized)
        return kit.replace(self, space=space, metric=metric)

    def name(self, cluster: Sequence[int]) -> str:
        """A, or {A, B}."""
        return self.labels[cluster[0]] if len(cluster) == 1 else kit.braces(self.labels, cluster)

    def d(self, first: Sequence[int], second: Sequence[int]) -> kit.Node:
        """d({A, B}, C)."""
        return kit.maths("d({{ a }}, {{ b }})", a=self.name(first), b=self.name(second))

    def partition(self, clusters: Iterable[Iterable[int]]) -> kit.Partition:
        return kit.Partition.of(self.labels, clusters)


def others(cluster: Iterable[int], member: int) -> Cluster:
    return tuple(row for row in cluster if row != member)


def position(point: Sequence[kit.Real]) -> kit.Number | kit.Point:
    """A place, such as a centroid, as an answer."""
    return kit.Number(point[0]) if len(point) == 1 else kit.Point.of(point)


def say_point(point: Sequence[kit.Real]) -> str:
    return kit.say(point[0]) if len(point) == 1 else f"({', '.join(map(kit.say, point))})"
