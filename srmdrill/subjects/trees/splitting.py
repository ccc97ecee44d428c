"""Searching a few observations for the split of least RSS, and showing the search."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from srmdrill import kit
from srmdrill.limits import GIVEN_POINTS
from srmdrill.subjects.trees.boxes import Box, regions

Rows: TypeAlias = tuple[int, ...]  # observations, by position

SETTINGS = (
    "For some fleets, the response is the annual repair cost in thousands.",
    "For some agencies, the response is the number of policies that lapsed last month.",
    "For some group health plans, the response is the number of hospital stays last year.",
    "For some injury claims, the response is the number of weeks until settlement.",
    "For some factories, the response is the number of accidents in five years.",
)


class Cut(kit.Struct, frozen=True):
    predictor: str
    between: tuple[Fraction, Fraction]  # the neighboring values that it parts
    left: Rows
    right: Rows
    fall: float  # in RSS

    @property
    def at(self) -> Fraction:
        return sum(self.between, Fraction()) / 2

    @property
    def text(self) -> str:
        return f"{self.predictor} < {kit.say(self.at)}"


class Observations(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    x: kit.Data
    z: tuple[Fraction, ...] = ()  # a second predictor
    y: kit.Data

    def __post_init__(self) -> None:
        kit.require_matching(self, "x", "y")
        kit.require(len(self.z) in (0, len(self.y)), "z", "must have a value for each of `x`")

    @property
    def predictors(self) -> dict[str, Sequence[Fraction]]:
        return {"x": self.x, "z": self.z} if self.z else {"x": self.x}

    @property
    def rows(self) -> Rows:
        return tuple(range(len(self.y)))

    def cuts(self, rows: Rows, smallest: int = 1) -> Iterator[Cut]:
        """Each way to split these rows that leaves at least `smallest` on both sides."""
        y, size = list(map(float, self.y)), len(rows)
        mean = sum(y[i] for i in rows) / size
        for name, values in self.predictors.items():
            close, excess = list(map(float, values)), 0.0
            order = tuple(sorted(rows, key=close.__getitem__))
            for count, (i, j) in enumerate(pairwise(order), 1):
                excess += y[i] - mean
                if close[i] < close[j] and smallest <= count <= size - smallest:
                    fall = round(excess**2 * size / (count * (size - count)), 9)  # ties stay tied
                    yield Cut(name, (values[i], values[j]), order[:count], order[count:], fall)

    def check_size(self) -> None:
        """For a search that is worked by hand, or that tries every pair of cuts."""
        kit.require(len(self.y) <= GIVEN_POINTS, "y", f"must have at most {GIVEN_POINTS} values")

    def mean(self, rows: Rows) -> Fraction:
        return sum((self.y[i] for i in rows), Fraction()) / len(rows)

    def rss(self, *leaves: Rows) -> Fraction:
        squares = sum(self.y[i] ** 2 for rows in leaves for i in rows)
        return squares - sum((len(rows) * self.mean(rows) ** 2 for rows in leaves), Fraction())

    def rss_term(self, label: str, rows: Rows) -> kit.Term:
        y = [kit.as_term(self.y[i]) for i in rows]
        mean = kit.let(rf"\bar y_{{{label}}}", kit.mean(y))
        return kit.let(f"RSS_{{{label}}}", kit.total([(each - mean) ** 2 for each in y]))

    def table(self) -> kit.Table:
        rows = (kit.column(name, row) for name, row in {**self.predictors, "y": self.y}.items())
        return kit.across(*rows, numbered="Observation")

    def search(self, cuts: Sequence[Cut]) -> kit.Table:
        """Each cut's responses and RSS, with the best marked."""
        rows = (
            [
                cut.text,
                *(", ".join(kit.say(self.y[i]) for i in side) for side in (cut.left, cut.right)),
                *(kit.say(self.rss(side)) for side in (cut.left, cut.right)),
                kit.say(self.rss(cut.left + cut.right) - self.rss(cut.left, cut.right)),
            ]
            for cut in cuts
        )
        header = ["Split", "Left y", "Right y", "Left RSS", "Right RSS", "Fall in RSS"]
        return kit.table(header, rows, marked=[(cuts.index(best(cuts)), 5)])

    def plot(self, boxes: Sequence[Box]) -> kit.plots.Plot:
        up, labels = ("z", list(map(kit.say, self.y))) if self.z else ("y", [])
        dots = kit.plots.dots(self.x, self.z or self.y, labels)
        alt = f"The observations, in the leaves {'; '.join(b.described(('x', up)) for b in boxes)}."
        x, y = (
            kit.plots.axis(name, min(values) - 1, max(values) + 1)
            for name, values in (("x", self.x), (up, self.z or self.y))
        )
        return kit.plots.plot(*regions(boxes, ("x", up)), dots, x=x, y=y, alt=alt)


def best(cuts: Sequence[Cut]) -> Cut:
    return max(cuts, key=lambda cut: cut.fall)


def is_clear(cuts: Sequence[Cut]) -> bool:
    """Whether there is a choice, and the best is plainly the best."""
    falls = sorted(cut.fall for cut in cuts)
    return len(falls) > 1 and falls[-1] > 1.05 * falls[-2] + 1


def _draw_predictor(chance: kit.Chance, size: int, distinct: int) -> kit.Data:
    values = chance.sample(range(1, 13), distinct)
    return kit.data(chance.shuffled((values * size)[:size]))


def draw_predictors(
    chance: kit.Chance, size: int, distinct: Sequence[int]
) -> tuple[kit.Data, kit.Data]:
    """x in order, and any z. Few `distinct` values keep the search short."""
    x = tuple(sorted(_draw_predictor(chance, size, distinct[0])))
    if len(distinct) == 1:
        return x, ()
    while len(set(zip(x, z := _draw_predictor(chance, size, distinct[1]), strict=True))) < size:
        pass  # two observations at one point could not be told apart in the plot
    return x, z
