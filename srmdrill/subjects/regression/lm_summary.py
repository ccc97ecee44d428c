"""R's whole summary of a linear model that was fitted to drawn data."""

from fractions import Fraction
from typing import Any

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study


class LmSummary(kit.summaries.ModelSummary, frozen=True, kw_only=True):
    df: int
    deviation: Fraction
    r_squared: Fraction

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require_positive(self, "df", "deviation")
        kit.require_proportion(self, "r_squared")

    @property
    def t_df(self) -> int:
        return self.df

    @property
    def n(self) -> int:
        return self.df + self.k + 1

    @property
    def adjusted(self) -> float:
        return 1 - (1 - float(self.r_squared)) * (self.n - 1) / self.df

    def blocks(self) -> list[kit.Block]:
        share = float(self.r_squared)
        f = share / self.k / ((1 - share) / self.df)
        lines = [
            f"lm(formula = {self.formula})\n",
            self.coefficients(),
            f"\nResidual standard error: {float(self.deviation):g} on {self.df} degrees of freedom",
            f"Multiple R-squared: {share:.4f},  Adjusted R-squared: {self.adjusted:.4f}",
            f"F-statistic: {f:.2f} on {self.k} and {self.df} DF",
        ]
        opening = kit.prose("{{ it }} You are given this output from R.", it=self.setting)
        return [opening, kit.printout("\n".join(lines))]


def draw_summary(chance: kit.Chance) -> LmSummary | None:
    import numpy as np

    drawn = study(chance, chance.integer(3, 4))
    df = chance.pick([20, 22, 24, 25, 26, 28, 30, 35, 40, 45, 50, 60])  # rows of the t table
    n, noise = df + len(drawn.names) + 1, drawn.typical / 7
    columns = [[chance.integer(x.low, x.high) for _ in range(n)] for x in drawn.predictors]
    design = np.column_stack([np.ones(n), *columns])
    # Each true slope is some number of its standard errors, so that some matter and some do not.
    ratios = chance.shuffled([5, 3, 1, 0.5][: len(columns)])
    slopes = np.array([x.sign for x in drawn.predictors]) * ratios * noise / n**0.5
    effects = (design - design.mean(0))[:, 1:] @ (slopes / design.std(0)[1:])
    y = effects + [chance.normal(drawn.typical, noise) for _ in range(n)]
    fit = kit.replace(
        summarize(drawn.names, design, y), setting=drawn.opening(), response=drawn.name
    )
    return fit if fit.estimates[0] > 0 and fit.r_squared > 0.2 else None


def summarize(names: tuple[str, ...], design: Any, y: Any) -> LmSummary:
    """From numpy arrays. The first column of the design is the intercept's."""
    estimates, errors, rss = kit.model_fits.least_squares(design, y)
    df = len(y) - len(estimates)
    return LmSummary(
        names=names,
        estimates=kit.data(estimates, 4),
        errors=kit.data(errors, 4),
        df=df,
        deviation=kit.to_places((rss / df) ** 0.5, 2),
        r_squared=kit.to_places(1 - rss / (len(y) * y.var()), 4),
    )
