import pytest

from srmdrill.practice import sessions
from srmdrill.practice.drill import Drill
from srmdrill.subjects.catalogue import CATALOGUE, is_conceptual
from tests.practice.learners import answer, evening, start, work

NOW = evening()


@pytest.mark.parametrize("family", [name for name in CATALOGUE if not is_conceptual(name)])
def test_hints_hold_no_answer_and_commands_are_no_answers(history, family):
    exercise = start(history, family).next(NOW)
    spoiled = False
    for step in exercise.problem.working():
        spoiled |= step.gives_answer
        if spoiled and not step.method.content:
            continue  # a title alone is no hint
        hint = exercise.hint(NOW)
        assert (hint.title, hint.work) == (step.title, () if spoiled else step.work)
    assert exercise.hint(NOW) is None
    for part in exercise.problem.parts:
        for word in ("hint", "?", "skip", "solution", "show", "again", "quit", "exit", "help"):
            assert exercise.answer(word, NOW).status == "unreadable"
        assert exercise.answer(answer(part), NOW).status == "correct"


def test_hints_pass_over_the_parts_already_answered(history):
    exercise = start(history, "wcss").next(NOW)
    for part in exercise.problem.parts[:2]:
        exercise.answer(answer(part), NOW)
    assert exercise.hint(NOW).title == "Add the clusters"
    assert exercise.hint(NOW) is None


def test_a_hint_is_a_weaker_recall_and_the_solution_weaker_still(history):
    work(start(history, "wcss").next(NOW), NOW)
    helped = start(history, "k-cut").next(NOW)
    helped.hint(NOW)
    work(helped, NOW)
    start(history, "elbow").next(NOW).give_up(NOW)
    standings = history.standings()
    alone, hinted, shown = (standings[name] for name in ("wcss", "k-cut", "elbow"))
    assert alone.card.stability > hinted.card.stability > shown.card.stability
    assert [each.correct for each in (alone, hinted, shown)] == [1, 1, 0]


def test_blank_unreadable_and_imprecise_answers_and_a_skip_cost_nothing(history):
    drill = start(history, "wcss")
    exercise = drill.next(NOW)
    while exercise.problem.parts[0].answer.value * 2 % 1 == 0:
        exercise = drill.next(NOW)
    rough = f"{float(exercise.problem.parts[0].answer.value):.1f}"
    statuses = [exercise.answer(text, NOW).status for text in ("", "what", rough)]
    assert statuses == ["blank", "unreadable", "imprecise"]
    exercise.skip(NOW)
    assert history.standings() == {}


def test_an_unfinished_problem_goes_on_with_its_follow_through(history):
    first = start(history, "wcss").next(NOW)
    first.answer(answer(first.problem.parts[0]), NOW)
    first.answer("1000", NOW)
    assert start(history, "elbow").next(NOW).turn.reason == "new"

    again = start(history, seed=2).next(evening(1))
    assert again.attempt.issued.pose().problem.question == first.problem.question
    _, own, whole = (part.answer.value for part in again.problem.parts)
    assert again.answer(str(1000 + whole - own), NOW).status == "follow-through"
    standing = history.standings()["wcss"]
    assert (standing.attempts, standing.correct, standing.parts, standing.score) == (1, 0, 3, 1.5)
    assert history.unfinished() == []


def revived(history, drill):
    return Drill(history, history.session(drill.session.key))


def test_a_drill_made_again_for_each_request_is_the_same_drill(history):
    with history.transaction() as database:
        unbroken = start(history)
        asked = [work(unbroken.next(NOW), NOW).attempt.issued for _ in range(9)]
        standings = history.standings()
        database.rollback()
    drill = sessions.drill_for(history, sessions.wish(seed=1, syllabus=False), NOW.date())
    for issued in asked:
        exercise = revived(history, drill).go_on(NOW)
        assert exercise.attempt.issued.name == issued.name
        for index, part in enumerate(exercise.problem.parts):
            assert revived(history, drill).go_on(NOW).answer(answer(part), NOW, index).score == 1
    assert history.standings() == standings


def test_an_answer_sent_twice_counts_once(history):
    drill = start(history, "pick-one")
    (part,) = drill.next(NOW).problem.parts
    *racing, late = [revived(history, drill).go_on(NOW) for _ in range(3)]
    for each in racing:
        each.answer(answer(part), NOW, 0)
    assert late.answer(part.mistakes[0].answer.text, NOW, 0).status == "correct"
    late.give_up(NOW)
    standing = history.standings()["pick-one"]
    assert (standing.attempts, standing.correct, standing.rung) == (1, 1, 1)


def test_a_conceptual_question_has_no_hint_and_asking_costs_nothing(history):
    exercise = start(history, "statements").next(NOW)
    assert exercise.hint(NOW) is None
    assert exercise.attempt.hints == 0
