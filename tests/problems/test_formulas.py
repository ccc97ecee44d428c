"""One formula gives the key, its precision, the working, the slips and the follow-through."""

import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from srmdrill import kit
from srmdrill.problems.formulas.terms import Undefined
from srmdrill.problems.grading import grade_problem
from srmdrill.problems.options import with_options
from srmdrill.render.text import blocks_text, plain
from tests.marking import mark

MISTAKES = {"wrong-df": "took n − 1.", "no-root": "left out the root.", "used-z": "used z."}


def interval():
    n, rss, sxx = kit.let("n", 12), kit.let("RSS", 2200), kit.let("S_{xx}", 30)
    df = kit.let("df", n - 2)
    variance = kit.let("s^2", rss / df)
    error = kit.let("SE", kit.sqrt(variance / sxx))
    t = kit.let("t", kit.t_table(df, Fraction("0.025")))
    ends = kit.let("L", 9 - t * error), kit.let("U", 9 + t * error)
    return kit.problem(
        "",
        [],
        [kit.ask("error", "", error), kit.ask("interval", "", ends, kit.Interval.of)],
        [kit.calculation("Error", "", error), kit.calculation("Ends", "", *ends)],
        MISTAKES,
        {
            "wrong-df": {df: n - 1},
            "no-root": {error: variance / sxx},
            "used-z": {t: kit.z_table(Fraction("0.025"))},
        },
    )


def working(problem):
    return blocks_text([block for step in problem.working() for block in step.work])


def test_the_key_is_a_sympy_value_and_its_line_keeps_the_written_order():
    assert interval().parts[0].answer.value == sympy.sqrt(sympy.Rational(22, 3))
    assert "SE = √(s²/Sₓₓ) = √(220/30) ≈ 2.7080" in working(interval())


def test_a_slip_shows_only_in_the_parts_that_depend_on_it():
    codes = [[each.code for each in part.mistakes] for part in interval().parts]
    assert codes == [["wrong-df", "no-root"], ["wrong-df", "no-root", "used-z"]]


def test_slips_are_worked_out_only_for_a_wrong_answer_and_only_once():
    seen = []
    x = kit.let("x", 5)
    y = kit.let("y", x + 1)
    asked = kit.ask("y", "", y, lambda numbers: seen.append(numbers[0].value) or numbers[0])
    problem = kit.problem("", [], [asked], [], {"doubled": "doubled it."}, {"doubled": {y: 2 * x}})
    assert grade_problem(problem, ["6"])[0].status == "correct"
    assert seen == [6]
    assert [grade_problem(problem, [typed])[0].mistake for typed in ("10", "7")] == [
        "doubled",
        None,
    ]
    assert seen == [6, 10]


def test_the_working_holds_only_what_is_asked():
    first = kit.replace(interval(), parts=interval().parts[:1])
    assert [step.title for step in first.working()] == ["Error"]


@pytest.mark.parametrize(
    ("typed", "statuses"),
    [
        (["2.71", "(2.97, 15.0)"], ["correct", "correct"]),
        (["sqrt(22/3)", "9 ± 6.034"], ["correct", "correct"]),
        (["2.708", "from 15.03 to 2.966"], ["correct", "correct"]),
        (["3", "(2.316, 15.68)"], ["wrong", "follow-through"]),
        (["", "(2.316, 15.68)"], ["blank", "wrong"]),
        (["2.7", "(3, 15)"], ["correct", "imprecise"]),
        (["-1e90", "(1, 2)"], ["wrong", "wrong"]),
    ],
)
def test_marks(typed, statuses):
    assert [each.status for each in grade_problem(interval(), typed)] == statuses


def test_a_table_value_may_be_as_printed_or_exact():
    error = math.sqrt(22 / 3)
    for t in (2.2281, 2.228, stats.t.isf(0.025, 10)):
        typed = ["", f"({9 - t * error:.3g}, {9 + t * error:.3g})"]
        assert grade_problem(interval(), typed)[1].status == "correct"
    key = kit.number(kit.normal_cdf(Fraction("-1.234")))
    assert {mark(key, text).status for text in ("0.1093", "0.1086", key.text)} == {"correct"}


def test_carrying_a_rounded_answer_forward_is_told_apart_from_a_wrong_method():
    b = kit.let("b", Fraction(100449, 100000))
    rest = kit.let("c", 60 - b * 50)
    problem = kit.problem("", [], [kit.ask("b", "", b), kit.ask("c", "", rest)], [])
    first, second = grade_problem(problem, ["1.00", "10.0"])
    assert (first.status, second.status) == ("correct", "imprecise")
    assert "four or more figures" in plain(second.feedback.content)


ROUNDINGS = [lambda x: round(x, 4), lambda x: float(f"{x:.4g}"), lambda x: x]


@given(
    st.decimals("-6", "9", places=3),
    st.decimals("-0.2", "0.2", places=4),
    st.integers(1, 40),
    st.lists(st.sampled_from(ROUNDINGS), min_size=4, max_size=4),
    st.booleans(),
)
def test_careful_work_is_right_and_three_percent_out_is_wrong(b0, b1, x, rounds, is_logit):
    eta = kit.let("a", Fraction(b0)) + kit.let("b", Fraction(b1)) * x
    key = kit.number(kit.exp(eta) / (1 + kit.exp(eta)) if is_logit else kit.exp(eta))
    assume(key.precision.suits(key.value))
    mean = rounds[2](math.exp(rounds[1](float(b0) + rounds[0](float(b1) * x))))
    result = mean / rounds[3](1 + mean) if is_logit else mean
    assert {mark(key, f"{result:{form}}").status for form in (".3g", ".8f")} == {"correct"}
    assert {mark(key, f"{float(key) * by:.8f}").status for by in (0.97, 1.03)} == {"wrong"}


