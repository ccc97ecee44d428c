"""The between-cluster sum of squares, which needs only a summary of each cluster."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import mul
from typing import Any

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import Slip
from srmdrill.subjects.clustering.dataset import say_point
from srmdrill.subjects.clustering.kernel.points import Point, manhattan, mean
from srmdrill.subjects.clustering.kmeans.sums import MANHATTAN, Place, distance, squares_about
from srmdrill.subjects.clustering.working.distances import squares
from srmdrill.subjects.clustering.working.kmeans_steps import sum_line

DECOMPOSITION = "TSS = WCSS + BSS"


class Summary(kit.Struct, frozen=True):
    sizes: Sequence[int]
    centroids: Sequence[Point]

    @property
    def grand(self) -> Point:
        columns = zip(*self.centroids, strict=True)
        return tuple(Fraction(sum(map(mul, self.sizes, each)), sum(self.sizes)) for each in columns)

    def weighted(self, values: Iterable[Any]) -> Any:
        return sum(map(mul, self.sizes, values))

    def between(self, center: Place) -> Any:
        return self.weighted(squares_about([centroid], center) for centroid in self.centroids)


def between_slips(summary: Summary) -> list[Slip]:
    centroids, grand, plain = summary.centroids, summary.grand, mean(summary.centroids)
    sizes = kit.listed(map(str, summary.sizes))
    return [
        (
            "unweighted-between",
            squares_about(centroids, grand),
            f"counts each centroid once. Weight their squared distances by the sizes, {sizes}.",
        ),
        (
            "unweighted-centroid",
            summary.between(plain),
            f"measures from {say_point(plain)}, the plain mean of the centroids. The mean of all "
            f"the data is {say_point(grand)}.",
        ),
        (
            "unsquared",
            summary.weighted(distance(centroid, grand) for centroid in centroids),
            "leaves the centroids' distances from the overall mean unsquared.",
        ),
    ]


def manhattan_between(summary: Summary) -> Slip:
    grand = summary.grand
    value = summary.weighted(manhattan(centroid, grand) ** 2 for centroid in summary.centroids)
    return "used-manhattan", value, MANHATTAN


def grand_step(summary: Summary) -> kit.Step:
    pairs = zip(summary.sizes, summary.centroids, strict=True)
    line = kit.maths(
        r"\bar x = \frac{{ terms|sum }}{{ n }} = {{ grand|point }}",
        terms=[kit.maths(r"{{ n }} \times {{ at|point }}", n=n, at=at) for n, at in pairs],
        n=sum(summary.sizes),
        grand=summary.grand,
    )
    how = "Weight each centroid by the size of its cluster."
    return kit.step("Find the overall mean", how, kit.equations([line]), gives_answer=True)


def between_step(summary: Summary) -> kit.Step:
    grand, pairs = summary.grand, zip(summary.sizes, summary.centroids, strict=True)
    term = r"{{ n }} \times [{{ gap }}]" if len(grand) > 1 else r"{{ n }} \times {{ gap }}"
    terms = [kit.maths(term, n=n, gap=squares(at, grand)) for n, at in pairs]
    return kit.step(
        "Find the between-cluster sum of squares",
        "Square each centroid's distance from the overall mean, and weight it by its size.",
        kit.equations([sum_line(kit.maths("BSS"), terms, summary.between(grand))]),
        gives_answer=True,
    )


def identity_step(line: kit.Node) -> kit.Step:
    how = kit.prose(
        """For any clustering, ${{ formula }}$. The TSS does not depend on the clusters, so the
        clusters with the least WCSS also have the greatest BSS.""",
        formula=kit.maths(DECOMPOSITION),
    )
    return kit.step("Use the decomposition", how, kit.equations([line]), gives_answer=True)
