"""Poisson rates and counts under exposure, and the exposure that gives a chance of a claim."""

import math
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import draw_mean
from srmdrill.subjects.glm.models import PREDICTOR_MISTAKES, FittedCase, LinearPredictor, plausible

MISTAKES = {
    "mean-of-rates": "averaged the groups' rates. Divide the total count by the total exposure.",
    "exposure-ignored": "ignored the exposure. The expected count is exposure times rate.",
    "offset-not-logged": r"added the exposure to the linear predictor. The offset is $\ln E$.",
    "divided-by-exposure": "divided by the exposure. The expected count grows with it.",
    "months-for-years": "took the months for years. The rate is for one year.",
    "complement": r"used the other outcome's chance. A count of 0 has probability $e^{-\mu}$.",
    "mean-for-probability": r"took the expected count for a probability. "
    r"A count of 1 or more has probability $1 - e^{-\mu}$.",
    **PREDICTOR_MISTAKES,
}


class Exposed(FittedCase, frozen=True, kw_only=True):
    response: str = "the number of claims"
    counts: kit.Data = ()  # with `exposures`, in place of a model
    exposures: kit.Data = ()
    exposure: Fraction = Fraction(1)  # of the case that is predicted, in years
    target: Fraction | None = None  # a chance of 1 or more, for which the exposure is to be found
    zero: bool = False  # whether the chance of 0 is asked for too


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Exposed | None:
    exposure, zero = chance.pick([2, 3, 5, 6, 7, 8, 9, 10, 12]) / Fraction(4), chance.form([0, 1])
    if difficulty == "easy":
        exposures = kit.data(chance.integer(3, 40) * 5 for _ in range(3))
        rate = chance.uniform(0.1, 0.4)
        means = (rate * each for each in exposures)
        counts = kit.data(max(1, chance.normal(mean, 1.5 * math.sqrt(mean))) for mean in means)
        return Exposed(counts=counts, exposures=exposures, exposure=exposure, zero=bool(zero))
    model = draw_mean(chance, "log", chance.form([2, 3]), counts=True)
    if difficulty == "hard":
        return Exposed(**model, target=chance.decimal(5, 17, 0) / 20)
    return Exposed(**model, exposure=exposure, zero=bool(zero))


def pose(given: Exposed) -> kit.Problem:
    kit.require_positive(given, "exposure")
    exposure, stem = kit.let("E", given.exposure), list[kit.Block]()
    if given.counts:
        is_paired = len(given.counts) == len(given.exposures) and min(given.exposures) > 0
        kit.require(is_paired, "exposures", "must be a positive one for each of `counts`")
        kit.require(
            min(given.counts) >= 0 < max(given.counts), "counts", "must be 0 or more, not all 0"
        )
        y, years = kit.column("y_i", given.counts), kit.column("E_i", given.exposures)
        rate = kit.let(r"\hat\lambda", kit.total(y) / kit.total(years), "Poisson rate")
        slips: kit.Slips = {"mean-of-rates": {rate: kit.total(y / years) / len(y)}}
        slips["exposure-ignored"] = [{rate: kit.total(y) / len(y)}, {exposure: 1}]
        text = "Claims are Poisson, at one annual rate that is fitted by maximum likelihood."
        table = kit.across(("Years of exposure", years), ("Claims", y), numbered="Group")
        stem += [kit.prose(text), table]
        method = "Pool the counts and the exposures."
    else:
        predictor = LinearPredictor(given)
        eta = predictor.forward()
        rate, slips = kit.let(r"\hat\lambda", kit.exp(eta)), predictor.slips
        slips["exposure-ignored"] = {exposure: 1}
        text = (
            "A Poisson regression for {{ y }} has a log link, and an offset for years of exposure."
        )
        stem += [kit.prose(text, y=given.response), *given.model(), *given.case()]
        method = "With one year of exposure, the offset is 0."
    parts = [kit.ask("rate", "Calculate the expected count for one year of exposure.", rate)]
    steps = [kit.calculation("Find the rate", method, rate)]
    if given.target is not None:
        kit.require_proportion(given, "target")
        p = kit.let("p", given.target)
        mean = kit.let(r"\mu", -kit.ln(1 - p))
        needed = kit.let("E", mean / rate)
        goal = f"a count of 1 or more has probability {kit.say(given.target)}"
        prompt = f"Calculate the years of exposure at which {goal}."
        parts.append(kit.ask("exposure", prompt, needed, possible=plausible(needed)))
        slips |= {"complement": {p: 1 - p}, "mean-for-probability": {mean: p}}
        slips["offset-not-logged"] = {needed: kit.ln(needed)}
        hint = kit.prose(r"A count of 0 has probability $e^{-\mu} = 1 - p$.")
        steps.append(kit.calculation("Find the expected count", hint, mean))
        steps.append(kit.calculation("Find the exposure", "Divide the count by the rate.", needed))
        return kit.problem("Poisson counts with exposure", stem, parts, steps, MISTAKES, slips)
    mean = kit.let(r"\mu", exposure * rate, "Expected count with exposure")
    none = kit.let(r"\Pr(y = 0)", kit.exp(-mean))
    period = f"over {kit.say(12 * given.exposure)} months of exposure"
    prompt = f"Calculate the probability of a count of 0 {period}."
    parts += [
        kit.ask("mean", f"Calculate the expected count {period}.", mean, possible=plausible(mean)),
        *[kit.ask("zero", prompt, none, possible=kit.PROPORTION)] * given.zero,
    ]
    slips |= {"divided-by-exposure": {mean: rate / exposure}, "complement": {none: 1 - none}}
    slips["months-for-years"] = {exposure: 12 * exposure}
    slips["mean-for-probability"] = {none: 1 - mean} if mean.close < 1 else {}
    if not given.counts:
        slips["offset-not-logged"] = {mean: rate * kit.exp(exposure)}
    steps += [
        kit.calculation("Allow for the exposure", "Measure it in years.", mean),
        kit.calculation("Use the Poisson distribution", "Its mean is the expected count.", none),
    ]
    return kit.problem("Poisson counts with exposure", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="poisson-exposure",
    summary="A Poisson rate, expected count or chance of no claim, with exposure",
    given=Exposed,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Offset for exposure": r"\ln \mu = \ln E + x'\beta"},
)
