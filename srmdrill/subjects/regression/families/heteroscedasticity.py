"""The Breusch–Pagan test as Frees gives it, and weighted least squares on a few points."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study

Form = Literal["mean", "test", "slope"]
FORMS: kit.Forms[Form] = {"easy": ["mean"], "exam": ["test"], "hard": ["slope"]}
MISTAKES = {
    "not-halved": "did not halve the regression sum of squares.",
    "error-sum": "used the error sum of squares. Take it from the total first.",
    "wrong-df": "used the wrong degrees of freedom. Count the predictors of the squared residuals.",
    **kit.significance.MISTAKES,
    "variance-as-weight": "weighted by the variance. The weight is its reciprocal.",
    "not-weighted": "used ordinary least squares. Precise observations should count for more.",
    "deviation-as-weight": "weighted by 1 over the standard deviation. Use 1 over the variance.",
}
LEVELS = kit.data([0.01, 0.025, 0.05, 0.1], 3)


class Uneven(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    predictors: int = 3
    variables: int = 1  # of those, how many the squared residuals are regressed on
    total: Fraction = Fraction(0)  # that regression's sums of squares
    error: Fraction = Fraction(0)
    y: tuple[Fraction, ...] = ()  # in place of those, data for weighted least squares
    variances: tuple[Fraction, ...] = ()
    x: tuple[Fraction, ...] = ()  # for a line through the origin, in place of a mean

    def __post_init__(self) -> None:
        kit.require(self.y or 0 < self.error < self.total, "error", "must be between 0 and `total`")
        is_few = 0 < self.variables <= min(self.predictors, 19)
        kit.require(is_few, "variables", "must be from 1 to `predictors`, and under 20")
        is_paired = len(self.variances) == len(self.y) and all(v > 0 for v in self.variances)
        kit.require(is_paired, "variances", "must be positive, with one for each of `y`")
        is_line = len(self.x) == len(self.y) and any(self.x)
        kit.require(is_line or not self.x, "x", "must match `y`, and not be all 0")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Uneven:
    form = chance.form(FORMS[difficulty])
    if form == "test":
        n, p, verdict = chance.integer(60, 150), chance.integer(1, 3), chance.integer(0, 4)
        cuts = [kit.chi_square_table(p, level).close for level in LEVELS]
        high, low = [1.3 * cuts[0], *cuts, 0.55 * cuts[-1]][verdict : verdict + 2]
        explained = 2 * chance.decimal(low + 0.2, high - 0.2)
        error, k = chance.decimal(1.7 * n, 2.3 * n), p + chance.integer(1, 3)
        opening = study(chance).opening(n)
        return Uneven(
            setting=opening, predictors=k, variables=p, total=error + explained, error=error
        )
    variances, rate = chance.sample([4, 10, 16, 20, 25, 40, 50, 100], 4), chance.uniform(4, 9)
    x = sorted(chance.sample(range(4, 15), 4)) if form == "slope" else [7] * 4
    variances = sorted(variances) if form == "slope" else variances
    y = (max(1, chance.normal(rate * a, 1.3 * v**0.5)) for a, v in zip(x, variances, strict=True))
    return Uneven(y=kit.data(y), variances=kit.data(variances), x=kit.data(x) * (form == "slope"))


def pose(given: Uneven) -> kit.Problem:
    return (_weighted if given.y else _test)(given)


def _test(given: Uneven) -> kit.Problem:
    total, error = kit.let("TSS", given.total), kit.let("RSS", given.error)
    df, explained = kit.let("df", given.variables), total - error
    statistic = kit.let("LM", explained / 2, "Breusch–Pagan statistic, from regressing e²/s²")
    slips: kit.Slips = {
        "not-halved": {statistic: explained},
        "error-sum": {explained: error},
        "wrong-df": [{df: given.predictors}, {df: given.variables + 1}],
    }
    opening = kit.prose(
        '{{ setting }} The linear model has {{ k|count("predictor") }}. For a Breusch–Pagan test,'
        " as Frees gives it, $e_i^2/s^2$ is regressed on {{ p }} of them. That regression has a"
        " total sum of squares of {{ total }} and an error sum of squares of {{ error }}.",
        setting=given.setting,
        k=given.predictors,
        p=given.variables,
        total=total,
        error=error,
    )
    prompt = "Determine the result of the test that the error variance is constant."
    verdict, comparing = kit.significance.chi_square_test("verdict", prompt, statistic, df, LEVELS)
    parts = [kit.ask("statistic", "Calculate the test statistic.", statistic), verdict]
    degrees = kit.counted(given.variables, "degree")
    compare = f"It is chi-square on {degrees} of freedom, one for each variable in that regression."
    steps = [
        kit.calculation("Find the statistic", "Halve the regression sum of squares.", statistic),
        kit.replace(comparing, method=compare),
    ]
    return kit.problem("The Breusch–Pagan test", [opening], parts, steps, MISTAKES, slips)


def _weighted(given: Uneven) -> kit.Problem:
    y, variances = kit.column("y_i", given.y), kit.column(r"\sigma_i^2", given.variances)
    w = kit.column("w_i", 1 / variances)
    if given.x:
        x = kit.column("x_i", given.x)
        top, bottom, rows = kit.column("", w * x * y), kit.column("", w * x**2), [x, y, variances]
        words = r"Loss $y$ is modeled from exposure $x$ as $y_i = \beta x_i + \epsilon_i$."
    else:
        top, bottom, rows = kit.column("", w * y), w, [y, variances]
        words = r"Regions' average claims are modeled as $y_i = \beta + \epsilon_i$."
    estimate = kit.let("b", kit.total(top) / kit.total(bottom))
    slips: kit.Slips = {
        "variance-as-weight": {w: variances},
        "not-weighted": {w: 1},
        "deviation-as-weight": {w: 1 / kit.sqrt(variances)},
    }
    errors = r" The errors are independent, with known variances $\sigma_i^2$."
    prompt = kit.prose(r"Calculate the weighted least squares estimate of $\beta$.")
    method = "Each weight is 1 over the variance. Minimize the weighted sum of squared residuals."
    steps = [kit.calculation("Weight the observations", method, estimate)]
    ratios = [b / a for a, b in zip(given.x, given.y, strict=False) if a] or given.y
    within = kit.between(min(ratios), max(ratios))
    parts = [kit.ask("estimate", prompt, estimate, figures=4, possible=within)]
    stem = [kit.prose(words + errors), kit.across(*rows, numbered=kit.maths("i"))]
    return kit.problem("Weighted least squares", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="heteroscedasticity",
    summary="The Breusch–Pagan test, and weighted least squares",
    given=Uneven,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Weighted least squares minimizes": r"\sum (y_i - \hat y_i)^2/\sigma_i^2"},
)
