"""Sums of squares and what follows from them: s, R² and adjusted R², forward and backward."""

from fractions import Fraction
from statistics import correlation

from srmdrill import kit
from srmdrill.subjects.regression.inference import error_df, introduction
from srmdrill.subjects.regression.regression_settings import study

FORMS = {"easy": ["fitted"], "exam": ["s", "adjusted"], "hard": ["total", "size"]}
MISTAKES = {
    "swapped-sums": "confused the regression and residual sums of squares. The residual one is "
    "what the model leaves unexplained.",
    "not-squared": "added the residuals' sizes. Square each one first.",
    "df-n-k": "took n − k as the error degrees of freedom. The intercept costs one more.",
    "total-for-residual": "used the total sum of squares. Take out what the model explains.",
    "variance": "gave the mean squared error. Its square root is $s$.",
    "r-for-r-squared": "used the correlation r. The share explained is its square, $R^2$.",
    "not-adjusted": "left R² unadjusted. Divide each sum of squares by its degrees of freedom.",
    "total-df-n": "gave the total n degrees of freedom. It has $n - 1$.",
    "gave-df": "gave the error degrees of freedom. Add the $k + 1$ coefficients.",
    "multiplied": "multiplied by the unexplained share. The total is the larger, so divide.",
}


class Anova(kit.Given, frozen=True, kw_only=True):
    """`y` and `fitted`; `regression_ss` and `total_ss`; or `r_squared` and a field below it."""

    setting: str = ""
    n: int | None = None
    predictors: int = 1
    y: kit.Data | None = None
    fitted: kit.Data | None = None
    regression_ss: Fraction | None = None
    total_ss: Fraction | None = None
    ends_on_s: bool = False  # whether s, and not adjusted R², is the one question
    r_squared: Fraction | None = None
    residual_ss: Fraction | None = None
    s: Fraction | None = None
    adjusted: Fraction | None = None

    def __post_init__(self) -> None:
        kit.require_positive(self, "predictors", "regression_ss", "residual_ss", "s")
        kit.require_proportion(self, "r_squared")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Anova | None:
    form, drawn = chance.form(FORMS[difficulty]), study(chance)
    k, n, share = chance.integer(2, 6), chance.integer(14, 40), chance.decimal(0.3, 0.88, 2)
    fit, s = Anova(setting=drawn.opening(), n=n, predictors=k), drawn.typical / 10
    if form == "fitted":  # x is evenly spaced, so that the fitted values are exact
        x, trend = chance.shuffled(range(-2, 3)), chance.uniform(1, 4)
        y = kit.data(drawn.typical + trend * each + chance.normal(0, 3) for each in x)
        slope = sum(a * b for a, b in zip(x, y, strict=True)) / Fraction(10)
        fitted = kit.data((sum(y) / 5 + slope * each for each in x), 1)
        is_clear = len({*y, *fitted}) > 7 and 0.5 < correlation(x, [*map(float, y)]) < 0.97
        return Anova(setting=fit.setting, y=y, fitted=fitted) if is_clear else None
    if form == "total":
        return kit.replace(fit, r_squared=share, s=chance.decimal(s / 2, s * 1.5))
    if form == "size":
        adjusted = round(1 - (1 - share) * Fraction(n - 1, n - k - 1), 4)
        is_clear = 0 < adjusted < share - Fraction(1, 40)
        return kit.replace(fit, n=None, r_squared=share, adjusted=adjusted) if is_clear else None
    total = chance.decimal(n * s * s, 4 * n * s * s, 0)
    explained = Fraction(round(total * share))
    return kit.replace(fit, regression_ss=explained, total_ss=total, ends_on_s=form == "s")


