from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.answers import Number, Numbers, Point, parse
from srmdrill.errors import Unreadable
from srmdrill.numbers.exact import decimal
from srmdrill.subjects.clustering.kernel.surds import sqrt, total
from tests.marking import cases, mark

TYPED = {
    ("number", "sqrt(17)"): {
        "correct": r"""sqrt17 ¦ √17 ¦ 17^.5 ¦ 17**(1/2) ¦ $\sqrt{17}$ ¦ 4.12 ¦ 4.1231 ¦ d = 4.12
            ¦ √17 ≈ 4.12 ¦ 4.12. ¦ 4,12 ¦ SQRT(17) ¦ sqrt 17 ¦ root(17) ¦ ~4.12 ¦ =SQRT(17)
            ¦ d(A,B) = √(4² + 1²) = √17 ¦ \sqrt{17} \approx 4.12 ¦ ４．１２ ¦ 17^½ ¦ 289^(1/4)
            ¦ \(\sqrt{17}\) ¦ about 4.12 ¦ 4.12 units ¦ 4.123... ¦ √17 (≈ 4.12) ¦ 4.123 ≈ 4.1
            ¦ The answer is 4.12 ¦ square root of 17 ¦ Sqrt[17] ¦ sqrt(17.0) ¦ 4.12 (2 dp)
            ¦ \boxed{\sqrt{17}} ¦ max(3, √17) = √17 ¦ "4.12" ¦ d² = d² = 4.12 ¦ approx. 4.12
            ¦ 17^{1/2} ¦ 70.0^(1/3) ¦ d_{AB} = 4.12 ¦ d = ~4.12""",
        "imprecise": "4.1 ¦ 4,1 ¦ d ≈ 4.1",
        "wrong": "4.16 ¦ 33/8 ¦ 17 ¦ 4 ¦ 4.10 ¦ 4.2 ¦ 70^(1/3) ¦ 33/8 = 4.125 ¦ sqrt(16+√2)",
        "unreadable": r"""nan ¦ inf ¦ sqrt( ¦ 4,123 ¦ 17^1/2 ¦ √17 = 4.2 ¦ 17 = 4.12 ¦ 4.12 or 5
            ¦ d = 4 or d = 4.12 ¦ 4.12k ¦ 4.12 million ¦ d > 4.12 ¦ d <= 4.12 ¦ sqrt(-17) ¦ 4.1.2
            ¦ √17 (4.22) ¦ root(17,2) ¦ \sqrt[5]{17} ¦ __import__('os') ¦ (4,12) ¦ 4 12 ¦ . ¦ -
            ¦ 4.12 = ¦ 4.12, 5""",
        "blank": " ",
    },
    ("number", "2*sqrt(5)"): {
        "correct": r"""2√5 ¦ 2 sqrt 5 ¦ sqrt(20) ¦ 10/sqrt(5) ¦ 2×√5 ¦ 2 x sqrt5 ¦ 2\cdot\sqrt5
            ¦ √2√10 ¦ \dfrac{10}{\sqrt{5}} ¦ 2\left(\sqrt{5}\right) ¦ 2 * 2.236 ¦ √5+√5 ¦ 2root5""",
        "wrong": "2√7 ¦ 2",
    },
    ("number", "1+sqrt(2)"): {
        "correct": "sqrt(3+2sqrt(2)) ¦ 1/(√2-1) ¦ (2+√8)/2 ¦ (√2−1)⁻¹ ¦ (17+12√2)^(1/4)",
    },
    ("number", "1+sqrt(2)+sqrt(3)"): {"correct": "√(6+2√2+2√3+2√6) ¦ 4/(2+√2-√6)"},
    ("number", "2"): {"correct": r"8^(1/3) ¦ ∛8 ¦ \sqrt[3]{8} ¦ -∛(-8) ¦ two ¦ 6÷3 ¦ ∛(2√2)√2"},
    ("number", "157/4"): {
        "correct": "39 1/4 ¦ 39¼ ¦ 39 ¼ ¦ 39,25 ¦ 314/8 ¦ 157⁄4 ¦ 39\xa01/4 ¦ 39¹⁄₄ ¦ 39\\frac14"
        "¦ WCSS = 157/4 = 39.25 ¦ 39 and 1/4 ¦ 39+1/4 ¦ $39.25",
        "imprecise": "39.3 ¦ 39.2",
        "wrong": "39/4 ¦ 39 - 1/4 ¦ 39",
        "unreadable": "39 (1/4) ¦ 38 5/4 ¦ 3-Apr ¦ 04/03/2027 ¦ 4/3/27 ¦ 2027-03-04 ¦ #DIV/0!",
    },
    ("number", "-157/4"): {"correct": "-39 1/4 ¦ −39¼ ¦ –39.25 ¦ - 39.25"},
    ("number", "1505/6"): {
        "correct": r"\frac{1505}{6} ¦ 250.83 ¦ 250.84 ¦ 1 505/6",
        "imprecise": "250.8",
        "wrong": "251 ¦ 250.82",
    },
    ("number", "1/8"): {"correct": "0.12 ¦ 0.13 ¦ .125 ¦ 0,125 ¦ 2^-3 ¦ ⅛", "wrong": "0.14"},
    ("number", "1/23"): {"correct": "0.043 ¦ 0.044", "imprecise": "0.04", "wrong": "0.0 ¦ 0.05"},
    ("number", "0"): {"correct": "0 ¦ 0.00 ¦ -0 ¦ 0.00999999999999999999", "wrong": "0.01 ¦ -.01"},
    ("number", "-25"): {"correct": "-5^2 ¦ −25 ¦ -5²", "wrong": "25 ¦ (-5)^2"},
    ("number", "2469/2"): {
        "correct": "1,234.5 ¦ 1.2345e3 ¦ 1 234.5 ¦ 1.234,5 ¦ 1\u2009234,500 ¦ 1'234.5 ¦ 1{,}234.5"
        "¦ 1.2345×10³ ¦ 1.2345E+03",
        "unreadable": "1,250 ¦ 12,34.5",
    },
    ("number", "sqrt(2)/2"): {
        "correct": "1/sqrt(2) ¦ ½√2 ¦ (1/2)√2 ¦ √2/2 ¦ 1/2*√2",
        "unreadable": f"1/2sqrt(2) ¦ 1/2 √2 ¦ 9^9^9 ¦ 1/0 ¦ 0^-1 ¦ 1e999999999 ¦ {'9' * 301}"
        f"¦ {'(' * 13}1{')' * 13} ¦ (√2+√3+√5+√7+√11+√13)^199",
    },
    ("count", "3"): {
        "correct": "3 ¦ 3.0 ¦ 3 clusters ¦ K=3 ¦ three ¦ Three clusters. ¦ 6/2 ¦ run 3",
        "wrong": "2 ¦ 3.001 ¦ 2.5 ¦ √10",
        "unreadable": "3 or 4 ¦ 3 or more ¦ many",
    },
    ("point", "(3/2, 4)"): {
        "correct": r"""(1.5, 4) ¦ 3/2, 4 ¦ (1,5; 4) ¦ (1.5,4) ¦ 1.5 4 ¦ [1.5, 4] ¦ (1 1/2, 4)
            ¦ x = 1.5, y = 4 ¦ (x, y) = (1.5, 4) ¦ centroid: (3/2, 4) = (1.5, 4) ¦ c(1.5, 4)
            ¦ \left(\frac{3}{2}, 4\right) ¦ (1,5, 4) ¦ <1.5, 4> ¦ (sqrt(9)/2, 4) ¦ (x=1.5, y=4)
            ¦ ((1+2)/2, (3+5)/2) ¦ (3/2), (4) ¦ C1 = (1.5, 4) ¦ (3/2 = 1.5, 4) ¦ ≈ (1.50, 4.00)
            ¦ 1.5 and 4 ¦ c(x) = (1.5, 4) ¦ (1,5 ; 4,0) ¦ (1.5 , 4)
            ¦ y = 4, x = 1.5 ¦ (X2=4, X1=1.5) ¦ x_2 = 4; x_1 = 1,5 ¦ x₂ = 4, x₁ = 3/2""",
        "wrong": "(4, 1.5) ¦ (1,5) ¦ (1.5, 4.1) ¦ y = 1.5, x = 4 ¦ x2 = 1.5, x1 = 4",
        "unreadable": "(1,5,4) ¦ 1.5 ¦ (1.5, 4, 0) ¦ (1.5, ) ¦ (1, 4) = (1.5, 4) ¦ (1.5, 4 ¦ ()",
    },
    ("point", "(4/3, -100)"): {"correct": "1.33,-100 ¦ 4/3 -100", "imprecise": "(1.3, -100)"},
    ("number", "11/4"): {
        "correct": "3 - 1/4 ¦ 11·(1/4) ¦ 0.25·11 ¦ 0.25*(11)",
        "unreadable": "2-3/4 ¦ 3-1/4 ¦ 2·75 ¦ 2.74(9)",
    },
    ("point", "(1, 250)"): {"correct": "(1,250) ¦ 1 250"},
    ("numbers", "1, sqrt(2), 5/2"): {
        "correct": """1, 1.41, 2.5 ¦ 1 1.41 2.5 ¦ 1; 1,41; 2,5 ¦ 1, 1,41, 2,5 ¦ 1,√2,2 1/2
            ¦ heights: 1, √2 ≈ 1.41, and 2.5 ¦ 1 -> 1.41 -> 2.5 ¦ [1, 1.41, 2.5] ¦ 1\n1.41\n2.5
            ¦ h1 = 1, h2 = 1.41, h3 = 2.5 ¦ 1, 1.41 and 2.5 ¦ {1, 1.41, 2.5}
            ¦ h3 = 2.5, h1 = 1, h2 = 1.41 ¦ d34 = 1, d12 = 1.41, d13 = 2.5""",
        "imprecise": "1, 1.4, 2.5",
        "wrong": "1, 1.41 ¦ 1 ¦ 1, 2, 2.5",
        "unreadable": "1, 1.41, 2.5, 3 ¦ 1, x, 2.5 ¦ 1,,2.5",
    },
}


