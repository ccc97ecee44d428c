"""Reading residual plots and normal quantile plots: the fault, and its remedy."""

from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

from srmdrill import kit
from srmdrill.subjects.regression import faults
from srmdrill.subjects.regression.faults import Fault, Shape
from srmdrill.subjects.regression.regression_settings import study

MISTAKES = {
    "curve-or-spread": "mixed up a curve and uneven spread.",
    "outlier-or-leverage": "mixed up an outlier and high leverage.",
    "log-of-zero": r"took the log of a response that can be 0. Its root and $\ln(1 + y)$ exist.",
    "other-pattern": "saw a pattern that is not there.",
    "wrong-tails": "misread the ends of the plot.",
}
MIX_UPS = {"curve-or-spread": {"curve", "funnel"}, "outlier-or-leverage": {"outlier", "leverage"}}
# What each is called, and how it shows.
SIGNS = {
    "curve": ("The relationship is not linear", "a bend against the fitted values"),
    "funnel": ("The error variance is not constant", "a band that widens as the fit rises"),
    "serial": ("The errors are correlated over time", "waves through time"),
    "outlier": ("One observation is an outlier", "one residual far larger than the rest"),
    "leverage": ("One observation has high leverage", "one fitted value far from the rest"),
    "normal": ("They are close to normal", "points that keep to the line"),
    "right": ("They are skewed to the right", "both ends above the line"),
    "left": ("They are skewed to the left", "both ends below the line"),
    "heavy": ("Both tails are heavier than normal", "both ends steeper than the line"),
    "light": ("Both tails are lighter than normal", "both ends flatter than the line"),
}
REMEDIES = {
    "curve": "Add the square of the predictor",
    "funnel": "Model the square root of the response",
    "serial": "Model the errors as a time series",
    "outlier": "Investigate a point with an unusual response",
    "leverage": "Investigate a point with an unusual predictor value",
    "log": "Model the logarithm of the response",
}


class Residuals(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    fault: Fault | Shape
    residuals: kit.Data  # over their standard deviation, in time order
    fitted: tuple[Fraction, ...] = ()  # for a fault, and not for a shape
    remedies: tuple[str, ...] = ()  # to choose among. With "log" and "funnel", y can be 0

    def __post_init__(self) -> None:
        size = len(self.residuals) * (self.fault in get_args(Fault))
        kit.require(len(self.fitted) == size, "fitted", f"must hold {size} values")
        is_five = len(set(self.remedies) & REMEDIES.keys()) == len(self.remedies) == 5
        is_valid = not self.remedies or (is_five and self.remedy in self.remedies)
        kit.require(is_valid, "remedies", f"must be five of {kit.listed(REMEDIES)}, with `fault`")

    @property
    def remedy(self) -> str:
        return "log" if self.fault == "funnel" and "funnel" not in self.remedies else self.fault


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Residuals:
    opening = study(chance).opening(faults.SIZE)
    if difficulty == "hard":
        shape = chance.pick(get_args(Shape))
        return Residuals(setting=opening, fault=shape, residuals=faults.with_shape(chance, shape))
    fault, remedies = chance.pick(get_args(Fault)), []
    if difficulty == "exam":
        cure = chance.pick(["funnel", "log"]) if fault == "funnel" else fault
        others = [each for each in REMEDIES if each not in (fault, cure)]
        remedies = chance.shuffled([cure, *chance.sample(others, 4)])
    x, e = faults.with_fault(chance, fault)
    return Residuals(setting=opening, fault=fault, residuals=e, fitted=x, remedies=tuple(remedies))


def _choice(id: str, prompt: str, right: str, kinds: Sequence[str], texts: list[str]) -> kit.Part:
    def slip(at: int, taken: str) -> kit.Mistake:
        if (right, taken) == ("funnel", "log"):
            return kit.mistake(MISTAKES, "log-of-zero", kit.Choice(at))
        real, seen = ("funnel" if each == "log" else each for each in (right, taken))
        known = (code for code, pair in MIX_UPS.items() if pair == {real, seen})
        code = next(known, "wrong-tails" if right in get_args(Shape) else "other-pattern")
        advised = {code: f"{MISTAKES[code]} This option calls for {SIGNS[seen][1]}."}
        return kit.mistake(advised, code, kit.Choice(at))

    wrong = [slip(at, kind) for at, kind in enumerate(kinds) if kind != right]
    return kit.part(id, prompt, kit.Choice(kinds.index(right)), options=texts, mistakes=wrong)


def _plot(
    xs: Sequence[float], ys: Sequence[Fraction], x: str, *lines: kit.plots.Layer
) -> kit.Block:
    ordered = ", ".join(f"({a:.1f}, {float(b):.1f})" for a, b in sorted(zip(xs, ys, strict=True)))
    across = kit.plots.axis(x, ticks=() if x == "Fitted value" else None)
    alt = f"{x} and residual, from left to right: {ordered}."
    return kit.plots.plot(kit.plots.dots(xs, ys), *lines, x=across, y="Scaled residual", alt=alt)


def pose(given: Residuals) -> kit.Problem:
    fault, e, (verdict, sign) = given.fault, given.residuals, SIGNS[given.fault]
    if given.fitted:
        kinds, prompt = get_args(Fault), "Determine which problem the plots show most clearly."
        words, zero = "A line is fitted to one predictor.", kit.plots.hline(0)
        if "log" in given.remedies:
            has_zeros = "funnel" in given.remedies
            words += " Some responses are 0." if has_zeros else " Every response is positive."
        by_fit = _plot(list(map(float, given.fitted)), e, "Fitted value", zero)
        figure: kit.Block = kit.Beside((by_fit, _plot(range(1, len(e) + 1), e, "Time order", zero)))
        method = "Residuals should form a level band of even width, with no point on its own."
    else:
        kinds, prompt = get_args(Shape), "Determine which best describes the errors."
        words, z = "This is a normal quantile plot of the residuals.", faults.normal_scores(len(e))
        ordered, low, high = sorted(e), len(e) // 4, -1 - len(e) // 4
        slope = float(ordered[high] - ordered[low]) / (z[high] - z[low] or 1)
        ends = [float(ordered[low]) + slope * (end - z[low]) for end in (z[0], z[-1])]
        figure = _plot(z, ordered, "Normal quantile", kit.plots.line((z[0], z[-1]), ends))
        method = "Normal errors keep to the line, which passes through the quartiles."
    parts = [_choice("fault", prompt, fault, kinds, [SIGNS[kind][0] for kind in kinds])]
    if given.remedies:
        texts, prompt = [REMEDIES[each] for each in given.remedies], "Determine the best next step."
        parts.append(_choice("remedy", prompt, given.remedy, given.remedies, texts))
    seen = kit.prose("Here you can see {{ sign }}. {{ verdict }}.", sign=sign, verdict=verdict)
    steps = [kit.step("Read the pattern", method, seen, gives_answer=True)]
    if given.remedies:
        cure = kit.prose("{{ it }}.", it=REMEDIES[given.remedy])
        steps.append(kit.step("Choose the remedy", "Treat the cause.", cure, gives_answer=True))
    opening = kit.prose("{{ setting }} {{ words }}", setting=given.setting, words=words)
    return kit.problem("Residual plots", [opening, figure], parts, steps)


FAMILY = kit.Family(
    name="residual-plot",
    summary="The fault that a residual plot shows, and its remedy",
    given=Residuals,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
