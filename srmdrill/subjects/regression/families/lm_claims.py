"""Statements I, II and III about R's summary of a linear model."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.kit import Finding, Wording, about
from srmdrill.subjects.regression.lm_summary import LmSummary, draw_summary


def sample_size(fit: LmSummary, say: Wording) -> Finding:
    why = f"Add the coefficients to the residual degrees of freedom: {fit.df} + {fit.k + 1} = "
    text = "The model was fitted to ___ observations."
    return say.figure(text, fit.n, [fit.df, fit.df + 1, fit.n - 1], f"{why}{fit.n}.")


def explained(fit: LmSummary, say: Wording) -> Finding:
    share = float(fit.r_squared)
    text = f"The model explains about ___% of the total sum of squares of {fit.response}."
    slips = [100 * fit.adjusted, 100 * (1 - share), 100 * share**0.5]
    return say.figure(text, 100 * share, slips, f"That share is the multiple R², {share:.4f}.")


def effect(fit: LmSummary, say: Wording) -> Finding:
    name, step = say.one(fit.names), say.one([2, 3, 5])
    b, error = fit.b(name), fit.error(name)
    text = f"With the other predictors fixed, raising {name} by {step} moves the prediction "
    text += f"{'up' if b > 0 else 'down'} by about ___."
    why = f"Each unit moves it by the estimate: {step} × {abs(b):.4f} ≈ {about(step * abs(b))}."
    return say.figure(text, step * abs(b), [abs(b), step * error, step * abs(b / error)], why)


def error_variance(fit: LmSummary, say: Wording) -> Finding:
    s = float(fit.deviation)
    text = "The unbiased estimate of the variance of the errors is about ___."
    why = f"Square the residual standard error: {s:g}² ≈ {about(s * s)}."
    return say.figure(text, s * s, [s, s * s * fit.df / fit.n, s * s * fit.n / fit.df], why)


def first_dropped(fit: LmSummary, say: Wording) -> Finding:
    name, (*_, rival, weakest) = say.one(fit.names), sorted(fit.names, key=fit.p)
    text = f"Backward selection would consider {name} for removal first."
    why = f"It starts with the largest p-value, which is {fit.p(weakest):.4f}, for {weakest}."
    return Finding(text, name == weakest, why, fit.p(weakest) - fit.p(rival) > 0.02)


def covers_zero(fit: LmSummary, say: Wording) -> Finding:
    name, level = say.one(fit.names), say.one([90, 95, 99], held=True)
    p, size = fit.p(name), (100 - level) / 100
    text = f"The {level}% confidence interval for the coefficient of {name} ___ 0."
    why = f"It contains 0 just when the p-value is above {size:g}. "
    why += f"The p-value is {kit.r_output.p_text(p)}."
    return say.word(text, "contains/excludes", p > size, why, abs(p / size - 1) > 0.2)


def interval_width(fit: LmSummary, say: Wording) -> Finding:
    name, t = say.one(fit.names), say.look_up(kit.t_table(fit.df, Fraction("0.025")))
    error = fit.error(name)
    text = f"The 95% confidence interval for the coefficient of {name} has a width of about ___."
    why = f"It runs t standard errors each way, on {fit.df} degrees of freedom: "
    why += f"2 × {t:.4f} × {error:.4f} ≈ {about(2 * t * error)}."
    return say.figure(text, 2 * t * error, [t * error, 2 * error, 4 * t * error], why)


def residual_squares(fit: LmSummary, say: Wording) -> Finding:
    s = float(fit.deviation)
    rss, text = s * s * fit.df, "The residual sum of squares is about ___."
    why = f"It is s² times its degrees of freedom: {s:g}² × {fit.df} ≈ {rss:.0f}."
    return say.figure(text, rss, [s * fit.df, s * s * fit.n, rss / (1 - float(fit.r_squared))], why)


def response_variance(fit: LmSummary, say: Wording) -> Finding:
    s = float(fit.deviation)
    variance = s * s / (1 - fit.adjusted)
    text = f"The sample variance of {fit.response} is about ___."
    why = "The adjusted R² is 1 less the ratio of s² to that variance, so the variance is "
    why += f"{s:g}²/(1 − {fit.adjusted:.4f}) ≈ {variance:.1f}."
    slips = [s * s, s * s / float(fit.r_squared), s * s / (1 - float(fit.r_squared))]
    return say.figure(text, variance, slips, why)


def adjusted_without(fit: LmSummary, say: Wording) -> Finding:
    name = say.one(fit.names)
    text, t = f"Refitting without {name} would ___ the adjusted R².", abs(fit.ratio(name))
    why = f"Dropping a predictor raises it just when |t| is below 1. Here |t| is {t:.3f}."
    return say.word(text, "raise/lower", t < 1, why, abs(t - 1) > 0.15)


def partial_f(fit: LmSummary, say: Wording) -> Finding:
    name = say.one(fit.names)
    text, t = f"The F statistic for dropping {name} alone is about ___.", abs(fit.ratio(name))
    why = f"For one coefficient, F is the square of t: {t:.3f}² ≈ {t * t:.3f}."
    return say.figure(text, t * t, [t, t * t / fit.k, 2 * t], why, clear=t > 0.5)


def partial_correlation(fit: LmSummary, say: Wording) -> Finding:
    name = say.one(fit.names)
    t = fit.ratio(name)
    r = t / (t * t + fit.df) ** 0.5
    text = f"Given the other predictors, the partial correlation of {fit.response} and {name} "
    why = f"It is t/√(t² + df), where t is {t:.3f} and df is {fit.df}. That gives {about(r)}."
    slips = [r * abs(r), t / (t * t + fit.k) ** 0.5]
    return say.figure(text + "is about ___.", r, slips, why, clear=abs(t) > 0.5)


FAMILY = kit.claims.family(
    "lm-claims",
    "The summary of a linear model",
    LmSummary,
    draw_summary,
    {
        "easy": [sample_size, kit.summaries.significant, explained, effect],
        "exam": [error_variance, first_dropped, covers_zero, interval_width, residual_squares],
        "hard": [response_variance, adjusted_without, partial_f, partial_correlation],
    },
)
