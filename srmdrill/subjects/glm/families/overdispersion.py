"""Pearson's test of a Poisson fit, the dispersion estimate, and the standard errors it corrects."""

import math
from fractions import Fraction
from typing import Literal

from srmdrill import kit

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
    "divided-by-observed": "divided by the observed counts. The fitted counts go below the line.",
    "not-divided": "did not divide each squared difference by its fitted count.",
    "last-cell-dropped": "left out the last row. Every row adds to the statistic.",
    "not-squared": "did not square the differences.",
    **kit.significance.MISTAKES,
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
        observed, fitted = _draw_frequencies(chance)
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


def _draw_frequencies(chance: kit.Chance) -> tuple[kit.Data, kit.Data]:
    """The verdict is drawn first. The counts have more zeros and a longer tail than the fit."""
    low, high = kit.significance.clear_range(chance.integer(0, 4), df=2)
    while True:
        n = chance.integer(4, 12) * 50
        mean, extra = chance.uniform(0.7, 1.2), chance.uniform(0, 0.4)
        counts = [n * math.exp(-mean) * mean**j / math.factorial(j) for j in range(3)]
        tilts = [1 + extra * ((j - mean) ** 2 - j) / 2 for j in range(3)]
        seen = [round(chance.normal(m * tilt, 2)) for m, tilt in zip(counts, tilts, strict=True)]
        fitted = [round(each, 1) for each in counts]
        seen, fitted = [*seen, n - sum(seen)], [*fitted, n - sum(fitted)]
        if low < sum((o - e) ** 2 / e for o, e in zip(seen, fitted, strict=True)) < high:
            return kit.data(seen), kit.data(fitted, 1)


def pose(given: Dispersed) -> kit.Problem:
    if given.observed or given.form == "fit":
        return _test_of_fit(given.observed, given.fitted)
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


def _test_of_fit(observed: kit.Data, expected: kit.Data) -> kit.Problem:
    size = len(observed)
    kit.require(3 <= size <= 22 and min(observed) >= 0, "observed", "must be 3 to 22 counts")
    is_paired = len(expected) == size and min(expected) > 0
    kit.require(is_paired, "fitted", "must be a positive count for each of `observed`")
    seen, fitted = kit.column("O", observed), kit.column("E", expected)
    cells = kit.column("", (seen - fitted) ** 2 / fitted)
    statistic = kit.let(r"\chi^2", kit.total(cells), "Pearson's goodness-of-fit statistic")
    # Frees takes no degree of freedom away for the fitted mean, and others do, so it is stated.
    prompt = f"Test the fit, with {kit.counted(size - 2, 'degree')} of freedom."
    df = kit.let("df", size - 2)
    level, comparing = kit.significance.chi_square_test("level", prompt, statistic, df)
    parts = [
        kit.ask("statistic", "Calculate Pearson's goodness-of-fit statistic.", statistic),
        level,
    ]
    slips: kit.Slips = {
        "divided-by-observed": {cells: (seen - fitted) ** 2 / seen},
        "not-divided": {cells: (seen - fitted) ** 2},
        "last-cell-dropped": {cells[-1]: 0},
        "not-squared": {cells: abs(seen - fitted) / fitted},
    }
    claims = [*map(str, range(size - 1)), f"{size - 1} or more"]
    rows = zip(claims, kit.aligned(observed), kit.aligned(expected), strict=True)
    stem = [
        kit.prose("A Poisson model is fitted to the number of claims on each policy."),
        kit.table(["Claims", "Policies observed", "Policies fitted"], rows),
    ]
    method = "Square each difference, and divide by the fitted count."
    steps = [kit.calculation("Compare the counts", method, statistic), comparing]
    return kit.problem("A test of fit", stem, parts, steps, MISTAKES, slips, exam=parts[0])


FAMILY = kit.Family(
    name="overdispersion",
    summary="Pearson's test of fit, the dispersion, and corrected standard errors",
    given=Dispersed,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
