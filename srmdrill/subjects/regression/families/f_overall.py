"""The F statistic of a whole regression, from sums of squares, R² or t; and R² from F."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.regression import inference
from srmdrill.subjects.regression.regression_settings import study

FORMS = {"easy": ["sums"], "exam": ["r-squared"], "hard": ["f", "t"]}
MISTAKES = {
    "df-n": "took n as the error degrees of freedom. They are $n - k - 1$.",
    "df-n-1": "took n − 1 as the error degrees of freedom. Those are the total's: use $n - k - 1$.",
    "counted-intercept": "counted the intercept among the predictors. It is not being tested.",
    "no-df": "compared sums of squares. Divide each by its degrees of freedom first.",
    "total-below": "divided by the total variation. Only the unexplained part goes below the line.",
    "unexplained": "confused R² with 1 − R². $R^2$ is the share that is explained.",
    "ratio-of-sums": "divided the regression sum of squares by the residual one. $R^2$ divides it "
    "by the total.",
    "t-for-f": "took t as F. With one predictor, $F = t^2$.",
}


class OverallTest(kit.Given, frozen=True, kw_only=True):
    """It takes `r_squared`; `residual_ss` and `total_ss`; `f`; or the one predictor's `t`."""

    setting: str = ""
    n: int
    predictors: int = 1
    r_squared: Fraction | None = None
    residual_ss: Fraction | None = None
    total_ss: Fraction | None = None
    f: Fraction | None = None
    t: Fraction | None = None

    def __post_init__(self) -> None:
        kit.require_positive(self, "predictors", "residual_ss", "f")
        kit.require_proportion(self, "r_squared")
        clues = [self.r_squared, self.residual_ss, self.f, self.t]
        others = "or one of `residual_ss`, `f` and `t` is needed, and only one"
        kit.require(clues.count(None) == 3, "r_squared", others)
        kit.require(self.t is None or self.predictors == 1, "t", "needs a single predictor")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> OverallTest:
    form, drawn = chance.form(FORMS[difficulty]), study(chance, 1)
    k, n = 1 if form == "t" else chance.integer(2, 6), chance.integer(15, 60)
    share = chance.decimal(0.15, 0.85, 2 if form == "r-squared" else 4)
    test = OverallTest(setting=drawn.opening(), n=n, predictors=k, r_squared=share)
    if form == "r-squared":
        return test
    if form == "sums":
        total = chance.decimal(0.5, 1.5, 2) * n * drawn.typical**2 / 25
        rss, tss = kit.data([total * (1 - share), total], -1)
        return kit.replace(test, r_squared=None, residual_ss=rss, total_ss=tss)
    f = share / k / ((1 - share) / (n - k - 1))
    if form == "f":
        return kit.replace(test, r_squared=None, f=round(f, 1))
    t = kit.to_places(drawn.predictors[0].sign * f**0.5, 2)
    return kit.replace(test, r_squared=None, t=t)


def pose(given: OverallTest) -> kit.Problem:
    n, k = kit.let("n", given.n), kit.let("k", given.predictors)
    df = inference.error_df(n, k)
    slips: kit.Slips = {"df-n": {df: n}, "df-n-1": {df: n - 1}}
    prompt = "Calculate the F statistic for testing that no predictor has any effect."
    parts = []
    if given.r_squared is not None:
        share = kit.let("R^2", given.r_squared)
        f = kit.let("F", (share / k) / ((1 - share) / df), "F statistic from R²")
        facts = kit.prose("Its $R^2$ is {{ share }}.", share=share)
        slips |= {"unexplained": {share: 1 - share}, "no-df": {f: share / (1 - share)}}
        slips |= {"total-below": {f: share / k * df}, "counted-intercept": {f: f * k / (k + 1)}}
    elif given.residual_ss is not None:
        rss = kit.let("RSS", given.residual_ss)
        tss = kit.let("TSS", kit.needed(given.total_ss, "total_ss"))
        kit.require(tss.close > rss.close, "total_ss", "must be more than `residual_ss`")
        error = kit.let("s^2", rss / df, "Mean squared error")
        f = kit.let("F", ((tss - rss) / k) / error, "F statistic")
        sums = (
            "The residual sum of squares is {{ rss }}, and the total sum of squares is {{ tss }}."
        )
        facts = kit.prose(sums, rss=kit.grouped(rss.value), tss=kit.grouped(tss.value))
        slips |= {"no-df": {f: (tss - rss) / rss}, "total-below": {f: f * rss / tss}}
        slips["counted-intercept"] = {f: f * k / (k + 1)}
        parts.append(kit.ask("mse", "Calculate the mean squared error.", error))
    elif given.t is not None:
        t = kit.let("t", given.t)
        f, facts = kit.let("F", t**2), kit.prose("The slope's t-ratio is {{ t }}.", t=t)
        slips["t-for-f"] = {f: abs(t)}
    else:
        f = kit.let("F", kit.needed(given.f, "f"))
        facts = kit.prose("The F statistic of the whole model is {{ f }}.", f=f)
    if given.f is None:
        parts.append(kit.ask("f", prompt, f))
    method = "Divide the explained variation by the unexplained, each per degree of freedom."
    if given.t is not None:
        method = "With one predictor, F and t test the same thing."
    steps = [
        kit.calculation("Count the degrees of freedom", "Each coefficient costs one.", df),
        kit.calculation("Find F", method, f),
    ]
    if given.f is not None or given.t is not None:
        share = kit.let("R^2", k * f / (k * f + df))
        slips |= {"unexplained": {share: 1 - share}, "ratio-of-sums": {share: k * f / df}}
        slips["counted-intercept"] = {share: (k + 1) * f / ((k + 1) * f + df)}
        parts.append(kit.ask("r-squared", "Calculate R².", share, possible=kit.PROPORTION))
        solve = kit.prose(r"Solve $F = \frac{R^2/k}{(1 - R^2)/df}$ for $R^2$.")
        steps.append(kit.calculation("Work back to R²", solve, share))
    stem = [inference.introduction(given.setting, given.n, given.predictors), facts]
    return kit.problem("The F statistic", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="f-overall",
    summary="The F statistic of a whole regression, and R² from it",
    given=OverallTest,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
