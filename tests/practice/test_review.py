"""Misses, their twins, and going on with a drill or a review."""

from collections import Counter

import pytest

from srmdrill.errors import InputError
from srmdrill.practice import screens
from srmdrill.practice.exam import draw_paper, start_exam
from srmdrill.practice.review import waiting
from srmdrill.practice.sessions import drill_for, drills_left, review_for, wish
from srmdrill.practice.sheets import record_set
from srmdrill.problems.grading import grade_problem
from srmdrill.render.text import blocks_text, to_text
from srmdrill.sets.generator import issue_all
from srmdrill.sets.planning import Request, plan
from srmdrill.subjects.catalogue import subject_of
from srmdrill.subjects.syllabus import CATALOGUE, SUBJECTS
from tests.practice.learners import answer, codes, evening, start, work

TODAY = evening().date()


def words(blocks):
    return " ".join(blocks_text(blocks).replace("│", "").split())


def sit(history, wrong, count=4, topics=(), day=0):
    """An exam with these questions wrong and the rest right. Question n takes n minutes."""
    exam = start_exam(history, count, seed=1, topics=topics)
    for index, posed in enumerate(exam.problems):
        (part,) = posed.problem.parts
        exam.spend(index, 60 * (index + 1), evening(day, 10 * index))
        exam.answer(index, (part.mistakes[0] if index + 1 in wrong else part).answer.text)
    exam.finish(evening(day, 60))
    return exam


def slip(exercise, now):
    return work(exercise, now, codes(exercise)[0])


def test_a_miss_shows_the_answer_given_the_diagnosis_and_the_key(history):
    exam = sit(history, wrong={2, 4})
    review = review_for(history, wish())
    assert [each.number for each in review.session.misses] == [2, 4]
    (part,), (verdict,) = exam.problems[3].problem.parts, exam.verdicts()[3]
    shown = words(screens.miss(review, 1))
    assert "exam question 4" in shown
    assert f"You answered {part.mistakes[0].answer.text} {words([verdict.feedback])}" in shown
    assert f"Answer: ({part.answer.text})" in shown


def test_a_sheets_miss_keeps_each_answer_with_its_part(history):
    problems = list(issue_all(plan(Request(count=1, families=["wcss"]), 1).slots, 1))
    problem = problems[0].problem
    typed = ["", answer(problem.parts[1], "doubled"), ""]
    record_set(history, problems, [grade_problem(problem, typed)], evening())
    review = review_for(history, wish())
    first, second = words(screens.miss(review, 0)).split("(b)")
    assert "Not answered" in first
    assert f"You answered {typed[1]}" in second
    twin = review.twin(0, evening())
    assert "doubled" in codes(twin)
    assert twin.attempt.issued.given != problems[0].issued.given


def test_a_twin_is_never_the_missed_question(history):
    missed = slip(start(history, "pca-what-if").next(evening()), evening()).attempt.issued
    for seed in range(25):
        twin = review_for(history, wish(seed=seed)).twin(0, evening())
        assert twin.attempt.issued.family == missed.family
        assert twin.attempt.issued.given["id"] != missed.given["id"]


@pytest.mark.parametrize(
    ("entry", "wrong"),
    [
        ('[[problem]]\nquestion = "Add 2 and 2."\nanswer = 4', "5"),
        ('[[statement]]\ntext = "Two is even."\ntrue = true\nwhy = "It halves."', "false"),
    ],
)
def test_an_authors_fixed_question_is_its_own_twin(history, folder, entry, wrong):
    (folder / "b.toml").write_text(entry)
    problems = list(issue_all(plan(Request(bank=folder / "b.toml"), 1).slots, 1))
    record_set(history, problems, [grade_problem(problems[0].problem, [wrong])], evening())
    review = review_for(history, wish())
    twin = review.twin(0, evening())
    assert "the same again" in words(screens.question(review, twin))
    work(twin, evening())
    assert "None is left" in words(screens.review_summary(review))


