"""The contiguous splits of values on a line, and the best of them."""

from collections.abc import Iterator, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import scattered
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.points import Point
from srmdrill.subjects.clustering.kmeans.splits import (
    SHORTCUT,
    SPLIT_MISTAKES,
    Split,
    ascending,
    best_splits,
    clear_best,
    cut,
    require_line,
    split_costs,
    split_parts,
    split_steps,
    values_text,
    widest_gap_rival,
    widest_gaps,
)
from srmdrill.subjects.clustering.kmeans.sums import listed_mistakes
from srmdrill.subjects.clustering.working.display import data_block
from srmdrill.subjects.clustering.working.kmeans_steps import wcss_rule

MISTAKES = SPLIT_MISTAKES | {"equal-sizes": "made the clusters equal in size"}
# (observations, K, whether the widest gaps mislead). They must sometimes be right, or ruling
# them out would be a shortcut. Easy leads the student through every cut.
_FORMS: kit.Forms[tuple[int, int, bool]] = {
    "easy": [(4, 2, False), (5, 2, False)],
    "exam": [(6, 2, True), (7, 2, True), (6, 2, False)],
    "hard": [(6, 3, True), (7, 3, True), (7, 3, False)],
}


class Splitting(Points, frozen=True, kw_only=True):
    k: int = 2
    every_cut: bool = False  # first ask for the WCSS of each cut

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require(self.k in (2, 3), "k", "must be 2 or 3")
        kit.require(self.k == 2 or not self.every_cut, "every_cut", "needs k = 2")
        require_line(self.points, self.k)


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Splitting | None:
    count, k, misleading = chance.form(_FORMS[difficulty])
    points = scattered(chance, count, 1, 3 * count + 2)
    best = clear_best(points, k)
    if best is None or (best != widest_gaps(points, k)) != misleading:
        return None
    if not misleading and best in _even_splits(points, k) and chance.odds(0.7):
        return None  # both shortcuts work, which should be rare
    return Splitting(points=points, k=k, every_cut=difficulty == "easy", **story(chance, count, 1))


def pose(given: Splitting) -> kit.Problem:
    data, k = given.dataset(), given.k
    best = best_splits(data.points, k)
    rivals = [widest_gap_rival(data.points, k)] + [
        ("equal-sizes", split, "only evens out the sizes") for split in _even_splits(data.points, k)
    ]
    which, least = split_parts(data, best, rivals)
    parts = [which, least]
    if given.every_cut:
        splits = list(split_costs(data.points, k))
        follow = kit.Follow(
            ("every-cut",), lambda typed: data.partition(splits[kit.lowest(typed.values)[0]])
        )
        parts = [_every_cut_part(data), kit.replace(which, follow=follow), least]

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            "{{ setting }} The observations are to be split into {{ k }} clusters. {{ rule }}",
            setting=given.setting,
            k=k,
            rule=wcss_rule(asked),
        )
        yield data_block(data)

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        lesson = "Only the WCSS decides: k-means needs neither equal sizes nor the widest gap."
        if widest_gaps(data.points, k) in best:
            lesson = "Here a widest gap is also the best place to cut, but that is not always so."
        return split_steps(data, best, lesson)

    return kit.problem("The best split on a line", stem, parts, working)


def _even_splits(points: Sequence[Point], k: int) -> list[Split]:
    """The splits whose sizes differ by at most one, with the larger clusters at either end."""
    size, extra = divmod(len(points), k)
    places = [size * n + min(n, extra) for n in range(1, k)]
    order = ascending(points)
    return [cut(order, places), cut(order, [len(points) - place for place in places])]


def _every_cut_part(data: Dataset) -> kit.Part:
    costs = split_costs(data.points, 2)
    return kit.part(
        "every-cut",
        f"Sort the values, and calculate the WCSS for each of the {len(costs)} cuts between "
        "neighbors, from the lowest cut to the highest.",
        kit.Numbers.of(costs.values()),
        mistakes=lambda: listed_mistakes(
            data, list(costs), [values_text(data, split) for split in costs]
        ),
    )


FAMILY = kit.Family(
    name="best-split",
    summary="The contiguous splits of values on a line, and the best",
    given=Splitting,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Sum of squares of values on a line": SHORTCUT},
)
