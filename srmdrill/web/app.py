"""The application: its pages, and what happens around each request."""

import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from secrets import token_hex
from threading import Lock
from typing import Any

from flask import Flask, Response, g, request
from werkzeug.exceptions import HTTPException, SecurityError

from srmdrill.errors import InputError
from srmdrill.render.templating import environment
from srmdrill.web import drills, exams, reference, today, worksheet_pages
from srmdrill.web.guard import guard
from srmdrill.web.serving import page

# mpmath's precision and the warnings' filter belong to the process, so one job runs at a time.
ONE_AT_A_TIME = Lock()
_BREATH = 0.05  # seconds between jobs of warming up, in which a request can take the lock
_ASSETS = {"css": "text/css", "js": "text/javascript"}
_TROUBLES = {
    404: "There is no such page. If it was a drill or an exam, another has taken its place.",
    413: "That was more than srmdrill accepts at once.",
    500: "srmdrill has gone wrong, and the terminal says how. Your saved answers are safe.",
}


def create_app(secret: str, hosts: Sequence[str] = ("127.0.0.1", "localhost")) -> Flask:
    app = Flask("srmdrill", static_folder=None)
    guard(app, secret, hosts)
    for module in (today, drills, exams, worksheet_pages, reference):
        app.register_blueprint(module.views)
    app.dispatch_request = _within_one_job(app.dispatch_request)  # type: ignore[method-assign]

    @app.get(f"/{token_hex(4)}.<any(css, js):ending>")  # a new name at each start
    def asset(ending: str) -> Response:
        text = environment().get_template(f"web/app.{ending}").render()
        return Response(text, mimetype=_ASSETS[ending], headers={"Cache-Control": "max-age=86400"})

    @app.errorhandler(InputError)
    def refused(error: InputError) -> tuple[str, int]:
        message = str(error)
        return page("trouble", message=message[:1].upper() + message[1:], is_inside=True), 400

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[str, int]:
        code = error.code or 500
        is_inside = code != 403 and not isinstance(request.routing_exception, SecurityError)
        message = _TROUBLES.get(code, error.description)
        return page("trouble", message=message, is_inside=is_inside), code

    return app


def _within_one_job(dispatch: Callable[[], Any]) -> Callable[[], Any]:
    """The history closes inside the request, where a damaged one can still be reported."""

    def dispatched() -> Any:
        with ONE_AT_A_TIME, ExitStack() as g.stack:
            g.warnings = g.stack.enter_context(warnings.catch_warnings(record=True))
            warnings.simplefilter("always", UserWarning)
            return dispatch()

    return dispatched


def warm_up(jobs: Iterable[Callable[[], object]]) -> None:
    for job in jobs:
        time.sleep(_BREATH)
        with ONE_AT_A_TIME:
            job()
