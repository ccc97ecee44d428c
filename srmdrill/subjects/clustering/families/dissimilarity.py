"""Euclidean, Manhattan and correlation distance, compared on the same observations."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import spelled, story
from srmdrill.subjects.clustering.common.fairness import apart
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
from srmdrill.subjects.clustering.kernel.points import Point, correlation, squared_distance
from srmdrill.subjects.clustering.working.display import cell, data_block, points_table
from srmdrill.subjects.clustering.working.distances import METRIC_METHODS, distance_line
from srmdrill.subjects.clustering.working.finished_tree import with_lesson

CORRELATION = r"r = \frac{\sum u v}{\sqrt{\sum u^2 \times \sum v^2}}"
MISTAKES = {
    **shared("used-euclidean", "used-manhattan", "wrong-neighbor"),
    "squared-differences": "squared the differences for a Manhattan distance",
    "signed-differences": "added differences without dropping their signs",
    "r-for-distance": "gave the correlation r in place of 1 − r",
    "sign-of-r": "dropped the sign of a negative correlation",
    "r-squared": "used r² in place of r",
    "uncentered": "left out the means when finding a correlation",
    "same-shift": "took perfectly correlated profiles to be parallel",
    "same-ratio": "took perfectly correlated profiles to be proportional",
}
# (observations, features, metric). Hard has longer profiles, or runs back from a distance of 0.
_FORMS: dict[kit.Difficulty, list[tuple[int, int, Literal["manhattan", "correlation"]]]] = {
    "easy": [(4, 2, "manhattan"), (4, 3, "manhattan")],
    "exam": [(4, 4, "correlation"), (4, 3, "correlation")],
    "hard": [(4, 5, "correlation"), (2, 4, "correlation")],
}
_PROFILES = (
    "A retailer's insurer counts the claims at {count} stores in each period.",
    "A health plan counts the admissions at {count} hospitals in each period.",
    "A reinsurer tracks the large losses on {count} treaties in each period.",
    "A life insurer records the lapses at {count} agencies in each period.",
)
_RULES = {
    "manhattan": "Manhattan distance adds the absolute differences in the features.",
    "correlation": "Correlation distance is 1 − r, where r is the correlation between two "
    "observations' values across the features.",
}
_LESSONS = {
    "manhattan": "Squaring makes Euclidean distance weigh one large difference more than several "
    "small ones.",
    "correlation": "Euclidean distance compares levels. Correlation distance compares only the "
    "shapes of the profiles.",
}
_TITLE = "Choosing a dissimilarity"


class Compared(Points, frozen=True, kw_only=True):
    target: str
    metric: Literal["manhattan", "correlation"] = "correlation"  # compared with Euclidean
    missing: str = ""  # at correlation distance 0 from the target; its last value is asked for


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Compared | None:
    size, width, metric = chance.form(_FORMS[difficulty])
    words = story(chance, size, min(width, 3))
    if metric == "correlation":
        words["setting"] = chance.pick(_PROFILES).format(count=spelled(size))
        words["features"] = tuple(f"Period {number + 1}" for number in range(width))
    if size == 2:
        shape = chance.sample(range(8), width)
        slopes, starts = chance.sample(range(1, 5), 2), chance.sample(range(1, 13), 2)
        lines = ([a * x + b for x in shape] for a, b in zip(slopes, starts, strict=True))
        if slopes[0] * starts[1] == slopes[1] * starts[0]:
            return None
        return Compared(points=as_points(lines), target="A", missing="B", **words)
    # Between digits, a Manhattan distance or an r of three values is mostly one of a few numbers.
    high = chance.integer(9, 40) if metric == "manhattan" else 18 if width == 3 else 9
    points, target = scattered(chance, size, width, high, 1), chance.integer(0, size - 1)
    if metric == "correlation":  # whole means keep the arithmetic short
        points = tuple((*row[:-1], row[-1] + -sum(row) % width) for row in points)
        if len(set(points)) < size or any(len(set(row)) == 1 for row in points):
            return None
    given = Compared(points=points, target="ABCD"[target], metric=metric, **words)
    plain, data = given.dataset(), given.dataset(metric)
    lengths, distances = (each.space.estimates[target] for each in (plain, data))
    rows = data.others(target)
    asked = distances[min(rows, key=lengths.__getitem__)]
    least = min(distances[row] for row in rows)
    # Near 0 or 2, most options on one side would be impossible. The other profile must look alike.
    plausible = 0.25 < asked < 1.6 and apart(asked, 1, 1e-9) and least < 0.4
    if asked == least or not (plausible or metric == "manhattan"):
        return None
    return given if all(clear_nearest(each, target) for each in (plain, data)) else None


def pose(given: Compared) -> kit.Problem:
    target, label, metric = given.row(given.target, "target"), given.target, given.metric
    if metric == "correlation":
        varied = all(len(set(point)) > 1 for point in given.points)
        kit.require(varied, "points", "must each vary across the features, to have a correlation")
    if given.missing:
        return _backward(given, target)
    plain, data = given.dataset(), given.dataset(metric)
    name = "Manhattan" if metric == "manhattan" else metric
    close = nearest(plain, target)
    slips = [("used-euclidean", close[0], f"is nearest by Euclidean distance. {_RULES[metric]}")]
    if metric == "correlation":
        opposite = max(data.others(target), key=lambda row: data.space.distance(target, row))
        why = "has the least correlation r. The distance is 1 − r, so the greatest r is nearest."
        slips.append(("r-for-distance", opposite, why))

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        # Texts differ on how a correlation becomes a distance.
        rule = "" if asked.is_exam and metric == "manhattan" else _RULES[metric]
        if given.setting or rule:
            yield kit.prose("{{ setting }} {{ rule }}", setting=given.setting, rule=rule)
        yield data_block(plain)

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        yield kit.step(
            "Find the Euclidean distances",
            METRIC_METHODS["euclidean"],
            kit.equations([distance_line(plain, target, close[0])]),
            *distances_from(target, {"Euclidean": plain}),
            gives_answer=not asked.is_exam,
        )
        rows = close if asked.is_exam else data.others(target)
        how, line = kit.prose("{{ rule }}", rule=_RULES[metric]), distance_line
        if metric == "correlation":
            yield _centering_step(data, sorted([target, *rows]))
            how = kit.prose(
                "For centered profiles $u$ and $v$, ${{ it }}$.", it=kit.maths(CORRELATION)
            )
            line = _correlation_line
        work: list[kit.Block] = [kit.equations(line(data, target, row) for row in rows)]
        if not asked.is_exam:
            work += distances_from(target, {"Euclidean": plain, name.capitalize(): data})
        title = f"Find the {name} distance{'s' * (len(rows) > 1)}"
        yield with_lesson(kit.step(title, how, *work, gives_answer=True), asked, _LESSONS[metric])

    possible = kit.between(0, 2) if metric == "correlation" else given.whole_within(kit.POSITIVE)
    wrong = diagnosed(_slips(plain, data, target, close[0]))
    # A range is blamed on its first slip, which should be one that a student would not notice.
    wrong.sort(key=lambda each: not 0 < float(each.answer.numbers[0]) < possible.high - 1e-9)
    which = f"Which observation is nearest to {label} by Euclidean distance?"
    parts = [
        nearest_part("nearest-euclidean", which, plain, target, [manhattan_slip(plain, target)]),
        nearest_part(
            "nearest-other", f"Which is nearest to {label} by {name} distance?", data, target, slips
        ),
        kit.part(
            "other-distance",
            f"Take the observation that is nearest to {label} by Euclidean distance. Calculate its "
            f"{name} distance from {label}.",
            kit.Number(data.space.distance(target, close[0])),
            also=(kit.Number(data.space.distance(target, row)) for row in close),
            mistakes=wrong,
            follow=distance_to_chosen(data, target, "nearest-euclidean"),
            possible=possible,
        ),
    ]
    return kit.problem(_TITLE, stem, parts, steps)


def _slips(plain: Dataset, data: Dataset, target: int, close: int) -> Iterator[Slip]:
    a, b, length = data.points[target], data.points[close], plain.space.distance(target, close)
    if data.metric == "manhattan":
        why = "adds squared differences. Add their absolute values."
        yield "squared-differences", squared_distance(a, b), why
        why = "lets differences cancel. Drop their signs."
        yield "signed-differences", abs(sum(a) - sum(b)), why
    else:
        r = correlation(a, b)
        yield "r-for-distance", r, "is the correlation r. The distance is 1 − r."
        why = f"drops the sign of r = {kit.say(r)}. Opposite profiles are far apart."
        yield "sign-of-r", 1 - abs(r), why
        yield "r-squared", 1 - r * r, f"is 1 − r². Subtract r itself, which is {kit.say(r)}."
        cosine = _dot(a, b) / kit.exact.sqrt(_dot(a, a) * _dot(b, b))
        why = "uses the raw values. Subtract each profile's own mean first."
        yield "uncentered", 1 - cosine, why
    yield "used-euclidean", length, f"is the Euclidean distance. {_RULES[data.metric]}"
    instead = f"By Euclidean distance, {data.labels[close]} is nearest."
    for row in data.others(target):
        why = f"is the distance to {data.labels[row]}. {instead}"
        yield "wrong-neighbor", data.space.distance(target, row), why


def _dot(a: Point, b: Point) -> Fraction:
    return sum((x * y for x, y in zip(a, b, strict=True)), Fraction(0))


def _centered(point: Point) -> Point:
    return tuple(value - sum(point, Fraction(0)) / len(point) for value in point)


def _centering_step(data: Dataset, members: list[int]) -> kit.Step:
    rows = []
    for member in members:
        u = _centered(data.points[member])
        center, profile = data.points[member][0] - u[0], kit.maths("{{ u|point }}", u=u)
        rows.append([data.labels[member], cell(center), profile, cell(_dot(u, u))])
    header = ["Observation", "Mean", "Centered profile", "Sum of squares"]
    how = "Subtract each observation's own mean from its values."
    return kit.step("Center each profile", how, kit.table(header, rows))


def _correlation_line(data: Dataset, i: int, j: int) -> kit.Node:
    u, v = _centered(data.points[i]), _centered(data.points[j])
    distance = data.space.distance(i, j)
    result = "{{ distance|equals }}" if distance.is_rational else r"\approx {{ distance|rounded }}"
    return kit.maths(
        r"{{ d }} = 1 - \frac{{ uv }}{\sqrt{ {{ uu }} \times {{ vv }} }} {{ result }}",
        d=data.d((i,), (j,)),
        uv=_dot(u, v),
        uu=_dot(u, u),
        vv=_dot(v, v),
        result=kit.maths(result, distance=distance),
    )


def _backward(given: Compared, target: int) -> kit.Problem:
    """With r = 1 one profile is a rising line in the other, and two known values fix that line."""
    kit.require(given.metric == "correlation", "missing", "needs correlation distance")
    data, row = given.dataset(), given.row(given.missing, "missing")
    a, b, label, hidden = data.points[target], data.points[row], given.target, given.missing
    kit.require(
        row != target and correlation(a, b) == 1, "missing", "must have r = 1 with `target`"
    )
    second = next((index for index, value in enumerate(a[:-1]) if value != a[0]), 0)
    kit.require(second, "target", "must have two different values before its last")
    slope = (b[second] - b[0]) / (a[second] - a[0])
    rule = "An r of 1 allows a shift and a stretch: "
    rule += f"{hidden} rises {kit.say(slope)} when {label} rises 1."
    known = [(data.features[index], a[index], b[index]) for index in (0, -2)]
    slips = [("same-shift", a[-1] + y - x, "gap", name) for name, x, y in known]
    slips += [("same-ratio", a[-1] * y / x, "ratio", name) for name, x, y in known if x]

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        line = r"slope = \frac{ {{ y }} - {{ b }} }{ {{ x }} - {{ a }} } {{ slope|equals }}"
        yield kit.step(
            "Find the line",
            f"A distance of 0 means r = 1, so {hidden}'s values lie on a rising straight line "
            f"against {label}'s. Two features give its slope.",
            kit.equations([kit.maths(line, a=a[0], b=b[0], x=a[second], y=b[second], slope=slope)]),
        )
        line = r"x = {{ b }} + {{ slope }} \times ({{ x }} - {{ a }}) {{ y|equals }}"
        solved = kit.equations([kit.maths(line, a=a[0], b=b[0], x=a[-1], y=b[-1], slope=slope)])
        how = "Follow the line from the first feature to the last."
        length = kit.say(data.space.distance(target, row))
        lesson = f"By Euclidean distance they are {length} apart. {_LESSONS['correlation']}"
        yield with_lesson(kit.step("Solve for x", how, solved, gives_answer=True), asked, lesson)

    facts = kit.prose(
        "{{ setting }} {{ rule }} The correlation distance between {{ pair }} is 0.",
        setting=given.setting,
        rule=_RULES["correlation"],
        pair=[label, hidden],
    )
    part = kit.part(
        "missing-value",
        kit.prose("Find $x$."),
        kit.Number(b[-1]),
        mistakes=(
            kit.number_mistake(code, value, f"keeps the {kept} between them in {name}. {rule}")
            for code, value, kept, name in slips
        ),
        possible=given.whole_within(kit.POSITIVE if min(b) > 0 else kit.ANYWHERE),
    )
    stem = facts, points_table(data, hidden=row, feature=len(a) - 1)
    return kit.problem(_TITLE, stem, [part], steps)


FAMILY = kit.Family(
    name="dissimilarity",
    summary="Euclidean, Manhattan and correlation distance compared",
    given=Compared,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Euclidean distance": r"d(x, y) = \lVert x - y \rVert = \sqrt{\sum_j (x_j - y_j)^2}",
        "Manhattan distance": r"d(x, y) = \sum_j |x_j - y_j|",
        "Correlation distance": "d(x, y) = 1 - r",
        "Correlation of centered profiles": CORRELATION,
    },
)
