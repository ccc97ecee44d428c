"""The increase in WCSS that a merge causes, and the merge that Ward linkage makes next."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.fairness import clear_least
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import grouped
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy import cluster_distance
from srmdrill.subjects.clustering.hierarchy.cluster_distance import WrongMeasure, both, stage_of
from srmdrill.subjects.clustering.hierarchy.hidden_number import X, hidden_among
from srmdrill.subjects.clustering.kernel.agglomerative import linkage_distance
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    mean,
    squared_distance,
    sum_of_squares,
)
from srmdrill.subjects.clustering.working.display import data_block, points_table
from srmdrill.subjects.clustering.working.distances import rule, sentence, size_weight
from srmdrill.subjects.clustering.working.kmeans_steps import WCSS_RULE, centroid_line, wcss_steps
from srmdrill.subjects.clustering.working.merging import WARD_COST, WARD_NOTE
from srmdrill.subjects.clustering.working.stages import Stage, union

_TITLE = "Ward linkage"
MISTAKES = shared("wrong-pair", "wrong-root") | {
    "centroid-distance": "used the distance between centroids for the increase in WCSS",
    "merged-wcss": "gave the merged cluster's sum of squares, not the increase",
    "no-size-weight": "left out the weight for the clusters' sizes",
    "software-height": "gave the square root of twice the increase",
    "increase-only": "gave the increase, not the sum of squares that results",
    "before-merge": "gave the sum of squares before the merge",
    "other-centroid": "used the other cluster's centroid",
    "centroid-for-point": "gave a centroid in place of an observation",
}
# (cluster sizes, features). Easy prices one merge. Exam chooses one, where the sizes overrule the
# centroids. Hard carries the cost into the total or, on a line, works back from it.
_FORMS: dict[kit.Difficulty, list[tuple[tuple[int, ...], int]]] = {
    "easy": [((2, 2), 1), ((3, 1), 1), ((3, 2), 1)],
    "exam": [((3, 2, 1), 1), ((2, 2, 1), 2), ((4, 2, 1), 1), ((3, 2, 1), 2)],
    "hard": [((3, 2, 1), 2), ((2, 2, 2, 1), 2), ((3, 2), 1), ((2, 3), 1)],
}


class Warded(Points, frozen=True, kw_only=True):
    clusters: tuple[tuple[str, ...], ...]
    total: bool = False  # also ask for the whole WCSS after the next of several possible merges
    missing: str = ""  # on a line, the observation in cluster 2 whose value is shown as x


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Warded | None:
    sizes, dimensions = chance.form(_FORMS[difficulty])
    drawn = grouped(chance, sizes, dimensions, *((28, 3) if dimensions == 1 else (12, 2)))
    if drawn is None:
        return None
    points, labels = drawn
    hard, several = difficulty == "hard", len(sizes) > 2
    given = Warded(
        points=points,
        clusters=labels,
        total=hard and several,
        missing=chance.pick(labels[1]) if hard and not several else "",
        **story(chance, len(points), dimensions),
    )
    data, clusters = given.dataset(), given.clusters_of(labels, "clusters")
    nearest = stage_of(data, "centroid", clusters)
    if nearest.height < 3 or not clear_least(nearest.distances.values()):
        return None  # the clusters overlap, or no one pair is plainly the nearest
    cheapest = stage_of(data, "ward", clusters)
    if not several:
        cost = cheapest.height
        if hard:
            return None if kit.exact.exact_places(cost) is None else given
        # Two slips are roots, so a key that has just gained a digit is often the longest option.
        return None if kit.say(cost)[0] in "12" and chance.odds(0.8) else given
    # Were the sizes always to overrule the centroids, the nearest pair could be ruled out unseen.
    telling = cheapest.fused != nearest.fused or chance.odds(0.03)
    return given if telling and clear_least(cheapest.distances.values()) else None


def pose(given: Warded) -> kit.Problem:
    data, clusters = given.dataset(), given.clusters_of(given.clusters, "clusters")
    kit.require(len(clusters) >= 2, "clusters", "must hold at least two clusters")
    kit.require(len(clusters) > 2 or not given.total, "total", "needs at least three clusters")

    def opening(asked: kit.Asked) -> str:
        wcss = "WCSS is the within-cluster sum of squares." if asked.is_exam else WCSS_RULE
        least = " Ward linkage makes the merge that increases the WCSS least." * (len(clusters) > 2)
        return f"{given.setting} {cluster_distance.numbered(data, clusters)} {wcss}{least}".lstrip()

    if given.missing:
        return _backward(data, clusters, given.row(given.missing, "missing"), opening)
    stage, slips = stage_of(data, "ward", clusters), _slips(data)
    before = Fraction(sum(sum_of_squares(data.points_of(cluster)) for cluster in clusters))
    cost = stage.height

    def own_cost(formed: kit.Group) -> kit.Number | None:
        costs = {union(pair): each for pair, each in stage.distances.items()}
        return kit.Number(costs[formed.members]) if formed.members in costs else None

    if len(clusters) == 2:
        parts = _one_merge_parts(stage, slips, before)
    else:
        prompt = "Calculate the increase in the WCSS that the next merge causes."
        follow = kit.Follow(("next-cluster",), own_cost)
        parts = [
            cluster_distance.next_cluster_part(data, stage, slips[:2]),
            cluster_distance.next_height_part(
                "increase", prompt, data, "ward", stage, slips, follow=follow
            ),
        ]
    if given.total:
        parts.append(_total_part(data, stage, before, parts[1]))

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        step = cluster_distance.measure_step(data, "ward", clusters)
        lesson = () if asked.is_exam else _lesson(data, stage)
        yield kit.replace(step, method=WARD_COST, work=(*step.work, *lesson))
        if "wcss" in asked:
            yield from wcss_steps(data, clusters, asked=False)
            line = kit.maths(
                "WCSS = {{ a }} + {{ b }} {{ c|equals }}", a=before, b=cost, c=before + cost
            )
            how = "A merge adds its cost to the WCSS."
            yield kit.step("Add the increase", how, kit.equations([line]), gives_answer=True)

    return kit.problem(
        _TITLE, lambda asked: [sentence(opening(asked)), data_block(data, clusters)], parts, working
    )


def _slips(data: Dataset) -> list[WrongMeasure]:
    def weight(a: Cluster, b: Cluster) -> str:
        return f"({len(a)} × {len(b)})/({len(a)} + {len(b)})"

    def merged(a: Cluster, b: Cluster) -> str:
        return f"is the whole sum of squares of {data.name(union((a, b)))}"

    return [
        WrongMeasure(
            "centroid-distance",
            partial(linkage_distance, data.space, "centroid"),
            lambda a, b: (
                f"is the distance between the centroids of {both(data, (a, b))}. Square it, and "
                f"multiply by {weight(a, b)} for their sizes."
            ),
        ),
        WrongMeasure(
            "merged-wcss",
            lambda a, b: sum_of_squares(data.points_of(a + b)),
            lambda a, b: f"{merged(a, b)}. Subtract what the two clusters had before the merge.",
        ),
        WrongMeasure(
            "no-size-weight",
            lambda a, b: squared_distance(mean(data.points_of(a)), mean(data.points_of(b))),
            lambda a, b: (
                f"is the squared distance between the centroids of {both(data, (a, b))}. "
                f"Multiply it by {weight(a, b)} for their sizes."
            ),
        ),
        WrongMeasure(
            "software-height",
            lambda a, b: kit.exact.sqrt(2 * linkage_distance(data.space, "ward", a, b)),
            lambda a, b: f"is √(2 × increase), the height that some software draws. {rule('ward')}",
        ),
    ]


def _one_merge_parts(
    stage: Stage, slips: Sequence[WrongMeasure], before: Fraction
) -> list[kit.Part]:
    cost = stage.height
    why = "is the WCSS of the two separate clusters. Once merged, they share one centroid."
    return [
        kit.part(
            "wcss",
            "Calculate the WCSS after the two clusters are merged into one.",
            kit.Number(before + cost),
            mistakes=[kit.number_mistake("before-merge", before, why)],
        ),
        kit.part(
            "increase",
            "Calculate the Ward linkage between the two clusters: the increase in the WCSS that "
            "merging them causes.",
            kit.Number(cost),
            mistakes=lambda: (slip.at(*stage.fused) for slip in slips),
            follow=kit.Follow(("wcss",), lambda after: kit.Number(after.value - before)),
        ),
    ]


def _total_part(data: Dataset, stage: Stage, before: Fraction, cost_part: kit.Part) -> kit.Part:
    cost, advice = stage.height, f"Add the increase to the {kit.say(before)} before it."
    slips: list[Slip] = [
        ("increase-only", cost, f"is only the increase. {advice}"),
        ("before-merge", before, f"is the WCSS before {both(data, stage.fused)} merge."),
    ]
    slips += [
        (
            slip.code,
            slip.answer.value + before,
            kit.prose("adds the wrong increase: {{ why }}", why=slip.feedback),
        )
        for slip in cost_part.mistakes
        if isinstance(slip.answer, kit.Number) and slip.code != "software-height"
    ]
    return kit.part(
        "wcss",
        "Calculate the WCSS of the whole clustering after the next merge.",
        kit.Number(before + cost),
        mistakes=diagnosed(slips),
        follow=kit.Follow(("increase",), lambda increase: kit.Number(increase.value + before)),
    )


def _lesson(data: Dataset, stage: Stage) -> Iterator[kit.Block]:
    by_centroid = stage_of(data, "centroid", stage.clusters)
    nearest, gaps = by_centroid.fused, by_centroid.distances
    dearer = stage.distances[nearest] > stage.height
    if dearer and gaps[nearest] < gaps[stage.fused]:
        yield sentence(
            f"{both(data, nearest)} have the nearest centroids, but their sizes cost more."
        )
    yield WARD_NOTE


def _backward(
    data: Dataset, clusters: Sequence[Cluster], unknown: int, opening: Callable[[kit.Asked], str]
) -> kit.Problem:
    kit.require(len(data.features) == 1, "missing", "needs points on a line")
    kit.require(len(clusters) == 2, "missing", "needs exactly two clusters")
    a, b = clusters
    kit.require(unknown in b, "missing", "must be in the second cluster")
    (fixed,), (moved,) = mean(data.points_of(a)), mean(data.points_of(b))
    kit.require(fixed != moved, "missing", "needs clusters with different centroids")
    sign, side = (1, "greater") if moved > fixed else (-1, "less")
    weight = Fraction(len(a) * len(b), len(a) + len(b))
    cost = weight * (moved - fixed) ** 2
    known = [data.points[member][0] for member in b if member != unknown]
    advice = f"The increase is {weight} times the squared distance between the centroids."
    centers: list[Slip] = [
        ("no-size-weight", sign * kit.exact.sqrt(cost) + fixed, f"leaves out the sizes. {advice}"),
        ("wrong-root", 2 * fixed - moved, f"has cluster 2 on the wrong side of {kit.say(fixed)}."),
    ]
    swapped = f"takes the centroid of cluster 1, {kit.say(fixed)}, for that of cluster 2."

    def value(center: kit.Real) -> kit.Real:
        return kit.exact.exactly(center) * len(b) - sum(known)

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            """{{ opening }} Merging the two clusters would increase the WCSS by {{ cost|exact }}.
            The centroid of cluster 2 is {{ side }} than that of cluster 1.""",
            opening=opening(asked),
            cost=cost,
            side=side,
        )
        yield points_table(data, hidden=unknown, feature=0)

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        line = partial(kit.maths, w=size_weight(a, b), fixed=fixed, moved=moved, cost=cost)
        gap = line(r"\sqrt{ {{ cost }} \times {{ inverse }} }", inverse=1 / weight)
        lines = [
            centroid_line(kit.maths(r"\bar x_1"), data.points_of(a)),
            line(r"{{ w }} \times (\bar x_2 - {{ fixed }})^2 = {{ cost }}"),
            line(
                r"\bar x_2 = {{ fixed }} + {{ gap }} {{ moved|equals }}"
                if sign > 0
                else r"\bar x_2 = {{ fixed }} - {{ gap }} {{ moved|equals }}",
                gap=gap,
            ),
        ]
        how = kit.prose("{{ rule }} Take the solution on the stated side.", rule=WARD_COST)
        yield kit.step("Solve for the centroid", how, kit.equations(lines), gives_answer=True)
        line = partial(line, terms=[*known, X], n=len(b), known=sum(known), x=value(moved))
        lines = [
            line(r"\frac{{ terms|sum }}{{ n }} = {{ moved }}"),
            line(r"x = {{ n }} \times {{ moved }} - {{ known }} {{ x|equals }}"),
        ]
        method = "A centroid is the mean of its cluster."
        yield kit.step("Solve for the observation", method, kit.equations(lines), gives_answer=True)

    centroid_part = kit.part(
        "centroid",
        "Find the centroid of cluster 2.",
        kit.Number(moved),
        mistakes=diagnosed([*centers, ("other-centroid", fixed, swapped)]),
    )
    value_part = kit.part(
        "value",
        kit.prose("Calculate $x$."),
        kit.Number(value(moved)),
        mistakes=[
            *diagnosed((code, value(center), why) for code, center, why in centers),
            kit.number_mistake("centroid-for-point", moved, "is the centroid of cluster 2, not x."),
            kit.number_mistake("other-centroid", value(fixed), swapped),
        ],
        follow=kit.Follow(("centroid",), lambda center: kit.Number(value(center.value))),
        possible=hidden_among([point[0] for point in data.points], data.points[unknown][0]),
    )
    return kit.problem(_TITLE, stem, [centroid_part, value_part], working)


FAMILY = kit.Family(
    name="ward-merge",
    summary="The increase in WCSS, and Ward's next merge",
    given=Warded,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
