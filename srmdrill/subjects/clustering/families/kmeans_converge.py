"""k-means run to the end: its clusters, a centroid, and a distance or the objective."""

import math
from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import Any, TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.random_data import as_points, label_groups
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset, others, position, say_point
from srmdrill.subjects.clustering.kernel.lloyd import Run
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Grouping,
    Point,
    grouping_of,
    manhattan,
    mean,
    members,
    squared_distance,
    wcss,
)
from srmdrill.subjects.clustering.kmeans.runs import Started, by_manhattan, draw_start, is_clear
from srmdrill.subjects.clustering.kmeans.sums import (
    CENTROID_MISTAKES,
    WCSS,
    WCSS_MISTAKES,
    centroid_mistakes,
    coordinates,
    distance,
    squares_about,
    wcss_mistakes,
    wcss_of_partition,
)
from srmdrill.subjects.clustering.working.display import plot, points_table
from srmdrill.subjects.clustering.working.distances import length
from srmdrill.subjects.clustering.working.kmeans_steps import (
    WCSS_RULE,
    centroid_line,
    centroid_symbol,
    lloyd_steps,
    sum_line,
    wcss_steps,
)

MISTAKES = {
    **WCSS_MISTAKES,
    **CENTROID_MISTAKES,
    **shared("stopped-early", "squared"),
    "fixed-centroid": "forgot that a centroid moves with each of its observations",
    "nearest-neighbor": "measured to the nearest observation in place of the centroid",
}
# (observations, features, K, from centers, iterations counting the one that changes nothing)
_FORMS: kit.Forms[tuple[int, int, int, bool, int]] = {
    "easy": [(5, 1, 2, True, 3), (6, 1, 2, True, 3)],
    "exam": [(5, 2, 2, False, 3), (6, 2, 2, False, 3), (5, 2, 2, True, 3)],
    "hard": [(7, 2, 3, False, 3), (7, 1, 3, True, 4)],
}
_STOPPED = "after iteration {}. Repeat until an iteration moves nothing"
_BLOCKS = "if observations are assigned by Manhattan distance. Use Euclidean distance"
_Misplaced: TypeAlias = tuple[str, Point, str]  # a mistake's code, its centroid, and what that is


class Converging(Started, frozen=True, kw_only=True):
    target: str = ""  # ask for its distance from its centroid, in place of the WCSS
    missing: str = ""  # `clusters` are final: ask how far this observation could move


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Converging | None:
    if difficulty == "hard" and chance.form((True, False, False)):
        return Converging(**_draw_settled(chance))
    count, dimensions, k, from_centers, iterations = chance.form(_FORMS[difficulty])
    measured = chance.form((True, False)) and dimensions > 1
    given = Converging(**draw_start(chance, count, dimensions, k, from_centers))
    run = given.run()
    if len(run.rounds) != iterations or not is_clear(run):
        return None
    row = chance.integer(0, count - 1) if measured else 0
    if len(_holding(run.grouping, row)) < 2 or run.centroids[run.assignment[row]] in given.points:
        return None
    return kit.replace(given, target=given.names[row]) if measured else given


def _draw_settled(chance: kit.Chance) -> dict[str, Any]:
    """The fields of a `Started` whose clusters are final, and the observation that it hides."""
    sizes, low = chance.form(((3, 3), (4, 3), (3, 4))), chance.integer(0, 9)
    lows = chance.shuffled((low, low + chance.integer(22, 30)))
    rows = chance.shuffled(
        (lows[own] + offset, own)
        for own in (0, 1)
        for offset in chance.sample(range(12), sizes[own])
    )
    values, assignment = zip(*rows, strict=True)
    return {
        "points": as_points([value] for value in values),
        "clusters": label_groups(assignment),
        "missing": ascii_uppercase[assignment.index(0)],
        **story(chance, len(rows), 1),
    }


