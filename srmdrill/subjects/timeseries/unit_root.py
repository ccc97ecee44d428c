"""The Dickey–Fuller test, read from R's output for a regression with a trend."""

from collections.abc import Sequence
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.timeseries.series_kinds import simulate

SIZE = 50
# Fuller's critical values for that many observations and a trend, by level.
LEVELS = kit.data([0.01, 0.025, 0.05, 0.1], 3)
CRITICAL = kit.data([-4.15, -3.80, -3.50, -3.18], 2)
MISTAKES = {
    "tested-zero": r"tested a coefficient of 0 on the last value. A unit root is $\phi = 1$.",
    "null-reversed": "rejected for ratios above the critical value. The null is a unit root, "
    "and only a ratio below it rejects.",
    "t-table": "used the t table. Under a unit root the ratio has its own critical values.",
}


class Regression(kit.Struct, frozen=True, forbid_unknown_fields=True):
    """Of each value on a constant, the value before, and time."""

    estimates: tuple[Fraction, Fraction, Fraction]
    errors: tuple[Fraction, Fraction, Fraction]

    def __post_init__(self) -> None:
        kit.require_positive(self, "errors")


def regress(values: Sequence[float]) -> Regression:
    import numpy as np

    y = np.array(values[1:])
    x = np.column_stack([np.ones(len(y)), values[:-1], np.arange(2, len(y) + 2)])
    estimates, errors, _ = kit.model_fits.least_squares(x, y)
    (a, b, c), (d, e, f) = kit.data(estimates, 4), kit.data(errors, 4)
    return Regression((a, b, c), (d, e, f))


def verdict(ratio: float) -> int:
    return sum(ratio >= each for each in CRITICAL)


def draw(chance: kit.Chance, answer: int) -> Regression:
    while True:
        fit = regress(simulate(chance, "autoregression", SIZE, 0.5 + 0.06 * answer))
        ratio = float((fit.estimates[1] - 1) / fit.errors[1])
        if verdict(ratio - 0.04) == answer == verdict(ratio + 0.04):
            return fit


def pose(opening: str, fit: Regression, *, differenced: bool) -> kit.Problem:
    """The output is for the changes, or else for the levels, whose printed ratio is no use."""
    constant, phi, trend = fit.estimates
    printed = phi - 1 if differenced else phi
    b, error = kit.let("b" if differenced else r"\hat\phi", printed), kit.let("SE", fit.errors[1])
    ratio = kit.let("t_{DF}", (b if differenced else b - 1) / error)
    slips: kit.Slips = {} if differenced else {"tested-zero": {ratio: b / error}}
    by_t = sum(kit.distributions.t_tail(SIZE - 4, -ratio.close) >= level for level in LEVELS)
    mistakes = [
        kit.mistake(MISTAKES, "t-table", kit.Choice(by_t)),
        kit.mistake(MISTAKES, "null-reversed", kit.Choice(0 if verdict(ratio.close) else 4)),
    ]
    parts = [
        kit.ask("ratio", "Calculate the Dickey–Fuller statistic.", ratio),
        kit.ask(
            "verdict",
            "Determine the result of the Dickey–Fuller test.",
            ratio,
            lambda found: kit.Choice(verdict(float(found[0]))),
            options=kit.significance.options(LEVELS),
            mistakes=mistakes,
        ),
    ]
    names, hidden = ["(Intercept)", "lag.y", "t"], [(1, 2)] if differenced else []
    output = kit.r_output.coefficients(
        names, [constant, printed, trend], fit.errors, SIZE - 4, hidden
    )
    stem = [
        kit.prose(
            "{{ it }} With {{ T }} observations, {{ response }} is regressed on $y_{t-1}$ "
            "(lag.y) and $t$.",
            it=opening,
            T=SIZE,
            response=kit.maths("y_t - y_{t-1}" if differenced else "y_t"),
        ),
        kit.printout(output),
        kit.across(
            ("Significance level", map(kit.say, LEVELS)), ("Dickey–Fuller critical value", CRITICAL)
        ),
    ]
    method = kit.prose(
        r"The null is a unit root: a coefficient of 1 on $y_{t-1}$ in the levels, or 0 in the "
        "changes. Reject it at each level whose critical value is above the statistic."
    )
    steps = [kit.calculation("Test in the left tail", method, ratio)]
    return kit.problem("A unit root test", stem, parts, steps, MISTAKES, slips)
