"""srmdrill progress"""

from pathlib import Path
from typing import Annotated

import typer

from srmdrill.cli.shared_options import ForceOption, JsonOption, PaperOption


def progress(
    path: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="Write it as a page: .pdf, .html, .txt or .json."),
    ] = None,
    as_json: JsonOption = False,
    paper: PaperOption = "letter",
    force: ForceOption = False,
) -> None:
    """Show your expected score, weak spots and what is due."""
    from srmdrill.cli import output
    from srmdrill.export.saving import Target
    from srmdrill.files.ledger import Purpose
    from srmdrill.practice.days import today
    from srmdrill.practice.history import location, open_history
    from srmdrill.practice.progress import measure
    from srmdrill.practice.progress_page import page

    target = Target(path, Purpose("a progress report"), [location()], paper=paper, force=force)
    with open_history(create=False) as history:
        measured = measure(history, today())
    output.deliver(target, lambda: page(measured), lambda: measured, as_json)
