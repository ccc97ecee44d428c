"""A random walk's forecast, its error and its interval, and the lead that a width allows."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries.series import at, fan, series_table, setting

Form = Literal["summary", "deviation", "interval", "error", "lead"]
FORMS: kit.Forms[Form] = {
    "easy": ["summary"],
    "exam": ["deviation", "interval", "error"],
    "hard": ["lead"],
}
MISTAKES = {
    "no-drift": "left out the drift. Each period ahead adds the mean change.",
    "one-step": "added the drift once. It is added for each period ahead.",
    "no-lead": r"used the spread of one change. Over $l$ periods it grows by $\sqrt{l}$.",
    "no-root": r"let the spread grow with the lead. Variances add, so it grows with $\sqrt{l}$.",
    "variance": "used a variance as the standard error. Take its root.",
    "levels": "took the spread of the levels. It is the changes that are white noise.",
    "divisor": "divided the squares by the number of changes. Divide by one less.",
    "half-width": "took the width for one side of the interval. It spans four standard errors.",
    "forecast-change": "gave the forecast change. The error is the actual change less that.",
    "wrong-sign": "took forecast less actual. An error is actual less forecast.",
}


class Walk(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "interval"
    series: kit.Data | None = None  # from time 0; "error" needs none
    lead: int = 1
    width: Fraction = Fraction(0)  # for "lead", the most that an interval may have
    drift: Fraction = Fraction(0)  # for "error", the mean of the changes up to time `origin`
    origin: int = 10
    later: kit.Data | None = None  # for "error", the changes after that


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Walk | None:
    form, opening, lead = chance.form(FORMS[difficulty]), setting(chance), chance.integer(3, 10)
    changes = chance.with_whole_mean(chance.integer(5, 7), -3, 8)
    if form == "error":
        drift, origin = chance.decimal(0.6, 4), chance.integer(10, 30)
        return Walk(setting=opening, form=form, drift=drift, origin=origin, later=kit.data(changes))
    series = kit.data(accumulate(changes, initial=chance.integer(25, 70)))
    width = chance.decimal(25, 70, 0) if form == "lead" else Fraction(0)
    walk = Walk(setting=opening, form=form, series=series, lead=lead, width=width)
    return walk if sum(changes) > 0 and max(changes) - min(changes) > 3 else None


def pose(given: Walk) -> kit.Problem:
    if given.form == "error":
        return _error(given)
    series, form = given.series or (), given.form
    kit.require(len(series) > 2, "series", "must have three or more values")
    kit.require(1 <= given.lead <= 100, "lead", "must be from 1 to 100")
    y, size = kit.column("y_t", series), kit.let("T", len(series) - 1)
    c = kit.column("c_t", y[1:] - kit.column("y_{t-1}", y[:-1]))
    drift, lead = kit.let(r"\bar c", kit.total(c) / size), kit.let("l", given.lead)
    squares = kit.total(kit.column("", (c - drift) ** 2))
    s, last = kit.let("s_c", kit.sqrt(squares / (size - 1))), kit.shown("y_T", y[-1])
    facts: kit.Block = series_table(y, first=0)
    if form == "summary":
        drift, s = kit.shown(r"\bar c", drift, 2), kit.shown("s_c", s, 2)
        facts = kit.prose(
            "Its last value is {{ last }}. Its changes have mean {{ drift }} and standard "
            "deviation {{ s }}.",
            last=last,
            drift=drift,
            s=s,
        )
    forecast = kit.let(r"\hat y_{T+l}", last + lead * drift, "Random walk forecast")
    error = kit.let("SE", s * kit.sqrt(lead), "Standard error of a random walk forecast")
    ends = kit.let("L", forecast - 2 * error), kit.let("U", forecast + 2 * error)
    width = kit.let("W", given.width)
    longest = kit.let("l", (width / (4 * s)) ** 2)
    slips: kit.Slips = {
        "no-drift": {forecast: last},
        "one-step": {forecast: last + drift},
        "no-lead": {error: s},
        "no-root": {error: s * lead, longest: width / (4 * s)},
        "variance": {error: s**2 * lead, longest: width / (4 * s**2)},
        "half-width": {width: 2 * width},
    }
    if form != "summary":
        slips["levels"] = {s: kit.sqrt(kit.total((y - kit.total(y) / len(y)) ** 2) / size)}
        slips["divisor"] = {s: kit.sqrt(squares / size)}
    ahead = f"{kit.counted(given.lead, 'period')} after the last observation"
    interval = "95% prediction interval, with two standard errors on each side,"
    both = f"Calculate the {interval} for {ahead}."
    parts = [
        kit.ask("forecast", f"Calculate the forecast for {ahead}.", forecast),
        kit.ask("deviation", f"Calculate the standard error of the forecast for {ahead}.", error),
        kit.ask("interval", both, ends, kit.Interval.of, possible=kit.positive_like(ends[0])),
    ][: 2 if form == "deviation" else 3]
    if form == "lead":
        kit.require(longest.close >= 1, "width", "must allow a lead of at least 1")
        prompt = f"Determine the longest lead at which the {interval} is at most "
        prompt += f"{kit.say(given.width)} wide."
        parts = [
            kit.ask("spread", "Calculate the sample standard deviation of the changes.", s),
            kit.ask("lead", prompt, longest, _rounded_down, possible=kit.between(1)),
        ]

    def steps(asked: kit.Asked) -> list[kit.Calculation]:
        leads = range(given.lead + 1)
        path = [last.close + k * drift.close for k in leads]
        plot = fan(path, [2 * s.close * math.sqrt(k) for k in leads])
        solve = kit.prose(r"The width $W$ is $4 s_c \sqrt{l}$. Solve for $l$, and round down.")
        return [
            kit.calculation("Difference the series", "The changes are white noise.", drift, s),
            kit.calculation("Forecast", "Add the mean change for each period ahead.", forecast),
            kit.calculation("Find the standard error", "The changes' variances add.", error),
            kit.calculation("Go out on each side", "Use two standard errors.", *ends, plot),
            kit.calculation("Find the lead", solve, longest),
        ]

    is_clear = form != "lead" or (longest.close > 2 and 0.1 < longest.close % 1 < 0.9)
    fair = is_clear and ends[0].close > 0
    stem = [_opening(given), facts]
    return kit.problem("A random walk", stem, parts, steps, MISTAKES, slips, fair=fair)


def _error(given: Walk) -> kit.Problem:
    kit.require(bool(given.later), "later", "must list the changes that follow the forecast")
    c, drift = kit.column("c_t", given.later or ()), kit.let(r"\bar c", given.drift)
    actual, expected = kit.let("", kit.total(c)), kit.let("", kit.let("l", len(c)) * drift)
    error = kit.let(at("e", given.origin + len(c)), actual - expected)
    slips: kit.Slips = {
        "forecast-change": {error: expected},
        "no-drift": {expected: 0},
        "one-step": {expected: drift},
        "wrong-sign": {error: -error},
    }
    facts = kit.prose(
        "Its changes $c_t$ up to time {{ T }} have mean {{ drift }}. The next ones follow.",
        T=given.origin,
        drift=drift,
    )
    stem = [_opening(given), facts, series_table(c, first=given.origin + 1)]
    prompt = f"Calculate the error of the forecast made at time {given.origin} for time "
    parts = [kit.ask("error", f"{prompt}{given.origin + len(c)}.", error)]
    steps = [kit.calculation("Compare the changes", "The starting level cancels.", error)]
    fair = abs(error.close) > 1
    return kit.problem("A random walk's error", stem, parts, steps, MISTAKES, slips, fair=fair)


def _rounded_down(found: Sequence[kit.Number]) -> kit.Count:
    return kit.Count(math.floor(found[0].value))


def _opening(given: Walk) -> kit.Paragraph:
    return kit.prose("{{ it }} The series is a random walk with drift.", it=given.setting)


FAMILY = kit.Family(
    name="random-walk",
    summary="A random walk's forecast, with its error and interval",
    given=Walk,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={
        "Random walk 95% interval": r"y_T + l \bar c \pm 2 s_c \sqrt{l}",
        "White noise forecast interval": r"\bar y \pm t_{T-1} s_y \sqrt{1 + 1/T}",
    },
)
