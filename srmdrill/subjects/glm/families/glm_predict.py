"""A GLM's mean and variance for one case; and backward, a predictor's value or an interaction."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import draw_mean
from srmdrill.subjects.glm.links import LINKS, VARIANCE_FUNCTIONS, Distribution, LinkName
from srmdrill.subjects.glm.models import (
    PREDICTOR_MISTAKES,
    FittedCase,
    LinearPredictor,
    plausible,
)

CELLS = ("00", "10", "01", "11")
MISTAKES = {
    "link-ignored": "ignored the link. "
    r"It is $g(\mu)$ that is linear in the predictors, not $\mu$.",
    "link-backward": r"used the link the wrong way. $\eta = g(\mu)$, and $\mu = g^{-1}(\eta)$.",
    "effects-added": "added the effects. Under a log link they multiply the mean.",
    "interaction-only": "let the interaction replace the main effects. It is added to them.",
    **PREDICTOR_MISTAKES,
    "no-dispersion": r"left out the dispersion. The variance is $\phi v(\mu)$.",
    "wrong-variance-function": r"used another distribution's variance function. It is $\mu$ for "
    r"the Poisson, $\mu^2$ for the gamma and $\mu^3$ for the inverse Gaussian.",
}


class Prediction(FittedCase, frozen=True, kw_only=True):
    response: str = "a response"
    link: LinkName
    distribution: Distribution | None = None
    dispersion: Fraction | None = None  # with it, the variance is asked for too
    df: int | None = None  # of the t values in R's output
    target: Fraction | None = None  # a mean, for which the first x is to be found
    cells: kit.Data = ()  # in place of a model: the means with neither indicator, each, and both


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Prediction | None:
    forms = {"easy": ["mean"], "exam": ["output", "variance"], "hard": ["x", "x", "cells"]}
    form = chance.form(forms[difficulty])
    link: LinkName = "log" if form == "mean" else chance.form(["log", "log", "inverse", "sqrt"])
    counts = link != "inverse" and form in ("mean", "output") and chance.odds(0.5)
    model = draw_mean(chance, link, 2 + (form != "mean"), counts=counts, interacts=form != "mean")
    amount: Distribution = chance.pick(["gamma", "gamma", "inverse Gaussian"])
    given = Prediction(**model, link=link, distribution="Poisson" if counts else amount)
    eta = LinearPredictor(given).forward()
    if not all(given.coefficients) or (link != "log" and eta.close < 0.04):
        return None
    mean = LINKS[link].inverse(eta).close
    if form == "output":
        errors = kit.data((abs(b) / chance.uniform(2, 7) + 1e-4 for b in given.coefficients), 4)
        return kit.replace(given, errors=errors, df=None if counts else chance.integer(80, 200))
    if form == "variance":
        dispersion = chance.decimal(0.2, 0.9, 2) / (1 if amount == "gamma" else 5)
        return kit.replace(given, dispersion=dispersion)
    if form == "cells":
        cases = (kit.replace(given, x=kit.data([given.x[0], *map(int, at)])) for at in CELLS)
        means = (LINKS[link].inverse(LinearPredictor(case).forward()).close for case in cases)
        return kit.replace(given, names=given.names[1:], cells=kit.data(means, 1))
    return kit.replace(given, target=kit.to_places(mean, 1)) if form == "x" else given


def pose(given: Prediction) -> kit.Problem:
    link = LINKS[given.link]
    text = "A {{ kind }} GLM for {{ y }} has the {{ link }} link, ${{ g }}$."
    text = text.replace("A", "An", 1) if given.distribution == "inverse Gaussian" else text
    words = {"kind": given.distribution or "", "y": given.response, "link": link.name}
    opening = kit.prose(text, **words, g=link.equation(r"\mu"))
    if given.cells:
        return _interaction(given, opening)
    predictor = LinearPredictor(given)
    stem = [opening, *given.model(given.df), *given.case(hidden=given.target is not None)]
    if given.target is None:
        eta = predictor.forward()
        is_reached = eta.close > 0 or given.link not in ("inverse", "inverse-square", "sqrt")
        kit.require(is_reached, "x", f"must give a positive η under the {link.name} link")
        mean = kit.let(r"\mu", link.inverse(eta))
        parts = [
            kit.ask("predictor", "Calculate the linear predictor.", eta),
            kit.ask("mean", "Calculate the predicted mean.", mean, possible=plausible(mean)),
        ]
        slips: kit.Slips = {"link-ignored": {mean: eta}, "link-backward": {mean: link.of(eta)}}
        if given.link == "log":
            added = kit.total(map(kit.exp, [predictor.betas[0], *predictor.effects]))
            slips["effects-added"] = {mean: added}
        steps = [
            kit.calculation("Form the linear predictor", "Keep to each coefficient's units.", eta),
            kit.calculation("Undo the link", "Its inverse gives the mean.", mean),
        ]
    else:
        kit.require(given.target > 0 or given.link == "identity", "target", "must be positive")
        mean = kit.let(r"\mu", given.target)
        eta = kit.let(r"\eta", link.of(mean))
        goal = f"the predicted mean is {kit.say(given.target)}"
        parts, solving = predictor.backward(eta, goal)
        slips = {"link-ignored": {eta: mean}, "link-backward": {eta: link.inverse(mean)}}
        steps = [
            kit.calculation("Apply the link", "It maps the mean to the linear scale.", eta),
            solving,
        ]
    if given.interaction:
        slips["interaction-only"] = {predictor.betas[each]: 0 for each in given.interaction}
    if given.dispersion is not None:
        distribution = kit.needed(given.distribution, "distribution")
        kit.require_positive(given, "dispersion")
        phi = kit.let(r"\phi", given.dispersion)
        shape = kit.let(r"v(\mu)", VARIANCE_FUNCTIONS[distribution](mean))
        variance = kit.let("Var(y)", phi * shape, "Variance in a GLM")
        stem.insert(-1, kit.prose(r"The dispersion parameter is $\phi = {{ it }}$.", it=phi))
        prompt = "Calculate the variance of the response for this case."
        parts.append(kit.ask("variance", prompt, variance, possible=plausible(variance, 30)))
        slips["no-dispersion"] = {phi: 1}
        slips["wrong-variance-function"] = [{shape: mean**power} for power in (1, 2, 3)]
        steps.append(kit.calculation("Find the variance", "It depends on the mean.", variance))
    return kit.problem(
        "Predicting with a GLM", stem, parts, steps, MISTAKES, slips | predictor.slips
    )


def _interaction(given: Prediction, opening: kit.Paragraph) -> kit.Problem:
    kit.require(len(given.cells) == 4, "cells", "must be four means")
    link, (first, second) = LINKS[given.link], (*given.names, "A", "B")[:2]
    means = [kit.let(rf"\mu_{{{at}}}", mean) for at, mean in zip(CELLS, given.cells, strict=True)]
    cells = zip(CELLS, means, strict=True)
    base, one, other, both = etas = [kit.let(rf"\eta_{{{at}}}", link.of(m)) for at, m in cells]
    beta = kit.let(r"\hat\beta_3", both - one - other + base)
    text = "Its terms are two indicators and their interaction. The fitted means are:"
    rows = zip(("No", "Yes") * 2, ("No", "No", "Yes", "Yes"), kit.aligned(given.cells), strict=True)
    table = kit.table([first.capitalize(), second.capitalize(), "Mean"], rows, stub=False)
    slips: kit.Slips = {
        "link-ignored": dict(zip(etas, means, strict=True)),
        "interaction-only": {beta: both - base},
        "no-intercept": {base: 0},
    }
    parts = [kit.ask("interaction", "Calculate the coefficient of the interaction.", beta)]
    steps = [
        kit.calculation("Apply the link", "Coefficients add on the linear scale.", *etas),
        kit.calculation("Compare effects", "It is how far one effect moves with the other.", beta),
    ]
    stem = [opening, kit.prose(text), table]
    return kit.problem("Predicting with a GLM", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="glm-predict",
    summary="A GLM's mean or variance for one case, with an interaction",
    given=Prediction,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Link": r"g(\mu) = \eta = \beta_0 + \beta_1 x_1 + \ldots + \beta_k x_k"},
)
