"""AIC, BIC and the R² measures of a logistic regression, the model they choose, and n from them."""

import math
from fractions import Fraction
from itertools import accumulate
from typing import Any, Literal

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import EVENTS
from srmdrill.subjects.glm.models import plausible

Question = tuple[list[kit.Block], list[kit.Ask], list[kit.Calculation], kit.Slips]
Form = Literal["criteria", "pseudo", "scaled", "AIC", "BIC", "size"]
FORMS: kit.Forms[Form] = {
    "easy": ["criteria"],
    "exam": ["pseudo", "scaled", "AIC", "BIC"],
    "hard": ["size"],
}
MODELS = ("I", "II", "III", "IV", "V")
MISTAKES = {
    "intercept-not-counted": "did not count the intercept. It is a parameter too.",
    "variance-counted": "counted a variance as a parameter. A logistic regression has none.",
    "not-doubled": "dropped the factor 2 on the log-likelihood. "
    r"Both criteria start from $-2\ell$.",
    "sign-of-likelihood": "used twice the log-likelihood with its own sign. "
    r"Both criteria start from $-2\ell$.",
    "other-penalty": "used the other criterion's penalty. "
    r"A parameter costs 2 in AIC, and $\ln n$ in BIC.",
    "common-log": "used a log to base 10. BIC has the natural log.",
    "no-penalty": "left out the penalty. The log-likelihood alone favors the largest model.",
    "largest-chosen": "chose the largest value. The smallest is the best.",
    "unexplained": "gave the share of the possible gain that the model does not make.",
    "wrong-base": "measured the gain against the fitted model. "
    r"Use the most that could be gained, $-\ell_0$.",
    "scales-mixed": "divided a gain in log-likelihood by a deviance. "
    r"A deviance is $-2\ell$ here.",
    "not-rescaled": "left out the denominator, which is the most that the numerator can be.",
    "other-measure": "confused the pseudo-R² with the max-scaled R².",
    "aic-penalty-kept": r"left out AIC's penalty. $BIC - AIC = q(\ln n - 2)$.",
}


class Criteria(kit.Given, frozen=True, kw_only=True):
    event: str = "the response is 1"
    form: Form = "criteria"
    n: int
    fits: kit.Data  # log-likelihoods; a choice by "AIC" or "BIC" needs five
    predictors: tuple[int, ...]
    null: Fraction | None = None  # the log-likelihood with only an intercept


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Criteria | None:
    form, event = chance.form(FORMS[difficulty]), chance.pick(list(EVENTS))
    n, k = chance.integer(80, 700), chance.integer(2, 8)
    while form == "size" and abs(math.exp(round((k + 1) * math.log(n), 2) / (k + 1)) - n) > 0.04:
        n += 1  # until the BIC, as it is printed, gives back a whole number
    null = -chance.decimal(0.4 * n, 0.68 * n, 2)
    fit = round(null * chance.decimal(0.6, 0.92, 3), 2)
    given = Criteria(event=event, form=form, n=n, fits=(fit,), predictors=(k,), null=null)
    if form not in ("AIC", "BIC"):
        return given
    best, cost = chance.integer(0, 4), 1 if form == "AIC" else math.log(n) / 2
    added = [chance.integer(1, 2) for _ in MODELS[1:]]
    worth = [chance.uniform(1.3, 2.6) if at < best else chance.uniform(0.1, 0.7) for at in range(4)]
    gains = kit.data((cost * k * each for k, each in zip(added, worth, strict=True)), 2)
    fits, sizes = accumulate(gains, initial=fit), accumulate(added, initial=chance.integer(1, 3))
    return kit.replace(given, fits=tuple(fits), predictors=tuple(sizes))


def _criteria(fit: kit.Term | kit.Column, q: kit.Term | kit.Column, n: kit.Term) -> dict[str, Any]:
    return {"AIC": -(2 * fit) + 2 * q, "BIC": -(2 * fit) + q * kit.ln(n)}


