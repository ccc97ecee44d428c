"""A bank as the layout of a quiz: counts, styles, held givens, points and instructions."""

import csv
import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from unittest.mock import Mock
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from openpyxl import load_workbook

from srmdrill.classroom.joining import continues
from srmdrill.classroom.roster import read_roster
from srmdrill.classroom.variants import GrowingCohort, new_class
from srmdrill.errors import InputError
from srmdrill.problems.grading import grade_problem, total_earned, total_worth
from srmdrill.sets import storage
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.holding import reachable
from srmdrill.sets.issued import read_given
from srmdrill.sets.planning import Request, plan
from srmdrill.subjects import catalogue
from srmdrill.subjects.clustering.common.fairness import clear_merges
from tests.commands import srmdrill
from tests.export import course_sites

pytestmark = pytest.mark.usefixtures("folder")

QUIZ = """
format = 2
title = "Quiz 3"
instructions = 'Closed book. Take $K = 2$ & pay <b>$5 or $6.'

[[problem]]
family = "merge-sequence"
difficulty = "Hard"
fix = { linkage = "Complete" }
points = 5

[[problem]]
topic = ["trees", "concepts"]
count = 2
style = "choice"
points = 0.5

[[problem]]
family = "wcss"
given = { points = [0, 1, 5], clusters = [["A", "B"], ["C"]] }
points = 2.5

[[problem]]
question = "What is 2 + 2?"
answer = 4
"""


def planned(text, seed=1, **asked):
    Path("bank.toml").write_text(text, encoding="utf-8")
    return plan(Request(bank=Path("bank.toml"), **asked), seed).slots


def roster_of(*ids):
    Path("class.csv").write_text("\n".join(["id,name", *(f"{own},Student {own}" for own in ids)]))
    return read_roster(Path("class.csv"), None)


def for_class(*ids, options=("--bank", "bank.toml")):
    roster_of(*ids)
    return srmdrill("generate", "--roster", "class.csv", "--html", "-o", "set.json", *options)


