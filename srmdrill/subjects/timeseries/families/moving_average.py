"""A moving average, its update, the trend from smoothing twice, and the value that it dropped."""

from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries.series import (
    at,
    like,
    series_table,
    setting,
    smoothed_plot,
    trending,
)

Form = Literal["value", "update", "trend", "dropped"]
FORMS: kit.Forms[Form] = {"easy": ["value"], "exam": ["update", "trend"], "hard": ["dropped"]}
MISTAKES = {
    "centered": "centered the window. A moving average uses the current value and those before.",
    "shifted": "moved the window by one period. It runs from time $t - k + 1$ to time $t$.",
    "wrong-length": "took a window of another length. It holds exactly $k$ values.",
    "wrong-k": "put one more or one less than the length into the update. It uses $k$ itself.",
    "wrong-dropped": "dropped a value that is still in the window. It is $y_{t-k}$ that leaves.",
    "wrong-sign": "subtracted the wrong way round. Start from the more recent figure.",
    "no-k": "left out the length. One value moves the average by only $1/k$ of its size.",
    "k-for-k-1": "divided by the length. The trend's divisor is $k - 1$.",
    "no-two": "left out the 2. Each smoothing lags by $(k - 1)/2$ periods.",
    "smoothed-once": "compared the last value with its average. Smooth the averages again.",
}


class Window(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "value"
    series: kit.Data
    length: int
    time: int | None = None  # of the "value" that is asked for, if it is not the last

    def __post_init__(self) -> None:
        kit.require(self.length > 1, "length", "must be at least 2")
        k, size = self.length, len(self.series)
        fewest = {"value": k, "trend": 2 * k - 1}.get(self.form, k + 1)
        kit.require(size >= fewest, "series", f"must have at least {fewest} values")
        kit.require(self.time is None or k <= self.time <= size, "time", f"must be {k} to {size}")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Window | None:
    form = chance.form(FORMS[difficulty])
    k = chance.pick({"value": [3, 4, 5], "trend": [3, 4]}.get(form, [5, 8, 10]))
    series = kit.data(trending(chance, {"value": k + 4, "trend": 2 * k}.get(form, k + 2)))
    time = k + 2 if form == "value" else None
    if abs(series[-1] - series[-k - 1]) < 3:
        return None
    return Window(setting=setting(chance), form=form, series=series, length=k, time=time)


def pose(given: Window) -> kit.Problem:
    y, k, form = kit.column("y_t", given.series), kit.let("k", given.length), given.form
    length, end = given.length, (form == "value" and given.time) or len(y)

    def average(time: int, count: int = length) -> kit.Term:
        return kit.mean(list(y[time - count : time]))

    name = r"\hat s^{(1)}" if form == "trend" else r"\hat s"
    s = {t: kit.let(at(name, t), average(t)) for t in range(length, len(y) + 1)}
    facts: list[kit.Block] = [series_table(y)]
    if form == "value":
        parts = [
            kit.ask("smoothed", f"Calculate the smoothed value at time {end}.", s[end], figures=4)
        ]
        slips: kit.Slips = {
            "centered": [{s[end]: s[t]} for t in [end + length // 2] if t in s and length % 2],
            "shifted": [{s[end]: s[t]} for t in (end - 1, end + 1) if t in s],
            "wrong-length": [
                {s[end]: average(end, n)} for n in (length - 1, length + 1) if n <= end
            ],
        }
        plot = smoothed_plot(y, list(s.values()))
        steps = [
            kit.calculation("Average the window", "It ends at the time asked for.", s[end], plot)
        ]
    elif form == "trend":
        twice = kit.let(
            at(r"\hat s^{(2)}", end), kit.total([s[end - j] for j in range(length)]) / k
        )
        trend = kit.let("b_1", 2 * (s[end] - twice) / (k - 1))
        slips = {
            "k-for-k-1": {trend: 2 * (s[end] - twice) / k},
            "no-two": {trend: (s[end] - twice) / (k - 1)},
            "smoothed-once": {trend: 2 * (y[end - 1] - s[end]) / (k - 1)},
            "wrong-sign": {trend: -trend},
        }
        parts = [
            kit.ask(
                "twice", f"Calculate the doubly smoothed value at time {end}.", twice, figures=4
            ),
            kit.ask(
                "trend",
                f"Calculate the double smoothing estimate of the trend at time {end}.",
                trend,
            ),
        ]
        steps = [
            kit.calculation("Smooth twice", "Average the latest moving averages.", twice),
            kit.calculation("Find the trend", "The second smoothing lags behind the first.", trend),
        ]
    else:
        before, now = (kit.shown(at(name, t), s[t], 3) for t in (end - 1, end))
        new, old = y[end - 1], y[end - length - 1]
        lost = list(y[end - length + 1 : end - 1])
        method = "The new value enters the window, and the oldest one leaves it."
        if form == "update":
            found = kit.let(at(name, end), before + (new - old) / k)
            slips = {
                "wrong-dropped": {old: y[end - length]},
                "wrong-k": {k: k - 1},
                "wrong-sign": {found: before - (new - old) / k},
                "no-k": {k: 1},
            }
            facts = [series_table(y, lost), kit.stating(before)]
            prompt = f"Calculate the smoothed value at time {end}."
        else:
            found = kit.let(at("y", end - length), new - k * (now - before))
            slips = {"wrong-k": [{k: k - 1}, {k: k + 1}], "no-k": {k: 1}}
            slips["wrong-sign"] = {found: new + k * (now - before)}
            facts = [series_table(y, [old, *lost]), kit.stating(before, now)]
            prompt = f"Calculate the observation at time {end - length}."
        possible = like(y, found) if form == "dropped" else None
        parts = [kit.ask(form, prompt, found, figures=4, possible=possible)]
        steps = [kit.calculation("Move the window", method, found)]
    opening = kit.prose(
        "{{ it }} The series is smoothed with a trailing moving average of length {{ k }}.",
        it=given.setting,
        k=k,
    )
    fair = form != "trend" or abs(trend.close) > 1
    return kit.problem(
        "A moving average", [opening, *facts], parts, steps, MISTAKES, slips, fair=fair
    )


FAMILY = kit.Family(
    name="moving-average",
    summary="A moving average, its update and its trend",
    given=Window,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Moving average": r"\hat s_t = \frac{y_t + \ldots + y_{t-k+1}}{k}"
        r" = \hat s_{t-1} + \frac{y_t - y_{t-k}}{k}",
        "Moving average trend": r"b_1 = \frac{2 (\hat s_T^{(1)} - \hat s_T^{(2)})}{k - 1}",
    },
)
