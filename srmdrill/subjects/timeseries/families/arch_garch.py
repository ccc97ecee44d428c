"""The conditional and long-run variances of ARCH and GARCH models, and a missing parameter."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Literal

from srmdrill import kit

Form = Literal["next", "later", "long-run", "missing"]
FORMS: kit.Forms[Form] = {
    "easy": ["next", "long-run"],
    "exam": ["next", "later", "long-run"],
    "hard": ["missing"],
}
SETTINGS = (
    "An insurer models the monthly returns, in percent, of its equity fund.",
    "A variable annuity writer models the weekly returns, in percent, of a stock index.",
    "A pension plan models the monthly returns, in percent, of its assets.",
    "A reinsurer models the monthly changes, in percent, of an exchange rate.",
)
ARCH = r"{{ it }} The errors are ARCH(1), with $\sigma_t^2 = w + \gamma_1 \varepsilon_{t-1}^2$."
GARCH = (
    r"{{ it }} The errors are GARCH(1, 1), with "
    r"$\sigma_t^2 = w + \gamma_1 \varepsilon_{t-1}^2 + \delta_1 \sigma_{t-1}^2$."
)
MISTAKES = {
    "not-squared": "left the last error unsquared. The variance responds to its square.",
    "swapped": r"swapped the coefficients. $\gamma_1$ is on the squared error.",
    "no-gamma": r"added the squared error whole. It is weighted by $\gamma_1$.",
    "no-constant": "left out the constant. Every conditional variance includes $w$.",
    "constant-as-long-run": "gave the constant. Divide it by 1 less the coefficients.",
    "one-coefficient": "left a coefficient out of the long-run variance. All of them count.",
    "no-complement": "divided by the sum of the coefficients. Divide by 1 less that sum.",
    "squared-again": "squared the denominator. The coefficients already act on squares.",
    "zero-error": "put 0 for the unseen squared error. Its expected value is its variance.",
    "one-step": "stopped after one period. Apply the model again.",
}


class Volatility(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "next"
    constant: Fraction
    gamma: Fraction
    delta: Fraction = Fraction(0)  # 0 makes it ARCH(1)
    error: Fraction = Fraction(0)  # the last one
    variance: Fraction = Fraction(1)  # the last conditional one

    def __post_init__(self) -> None:
        kit.require_positive(self, "constant", "variance")
        kit.require(self.delta >= 0, "delta", "must not be negative")
        kit.require(
            0 < self.gamma < 1 - self.delta, "gamma", "must be between 0 and 1 less `delta`"
        )
        kit.require(
            self.form != "missing" or self.delta > 0, "delta", "must be positive if missing"
        )


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Volatility:
    form, long_run = chance.form(FORMS[difficulty]), chance.decimal(4, 20, 0)
    gamma, delta = chance.decimal(0.15, 0.75, 2), Fraction(0)
    if difficulty != "easy":
        gamma = chance.decimal(0.06, 0.25, 2)
        delta = chance.decimal(0.7, 0.95, 2) - gamma
    # A model that is worked backward keeps its whole long-run variance.
    constant = round(long_run * (1 - gamma - delta), 2 if form == "missing" else 1)
    return Volatility(
        setting=chance.pick(SETTINGS),
        form=form,
        constant=constant,
        gamma=gamma,
        delta=delta,
        error=chance.pick([-1, 1]) * chance.decimal(1.5, 7),
        variance=round(long_run * chance.decimal(0.5, 1.8), 1),
    )


def pose(given: Volatility) -> kit.Problem:
    form, is_garch, w = given.form, given.delta > 0, kit.let("w", given.constant)
    gamma, delta = kit.let(r"\gamma_1", given.gamma), kit.let(r"\delta_1", given.delta)
    error, variance = kit.let(r"\varepsilon_T", given.error), kit.let(r"\sigma_T^2", given.variance)
    rest = 1 - gamma - delta if is_garch else 1 - gamma
    title = "GARCH(1, 1)" if is_garch else "ARCH(1)"
    long_run = kit.let(r"\sigma^2", w / rest, f"{title} long-run variance")
    stated = [w, gamma, delta] if is_garch else [w, gamma]
    slips: kit.Slips = {
        "constant-as-long-run": {long_run: w},
        "squared-again": {rest: rest**2},
        "no-complement": {rest: gamma + delta},
    }
    slips["one-coefficient"] = [{rest: 1 - each} for each in (gamma, delta) if is_garch]
    if form == "missing":
        stated = [w, gamma]
        long_run = kit.shown(r"\sigma^2", long_run, 2)
        delta = kit.let(r"\delta_1", 1 - gamma - w / long_run)
        slips = {
            "one-coefficient": {delta: 1 - w / long_run},
            "no-complement": {delta: w / long_run - gamma},
        }
    square = error**2
    shock = w + gamma * square
    following = kit.let(
        r"\sigma_{T+1}^2",
        shock + delta * variance if is_garch else shock,
        f"{title} conditional variance",
    )
    later = kit.let(r"E(\sigma_{T+2}^2)", w + (gamma + delta) * following)
    slips |= {
        "not-squared": [{square: error}, {square: abs(error)}],
        "no-gamma": {shock: w + square},
        "no-constant": {shock: gamma * square},
        "swapped": {following: w + delta * square + gamma * variance} if is_garch else {},
        "zero-error": {later: w + delta * following},
        "one-step": {later: following},
    }
    ask = partial(kit.ask, possible=kit.between(given.constant))
    prompt = kit.prose("Calculate the conditional variance at time $T + 1$.")
    ask_next = ask("next", prompt, following)
    ask_long_run = ask("long-run", "Calculate the unconditional variance of the errors.", long_run)
    prompt = kit.prose("Calculate the forecast, made at time $T$, of the variance at $T + 2$.")
    parts = {
        "next": [ask_long_run, ask_next],
        "later": [ask_next, ask("later", prompt, later)],
        "long-run": [ask_next, ask_long_run],
        "missing": [
            ask("delta", kit.prose(r"Calculate $\delta_1$."), delta, possible=kit.PROPORTION),
            ask_next,
        ],
    }[form]

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(GARCH if is_garch else ARCH, it=given.setting)
        recent = [error, variance] if is_garch else [error]
        yield kit.stating(*stated, *(recent if asked.ids - {"long-run"} else []))
        if form == "missing":
            yield kit.prose(r"The unconditional variance is $\sigma^2 = {{ it }}$.", it=long_run)

    method = "In the long run, squared errors and variances have the same mean."
    settles = kit.calculation("Look at the long run", method, long_run, delta)
    update = kit.calculation("Update the variance", "Put in the latest figures.", following)
    method = "The expected value of a future squared error is its variance."
    again = kit.calculation("Go one period further", method, later)
    steps = [update, settles] if form == "long-run" else [settles, update, again]
    return kit.problem("Changing volatility", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="arch-garch",
    summary="Conditional and long-run variances under ARCH and GARCH",
    given=Volatility,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
