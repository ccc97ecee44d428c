"""A centroid-linkage merge that is lower than the one before it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import apart, clear_merges
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import around, heading, placed
from srmdrill.subjects.clustering.common.slips import diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import opening, possible_heights
from srmdrill.subjects.clustering.hierarchy.cluster_distance import (
    MEASURING_MISTAKES,
    both,
    measuring_slips,
    metric_slips,
)
from srmdrill.subjects.clustering.hierarchy.histories import (
    difference_line,
    every_tree,
    squared_heights,
)
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.working.display import plotted_data
from srmdrill.subjects.clustering.working.distances import sentence
from srmdrill.subjects.clustering.working.finished_tree import tree_step
from srmdrill.subjects.clustering.working.merging import merge_steps

MISTAKES = {
    **MEASURING_MISTAKES,
    **shared("wrong-merge", "unweighted-centroid"),
    "heights-sorted": "sorted the heights, as if they had to rise",
    "merged-centroid": "measured to the centroid that the merge itself produces",
    "height-for-drop": "gave an inverted merge's height in place of how far it falls",
}
# The sizes of the clusters at the corners of a nearly equilateral triangle (the base, then the
# apex), and of one far away. Hard has a lopsided base, whose centroid is not its midpoint.
_FORMS: dict[kit.Difficulty, list[tuple[int, int, int, int]]] = {
    "easy": [(1, 1, 1, 0)],
    "exam": [(1, 1, 1, 1), (1, 1, 2, 0)],
    "hard": [(2, 1, 1, 1), (2, 1, 2, 0), (2, 1, 1, 0)],
}
_LEAST_DROP = 0.15
_MIDPOINT = (
    "comes from putting a merged cluster midway between two centroids. Its centroid is the mean "
    "of all of its observations."
)
_LESSON = sentence(
    "A new centroid can be nearer to a third cluster than either of its parts was. Single, "
    "complete and average linkage never invert."
)


class Inverting(Points, frozen=True, kw_only=True):
    """Points whose centroid-linkage tree has an inversion."""


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Inverting | None:
    sizes = chance.form(_FORMS[difficulty])
    side, (dx, dy) = chance.uniform(6, 14), heading(chance, 2)
    corners = [
        (0, 0),
        (1, 0),
        (0.5, chance.uniform(0.87, 0.97)),
        (chance.uniform(-0.3, 1.3), chance.pick((-1.3, 2.1))),
    ]
    groups = []
    for (along, across), size in zip(corners, sizes, strict=True):
        x, y = round(side * (along * dx - across * dy)), round(side * (along * dy + across * dx))
        ((i, j),) = around(chance, (0, 0), 1, 1)
        groups.append([(x + i, y + j), (x - i, y - j)] if size == 2 else [(x, y)] * size)
    drawn = placed(chance, groups)
    if drawn is None:
        return None
    given = Inverting(**drawn[0])
    data = given.dataset()
    inversions = _inversions(agglomerate(data.space, "centroid"))
    if len(inversions) != 1:
        return None
    ((before, after),) = inversions
    if difficulty == "hard" and len(before.left) == len(before.right):
        return None
    plain = apart(before.height, after.height, _LEAST_DROP) and clear_merges(data, "centroid")
    return given if plain else None


def pose(given: Inverting) -> kit.Problem:
    data = given.dataset()
    trees = every_tree(data, "centroid")
    kit.require(all(map(_inversions, trees)), "points", "must give an inversion, however ties fall")
    tree, midpoints = trees[0], agglomerate(data.space, "median")
    before, after = _inversions(tree)[0]
    which = (
        "the inversion" if all(len(_inversions(t)) == 1 for t in trees) else "the first inversion"
    )

    def heights(each: Tree) -> kit.Numbers:
        return kit.Numbers.of(merge.height for merge in each.merges)

    def drop(each: Tree) -> kit.Number:
        high, low = _inversions(each)[0]
        return kit.Number(high.height - low.height)

    def own_drop(own: kit.Numbers) -> kit.Number | None:
        falls = (a - b for a, b in pairwise(own.values) if kit.exact.compare(b, a) < 0)
        return next(map(kit.Number, falls), None)

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        definition = "An inversion is a merge that is lower than the one before it."
        text = opening(given.setting, data, "centroid")
        yield sentence(text if asked.is_exam else f"{text} {definition}")
        yield plotted_data(data)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        count = tree.merges.index(after) + 1 if asked.is_exam else None
        yield from merge_steps(data, "centroid", tree, count, asked=True)
        found = (
            f"{data.name(before.members)} forms at {kit.say(before.height)}, and then "
            f"{data.name(after.members)} forms lower, at {kit.say(after.height)}."
        )
        work: list[kit.Block] = [sentence(found)]
        if "drop" in asked:
            yield tree_step(data, tree)
            work += [kit.equations([difference_line(before.height, after.height)]), _LESSON]
        how = "Read the heights in the order of the merges, and look for one that falls."
        yield kit.step("Find the inversion", how, *work, gives_answer=True)

    order = f"{kit.say(before.height)} comes before {kit.say(after.height)}"
    heights_part = kit.part(
        "heights",
        "Give the height of each merge, in the order that the merges are made.",
        heights(tree),
        also=map(heights, trees),
        mistakes=[
            kit.Mistake(
                "heights-sorted",
                kit.Numbers.of(sorted(merge.height for merge in tree.merges)),
                f"The heights are not in rising order: {order}. Do not sort them.",
            ),
            *(
                kit.Mistake(
                    "unweighted-centroid", heights(midpoints), f"{kit.say(b.height)} {_MIDPOINT}"
                )
                for a, b in zip(tree.merges, midpoints.merges, strict=True)
                if a.height != b.height
            ),
            *squared_heights(data, "centroid", tree),
        ],
    )
    why = f"is the inverted merge's own height. Subtract it from {kit.say(before.height)}."
    drop_part = kit.part(
        "drop",
        f"At {which}, by how much does the height fall?",
        drop(tree),
        also=map(drop, trees),
        mistakes=[kit.number_mistake("height-for-drop", after.height, why)],
        follow=kit.Follow(("heights",), own_drop),
    )
    exam = _height_part(data, trees, midpoints, which)
    return kit.problem("An inversion", stem, [heights_part, drop_part], working, exam=exam)


def _inversions(tree: Tree) -> list[tuple[Merge, Merge]]:
    return [(before, after) for before, after in pairwise(tree.merges) if before.above(after)]


def _height_part(data: Dataset, trees: Sequence[Tree], midpoints: Tree, which: str) -> kit.Part:
    before, after = _inversions(trees[0])[0]
    sides, index = (after.left, after.right), trees[0].merges.index(after)
    newcomer = after.right if after.left == before.members else after.left
    slips = [
        ("unweighted-centroid", midpoints.merges[index].height, _MIDPOINT),
        (
            "wrong-merge",
            before.height,
            f"is where {data.name(before.members)} forms. The merge after that one is lower.",
        ),
        (
            "merged-centroid",
            linkage_distance(data.space, "centroid", newcomer, after.members),
            f"measures to the centroid of {data.name(after.members)}. Measure between the "
            f"centroids of {both(data, sides)}.",
        ),
    ]
    return kit.part(
        "height",
        f"Calculate the height of the merge that is {which}.",
        kit.Number(after.height),
        also=(kit.Number(_inversions(tree)[0][1].height) for tree in trees),
        mistakes=lambda: [
            *diagnosed(slips),
            *(slip.at(*sides) for slip in measuring_slips(data, "centroid")),
            *(slip.at(*sides) for slip in metric_slips(data, "centroid")),
        ],
        possible=possible_heights(data, "centroid"),
    )


FAMILY = kit.Family(
    name="inversion",
    summary="The centroid-linkage merge that is lower than the one before",
    given=Inverting,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
