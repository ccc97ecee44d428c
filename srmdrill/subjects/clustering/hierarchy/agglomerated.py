"""Data with a linkage: what the families that build a tree give, say and work out."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple, TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common.givens import Distances
from srmdrill.subjects.clustering.common.random_data import Observed, observed
from srmdrill.subjects.clustering.common.slips import OTHER_LINKAGE, PAIRWISE_LINKAGES, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.space import Distance, Metric
from srmdrill.subjects.clustering.working.display import cell, plot, plotted_data
from srmdrill.subjects.clustering.working.distances import (
    convention,
    linkage_name,
    method,
    rule,
    sentence,
)
from srmdrill.subjects.clustering.working.merging import merge_steps

WrongTree: TypeAlias = tuple[str, str, Tree]  # with its code, and the words after "comes from"
LINKAGE_SLIPS = OTHER_LINKAGE | shared("average-of-averages")


def check_linkages(given: Distances, linkages: Sequence[Linkage], field: str) -> None:
    kit.require(linkages, field, "must name a linkage")
    kit.require(len(set(linkages)) == len(linkages), field, "names a linkage twice")
    euclidean = given.points and given.metric == "euclidean"
    possible = euclidean or set(linkages) <= set(PAIRWISE_LINKAGES)
    kit.require(
        possible, field, "can be centroid or Ward only with `points` and Euclidean distance"
    )


class Agglomerated(Distances, frozen=True, kw_only=True):
    linkage: Linkage

    def __post_init__(self) -> None:
        super().__post_init__()
        check_linkages(self, [self.linkage], "linkage")


class Drawn(Observed):
    linkage: Linkage
    metric: Metric


class Form(NamedTuple):
    size: int
    dimensions: int  # 0 for a matrix
    linkage: Linkage
    metric: Metric = "euclidean"

    def draw(self, chance: kit.Chance) -> Drawn:
        # Where heights are entries, skip few numbers, or an absent option could be ruled out.
        highest = 24 if self.linkage == "average" else comb(self.size, 2) + 3
        fields = observed(chance, self.size, self.dimensions, 5 * self.size, (2, highest))
        return {"linkage": self.linkage, "metric": self.metric, **fields}


def within_islr(given: Agglomerated) -> bool:
    return given.linkage != "ward"


def opening(setting: str, data: Dataset, linkage: Linkage, *, is_exam: bool = False) -> str:
    how = f"The observations are clustered with {method(data, linkage)}."
    return f"{setting} {how}{convention(linkage, is_exam=is_exam)}".lstrip()


def question(
    given: Agglomerated, data: Dataset, more: str = "", *, is_exam: bool = False
) -> tuple[kit.Block, ...]:
    text = f"{opening(given.setting, data, given.linkage, is_exam=is_exam)} {more}"
    return sentence(text), plotted_data(data)


def possible_heights(data: Dataset, linkage: Linkage) -> kit.Possible:
    """No merge is above the largest distance, and some linkages only copy a matrix's entries."""
    if linkage == "ward":
        return kit.POSITIVE
    if data.points:
        return kit.Possible(low=kit.POSITIVE.low, high=max(map(max, data.space.estimates)) + 1e-9)
    distances = [data.space.distance(*pair) for pair in combinations(range(data.size), 2)]
    if linkage == "average":
        return kit.between(min(distances), max(distances))
    return kit.among(distances)


def slipped_trees(data: Dataset, linkage: Linkage) -> Iterator[WrongTree]:
    """The right distances under the wrong linkage."""
    if linkage == "average":
        why = "averaging the two fused clusters' distances. Weight them by the clusters' sizes."
        yield "average-of-averages", why, agglomerate(data.space, "weighted")
    for other in PAIRWISE_LINKAGES:
        if other != linkage:
            why = f"{linkage_name(other)}. {rule(linkage)}"
            yield f"used-{other}", why, agglomerate(data.space, other)


def squared_height(data: Dataset, linkage: Linkage, height: Distance) -> Iterator[kit.Mistake]:
    """Where the height is one square root, the number under it."""
    if data.metric == "euclidean" and len(data.features) > 1 and linkage not in ("average", "ward"):
        why = "is the squared distance. A height is the distance itself, so take the root."
        yield kit.number_mistake("squared", height * height, why)


def tie_note(asked: kit.Part) -> str:
    """The sentence, after a space, that closes the working when a tie allows other answers."""
    return " Ties can be broken in other ways, and each result is right." * bool(asked.also)


def building_steps(data: Dataset, linkage: Linkage, tree: Tree, merges: int) -> list[kit.Step]:
    """The work up to that many merges. The last one decides the answer."""
    if linkage == "single" and len(data.features) == 1:
        return [_gaps_step(data)]
    steps = list(merge_steps(data, linkage, tree, merges))
    return [*steps[:-1], *(kit.replace(step, gives_answer=merges > 0) for step in steps[-1:])]


def _gaps_step(data: Dataset) -> kit.Step:
    order = sorted(range(data.size), key=data.points.__getitem__)
    gaps = [data.space.distance(a, b) for a, b in pairwise(order)]
    rows: list[list[kit.Inline]] = [
        [data.features[0], *(cell(data.points[row][0]) for row in order)],
        ["Gap to the next", *map(cell, gaps), ""],
    ]
    how = (
        "On a line, the nearest pair from two clusters are neighbors. So single linkage closes the "
        "gaps between neighbors, narrowest first, and each gap is the height of one merge."
    )
    work = kit.table(["Observation", *(data.labels[row] for row in order)], rows), plot(data)
    return kit.step("Sort the values and find the gaps", how, *work)
