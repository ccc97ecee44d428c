"""A long series and its correlogram. These are read and not worked out, so floats will do."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from math import cos, fsum, pi, sqrt
from operator import mul

from srmdrill import kit
from srmdrill.subjects.timeseries.series import setting

LAGS = range(1, 9)


def spread(values: Sequence[float]) -> float:
    """The sample standard deviation."""
    mean = sum(values) / len(values)
    return float((sum((each - mean) ** 2 for each in values) / (len(values) - 1)) ** 0.5)


def changes(values: Sequence[float]) -> list[float]:
    return [after - before for before, after in pairwise(values)]


def autocorrelations(values: Sequence[float]) -> list[float]:
    """From lag 0."""
    mean = sum(values) / len(values)
    d = [each - mean for each in values]
    sums = [fsum(map(mul, d, d[lag:])) for lag in (0, *LAGS)]
    return [each / (sums[0] or 1) for each in sums]


def correlogram(
    values: Sequence[float], title: str, *, first: int = 0, small: bool = True
) -> kit.Block:
    r, bound, plots = autocorrelations(values)[first:], 2 / sqrt(len(values)), kit.plots
    heights = kit.listed(f"{each:.2f}" for each in r)
    return plots.plot(
        plots.stems(range(first, LAGS.stop), r),
        plots.hline(bound),
        plots.hline(-bound),
        x="Lag",
        y=plots.axis(title, -1, 1),
        alt=f"{title} from lag {first}: {heights}. Lines are at ±{bound:.2f}.",
        small=small,
    )


class Correlogram(kit.claims.Exhibit, frozen=True, kw_only=True, dict=True):
    values: tuple[int, ...]

    def __post_init__(self) -> None:
        kit.require(20 <= self.size <= 200, "values", "must number 20 to 200")
        kit.require(len(set(self.values)) > 1, "values", "must vary")

    @property
    def size(self) -> int:
        return len(self.values)

    @property
    def bound(self) -> float:
        return float(2 / self.size**0.5)

    @property
    def mean(self) -> float:
        """As it is printed, as are the autocorrelations."""
        return round(sum(self.values) / self.size, 2)

    @cached_property
    def r(self) -> dict[int, float]:
        return {lag: round(r, 3) for lag, r in enumerate(autocorrelations(self.values)) if lag}

    def blocks(self) -> list[kit.Block]:
        plots, values = kit.plots, self.values
        series = plots.plot(
            plots.line(range(1, self.size + 1), values),
            x="Time",
            y="Value",
            alt=f"A series with the values {', '.join(map(str, values))}.",
        )
        bars = correlogram(values, "Autocorrelation", first=1, small=False)
        opening = kit.prose(
            "{{ setting }} The {{ size }} values start at {{ first }}, end at {{ last }} and have "
            "mean {{ mean }}. Their first two autocorrelations are {{ rs }}. The dashed lines are "
            "two standard errors from 0.",
            setting=self.setting,
            size=self.size,
            first=values[0],
            last=values[-1],
            mean=kit.fixed(self.mean, 2),
            rs=[kit.fixed(self.r[lag], 3) for lag in (1, 2)],
        )
        return [opening, kit.Beside((series, bars))]


def draw_series(chance: kit.Chance) -> Correlogram | None:
    """An AR(1) process, to which a trend, a season or a changing spread may be added."""
    size, slope = chance.pick([36, 40, 48, 50, 60]), chance.pick([-0.7, -0.4, 0, 0.5, 0.8, 0.9])
    trend, season = chance.pick([(0, 0), (0, 0), (24, 0), (-24, 0), (0, 8)])
    growth, level, gap, values = chance.pick([1, 1, 6, 1 / 6]), chance.uniform(45, 70), 0.0, []
    for time in range(size):
        along = time / size - 0.5
        gap = slope * gap + chance.normal(0, 4 * growth**along)
        values.append(round(level + trend * along + season * cos(pi * time / 2) + gap))
    drawn = Correlogram(setting=setting(chance), values=tuple(values))
    return drawn if min(values) > 0 and abs(drawn.r[1]) > 0.1 else None
