"""The kernel's own numbers: sums of rational multiples of square roots, held as integers.

A search adds and compares far too often to do it in sympy. A result becomes a sympy number as soon
as it is made a key or meets one, and nothing outside the kernel and `solve` imports this module.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import cmp_to_key, lru_cache
from itertools import repeat
from typing import TypeAlias

import sympy

from srmdrill.numbers import exact

_PRIMES = [n for n in range(2, 1000) if all(n % d for d in range(2, math.isqrt(n) + 1))]
# Trial division by those primes leaves every radicand below this free of squares.
_FULLY_REDUCED = 10**9
# Far above the rounding error of a term's float, relative to the term.
_FLOAT_ERROR = 2.0**-46
_SYMPY_ORDER = cmp_to_key(sympy.Basic.compare)


class Surd:
    """(a₁√r₁ + a₂√r₂ + …) / denominator, in lowest terms, with no two like roots."""

    __slots__ = ("_error", "_expr", "_float", "denominator", "terms")

    def __init__(self, coefficients: dict[int, int], denominator: int = 1) -> None:
        """From {reduced radicand: coefficient}. Other modules use `surd`, `sqrt` and `total`."""
        if len(coefficients) > 1 and max(coefficients) >= _FULLY_REDUCED:
            coefficients, denominator = _join_like_roots(coefficients, denominator)
        common = math.gcd(denominator, *coefficients.values())
        self.terms = tuple(sorted([(r, a // common) for r, a in coefficients.items() if a]))
        self.denominator = denominator // common
        square = self.denominator**2
        # Dividing first keeps radicands of hundreds of digits within a float's range.
        values = [math.sqrt(a * a * r / square) * (1 if a > 0 else -1) for r, a in self.terms]
        self._float = math.fsum(values)
        self._expr: sympy.Expr | None = None
        self._error = sum(map(abs, values)) * _FLOAT_ERROR + 1e-150

    @property
    def is_rational(self) -> bool:
        return not self.terms or self.terms[-1][0] == 1

    @property
    def rational_part(self) -> Fraction:
        whole = self.terms[0][1] if self.terms and self.terms[0][0] == 1 else 0
        return Fraction(whole, self.denominator)

    def _sympy_(self) -> sympy.Expr:
        """sympy calls this, so arithmetic with one of its numbers gives one of its numbers."""
        if self._expr is None:
            terms = [exact.scaled_root(a, self.denominator, r) for r, a in self.terms]
            # No two terms are alike, so all that sympy would do, slowly, is put them in its order.
            self._expr = sympy.Add(*sorted(terms, key=_SYMPY_ORDER), evaluate=False)
        return self._expr

    def __str__(self) -> str:
        """Text that both the grader and sympy read, such as `2 + sqrt(17)/2`."""
        text = ""
        for radicand, coefficient in self.terms:
            common = math.gcd(coefficient, self.denominator)
            top, bottom = abs(coefficient) // common, self.denominator // common
            term = str(top) if radicand == 1 else f"{top}*sqrt({radicand})".removeprefix("1*")
            sign = (" - " if text else "-") if coefficient < 0 else (" + " if text else "")
            text += sign + term + (f"/{bottom}" if bottom > 1 else "")
        return text or "0"

    def __repr__(self) -> str:
        return f"Surd({self})"

    def __float__(self) -> float:
        if abs(self._float) > self._error * 2**40 or not self.terms:
            return self._float
        return float(self._close_fraction())  # the terms nearly cancel

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __add__(self, other: Real) -> Surd:
        return NotImplemented if isinstance(other, sympy.Expr) else total((self, other))

    __radd__ = __add__

    def __neg__(self) -> Surd:
        return Surd({r: -a for r, a in self.terms}, self.denominator)

    def __abs__(self) -> Surd:
        return -self if self < 0 else self

    def __sub__(self, other: Real) -> Surd:
        return self + -other

    def __rsub__(self, other: Real) -> Surd:
        return total((-self, other))

    def __mul__(self, other: Real) -> Surd:
        if isinstance(other, sympy.Expr):
            return NotImplemented
        if isinstance(other, int) and len(self.terms) == 1:
            return _multiple(self.terms[0][1] * other, self.denominator, self.terms[0][0])
        factor = surd(other)
        product: dict[int, int] = {}
        for r, a in self.terms:
            for s, b in factor.terms:
                outside, inside = (1, r * s) if 1 in (r, s) else _split_square(r * s)
                product[inside] = product.get(inside, 0) + a * b * outside
        return Surd(product, self.denominator * factor.denominator)

    __rmul__ = __mul__

    def __truediv__(self, other: Real) -> Surd:
        """Division by a rational or by a single root."""
        if isinstance(other, sympy.Expr):
            return NotImplemented
        divisor = surd(other)
        if not divisor:
            raise ZeroDivisionError("division by zero")
        ((r, a),) = divisor.terms
        return self * Surd({r: divisor.denominator * (1 if a > 0 else -1)}, abs(a) * r)

    def __rtruediv__(self, other: Real) -> Surd:
        return surd(other) / self

    def compare(self, other: Real) -> int:
        """−1, 0 or 1. Floats decide only when they differ by more than their error."""
        if isinstance(other, sympy.Expr):
            return exact.compare(self, other)
        that = surd(other)
        gap = self._float - that._float
        if abs(gap) > self._error + that._error:
            return 1 if gap > 0 else -1
        if self.terms == that.terms and self.denominator == that.denominator:
            return 0
        if len(self.terms) == len(that.terms) == 1:  # their signed squares are rational
            ((r, a),), ((s, b),) = self.terms, that.terms
            left, right = a * that.denominator, b * self.denominator
            squares = left * abs(left) * r - right * abs(right) * s
            return (squares > 0) - (squares < 0)
        difference = self - that
        return (1 if difference._close_fraction() > 0 else -1) if difference else 0

    def _close_fraction(self) -> Fraction:
        """A non-zero value to 60 bits. Unlike roots never cancel, so the loop ends."""
        bits = 128
        while True:
            scaled = sum(a * math.isqrt(r << 2 * bits) for r, a in self.terms)
            if abs(scaled) >> 60 > sum(abs(a) for _, a in self.terms):
                return Fraction(scaled, self.denominator << bits)
            bits *= 2

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Surd, int, Fraction, sympy.Expr)) and self.compare(other) == 0

    def __hash__(self) -> int:
        if self.is_rational:
            return hash(self.rational_part)
        # A term's square is the same however its root is written.
        square = self.denominator**2
        return hash(frozenset([a * abs(a) * r / square for r, a in self.terms]))

    def __lt__(self, other: Real) -> bool:
        return self.compare(other) < 0

    def __le__(self, other: Real) -> bool:
        return self.compare(other) <= 0

    def __gt__(self, other: Real) -> bool:
        return self.compare(other) > 0

    def __ge__(self, other: Real) -> bool:
        return self.compare(other) >= 0


Real: TypeAlias = int | Fraction | Surd


def surd(value: Real) -> Surd:
    if isinstance(value, Surd):
        return value
    if isinstance(value, sympy.Expr) and not value.is_Rational:
        squares = [(term**2, exact.compare(term, 0)) for term in sympy.Add.make_args(value)]
        if not all(square.is_Rational for square, _ in squares):
            raise ValueError("this is not a sum of square roots")
        return total(_root(square.p, square.q) * sign for square, sign in squares)
    return _multiple(value.numerator, value.denominator, 1)


def sqrt(value: int | Fraction) -> Surd:
    return _root(value.numerator, value.denominator)


def total(values: Iterable[Real], divisor: int = 1, counts: Iterable[int] | None = None) -> Surd:
    """The sum of the values, each taken its count of times, over a positive divisor."""
    surds = [surd(value) for value in values]
    denominator = math.lcm(*[value.denominator for value in surds])
    coefficients: dict[int, int] = {}
    for value, count in zip(surds, counts or repeat(1), strict=False):
        scale = denominator // value.denominator * count
        for radicand, coefficient in value.terms:
            coefficients[radicand] = coefficients.get(radicand, 0) + coefficient * scale
    return Surd(coefficients, denominator * divisor)


@lru_cache(maxsize=8192)
def _multiple(top: int, bottom: int, radicand: int) -> Surd:
    """Shared, and so is the sympy number that it becomes."""
    return Surd({radicand: top}, bottom)


@lru_cache(maxsize=8192)
def _root(top: int, bottom: int) -> Surd:
    if top == 0:
        return surd(0)
    outside, inside = _split_square(top * bottom)
    return Surd({inside: outside}, bottom)


def _split_square(number: int) -> tuple[int, int]:
    """(a, r) with number = a²·r, where r is 1 for a square and has no small square factor."""
    outside = inside = 1
    for prime in _PRIMES:
        if prime * prime * prime > number:
            break
        while number % prime == 0:
            number //= prime
            if inside % prime:
                inside *= prime
            else:
                outside, inside = outside * prime, inside // prime
    root = math.isqrt(number)
    return (outside * root, inside) if root * root == number else (outside, inside * number)


def _join_like_roots(coefficients: dict[int, int], denominator: int) -> tuple[dict[int, int], int]:
    """√r and √s are like terms exactly when r·s is a square, which needs no factoring."""
    joined: dict[int, Fraction] = {}
    candidates: dict[tuple[int, ...], list[int]] = {}
    for radicand, coefficient in sorted(coefficients.items()):
        earlier = candidates.setdefault(_residues(radicand), [])
        for other in earlier:
            root = math.isqrt(radicand * other)
            if root * root == radicand * other:
                joined[other] += Fraction(coefficient * root, other)
                break
        else:
            earlier.append(radicand)
            joined[radicand] = Fraction(coefficient)
    scale = math.lcm(*(value.denominator for value in joined.values()))
    return {r: int(value * scale) for r, value in joined.items()}, denominator * scale


@lru_cache(maxsize=8192)
def _residues(radicand: int) -> tuple[int, ...]:
    """Quadratic characters, which like roots share; they spare testing every pair."""
    return tuple(pow(radicand % prime, prime // 2, prime) for prime in _PRIMES[1:17])
