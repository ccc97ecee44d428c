"""A logistic regression's log-likelihoods: the model that they choose, and the R² measures."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit

Form = Literal["criteria", "pseudo", "scaled", "AIC", "BIC", "size"]
MODELS = ("I", "II", "III", "IV", "V")
Question = tuple[list[kit.Block], list[kit.Ask], list[kit.Calculation], kit.Slips]


class Criteria(kit.Given, frozen=True, kw_only=True):
    event: str = "the response is 1"
    form: Form = "criteria"
    n: int
    fits: kit.Data  # log-likelihoods; a choice by "AIC" or "BIC" needs five
    predictors: tuple[int, ...]
    null: Fraction | None = None  # the log-likelihood with only an intercept


def choosing(given: Criteria, n: kit.Term) -> Question:
    fits, k = kit.column(r"\ell", given.fits), kit.column("k", given.predictors)
    q = kit.column("q", k + 1)
    criteria = {"AIC": -(2 * fits) + 2 * q, "BIC": -(2 * fits) + q * kit.ln(n)}
    scores = kit.column(given.form, criteria.pop(given.form))

    prompt = f"Determine the model that {given.form} chooses."
    part = kit.ask_best("model", prompt, scores, [f"Model {m}" for m in MODELS])
    slips: kit.Slips = {
        "other-penalty": {scores: criteria.popitem()[1]},
        "largest-chosen": {scores: -scores},
        "no-penalty": {q: 0},
    }
    rows = zip(MODELS, map(str, given.predictors), kit.aligned(given.fits), strict=True)
    table = kit.table(["Model", "Predictors, besides the intercept", "Log-likelihood"], rows)
    step = kit.calculation("Penalize each fit", "The smallest value is the best.", scores)
    return [table], [part], [step], slips


def explaining(given: Criteria, n: kit.Term, fit: kit.Term) -> Question:
    kit.require(given.null and given.null < given.fits[0], "null", "must be below the model's fit")
    null, best = kit.let(r"\ell_0", given.null or 0), kit.let(r"\ell_{sat}", 0)
    pseudo = kit.let(r"R_{pseudo}^2", (fit - null) / (best - null), "Pseudo-R²")
    raw = 1 - kit.exp(2 * (null - fit) / n)
    scaled = kit.let("R_{ms}^2", raw / (1 - kit.exp(2 * null / n)), "Max-scaled R²")
    text = (
        r"The fitted model has log-likelihood $\ell = {{ a }}$. "
        r"The model with only an intercept has $\ell_0 = {{ b }}$."
    )
    facts: list[kit.Block] = [kit.prose(text, a=fit, b=null)]
    parts = [kit.ask("pseudo", "Calculate the pseudo-R².", pseudo, possible=kit.PROPORTION)]
    if given.form == "scaled":  # the sources print it differently
        defined = kit.maths("{{ a }} = {{ b }}", a=kit.symbol(scaled), b=kit.symbol(scaled.formula))
        facts += [kit.prose("The max-scaled R² is:"), kit.equations([defined])]
        prompt = "Calculate the max-scaled R²."
        parts.append(kit.ask("scaled", prompt, scaled, possible=kit.PROPORTION))
    slips: kit.Slips = {
        "unexplained": {pseudo: 1 - pseudo, scaled: 1 - scaled},
        "wrong-base": {pseudo: (null - fit) / fit},
        "scales-mixed": {pseudo: pseudo / 2},
        "not-rescaled": {scaled: raw},
        "other-measure": {pseudo: scaled, scaled: pseudo},
    }
    steps = [
        kit.calculation("Compare the gains", "A perfect fit to 0/1 data has likelihood 1.", pseudo),
        kit.calculation(
            "Rescale", "The denominator is the most that the numerator can be.", scaled
        ),
    ]
    return facts, parts, steps, slips
