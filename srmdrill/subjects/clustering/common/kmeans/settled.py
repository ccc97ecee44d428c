"""Running backward, from two final clusters on a line to how far an observation can lie."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Any

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.kmeans.hidden_point import others
from srmdrill.subjects.clustering.common.kmeans.runs import Started
from srmdrill.subjects.clustering.common.kmeans.sums import diagnosed
from srmdrill.subjects.clustering.common.random_data import as_points, label_groups
from srmdrill.subjects.clustering.kernel.space import mean
from srmdrill.subjects.clustering.working.display import points_table
from srmdrill.subjects.clustering.working.kmeans_steps import centroid_line, centroid_symbol

LIMIT_MISTAKES = {
    "fixed-centroid": "forgot that a centroid moves with each of its observations",
    "nearest-neighbor": "measured to the nearest observation in place of the centroid",
}


def draw_settled(chance: kit.Chance) -> dict[str, Any]:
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


def limit_problem(given: Started, label: str) -> kit.Problem:
    data, (hidden,) = given.dataset(), given.cluster([label], "missing")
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
