"""A tiny data set that refutes a false statement, or shows that a true one can happen."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from srmdrill import kit
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.kernel.space import Metric, Space

Method: TypeAlias = Linkage | Literal["k-means", "divisive"]
_Value: TypeAlias = Annotated[int, Meta(ge=-9999, le=9999)]
_Rows: TypeAlias = Annotated[tuple[_Value | tuple[_Value, ...], ...], Meta(max_length=10)]


class Example(kit.Given, frozen=True, kw_only=True):
    """Only inputs are stored. The solver computes every result that is shown."""

    show: Literal["runs", "partition", "linkages", "each-k", "cuts", "trees", "distances"]
    points: _Rows
    changed: _Rows = ()  # a second version of the data, shown after the first
    standardize: bool = False  # whether to show a standardized version too
    groups: tuple[tuple[int, ...], ...] = ()  # cluster numbers from 1, with 0 for "left out"
    methods: tuple[Method, ...] = ()
    metrics: tuple[Metric, ...] = ("euclidean",)
    k: int = 2
    note: str = ""  # what to notice

    def __post_init__(self) -> None:
        for _, data in self.versions():
            for metric in self.metrics:
                Space.of_points(data.points, metric)  # refuses a flat profile
            kit.require(1 <= self.k <= data.size, "k", f"must be from 1 to {data.size}")
            for numbers in self.groups:
                kit.require(
                    len(numbers) == data.size, "groups", f"must each hold {data.size} numbers"
                )
        if self.standardize:
            by_distance = self.show in ("cuts", "trees", "distances")
            kit.require(
                by_distance and "k-means" not in self.methods,
                "standardize",
                "is not for k-means or given groups",
            )
        if self.show in ("cuts", "trees"):
            kit.require(self.methods, "methods", f"is needed to show {self.show}")
            treeless = self.show == "trees" and "k-means" in self.methods
            kit.require(not treeless, "methods", "has k-means, which builds no tree")
        if self.show in ("runs", "partition", "linkages"):
            kit.require(self.groups, "groups", f"is needed to show {self.show}")
        for used in map(set, self.groups):
            if self.show == "linkages":
                kit.require(used - {0} == {1, 2}, "groups", "must each mark clusters 1 and 2")
            else:
                kit.require(used == {*range(1, len(used) + 1)}, "groups", "must count up from 1")

    def versions(self) -> Iterator[tuple[Literal["first", "changed", "standardized"], Dataset]]:
        yield "first", _points(self.points).dataset()
        if self.changed:
            yield "changed", _points(self.changed).dataset()
        if self.standardize:
            yield "standardized", _points(self.points).dataset(standardize=True)


def _points(rows: _Rows) -> Points:
    wide = (row if isinstance(row, tuple) else (row,) for row in rows)
    return Points(points=tuple(tuple(map(Fraction, row)) for row in wide))
