"""One iteration of k-means, from an assignment or from centers."""

from collections.abc import Iterator, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed
from srmdrill.subjects.clustering.dataset import Dataset, position, say_point
from srmdrill.subjects.clustering.kernel.lloyd import Run, lloyd
from srmdrill.subjects.clustering.kernel.points import (
    Assignment,
    Point,
    grouping_of,
    mean,
    members,
    wcss,
)
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kmeans.hidden_point import (
    RECOVERY_MISTAKES,
    recovery_part,
    recovery_step,
)
from srmdrill.subjects.clustering.kmeans.runs import Started, by_manhattan, draw_start, is_clear
from srmdrill.subjects.clustering.kmeans.sums import (
    CENTROID_MISTAKES,
    WCSS,
    WCSS_MISTAKES,
    centroid_mistakes,
    coordinates,
    other_centroids,
    squares_about,
    stands_out,
    wcss_mistakes,
    wcss_of_partition,
    wcss_with,
)
from srmdrill.subjects.clustering.working.display import plot, points_table
from srmdrill.subjects.clustering.working.kmeans_steps import (
    centroids_step,
    lloyd_steps,
    wcss_rule,
    wcss_steps,
)

MISTAKES = {
    **WCSS_MISTAKES,
    **CENTROID_MISTAKES,
    **RECOVERY_MISTAKES,
    "stale-centroid": "kept an old centroid after its cluster had changed",
    "updated-each-point": "updated the centroids after each observation moved",
    "no-move": "left the observations in their starting clusters",
    "extra-iteration": "ran more iterations than were asked for",
}
# (observations, features, K, from centers, backward). Hard hides an observation, or has a move on
# which a wrong rule goes wrong.
_FORMS: kit.Forms[tuple[int, int, int, bool, bool]] = {
    "easy": [(5, 1, 2, False, False), (6, 1, 2, True, False)],
    "exam": [(5, 2, 2, False, False), (6, 2, 2, False, False), (6, 2, 2, True, False)],
    "hard": [(7, 2, 3, False, False), (8, 2, 3, True, False), (7, 2, 2, True, True)],
}
_WRONG_RULES = {"updated-each-point", "used-manhattan"}


class Stepping(Started, frozen=True, kw_only=True):
    missing: str = ""  # an observation to hide, and to find from its cluster's new centroid


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Stepping | None:
    count, dimensions, k, from_centers, backward = chance.form(_FORMS[difficulty])
    given = Stepping(**draw_start(chance, count, dimensions, k, from_centers))
    run = given.run(1)
    clusters = members(run.assignment, k)
    if run.converged or len(clusters[0]) < 2 + backward or max(map(len, clusters)) > count - 2:
        return None
    if not is_clear(run) or (dimensions == 1 and stands_out(chance, run.wcss)):
        return None
    if backward:
        return kit.replace(given, missing=given.names[chance.pick(clusters[0])])
    if difficulty == "hard" and _WRONG_RULES.isdisjoint(code for code, _, _ in _slips(given, run)):
        return None
    return given


def pose(given: Stepping) -> kit.Problem:
    data, start, runs = given.dataset(), given.start, given.runs(1)
    run = runs[0]
    centers, clusters = run.rounds[0].centers, members(run.assignment, given.k)
    stale = sum(map(squares_about, map(data.points_of, clusters), centers))
    why = f"measures from the old centroids, {kit.listed(map(say_point, centers))}."
    numbers: list[Slip] = [("stale-centroid", stale, f"{why} Find the new centroids first.")]
    partitions = []
    for code, other, why in _slips(given, run):
        partition = data.partition(grouping_of(other))
        row = next(row for row, own in enumerate(other) if own != run.assignment[row])
        fix = f"{data.labels[row]} is nearest to centroid {run.assignment[row] + 1}"
        fix += f", at {say_point(centers[run.assignment[row]])}."
        partitions.append(kit.Mistake(code, partition, f"{partition.text} come from {why} {fix}"))
        why = f"is the WCSS of {partition.text}, which come from {why}"
        numbers.append((code, wcss(data.points, partition.groups), why))

    def moved_by(typed: kit.Number | kit.Point) -> kit.Partition:
        places = [coordinates(typed), *centers[1:]]
        nearest = [
            kit.lowest(squares_about([point], at) for at in places)[0] for point in data.points
        ]
        return data.partition(grouping_of(nearest))

    moved = kit.part(
        "clusters",
        "Find the clusters after the first iteration.",
        data.partition(clusters),
        also=(data.partition(each.grouping) for each in runs),
        mistakes=partitions,
        follow=None if start is None else kit.Follow(("starting-centroid",), moved_by),
    )
    objective = kit.part(
        "wcss",
        f"Calculate the {WCSS} after the first iteration, about the new clusters' own centroids.",
        kit.Number(run.wcss),
        also=(kit.Number(each.wcss) for each in runs),
        mistakes=lambda: [*diagnosed(numbers), *wcss_mistakes(data, clusters)],
        follow=wcss_of_partition(data, "clusters"),
        possible=kit.POSITIVE,
    )
    if given.missing:
        return _backward(given, data, run, objective)
    if start is None:
        parts = [moved, _new_centroid_part(data, runs), objective]
    else:
        before = members(start, given.k)
        slips = [*centroid_mistakes(data, before[0]), *other_centroids(data, before[0], before)]
        prompt = "Find the starting centroid of cluster 1."
        first = kit.part("starting-centroid", prompt, position(centers[0]), mistakes=slips)
        parts = [first, moved, objective]

    def stem(asked: kit.Asked) -> list[kit.Block]:
        return [given.opening(asked, wcss_rule(asked)), given.shown(data)]

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from (kit.replace(step, gives_answer=True) for step in lloyd_steps(data, run, start))
        picture = plot(data, clusters, centers=run.centroids)
        yield centroids_step(data, clusters, picture, asked=True, title="Find the new centroids")
        *steps, last = wcss_steps(data, clusters)
        lesson = kit.prose(
            """About the old centroids, the same clusters have squares that add to {{ stale }}.
            Neither moving the observations nor moving the centroids can raise the total.""",
            stale=stale,
        )
        yield from (*steps, last if asked.is_exam else kit.replace(last, work=(*last.work, lesson)))

    return kit.problem("One iteration of k-means", stem, parts, working)


