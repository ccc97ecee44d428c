"""Whose answers each row of responses holds. A row in doubt is reported and given to nobody."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.directory import Directory, id_fault, loose
from srmdrill.classroom.headings import heading
from srmdrill.classroom.names import name_key, name_words
from srmdrill.classroom.notices import Kind, Notice
from srmdrill.classroom.repeats import Keep, kept_rows
from srmdrill.classroom.responses import ResponseRow, Responses, Writer
from srmdrill.classroom.times import Clock
from srmdrill.document import counted, listed
from srmdrill.errors import InputError
from srmdrill.files.table_input import cell_fault
from srmdrill.numbers.typed import quoted, tidy
from srmdrill.sets.storage import Student


class Typed(Struct, frozen=True):
    text: str
    row: int


class StudentScript(Struct, frozen=True):
    """What one student handed in."""

    student: Student
    answers: dict[str, Typed] | None  # by part; None where there is nothing safe to mark
    writers: frozenset[Writer] = frozenset()  # how their rows name them


class _Finding(Struct, frozen=True):
    kind: Kind
    entry: ResponseRow
    message: str
    withholds: bool  # the student's score


class _Doubt(Exception):
    def __init__(self, kind: Kind, message: str) -> None:
        self.kind, self.message = kind, message


def match(
    responses: Responses, cohort: Cohort, roster: Sequence[Student], keep: Keep | None = None
) -> tuple[list[StudentScript], list[Notice]]:
    """A script for each student of the roster or, with none, for each who responded."""
    entries = responses.entries
    students = roster or _respondents(entries)
    notices = [*responses.notices, *(() if roster else _short_ids(entries))]
    directory = Directory(students)
    written = {text for entry in entries for text in entry.writer.ids}
    alike: dict[tuple[Writer, str], list[ResponseRow]] = defaultdict(list)
    for entry in entries:
        alike[entry.writer, entry.code].append(entry)
    owned: dict[str, list[ResponseRow]] = defaultdict(list)
    by_login: list[Notice] = []
    for (writer, _), rows in alike.items():
        first = rows[0]
        if not writer.own:
            message = "it has no ID, so it is not graded."
            notices += [Notice("unknown-id", message, row.row) for row in rows if row.answers]
            continue
        try:
            student = _owner(writer, directory, written)
            _check_code(first, student, cohort)
        except _Doubt as doubt:
            notices.append(Notice(doubt.kind, f"{doubt.message} {_ungraded(rows)}", first.row))
            continue
        owned[student.id] += rows
        for fault in filter(None, map(cell_fault, writer.ids + writer.names)):
            notices.append(Notice("unreadable", fault, first.row, student.id))
        if _is_changed(writer, student):
            message = f"{quoted(writer.own)} is taken to be {student.label}."
            notice = Notice("changed-id", message, first.row, student.id)
            is_login = "@" in writer.own or writer.own.casefold() in _mailboxes(student)
            (by_login if is_login else notices).append(notice)
    if by_login:  # said once, as it is usually so for the whole class
        count = counted(len(by_login), "student")
        message = f"{by_login[0].message} The part before the @ identified {count} in all."
        notices.append(Notice("changed-id", message, by_login[0].row))
    scripts = []
    clock = Clock(entry.time for entry in entries if keep and entry.time)
    for student in students:
        rows = sorted(owned[student.id], key=lambda entry: entry.row)
        if keep:
            rows, found = kept_rows(student, rows, responses.row_for_each_answer, keep, clock)
            notices += found
        answers, found = _merged(student, rows, responses.row_for_each_answer, keep)
        drawn = next((entry.problems for entry in rows if entry.answers), ())
        sitter = replace(student, problems=drawn or student.problems)
        scripts.append(StudentScript(sitter, answers, frozenset(entry.writer for entry in rows)))
        notices += found
    claimed = {entry.row for rows in owned.values() for entry in rows}
    if responses.row_for_each_answer:
        notices += _gaps(scripts, [entry for entry in entries if entry.row not in claimed])
    return scripts, notices


def owner_of(writer: Writer, directory: Directory, written: set[str]) -> Student:
    """For a row that must be someone's. `written` holds the IDs of all the rows."""
    try:
        return _owner(writer, directory, written)
    except _Doubt as doubt:
        raise InputError(doubt.message) from doubt