def test_a_twin_ends_a_miss_and_a_wrong_one_waits_in_its_place(history):
    sit(history, wrong={1, 2, 3})
    review = review_for(history, wish())
    work(review.twin(0, evening(1)), evening(1))
    review.twin(1, evening(1)).skip(evening(1))
    assert review.twin(1, evening(1)) is None
    wrong = slip(review.twin(2, evening(1)), evening(1))
    assert [each.attempt for each in waiting(history)] == [wrong.attempt]
    assert "You went through 3 misses. 1 is waiting" in words(screens.review_summary(review))


def test_a_review_goes_on_after_a_wrong_twin_until_a_newer_exam(history):
    for minute, family in enumerate(("wcss", "vif", "lrt")):
        slip(start(history, family).next(evening(0, minute)), evening(0, minute))
    slip(review_for(history, wish()).twin(0, evening(1)), evening(1))
    assert review_for(history, wish()).session.place == 2
    sit(history, wrong={3}, day=2)
    assert [each.number for each in review_for(history, wish()).session.misses] == [3]


def test_a_review_keeps_to_its_topics_and_count(history):
    exam = sit(history, wrong=range(1, 5), topics=["trees", "timeseries"])
    subjects = [subject_of(each.issued.family, each.issued.given) for each in exam.problems]
    trees = [number for number, each in enumerate(subjects, 1) if each == "trees"]
    assert 0 < len(trees) < 4
    review = review_for(history, wish(topics=["trees"]))
    assert [each.number for each in review.session.misses] == trees
    assert review_for(history, wish(count=2)).length == 2
    assert review_for(history, wish(topics=["glm"])) is None
    assert "Generalized linear models" in words([screens.nothing_to_review(history, ["glm"])])


def test_only_the_same_options_go_on_with_a_drill(history):
    first = drill_for(history, wish(topics=["Trees"]), TODAY)
    first.go_on(evening()).skip(evening())
    assert drill_for(history, wish(topics=["trees"]), TODAY).session.place == 2
    assert drill_for(history, wish(topics=["trees"], style="choice"), TODAY).session.place == 1
    assert drill_for(history, wish(topics=["trees"]), TODAY, new=True).session.place == 1
    assert first.session.id not in [each.id for each in drills_left(history, TODAY)]


def test_a_graded_key_opens_with_marks_and_times_by_subject(history):
    exam = sit(history, wrong={2, 4}, topics=["trees"])
    opening = to_text(screens.exam_key(exam, evening().date())).split("\n1. ")[0]
    assert "Decision trees 2 of 4 10:00 2, 4" in " ".join(opening.split())
    assert opening.count("Marks by subject") == 1


def test_an_exam_on_a_topic_sets_most_what_is_asked_most():
    paper = draw_paper(35, 1, syllabus=True, topics=["clustering"])
    assert {subject_of(each.family, each.given) for each in paper} == {"clustering"}
    own, times = SUBJECTS["clustering"], Counter(each.family for each in paper)
    calculated = [name for name in own.families if name not in own.conceptual]
    assert sum(times[name] for name in calculated) in range(11, 18)
    assert all(times[name] for name in own.often)
    topic = CATALOGUE["kmeans-step"]
    paper = draw_paper(5, 1, syllabus=True, topics=[topic])
    assert {CATALOGUE[each.family] for each in paper} == {topic}


def test_an_exam_of_weak_spots(history):
    with pytest.raises(InputError, match="no weak spots"):
        start_exam(history, 2, weak=True)
    slip(start(history, "vif").next(evening()), evening())
    work(start(history, "lrt").next(evening()), evening())
    exam = start_exam(history, 2, minutes=5, weak=True)
    assert [(each.issued.family, each.issued.style) for each in exam.questions] == [
        ("vif", "choice")
    ] * 2
    assert exam.seconds_left == 300


def test_an_exam_of_weak_statements_keeps_to_their_subject(history):
    drill = drill_for(history, wish(topics=["trees"], seed=1), TODAY)
    drill.go_on(evening()).skip(evening())
    slip(drill.go_on(evening()), evening())
    paper = [each.issued for each in start_exam(history, 5, seed=1, weak=True).questions]
    assert {subject_of(each.family, each.given) for each in paper} == {"trees"}
