"""R's whole summary of a linear model that was fitted to drawn data."""

from fractions import Fraction
from typing import Any

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study


class LmSummary(kit.claims.Exhibit, frozen=True, kw_only=True):
    response: str = "y"
    names: tuple[str, ...]
    estimates: kit.Data  # the intercept first
    errors: kit.Data
    df: int
    deviation: Fraction
    r_squared: Fraction

    def __post_init__(self) -> None:
        kit.require(len(set(self.names)) == self.k >= 2, "names", "needs two or more that differ")
        sizes = {len(self.estimates), len(self.errors)}
        kit.require(sizes == {self.k + 1}, "estimates", "and `errors` need one more than `names`")
        kit.require(min(self.errors) > 0, "errors", "must be positive")
        kit.require(self.df > 0 and self.deviation > 0, "df", "and `deviation` must be positive")
        kit.require(0 < self.r_squared < 1, "r_squared", "must be between 0 and 1")

    @property
    def k(self) -> int:
        return len(self.names)

    @property
    def n(self) -> int:
        return self.df + self.k + 1

    @property
    def adjusted(self) -> float:
        return 1 - (1 - float(self.r_squared)) * (self.n - 1) / self.df

    def row(self, name: str) -> tuple[float, float]:
        at = self.names.index(name) + 1
        return float(self.estimates[at]), float(self.errors[at])

    def t(self, name: str) -> float:
        estimate, error = self.row(name)
        return estimate / error

    def p(self, name: str) -> float:
        return kit.r_output.p_value(self.t(name), self.df)

    def blocks(self) -> list[kit.Block]:
        names, share = ["(Intercept)", *self.names], float(self.r_squared)
        f = share / self.k / ((1 - share) / self.df)
        lines = [
            f"lm(formula = {self.response} ~ {' + '.join(self.names)})\n",
            kit.r_output.coefficients(names, self.estimates, self.errors, self.df),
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
    import numpy as np

    inverse, df = np.linalg.inv(design.T @ design), len(y) - len(names) - 1
    estimates = inverse @ design.T @ y
    rss = ((y - design @ estimates) ** 2).sum()
    return LmSummary(
        names=names,
        estimates=kit.data(estimates, 4),
        errors=kit.data((np.diag(inverse) * rss / df) ** 0.5, 4),
        df=df,
        deviation=kit.data([(rss / df) ** 0.5], 2)[0],
        r_squared=kit.data([1 - rss / (len(y) * y.var())], 4)[0],
    )