def test_a_quiz_goes_from_its_bank_to_the_gradebook_with_a_late_student():
    Path("bank.toml").write_text(QUIZ)
    assert for_class("a1").status == 0
    assert "Added 1 student" in for_class("a1", "b2").err
    Path("bank.toml").unlink()
    assert "Added 1 student" in for_class("a1", "b2", "c3", options=()).err
    sheets = Path("set.html").read_text()
    assert sheets.count("Closed book.") == 3
    assert "5 problems, 9.5 points" in sheets and "&lt;b&gt;$5 or" in sheets

    assert Path("set-key.html").read_text().count(">Points<") == 3

    students = storage.load(Path("set.json")).students
    assert {each.problems[0].given["linkage"] for each in students} == {"complete"}
    assert len({str(each.problems[0].given) for each in students}) == 3
    srmdrill("export", "set.json", "--key", "-o", "key.json")
    keyed = [each["problems"] for each in json.loads(Path("key.json").read_text())["students"]]
    assert [each["points"] for each in keyed[2]] == [5, 0.5, 0.5, 2.5, 1]
    assert [each["subject"] for each in keyed[2][1:3]] == ["trees", "trees"]

    right = [{part["id"]: part["answer"] for it in own for part in it["parts"]} for own in keyed]
    rows = [right[0] | {"id": "a1"}, right[1] | {"id": "b2", "1a": "", "4c": ""}]
    with Path("responses.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, ["id", *right[0]])
        writer.writeheader()
        writer.writerows(rows)
    grade = ("grade", "set.json", "responses.csv")
    first, second, absent = srmdrill(*grade, "--json").json["students"]
    assert (first["score"], first["out_of"], absent["out_of"]) == (9.5, 9.5, 9.5)
    assert second["score"] == pytest.approx(9.5 - 5 / 2 - 2.5 / 3)
    assert (first["parts"][0]["score"], second["parts"][0]["out_of"]) == (2.5, 2.5)

    more = ("--report", "report.txt", "--feedback", "back", "--feedback-format", "html")
    assert "Out of 9.5, the mean is 7.83" in srmdrill(*grade, "-o", "marks.xlsx", *more).out
    marks = list(load_workbook("marks.xlsx").active.values)
    assert marks[1][2:-1] == (9.5, 9.5, 2.5, 2.5, 0.5, 0.5, 0.8333, 0.8333, 0.8333, 1)
    assert "9 to 9.5" in Path("report.txt").read_text()
    feedback = Path("back/graded-b2.html").read_text()
    assert "6.17 out of 9.5" in feedback and "(0/2.5)" in feedback


@pytest.mark.parametrize(
    ("old", "new"),
    [("= 5", "= 6"), ("Closed", "Open"), ("Complete", "average"), ("count = 2", "count = 3"),
     ('"choice"', '"open"'), ('"trees"', '"pca"')],
)  # fmt: skip
def test_a_changed_blueprint_is_another_quiz(old, new):
    request = Request(bank=Path("bank.toml"))
    roster = roster_of("a1")
    Path("bank.toml").write_text(QUIZ)
    stored = new_class(request, roster, 1)
    Path("bank.toml").write_text(QUIZ.replace(old, new))
    assert not continues(stored, request, roster, None, force=False)


@pytest.mark.parametrize(
    ("family", "fix", "held"),
    [
        ("merge-sequence", 'linkage = "average"', {"linkage": "average"}),
        ("k-cut", 'k = 3, linkage = "single"', {"k": 3, "linkage": "single"}),
        ("f-overall", "predictors = 3", {"predictors": 3}),
        ("exp-smoothing", "weight = 0.8", {"weight": Fraction(4, 5)}),
        ("binary-predict", 'link = "cloglog"', {"link": "cloglog"}),
    ],
)
def test_a_whole_class_has_the_held_givens_and_the_same_parts(family, fix, held):
    planned(f'[[problem]]\nfamily = "{family}"\nfix = {{ {fix} }}\ncount = 2')
    roster = roster_of(*"1234")
    cohort = GrowingCohort(new_class(Request(bank=Path("bank.toml")), roster, 7), Path(), True)
    problems = [posed for each in cohort.students for posed in cohort.handout(each).problems]
    assert len({str(posed.issued.given) for posed in problems}) == 8
    for posed in problems:
        drawn = read_given(family, posed.issued.given)
        assert {name: getattr(drawn, name) for name in held} == held
        assert posed.problem.fair
        # The draw's own condition, which a value that was put in afterward could break.
        assert "linkage" not in held or clear_merges(drawn.dataset(), drawn.linkage)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ('family = "vif"\nfix = { link = 1 }', "in `fix`: vif has no given `link`. Its givens are"),
        ('family = "k-cut"\nfix = { linkage = "full" }', "`linkage` is 'full'. The choices are"),
        ('family = "k-cut"\nfix = { k = "two" }', "Expected `int.*`k`"),
        ('family = "f-overall"\nfix = { predictors = 40 }', "never 40 .* such as .*3.*`given`"),
        (
            'family = "binary-predict"\ndifficulty = "easy"\nfix = { link = "cloglog" }',
            '`link` is seldom or never "cloglog" in easy .* Set difficulty = "',
        ),
        ('topic = "trees"\nfix = { k = 2 }', "`fix` is for one family"),
        ('question = "?"\nanswer = 1\nfix = { k = 2 }', "`fix` holds a family's givens"),
        ('family = "vif"\nfix = { n = 9 }\ngiven = { r_squared = 0.5 }', "takes no `fix`"),
        ('family = "vif"\ncount = 2\ngiven = { r_squared = 0.5 }', "print one problem 2 times"),
        ('family = "vif"\ntopic = "trees"', "either `family` or `topic`"),
        ('topic = "tres"', "`topic`: .* Did you mean trees"),
        ("topic = []", "`topic` is empty"),
        ('topic = "pca"\ncount = 0', "`count` must be 1 or more"),
        ('topic = "pca"\nstyle = "essay"', "`style` is 'essay'"),
        *[
            (f'topic = "pca"\npoints = {bad}', "`points`")
            for bad in (0, -1, 1001, 0.333, "nan", "inf", "true", '"five"', "[[0, 1]]")
        ],
    ],
)
def test_a_fault_names_the_entry_the_field_and_the_cure(entry, words):
    with pytest.raises(InputError, match=rf"bank.toml: problem 1 \('mine'\): .*{words}"):
        planned(f'[[problem]]\nid = "mine"\n{entry}')


