"""How the clusters change when one observation is deleted."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias, TypeVar

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    Agglomerated,
    Form,
    building_steps,
    question,
    tie_note,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cuts import (
    TREE_MISTAKES,
    cut_part,
    with_clusters,
    wrong_clusters,
    wrong_trees,
)
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.points import Grouping, Point
from srmdrill.subjects.clustering.kernel.ties import tied_partitions
from srmdrill.subjects.clustering.working.finished_tree import count_cut_step, with_lesson

Item = TypeVar("Item")
Solved: TypeAlias = tuple[kit.Part, Callable[[kit.Asked], Iterator[kit.Step]]]

MISTAKES = TREE_MISTAKES | {
    "old-partition": "kept the old clusters in place of clustering again",
    "harmless-deletion": "picked an observation whose deletion changes nothing",
}
# Each with whether the deleted observation is named. Where it is not, it must be found.
_FORMS: dict[kit.Difficulty, list[tuple[Form, bool]]] = {
    "easy": [(Form(7, 1, "single"), True), (Form(5, 0, "single"), True)],
    "exam": [
        (Form(6, 1, "complete"), True),
        (Form(5, 2, "complete"), True),
        (Form(6, 2, "single"), True),
    ],
    "hard": [(Form(6, 0, "average"), True), (Form(8, 1, "single"), False)],
}
_LESSON = "One observation can reshape the clusters, so check a clustering on subsets."


class Deletion(Agglomerated, frozen=True, kw_only=True):
    k: int = 2
    deleted: str = ""  # if left out, the question asks whose deletion regroups the others

    def without(self, row: int) -> Dataset:
        def drop(items: tuple[Item, ...]) -> tuple[Item, ...]:
            return items[:row] + items[row + 1 :]

        matrix = tuple(map(drop, drop(self.matrix)))
        return kit.replace(
            self, labels=drop(self.names), points=drop(self.points), matrix=matrix
        ).dataset()

    def restored(self, row: int, cut: Grouping) -> kit.Partition:
        """A cut of the data without that row, by its positions among all of the labels."""
        return kit.Partition.of(self.names, ((n + (n >= row) for n in cluster) for cluster in cut))

    def cuts_without(self, row: int) -> list[kit.Partition]:
        found = tied_partitions(self.without(row).space, self.linkage, k=self.k).found
        return [self.restored(row, cut) for cut in found]

    def struck(self, row: int, cut: Grouping) -> kit.Partition:
        """A cut of all the data, with that row merely struck out."""
        clusters = ([member for member in cluster if member != row] for cluster in cut)
        return kit.Partition.of(self.names, filter(None, clusters))


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Deletion | None:
    form, named = chance.form(_FORMS[difficulty])
    given = Deletion(**form.draw(chance))
    if form.dimensions == 1 and form.linkage == "single":
        links = _weak_links(given.points)
        if named and links:
            return kit.replace(given, deleted=given.names[chance.pick(links)])
        return given if len(links) == 1 else None
    data = given.dataset()
    tree = agglomerate(data.space, form.linkage)
    old = tree.cut_to(given.k)
    if tree.tied or min(map(len, old)) == 1:
        return None
    for row in chance.sample(range(form.size), 3):
        rest = given.without(row)
        new = given.restored(row, agglomerate(rest.space, form.linkage).cut_to(given.k))
        if new != given.struck(row, old):
            clear = all(clear_merges(each, form.linkage) for each in (data, rest))
            return kit.replace(given, deleted=given.names[row]) if clear else None
    return None


def _weak_links(points: Sequence[Point]) -> list[int]:
    """Those whose deletion moves the cut of single linkage on whole values, at the widest gap.

    Deleting a value joins the gaps on its two sides, which saves building a tree for each.
    """
    values, rows = zip(*sorted((x.numerator, row) for row, (x,) in enumerate(points)), strict=True)
    gaps = [high - low for low, high in pairwise(values)]
    widest = max(gaps)
    sides = zip(rows[1:-1], pairwise(gaps), strict=True)
    joined = {row: sum(pair) for row, pair in sides if widest not in pair}
    if gaps.count(widest) > 1 or widest in (gaps[0], gaps[-1], *joined.values()):
        return []  # a tie, or a cluster of one
    return [row for row, gap in joined.items() if gap > widest]


def pose(given: Deletion) -> kit.Problem:
    data, linkage, k = given.dataset(), given.linkage, given.k
    kit.require(2 <= k <= data.size - 2, "k", "must be from 2 to the number of observations less 2")
    tree = agglomerate(data.space, linkage)
    prompt = f"Give the {k} clusters of all {data.size} observations."
    before = cut_part("clusters-before", prompt, data, linkage, k)
    is_decided = given.deleted or not before.also
    kit.require(is_decided, "deleted", "is needed where ties change the clusters")
    after, later_steps = (_recluster if given.deleted else _find_deletion)(given, tree.cut_to(k))

    def stem(asked: kit.Asked) -> tuple[kit.Block, ...]:
        return question(given, data, f"The tree is cut into {k} clusters.", is_exam=asked.is_exam)

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        if "clusters-before" in asked or not given.deleted:
            yield from building_steps(data, linkage, tree, 0)
            yield kit.replace(
                count_cut_step(data, tree, k), title="Cluster all of the observations"
            )
        *earlier, last = later_steps(asked)
        yield from earlier
        yield with_lesson(last, asked, _LESSON + tie_note(after))

    return kit.problem("Deleting one observation", stem, [before, after], steps)


def _recluster(given: Deletion, old: Grouping) -> Solved:
    row, k, linkage = given.row(given.deleted, "deleted"), given.k, given.linkage
    rest, kept = given.without(row), given.struck(row, old)
    why = (
        f"{kept.text} is the old clustering with {given.deleted} struck out. The merges that "
        f"involved {given.deleted} have changed, so build the tree again."
    )

    def mistakes() -> Iterator[kit.Mistake]:
        yield kit.Mistake("old-partition", kept, why)
        trees = wrong_trees(rest, linkage)
        yield from wrong_clusters(trees, lambda other: given.restored(row, other.cut_to(k)))

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        tree = agglomerate(rest.space, linkage)
        work = building_steps(rest, linkage, tree, rest.size - k)
        if "clusters-before" in asked and len(work) > 1 and rest.points and linkage != "ward":
            del work[0]  # the distances between the others have not changed
        for step in (*work, count_cut_step(rest, tree, k)):
            yield kit.replace(step, title=f"Without {given.deleted}, {step.title.lower()}")

    first, *tied = given.cuts_without(row)
    prompt = f"{given.deleted} is deleted and the rest are clustered again. Give the {k} clusters."
    part = kit.part(
        "clusters-after", prompt, first, also=tied, mistakes=mistakes, possible=with_clusters(k)
    )
    return part, steps


def _find_deletion(given: Deletion, old: Grouping) -> Solved:
    labels, cuts = given.names, [given.cuts_without(row) for row in range(given.size)]
    movers = [row for row, found in enumerate(cuts) if found != [given.struck(row, old)]]
    kit.require(movers, "deleted", "is needed, since no deletion regroups the others")

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        rows = [
            [label, " or ".join(cut.text for cut in found)]
            for label, found in zip(labels, cuts, strict=True)
        ]
        trials = kit.table(
            ["Deleted", "Clusters"], rows, prose=[1], marked=[(n, 0) for n in movers]
        )
        how = "Delete each in turn, and see whether the cut falls in a new place."
        names = [labels[row] for row in movers]
        outcome = kit.prose("Only deleting {{ names|or }} regroups the others.", names=names)
        yield kit.step("Try each deletion", how, trials, outcome, gives_answer=True)

    part = kit.part(
        "deleted-observation",
        "One observation is deleted and the rest are clustered again. This changes which of the "
        "rest are grouped together. Which one was deleted?",
        kit.Group.of(labels, movers[:1]),
        also=(kit.Group.of(labels, [row]) for row in movers),
        mistakes=(
            kit.Mistake(
                "harmless-deletion",
                kit.Group.of(labels, [row]),
                f"Without {labels[row]} the clusters are {found[0].text}, grouped as before. Look "
                "for an observation that holds its cluster together.",
            )
            for row, found in enumerate(cuts)
        ),
    )
    return part, steps


FAMILY = kit.Family(
    name="instability",
    summary="The clusters after one observation is deleted",
    given=Deletion,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