def pose(given: Converging) -> kit.Problem:
    if given.missing:
        kit.require(not given.target, "missing", "cannot be given together with `target`")
        return _backward(given, given.missing)
    data, runs = given.dataset(), given.runs()
    run = runs[0]
    row = given.row(given.target, "target") if given.target else 0
    label, own, clusters = data.labels[row], run.assignment[row], members(run.assignment, given.k)
    early = [
        ("stopped-early", grouping_of(each.assignment), _STOPPED.format(number))
        for number, each in enumerate(run.rounds, 1)
        if each.assignment != run.assignment
    ]
    blocks = [("used-manhattan", end, _BLOCKS) for end in _manhattan_end(data, run)]

    def centroid_in(grouping: Grouping) -> Point:
        return mean(data.points_of(_holding(grouping, row)))

    def misplaced(code: str, grouping: Grouping, when: str) -> _Misplaced:
        return code, centroid_in(grouping), f"{label}'s centroid {when}"

    def priced(code: str, grouping: Grouping, when: str) -> Slip:
        return code, wcss(data.points, grouping), f"is the WCSS {when}."

    places = [misplaced(*each) for each in early] + [
        ("wrong-centroid", center, f"the centroid of {data.name(cluster)}, which lacks {label}")
        for cluster, center in zip(clusters, run.centroids, strict=True)
        if row not in cluster
    ]
    strays = [misplaced(*each) for each in blocks]
    wrong = [(code, data.partition(then), when) for code, then, when in early + blocks]
    parts = [
        kit.part(
            "clusters",
            "Find the final clusters.",
            data.partition(run.grouping),
            also=(data.partition(each.grouping) for each in runs),
            mistakes=(
                kit.Mistake(code, it, f"{it.text} are the clusters {when}.")
                for code, it, when in wrong
            ),
        ),
        kit.part(
            "centroid",
            f"Find the centroid of the final cluster that holds {label}.",
            position(run.centroids[own]),
            also=(position(each.centroids[each.assignment[row]]) for each in runs),
            mistakes=lambda: [
                *(_as_centroid(*each) for each in places),
                *centroid_mistakes(data, clusters[own]),
                *(_as_centroid(*each) for each in strays),
            ],
            follow=kit.Follow(("clusters",), lambda typed: position(centroid_in(typed.groups))),
        ),
        _distance_part(data, runs, row, places, strays)
        if given.target
        else kit.part(
            "wcss",
            f"Calculate the {WCSS} of the final clusters.",
            kit.Number(run.wcss),
            also=(kit.Number(each.wcss) for each in runs),
            mistakes=lambda: [
                *diagnosed(priced(*each) for each in early),
                *wcss_mistakes(data, run.grouping, *(priced(*each) for each in blocks)),
            ],
            follow=wcss_of_partition(data, "clusters"),
            possible=kit.POSITIVE,
        ),
    ]

    def stem(asked: kit.Asked) -> list[kit.Block]:
        rules = "It runs until no observation moves."
        if not (given.target or asked.is_exam):
            rules += f" {WCSS_RULE}"
        return [given.opening(asked, rules), given.shown(data)]

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        *steps, final = lloyd_steps(data, run, given.start)
        picture = plot(data, clusters, centers=run.centroids)
        yield from (*steps, kit.replace(final, work=(*final.work, picture)))
        if not given.target:
            yield from wcss_steps(data, clusters)
            return
        point, center = data.points[row], run.centroids[own]
        name = kit.maths("d({{ label }}, {{ center }})", label=label, center=centroid_symbol(own))
        line = sum_line(name, [length(point, center)], distance(point, center))
        how = f"Use the final centroid of the cluster in which {label} ends."
        yield kit.step("Find the distance", how, kit.equations([line]), gives_answer=True)

    return kit.problem("K-means to convergence", stem, parts, working)


def _holding(clusters: Sequence[Cluster], row: int) -> Cluster:
    return next(cluster for cluster in clusters if row in cluster)


def _manhattan_end(data: Dataset, run: Run) -> Iterator[Grouping]:
    """Where the run ends if it assigns by Manhattan distance, if that is somewhere else."""
    centers, last = run.rounds[0].centers, None
    if len(data.features) == 1:
        return
    for _ in range(len(run.rounds) + 2):  # with this distance it may never settle
        if (grouping := grouping_of(by_manhattan(data.points, centers))) == last:
            yield from {grouping} - {run.grouping}
            return
        last, centers = grouping, tuple(mean(data.points_of(each)) for each in grouping)


def _as_centroid(code: str, at: Point, what: str) -> kit.Mistake:
    return kit.Mistake(code, position(at), f"{say_point(at)} is {what}.")


