"""A factor's dummies and their interactions: a mean, a difference, a slope, or a new base level."""

from fractions import Fraction
from itertools import zip_longest
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.inference import amounts
from srmdrill.subjects.regression.regression_settings import study

Form = Literal["mean", "difference", "new-base"]
FORMS: kit.Forms[Form] = {
    "easy": ["mean", "difference"],
    "exam": ["mean", "difference"],
    "hard": ["new-base"],
}
FACTORS = (("zone", ("Rural", "Suburban", "Urban")), ("region", ("East", "North", "West")))
MISTAKES = {
    "no-interaction": "left out the interaction. It changes the slope at each level but the base.",
    "interaction-only": "took the interaction as the slope. It is added to the base level's slope.",
    "no-dummy": "left out the dummies. Each one shifts its level's intercept.",
    "all-dummies": "added every dummy. A case is at one level, so at most one dummy is 1.",
    "not-times-x": "added the interaction as a constant. It multiplies the predictor.",
    "base-dummy": "gave the base level a dummy. Its line is the intercept and the slope alone.",
    "against-base": "compared with the base level. Take away the other level's coefficients too.",
    "reversed": "subtracted in the wrong order.",
    "signs-only": "only changed a sign. Every level is now measured from the new base.",
    "added": "added the other level's terms. Subtract them.",
}


