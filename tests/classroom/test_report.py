import random
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import pearsonr

from srmdrill.classroom.booklets import file_stems
from srmdrill.classroom.class_report import class_report, common_mistakes, part_statistics
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.marking import mark_class
from srmdrill.classroom.matching import StudentScript, Typed
from srmdrill.classroom.roster import Roster
from srmdrill.classroom.variants import GrowingCohort, new_class
from srmdrill.document.figures import Bars
from srmdrill.sets.planning import Request
from srmdrill.sets.storage import Student
from srmdrill.subjects.catalogue import describe_mistake


def drawn(students, seed, **request):
    roster = Roster(Path("r.csv"), tuple(Student(id=str(n)) for n in range(students)), "")
    asked, path = Request(**request), Path("s.json")
    return Cohort(
        GrowingCohort(new_class(asked, roster, seed), path, seed is None).finished(), path
    )


def marked(cohort, answer):
    """The marks when each student answers each part with `answer(student, part)`."""
    scripts = []
    for student in cohort.students:
        parts = [part for posed in cohort.pose(student) for part in posed.problem.parts]
        typed = [Typed(answer(int(student.id), part), 1) for part in parts]
        scripts.append(StudentScript(student, dict(zip(cohort.parts, typed, strict=True))))
    return mark_class(
        cohort, [*scripts, StudentScript(Student(id="absent"), None)], [], lambda: None, {}
    )


def test_difficulty_and_discrimination_agree_with_scipy():
    chance = random.Random(1)
    marks = marked(
        drawn(30, 1, count=4, families=["wcss", "merge-sequence"]),
        lambda student, part: part.answer.text if chance.random() < (student + 5) / 40 else "",
    )
    scores = np.array([[float(mark.score) for mark in each.marks] for each in marks.graded])
    statistics = list(part_statistics(marks))
    assert scores.shape == (30, len(statistics))
    for own, each in zip(scores.T, statistics, strict=True):
        assert each.difficulty == pytest.approx(own.mean())
        assert each.discrimination == pytest.approx(pearsonr(own, scores.sum(1) - own)[0])
        assert each.blank == sum(own == 0)
    bars = next(each for each in class_report(marks).booklets[0].blocks if isinstance(each, Bars))
    assert sum(bar.value for bar in bars.bars) == 30


def test_a_part_that_all_get_right_has_no_discrimination():
    marks = marked(drawn(3, 1, count=1, families=["wcss"]), lambda _, part: part.answer.text)
    assert {(each.difficulty, each.discrimination) for each in part_statistics(marks)} == {
        (1, None)
    }


def test_a_mistake_counts_each_student_once_and_is_put_in_words():
    def answer(student, part):
        slips = [each.answer for each in part.mistakes if each.code == "unsquared" and student < 4]
        return (slips or [part.answer])[0].text

    (mistake,) = common_mistakes(marked(drawn(6, 1, count=3, families=["wcss"]), answer))
    assert (mistake.students, mistake.words) == (4, describe_mistake("wcss", "unsquared"))


@pytest.mark.parametrize("difficulty", ["easy", "exam", "hard"])
def test_every_family_gives_each_student_the_same_parts(difficulty):
    cohort = drawn(4, 2, count=32, difficulty=difficulty)
    shapes = {
        tuple(
            (posed.issued.family, part.answer.kind)
            for posed in cohort.pose(student)
            for part in posed.problem.parts
        )
        for student in cohort.students
    }
    assert len(shapes) == 1


def test_a_secret_seed_repeats_no_numbers_even_where_there_are_few(monkeypatch):
    def distinct(seed):
        cohort = drawn(300, seed, count=1, families=["inversion"], difficulty="easy")
        return len({repr(each.problems[0].given["points"]) for each in cohort.students})

    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    assert distinct(1) < distinct(None) == 300


def test_file_names_stay_in_their_folder_and_apart():
    ids = ["../x", "__/x", "a/b", "C:\\x", "ab1", "AB1", "CON", "..", "x" * 200, "x" * 199, "0073"]
    stems = file_stems(ids)
    assert len({stem.casefold() for stem in stems.values()}) == len(ids)
    assert not any(set(stem) & set("/\\:.") or len(stem) > 80 for stem in stems.values())
    assert stems["0073"] == "graded-0073"
