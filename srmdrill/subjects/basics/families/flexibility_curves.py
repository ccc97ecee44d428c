"""Telling apart the curves of error, bias and variance as a tuning parameter moves."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Literal

from srmdrill import kit

Form = Literal["curve", "match", "axis"]
FORMS: kit.Forms[Form] = {"easy": ["curve"], "exam": ["match"], "hard": ["axis"]}
MISTAKES = {
    "axis-reversed": "read the axis the wrong way. Decide first which end is the more flexible.",
    "training-minimum": "went by the least training error. That favors the most flexible fit.",
    "training-for-test": "mixed up the two errors. Only test error turns back up.",
    "training-for-bias": "mixed up training error and squared bias. The error includes noise.",
    "below-noise": "put test error at or below the noise. It is the noise plus two positive parts.",
    "wrong-shape": "gave a curve the wrong shape. Only test error is a U, and only noise is flat.",
}
MIX_UPS = {
    frozenset({"bias", "variance"}): "axis-reversed",
    frozenset({"training", "variance"}): "axis-reversed",
    frozenset({"training", "test"}): "training-for-test",
    frozenset({"training", "bias"}): "training-for-bias",
}
NAMES = ("I", "II", "III", "IV", "V")


QUANTITIES = {
    "training": "training MSE",
    "test": "test MSE",
    "bias": "squared bias",
    "variance": "variance",
    "noise": "irreducible error",
}
SHAPES = {
    "training": "Falls throughout, from near the test MSE",
    "test": "Is a U: squared bias + variance + irreducible error",
    "bias": "Falls toward 0, and includes no noise",
    "variance": "Rises throughout",
    "noise": "Does not change",
}
# Each in words, and whether a fit is more flexible as it rises.
SETTINGS = {
    "budget": ("the budget s of the lasso", True),
    "degree": ("the degree of a polynomial", True),
    "leaves": ("the number of leaves in a tree", True),
    "reciprocal": ("1/K in KNN", True),
    "penalty": ("the penalty λ of ridge regression", False),
    "pruning": ("the penalty α in pruning a tree", False),
    "leaf-size": ("the least size allowed for a leaf", False),
    "neighbors": ("K in KNN", False),
}


class Tuning(kit.Struct, frozen=True):
    title: str
    model: str
    loosens: bool  # whether the fit is more flexible at a greater value
    effect: str


AXES = {
    "flexibility": Tuning(
        "Flexibility", "a regression method", True, "The axis is flexibility itself."
    ),
    "neighbors": Tuning(
        "K", "K-nearest neighbors regression", False, "A greater K averages more observations."
    ),
    "penalty": Tuning(
        "Penalty λ", "ridge regression", False, "A greater λ shrinks the coefficients more."
    ),
    "budget": Tuning("Budget s", "the lasso", True, "A greater budget lets the coefficients grow."),
}


class Curves(kit.Given, frozen=True, kw_only=True):
    axis: Literal["flexibility", "neighbors", "penalty", "budget"] = "flexibility"
    step: int = 2  # between the settings
    bias: int = 30  # how steep these two curves are
    variance: int = 30
    noise: int = 450
    shown: tuple[str, ...] = tuple(QUANTITIES)  # in the order of their labels
    form: Form = "curve"
    order: tuple[int, ...] = (0, 1, 2, 3, 4)  # deals the options of "match"
    candidates: tuple[str, ...] = ("budget", "neighbors", "degree")  # for "axis"
    wanted: int = 0  # the position in `shown` of the curve to be found

    def __post_init__(self) -> None:
        for field in ("step", "bias", "variance", "noise"):
            kit.require(0 < getattr(self, field) <= 1000, field, "must be from 1 to 1,000")
        known = len(QUANTITIES.keys() & set(self.shown)) == len(self.shown)
        kit.require(known, "shown", f"must be different ones of {kit.listed(QUANTITIES)}")
        kit.require("test" in self.shown, "shown", "must include test")
        is_u = self.bias < 10 * self.variance < 100 * self.bias
        kit.require(is_u, "bias", "must be within a factor of 10 of `variance`")
        is_known = self.candidates and set(self.candidates) <= SETTINGS.keys()
        kit.require(is_known, "candidates", f"must be among {kit.listed(SETTINGS)}")
        kit.require(sorted(self.order) == [0, 1, 2, 3, 4], "order", "must hold each of 0 to 4")
        kit.require(
            len(self.shown) == (3 if self.form == "match" else 5), "shown", "is the wrong size"
        )
        kit.require(0 <= self.wanted < len(self.shown), "wanted", "must be a position in `shown`")

    @property
    def settings(self) -> range:
        return range(self.step, 8 * self.step, self.step)

    def heights(self, quantity: str) -> list[float]:
        """From left to right."""
        found = []
        for level in range(7):
            bias, variance = 20 + self.bias * (6 - level) ** 2, 20 + self.variance * level**2
            at_level = {
                "training": bias + self.noise * (0.95 - level / 9),
                "test": bias + variance + self.noise,
                "bias": bias,
                "variance": variance,
                "noise": self.noise,
            }
            found.append(at_level[quantity] / 100)
        return found if AXES[self.axis].loosens else found[::-1]

    def lowest(self, quantity: str) -> int:
        return min(zip(self.heights(quantity), self.settings, strict=True))[1]

    def figure(self, names: Sequence[str], is_bare: bool) -> kit.Block:
        curves = dict(zip(names, map(self.heights, self.shown), strict=True))
        lines = (kit.plots.line(self.settings, ys, name) for name, ys in curves.items())
        told = (f"{name}: {', '.join(f'{y:.1f}' for y in ys)}." for name, ys in curves.items())
        title, ticks = ("", ()) if is_bare else (AXES[self.axis].title, self.settings)
        return kit.plots.plot(
            *lines,
            x=kit.plots.axis(title, ticks=ticks),
            y=kit.plots.axis("", 0),
            alt=f"Each curve's heights from left to right. {' '.join(told)}",
        )

    def shapes(self, names: Sequence[str]) -> kit.Table:
        pairs = zip(names, self.shown, strict=True)
        rows = ([name, SHAPES[each], QUANTITIES[each]] for name, each in pairs)
        return kit.table(["Curve", "Toward the flexible end", "So it is the"], rows, prose=[1, 2])


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Curves:
    form, best = chance.form(FORMS[difficulty]), chance.integer(2, 4)
    three = ["test", "variance", chance.pick(["bias", "training"])]
    return Curves(
        axis="flexibility" if form == "curve" else chance.pick(["neighbors", "penalty", "budget"]),
        step=chance.integer(2, 5),
        bias=10 * best + chance.integer(-1, 1),
        variance=10 * (6 - best),
        noise=chance.integer(350, 600),
        shown=tuple(chance.shuffled(three if form == "match" else QUANTITIES)),
        form=form,
        order=tuple(chance.shuffled(range(5))),
        candidates=tuple(chance.sample(SETTINGS, 3)),
        wanted=chance.integer(0, 2 if form == "match" else 4),
    )


def _choice(id: str, prompt: str, options: list[str], codes: list[str]) -> kit.Part:
    """`codes` has the slip behind each option, and is empty at the right one."""
    wrong = kit.mistakes(
        MISTAKES, ((code, kit.Choice(at)) for at, code in enumerate(codes) if code)
    )
    return kit.part(id, prompt, kit.Choice(codes.index("")), options=options, mistakes=wrong)


def _slip(right: str, taken: str) -> str:
    other = "below-noise" if right == "test" else "wrong-shape"
    return "" if right == taken else MIX_UPS.get(frozenset({right, taken}), other)


def _axis(candidates: Sequence[str], loosens: bool) -> kit.Part:
    numbers = kit.numbering(len(candidates))
    key, opposite = (
        kit.Subset.of(numbers, (at for at, it in enumerate(candidates) if SETTINGS[it][1] == way))
        for way in (loosens, not loosens)
    )
    listed = "; ".join(f"({at + 1}) {SETTINGS[it][0]}" for at, it in enumerate(candidates))
    prompt = (
        f"Determine which of these could be on the horizontal axis, rising to the right: {listed}."
    )
    return kit.part(
        "axis", prompt, key, mistakes=kit.mistakes(MISTAKES, {"axis-reversed": opposite})
    )


def pose(given: Curves) -> kit.Problem:
    shown, names, axis = given.shown, NAMES[: len(given.shown)], AXES[given.axis]
    if given.form == "match":
        orders = list(permutations(shown))  # the first is right, and the labels were shuffled
        del orders[1 + given.order[0]]
        orders = [orders[at] for at in given.order]
        options = [
            "; ".join(f"{name}: {QUANTITIES[of]}" for name, of in zip(names, order, strict=True))
            for order in orders
        ]
        codes = [max(map(_slip, shown, order)) for order in orders]
        parts = [_choice("curves", "Determine which curve is which.", options, codes)]
    else:
        wanted, options = shown[given.wanted], [f"Curve {name}" for name in names]
        prompt = f"Determine which curve is the {QUANTITIES[wanted]}."
        parts = [_choice("curve", prompt, options, [_slip(wanted, each) for each in shown])]
    if given.form == "axis":
        parts.append(_axis(given.candidates, axis.loosens))
    else:
        overfit = kit.mistake(MISTAKES, "training-minimum", kit.Count(given.lowest("training")))
        prompt = "Determine which of the values marked on the horizontal axis gives the best model."
        best = kit.Count(given.lowest("test"))
        parts.insert(0, kit.part("best", prompt, best, mistakes=[overfit]))

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        side = "right" if axis.loosens else "left"
        clue = axis.effect
        if given.form == "axis":
            clue = "Training error and squared bias move together, and variance moves against them."
        end = kit.prose("{{ clue }} The {{ side }} end is the more flexible.", clue=clue, side=side)
        yield kit.step("Find the flexible end", "Ask where the fit follows the data closely.", end)
        method = "As flexibility grows, each quantity has its own shape."
        yield kit.step("Name the curves", method, given.shapes(names), gives_answer=True)
        if "best" in asked:
            least = kit.prose("It is least at {{ it }}.", it=given.lowest("test"))
            yield kit.step("Choose the setting", "Go by test error.", least, gives_answer=True)
        if "axis" in asked:
            method = "Ask whether each makes a fit more or less flexible as it rises."
            effects = [
                f"({at}) makes it {'more' if SETTINGS[each][1] else 'less'} flexible."
                for at, each in enumerate(given.candidates, 1)
            ]
            ending = kit.conclusion(parts[-1].answer.text)
            found = kit.prose("{{ all }} {{ it }}", all=" ".join(effects), it=ending)
            yield kit.step("Name the axis", method, found, gives_answer=True)

    opening = kit.prose(
        "The curves show, in some order, the {{ all }} of {{ model }}.",
        all=[words for name, words in QUANTITIES.items() if name in shown],
        model="a method as one setting is varied" if given.form == "axis" else axis.model,
    )
    stem = [opening, given.figure(names, is_bare=given.form == "axis")]
    return kit.problem("Flexibility and error", stem, parts, steps)


FAMILY = kit.Family(
    name="flexibility-curves",
    summary="Curves of error, bias and variance against flexibility",
    given=Curves,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
