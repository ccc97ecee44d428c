"""Building a worksheet, printing it, and having it marked."""

from collections.abc import Callable
from secrets import token_hex
from typing import Annotated

from flask import Blueprint, request
from msgspec import Meta, Struct
from werkzeug import Response

from srmdrill import limits
from srmdrill.document import Document
from srmdrill.export.own_marks import OwnMarks, mark_own
from srmdrill.practice import worksheets
from srmdrill.practice.days import now
from srmdrill.practice.kept import Worksheet
from srmdrill.problems.problem import Difficulty, Style
from srmdrill.sets import storage
from srmdrill.sets.planning import DEFAULT_COUNT, Request
from srmdrill.web.serving import found, history, page, pdf, see, sent

views = Blueprint("worksheets", __name__, url_prefix="/worksheets")


class SheetOrder(Struct):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]
    topics: list[str]
    count: Annotated[int, Meta(ge=1, le=limits.BROWSER_PROBLEMS)] = DEFAULT_COUNT
    style: Style = "open"
    difficulty: Difficulty = "exam"
    title: str | None = None
    weak: bool = False


@views.get("")
def builder() -> str:
    made = sorted(history().all_kept(Worksheet), key=lambda each: each.at, reverse=True)
    return page(
        "worksheets",
        id=token_hex(6),
        made=made,
        count=DEFAULT_COUNT,
        has_record=history().has_record(),
    )


@views.post("")
def build() -> Response:
    order = sent(SheetOrder)
    wanted = Request(
        count=order.count,
        topics=order.topics,
        style=order.style,
        difficulty=order.difficulty,
        title=order.title,
    )
    worksheets.make(history(), order.id, wanted, order.weak, now())
    return see(".sheet", id=order.id)


@views.get("/<id>")
def sheet(id: str) -> str:
    kept = _kept(id)
    return _shown(kept, mark_own(worksheets.handout_of(kept), kept.typed))


@views.post("/<id>")
def mark(id: str) -> Response | str:
    marks = found(worksheets.mark(history(), id, request.form, now()))
    if any(each.status == "unreadable" for problem in marks.verdicts for each in problem):
        return _shown(_kept(id), marks)
    return see(".sheet", id=id)


@views.get("/<id>/<any(sheet, key, graded):which>.pdf")
def printed(id: str, which: str) -> Response:
    kept = _kept(id)
    handout = worksheets.handout_of(kept)
    documents: dict[str, Callable[[], Document]] = {
        "sheet": handout.sheet,
        "key": handout.key,
        "graded": lambda: mark_own(handout, kept.typed).document(),
    }
    return pdf(f"{_name(kept)}-{which}", documents[which]())


@views.get("/<id>/set.json")
def set_file(id: str) -> Response:
    kept = _kept(id)
    reply = Response(storage.encode(kept.drawn), mimetype="application/json")
    reply.headers.set("Content-Disposition", "attachment", filename=f"{_name(kept)}.json")
    return reply


def _kept(id: str) -> Worksheet:
    return found(history().kept(Worksheet, id))


def _name(kept: Worksheet) -> str:
    return f"practice-{storage.identity(kept.drawn.problems)}"


def _shown(kept: Worksheet, marks: OwnMarks) -> str:
    code = storage.identity(kept.drawn.problems)
    return page("worksheet", sheet=kept, marks=marks, code=code)
