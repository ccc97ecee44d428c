"""Drills and reviews, a problem to a page."""

import re
from typing import Annotated, Literal

from flask import Blueprint, abort
from msgspec import Meta, Struct
from werkzeug import Response

from srmdrill import limits
from srmdrill.answers import Number
from srmdrill.errors import Unreadable
from srmdrill.numbers.exact import as_float
from srmdrill.practice import screens, sessions
from srmdrill.practice.days import now, today
from srmdrill.practice.drill import Drill
from srmdrill.practice.exercise import Exercise
from srmdrill.practice.review import Review, waiting
from srmdrill.problems.grading import Verdict
from srmdrill.problems.problem import Difficulty, Style
from srmdrill.web.serving import found, history, page, see, sent

views = Blueprint("drills", __name__)


class DrillOrder(Struct):
    topics: list[str]
    count: Annotated[int, Meta(ge=1, le=limits.BROWSER_PROBLEMS)] | None = None
    style: Style = "open"
    difficulty: Difficulty | None = None
    family: str = ""


class DrillMove(Struct):
    """`part` and `hints` say what the sender saw, so that sending it again changes nothing."""

    action: Literal["answer", "read", "hint", "solution", "skip"] = "answer"
    part: Annotated[int, Meta(ge=0)] = 0
    hints: int = 0
    answer: str = ""


@views.post("/drill")
def begin() -> Response:
    form = sent(DrillOrder)
    wished = sessions.wish(
        families=[form.family] if form.family else [],
        topics=form.topics,
        count=form.count,
        style=form.style,
        difficulty=form.difficulty,
    )
    return _onward(sessions.drill_for(history(), wished, today()))


@views.post("/review")
def begin_review() -> Response:
    form = sent(DrillOrder)
    review = sessions.review_for(history(), sessions.wish(topics=form.topics, count=form.count))
    return _onward(review) if review else see("today.home")


@views.post("/drill/<key>")
def go_on(key: str) -> Response:
    return _onward(_drill(key))


@views.get("/drill/<key>")
def summary(key: str) -> str:
    drill = _drill(key)
    blocks = (
        screens.review_summary(drill)
        if isinstance(drill, Review)
        else screens.summary(drill, today())
    )
    return page("summary", drill=drill, blocks=list(blocks), misses=waiting(history()))


@views.get("/drill/<key>/<int(min=1):number>")
def problem(key: str, number: int) -> str:
    drill = _drill(key)
    return _shown(drill, number, _exercise(drill, number))


@views.get("/drill/<key>/<int(min=1):number>/miss")
def miss(key: str, number: int) -> str:
    review = _drill(key)
    if not isinstance(review, Review) or number > len(review.session.turns):
        abort(404)
    kept, missed = review.session.misses[number - 1], review.missed(number - 1)
    return page("miss", drill=review, number=number, miss=kept, missed=missed)


@views.post("/drill/<key>/<int(min=1):number>")
def act(key: str, number: int) -> Response | str | dict[str, str]:
    drill, move = _drill(key), sent(DrillMove)
    exercise = _exercise(drill, number)
    match move.action:
        case "read":
            return {"reading": _reading(exercise, move)}
        case "answer":
            verdict = exercise.answer(move.answer, now(), move.part)
            if len(exercise.verdicts) <= move.part or verdict.typed != move.answer:
                return _shown(drill, number, exercise, move, verdict)
        case "hint":
            exercise.hint(now(), move.hints)
        case "solution":
            exercise.give_up(now())
        case "skip":
            exercise.skip(now())
            return _onward(drill)
    return see(".problem", key=key, number=number)


def _drill(key: str) -> Drill:
    return sessions.opened(history(), found(history().session(key)))


def _exercise(drill: Drill, number: int) -> Exercise:
    return drill.exercise(number - 1) if number <= len(drill.session.turns) else abort(404)


def _onward(drill: Drill) -> Response:
    exercise, session = drill.go_on(now()), drill.session
    if exercise is None:
        return see(".summary", key=session.key)
    view = ".miss" if session.misses and not exercise.verdicts else ".problem"
    return see(view, key=session.key, number=len(session.turns))


def _reading(exercise: Exercise, move: DrillMove) -> str:
    """How the text would be read, with no word of whether it is right."""
    part = found(next(iter(exercise.problem.parts[move.part :]), None))
    try:
        entry = part.answer.read(move.answer)
    except Unreadable:
        return ""
    is_worked_out = isinstance(entry.answer, Number) and not re.fullmatch(r"[-−\d.%]+", entry.text)
    return (
        f"{entry.text} ≈ {as_float(entry.answer.numbers[0].value):.6g}"
        if is_worked_out
        else entry.text
    )


def _shown(
    drill: Drill,
    number: int,
    exercise: Exercise,
    untaken: DrillMove | None = None,
    verdict: Verdict | None = None,
) -> str:
    """`untaken` is an answer that was not counted, and `verdict` is why, or the one that stands."""
    return page(
        "problem", drill=drill, number=number, exercise=exercise, untaken=untaken, refusal=verdict
    )
