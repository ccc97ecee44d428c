from fractions import Fraction

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.numbers.exact import decimal, places_needed
from srmdrill.subjects.clustering.kernel.surds import sqrt, surd, total

fractions = st.fractions(min_value=-50, max_value=50, max_denominator=12)
surds = st.lists(st.tuples(fractions, st.integers(0, 200)), max_size=4).map(
    lambda terms: total(sqrt(radicand) * coefficient for coefficient, radicand in terms)
)
BIG_PRIME = 2**127 - 1


@given(surds, surds)
def test_arithmetic_and_order_agree_with_sympy(a, b):
    x, y = a._sympy_(), b._sympy_()
    assert (a + b)._sympy_() == x + y
    assert (a * b)._sympy_() == sympy.expand(x * y)
    assert a.compare(b) == sympy.sign(x - y)


@given(surds)
def test_sympy_parses_the_text_to_the_same_value(a):
    assert sympy.sympify(str(a)) == a._sympy_()


def test_orders_values_that_floats_cannot_tell_apart():
    n = 10**20
    assert float(sqrt(n + 1) + sqrt(n - 1)) == float(2 * sqrt(n))
    assert sqrt(n + 1) + sqrt(n - 1) < 2 * sqrt(n)
    assert float(sqrt(n + 1) - sqrt(n)) == pytest.approx(5e-11, rel=1e-12)


def test_like_roots_are_found_without_factoring():
    long, short = sqrt(3 * BIG_PRIME**2), sqrt(3) * BIG_PRIME
    assert long == short
    assert hash(long) == hash(short)
    assert not long - short


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (Fraction(1, 8), "0.13"),
        (Fraction(-1, 8), "-0.13"),
        (Fraction(2675, 1000), "2.68"),
        (Fraction(-1, 1000), "0.00"),
        (sqrt(17), "4.12"),
        (sqrt(Fraction(1, 64) - Fraction(1, 10**40)), "0.12"),
        (sqrt(Fraction(1, 64) + Fraction(1, 10**40)), "0.13"),
        (sqrt(2 * 10**40), "141421356237309504880.17"),
    ],
)
def test_rounds_half_away_from_zero(value, text):
    assert decimal(value) == text


@pytest.mark.parametrize(
    ("value", "places"), [(0, 2), (Fraction(1, 10), 2), (Fraction(-1, 11), 3), (sqrt(2) / 999, 4)]
)
def test_small_keys_ask_for_two_significant_digits(value, places):
    assert places_needed(surd(value)) == places
