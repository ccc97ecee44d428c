"""Whole trees, for the families that set one linkage beside another."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import squared_height
from srmdrill.subjects.clustering.hierarchy.cluster_distance import metric_note
from srmdrill.subjects.clustering.hierarchy.cuts import mismeasured_trees, wrong_heights
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.kernel.ties import tied_trees
from srmdrill.subjects.clustering.working.display import plotted_data
from srmdrill.subjects.clustering.working.distances import (
    convention,
    distances_step,
    linkage_line,
    linkage_name,
    rule,
    sentence,
)
from srmdrill.subjects.clustering.working.finished_tree import dendrogram, meeting
from srmdrill.subjects.clustering.working.merging import fusion
from srmdrill.subjects.clustering.working.stages import stages_of


def every_tree(data: Dataset, linkage: Linkage) -> tuple[Tree, ...]:
    """The usual tree, and then those that other ways of breaking ties give."""
    return tied_trees(data.space, linkage).found


def difference_line(first: Distance, second: Distance) -> kit.Node:
    """18 − 49/3 = 5/3 ≈ 1.67, or √37 − √29 ≈ 0.70, without writing the roots again."""
    values = {"a": first, "b": second, "gap": first - second}
    if first.is_rational and second.is_rational:
        return kit.maths("{{ a }} - {{ b }} {{ gap|equals }}", **values)
    return kit.maths(r"{{ a }} - {{ b }} \approx {{ gap|rounded }}", **values)


def pairwise_steps(data: Dataset) -> Iterator[kit.Step]:
    """The distances between observations, unless the question gives them."""
    if data.points:
        yield distances_step(data)


def clustered_with(
    setting: str, data: Dataset, linkages: Sequence[Linkage], is_exam: bool, more: kit.Text = ""
) -> tuple[kit.Block, ...]:
    """The stem, for the one or two linkages that the question asks about."""
    how = "twice, with " if len(linkages) > 1 else "with "
    how += " and with ".join(map(linkage_name, linkages))
    notes = metric_note(data) + "".join(convention(x, is_exam=is_exam) for x in linkages)
    text = f"{setting} The observations are clustered {how}.{notes}".lstrip()
    opening = kit.prose("{{ text }} {{ more }}", text=text, more=more)
    return opening, plotted_data(data)


def meeting_step(
    data: Dataset, linkage: Linkage, tree: Tree, pair: Cluster, *more: kit.Block
) -> kit.Step:
    """The merges, ending on the height at which a pair first shares a cluster."""
    outcome = kit.prose(
        "{{ pair }} first share a cluster at {{ height|shown }}.",
        pair=[data.labels[member] for member in pair],
        height=meeting(tree, pair).height,
    )
    return history_step(data, linkage, tree, *more, outcome)


def metric_mistakes(
    data: Dataset, linkage: Linkage, tree: Tree, height: Callable[[Tree], Distance]
) -> Iterator[kit.Mistake]:
    """One of the tree's heights, left squared or measured with the other metric."""
    yield from squared_height(data, linkage, height(tree))
    yield from wrong_heights(mismeasured_trees(data, linkage), height)


def squared_heights(data: Dataset, linkage: Linkage, tree: Tree) -> Iterator[kit.Mistake]:
    """Where each height is one square root, the numbers under them."""
    if any(squared_height(data, linkage, tree.merges[0].height)):
        squares = kit.Numbers.of(merge.height * merge.height for merge in tree.merges)
        yield kit.Mistake("squared", squares, "These are squared distances. Take each one's root.")


def history_step(
    data: Dataset, linkage: Linkage, tree: Tree, *outcome: kit.Block, cut: Fraction | None = None
) -> kit.Step:
    """A line for each merge, up to the first one above the cut, and then the dendrogram."""
    count = tree.size if cut is None else tree.size - len(tree.cut_at(cut)) + 1
    merges = tree.merges[:count]
    lines = kit.equations(linkage_line(data, linkage, x.left, x.right, x.height) for x in merges)
    ties = [
        fusion(data, stage)
        for merge, stage in zip(merges, stages_of(data.space, linkage, tree), strict=False)
        if merge.tied and not (cut is not None and merge.above(cut))
    ]
    name = linkage_name(linkage)
    figure = kit.replace(dendrogram(data.labels, tree, cut=cut), axis=f"Height, {name}")
    how = f"{rule(linkage)} Fuse the closest two clusters, measure again, and repeat."
    work = (sentence("The merges, in order:"), lines, *ties, figure, *outcome)
    return kit.step(f"Merge by {name}", how, *work, gives_answer=True)
