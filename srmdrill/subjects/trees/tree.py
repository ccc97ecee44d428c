"""A fitted tree: following a case down it, drawing it, and growing a plausible one at random."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

from srmdrill import kit

Value: TypeAlias = int | float | str  # a predictor's, in a Given that may hold categories
Case: TypeAlias = Mapping[str, Fraction | Value]
Ranges: TypeAlias = Mapping[str, tuple[int, int]]  # each predictor's least and greatest value
Sign: TypeAlias = Literal["<", "<=", ">", ">="]

# How each sign prints where it holds, and where it does not.
SIGNS = {"<": ("<", "≥"), "<=": ("≤", ">"), ">": (">", "≤"), ">=": ("≥", "<")}
MISREADING_SLIPS = {
    "boundary": "sent a value equal to a cut the wrong way. Check whether the sign is strict.",
    "branches-swapped": "swapped the branches. Go left when the condition holds.",
}
MISREADINGS = {"boundary": (False, True), "branches-swapped": (True, False)}  # flags of `path`
# The response, its factor, and each other predictor's range and the sign of its effect.
_SETTINGS = (
    (
        "an auto policy's annual cost",
        "Area",
        {"Age": (18, 75, -1), "Car age": (0, 15, -1), "Points": (0, 9, 1)},
    ),
    (
        "a health plan member's annual cost",
        "Plan",
        {"Age": (20, 64, 1), "BMI": (18, 40, 1), "Visits": (0, 14, 1)},
    ),
    (
        "a homeowner's claim size",
        "Walls",
        {"Roof age": (0, 30, 1), "Rooms": (3, 14, 1), "Miles inland": (1, 60, -1)},
    ),
    (
        "a fleet's annual repair cost",
        "Cargo",
        {"Trucks": (2, 40, 1), "Years insured": (0, 15, -1), "Routes": (1, 12, 1)},
    ),
    (
        "a workers' compensation claim's cost",
        "Job",
        {"Age": (19, 65, 1), "Tenure": (0, 25, -1), "Days to report": (0, 20, 1)},
    ),
)
# The cheapest first. A factor's range counts along them.
_LEVELS = {
    "Area": ("Rural", "Town", "Suburb", "City"),
    "Plan": ("Bronze", "Silver", "Gold", "Platinum"),
    "Walls": ("Stone", "Brick", "Vinyl", "Wood"),
    "Cargo": ("Mail", "Food", "Timber", "Gravel"),
    "Job": ("Office", "Retail", "Factory", "Mining"),
}


class Branch(kit.Given, frozen=True, kw_only=True):
    """A leaf with its `value`, or a split that sends a case left if its condition holds.

    The condition is `predictor` `sign` `cut`, or that the predictor is one of the `levels`.
    """

    value: Fraction = Fraction(0)
    predictor: str = ""
    sign: Sign = "<"
    cut: Fraction = Fraction(0)
    levels: tuple[str, ...] = ()
    left: Branch | None = None
    right: Branch | None = None

    def __post_init__(self) -> None:
        whole = bool(self.left) == bool(self.right) == bool(self.predictor)
        kit.require(whole, "predictor", "goes with both `left` and `right`")

    def path(self, case: Case, flipped: bool = False, wrong_at_cut: bool = False) -> str:
        """Such as "LRL". The flags are two ways to misread the tree."""
        if not self.predictor:
            return ""
        kit.require(self.predictor in case, self.predictor, "needs a value in every case")
        turn = "L" if self._holds(case[self.predictor], wrong_at_cut) != flipped else "R"
        return turn + self.at(turn).path(case, flipped, wrong_at_cut)

    def _holds(self, value: Fraction | Value, wrong_at_cut: bool) -> bool:
        if self.levels:
            kit.require(isinstance(value, str), self.predictor, "must be a category, in quotes")
            return value in self.levels
        kit.require(not isinstance(value, str), self.predictor, "must be a number")
        if float(value) == float(self.cut):
            return ("=" in self.sign) != wrong_at_cut
        return (float(value) < float(self.cut)) == ("<" in self.sign)

    def at(self, path: str) -> Branch:
        child = (self.left if path[0] == "L" else self.right) if path else None
        return child.at(path[1:]) if child else self

    def predict(self, case: Case, flipped: bool = False, wrong_at_cut: bool = False) -> Fraction:
        return self.at(self.path(case, flipped, wrong_at_cut)).value

    def nodes(self) -> Iterator[Branch]:
        yield self
        for child in filter(None, (self.left, self.right)):
            yield from child.nodes()

    @property
    def leaves(self) -> list[Fraction]:
        return [node.value for node in self.nodes() if not node.predictor]

    @property
    def paths(self) -> list[str]:
        """To each leaf, from left to right."""
        if not self.predictor:
            return [""]
        return [turn + rest for turn in "LR" for rest in self.at(turn).paths]

    def splits(self, path: str) -> list[tuple[Branch, str]]:
        """Each split along a path, and the turn taken there."""
        return [(self.at(path[:depth]), turn) for depth, turn in enumerate(path)]

    def condition(self, turn: str = "L") -> str:
        """What is true of the cases that take this turn."""
        if self.levels:
            verb = "is" if turn == "L" else "is not"
            return f"{self.predictor} {verb} {kit.listed(self.levels, 'or')}"
        return f"{self.predictor} {SIGNS[self.sign][turn == 'R']} {kit.say(self.cut)}"

    def route(self, case: Case) -> str:
        """Age ≥ 35, then Points < 4."""
        return ", then ".join(node.condition(turn) for node, turn in self.splits(self.path(case)))

    def figure(
        self, path: str = "", labels: Sequence[str] = (), small: bool = False
    ) -> kit.figures.DecisionTree:
        """The leaves show their values, or else the `labels` from left to right."""
        texts = iter(labels or kit.aligned(self.leaves))
        return kit.figures.DecisionTree(self._fork(texts), path, small)

    def _fork(self, texts: Iterator[str]) -> kit.figures.Fork | str:
        if not (self.left and self.right):
            return next(texts)
        return kit.figures.Fork(self.condition(), self.left._fork(texts), self.right._fork(texts))


def case_table(stub: str, names: Sequence[str], cases: Sequence[Case]) -> kit.Table:
    """A row for each case. A value that one lacks is a question mark."""

    def cell(value: Fraction | Value) -> str:
        return value if isinstance(value, str) else kit.say(Fraction(str(value)))

    header = list(dict.fromkeys(key for case in cases for key in case))
    rows = ([cell(case.get(key, "?")) for key in header] for case in cases)
    return kit.table([stub, *header], ([n, *row] for n, row in zip(names, rows, strict=False)))


def draw_tree(
    chance: kit.Chance, leaves: int, logged: bool, factor: bool = False, sign: Sign = "<"
) -> tuple[str, Ranges, Branch]:
    """The response, the ranges, and a tree whose cuts are whole and leave no leaf empty."""
    response, category, predictors = chance.pick(_SETTINGS)
    if factor:
        predictors = {category: (0, len(_LEVELS[category]) - 1, 1), **predictors}
    ranges = {name: (low, high) for name, (low, high, _) in predictors.items()}

    def grow(size: int, box: Ranges, level: float) -> Branch:
        wide = [name for name, (low, high) in box.items() if high - low >= 3]
        if size == 1 or not wide:
            value = kit.to_places(level, 2) if logged else kit.to_places(math.exp(level), -1)
            return Branch(value=value)
        name = chance.pick(wide)
        low, high = box[name]
        first = chance.integer(low + (high - low) // 3 + 1, high - (high - low) // 3)  # above it
        gap, share = predictors[name][2] * chance.uniform(0.1, 0.45), chance.integer(1, size - 1)
        share = min(max(share, size // 2 - 1, 1), size // 2 + 1)
        below = grow(share, {**box, name: (low, first - 1)}, level - gap)
        above = grow(size - share, {**box, name: (first, high)}, level + gap)
        if name == category:
            return Branch(predictor=name, levels=_LEVELS[name][:first], left=below, right=above)
        left, right = (below, above) if "<" in sign else (above, below)
        cut = Fraction(first - (sign in ("<=", ">")))
        return Branch(predictor=name, sign=sign, cut=cut, left=left, right=right)

    return response, ranges, grow(leaves, ranges, chance.uniform(6.8, 8))


def draw_case(chance: kit.Chance, ranges: Ranges) -> dict[str, Value]:
    return {
        name: chance.pick(_LEVELS[name]) if name in _LEVELS else chance.integer(*ends)
        for name, ends in ranges.items()
    }
