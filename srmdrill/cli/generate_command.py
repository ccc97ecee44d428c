"""srmdrill generate"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from srmdrill.cli.shared_options import (
    CompactOption,
    FamilyOption,
    ForceOption,
    IdColumnOption,
    SetPaperOption,
    SyllabusOption,
    TopicOption,
)
from srmdrill.errors import InputError

if TYPE_CHECKING:
    from srmdrill.export.set_files import SetFiles
    from srmdrill.sets.planning import Plan, Request


def generate(
    count: Annotated[
        int | None,
        typer.Option("-n", "--count", min=1, help="How many problems.  [default: 10, or a bank's]"),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed gives the same set.")
    ] = None,
    family: FamilyOption = None,
    topic: TopicOption = None,
    bank: Annotated[
        str | None,
        typer.Option(metavar="NAME|FILE", help="Take the problems from a bank, yours or ours."),
    ] = None,
    difficulty: Annotated[
        Literal["easy", "exam", "hard"], typer.Option(case_sensitive=False, help="How hard.")
    ] = "exam",
    style: Annotated[
        Literal["open", "choice", "ranges"],
        typer.Option(case_sensitive=False, help="Typed answers, SOA's A to E, or CAS's ranges."),
    ] = "open",
    srm: SyllabusOption = None,
    weak: Annotated[
        bool, typer.Option("--weak", help="Draw from your weak spots in the study history.")
    ] = False,
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A class list, CSV or xlsx: each student gets their own numbers. Writes the "
            "sheets and keys as PDF, and a workbook for the responses.",
        ),
    ] = None,
    id_column: IdColumnOption = None,
    title: Annotated[str | None, typer.Option(help="The title on the pages.")] = None,
    path: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            help="The set file.  [default: practice-CODE.json, practice-SEED.json with "
            "--seed, or ROSTER-quiz.json]",
        ),
    ] = None,
    pdf: Annotated[bool, typer.Option("--pdf", help="Write NAME.pdf and NAME-key.pdf.")] = False,
    html: Annotated[bool, typer.Option("--html", help="The same, as HTML.")] = False,
    compact: CompactOption = None,
    paper: SetPaperOption = None,
    force: ForceOption = False,
) -> None:
    """Draw a set of fresh problems, save it, and show or print it."""
    from srmdrill.export.set_files import SetFiles
    from srmdrill.sets.planning import Request

    if weak and (bank or roster):
        raise InputError("--weak draws from your own history, so it takes no --bank or --roster.")
    request = Request(
        count=count,
        families=family or (),
        topics=topic or (),
        bank=None if bank is None else _bank_file(bank),
        difficulty=difficulty,
        style=style,
        syllabus=srm,
        title=title,
    )
    endings = [".pdf"] * bool(pdf or (roster and not html)) + [".html"] * html
    target = SetFiles(path, endings, paper, force, compact)
    if roster:
        _for_class(request, roster, id_column, seed, target)
    else:
        _for_one(request, seed, target, _weak_plan(request) if weak else None)


def _for_one(
    request: "Request", seed: int | None, target: "SetFiles", planned: "Plan | None"
) -> None:
    from srmdrill.cli import output
    from srmdrill.export.own_sets import generate_own

    handout, outputs = generate_own(request, seed, target, planned)
    if not target.endings:
        output.show(handout.sheet())
    output.write(outputs)


def _for_class(
    request: "Request", roster_file: Path, id_column: str | None, seed: int | None, to: "SetFiles"
) -> None:
    from srmdrill.classroom.class_sets import generate_class
    from srmdrill.cli import output
    from srmdrill.cli.bar import progress_bar
    from srmdrill.cli.opening import open_roster

    roster = open_roster(roster_file, id_column)
    output.write(generate_class(request, roster, seed, to, progress_bar))


def _weak_plan(request: "Request") -> "Plan":
    from srmdrill.practice.days import today
    from srmdrill.practice.history import open_history
    from srmdrill.practice.sheets import weak_plan

    with open_history(create=False) as history:
        return weak_plan(history, request, today())


def _bank_file(name: str) -> Path:
    from srmdrill.sets.banks import locate

    return locate(name)
