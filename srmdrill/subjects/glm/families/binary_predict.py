"""A probability from a logit, probit or complementary log-log model, and the x that gives one."""

from fractions import Fraction
from typing import get_args

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import draw_event
from srmdrill.subjects.glm.links import LINKS, BinaryLink
from srmdrill.subjects.glm.models import PREDICTOR_MISTAKES, FittedCase, LinearPredictor

NAMES: tuple[BinaryLink, ...] = get_args(BinaryLink)
MISTAKES = {
    "odds-for-probability": r"took odds for a probability. The odds are $e^\eta = \pi/(1 - \pi)$.",
    "complement": "used the chance of the other outcome. "
    r"The link is applied to the event's $\pi$.",
    **PREDICTOR_MISTAKES,
    **{f"used-{each}": f"used the {LINKS[each].name} link." for each in NAMES},
}


class Binary(FittedCase, frozen=True, kw_only=True):
    event: str = "the response is 1"
    link: BinaryLink
    target: Fraction | None = None  # a probability, for which the first x is to be found


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Binary | None:
    link: BinaryLink = "logit" if difficulty == "easy" else chance.form(["logit", *NAMES])
    model = draw_event(chance, 1 if difficulty == "easy" else chance.form([2, 3]))
    given = Binary(**model, link=link)
    eta = LinearPredictor(given).forward().close
    if difficulty != "hard":
        return given if -2.2 < eta < 0.8 and abs(eta) > 0.2 else None
    target = chance.pick(kit.data([0.05, 0.1, 0.15, 0.2], 2))  # the normal table has their z
    moved = LINKS[link].of(kit.let("", target)).close - eta
    intercept, *slopes = given.coefficients  # it is moved, so that the case about meets the target
    coefficients = kit.data([intercept + moved, *slopes], 2)
    return kit.replace(given, coefficients=coefficients, target=target)


def pose(given: Binary) -> kit.Problem:
    link, predictor, is_logit = LINKS[given.link], LinearPredictor(given), given.link == "logit"
    if given.target is None:
        eta = predictor.forward()
        odds = kit.let("odds", kit.exp(eta))
        probability = kit.let(r"\pi", odds / (1 + odds) if is_logit else link.inverse(eta))
        prompt = "Calculate the predicted probability for this case."
        parts = [
            kit.ask("predictor", "Calculate the linear predictor.", eta),
            *[kit.ask("odds", "Calculate the predicted odds.", odds)] * is_logit,
            kit.ask("probability", prompt, probability, possible=kit.PROPORTION),
        ]
        slips: kit.Slips = {f"used-{it}": {probability: LINKS[it].inverse(eta)} for it in NAMES}
        slips["odds-for-probability"] = {probability: odds} if is_logit else {}
        steps = [
            kit.calculation("Form the linear predictor", "Keep to each coefficient's units.", eta),
            kit.calculation(
                "Undo the link", "Its inverse gives the probability.", odds, probability
            ),
        ]
    else:
        kit.require_proportion(given, "target")
        probability = kit.let(r"\pi", given.target)
        eta = kit.let(r"\eta", link.of(probability))
        goal = f"the predicted probability is {kit.say(given.target)}"
        parts, solving = predictor.backward(eta, goal)
        slips = {f"used-{it}": {eta: LINKS[it].of(probability)} for it in NAMES}
        slips["odds-for-probability"] = {eta: kit.ln(probability)} if is_logit else {}
        steps = [
            kit.calculation("Apply the link", "It maps a probability to the linear scale.", eta),
            solving,
        ]
    slips |= {"complement": {probability: 1 - probability}, **predictor.slips}

    def stem(asked: kit.Asked) -> list[kit.Block]:
        opening = r"The probability $\pi$ that {{ event }} is modeled with a {{ link }} link."
        reminder = kit.prose("The linear predictor is ${{ it }}$.", it=link.equation(r"\pi"))
        return [
            kit.prose(opening, event=given.event, link=link.name),
            *[reminder] * (len(given.x) == 1 and not asked.is_exam),
            *given.model(),
            *given.case(hidden=given.target is not None),
        ]

    return kit.problem("A binary response", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="binary-predict",
    summary="A probability from a logit, probit or cloglog model",
    given=Binary,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Logit link": r"\eta = \ln\frac{\pi}{1 - \pi}, \quad \pi = \frac{e^\eta}{1 + e^\eta}",
        "Probit link": r"\eta = \Phi^{-1}(\pi), \quad \pi = \Phi(\eta)",
        "Complementary log-log link": r"\eta = \ln(-\ln(1 - \pi)), \quad \pi = 1 - \exp(-e^\eta)",
    },
)
