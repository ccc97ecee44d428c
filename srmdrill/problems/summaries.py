"""R's summary of a fitted model, as an exhibit for statements I, II and III."""

from srmdrill.errors import require
from srmdrill.problems import r_output
from srmdrill.problems.checks import require_positive
from srmdrill.problems.claims import Exhibit, Finding, Wording
from srmdrill.problems.problem import Data


class ModelSummary(Exhibit, frozen=True, kw_only=True):
    response: str = "y"
    names: tuple[str, ...]
    estimates: Data  # the intercept first
    errors: Data

    def __post_init__(self) -> None:
        require(len(set(self.names)) == self.k >= 2, "names", "needs two or more that differ")
        sizes = {len(self.estimates), len(self.errors)}
        require(sizes == {self.k + 1}, "estimates", "and `errors` need one more than `names`")
        require_positive(self, "errors")

    @property
    def k(self) -> int:
        return len(self.names)

    @property
    def t_df(self) -> int | None:
        """None where the ratios are z values."""
        return None

    @property
    def formula(self) -> str:
        return f"{self.response} ~ {' + '.join(self.names)}"

    def b(self, name: str) -> float:
        return float(self.estimates[self.names.index(name) + 1])

    def error(self, name: str) -> float:
        return float(self.errors[self.names.index(name) + 1])

    def ratio(self, name: str) -> float:
        return self.b(name) / self.error(name)

    def p(self, name: str) -> float:
        return r_output.p_value(self.ratio(name), self.t_df)

    def coefficients(self) -> str:
        names = ["(Intercept)", *self.names]
        return r_output.coefficients(names, self.estimates, self.errors, self.t_df)


def significant(fit: ModelSummary, say: Wording) -> Finding:
    name = say.one(fit.names)
    text, p = f"The coefficient of {name} ___ significant at the 5% level.", fit.p(name)
    why = f"Its p-value, {r_output.p_text(p)}, is {'below' if p < 0.05 else 'above'} 0.05."
    return say.word(text, "is/is not", p < 0.05, why, not 0.04 < p < 0.06)
