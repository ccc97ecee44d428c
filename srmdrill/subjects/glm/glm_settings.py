"""What is modeled and by what, and coefficients that suit each setting."""

from fractions import Fraction
from typing import Any, NamedTuple

from srmdrill import kit
from srmdrill.subjects.glm.links import LINKS, LinkName


class Covariate(NamedTuple):
    name: str
    low: int = 0
    high: int = 1
    sign: int = 1  # of its effect
    unit: int = 1


MILEAGE = Covariate("annual mileage", 4, 24, unit=1000)
CLAIM_SIZE = Covariate("claim size", 2, 30, unit=1000)
AGE = Covariate("age", 22, 64)
URBAN, SMOKER = Covariate("urban"), Covariate("smoker")
EVENTS = {
    "an auto policy has a claim": (MILEAGE, Covariate("years licensed", 1, 30, -1), URBAN),
    "a life policy lapses": (
        Covariate("annual premium", 3, 25, unit=100),
        Covariate("years in force", 1, 15, -1),
        Covariate("pays monthly"),
    ),
    "a claim is fraudulent": (
        CLAIM_SIZE,
        Covariate("years insured", 1, 12, -1),
        Covariate("reported late"),
    ),
    "a loan defaults": (
        Covariate("balance", 5, 40, unit=1000),
        Covariate("years employed", 1, 20, -1),
        Covariate("renter"),
    ),
    "a member is hospitalized": (
        Covariate("drug spending", 4, 40, unit=100),
        Covariate("checkups", 1, 4, -1),
        SMOKER,
    ),
}
# Each response's usual size, a measured predictor and two indicators.
COUNTS = {
    "the number of claims on an auto policy": (0.2, MILEAGE, URBAN, Covariate("garaged", sign=-1)),
    "the number of a member's specialist visits": (0.8, AGE, SMOKER, Covariate("rural", sign=-1)),
    "the number of injuries at a workshop": (
        0.6,
        Covariate("headcount", 12, 60),
        Covariate("night shift"),
        Covariate("safety plan", sign=-1),
    ),
}
AMOUNTS = {
    "the size of a collision claim, in thousands,": (
        4,
        Covariate("vehicle value", 8, 45, unit=1000),
        URBAN,
        Covariate("approved shop", sign=-1),
    ),
    "the length of a disability claim, in months,": (
        6,
        AGE,
        Covariate("manual job"),
        Covariate("in therapy", sign=-1),
    ),
    "the cost of a hospital stay, in thousands,": (9, AGE, Covariate("surgery"), SMOKER),
}


def _case(chance: kit.Chance, predictors: list[Covariate]) -> dict[str, Any]:
    return {
        "x": kit.data(chance.integer(each.low, each.high) for each in predictors),
        "names": tuple(each.name for each in predictors),
        "unit": predictors[0].unit,
        "indicators": sum(each.high == 1 for each in predictors),
    }


def draw_event(chance: kit.Chance, size: int) -> dict[str, Any]:
    """Coefficients have two places, so that the normal table can be read without rounding."""
    event, predictors = chance.pick(list(EVENTS.items()))
    used = list(predictors[:size])
    slopes = [each.sign * chance.uniform(0.7, 1.6) / max(each.high, 2) for each in used]
    coefficients = kit.data([chance.uniform(-2.6, -0.6), *slopes], 2)
    return {"event": event, "coefficients": coefficients, **_case(chance, used)}


def draw_mean(
    chance: kit.Chance, link: LinkName, size: int, *, counts: bool, interacts: bool = False
) -> dict[str, Any]:
    """Each predictor moves the mean by a fair share of itself, whatever the link."""
    response, (usual, *predictors) = chance.pick(list((COUNTS if counts else AMOUNTS).items()))
    base, raised = (LINKS[link].of(kit.let("", Fraction(usual * k))).close for k in (1, 1.1))
    step, used = (raised - base) * 10, predictors[:size]
    slopes = [step * x.sign * chance.uniform(0.2, 0.5) / (x.high - x.low) for x in used]
    intercept = base + step * chance.uniform(-0.3, 0.2) - slopes[0] * used[0].low
    slopes += [step * chance.pick([-1, 1]) * chance.uniform(0.1, 0.25)] * interacts
    places = 4 if abs(slopes[0]) < 0.005 else 3
    drawn = {"response": response, "coefficients": kit.data([intercept, *slopes], places)}
    drawn |= _case(chance, used)
    if interacts:  # both indicators are on, or the interaction would play no part
        drawn |= {"interaction": (2, 3), "x": (drawn["x"][0], *kit.data([1, 1]))}
    return drawn
