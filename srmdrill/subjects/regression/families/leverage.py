"""Leverage from a predictor's values, which leverages are high, and one that is missing."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.inference import introduction, line_opening
from srmdrill.subjects.regression.regression_settings import setting, study

Form = Literal["points", "moments", "high", "missing"]
FORMS: kit.Forms[Form] = {"easy": ["points"], "exam": ["moments", "high"], "hard": ["missing"]}
MISTAKES = {
    "no-floor": "left out 1/n. Even a point at the mean has that much leverage.",
    "used-y": "used the response. Leverage depends on the predictors alone.",
    "variance-for-sum": "divided by the variance of x. The sum of squares is $(n - 1)s_x^2$.",
    "not-squared": "did not square the distance from the mean.",
    "k-for-all": "left out the intercept. The leverages add up to $k + 1$.",
    "average": "stopped at the average leverage.",
    "complement": "gave 1 − h, which is the share of the error variance left in the residual.",
}


class Leverages(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "points"
    x: tuple[Fraction, ...] = ()  # for "points" and "moments", which ask about the last
    y: tuple[Fraction, ...] = ()
    n: int = 40  # for "high"
    predictors: int = 1
    leverages: tuple[Fraction, ...] = ()  # with "missing", of all but the last observation

    def __post_init__(self) -> None:
        if self.form in ("points", "moments"):
            kit.require(len(set(self.x)) > 1, "x", "must hold different values")
            kit.require_matching(self, "x", "y")
            return
        kit.require(0 < self.predictors < self.n, "predictors", "must be from 1 to `n` − 1")
        last = [self.predictors + 1 - sum(self.leverages)] * (self.form == "missing")
        is_valid = self.leverages and all(0 < h <= 1 for h in (*self.leverages, *last))
        kit.require(is_valid, "leverages", "must be from 0 to 1, as must one that is missing")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Leverages | None:
    import numpy as np

    form, k = chance.form(FORMS[difficulty]), chance.integer(2, 4)
    if form == "high":
        n = chance.integer(12 * k + 12, 90)
        bands = [chance.pick([(0.5, 1.8), (2.4, 2.85), (3.2, 5), (3.2, 5)]) for _ in range(4)]
        h = kit.data((chance.uniform(*band) * (k + 1) / n for band in bands), 3)
        opening = study(chance).opening()
        return Leverages(setting=opening, form=form, n=n, predictors=k, leverages=h)
    if form == "missing":
        design = np.array(
            [[1, *(chance.normal() for _ in range(k))] for _ in range(9 if k > 3 else 7)]
        )
        h = kit.data((design @ np.linalg.pinv(design)).diagonal(), 2)
        if max(h) > 0.95 or sum(h) != k + 1:
            return None
        opening = study(chance).opening()
        return Leverages(setting=opening, form=form, predictors=k, leverages=h[:-1])
    size = 5 if form == "points" else chance.integer(8, 20)
    (opening, sign), x = setting(chance, size), chance.with_whole_mean(size, 1, 14)
    y = kit.data(24 + sign * 1.5 * (each - 7) + chance.normal(0, 4) for each in x)
    if min(y) <= 0 or len(set(x)) < 4 or abs(x[-1] - sum(x) / size) < 2:
        return None
    return Leverages(setting=opening, form=form, x=kit.data(x), y=y)


def pose(given: Leverages) -> kit.Problem:
    return (_from_values if given.form in ("points", "moments") else _from_total)(given)


def _from_values(given: Leverages) -> kit.Problem:
    x, y, n = kit.column("x_i", given.x), kit.column("y_i", given.y), kit.let("n", len(given.x))
    at, mean, y_mean = kit.shown("x", x[-1]), kit.let(r"\bar x", kit.total(x) / n), kit.total(y) / n
    sxx = kit.let("S_{xx}", kit.total(kit.column("", (x - mean) ** 2)))
    facts: kit.Block = kit.across(x, y)
    slips: kit.Slips = {"used-y": {at: y[-1], mean: y_mean, sxx: kit.total((y - y_mean) ** 2)}}
    if given.form == "moments":
        mean, sx = kit.shown("", mean, 2), kit.shown("s_x", kit.sqrt(sxx / (n - 1)), 2)
        sxx, facts, slips = kit.let("S_{xx}", (n - 1) * sx**2), kit.stating(n, mean, sx), {}
    floor, square = 1 / n, (at - mean) ** 2
    h = kit.let("h", floor + square / sxx, "Leverage with one predictor")
    slips |= {"no-floor": {floor: 0}, "not-squared": {square: abs(at - mean)}}
    slips |= {"variance-for-sum": {sxx: sxx / (n - 1)}, "complement": {h: 1 - h}}
    prompt = kit.prose("Calculate the leverage of an observation with $x = {{ at }}$.", at=at)
    layers = kit.plots.dots(x.close, y.close), kit.plots.vline(mean.close, "Mean of x")
    plot = kit.plots.plot(*layers, x="x", y="y", alt="The observations, and the mean of x.")
    figures = [plot] * (given.form == "points")
    steps = [
        kit.calculation("Find the spread of x", "The response plays no part.", mean, sxx),
        kit.calculation("Find the leverage", "It grows away from the mean.", h, *figures),
    ]
    stem = [line_opening(given.setting), facts]
    parts = [kit.ask("leverage", prompt, h, possible=kit.PROPORTION)]
    return kit.problem("Leverage", stem, parts, steps, MISTAKES, slips)


def _from_total(given: Leverages) -> kit.Problem:
    k, known, is_missing = kit.let("k", given.predictors), given.leverages, given.form == "missing"
    n = kit.let("n", len(known) + 1 if is_missing else given.n)
    names, total = kit.numbering(len(known) + is_missing), k + 1
    slips: kit.Slips = {"k-for-all": {total: k}}
    if is_missing:
        result = kit.let("h", total - kit.total(kit.column("h_i", known)))
        slips["average"] = {result: total / n}
        prompt = "Calculate the missing leverage."
        part = kit.ask("leverage", prompt, result, possible=kit.between(1 / n.close, 1))
    else:
        average = kit.let(r"\bar h", total / n, "Average leverage")
        result = kit.let(r"\text{Cutoff}", 3 * average)
        slips["average"] = {result: average}

        def above(cutoff: Sequence[kit.Number]) -> kit.Subset:
            return kit.Subset.of(names, (i for i, h in enumerate(known) if h > cutoff[0].value))

        prompt = "Determine which of these have more than three times the average leverage."
        part = kit.ask("high", prompt, result, above)
    row = ["Leverage", *map(kit.say, known), *"?" * is_missing]
    stem = [
        introduction(given.setting, int(n.value), given.predictors),
        kit.table(["Observation", *names], [row]),
    ]
    method = "The leverages add up to the number of coefficients."
    steps = [kit.calculation("Use the total", method, result)]
    return kit.problem("Leverage", stem, [part], steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="leverage",
    summary="An observation's leverage, and which leverages are high",
    given=Leverages,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
