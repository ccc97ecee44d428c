"""An author's formulas mean what they would on paper, or are refused."""

import math
from fractions import Fraction
from random import Random

import pytest
from scipy import stats

from srmdrill import kit
from srmdrill.document import equations
from srmdrill.errors import InputError
from srmdrill.problems.formulas.bounded import Bounded, Estimated
from srmdrill.problems.formulas.reading import FormulaReader
from tests.equations import false_equations
from tests.problems.random_formulas import NAMES, scrambled, sound

VALUES = dict(zip(NAMES, (2, 3, 5, 7, 11, 13), strict=True))


def reader(values=VALUES, kind=Bounded):
    named = {name: kit.let(rf"\text{{{name.upper()}}}", value) for name, value in values.items()}
    named["x"] = kit.column("x_i", [1, 2, 6])
    return FormulaReader(named, named.get, kind)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("ab", 11),
        ("a b", 6),
        ("ln2", 13),
        ("ln(2)", math.log(2)),
        ("e", 5),
        ("2e", 10),
        ("2e3", 2000),
        ("e^2", 25),
        ("n(n - 1)", 42),
        ("-a^2", -4),
        ("-2^2", -4),
        ("a^b^2", 512),
        ("a**-1", 0.5),
        ("12/a/b", 2),
        ("b² − a × n", -5),
        ("5% * n", 0.35),
        ("2pi", math.tau),
        ("round(2.5) + round(-0.125, 2)", 2.87),
        ("sum((x - mean(x))^2) / (count(x) - 1)", 7),
        ("max(x) - min(a, b) + x[2]", 6),
        ("1.005^360", 1.005**360),
        ("t_table(n, 0.025)", round(stats.t.isf(0.025, 7), 4)),
        ("z_table(0.05)", round(stats.norm.isf(0.05), 3)),
        ("chi_square_table(b, 0.01)", round(stats.chi2.isf(0.01, 3), 3)),
        ("normal_cdf(a)", stats.norm.cdf(2)),
    ],
)
def test_a_formulas_value(text, value):
    assert float(reader().formula(text).value) == pytest.approx(value, rel=1e-12)


def test_e_is_eulers_only_under_a_power_and_where_no_name_is_e():
    assert reader({"a": 2}).formula("e^-a").close == pytest.approx(math.exp(-2))
    with pytest.raises(InputError, match=r"exp\(1\)"):
        reader({"a": 2}).formula("a + e")


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("ba", "write b*a"),
        ("ln3", "write ln(3)"),
        ("sqrt a", "write sqrt("),
        ("N", "Did you mean n?"),
        ("e^a", "exp(x)"),
        ("2e-3", "2*e - 3"),
        ("1/2a", "under the /"),
        ("a/n(n - 1)", "under the /"),
        ("a^2b", "where a power ends"),
        ("max(1,000, a)", "no comma"),
        ("a⁴", "x^4"),
        ("{{ a }} + 1", "bare names"),
        ("y = a", "right side"),
        ("(a + b", "brackets"),
        ("a +", "ends too soon"),
        ("x[4]", "x[1] to x[3]"),
        ("mean(a)", "list"),
        ("t_table(0.025)", "t_table(df, tail)"),
        ("__import__('os')", "cannot be read"),
        ("a + " * 100, "300 characters"),
        ("-" * 200 + "a", "60 deep"),
        ("1e999999", "past 10^30"),
    ],
)
def test_what_has_no_reading_or_two_is_refused(text, cure):
    with pytest.raises(InputError) as refusal:
        reader().formula(text)
    assert cure in str(refusal.value)


@pytest.mark.parametrize(
    "text", ["1/(0.1 + 0.2 - 0.3)", "1/(ln(4) - 2ln(2))", "9^9^9^9", "ln(0)", "t_table(2.5, 0.1)"]
)
@pytest.mark.parametrize("kind", [Bounded, Estimated])
def test_a_formula_with_no_value(text, kind):
    with pytest.raises(kit.Undefined):
        _ = reader(kind=kind).formula(text).value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("sqrt(a)^2", 2),
        ("ln(4) - 2ln(2)", 0),
        ("(10^15 + 0.1) - 10^15", Fraction(1, 10)),
        ("(-8)^(1/3)", -2),
        ("round(1.005, 2)", Fraction(101, 100)),
    ],
)
def test_an_estimate_is_right_where_floats_are_not(text, value):
    assert reader(kind=Estimated).formula(text).value == value


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("1 < a < b <= 3", True),
        ("0.1 + 0.2 = 0.3", True),
        ("x > 1", False),
        ("a ≠ 2 and 1/(a - 2) > 0", False),
        ("a > b and b > n or n == 7", True),
    ],
)
def test_a_condition(text, holds):
    assert reader().condition(text).holds() == holds


def test_a_sound_formula_agrees_with_floats_and_its_working_is_true():
    random, checked = Random(0), 0
    for _ in range(300):
        text, in_floats = sound(random, 3)
        try:
            expected = in_floats(VALUES)
            term = kit.let("y", reader().formula(text))
            value = float(term.value)
        except (ArithmeticError, ValueError):
            continue
        assert value == pytest.approx(expected, rel=1e-9, abs=1e-9), text
        assert reader(kind=Estimated).formula(text).close == pytest.approx(value, rel=1e-9), text
        assert not false_equations([equations([kit.line(term)])]), text
        checked += 1
    assert checked > 200


def test_any_text_is_read_or_refused():
    random, read = Random(0), 0
    for _ in range(1500):
        try:
            _ = reader({**VALUES, "a": Fraction(-1, 3)}).formula(scrambled(random)).close
            read += 1
        except (InputError, kit.Undefined):
            pass
    assert read > 50
