"""A partial correlation from a t-ratio or from three correlations, and the t-ratio from them."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.inference import error_df, introduction
from srmdrill.subjects.regression.regression_settings import study

Form = Literal["ratio", "correlations", "find-ratio"]
FORMS: kit.Forms[Form] = {
    "easy": ["ratio"],
    "exam": ["ratio", "correlations"],
    "hard": ["find-ratio"],
}
MISTAKES = {
    "plain-correlation": "used the plain correlation. Take out the other predictor's effect first.",
    "wrong-df": "used the wrong degrees of freedom. They are $n - k - 1$.",
    "sign-lost": "lost the sign. A partial correlation has the sign of its $t$-ratio.",
    "no-root": "left out the square root in the denominator.",
    "not-rescaled": "stopped at the numerator. Divide by the spread that is left in each variable.",
    "other-predictor": "swapped the predictors. Begin with the one that is asked about.",
}


class Partial(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    n: int = 30
    predictors: int = 2
    t: Fraction | None = None  # of x₁
    correlations: tuple[Fraction, ...] = ()  # in place of that: y with x₁, y with x₂, x₁ with x₂
    backward: bool = False  # go on from the correlations to the t-ratio

    def __post_init__(self) -> None:
        kit.require(1 < self.predictors < self.n - 1, "predictors", "must be from 2 to `n` − 2")
        kit.require((self.t is None) == bool(self.correlations), "t", "or `correlations` is needed")
        if self.correlations:
            is_valid = len(self.correlations) == 3 and _determinant(*self.correlations) > 0
            is_valid = is_valid and max(map(abs, self.correlations)) < 1
            kit.require(is_valid, "correlations", "must be three that some data could have")
            kit.require(self.predictors == 2, "predictors", "must be 2 with `correlations`")


def _determinant(a: Fraction, b: Fraction, c: Fraction) -> Fraction:
    return 1 + 2 * a * b * c - a**2 - b**2 - c**2


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Partial | None:
    form, n = chance.form(FORMS[difficulty]), chance.integer(12, 30)
    drawn = study(chance)
    first, second, *_ = drawn.predictors
    opening = drawn.opening()
    if form == "ratio":
        t = first.sign * chance.decimal(1.2, 5, 2)
        return Partial(setting=opening, n=n, predictors=chance.integer(3, 6), t=t)
    a, b, c = (sign * chance.decimal(0.2, 0.8, 2) for sign in (first.sign, second.sign, 1))
    if _determinant(a, b, c) < 0.1 or abs(a - b * c) < 0.12:
        return None
    return Partial(setting=opening, n=n, correlations=(a, b, c), backward=form == "find-ratio")


def _added_variable_plot(r: float, n: int) -> kit.Block:
    """Two sets of residuals with exactly this correlation."""
    import numpy as np

    chance = kit.Chance("added variable")
    draws = [[1, chance.normal(), chance.normal()] for _ in range(min(n, 60))]
    _, x, noise = np.linalg.qr(draws)[0].T
    y, ends = r * x + (1 - r * r) ** 0.5 * noise, [x.min(), x.max()]
    return kit.plots.plot(
        kit.plots.dots(x, y),
        kit.plots.line(ends, [r * end for end in ends]),
        x=kit.plots.axis("Residual of x₁ on the others", ticks=()),
        y=kit.plots.axis("Residual of y on the others", ticks=()),
        alt=f"An added variable plot with a correlation of {r:.2f}.",
    )


def pose(given: Partial) -> kit.Problem:
    n, k = kit.let("n", given.n), kit.let("k", given.predictors)
    df = error_df(n, k)
    slips: kit.Slips = {"wrong-df": {df: n - 1 if given.predictors == 2 else n - 2}}
    if given.t is not None:
        t = kit.let("t", given.t)
        r = kit.let("r", t / kit.sqrt(t**2 + df), "Partial correlation from a t-ratio")
        slips |= {"sign-lost": {r: abs(r)}, "no-root": {r: t / (t**2 + df)}}
        facts = kit.prose("The $t$-ratio of the predictor $x_1$ is {{ t }}.", t=t)
        method = "It follows from the t-ratio and the error degrees of freedom."
    else:
        a, b, c = map(kit.let, ("r_{y,1}", "r_{y,2}", "r_{1,2}"), given.correlations)
        top, left = a - b * c, (1 - b**2) * (1 - c**2)
        r = kit.let("r", top / kit.sqrt(left), "Partial correlation from three correlations")
        slips |= {"plain-correlation": {r: a}, "no-root": {r: top / left}}
        slips |= {"not-rescaled": {r: top}, "other-predictor": {a: b, b: a}}
        words = (
            "The response has correlations of {{ a }} with $x_1$ and {{ b }} with $x_2$. The"
            " correlation between these predictors is {{ c }}."
        )
        facts, method = kit.prose(words, a=a, b=b, c=c), "Take out what x₂ explains of each."
    prompt = kit.prose("Calculate the partial correlation between the response and $x_1$.")
    parts = [kit.ask("correlation", prompt, r, possible=kit.CORRELATION)]
    ratio = kit.let("t", r * kit.sqrt(df / (1 - r**2)))
    if given.backward and given.t is None:
        prompt = kit.prose("Calculate the $t$-ratio of the coefficient of $x_1$.")
        parts.append(kit.ask("ratio", prompt, ratio))

    def steps(asked: kit.Asked) -> list[kit.Calculation]:
        caption = kit.prose("An added variable plot with this correlation looks like this.")
        figure = caption, _added_variable_plot(r.close, given.n)
        inverse = kit.prose(r"Solve $r = t/\sqrt{t^2 + df}$ for $t$.")
        return [
            kit.calculation("Find the partial correlation", method, r, *figure),
            kit.calculation("Turn it into a t-ratio", inverse, ratio),
        ]

    stem = [introduction(given.setting, given.n, given.predictors), facts]
    return kit.problem("Partial correlation", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="partial-correlation",
    summary="A partial correlation, and its link to a t-ratio",
    given=Partial,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
