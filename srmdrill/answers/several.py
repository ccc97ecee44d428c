"""Answers that are several numbers."""

from collections.abc import Hashable, Iterable, Sequence, Set
from itertools import cycle, zip_longest
from typing import ClassVar, Self

from sympy import Expr

from srmdrill.answers.answer import Answer, Entry, Fit
from srmdrill.answers.number_lists import read_interval, read_numbers
from srmdrill.answers.numeric import Number
from srmdrill.document import Inline, counted
from srmdrill.document.nodes import Numeral
from srmdrill.document.prose import maths
from srmdrill.document.values import is_brief, spoken
from srmdrill.errors import Unreadable
from srmdrill.numbers.chance import Chance
from srmdrill.numbers.exact import Real, compare, exact_places
from srmdrill.numbers.expression import TypedNumber


class _Several(Answer, frozen=True):
    form: ClassVar[str] = "({})"
    how: ClassVar[str]
    items: tuple[Number, ...]

    @classmethod
    def of(cls, values: Iterable[Real | Number]) -> Self:
        return cls(tuple(each if isinstance(each, Number) else Number(each) for each in values))

    @property
    def numbers(self) -> tuple[Number, ...]:
        return self.items

    @property
    def values(self) -> tuple[Expr, ...]:
        return tuple(number.value for number in self.items)

    @property
    def text(self) -> str:
        return self._listed(number.text for number in self.items)

    @property
    def instruction(self) -> str:
        return f"{self.how}, each {self.finest.instruction}"

    def show(self) -> tuple[Inline, ...]:
        decimals = maths("{{ it|point }}", it=[Numeral(each.decimal) for each in self.items])
        short = all(exact_places(value) is not None for value in self.values)
        if short or self.in_figures or not all(map(is_brief, self.values)):
            return (decimals,)
        return (maths("{{ it|point }} ≈ {{ near }}", it=self.values, near=decimals),)

    def _read(self, text: str, options: Sequence[str]) -> Entry:
        largest = max(self.items, key=lambda n: abs(float(n)))
        written = self._readings(largest.ungrouped(text, 1000))
        readings = tuple(map(Number.meant, cycle(self.items), written))
        typed = self.of(self.items[0].like(reading.value) for reading in readings)
        return Entry(typed, self._listed(reading.text for reading in readings), readings)

    def _readings(self, text: str) -> tuple[TypedNumber, ...]:
        readings = read_numbers(text, len(self.items))
        if len(readings) != len(self.items):
            raise Unreadable(
                f"It has {counted(len(readings), 'coordinate')}, and the {self.kind} has "
                f"{len(self.items)}. Put commas between them, and a point for the decimal mark."
            )
        return readings

    def fits(self, entry: Entry, key: "_Several") -> list[Fit]:
        return [
            number.fit(reading, key.finest) if reading and number else Fit.WRONG
            for reading, number in zip_longest(entry.readings, self.items)
        ]

    def clashes(self, other: Self) -> bool:
        return all(map(Number.clashes, self.items, other.items))

    def is_like(self, other: Answer) -> bool:
        return self.kind == other.kind and len(self.items) == len(other.numbers)

    def rounded(self) -> Self:
        return self.of(number.rounded() for number in self.items)

    def printed(self, places: int) -> str:
        return self._listed(number.printed(places) for number in self.items)

    def varied(self, chance: Chance) -> Self:
        items = list(self.items)
        index = chance.integer(0, len(items) - 1)
        old = items[index]
        scale = max(abs(float(each)) for each in items) / 4 if old.precision.figures else 1
        target = float(old) + chance.pick((-1, 1)) * chance.uniform(0.3, 1.6) * scale
        items[index] = old.near(abs(target) if float(old) >= 0 else target)
        return self.of(items)

    @property
    def traits(self) -> Set[Hashable]:
        return set(enumerate(self.values))

    def _listed(self, texts: Iterable[str]) -> str:
        return self.form.format(", ".join(texts))


class Point(_Several, frozen=True):
    """Two or more coordinates. A position on a line is a Number."""

    kind: ClassVar[str] = "point"
    how: ClassVar[str] = "coordinates in parentheses"


class Direction(_Several, frozen=True):
    """A vector, of which the whole may change sign and still be right."""

    kind: ClassVar[str] = "direction"
    how: ClassVar[str] = "entries in parentheses, with either sign for the whole"

    @property
    def reversed(self) -> Self:
        return self.of(Number(-number.value, number.stated) for number in self.items)

    def fits(self, entry: Entry, key: _Several) -> list[Fit]:
        return max((_Several.fits(way, entry, key) for way in (self, self.reversed)), key=min)

    def clashes(self, other: Self) -> bool:
        return any(_Several.clashes(way, other) for way in (self, self.reversed))

    def printed(self, places: int) -> str:
        """With its first entry positive, so that the sign tells no option from the others."""
        leading = next((value for value in self.values if compare(value, 0)), 0)
        return _Several.printed(self.reversed if compare(leading, 0) < 0 else self, places)

    def varied(self, chance: Chance) -> Self:
        """Of the same length, or a unit vector would stand out."""
        size = [float(number) for number in self.items]
        if chance.odds(0.5):
            size[chance.integer(0, len(size) - 1)] *= -1
        elif chance.odds(0.5):
            size = chance.shuffled(size)
        else:
            moved = [value * chance.uniform(0.3, 1.7) for value in size]
            scale = (sum(x * x for x in size) / (sum(x * x for x in moved) or 1)) ** 0.5
            size = [value * scale for value in moved]
        return self.of(n.near(x) for n, x in zip(self.items, size, strict=True))


class Interval(_Several, frozen=True):
    """Its lower and upper ends."""

    kind: ClassVar[str] = "interval"
    how: ClassVar[str] = "both ends, as in (a, b)"

    def _readings(self, text: str) -> tuple[TypedNumber, ...]:
        return read_interval(text)

    def varied(self, chance: Chance) -> Self:
        """Wider or narrower about the same middle, as slips are, and now and then moved."""
        low, high = map(float, self.items)
        half = (high - low) / 2 * 2 ** chance.uniform(-1, 1)
        middle = (low + high) / 2 + chance.odds(0.25) * half * chance.uniform(-1, 1)
        ends = zip(self.items, (middle - half, middle + half), strict=True)
        return self.of(number.near(end) for number, end in ends)


class Numbers(_Several, frozen=True):
    """A sequence."""

    kind: ClassVar[str] = "numbers"
    stepwise: ClassVar[bool] = True
    form: ClassVar[str] = "{}"
    how: ClassVar[str] = "in order, with commas between them"

    @property
    def steps(self) -> Sequence[str]:
        return [spoken(number.value, number.decimal) for number in self.items]

    def show(self) -> tuple[Inline, ...]:
        shown = ((it.decimal,) if it.precision.figures else it.show() for it in self.items)
        return tuple(piece for pieces in shown for piece in (",  ", *pieces))[1:]

    def _readings(self, text: str) -> tuple[TypedNumber, ...]:
        readings = read_numbers(text, expected := len(self.items))
        if len(readings) > expected:
            raise Unreadable(
                f"It has {len(readings)} values, and the question asks for {expected}."
            )
        return readings

    def varied(self, chance: Chance) -> Self:
        other = _Several.varied(self, chance)
        rising = list(self.items) == sorted(self.items, key=float)
        # Where the values must rise, ones that fall would be ruled out at a glance.
        return self.of(sorted(other.items, key=float)) if rising else other
