"""R's whole summary of a logistic or Poisson regression that was fitted to drawn data."""

from collections.abc import Mapping
from fractions import Fraction
from math import exp, lgamma
from typing import Any, Literal, TypeAlias

from srmdrill import kit

Distribution: TypeAlias = Literal["binomial", "poisson"]

# Every predictor runs from 0 to 4, and has the sign of its effect.
_SETTINGS: tuple[tuple[Distribution, str, str, dict[str, int]], ...] = (
    ("binomial", "whether a policy lapses", "lapse", {"missed": 1, "riders": -1, "rises": 1}),
    ("binomial", "whether a claim is disputed", "dispute", {"weeks": 1, "photos": -1, "prior": 1}),
    ("binomial", "whether a driver has a claim", "claim", {"points": 1, "years": -1, "cars": 1}),
    ("poisson", "a fleet's number of claims", "claims", {"routes": 1, "audits": -1, "fines": 1}),
    ("poisson", "a member's clinic visits", "visits", {"drugs": 1, "copay": -1, "children": 1}),
    ("poisson", "a plant's injuries", "injuries", {"hazards": 1, "drills": -1, "presses": 1}),
)


class GlmSummary(kit.summaries.ModelSummary, frozen=True, kw_only=True):
    distribution: Distribution
    size: int
    null_deviance: Fraction
    deviance: Fraction
    aic: Fraction

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require(self.size > self.k + 1, "size", "must exceed the number of `estimates`")
        kit.require(0 < self.deviance <= self.null_deviance, "deviance", "is above the null's")

    @property
    def is_logistic(self) -> bool:
        return self.distribution == "binomial"

    @property
    def scaled(self) -> str:
        """What a predictor multiplies."""
        return f"the odds that {self.response} is 1" if self.is_logistic else "the expected count"

    @property
    def drop(self) -> float:
        return float(self.null_deviance - self.deviance)

    def predictor(self, case: Mapping[str, int]) -> float:
        return float(self.estimates[0]) + sum(self.b(name) * x for name, x in case.items())

    def mean(self, predictor: float) -> float:
        return 1 / (1 + exp(-predictor)) if self.is_logistic else exp(predictor)

    def blocks(self) -> list[kit.Block]:
        df, freedom = self.size - 1, "degrees of freedom"
        lines = [
            f"glm(formula = {self.formula}, family = {self.distribution})\n",
            self.coefficients(),
            f"\n    Null deviance: {float(self.null_deviance):.2f} on {df} {freedom}",
            f"Residual deviance: {float(self.deviance):.2f} on {df - self.k} {freedom}",
            f"AIC: {float(self.aic):.2f}",
        ]
        text = "{{ it }} You are given this output from R, for a model with the {{ link }} link."
        opening = kit.prose(text, it=self.setting, link="logit" if self.is_logistic else "log")
        return [opening, kit.printout("\n".join(lines))]


def draw_summary(chance: kit.Chance) -> GlmSummary | None:
    import numpy as np

    distribution, words, response, signs = chance.pick(_SETTINGS)
    names, n = tuple(chance.shuffled(signs)), chance.integer(90, 240)
    is_logistic, state = distribution == "binomial", np.random.RandomState(chance.integer(0, 2**31))
    strength = chance.pick([0.1, 0.4]) * (1.5 if is_logistic else 1)
    slopes = [signs[name] * strength * chance.pick([0.2, 0.7, 1]) for name in names]
    design = np.column_stack([np.ones(n), state.randint(0, 5, (n, len(names)))])
    eta = (design[:, 1:] - 2) @ slopes + chance.uniform(-1, -0.2)
    y = state.binomial(1, 1 / (1 + np.exp(-eta))) if is_logistic else state.poisson(np.exp(eta))
    fit = summarize(distribution, names, design, y)
    if fit.drop < 1 or min(map(abs, fit.estimates)) < 0.01:
        return None
    return kit.replace(fit, setting=f"An actuary models {words}.", response=response)


def summarize(
    distribution: Distribution, names: tuple[str, ...], design: Any, y: Any
) -> GlmSummary:
    """From numpy arrays. The first column of the design is the intercept's."""
    import numpy as np

    is_logistic = distribution == "binomial"
    estimates, errors, mean = kit.model_fits.glm(design, y, is_logistic)

    def fit(fitted: Any) -> float:
        """Twice the log-likelihood, without the Poisson's factorials."""
        mu = np.clip(fitted, 1e-12, 1 - 1e-12 if is_logistic else None)
        return float(
            2 * (y * np.log(mu) + ((1 - y) * np.log(1 - mu) if is_logistic else -mu)).sum()
        )

    aic = 2 * len(estimates) - fit(mean) + 2 * sum(lgamma(each + 1) for each in y.tolist())
    null, deviance = kit.data([fit(y) - fit(y.mean()), fit(y) - fit(mean)], 2)
    return GlmSummary(
        distribution=distribution,
        names=names,
        estimates=kit.data(estimates, 4),
        errors=kit.data(errors, 4),
        size=len(y),
        null_deviance=null,
        deviance=deviance,
        aic=kit.to_places(aic, 2),
    )
