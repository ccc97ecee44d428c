"""Errors of forecasts on a validation sample, and the better of two models."""

from fractions import Fraction
from statistics import linear_regression
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries.series import series_table, setting, trending

Measure = Literal["ME", "MPE", "MSE", "MAE", "MAPE"]
NAMES: dict[Measure, str] = {
    "ME": "mean error",
    "MPE": "mean percentage error",
    "MSE": "mean square error",
    "MAE": "mean absolute error",
    "MAPE": "mean absolute percentage error",
}
TWINS: dict[Measure, Measure] = {"ME": "MAE", "MAE": "ME", "MPE": "MAPE", "MAPE": "MPE"}
MISTAKES = {
    "not-restarted": "made every forecast from the end of the fitted data. Start each from the "
    "actual value before it.",
    "no-drift": "left out the drift. Add the mean change to the last actual value.",
    "drift-count": "divided the total change by the number of values. There is one change fewer.",
    "wrong-sign": "took forecast less actual. An error is actual less forecast.",
    "by-forecast": "divided by the forecast. A percentage error is a share of the actual value.",
    "signs": "mixed up the signed and absolute errors. Only MAE and MAPE drop the signs.",
    "summed": "gave the total. Divide by the number of forecasts.",
    "not-squared": "left the errors unsquared. Square each before averaging.",
    "worse-model": "chose the model with the larger statistic. Smaller errors are better.",
}


