"""The blank response workbook and the gradebook. Text in them is never taken for a formula."""

import io
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any, TypeAlias

import msgspec

from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.marking import Marks
from srmdrill.classroom.responses import GRADEBOOK_HEADINGS
from srmdrill.export.adjusted_marks import added_by
from srmdrill.export.records import json_number, verdicts_record
from srmdrill.files.csv_output import csv_bytes

Cell: TypeAlias = str | int | float | None


def blank_responses(cohort: Cohort) -> bytes:
    """The same bytes for the same class, so that any change to the file shows."""
    header = ["ID", "Name", "Set code", *cohort.parts]
    rows = [[student.id, student.name, cohort.code(student)] for student in cohort.students]
    return _workbook("Responses", [header, *rows], [12, 26, 12, *[14] * len(cohort.parts)], True)


def gradebook_xlsx(marks: Marks) -> bytes:
    widths = [12, 26, 8, 8, *[7] * len(marks.cohort.parts), *[12] * _has_additions(marks), 80]
    return _workbook("Gradebook", _gradebook(marks), widths, False)


def gradebook_csv(marks: Marks) -> bytes:
    return csv_bytes(_gradebook(marks))


def gradebook_record(marks: Marks) -> dict[str, Any]:
    notes = _notes(marks)
    unscored: dict[str, Any] = {"score": None, "out_of": json_number(marks.cohort.out_of)}
    unscored |= {"parts": [], "key_changes": [], "moved_marks": []}
    students = [
        {
            "id": result.student.id,
            "name": result.student.name,
            **(
                verdicts_record(marks.cohort.model, result.verdicts, result.changes)
                if result.verdicts
                else unscored
            ),
            **({"score": json_number(result.score)} if result.verdicts else {}),
            "adjustments": [each.record() for each in result.adjusted],
            "notes": notes[result.student.id],
        }
        for result in marks.results
    ]
    return {"students": students, "notices": msgspec.to_builtins(marks.notices)}


def _notes(marks: Marks) -> dict[str | None, list[str]]:
    notes = defaultdict(list)
    for notice in marks.notices:
        notes[notice.student].append(notice.text)
    for result in marks.results:
        own, label = result.student.id, f"{result.student.label}: "
        notes[own] = [text.removeprefix(label) for text in notes[own]]
        notes[own] += [each.text for each in result.adjusted]
    return notes


def _gradebook(marks: Marks) -> list[list[Cell]]:
    """A row for each student, then one for each notice that is about no known student."""
    has_additions, notes = _has_additions(marks), _notes(marks)
    parts = [*marks.cohort.parts, *["adjustment"] * has_additions]
    out_of = _number(marks.cohort.out_of)
    empty: list[Cell] = [None] * len(parts)
    rows: list[list[Cell]] = [[*GRADEBOOK_HEADINGS, *parts, "notes"]]
    for result in marks.results:
        student = result.student
        score = _number(result.score) if result.verdicts else None
        earned = [_number(each.earned) if each.worth else None for each in result.marks]
        added = _number(added_by(result.adjusted)) or None
        by_part = [*earned, *[added] * has_additions] if earned else empty
        note = " ".join(notes[student.id])
        rows.append([student.id, student.name, score, out_of, *by_part, note])
    return rows + [[None, None, None, None, *empty, note] for note in notes[None]]


def _number(score: Fraction) -> int | float:
    return round(json_number(score), 4)


def _has_additions(marks: Marks) -> bool:
    return any(not each.part for result in marks.results for each in result.adjusted)


def _workbook(
    name: str, rows: Sequence[Sequence[Cell]], widths: Sequence[int], all_text: bool
) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet(name)
        text = book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True, "bottom": 1})
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width, text if all_text or column < 2 else None)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell and isinstance(cell, str):
                    sheet.write_string(number, column, cell, text if number else heading)
                elif isinstance(cell, int | float):
                    sheet.write_number(number, column, cell)
            for column in range(len(row), len(widths)):
                sheet.write_blank(number, column, None, text)
        sheet.freeze_panes(1, 2)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    return file.getvalue()
