"""The partition into K clusters, or the least K that parts two observations."""

from collections.abc import Iterator

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.slips import shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    Agglomerated,
    Form,
    building_steps,
    question,
    tie_note,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cuts import TREE_MISTAKES, cut_part, wrong_trees
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.working.finished_tree import (
    count_cut_step,
    described,
    height_between,
    meeting,
    tree_beside,
    with_lesson,
)

MISTAKES = TREE_MISTAKES | shared("wrong-cut")
# Each with its K, or with 0 to run backwards.
# Easy only looks distances up, exam computes them, and hard weights by size.
_FORMS: dict[kit.Difficulty, list[tuple[Form, int]]] = {
    "easy": [
        (Form(6, 1, "single"), 3),
        (Form(5, 0, "single"), 2),
        (Form(5, 0, "complete"), 2),
        (Form(5, 1, "complete"), 2),
    ],
    "exam": [
        (Form(6, 2, "complete"), 3),
        (Form(6, 2, "single"), 3),
        (Form(6, 2, "complete", "manhattan"), 2),
        (Form(7, 1, "complete"), 3),
    ],
    "hard": [
        (Form(6, 0, "average"), 2),
        (Form(6, 2, "average"), 2),
        (Form(6, 2, "centroid"), 2),
        (Form(6, 0, "complete"), 0),
    ],
}
_TITLE = "Cutting a tree into K clusters"


class CountCut(Agglomerated, frozen=True, kw_only=True):
    k: int = 0
    parted: tuple[str, ...] = ()  # in place of `k`: asks for the least K that parts these two


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> CountCut | None:
    form, k = chance.form(_FORMS[difficulty])
    given = CountCut(k=k, **form.draw(chance))
    data = given.dataset()
    tree = agglomerate(data.space, form.linkage)
    if tree.tied or not clear_merges(data, form.linkage):
        return None
    if not k:
        merge = chance.pick(tree.merges)
        pair = sorted(data.labels[chance.pick(side)] for side in (merge.left, merge.right))
        return kit.replace(given, parted=tuple(pair))
    # The linkage must matter, or the clusters could be found by eye.
    rival = agglomerate(data.space, "complete" if form.linkage == "single" else "single")
    return given if tree.cut_to(k) != rival.cut_to(k) else None


def pose(given: CountCut) -> kit.Problem:
    data, linkage, k = given.dataset(), given.linkage, given.k
    tree = agglomerate(data.space, linkage)
    if given.parted:
        return _backward(given, data, tree)
    kit.require(1 <= k <= data.size, "k", f"must be from 1 to {data.size}")
    prompt = f"Give the clusters when the tree is cut into {kit.counted(k, 'cluster')}."
    part = cut_part("clusters", prompt, data, linkage, k, *_off_by_one(data, tree, k))
    lesson = "One tree serves every K, and each cut's clusters are nested in those of a higher cut."
    if tree.inversion:
        lesson = "This tree has an inversion, so go by the order of the merges, not their heights."

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from building_steps(data, linkage, tree, data.size - k)
        yield with_lesson(count_cut_step(data, tree, k), asked, lesson + tie_note(part))

    return kit.problem(_TITLE, lambda asked: _stem(given, data, asked), [part], steps)


def _stem(given: CountCut, data: Dataset, asked: kit.Asked) -> tuple[kit.Block, ...]:
    rule = "A cut into K clusters undoes the last K − 1 merges." * (given.linkage == "centroid")
    return question(given, data, rule, is_exam=asked.is_exam)


def _backward(given: CountCut, data: Dataset, tree: Tree) -> kit.Problem:
    pair, linkage = given.cluster(given.parted, "parted"), given.linkage
    kit.require(len(pair) == 2 and not given.k, "parted", "must name two observations, with no `k`")
    kit.require(not tree.tied, "parted", "needs a tree with no ties")
    k, names = _parting(tree, pair), kit.listed(given.parted)
    merges = data.size - k + 1
    slips = [
        ("wrong-cut", k - 1, f"is the last K that keeps {names} together. Undo one more merge."),
        *(
            (code, _parting(other, pair), f"comes from {why}")
            for code, why, other in wrong_trees(data, linkage)
        ),
    ]

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        yield from building_steps(data, linkage, tree, merges)
        yield kit.step(
            f"Undo the merge that joins {names}",
            "Each merge leaves one cluster fewer. Count the clusters just before that one.",
            tree_beside(data, tree, height_between(tree, k)),
            kit.prose(
                "{{ names }} are joined by merge {{ merges }}. Just before it there are "
                "{{ found }}, so $K = {{ k }}$.",
                names=names,
                merges=merges,
                found=described(data, tree.cut_to(k)),
                k=k,
            ),
            gives_answer=True,
        )

    prompt = "The tree is cut into $K$ clusters. Find the least $K$ at which {{ names }} are apart."
    part = kit.part(
        "least-k",
        kit.prose(prompt, names=names),
        kit.Count(k),
        mistakes=(kit.Mistake(code, kit.Count(n), f"{n} {why}") for code, n, why in slips),
        possible=kit.between(2, data.size),
    )
    return kit.problem(_TITLE, lambda asked: _stem(given, data, asked), [part], steps)


def _parting(tree: Tree, pair: Cluster) -> int:
    return tree.size - tree.merges.index(meeting(tree, pair))


def _off_by_one(data: Dataset, tree: Tree, k: int) -> Iterator[kit.Mistake]:
    for wrong, advice in (
        (k + 1, "Make one more merge:"),
        (k - 1, "Stop one merge sooner, before"),
    ):
        if 1 <= wrong <= data.size:
            merge = tree.merges[data.size - max(k, wrong)]
            fusing = f"{data.name(merge.left)} and {data.name(merge.right)}"
            clusters = data.partition(tree.cut_to(wrong))
            yield kit.Mistake(
                "wrong-cut",
                clusters,
                f"{clusters.text} is {kit.counted(wrong, 'cluster')}, not {k}. {advice} "
                f"{fusing} fuse at {kit.say(merge.height)}.",
            )


FAMILY = kit.Family(
    name="k-cut",
    summary="The partition into K clusters",
    given=CountCut,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
