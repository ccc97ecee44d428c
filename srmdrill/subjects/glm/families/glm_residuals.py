"""Pearson and deviance residuals, and the deviance, for Poisson, Bernoulli and gamma responses."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.glm.links import VARIANCE_FUNCTIONS

Response = Literal["Poisson", "Bernoulli", "gamma"]
Form = Literal["pearson", "residual", "deviance"]
FORMS: dict[kit.Difficulty, Form] = {"easy": "pearson", "exam": "residual", "hard": "deviance"}
OPENINGS: dict[Response, str] = {
    "Poisson": "A Poisson regression is fitted to claim counts.",
    "Bernoulli": "A logistic regression is fitted to lapses, where $y = 1$ is a lapse.",
    "gamma": "A gamma GLM with dispersion parameter 1 is fitted to claim sizes, in thousands.",
}
MISTAKES = {
    "no-root": "divided by the variance. A Pearson residual has its square root below the line.",
    "not-scaled": "used the raw residual. Allow for the variance, which depends on the mean.",
    "observed-variance": "took the variance at the observed value. Take it at the fitted mean.",
    "sign-lost": r"gave the residual the wrong sign. It has the sign of $y - \hat\mu$.",
    "not-doubled": "dropped the factor 2. The deviance is twice a difference in log-likelihood.",
    "not-rooted": "left out the square root. Squared deviance residuals add up to the deviance.",
    "zero-dropped": "dropped an observation of 0. It adds to the deviance as any other does.",
    "log-term-only": "kept only the term with the logarithm. "
    r"The one with $y - \hat\mu$ counts too.",
    "used-pearson": "used Pearson residuals. The deviance comes from the log-likelihood.",
    "roots-added": "added the sizes of the residuals. Add their squares.",
}


class FittedMeans(kit.Given, frozen=True, kw_only=True):
    distribution: Response = "Poisson"
    y: kit.Data
    fitted: kit.Data
    form: Form = "residual"
    observation: int = 1  # whose residuals are asked for, counted from 1


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> FittedMeans | None:
    responses: list[Response] = ["Poisson", "Poisson", "Bernoulli", "gamma"]
    response = chance.form(responses[:3] if difficulty == "hard" else responses)
    if response == "Bernoulli":
        fitted = [chance.decimal(0.1, 0.8, 2) for _ in range(4)]
        y = kit.data(chance.shuffled([0, 0, 1, chance.integer(0, 1)]))
    elif response == "Poisson":
        fitted = [chance.decimal(0.6, 3.6) for _ in range(4)]
        y = kit.data(max(0, mean * chance.uniform(0.1, 2.2)) for mean in fitted)
    else:
        fitted = [chance.decimal(2, 9) for _ in range(4)]
        y = kit.data((mean * 2 ** chance.uniform(-2, 1.3) for mean in fitted), 1)
    at = chance.integer(0, 3)
    lacks_zeros = difficulty == "hard" and y.count(Fraction(0)) not in (1, 2)
    if abs(y[at] / fitted[at] - 1) < 0.25 or lacks_zeros:
        return None
    form = FORMS[difficulty]
    return FittedMeans(
        distribution=response, y=y, fitted=tuple(fitted), form=form, observation=at + 1
    )


def _unit_deviance(response: Response, y: kit.Term, mean: kit.Term) -> tuple[kit.Term, kit.Term]:
    """Half an observation's deviance, and what is left of that without its term in y − μ."""
    if response == "gamma":
        return (y - mean) / mean - kit.ln(y / mean), abs(kit.ln(y / mean))
    if response == "Bernoulli":
        half = -kit.ln(mean if y.close else 1 - mean)
        return half, half
    if not y.close:  # y ln y tends to 0
        return mean, kit.let("", 0)
    return y * kit.ln(y / mean) - (y - mean), y * kit.ln(y / mean)