class FactorModel(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    predictor: str = "x"
    factor: str = "group"
    levels: tuple[str, ...]  # the base first
    intercept: Fraction
    slope: Fraction
    dummies: kit.Data  # one for each level but the base
    interactions: tuple[Fraction, ...] = ()
    form: Form = "mean"
    level: str  # the one that is asked about
    other: str = ""  # the one that it is compared with, or the new base
    at: Fraction = Fraction(0)

    def __post_init__(self) -> None:
        size = len(self.dummies)
        is_whole = len(set(self.levels)) == len(self.levels) == size + 1
        kit.require(is_whole, "levels", "needs one more than `dummies`")
        kit.require(len(self.interactions) in (0, size), "interactions", "must pair with `dummies`")
        kit.require(self.level in self.levels, "level", "must be one of `levels`")
        is_another = self.other in self.levels and self.other != self.level
        kit.require(self.form == "mean" or is_another, "other", "must be another of `levels`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> FactorModel:
    form, drawn = chance.form(FORMS[difficulty]), study(chance, 1)
    (x,), size, (factor, levels) = drawn.predictors, drawn.typical, chance.pick(FACTORS)
    slope = x.sign * chance.uniform(0.25, 0.5) * size / x.high
    # Two different steps keep the levels' lines clear of each other, and of the base's.
    shifts, tilts = (
        [step + chance.uniform(-0.3, 0.3) for step in chance.sample([-3, -2, -1, 1, 2, 3], 2)]
        for _ in range(2)
    )
    may_be_base = difficulty == "easy" and form == "mean"
    level, other = chance.sample(levels if may_be_base else levels[1:], 2)
    return FactorModel(
        setting=f"{drawn.opening()} The predictors are {x.words} and {factor}.",
        predictor=x.name,
        factor=factor,
        levels=levels,
        intercept=kit.to_places(size * chance.uniform(0.9, 1.1) - slope * (x.low + x.high) / 2, 1),
        slope=kit.to_places(slope, 2),
        dummies=kit.data((each * size / 20 for each in shifts), 1),
        interactions=() if difficulty == "easy" else kit.data((it * slope / 5 for it in tilts), 2),
        form=form,
        level=level,
        other=other,
        at=chance.decimal(max(x.low, 2), x.high, 0),
    )


def pose(given: FactorModel) -> kit.Problem:
    b0, b1 = kit.let(r"\hat\beta_0", given.intercept), kit.let(r"\hat\beta_1", given.slope)
    x, level, other = kit.let("x", given.at), given.level, given.other

    def named(letter: str, level: str, value: kit.Term | Fraction) -> kit.Term:
        return kit.let(kit.maths("{{ letter }}_{{ level }}", letter=letter, level=level), value)

    def by_level(letter: str, values: tuple[Fraction, ...]) -> dict[str, kit.Term]:
        pairs = zip(given.levels, (Fraction(0), *values), strict=False)
        return {level: named(letter, level, value) for level, value in pairs}

    shift, tilt = by_level("dummy", given.dummies), by_level("interaction", given.interactions)
    slips, parts = kit.Slips(), []
    at = f"At {given.predictor} = {kit.say(given.at)}"
    if given.form == "mean":
        slope = named("slope", level, b1 + tilt[level]) if given.interactions else b1
        last = kit.let(r"\hat y", b0 + shift[level] + slope * x)
        slips = {"no-dummy": {shift[level]: 0}, "all-dummies": {shift[level]: sum(given.dummies)}}
        slips["base-dummy"] = {shift[given.levels[0]]: given.dummies[0]}
        if given.interactions:
            slips |= {"no-interaction": {slope: b1}, "interaction-only": {slope: tilt[level]}}
            slips["not-times-x"] = {last: b0 + shift[level] + b1 * x + tilt[level]}
            prompt = f"Calculate the slope on {given.predictor} for {level}."
            parts.append(kit.ask("slope", prompt, slope))
        parts.append(kit.ask("mean", f"{at}, calculate the prediction for {level}.", last))
        method = "A level adds its own terms to the base level's line. The base adds 0."
    elif given.form == "difference":
        gap = shift[level] - shift[other]
        lean = tilt[level] - tilt[other] if given.interactions else None
        last = kit.let("difference", gap + lean * x if lean else gap)
        slips = {"against-base": {each[other]: 0 for each in (shift, tilt) if other in each}}
        slips["added"] = {each[other]: -each[other] for each in (shift, tilt) if other in each}
        slips["reversed"] = {last: -last}
        if lean:
            slips |= {"no-interaction": {lean: 0}, "not-times-x": {x: 1}, "no-dummy": {gap: 0}}
        prompt = f"{at}, calculate the prediction for {level} minus that for {other}."
        parts.append(kit.ask("difference", prompt, last))
        method = "The intercept and the base level's slope cancel."
    else:
        start = kit.let(r"\text{new intercept}", b0 + shift[other])
        parts.append(kit.ask("intercept", "Calculate the new intercept.", start))
        slips = {"no-dummy": {start: b0}}
        changes = {"dummy": shift, "interaction": tilt} if given.interactions else {"dummy": shift}
        news = {
            named("new " + kind, level, old[level] - old[other]): old
            for kind, old in changes.items()
        }
        for kind, new in zip(changes, news, strict=True):
            name = f"{given.predictor}:" * (kind == "interaction") + given.factor + level
            parts.append(kit.ask(kind, f"Calculate the new coefficient of {name}.", new))
        slips["signs-only"] = [
            {new: -old[each] for new, old in news.items()} for each in (level, other)
        ]
        slips["added"] = {new: old[level] + old[other] for new, old in news.items()}
        slips["reversed"] = {new: -new for new in news}
        method = "The lines do not move. Each is now measured from the new base's line."

    def steps(asked: kit.Asked) -> list[kit.Calculation]:
        results = [term for part in parts for term in part.terms]
        return [kit.calculation("Use each level's line", method, *results, _lines(given))]

    return kit.problem("Regression with a factor", _stem(given), parts, steps, MISTAKES, slips)


def _stem(given: FactorModel) -> list[kit.Block]:
    x, dummies = given.predictor, [given.factor + each for each in given.levels[1:]]
    names = ["(Intercept)", x, *dummies, *(f"{x}:{each}" for each in dummies)]
    values = amounts((given.intercept, given.slope, *given.dummies, *given.interactions))
    opening = "{{ setting }} The levels of {{ factor }} are {{ levels }}. Least squares gives:"
    refit = kit.prose("The model is refitted with {{ it }} as the base level.", it=given.other)
    return [
        kit.prose(opening, setting=given.setting, factor=given.factor, levels=given.levels),
        kit.table(["Term", "Estimate"], zip(names, values, strict=False)),
        *([refit] if given.form == "new-base" else []),
    ]


def _lines(given: FactorModel) -> kit.Block:
    ends, lines = [Fraction(0), given.at or Fraction(1)], []
    base = Fraction(0)
    terms = zip_longest((base, *given.dummies), (base, *given.interactions), fillvalue=base)
    for level, (shift, tilt) in zip(given.levels, terms, strict=True):
        heights = [given.intercept + shift + (given.slope + tilt) * x for x in ends]
        lines.append(kit.plots.line(ends, heights, level))
    return kit.plots.plot(*lines, x=given.predictor, y="Prediction", alt="Each level's line.")


FAMILY = kit.Family(
    name="dummy-interaction",
    summary="Means, differences and slopes with a factor, and a new base level",
    given=FactorModel,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "A dummy d and its interaction": r"E(y) = \beta_0 + \beta_2 d + (\beta_1 + \beta_3 d)x"
    },
)
