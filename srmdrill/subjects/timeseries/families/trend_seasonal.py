"""Seasonal forecasts: from dummies, from a sine wave, from a seasonal lag, or by Holt–Winters."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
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
TITLE, STEP = "A trend with seasons", "Add the season to the trend"
MISTAKES = {
    "wrong-season": "used the wrong season. Times that are four apart share a quarter.",
    "no-season": "left out the seasonal effect. Add it to the trend.",
    "time-origin": "counted time from 0. The first period is $t = 1$.",
    "degrees": "had the calculator in degrees. The angle is in radians.",
    "swapped": "swapped the sine and the cosine.",
    "weights": "put each weight on the new figure. It goes on the past.",
    "not-adjusted": "smoothed the raw value. Take away its season's effect first.",
    "no-trend": "left the old trend out of the level. Carry the level forward by it first.",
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
    models = {"dummies": _dummies, "sines": _sines, "lag": _lag, "holt-winters": _holt_winters}
    return models[given.form](given, kit.let("b_0", given.intercept), kit.let("b_1", given.slope))


def _ask_forecast(target: str, forecast: kit.Term) -> kit.Ask:
    return kit.ask("forecast", f"Calculate the forecast for {target}.", forecast, figures=4)


def _calendar(time: int, unit: str, count: int) -> tuple[kit.Named, str]:
    """The time, worked out from its date, and that date in words."""
    year, season = (each + 1 for each in divmod(time - 1, count))
    t = count * (kit.let(r"\text{year}", year) - 1) + kit.let(rf"\text{{{unit}}}", season)
    return kit.let("t", t), f"{unit} {season} of year {year}"


def _dummies(given: Seasonal, b0: kit.Named, b1: kit.Named) -> kit.Problem:
    (t, date), quarter = _calendar(given.time, "quarter", 4), (given.time - 1) % 4
    effects = [kit.let(f"c_{q}", each) for q, each in enumerate((0, *given.seasons), 1)]
    forecast = kit.let(r"\hat y_t", b0 + b1 * t + effects[quarter])
    slips: kit.Slips = {
        "wrong-season": [{effects[quarter]: effects[(quarter + j) % 4]} for j in (1, -1)],
        "no-season": {effects[quarter]: 0},
        "time-origin": {t: t - 1},
    }
    model = kit.prose(
        r"{{ it }} The fitted model is $\hat y_t = b_0 + b_1 t + c_2 z_2 + c_3 z_3 + c_4 z_4$, "
        "where $z_j$ is 1 in quarter $j$ and 0 otherwise. "
        "Time $t = 1$ is quarter 1 of year 1.",
        it=given.setting,
    )
    stem = [model, kit.stating(b0, b1, *effects[1:])]
    steps = [kit.calculation(STEP, "Quarter 1 is the base, and adds nothing.", forecast)]
    return kit.problem(TITLE, stem, [_ask_forecast(date, forecast)], steps, MISTAKES, slips)


def _sines(given: Seasonal, b0: kit.Named, b1: kit.Named) -> kit.Problem:
    t, date = _calendar(given.time, "month", 12)
    b2, b3 = map(kit.let, ("b_2", "b_3"), given.seasons)
    # Its sine is in square roots at every whole time, so the key is text that the grader reads.
    angle = 2 * kit.PI * t / 12
    season = kit.let("S_t", b2 * kit.sin(angle) + b3 * kit.cos(angle))
    forecast = kit.let(r"\hat y_t", b0 + b1 * t + season)
    degrees = angle * kit.PI / 180
    in_degrees = kit.shown("", b2 * kit.sin(degrees) + b3 * kit.cos(degrees), 6)  # no exact form
    slips: kit.Slips = {"degrees": {season: in_degrees}, "swapped": {b2: b3, b3: b2}}
    slips |= {"no-season": {season: 0}, "time-origin": {t: t - 1}}
    model = kit.prose(
        r"{{ it }} For month $t$, the fitted model is $\hat y_t = b_0 + b_1 t + "
        r"b_2 \sin(2 \pi t/12) + b_3 \cos(2 \pi t/12)$. Time $t = 1$ is month 1 of year 1.",
        it=given.setting,
    )
    stem = [model, kit.stating(b0, b1, b2, b3)]
    steps = [kit.calculation(STEP, "The angle is in radians.", forecast)]
    return kit.problem(TITLE, stem, [_ask_forecast(date, forecast)], steps, MISTAKES, slips)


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
    parts = [_ask_forecast(f"time {time}", y[time])]
    return kit.problem("A seasonal lag", stem, parts, steps, MISTAKES, slips)


def _holt_winters(given: Seasonal, b0: kit.Named, b1: kit.Named) -> kit.Problem:
    """The level, trend and `seasons` are as they stood at time 4, and time 5 is `observed`."""
    b0, b1 = kit.shown("b_{0,4}", b0), kit.shown("b_{1,4}", b1)
    y, time = kit.let("y_5", given.observed), given.time
    w1, w2 = map(kit.let, ("w_1", "w_2"), given.weights)
    effects, lead = kit.column(r"\hat S_t", given.seasons), time - 5
    adjusted, carried = y - effects[0], b0 + b1
    level = kit.let("b_{0,5}", (1 - w1) * adjusted + w1 * carried)
    trend = kit.let("b_{1,5}", (1 - w2) * (level - b0) + w2 * b1)
    forecast = kit.let(at(r"\hat y", time), level + trend * kit.let("l", lead) + effects[lead])
    slips: kit.Slips = {
        "not-adjusted": {adjusted: y},
        "no-trend": {carried: b0},
        "weights": {w1: 1 - w1, w2: 1 - w2},
        "wrong-season": {effects[lead]: effects[lead - 1]},
        "no-season": {effects[lead]: 0},
    }
    model = kit.prose(
        "{{ it }} It smooths quarterly values by the additive Holt–Winters method. The weights on "
        "the past are $w_1$ for the level $b_{0,t}$ and $w_2$ for the trend $b_{1,t}$. "
        "The table gives the seasonal effects.",
        it=given.setting,
    )
    parts = [
        kit.ask("level", "Calculate the level at time 5.", level, figures=4),
        kit.ask("trend", "Calculate the trend at time 5.", trend),
        _ask_forecast(f"time {time}", forecast),
    ]
    steps = [
        kit.calculation("Update the level", "Use the effect from four quarters before.", level),
        kit.calculation("Update the trend", "Blend the level's change with the old trend.", trend),
        kit.calculation("Forecast", "Project the line, and add that season's effect.", forecast),
    ]
    stem = [model, series_table(effects), kit.stating(w1, w2, b0, b1, y)]
    return kit.problem("Holt–Winters smoothing", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="trend-seasonal",
    summary="A forecast with a trend and seasons",
    given=Seasonal,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Holt–Winters level": r"b_{0,t} = (1 - w_1)(y_t - \hat S_{t-SB})"
        r" + w_1 (b_{0,t-1} + b_{1,t-1})",
        "Holt–Winters trend": r"b_{1,t} = (1 - w_2)(b_{0,t} - b_{0,t-1}) + w_2 b_{1,t-1}",
        "Holt–Winters season": r"\hat S_t = (1 - w_3)(y_t - b_{0,t}) + w_3 \hat S_{t-SB}",
        "Holt–Winters forecast": r"\hat y_{T+l} = b_{0,T} + b_{1,T} l + \hat S_{T+l-SB}",
    },
)
