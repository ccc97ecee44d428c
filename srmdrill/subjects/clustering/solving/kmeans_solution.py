"""K-means on a user's data: the best partition, or Lloyd's algorithm from a given start."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from srmdrill.document import Block, Document, aside, counted, equations, p, table
from srmdrill.document.nodes import Node, Numeral
from srmdrill.document.prose import maths, prose
from srmdrill.document.values import equals, say
from srmdrill.problems.problem import Step
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.lloyd import Run, lloyd, tied_runs
from srmdrill.subjects.clustering.kernel.optimum import TooHard, best_of_starts, optimal
from srmdrill.subjects.clustering.kernel.outcomes import Outcomes
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Grouping,
    Point,
    Weights,
    assignment_of,
    members,
    standardized,
    standardizing_weights,
    sum_of_squares,
)
from srmdrill.subjects.clustering.kernel.surds import Real
from srmdrill.subjects.clustering.kmeans.splits import split_costs
from srmdrill.subjects.clustering.solving import report
from srmdrill.subjects.clustering.solving.source import Source
from srmdrill.subjects.clustering.working import kmeans_steps as working
from srmdrill.subjects.clustering.working.display import data_block, plot

_MOST_LISTED_SPLITS = 15
_MOST_PLOTTED_CLUSTERS = 8


class Start(Struct, frozen=True):
    """An assignment, counted from 0, or centers in the data's own units."""

    assignment: tuple[int, ...] | None = None
    centers: tuple[Point, ...] | None = None
    iterations: int | None = None

    @property
    def k(self) -> int:
        return len(self.centers or set(self.assignment or ()))


class _Result(Struct, frozen=True, kw_only=True):
    data: Dataset
    weights: Weights
    run: Run
    partitions: Outcomes[Grouping]
    start: Start | None = None
    optimal: bool = False

    @property
    def clusters(self) -> list[Cluster]:
        return members(self.run.assignment, self.run.k)


def solve_best(source: Source, k: int, standardize: bool) -> report.Solution:
    data, weights = _prepared(source, standardize)
    try:
        best, proven = optimal(data.points, k, weights), True
    except TooHard:
        best, proven = Outcomes((best_of_starts(data.points, k, weights).grouping,)), False
    run = lloyd(data.points, assignment=assignment_of(best.found[0]), iterations=0, weights=weights)
    return _solution(
        source, _Result(data=data, weights=weights, run=run, partitions=best, optimal=proven)
    )


def solve_from(source: Source, start: Start, standardize: bool) -> report.Solution:
    data, weights = _prepared(source, standardize)
    # Centers make no clusters until each observation has gone to the nearest.
    iterations = 1 if start.centers and start.iterations == 0 else start.iterations
    runs = tied_runs(
        data.points,
        assignment=start.assignment,
        centers=start.centers,
        iterations=iterations,
        weights=weights,
    )
    partitions = Outcomes(tuple(run.grouping for run in runs.found), runs.capped)
    return _solution(
        source,
        _Result(data=data, weights=weights, run=runs.found[0], partitions=partitions, start=start),
    )


def _prepared(source: Source, standardize: bool) -> tuple[Dataset, Weights]:
    data = report.dataset(source, "euclidean", standardize)
    return data, standardizing_weights(data.points) if standardize else None


def _solution(source: Source, result: _Result) -> report.Solution:
    return report.Solution(
        lambda: _document(source, result),
        lambda: _record(source, result),
        report.Membership(source, result.run.assignment, result.partitions, (_standing(result),)),
    )


def _record(source: Source, result: _Result) -> report.Record:
    run, data, wcss = result.run, result.data, result.run.wcss
    record = {
        "assignment": [cluster + 1 for cluster in run.assignment],
        "partition": report.named(source, run.grouping),
        "centroids": [list(map(report.exact_text, center)) for center in run.centroids],
        "wcss": report.exact_text(wcss),
        "within_variation": report.exact_text(2 * wcss),
        "value": report.nearest_float(wcss, float(wcss)),
        "tied": run.tied or len(result.partitions.found) > 1,
        "optimal": result.optimal,
    }
    if result.start:
        record |= {"iterations": len(run.rounds), "converged": run.converged}
    if data.standardized:
        scores = standardized(data.points, run.centroids)
        record["standardized_centroids"] = [list(map(report.exact_text, row)) for row in scores]
    return (
        record | report.partitions_record(source, result.partitions) | report.source_record(source)
    )


def _document(source: Source, result: _Result) -> Document:
    data, start, workable = result.data, result.start, report.is_workable(source)
    k = result.run.k
    given: list[Block] = []
    if workable:
        given.append(
            data_block(data, members(start.assignment, k) if start and start.assignment else ())
        )
    if start and start.centers:
        given += [p("The starting centers:"), _centers_table(data, start.centers, workable)]
    if data.standardized:
        given.append(
            p(
                "Centers and centroids are in the data's own units. Distances and sums of squares "
                "are in standardized units."
            )
        )
    how = "from the given " + ("centers" if start and start.centers else "assignment")
    return report.page(
        source,
        "K-means clustering",
        f"K = {k}"
        + (f", {how}" if start else "")
        + ", on standardized columns" * data.standardized,
        given=given,
        steps=_steps(result, workable),
        result=_outcome(result, workable),
    )