def test_a_draw_is_unfair_where_large_terms_cancel():
    gap = kit.let("g", kit.let("a", kit.sqrt(10001)) - 100)
    assert not kit.problem("", [], [kit.ask("g", "", gap)], []).fair
    assert mark(kit.number(gap), f"{gap.close * 1.03:.9f}").status == "wrong"


@pytest.mark.parametrize("typed", ["12,345", "12345.7", "$12,346", "1.23e4"])
def test_a_large_answer_may_have_a_comma(typed):
    assert mark(kit.number(Fraction("12345.678")), typed).status == "correct"


@pytest.mark.parametrize(
    "formula",
    [
        lambda: kit.sqrt(kit.let("", -1)),
        lambda: kit.ln(0),
        lambda: kit.exp(1000),
        lambda: 1 / (kit.let("", Fraction("0.1")) + Fraction("0.2") - Fraction("0.3")),
    ],
)
def test_a_formula_with_no_value_says_so(formula):
    with pytest.raises(Undefined):
        kit.number(formula())


def test_two_slips_with_one_value_are_both_named():
    x = kit.let("x", 2)
    y = kit.let("y", x + 1)
    described = {"doubled": "doubled it.", "squared": "squared it."}
    slips = {"doubled": {y: 2 * x}, "squared": {y: x**2}}
    problem = kit.problem("", [], [kit.ask("y", "", y)], [], described, slips)
    offered = with_options(problem, "choice", ["1.00", "2.00", "3.00", "4.00", "5.00"])
    for verdict in (*grade_problem(problem, ["4"]), *grade_problem(offered, ["D"])):
        feedback = plain(verdict.feedback.content)
        assert all(word in feedback for word in ("More than one", "doubled", "squared"))


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (kit.Direction.of([Fraction(3, 5), Fraction(-4, 5)]), "(-0.6, 0.8)", "(0.6, 0.8)"),
        (kit.Subset.of(["Age", "Prior claims", "X3"], [0, 1]), "prior claims, age", "Age"),
        (kit.Subset.of(["Age", "X3"], []), "none", "all"),
        (kit.Ranking.by(["I", "II", "III"], [5, 1, 3]), "I > III > II", "I < III < II"),
    ],
)
def test_the_newer_kinds_read_and_mark_themselves(key, right, wrong):
    statuses = [mark(key, text).status for text in (key.text, right, wrong)]
    assert statuses == ["correct", "correct", "wrong"]


def test_a_formula_with_no_names_is_written_once():
    share = kit.as_term(12) / 20
    line = kit.line(kit.let("G", 2 * share * (1 - share)))
    assert plain([line]).count("=") == 2


def test_a_wrong_option_is_not_named_twice():
    feedback = kit.mistake(MISTAKES, "used-z", kit.Choice(1)).feedback
    assert plain(feedback.content) == "That is what you would get if you used z."


@pytest.mark.parametrize("month", range(13))
def test_sines_and_cosines_take_radians(month):
    angle = 2 * kit.PI * month / 12
    wave = 3 * kit.sin(angle) + kit.cos(angle)
    expected = 3 * math.sin(math.pi * month / 6) + math.cos(math.pi * month / 6)
    assert [float(wave.value), wave.close] == pytest.approx([expected] * 2)


def test_a_rows_decimals_are_padded_alike_and_a_hidden_one_tells_nothing():
    x = kit.column("x_i", kit.data([0.3, 0.22, -1, 0.125], 3))
    assert kit.across(x, hidden=[x[3]]).header[1:] == ("0.30", "0.22", "−1.00", "?")


@pytest.mark.parametrize(
    ("key", "typed", "status"),
    [
        ("123.456", "123,456", "unreadable"),  # a decimal comma, or a thousand times too much
        ("123456", "123,456", "correct"),
        ("999.8", "1,000", "correct"),
        ("5.14", "5.1", "imprecise"),
        ("514", "510", "imprecise"),
        ("-51400", "-51,000", "imprecise"),
        ("514", "520", "wrong"),
        ("515", "500", "wrong"),
        ("9", "9 d.f.", "correct"),
    ],
)
def test_figures_are_marked_alike_at_any_size(key, typed, status):
    assert mark(kit.number(Fraction(key)), typed).status == status


def test_a_percentage_under_one_is_not_a_hundred_times_itself():
    key = kit.number(Fraction("0.8"), percent=True)
    statuses = [mark(key, typed).status for typed in ("0.8", "0.8%", "80%")]
    assert statuses == ["correct", "correct", "wrong"]


@pytest.mark.parametrize("absurd", ["99991", "1e9", "1e100", "0", "-3"])
@pytest.mark.parametrize(
    "later",
    [lambda df: kit.chi_square_table(df, Fraction("0.05")), lambda df: (df / (df + 1)) ** df],
)
def test_an_absurd_answer_is_carried_forward_without_harm(later, absurd):
    df = kit.let("df", 3)
    parts = [kit.ask("df", "", df), kit.ask("later", "", kit.let("c", later(df)))]
    verdicts = grade_problem(kit.problem("", [], parts, []), [absurd, "123"])
    assert [verdict.status for verdict in verdicts] == ["wrong", "wrong"]


def test_feedback_on_named_things_opens_a_sentence_and_keeps_their_case():
    slip = kit.mistake({"all": "kept all."}, "all", kit.Subset.of(["age", "x"], [0, 1]))
    assert plain(slip.feedback.content).startswith("The answer “age and x” is what")
