"""The variance inflation factor, and its link to a coefficient's standard error."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study

Form = Literal["side", "correlation", "error", "find-r-squared", "find-error"]
FORMS: kit.Forms[Form] = {
    "easy": ["side"],
    "exam": ["side", "correlation", "error"],
    "hard": ["find-r-squared", "find-error"],
}
MISTAKES = {
    "main-model": "used the main model's R². Regress the predictor on the other predictors.",
    "r-not-squared": "did not square the correlation. With two predictors, $R_1^2 = r^2$.",
    "squared-again": "squared R². It is a square already.",
    "tolerance": "used 1 − R² as the VIF. The VIF is its reciprocal.",
    "unexplained": "mixed up R² and 1 − R². The VIF is $1/(1 - R_1^2)$.",
    "root-confused": "mixed up the VIF and its root. A standard error grows by $\\sqrt{VIF}$.",
    "no-inflation": r"ignored the collinearity. Multiply by $\sqrt{VIF}$.",
    "n-for-less": r"used n for n − 1. The predictor's sum of squares is $(n - 1)s_x^2$.",
}


class Collinear(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "side"
    r_squared: Fraction | None = None  # of x₁ on the other predictors
    correlation: Fraction | None = None  # in place of that, of x₁ with the only other one
    model_r_squared: Fraction | None = None
    n: int = 26
    s: Fraction = Fraction(10)
    deviation: Fraction = Fraction(2)  # of x₁

    def __post_init__(self) -> None:
        is_one = (self.r_squared is None) != (self.correlation is None)
        kit.require(is_one, "r_squared", "or `correlation` must be given, and not both")
        kit.require(-1 < (self.correlation or 0) < 1, "correlation", "must be between −1 and 1")
        for field in ("r_squared", "model_r_squared"):
            kit.require(0 <= (getattr(self, field) or 0) < 1, field, "must be from 0 to below 1")
        kit.require(self.n > 3, "n", "must be 4 or more")
        kit.require_positive(self, "s", "deviation")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Collinear:
    form, n = chance.form(FORMS[difficulty]), chance.integer(15, 60)
    is_pair = form in ("correlation", "find-error")
    drawn = study(chance)
    first = drawn.predictors[0]
    return Collinear(
        setting=drawn.opening(),
        form=form,
        r_squared=None if is_pair else chance.decimal(0.4, 0.92, 2),
        correlation=chance.decimal(0.55, 0.95, 2) if is_pair else None,
        model_r_squared=chance.decimal(0.4, 0.92, 2) if form in ("side", "correlation") else None,
        n=n,
        s=chance.decimal(drawn.typical / 12, drawn.typical / 5),
        deviation=chance.decimal((first.high - first.low) / 5, (first.high - first.low) / 3),
    )


def pose(given: Collinear) -> kit.Problem:
    n, s, sx = kit.let("n", given.n), kit.let("s", given.s), kit.let("s_x", given.deviation)
    slips, r_squared = kit.Slips(), kit.let("R_1^2", given.r_squared or 0)
    words = "Regressing $x_1$ on the other predictors gives an $R^2$ of {{ it }}."
    facts = [kit.prose(words, it=r_squared)]
    if given.correlation is None:
        slips["squared-again"] = {r_squared: r_squared**2}
    else:
        r = kit.let("r", given.correlation)
        r_squared = kit.let("R_1^2", r**2)
        words = "There is one other predictor, and its correlation with $x_1$ is {{ r }}."
        facts = [kit.prose(words, r=r)]
        slips["r-not-squared"] = {r_squared: abs(r)}
    if given.model_r_squared is not None:
        words = "Regressing the response on all the predictors gives an $R^2$ of {{ it }}."
        facts.insert(0, kit.prose(words, it=given.model_r_squared))
        slips["main-model"] = {r_squared: given.model_r_squared}
    vif = kit.let("VIF", 1 / (1 - r_squared))
    slips |= {"tolerance": {vif: 1 - r_squared}, "unexplained": {r_squared: 1 - r_squared}}
    root, df = kit.sqrt(vif), n - 1
    error = kit.let("se(b_1)", s * root / (sx * kit.sqrt(df)))
    slips |= {"root-confused": {root: vif}, "no-inflation": {root: 1}, "n-for-less": {df: n}}
    spreads = kit.prose(
        "There are {{ n }} observations. The residual standard error is $s = {{ s }}$, and the"
        " sample standard deviation of $x_1$ is $s_x = {{ sx }}$.",
        n=n,
        s=s,
        sx=sx,
    )
    method = kit.prose("It depends only on how well the other predictors explain $x_1$.")
    link = kit.prose(r"The standard error is $s\sqrt{VIF}/(s_x\sqrt{n - 1})$.")
    if given.form in ("error", "find-r-squared"):
        error = kit.shown("se(b_1)", error, 3)
        root = error * sx * kit.sqrt(df) / s
        vif, method = kit.let("VIF", root**2), link
        r_squared = kit.let("R_1^2", 1 - 1 / vif)
        slips = {"root-confused": {vif: root}, "n-for-less": {df: n}, "tolerance": {vif: 1 / vif}}
        slips["unexplained"] = {r_squared: 1 / vif}
        words = "The coefficient of $x_1$ has a standard error of {{ it }}."
        facts = [spreads, kit.prose(words, it=error)]
    prompt = kit.prose("Calculate the variance inflation factor of $x_1$.")
    parts = [kit.ask("vif", prompt, vif, possible=kit.between(1))]
    steps = [kit.calculation("Find the VIF", method, vif)]
    if given.form == "find-r-squared":
        prompt = kit.prose("Calculate the $R^2$ from regressing $x_1$ on the other predictors.")
        parts.append(kit.ask("r-squared", prompt, r_squared, possible=kit.PROPORTION))
        steps.append(kit.calculation("Invert it", kit.prose("$VIF = 1/(1 - R_1^2)$."), r_squared))
    elif given.form == "find-error":
        prompt = kit.prose("Calculate the standard error of the coefficient of $x_1$.")
        parts.append(kit.ask("error", prompt, error))
        steps.append(kit.calculation("Inflate the standard error", link, error))
        facts.append(spreads)
    words = "{{ it }} A linear model is fitted by least squares, with $x_1$ among its predictors."
    opening = kit.prose(words, it=given.setting)
    return kit.problem("Collinearity", [opening, *facts], parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="vif",
    summary="The variance inflation factor, and the standard error that it inflates",
    given=Collinear,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Variance inflation factor": r"VIF_j = \frac{1}{1 - R_j^2}",
        "Standard error with collinearity": r"se(b_j) = \frac{s\sqrt{VIF_j}}{s_{x_j}\sqrt{n - 1}}",
    },
)
