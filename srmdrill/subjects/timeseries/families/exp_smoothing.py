"""Single and double exponential smoothing, its one-step errors, and the weight that was used."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries import series
from srmdrill.subjects.timeseries.series import at

Form = Literal["single", "errors", "double", "gap", "weight"]
FORMS: kit.Forms[Form] = {
    "easy": ["single"],
    "exam": ["errors", "double", "gap"],
    "hard": ["weight"],
}
MISTAKES = {
    "swapped": "swapped the weights. The past gets $w$, and the new value gets $1 - w$.",
    "stopped-early": "stopped a period early. The last observation must be smoothed in too.",
    "not-recursive": "used the previous observation as the past. Use the previous smoothed value.",
    "one-step": "smoothed only once from the start. Each observation takes a step.",
    "same-period": r"took each error against its own smoothed value. Use $\hat s_{t-1}$.",
    "squared-sum": "squared the sum of the errors. Square each one, and then add.",
    "averaged": "averaged the squared errors. $SS(w)$ is their sum.",
    "level-only": "gave the intercept alone. Add the trend for each period ahead.",
    "trend-only": "took the singly smoothed value as the intercept. It is "
    r"$2\hat s^{(1)} - \hat s^{(2)}$.",
    "trend-factor": "turned the trend's factor upside down. It is $(1 - w)/w$.",
}


class Smoothing(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "single"
    series: kit.Data
    weight: Fraction
    start: Fraction  # the smoothed value at time `origin`, just before the series
    origin: int = 0
    second: Fraction | None = None  # the doubly smoothed value then, if it is not `start`
    behind: bool = False  # `second` is for one period earlier still
    lead: int = 1

    def __post_init__(self) -> None:
        kit.require_proportion(self, "weight")
        kit.require(self.lead > 0, "lead", "must be at least 1")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Smoothing | None:
    form, weight = chance.form(FORMS[difficulty]), chance.pick([6, 7, 7.5, 8, 9])
    size = {"single": 3, "errors": 4, "gap": 1}.get(form, 2)
    earlier, start, *values = series.trending(chance, size + 2)
    given = Smoothing(
        setting=series.setting(chance),
        form=form,
        series=kit.data(values),
        weight=Fraction(weight) / 10,
        start=start + chance.decimal(-1, 1),
    )
    if form == "weight":
        between = min(values[1], start) + 1 < values[0] < max(values[1], start) - 1
        curved = abs(given.start - values[0]) > 1
        return (
            kit.replace(given, weight=chance.decimal(0.2, 0.92, 2)) if between and curved else None
        )
    if form in ("double", "gap"):
        second, lead = earlier + chance.decimal(-1, 1), chance.integer(2, 5)
        origin = chance.integer(12, 60)
        return kit.replace(given, second=second, behind=form == "gap", lead=lead, origin=origin)
    return given


def pose(given: Smoothing) -> kit.Problem:
    y, w, form = kit.column("y_t", given.series), kit.let("w", given.weight), given.form
    origin, end, is_double = given.origin, given.origin + len(y), form in ("double", "gap")

    observed = [kit.let(at("y", t), value) for t, value in enumerate(given.series, origin + 1)]
    s = _smooth(w, r"\hat s^{(1)}" if is_double else r"\hat s", origin, given.start, observed)
    opening = kit.prose(
        "{{ it }} The series is smoothed exponentially, with weight $w$ on the past.",
        it=given.setting,
    )
    stem: list[kit.Block] = [opening, series.series_table(y, first=origin + 1)]
    stated = [w, s[0]]
    if form == "weight":
        kit.require(len(y) == 2, "series", "must have two values when the weight is asked for")
        return _backward(stem, observed, s[0], kit.shown(at(r"\hat s", end), s[-1], 1))
    prompt = f"Calculate the {'singly ' * is_double}smoothed value at time {end}."
    parts = [kit.ask("smoothed", prompt, s[-1], figures=4)]
    slips: kit.Slips = {"swapped": {w: 1 - w}}
    plot = [series.smoothed_plot(y, s[1:], origin + 1)] if len(y) > 2 else []
    steps = [kit.calculation("Smooth the series", "Blend each value with the past.", s[-1], *plot)]
    if form == "single":
        slips |= {"stopped-early": {s[-1]: s[-2]}, "one-step": {s[-2]: s[0]}}
        slips["not-recursive"] = {s[-2]: y[-2]} if len(y) > 1 else {}
    elif form == "errors":
        e = kit.column("e_t", y - kit.column(r"\hat s_{t-1}", s[:-1]))
        total = kit.let("SS(w)", kit.total(kit.column("", e**2)))
        slips |= {
            "same-period": {e: y - kit.column("", s[1:])},
            "averaged": {total: total / len(y)},
            "squared-sum": {total: kit.total(e) ** 2},
        }
        slips["not-recursive"] = {e: y - kit.column("", [s[0], *y[:-1]])}
        prompt = "Calculate the sum of squared one-step prediction errors for these values."
        parts.append(kit.ask("errors", prompt, total))
        steps[0] = kit.replace(steps[0], work=(*s, *plot))
        method = "Each value is predicted by the smoothed value before it."
        steps.append(kit.calculation("Square the errors", method, total))
    else:
        second = given.start if given.second is None else given.second
        time, values = (origin - 1, s) if given.behind else (origin, s[1:])
        twice = _smooth(w, r"\hat s^{(2)}", time, second, values)
        level = kit.let("b_0", 2 * s[-1] - twice[-1])
        trend, lead = kit.let("b_1", (1 - w) / w * (s[-1] - twice[-1])), kit.let("l", given.lead)
        forecast = kit.let(at(r"\hat y", end + given.lead), level + trend * lead)
        gap = kit.let("", forecast - s[-1])
        slips |= {"level-only": {forecast: level}, "trend-only": {level: s[-1]}}
        slips["trend-factor"] = {trend: w / (1 - w) * (s[-1] - twice[-1])}
        stated.append(twice[0])
        target = f"forecast for time {end + given.lead}"
        prompt, possible = f"Calculate the double smoothing {target}.", kit.positive_like(forecast)
        parts.append(kit.ask("forecast", prompt, forecast, figures=4, possible=possible))
        if form == "gap":
            prompt = f"Calculate the double smoothing {target} less the single smoothing forecast."
            parts.append(kit.ask("gap", prompt, gap))
        steps += [
            kit.calculation("Smooth again", "Treat the smoothed values as the series.", twice[-1]),
            kit.calculation(
                "Project the line", "The gap between the two gives the trend.", forecast
            ),
            kit.calculation("Compare", "Single smoothing forecasts its last value.", gap),
        ]
    stem.append(kit.stating(*stated))
    return kit.problem("Exponential smoothing", stem, parts, steps, MISTAKES, slips)


def _smooth(
    w: kit.Term, symbol: str, time: int, start: Fraction, values: Iterable[kit.Term]
) -> list[kit.Named]:
    """From the `start` at `time`, and then for each value."""
    smoothed = [kit.let(at(symbol, time), start)]
    for t, value in enumerate(values, time + 1):
        smoothed.append(kit.let(at(symbol, t), (1 - w) * value + w * smoothed[-1]))
    return smoothed


def _backward(
    stem: list[kit.Block], y: list[kit.Named], start: kit.Named, end: kit.Named
) -> kit.Problem:
    a, b, c = kit.let("A", start - y[0]), kit.let("B", y[0] - y[1]), kit.let("C", y[1] - end)
    is_unique = a.close != 0 and c.close * (start.close - end.close) < 0
    kit.require(is_unique, "series", "must give a quadratic with one weight between 0 and 1")
    root = kit.sqrt(b**2 - 4 * a * c)
    w = kit.let("w", (-b + root if c.close < 0 else -b - root) / (2 * a))
    slips: kit.Slips = {"swapped": {w: 1 - w}, "one-step": {w: c / (y[1] - start)}}
    slips |= {"not-recursive": {w: -c / b}, "stopped-early": {w: (end - y[0]) / a}}
    method = kit.prose("Two steps of the recursion give $A w^2 + B w + C = 0$.")
    steps = [
        kit.calculation("Write out both steps", method, a, b, c),
        kit.calculation("Solve the quadratic", "Take the root between 0 and 1.", w),
    ]
    parts = [kit.ask("weight", kit.prose("Calculate $w$."), w, possible=kit.PROPORTION)]
    stem = [*stem, kit.stating(start, end)]
    return kit.problem("Smoothing, worked backward", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="exp-smoothing",
    summary="Single and double exponential smoothing",
    given=Smoothing,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Exponential smoothing": r"\hat s_t = (1 - w) y_t + w \hat s_{t-1}",
        "Sum of squared one-step errors": r"SS(w) = \sum_{t=1}^T (y_t - \hat s_{t-1})^2",
        "Double smoothing forecast": r"\hat y_{T+l} = b_0 + b_1 l",
        "Double smoothing intercept": r"b_0 = 2 \hat s_T^{(1)} - \hat s_T^{(2)}",
        "Double smoothing trend": r"b_1 = \frac{1 - w}{w} (\hat s_T^{(1)} - \hat s_T^{(2)})",
    },
)
