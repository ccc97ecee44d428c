"""K-nearest neighbors regression: a prediction, its test error against a line, and scaling."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from statistics import fmean, linear_regression, stdev

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import setting, study

MISTAKES = {
    "nearest-only": "used the nearest point alone. Average all $K$ of them.",
    "nearest-in-y": "chose neighbors by their responses. Distance is measured in the predictors.",
    "weighted": "weighted the neighbors by distance. Each of the $K$ counts equally.",
    "one-too-many": "averaged one neighbor too many. Stop at $K$.",
    "not-scaled": "measured distance in the raw units. Divide each gap by its standard deviation.",
    "sum-for-mean": "added the squared errors without averaging. An MSE is their mean.",
    "not-squared": "averaged the errors' sizes. Square each one first.",
}


class Neighbors(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    x: tuple[kit.Data, ...]  # a row for each predictor
    y: kit.Data
    k: int
    at: tuple[kit.Data, ...]  # each new point's predictors
    actual: tuple[Fraction, ...] = ()  # their responses, for a test MSE
    line: tuple[Fraction, Fraction] | None = None  # a rival's intercept and slope
    deviations: tuple[Fraction, ...] = ()  # to standardize by

    def __post_init__(self) -> None:
        kit.require(set(map(len, self.x)) == {len(self.y)}, "x", "must be rows that match `y`")
        kit.require(0 < self.k < len(self.y), "k", "must be of some of the points, and not all")
        kit.require(set(map(len, self.at)) == {len(self.x)}, "at", "must give every predictor")
        kit.require(len(self.at) == (len(self.actual) or 1), "actual", "must match `at`")
        is_sound = len(self.deviations) in (0, len(self.x)) and all(s > 0 for s in self.deviations)
        kit.require(is_sound, "deviations", "must be positive, and one for each predictor")
        is_line = not self.line or (self.actual and len(self.x) == 1)
        kit.require(is_line, "line", "needs one predictor, and `actual`")

    def distances(self, point: kit.Data, scaled: bool = True) -> list[float]:
        """Rounded, so that points which tie stay tied."""
        units = self.deviations if scaled and self.deviations else [1] * len(point)
        axes = zip(self.x, point, map(float, units), strict=True)
        gaps = ([float(each - at) / unit for each in row] for row, at, unit in axes)
        return [round(each, 10) for each in map(math.hypot, *gaps)]

    @property
    def margin(self) -> float:
        """The least lead of a last neighbor over the next point."""
        ranked = [sorted(self.distances(point)) for point in self.at]
        return min(each[self.k] - each[self.k - 1] for each in ranked)


def nearest(distances: Sequence[float], k: int) -> list[int]:
    return sorted(sorted(range(len(distances)), key=distances.__getitem__)[:k])


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Neighbors | None:
    if difficulty == "hard":
        return _draw_scaled(chance)
    (opening, sign), is_tested = setting(chance, 6), difficulty == "exam"
    drawn, slope = chance.sample(range(1, 21), 7 + is_tested), sign * chance.uniform(0.8, 2)
    if not min(drawn[:6]) < min(drawn[6:]) <= max(drawn[6:]) < max(drawn[:6]):
        return None  # a new point outside the data has its neighbors at a glance
    x = kit.data(sorted(drawn[:6]) + drawn[6:])
    y = kit.data(35 + slope * (each - 10) + chance.normal(0, 4) for each in x)
    fit = linear_regression(list(map(float, x[:6])), list(map(float, y[:6])))
    intercept, rounded_slope = kit.data([fit.intercept, fit.slope], 1)
    given = Neighbors(
        setting=opening,
        x=(x[:6],),
        y=y[:6],
        k=chance.integer(2, 3),
        at=tuple((each,) for each in x[6:]),
        actual=y[6:] * is_tested,
        line=(intercept, rounded_slope) if chance.form([is_tested, False]) else None,
    )
    groups = {tuple(nearest(given.distances(point), given.k)) for point in given.at}
    is_clear = len(groups) == len(given.at) and given.margin
    return given if is_clear and abs(rounded_slope) != 1 else None


def _draw_scaled(chance: kit.Chance) -> Neighbors | None:
    """Two predictors, whose scaling changes the neighbors."""
    scene, k = study(chance, 2), chance.integer(2, 3)
    x = [[chance.integer(each.low, each.high) for _ in range(7)] for each in scene.predictors]
    spreads = [max(1, round(stdev(row[:6]))) for row in x]
    y = [scene.typical * chance.normal(1, 0.06) for _ in range(6)]
    for each, row, s in zip(scene.predictors, x, spreads, strict=True):
        y = [it + each.sign * scene.typical / 10 * (row[i] - row[6]) / s for i, it in enumerate(y)]
    first, second = (each.words for each in scene.predictors)
    given = Neighbors(
        setting=f"{scene.opening()} The predictors are {first}, x₁, and {second}, x₂.",
        x=tuple(kit.data(row[:6]) for row in x),
        y=kit.data(y),
        k=k,
        at=(kit.data(row[6] for row in x),),
        deviations=kit.data(spreads),
    )
    scaled, raw = (nearest(given.distances(given.at[0], way), k) for way in (True, False))
    return given if scaled != raw and given.margin > 0.1 and min(y) > 1 else None


def pose(given: Neighbors) -> kit.Problem:
    kit.require(given.margin > 1e-9, "at", "must not have a tie for its last neighbor")
    y, k = kit.column("y_i", given.y), given.k

    def average(distances: Sequence[float], count: int = k) -> kit.Term:
        return kit.mean([y[i] for i in nearest(distances, count)])

    fitted, swaps = [], defaultdict[str, dict[kit.Term, kit.Term | Fraction]](dict)
    for index, point in enumerate(given.at):
        far = given.distances(point)
        fitted.append(guess := kit.let(kit.maths(r"\hat f({{ at }})", at=point), average(far)))
        swaps["nearest-only"][guess] = average(far, 1)
        swaps["one-too-many"][guess] = average(far, k + 1)
        if given.deviations:
            swaps["not-scaled"][guess] = average(given.distances(point, scaled=False))
        if min(far):
            closeness = [(given.y[i], 1 / far[i]) for i in nearest(far, k)]
            swaps["weighted"][guess] = kit.to_places(fmean(*zip(*closeness, strict=True)), 6)
        if given.actual:
            gaps = [float(abs(each - given.actual[index])) for each in given.y]
            swaps["nearest-in-y"][guess] = average(gaps)
    slips, within = kit.Slips(swaps), kit.between(min(given.y), max(given.y))
    if not given.actual and len(y) < 9:  # an option that is no K responses' mean would stand out
        sums = sorted(set(map(sum, combinations(given.y, k))))
        within = kit.among(Fraction(each, k) for each in sums)
    prompt = kit.prose("Calculate the prediction at $x = {{ it|point }}$.", it=given.at[0])
    parts = [kit.ask("prediction", prompt, fitted[0], possible=within)]
    scoring = []
    if given.actual:
        actual, n = kit.column("y_i^*", given.actual), kit.let("n", len(given.actual))
        errors = [each - guess for each, guess in zip(actual, fitted, strict=True)]
        squares = kit.total([each**2 for each in errors])
        error, unsquared = kit.let("MSE", squares / n), {squares: kit.total(map(abs, errors))}
        parts.append(kit.ask("error", "Calculate the test MSE.", error))
        scoring.append(kit.calculation("Score it", "Average the squared test errors.", error))
        if given.line:
            a, b = kit.let("a", given.line[0]), kit.let("b", given.line[1])
            misses = actual - (a + b * kit.column("x_i^*", [at for (at,) in given.at]))
            squares = kit.total(misses**2)
            unsquared[squares] = kit.total(abs(misses))
            gap = kit.let("D", error - kit.let(r"MSE_{\text{line}}", squares / n))
            text = r"Calculate the test MSE of KNN minus that of the line $\hat y = {{ it }}$."
            prompt = kit.prose(text, it=kit.linear(given.line[0], {"x": given.line[1]}))
            parts.append(kit.ask("gap", prompt, gap, possible=kit.ANYWHERE))
            scoring.append(kit.calculation("Compare", "Score the line on the same points.", gap))
        slips |= {"sum-for-mean": {n: 1}, "not-squared": unsquared}

    def steps(_: kit.Asked) -> list[kit.Step | kit.Calculation]:
        how = "Use the predictors alone." + " Scale each gap first." * bool(given.deviations)
        plots = [_plot(given)] if len(given.x) == 1 else []
        return [
            kit.step("Measure the distances", how, _distance_table(given)),
            kit.calculation("Average", "Take the responses of the nearest K.", *fitted, *plots),
            *scoring,
        ]

    title = "Nearest neighbors regression"
    return kit.problem(title, lambda _: _stem(given), parts, steps, MISTAKES, slips)


def _stem(given: Neighbors) -> list[kit.Block]:
    count = len(given.x)
    names = ["x"] if count == 1 else [f"x_{{{j + 1}}}" for j in range(count)]
    rows = [kit.column(name, row) for name, row in zip(names, given.x, strict=True)]
    text = "{{ setting }} K-nearest neighbors (KNN) regression is used, with $K = {{ k }}$."
    opening = kit.prose(text, setting=given.setting, k=given.k)
    table = kit.across(*rows, kit.column("y", given.y), numbered="Observation")
    blocks: list[kit.Block] = [opening, table]
    if given.deviations:
        text = "Distance is Euclidean, after scaling by the standard deviations, {{ s }}."
        blocks.append(kit.prose(text, s=given.deviations))
    elif count > 1:
        blocks.append(kit.prose("Distance is Euclidean, with no scaling."))
    if given.actual:
        tests = zip(given.at, given.actual, strict=True)
        points = [kit.maths("{{ it|point }}", it=(*x, y)) for x, y in tests]
        blocks.append(kit.prose("The test observations $(x, y)$ are {{ it }}.", it=points))
    return blocks


def _distance_table(given: Neighbors) -> kit.Table:
    rows = [
        [kit.maths(r"\text{Distance from } {{ it|point }}", it=point)]
        + [kit.say(Fraction(each), 2) for each in given.distances(point)]
        for point in given.at
    ]
    return kit.table(["Observation", *kit.numbering(len(given.y))], rows)


def _plot(given: Neighbors) -> kit.Block:
    """For one predictor. The fit jumps where one point leaves the K nearest for another."""
    x, y = zip(*sorted(zip(given.x[0], given.y, strict=True)), strict=True)
    jumps = [(left + right) / 2 for left, right in zip(x, x[given.k :], strict=False)]
    levels = [sum(y[i : i + given.k]) / given.k for i in range(len(jumps) + 1)]
    fit = kit.plots.line([x[0], *jumps, x[-1]], [*levels, levels[-1]], steps=True)
    alt = "The data, and a fit that moves in steps."
    return kit.plots.plot(kit.plots.dots(x, y), fit, x="x", y="y", alt=alt)


FAMILY = kit.Family(
    name="knn-regression",
    summary="A nearest neighbors prediction, and its test error against a line",
    given=Neighbors,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Nearest neighbors prediction": r"\hat f(x_0) = \frac{1}{K} \sum_{x_i \in N_0} y_i"},
)