def _distance_part(
    data: Dataset, runs: Sequence[Run], row: int, places: list[_Misplaced], strays: list[_Misplaced]
) -> kit.Part:
    label, point = data.labels[row], data.points[row]
    centers = [run.centroids[run.assignment[row]] for run in runs]

    def measured(code: str, at: Point, what: str) -> Slip:
        return code, distance(point, at), f"measures to {say_point(at)}, {what}."

    def distance_to(typed: kit.Number | kit.Point) -> kit.Number:
        return kit.Number(kit.exact.sqrt(squares_about([point], coordinates(typed))))

    added = "adds the absolute differences. Euclidean distance is the root of their squares' sum."
    slips = [
        *(measured(*each) for each in places),
        ("squared", squared_distance(point, centers[0]), "is the squared distance. Take its root."),
        ("used-manhattan", manhattan(point, centers[0]), added),
        *(measured(*each) for each in strays),
    ]
    return kit.part(
        "distance",
        f"Calculate the Euclidean distance from {label} to the centroid of its final cluster.",
        kit.Number(distance(point, centers[0])),
        also=(kit.Number(distance(point, center)) for center in centers[1:]),
        mistakes=diagnosed(slips),
        follow=kit.Follow(("centroid",), distance_to),
        possible=kit.between(0.01, max(math.dist(point, other) for other in data.points)),
    )


def _backward(given: Started, label: str) -> kit.Problem:
    """From two final clusters on a line, how far an observation can lie."""
    data, hidden = given.dataset(), given.row(label, "missing")
    fits = len(given.clusters) == 2 and len(data.features) == 1
    kit.require(fits, "missing", "needs two `clusters` of points with one value each")
    clusters = given.clusters_of(given.clusters, "clusters")
    own = int(hidden in clusters[1])
    known, far = data.points_of(others(clusters[own], hidden)), data.points_of(clusters[1 - own])
    kit.require(known, "missing", "must not be alone in its cluster")
    (rest,), (center,), size = mean(known), mean(far), len(known) + 1

    def limit_for(other: Any) -> Any:
        return (size * other + len(known) * rest) / (2 * size - 1)

    limit, rises = limit_for(center), rest < center
    (inner,), (outer,) = (max(known), min(far)) if rises else (min(known), max(far))
    low, high = (inner, outer) if rises else (outer, inner)
    kit.require(low < limit < high, "clusters", "must lie farther apart")
    slips = [
        (
            "fixed-centroid",
            (rest + center) / 2,
            f"uses {kit.say(rest)}, the mean without {label}, as its centroid. Include {label}.",
        ),
        (
            "nearest-neighbor",
            (low + high) / 2,
            "is the middle of the gap. Measure to the centroids.",
        ),
        (
            "nearest-neighbor",
            limit_for(outer),
            f"measures to {kit.say(outer)}, not to the centroid.",
        ),
    ]
    parts = [
        kit.part("other-centroid", f"Find the centroid of cluster {2 - own}.", kit.Number(center)),
        kit.part(
            "limit",
            f"Calculate the {'greatest' if rises else 'least'} value that {label} can have.",
            kit.Number(limit),
            mistakes=diagnosed(slips),
            follow=kit.Follow(
                ("other-centroid",), lambda typed: kit.Number(limit_for(typed.value))
            ),
            possible=kit.between(low, high),
        ),
    ]

    def stem(_: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            """{{ setting }} The k-means algorithm with $K = 2$ has converged to the clusters in the
            table. The value of {{ label }} is missing. An observation that is equally near both
            centroids stays where it is.""",
            setting=given.setting,
            label=label,
        )
        yield points_table(data, clusters, hidden=hidden)

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        moving = kit.maths(r"\frac{{{ xs|sum }} + x}{{ n }}", xs=[x for (x,) in known], n=size)
        lines = [
            kit.maths("{{ name }} = {{ moving }}", name=centroid_symbol(own), moving=moving),
            centroid_line(centroid_symbol(1 - own), far),
        ]
        how = kit.prose("Call the missing value $x$. Its own centroid depends on it.")
        yield kit.step("Find the centroids", how, kit.equations(lines), gives_answer=True)
        lines = [
            kit.maths("2x = {{ moving }} + {{ center }}", moving=moving, center=center),
            kit.maths("{{ n }} x = {{ total }}", n=2 * size - 1, total=(2 * size - 1) * limit),
            kit.maths("x {{ limit|equals }}", limit=limit),
        ]
        how = kit.prose(
            """At convergence, no observation is nearer to the other centroid than to its own. So
            the limit is where $x$ lies halfway between the two."""
        )
        yield kit.step("Solve for the limit", how, kit.equations(lines), gives_answer=True)

    return kit.problem("K-means at convergence", stem, parts, working)


FAMILY = kit.Family(
    name="kmeans-converge",
    summary="The final clusters, a centroid, and a distance or the objective",
    given=Converging,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