def pose(given: Anova) -> kit.Problem:
    if given.r_squared is not None:
        return _total(given) if given.adjusted is None else _size(given)
    size = len(given.y) if given.y else kit.needed(given.n, "n")
    n, k = kit.let("n", size), kit.let("k", given.predictors)
    df = error_df(n, k)
    slips: kit.Slips = {"df-n-k": {df: n - k}}
    if given.y:
        y, fitted = kit.column("y_i", given.y), kit.column(r"\hat y_i", given.fitted or ())
        kit.require(len(fitted) == size, "fitted", "must pair with `y`")
        residuals, mean = kit.column("e_i", y - fitted), kit.let(r"\bar y", kit.total(y) / n)
        rss = kit.let("RSS", kit.total(kit.column("", residuals**2)), "Residual sum of squares")
        tss = kit.let("TSS", kit.total(kit.column("", (y - mean) ** 2)), "Total sum of squares")
        facts, explained = kit.across(y, fitted), kit.total((fitted - mean) ** 2)
        slips["not-squared"] = {rss: kit.total(abs(residuals))}
    else:
        explained = kit.let(
            r"\text{Regression SS}", kit.needed(given.regression_ss, "regression_ss")
        )
        tss = kit.let("TSS", kit.needed(given.total_ss, "total_ss"))
        kit.require(tss.close > explained.close, "total_ss", "must be more than `regression_ss`")
        rss = kit.let("RSS", tss - explained)
        rows = [("Regression", kit.grouped(explained.value), "?"), ("Error", "?", "?")]
        rows.append(("Total", kit.grouped(tss.value), str(size - 1)))
        facts = kit.table(["Source", "Sum of squares", "df"], rows)
    s = kit.let("s", kit.sqrt(rss / df), "Residual standard error")
    share = kit.let("R^2", 1 - rss / tss, "Coefficient of determination")
    adjusted = kit.let("R_a^2", 1 - (rss / df) / (tss / (n - 1)), "Adjusted R²")
    slips |= {"swapped-sums": {rss: explained}, "variance": {s: rss / df}}
    slips |= {"r-for-r-squared": {share: kit.sqrt(share)}, "not-adjusted": {adjusted: share}}
    slips["total-for-residual"] = {s: kit.sqrt(tss / df)}
    slips["total-df-n"] = {adjusted: 1 - (rss / df) / (tss / n)}
    parts = [
        kit.ask("rss", "Calculate the residual sum of squares.", rss),
        kit.ask("s", "Calculate the residual standard error.", s),
    ]
    if rss.close < tss.close:  # as it is for any least squares fit
        parts.append(kit.ask("r-squared", "Calculate R².", share, possible=kit.PROPORTION))
    if not given.y:
        parts.append(
            kit.ask("adjusted", "Calculate adjusted R².", adjusted, possible=kit.between(high=1))
        )
    steps = [
        kit.calculation("Find the residual sum of squares", "It is what is left unexplained.", rss),
        kit.calculation("Find s", "Divide by the error degrees of freedom, and take the root.", s),
        kit.calculation("Find R²", "It is the share of the total that is explained.", share),
        kit.calculation("Adjust R²", "Divide each sum by its degrees of freedom.", adjusted),
    ]
    stem = [introduction(given.setting, size, given.predictors), facts]
    exam = parts[1] if given.ends_on_s or given.y else None
    fair = bool(given.y) or adjusted.close > 0.05
    return kit.problem("Sums of squares", stem, parts, steps, MISTAKES, slips, exam=exam, fair=fair)


def _total(given: Anova) -> kit.Problem:
    share, slips = kit.let("R^2", kit.needed(given.r_squared, "r_squared")), kit.Slips()
    if given.s is None:
        rss = clue = kit.let("RSS", kit.needed(given.residual_ss, "residual_ss"))
    else:
        n, k = kit.let("n", kit.needed(given.n, "n")), kit.let("k", given.predictors)
        clue, df = kit.let("s", given.s), error_df(n, k)
        rss = kit.let("RSS", df * clue**2)
        slips["df-n-k"] = {df: n - k}
    tss = kit.let("TSS", rss / (1 - share))
    slips |= {"swapped-sums": {tss: rss / share}, "r-for-r-squared": {share: kit.sqrt(share)}}
    slips["multiplied"] = {tss: rss * (1 - share)}
    name = "sum of squares" if given.s is None else "standard error"
    facts = "The residual {{ name }} is {{ clue }}, and $R^2 = {{ share }}$."
    stem = [
        introduction(given.setting, given.n, given.predictors),
        kit.prose(facts, name=name, clue=clue, share=share),
    ]
    parts = [kit.ask("rss", "Calculate the residual sum of squares.", rss)] if given.s else []
    parts.append(kit.ask("total", "Calculate the total sum of squares.", tss))
    steps = [
        kit.calculation("Find the residual sum", "The square of s is the mean squared error.", rss),
        kit.calculation("Find the total", "The residuals hold the unexplained share of it.", tss),
    ]
    return kit.problem("Sums of squares", stem, parts, steps, MISTAKES, slips)


def _size(given: Anova) -> kit.Problem:
    share = kit.let("R^2", kit.needed(given.r_squared, "r_squared"))
    adjusted = kit.let("R_a^2", kit.needed(given.adjusted, "adjusted"))
    k = kit.let("k", given.predictors)
    kit.require(adjusted.close < share.close, "adjusted", "must be less than `r_squared`")
    scale = (1 - adjusted) / (share - adjusted)
    n = kit.let("n", 1 + k * scale)
    slips: kit.Slips = {"df-n-k": {k: k - 1}, "total-df-n": {n: (k + 1) * scale}}
    slips["gave-df"] = {n: n - k - 1}
    stem = [
        introduction(given.setting, None, given.predictors),
        kit.prose("Its $R^2$ is {{ a }}, and its adjusted $R^2$ is {{ b }}.", a=share, b=adjusted),
    ]
    prompt, enough = "Determine the number of observations.", kit.between(given.predictors + 2)
    part = kit.ask("size", prompt, n, kit.whole, possible=enough)
    method = kit.prose(r"Solve $1 - R_a^2 = (1 - R^2)\frac{n - 1}{n - k - 1}$ for $n$.")
    steps = [kit.calculation("Undo the adjustment", method, n)]
    return kit.problem("Sums of squares", stem, [part], steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="anova-table",
    summary="Sums of squares, s, R² and adjusted R²",
    given=Anova,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
