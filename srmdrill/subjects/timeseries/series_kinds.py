"""Five kinds of series: how each is simulated, and how its correlograms tell it from the others."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries.correlogram import autocorrelations, changes, correlogram, spread

Pattern = Literal["noise", "walk", "trend", "autoregression", "seasons"]
# For each pattern: its model, the filter that leaves white noise, and how it shows.
PATTERNS: dict[Pattern, tuple[str, str, str]] = {
    "noise": (
        "White noise",
        "Leave the series as it is",
        "no autocorrelation after lag 0 passes the lines",
    ),
    "walk": (
        "A random walk",
        "Take first differences",
        "the autocorrelations fade slowly, and the differences are white noise",
    ),
    "trend": (
        "A linear trend in time",
        "Subtract a straight line in time",
        "the autocorrelations fade slowly, and differencing leaves one near −0.5 at lag 1",
    ),
    "autoregression": (
        "A stationary AR(1)",
        "Subtract about 0.6 times the value before",
        "the level is steady, and the autocorrelations fade geometrically within a few lags",
    ),
    "seasons": (
        "Fixed seasonal effects",
        "Subtract each season's mean",
        "the autocorrelations peak at lags 4 and 8",
    ),
}
MISTAKES = {"other-pattern": "took the series for another kind."}


def simulate(chance: kit.Chance, pattern: Pattern, size: int, slope: float) -> list[float]:
    """`slope` is that of the autoregression. The least value is well above 0."""
    values = [chance.normal(0, 4) for _ in range(size)]
    drift = chance.pick([-1, 1]) * chance.uniform(0.5, 0.8)
    if pattern == "walk":
        values = list(accumulate(each + drift for each in values))
    elif pattern == "trend":
        values = [each + drift * t for t, each in enumerate(values)]
    elif pattern == "autoregression":
        values = list(accumulate(values, lambda before, error: slope * before + error))
    elif pattern == "seasons":
        effects = chance.shuffled([-9, -3, 2, 10])
        values = [each + effects[t % 4] for t, each in enumerate(values)]
    low = min(values) - chance.uniform(20, 60)
    return [each - low for each in values]


def plain_pattern(values: Sequence[float]) -> Pattern | None:
    """The pattern that the correlograms of the values and their changes show beyond doubt."""
    r, q = autocorrelations(values), autocorrelations(changes(values))
    bound = 1.8 / math.sqrt(len(values))  # a little inside the lines that are drawn
    if max(map(abs, r[1:])) < bound:
        return "noise"
    if min(r[4], r[8]) > 0.5 and max(r[1:4]) < 0.2:  # one that alternates could be an AR(1)
        return "seasons"
    if r[1] > 0.85 and r[8] > 0.55:
        return "walk" if max(map(abs, q[1:])) < bound else "trend" if q[1] < -0.4 else None
    fades = 0.45 < r[1] < 0.75 and r[1] > r[2] > r[3] > 0 and max(map(abs, r[5:])) < bound
    return "autoregression" if fades else None


def control_chart(values: Sequence[float]) -> kit.Block:
    plots, mean = kit.plots, sum(values) / len(values)
    margin = 3 * spread(values)
    return plots.plot(
        plots.line(range(1, len(values) + 1), values),
        plots.hline(mean + margin, "UCL"),
        plots.hline(mean - margin, "LCL"),
        x="t",
        y="y",
        alt=f"A control chart of a series that starts at {values[0]:.0f}, ends at "
        f"{values[-1]:.0f}, and ranges from {min(values):.0f} to {max(values):.0f}.",
        small=True,
    )


def draw(chance: kit.Chance, answer: int) -> list[int]:
    pattern = list(PATTERNS)[answer]
    while True:
        values = list(map(round, simulate(chance, pattern, 80, 0.65)))
        if plain_pattern(values) == pattern:
            return values


def pose(setting: str, values: list[float], form: str) -> kit.Problem:
    """`form` asks for the "model" or the "filter"."""
    pattern = plain_pattern(values)
    kit.require(pattern is not None, "series", "must plainly show one pattern")
    right, is_filter = list(PATTERNS).index(pattern or "noise"), form == "filter"
    models, filters, signs = zip(*PATTERNS.values(), strict=True)
    options = filters if is_filter else models
    mistakes = [
        kit.Mistake("other-pattern", kit.Choice(at), f"That would suit a series in which {sign}.")
        for at, sign in enumerate(signs)
    ]
    prompt = "Determine which model best describes the series."
    if is_filter:
        prompt = "Determine which step best reduces the series to white noise."
    opening = kit.prose(
        "{{ it }} You are given a control chart of {{ T }} quarterly values, and the "
        "autocorrelations of the values and of their differences.",
        it=setting,
        T=len(values),
    )
    plots = (
        control_chart(values),
        correlogram(values, "ACF of values"),
        correlogram(changes(values), "ACF of differences"),
    )
    ending = kit.conclusion(options[right])
    reading = kit.prose("Here {{ sign }}. {{ it }}", sign=signs[right], it=ending)
    method = "See how fast the autocorrelations fade, and what differencing leaves."
    return kit.problem(
        "Identifying a series",
        [opening, kit.Beside(plots)],
        [kit.part(form, prompt, kit.Choice(right), options=options, mistakes=mistakes)],
        [kit.step("Read the plots", method, reading, gives_answer=True)],
    )
