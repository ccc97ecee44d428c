from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmdrill.answers import Count, Number, Numbers, parse
from srmdrill.problems.grading import grade_problem
from srmdrill.problems.problem import Follow, Mistake, part
from srmdrill.render.text import plain
from srmdrill.subjects.clustering.hierarchy.merges import Merges
from srmdrill.subjects.clustering.kernel.surds import sqrt
from tests.marking import mark, problem_of

ROOT = Number(sqrt(17))
SINGLE = Mistake("single", Number(sqrt(10)), "That is the nearest pair.")


@pytest.mark.parametrize(
    ("typed", "status", "mistake", "score"),
    [
        ("√10", "wrong", "single", 0),
        ("3.16", "wrong", "single", 0),
        ("3.2", "wrong", "single", 0),
        ("3", "wrong", None, 0),
        ("4.1", "imprecise", None, Fraction(1, 2)),
        ("5", "correct", None, 1),
    ],
)
def test_statuses(typed, status, mistake, score):
    verdict = mark(ROOT, typed, mistakes=[SINGLE], also=[Number(5)])
    assert (verdict.status, verdict.mistake, verdict.score) == (status, mistake, score)


def test_a_mistake_comes_before_imprecise():
    close = Mistake("close", Number(Fraction("4.4")), "A slip.")
    assert mark(Number(Fraction("4.44")), "4.4", mistakes=[close]).mistake == "close"


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [("17 1/2", "35/2"), ("4,10", "4.10"), ("√20", "2*sqrt(5)"), ("12.37/3", "4.123333")],
)
def test_read_as(typed, read_as):
    assert mark(ROOT, typed).read_as == read_as


def test_feedback_keeps_the_key_back_when_a_prompt_asks_again():
    for typed in "4.1", "4,123x", "":
        assert not any(key in plain(mark(ROOT, typed).feedback.content) for key in ("17", "4.12."))


@pytest.mark.parametrize("typed", ["3-Apr", "04/03/2027", "2027-03-04", "Mar-50", "03. Apr"])
def test_a_date_is_named_as_the_cause(typed):
    assert "spreadsheet" in plain(mark(ROOT, typed).feedback.content)


TENFOLD = problem_of(
    part("a", "", ROOT, mistakes=[SINGLE]),
    part("b", "", Number(sqrt(2))),
    part(
        "c",
        "",
        answer=Number(10 * (sqrt(17) + sqrt(2))),
        follow=Follow(("a", "b"), lambda one, other: Number(10 * (one.value + other.value))),
    ),
)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        (["5", "1.41", "64.14"], "follow-through"),  # the key stands in for a right answer
        (["5", "1.41", "64.10"], "follow-through"),  # two places carried through
        (["√10", "√2", "45.70"], "follow-through"),
        (["3.16", "1.41", "10√10 + 10√2"], "follow-through"),  # more carried than was written
        (["5", "", "50 + 10√2"], "follow-through"),
        (["5", "1.41", "55.37"], "correct"),
        (["5", "1.41", "60"], "wrong"),
        (["4.12", "1.41", "55.30"], "wrong"),  # nothing earlier was wrong
    ],
)
def test_follow_through(typed, status):
    assert grade_problem(TENFOLD, typed)[2].status == status


@pytest.mark.parametrize("first", ["0", "2.5", "-"])
def test_an_earlier_answer_may_lead_nowhere(first):
    share = Follow(("a",), lambda count: Number(Fraction(12, count.value)))
    problem = problem_of(part("a", "", Count(3)), part("b", "", answer=Number(4), follow=share))
    assert grade_problem(problem, [first, "4.8"])[1].status == "wrong"


def test_typed_may_stop_short():
    assert [verdict.status for verdict in grade_problem(TENFOLD, ["4.12"])] == ["correct"]


HEIGHTS = Numbers.of([1, sqrt(2), 3, 5])
MERGES = Merges.of("ABCDE", [(0, 1), (2, 3), (0, 1, 4), range(5)])


@pytest.mark.parametrize(
    ("key", "typed", "score", "words"),
    [
        (HEIGHTS, "1, 2, 4, 5", "1/2", "step 2: it is √2 ≈ 1.41, not 2."),
        (HEIGHTS, "1, 1.41, 3", "3/4", "Step 4 is missing"),
        (HEIGHTS, "1, 1.4, 3, 5", "7/8", "rounded too far"),
    ],
)
def test_sequences_earn_credit_for_right_steps(key, typed, score, words):
    verdict = mark(key, typed)
    assert verdict.score == Fraction(score)
    assert words in plain(verdict.feedback.content)


def test_a_sequence_is_diagnosed_and_still_earns_credit():
    slip = Mistake("single", Numbers.of([1, sqrt(2), 2, 4]), "That is single linkage.")
    verdict = mark(HEIGHTS, "1, 1.41, 2, 4", mistakes=[slip])
    assert (verdict.status, verdict.mistake, verdict.score) == ("wrong", "single", Fraction(1, 2))
    assert "single linkage. The first wrong step is step 3" in plain(verdict.feedback.content)


KEYS = [
    ROOT, Count(3), HEIGHTS, MERGES, parse("point", "(1, 2)"), parse("partition", "AB|C"),
    parse("group", "AB"), parse("choice", "C"),
]  # fmt: skip
PIECES = [*"0129ABC.,;:=/^-+(){}√ ½²e", "sqrt", r"\frac", "and", "cluster"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_anything_typed_gets_a_verdict(typed):
    for key in KEYS:
        verdict = mark(key, typed)
        assert (verdict.read_as is None) == (verdict.status in ("blank", "unreadable"))
