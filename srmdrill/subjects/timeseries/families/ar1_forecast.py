"""An AR(1) process's moments, forecasts and intervals, and the model behind two forecasts."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries.series import at, fan, setting

Form = Literal["variance", "correlation", "forecast", "error", "interval", "backward"]
FORMS: kit.Forms[Form] = {
    "easy": ["variance", "correlation"],
    "exam": ["forecast", "error", "interval"],
    "hard": ["backward"],
}
PARTS = {
    "variance": ["mean", "variance"],
    "correlation": ["mean", "correlation"],
    "forecast": ["forecast"],
    "error": ["error"],
    "interval": ["forecast", "error", "interval"],
    "backward": ["slope", "mean"],
}
MISTAKES = {
    "intercept-as-mean": r"took the intercept as the mean. The mean is $\beta_0/(1 - \beta_1)$.",
    "wrong-sign": r"put a plus in the denominator. The mean's is $1 - \beta_1$, and the "
    r"variance's is $1 - \beta_1^2$.",
    "not-squared": "left the slope unsquared. A variance carries the square of each factor.",
    "error-variance": "gave the variance of the errors. The series also inherits past errors.",
    "too-few": "stopped one period short. Each period ahead brings one more step.",
    "too-many": "went one period too far. Each period ahead brings just one step.",
    "random-walk": r"treated it as a random walk. Here each earlier error fades by $\beta_1$.",
    "no-root": "used a variance as the standard error. Take its root.",
    "used-z": "took the multiplier from the normal table. With $s$ estimated, use $t$.",
    "ratio-of-levels": "divided one forecast by the other. Divide their changes, since each is "
    r"$\beta_1$ times the one before.",
}


class Process(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "forecast"
    intercept: Fraction
    slope: Fraction
    variance: Fraction = Fraction(1)  # of the errors
    last: Fraction = Fraction(0)
    lead: int = 2  # or the lag, for "correlation"
    size: int = 33  # of the series that was fitted

    def __post_init__(self) -> None:
        kit.require(abs(self.slope) < 1, "slope", "must be between -1 and 1")
        kit.require_positive(self, "variance")
        kit.require(1 <= self.lead <= 20, "lead", "must be from 1 to 20")
        kit.require(self.size > 3, "size", "must be at least 4")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Process:
    form, mean = chance.form(FORMS[difficulty]), chance.uniform(45, 130)
    slope = chance.pick([1, 1, -1]) * chance.decimal(0.4, 0.9, 1 if form == "backward" else 2)
    intercept = kit.to_places(mean * (1 - slope), 1)
    last = round(mean) + chance.pick([-1, 1]) * chance.decimal(7, 16, 0)
    return Process(
        setting=setting(chance),
        form=form,
        intercept=intercept,
        slope=slope,
        variance=chance.decimal(9, 30),
        last=last,
        lead=chance.integer(2, 4),
        size=chance.pick([20, 24, 25, 28, 30, 32, 43, 48]),
    )


def pose(given: Process) -> kit.Problem:
    form, lead, is_fitted = given.form, given.lead, given.form in FORMS["exam"]
    letter, spread = ("b", "s^2") if is_fitted else (r"\beta", r"\sigma_\varepsilon^2")
    b0, b1 = kit.let(f"{letter}_0", given.intercept), kit.let(f"{letter}_1", given.slope)
    noise, size = kit.let(spread, given.variance), kit.let("T", given.size)
    path = [kit.let("y_T", given.last)]
    for step in range(1, lead + 3):
        path.append(kit.let(at(r"\hat y", f"T+{step}"), b0 + b1 * path[-1]))
    more = {"forecast": [path[0]], "interval": [noise, path[0], size]}
    stated = [b0, b1, *more.get(form, [noise])]
    slips = kit.Slips()
    if form == "backward":
        stated = y, one, two = [path[0], *(kit.shown(each.symbol, each) for each in path[1:3])]
        b1 = kit.let(r"\beta_1", (two - one) / (one - y))
        b0 = kit.let(r"\beta_0", one - b1 * y)
        slips["ratio-of-levels"] = {b1: two / one}
    mean = kit.let(r"\mu", b0 / (1 - b1), "AR(1) mean")
    variance = kit.let(r"\sigma_y^2", noise / (1 - b1**2), "AR(1) variance")
    rho = kit.let(r"\rho_k", b1 ** kit.let("k", lead), "AR(1) autocorrelation")

    def error_after(steps: int, power: int = 2) -> kit.Term:
        fading = [1, *(b1 ** (power * j) for j in range(1, steps))]
        return kit.as_term(kit.sqrt(noise * kit.total(fading)))

    error = kit.let("SE", error_after(lead))
    t = kit.let("t", kit.t_table(kit.let("df", size - 3), Fraction("0.025")))
    ends = kit.let("L", path[lead] - t * error), kit.let("U", path[lead] + t * error)
    slips |= {
        "intercept-as-mean": {mean: b0},
        "wrong-sign": {mean: b0 / (1 + b1), variance: noise / (1 + b1**2)},
        "not-squared": {variance: noise / (1 - b1), error: error_after(lead, 1)},
        "error-variance": {variance: noise},
        "random-walk": {error: kit.sqrt(noise * lead)},
        "no-root": {error: error**2},
        "used-z": {t: kit.z_table(Fraction("0.025"))},
    }
    for code, n in (("too-few", lead - 1), ("too-many", lead + 1)):
        slips[code] = [{path[lead]: path[n], rho: b1**n}, {error: error_after(n)}]
    ahead = f"{kit.counted(lead, 'period')} ahead"
    lag = f"Calculate the autocorrelation at lag {lead}."
    interval = f"Using the t distribution, calculate the 95% forecast interval {ahead}."
    asks = [
        kit.ask("slope", kit.prose(r"Calculate $\beta_1$."), b1),
        kit.ask(
            "mean",
            "Calculate the mean of the process.",
            mean,
            figures=4,
            possible=kit.positive_like(mean),
        ),
        kit.ask("variance", "Calculate the variance of the process.", variance),
        kit.ask("correlation", lag, rho, possible=kit.CORRELATION),
        kit.ask("forecast", f"Calculate the forecast {ahead}.", path[lead], figures=4),
        kit.ask("error", f"Calculate the standard error of a {lead}-step forecast.", error),
        kit.ask("interval", interval, ends, kit.Interval.of),
    ]
    parts = [each for each in asks if each.id in PARTS[form]]

    def steps(asked: kit.Asked) -> list[kit.Calculation]:
        margins = [t.close * error_after(k).close if k else 0 for k in range(lead + 1)]
        plot = fan([each.close for each in path[: lead + 1]], margins)
        return [
            kit.calculation("Recover the model", "Subtract the forecasts' equations.", b1, b0),
            kit.calculation("Find the moments", "The process is stationary.", mean, variance, rho),
            kit.calculation("Chain the forecasts", "Feed each one back in.", path[lead]),
            kit.calculation("Find the standard error", "Earlier errors fade by the slope.", error),
            kit.calculation("Go out on each side", "Look up t on T − 3 df.", *ends, plot),
        ]

    opening = kit.prose(
        r"{{ it }} It {{ verb }} the model $y_t = \beta_0 + \beta_1 y_{t-1} + \varepsilon_t$.",
        it=given.setting,
        verb="fits" if is_fitted else "uses",
    )
    stem = [opening, kit.stating(*stated)]
    return kit.problem("An AR(1) process", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="ar1-forecast",
    summary="An AR(1) process's moments, forecasts and intervals",
    given=Process,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={
        "AR(1) forecast": r"\hat y_{T+l} = b_0 + b_1 \hat y_{T+l-1}",
        "AR(1) forecast interval": r"\hat y_{T+l} \pm t_{T-3} s "
        r"\sqrt{1 + b_1^2 + \ldots + b_1^{2(l-1)}}",
    },
)
