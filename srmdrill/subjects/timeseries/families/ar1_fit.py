"""Fitting an AR(1) model: its coefficients, a residual, and the variance of its errors."""

from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries import series
from srmdrill.subjects.timeseries.correlogram import autocorrelations

Form = Literal["moments", "series", "least-squares"]
FORMS: dict[kit.Difficulty, Form] = {"easy": "moments", "exam": "series", "hard": "least-squares"}
MISTAKES = {
    "mean-as-intercept": r"used the mean as the intercept. It is $\bar y (1 - b_1)$.",
    "wrong-sign": r"multiplied the mean by 1 plus the slope. The intercept is $\bar y (1 - b_1)$.",
    "same-period": "put the current value into the equation. A fitted value uses the one before.",
    "fitted-less-actual": "took fitted less actual. A residual is actual less fitted.",
    "not-centered": "squared the residuals as they are. Take away their mean first.",
    "divisor": "used the wrong divisor. With $T - 1$ residuals and two estimates, it is $T - 3$.",
    "not-centered-divisor": "left the residuals uncentered and used the wrong divisor. Take away "
    "their mean, and divide by $T - 3$.",
    "used-r1": "took the autocorrelation as the slope. It only approximates least squares.",
}


class Autoregression(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    series: kit.Data
    form: Form = "series"  # "moments" shows only the mean, r₁ and the last two values

    def __post_init__(self) -> None:
        varies = len(self.series) > 3 and len(set(self.series[:-1])) > 1
        kit.require(varies, "series", "must have four or more values, which vary before the last")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Autoregression | None:
    size = 14 if difficulty == "easy" else chance.form([5, 6])
    values = series.autoregressive(chance, size, chance.uniform(-0.5, 1), 6)
    low = min(values) - chance.integer(3, 12)
    values = [each - low for each in values]  # small values and a whole mean keep the work short
    values[-1] += 0 if difficulty == "easy" else -sum(values) % size
    if len(set(values)) < 4 or abs(autocorrelations(values)[1]) < 0.17:
        return None
    return Autoregression(
        setting=series.setting(chance), series=kit.data(values), form=FORMS[difficulty]
    )


def pose(given: Autoregression) -> kit.Problem:
    y, size = kit.column("y_t", given.series), kit.let("T", len(given.series))
    late, early = y[1:], kit.column("y_{t-1}", y[:-1])
    mean, deviations, squares = series.centered(y)
    r = series.autocorrelation(deviations, squares, 1)
    before, last = kit.shown("y_{T-1}", y[-2]), kit.shown("y_T", y[-1])
    facts: kit.Block = series.series_table(y)
    if given.form == "moments":
        mean, r = kit.shown(r"\bar y", mean, 1), kit.shown("r_1", r, 2)
        facts = kit.stating(mean, r, before, last)
    slope = kit.let("b_1", r, "AR(1) slope, approximately")
    intercept = kit.let("b_0", mean * (1 - slope), "AR(1) intercept, approximately")
    method = kit.prose("It uses the usual approximations to least squares, with $b_1 = r_1$.")
    how = kit.prose(r"Write $d_t$ for $y_t - \bar y$, and $S$ for their sum of squares.")
    slips: kit.Slips = {
        "mean-as-intercept": {intercept: mean},
        "wrong-sign": {intercept: mean * (1 + slope)},
    }
    if given.form == "least-squares":
        u = kit.let(r"\bar u", kit.total(early) / (size - 1))
        v = kit.let(r"\bar v", kit.total(late) / (size - 1))
        du, dv = kit.column("", early - u), kit.column("", late - v)
        slope = kit.let(
            "b_1", kit.total(kit.column("", du * dv)) / kit.total(kit.column("", du**2))
        )
        intercept = kit.let("b_0", v - slope * u)
        method = kit.prose(
            "It regresses $y_t$ on $y_{t-1}$ by least squares, with no approximation."
        )
        how = kit.prose(r"Regress on the $T - 1$ pairs, whose means are $\bar u$ and $\bar v$.")
        slips = {"used-r1": {slope: r, intercept: mean * (1 - r)}}
    residual = kit.let("e_T", last - (intercept + slope * before))
    e = kit.column("e_t", late - (intercept + slope * early))
    raw = spread = kit.total(kit.column("", e**2))
    if given.form != "least-squares":  # whose residuals have a mean of 0 already
        e_bar = kit.let(r"\bar e", kit.total(e) / (size - 1))
        spread = kit.total(kit.column("", (e - e_bar) ** 2))
    variance = kit.let("s^2", spread / (size - 3), "" if spread is raw else "AR(1) error variance")
    slips["divisor"] = [{variance: spread / (size - lost)} for lost in (1, 2)]
    if spread is not raw:
        slips["not-centered"] = {spread: raw}
        slips["not-centered-divisor"] = [{variance: raw / (size - lost)} for lost in (1, 2)]
    slips["same-period"] = {before: last}
    slips["fitted-less-actual"] = {residual: -residual}
    prompt = kit.prose("Calculate $s^2$, the estimate of the error variance.")
    parts = [
        kit.ask("slope", kit.prose("Calculate $b_1$."), slope),
        kit.ask("intercept", kit.prose("Calculate $b_0$."), intercept),
        kit.ask("variance", prompt, variance, possible=kit.POSITIVE),
    ]
    if given.form == "moments":
        parts = [
            parts[1],
            kit.ask("residual", kit.prose("Calculate the residual at time $T$."), residual),
        ]
    steps = [
        kit.calculation(
            "Find the slope",
            "It is the autocorrelation." if given.form == "moments" else how,
            slope,
        ),
        kit.calculation(
            "Find the intercept", "The fitted line passes through the means.", intercept
        ),
        kit.calculation("Find the residuals", "Each is actual less fitted.", residual, e),
        kit.calculation(
            "Estimate the variance",
            "The lag costs one degree of freedom, and the estimates cost two.",
            variance,
        ),
    ]
    model = kit.prose(
        r"{{ it }} It fits the model $y_t = \beta_0 + \beta_1 y_{t-1} + \varepsilon_t$.",
        it=given.setting,
    )
    stem = [model, method, facts]
    fair = 0.15 < abs(slope.close) < 0.95
    return kit.problem("Fitting an AR(1) model", stem, parts, steps, MISTAKES, slips, fair=fair)


FAMILY = kit.Family(
    name="ar1-fit",
    summary="An AR(1) model's coefficients, residuals and error variance",
    given=Autoregression,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
