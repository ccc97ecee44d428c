"""What a coefficient means beside a logarithm or a square, and what a change of unit does to it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Literal

from srmdrill import kit

Form = Literal["log-y", "log-x", "log-log", "square", "units"]
FORMS: kit.Forms[Form] = {
    "easy": ["log-y", "log-x"],
    "exam": ["log-log", "square"],
    "hard": ["units"],
}
SETTINGS = {
    "log-y": "An insurer models claim size (y) on the claimant's age in years (x).",
    "log-x": "An insurer models days to settlement (y) on claim size (x).",
    "log-log": "An insurer models a household's life insurance (y) on its income (x).",
    "square": "An auto insurer models annual claim cost (y) on the driver's age in years (x).",
    "units": "An insurer models a disability claim's cost (y) on its duration (x).",
}
MONTHS = {1: "months", 3: "quarters", 12: "years"}
DOLLARS = {1: "dollars", 100: "hundreds of dollars", 1000: "thousands of dollars"}
MISTAKES = {
    "approximate": "used the approximation for small changes. Work through the logarithm exactly.",
    "factor": "gave the new value as a percentage of the old. Take away 100 for the change.",
    "not-compounded": "multiplied the effect of one unit. The effects compound.",
    "base-ten": "used logarithms to base 10. The model has natural ones.",
    "log-of-change": "took the logarithm of the change. Take that of the new $x$ over the old.",
    "no-two": "left out the 2. The derivative of $x^2$ is $2x$.",
    "no-square": "left out the squared term. The slope depends on $x$.",
    "no-linear": "left out the linear term. Both terms contribute to the slope.",
    "x-backward": "scaled the wrong way for x. A larger unit of $x$ has a larger effect.",
    "y-backward": "scaled the wrong way for y. In a larger unit, $y$ has smaller numbers.",
    "one-unit": "allowed for only one of the two changes of unit.",
    "rescaled": "rescaled a figure that has no unit. Neither $t$ nor $R^2$ changes.",
}


class Transformed(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form
    coefficients: kit.Data  # the intercept, that of x or ln x, and that of x² if there is one
    change: Fraction = Fraction(1)  # the rise in x; a percentage of it, where the model has ln x
    at: Fraction = Fraction(0)  # where a curve's slope is asked for
    error: Fraction | None = None  # the slope's
    n: int | None = None
    x_units: tuple[int, int] = (1, 1)  # the old and the new, in months
    y_units: tuple[int, int] = (1, 1)  # in dollars

    def __post_init__(self) -> None:
        size = 3 if self.form == "square" else 2
        is_whole = len(self.coefficients) == size and self.coefficients[-1] != 0
        kit.require(is_whole, "coefficients", f"must be {size} numbers, of which the last is not 0")
        kit.require_positive(self, "change", "error")
        kit.require(set(self.x_units) <= set(MONTHS), "x_units", "must be 1, 3 or 12")
        kit.require(set(self.y_units) <= set(DOLLARS), "y_units", "must be 1, 100 or 1000")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Transformed | None:
    form = chance.form(FORMS[difficulty])
    model, start = partial(Transformed, setting=SETTINGS[form], form=form), chance.decimal(4, 7, 2)
    if form == "log-y":
        slope = chance.decimal(0.015, 0.06, 3)
        return model(coefficients=(start, slope), change=chance.decimal(4, 16, 0))
    if form in ("log-x", "log-log"):
        slope = chance.decimal(4, 15) if form == "log-x" else chance.decimal(0.3, 1.6, 2)
        return model(coefficients=(start, slope), change=5 * chance.decimal(4, 16, 0))
    if form == "square":
        curve, turn = chance.decimal(0.2, 0.9, 2), chance.uniform(42, 58)
        b0, b1 = kit.data([chance.uniform(400, 800) + curve * turn**2, -2 * curve * turn], 1)
        at = chance.decimal(20, 80, 0)
        return model(coefficients=(b0, b1, curve), at=at) if abs(at - turn) > 6 else None
    (x_old, x_new), (y_old, y_new) = chance.sample(MONTHS, 2), chance.shuffled([100, 1000])
    monthly, n = chance.integer(40, 400) * 10, chance.integer(15, 40)
    b = kit.data([chance.uniform(8000, 30000) / y_old, monthly * x_old / y_old], 2)
    error = kit.to_places(b[1] / chance.uniform(2.2, 6), 3)
    return model(coefficients=b, error=error, n=n, x_units=(x_old, x_new), y_units=(y_old, y_new))


def pose(given: Transformed) -> kit.Problem:
    b = [kit.let(rf"\hat\beta_{j}", each) for j, each in enumerate(given.coefficients)]
    start, *slopes = given.coefficients
    x = r"\ln x" if given.form in ("log-x", "log-log") else "x"
    right = kit.linear(start, dict(zip((x, "x^2"), slopes, strict=False)))
    left = kit.maths(r"\widehat{\ln y}" if given.form in ("log-y", "log-log") else r"\hat y")
    stem: list[kit.Block] = [
        kit.prose("{{ setting }} Least squares gives:", setting=given.setting),
        kit.equations([kit.maths("{{ left }} = {{ right }}", left=left, right=right)]),
    ]
    return {"square": _square, "units": _units}.get(given.form, _logarithm)(given, b, stem)


def _logarithm(given: Transformed, b: Sequence[kit.Term], stem: list[kit.Block]) -> kit.Problem:
    if given.form == "log-y":
        step, rise = kit.let(r"\Delta x", given.change), kit.say(given.change)
        slips: kit.Slips = {}
    else:
        share, rise = kit.let("r", given.change / 100), kit.percent(given.change / 100)
        step = kit.let(r"\Delta \ln x", kit.ln(1 + share))
        slips = {"log-of-change": {step: kit.ln(100 * share)}, "approximate": {step: share}}
        slips["base-ten"] = {step: step / kit.ln(10)}
    last = effect = kit.let(r"\Delta y" if given.form == "log-x" else r"\Delta \ln y", b[1] * step)
    method = "The intercept cancels. A difference of logarithms is the logarithm of a ratio."
    steps = [kit.calculation("Change the right side", method, effect)]
    if is_share := given.form != "log-x":
        last = kit.let(r"\text{Percentage change}", 100 * (kit.exp(effect) - 1))
        steps.append(kit.calculation("Undo the logarithm", "Adding to ln y multiplies y.", last))
        slips |= {"factor": {last: last + 100}, "approximate": {last: 100 * effect}}
    if given.form == "log-y":
        slips["base-ten"] = {last: 100 * (10**effect - 1)}
        slips["not-compounded"] = {last: 100 * step * (kit.exp(b[1]) - 1)}
    elif is_share:
        slips["approximate"] = [{last: b[1] * given.change}, {last: 100 * effect}]
    id, what = ("percentage", "percentage change") if is_share else ("change", "change")
    prompt = "Calculate the {{ what }} in predicted $y$ when $x$ rises by {{ rise }}. "
    prompt += "Do not use the approximation for small changes."
    part = kit.ask(id, kit.prose(prompt, what=what, rise=rise), last, percent=is_share)
    return kit.problem("A model with a logarithm", stem, [part], steps, MISTAKES, slips)


def _square(given: Transformed, b: Sequence[kit.Term], stem: list[kit.Block]) -> kit.Problem:
    x, twice = kit.let("x", given.at), 2 * b[2]
    slope = kit.let("slope", b[1] + twice * x)
    turn = kit.let("x^*", -b[1] / twice, "Turning point of a quadratic")
    slips: kit.Slips = {"no-two": {twice: b[2]}, "no-square": {slope: b[1]}}
    slips["no-linear"] = {slope: twice * x}
    rate = kit.prose("Calculate the rate of change of predicted $y$ at $x = {{ x }}$.", x=x)
    parts = [
        kit.ask("turn", kit.prose("Calculate the $x$ at which the curve turns."), turn),
        kit.ask("slope", rate, slope),
    ]
    steps = [
        kit.calculation("Find the turning point", "The derivative is 0 there.", turn),
        kit.calculation("Find the slope", "Differentiate the fitted equation.", slope),
    ]
    return kit.problem("A model with a square", stem, parts, steps, MISTAKES, slips)


def _units(given: Transformed, b: Sequence[kit.Term], fit: list[kit.Block]) -> kit.Problem:
    error, df = kit.let("SE", kit.needed(given.error, "error")), kit.needed(given.n, "n") - 2
    kit.require(df > 0, "n", "must be 3 or more")
    share = kit.shown("R^2", b[1] ** 2 / (b[1] ** 2 + df * error**2), 3)
    (x_old, x_new), (y_old, y_new) = given.x_units, given.y_units
    a = kit.let("a", kit.let(r"\text{new x unit}", x_new) / kit.let(r"\text{old x unit}", x_old))
    c = kit.let("c", kit.let(r"\text{new y unit}", y_new) / kit.let(r"\text{old y unit}", y_old))
    slope, ratio = kit.let(r"\text{new slope}", b[1] * a / c), kit.let("t", b[1] / error)
    same = kit.let(r"\text{new } R^2", share)
    slips: kit.Slips = {"x-backward": {a: 1 / a}, "y-backward": {c: 1 / c}}
    slips["one-unit"] = [{a: 1}, {c: 1}]
    slips["rescaled"] = {ratio: ratio * a / c, same: share * a / c}

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield from fit
        if "ratio" in asked:
            facts = "The slope's standard error is {{ error }}, and $R^2 = {{ share }}$."
            yield kit.prose(facts, error=error, share=share)
        yield kit.prose(
            "Here $x$ is in {{ x_old }} and $y$ is in {{ y_old }}. The model is refitted with $x$ "
            "in {{ x_new }} and $y$ in {{ y_new }}.",
            x_old=MONTHS[x_old],
            x_new=MONTHS[x_new],
            y_old=DOLLARS[y_old],
            y_new=DOLLARS[y_new],
        )

    parts = [
        kit.ask("ratio", "Calculate the new slope's t-ratio.", ratio),
        kit.ask("r-squared", "Calculate the new R².", same),
        kit.ask("slope", "Calculate the new slope.", slope),
    ]
    scales = "A standard error scales as its estimate does."
    per_unit = "It is in units of y per unit of x. Count those in dollars and in months."
    steps = [
        kit.calculation("See what has no unit", scales, ratio, same),
        kit.calculation("Rescale the slope", per_unit, slope),
    ]
    return kit.problem("A change of unit", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="transformed-terms",
    summary="Effects in a model with a logarithm, a square or new units",
    given=Transformed,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={
        "Factor on y, for ln y on x": r"e^{\hat\beta_1 \Delta x}",
        "Factor on y, for ln y on ln x": r"(x_{new}/x_{old})^{\hat\beta_1}",
    },
)
