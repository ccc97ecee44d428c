"""A tree from a user's data, built from the bottom up or from the top down, and its cut."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import Beside, Block, Callout, Document, Together, aside, counted, p, table
from srmdrill.document.values import say
from srmdrill.problems.problem import Step
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel import divisive
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate
from srmdrill.subjects.clustering.kernel.graph import graph_tree, tied_graph_partitions
from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.kernel.outcomes import Outcomes
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping, assignment_of
from srmdrill.subjects.clustering.kernel.space import Metric
from srmdrill.subjects.clustering.kernel.surds import Real
from srmdrill.subjects.clustering.kernel.ties import tied_partitions
from srmdrill.subjects.clustering.solving import report
from srmdrill.subjects.clustering.solving.source import Source
from srmdrill.subjects.clustering.working import distances, finished_tree
from srmdrill.subjects.clustering.working import divisive_steps as top_down
from srmdrill.subjects.clustering.working.display import data_block, plot, plotted_data
from srmdrill.subjects.clustering.working.merging import WARD_NOTE, merge_steps

_HEADINGS = {False: ("Merge", "Cluster", "With"), True: ("Split", "Cluster", "From")}  # by top_down


class WantedCut(Struct, frozen=True):
    """At most one of the two is given."""

    k: int | None = None
    height: Real | None = None


class _Method(Struct, frozen=True, kw_only=True):
    """What differs between the ways of building a tree."""

    name: str
    top_down: bool
    rule: tuple[Block, ...]  # stands in for the steps, where the data is too large for them
    steps: Callable[[], Iterable[Step]]
    partitions: Callable[[], Outcomes[Grouping]]


def solve_hierarchical(
    source: Source, linkage: Linkage, metric: Metric, standardize: bool, cut: WantedCut
) -> report.Solution:
    data = report.dataset(source, metric, standardize)
    tree = agglomerate(data.space, linkage)
    rule = p(f"At each step the two closest clusters fuse. {distances.rule(linkage)}")
    method = _Method(
        name=distances.method(data, linkage),
        top_down=False,
        rule=(rule, WARD_NOTE) if linkage == "ward" else (rule,),
        steps=lambda: merge_steps(data, linkage, tree),
        partitions=lambda: tied_partitions(
            data.space, linkage, k=cut.k, height=cut.height, tree=tree
        ),
    )
    return _solution(source, data, tree, cut, method)


def solve_divisive(
    source: Source, metric: Metric, standardize: bool, cut: WantedCut
) -> report.Solution:
    data = report.dataset(source, metric, standardize)
    tree = divisive.diana(data.space)

    def steps() -> Iterator[Step]:
        if data.points:
            yield distances.distances_step(data)
        yield from top_down.diana_steps(data, tree)

    method = _Method(
        name="splinter groups (DIANA)"
        + f" and {distances.metric_name(metric)}" * bool(data.points),
        top_down=True,
        rule=(p(top_down.DIAMETER_RULE), p(top_down.SPLINTER_RULE)),
        steps=steps,
        partitions=lambda: divisive.tied_diana_partitions(
            data.space, k=cut.k, height=cut.height, tree=tree
        ),
    )
    return _solution(source, data, tree, cut, method)


def solve_graph(source: Source, cut: WantedCut) -> report.Solution:
    labels, edges = source.labels, source.edges
    tree = graph_tree(len(labels), edges)
    count = len(labels) if cut == WantedCut() else len(tree.cut(cut.k, cut.height))
    method = _Method(
        name="the minimum spanning tree",
        top_down=True,
        rule=(p(top_down.SPANNING_RULE),),
        steps=lambda: (
            top_down.spanning_step(labels, edges),
            top_down.removal_step(labels, edges, max(count, 2)),
        ),
        partitions=lambda: tied_graph_partitions(len(labels), edges, k=cut.k, height=cut.height),
    )
    return _solution(source, report.dataset(source, "euclidean", False), tree, cut, method)


def _solution(
    source: Source, data: Dataset, tree: Tree, cut: WantedCut, method: _Method
) -> report.Solution:
    outcomes = None if cut == WantedCut() else method.partitions()

    def record() -> report.Record:
        merges = [
            {
                "left": [source.labels[member] for member in merge.left],
                "right": [source.labels[member] for member in merge.right],
                "height": report.exact_text(height),
                "value": report.nearest_float(height, merge.value),
            }
            for merge in tree.merges
            for height in [merge.brief_height]
        ]
        return {
            "merges": merges,
            "tied": tree.tied,
            "inversion": tree.inversion,
            **(report.partitions_record(source, outcomes) if outcomes else {}),
            **report.source_record(source),
        }

    def document() -> Document:
        workable = report.is_workable(source)
        return report.page(
            source,
            "Divisive clustering" if method.top_down else "Hierarchical clustering",
            method.name + (", on standardized columns" if data.standardized else ""),
            given=[_pictured(data)] if workable and not source.edges else [],
            steps=_steps(data, tree, cut, method, workable),
            result=_result(data, tree, outcomes, workable),
        )

    if outcomes is None:
        return report.Solution(document, record)
    membership = report.Membership(source, assignment_of(outcomes.found[0]), outcomes)
    return report.Solution(document, record, membership)


def _pictured(data: Dataset) -> Block:
    return Beside((data_block(data), plot(data))) if len(data.features) == 1 else plotted_data(data)


def _steps(
    data: Dataset, tree: Tree, cut: WantedCut, method: _Method, workable: bool
) -> Iterator[Step]:
    if data.standardized:
        yield report.standardizing_step(data, workable)
    how = "Join each pair of clusters with a bar at its height."
    line: Real | float | None = cut.height
    if cut.height is not None:
        how += f" {finished_tree.CUT_RULE}"
    elif cut.k is not None:
        line = finished_tree.height_between(tree, cut.k)
        done = (
            counted(cut.k - 1, "split") if method.top_down else counted(tree.size - cut.k, "merge")
        )
        how += f" Stopping after {done} gives {counted(cut.k, 'cluster')}."
    picture: Block = finished_tree.dendrogram(data.labels, tree, cut=line, heights=workable)
    if workable:
        yield from method.steps()
        history = finished_tree.merge_table(data, _in_order(tree, method.top_down))
        history = replace(history, header=(*_HEADINGS[method.top_down], "Height"))
        picture = Beside((history, picture))
    else:
        title = "Split the clusters" if method.top_down else "Merge the clusters"
        yield Step(title, p(), (*method.rule, *_long_history(data, tree, method.top_down)))
    yield Step("Draw the dendrogram", p(), (Together((p(how), picture)),))


def _in_order(tree: Tree, top_down: bool) -> tuple[Merge, ...]:
    return tree.merges[::-1] if top_down else tree.merges


def _long_history(data: Dataset, tree: Tree, top_down: bool) -> Iterator[Block]:
    """Every merge in decimals, with a cluster known by its row and not by all of its members."""
    merges = _in_order(tree, top_down)
    # A cluster is the only one of its size with its first member.
    row_of = {
        (merge.left[0], len(merge.left) + len(merge.right)): number
        for number, merge in enumerate(merges, 1)
    }

    def name(cluster: Cluster) -> str:
        return data.name(cluster) if len(cluster) == 1 else f"#{row_of[cluster[0], len(cluster)]}"

    rows = [
        (
            f"#{number}",
            name(merge.left),
            name(merge.right),
            str(len(merge.left) + len(merge.right)),
            report.figures(merge.value),
            "tie" if merge.tied else "",
        )
        for number, merge in enumerate(merges, 1)
    ]
    yield aside(f"#1 stands for the cluster that row #1 {'splits' if top_down else 'forms'}.")
    yield table([*_HEADINGS[top_down], "Size", "Height", ""], rows, prose=(1, 2))


def _result(
    data: Dataset, tree: Tree, outcomes: Outcomes[Grouping] | None, workable: bool
) -> Iterator[Block]:
    if outcomes:
        yield from report.partition_blocks(data, outcomes)
    else:
        last = tree.merges if workable else tree.merges[-5:]
        heights = [say(merge.height) if workable else report.figures(merge.value) for merge in last]
        yield Callout("answer", "Heights" if workable else "Last heights", (p(", ".join(heights)),))
    if tree.tied:
        if not outcomes:
            effect = "Add --k or --height to see every partition that the ties allow."
        else:
            alone = len(outcomes.found) == 1 and not outcomes.capped
            effect = "No way of breaking them changes this partition." if alone else ""
        yield p(f"There are ties, and this tree breaks them by the order of the rows. {effect}")
    if tree.inversion:
        yield p("The tree has an inversion: a merge is lower than the one before it.")
    if not data.space.exact:
        yield aside("Correlations between standardized rows are worked to 40 decimal places.")
