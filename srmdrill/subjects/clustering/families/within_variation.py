"""ISLR's objective, which is written over pairs of observations."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, positive, shared
from srmdrill.subjects.clustering.dataset import Dataset, others
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    manhattan,
    mean,
    pairwise_variation,
    squared_distance,
    sum_of_squares,
    wcss,
)
from srmdrill.subjects.clustering.kmeans.clustered import Clustered, draw_clustered
from srmdrill.subjects.clustering.kmeans.sums import (
    MANHATTAN,
    WCSS_MISTAKES,
    distance,
    one_cluster_slips,
    stands_out,
)
from srmdrill.subjects.clustering.working.display import plot, points_table, triangle
from srmdrill.subjects.clustering.working.kmeans_steps import centroid_line, squares_line, sum_line

VARIATION = r"W = \frac{1}{n} \sum_i \sum_j \lVert x_i - x_j \rVert^2"
MISTAKES = {
    "no-factor-2": "forgot the factor of 2, by counting each pair once",
    "no-1-over-n": "did not divide a cluster's pairwise total by its size",
    "one-cluster": WCSS_MISTAKES["one-cluster"],
    "unsquared": WCSS_MISTAKES["unsquared"],
    **shared("wrong-root", "squared", "used-manhattan"),
    "gap-for-value": "gave a distance from the mean in place of the value",
}
# (sizes, features, backward). Hard has too many pairs to list, or hides a value.
_FORMS: kit.Forms[tuple[tuple[int, ...], int, bool]] = {
    "easy": [((3, 2), 1, False), ((3, 3), 1, False)],
    "exam": [((3, 2), 2, False), ((4, 3), 2, False), ((3, 2, 2), 2, False)],
    "hard": [((6, 5, 1), 2, False), ((3, 3), 1, True), ((4, 2), 1, True)],
}
_MOST_PAIRED = 4  # a larger cluster is quicker by its centroid
_LEAST_GAP = 5  # of a hidden value from the others, for five whole options to fit on its side


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Clustered | None:
    given = draw_clustered(chance, *chance.form(_FORMS[difficulty]))
    if given is None:
        return None
    if given.hidden is None:  # asked twice, since both undivided slips are always whole
        return None if stands_out(chance, wcss(given.points, given.grouping)) else given
    (rest,) = mean([given.points[row] for row in others(given.grouping[0], given.hidden)])
    value, points = rest + chance.pick((-1, 1)) * chance.integer(_LEAST_GAP, 9), list(given.points)
    if rest.denominator > 1 or value < 0 or (value,) in points:
        return None
    points[given.hidden] = (value,)
    return kit.replace(given, points=tuple(points))


def pose(given: Clustered) -> kit.Problem:
    data, clusters, hidden = given.dataset(), given.grouping, given.hidden
    cluster, number = clusters[given.focus], given.focus + 1
    values = [pairwise_variation(data.points_of(each)) for each in clusters]
    own, whole = values[given.focus], sum(values, Fraction(0))
    if hidden is None:
        slips = _slips(data, [cluster])
        last = kit.part(
            "total-variation",
            "Calculate the total within-cluster variation.",
            kit.Number(whole),
            mistakes=lambda: diagnosed(_slips(data, clusters)),
            follow=kit.Follow(("variation",), lambda typed: kit.Number(typed.value + whole - own)),
            possible=kit.POSITIVE,
        )
    else:
        kit.require(len(data.features) == 1, "missing", "needs points with one value each")
        why = f"counts each pair outside cluster {number} once. The double sum counts it twice."
        slips, last = [("no-factor-2", (whole + own) / 2, why)], _value_part(data, cluster, hidden)
    first = kit.part(
        "variation",
        f"Calculate the within-cluster variation of cluster {number}.",
        kit.Number(own),
        mistakes=diagnosed(slips),
        possible=kit.POSITIVE,
    )

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        # Even an exam gives the formula, as other texts' variation is half as large.
        yield kit.prose(
            r"""{{ opening }} The within-cluster variation of a cluster of $n$ observations is
            ${{ formula }}$, where $i$ and $j$ each run over the whole cluster. {{ more }}""",
            opening=given.opening,
            formula=kit.maths(VARIATION),
            more="" if asked.is_exam else "Distance is Euclidean, and the total adds the clusters.",
        )
        yield points_table(data, clusters, hidden=hidden)
        if hidden is not None:
            yield kit.prose(
                """The value of {{ label }} is missing. It lies {{ side }} the centroid of cluster
                {{ number }}, and the total variation is {{ whole|shown }}.""",
                label=given.missing,
                side="above" if data.points[hidden] > mean(data.points_of(cluster)) else "below",
                number=number,
                whole=whole,
            )

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        for index, each in enumerate(clusters):
            if hidden not in each:
                yield _cluster_step(data, each, index + 1)
        if hidden is not None:
            yield from _backward_steps(data, cluster, number, hidden, whole)
            return
        lesson = kit.prose(
            """The pairwise variation is always twice the WCSS, the sum of squares about the
            centroids, so the two objectives have the same best clusters. Here the WCSS is
            {{ half|shown }}.""",
            half=whole / 2,
        )
        yield kit.step(
            "Add the clusters",
            "Each cluster has been divided by its own size, so the total is a plain sum.",
            kit.equations([sum_line(kit.maths("Total"), values)]),
            *(() if asked.is_exam else (plot(data, clusters), lesson)),
            gives_answer=True,
        )

    parts = [first] if hidden is None and len(clusters) == 1 else [first, last]
    return kit.problem("Within-cluster variation", stem, parts, working)


def _slips(data: Dataset, clusters: Sequence[Cluster]) -> list[Slip]:
    groups = list(map(data.points_of, clusters))
    values = list(map(pairwise_variation, groups))
    undivided = sum(value * len(group) for value, group in zip(values, groups, strict=True))
    pairs = [
        (Fraction(2, len(group)), *pair) for group in groups for pair in combinations(group, 2)
    ]
    plain = kit.exact.total(share * distance(a, b) for share, a, b in pairs)
    why = "Divide each cluster's sum by its number of observations."
    once = f"adds each pair's squared distance once and stops. {why} Then double it."
    return [
        (
            "no-factor-2",
            Fraction(sum(values), 2),
            "counts each pair once, which gives the sum of squares about the centroid. The double "
            "sum counts each pair in both orders, so double it.",
        ),
        ("no-1-over-n", undivided, f"adds the squared distances and stops. {why}"),
        ("no-1-over-n", Fraction(undivided, 2), once),
        ("unsquared", plain, "uses plain distances. Square each one."),
        *one_cluster_slips(data, clusters, values),
        ("used-manhattan", sum(share * manhattan(a, b) ** 2 for share, a, b in pairs), MANHATTAN),
    ]


def _cluster_step(data: Dataset, cluster: Cluster, number: int) -> kit.Step:
    points, name = data.points_of(cluster), kit.maths("W_{{ n }}", n=number)
    result = pairwise_variation(points)
    work: list[kit.Block]
    if len(cluster) == 1:
        how, work = "A lone observation is in no pair.", [kit.equations([sum_line(name, [result])])]
    elif len(cluster) > _MOST_PAIRED:
        how = "With many pairs, it is quicker to double the sum of squares about the centroid."
        lines = [centroid_line(kit.maths(r"\bar x"), points), squares_line(kit.maths("SS"), points)]
        doubled = kit.maths(r"2 \times {{ ss }}", ss=result / 2)
        work = [kit.equations([*lines, sum_line(name, [doubled], result)])]
    else:
        how = "Add each pair's squared distance, double for the two orders, and divide by the size."

        def entry(a: Cluster, b: Cluster) -> kit.Inline:
            return kit.say(squared_distance(data.points[a[0]], data.points[b[0]]))

        terms = [squared_distance(a, b) for a, b in combinations(points, 2)]
        formula = kit.maths(r"\frac{2 \times {{ xs|sum }}}{{ n }}", xs=terms, n=len(cluster))
        squared = triangle(data, [(row,) for row in cluster], entry, caption="Squared distances")
        work = [squared, kit.equations([sum_line(name, [formula], result)])]
    return kit.step(f"Find the variation of cluster {number}", how, *work, gives_answer=True)


def _value_part(data: Dataset, cluster: Cluster, hidden: int) -> kit.Part:
    label, (value,) = data.labels[hidden], data.points[hidden]
    known = data.points_of(others(cluster, hidden))
    (rest,) = mean(known)
    kit.require(value != rest, "missing", "must not lie at its cluster's centroid")
    side, gap = 1 if value > rest else -1, abs(value - rest)
    from_rest = f"{kit.say(rest)}, the mean of the cluster's known values"

    def value_for(variation: Fraction) -> kit.Number:
        squared = (variation / 2 - sum_of_squares(known)) * len(cluster) / len(known)
        return kit.Number(rest + side * kit.exact.sqrt(squared))

    slips: list[Slip] = [
        ("wrong-root", 2 * rest - value, "fits, but is on the wrong side of the centroid."),
        ("gap-for-value", gap, f"is only how far {label} lies from {from_rest}."),
        (
            "squared",
            rest + side * gap * gap,
            f"moves {kit.say(gap * gap)} from {from_rest}. Take the root of that.",
        ),
        (
            "no-factor-2",
            value_for(2 * pairwise_variation(data.points_of(cluster))).value,
            "takes the cluster's variation for its sum of squares. The variation is twice that, "
            "so halve it first.",
        ),
    ]

    # On the stated side and, as an untidy root would be ruled out on sight, as whole as the key.
    stated = kit.between(rest + 1) if side > 0 else kit.between(min(0, 2 * value), rest - 1)
    offered = kit.replace(stated, where=lambda each: each.value.is_Integer or value.denominator > 1)
    return kit.part(
        "missing",
        f"Find the value of {label}.",
        kit.Number(value),
        mistakes=diagnosed(positive(slips) if value > 0 else slips),
        follow=kit.Follow(("variation",), lambda typed: value_for(typed.value)),
        possible=offered if gap >= _LEAST_GAP else None,
    )


def _backward_steps(
    data: Dataset, cluster: Cluster, number: int, hidden: int, whole: Fraction
) -> Iterator[kit.Step]:
    known, (value,) = data.points_of(others(cluster, hidden)), data.points[hidden]
    (rest,), own = mean(known), pairwise_variation(data.points_of(cluster))
    line = kit.maths(
        "W_{{ n }} = {{ a }} - {{ b }} {{ w|equals }}", n=number, a=whole, b=whole - own, w=own
    )
    how = "Take the other clusters' variation from the total."
    title = f"Find the variation of cluster {number}"
    yield kit.step(title, how, kit.equations([line]), gives_answer=True)
    gap, squared = kit.maths("(x - {{ rest }})^2", rest=rest), (value - rest) ** 2
    lines = [
        centroid_line(kit.maths(r"\bar x"), known),
        squares_line(kit.maths("SS"), known),
        kit.maths(
            r"{{ ss }} + \frac{{ m }}{{ n }} {{ gap }} = {{ half }}",
            ss=sum_of_squares(known),
            m=len(known),
            n=len(cluster),
            gap=gap,
            half=own / 2,
        ),
        sum_line(gap, [squared]),
    ]
    yield kit.step(
        f"Solve for {data.labels[hidden]}",
        kit.prose(
            r"""Half of $W$ is the sum of squares about the centroid. Adding a value $x$ to $m$
            others with mean $\bar x$ raises their sum of squares by
            $\frac{m}{m + 1} (x - \bar x)^2$."""
        ),
        kit.equations(lines),
        kit.prose(
            r"""The roots are ${{ rest }} \pm \sqrt{{ squared }}$, and the one on the stated side of
            the centroid is $x {{ value|equals }}$.""",
            rest=rest,
            squared=squared,
            value=value,
        ),
        gives_answer=True,
    )


FAMILY = kit.Family(
    name="within-variation",
    summary="ISLR's pairwise within-cluster variation",
    given=Clustered,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Within-cluster variation": VARIATION, "Variation from the centroid": "W = 2 SS"},
)
