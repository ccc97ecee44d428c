"""Answers that are one number."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, Self

from msgspec.structs import force_setattr, replace
from sympy import Expr

from srmdrill.answers.answer import Answer, Entry, Fit
from srmdrill.document import Inline, values
from srmdrill.numbers.exact import (
    Real,
    as_float,
    compare,
    decimal,
    exactly,
    is_root,
    rounded,
    within,
    written,
)
from srmdrill.numbers.expression import TypedNumber, read_number
from srmdrill.numbers.precision import WIDEST, Precision, shared_places

_APART = 3.0001  # in bands
_GROUPED = r"(?<![\d.,])([1-9]\d{0,2}),(?=\d{3}(?!\d|,\d))"


class Scalar(Answer, frozen=True):
    """Its options ascend, and a course site can mark it as typed."""

    value: Expr

    def __post_init__(self) -> None:
        force_setattr(self, "value", exactly(self.value))

    def __float__(self) -> float:
        return as_float(self.value)

    @property
    def text(self) -> str:
        return written(self.value)

    @property
    def scalars(self) -> Sequence[Scalar]:
        return (self,)

    def like(self, value: Real) -> Self:
        """Another value, asked for in the same way."""
        return type(self)(value)

    def ungrouped(self, text: str, least: int) -> str:
        """Beside a large key that needs no decimals, 12,345 is thousands and not 12.345."""
        size = abs(float(self))
        if size < least or not (self.value.is_Integer or self.in_figures):
            return text
        # Beside 123.5 both readings of 123,456 make sense, so its comma stays and is asked about.
        return re.sub(_GROUPED, lambda it: it[1] if int(it[1]) * 30 < size else it[0], text)

    @property
    def clearance(self) -> float:
        """How far another answer must be from this one to be told from it."""
        return 0.5

    def clearance_at(self, value: float) -> float:
        return 0.5

    def resembling(self, target: float) -> float:
        """A number near the target with this one's form: whole, in thirds, a root, and so on."""
        return round(target)

    def places_among(self, values: Sequence[float]) -> int:
        """The places that these values would share as options."""
        return 0


class Number(Scalar, frozen=True):
    kind: ClassVar[str] = "number"
    stated: Precision | None = None  # two decimal places, if none is
    percent: bool | None = False  # it counts hundredths, so that 4.2% is 4.2. None: it may

    @property
    def precision(self) -> Precision:
        return self.stated or Precision.in_places(self.value)

    @property
    def instruction(self) -> str:
        return self.precision.phrase

    @property
    def numbers(self) -> tuple[Number, ...]:
        return (self,)

    @property
    def decimal(self) -> str:
        """For a sentence: exact where a short decimal is, and otherwise no rougher than asked."""
        if not (self.stated and self.stated.figures):
            return values.say(self.value)
        return values.say(self.value, max(self.stated.places + 1, 1))

    def show(self) -> tuple[Inline, ...]:
        return (values.with_fraction(self.value, self.decimal, self.in_figures),)

    def opening(self) -> tuple[Inline, ...]:
        return (self.decimal,)

    def _read(self, text: str, options: Sequence[str]) -> Entry:
        reading = self.meant(read_number(self.ungrouped(text, 100)))
        return Entry(self.like(reading.value), reading.text, (reading,))

    def meant(self, reading: TypedNumber) -> TypedNumber:
        """What a % sign stands for beside this key."""
        if not reading.percent or self.percent is False:
            return reading
        meanings = (reading.face,) if self.percent else (reading.face, reading)
        return min(meanings, key=lambda each: abs(as_float(each.value) - float(self)))

    def fits(self, entry: Entry, key: Number) -> list[Fit]:
        return [self.fit(entry.readings[0], key)]

    def fit(self, reading: TypedNumber, key: Number) -> Fit:
        precision = self.precision.under(key.precision)
        if precision.strict and not reading.has_decimal:
            return Fit.WRONG if compare(reading.value, self.value) else Fit.RIGHT
        if within(reading.value, self.value, precision.band):
            return Fit.RIGHT
        if (places := reading.places) is None or not reading.value:
            return Fit.WRONG
        if precision.figures and not places:  # 510 is to the nearest ten
            places = len((whole := decimal(reading.value, 0)).rstrip("0")) - len(whole)
        if places >= precision.places:
            return Fit.WRONG
        # A spreadsheet drops the zero of 4.0, so a whole number counts as having one place.
        places = places if precision.figures else max(places, 1)
        gap = abs(as_float(reading.value) - float(self))
        if gap > 0.5000001 * 0.1**places or (precision.figures and gap > WIDEST * abs(float(self))):
            return Fit.WRONG
        return Fit.ROUGH

    def clashes(self, other: Scalar) -> bool:
        gap = abs(as_float(self.value) - as_float(other.value))
        return gap < self.clearance or (isinstance(other, Number) and gap < other.clearance)

    @property
    def clearance(self) -> float:
        return _APART * self.precision.width

    def clearance_at(self, value: float) -> float:
        return _APART * self.precision.like(value).width

    def places_among(self, values: Sequence[float]) -> int:
        return shared_places([self.precision.like(value).places for value in values if value])

    def rounded(self) -> Self:
        return self.like(rounded(self.value, self.precision.places))

    def printed(self, places: int) -> str:
        return decimal(self.value, places)

    def like(self, value: Real) -> Self:
        return type(self)(value, self.stated and self.stated.like(value))

    def scaled(self, power_of_ten: int) -> Self:
        """In a smaller unit, with the same share of it for a band."""
        old = self.precision
        places = old.places - len(str(power_of_ten)) + 1
        return type(self)(self.value * power_of_ten, replace(old, places=places))

    def resembling(self, target: float) -> float:
        if self.value.is_Rational:
            # A fraction that cancels is rounder than its model, which would then stand out.
            parts = int(self.value.q)
            count = round(target * parts)
            way = 1 if count < target * parts else -1
            while math.gcd(count, parts) > 1:
                count += way
            return count / parts
        scale, root = self.value.as_coeff_Mul()
        if is_root(root) and target > 0:
            parts = scale.q**2 // math.gcd(scale.q**2, root.base.p)  # its square's denominator
            return math.sqrt(round(target * target * parts) / parts)
        return target

    def near(self, target: float) -> Self:
        return self.like(Fraction(f"{self.resembling(target):.10g}"))


class Count(Scalar, frozen=True):
    kind: ClassVar[str] = "count"

    @property
    def instruction(self) -> str:
        return "a whole number"

    def show(self) -> tuple[Inline, ...]:
        return (values.exact(self.value),)

    def _read(self, text: str, options: Sequence[str]) -> Entry:
        reading = read_number(self.ungrouped(text, 100))
        kind = Count if exactly(reading.value).is_Integer else Number
        return Entry(kind(reading.value), reading.text, (reading,))

    def fits(self, entry: Entry, key: Answer) -> list[Fit]:
        return [Fit.WRONG if compare(entry.readings[0].value, self.value) else Fit.RIGHT]
