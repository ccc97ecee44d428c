"""Comparing and rounding sympy values, where sympy's own `==` would mislead."""

from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational, erf, exp, log, sqrt, sympify

from srmdrill.numbers import exact
from srmdrill.numbers.chance import to_places
from srmdrill.numbers.exact import as_float, compare, decimal, places_for, within


@pytest.mark.parametrize(
    ("one", "other", "sign"),
    [
        (log(6), log(2) + log(3), 0),
        (1 / (1 + sqrt(2)), sqrt(2) - 1, 0),
        (sqrt(3 + 2 * sqrt(2)), 1 + sqrt(2), 0),
        (exp(1) / (1 + exp(1)), 1 / (1 + exp(-1)), 0),
        (sqrt(2) + Rational(1, 10**100), sqrt(2), 1),
        (sqrt(10**40 + 1), 10**20, 1),
    ],
)
def test_equal_values_compare_equal_however_they_are_written(one, other, sign):
    assert (compare(one, other), compare(other, one)) == (sign, -sign)


@given(st.decimals(-(10**6), 10**6, places=5), st.integers(-2, 4))
def test_rounding_is_half_away_from_zero(number, places):
    expected = number.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
    assert Decimal(decimal(Fraction(number), places)) == expected


@given(st.fractions(0, 10**4, max_denominator=10**4), st.fractions(-99, 99, max_denominator=99))
def test_roots_and_their_multiples_have_the_form_that_sympy_gives(number, scale):
    root, expected, scale = exact.sqrt(number), sqrt(Rational(number)), Rational(scale)
    assert root == expected
    assert exact.times(scale, root) == exact.times(root, scale) == scale * expected
    assert exact.times(root, root) == Rational(number)


SCALES = st.fractions(-99, 99, max_denominator=99).map(Rational)
ROOTS = st.builds(lambda scale, number: scale * sqrt(number), SCALES, st.integers(1, 300))


@given(ROOTS, ROOTS, st.integers(-4, 4))
def test_the_short_ways_with_roots_end_where_sympy_does(one, other, power):
    assert exact.times(one, other) == one * other
    assert exact.total([one, other, 3]) == one + other + 3
    assert exact.written(one) == str(one)
    assert sympify(exact.written(total := one - other - log(2) / 3 - 1)) == total
    if other:
        assert exact.over(one, other) == one / other
        assert exact.over(1 + one, other) == (1 + one) / other
        assert exact.raised(other, Rational(power)) == other**power
        assert exact.ln(abs(other)) == log(abs(other))


@given(st.floats(-1e9, 1e9) | st.fractions(max_denominator=200), st.integers(-2, 4))
def test_drawn_values_are_rounded_as_fractions_are(value, places):
    assert to_places(value, places) == round(Fraction(value), places)


def test_a_half_that_is_written_with_roots_rounds_as_a_half():
    assert decimal((sqrt(3 + 2 * sqrt(2)) - sqrt(2)) / 8) == "0.13"


def test_terms_that_cancel_keep_their_digits():
    assert as_float(sqrt(10**20 + 1) - 10**10) == pytest.approx(5e-11)


def test_a_float_keeps_its_digits_however_small_and_a_hidden_zero_is_zero():
    assert as_float(sqrt(10**200 + 1) - 10**100) == pytest.approx(5e-101, rel=1e-14, abs=0)
    assert as_float((1 + erf(-10 / sqrt(2))) / 2) == pytest.approx(7.619853e-24, rel=1e-6, abs=0)
    assert as_float(log(6) - log(2) - log(3)) == 0


def test_what_is_real():
    assert exact.is_real(6 - log((erf(7 / sqrt(2)) + 1) / 2) / log(50))
    unreal = [1 + sqrt(-2), log(-2), log(0), Rational(-8) ** Rational(1, 3)]
    assert not any(map(exact.is_real, unreal))


def test_the_edge_of_a_band_is_outside_it():
    assert not within(sqrt(2) + Rational(1, 100), sqrt(2), Fraction(1, 100))


@pytest.mark.parametrize(
    ("number", "places"), [(12345, -2), (1, 2), (Fraction(1, 1000), 5), (0, 2)]
)
def test_the_place_of_the_third_figure(number, places):
    assert places_for(number, 3) == places
