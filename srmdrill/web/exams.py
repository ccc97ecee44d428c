"""The mock exam: a question to a screen, the review grid, and the results."""

from typing import Annotated, Literal, TypeAlias

from flask import Blueprint, abort, url_for
from msgspec import Meta, Struct
from werkzeug import Response

from srmdrill import limits
from srmdrill.export.subject_marks import subject_marks
from srmdrill.practice import review, screens
from srmdrill.practice.attempts import Moment
from srmdrill.practice.days import now
from srmdrill.practice.exam import Exam, Script, TimeUp, start_exam
from srmdrill.practice.kept import SatExam
from srmdrill.problems.grading import grade_problem
from srmdrill.web.serving import found, history, page, pdf, see, sent

views = Blueprint("exams", __name__)

Letter: TypeAlias = Literal["A", "B", "C", "D", "E"]
_LONGEST_TICK = 120  # seconds; a browser wakes a hidden tab once a minute


class ExamOrder(Struct):
    topics: list[str]
    count: Annotated[int, Meta(ge=1, le=limits.EXAM_QUESTIONS)] | None = None
    minutes: Annotated[float, Meta(gt=0, le=limits.EXAM_MINUTES)] | None = None
    weak: bool = False
    discard: int = 0  # the unfinished exam that it is to replace


class Change(Struct):
    """Only what changed, so that a tab that is out of date undoes nothing."""

    question: Annotated[int, Meta(ge=1)] | None = None  # None at the grid
    seconds: Annotated[float, Meta(ge=0, le=_LONGEST_TICK)] = 0
    answer: Letter | Literal["none"] | None = None
    flag: bool | None = None
    strike: Letter | None = None
    restore: Letter | None = None


class ExamAnswer(Struct):
    answer: Letter | None = None
    shown: Moment | None = None  # when its question was


@views.get("/exam")
def lobby() -> str:
    sat = history().all_kept(SatExam)
    return page("exam-lobby", exam=Exam(history()), sat=sat, has_record=history().has_record())


@views.post("/exam")
def begin() -> Response:
    form = sent(ExamOrder)
    exam = Exam(history())
    if exam.id in (0, form.discard):
        exam = start_exam(
            history(), count=form.count, minutes=form.minutes, topics=form.topics, weak=form.weak
        )
    return _to_question(exam, exam.first_blank)


def _to_question(exam: Exam, index: int) -> Response:
    if index == exam.size:
        return see(".grid", id=exam.id)
    return see(".question", id=exam.id, number=index + 1)


@views.get("/exam/<int(min=1):id>/<int(min=1):number>")
def question(id: int, number: int) -> str:
    exam = Exam(history())
    script = exam if exam.id == id else _sat(id)[1]
    if number > script.size:
        abort(404)
    problem, state = script.posed(number - 1).problem, script.questions[number - 1]
    shared = {"id": id, "exam": script, "number": number, "problem": problem, "state": state}
    if script is exam:
        return page("exam-question", **shared, shown=now())
    return page("exam-marked", **shared, verdicts=grade_problem(problem, [state.answer]))


@views.post("/exam/<int(min=1):id>/<int(min=1):number>")
def answer(id: int, number: int) -> Response:
    """For a browser without scripts."""
    form = sent(ExamAnswer)
    seconds = (now() - form.shown).total_seconds() if form.shown else 0
    exam = _changed(id, Change(number, seconds, form.answer))
    return _to_question(exam, number) if exam else see(".results", id=id)


@views.get("/exam/<int(min=1):id>/grid")
def grid(id: int) -> Response | str:
    exam = Exam(history())
    if exam.id != id:
        return see(".results", id=id)
    return page("exam-grid", id=id, exam=exam)


@views.post("/exam/<int(min=1):id>/change")
def change(id: int) -> dict[str, object]:
    """Answers with the time that is left, or with where to go if the exam is over."""
    exam = _changed(id, sent(Change))
    return {"left": exam.seconds_left} if exam else {"go": url_for(".results", id=id)}


def _changed(id: int, change: Change) -> Exam | None:
    """None if the exam is over."""
    with history().transaction():
        exam = Exam(history())
        if exam.id == id:
            try:
                _apply(exam, change)
                return exam
            except TimeUp:
                exam.finish(now())
    return None


def _apply(exam: Exam, change: Change) -> None:
    index = change.question and change.question - 1
    if index is not None and index >= exam.size:
        abort(404)
    exam.spend(index, change.seconds, now())
    if index is None:
        return
    if change.answer == "none":
        exam.clear(index)
    elif change.answer:
        exam.answer(index, change.answer)
    if change.flag is not None:
        exam.flag(index, change.flag)
    if change.strike or change.restore:
        struck = {*exam.questions[index].struck, change.strike or ""} - {change.restore}
        exam.strike(index, struck)


@views.post("/exam/<int(min=1):id>/finish")
def finish(id: int) -> Response:
    with history().transaction():
        exam = Exam(history())
        if exam.id == id:
            exam.finish(now())
    return see(".results", id=id)


@views.get("/exam/<int(min=1):id>/results")
def results(id: int) -> str:
    sat, script = _sat(id)
    verdicts = script.verdicts()
    next_review = review.first_few(review.waiting(history()), None)
    return page(
        "exam-results",
        sat=sat,
        exam=script,
        rights=[bool(verdict.score) for (verdict,) in verdicts],
        blocks=[subject_marks(script.problems, verdicts, script.times)],
        waiting=sum(each.attempt.at == sat.at for each in next_review),
    )


@views.get("/exam/<int(min=1):id>/key.pdf")
def key(id: int) -> Response:
    sat, script = _sat(id)
    return pdf(f"exam-{sat.at.date()}", screens.exam_key(script, sat.at.date()))


def _sat(id: int) -> tuple[SatExam, Script]:
    sat = found(history().kept(SatExam, str(id)))
    return sat, Script(sat.questions)
