"""Statements I, II and III about R's summary of a logistic or Poisson regression."""

from fractions import Fraction
from math import exp, log

from srmdrill import kit
from srmdrill.kit import Finding, Wording, about
from srmdrill.subjects.glm.glm_summary import GlmSummary, draw_summary


def _case(fit: GlmSummary, say: Wording) -> tuple[str, float, str]:
    """A case in words, its linear predictor, and the sentence that finds its mean."""
    case = {name: say.one(range(4)) for name in fit.names}
    eta, inverse = fit.predictor(case), "1/(1 + exp(−η))" if fit.is_logistic else "exp(η)"
    why = f"The linear predictor η is {about(eta)}, so the mean, {inverse}, is "
    words = kit.listed(f"{name} = {value}" for name, value in case.items())
    return f"With {words},", eta, f"{why}{about(fit.mean(eta))}."


def sample_size(fit: GlmSummary, say: Wording) -> Finding:
    n, text = fit.size, "The model was fitted to ___ observations."
    why = f"The null model has one coefficient, so there are {n - 1} + 1 = {n}."
    return say.figure(text, n, [n - 1, n - fit.k - 1, n + fit.k], why)


def direction(fit: GlmSummary, say: Wording) -> Finding:
    name, move = say.one(fit.names), say.one(["rises", "falls"], held=True)
    text, b = f"As {name} {move}, with the others fixed, the fitted mean ___.", fit.b(name)
    why = f"Its coefficient is {about(b)}, so the mean moves {'with' if b > 0 else 'against'} it."
    return say.word(text, "rises/falls", (b > 0) == (move == "rises"), why)


def factor(fit: GlmSummary, say: Wording) -> Finding:
    name = say.one(fit.names)
    text, b = f"Raising {name} by 1 multiplies {fit.scaled} by about ___.", fit.b(name)
    why = f"Exponentiate the coefficient, {about(b)}, to get {about(exp(b))}."
    return say.figure(text, exp(b), [exp(-b), 10**b], why)


def ratio_statistic(fit: GlmSummary, say: Wording) -> Finding:
    text = "The likelihood ratio statistic against the intercept-only model is about ___."
    why = f"It is the fall in deviance, which is already doubled: {kit.say(fit.null_deviance)} − "
    why += f"{kit.say(fit.deviance)} = {fit.drop:.2f}."
    return say.figure(text, fit.drop, [2 * fit.drop, fit.drop / 2], why)


def ratio_test(fit: GlmSummary, say: Wording) -> Finding:
    critical = say.look_up(kit.chi_square_table(fit.k, Fraction("0.05")))
    text = "At the 5% level, a likelihood ratio test ___ the intercept-only model."
    why = f"The deviance falls by {fit.drop:.2f}. On {fit.k} degrees of freedom, the test rejects "
    why += f"above {critical:.3f}."
    clear = abs(fit.drop - critical) > 0.7
    return say.word(text, "rejects/does not reject", fit.drop > critical, why, clear)


def fitted_mean(fit: GlmSummary, say: Wording) -> Finding:
    case, eta, why = _case(fit, say)
    slips = [fit.mean(-eta), fit.mean(eta - float(fit.estimates[0]))]
    text = f"{case} the fitted mean of {fit.response} is about ___."
    return say.figure(text, fit.mean(eta), slips, why)


def percent_change(fit: GlmSummary, say: Wording) -> Finding:
    name, step = say.one(fit.names), say.one([2, 3])
    b = fit.b(name)
    change = 100 * abs(exp(step * b) - 1)
    text = f"Raising {name} by {step} {'raises' if b > 0 else 'lowers'} {fit.scaled} by about ___%."
    why = f"The factor is exp({step}β), which is {exp(step * b):.4f}: "
    why += f"a change of {about(change)}%."
    return say.figure(text, change, [100 * abs(step * b), 100 * abs(exp(b) - 1)], why)


def covers_one(fit: GlmSummary, say: Wording) -> Finding:
    name, level = say.one(fit.names), say.one([90, 95, 99], held=True)
    p, size = fit.p(name), (100 - level) / 100
    text = f"The {level}% Wald interval for exp(β), where β is the coefficient of {name}, ___ 1."
    why = (
        f"It contains 1 just when the interval for β contains 0, or the p-value is above {size:g}."
    )
    why += f" The p-value is {kit.r_output.p_text(p)}."
    return say.word(text, "contains/excludes", p > size, why, abs(p / size - 1) > 0.2)


def null_aic(fit: GlmSummary, say: Wording) -> Finding:
    text = "The intercept-only model has a ___ AIC than this one."
    why = f"Its deviance is higher by {fit.drop:.2f}, and its penalty is lower by {2 * fit.k}."
    return say.word(text, "higher/lower", fit.drop > 2 * fit.k, why, abs(fit.drop - 2 * fit.k) > 1)


def bic_gap(fit: GlmSummary, say: Wording) -> Finding:
    q, each = fit.k + 1, log(fit.size) - 2
    why = f"Each of the {q} coefficients costs ln n in place of 2: {q} × (ln({fit.size}) − 2) ≈ "
    text, slips = "The BIC exceeds the AIC by about ___.", [fit.k * each, q * (each + 2)]
    return say.figure(text, q * each, slips, f"{why}{about(q * each)}.")


def fitted_variance(fit: GlmSummary, say: Wording) -> Finding:
    case, eta, why = _case(fit, say)
    mean = fit.mean(eta)
    variance = mean * (1 - mean) if fit.is_logistic else mean
    rule = "A 0/1 response has variance π(1 − π)" if fit.is_logistic else "The variance is the mean"
    text = f"{case} the fitted variance of {fit.response} is about ___."
    slips = [mean * mean, variance**0.5]
    return say.figure(text, variance, slips, f"{why} {rule}, here {about(variance)}.")


def chance_of_zero(fit: GlmSummary, say: Wording) -> Finding:
    case, eta, why = _case(fit, say)
    mean = fit.mean(eta)
    zero, rule = (1 - mean, "1 − π") if fit.is_logistic else (exp(-mean), "exp(−μ)")
    text = f"{case} the fitted probability that {fit.response} is 0 is about ___."
    slips = [1 - zero, exp(-mean) if fit.is_logistic else 1 / (1 + mean)]
    return say.figure(text, zero, slips, f"{why} The chance of 0 is {rule}, here {about(zero)}.")


FAMILY = kit.claims.family(
    "glm-claims",
    "The summary of a logistic or Poisson model",
    GlmSummary,
    draw_summary,
    {
        "easy": [sample_size, kit.summaries.significant, direction, factor],
        "exam": [ratio_statistic, ratio_test, fitted_mean, percent_change, covers_one],
        "hard": [null_aic, bic_gap, fitted_variance, chance_of_zero],
    },
)
