"""Moodle's Responses report."""

from collections.abc import Mapping, Sequence

from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.headings import headed, heading
from srmdrill.classroom.sites.exported_quiz import ExportedQuiz, ReportedQuestion
from srmdrill.classroom.sites.rewriting import (
    OWN_MARKS,
    Reply,
    Report,
    SavedReport,
    by_number,
    by_wording,
)
from srmdrill.errors import InputError
from srmdrill.export.lms.moodle_xml import is_split
from srmdrill.files.table_input import FileRow
from srmdrill.numbers.typed import quoted

SIGNS = ("state|status", r"started(on)?|timetaken|duration|grade\d+", r"response1|q1\d{3,}")
_UNFINISHED = ("inprogress", "overdue", "neversubmitted", "notstarted")
_BLANK = ("", "-")
_SHOW_TEXT = 'In Moodle\'s Responses report, check "question text", and download it again.'


def read(sheet: SavedReport, cohort: Cohort) -> Report:
    columns, texts = sheet.numbered(r"response(\d+)"), sheet.numbered(r"question(\d+)")
    if not columns:
        raise InputError("this has Moodle's marks, and no answers. Download the Responses report.")
    state = headed(sheet.header.cells, "state|status")[0]
    unfinished = {
        row.number: f"the attempt is {quoted(row.cells[state])}, so it is not graded."
        for row in sheet.rows
        if heading(row.cells[state]) in _UNFINISHED
    }
    cells = [
        (row, number, row.cells[at])
        for row in sheet.rows
        for number, at in columns.items()
        if row.number not in unfinished and row.cells[at] not in _BLANK
    ]
    if not _is_exported(cohort, cells, texts):  # it only collected the answers to printed sheets
        report = by_number(sheet, cohort, cells)
    else:
        quiz = ExportedQuiz(cohort, is_moodle=True)
        if quiz.has_pools and not texts:
            raise InputError(
                f"Moodle drew each student's problems, and this does not say which. {_SHOW_TEXT}"
            )
        answered = {row.number: row for row, *_ in cells}.values()
        replies = [
            Reply(
                row.number,
                at,
                row.cells[texts[number]] if number in texts else None,
                _cloze_parts(row.cells[at]) or [row.cells[at]] * (row.cells[at] not in _BLANK),
            )
            for row in answered
            for number, at in columns.items()
        ]
        positions = {at: number - 1 for number, at in columns.items()}
        report = by_wording(
            sheet, cohort, quiz, replies, positions, OWN_MARKS if texts else _SHOW_TEXT
        )
        if not texts:
            report.remarks.append(
                f"without their text, the questions are taken to be in order. {_SHOW_TEXT}"
            )
    report.faults |= unfinished
    return report


def _is_exported(
    cohort: Cohort, cells: Sequence[tuple[FileRow, int, str]], texts: Mapping[int, int]
) -> bool:
    """Cloze answers show it. An export that has none is known by its texts, or by its options."""
    if any(_cloze_parts(cell) for *_, cell in cells):
        return True
    if not cells or not all(is_split(posed.problem, False) for posed in cohort.model):
        return False
    quiz = ExportedQuiz(cohort, is_moodle=True)
    fits = (
        quiz.candidates(
            ReportedQuestion("", row.cells[texts[number]] if texts else None, None, [[cell]])
        )
        for row, number, cell in cells
    )
    return any(fits) if texts else all(fits)


def _cloze_parts(cell: str) -> list[str]:
    """`["4", ""]` for "part 1: 4; part 2:"."""
    parts: list[str] = []
    rest = cell.removeprefix("part 1:")
    while rest != cell:
        part, more, rest = rest.partition(f"; part {len(parts) + 2}:")
        parts.append(part.strip())
        if not more:
            break
    return parts
