"""Neighbors and clusters before and after standardizing, or a change of unit."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import isqrt

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.nearest_point import (
    clear_nearest,
    distance_to_chosen,
    distances_from,
    manhattan_slip,
    nearest,
    nearest_part,
)
from srmdrill.subjects.clustering.common.random_data import as_points, scattered
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import LINKAGE_SLIPS, building_steps
from srmdrill.subjects.clustering.hierarchy.cuts import cut_part
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate
from srmdrill.subjects.clustering.kernel.points import Point, mean, squared_distance, variances
from srmdrill.subjects.clustering.working.display import data_block
from srmdrill.subjects.clustering.working.distances import convention, distance_line, linkage_name
from srmdrill.subjects.clustering.working.finished_tree import count_cut_step, with_lesson

MISTAKES = LINKAGE_SLIPS | {
    "unscaled": "kept the result from the original units",
    "n-for-n-1": "divided by n, not n − 1, for the standard deviation",
    "variance-for-sd": "divided by the variance in place of the standard deviation",
    "factor-unsquared": "scaled a squared difference by the factor, not by its square",
    **shared("squared", "used-manhattan"),
    "wrong-feature": "rescaled the wrong feature",
}
# Easy changes a unit, exam standardizes, and hard goes on to cluster, or finds the unit.
_FORMS: dict[kit.Difficulty, list[tuple[str, int]]] = {
    "easy": [("unit", 4), ("unit", 5)],
    "exam": [("standardize", 4), ("standardize", 5)],
    "hard": [("cluster", 5), ("balance", 4)],
}
_TITLE = "Scaling the features"
_LESSON = "The feature with the widest spread dominates a distance, so the units matter."
_REMEASURE = "Rescale each difference, and then square, add and take the root."


class Rescaled(Points, frozen=True, kw_only=True):
    target: str = ""  # whose nearest neighbor is asked for
    factor: Fraction | None = None  # multiplies the first feature, in place of standardizing
    rivals: tuple[str, ...] = ()  # two that the factor, now asked for, puts equally far away
    k: int = 0  # asks for this many clusters, in place of a neighbor
    linkage: Linkage = "complete"

    @property
    def when(self) -> str:
        standardized = self.factor is None
        return "after every feature is standardized" if standardized else "after the change of unit"

    def rescaled(self) -> Dataset:
        if self.factor is None:
            kit.require(all(variances(self.points)), "points", "must vary in every feature")
            return self.dataset(standardize=True)
        kit.require(self.factor > 0, "factor", "must be positive")
        points = tuple((first * self.factor, *rest) for first, *rest in self.points)
        return kit.replace(self, points=points).dataset()


@cache
def _neat_columns(size: int) -> list[tuple[int, ...]]:
    """Digits, no three alike, whose sample standard deviation is a multiple of a half."""
    columns = []
    for column in combinations_with_replacement(range(10), size):
        spread = 4 * (size * sum(x * x for x in column) - sum(column) ** 2) * size * (size - 1)
        halves, rest = divmod(isqrt(spread), size * (size - 1))
        neat = isqrt(spread) ** 2 == spread and not rest
        if neat and halves > 2 and len(set(column)) >= size - 1:
            columns.append(column)
    return columns


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Rescaled | None:
    kind, size = chance.form(_FORMS[difficulty])
    target, *rivals = chance.sample(range(size), 3)
    rows = scattered(chance, size, 2, 9, 1)
    if kind in ("standardize", "cluster"):
        first, second = (chance.shuffled(chance.pick(_neat_columns(size))) for _ in range(2))
        unit = chance.pick((5, 10, 20))
        rows = as_points((unit * (x + 1), y + 1) for x, y in zip(first, second, strict=True))
    given = Rescaled(points=rows, **story(chance, size, 2))
    if len(set(rows)) < size:
        return None
    if kind == "cluster":
        given = kit.replace(given, k=2)
        both = given.dataset(), given.rescaled()
        old, new = (agglomerate(data.space, given.linkage).cut_to(2) for data in both)
        return given if old != new and all(clear_merges(d, given.linkage) for d in both) else None
    given = kit.replace(given, target=given.names[target])
    if kind == "balance":
        gaps = [abs(a - b) for row in rivals for a, b in zip(rows[row], rows[target], strict=True)]
        crossing = (
            (gaps[0] - gaps[2]) * (gaps[1] - gaps[3]) < 0 and min(gaps[:2]) and gaps[0] != gaps[3]
        )
        names = tuple(sorted(given.names[row] for row in rivals))
        return kit.replace(given, rivals=names) if crossing else None
    if kind == "unit":
        factor = chance.pick((Fraction(3), Fraction(4), Fraction(10), Fraction(1, 10)))
        stretch = 10 if factor < 1 else 1
        given = kit.replace(given, factor=factor, points=tuple((x * stretch, y) for x, y in rows))
    before, after = given.dataset(), given.rescaled()
    clear = clear_nearest(before, target) and clear_nearest(after, target)
    return given if clear and nearest(before, target) != nearest(after, target) else None


def pose(given: Rescaled) -> kit.Problem:
    kit.require(len(given.points[0]) > 1, "points", "must have two or more features")
    if given.rivals:
        return _backward(given, given.target, given.rivals)
    return (_clusters if given.k else _neighbors)(given, given.dataset(), given.rescaled())


def _stem(given: Rescaled, asked: kit.Asked, how: kit.Text) -> Iterator[kit.Block]:
    data = given.dataset()
    if given.factor is not None:
        does = "multiplies" if given.factor >= 1 else "divides"
        amount = kit.say(max(given.factor, 1 / given.factor))
        change = f"A change of unit {does} every value of {data.features[0]} by {amount}."
    elif not asked.is_exam:
        change = (
            "To standardize a feature, subtract its mean and divide by its sample standard "
            "deviation, which uses n − 1."
        )
    else:  # the divisor scales every distance alike, and so changes no cluster
        change = "" if given.k else "Standard deviations use the divisor n − 1."
    text = "{{ setting }} {{ how }} {{ change }}"
    yield kit.prose(text, setting=given.setting, how=how, change=change)
    yield data_block(data)


def _neighbors(given: Rescaled, before: Dataset, after: Dataset) -> kit.Problem:
    kit.require(given.target, "target", "must name an observation, unless `k` is given")
    target, label = given.row(given.target, "target"), given.target
    old, new = nearest(before, target)[0], nearest(after, target)[0]
    stale = "is nearest in the original units. Measure every distance again after rescaling."

    def slips() -> Iterator[Slip]:
        why = f"is the new distance to {before.labels[old]}, which {stale}"
        yield "unscaled", after.space.distance(target, old), why
        yield from _scaling_slips(given, given.points[target], given.points[new])
        distance = after.space.distance(target, new)
        yield "squared", distance * distance, "is the squared distance. Take the root."
        why = f"is the distance to {before.labels[old]} in the original units. Rescale first."
        yield "unscaled", before.space.distance(target, old), why
        why = "is the Manhattan distance. Square each difference, add, and take the root."
        yield "used-manhattan", after.measured_by("manhattan").space.distance(target, new), why

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        if not asked.is_exam:
            yield kit.step(
                "Measure in the original units",
                f"Find the distance from {label} to each of the others.",
                kit.equations([distance_line(before, target, old)]),
                *distances_from(target, {"Distance": before}),
                gives_answer=True,
            )
        yield _rescaling_step(given, after)
        measures = {"Distance": after} if asked.is_exam else {"Before": before, "After": after}
        line = kit.equations([_rescaled_line(given, after, target, new)])
        work = *distances_from(target, measures), line
        step = kit.step("Measure after rescaling", _REMEASURE, *work, gives_answer=True)
        yield with_lesson(step, asked, _LESSON)

    first = f"Which observation is nearest to {label} in the original units?"
    second = f"Which is nearest to {label} {given.when}?"
    neighbors = [("unscaled", old, stale), manhattan_slip(after, target)]
    parts = [
        nearest_part("nearest-before", first, before, target, [manhattan_slip(before, target)]),
        nearest_part("nearest-after", second, after, target, neighbors),
        kit.part(
            "distance-after",
            f"Calculate the distance from {label} to its nearest neighbor {given.when}.",
            kit.Number(after.space.distance(target, new)),
            mistakes=lambda: diagnosed(slips()),
            follow=distance_to_chosen(after, target, "nearest-after"),
            possible=kit.POSITIVE,
        ),
    ]
    how = "Distance is Euclidean."
    return kit.problem(_TITLE, lambda asked: _stem(given, asked, how), parts, steps)


def _clusters(given: Rescaled, before: Dataset, after: Dataset) -> kit.Problem:
    k, linkage = given.k, given.linkage
    kit.require(2 <= k < given.size, "k", f"must be from 2 to {given.size - 1}")
    old, new = (agglomerate(data.space, linkage) for data in (before, after))
    kept = before.partition(old.cut_to(k))
    why = f"{kept.text} comes from the original units. Rescale first."

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        if not asked.is_exam:
            for step in building_steps(before, linkage, old, 0):
                yield kit.replace(step, title="Measure in the original units")
            yield kit.replace(count_cut_step(before, old, k), title="Cluster in the original units")
        yield _rescaling_step(given, after)
        first, *rest = building_steps(after, linkage, new, given.size - k)
        example = kit.equations([_rescaled_line(given, after, 0, 1)])
        yield kit.step("Measure after rescaling", _REMEASURE, example, *first.work[1:])
        yield from rest
        yield with_lesson(count_cut_step(after, new, k), asked, _LESSON)

    give, stale = f"Give the {k} clusters", kit.Mistake("unscaled", kept, why)
    parts = [
        cut_part("clusters-before", f"{give} in the original units.", before, linkage, k),
        cut_part("clusters-after", f"{give} {given.when}.", after, linkage, k, stale),
    ]

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        how = f"They are clustered with {linkage_name(linkage)} and Euclidean distance."
        return _stem(given, asked, how + convention(linkage, is_exam=asked.is_exam))

    return kit.problem(_TITLE, stem, parts, steps)


def _scaling_slips(given: Rescaled, a: Point, b: Point) -> Iterator[Slip]:
    def weighted(weights: list[Fraction]) -> kit.Real:
        return kit.exact.sqrt(squared_distance(a, b, weights))

    if given.factor is not None:
        why = "rescales the first difference after squaring it. Rescale it first, and then square."
        yield "factor-unsquared", weighted([given.factor, *[Fraction(1)] * (len(a) - 1)]), why
        return
    n, spreads = given.size, variances(given.points)
    why = f"comes from dividing by n = {n} in the standard deviations. Divide by {n - 1}."
    yield "n-for-n-1", weighted([n / (spread * (n - 1)) for spread in spreads]), why
    why = "divides each difference by the variance. Divide by its root, the standard deviation."
    yield "variance-for-sd", weighted([1 / spread**2 for spread in spreads]), why


def _rescaling_step(given: Rescaled, after: Dataset) -> kit.Step:
    if given.factor is not None:
        return kit.step("Change the unit", "Only the first feature changes.", data_block(after))
    line = r"s_{{ j }} = \sqrt{\frac{{ gaps|squared|sum }}{{ df }}} {{ s|equals }}"
    lines = []
    for j, (center, variance) in enumerate(
        zip(mean(given.points), variances(given.points), strict=True), 1
    ):
        gaps = [point[j - 1] - center for point in given.points]
        lines.append(kit.maths(r"\bar x_{{ j }} {{ center|equals }}", j=j, center=center))
        lines.append(kit.maths(line, j=j, gaps=gaps, df=given.size - 1, s=kit.exact.sqrt(variance)))
    how = kit.prose(
        "For each feature, add the squared deviations from its mean, divide by $n - 1$ and take "
        "the root. The means cancel in every difference, so z-scores are not needed."
    )
    return kit.step("Find the standard deviations", how, kit.equations(lines))


def _rescaled_line(given: Rescaled, after: Dataset, i: int, j: int) -> kit.Node:
    if given.factor is not None:
        return distance_line(after, i, j)
    gaps = [
        kit.maths(r"\frac{ {{ a }} - {{ b }} }{{ s }}", a=a, b=b, s=kit.exact.sqrt(spread))
        for a, b, spread in zip(
            given.points[i], given.points[j], variances(given.points), strict=True
        )
    ]
    line = r"{{ d }} = \sqrt{{ gaps|squared|sum }} {{ distance|equals }}"
    return kit.maths(line, d=after.d((i,), (j,)), gaps=gaps, distance=after.space.distance(i, j))


def _backward(given: Points, label: str, labels: Sequence[str]) -> kit.Problem:
    """Squared distances are linear in c², so at most one positive c makes two of them equal."""
    data, target = given.dataset(), given.row(label, "target")
    rivals = given.cluster(labels, "rivals")
    two_others = len(rivals) == 2 and target not in rivals
    kit.require(two_others, "rivals", "must name two other observations")
    kit.require(len(data.features) == 2, "rivals", "needs `points` with two features")
    gaps = {
        row: [abs(x - y) for x, y in zip(data.points[row], data.points[target], strict=True)]
        for row in rivals
    }
    (wide, low), (narrow, high) = sorted(gaps.values(), reverse=True)
    kit.require(wide > narrow and high > low, "rivals", "must each be the nearer in one feature")
    squared = (high**2 - low**2) / (wide**2 - narrow**2)
    factor = kit.exact.sqrt(squared)
    unsquared = "is c². The factor is squared along with the difference, so take the root."
    inverted = f"is the factor for {data.features[1]}. Take its reciprocal."
    manhattan = "balances the Manhattan distances. Square each difference."

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        line = r"{{ d|squared }} = {{ x }}^2 \times c^2 + {{ y }}^2"
        yield kit.step(
            "Write the two squared distances",
            kit.prose("Multiplying a feature by $c$ multiplies each difference in it by $c$."),
            kit.equations(
                kit.maths(line, d=data.d((target,), (row,)), x=x, y=y)
                for row, (x, y) in gaps.items()
            ),
        )
        line = r"c^2 = \frac{ {{ a }} - {{ b }} }{ {{ x }} - {{ y }} } {{ squared|equals }}"
        solved = [
            kit.maths(line, a=high**2, b=low**2, x=wide**2, y=narrow**2, squared=squared),
            kit.maths("c {{ factor|equals }}", factor=factor),
        ]
        how = "Set them equal, and solve for the positive factor."
        step = kit.step("Solve for c", how, kit.equations(solved), gives_answer=True)
        winner = data.labels[min(gaps, key=gaps.__getitem__)]
        yield with_lesson(step, asked, f"With any larger factor, {winner} is the nearer. {_LESSON}")

    opening = kit.prose(
        "{{ setting }} Distance is Euclidean. A change of unit multiplies every value of "
        "{{ feature }} by a positive factor $c$.",
        setting=given.setting,
        feature=data.features[0],
    )
    prompt = "Find the value of $c$ at which {{ label }} is equally far from {{ rivals }}."
    part = kit.part(
        "balancing-factor",
        kit.prose(prompt, label=label, rivals=labels),
        kit.Number(factor),
        mistakes=[
            kit.number_mistake("factor-unsquared", squared, unsquared),
            kit.number_mistake("wrong-feature", kit.exact.sqrt(1 / squared), inverted),
            kit.number_mistake("used-manhattan", (high - low) / (wide - narrow), manhattan),
        ],
        possible=kit.POSITIVE,
    )
    return kit.problem(_TITLE, [opening, data_block(data)], [part], steps)


FAMILY = kit.Family(
    name="scaling",
    summary="Neighbors and clusters before and after standardizing or a change of unit",
    given=Rescaled,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Sample standard deviation": r"s = \sqrt{\frac{\sum_i (x_i - \bar x)^2}{n - 1}}",
        "Standardized value": r"z = \frac{x - \bar x}{s}",
    },
    in_syllabus=lambda given: given.linkage != "ward",
)
