"""What format 2 added: a quiz's layout and corrections, and what a history keeps."""

import shutil
from pathlib import Path

import pytest

from srmdrill.practice import review
from srmdrill.practice.exam import Exam
from srmdrill.practice.history import location, open_history
from tests.commands import srmdrill
from tests.web.visitor import Visitor


@pytest.fixture(autouse=True)
def stored(folder):
    shutil.copytree(Path(__file__).parent / "format-2", folder, dirs_exist_ok=True)
    location().parent.mkdir()
    shutil.copy("history.sqlite3", location())


def test_a_blueprint_still_lays_out_its_quiz():
    assert srmdrill("generate", "--bank", "quiz.toml", "-o", "quiz.json").status == 0
    sheet = srmdrill("export", "quiz.json").out
    assert "8 problems, 17 points" in sheet and "Closed book" in sheet


def test_a_corrected_class_takes_a_late_student_and_gives_the_same_upload():
    with Path("class-roster.csv").open("a", encoding="utf-8") as roster:
        roster.write('"Four, Student",14,0076,four,SRM\n')
    late = srmdrill("generate", "--roster", "class-roster.csv", "--html", "-o", "class.json")
    assert late.status == 0
    assert "16 points" in srmdrill("export", "class.json", "--student", "0076").out
    srmdrill("grade", "class.json", "class-responses.csv", "--format", "canvas", "-o", "now.csv")
    assert Path("now.csv").read_bytes() == Path("class-upload.csv").read_bytes()


@pytest.mark.parametrize(
    ("name", "responses"),
    [
        ("adjusted-class", "class-responses.csv"),
        ("adjusted-shared", "adjusted-shared-responses.csv"),
    ],
)
def test_a_set_keeps_its_adjustments(name, responses):
    assert srmdrill("grade", f"{name}.json", responses, "-o", "now.csv").status == 0
    assert Path("now.csv").read_bytes() == Path(f"{name}-gradebook.csv").read_bytes()


def test_a_history_keeps_its_plan_drill_exams_misses_and_worksheet():
    planned = srmdrill("plan", "--json").json
    assert (planned["exam_date"], planned["minutes"]) == ("2027-05-12", 20)
    drill = srmdrill("drill", "--family", "slr-fit", "-n", 3, "--difficulty", "easy").out
    assert "2 of 3" in drill and "Correct" in drill
    with open_history() as history:
        flagged = Exam(history).questions[1]
        assert (flagged.flagged, flagged.struck) == (True, "AD")
        assert len(review.waiting(history)) == 7
    visitor = Visitor()
    visitor.get("/exam/1/results")
    assert "6 out of 8" in visitor.text
    visitor.get(f"/worksheets/{'0' * 12}")
    assert visitor.page.select(".callout") and visitor.page.select("input[name^='2']")
    visitor.post("/review")
    assert "exam question" in visitor.text or "sheet problem" in visitor.text