class Holdout(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    series: kit.Data
    held: int = 3  # the last values, which make the validation sample
    measure: Measure = "MSE"
    forecasts: kit.Data | None = None  # of those values, in place of a random walk's
    line: tuple[Fraction, Fraction] | None = None  # a rival trend's intercept and slope

    def __post_init__(self) -> None:
        most = len(self.series) - (0 if self.forecasts else 2)
        kit.require(1 <= self.held <= most, "held", f"must be from 1 to {most} for this `series`")
        paired = not self.forecasts or (len(self.forecasts) == self.held and not self.line)
        kit.require(paired, "forecasts", "must have one for each value `held`, and no `line`")
        is_comparable = not self.line or self.measure not in ("ME", "MPE")
        kit.require(is_comparable, "measure", "must be MSE, MAE or MAPE to compare models")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Holdout:
    measure = chance.form(list(NAMES)[2 if difficulty == "hard" else 0 :])
    fitted, held = chance.pick([5, 6]), 3 if difficulty == "hard" else chance.pick([3, 4])
    series = kit.data(trending(chance, fitted + held))
    given = Holdout(setting=setting(chance), series=series, held=held, measure=measure)
    if difficulty == "easy":
        forecasts = kit.data(each + chance.integer(-7, 7) for each in series[-held:])
        return kit.replace(given, series=series[-held:], forecasts=forecasts)
    if difficulty == "hard":
        fit = linear_regression(range(1, fitted + 1), list(map(float, series[:fitted])))
        intercept, slope = kit.data([fit.intercept, fit.slope], 1)
        return kit.replace(given, line=(intercept, slope))
    return given


def pose(given: Holdout) -> kit.Problem:
    y, held, measure = kit.column("y_t", given.series), given.held, given.measure
    fitted, actual, slips = len(y) - held, y[-held:], kit.Slips()
    times = kit.column("t", range(fitted + 1, len(y) + 1))
    if given.forecasts:
        forecasts = kit.column(r"\hat y_t", given.forecasts)
        opening = kit.prose("{{ it }} You are given a model's forecasts.", it=given.setting)
        stem = [opening, kit.across(times, actual, forecasts)]
        working = []
    else:
        change = y[fitted - 1] - y[0]
        drift = kit.let(r"\bar c", change / (fitted - 1))
        forecasts = kit.column(r"\hat y_t", kit.column("y_{t-1}", y[fitted - 1 : -1]) + drift)
        slips["not-restarted"] = {forecasts: y[fitted - 1] + (times - fitted) * drift}
        slips |= {"no-drift": {drift: 0}, "drift-count": {drift: change / fitted}}
        opening = kit.prose(
            "{{ it }} A random walk with drift is fitted to the first {{ n }} values. Without "
            "refitting, it forecasts each later value one step ahead.",
            it=given.setting,
            n=fitted,
        )
        stem = [opening, series_table(y)]
        working = [
            kit.calculation(
                "Estimate the drift", "It is the mean change over the fitted values.", drift
            )
        ]
    e = kit.column("e_t", actual - forecasts)
    found, percent = _statistics(e, actual), measure.endswith("PE")
    statistic, models = found[measure], [(e, found)]  # a slip in scoring is made for each model

    def ask(id: str, prompt: str, term: kit.Term) -> kit.Ask:
        signed = measure in ("ME", "MPE")
        return kit.ask(id, prompt, term, percent=percent, possible=None if signed else kit.POSITIVE)

    name = f"{NAMES[measure]} ({measure})" + (", in percent" if percent else "")
    parts = [ask("statistic", f"Calculate the {name}.", statistic)]
    working.append(
        kit.calculation(
            "Average the errors", "Each is actual less forecast.", statistic, found["ME"]
        )
    )
    exam = None
    fair = all(e.close) and min(e.close) < 0 < max(e.close) and abs(found["ME"].close) > 0.2
    if given.line:
        b0, b1 = kit.let("b_0", given.line[0]), kit.let("b_1", given.line[1])
        misses = kit.column("e_t", actual - kit.column(r"\hat y_t", b0 + b1 * times))
        models.append((misses, others := _statistics(misses, actual, r"_{\text{trend}}")))
        rival = others[measure]
        best = kit.let("", kit.least([statistic, rival]))
        line = kit.linear(given.line[0], {"t": given.line[1]})
        trend = kit.maths(r"\hat y_t = {{ it }}", it=line)
        stem.append(kit.prose("A linear trend, {{ it }}, forecasts the same values.", it=trend))
        parts = [
            ask("statistic", f"For the random walk, calculate the {name}.", statistic),
            ask("rival", f"For the linear trend, calculate the {measure}.", rival),
        ]
        exam = ask("best", f"For the better of the two models, calculate the {name}.", best)
        working += [
            kit.calculation("Do the same for the trend", "Put each time into its equation.", rival),
            kit.calculation("Choose the model", "The smaller statistic is the better.", best),
        ]
        fair = not 0.9 < statistic.close / (rival.close or 1) < 1.1
    elif measure != "ME":
        parts.insert(0, kit.ask("mean-error", "Calculate the mean error (ME).", found["ME"]))
    slips |= {
        "wrong-sign": {e: -e},
        "by-forecast": {of[measure]: _statistics(it, actual - it)[measure] for it, of in models},
        "signs": {of[right]: of[wrong] for _, of in models for right, wrong in TWINS.items()},
        "summed": {each: each * held for _, of in models for each in of.values()},
        "not-squared": {of["MSE"]: of["MAE"] for _, of in models},
    }
    if given.line:
        slips["worse-model"] = {best: kit.greatest([statistic, rival])}
    return kit.problem(
        "Forecast errors", stem, parts, working, MISTAKES, slips, exam=exam, fair=fair
    )


def _statistics(e: kit.Column, base: kit.Column, model: str = "") -> dict[Measure, kit.Named]:
    shares, count = 100 * e / base, kit.let("T_2", len(e))
    losses = (e, *(kit.column("", each) for each in (shares, e**2, abs(e), abs(shares))))
    titles = ("" if model else name.capitalize() for name in NAMES.values())
    return {
        measure: kit.let(measure + model, kit.total(loss) / count, title)
        for measure, loss, title in zip(NAMES, losses, titles, strict=True)
    }


FAMILY = kit.Family(
    name="forecast-errors",
    summary="Errors of forecasts on a validation sample",
    given=Holdout,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
