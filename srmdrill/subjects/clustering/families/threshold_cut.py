"""The clusters at a given height, or the largest distance that keeps their number down."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.slips import OTHER_LINKAGE, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    Agglomerated,
    Form,
    WrongTree,
    building_steps,
    opening,
    question,
    slipped_trees,
    tie_note,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cuts import (
    TREE_MISTAKES,
    miscounts,
    mismeasured_trees,
    wrong_clusters,
    wrong_cuts,
)
from srmdrill.subjects.clustering.hierarchy.hidden_number import (
    MISSING_ENTRY_MISTAKES,
    entry_part,
    entry_working,
    gapped_matrix,
)
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.ties import tied_partitions
from srmdrill.subjects.clustering.working.finished_tree import (
    CUT_RULE,
    height_cut_step,
    meeting,
    merge_table,
    with_lesson,
)

MISTAKES = (
    MISSING_ENTRY_MISTAKES
    | TREE_MISTAKES
    | shared("merges-for-clusters", "singletons-left-out", "wrong-cut")
)
# Easy only looks distances up, and exam computes them. Hard weights by size, or runs backwards.
_FORMS: dict[kit.Difficulty, list[tuple[Form, bool]]] = {
    "easy": [
        (form, False)
        for form in (Form(7, 1, "single"), Form(6, 0, "single"), Form(6, 0, "complete"))
    ],
    "exam": [
        (Form(6, 2, "single"), False),
        (Form(6, 2, "complete"), False),
        (Form(6, 2, "single", "manhattan"), False),
        (Form(7, 1, "complete"), False),
    ],
    "hard": [
        (Form(6, 0, "average"), False),
        (Form(6, 2, "average"), False),
        (Form(5, 0, "average"), True),
        (Form(6, 0, "average"), True),
    ],
}
_CLEARANCE = 0.1  # between the cut and a merge
_TITLE = "Cutting a tree at a height"


class HeightCut(Agglomerated, frozen=True, kw_only=True):
    height: Fraction
    missing: tuple[str, ...] = ()  # the pair whose dissimilarity is hidden, and asked for


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> HeightCut | None:
    form, backward = chance.form(_FORMS[difficulty])
    given = HeightCut(height=Fraction(0), **form.draw(chance))
    data = given.dataset()
    tree = agglomerate(data.space, form.linkage)
    if tree.tied:
        return None
    # A high cut is more often fair, so it is tried less often.
    kept = max(2, form.size - chance.pick((2, 3) if backward else (2, 3, 3, 4, 4, 4)))
    last, following = tree.merges[kept - 1 : kept + 1]
    if backward:
        pair = data.labels[chance.pick(last.left)], data.labels[chance.pick(last.right)]
        height = last.height.rational_part
        hidden = data.space.distance(*map(data.labels.index, pair))
        has_room = hidden > 10  # for options below it that are not in the table
        if len(last.members) < 4 or height.denominator == 3 or hidden == height or not has_room:
            return None
        given = kit.replace(given, height=height, missing=tuple(sorted(pair)))
    else:
        low, high = ceil(2 * (last.value + _CLEARANCE)), floor(2 * (following.value - _CLEARANCE))
        if low > high:
            return None
        # Half steps keep clear of whole distances, which other linkages may merge at.
        halves = [count for count in range(low, high + 1) if count % 2] or [low]
        given = kit.replace(given, height=Fraction(chance.pick(halves), 2))
    return given if clear_merges(data, form.linkage) else None


def pose(given: HeightCut) -> kit.Problem:
    kit.require(given.height >= 0, "height", "must not be negative")
    data, linkage, height = given.dataset(), given.linkage, given.height
    tree = agglomerate(data.space, linkage)
    if given.missing:
        return _backward(given, data, tree)
    cuts = tied_partitions(data.space, linkage, height=height, tree=tree).found
    count, kept = len(cuts[0]), data.size - len(cuts[0])
    linked, measured = list(slipped_trees(data, linkage)), list(mismeasured_trees(data, linkage))

    def cut(other: Tree) -> kit.Partition:
        return data.partition(other.cut_at(height))

    def counts(mistakes: list[WrongTree]) -> Iterator[kit.Mistake]:
        for code, why, other in mistakes:
            wrong = len(other.cut_at(height))
            yield kit.Mistake(code, kit.Count(wrong), f"A count of {wrong} comes from {why}")

    def cut_into(typed: kit.Count) -> kit.Partition | None:
        return data.partition(tree.cut_to(typed.value)) if 1 <= typed.value <= data.size else None

    beside = [each.answer for each in wrong_cuts(data, tree, height)]
    squared = []
    if data.metric == "euclidean" and len(data.features) > 1 and linkage in ("single", "complete"):
        why = f"comparing squared distances with {kit.say(height)}. Take their roots first."
        low = data.partition(tree.cut_at(kit.exact.sqrt(height)))
        squared.append(kit.Mistake("squared", low, f"{low.text} comes from {why}"))
    counting = kit.part(
        "cluster-count",
        f"How many clusters does a cut at height {kit.say(height)} leave?",
        kit.Count(count),
        also=(kit.Count(len(each)) for each in cuts),
        mistakes=lambda: [
            *counts([slip for slip in linked if slip[0] in OTHER_LINKAGE]),
            *miscounts(data, cuts[0]),
            *counts(measured),
        ],
    )
    naming = kit.part(
        "cut-clusters",
        f"Give the clusters that a cut at height {kit.say(height)} leaves.",
        data.partition(cuts[0]),
        also=map(data.partition, cuts),
        mistakes=lambda: [
            *wrong_clusters(linked, cut),
            *squared,
            *wrong_cuts(data, tree, height),
            *wrong_clusters(measured, cut),
        ],
        follow=kit.Follow(("cluster-count",), cut_into),
        # Offered together, the cuts just above and below would point at the one between them.
        possible=kit.where(lambda option: option not in beside[int(height) % 2 :][:1]),
    )

    def stem(asked: kit.Asked) -> tuple[kit.Block, ...]:
        matters = not asked.is_exam or any(merge.height == height for merge in tree.merges)
        return question(given, data, CUT_RULE * matters, is_exam=asked.is_exam)

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from building_steps(data, linkage, tree, min(kept + 1, data.size - 1))
        lesson = f"Each merge removes one cluster, so the count is {data.size} − {kept} = {count}."
        yield with_lesson(height_cut_step(data, tree, height), asked, lesson + tie_note(naming))

    matters = any(
        other.cut_at(height) != cuts[0] for code, _, other in linked if code in OTHER_LINKAGE
    )
    return kit.problem(_TITLE, stem, [counting, naming], steps, fair=matters)


def _backward(given: HeightCut, data: Dataset, tree: Tree) -> kit.Problem:
    """Raising the hidden entry changes no earlier merge, and lifts its own above the cut."""
    height, pair = given.height, given.cluster(given.missing, "missing")
    kit.require(len(pair) == 2, "missing", "must name two observations")
    kit.require(
        given.matrix and given.linkage == "average", "missing", "needs average linkage and a matrix"
    )
    index = tree.merges.index(meeting(tree, pair))
    merge, earlier, count = tree.merges[index], tree.merges[:index], data.size - index - 1
    kit.require(merge.height == height, "height", "must be where the `missing` pair fuse")
    tied = any(each.tied for each in tree.merges[: index + 1])
    level = len(tree.cut_at(height)) != count
    kit.require(not tied and not level, "missing", "needs a tree with no ties up to that height")

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            "{{ opening }} {{ rule }} One dissimilarity, $x$, is missing.",
            opening=opening(given.setting, data, given.linkage, is_exam=asked.is_exam),
            rule=CUT_RULE,
        )
        yield gapped_matrix(data, pair)

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        how = "A large $x$ only delays the merge that averages it in. Make the others first."
        outcome = kit.prose(
            "That leaves {{ clusters }}, so one more merge is needed. Only {{ sides }} can be as "
            "close as {{ height }}.",
            clusters=data.partition(tree.cut_to(count + 1)).text,
            sides=[data.name(merge.left), data.name(merge.right)],
            height=height,
        )
        work = (merge_table(data, earlier), outcome) if earlier else (outcome,)
        yield kit.step("Make the merges that do not depend on x", kit.prose(how), *work)
        how = "At the largest $x$, the merge that is still needed is exactly at the cut."
        solved = entry_working(data, pair, merge.left, merge.right)
        yield kit.step("Solve for x", kit.prose(how), solved, gives_answer=True)
        if not asked.is_exam:
            check = height_cut_step(data, tree, height)
            yield kit.replace(check, title="Check the tree at that value")

    prompt = kit.prose(
        "Find the largest value of $x$ for which a cut at height {{ height }} leaves exactly "
        '{{ count|count("cluster") }}.',
        height=height,
        count=count,
    )
    part = kit.replace(entry_part(data, pair, merge.left, merge.right), prompt=prompt)
    return kit.problem(_TITLE, stem, [part], steps)


FAMILY = kit.Family(
    name="threshold-cut",
    summary="How many clusters a cut at a height leaves, and which",
    given=HeightCut,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
