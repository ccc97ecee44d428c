"""Short series from insurance, their sample autocorrelation, and their tables and plots."""

from collections.abc import Sequence

from srmdrill import kit

_SETTINGS = (
    "An auto insurer counts its theft claims each month.",
    "A health plan records its admissions each week.",
    "A life insurer counts its lapses each quarter.",
    "A reinsurer records its loss ratio, in percent, each year.",
    "A claims department records its backlog, in days, each month.",
    "A pension plan counts its retirements each year.",
    "A crop insurer records its losses, in millions, each season.",
)


def setting(chance: kit.Chance) -> str:
    return chance.pick(_SETTINGS)


def autoregressive(chance: kit.Chance, size: int, slope: float, spread: float = 4) -> list[int]:
    """Whole values from an AR(1) process, about a level far enough from 0 to keep them positive."""
    level, deviation, values = chance.uniform(25, 70), chance.normal(0, spread), []
    for _ in range(size):
        deviation = slope * deviation + chance.normal(0, spread)
        values.append(max(1, round(level + deviation)))
    return values


def trending(chance: kit.Chance, size: int) -> list[int]:
    """Whole values about a line that rises or falls, and stays positive."""
    middle, slope = chance.uniform(45, 80), chance.pick([-1, 1, 1]) * chance.uniform(1.5, 5)
    return [
        max(1, round(middle + slope * (t - size / 2) + chance.normal(0, 3))) for t in range(size)
    ]


def at(symbol: str, time: int | str) -> str:
    """The symbol with a time for its subscript."""
    return f"{symbol}_{{{time}}}"


def like(y: kit.Column, found: kit.Term) -> kit.Possible:
    """For a lost value of the series: positive and whole, if it and all the others are."""
    values = (found, *y)
    possible = kit.POSITIVE if min(each.close for each in values) > 0 else kit.between()
    is_whole = all(each.value.is_Integer for each in values)
    return kit.replace(possible, where=lambda number: number.value.is_Integer or not is_whole)


def centered(y: kit.Column) -> tuple[kit.Term, kit.Column, kit.Term]:
    """The mean, the deviations from it, and their sum of squares."""
    mean = kit.let(r"\bar y", kit.total(y) / kit.let("T", len(y)))
    deviations = kit.column("d_t", y - mean)
    return mean, deviations, kit.let("S", kit.total(kit.column("", deviations**2)))


def autocorrelation(deviations: kit.Column, squares: kit.Term, lag: int) -> kit.Term:
    earlier = kit.column(at("d", f"t-{lag}"), deviations[:-lag])
    return kit.let(at("r", lag), kit.total(kit.column("", deviations[lag:] * earlier)) / squares)


def series_table(y: kit.Column, hidden: Sequence[kit.Term] = (), first: int = 1) -> kit.Table:
    return kit.across(y, hidden=hidden, numbered=kit.maths("t"), first=first)


def smoothed_plot(y: kit.Column, smoothed: Sequence[kit.Term], first: int = 1) -> kit.Block:
    """The smoothed values end where the series does."""
    times = range(first, first + len(y))
    return kit.plots.plot(
        kit.plots.line(times, y.close, name="Observed", marker=0),
        kit.plots.line(times[-len(smoothed) :], [each.close for each in smoothed], name="Smoothed"),
        x="t",
        y="y",
        alt="The series, and the smoothed values that trail it.",
    )


def fan(path: Sequence[float], margins: Sequence[float]) -> kit.Block:
    """The last value and the forecasts that follow it, each within its margin."""
    leads = range(len(path))
    lows, highs = ([y + s * m for y, m in zip(path, margins, strict=True)] for s in (-1, 1))
    return kit.plots.plot(
        kit.plots.band(leads, lows, highs, name="95% interval"),
        kit.plots.line(leads, path, name="Forecast", marker=0),
        x="Periods ahead",
        y="y",
        alt="The forecasts, in a band that widens with the lead.",
    )
