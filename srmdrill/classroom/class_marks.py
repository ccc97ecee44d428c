"""Grading a class's responses into a gradebook, a report and graded keys."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.classroom import booklets, changes, spreadsheets
from srmdrill.classroom.adjustments import edition_of, read_adjustments, with_hand_marked
from srmdrill.classroom.amendments import Amendments, corrected, storing
from srmdrill.classroom.class_report import class_report, summary
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.earlier_runs import MARKS, REPORT, EarlierRuns
from srmdrill.classroom.kept_adjustments import KeptAdjustments
from srmdrill.classroom.marking import Marks, mark_class
from srmdrill.classroom.matching import StudentScript, match
from srmdrill.classroom.notices import Kind
from srmdrill.classroom.repeats import Keep
from srmdrill.classroom.responses import read_responses
from srmdrill.classroom.roster import Roster
from srmdrill.classroom.sections import Section
from srmdrill.classroom.sites.uploads import Upload
from srmdrill.classroom.steps import Steps
from srmdrill.document import Block, Heading, Item, Listing, Strong, p, table
from srmdrill.errors import InputError
from srmdrill.export.opened import Opened
from srmdrill.export.pages import points
from srmdrill.export.saving import PAGE_ENDINGS, as_json
from srmdrill.files.outputs import Outputs
from srmdrill.render.formats import Paper, render_files


class MarkFiles(Struct, frozen=True):
    """Where a class's marks are to go."""

    path: Path | None = None  # a gradebook, or every graded key
    report: Path | None = None
    feedback: Path | None = None  # a folder
    feedback_format: str = "pdf"
    paper: Paper = "letter"
    force: bool = False
    site: str | None = None  # whose importer `path` is for
    full_key: bool = False  # graded keys work every problem, and not only the missed ones

    @property
    def folders(self) -> list[Path]:
        """Those that are written in."""
        beside = [path.parent for path in (self.path, self.report) if path]
        return [*beside, self.feedback] if self.feedback else beside


def grade_class(
    opened: Opened,
    answers: Path,
    roster: Roster | None,
    to: MarkFiles,
    steps: Steps,
    keep: Keep | None,
    amendments: Amendments,
) -> tuple[Marks, Outputs]:
    stored = corrected(opened, amendments)
    cohort = Cohort(stored, opened.path)
    if to.site and not to.path:
        raise InputError(
            f"--format {to.site} writes a file to upload. Name it, as in -o grades.csv."
        )
    if roster and cohort.students and not to.site:
        raise InputError(f"{cohort.path}: the set already has its roster. Leave out --roster.")
    students = cohort.students or (roster.students if roster else ())
    scripts, notices = match(read_responses(answers, cohort, students), cohort, students, keep)
    kept = KeptAdjustments(opened, cohort, scripts, answers)
    if file := amendments.adjust:
        known = [script.student for script in scripts]
        adjustments = read_adjustments(file, cohort, known, has_roster=bool(students))
        stored = replace(stored, adjustments=kept.replaced(adjustments, file, to.force))
    else:
        adjustments = kept.as_kept(to.force)
    scripts, notices = with_hand_marked(adjustments, scripts, notices, cohort)
    inputs = [answers, roster.path if roster else None]
    outputs = storing(opened, stored, amendments, inputs, to.force)
    upload = Upload(to.site, cohort, scripts, roster) if to.site else None
    editions = [*cohort.editions.values(), *edition_of(adjustments)]
    earlier = EarlierRuns(opened, to.folders, Section(scripts, editions))
    key_places = _claim_files(outputs, earlier, to, upload, scripts)
    if to.folders and (editions or amendments.adjust):
        earlier.note_outdated(outputs)
    with steps("Grading", len(scripts)) as tick:
        marks = mark_class(cohort, scripts, notices, tick, adjustments)
    marks = replace(marks, settled=earlier.settled(cohort.editions))
    if to.report:
        outputs.files |= render_files({to.report: class_report(marks)}, to.paper)
    if to.path and upload:
        outputs.files[to.path] = upload.csv(marks)
        outputs.notes += upload.notes
    elif to.path:
        outputs.files[to.path] = _marks_file(marks, to.path, to, steps)
    if to.feedback:
        with steps("Graded keys", len(marks.graded)) as tick:
            due = {key_places[result.student.id]: result for result in marks.graded}
            outputs.files |= booklets.own_files(
                due, lambda it: booklets.own_marks(cohort, it).document(to.full_key), to.paper, tick
            )
    return marks, outputs


def summary_blocks(marks: Marks, answers: Path, with_scores: bool) -> Iterator[Block]:
    if with_scores:
        rows = [
            (each.student.id, each.student.name, points(each.score) if each.verdicts else "none")
            for each in marks.results
        ]
        yield table(["ID", "Name", "Score"], rows, prose=(0, 1))
    yield from changes.correction_blocks(marks)
    yield from changes.adjustment_blocks(marks)
    for title, kinds in (
        (f"To check in {answers}", set(get_args(Kind)) - {"moved-mark", "adjustment"}),
        ("To check in the adjustments", {"adjustment"}),
    ):
        if texts := [notice.text for notice in marks.notices if notice.kind in kinds]:
            yield Heading(title)
            yield Listing(tuple(Item("•", (p(text),)) for text in texts))
    yield p(Strong(summary(marks)))


def _claim_files(
    outputs: Outputs,
    earlier: EarlierRuns,
    to: MarkFiles,
    upload: Upload | None,
    scripts: Sequence[StudentScript],
) -> dict[str, Path]:
    """Before the marking, so that a refusal is quick. Gives the place of each graded key, by ID."""
    if to.path and upload:
        earlier.claim(outputs, [to.path], f"{MARKS} for {upload.site.name}", [".csv"])
    elif to.path:
        earlier.claim(outputs, [to.path], MARKS, [".csv", ".xlsx", *PAGE_ENDINGS])
    if to.report:
        earlier.claim(outputs, [to.report], REPORT, [".pdf", ".html", ".txt"])
    if not to.feedback:
        return {}
    stems = booklets.file_stems([script.student.id for script in scripts])
    ids = [script.student.id for script in scripts if script.answers]
    places = {own: to.feedback / f"{stems[own]}.{to.feedback_format}" for own in ids}
    earlier.claim_feedback(outputs, to.feedback, list(places.values()))
    return places


def _marks_file(marks: Marks, path: Path, to: MarkFiles, steps: Steps) -> bytes:
    match path.suffix.lower():
        case ".csv":
            return spreadsheets.gradebook_csv(marks)
        case ".xlsx":
            return spreadsheets.gradebook_xlsx(marks)
        case ".json":
            return as_json(spreadsheets.gradebook_record(marks))
    if not marks.graded:
        raise InputError(f"{path}: no student could be graded. Leave out -o to see why.")
    with steps("Graded keys", len(marks.graded)) as tick:
        return render_files({path: booklets.graded_keys(marks, tick, to.full_key)}, to.paper)[path]
