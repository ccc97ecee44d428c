"""Where a run of k-means starts: from an assignment, as in the exams, or from centers."""

import math
from collections.abc import Sequence
from typing import Any

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.fairness import MARGIN
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import label_groups, scattered
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.lloyd import Run, lloyd, tied_runs
from srmdrill.subjects.clustering.kernel.points import Assignment, Point, assignment_of, manhattan
from srmdrill.subjects.clustering.working.display import plotted_data
from srmdrill.subjects.clustering.working.kmeans_steps import LLOYD_RULE, centroid_symbol


class Started(Points, frozen=True, kw_only=True):
    clusters: tuple[tuple[str, ...], ...] = ()
    centers: tuple[Point, ...] = ()  # in place of `clusters`

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require(
            bool(self.clusters) != bool(self.centers), "clusters", "or `centers`: give just one"
        )
        kit.require(2 <= self.k <= self.size, self.field, f"must number 2 to {self.size}")
        width = len(self.points[0])
        fitting = all(len(center) == width for center in self.centers)
        kit.require(fitting, "centers", "must each have as many values as a point")

    @property
    def field(self) -> str:
        return "centers" if self.centers else "clusters"

    @property
    def k(self) -> int:
        return len(self.clusters or self.centers)

    @property
    def start(self) -> Assignment | None:
        return None if self.centers else assignment_of(self.clusters_of(self.clusters, "clusters"))

    def run(self, iterations: int | None = None) -> Run:
        return lloyd(
            self.points, assignment=self.start, centers=self.centers, iterations=iterations
        )

    def runs(self, iterations: int | None = None) -> tuple[Run, ...]:
        start = {"assignment": self.start, "centers": self.centers}
        return allowed_runs(self.points, self.field, iterations=iterations, **start)

    def opening(self, asked: kit.Asked, more: kit.Text = "") -> kit.Paragraph:
        places = [
            kit.maths("{{ name }} = {{ at|point }}", name=centroid_symbol(index), at=at)
            for index, at in enumerate(self.centers)
        ]
        start = places and kit.prose("the centroids {{ places }}", places=places)
        return kit.prose(
            """{{ setting }} The k-means algorithm is run with $K = {{ k }}$, starting from
            {{ start }}. {{ rule }} {{ more }}""",
            setting=self.setting,
            k=self.k,
            start=start or "the clusters in the table",
            rule="" if asked.is_exam else lloyd_rule(bool(places)),
            more=more,
        )

    def shown(self, data: Dataset) -> kit.Block:
        clusters = self.clusters_of(self.clusters, "clusters") if self.clusters else ()
        return plotted_data(data, clusters)


def lloyd_rule(from_centers: bool) -> str:
    return LLOYD_RULE + " The first iteration uses the starting centroids." * from_centers


def by_manhattan(points: Sequence[Point], centers: Sequence[Point]) -> Assignment:
    return tuple(kit.lowest(manhattan(point, center) for center in centers)[0] for point in points)


def allowed_runs(points: Sequence[Point], field: str, **start: Any) -> tuple[Run, ...]:
    """The run from a start, and then each other that a tie allows."""
    outcomes = tied_runs(points, **start)
    kit.require(not outcomes.capped, field, "lead to too many ties")
    runs = tuple(run for run in outcomes.found if not run.emptied)
    kit.require(runs, field, "lead to an empty cluster")
    return runs


def is_clear(run: Run) -> bool:
    """Whether no cluster empties, and each observation's nearest centroid is always plain."""
    rows, margin = run.lattice.rows, MARGIN * run.lattice.scale
    rounds = ([[x / n for x in sums] for sums, n in each.whole_centers] for each in run.rounds)
    ranked = (sorted(math.dist(row, center) for center in each) for each in rounds for row in rows)
    return not run.emptied and all(far - near >= margin for near, far, *_ in ranked)


def draw_start(
    chance: kit.Chance, count: int, dimensions: int, k: int, from_centers: bool
) -> dict[str, Any]:
    """The fields of a `Started`."""
    high = 3 * count if dimensions == 1 else 9
    fields = {
        "points": scattered(chance, count, dimensions, high),
        **story(chance, count, dimensions),
    }
    if from_centers:
        return fields | {"centers": scattered(chance, k, dimensions, high)}
    return fields | {"clusters": label_groups(chance.shuffled(row % k for row in range(count)))}