def pose(given: FittedMeans) -> kit.Problem:
    response, at, size = given.distribution, given.observation - 1, len(given.y)
    is_count = all(each >= 0 and each.denominator == 1 for each in given.y)
    allowed = {"Poisson": is_count, "Bernoulli": set(given.y) <= {0, 1}, "gamma": min(given.y) > 0}
    kit.require(allowed[response], "y", f"must be values that a {response} response can take")
    are_means = min(given.fitted) > 0 and (response != "Bernoulli" or max(given.fitted) < 1)
    kit.require(len(given.fitted) == size and are_means, "fitted", "must be a mean for each of `y`")
    kit.require(0 <= at < size, "observation", f"must be from 1 to {size}")
    ys, means = kit.column("y_i", given.y), kit.column(r"\hat\mu_i", given.fitted)
    y, mean, variance_at = ys[at], means[at], VARIANCE_FUNCTIONS[response]
    variance = kit.let(r"v(\hat\mu)", variance_at(mean))
    pearson = kit.let("r_P", (y - mean) / kit.sqrt(variance))
    halves, logs = zip(*map(_unit_deviance, [response] * size, ys, means), strict=True)
    shares = [kit.let(f"d_{{{i}}}", 2 * half) for i, half in enumerate(halves, 1)]
    sign = 1 if y.close > mean.close else -1
    residual = kit.let("r_D", kit.sqrt(shares[at]) if sign > 0 else -kit.sqrt(shares[at]))
    deviance = kit.let("D", kit.total(shares))
    squares = kit.total((a - m) ** 2 / variance_at(m) for a, m in zip(ys, means, strict=True))
    which = f"observation {given.observation}"
    first = kit.ask("pearson", f"Calculate the Pearson residual of {which}.", pearson)
    second = kit.ask("residual", f"Calculate the deviance residual of {which}.", residual)
    third = kit.ask(
        "deviance", "Calculate these observations' total contribution to the deviance.", deviance
    )
    parts = {"pearson": [first], "residual": [first, second], "deviance": [second, third]}
    slips: kit.Slips = {
        "no-root": {pearson: (y - mean) / variance},
        "not-scaled": {pearson: y - mean, residual: y - mean},
        "observed-variance": {variance: variance_at(y)},
        "sign-lost": {pearson: -pearson, residual: -residual},
        "not-doubled": dict(zip(shares, halves, strict=True)),
        "not-rooted": {residual: sign * shares[at]},
        "zero-dropped": {d: 0 for d, value in zip(shares, given.y, strict=True) if not value},
        "log-term-only": {d: 2 * log for d, log in zip(shares, logs, strict=True)},
        "used-pearson": {residual: pearson, deviance: squares},
        "roots-added": {deviance: kit.total(map(kit.sqrt, shares))},
    }
    method = "Each observation adds twice the log-likelihood that it loses to a perfect fit."
    steps = [
        kit.calculation(
            "Scale the raw residual", "Divide by the fitted standard deviation.", pearson
        ),
        kit.calculation("Compare with the saturated model", method, *shares),
        kit.calculation("Take the root", "Give it the sign of the raw residual.", residual),
        kit.calculation("Add up", "The deviance is the total over observations.", deviance),
    ]
    stem = [
        kit.prose(OPENINGS[response] + " Some of the observations and their fitted means are:"),
        kit.across(ys, means, numbered="Observation"),
    ]
    if given.form != "pearson":  # Frees prints some deviances without the 2
        stem.append(kit.prose(r"The deviance is $2(\ell_{sat} - \ell)$."))
    return kit.problem("Residuals in a GLM", stem, parts[given.form], steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="glm-residuals",
    summary="Pearson and deviance residuals, and the deviance",
    given=FittedMeans,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Pearson residual": r"r_P = \frac{y - \hat\mu}{\sqrt{\phi v(\hat\mu)}}",
        "Scaled deviance": r"D^* = 2(\ell_{sat} - \ell), \quad D = \phi D^*",
        "Poisson deviance": r"D = 2\sum (y_i \ln\frac{y_i}{\hat\mu_i} - (y_i - \hat\mu_i))",
        "Bernoulli deviance": r"D = -2\sum (y_i \ln \hat\pi_i + (1 - y_i)\ln(1 - \hat\pi_i))",
        "Gamma deviance": r"D = 2\sum (\frac{y_i - \hat\mu_i}{\hat\mu_i} "
        r"- \ln\frac{y_i}{\hat\mu_i})",
        "Deviance residual": r"r_D = \text{sign}(y_i - \hat\mu_i)\sqrt{d_i}, \quad D = \sum d_i",
    },
)
