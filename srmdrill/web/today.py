"""Where the learner stands: the first page, progress and the plan."""

from flask import Blueprint, request
from msgspec.structs import replace
from werkzeug import Response

from srmdrill.practice import outlook, plan_page, progress, progress_page, review, sessions
from srmdrill.practice.days import today
from srmdrill.practice.exam import Exam
from srmdrill.practice.kept import StudyPlan
from srmdrill.practice.study_plan import adopt, revised
from srmdrill.web.serving import history, page, pdf, see, sent_topics

views = Blueprint("today", __name__)


@views.get("/")
def home() -> str:
    day, standings = today(), history().standings_on(today())
    ahead, left = outlook.outlook(history(), day, standings), sessions.drills_left(history(), day)
    return page(
        "today",
        day=day,
        is_new=not standings,
        score=progress.expectation(history(), standings, day).score,
        ahead=ahead,
        reminder=list(plan_page.reading_reminder(ahead, day)),
        left=left,
        usual=next((each for each in left if sessions.is_like(each, sessions.wish())), None),
        misses=len(review.waiting(history())),
        exam=Exam(history()),
    )


@views.get("/progress")
def standing() -> str:
    measured = progress.measure(history(), today())
    return page("progress", measured=measured, progress_page=progress_page)


@views.get("/progress.pdf")
def standing_pdf() -> Response:
    return pdf("progress", progress_page.page(progress.measure(history(), today())))


@views.get("/plan")
def plan() -> str:
    ahead = outlook.outlook(history(), today())
    blocks = list(plan_page.blocks(ahead, today()))
    return page("plan", ahead=ahead, blocks=blocks, usual=StudyPlan().minutes)


@views.post("/plan")
def set_plan() -> Response:
    form = request.form
    with history().transaction():
        unread = replace(history().kept(StudyPlan) or StudyPlan(), topics=())
        date, minutes = form.get("exam_date"), form.get("minutes")
        new = revised(unread, today(), exam_date=date, minutes=minutes, read=sent_topics())
        adopt(history(), new)
    return see(".plan")


@views.post("/plan/clear")
def clear_plan() -> Response:
    adopt(history(), None)
    return see(".plan")