def _new_centroid_part(data: Dataset, runs: Sequence[Run]) -> kit.Part:
    old, clusters = runs[0].rounds[0].centers[0], runs[0].grouping
    (cluster,) = members(runs[0].assignment, 1)
    why = f"{say_point(old)} is the old centroid. The new one is the mean of {data.name(cluster)}."

    def centroid_in(typed: kit.Partition) -> kit.Number | kit.Point:
        own = max(typed.groups, key=lambda each: len(set(each) & set(cluster)))
        return position(mean(data.points_of(own)))

    return kit.part(
        "new-centroid",
        kit.prose("Find the new centroid of cluster 1, which started at {{ old|point }}.", old=old),
        position(runs[0].centroids[0]),
        also=(position(run.centroids[0]) for run in runs),
        mistakes=lambda: [
            kit.Mistake("stale-centroid", position(old), why),
            *centroid_mistakes(data, cluster),
            *other_centroids(data, cluster, clusters),
        ],
        follow=kit.Follow(("clusters",), centroid_in),
    )


def _backward(given: Stepping, data: Dataset, run: Run, objective: kit.Part) -> kit.Problem:
    hidden, clusters = given.row(given.missing, "missing"), members(run.assignment, given.k)
    own, rest = run.assignment[hidden], data.others(hidden)
    cluster, center = clusters[own], run.centroids[own]
    kit.require(given.centers and not run.tied, "missing", "needs `centers`, and no ties")
    kit.require(len(cluster) > 1, "missing", "must not be alone in its cluster")

    def slip(code: str, at: Point, assignment: Assignment, why: str) -> kit.Mistake:
        known = [data.points[row] for row in rest if assignment[row] == own]
        place = [(len(known) + 1) * x - sum(each[n] for each in known) for n, x in enumerate(at)]
        return kit.Mistake(code, position(place), f"{say_point(place)} comes from {why}")

    old, blocks = given.centers[own], by_manhattan(data.points, given.centers)
    found = recovery_part(
        data,
        cluster,
        hidden,
        slip("stale-centroid", old, run.assignment, "the starting centroid. Use the new one."),
        slip("used-manhattan", center, blocks, "assigning by Manhattan distance, not Euclidean."),
    )
    follow = kit.Follow(
        (found.id,), lambda typed: wcss_with(data, clusters, hidden, coordinates(typed))
    )

    def stem(asked: kit.Asked) -> list[kit.Block]:
        clue = kit.prose(
            """The entry for {{ label }} is missing. The first iteration puts it in cluster {{ n }},
            whose centroid then moves to {{ center|point }}. {{ rule }}""",
            label=given.missing,
            n=own + 1,
            center=center,
            rule=wcss_rule(asked),
        )
        return [given.opening(asked, clue), points_table(data, hidden=hidden)]

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        labels = tuple(data.labels[row] for row in rest)
        known = kit.replace(data, labels=labels, space=Space.of_points(data.points_of(rest)))
        first = lloyd(known.points, centers=given.centers, iterations=1)
        yield from lloyd_steps(known, first, None, asked=False)
        yield recovery_step(data, cluster, hidden)
        if "wcss" in asked:
            yield centroids_step(data, clusters, title="Find the new centroids")
            yield from wcss_steps(data, clusters)

    parts = [found, kit.replace(objective, follow=follow)]
    exam = kit.replace(found, possible=kit.between(min(0, *map(min, data.points))))
    return kit.problem("One iteration of k-means", stem, parts, working, exam=exam)


def _slips(given: Started, run: Run) -> list[tuple[str, Assignment, str]]:
    """Each wrong rule that changes the clusters: its code, its assignment and its diagnosis."""
    start, centers = given.start, run.rounds[0].centers
    slips = []
    if start is not None:
        slips += [
            ("no-move", start, "moving nothing. Each observation goes to the nearest centroid."),
            (
                "updated-each-point",
                _one_at_a_time(given.points, start),
                "updating the centroids after each move. Keep them fixed until all have moved.",
            ),
        ]
    slips += [
        (
            "used-manhattan",
            by_manhattan(given.points, centers),
            "Manhattan distance. Use Euclidean distance, which squares the differences.",
        ),
        (
            "extra-iteration",
            lloyd(given.points, assignment=run.assignment, iterations=1).assignment,
            "a second iteration. Only the first is asked for, with the starting centroids.",
        ),
    ]
    return [slip for slip in slips if grouping_of(slip[1]) != run.grouping]


def _one_at_a_time(points: Sequence[Point], start: Assignment) -> Assignment:
    current, wanted = list(start), lloyd(points, assignment=start, iterations=1).assignment
    for row, own in enumerate(start):
        if wanted[row] != own and current.count(own) > 1:
            current[row] = wanted[row]
            wanted = lloyd(points, assignment=current, iterations=1).assignment
    return tuple(current)


FAMILY = kit.Family(
    name="kmeans-step",
    summary="One iteration, from an assignment or from centers",
    given=Stepping,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