def counterparts(students: Sequence[Student], roster: Sequence[Student]) -> dict[str, Student]:
    """Who each student is on another roster: by an ID or, if the two share none, by name."""
    directory, found = Directory(roster), {}
    written = {student.id for student in students}
    for by_name in (False, True):
        for student in students:
            names = tuple(filter(None, [student.name]))
            for ids in [()] * len(names) if by_name else zip((student.id, *student.aliases)):
                with suppress(_Doubt):
                    found[student.id] = _owner(
                        Writer(ids, names, (), "", False), directory, written
                    )
                    break
        if found:
            break
    claims = Counter(each.id for each in found.values())
    return {own: each for own, each in found.items() if claims[each.id] == 1}


def _gaps(scripts: Sequence[StudentScript], strays: Sequence[ResponseRow]) -> Iterator[Notice]:
    """Students who lose a mark for an answer that may be in a row with a mistyped ID."""
    rows = {part: entry.row for entry in reversed(strays) for part, _ in entry.answers}
    for script in scripts:
        for part, row in rows.items():
            if script.answers and part not in script.answers:
                message = f"it may be the answer to {part} that {script.student.label} lacks."
                yield Notice("missing", message, row, script.student.id)


def _respondents(entries: Sequence[ResponseRow]) -> list[Student]:
    students: dict[str, Student] = {}
    for writer in (entry.writer for entry in entries):
        if writer.own and not (writer.outsider or id_fault(writer.own)):
            name = next((name for name in writer.names if not cell_fault(name)), "")
            students.setdefault(writer.own.casefold(), Student(id=writer.own, name=name))
    return list(students.values())


def _short_ids(entries: Sequence[ResponseRow]) -> Iterator[Notice]:
    """With no roster to check against, only the other IDs show that one has lost its zeros."""
    listed_by_id = (each for each in reversed(entries) if each.writer.ids)
    rows = {each.writer.own: each.row for each in listed_by_id if not each.writer.outsider}
    padded = next((own for own in rows if own.isdigit() and own != loose(own)), "")
    for own, row in rows.items():
        if own.isdigit() and own == loose(own) and len(own) < len(padded):
            message = f"the ID {own} is shorter than {padded}, and may have lost its zeros."
            yield Notice("changed-id", message, row, own)


def _owner(writer: Writer, directory: Directory, written: set[str]) -> Student:
    """The student whom the first cell names, provided that no cell fits a classmate better."""
    own, *others = writer.ids + writer.names + writer.clues
    if fault := id_fault(own):
        raise _Doubt("unknown-id", fault)
    found = directory.with_id(own) or ([] if writer.ids else directory.with_name(own))
    if own.isdigit() and own == loose(own):
        # 73 may be itself, or what is left of a 0073 that appears nowhere.
        absent = [each for each in directory.alike(own) if each.id not in written]
        found = [*found, *(each for each in absent if each not in found)]
    if writer.outsider and not found:
        raise _Doubt("not-student", f"this is not a student ({writer.outsider}).")
    if not found:
        fits = map(directory.best_fits, [*others, own])
        hint = next((f" The row may be {each[0].label}'s." for each in fits if len(each) == 1), "")
        raise _Doubt("unknown-id", f"{quoted(own)} is not in the class.{hint}")
    for text in (text for text in others if not cell_fault(text)):
        meant = directory.best_fits(text)
        agreed = [student for student in found if student in meant]
        if meant and not agreed:
            raise _Doubt(
                "mismatch",
                f"{quoted(own)} is {found[0].label}, but {quoted(text)} fits "
                f"{meant[0].label} better.",
            )
        if not meant and text in writer.names and all(map(_is_full_name, (text, found[0].name))):
            raise _Doubt(
                "mismatch",
                f"{quoted(own)} is {found[0].label}, but {quoted(text)} is another name.",
            )
        found = agreed or found
    if len(found) > 1:
        labels = listed((student.label for student in found), "or")
        raise _Doubt("unknown-id", f"{quoted(own)} could be {labels}.")
    return found[0]


