"""The F test of a model against a smaller one inside it, and the smaller one's RSS from F."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression import inference
from srmdrill.subjects.regression.regression_settings import study

FORMS = {"easy": ["sums"], "exam": ["r-squared", "factor"], "hard": ["backward"]}
MISTAKES = {
    "reduced-below": "estimated the error variance from the reduced model. Use the full one.",
    "all-predictors": "counted all k predictors. Count only the coefficients that are dropped.",
    "factor-once": "counted the factor as one coefficient. Each level but the base has its own.",
    "every-level": "gave each level of the factor a coefficient. The base level has none.",
    "not-per-coefficient": "left out the number of coefficients dropped. F is per coefficient.",
    "reduced-df": "used the reduced model's degrees of freedom. Use the full model's.",
    "subtracted": "subtracted the change. Dropping terms can only raise the residual sum.",
    "change-only": "gave the change alone. Add it to the full model's residual sum of squares.",
}


class NestedModels(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    n: int
    kept: int  # the reduced model's predictors
    dropped: int  # coefficients
    factor: bool = False  # whether those are one factor's
    measure: Literal["rss", "r-squared"] = "rss"
    full: Fraction
    reduced: Fraction | None = None
    f: Fraction | None = None  # given in place of `reduced`, which is then asked for
    critical: Fraction | None = None

    def __post_init__(self) -> None:
        kit.require_positive(self, "kept", "dropped", "full", "reduced", "f", "critical")
        is_one = (self.f is None) != (self.reduced is None)
        kit.require(is_one, "reduced", "or `f` is needed, and only one")
        if self.measure == "r-squared":
            kit.require_proportion(self, "full")
            kit.require(kit.needed(self.reduced, "reduced") < self.full, "reduced", "must be lower")
        elif self.reduced is not None:
            kit.require(self.reduced > self.full, "reduced", "must be more than `full`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> NestedModels:
    form, drawn = chance.form(FORMS[difficulty]), study(chance)
    kept, dropped, df = chance.integer(1, 4), chance.integer(2, 4), chance.pick([20, 25, 30, 40])
    critical = kit.to_places(kit.distributions.f_quantile(dropped, df, 0.05), 2)
    f = critical * chance.pick([chance.decimal(0.3, 0.85, 2), chance.decimal(1.2, 3, 2)])
    rise = 1 + f * dropped / df  # the reduced model's residual sum, over the full one's
    full = chance.decimal(df * drawn.typical**2 / 200, df * drawn.typical**2 / 50, -1)
    models = NestedModels(
        setting=drawn.opening(),
        n=df + kept + dropped + 1,
        kept=kept,
        dropped=dropped,
        factor=form in ("factor", "backward"),
        full=full,
        reduced=round(full * rise, 0),
        critical=critical,
    )
    if form == "r-squared":
        reduced = chance.decimal(0.2, 0.7, 3)
        full = round(1 - (1 - reduced) / rise, 3)
        return kit.replace(models, measure="r-squared", full=full, reduced=reduced)
    if form == "backward":
        return kit.replace(models, reduced=None, f=round(f, 2), critical=None)
    return models


def pose(given: NestedModels) -> kit.Problem:
    n, kept = kit.let("n", given.n), kit.let("k_{reduced}", given.kept)
    p = kit.let("p", given.dropped)
    slips, extra = kit.Slips(), kit.counted(given.dropped, "more predictor")
    if given.factor:
        levels = kit.let("levels", given.dropped + 1)
        p, extra = kit.let("p", levels - 1), f"a factor with {given.dropped + 1} levels"
        slips = {"factor-once": {p: 1}, "every-level": {p: levels}}
    k = kit.let("k", kept + p)
    df = inference.error_df(n, k)
    is_share = given.measure == "r-squared"
    name, measure = ("R^2", "R²") if is_share else ("RSS", "Residual sum of squares")
    full = kit.let(name + "_{full}", given.full)
    slips["reduced-df"] = {df: n - kept - 1}
    if given.reduced is None:
        f = kit.let("F", kit.needed(given.f, "f"))
        change = kit.let("change", p * f * full / df)
        last = reduced = kit.let("RSS_{reduced}", full + change)
        slips["all-predictors"] = {change: change * k / p}
        slips["not-per-coefficient"] = {change: change / p}
        slips |= {"subtracted": {reduced: full - change}, "change-only": {reduced: change}}
        prompt = "Calculate the reduced model's residual sum of squares."
        parts = [kit.ask("reduced", prompt, reduced, figures=4, possible=kit.between(given.full))]
        method = "F is the change per coefficient, over the full model's mean squared error."
    else:
        reduced = kit.let(name + "_{reduced}", given.reduced)
        change = full - reduced if is_share else reduced - full
        left, more = (1 - full, 1 - reduced) if is_share else (full, reduced)
        title = f"Partial F from {'R²' if is_share else 'RSS'}, dropping p coefficients"
        last = f = kit.let("F", (change / p) / (left / df), title)
        slips |= {"all-predictors": {f: f * p / k}, "not-per-coefficient": {f: f * p}}
        slips["reduced-below"] = {f: f * left / more}
        parts = [kit.ask("f", "Calculate the F statistic for comparing the two models.", f)]
        method = "Divide the gain per coefficient by the full model's error per degree of freedom. "
        method += "An F above the critical value rejects the reduced model."
    if given.critical and given.reduced:
        prompt = "Test the hypothesis that the added coefficients are all 0. The critical value is "
        prompt += f"{kit.say(given.critical)}."
        parts.append(inference.rejection(prompt, f, kit.as_term(given.critical)))

    opening = kit.prose(
        "{{ setting }} Two linear regressions, each with an intercept, are fitted to {{ n }} "
        'observations. The reduced model has {{ kept|count("numeric predictor") }}. The full '
        "model adds {{ extra }}.",
        setting=given.setting,
        n=given.n,
        kept=given.kept,
        extra=extra,
    )
    smaller, larger = inference.amounts([given.reduced or Fraction(0), given.full])
    rows = [("Reduced", "?" if given.reduced is None else smaller), ("Full", larger)]
    stem: list[kit.Block] = [opening, kit.table(["Model", measure], rows)]
    if given.f is not None:
        stem.append(kit.prose("The F statistic for comparing them is {{ f }}.", f=f))
    count = "The full model has k besides the intercept, and the reduced one drops p of them."
    steps = [
        kit.calculation("Count the coefficients", count, df),
        kit.calculation("Compare the models", method, last),
    ]
    return kit.problem("A partial F test", stem, parts, steps, MISTAKES, slips, exam=parts[0])


FAMILY = kit.Family(
    name="f-partial",
    summary="The F test of one model against a smaller one inside it",
    given=NestedModels,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
