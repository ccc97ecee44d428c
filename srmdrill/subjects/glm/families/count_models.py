"""Zero-inflated, hurdle, latent class and negative binomial counts, and π from the moments."""

from collections.abc import Callable
from fractions import Fraction
from math import comb, factorial
from typing import Literal, NamedTuple

from srmdrill import kit

Kind = Literal["zero-inflated", "hurdle", "two-class", "negative-binomial"]
MISTAKES = {
    "zeros-left-out": "counted only one source of zeros. "
    "The point mass and the Poisson both give them.",
    "not-weighted": "did not weight each component by its probability.",
    "not-rescaled": "did not rescale the positive counts. "
    r"A hurdle divides them by $1 - e^{-\mu}$.",
    "wrongly-rescaled": "rescaled the positive counts as a hurdle does. "
    "Here the Poisson keeps its zeros.",
    "plain-poisson": "used a single Poisson distribution.",
    "weights-swapped": "swapped a probability with its complement.",
    "no-coefficient": "left out the binomial coefficient.",
    "variance-as-mean": "took the variance to equal the mean. "
    "That holds for the Poisson, and not here.",
    "second-moment": "confused the second moment with the variance. "
    "They differ by the squared mean.",
    "ratio-for-mean": "took the variance over the mean for the Poisson mean. "
    r"That ratio is $1 + \pi\mu$.",
}


class Counted(kit.Given, frozen=True, kw_only=True):
    model: Kind
    weight: Fraction  # π, the share of sure zeros, all zeros or first class; or the binomial's p
    mean: Fraction = Fraction(1)  # of the Poisson part, or of the first class
    other: Fraction = Fraction(2)  # the second class's mean
    r: int = 2
    count: int = 0  # whose probability is asked for
    ask: Literal["probability", "variance", "weight"] = "probability"


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Counted | None:
    model = chance.form(list(MODELS)) if difficulty == "exam" else "zero-inflated"
    given = Counted(
        model=model,
        weight=chance.decimal(0.15, 0.8, 4 if difficulty == "hard" else 2),
        mean=chance.decimal(0.4, 1.2) if model == "two-class" else chance.decimal(0.8, 2.8),
        other=chance.decimal(1.6, 3.5),
        r=chance.integer(2, 5),
        count=0 if difficulty == "easy" else chance.integer(1, 3),
    )
    if abs(given.weight - 0.5) < 0.05 or (model == "negative-binomial" and given.weight < 0.5):
        return None
    if difficulty == "exam":
        return kit.replace(given, ask=chance.form(["probability", "variance"]))
    return kit.replace(given, ask="weight") if difficulty == "hard" else given


class CountModel(NamedTuple):
    words: kit.Paragraph
    probability: kit.Term
    mean: kit.Term
    variance: kit.Term
    slips: kit.Slips


def pose(given: Counted) -> kit.Problem:
    kit.require_proportion(given, "weight")
    for field, value in (("mean", given.mean), ("other", given.other), ("r", given.r)):
        kit.require(0 < value <= 50, field, "must be above 0, and at most 50")
    kit.require(0 <= given.count <= 20, "count", "must be from 0 to 20")
    model = MODELS[given.model](given)
    if given.ask == "weight":
        kit.require(
            given.model == "zero-inflated", "model", "must be zero-inflated, to ask its weight"
        )
        return _from_moments(model)
    claims = f"exactly {kit.counted(given.count, 'claim')}" if given.count else "no claims"
    prompt = f"Calculate the probability that a policy has {claims}."
    parts = [
        kit.ask("mean", "Calculate the mean number of claims.", model.mean),
        kit.ask("probability", prompt, model.probability, possible=kit.PROPORTION),
        kit.ask("variance", "Calculate the variance of the number of claims.", model.variance),
    ][: 3 if given.ask == "variance" else 2]
    slips = model.slips | {"variance-as-mean": {model.variance: model.mean}}
    steps = [
        kit.calculation("Find the mean", "Weight each count by its probability.", model.mean),
        kit.calculation(
            "Find the probability", "Follow the model's definition.", model.probability
        ),
        kit.calculation("Find the variance", "It need not equal the mean.", model.variance),
    ]
    return kit.problem("A model for counts", [model.words], parts, steps, MISTAKES, slips)


