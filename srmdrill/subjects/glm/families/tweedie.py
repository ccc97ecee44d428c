"""A Tweedie loss as a Poisson sum of gamma claims, and the Poisson mean behind μ, φ and p."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.glm.models import plausible

Form = Literal["zero", "variance", "dispersion", "frequency"]
FORMS: kit.Forms[Form] = {
    "easy": ["zero"],
    "exam": ["variance", "dispersion"],
    "hard": ["frequency"],
}
MISTAKES = {
    "rate-for-scale": r"took the rate for a scale. A claim's mean is $\alpha/\gamma$.",
    "claim-variance": "used a claim's variance. A Poisson sum's variance needs its second moment.",
    "squared-mean": "used the square of a claim's mean. Its second moment adds its variance.",
    "one-claim": r"left out the number of claims. Multiply by $\lambda$.",
    "zero-from-mean": r"used the mean loss for the chance of no loss. It is $e^{-\lambda}$.",
    "one-for-none": r"found the chance of exactly one claim. For none, it is $e^{-\lambda}$.",
    "zero-from-rate": r"used the gamma's rate as the Poisson mean. The chance is $e^{-\lambda}$.",
    "complement": "found the chance of some loss.",
    "power-inverted": "turned the power upside down. "
    r"$p = (\alpha + 2)/(\alpha + 1)$, between 1 and 2.",
    "wrong-power": "used the Poisson's or the gamma's variance function. "
    r"The Tweedie's is $\mu^p$.",
    "fixed-claims": "took the claims to be of one size. "
    r"Their spread adds a factor of $1 + 1/\alpha$.",
}


class Compound(kit.Given, frozen=True, kw_only=True):
    form: Form = "variance"
    frequency: Fraction  # the Poisson mean
    shape: Fraction
    rate: Fraction


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Compound | None:
    # These shapes give a power that can be printed exactly.
    shapes = [0.25, 0.6, 1, 1.5, 3, 4] if difficulty == "hard" else [1.5, 2, 2.5, 3, 4, 5]
    given = Compound(
        form=chance.form(FORMS[difficulty]),
        frequency=chance.decimal(0.15, 1.8, 2),
        shape=chance.pick(kit.data(shapes, 2)),
        rate=chance.pick(kit.data([0.2, 0.25, 0.4, 0.5, 0.8, 1.25], 2)),
    )
    if difficulty == "hard":  # the rate is not printed, so it can suit the shape
        given = kit.replace(given, rate=given.shape / chance.decimal(2, 9))
    return given if given.frequency * given.shape / given.rate > 1.3 else None


def pose(given: Compound) -> kit.Problem:
    kit.require_positive(given, "frequency", "shape", "rate")
    count = kit.let(r"\lambda", given.frequency)
    alpha, gamma = kit.let(r"\alpha", given.shape), kit.let(r"\gamma", given.rate)
    mean = kit.let(r"\mu", count * alpha / gamma, "Tweedie mean")
    moment = kit.let("E(X^2)", alpha * (alpha + 1) / gamma**2, "A gamma claim's second moment")
    variance = kit.let("Var(y)", count * moment, "Tweedie variance")
    power = kit.let("p", (alpha + 2) / (alpha + 1), "Tweedie power")
    phi = kit.let(r"\phi", variance / mean**power)
    if given.form == "frequency":
        return _backward(kit.shown("", mean, 2), kit.shown("", phi, 2), kit.shown("", power, 3))
    none = kit.let(r"\Pr(y = 0)", kit.exp(-count), "Tweedie mass at 0")
    spread = kit.prose("Calculate the variance of $y$.")
    parts = [
        kit.ask("mean", kit.prose("Calculate the mean of $y$."), mean),
        kit.ask("zero", "Calculate the probability of no loss.", none, possible=kit.PROPORTION),
        kit.ask("variance", spread, variance, possible=plausible(variance, 30)),
    ]
    if given.form == "zero":
        parts.pop()
    elif given.form == "dispersion":
        prompt = kit.prose(r"Calculate the dispersion, $\phi$.")
        parts[1:2] = [kit.ask("power", kit.prose("Calculate the Tweedie power, $p$."), power)]
        parts.append(kit.ask("dispersion", prompt, phi, possible=plausible(phi)))
    slips: kit.Slips = {
        "rate-for-scale": {gamma: 1 / gamma},
        "claim-variance": {moment: alpha / gamma**2},
        "squared-mean": {moment: (alpha / gamma) ** 2},
        "one-claim": {mean: alpha / gamma, variance: moment},
        "zero-from-mean": {none: kit.exp(-mean)},
        "complement": {none: 1 - none},
        "one-for-none": {none: count * none},
        "zero-from-rate": {none: kit.exp(-gamma)},
        "power-inverted": {power: 1 / power},
        "wrong-power": [{power: 1}, {power: 2}],
    }
    steps = [
        kit.calculation("Find the mean", "It is the mean count times the mean claim.", mean),
        kit.calculation("Find the mass at 0", "No loss means no claims.", none),
        kit.calculation("Find the power", "It depends only on the shape.", power),
        kit.calculation("Find the variance", "Use the second moment of a claim.", variance),
        kit.calculation("Find the dispersion", "Divide by the variance function.", phi),
    ]
    text = (
        "A policy's annual loss $y$, in thousands, is Tweedie. The number of claims is Poisson "
        r"with mean $\lambda = {{ count }}$. Each claim $X$ is gamma with shape "
        r"$\alpha = {{ alpha }}$ and rate $\gamma = {{ gamma }}$, so its mean is $\alpha/\gamma$."
    )
    text += r" The variance of $y$ is written as $\phi\mu^p$." * (given.form == "dispersion")
    stem = [kit.prose(text, count=count, alpha=alpha, gamma=gamma)]
    return kit.problem("A Tweedie loss", stem, parts, steps, MISTAKES, slips)


def _backward(mean: kit.Term, phi: kit.Term, power: kit.Term) -> kit.Problem:
    alpha = kit.let(r"\alpha", (2 - power) / (power - 1))
    variance = kit.let("Var(y)", phi * mean**power)
    count = kit.let(r"\lambda", mean**2 / variance * (1 + 1 / alpha))
    none = kit.let(r"\Pr(y = 0)", kit.exp(-count))
    parts = [
        kit.ask("shape", "Calculate the shape parameter of the gamma claims.", alpha),
        kit.ask("frequency", "Calculate the expected number of claims.", count),
        kit.ask("zero", "Calculate the probability of no loss.", none, possible=kit.PROPORTION),
    ]
    slips: kit.Slips = {
        "fixed-claims": {count: mean**2 / variance},
        "wrong-power": [{variance: phi * mean}, {variance: phi * mean**2}],
        "zero-from-mean": {none: kit.exp(-mean)},
        "complement": {none: 1 - none},
    }
    method = r"For a Poisson sum of gamma claims, $Var(y)/\mu^2 = (1 + 1/\alpha)/\lambda$."
    steps = [
        kit.calculation(
            "Find the shape", kit.prose(r"Solve $p = (\alpha + 2)/(\alpha + 1)$."), alpha
        ),
        kit.calculation("Find the Poisson mean", kit.prose(method), count),
        kit.calculation("Find the mass at 0", "No loss means no claims.", none),
    ]
    text = (
        r"A policy's annual loss $y$, in thousands, is Tweedie, with mean $\mu = {{ mean }}$ and "
        r"variance $\phi\mu^p$, where $\phi = {{ phi }}$ and $p = {{ p }}$."
    )
    stem = [kit.prose(text, mean=mean, phi=phi, p=power)]
    return kit.problem("A Tweedie loss", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="tweedie",
    summary="The moments, power and mass at 0 of a Tweedie loss",
    given=Compound,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={
        "Tweedie in GLM form": r"Var(y) = \phi\mu^p, "
        r"\quad \lambda = \frac{\mu^{2 - p}}{\phi(2 - p)}"
    },
)
