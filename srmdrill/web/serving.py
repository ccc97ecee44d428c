"""What every view needs: the history, the form that was sent, and a page to send back."""

from pathlib import Path
from typing import TypeVar

import msgspec
from flask import Response, abort, g, redirect, request, url_for
from msgspec import Struct
from werkzeug import Response as Reply

from srmdrill import limits
from srmdrill.answers import LETTERS
from srmdrill.document import Document, counted
from srmdrill.export import pages
from srmdrill.export.statistical_tables import NAMES
from srmdrill.export.subject_marks import clock
from srmdrill.practice import screens
from srmdrill.practice.days import spelled, today
from srmdrill.practice.history import History, open_history
from srmdrill.render.formats import Paper, render_files
from srmdrill.render.html import render_page
from srmdrill.render.spoken import figures_in_words
from srmdrill.render.templating import add_filters
from srmdrill.subjects.syllabus import SUBJECTS, SYLLABUS, TITLES

F = TypeVar("F", bound=Struct)
T = TypeVar("T")

add_filters(
    counted=counted,
    letter=LETTERS.__getitem__,
    day=lambda at: spelled(at, today()),
    figures_in_words=figures_in_words,
    title_of=lambda name: TITLES.get(name, name),
)


def history() -> History:
    """Open until the request ends."""
    if "history" not in g:
        g.history = g.stack.enter_context(open_history(check=False))
    opened: History = g.history
    return opened


def sent(kind: type[F]) -> F:
    """The form's fields. An empty one is left to its default, and `topics` may be repeated."""
    fields: dict[str, object] = {name: text for name, text in request.values.items() if text}
    fields["topics"] = sent_topics()
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        abort(400, f"The form could not be read: {str(error).replace('`$.', '`')}.")


def sent_topics() -> list[str]:
    topics = [each for each in request.values.getlist("topics") if each]
    return topics if len(topics) <= limits.REQUEST_TOPICS else abort(413)


def found(value: T | None) -> T:
    return abort(404) if value is None else value


def page(name: str, **context: object) -> str:
    shared = {
        "url": url_for,
        "section": request.path.split("/")[1],
        "notices": list(dict.fromkeys(str(each.message) for each in g.get("warnings", ()))),
        "clock": clock,
        "pages": pages,
        "screens": screens,
        "table_names": NAMES,
        "limits": limits,
        "subjects": SUBJECTS,
        "syllabus": SYLLABUS,
    }
    return render_page(f"web/{name}.html", **shared | context)


def see(endpoint: str, **values: object) -> Reply:
    """After a post, so that a reload does not post again."""
    return redirect(url_for(endpoint, **values), 303)  # type: ignore[arg-type]


class _Printing(Struct):
    paper: Paper = "letter"


def pdf(name: str, document: Document) -> Response:
    (data,) = render_files({Path(f"{name}.pdf"): document}, sent(_Printing).paper).values()
    reply = Response(data, mimetype="application/pdf")
    reply.headers.set("Content-Disposition", "inline", filename=f"{name}.pdf")
    return reply