@pytest.mark.parametrize(("key", "typed", "status"), cases(TYPED))
def test_typed_numbers(key, typed, status):
    verdict = mark(key, typed)
    assert verdict.status == status, verdict
    if verdict.read_as:
        assert mark(key, verdict.read_as).status == status


surds = st.lists(
    st.tuples(st.fractions(-50, 50, max_denominator=12), st.integers(1, 200)), max_size=6
).map(lambda terms: total(sqrt(radicand) * factor for factor, radicand in terms))


@given(st.lists(surds, min_size=2, max_size=4))
def test_keys_read_back(values):
    for key in Number(values[0]), Point.of(values), Numbers.of(values):
        assert parse(key.kind, key.text) == key
        assert mark(key, key.text).status == "correct"


@given(surds)
def test_a_rounded_key_is_right_and_a_near_fraction_is_not(value):
    key = Number(value)
    assert mark(key, decimal(value, key.precision.places)).status == "correct"
    assert mark(key, str(value + Fraction(1, 10**30))).status == "wrong"


@pytest.mark.parametrize(("kind", "text"), [("count", "2.5"), ("point", "4"), ("number", "")])
def test_a_key_must_be_of_its_kind(kind, text):
    with pytest.raises(Unreadable):
        parse(kind, text)


@pytest.mark.parametrize("model", ["7", "5/2", "7/4", "-119/12", "3/20"])
def test_a_near_value_is_exactly_as_round_as_its_model(model):
    model = Fraction(model)
    for target in (step / 7 for step in range(-40, 40)):
        value = Fraction(Number(model).resembling(target)).limit_denominator(1000)
        assert value.denominator == model.denominator
        assert abs(value - target) <= 3 / model.denominator