def _is_full_name(text: str) -> bool:
    """Not a nickname or initials, nor in a script that one person may spell in two ways."""
    words = [] if "@" in text else name_words(text)
    return sum(len(word) > 1 and word.isascii() and word.isalpha() for word in words) > 1


def _check_code(entry: ResponseRow, student: Student, cohort: Cohort) -> None:
    if not entry.code:
        return
    code = cohort.code(student)
    if heading(entry.code).removeprefix("set") != heading(code):
        raise _Doubt(
            "mismatch",
            f"the set code is {quoted(entry.code)}, but {student.label} has {code} in "
            f"{cohort.path}, so these answers are to other problems.",
        )


def _is_changed(writer: Writer, student: Student) -> bool:
    """Whether the row names the student otherwise than the roster does."""
    if writer.own.casefold() in {text.casefold() for text in (student.id, *student.aliases)}:
        return False
    return bool(writer.ids) or name_key(writer.own) != name_key(student.name)


def _mailboxes(student: Student) -> set[str]:
    return {text.casefold().partition("@")[0] for text in (student.id, *student.aliases)}


def _ungraded(rows: Sequence[ResponseRow]) -> str:
    if len(rows) == 1:
        return "It is not graded."
    return f"Its {len(rows)} rows, down to row {rows[-1].row}, are not graded."


def _merged(
    student: Student, rows: Sequence[ResponseRow], row_for_each_answer: bool, keep: Keep | None
) -> tuple[dict[str, Typed] | None, list[Notice]]:
    """A student's answers from all of their rows, unless the rows disagree."""
    filled = [entry for entry in rows if entry.answers]
    findings = [
        _Finding("layout", entry, entry.fault, bool(entry.answers)) for entry in rows if entry.fault
    ]
    if not row_for_each_answer:
        findings += _repeated_rows(student, rows, filled)
        filled = filled[:1]
    answers: dict[str, Typed] = {}
    for entry in filled:
        for part, text in entry.answers:
            if earlier := answers.get(part):
                differs = tidy(text).casefold() != tidy(earlier.text).casefold()
                how = "differently" if differs else "in the same way"
                message = f"{student.label} also answers {part} in row {earlier.row}, {how}."
                findings.append(_Finding("repeated", entry, message, differs))
            answers.setdefault(part, Typed(text, entry.row))
    unscored = f" {student.label} has no score until this is put right."
    cures = {} if keep else {"repeated": " --keep first or --keep last chooses one."}
    notices = [
        Notice(
            each.kind,
            each.message + (unscored + cures.get(each.kind, "")) * each.withholds,
            each.entry.row,
            student.id,
        )
        for each in findings
    ]
    if not answers:
        message = f"{student.label} has no answers, so no score."
        notices.append(Notice("missing", message, rows[0].row if rows else None, student.id))
    return answers if answers and not any(each.withholds for each in findings) else None, notices


def _repeated_rows(
    student: Student, rows: Sequence[ResponseRow], filled: Sequence[ResponseRow]
) -> Iterator[_Finding]:
    for entry in rows[1:]:
        differs = bool(entry.answers) and (entry.answers, entry.problems) != (
            filled[0].answers,
            filled[0].problems,
        )
        how = "with other answers" if differs else "but no answers conflict"
        message = f"{student.label} is also in row {rows[0].row}, {how}."
        yield _Finding("repeated", entry, message, differs)
