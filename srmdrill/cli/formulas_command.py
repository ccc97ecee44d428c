"""srmdrill formulas"""

from pathlib import Path
from typing import Annotated

import typer

from srmdrill.cli.shared_options import ForceOption, PaperOption, TopicOption


def formulas(
    topic: TopicOption = None,
    path: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="A .pdf, .html, .txt or .json file; or the terminal."),
    ] = None,
    paper: PaperOption = "letter",
    force: ForceOption = False,
) -> None:
    """Print the formulas and conventions, by topic."""
    from srmdrill.cli import output
    from srmdrill.export import formula_sheet
    from srmdrill.export.saving import Target
    from srmdrill.files.ledger import Purpose
    from srmdrill.render.text import plain

    target = Target(path, Purpose("a formula sheet"), paper=paper, force=force)
    sheet = formula_sheet.by_topic(topic or ())
    output.deliver(
        target,
        lambda: formula_sheet.document(sheet),
        lambda: {
            name: {title: plain([it]) for title, it in of.items()} for name, of in sheet.items()
        },
    )
