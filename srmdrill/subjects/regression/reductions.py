"""A regression on a few combinations of standardized predictors, and how it is shown."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit

Form = Literal["slope", "prediction", "direction", "validated"]


class Reduction(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "prediction"
    names: tuple[str, ...]
    loadings: tuple[kit.Data, ...]  # a row for each component
    coefficients: tuple[Fraction, ...] = ()  # the intercept, then one for each component used
    x: tuple[Fraction, ...] = ()  # a new case, with the training data's next two
    means: tuple[Fraction, ...] = ()
    deviations: tuple[Fraction, ...] = ()
    correlations: tuple[Fraction, ...] = ()  # with the response, for PLS
    errors: tuple[Fraction, ...] = ()  # by cross-validation, for 1, 2, … components

    def __post_init__(self) -> None:
        p, used = len(self.names), len(self.coefficients) - 1
        kit.require(set(map(len, self.loadings)) == {p}, "loadings", "must match `names`")
        if self.form != "slope":
            kit.require_matching(self, "names", "x", "means", "deviations")
        kit.require_positive(self, "deviations")
        if self.form == "direction":
            is_sound = len(self.correlations) == p and 0 < max(map(abs, self.correlations)) <= 1
            kit.require(is_sound, "correlations", "must match `names`, and lie within ±1")
        else:
            kit.require(0 < used <= len(self.loadings), "coefficients", "must match `loadings`")
        if self.form == "validated":
            is_clear = len(self.errors) == used and self.errors.count(min(self.errors)) == 1
            kit.require(is_clear, "errors", "must be one for each component, with a single least")

    def standardized(self) -> tuple[kit.Column, kit.Slips]:
        """The new case, and the slips in standardizing it."""
        x, s = kit.column("x_j", self.x), kit.column("s_j", self.deviations)
        u = kit.column("u_j", (x - kit.column(r"\bar x_j", self.means)) / s)
        return u, {"not-standardized": {u: x}, "not-scaled": {s: 1}}

    def facts(self) -> list[kit.Block]:
        rows = [(f"PC{m} loading", each) for m, each in enumerate(self.loadings, 1)]
        if self.form == "direction":
            rows[1:] = [("Correlation with the response", self.correlations)]
        if self.form != "slope":
            rows += [("Mean", self.means), ("Standard deviation", self.deviations)]
            rows += [("New case", self.x)]
        cells = [[name, *(kit.say(each, 4) for each in row)] for name, row in rows]
        text = "{{ it }} Components are formed from the standardized predictors."
        return [kit.prose(text, it=self.setting), kit.table(["", *self.names], cells)]

    def curve(self) -> kit.Block:
        line = kit.plots.line(range(1, len(self.errors) + 1), self.errors, marker=0)
        alt = f"The errors from one component up are {kit.listed(map(kit.say, self.errors))}."
        return kit.plots.plot(line, x="Components", y="Cross-validation MSE", alt=alt)
