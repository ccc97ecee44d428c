"""srmdrill grade"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from srmdrill.cli.shared_options import (
    ForceOption,
    IdColumnOption,
    JsonOption,
    SetArgument,
    SetPaperOption,
    StudentOption,
)
from srmdrill.errors import InputError

if TYPE_CHECKING:
    from srmdrill.classroom.amendments import Amendments
    from srmdrill.classroom.class_marks import MarkFiles
    from srmdrill.classroom.repeats import Keep
    from srmdrill.classroom.roster import Roster
    from srmdrill.export.handouts import Handout
    from srmdrill.export.opened import Opened


def grade(
    set_file: SetArgument,
    answers: Annotated[
        Path | None,
        typer.Argument(
            metavar="[ANSWERS]",
            help="A file of lines such as `1a: 17.5`, or - for standard input, or a table of "
            "a class's responses. Without it, each answer is asked for.",
        ),
    ] = None,
    path: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            help="Write the graded key: .pdf, .html, .txt or .json; "
            "or a class's gradebook: .csv or .xlsx.",
        ),
    ] = None,
    site: Annotated[
        Literal["canvas", "moodle", "blackboard", "brightspace"] | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="Make -o the file of grades that this site imports.",
        ),
    ] = None,
    keep: Annotated[
        Literal["first", "last"] | None,
        typer.Option(case_sensitive=False, help="Which of a student's submissions counts."),
    ] = None,
    adjust: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Overrides and penalties: a table of id, part, points and reason.",
        ),
    ] = None,
    bank: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Store this bank's corrected keys and points in the set."
        ),
    ] = None,
    drop: Annotated[
        list[int] | None,
        typer.Option(metavar="N", help="Take problem N out of everyone's total, from now on."),
    ] = None,
    restore: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Count a dropped problem again.")
    ] = None,
    as_json: JsonOption = False,
    record: Annotated[
        bool, typer.Option("--record", help="Add the marks to your study history.")
    ] = False,
    student: StudentOption = None,
    roster: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The list of a class that all sat this one set, or a site's IDs for --format.",
        ),
    ] = None,
    id_column: IdColumnOption = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a class report: .pdf, .html or .txt.")
    ] = None,
    feedback: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write each student's graded key here.")
    ] = None,
    feedback_format: Annotated[
        Literal["pdf", "html", "txt"], typer.Option(case_sensitive=False, help="Their format.")
    ] = "pdf",
    full_key: Annotated[
        bool,
        typer.Option(
            "--full-key", help="A class's graded keys work every problem, not only the missed ones."
        ),
    ] = False,
    paper: SetPaperOption = None,
    force: ForceOption = False,
) -> None:
    """Mark your answers, or a class's, and name the mistakes."""
    from srmdrill.cli.opening import open_for, open_roster
    from srmdrill.export.own_marks import graded_key_target

    opened = open_for(set_file, student)
    paper = paper or opened.stored.paper
    class_options = (
        roster or report or feedback or site or keep or adjust or bank or drop or restore
    )
    if opened.owner and class_options:
        raise InputError(
            "--roster, --report, --feedback, --format, --keep, --adjust, --bank, --drop and "
            "--restore are for a class. Leave out --student."
        )
    if not (opened.is_class or class_options) and _are_own(answers, handout := opened.handout()):
        from srmdrill.cli.own_answers import grade_own

        target = graded_key_target(opened, answers, path, paper, force)
        grade_own(opened, handout, answers, target, as_json, record)
        return

    from srmdrill.classroom.amendments import Amendments
    from srmdrill.classroom.class_marks import MarkFiles

    if answers is None:
        raise InputError(f"{set_file}: give the class's responses, or --student for one student.")
    if record:
        raise InputError(f"{answers}: these are a class's responses, and --record is for your own.")
    to = MarkFiles(path, report, feedback, feedback_format, paper, force, site, full_key)
    enrolled = open_roster(roster, id_column) if roster else None
    amendments = Amendments(adjust, bank, drop or (), restore or ())
    _grade_class(opened, answers, enrolled, keep, amendments, to, as_json)


def _are_own(answers: Path | None, handout: "Handout") -> bool:
    """Whether the answers are one person's, and not a table of a class that all sat one set."""
    from srmdrill.sets.submissions import TABLE_ENDINGS, read_submission

    if not answers or answers.suffix.lower() not in TABLE_ENDINGS:
        return True

    from srmdrill.classroom.responses import holds_a_class

    is_class = holds_a_class(answers, handout.part_ids)
    if not (is_class and handout.owner):
        return not is_class
    try:
        read_submission(answers, handout.part_ids)  # one student's may have a column for the name
    except InputError as error:
        raise InputError(
            f"{error} If these are a class's responses, leave out --student."
        ) from error
    return True


def _grade_class(
    opened: "Opened",
    answers: Path,
    roster: "Roster | None",
    keep: "Keep | None",
    amendments: "Amendments",
    to: "MarkFiles",
    as_json: bool,
) -> None:
    from srmdrill.classroom.class_marks import grade_class, summary_blocks
    from srmdrill.classroom.spreadsheets import gradebook_record
    from srmdrill.cli import output
    from srmdrill.cli.bar import progress_bar
    from srmdrill.document import aside

    marks, outputs = grade_class(opened, answers, roster, to, progress_bar, keep, amendments)
    output.write(outputs)
    output.show_blocks([aside(opened.heading)], sys.stderr if as_json else sys.stdout)
    if as_json:
        output.show_json(gradebook_record(marks))
        for notice in marks.notices:
            output.note(notice.text)
    else:
        output.show_blocks(summary_blocks(marks, answers, with_scores=to.path is None))
