"""srmdrill export"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from srmdrill.cli.shared_options import (
    CompactOption,
    ForceOption,
    SetArgument,
    SetPaperOption,
    StudentOption,
)
from srmdrill.errors import InputError

if TYPE_CHECKING:
    from srmdrill.export.opened import Opened
    from srmdrill.export.saving import Target


def export(
    set_file: SetArgument,
    path: Annotated[
        Path | None,
        typer.Option("-o", "--output", help="A .pdf, .html, .txt or .json file; or the terminal."),
    ] = None,
    key: Annotated[bool, typer.Option("--key", help="The worked key, not the sheet.")] = False,
    self_check: Annotated[
        bool,
        typer.Option(
            "--self-check", help="A page that marks the options you pick, offline: -o FILE.html."
        ),
    ] = False,
    student: StudentOption = None,
    folder: Annotated[
        Path | None,
        typer.Option(
            "--each",
            metavar="FOLDER",
            help="Write each student's sheet, or with --key their key, here.",
        ),
    ] = None,
    each_format: Annotated[
        Literal["pdf", "html", "txt"], typer.Option(case_sensitive=False, help="Their format.")
    ] = "pdf",
    platform: Annotated[
        Literal["moodle", "canvas"] | None,
        typer.Option(
            "--format", case_sensitive=False, help="Questions to import: -o FILE.xml or FILE.zip."
        ),
    ] = None,
    pool: Annotated[
        bool,
        typer.Option("--pool", help="With --format: ask one of each family's problems, at random."),
    ] = False,
    compact: CompactOption = None,
    paper: SetPaperOption = None,
    force: ForceOption = False,
) -> None:
    """Write a set's sheet, key, self-check page or online quiz."""
    from srmdrill.cli import output
    from srmdrill.cli.opening import open_for
    from srmdrill.export.own_sets import export_questions
    from srmdrill.export.records import problems_record
    from srmdrill.export.saving import Target
    from srmdrill.export.set_files import KEY, SHEET

    if self_check and (key or platform):
        other = "--key" if key else "--format"
        raise InputError(f"--self-check and {other} write different files. Give one of them.")
    if (folder or compact) and (self_check or platform):
        ours = "--each" if folder else "--compact"
        other = "--format" if platform else "--self-check"
        raise InputError(f"{ours} is for sheets and keys. Leave out {other}, or {ours}.")
    if folder and (path or student):
        raise InputError("--each names a file for every student. Leave out -o and --student.")
    opened = open_for(set_file, student)
    paper = paper or opened.stored.paper
    compact = opened.stored.compact if compact is None else compact
    if platform:
        output.write(export_questions(opened, platform, path, pool, force))
        return
    if pool:
        raise InputError("--pool needs --format moodle or --format canvas.")
    if self_check:
        from srmdrill.export.self_check import export_self_check

        output.write(export_self_check(opened, path, force))
        return
    if folder:
        from srmdrill.classroom.folders import Folder, export_each
        from srmdrill.cli.bar import progress_bar

        to = Folder(folder, each_format, paper, force, compact)
        output.write(export_each(opened, key, to, progress_bar))
        return
    purpose = opened.purpose(KEY if key else SHEET)
    target = Target(path, purpose, [set_file], paper=paper, force=force)
    if opened.is_class:
        _export_class(opened, target, key, compact)
    else:
        handout = opened.handout()
        page = partial(handout.key if key else handout.sheet, compact)
        output.deliver(target, page, lambda: problems_record(handout.problems, key=key))
        for message in handout.key_notes if key and path else ():
            output.note(message)


def _export_class(opened: "Opened", target: "Target", key: bool, compact: bool) -> None:
    from srmdrill.classroom.class_sets import class_pages, class_record
    from srmdrill.classroom.cohort import Cohort
    from srmdrill.cli import output
    from srmdrill.cli.bar import progress_bar

    cohort = Cohort(opened.stored, opened.path)
    if not target.path:
        output.show(class_pages(cohort, key, compact, lambda: None))
        return
    with progress_bar("Typesetting", len(cohort.students)) as tick:
        outputs = target.filled(
            lambda: class_pages(cohort, key, compact, tick), lambda: class_record(cohort, key, tick)
        )
    outputs.notes += cohort.key_notes if key else ()
    output.write(outputs)
