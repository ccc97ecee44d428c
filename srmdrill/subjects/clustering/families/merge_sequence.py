"""Every merge and its height, from points or from a matrix."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, pairwise, tee
from operator import attrgetter

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.random_data import unpatterned
from srmdrill.subjects.clustering.common.slips import METRIC_MISTAKES, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy import cuts, hidden_number
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    LINKAGE_SLIPS,
    Agglomerated,
    Form,
    WrongTree,
    opening,
    possible_heights,
    question,
    slipped_trees,
    squared_height,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cluster_distance import both_ends
from srmdrill.subjects.clustering.hierarchy.histories import squared_heights
from srmdrill.subjects.clustering.hierarchy.merges import Merges
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.kernel.ties import tied_trees
from srmdrill.subjects.clustering.working.distances import linkage_line, linkage_name, rule
from srmdrill.subjects.clustering.working.finished_tree import tree_step
from srmdrill.subjects.clustering.working.merging import fusion, merge_steps
from srmdrill.subjects.clustering.working.stages import Pair, Stage, closest, stages, union

_TITLE = "Merges and their heights"
MISTAKES = (
    LINKAGE_SLIPS
    | METRIC_MISTAKES
    | hidden_number.MISSING_ENTRY_MISTAKES
    | shared("wrong-merge")
    | {"largest-first": "fused the most distant pair"}
)
# Easy only looks distances up, exam must compute them, and hard must also weight by cluster
# size, work back from the last merge, or keep track of more points.
_FORMS: dict[kit.Difficulty, list[Form]] = {
    "easy": [
        Form(6, 0, "single"),
        Form(5, 0, "complete"),
        Form(5, 1, "single"),
        Form(5, 1, "complete"),
    ],
    "exam": [
        Form(6, 2, "complete"),
        Form(6, 2, "single"),
        Form(6, 2, "complete", "manhattan"),
        Form(5, 0, "average"),
    ],
    "hard": [
        Form(5, 2, "average"),
        Form(6, 0, "average"),
        Form(5, 2, "centroid"),
        Form(7, 2, "complete"),
    ],
}


class Merging(Agglomerated, frozen=True, kw_only=True):
    # Two observations that meet in the last merge. Its height is given, and their entry is x.
    missing: tuple[str, ...] = ()


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Merging | None:
    size, dimensions, linkage, metric = chance.form(_FORMS[difficulty])
    given = Merging(linkage=linkage, metric=metric, **unpatterned(chance, size, dimensions))
    data = given.dataset()
    if not clear_merges(data, linkage):
        return None
    if difficulty == "hard" and given.matrix and chance.form((True, False)):
        top = agglomerate(data.space, linkage).merges[-1]
        ends = sorted(data.labels[chance.pick(side)] for side in (top.left, top.right))
        return kit.replace(given, missing=tuple(ends))
    return given


def pose(given: Merging) -> kit.Problem:
    data, linkage = given.dataset(), given.linkage
    if given.missing:
        return _backward(given, data)
    tree = agglomerate(data.space, linkage)
    trees = tied_trees(data.space, linkage, tree).found if tree.tied else ()
    wrong_trees = chain(slipped_trees(data, linkage), cuts.other_metric_trees(data, linkage))
    for_order, for_heights, for_height = tee(wrong_trees, 3)
    # The one question asks for the last merge but one: the last is often the largest distance.
    index = max(data.size - 3, 0)
    height = tree.merges[index].height

    def formed(tree: Tree) -> Merges:
        return Merges.of(data.labels, (merge.members for merge in tree.merges))

    def heights(tree: Tree) -> kit.Numbers:
        return kit.Numbers.of(merge.height for merge in tree.merges)

    def wrong_orders() -> Iterator[kit.Mistake]:
        for code, other, merge, cause in _departures(tree, for_order, attrgetter("members")):
            yield kit.Mistake(code, formed(other), f"Forming {data.name(merge.members)} {cause}")
        if given.matrix:
            yield _largest_first(data, linkage)

    def wrong_heights() -> Iterator[kit.Mistake]:
        for code, other, merge, cause in _departures(tree, for_heights, attrgetter("height")):
            yield kit.Mistake(code, heights(other), f"A height of {kit.say(merge.height)} {cause}")
        yield from squared_heights(data, linkage, tree)

    def wrong_height() -> Iterator[kit.Mistake]:
        yield from cuts.wrong_heights(for_height, lambda other: other.merges[index].height)
        yield from squared_height(data, linkage, height)
        yield from _neighbors(data, tree, index)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from merge_steps(
            data, linkage, tree, index + 1 if asked.is_exam else None, asked=True
        )
        if not asked.is_exam:
            yield tree_step(data, tree)

    order_part = kit.part(
        "merges",
        "List the merges in order.",
        formed(tree),
        also=map(formed, trees),
        mistakes=wrong_orders,
    )
    heights_part = kit.part(
        "heights",
        "Give the height of each merge.",
        heights(tree),
        also=map(heights, trees),
        mistakes=wrong_heights,
        follow=kit.Follow(("merges",), partial(_heights_of, data, linkage)),
    )
    height_part = kit.part(
        "height",
        f"Calculate the height of the {kit.ordinal(index + 1)} merge.",
        kit.Number(height),
        also=(kit.Number(each.merges[index].height) for each in trees),
        mistakes=wrong_height,
        possible=possible_heights(data, linkage),
    )
    return kit.problem(
        _TITLE,
        lambda asked: question(given, data, is_exam=asked.is_exam),
        [order_part, heights_part],
        working,
        exam=height_part,
    )


def _departures(
    tree: Tree, others: Iterator[WrongTree], of: Callable[[Merge], object]
) -> Iterator[tuple[str, Tree, Merge, str]]:
    """Each tree that differs in this respect, with its first such merge and the cause in words."""
    for code, why, other in others:
        for number, (right, wrong) in enumerate(zip(tree.merges, other.merges, strict=True), 1):
            if of(right) != of(wrong):
                yield code, other, wrong, f"at merge {number} comes from {why}"
                break


def _neighbors(data: Dataset, tree: Tree, index: int) -> Iterator[kit.Mistake]:
    for other, merge in enumerate(tree.merges):
        if abs(other - index) == 1:
            why = f"is the height of merge {other + 1}, which forms {data.name(merge.members)}."
            yield kit.number_mistake("wrong-merge", merge.height, why)


def _largest_first(data: Dataset, linkage: Linkage) -> kit.Mistake:
    slipped = list(stages(data.space, linkage, lambda table: max(table, key=table.__getitem__)))
    first = slipped[0]
    return kit.Mistake(
        "largest-first",
        Merges.of(data.labels, (union(stage.fused) for stage in slipped)),
        f"{data.name(union(first.fused))} is the most distant pair, at "
        f"{kit.say(first.distances[first.fused])}. In every linkage, the closest clusters fuse.",
    )


def _pairs_of(size: int, formed: Sequence[Cluster]) -> list[Pair]:
    """The two clusters that each of a student's merges joins, or none if they make no tree."""
    clusters: set[Cluster] = {(member,) for member in range(size)}
    pairs = []
    for new in formed:
        sides = sorted(cluster for cluster in clusters if set(cluster) <= set(new))
        if len(sides) != 2 or union((sides[0], sides[1])) != new:
            return []
        pairs.append((sides[0], sides[1]))
        clusters = clusters - set(sides) | {new}
    return pairs if len(clusters) == 1 else []


