"""Centroids, each cluster's sum of squares, and the total."""

from collections.abc import Iterator, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import Slip
from srmdrill.subjects.clustering.dataset import others, position, say_point
from srmdrill.subjects.clustering.kernel.points import Cluster, mean, sum_of_squares, wcss
from srmdrill.subjects.clustering.kmeans.clustered import Clustered, draw_clustered
from srmdrill.subjects.clustering.kmeans.hidden_point import (
    RECOVERY_MISTAKES,
    recovery_part,
    recovery_step,
)
from srmdrill.subjects.clustering.kmeans.sums import (
    CENTROID_MISTAKES,
    WCSS,
    WCSS_MISTAKES,
    centroid_mistakes,
    coordinates,
    other_centroids,
    squares_about,
    wcss_mistakes,
)
from srmdrill.subjects.clustering.working.display import plot, points_table
from srmdrill.subjects.clustering.working.kmeans_steps import centroids_step, wcss_rule, wcss_steps

MISTAKES = {
    **WCSS_MISTAKES,
    **CENTROID_MISTAKES,
    **RECOVERY_MISTAKES,
    "left-out": "left the missing observation out of a sum of squares",
}
# (sizes, features, backward). Easy keeps to a line. Hard has three clusters, whose centroids are
# rarely whole, or hides an observation.
_FORMS: kit.Forms[tuple[tuple[int, ...], int, bool]] = {
    "easy": [(sizes, 1, False) for sizes in ((3, 2), (3, 3), (4, 2))],
    "exam": [(sizes, 2, False) for sizes in ((3, 2), (4, 2), (3, 4))],
    "hard": [((3, 4, 2), 2, False), ((4, 3, 1), 2, False), ((4, 3), 2, True), ((5, 2), 2, True)],
}


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Clustered | None:
    return draw_clustered(chance, *chance.form(_FORMS[difficulty]))


def pose(given: Clustered) -> kit.Problem:
    data, clusters, hidden = given.dataset(), given.grouping, given.hidden
    cluster, name = clusters[given.focus], f"cluster {given.focus + 1}"
    points = data.points_of(cluster)
    center, own, whole = mean(points), sum_of_squares(points), wcss(data.points, clusters)
    centers = [mean(data.points_of(each)) for each in clusters]

    def own_after(first: kit.Number | kit.Point) -> kit.Number:
        if hidden is None:
            return kit.Number(squares_about(points, coordinates(first)))
        known = data.points_of(others(cluster, hidden))
        return kit.Number(squares_about([*known, coordinates(first)], center))

    def mistakes(summed: Sequence[Cluster]) -> list[kit.Mistake]:
        grand, right = mean(data.points), wcss(data.points, tuple(summed))
        fix = "Measure each observation from its own cluster's centroid."
        spread = sum(squares_about(data.points_of(each), grand) for each in summed)
        why = f"measures from {say_point(grand)}, the mean of all the data. {fix}"
        slips: list[Slip] = [("grand-mean", spread, why)]
        if hidden is not None:
            why = f"leaves out {given.missing}. Recover it from the centroid, and add its term."
            slips.append(("left-out", right - squares_about([data.points[hidden]], center), why))
        for at in centers:
            why = f"measures {name} from {say_point(at)}, another cluster's centroid. {fix}"
            slips.append(("wrong-centroid", right - own + squares_about(points, at), why))
        return wcss_mistakes(data, summed, *slips)

    if hidden is None:
        slips = [*centroid_mistakes(data, cluster), *other_centroids(data, cluster, clusters)]
        first = kit.part(
            "centroid", f"Find the centroid of {name}.", position(center), mistakes=slips
        )
    else:
        first = recovery_part(data, cluster, hidden)
    within = kit.part(
        "cluster-squares",
        f"Calculate the sum of squares within {name}.",
        kit.Number(own),
        mistakes=lambda: mistakes([cluster]),
        follow=kit.Follow((first.id,), own_after),
        possible=kit.POSITIVE,
    )
    total = kit.part(
        "wcss",
        f"Calculate the {WCSS}.",
        kit.Number(whole),
        mistakes=lambda: mistakes(clusters),
        follow=kit.Follow((within.id,), lambda typed: kit.Number(typed.value + whole - own)),
        possible=kit.POSITIVE,
    )

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        clue = given.missing and kit.prose(
            "{{ label }} is missing, but the centroid of {{ name }} is {{ at|point }}.",
            label=given.missing,
            name=name,
            at=center,
        )
        rule = wcss_rule(asked)
        yield kit.prose(
            "{{ text }} {{ clue }} {{ rule }}", text=given.opening, clue=clue, rule=rule
        )
        yield points_table(data, clusters, hidden=hidden)

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        if hidden is not None:
            yield recovery_step(data, cluster, hidden)
        yield centroids_step(data, clusters, plot(data, clusters, centers=centers), asked=True)
        yield from wcss_steps(data, clusters)

    parts = [first, within, total] if len(clusters) > 1 else [first, within]
    return kit.problem("Within-cluster sum of squares", stem, parts, working)


FAMILY = kit.Family(
    name="wcss",
    summary="Centroids, each cluster's sum of squares, and the total",
    given=Clustered,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Centroid of n observations": r"\bar x = \frac{1}{n} \sum_i x_i",
        "A cluster's sum of squares": r"SS = \sum_i \lVert x_i - \bar x \rVert^2",
        "Total within-cluster sum of squares": r"WCSS = \sum_{k=1}^K SS_k",
    },
)
