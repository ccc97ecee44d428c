"""Zero-inflated, hurdle, latent class and negative binomial counts, and π from the moments."""

from srmdrill import kit
from srmdrill.subjects.glm.counts import MODELS, Counted, CountModel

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
