"""Several runs of k-means: which one to keep, and whether it is the optimum."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from operator import add
from string import ascii_uppercase

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import spelled, story
from srmdrill.subjects.clustering.common.fairness import clear_least
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import label_groups, scattered
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset, say_point
from srmdrill.subjects.clustering.kernel.lloyd import Run, lloyd
from srmdrill.subjects.clustering.kernel.outcomes import MOST_OUTCOMES
from srmdrill.subjects.clustering.kernel.points import (
    Grouping,
    Point,
    assignment_of,
    grouping_of,
    mean,
    members,
    sum_of_squares,
    wcss,
)
from srmdrill.subjects.clustering.kmeans.runs import allowed_runs, is_clear, lloyd_rule
from srmdrill.subjects.clustering.kmeans.splits import (
    LINE_RULE,
    best_splits,
    clear_best,
    costs_table,
    require_line,
)
from srmdrill.subjects.clustering.kmeans.sums import (
    WCSS,
    WCSS_MISTAKES,
    formula_slips,
    listed_mistakes,
    manhattan_slips,
    wcss_mistakes,
)
from srmdrill.subjects.clustering.working.display import data_block, plot
from srmdrill.subjects.clustering.working.kmeans_steps import squares_line, sum_line, wcss_rule

MISTAKES = WCSS_MISTAKES | {
    "largest-objective": "kept the run with the largest objective",
    **shared("one-run", "stopped-early"),
    "averaged-runs": "averaged the runs in place of keeping the best",
    "assumed-optimal": "took the best run for the global optimum",
}
# (sizes of the natural groups, features, K, runs). With more groups than clusters, k-means can
# settle on several ways to pair them. Hard gives only the starts.
_FORMS: kit.Forms[tuple[tuple[int, ...], int, int, int]] = {
    "easy": [((2, 2, 1), 1, 2, 2), ((2, 2, 2), 1, 2, 2)],
    "exam": [((2, 2, 2, 1), 1, 3, 3), ((2, 2, 1, 1), 2, 2, 2), ((2, 2, 1), 2, 2, 3)],
    "hard": [((2, 2, 1, 1), 1, 3, 2)],
}
_CORNERS = {3: ((0, 0), (1, 0), (0.5, 0.87)), 4: ((0, 0), (1, 0), (0, 1), (1, 1))}
_STARTS = 8
_MOST_RUNS = 5


class Restarted(Points, frozen=True, kw_only=True):
    runs: tuple[tuple[tuple[str, ...], ...], ...] = ()  # each run's final clusters
    # In place of `runs`: the observations at which each run's centroids start.
    starts: tuple[tuple[str, ...], ...] = ()
    optimum: bool = False  # also ask for the least possible WCSS

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require(bool(self.runs) != bool(self.starts), "runs", "or `starts`: give just one")
        field, each = ("runs", self.runs) if self.runs else ("starts", self.starts)
        kit.require(2 <= len(each) <= _MOST_RUNS, field, f"must number 2 to {_MOST_RUNS}")
        same = all(len(run) == self.k for run in each)
        kit.require(same and self.k > 1, field, "must all have the same K, of at least 2")
        if self.optimum:
            kit.require(self.k <= 3, "optimum", "needs K of 2 or 3")
            require_line(self.points, self.k)

    @property
    def k(self) -> int:
        return len((self.runs or self.starts)[0])

    def outcomes(self) -> list[tuple[Run, ...]]:
        """For each run, every way that it can end."""
        assignments = [assignment_of(self.clusters_of(run, "runs")) for run in self.runs]
        ends = [(lloyd(self.points, assignment=each, iterations=1),) for each in assignments]
        kit.require(
            all(run.converged for (run,) in ends), "runs", "must each be where k-means stops"
        )
        rows = (self.cluster(start, "starts") for start in self.starts)
        centers = ([self.points[row] for row in start] for start in rows)
        return [*ends, *(allowed_runs(self.points, "starts", centers=each) for each in centers)]


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Restarted | None:
    sizes, dimensions, k, count = chance.form(_FORMS[difficulty])
    # Unless the runs often miss the optimum, copying the best of them would be a shortcut.
    missed = chance.form((True, False))
    points = tuple(chance.shuffled(_natural_groups(chance, chance.shuffled(sizes), dimensions)))
    found: dict[Grouping, tuple[Run, tuple[int, ...]]] = {}
    tries = (tuple(sorted(chance.sample(range(len(points)), k))) for _ in range(_STARTS))
    for rows in dict.fromkeys(tries):
        run = lloyd(points, centers=[points[row] for row in rows])
        if run.grouping not in found and len(run.rounds) <= 3 and is_clear(run):
            found[run.grouping] = run, rows
    if len(found) < count:
        return None
    chosen = chance.sample(found.values(), count)
    costs = sorted(run.wcss for run, _ in chosen)
    # Close enough that the eye cannot choose, and far enough that a calculator can.
    if costs[1] > 2 * costs[0] or not clear_least(costs, 0.25) or len(set(costs)) < count:
        return None
    wording = story(chance, len(points), dimensions)
    if difficulty == "hard":
        best = clear_best(points, k)
        if best is None or (wcss(points, best) < costs[0]) != missed:
            return None
        starts = tuple(tuple(ascii_uppercase[row] for row in rows) for _, rows in chosen)
        return Restarted(points=points, starts=starts, optimum=True, **wording)
    runs = tuple(label_groups(assignment_of(run.grouping)) for run, _ in chosen)
    return Restarted(points=points, runs=runs, **wording)


def _natural_groups(chance: kit.Chance, sizes: Sequence[int], dimensions: int) -> Iterator[Point]:
    """Tight groups about equally far apart: along a line, or at the corners of a polygon."""
    stride = chance.integer(6, 8)
    places = [(n,) for n in range(len(sizes))] if dimensions == 1 else _CORNERS[len(sizes)]
    for size, place in zip(sizes, places, strict=True):
        offsets = scattered(chance, size, dimensions, 4 - dimensions)
        corner = [round(stride * value) for value in place]
        yield from (tuple(map(add, offset, corner)) for offset in offsets)


def pose(given: Restarted) -> kit.Problem:
    data, outcomes = given.dataset(), given.outcomes()
    kit.require(prod(map(len, outcomes)) <= MOST_OUTCOMES, "starts", "lead to too many ties")
    runs = [each[0] for each in outcomes]
    allowed = [[run.wcss for run in choice] for choice in product(*outcomes)]
    costs, count = allowed[0], len(runs)
    least, most = min(costs), max(costs)
    kept = costs.index(least)
    better = f"Keep the run with the least WCSS: run {kept + 1}, at {kit.say(least)}."
    worse = [
        ("largest-objective", n, "the largest") if cost == most else ("one-run", n, "a larger")
        for n, cost in enumerate(costs)
    ]
    early = [wcss(data.points, grouping_of(run.rounds[0].assignment)) for run in runs]
    go_on = "from stopping after one iteration. Repeat until nothing moves."
    names = [f"run {n + 1}" for n in range(count)]

    def slips() -> Iterator[Slip]:
        for code, n, what in worse:
            yield code, costs[n], f"is {what} WCSS, from {names[n]}. {better}"
        yield "averaged-runs", Fraction(sum(costs), count), f"averages the runs. {better}"
        yield from formula_slips(data, runs[kept].grouping)
        yield from manhattan_slips(data, runs[kept].grouping)
        yield "stopped-early", min(early), f"comes {go_on}"

    values = kit.part(
        "each-wcss",
        "Calculate the final WCSS of each run.",
        kit.Numbers.of(costs),
        also=map(kit.Numbers.of, allowed),
        mistakes=lambda: [
            *listed_mistakes(data, [run.grouping for run in runs], names),
            kit.Mistake("stopped-early", kit.Numbers.of(early), f"These come {go_on}"),
        ],
    )
    which = kit.part(
        "best-run",
        "Which run should be kept?",
        kit.Choice(kept, count),
        also=(
            kit.Choice(n, count) for each in allowed for n in range(count) if each[n] == min(each)
        ),
        options=map(str.capitalize, names),
        mistakes=(
            kit.Mistake(
                code,
                kit.Choice(n, count),
                f"Run {n + 1} has {what} WCSS, {kit.say(costs[n])}. {better}",
            )
            for code, n, what in worse
        ),
        follow=kit.Follow(
            (values.id,), lambda typed: kit.Choice(kit.lowest(typed.values)[0], count)
        ),
    )
    exam = kit.part(
        "best-run-wcss",
        f"Calculate the final {WCSS} of the run that should be kept.",
        kit.Number(least),
        also=(kit.Number(min(each)) for each in allowed),
        mistakes=lambda: diagnosed(slips()),
        possible=kit.POSITIVE,
    )
    return kit.problem(
        "Several runs of k-means",
        lambda asked: _stem(given, data, runs, asked),
        [values, which, *([_optimum_part(data, runs[kept])] if given.optimum else [])],
        lambda asked: _working(data, runs, kept, bool(given.starts), asked),
        exam=exam,
    )


def _stem(
    given: Restarted, data: Dataset, runs: Sequence[Run], asked: kit.Asked
) -> Iterator[kit.Block]:
    if given.starts:
        how = "Each run starts with its centroids at the observations listed, and converges."
        how += "" if asked.is_exam else f" {lloyd_rule(True)} A run stops when nothing moves."
        heading, cells = "Starting centroids", [", ".join(start) for start in given.starts]
    else:
        how = "Each run has a different random start, and ends in the clusters listed."
        heading, cells = "Final clusters", [data.partition(run.grouping).text for run in runs]
    yield kit.prose(
        """{{ setting }} The k-means algorithm is run {{ times }} with $K = {{ k }}$. {{ how }}
        {{ rule }}""",
        setting=given.setting,
        times="twice" if len(runs) == 2 else f"{spelled(len(runs))} times",
        k=given.k,
        how=how,
        rule=wcss_rule(asked),
    )
    listing = kit.table(["Run", heading], ([str(n), text] for n, text in enumerate(cells, 1)))
    yield kit.Beside((data_block(data), listing))


def _optimum_part(data: Dataset, kept: Run) -> kit.Part:
    k = len(kept.centroids)
    best = best_splits(data.points, k)[0]
    why = "is the best of these runs, but k-means finds only a local optimum. "
    why += f"{data.partition(best).text} does better."
    return kit.part(
        "least-wcss",
        f"That run may or may not be the global optimum. Calculate the least possible WCSS for {k} "
        "clusters.",
        kit.Number(wcss(data.points, best)),
        mistakes=lambda: [
            kit.number_mistake("assumed-optimal", kept.wcss, why),
            *wcss_mistakes(data, best),
        ],
    )


def _working(
    data: Dataset, runs: Sequence[Run], kept: int, traced: bool, asked: kit.Asked
) -> Iterator[kit.Step]:
    how = "Assign and recenter until nothing moves. " * traced
    how += "Find each final cluster's sum of squares about its centroid, and add."
    for number, run in enumerate(runs, 1):
        groups = list(map(data.points_of, run.grouping))
        lines = [
            squares_line(kit.maths("SS({{ xs }})", xs=[data.labels[row] for row in cluster]), group)
            for cluster, group in zip(run.grouping, groups, strict=True)
        ]
        lines.append(sum_line(kit.maths("WCSS"), list(map(sum_of_squares, groups))))
        centroids = kit.prose(
            "The centroids are {{ at }}.", at=[say_point(mean(g)) for g in groups]
        )
        start = _trace(data, run) if traced else centroids
        yield kit.step(f"Score run {number}", how, start, kit.equations(lines), gives_answer=True)

    best, k = runs[kept], len(runs[kept].centroids)
    yield kit.step(
        "Keep the best run",
        "Each run stops at a local optimum that depends on its start, but all of them try to "
        "minimize the same objective.",
        plot(data, members(best.assignment, k), centers=best.centroids),
        kit.prose("Run {{ n }} has the least WCSS, {{ least }}.", n=kept + 1, least=best.wcss),
        gives_answer=True,
    )
    if "least-wcss" in asked:
        least = wcss(data.points, best_splits(data.points, k)[0])
        lucky = "also the global optimum, though no run could show that"
        outcome = kit.prose(
            "The least WCSS is {{ least }}, so run {{ n }} is {{ verdict }}.",
            least=least,
            n=kept + 1,
            verdict="only a local optimum" if least < best.wcss else lucky,
        )
        cuts = costs_table(data, k)
        yield kit.step("Look for a better split", LINE_RULE, cuts, outcome, gives_answer=True)


def _trace(data: Dataset, run: Run) -> kit.Block:
    rows = []
    for number, each in enumerate(run.rounds, 1):
        clusters = (data.partition([c]).text for c in members(each.assignment, len(each.centers)))
        rows.append([str(number), ", ".join(map(say_point, each.centers)), ", ".join(clusters)])
    return kit.table(["Iteration", "Centroids", "Clusters"], rows)


FAMILY = kit.Family(
    name="local-optimum",
    summary="Several starts: which run to keep, and whether it is the optimum",
    given=Restarted,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
