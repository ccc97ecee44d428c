"""Some observations of a fitted regression, with the residuals and leverages that judge them."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.regression.inference import introduction
from srmdrill.subjects.regression.regression_settings import study


class Diagnostics(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    n: int = 30
    predictors: int = 1
    s: Fraction
    residuals: kit.Data  # of the observations shown. A question on one is on the first
    leverages: kit.Data

    def __post_init__(self) -> None:
        kit.require(0 < self.predictors < self.n - 2, "predictors", "must be from 1 to `n` − 3")
        kit.require_positive(self, "s")
        kit.require_matching(self, "residuals", "leverages")
        kit.require_proportion(self, "leverages")

    @property
    def names(self) -> list[str]:
        return kit.numbering(len(self.residuals))

    def opening(self) -> kit.Paragraph:
        return introduction(self.setting, self.n, self.predictors)

    def table(self) -> kit.Table:
        rows = [
            ["Residual", *map(kit.say, self.residuals)],
            ["Leverage", *map(kit.say, self.leverages)],
        ]
        return kit.table(["Observation", *self.names], rows)


def draw_observations(chance: kit.Chance, count: int, largest: float) -> Diagnostics:
    """Their standardized residuals are at most `largest`, and leave the others most of the RSS."""
    n, k = chance.integer(14, 24) + 8 * (count - 1), chance.integer(2, 5)
    drawn = study(chance, k)
    s = chance.decimal(drawn.typical / 12, drawn.typical / 5)
    h = kit.data((chance.uniform(0.08, 0.55) for _ in range(count)), 2 if count > 1 else 3)
    scaled = (chance.pick([-1, 1]) * chance.uniform(largest / 3, largest) for _ in h)
    e = kit.data((r * s * (1 - own) ** 0.5 for r, own in zip(scaled, h, strict=True)), 1)
    return Diagnostics(setting=drawn.opening(), n=n, predictors=k, s=s, residuals=e, leverages=h)
