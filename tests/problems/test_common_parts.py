"""The parts that the kit builds whole: a test's verdict, the best candidate, and a ranking."""

from fractions import Fraction

import pytest
from scipy import stats

from srmdrill import kit
from srmdrill.problems.grading import grade_problem
from srmdrill.render.text import plain


def status(part, typed):
    (verdict,) = grade_problem(kit.problem("", [], [part], []), [typed])
    return verdict.status


@pytest.mark.parametrize("df", [1, 4])
@pytest.mark.parametrize(
    ("p", "words"),
    [
        (0.004, "Reject at 0.005"),
        (0.006, "Reject at 0.01, but not at 0.005"),
        (0.024, "Reject at 0.025, but not at 0.01"),
        (0.049, "Reject at 0.05, but not at 0.025"),
        (0.051, "Do not reject at 0.05"),
    ],
)
def test_a_chi_square_verdict_agrees_with_the_p_value(df, p, words):
    statistic = kit.let("Q", kit.to_places(stats.chi2.isf(p, df), 3))
    asked, _ = kit.significance.chi_square_test("level", "", statistic, kit.let("df", df))
    (part,) = kit.problem("", [], [asked], []).parts
    assert plain(part.options[part.answer.index].content) == words


def test_scores_that_tie_are_both_best_though_their_floats_differ():
    scores = [
        kit.as_term(Fraction("0.1")) + Fraction("0.2"),
        *kit.column("", kit.data([0.3, 1], 1)),
    ]
    assert scores[0].close != scores[1].close
    asked = kit.ask_best("best", "", scores, ["P", "Q", "R"])
    assert [status(asked, letter) for letter in "ABC"] == ["correct", "correct", "wrong"]


def test_names_that_tie_can_be_ranked_either_way():
    part = kit.ranking("order", "", ["P", "Q", "R"], [2, 1, 2], [])
    orders = ["Q < P < R", "Q < R < P", "P < Q < R"]
    assert [status(part, each) for each in orders] == ["correct", "correct", "wrong"]


def test_a_part_works_out_only_as_many_slips_as_are_needed():
    worked = []

    def slips():
        for value in (5, 6, 7, 6):
            worked.append(value)
            yield kit.number_mistake(f"slip-{len(worked)}", value, "is wrong.")

    part = kit.part("x", "Calculate it.", kit.Number(5), mistakes=slips)
    assert worked == []
    assert part.mistakes and worked == [5, 6]  # the first is the key
    assert [mistake.answer.value for mistake in part.mistakes] == [6, 7]
    assert part.mistakes and worked == [5, 6, 7, 6]
    assert not kit.part("x", "Calculate it.", kit.Number(5), mistakes=lambda: ()).mistakes