def _heights_of(data: Dataset, linkage: Linkage, merges: Merges) -> kit.Numbers | None:
    pairs = _pairs_of(data.size, merges.formed)
    heights = [linkage_distance(data.space, linkage, *pair) for pair in pairs]
    return kit.Numbers.of(heights) if heights else None


def _backward(given: Merging, data: Dataset) -> kit.Problem:
    """No merge but the last involves x, so the whole order can be found without it."""
    kit.require(
        given.matrix and given.linkage == "average",
        "missing",
        "needs a `matrix` and average linkage",
    )
    kit.require(len(given.missing) == 2, "missing", "must name two observations")
    gap, tree = given.cluster(given.missing, "missing"), agglomerate(data.space, "average")
    top, ends = tree.merges[-1], both_ends(data, gap)
    kit.require(
        hidden_number.spans(gap, top.left, top.right), "missing", "must meet in the last merge"
    )
    kit.require(not tree.tied, "missing", "cannot be found, because a merge is tied")

    def known(table: dict[Pair, Distance]) -> dict[Pair, Distance]:
        return {pair: d for pair, d in table.items() if not hidden_number.spans(gap, *pair)}

    def history(linkage: Linkage) -> list[Stage]:
        return list(stages(data.space, linkage, lambda table: closest(known(table) or table)))

    def formed(linkage: Linkage) -> Merges:
        return Merges.of(data.labels, (union(stage.fused) for stage in history(linkage)))

    def own_entry(merges: Merges) -> kit.Number | None:
        *_, (a, b) = _pairs_of(data.size, merges.formed) or [((), ())]
        others = sum(hidden_number.known_entries(data, gap, a, b))
        x = len(a) * len(b) * top.height - others
        return kit.Number(x) if hidden_number.spans(gap, a, b) else None

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            "{{ opening }} {{ ends }} first share a cluster in the last merge, at {{ h|exact }}.",
            opening=opening(given.setting, data, "average", is_exam=asked.is_exam),
            ends=ends,
            h=top.height,
        )
        yield hidden_number.gapped_matrix(data, gap)

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        work: list[kit.Block] = []
        for before, stage in pairwise(history("average")):
            fresh = [
                each for each in known(stage.distances).items() if union(before.fused) in each[0]
            ]
            work.append(fusion(data, before))
            if fresh:
                work.append(kit.equations(linkage_line(data, "average", *p, d) for p, d in fresh))
        how = f"{rule('average')} Fuse the closest two clusters each time, keeping {ends} apart."
        yield kit.step("Make every merge but the last", how, *work, gives_answer=True)
        solved = hidden_number.entry_working(data, gap, top.left, top.right)
        method = kit.prose("Write the last merge's height with $x$ in it, and solve.")
        yield kit.step("Solve for the missing entry", method, solved, gives_answer=True)

    others: tuple[Linkage, ...] = ("single", "complete")
    slips = [(f"used-{x}", formed(x), f"from {linkage_name(x)}. {rule('average')}") for x in others]
    order = [kit.Mistake(code, merges, f"{merges.text} comes {why}") for code, merges, why in slips]
    entries = [
        kit.number_mistake(code, x, f"comes {why}")
        for code, merges, why in slips
        if (x := own_entry(merges)) is not None
    ]
    entry = hidden_number.entry_part(data, gap, top.left, top.right, entries)
    parts = [
        kit.part("merges", "List the merges in order.", formed("average"), mistakes=order),
        kit.replace(entry, follow=kit.Follow(("merges",), own_entry)),
    ]
    return kit.problem(_TITLE, stem, parts, working)


FAMILY = kit.Family(
    name="merge-sequence",
    summary="Every merge and its height, from points or a matrix",
    given=Merging,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
