"""An exact number as it is printed."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sympy import Add, Expr, S

from srmdrill.document.nodes import Fenced, Node, Numeral, Operator, Over, Root, Row
from srmdrill.numbers.exact import (
    Real,
    as_float,
    decimal,
    exact_places,
    exactly,
    is_root,
    places_for,
    places_needed,
    written,
)

# An exact form longer than this helps nobody, and its decimal stands in for it.
_MOST_TERMS = 5
_LONGEST_INTEGER = 10**6
_MOST_GIVEN_PLACES = 8
_EQUALS, _ABOUT, _MINUS = Operator("="), Operator("≈"), Operator("−")


def say(number: Real, places: int | None = None) -> str:
    """A number for a sentence or a table: exact where a short decimal is, otherwise rounded."""
    value = exactly(number)
    if places is None:
        return _forms(value).decimal.text
    short = exact_places(value, max(4, places))
    return _digits(value, places if short is None else short)


def grouped(number: Real, places: int | None = None) -> str:
    """`say`, with commas between the thousands: 12,500."""
    return with_commas(say(number, places))


def with_commas(numeral: str) -> str:
    return re.sub(r"(?<![.\d])\d{4,}", lambda whole: f"{int(whole[0]):,}", numeral)


def fixed(number: Real | float, places: int) -> str:
    """With just these places, even if they end in 0."""
    return _digits(exactly(Fraction(number) if isinstance(number, float) else number), places)


def aligned(numbers: Iterable[Real]) -> list[str]:
    """Givens to the same places, so that a table's points line up: 7.90 beside 7.68."""
    values = list(numbers)
    places = max(len(say(each, _MOST_GIVEN_PLACES).partition(".")[2]) for each in values)
    return [fixed(each, places) for each in values]


def percent(share: Fraction) -> str:
    return f"{say(100 * share)}%"


def carried(number: Real) -> str:
    """A result that later lines of working use, to enough digits for them to come out right."""
    size = abs(as_float(number))
    return say(number, places_for(size, 4) if size < 0.1 else min(4, max(2, places_for(size, 5))))


def is_brief(number: Real) -> bool:
    """Whether the exact form is short enough to be worth reading."""
    return _forms(exactly(number)).exact is not None


def exact(number: Real) -> Node:
    """17.5, 7/3 or 2√5: exact, unless that is too long to read."""
    form, numeral = _forms(exactly(number))
    return form or numeral


def shown(number: Real) -> Node:
    """The exact value with its decimal: 17.5, or √17 ≈ 4.12."""
    form, numeral = _forms(exactly(number))
    return numeral if form is None or form is numeral else Row((form, _ABOUT, numeral))


def equals(number: Real) -> Node:
    """The end of a calculation: = 17.5, = √17 ≈ 4.12, or ≈ 4.12 for a long exact form."""
    form, numeral = _forms(exactly(number))
    if form is None:
        return Row((_ABOUT, numeral))
    return Row((_EQUALS, form) if form is numeral else (_EQUALS, form, _ABOUT, numeral))


def with_fraction(value: Expr, digits: str, only_simple: bool) -> Node:
    """A key: 17, 35/2 = 17.5, √17 ≈ 4.12, or the digits alone."""
    short = exact_places(value) is not None
    if (short and only_simple) or (form := _exact_form(value)) is None:
        return Numeral(digits)
    if short or only_simple:
        is_simple = 1 < value.q <= 10 if value.is_Rational else len(written(value)) <= 10
        if not is_simple:
            return Numeral(digits)
    return Row((form, _EQUALS if short else _ABOUT, Numeral(digits)))


def spoken(value: Expr, digits: str) -> str:
    """`shown`, as plain text."""
    if exact_places(value) is not None or not is_brief(value):
        return digits
    form = re.sub(r"\*?sqrt\((\d+)\)", r"√\1", written(value)).replace("-", "−")
    return f"{form} ≈ {digits}"


class _Forms(NamedTuple):
    exact: Node | None  # None where it is too long to read
    decimal: Numeral


@lru_cache(maxsize=8192)
def _forms(value: Expr) -> _Forms:
    if (places := exact_places(value)) is not None:
        return _Forms(short := Numeral(_digits(value, places)), short)
    return _Forms(_exact_form(value), Numeral(_digits(value, places_needed(value))))


def _digits(value: Expr, places: int) -> str:
    return decimal(value, places).replace("-", "−")


def _exact_form(value: Expr) -> Node | None:
    """(2 + 3√5)/4, for a short sum of square roots; None for anything else."""
    terms = [term.as_coeff_Mul() for term in Add.make_args(value)]
    roots = [root for _, root in terms if root is not S.One]
    if not all(map(is_root, roots)):
        return None
    bottom = math.lcm(*(factor.q for factor, _ in terms))
    tops = sorted(
        (1 if root is S.One else root.base.p, factor.p * bottom // factor.q)
        for factor, root in terms
    )
    longest = max(bottom, *(max(radicand, abs(top)) for radicand, top in tops))
    if len(tops) > _MOST_TERMS or longest >= _LONGEST_INTEGER:
        return None
    if any(top >= 0 for _, top in tops):
        return _sum_over(sorted(tops, key=lambda term: term[1] < 0), bottom)
    size = _sum_over([(radicand, -top) for radicand, top in tops], bottom)
    return Row((_MINUS, Fenced("(", size) if len(tops) > 1 and bottom == 1 else size))


def _sum_over(tops: list[tuple[int, int]], bottom: int) -> Node:
    items: list[Node] = []
    for radicand, factor in tops:
        items.append(_MINUS if factor < 0 else Operator("+"))
        if abs(factor) != 1 or radicand == 1:
            items.append(Numeral(str(abs(factor))))
        if radicand != 1:
            items.append(Root(Numeral(str(radicand))))
    top = items[1] if len(items) == 2 else Row(tuple(items[1:]))
    return top if bottom == 1 else Over(top, Numeral(str(bottom)))