@pytest.mark.parametrize(
    ("name", "fix"), [("f-overall", {"predictors": 40}), ("moving-average", {"series": [1, 2, 3]})]
)
def test_the_search_for_a_hopeless_value_ends_early(name, fix):
    family = catalogue.family(name)
    draw = Mock(wraps=family.draw)
    with pytest.raises(InputError, match="seldom or never"):
        reachable(replace(family, draw=draw), fix, "exam", may_move=True)
    assert draw.call_count < 600


def test_a_count_is_held_to_the_limit_of_problems():
    with pytest.raises(InputError, match="over the limit"):
        planned('[[problem]]\ntopic = "pca"\ncount = 1_000_000_000')


def test_the_command_fills_in_what_an_entry_leaves_out_and_narrows_it():
    bank = """
    [[problem]]
    family = "vif"
    style = "open"
    difficulty = "hard"
    [[problem]]
    topic = ["clustering", "pca"]
    count = 4
    [[problem]]
    family = "pick-one"
    topic = "trees"
    """
    slots = planned(bank, style="choice", difficulty="easy")
    kinds = [(slot.style, slot.difficulty) for slot in slots]
    assert kinds == [("open", "hard"), *[("choice", "easy")] * 5]
    assert len({slot.family.name for slot in slots[1:5]}) == 4
    assert [slot.syllabus for slot in slots] == [False, *[True] * 4, False]
    assert slots[-1].subjects == ("trees",)
    assert len(planned(bank, count=2)) == 2
    assert [slot.family.name for slot in planned(bank, families=["wcss"])] == ["wcss"] * 4
    narrowed = [posed.issued for posed in issue_all(planned(bank, topics=["pca"]), 1)]
    assert [catalogue.subject_of(each.family, each.given) for each in narrowed] == ["pca"] * 4


def test_srm_leaves_out_a_held_given_that_is_beyond_the_syllabus():
    bank = '[[problem]]\nfamily = "kmeans-vs-hierarchical"\nfix = { linkage = "ward" }\n'
    slots = planned(bank + '[[problem]]\nfamily = "vif"', syllabus=True)
    assert [slot.family.name for slot in slots] == ["vif"]


@settings(max_examples=15)
@given(st.decimals("0.01", "1000", places=2), st.sampled_from(["open", "choice"]))
def test_a_perfect_paper_gets_exactly_the_points(points, style):
    slot = Slot(family=catalogue.family("wcss"), points=points, style=style)
    (posed,) = issue_all([slot], 1)
    problem = posed.issued.pose().problem
    verdicts = [grade_problem(problem, [part.answer.text for part in problem.parts])]
    assert total_earned(verdicts) == total_worth(verdicts) == Fraction(points)


def test_instructions_of_format_1_are_plain_text():
    course_sites.generate(bank='instructions = "Pay $x$ {{ y }}."\n[[problem]]\nfamily = "vif"')
    assert "Pay $x$ {{ y }}." in srmdrill("export", "set.json").out


def test_the_course_sites_get_the_points_and_the_instructions():
    course_sites.generate(bank=QUIZ.replace("= 5", "= 6"))
    shares = "3 3 0.5 0.5 0.84 0.83 0.83 1"
    assert [draw.points for draw in course_sites.quiz("canvas")] == [*map(Decimal, shares.split())]
    assert [draw.points for draw in course_sites.quiz("moodle")] == [
        6,
        *map(Decimal, shares.split()[2:]),
    ]
    moodle = Path("quiz.xml").read_text()
    assert "maximum grade to 10.5." in moodle and "{3:" in moodle
    with ZipFile("quiz.zip") as archive:
        canvas = archive.read(archive.namelist()[0]).decode()
    assert moodle.count("Closed book.") == canvas.count("Closed book.") == 1
    assert "<b>$5" not in moodle and "&lt;b&gt;$5" not in canvas


def test_only_like_entries_share_a_pool():
    entry = '[[problem]]\nfamily = "merge-sequence"\ncount = 2\nstyle = "choice"\n'
    kinds = ['fix = { linkage = "single" }', 'fix = { linkage = "complete" }', "points = 2", ""]
    course_sites.generate(bank="".join(f"{entry}{each}\n" for each in kinds))
    draws = course_sites.quiz("moodle", "--pool")
    assert [draw.points for draw in draws] == [1, 1, 2, 1]
    assert {len(draw.questions) for draw in draws} == {2}
