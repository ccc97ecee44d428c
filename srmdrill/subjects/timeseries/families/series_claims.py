"""Statements I, II and III about a series and its correlogram."""

from srmdrill import kit
from srmdrill.kit import Finding, Wording, about
from srmdrill.subjects.timeseries.correlogram import LAGS, Correlogram, changes, draw_series, spread

LEGIBLE = 0.08  # the least gap that can be seen on the correlogram
FITTED = "If an AR(1) model is fitted with the lag 1 autocorrelation as its slope,"


def _r(series: Correlogram, lag: int) -> str:
    return kit.fixed(series.r[lag], 3)


def significant(series: Correlogram, say: Wording) -> Finding:
    lag = say.one(LAGS[1:4], held=True)
    excess = abs(series.r[lag]) - series.bound
    text = f"The autocorrelation at lag {lag} ___ significantly different from 0."
    why = f"It is {_r(series, lag)}, and the lines are at ±{series.bound:.3f}."
    return say.word(text, "is/is not", excess > 0, why, abs(excess) > LEGIBLE)


def same_side(series: Correlogram, say: Wording) -> Finding:
    text, r = "Consecutive values tend to lie on ___ of the mean.", series.r[1]
    why = f"The autocorrelation at lag 1 is {_r(series, 1)}. A positive one means the same side."
    return say.word(text, "the same side/opposite sides", r > 0, why, abs(r) > series.bound)


def stronger(series: Correlogram, say: Wording) -> Finding:
    a, b = say.some(LAGS)
    gap = abs(series.r[a]) - abs(series.r[b])
    text = f"The linear relationship with earlier values is ___ at lag {a} than at lag {b}."
    why = (
        f"The autocorrelations are {_r(series, a)} and {_r(series, b)}. Compare their sizes alone."
    )
    return say.word(text, "stronger/weaker", gap > 0, why, abs(gap) > 2 * LEGIBLE)


def level(series: Correlogram, say: Wording) -> Finding:
    early, late = sum(series.values[:10]) / 10, sum(series.values[-10:]) / 10
    text = "The last ten values have a ___ mean than the first ten."
    why = f"The plot starts around {early:.0f} and ends around {late:.0f}."
    clear = abs(late - early) > 1.3 * spread(series.values)
    return say.word(text, "higher/lower", late > early, why, clear)


def standard_error(series: Correlogram, say: Wording) -> Finding:
    error = series.bound / 2
    text = "If the series were white noise, an autocorrelation's standard error would be about ___."
    why = f"It is 1/√{series.size} ≈ {about(error)}, half the height of the dashed line."
    return say.figure(text, error, [2 * error, error**2], why)


def count_significant(series: Correlogram, say: Wording) -> Finding:
    sizes = [abs(series.r[lag]) for lag in LAGS[: say.one([3, 4])]]
    count = sum(each > series.bound for each in sizes)
    text = f"The number of significant autocorrelations at lags 1 to {len(sizes)} is ___."
    why = f"Count the bars that pass either dashed line, above or below. That gives {count}."
    return say.count(
        text, count, [1, 2], why, clear=all(abs(each - series.bound) > LEGIBLE for each in sizes)
    )


def volatility(series: Correlogram, say: Wording) -> Finding:
    moves, half = list(map(abs, changes(series.values))), series.size // 2
    early, late = sum(moves[:half]) / half, sum(moves[-half:]) / half
    text = "Moves from one period to the next are typically ___ late in the series than early."
    why = f"They average {early:.1f} in size in the first half, and {late:.1f} in the second."
    return say.word(
        text, "larger/smaller", late > early, why, max(early, late) > 2 * min(early, late)
    )


def drift(series: Correlogram, say: Wording) -> Finding:
    first, last, count = series.values[0], series.values[-1], series.size - 1
    mean = (last - first) / count
    text = "If the series is modeled as a random walk, its estimated drift is about ___ a period."
    why = f"The changes add up to the last value less the first: ({last} − {first})/{count} ≈ "
    slips = [-mean, (last - series.mean) / count]
    return say.figure(text, mean, slips, f"{why}{about(mean)}.", clear=abs(last - first) > 3)


def intercept(series: Correlogram, say: Wording) -> Finding:
    mean, r = series.mean, series.r[1]
    why = f"It is the mean times 1 less the slope: {mean:.2f} × {1 - r:.3f} ≈ "
    text, right = f"{FITTED} its intercept is about ___.", mean * (1 - r)
    return say.figure(text, right, [mean, mean * (1 + r)], f"{why}{about(right)}.")


def forecast(series: Correlogram, say: Wording) -> Finding:
    gap, r = abs(series.values[-1] - series.mean), abs(series.r[1])
    text = f"{FITTED} its forecast two periods ahead is about ___ away from the mean."
    why = f"The last value's distance from the mean shrinks twice: {gap:.2f} × {r:.3f}² ≈ "
    return say.figure(
        text,
        gap * r * r,
        [gap * r, gap * r**3],
        f"{why}{about(gap * r * r)}.",
        clear=gap * r * r > 0.5,
    )


def implied(series: Correlogram, say: Wording) -> Finding:
    square, seen = series.r[1] ** 2, series.r[2]
    text = f"{FITTED} it implies a ___ autocorrelation at lag 2 than the one observed."
    why = f"It implies the square of the slope, {square:.3f}, against the observed {_r(series, 2)}."
    clear = abs(square - seen) > 0.04 and (square > seen) == (square > abs(seen))
    return say.word(text, "higher/lower", square > seen, why, clear)


def differenced(series: Correlogram, say: Wording) -> Finding:
    ratio = (spread(changes(series.values)) / spread(series.values)) ** 2
    rule = 2 * (1 - series.r[1])
    text = "The first differences have a ___ sample variance than the series."
    why = f"The ratio of the variances is near 2(1 − r₁), which is {rule:.2f}. "
    why += f"From the values themselves it is {ratio:.2f}."
    clear = min(ratio, rule) > 1.3 or max(ratio, rule) < 0.75
    return say.word(text, "larger/smaller", ratio > 1, why, clear)


FAMILY = kit.claims.family(
    "series-claims",
    "A series and its correlogram",
    Correlogram,
    draw_series,
    {
        "easy": [significant, same_side, stronger, standard_error],
        "exam": [level, count_significant, volatility, drift],
        "hard": [intercept, forecast, implied, differenced],
    },
)
