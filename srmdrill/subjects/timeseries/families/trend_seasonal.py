"""Seasonal forecasts: from dummies, from a sine wave, from a seasonal lag, or by Holt–Winters."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries import holt_winters, seasonal_trend
from srmdrill.subjects.timeseries.series import at, series_table

Form = Literal["dummies", "sines", "lag", "holt-winters"]
FORMS: kit.Forms[Form] = {"easy": ["dummies"], "exam": ["sines", "lag"], "hard": ["holt-winters"]}
TERMS = {"dummies": 3, "sines": 2, "lag": 4, "holt-winters": 4}
SETTINGS = (
    "A home insurer models its count of water claims.",
    "A health plan models its count of admissions.",
    "A travel insurer models its count of cancellations.",
    "An auto insurer models its count of collisions.",
)
MISTAKES = holt_winters.MISTAKES | {
    "lag-one": "used the previous quarter. The model looks back four.",
    "one-step": "went forward only one year. Put that forecast back into the model.",
}


class Seasonal(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "dummies"
    intercept: Fraction
    slope: Fraction
    # Quarters 2 to 4; or the sine's and cosine's coefficients; or the last four values or effects.
    seasons: kit.Data
    time: int  # that is forecast; the last one observed is 4 for "lag" and 5 for "holt-winters"
    observed: Fraction = Fraction(0)  # for "holt-winters", as are the level's and trend's weights
    weights: tuple[Fraction, Fraction] = (Fraction("0.9"), Fraction("0.9"))

    def __post_init__(self) -> None:
        count = TERMS[self.form]
        kit.require(len(self.seasons) == count, "seasons", f"must have {count} values")
        first, last = {"lag": (5, 40), "holt-winters": (6, 8)}.get(self.form, (1, 1000))
        kit.require(first <= self.time <= last, "time", f"must be from {first} to {last}")
        kit.require_proportion(self, "weights")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Seasonal:
    form = chance.form(FORMS[difficulty])
    level, slope = chance.decimal(45, 75), chance.decimal(0.4, 1.6)
    effects = kit.data(
        (chance.pick([-1, 1]) * chance.uniform(3, 14) for _ in range(TERMS[form])), 1
    )
    time = chance.integer(*{"lag": (9, 12), "holt-winters": (6, 8)}.get(form, (13, 36)))
    given = Seasonal(
        setting=chance.pick(SETTINGS),
        form=form,
        intercept=level,
        slope=slope,
        seasons=effects,
        time=time,
    )
    if form == "lag":
        slope, values = chance.decimal(0.5, 0.9), kit.data(level + 2 * each for each in effects)
        intercept = round((level + chance.decimal(-15, 15)) * (1 - slope), 1)
        return kit.replace(given, intercept=intercept, slope=slope, seasons=values)
    if form == "holt-winters":
        effects = (*effects[:3], -sum(effects[:3], Fraction(0)))
        observed = round(level + effects[0] + chance.pick([-1, 1]) * chance.integer(5, 12), 0)
        weights = chance.decimal(0.6, 0.9), chance.decimal(0.6, 0.9)
        return kit.replace(given, seasons=effects, observed=observed, weights=weights)
    return given


def pose(given: Seasonal) -> kit.Problem:
    setting, line, seasons = given.setting, (given.intercept, given.slope), given.seasons
    if given.form == "holt-winters":
        return holt_winters.pose(setting, line, seasons, given.observed, given.weights, given.time)
    b0, b1 = map(kit.let, ("b_0", "b_1"), line)
    if given.form == "lag":
        return _lag(given, b0, b1)
    model = seasonal_trend.dummies if given.form == "dummies" else seasonal_trend.sines
    return model(setting, b0, b1, seasons, given.time)


def _lag(given: Seasonal, b0: kit.Named, b1: kit.Named) -> kit.Problem:
    observed = kit.column("y_t", given.seasons)
    y, time = dict(enumerate(observed, 1)), given.time
    for t in range(5, time + 1):
        y[t] = kit.let(at(r"\hat y", t), b0 + b1 * y[t - 4])
    source, chained = (time - 1) % 4, observed[-1]
    for _ in range(time - 4):
        chained = b0 + b1 * chained
    slips: kit.Slips = {
        "wrong-season": [{observed[source]: observed[(source + j) % 4]} for j in (1, -1)],
        "lag-one": {y[time]: chained},
        "one-step": {y[time]: y[source + 5]},
    }
    model = kit.prose(
        r"{{ it }} For quarter $t$, the fitted model is $\hat y_t = b_0 + b_1 y_{t-4}$.",
        it=given.setting,
    )
    steps = [
        kit.calculation("Go a year at a time", "A forecast stands in for an unseen value.", y[time])
    ]
    stem = [model, series_table(observed), kit.stating(b0, b1)]
    parts = [seasonal_trend.ask_forecast(f"time {time}", y[time])]
    return kit.problem("A seasonal lag", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="trend-seasonal",
    summary="A forecast with a trend and seasons",
    given=Seasonal,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas=holt_winters.FORMULAS,
)
