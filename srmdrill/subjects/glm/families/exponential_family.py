"""The linear exponential family: θ and the canonical link from a density, and moments from b(θ)."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.glm.links import Distribution
from srmdrill.subjects.glm.members import MEMBERS, Sought, choosing_function
from srmdrill.subjects.glm.models import plausible

GENERAL = r"f(y) = \exp(\frac{y\theta - b(\theta)}{\phi} + S(y, \phi))"
DISCRETE = ("Bernoulli", "Poisson")
MISTAKES = {
    "first-derivative": r"used the first derivative for the variance. It is $\phi b''(\theta)$.",
    "no-dispersion": r"left out the dispersion. The variance is $\phi b''(\theta)$.",
    "divided-by-dispersion": r"divided by the dispersion. The variance is $\phi b''(\theta)$.",
    "link-for-inverse": "confused the link with its inverse. "
    r"$\mu = b'(\theta)$, and the link undoes it.",
    "mean-for-theta": r"took the mean and the natural parameter to be equal. $\mu = b'(\theta)$.",
    "other-member": "used another distribution's form. "
    r"Find what multiplies $y/\phi$ in $\ln f(y)$.",
}


class Exponential(kit.Given, frozen=True, kw_only=True):
    distribution: Distribution
    theta: Fraction | None = None  # given with b(θ), in place of the mean
    mean: Fraction = Fraction(1, 2)
    dispersion: Fraction = Fraction(1)
    density: Sought | None = None  # what is sought from the density, which replaces b(θ)


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Exponential | None:
    sought: Sought = chance.form(["theta", "theta", "canonical link", "variance function"])
    has_options = difficulty == "exam" and sought != "theta"
    name = chance.pick([each for each in MEMBERS if has_options or each != "normal"])
    given = Exponential(
        distribution=name,
        mean=chance.decimal(0.1, 0.9, 2) if name == "Bernoulli" else chance.decimal(1.3, 6),
        dispersion=Fraction(1) if name in DISCRETE else chance.decimal(0.15, 0.8, 2),
    )
    theta = kit.to_places(MEMBERS[name].link(kit.let("", given.mean)).close, 2)
    if not theta or (difficulty == "hard" and name == "Poisson"):  # there is nothing to work out
        return None
    if difficulty == "exam":
        return kit.replace(given, density=sought)
    return kit.replace(given, theta=theta) if difficulty == "easy" else given


def pose(given: Exponential) -> kit.Problem:
    _check(given)
    member, phi = MEMBERS[given.distribution], kit.let(r"\phi", given.dispersion)
    slips: kit.Slips
    if given.theta is None:
        known = mean = kit.let(r"\mu", given.mean)
        theta = kit.let(r"\theta", member.link(mean))
        parts: list[kit.Ask | kit.Part] = [
            kit.ask("theta", kit.prose(r"Calculate $\theta$."), theta)
        ]
        slips = {"link-for-inverse": {theta: member.mean(mean)}, "mean-for-theta": {theta: mean}}
        step = kit.calculation("Find θ", kit.prose(r"It solves $b'(\theta) = \mu$."), theta)
    else:
        known = theta = kit.let(r"\theta", given.theta)
        mean = kit.let(r"b'(\theta)", member.mean(theta))
        parts = [kit.ask("mean", "Calculate the mean.", mean)]
        slips = {"link-for-inverse": {mean: member.link(theta)}, "mean-for-theta": {mean: theta}}
        step = kit.calculation("Differentiate", kit.prose(r"The mean is $b'(\theta)$."), mean)
    steps: list[kit.Step | kit.Calculation] = [step]
    general = kit.equations([kit.maths(GENERAL)])
    opening: list[kit.Block]
    if given.density:
        opening = [
            kit.prose("A response has this distribution:"),
            kit.equations([kit.maths("f(y) = " + member.density)]),
            kit.prose("It is to be written in this form:"),
            general,
        ]
        slips["other-member"] = [{theta: each.link(mean)} for each in list(MEMBERS.values())[1:]]
        steps.insert(0, member.rewritten())
        if given.density != "theta":
            choice, last = choosing_function(given.distribution, given.density, MISTAKES)
            parts, steps = [*parts, choice], [*steps, last]
    else:
        text = r"A response has this distribution, with $b(\theta) = {{ it }}$:"
        opening = [kit.prose(text, it=kit.maths(member.cumulant)), general]
        curvature = kit.let(r"b''(\theta)", member.curvature(theta))
        variance = kit.let("Var(y)", phi * curvature)
        room = plausible(variance, 50)
        parts.append(kit.ask("variance", "Calculate the variance.", variance, possible=room))
        slips |= {"first-derivative": {curvature: mean}, "no-dispersion": {phi: 1}}
        slips["divided-by-dispersion"] = {phi: 1 / phi}
        steps.append(kit.calculation("Differentiate twice", "Scale by the dispersion.", variance))

    def stem(asked: kit.Asked) -> list[kit.Block]:
        if asked.ids != {"function"}:
            return [*opening, kit.stating(known, phi)]
        return [*opening, kit.stating(phi)] if given.distribution in DISCRETE else [*opening]

    return kit.problem("The exponential family", stem, parts, steps, MISTAKES, slips)


def _check(given: Exponential) -> None:
    name, cause = given.distribution, f"must suit the {given.distribution} distribution"
    is_mean = 0 < given.mean < 1 if name == "Bernoulli" else given.mean > 0 or name == "normal"
    kit.require(is_mean, "mean", cause)
    is_scale = given.dispersion == 1 if name in DISCRETE else given.dispersion > 0
    kit.require(is_scale, "dispersion", cause)
    if given.theta is not None:
        kit.require(given.theta < 0 or name not in ("gamma", "inverse Gaussian"), "theta", cause)
        kit.require(not given.density, "density", "goes with `mean`, and not with `theta`")


def _contents(given: Exponential) -> list[str]:
    """A question about a function is the same whatever its numbers."""
    return [repr(given) if given.density in (None, "theta") else given.distribution + given.density]


FAMILY = kit.Family(
    name="exponential-family",
    summary="The natural parameter, moments and canonical link of a distribution",
    given=Exponential,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    contents=_contents,
    formulas={
        "Linear exponential family": GENERAL,
        "Exponential family moments": r"E(y) = b'(\theta), "
        r"\quad Var(y) = \phi b''(\theta) = \phi v(\mu)",
    },
)
