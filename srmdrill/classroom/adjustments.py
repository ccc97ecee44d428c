"""An instructor's table of overrides and penalties. A row that is in doubt is refused."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.directory import Directory
from srmdrill.classroom.headings import (
    HEADER_ROWS,
    Columns,
    headed,
    one_line,
    read_sheet,
    spilled,
    student_columns,
)
from srmdrill.classroom.matching import StudentScript, Typed, owner_of
from srmdrill.classroom.notices import Notice
from srmdrill.classroom.response_columns import PART_HEADING
from srmdrill.classroom.responses import Writer, writer_of
from srmdrill.document import counted, listed
from srmdrill.errors import InputError
from srmdrill.export.adjusted_marks import Adjustment
from srmdrill.export.pages import in_points, points
from srmdrill.files.table_input import FileRow, FileTable, cell_fault
from srmdrill.numbers.exact import decimal
from srmdrill.numbers.typed import is_date, quoted, tidy
from srmdrill.sets.storage import AdjustmentRow, Student
from srmdrill.sets.submissions import find_part, part_id

_POINTS = "points?|pts|marks?|adjustment"
_REASON = "reasons?|notes?|comments?|why"
_TOTAL = "(?i)total|overall|-*"
_SIZE = r"\d{1,6}|\d{0,6}\.\d{1,20}|\d{1,6},(?!\d{3}\b)\d{1,20}"  # 1,000 has two readings
_AMOUNT = rf"(?i)([-+]?) ?((?:{_SIZE})(?:E[-+]0\d)?) ?(?:pts?|points?|marks?)?"
_SPOILED_PART = r"(?i)\d+:\d\d.*|[\d.,]+E[-+]\d+"  # a spreadsheet's 1:00 AM for 1a
_PLACES = 20  # as many as _SIZE reads
_ROUNDING = Fraction(1, 200)  # 1.67 is all of a third of 5 points


Adjustments: TypeAlias = Mapping[str, Sequence[Adjustment]]  # by student's ID


def with_hand_marked(
    table: Adjustments, scripts: Sequence[StudentScript], notices: Sequence[Notice], cohort: Cohort
) -> tuple[list[StudentScript], list[Notice]]:
    """A student needs no answers once every part has been given a mark."""

    def is_marked(script: StudentScript) -> bool:
        given = {cohort.parts[at] for it in table.get(script.student.id, ()) for at in it.places}
        return not script.answers and given.issuperset(cohort.counted_parts)

    marked = {script.student.id for script in scripts if is_marked(script)}
    blank = dict.fromkeys(cohort.parts, Typed("", 0))
    return (
        [replace(it, answers=blank) if it.student.id in marked else it for it in scripts],
        [notice for notice in notices if notice.student not in marked],
    )


def edition_of(table: Adjustments) -> list[str]:
    """A word that changes whenever the marks that they give do, or none for no adjustments."""
    facts = sorted((own, it.part, str(it.points)) for own, rows in table.items() for it in rows)
    return [sha256(ascii(facts).encode()).hexdigest()[:6]] if facts else []


def unusual_effects(
    rows: Sequence[Adjustment], student: Student, score: Fraction | None, cohort: Cohort
) -> Iterator[Notice]:
    for each in rows:
        if score is None:
            why = "has no score, so this is not applied. A mark for every problem gives one."
        elif each.part and not cohort.part_worths[each.places[0]]:
            why = f"gets no mark for {each.part}, which is dropped."
        elif not each.part and each.points < 0 and not score:
            why = "is left with 0, and a penalty takes no total below that."
        elif not each.part and each.points > 0 and score > cohort.out_of:
            why = f"now has {points(score)} out of {points(cohort.out_of)}."
        else:
            continue
        message = f"Adjustment in row {each.row}: {student.label} {why}"
        yield Notice("adjustment", message, student=student.id)


class _AdjustmentColumns(Struct, frozen=True):
    header: FileRow
    who: Columns
    part: list[int]
    points: list[int]
    reason: list[int]


def read_adjustments(
    path: Path, cohort: Cohort, students: Sequence[Student], has_roster: bool
) -> Adjustments:
    table, unread = read_sheet(path, _layout, percents=True)
    if not (layout := _layout(table)):
        raise InputError(f"{path}: no header was found. Head the columns id, part, points, reason.")
    if unread:
        warnings.warn(f"{path}: {unread}", stacklevel=1)
    _check_headings(table, layout)
    header = layout.header
    rows = [row for row in table.rows if row.number > header.number and row.cells != header.cells]
    directory, written = Directory(students), {it.cells[at] for it in rows for at in layout.who.ids}
    found: dict[str, list[Adjustment]] = defaultdict(list)
    for row in rows:
        try:
            _check_commas(table, layout, row)
            whole = spilled(table, header, row, layout.reason)
            writer = writer_of(whole, layout.who, (), [])
            if not writer.own:
                raise InputError("it has no ID.")
            student = _student(writer, directory, written, has_roster)
            adjustment = checked(_as_typed(whole, layout), cohort)
            _check_once(adjustment, found[student.id], student)
        except InputError as error:
            raise InputError(f"{table.place(row)}: {error}") from error
        found[student.id].append(adjustment)
    return dict(found)


def _student(writer: Writer, directory: Directory, written: set[str], has_roster: bool) -> Student:
    try:
        return owner_of(writer, directory, written)
    except InputError as error:
        cure = " Use the ID that is in the responses, or give --roster."
        raise InputError(f"{error}{cure * (not has_roster)}") from error


def _layout(table: FileTable) -> _AdjustmentColumns | None:
    for row in table.rows[:HEADER_ROWS]:
        part, amount, reason = (headed(row.cells, it) for it in (PART_HEADING, _POINTS, _REASON))
        if amount and (who := student_columns(row.cells)):
            return _AdjustmentColumns(row, who, part, amount, reason)
    return None


def _check_headings(table: FileTable, layout: _AdjustmentColumns) -> None:
    """A column of parts under another heading would turn overrides into bonuses."""
    header, known = layout.header, {*layout.who.every, *layout.part, *layout.points, *layout.reason}
    others = [quoted(cell) for at, cell in enumerate(header.cells) if cell and at not in known]
    lacking = [name for name in ("part", "reason") if not getattr(layout, name)]
    if others and lacking:
        raise InputError(
            f"{table.place(header)}: no column is headed {lacking[0]}. Rename "
            f"{listed(others, 'or')} if it is that one, or else add it."
        )
    if len(layout.points) > 1:
        headings = listed((quoted(header.cells[at]) for at in layout.points), "or")
        raise InputError(f"{table.place(header)}: which holds the points: {headings}? Keep one.")


def _check_commas(table: FileTable, layout: _AdjustmentColumns, row: FileRow) -> None:
    """Unquoted, 1,5 would be 1 point and a reason that starts with 5."""
    typed = ",".join(row.cells[layout.points[0] :][:2])
    if (
        table.separator == ","
        and layout.points[0] + 1 in layout.reason
        and re.fullmatch(r"\D?\d+,\d+", typed)
    ):
        raise InputError(f"{quoted(typed)} is split at its comma. Write {typed.replace(',', '.')}.")


def _as_typed(row: FileRow, layout: _AdjustmentColumns) -> AdjustmentRow:
    named, amount, reason = (
        one_line(" ".join(row.cells[at] for at in columns))
        for columns in (layout.part, layout.points, layout.reason)
    )
    if fault := cell_fault(named) or cell_fault(amount) or cell_fault(reason):
        raise InputError(fault)
    return AdjustmentRow(row.number, amount, named, reason)


def checked(row: AdjustmentRow, cohort: Cohort) -> Adjustment:
    part, places = _places(row.part, cohort)
    sign, value = _amount(row.points)
    if part and sign:
        raise InputError(
            f"a row with a part sets that part's mark, so {quoted(row.points)} takes no sign. "
            "Write the new mark, or leave the part empty to change the total."
        )
    worth = sum(cohort.part_worths[at] for at in places) if part else cohort.out_of
    if worth and value > worth + _ROUNDING:
        whose = part or "the whole quiz"
        raise InputError(f"{whose} is worth {in_points(Fraction(worth))}, and this is more.")
    if part and abs(value - worth) <= _ROUNDING:
        value = Fraction(worth)
    return Adjustment(row.row, part, places, -value if sign == "-" else value, row.reason)


def stored_row(adjustment: Adjustment) -> AdjustmentRow:
    """From which `checked` gives it back."""
    amount = decimal(adjustment.points, _PLACES).rstrip("0").rstrip(".")
    return AdjustmentRow(adjustment.row, amount, adjustment.part, adjustment.reason)


def _places(text: str, cohort: Cohort) -> tuple[str, range]:
    if re.fullmatch(_TOTAL, tidy(text)):
        return "", range(0)
    if is_date(text) or re.fullmatch(_SPOILED_PART, text):
        raise InputError(
            f"a spreadsheet has turned the part into {quoted(text)}. Write it with a Q, as in Q1a."
        )
    name, ids = part_id(text), cohort.part_ids
    if name and (own := find_part(name, ids)):
        return own, range(at := cohort.parts.index(own), at + 1)
    number = int(re.sub(r"\D", "", name)) if name else 0
    if not (name and 0 < number <= len(ids)):
        known = f"It has {counted(len(ids), 'problem')}, and parts such as {cohort.parts[0]}"
    elif name.isdigit():
        return name, range(at := cohort.parts.index(ids[number - 1][0]), at + len(ids[number - 1]))
    else:
        known = f"Problem {number} has {listed(ids[number - 1])}"
    raise InputError(f"the set has no part {quoted(text)}. {known}.")


def _amount(text: str) -> tuple[str, Fraction]:
    """Its sign and its size. An accountant's (2) is −2."""
    if "%" in text:
        raise InputError(
            f"{quoted(text)} could be a share of the score or of the total. Write it in points."
        )
    if not (found := re.fullmatch(_AMOUNT, re.sub(r"^\((.*)\)$", r"-\1", tidy(text)))):
        what = f"{quoted(text)} is not a number of points" if text else "it has no points"
        raise InputError(f"{what}. Write them as in 1.5 or -2.")
    return found[1], Fraction(found[2].replace(",", "."))


def _check_once(new: Adjustment, others: Sequence[Adjustment], student: Student) -> None:
    """Changes to the total add up, unless a row seems to have been pasted twice."""
    for old in others:
        if set(old.places) & set(new.places):
            raise InputError(f"row {old.row} also sets {old.part} for {student.label}. Keep one.")
        if old == replace(new, row=old.row):
            raise InputError(f"it repeats row {old.row}. Keep one, or give each its own reason.")
