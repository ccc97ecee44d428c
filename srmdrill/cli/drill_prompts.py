"""The prompts of a drill and of a review."""

from collections.abc import Sequence
from contextlib import suppress

from srmdrill.cli.output import show_blocks
from srmdrill.cli.prompts import Stopped, command, is_attended, pause, reply_to, show, tables
from srmdrill.document import Strong, p
from srmdrill.practice import screens, sessions
from srmdrill.practice.days import now, today
from srmdrill.practice.drill import Drill
from srmdrill.practice.exercise import Exercise
from srmdrill.practice.history import History
from srmdrill.practice.kept import Session
from srmdrill.practice.outlook import outlook
from srmdrill.practice.plan_page import reading_reminder
from srmdrill.practice.review import Review, waiting

_HELP = "Type an answer, or hint, skip, solution, tables, again (the question) or quit."


def go_through_drill(drill: Drill) -> None:
    with suppress(Stopped, KeyboardInterrupt):
        if drill.session.turns:
            show(
                f"Going on with your drill, at {_place(drill)}. Add --new to start another instead."
            )
        show(_HELP)
        while exercise := drill.go_on(now()):
            _work(drill, exercise)
    more = (" See more with ", Strong("srmdrill progress"), ".")
    blocks = list(screens.summary(drill, today(), more))
    if not drill.session.is_finished:
        blocks.append(p(f"To go on at {_place(drill)}: ", Strong(_command_for(drill.session))))
    if drill.session.follows_plan:
        blocks += reading_reminder(outlook(drill.history, today()), today())
    show_blocks(blocks)


def go_through_misses(
    history: History, count: int | None = None, topics: Sequence[str] = ()
) -> None:
    wished = sessions.wish(topics=topics, count=count)
    review = sessions.review_for(history, wished)
    if review is None:
        advice = p("To practice: ", Strong("srmdrill drill"), " or ", Strong("srmdrill exam"))
        show_blocks([screens.nothing_to_review(history, wished.topics), advice])
        return
    with suppress(Stopped, KeyboardInterrupt):
        if review.session.place > 1:
            show(f"Going on with your review, at {_place(review)}.")
        show(f"Each miss is followed by a fresh twin. {_HELP}")
        while not review.session.is_finished:
            _miss_and_twin(review)
    blocks = screens.review_summary(review)
    if waiting(history, wished.topics):
        blocks.append(p("To go on: ", Strong(_command_for(review.session))))
    show_blocks(blocks)


def _place(drill: Drill) -> str:
    return f"{drill.session.place} of {drill.length}"


def _miss_and_twin(review: Review) -> None:
    index = review.session.place - 1
    show(*screens.miss(review, index))
    reply = command(reply_to("Enter for a fresh twin, or skip: ")) if is_attended() else ""
    if twin := review.twin(index, now()):
        if reply == "skip":
            twin.skip(now())
        else:
            _work(review, twin)


def _work(drill: Drill, exercise: Exercise) -> None:
    question = screens.question(drill, exercise)
    show(*question)
    for index in range(len(exercise.verdicts)):
        show(screens.part(exercise, index), screens.verdict(exercise, index, quoted=True))
    show(screens.part(exercise, len(exercise.verdicts)))
    while not exercise.is_over:
        index = len(exercise.verdicts)
        line = reply_to(f"{screens.marker(exercise, index)}> ")
        # A line is a command only if it is no answer, so that no label can be taken for one.
        verdict = exercise.answer(line, now(), index)
        if len(exercise.verdicts) > index:
            show(screens.verdict(exercise, index))
            if not exercise.is_over:
                show(screens.part(exercise, index + 1))
            continue
        match command(line):
            case "hint":
                show(screens.hint(exercise, exercise.hint(now())))
            case "again":
                show(*question, screens.part(exercise, index))
            case "skip":
                exercise.skip(now())
            case "solution":
                exercise.give_up(now())
                show(*screens.solution(exercise))
            case "help" | "":
                show(_HELP)
            case word if shown := tables(word):
                show(*shown)
            case _:
                show(p(*verdict.feedback.content, " Try again; this one does not count."))
    if exercise.owes_key:
        show(screens.key(exercise))
    attempt = exercise.attempt
    if is_attended() and (
        attempt.has_error or (attempt.is_right and not drill.session.is_finished)
    ):
        pause(None if attempt.gave_up else lambda: screens.solution(exercise))


def _command_for(session: Session) -> str:
    """The command that goes on with it."""
    is_given = {
        f"-n {session.count}": session.count,
        **{f"--family {name}": True for name in session.families},
        **{f"--topic {name}": True for name in session.topics},
        "--all": not session.syllabus,
        f"--style {session.style}": session.style != "open",
        f"--difficulty {session.difficulty}": session.difficulty,
        f"--seed {session.seed}": session.is_seeded,
    }
    options = [option for option in is_given if is_given[option]]
    return " ".join(["srmdrill", "review" if session.misses else "drill", *options])
