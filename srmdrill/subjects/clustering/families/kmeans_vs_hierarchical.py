"""The k-means optimum against a cut of a tree."""

from collections.abc import Iterator
from math import comb

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, positive
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    Agglomerated,
    Form,
    building_steps,
    question,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cuts import TREE_MISTAKES, cut_part
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.optimum import optimal
from srmdrill.subjects.clustering.kernel.points import Grouping, sum_of_squares, wcss
from srmdrill.subjects.clustering.kernel.ties import tied_partitions
from srmdrill.subjects.clustering.kmeans.splits import (
    LINE_RULE,
    clear_best,
    costs_table,
    widest_gaps,
)
from srmdrill.subjects.clustering.kmeans.sums import WCSS_MISTAKES, formula_slips
from srmdrill.subjects.clustering.working.display import plot
from srmdrill.subjects.clustering.working.finished_tree import count_cut_step, with_lesson
from srmdrill.subjects.clustering.working.kmeans_steps import WCSS_RULE, sum_line

MISTAKES = {
    **TREE_MISTAKES,
    **WCSS_MISTAKES,
    "assumed-equal": "assumed that k-means and the tree give the same clusters",
    "one-objective": "gave one clustering's WCSS in place of the difference",
}
# Each with its K, on a line. Easy cuts at a gap, exam builds a tree, and hard has more to compare.
_FORMS: dict[kit.Difficulty, list[tuple[Form, int]]] = {
    "easy": [(Form(5, 1, "single"), 2)],
    "exam": [(Form(6, 1, "single"), 2), (Form(6, 1, "complete"), 2)],
    "hard": [(Form(6, 1, "single"), 3), (Form(7, 1, "average"), 2), (Form(6, 1, "ward"), 2)],
}
_MOST_SPLITS = 20  # in a table
_LESSON = (
    "A tree makes the best merge at each step and never undoes one, so its cut need not have the "
    "least WCSS."
)


class Contest(Agglomerated, frozen=True, kw_only=True):
    k: int = 2


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Contest | None:
    form, k = chance.form(_FORMS[difficulty])
    given = Contest(k=k, **form.draw(chance))
    optima = optimal(given.points, k).found
    if form.linkage == "single" and tuple(sorted(widest_gaps(given.points, k))) in optima:
        return None  # most draws end here, with no tree built
    data = given.dataset()
    tree = agglomerate(data.space, form.linkage)
    if tree.tied or tree.cut_to(k) in optima:
        return None
    return given if clear_best(given.points, k) and clear_merges(data, form.linkage) else None


def pose(given: Contest) -> kit.Problem:
    kit.require(given.points, "points", "are needed, since k-means cannot use a matrix")
    data, linkage, k, points = given.dataset(), given.linkage, given.k, given.points
    kit.require(2 <= k < data.size, "k", f"must be from 2 to {data.size - 1}")
    tree = agglomerate(data.space, linkage)
    cuts = tied_partitions(data.space, linkage, k=k, tree=tree).found
    optima = optimal(points, k).found
    cut, best = cuts[0], optima[0]
    cost, least = wcss(points, cut), wcss(points, best)
    prompt = f"The tree is cut into {k} clusters. Give them."
    cutting = cut_part("tree-clusters", prompt, data, linkage, k)
    differ = (
        f"{data.partition(cut).text} is the tree's cut, whose WCSS is {kit.say(cost)}. A tree "
        f"never undoes a merge, and k-means can reach {kit.say(least)}."
    )

    def slips() -> Iterator[Slip]:
        why = f"is the WCSS of the tree's cut. Subtract the least, {kit.say(least)}."
        yield "one-objective", cost, why
        why = f"is the least WCSS. Subtract it from the cut's, {kit.say(cost)}."
        yield "one-objective", least, why
        both = zip(formula_slips(data, cut), formula_slips(data, best), strict=True)
        for (code, first, fault), (_, second, _) in both:
            figures = f"{kit.say(first)} − {kit.say(second)}"
            yield code, first - second, f"is {figures}. Each figure {fault}"
        for slip in cutting.mistakes:
            assert isinstance(slip.answer, kit.Partition)
            told = kit.prose("uses other clusters for the tree. {{ why }}", why=slip.feedback)
            yield slip.code, wcss(points, slip.answer.groups) - least, told

    def gap(first: kit.Partition, second: kit.Partition) -> kit.Number:
        return kit.Number(wcss(points, first.groups) - wcss(points, second.groups))

    equal = f"takes the two clusterings to be the same. {differ}"
    parts = [
        cutting,
        kit.part(
            "kmeans-clusters",
            f"Give the {k} clusters that k-means finds.",
            data.partition(best),
            also=map(data.partition, optima),
            mistakes=[kit.Mistake("assumed-equal", data.partition(cut), differ)],
        ),
        kit.part(
            "excess-wcss",
            f"By how much does the WCSS of the tree's {k} clusters exceed the least possible WCSS "
            f"for {k} clusters?",
            kit.Number(cost - least),
            also=(kit.Number(wcss(points, other) - least) for other in cuts),
            mistakes=lambda: [
                *diagnosed(positive(slips())),
                kit.number_mistake("assumed-equal", 0, equal),
            ],
            follow=kit.Follow(("tree-clusters", "kmeans-clusters"), gap),
            possible=kit.POSITIVE if cost > least else kit.between(0),
        ),
    ]

    def stem(asked: kit.Asked) -> tuple[kit.Block, ...]:
        run = "K-means is also run, from enough starts to find the least WCSS."
        more = WCSS_RULE if asked.is_exam else f"{WCSS_RULE} {run}"
        return question(given, data, more, is_exam=asked.is_exam)

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from building_steps(data, linkage, tree, data.size - k)
        yield count_cut_step(data, tree, k)
        yield _optimum_step(data, best)
        lines = [
            sum_line(
                kit.maths("WCSS_{{ name }}", name=name),
                [sum_of_squares(data.points_of(cluster)) for cluster in grouping],
            )
            for name, grouping in (("tree", cut), ("least", best))
        ]
        excess = "Excess = {{ cost }} - {{ least }} {{ gap|equals }}"
        lines.append(kit.maths(excess, cost=cost, least=least, gap=cost - least))
        how = "Add the clusters' sums of squares for each, and subtract."
        step = kit.step("Compare the two", how, kit.equations(lines), gives_answer=True)
        yield with_lesson(step, asked, _LESSON)

    return kit.problem("K-means against a tree", stem, parts, steps)


def _optimum_step(data: Dataset, best: Grouping) -> kit.Step:
    how: kit.Text = "Compare the WCSS of every way to split the observations."
    work: kit.Block = plot(data, best)
    if len(data.features) == 1 and comb(data.size - 1, len(best) - 1) <= _MOST_SPLITS:
        how, work = LINE_RULE, costs_table(data, len(best))
    outcome = kit.prose("The least WCSS comes from {{ best }}.", best=data.partition(best).text)
    return kit.step("Find the k-means optimum", how, work, outcome, gives_answer=True)


FAMILY = kit.Family(
    name="kmeans-vs-hierarchical",
    summary="The optimal k-means clusters against a cut of a tree",
    given=Contest,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
