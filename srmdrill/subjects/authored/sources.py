"""Where one name's drawn values come from."""

import re
from fractions import Fraction
from typing import Any

import msgspec

from srmdrill import kit, limits
from srmdrill.errors import InputError

_NUMBER = re.compile(r"[-+]?(\d{1,12}(\.\d{1,12}|/[1-9]\d{0,5})?|\.\d{1,12})", re.ASCII)


class ValueSource(kit.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Evenly spaced numbers, or else a pick. With a `count`, it gives a list."""

    low: str = msgspec.field(default="", name="from")
    high: str = msgspec.field(default="", name="to")
    step: str = ""
    pick: tuple[str, ...] = ()
    count: int | None = None
    distinct: bool = False
    sorted: bool = False

    def check(self) -> None:
        if self.pick:
            kit.require(not (self.low or self.high or self.step), "pick", "takes no ends or step")
            most = limits.GIVEN_VALUES
            kit.require(len(self.pick) <= most, "pick", f"has over {most} values")
            is_alike = len(set(map(is_number, self.pick))) == 1
            kit.require(is_alike, "pick", "must be all numbers, of up to 12 digits, or all words")
        else:
            self._check_range()
        if self.count is None:
            kit.require(not (self.distinct or self.sorted), "count", "is missing, as in count = 5")
            return
        kit.require(
            2 <= self.count <= limits.DRAWN_LIST, "count", f"must be 2 to {limits.DRAWN_LIST}"
        )
        is_enough = self.count <= self.size and len(set(self.pick)) == len(self.pick)
        kit.require(
            is_enough or not self.distinct, "distinct", "needs more values, with none twice"
        )

    def _check_range(self) -> None:
        for field, text in (("from", self.low), ("to", self.high), ("step", self.step or "1")):
            kit.require(is_number(text), field, "must be a number of up to 12 digits")
        low, high = Fraction(self.low), Fraction(self.high)
        if not self.step and (low % 1 or high % 1):
            ends = f"from = {self.low}, to = {self.high}"
            raise InputError(f"decimals need a step, as in {{ {ends}, step = 0.1 }}.")
        kit.require(self.gap > 0, "step", "must be more than 0")
        if low > high:
            raise InputError(f"{self.low} is above {self.high}. Put the lower end first.")
        kit.require((high - low) % self.gap == 0, "step", "does not land on `to`. Move an end")
        kit.require(self.size <= 10**12, "step", "is too fine. Make it larger")

    @property
    def gap(self) -> Fraction:
        return Fraction(self.step or 1)

    @property
    def size(self) -> int:
        """How many values it has to choose from."""
        return len(self.pick) or (Fraction(self.high) - Fraction(self.low)) // self.gap + 1

    @property
    def is_words(self) -> bool:
        return bool(self.pick) and not is_number(self.pick[0])

    def draw(self, chance: kit.Chance) -> Any:
        places: list[int] = []
        last = self.size - 1
        while len(places) < (self.count or 1):
            place = chance.integer(0, last)
            if not (self.distinct and place in places):
                places.append(place)
        return self.at(places)

    def at(self, places: list[int]) -> str | tuple[str, ...]:
        """The value or the list, as it is stored."""
        if self.pick:
            texts = [self.pick[place] for place in places]
        else:
            low, gap = Fraction(self.low), self.gap
            texts = [_stored(low + place * gap) for place in places]
        if self.sorted:
            texts.sort(key=str if self.is_words else Fraction)
        return tuple(texts) if self.count else texts[0]

    def suits(self, drawn: str | tuple[str, ...]) -> bool:
        """Whether a stored value has this one's form, wherever it lies."""
        count, texts = (None, [drawn]) if isinstance(drawn, str) else (len(drawn), drawn)
        return self.count == count and (self.is_words or all(map(is_number, texts)))


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def _stored(number: Fraction) -> str:
    places = kit.exact.exact_places(number, 12)
    return str(number) if places is None else kit.exact.decimal(number, places)