def _from_moments(model: CountModel) -> kit.Problem:
    mean, variance = kit.shown("", model.mean, 3), kit.shown("", model.variance, 3)
    second = kit.let("E(y^2)", variance + mean**2)
    mu = kit.let(r"\mu", second / mean - 1)
    pi = kit.let(r"\pi", 1 - mean / mu)
    parts = [
        kit.ask("component", "Calculate the mean of the Poisson component.", mu),
        kit.ask(
            "weight", "Calculate the weight on the point mass at 0.", pi, possible=kit.PROPORTION
        ),
    ]
    slips: kit.Slips = {
        "weights-swapped": {pi: 1 - pi},
        "second-moment": {second: variance},
        "ratio-for-mean": {mu: variance / mean},
    }
    method = kit.prose(
        r"$E(y) = (1 - \pi)\mu$ and $E(y^2) = (1 - \pi)(\mu + \mu^2)$, so divide them."
    )
    steps = [
        kit.calculation("Find the Poisson mean", method, mu),
        kit.calculation("Find the weight", "The point mass adds nothing to the mean.", pi),
    ]
    text = (
        "Claim counts follow a zero-inflated Poisson model, with mean {{ m }} and variance {{ v }}."
    )
    stem = [kit.prose(text, m=mean, v=variance)]
    return kit.problem("A model for counts", stem, parts, steps, MISTAKES, slips)


def _poisson(mean: kit.Term, count: int) -> kit.Term:
    none: kit.Term = kit.exp(-mean)
    return none * mean**count / factorial(count) if count > 1 else none * mean if count else none


def _named(given: Counted, probability: kit.Term, mean: kit.Term) -> tuple[kit.Term, kit.Term]:
    return kit.let(rf"\Pr(y = {given.count})", probability), kit.let("E(y)", mean)


def _variance(mean: kit.Term, second: kit.Term) -> tuple[kit.Term, kit.Slips]:
    moment = kit.let("E(y^2)", second)
    variance = kit.let("Var(y)", moment - mean**2)
    return variance, {"second-moment": {variance: moment}}


def _zero_inflated(given: Counted) -> CountModel:
    pi, mu = kit.let(r"\pi", given.weight), kit.let(r"\mu", given.mean)
    plain = _poisson(mu, given.count)
    share = (1 - pi) * plain
    probability, mean = _named(given, share if given.count else pi + share, (1 - pi) * mu)
    variance, slips = _variance(mean, (1 - pi) * (mu + mu**2))
    slips |= {"plain-poisson": {pi: 0}, "weights-swapped": {pi: 1 - pi}}
    if given.count:
        slips["wrongly-rescaled"] = {probability: share / (1 - kit.exp(-mu))}
    else:
        slips["zeros-left-out"] = [{probability: pi}, {probability: share}]
        slips["not-weighted"] = {probability: pi + plain}
    text = (
        r"Claim counts follow a zero-inflated Poisson model, with weight $\pi = {{ pi }}$ on the "
        r"point mass at 0. The Poisson component has mean $\mu = {{ mu }}$."
    )
    return CountModel(kit.prose(text, pi=pi, mu=mu), probability, mean, variance, slips)


