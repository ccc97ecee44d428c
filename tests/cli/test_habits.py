"""The commands as they are used from day to day, at a small terminal or piped."""

import re
import shlex
import sys

import pytest

from srmdrill.cli import prompts
from srmdrill.practice.history import open_history
from tests.commands import key_of, srmdrill
from tests.terminals import MORE

pytestmark = pytest.mark.usefixtures("folder")
TALL = ("--family", "match-dendrogram", "--seed", 1)


@pytest.fixture
def seated(monkeypatch):
    """Runs a command for someone at 80 by 24, and gives what they see between their replies."""

    def run(*arguments, replies):
        left, screens = list(replies), []

        def type_in(prompt):
            seen = sum(map(len, screens))
            print(prompt, end="")
            screens.append(sys.stdout.buffer.getvalue().decode()[seen:])
            return "" if prompt == MORE else left.pop(0)

        with monkeypatch.context() as patch:
            patch.setattr("builtins.input", type_in)
            patch.setattr(prompts, "_unread", 0)
            for name, value in {"COLUMNS": "80", "LINES": "24", "NO_COLOR": "1"}.items():
                patch.setenv(name, value)
            result = srmdrill(*arguments, at_terminal=True)
        assert (result.status, left) == (0, []), result.err
        return screens

    return run


def attempts():
    return srmdrill("progress", "--json").json["attempts"]


def test_a_tall_question_pages_wherever_it_is_asked(seated):
    srmdrill("generate", *TALL, "-n", 1, "--style", "choice", "-o", "s.json")
    for arguments, replies in (
        (("drill", *TALL, "-n", 1), ["solution", ""]),
        (("review",), ["", "quit"]),
        (("exam", "--weak", "-n", 1), ["again", "quit"]),
        (("grade", "s.json"), ["again", "quit"]),
    ):
        screens = seated(*arguments, replies=replies)
        assert screens[0].endswith(MORE)
        assert max(len(each.lstrip("\n").splitlines()) for each in screens) <= 24


def test_a_drill_goes_on_at_7_of_21():
    stopped = srmdrill("drill", "--topic", "pca", typed="skip\n" * 6 + "quit\n").out
    command = re.search("To go on at 7 of 21: srmdrill (.*)", stopped)[1]
    resumed = srmdrill(*shlex.split(command)).out
    assert resumed.startswith("Going on with your drill, at 7 of 21")
    assert re.search("^7 of 21.*", stopped, re.M)[0] in resumed
    assert "\n1 of 21." in srmdrill(*shlex.split(command), "--new").out


def test_a_drill_takes_a_style_and_a_difficulty():
    options = "--family vif --style ranges --difficulty hard"
    assert f"srmdrill drill {options}" in srmdrill("drill", *options.split()).out
    with open_history() as history:
        issued = history.sessions()[0].turns[0].attempt.issued
    assert (issued.style, issued.difficulty) == ("ranges", "hard")


def test_a_piped_exam_names_its_review(folder):
    assert "Nothing to review yet" in srmdrill("review").out
    assert not (folder / "home").exists()
    exam = srmdrill("exam", "-n", 2, "--topic", "glm", "-o", "k.txt", typed="finish\nfinish\n")
    assert "To go through your 2 misses: srmdrill review" in exam.out
    shown = srmdrill("review", typed="skip\nskip\n").out
    assert re.findall(r"^(?:Miss|Twin) \d", shown, re.M) == ["Miss 1", "Twin 1", "Miss 2", "Twin 2"]
    assert "None is left" in shown


def test_options_beside_an_unfinished_exam_are_not_ignored_in_silence(seated):
    assert "struck B]> " in srmdrill("exam", "-n", 2, typed="strike b, d\nstrike D\n").out
    assert "does not use -n or --topic" in srmdrill("exam", "-n", 3, "--topic", "pca").err
    assert "Question 1 of 2" in "".join(seated("exam", "-n", 3, replies=["", "quit"]))
    assert "Question 1 of 3" in "".join(seated("exam", "-n", 3, replies=["new", "quit"]))


def test_a_weak_sheet_graded_as_told_is_recorded():
    srmdrill("drill", "--family", "vif", "-n", 1, typed="solution\n")
    told = srmdrill("generate", "--weak", "-n", 1, "--title", "Monday", "-o", "weak.json").err
    command = shlex.split(told.rpartition("srmdrill ")[2])
    assert "srmdrill review" in srmdrill(*command, typed="987\n" * 5).err
    assert attempts() == 2
    assert "sheet problem 1" in srmdrill("review").out


@pytest.fixture
def keys():
    srmdrill("generate", "--family", "vif", "--style", "choice", "-n", 2, "-o", "s.json")
    return [part["answer"] for part in key_of("s.json").values()]


def test_saved_answers_are_reused_for_their_own_set(keys, seated):
    srmdrill("grade", "s.json", typed=f"{keys[0]}\n\n")
    assert attempts() == 0
    recorded = srmdrill("grade", "s.json", "--record")
    assert "1> " not in recorded.out
    assert attempts() == 1
    screens = seated("grade", "s.json", "--record", replies=["", keys[1]])
    assert screens[-1].endswith("2> ")
    assert srmdrill("grade", "s.json", "--json").json["score"] == attempts() == 2
    assert seated("grade", "s.json", replies=["new", "quit"])[-1].endswith("1> ")
    srmdrill("generate", "--family", "vif", "--style", "choice", "-n", 2, "-o", "s.json", "--force")
    assert {each["status"] for each in srmdrill("grade", "s.json", "--json").json["parts"]} == {
        "blank"
    }


def test_grade_pauses_on_a_diagnosis_and_quits(keys, seated):
    wrong = "B" if keys[0] == "A" else "A"
    screens = seated("grade", "s.json", replies=[wrong, "solution", "", "quit"])
    paused = next(each for each in screens if "1: Wrong" in each)
    assert paused.endswith("Enter to go on, or solution: ")
    assert "Step 1." in "".join(screens)
    resumed = srmdrill("grade", "s.json", "--json", typed=keys[1]).json
    assert [each["status"] for each in resumed["parts"]] == ["wrong", "correct"]


def test_a_sheets_graded_key_opens_with_marks_by_subject(keys, folder):
    srmdrill("grade", "s.json", "-", "-o", "g.txt", typed=f"2: {keys[1]}")
    opening = (folder / "g.txt").read_text(encoding="utf-8").split("\n1. ")[0]
    assert " ".join(opening.split()).endswith("Regression 1 of 2 1")


@pytest.mark.parametrize("name", ["my-s.pdf", "my-s.html", "my-s-key.pdf", "my-s"])
def test_a_page_given_for_its_set_points_to_it(name, folder):
    for each in ("my.json", "my-s.json"):
        (folder / each).touch()
    if "." in name:
        (folder / name).write_bytes(b"%PDF-1.7\n\xff\xfe")
    assert srmdrill("grade", name).refused("Give my-s.json")
