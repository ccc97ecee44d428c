"""The variances of principal components, and the ways in which they are shown."""

from collections.abc import Sequence
from fractions import Fraction

from srmdrill import kit


class Spectrum(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    variances: kit.Data  # of all the components, the largest first, or their shares
    standardized: bool = False

    def __post_init__(self) -> None:
        falling = sorted(self.variances, reverse=True)
        is_falling = list(self.variances) == falling and falling[-1] > 0
        kit.require(is_falling, "variances", "must be positive, the largest first")
        adds_up = sum(falling) == len(falling) or not self.standardized
        kit.require(adds_up, "variances", "must add up to their number, if `standardized`")

    @property
    def measure(self) -> str:
        return "Proportion of variance" if sum(self.variances) == 1 else "Variance"

    def opening(self) -> kit.Paragraph:
        text = "{{ setting }} Principal components are found for the {{ p }} {{ kind }} variables."
        kind = "standardized" if self.standardized else "unscaled"
        return kit.prose(text, setting=self.setting, p=len(self.variances), kind=kind)

    def table(self, name: str, values: kit.Column, hidden: Sequence[kit.Term] = ()) -> kit.Table:
        return kit.across((name, values), hidden=hidden, numbered="Component")

    def scree(self) -> kit.Block:
        xs, labels = range(1, len(self.variances) + 1), list(map(kit.say, self.variances))
        layers = kit.plots.line(xs, self.variances), kit.plots.dots(xs, self.variances, labels)
        alt = f"Scree plot of the values {kit.listed(labels)}."
        return kit.plots.plot(*layers, x="Component", y=kit.plots.axis(self.measure, 0), alt=alt)

    def summary(self) -> tuple[kit.Column, kit.Block]:
        """The standard deviations, and the first row of R's summary, which prints them."""
        deviations = kit.column("s_j", [kit.shown("", kit.sqrt(v), 4) for v in self.variances])
        names = ["", *(f"PC{j + 1}" for j in range(len(deviations)))]
        values = ["Standard deviation", *(f"{each:.4f}" for each in deviations.close)]
        text = f"Importance of components:\n{kit.r_output.aligned([names, values])}"
        return deviations, kit.printout(text)


def draw_variances(chance: kit.Chance, size: int, total: int, places: int) -> tuple[Fraction, ...]:
    """Positive, strictly falling, and adding up to the total."""
    while True:
        decay = chance.uniform(0.3, 0.9)
        weights = sorted((decay**m * chance.uniform(0.8, 1.2) for m in range(size)), reverse=True)
        rest = kit.data((total * each / sum(weights) for each in weights[1:]), places)
        variances = (total - sum(rest, Fraction()), *rest)
        if len(set(variances)) == size and variances[0] > rest[0] and rest[-1] > 0:
            return variances