def pose(given: Criteria) -> kit.Problem:
    size = 5 if given.form in ("AIC", "BIC") else 1
    kit.require(len(given.fits) == size and max(given.fits) < 0, "fits", f"must be {size}, below 0")
    is_paired = len(given.predictors) == size and min(given.predictors) >= 0
    kit.require(is_paired, "predictors", "must be a count for each of `fits`")
    kit.require(given.n > max(given.predictors) + 1, "n", "must be above the number of parameters")
    n, fit = kit.let("n", given.n), kit.let(r"\ell", given.fits[0])
    k = kit.let("k", given.predictors[0])
    q = kit.let("q", k + 1)
    criteria = _criteria(fit, q, n).items()
    aic, bic = (kit.let(name, each, f"{name}, for q parameters") for name, each in criteria)
    slips: kit.Slips = {"intercept-not-counted": {q: k}, "variance-counted": {q: k + 2}}
    text = "A model with an intercept and {{ k|count('predictor') }} has {{ facts }}."
    stated = kit.prose("log-likelihood {{ it }}", it=fit)
    facts: list[kit.Block] = [kit.prose(text, k=given.predictors[0], facts=stated)]
    if size > 1:
        facts, parts, steps, slips = _choosing(given, n)
    elif given.form == "size":
        aic, bic = kit.shown("AIC", aic, 2), kit.shown("BIC", bic, 2)
        stated = kit.prose("$AIC = {{ a }}$ and $BIC = {{ b }}$", a=aic, b=bic)
        facts = [kit.prose(text, k=given.predictors[0], facts=stated)]
        fit, log = kit.let(r"\ell", q - aic / 2), kit.let(r"\ln n", (bic - aic) / q + 2)
        n, prompt = kit.let("n", kit.exp(log)), "Calculate the number of observations."
        parts = [
            kit.ask("likelihood", "Calculate the log-likelihood.", fit, figures=4),
            kit.ask("size", prompt, n, kit.whole, possible=plausible(n)),
        ]
        slips |= {"aic-penalty-kept": {log: (bic - aic) / q}, "not-doubled": {fit: 2 * q - aic}}
        steps = [
            kit.calculation("Undo the penalty", kit.prose(r"$AIC = -2\ell + 2q$."), fit),
            kit.calculation("Compare the penalties", kit.prose(r"$BIC - AIC = q(\ln n - 2)$."), n),
        ]
    elif given.form == "criteria":
        parts = [
            kit.ask("aic", "Calculate the AIC.", aic, figures=4),
            kit.ask("bic", "Calculate the BIC.", bic, figures=4),
        ]
        slips |= {"not-doubled": {fit: fit / 2}, "sign-of-likelihood": {fit: -fit}}
        slips |= {"other-penalty": {aic: bic, bic: aic}, "no-penalty": {q: 0}}
        slips["common-log"] = {bic: -(2 * fit) + q * kit.ln(n) / kit.ln(10)}
        steps = [kit.calculation("Penalize the fit", "The intercept is a parameter.", aic, bic)]
    else:
        facts, parts, steps, slips = _explaining(given, n, fit)
    text = "Logistic regression is used for the probability that {{ it }}."
    sample = kit.prose("There are {{ n }} observations, each 0 or 1.", n=given.n)
    stem = [kit.prose(text, it=given.event), *[sample] * (given.form != "size"), *facts]
    return kit.problem("Measures of fit", stem, parts, steps, MISTAKES, slips)


def _choosing(given: Criteria, n: kit.Term) -> Question:
    fits, k = kit.column(r"\ell", given.fits), kit.column("k", given.predictors)
    q = kit.column("q", k + 1)
    criteria = _criteria(fits, q, n)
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


def _explaining(given: Criteria, n: kit.Term, fit: kit.Term) -> Question:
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


FAMILY = kit.Family(
    name="likelihood-criteria",
    summary="AIC, BIC, pseudo-R² and max-scaled R² from log-likelihoods",
    given=Criteria,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
