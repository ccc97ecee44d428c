"""What the tests and intervals share: a model's size, the t table, and a table of coefficients."""

import math
from collections.abc import Container, Sequence
from fractions import Fraction
from typing import Self

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study

TABLE_DF = (*range(8, 31), 35, 40, 45, 50, 60)  # rows of the exam's t table
LEVELS = kit.data([0.9, 0.95, 0.95, 0.99], 2)  # of confidence, as often as they are drawn


def error_df(n: kit.Term, k: kit.Term) -> kit.Named:
    kit.require(n.close > k.close + 1, "n", "must be more than the number of coefficients")
    return kit.let("df", n - k - 1, "Error degrees of freedom, with k predictors")


def multiplier(df: kit.Term | None, tail: Fraction) -> kit.Named:
    """The value with `tail` above it: from the t table, or with no `df`, the normal one."""
    return kit.let("", kit.z_table(tail) if df is None else kit.t_table(df, tail))


def resized(known: Sequence[kit.Term], is_wider: bool) -> kit.Possible:
    """Intervals that are wider, or narrower, than one whose ends the question gives."""
    width = known[1].close - known[0].close

    def holds(interval: kit.Interval) -> bool:
        low, high = map(float, interval.numbers)
        return high - low > 1.01 * width if is_wider else high - low < 0.99 * width

    return kit.where(holds)


def rejection(prompt: str, statistic: kit.Term, critical: kit.Term) -> kit.Ask:
    """Whether a test rejects, which it does if the statistic's size exceeds the critical value."""

    def verdict(numbers: Sequence[kit.Number]) -> kit.Choice:
        return kit.Choice(int(abs(float(numbers[0])) > float(numbers[1])), 2)

    return kit.ask(
        "verdict", prompt, [statistic, critical], verdict, options=["Do not reject", "Reject"]
    )


def amounts(values: Sequence[Fraction]) -> list[str]:
    """A table's column, with commas between the thousands."""
    return list(map(kit.with_commas, kit.aligned(values)))


def line_opening(setting: str) -> kit.Paragraph:
    return kit.prose("{{ setting }} A line is fitted by least squares.", setting=setting)


def introduction(setting: str, n: int | None, predictors: int) -> kit.Paragraph:
    model = f"linear regression on {predictors} predictors, with an intercept,"
    return kit.prose(
        "{{ setting }} A {{ model }} is fitted to {{ sample }}.",
        setting=setting,
        model=model if predictors > 1 else "simple linear regression",
        sample=kit.counted(n, "observation") if n else "the data",
    )


class Coefficients(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    estimates: kit.Data  # the predictors', without the intercept's
    errors: kit.Data
    names: tuple[str, ...] = ()
    intercept: tuple[Fraction, Fraction] | None = None  # its estimate and standard error
    n: int | None = None  # without it the ratios are z values, as for a GLM
    level: Fraction = Fraction(1, 20)  # of significance

    def __post_init__(self) -> None:
        size, errors = len(self.estimates), (*self.errors, *(self.intercept or ())[1:])
        kit.require_matching(self, "estimates", "errors")
        kit.require(min(errors) > 0, "errors", "must be positive")
        kit.require(len(set(self.labels)) == len(self.labels) == size, "names", "must be one each")
        kit.require_proportion(self, "level")

    @classmethod
    def drawn(cls, chance: kit.Chance, sizes: Sequence[float], n: int | None) -> Self:
        """A fit whose ratios have these sizes. With no `n`, it is a large logistic one."""
        drawn = study(chance, len(sizes))
        setting, count, mean, noise = drawn.opening(), n or 600, drawn.typical, drawn.typical / 10
        if n is None:
            model = f"It uses a logistic regression for the probability of a value over {mean}."
            setting = f"{drawn.opening(count)} {model}"
            mean, noise = 0, 2
        intercept, variance = mean + chance.normal(0, noise / math.sqrt(count)), noise**2 / count
        estimates, errors = [], []
        for predictor, size in zip(drawn.predictors, sizes, strict=True):
            spread = (predictor.high - predictor.low) * chance.uniform(0.2, 0.3)
            errors.append(noise / (spread * math.sqrt(count - 1)))
            estimates.append(predictor.sign * size * errors[-1])
            middle = (predictor.low + predictor.high) / 2
            intercept -= estimates[-1] * middle
            variance += (errors[-1] * middle) ** 2
        estimate, error = kit.data([intercept, math.sqrt(variance)], 4)
        return cls(
            setting=setting,
            estimates=kit.data(estimates, 4),
            errors=kit.data(errors, 4),
            names=drawn.names,
            intercept=(estimate, error),
            n=n,
        )

    @property
    def labels(self) -> tuple[str, ...]:
        return self.names or tuple(f"X{j + 1}" for j in range(len(self.estimates)))

    @property
    def ratios(self) -> list[Fraction]:
        return [b / error for b, error in zip(self.estimates, self.errors, strict=True)]

    def df(self, predictors: int | None = None) -> kit.Term | None:
        k = kit.let("k", predictors or len(self.estimates))
        return None if self.n is None else error_df(kit.let("n", self.n), k)

    def opening(self, predictors: int | None = None) -> kit.Paragraph:
        if self.n is None and not predictors:
            return kit.prose("{{ setting }} R prints the following.", setting=self.setting)
        return introduction(self.setting, self.n, predictors or len(self.estimates))

    def output(self, hidden: Container[tuple[int, int]] = ()) -> kit.Block:
        """R's table. `hidden` counts the predictors from 0, and the columns of numbers likewise."""
        first = [("(Intercept)", *self.intercept)] if self.intercept else []
        rows = [*first, *zip(self.labels, self.estimates, self.errors, strict=True)]
        gaps = [
            (j + len(first), at) for j in range(len(rows)) for at in range(4) if (j, at) in hidden
        ]
        df = None if self.n is None else self.n - len(self.estimates) - 1
        names, estimates, errors = zip(*rows, strict=True)
        return kit.printout(kit.r_output.coefficients(names, estimates, errors, df, gaps))

    def subset(self, chosen: Sequence[bool]) -> kit.Subset:
        return kit.Subset.of(self.labels, [j for j, is_in in enumerate(chosen) if is_in])