def _hurdle(given: Counted) -> CountModel:
    pi, mu = kit.let(r"\pi", given.weight), kit.let(r"\mu", given.mean)
    k = kit.let("k", (1 - pi) / (1 - kit.exp(-mu)))
    probability, mean = _named(given, k * _poisson(mu, given.count) if given.count else pi, k * mu)
    variance, slips = _variance(mean, k * (mu + mu**2))
    slips |= {"not-rescaled": {k: 1 - pi}, "plain-poisson": {k: 1}, "weights-swapped": {pi: 1 - pi}}
    text = (
        r"Claim counts follow a hurdle model. A count of 0 has probability $\pi = {{ pi }}$. "
        r"Positive counts are based on a Poisson distribution with mean $\mu = {{ mu }}$."
    )
    return CountModel(kit.prose(text, pi=pi, mu=mu), probability, mean, variance, slips)


def _two_class(given: Counted) -> CountModel:
    pi = kit.let(r"\pi", given.weight)
    a, b = kit.let(r"\mu_1", given.mean), kit.let(r"\mu_2", given.other)

    def mixed(of: Callable[[kit.Term], kit.Term]) -> kit.Term:
        both: kit.Term = pi * of(a) + (1 - pi) * of(b)
        return both

    probability, mean = _named(given, mixed(lambda m: _poisson(m, given.count)), mixed(lambda m: m))
    variance, slips = _variance(mean, mixed(lambda m: m + m**2))
    slips |= {"weights-swapped": {pi: 1 - pi}, "not-weighted": {pi: Fraction(1, 2)}}
    slips["plain-poisson"] = {probability: _poisson(mean, given.count)}
    text = (
        "Claim counts follow a latent class model with two Poisson classes. A policy is in the "
        r"first with probability $\pi = {{ pi }}$. The classes have means $\mu_1 = {{ a }}$ and "
        r"$\mu_2 = {{ b }}$."
    )
    return CountModel(kit.prose(text, pi=pi, a=a, b=b), probability, mean, variance, slips)


def _negative_binomial(given: Counted) -> CountModel:
    p, r, j = kit.let("p", given.weight), kit.let("r", given.r), given.count
    ways = kit.let(rf"\binom{{{j + given.r - 1}}}{{{given.r - 1}}}", comb(j + given.r - 1, j))
    probability, mean = _named(given, ways * p**r * (1 - p) ** j, r * (1 - p) / p)
    variance = kit.let("Var(y)", r * (1 - p) / p**2)
    slips: kit.Slips = {"weights-swapped": {p: 1 - p}, "no-coefficient": {ways: 1}}
    slips["plain-poisson"] = {probability: _poisson(mean, j)}
    text = (
        "Claim counts are negative binomial, with $r = {{ r }}$ and $p = {{ p }}$, so that "
        r"$\Pr(y = j) = \binom{j + r - 1}{r - 1} p^r (1 - p)^j$."
    )
    return CountModel(kit.prose(text, r=r, p=p), probability, mean, variance, slips)


MODELS: dict[Kind, Callable[[Counted], CountModel]] = {
    "zero-inflated": _zero_inflated,
    "hurdle": _hurdle,
    "two-class": _two_class,
    "negative-binomial": _negative_binomial,
}
FAMILY = kit.Family(
    name="count-models",
    summary="Zero-inflated, hurdle, latent class and negative binomial counts",
    given=Counted,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Zero-inflated Poisson": r"\Pr(y = 0) = \pi + (1 - \pi)e^{-\mu}, \quad "
        r"E(y) = (1 - \pi)\mu, \quad Var(y) = (1 - \pi)\mu(1 + \pi\mu)",
        "Poisson hurdle, where π is the chance of 0": r"k = \frac{1 - \pi}{1 - e^{-\mu}}, \quad "
        r"E(y) = k\mu, \quad Var(y) = k\mu + k(1 - k)\mu^2",
        "Two Poisson classes": r"E(y) = \pi\mu_1 + (1 - \pi)\mu_2, \quad "
        r"Var(y) = E(y) + \pi(1 - \pi)(\mu_1 - \mu_2)^2",
        "Negative binomial": r"E(y) = \frac{r(1 - p)}{p}, \quad Var(y) = \frac{r(1 - p)}{p^2}",
    },
)
