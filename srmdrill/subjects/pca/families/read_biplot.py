"""Reading a biplot: variables that move together, a high observation, and the effect of scaling."""

import cmath
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import correlation
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.pca.biplots import CASES, Biplot, draw_biplots
from srmdrill.subjects.pca.pca_settings import setting

Form = Literal["correlation", "case", "scaling"]
FORMS: kit.Forms[Form] = {"easy": ["correlation"], "exam": ["case"], "hard": ["scaling"]}
NAMES = ("X1", "X2", "X3", "X4", "X5", "X6")  # a subscript is too small to read in a plot
MISTAKES = {
    "opposite": "read the arrow backward. A variable rises in the direction of its arrow.",
    "right-angle": "chose an arrow near a right angle. That shows little correlation.",
    "score-only": "went by the score on PC1. The loadings say which way the variable rises.",
    "sign-fixed": "took right and up to mean high. A component's sign is arbitrary.",
    "nearest-tip": "chose the point nearest the arrow's tip. Project each point onto its line.",
    "farthest-out": "chose the point farthest out. Only distance along the arrow counts.",
    "plots-swapped": "mixed up the plots. Scaling keeps any one variable from dominating PC1.",
}


class BiplotReading(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    scaled: Biplot
    variable: int = 1  # the one asked about, unless there is an unscaled plot
    highest: bool = True  # or else the lowest, or the most negative
    form: Form = "case"
    unscaled: Biplot | None = None
    scaled_first: bool = True

    def __post_init__(self) -> None:
        size = len(self.scaled.loadings)
        kit.require(2 < size <= len(NAMES), "scaled", "must have three to six variables")
        kit.require(0 < self.variable <= size, "variable", "must number one of the loadings")
        sizes = [len(self.unscaled.loadings)] if self.unscaled else []
        is_needed = self.form == "scaling"
        kit.require(sizes == [size] * is_needed, "unscaled", "is for `scaling`, and must match")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> BiplotReading | None:
    form = chance.form(FORMS[difficulty])
    size = 6 if form == "correlation" else 4
    scaled, unscaled = draw_biplots(chance, chance.shuffled([6, *[1] * (size - 1)]))
    leading = [max(abs(each.real) for each in plot.arrows) for plot in (scaled, unscaled)]
    if form == "scaling" and not leading[0] < 0.65 < 0.96 < leading[1]:
        return None
    return BiplotReading(
        setting=setting(chance, size),
        scaled=scaled,
        variable=chance.integer(1, size),
        highest=chance.odds(0.5),
        form=form,
        unscaled=unscaled if form == "scaling" else None,
        scaled_first=chance.odds(0.5),
    )


def _top(values: Sequence[float]) -> kit.Choice:
    return kit.Choice(values.index(max(values)), len(values))


def _lead(values: Sequence[float]) -> float:
    *_, second, first = sorted(values)
    return first - second


def pose(given: BiplotReading) -> kit.Problem:
    plot, raw, sign = given.scaled, given.unscaled, 1 if given.highest else -1
    names, j, parts, steps = NAMES[: len(plot.loadings)], given.variable - 1, [], []
    if raw:
        j = _top([abs(each.real) for each in raw.arrows]).index
        right, other = kit.Choice(int(given.scaled_first), 2), kit.Choice(1 - given.scaled_first, 2)
        wrong = [kit.mistake(MISTAKES, "plots-swapped", other)]
        prompt, plots = "Determine which plot is of the unscaled variables.", ["Plot 1", "Plot 2"]
        parts.append(kit.part("unscaled", prompt, right, options=plots, mistakes=wrong))
        text = "{{ it }} is unscaled, and {{ name }} has the largest variance."
        found = kit.prose(text, it=plots[right.index], name=names[j])
        method = "Without scaling, the variable of largest variance takes nearly all of PC1."
        steps.append(kit.step("Tell the plots apart", method, found, gives_answer=True))
    arrow = plot.arrows[j]
    if given.form == "correlation":
        options, others = [*names[:j], *names[j + 1 :]], [*plot.arrows[:j], *plot.arrows[j + 1 :]]
        values = [sign * (each / arrow).real / abs(each / arrow) for each in others]
        slips = {"right-angle": [-abs(each) for each in values]}
        # The angles are only a guide, so the correlations that the scores imply must agree.
        fitted = [[(complex(*z) / each).real for z in plot.scores] for each in (arrow, *others)]
        implied = [sign * correlation(fitted[0], each) for each in fitted[1:]]
        fair = _lead(values) > 0.2 and max(values) > 0.8 and _top(implied) == _top(values)
        kind = "positive" if given.highest else "negative"
        prompt = f"Determine which variable has the strongest {kind} correlation with {names[j]}."
        method = (
            "Arrows that point the same way rise together. Opposite ones move against each other."
        )
        heading = f"Angle with {names[j]}"
        cells = [f"{math.degrees(abs(cmath.phase(each / arrow))):.0f}°" for each in others]
    else:
        options, cases = list(CASES), plot.cases
        values = [sign * (each / arrow).real * abs(arrow) for each in cases]
        slips = {
            "score-only": [sign * arrow.real * each.real for each in cases],
            "sign-fixed": [sign * (each.real + each.imag) for each in cases],
            "nearest-tip": [-abs(each - sign * plot.stretch * arrow) for each in cases],
            "farthest-out": [abs(each) for each in cases],
        }
        fair = _lead(values) > 0.6 and _top(values) != _top(slips["farthest-out"])
        name = "the variable whose variance is largest" if raw else names[j]
        kind = "highest" if given.highest else "lowest"
        prompt = f"Determine which of these observations has the {kind} value of {name}."
        method = "Drop each point at a right angle onto the line of the variable's arrow."
        heading = f"Distance along {names[j]}" + ", when standardized" * bool(raw)
        cells = [kit.say(Fraction(sign * each), 1) for each in values]
    slips["opposite"], key = [-each for each in values], _top(values)
    ties = [kit.Choice(at, len(values)) for at in kit.lowest(slips["opposite"])]
    wrong = kit.mistakes(MISTAKES, {code: _top(each) for code, each in slips.items()})
    parts.append(kit.part("reading", prompt, key, also=ties, options=options, mistakes=wrong))
    work = kit.table(["", *options], [[heading, *cells]])
    verdict = kit.conclusion(options[key.index])
    steps.append(kit.step("Follow the arrow", method, work, verdict, gives_answer=True))

    def stem(_: kit.Asked) -> Iterator[kit.Block]:
        text = """{{ setting }} Two principal components explain nearly all of the variance.
            {{ it }} Five observations are shown, and the arrows have a scale of their own."""
        if not raw:
            yield kit.prose(text, setting=given.setting, it="The variables are standardized.")
            yield plot.figure(names)
            return
        told = "One biplot is of the standardized variables, and the other of the unscaled ones."
        yield kit.prose(text, setting=given.setting, it=told)
        for number, each in enumerate((plot, raw) if given.scaled_first else (raw, plot), 1):
            yield each.figure(names, f" (Plot {number})")

    return kit.problem("Reading a biplot", stem, parts, steps, fair=fair)


FAMILY = kit.Family(
    name="read-biplot",
    summary="Correlations, extreme observations and scaling, from a biplot",
    given=BiplotReading,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