def _steps(result: _Result, workable: bool) -> Iterator[Step]:
    data, run, clusters = result.data, result.run, result.clusters
    if data.standardized:
        yield report.standardizing_step(data, workable)
    if result.start is None:
        yield _search_step(result, workable)
    elif workable:
        yield from working.lloyd_steps(data, run, result.start.assignment)
    elif run.rounds:
        yield _iterations_step(result)
    if not workable:
        yield Step("Find the centroids", p(), (_centers_table(data, run.centroids, False),))
    elif not run.converged:  # the last iteration of a finished run has just shown them
        yield working.centroids_step(data, clusters)
    if workable and not data.standardized:
        yield from working.wcss_steps(data, clusters)
    else:
        rows = [
            (str(number), str(len(cluster)), report.figures(sum_of_squares(points, result.weights)))
            for number, cluster in enumerate(clusters, 1)
            if (points := data.points_of(cluster))
        ]
        squares = table(["Cluster", "Size", "Sum of squares"], rows)
        yield Step("Find each cluster's sum of squares", p(working.WCSS_RULE), (squares,))


def _search_step(result: _Result, workable: bool) -> Step:
    data, k = result.data, result.run.k
    if not result.optimal:
        how = p(
            "There are too many partitions to search them all. Run k-means to convergence from "
            "several well-spread starts, and keep the run with the least WCSS."
        )
        return Step("Try several starts", how)
    work: list[Block] = []
    if len(data.features) > 1:
        how = p(f"An exact search covers every partition into {counted(k, 'cluster')}.")
    else:
        how = p("On a line the best clusters are runs of neighbors, so compare only those splits.")
        if workable and math.comb(data.size - 1, k - 1) <= _MOST_LISTED_SPLITS:
            work.append(_splits_table(result, k))
    if workable:
        work.append(p(f"The least WCSS comes from {data.partition(result.clusters).text}."))
    return Step("Find the best partition", how, tuple(work))


def _splits_table(result: _Result, k: int) -> Block:
    costs = split_costs(result.data.points, k, result.weights)
    rows = [(result.data.partition(split).text, say(cost)) for split, cost in costs.items()]
    least = result.run.wcss
    best = [(row, 1) for row, cost in enumerate(costs.values()) if cost == least]
    return table(["Clusters", "WCSS"], rows, marked=best, prose=[0])


def _iterations_step(result: _Result) -> Step:
    assert result.start
    history = [result.start.assignment, *(step.assignment for step in result.run.rounds)]
    rows = [
        (
            str(number),
            "all placed" if before is None else str(sum(map(int.__ne__, before, after or ()))),
        )
        for number, (before, after) in enumerate(pairwise(history), 1)
    ]
    moves = table(["Iteration", "Observations moved"], rows)
    return Step("Iterate", p(working.LLOYD_RULE), (moves,))


def _centers_table(data: Dataset, centers: Sequence[Point], workable: bool) -> Block:
    rows = [
        [str(number), *(maths("{{ x }}", x=x) if workable else report.figures(x) for x in center)]
        for number, center in enumerate(centers, 1)
    ]
    return table(["Cluster", *data.features], rows)


def _outcome(result: _Result, workable: bool) -> Iterator[Block]:
    data, run = result.data, result.run
    if run.k <= _MOST_PLOTTED_CLUSTERS:
        yield _picture(result)
        if len(data.features) > 2:
            yield aside("The plot shows only the first two columns.")
    yield from report.partition_blocks(data, result.partitions, result.clusters)

    def total(value: Real) -> Node:
        return (
            equals(value)
            if workable
            else maths(r"\approx {{ x }}", x=Numeral(report.figures(value)))
        )

    yield equations([maths("WCSS {{ total }}", total=total(run.wcss))])
    twice = r"ISLR's within-cluster variation is twice that: $2 \times WCSS {{ total }}$."
    yield prose(twice, total=total(2 * run.wcss))
    yield p(_standing(result))
    if run.emptied:
        yield p("A cluster lost all of its observations. It kept its last center.")
    if run.tied:
        yield p(
            "An observation was equally near two centers. In this run it stayed where it was, "
            "or else took the lower-numbered cluster."
        )


def _picture(result: _Result) -> Block:
    data, centers = result.data, result.run.centroids
    if not data.standardized:
        return plot(data, result.clusters, centers=centers)
    scores = standardized(*([point[:2] for point in rows] for rows in (data.points, centers)))
    return plot(report.standard_scores(data, columns=2), result.clusters, centers=scores)


def _standing(result: _Result) -> str:
    iterations = counted(len(result.run.rounds), "iteration")
    if result.optimal:
        return "This is the global optimum: no partition has a smaller WCSS."
    if result.start is None:
        return "This is the best of several starts. It is not proven to be the global optimum."
    if result.run.converged:
        return f"K-means converged in {iterations}. Another start could reach a smaller WCSS."
    if result.start.centers and result.start.iterations == 0:
        return "Each observation took its nearest center, and those clusters are scored."
    if not result.run.rounds:
        return "The start is scored as it is, with no iteration."
    return f"K-means stopped after {iterations}, as asked. More could move other observations."
