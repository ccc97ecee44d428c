"""One data set under two linkages: each tree's top split, and where a pair fuses in each."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import apart, clear_merges
from srmdrill.subjects.clustering.common.givens import Distances
from srmdrill.subjects.clustering.common.random_data import unpatterned
from srmdrill.subjects.clustering.common.slips import (
    METRIC_MISTAKES,
    OTHER_LINKAGE,
    Slip,
    diagnosed,
    shared,
)
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import check_linkages, possible_heights
from srmdrill.subjects.clustering.hierarchy.cluster_distance import both, both_ends
from srmdrill.subjects.clustering.hierarchy.histories import (
    clustered_with,
    difference_line,
    every_tree,
    meeting_step,
    metric_mistakes,
    pairwise_steps,
)
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.working.distances import linkage_name, rule, sentence
from srmdrill.subjects.clustering.working.finished_tree import meeting

MISTAKES = {
    **OTHER_LINKAGE,
    **METRIC_MISTAKES,
    **shared("direct-distance", "wrong-merge"),
    "order-reused": "kept one linkage's order of merges for another",
    "one-height": "gave one of the two heights, not their difference",
    "sign-reversed": "subtracted the wrong way round",
}
# (observations, features or 0 for a matrix, linkages). Single linkage never fuses a pair higher
# than another does. Hard sets average against complete, where either can be the higher.
_FORMS: dict[kit.Difficulty, list[tuple[int, int, tuple[Linkage, Linkage]]]] = {
    "easy": [(5, 1, ("single", "complete"))],
    "exam": [
        (5, 0, ("single", "complete")),
        (5, 2, ("single", "complete")),
        (5, 0, ("single", "average")),
    ],
    "hard": [(5, 0, ("average", "complete")), (6, 0, ("complete", "average"))],
}


class LinkageRace(Distances, frozen=True, kw_only=True):
    pair: tuple[str, str]  # whose height of fusion is asked for
    linkages: tuple[Linkage, Linkage] = ("single", "complete")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> LinkageRace | None:
    count, dimensions, linkages = chance.form(_FORMS[difficulty])
    subtracted = "single" not in linkages  # the exam asks for a difference of heights
    fields = unpatterned(chance, count, dimensions, 74 if subtracted else 35)
    data = Distances(**fields).dataset()
    if (first := agglomerate(data.space, linkages[0])).tied:
        return None
    second = agglomerate(data.space, linkages[1])
    if first.cut_to(2) == second.cut_to(2) or second.tied:
        return None
    # The top of the complete tree is just the largest distance, so the pair must fuse below it.
    top = (first if linkages[0] == "complete" else second).merges[-1]
    pairs = [
        pair
        for pair in combinations(range(count), 2)
        for one, other in [(meeting(first, pair), meeting(second, pair))]
        if one.members != other.members and apart(one.height, other.height)
        if len(other.members) > 2 and top not in (one, other)
    ]
    if not pairs:
        return None
    i, j = chance.pick(pairs)
    gap = meeting(second, (i, j)).value - meeting(first, (i, j)).value
    # Slips are often negative or whole, so one digit and a long fraction would each mark the key.
    if subtracted and any(mark and chance.odds(0.5) for mark in (0 < gap < 10, gap % 0.5)):
        return None
    if not all(clear_merges(data, linkage) for linkage in linkages):
        return None
    return LinkageRace(pair=(data.labels[i], data.labels[j]), linkages=linkages, **fields)


def pose(given: LinkageRace) -> kit.Problem:
    data, linkages, pair = given.dataset(), given.linkages, given.cluster(given.pair, "pair")
    check_linkages(given, linkages, "linkages")
    kit.require(data.size > 2, "points", "must hold at least three observations")
    trees = {linkage: every_tree(data, linkage) for linkage in linkages}
    names, (first, second) = both_ends(data, pair), map(linkage_name, linkages)
    heights = [meeting(trees[linkage][0], pair).height for linkage in linkages]
    turns = (linkages, linkages[::-1])

    def needed(asked: kit.Asked) -> list[Linkage]:
        return [x for x in linkages if f"{x}-height" in asked or "difference" in asked]

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from pairwise_steps(data)
        for linkage in needed(asked):
            tree = trees[linkage][0]
            halves = sentence(
                f"Undoing the last merge leaves {data.partition(tree.cut_to(2)).text}."
            )
            yield meeting_step(data, linkage, tree, pair, *([] if asked.is_exam else [halves]))
        if "difference" in asked:
            how = f"Subtract the height under {first} from the height under {second}."
            line = kit.equations([difference_line(heights[1], heights[0])])
            yield kit.step("Compare the heights", how, line, gives_answer=True)

    height_parts = [_height_part(data, pair, own, other, trees) for own, other in turns]
    return kit.problem(
        "Two linkages compared",
        lambda asked: clustered_with(given.setting, data, needed(asked), asked.is_exam),
        [*(_halves_part(data, own, other, trees) for own, other in turns), *height_parts],
        working,
        exam=None if "single" in linkages else _difference_part(names, linkages, height_parts),
    )


def _halves_part(
    data: Dataset, own: Linkage, other: Linkage, trees: dict[Linkage, tuple[Tree, ...]]
) -> kit.Part:
    reused = data.partition(trees[other][0].cut_to(2))
    why = f"{reused.text} comes from the merges of {linkage_name(other)}. {rule(own)}"
    return kit.part(
        f"{own}-clusters",
        f"Give the two clusters that {linkage_name(own)} has just before its last merge.",
        data.partition(trees[own][0].cut_to(2)),
        also=(data.partition(tree.cut_to(2)) for tree in trees[own]),
        mistakes=[kit.Mistake("order-reused", reused, why)],
    )


def _height_part(
    data: Dataset,
    pair: Cluster,
    own: Linkage,
    other: Linkage,
    trees: dict[Linkage, tuple[Tree, ...]],
) -> kit.Part:
    name, names = linkage_name(own), both_ends(data, pair)
    merge, borrowed = (meeting(trees[linkage][0], pair) for linkage in (own, other))
    advice = (
        f"Under {name}, {names} come together when {both(data, (merge.left, merge.right))} fuse."
    )
    slips = [
        (
            "order-reused",
            linkage_distance(data.space, own, borrowed.left, borrowed.right),
            f"is for {both(data, (borrowed.left, borrowed.right))}, a merge that belongs to "
            f"{linkage_name(other)}.",
        ),
        (
            "direct-distance",
            data.space.distance(*pair),
            f"is the distance between {names} themselves.",
        ),
        ("wrong-merge", trees[own][0].merges[-1].height, "is the height of the last merge."),
    ]
    if f"used-{other}" in MISTAKES:
        slips.append((f"used-{other}", borrowed.height, f"is for {linkage_name(other)}."))
    return kit.part(
        f"{own}-height",
        f"Under {name}, calculate the height at which {names} first share a cluster.",
        kit.Number(merge.height),
        also=(kit.Number(meeting(tree, pair).height) for tree in trees[own]),
        mistakes=lambda: [
            *diagnosed((code, value, f"{why} {advice}") for code, value, why in slips),
            *metric_mistakes(data, own, trees[own][0], lambda tree: meeting(tree, pair).height),
        ],
        possible=possible_heights(data, own),
    )


def _difference_part(
    names: str, linkages: Sequence[Linkage], heights: Sequence[kit.Part]
) -> kit.Part:
    """Which fuses higher, and by how much. A slip in either height carries into it."""
    first, second = map(linkage_name, linkages)
    lows, highs = (
        [key.value for key in (each.answer, *each.also) if isinstance(key, kit.Number)]
        for each in heights
    )
    low, high = lows[0], highs[0]
    slips: list[Slip] = [
        (slip.code, value, kit.prose("rests on a wrong height: {{ why }}", why=slip.feedback))
        for side, each in enumerate(heights)
        for slip in each.mistakes
        if isinstance(slip.answer, kit.Number) and not slip.code.startswith("used-")
        for value in [slip.answer.value - low if side else high - slip.answer.value]
    ]
    slips.append(("one-height", high, f"is the height under {second}. Subtract {kit.say(low)}."))
    why = f"subtracts the wrong way. Take {kit.say(low)} from {kit.say(high)}."
    slips.append(("sign-reversed", low - high, why))
    return kit.part(
        "difference",
        f"Calculate the height at which {names} first share a cluster under {second}, minus that "
        f"height under {first}.",
        kit.Number(high - low),
        also=(kit.Number(b - a) for a, b in product(lows, highs)),
        mistakes=diagnosed(slips),
    )


FAMILY = kit.Family(
    name="compare-linkages",
    summary="Heights and balance under two linkages",
    given=LinkageRace,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=lambda given: "ward" not in given.linkages,
)
