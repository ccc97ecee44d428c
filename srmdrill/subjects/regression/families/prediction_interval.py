"""Intervals for the mean response and for a new observation, and each from the other."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression import inference
from srmdrill.subjects.regression.regression_settings import setting

Form = Literal["interval", "width", "from-other"]
FORMS: kit.Forms[Form] = {
    "easy": ["interval"],
    "exam": ["interval", "width"],
    "hard": ["from-other"],
}
NAMES = {True: "prediction interval for a new", False: "confidence interval for the mean of"}
MISTAKES = {
    "mean-for-new": "left out a new observation's own error. It adds $s^2$ to the variance.",
    "new-for-mean": "included a new observation's own error. The mean has only the line's.",
    "no-distance": r"left out the distance term. The line is less certain away from $\bar x$.",
    "half-width": "gave the margin on one side. The width is twice that.",
    "used-z": "took the multiplier from the normal table. With $s$ estimated, use $t$.",
    "one-tail": "left all of the remaining probability in one tail. Each tail holds half.",
    "variance": "used the variance as the standard error. Take its square root.",
    "combined-errors": "added or subtracted standard errors. Only their squares add.",
}


class LineForecast(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    n: int
    intercept: Fraction
    slope: Fraction
    x_mean: Fraction
    sxx: Fraction
    s: Fraction
    at: Fraction
    new: bool = True  # whether the interval is for a new observation, or for the mean
    level: Fraction = Fraction("0.95")
    form: Form = "interval"

    def __post_init__(self) -> None:
        kit.require_positive(self, "sxx", "s")
        kit.require_proportion(self, "level")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> LineForecast:
    form, new = chance.form(FORMS[difficulty]), chance.form([True, difficulty == "exam"])
    n, x_mean, slope = chance.integer(8, 18), chance.integer(7, 10), chance.decimal(0.8, 2.5)
    opening, sign = setting(chance, n)
    return LineForecast(
        setting=opening,
        n=n,
        intercept=chance.decimal(36, 50) - sign * slope * x_mean,
        slope=sign * slope,
        x_mean=Fraction(x_mean),
        sxx=chance.decimal(5 * n, 9 * n, 0),
        s=chance.decimal(2, 5),
        at=Fraction(x_mean + chance.pick([-1, 1]) * chance.integer(3, 5)),
        new=new and difficulty != "easy",
        level=chance.pick(inference.LEVELS),
        form=form,
    )


def pose(given: LineForecast) -> kit.Problem:
    n, s, sxx = kit.let("n", given.n), kit.let("s", given.s), kit.let("S_{xx}", given.sxx)
    b0, b1 = kit.let(r"\hat\beta_0", given.intercept), kit.let(r"\hat\beta_1", given.slope)
    x_bar, at = kit.let(r"\bar x", given.x_mean), kit.let("x^*", given.at)
    df, tail = inference.error_df(n, kit.let("k", 1)), (1 - given.level) / 2
    t, fitted = inference.multiplier(df, tail), kit.let(r"\hat y", b0 + b1 * at)
    distance = (at - x_bar) ** 2 / sxx
    mean = kit.let("SE_{mean}", s * kit.sqrt(1 / n + distance), "Standard error of the mean y")
    new = kit.let("SE_{new}", s * kit.sqrt(1 + 1 / n + distance), "Standard error of a new y")
    error, other = (new, mean) if given.new else (mean, new)
    level, possible = kit.percent(given.level), kit.ANYWHERE
    if given.form == "from-other":
        low = kit.shown("low", fitted - t * other, 2)
        high = kit.shown("high", fitted + t * other, 2)
        fitted = kit.let(r"\hat y", (low + high) / 2)
        other = kit.let(other.symbol, (high - low) / (2 * t))
        variance = other**2 + s**2 if given.new else other**2 - s**2
        error = kit.let(error.symbol, kit.sqrt(variance))
        clue = "The residual standard error is {{ s }}, and $n = {{ n }}$. At $x = {{ at }}$, the "
        clue += f"{level} {NAMES[not given.new]} $y$ is " + "{{ ends|point }}."
        facts = [kit.prose(clue, s=s, n=n, at=at, ends=(low, high))]
        possible = inference.resized([low, high], is_wider=given.new)
        slips: kit.Slips = {"combined-errors": {error: other + s if given.new else other - s}}
    else:
        clue = r"Here $S_{xx} = \sum (x_i - \bar x)^2$, and $s$ is the residual standard error."
        facts = [kit.stating(n, b0, b1, s, x_bar, sxx), kit.prose(clue)]
        slips = {"no-distance": {distance: 0}}
    margin = kit.let("margin", t * error)
    ends = kit.let("L", fitted - margin), kit.let("U", fitted + margin)
    width = kit.let("width", 2 * margin)
    if ends[0].close > 0:  # as the responses are
        possible = kit.replace(possible, low=0)
    slips["mean-for-new" if given.new else "new-for-mean"] = {error: other}
    slips |= {"used-z": {t: kit.z_table(tail)}, "one-tail": {t: inference.multiplier(df, 2 * tail)}}
    slips |= {"half-width": {width: margin}, "variance": {error: error**2}}

    def calculate(what: str) -> kit.Paragraph:
        return kit.prose("Calculate the {{ what }} $y$ at $x = {{ at }}$.", what=what, at=at)

    interval = f"{level} {NAMES[given.new]}"
    kind = "prediction for a new" if given.new else "the estimated mean of"
    parts = [
        kit.ask("error", calculate(f"standard error of {kind}"), error),
        kit.ask("width", calculate(f"width of the {interval}"), width)
        if given.form == "width"
        # The ends are far from 0, so t and z differ only in their third figures.
        else kit.ask(
            "interval", calculate(interval), ends, kit.Interval.of, figures=4, possible=possible
        ),
    ]

    def steps(asked: kit.Asked) -> list[kit.Calculation]:
        bands = [] if given.form == "from-other" else [_bands(given, t.close)]
        method = "The mean has only the line's error. A new observation adds its own."
        return [
            kit.calculation("Find the center", "Both intervals are centered on the line.", fitted),
            kit.calculation("Find the standard error", method, error, *bands),
            kit.calculation("Go out on each side", "Use t, on n − 2 df.", *ends, width),
        ]

    stem = [inference.line_opening(given.setting), *facts]
    return kit.problem("An interval for a response", stem, parts, steps, MISTAKES, slips)


def _bands(given: LineForecast, t: float) -> kit.Block:
    reach = 1.2 * float(abs(given.at - given.x_mean) or 1)
    xs = [given.x_mean + reach * step / 16 for step in range(-16, 17)]
    ys = [given.intercept + given.slope * x for x in xs]
    layers = []
    for own, name in ((1, "New y"), (0, "Mean of y")):
        margins = [
            t * given.s * (own + 1 / given.n + (x - given.x_mean) ** 2 / given.sxx) ** 0.5
            for x in xs
        ]
        lows, highs = ([y + sign * m for y, m in zip(ys, margins, strict=True)] for sign in (-1, 1))
        layers.append(kit.plots.band(xs, lows, highs, name=name))
    alt = "The fitted line, in a narrow band for the mean and a wide one for a new observation."
    line, mark = kit.plots.line(xs[::32], ys[::32]), kit.plots.vline(given.at)
    return kit.plots.plot(*layers, line, mark, x="x", y="y", alt=alt)


FAMILY = kit.Family(
    name="prediction-interval",
    summary="An interval for the mean response or a new observation",
    given=LineForecast,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Interval for a response": r"\hat y \pm t_{n - 2, \alpha/2} \times SE"},
)
