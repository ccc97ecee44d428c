"""Pearson's test of a Poisson fit, the dispersion estimate, and the standard errors it corrects."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.glm.frequencies import FIT_MISTAKES, draw_frequencies, fit_problem

Form = Literal["error", "ratio", "fit", "limit"]
FORMS: kit.Forms[Form] = {"easy": ["error"], "exam": ["ratio", "fit"], "hard": ["limit"]}
MISTAKES = {
    "divided-by-n": "used n for the degrees of freedom. They are $n - k - 1$.",
    "intercept-not-counted": "did not count the intercept. The degrees of freedom are $n - k - 1$.",
    "no-root": "scaled the standard error by the dispersion. "
    r"It is multiplied by $\sqrt{\hat\phi}$.",
    "error-shrunk": "divided the standard error. Overdispersion makes it larger.",
    "not-corrected": "made no correction. A Poisson fit takes the dispersion to be 1.",
    "one-tail": "put the whole 5% in one tail. A two-sided test has 2.5% in each.",
    **FIT_MISTAKES,
}


class Dispersed(kit.Given, frozen=True, kw_only=True):
    form: Form = "error"
    n: int = 100
    predictors: int = 1
    pearson: Fraction = Fraction(0)
    coefficient: Fraction = Fraction(1)
    error: Fraction = Fraction(1)  # from the Poisson fit
    observed: kit.Data = ()  # policies with 0, 1, … claims, for a test of fit
    fitted: kit.Data = ()


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Dispersed | None:
    if (form := chance.form(FORMS[difficulty])) == "fit":
        observed, fitted = draw_frequencies(chance)
        return Dispersed(form=form, observed=observed, fitted=fitted)
    n, k, error = chance.integer(24, 90), chance.integer(3, 8), chance.decimal(0.04, 0.2, 3)
    return Dispersed(
        form=form,
        n=n,
        predictors=k,
        pearson=round((n - k - 1) * chance.decimal(1.4, 3.6, 3), 1),
        coefficient=round(error * chance.decimal(2.4, 4.5, 2), 3),
        error=error,
    )


def pose(given: Dispersed) -> kit.Problem:
    if given.observed or given.form == "fit":
        return fit_problem(given.observed, given.fitted)
    kit.require(
        0 <= given.predictors < given.n - 1, "n", "must be above the number of coefficients"
    )
    kit.require_positive(given, "error")
    n, k = kit.let("n", given.n), kit.let("k", given.predictors)
    b, se = kit.let(r"\hat\beta", given.coefficient), kit.let("SE", given.error)
    df, pearson = kit.let("df", n - k - 1), kit.let(r"\chi^2", given.pearson)
    slips: kit.Slips = {"divided-by-n": {df: n}, "intercept-not-counted": {df: n - k}}
    text = (
        "A Poisson regression with an intercept and {{ k|count('predictor') }} is fitted to "
        "{{ n }} claim counts. One coefficient is {{ b }}, with standard error {{ se }}. "
        "The dispersion is then estimated from Pearson's chi-square statistic{{ value }}."
    )
    if given.form == "limit":
        z, value = kit.let("z", kit.z_table(Fraction("0.025"))), ""
        phi = kit.let(r"\hat\phi", (b / (z * se)) ** 2)
        limit = kit.let(r"\chi^2", phi * df)
        goal = "at which the coefficient is still significant in a two-sided z test at 5%"
        parts = [
            kit.ask("dispersion", f"Calculate the largest dispersion {goal}.", phi),
            kit.ask("limit", f"Calculate the largest Pearson statistic {goal}.", limit),
        ]
        slips |= {
            "no-root": {phi: abs(b) / (z * se)},
            "one-tail": {z: kit.z_table(Fraction("0.05"))},
        }
        method = kit.prose(
            r"The corrected ratio, $\hat\beta/(SE \sqrt{\hat\phi})$, must reach $z$."
        )
        steps = [
            kit.calculation("Find the largest dispersion", method, phi),
            kit.calculation("Work back", "The estimate is the statistic over its df.", limit),
        ]
    else:
        kit.require_positive(given, "pearson")
        value = f", which is {kit.say(given.pearson)}"
        phi = kit.let(r"\hat\phi", pearson / df, "Dispersion estimate, on n − k − 1 df")
        corrected = kit.let("SE^*", se * kit.sqrt(phi), "Standard error under overdispersion")
        ratio = kit.let("t", b / corrected)
        parts = [
            kit.ask("dispersion", "Calculate the estimate of the dispersion.", phi),
            kit.ask(
                "error", "Calculate the standard error, corrected for overdispersion.", corrected
            ),
            kit.ask("ratio", "Calculate the t statistic, corrected for overdispersion.", ratio),
        ][: 2 if given.form == "error" else 3]
        slips |= {"no-root": {corrected: se * phi}, "not-corrected": {corrected: se}}
        slips["error-shrunk"] = {corrected: se / kit.sqrt(phi)}
        steps = [
            kit.calculation("Estimate the dispersion", "Divide the statistic by its df.", phi),
            kit.calculation(
                "Correct the standard error", "Its square scales with the dispersion.", corrected
            ),
            kit.calculation("Form the ratio", "The coefficient does not change.", ratio),
        ]
    stem = [kit.prose(text, k=given.predictors, n=n, b=b, se=se, value=value)]
    return kit.problem("Overdispersion", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="overdispersion",
    summary="Pearson's test of fit, the dispersion, and corrected standard errors",
    given=Dispersed,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
