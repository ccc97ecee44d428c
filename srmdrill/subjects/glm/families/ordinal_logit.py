"""One category's probability in a cumulative logit model, and a cut point from probabilities."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.glm.links import LOGIT

# The response, and a predictor that tends to raise it, with its range.
SETTINGS = (
    ("the severity of an injury", "the speed at impact in tens of miles an hour", 7),
    ("an applicant's risk class", "the number of health conditions", 5),
    ("a customer's rating of the insurer", "the number of years insured", 12),
    ("the level of care that a claimant needs", "the number of years on claim", 8),
)
CUMULATIVE = r"\ln\frac{\Pr(y \le j)}{\Pr(y > j)}"
MISTAKES = {
    "cumulative-for-single": "confused a cumulative probability with one category's. "
    r"$\Pr(y = j) = \Pr(y \le j) - \Pr(y \le j - 1)$.",
    "slope-sign": "reversed the sign of the slope's term. Follow the model as it is printed.",
    "wrong-cut": r"used a neighboring cut point. Category $j$ lies between cuts $j - 1$ and $j$.",
    "no-slope": "left out the slope's term. It shifts every cut point.",
    "other-tail": r"used the odds of being above a category. The model is for $\Pr(y \le j)$.",
    "link-ignored": "took a probability for its log odds. Apply the logit first.",
}


class Ordinal(kit.Given, frozen=True, kw_only=True):
    response: str = "a response"
    predictor: str = "a predictor"
    cuts: kit.Data
    slope: Fraction
    sign: Literal["+", "-"] = "+"  # of the slope's term: Frees adds it, and software takes it away
    x: int
    category: int = 2  # counted from 1
    hidden: bool = False  # the slope and the category's upper cut are found from probabilities


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Ordinal | None:
    response, predictor, high = chance.pick(SETTINGS)
    sign: Literal["+", "-"] = "+" if difficulty == "easy" else chance.form(["+", "-"])
    gaps = [chance.decimal(0.7, 2) for _ in range(1 if difficulty == "easy" else 2)]
    category = 3 if difficulty == "easy" else chance.form([2, 3])
    cuts = list(accumulate(gaps, initial=chance.decimal(-1.2, 0.6)))
    if difficulty == "hard":  # a round answer would stand out among its options
        cuts[category - 1] += chance.decimal(0, 0.1, 3)
    size = chance.decimal(0.8 / high, 2.2 / high, 2)
    return Ordinal(
        response=response,
        predictor=predictor,
        cuts=tuple(cuts),
        slope=-size if sign == "+" else size,
        sign=sign,
        x=chance.integer(2, high),
        category=category,
        hidden=difficulty == "hard",
    )


def pose(given: Ordinal) -> kit.Problem:
    j, size, adds = given.category, len(given.cuts) + 1, given.sign == "+"
    kit.require(all(a < b for a, b in pairwise(given.cuts)), "cuts", "must rise")
    kit.require(1 <= j <= size, "category", f"must be from 1 to {size}")
    cuts = [kit.let(rf"\alpha_{{{k}}}", cut) for k, cut in enumerate(given.cuts, 1)]
    beta, x = kit.let(r"\beta", given.slope), kit.let("x", given.x)
    below: list[kit.Term] = [kit.let("", 0)]
    for k, cut in enumerate(cuts, 1):
        eta = kit.let(rf"\eta_{{{k}}}", cut + beta * x if adds else cut - beta * x)
        below.append(kit.let(rf"\Pr(y \le {k})", LOGIT.inverse(eta)))
    below.append(kit.let("", 1))
    singles = [below[1], *(high - low for low, high in pairwise(below[1:]))]
    text = "The response $y$ is {{ y }}, on a scale from 1 to {{ size }}, and $x$ is {{ x }}."
    stem: list[kit.Block] = [
        kit.prose(text + " The model is:", y=given.response, size=size, x=given.predictor),
        kit.equations([kit.maths(rf"{CUMULATIVE} = \alpha_j {given.sign} \beta x")]),
    ]
    if given.hidden:
        kit.require(1 < j < size, "category", "must lie between two cuts for one to be `hidden`")
        kit.require(given.x, "x", "must not be 0 where the slope is `hidden`")
        told = [kit.shown(rf"\Pr(y = {k})", p, 3) for k, p in enumerate(singles[:j], 1)]
        return _backward(given, stem, cuts[0], told)
    single = kit.let(rf"\Pr(y = {j})", singles[j - 1])
    lower = kit.prose(r"Calculate $\Pr(y \le {{ j }})$.", j=j - 1)
    parts = [kit.ask("cumulative", lower, below[j - 1])] if j > 1 else []
    prompt = kit.prose(r"Calculate $\Pr(y = {{ j }})$.", j=j)
    parts.append(kit.ask("probability", prompt, single, possible=kit.PROPORTION))
    slips: kit.Slips = {
        "slope-sign": {beta: -beta},
        "no-slope": {beta: 0},
        "cumulative-for-single": {single: below[min(j, size - 1)]},
        "wrong-cut": [{single: singles[k]} for k in (j - 2, j) if 0 <= k < size],
    }
    steps = [
        kit.calculation(
            "Undo the logit", "The model gives cumulative probabilities.", *below[j - 1 : j + 1]
        ),
        kit.calculation("Isolate the category", "Subtract the categories below it.", single),
    ]
    stem += [kit.stating(*cuts, beta), kit.prose("One case has $x = {{ x }}$.", x=x)]
    return kit.problem("An ordinal response", stem, parts, steps, MISTAKES, slips)


def _backward(
    given: Ordinal, stem: list[kit.Block], first: kit.Term, told: Sequence[kit.Term]
) -> kit.Problem:
    j, adds, x = given.category, given.sign == "+", kit.let("x", given.x)
    lowest = kit.let(r"\eta_1", LOGIT.of(told[0]))
    beta = kit.let(r"\beta", (lowest - first if adds else first - lowest) / x)
    upper = kit.let(rf"\Pr(y \le {j})", kit.total(told))
    eta = kit.let(rf"\eta_{{{j}}}", LOGIT.of(upper))
    cut = kit.let(rf"\alpha_{{{j}}}", eta - beta * x if adds else eta + beta * x)
    prompt = kit.prose(r"Calculate $\alpha_{{ j }}$.", j=j)
    parts = [
        kit.ask("slope", kit.prose(r"Calculate $\beta$."), beta),
        kit.ask("cut", prompt, cut, possible=kit.between(first.value)),
    ]
    slips: kit.Slips = {
        "slope-sign": {beta: -beta},
        "no-slope": {cut: eta},
        "cumulative-for-single": {upper: told[-1]},
        "link-ignored": [{eta: upper, lowest: told[0]}, {eta: upper}],
        "other-tail": {lowest: -lowest},
    }
    steps = [
        kit.calculation("Find the slope", "Apply the logit to the lowest category.", beta),
        kit.calculation("Find the cut point", "Add up to the category, and apply the logit.", cut),
    ]
    facts = list(map(kit.fact, told))
    text = r"You are given $\alpha_1 = {{ cut }}$. At $x = {{ x }}$, the model gives {{ facts }}."
    stem = [*stem, kit.prose(text, cut=first, x=x, facts=facts)]
    return kit.problem("An ordinal response", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="ordinal-logit",
    summary="A category's probability in a cumulative logit model",
    given=Ordinal,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Cumulative logit": CUMULATIVE + r" = \alpha_j + x'\beta"},
)
