"""Exact numbers, which are sympy's: comparing them, rounding them and writing them out.

sympy's `==` is structural, so `log(4) == 2*log(2)` need not hold, and its `<` is slow. Here a
float decides a comparison when the gap exceeds its error, and `_DIGITS` digits decide the rest.
"""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Protocol, TypeAlias

import sympy
from sympy import Expr, Integer, Rational

_DIGITS = 400  # past the longest numeral that can be typed, squared
# Far above the rounding error of a float, relative to the terms that it was added from.
_FLOAT_ERROR = 2.0**-36
_FLOAT_FUNCTIONS = {sympy.exp: math.exp, sympy.erf: math.erf}


class Convertible(Protocol):
    """What sympy can take for a number of its own, such as a result from a subject's search."""

    def _sympy_(self) -> Expr: ...

    def __float__(self) -> float: ...


Real: TypeAlias = int | Fraction | Expr | Convertible


def exactly(number: Real) -> Expr:
    if isinstance(number, Expr):
        return number
    if isinstance(number, int):
        return Integer(number)
    if type(number) is Fraction:  # `isinstance` is slow on an abstract class
        return Rational(*number.as_integer_ratio())
    return number._sympy_()  # type: ignore[union-attr]


def sqrt(number: Real) -> Expr:
    if compare(number, 0) < 0:
        raise ValueError("a negative number has no square root")
    value = exactly(number)
    if not (value.is_Rational and value.p):
        return sympy.sqrt(value)
    powers = sympy.factorint(value.p * value.q, limit=2**15, use_rho=False, use_pm1=False).items()
    outside = math.prod(prime ** (power // 2) for prime, power in powers)
    return scaled_root(outside, value.q, math.prod(prime for prime, power in powers if power % 2))


def times(first: Expr, second: Expr) -> Expr:
    if not ((one := _root_form(first)) and (other := _root_form(second))):
        return first * second
    (a, b, r), (c, d, s) = one, other
    common = math.gcd(r, s)
    return scaled_root(a * c * common, b * d, r * s // common**2)


def over(top: Expr, bottom: Expr) -> Expr:
    if not compare(bottom, 0):
        raise ZeroDivisionError("division by zero")
    if not bottom.is_Rational and (form := _root_form(bottom)):
        a, b, r = form
        return times(top, scaled_root(b, a * r, r))
    return top / bottom


def raised(base: Expr, exponent: Expr) -> Expr:
    if not (exponent.is_Integer and (form := _root_form(base))):
        return base**exponent
    a, b, r = form
    scale = Fraction(a, b) ** exponent.p * Fraction(r) ** (exponent.p // 2)
    return scaled_root(scale.numerator, scale.denominator, r ** (exponent.p % 2))


def ln(value: Expr) -> Expr:
    return sympy.log(value, evaluate=not (value.is_Rational and value.p > 1))


def total(numbers: Iterable[Real]) -> Expr:
    values = list(map(exactly, numbers))
    if not all(value.is_Rational for value in values):
        return sympy.Add(*values)
    bottom = math.lcm(*[value.q for value in values])
    return Rational(sum([value.p * (bottom // value.q) for value in values]), bottom)


def _root_form(value: Expr) -> tuple[int, int, int] | None:
    """(a, b, r) for a√r/b, which most keys are."""
    if value.is_Rational:
        return value.p, value.q, 1
    scale, root = value.as_coeff_Mul()
    return (scale.p, scale.q, root.base.p) if scale.is_Rational and is_root(root) else None


def scaled_root(top: int, bottom: int, radicand: int) -> Expr:
    """The form that sympy would reach, after factoring the radicand again and asking much of it."""
    if (whole := math.isqrt(radicand)) ** 2 == radicand or not top:
        return Rational(top * whole, bottom)
    scale = Rational(top, bottom)
    root = sympy.Pow(Integer(radicand), sympy.S.Half, evaluate=False)
    return root if top == bottom else sympy.Mul(scale, root, evaluate=False)


def as_float(number: Real | float) -> float:
    """The same as `float`, which on a sympy root is a hundred times slower."""
    if not isinstance(number, Expr):
        return float(number)
    if number.is_Rational:
        quotient: float = number.p / number.q
        return quotient
    value, size = _estimate(number)
    return value if abs(value) * 2**12 >= size else _nearest_float(number)


def is_real(value: Expr) -> bool:
    """And finite. sympy's own test is slow, and may give no answer or raise."""
    try:
        return math.isfinite(as_float(value))
    except TypeError:
        return False


def compare(first: Real, second: Real) -> int:
    """−1, 0 or 1."""
    one, other = exactly(first), exactly(second)
    if one.is_Rational and other.is_Rational:
        gap: int = one.p * other.q - other.p * one.q
        return (gap > 0) - (gap < 0)
    (left, left_size), (right, right_size) = _estimate(one), _estimate(other)
    if abs(left - right) > (left_size + right_size) * _FLOAT_ERROR:
        return 1 if left > right else -1
    if one == other:
        return 0
    close, near = _digits(one), _digits(other)
    if abs(close - near) * 10 ** (_DIGITS - 20) <= max(abs(close), abs(near), 1):
        return 0
    return 1 if close > near else -1


def within(first: Real, second: Real, gap: Real) -> bool:
    """Whether two numbers are less than `gap` apart."""
    one, other, limit = as_float(first), as_float(second), as_float(gap)
    if abs(abs(one - other) - limit) > (abs(one) + abs(other) + limit) * _FLOAT_ERROR:
        return abs(one - other) < limit
    difference = exactly(first) - exactly(second)
    return compare(difference, gap) < 0 and compare(-difference, gap) < 0


def rounded(number: Real, places: int = 2) -> Rational:
    """Rounded half away from zero, as people and calculators do. −2 places gives hundreds."""
    return _units(number, places) / Integer(10) ** places


def decimal(number: Real, places: int = 2) -> str:
    """`rounded`, written out with all of its places."""
    units = _units(number, places)
    if places <= 0:
        return str(units * 10**-places)
    whole, rest = divmod(abs(units), 10**places)
    return f"{'-' if units < 0 else ''}{whole}.{rest:0{places}}"


def written(value: Expr) -> str:
    """Text that both the grader and sympy read, such as `2 + sqrt(17)/2`."""
    # Most are sums of fractions and their multiples of roots, and sympy's printer is slow.
    if value.is_Rational:
        return str(value.p) if value.q == 1 else f"{value.p}/{value.q}"
    if value.is_Add:
        return " + ".join(map(written, value.args)).replace(" + -", " - ")
    if not (form := _root_form(value)):
        return str(value)
    a, b, r = form
    return {1: "", -1: "-"}.get(a, f"{a}*") + f"sqrt({r})" + f"/{b}" * (b > 1)


def is_root(value: Expr) -> bool:
    """Whether it is the square root of a whole number."""
    return bool(value.is_Pow and value.exp is sympy.S.Half and value.base.is_Integer)


def exact_places(number: Real, most: int = 4) -> int | None:
    """The places that write the number exactly, when there are at most `most`."""
    value = exactly(number)
    if not value.is_Rational or 10**most % value.q:
        return None
    places = 0
    while 10**places % value.q:
        places += 1
    return places


def places_for(number: Real | float, figures: int) -> int:
    """The decimal place of a number's last significant figure: −2 for 12,345 to three figures."""
    size = abs(as_float(number))
    # The nudge keeps a power of ten that floats hold just short on the right side.
    return figures - 1 - (math.floor(math.log10(size) + 1e-13) if size else 0)


def places_needed(number: Real | float) -> int:
    """Two decimal places, or enough for two significant figures of a number under 0.1."""
    return max(2, places_for(number, 2))


def _units(number: Real, places: int) -> int:
    value = exactly(number)
    if not value.is_Rational:
        estimate, size = _estimate(value)
        scaled = estimate * 10.0**places
        if abs(scaled - round(scaled)) + size * 10.0**places * _FLOAT_ERROR < 0.5:
            return round(scaled)
        # Dropping the last digits lets a half that is written with roots round as a half.
        value = exactly(round(_digits(value), _DIGITS // 2))
    top: int = value.p * 10 ** max(places, 0)
    bottom: int = value.q * 10 ** max(-places, 0)
    return (2 * abs(top) + bottom) // (2 * bottom) * (1 if top > 0 else -1)


def _digits(value: Expr) -> Fraction:
    close = Rational(value.evalf(_DIGITS, maxn=2 * _DIGITS, chop=True))
    return Fraction(close.p, close.q)


def _nearest_float(value: Expr) -> float:
    """sympy works to more digits only as far as the terms cancel."""
    return float(value.evalf(30, maxn=2 * _DIGITS))


@lru_cache(maxsize=8192)
def _estimate(value: Expr) -> tuple[float, float]:
    """A float, and the size that its error is relative to, which is larger where terms cancel."""
    if value.is_Rational:
        quotient = value.p / value.q
        return quotient, abs(quotient)
    # Standardizing several columns can leave a radicand that no float holds.
    args = () if is_root(value) and value.base.p.bit_length() > 1000 else value.args
    floats, sizes = zip(*map(_estimate, args), strict=True) if args else ((), ())
    if value.is_Add:
        return math.fsum(floats), sum(sizes)
    if value.is_Mul and 0 < (size := math.prod(sizes)) < math.inf:
        return math.prod(floats), size
    if floats and all(abs(each) * 16 >= size for each, size in zip(floats, sizes, strict=True)):
        # A large exponent magnifies the error in its base.
        if (
            value.is_Pow
            and abs(floats[1]) < 500
            and (floats[0] > 0 or (floats[0] and value.exp.is_Integer))
        ):
            return (power := floats[0] ** floats[1]), abs(power)
        if value.func is sympy.log and floats[0] > 0:
            return (log := math.log(floats[0])), abs(log) + 1
        if value.func in _FLOAT_FUNCTIONS:
            return (result := _FLOAT_FUNCTIONS[value.func](floats[0])), abs(result)
    result = _nearest_float(value)
    return result, abs(result)
