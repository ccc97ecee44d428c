"""The fields that most families' givens share, checked as a set or a bank is read."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase
from typing import ClassVar

from srmdrill import kit, limits
from srmdrill.errors import require
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.points import Cluster, Point
from srmdrill.subjects.clustering.kernel.space import Metric, Space

_MOST_FEATURES = 8
_LONGEST_LABEL = 12


class Labelled(kit.Given, frozen=True, kw_only=True):
    """Observations known by their labels, which are A, B, C, … unless given."""

    most: ClassVar[int] = limits.GIVEN_POINTS
    setting: str = ""  # the sentence that opens the question
    labels: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.labels)

    @property
    def names(self) -> tuple[str, ...]:
        return self.labels or tuple(ascii_uppercase[: self.size])

    def check_labels(self, field: str) -> None:
        require(2 <= self.size <= self.most, field, f"must hold 2 to {self.most} observations")
        if self.labels:
            require(len(self.labels) == self.size, "labels", f"must name {self.size} observations")
            distinct = {label.casefold() for label in self.labels}
            require(len(distinct) == self.size, "labels", "must differ, ignoring case")
            simple = all(label.isalnum() and len(label) <= _LONGEST_LABEL for label in self.labels)
            require(simple, "labels", f"must each be 1 to {_LONGEST_LABEL} letters or digits")

    def cluster(self, labels: Sequence[str], field: str) -> Cluster:
        """The positions of the observations that a field names."""
        names = self.names
        require(labels, field, "has an empty cluster")
        for label in labels:
            require(label in names, field, f"names {label!r}, which is not an observation")
        require(len(set(labels)) == len(labels), field, "names an observation twice")
        return tuple(sorted(map(names.index, labels)))

    def row(self, label: str, field: str) -> int:
        return self.cluster([label], field)[0]

    def clusters_of(
        self, groups: Sequence[Sequence[str]], field: str, *, complete: bool = True
    ) -> tuple[Cluster, ...]:
        """Disjoint clusters in the order given, which hold every observation if `complete`."""
        members = self.cluster([label for group in groups for label in group], field)
        require(len(members) == self.size or not complete, field, "must hold every observation")
        return tuple(self.cluster(group, field) for group in groups)


class Points(Labelled, frozen=True, kw_only=True):
    """Observations with coordinates."""

    points: tuple[Point, ...] = ()
    features: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.check_labels("points")
        width = len(self.points[0])
        require(1 <= width <= _MOST_FEATURES, "points", f"must have 1 to {_MOST_FEATURES} values")
        require(all(len(point) == width for point in self.points), "points", "differ in length")
        require(len(self.features) in (0, width), "features", f"must give {width} names")

    @property
    def size(self) -> int:
        return len(self.points)

    def whole_within(self, possible: kit.Possible) -> kit.Possible:
        """For an answer that only adds and subtracts the values, and so is whole if they are."""
        if any(value.denominator > 1 for point in self.points for value in point):
            return possible
        return kit.replace(possible, where=lambda number: number.value.is_Integer)

    def dataset(self, metric: Metric = "euclidean", *, standardize: bool = False) -> Dataset:
        width = len(self.points[0])
        unnamed = ("Value",) if width == 1 else tuple(f"X{n + 1}" for n in range(width))
        return Dataset(
            labels=self.names,
            space=Space.of_points(self.points, metric, standardize),
            features=self.features or unnamed,
            metric=metric,
            standardized=standardize,
        )


class Distances(Points, frozen=True, kw_only=True):
    """Points with a metric, or a dissimilarity matrix in their place."""

    metric: Metric = "euclidean"
    matrix: tuple[tuple[Fraction, ...], ...] = ()

    def __post_init__(self) -> None:
        if not self.matrix:
            super().__post_init__()
            return
        require(not self.points, "matrix", "cannot be given together with `points`")
        self.check_labels("matrix")
        require(all(len(row) == self.size for row in self.matrix), "matrix", "must be square")
        require(self.matrix == tuple(zip(*self.matrix, strict=True)), "matrix", "must be symmetric")
        for index, row in enumerate(self.matrix):
            require(row[index] == 0, "matrix", "must have zeros on its diagonal")
            require(all(entry.numerator >= 0 for entry in row), "matrix", "has a negative entry")

    @property
    def size(self) -> int:
        return len(self.matrix or self.points)

    def dataset(self, metric: Metric | None = None, *, standardize: bool = False) -> Dataset:
        if self.matrix:
            return Dataset(labels=self.names, space=Space.of_matrix(self.matrix))
        return super().dataset(metric or self.metric, standardize=standardize)
