"""Whichever scale an author keys a percentage on, no right student is marked wrong."""

from decimal import Decimal

import pytest
import tomli
from msgspec.structs import replace

from srmdrill.errors import InputError
from srmdrill.problems.grading import grade_problem
from srmdrill.sets.generator import issue_all
from srmdrill.sets.own_questions import read_entry
from tests.commands import srmdrill
from tests.export import course_sites

ASKS = 'question = "Of 2000 policies, {{ a }} lapse. What percentage lapse?"\n'
DRAWN = ASKS + "draw.a = { pick = [937] }\n"  # 46.85%
SLIP = '\nmistakes = [{ answer = "1 - a / 2000", feedback = "Those stay." }]'


def posed(entry, markup=True, style="open"):
    slot = read_entry(tomli.loads(entry, parse_float=Decimal), markup)
    return next(issue_all([replace(slot, style=style)], seed=1))


def verdict(entry, typed, markup=True):
    return grade_problem(posed(entry, markup).issued.pose().problem, [typed])[0]


def stated(question, answer):
    return f'question = "{question}"\nanswer = "{answer}"\n'


@pytest.mark.parametrize(
    ("entry", "cure"),
    [
        (stated("What percentage lapse?", "0.4685"), 'answer = "46.85%"'),
        (stated("Find the rate. Give it as a %.", "0.004"), 'answer = "0.4%"'),
        (stated("Find the percentage.", "(0.4, 0.5)") + 'kind = "interval"', 'answer = "40, 50"'),
        (stated("What is the probability of a lapse?", "46.85"), "Divide it"),
        (DRAWN + 'answer = "a / 2000"', "times_100 = true"),
        (ASKS + 'draw.a = [0, 1]\nanswer = "a / 2000"', "times_100 = true"),
        (DRAWN + 'answer = "100 / a"', "times_100 = true"),
        (DRAWN + 'answer = "exp(a / 1000) - 1"', "times_100 = true"),
        (DRAWN.replace("percentage", "proportion") + 'answer = "100 * a / 2000"', "Divide it"),
        (
            'question = "Give each answer in percent."\nlet.p = 0.4\n'
            'part = [{ question = "Find p.", answer = "p" }]',
            "part 1: .*times_100 = true",
        ),
    ],
)
def test_a_key_that_may_be_on_the_other_scale_is_refused_with_its_cure(entry, cure):
    with pytest.raises(InputError, match=f"{cure}.*times_100 = false"):
        posed(entry)


@pytest.mark.parametrize(
    ("entry", "right", "wrong"),
    [
        (
            DRAWN + 'answer = "a / 2000"\ntimes_100 = true\nbetween = [0, 1]',
            "46.85|46.9%",
            "0.4685",
        ),
        (DRAWN + 'answer = "a / 20"', "46.85|46.85%", "0.4685"),
        (DRAWN + 'answer = "round(100 * a / 200000, 4)"', "0.4685|0.4685%", "46.85|46.85%"),
        (DRAWN + 'answer = "a / 2000"\ntimes_100 = false', "0.4685|0.4685%", "46.85"),
        (stated("What percentage lapse?", "0.4%"), "0.4|0.4%", "40|40%"),
        (stated("What is the probability?", "46.85%"), "46.85|46.85%|0.4685", "4.685"),
        (stated("Returns were 4% and 6%. Find their mean.", "5"), "5|5%", "0.05"),
        (stated("Find the p-value of a test at 5 percent.", "0.3"), "0.3|30%", "30"),
        (stated("Returns are in percent. Find their correlation.", "0.3"), "0.3", "30"),
        (stated("What percentage lapse?", "40") + 'kind = "count"', "40|40%", "41"),
        (stated("Find the percentage.", "40, 50") + 'kind = "interval"', "40% to 50%", "0.4, 0.5"),
    ],
)
def test_a_key_whose_scale_is_clear(entry, right, wrong):
    assert {verdict(entry, typed).status for typed in right.split("|")} == {"correct"}
    assert {verdict(entry, typed).status for typed in wrong.split("|")} == {"wrong"}


def test_a_format_1_bank_still_opens_and_either_form_is_right():
    entry = stated("What percentage lapse?", "0.4685")
    statuses = [verdict(entry, it, False).status for it in ("46.85", "46.85%", "0.4685", "4.685")]
    assert statuses == ["correct", "correct", "correct", "wrong"]
    (part,) = posed(entry, False, "ranges").issued.pose().problem.parts
    assert not part.also


@pytest.mark.parametrize(
    "bank",
    [
        f'format = 2\n[[problem]]\n{DRAWN}answer = "a / 2000"\ntimes_100 = true{SLIP}',
        "[[problem]]\n" + stated("What percentage lapse?", "0.4685"),
    ],
)
def test_the_printed_key_and_the_course_sites_have_the_percentage(folder, bank):
    course_sites.generate(bank=bank)
    assert "46.85" in srmdrill("export", "set.json", "--key").out
    for platform in ("moodle", "canvas"):
        (box,) = course_sites.exported(platform)
        assert box.mark("46.85")[0] and not box.mark("53.15")[0]
        assert ("Those stay." in box.mark("53.15")[1]) == ("mistakes" in bank)


def test_an_answer_on_the_other_scale_is_told_so():
    percentage, proportion = DRAWN + 'answer = "100a / 2000"', stated("What share?", "0.4685")
    assert "Multiply it by 100" in verdict(percentage, "0.4685").feedback.content[0]
    assert "type its % sign" in verdict(proportion, "46.85").feedback.content[0]
