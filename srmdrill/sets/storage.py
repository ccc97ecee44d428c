"""The set file: a sheet's problems, or a whole class's, as they were issued."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from srmdrill import limits
from srmdrill.document import Block
from srmdrill.document.notation import check_length
from srmdrill.document.prose import paragraphs
from srmdrill.errors import InputError
from srmdrill.files.disk import read_bytes
from srmdrill.problems.problem import Difficulty, Style
from srmdrill.sets.issued import Issued, Posed, check_points
from srmdrill.subjects.catalogue import is_conceptual
from srmdrill.subjects.syllabus import SYLLABUS

FORMAT = 2


class Planned(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One place on the sheet, with all that it takes to fill it again."""

    family: str
    difficulty: Difficulty | None = None  # None for a bank's fixed problem
    style: Style = "open"
    syllabus: bool | None = False  # None in a plan that was recovered from its problems
    subjects: tuple[str, ...] = ()  # whose statements a conceptual family draws
    given: dict[str, Any] | None = None
    recipe: dict[str, Any] | None = None  # an author's random question, whole
    fix: dict[str, Any] = {}  # givens that every draw must have
    points: Decimal | None = None
    dropped: bool = False

    def __post_init__(self) -> None:
        check_points(self.points)


class Instructions(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a bank's author tells those who sit the quiz."""

    text: str
    markup: bool = False

    def __post_init__(self) -> None:
        try:
            check_length(self.text)
            self.blocks()
        except InputError as error:
            raise InputError(f"`instructions`: {error}") from error

    def blocks(self) -> tuple[Block, ...]:
        return tuple(paragraphs(self.text, self.markup))


class Student(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str = ""
    aliases: tuple[str, ...] = ()  # the roster's other IDs, such as a login or an email address
    site_ids: dict[str, str] = {}  # by heading, as the roster has them, for uploading grades
    problems: tuple[Issued, ...] = ()

    @property
    def label(self) -> str:
        if self.name == self.id:
            return self.name
        return f"{self.name} (ID {self.id})" if self.name else f"ID {self.id}"


class AdjustmentRow(Struct, frozen=True, omit_defaults=True):
    row: int  # in the instructor's table
    points: str
    part: str = ""
    reason: str = ""


class StudentAdjustments(Struct, frozen=True, omit_defaults=True):
    student: str  # as a message names them
    rows: tuple[AdjustmentRow, ...]
    ids: tuple[str, ...]
    names: tuple[str, ...] = ()  # this and `responses` are for a set that has no students
    responses: str = ""  # the file that was being graded


class PracticeSet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    title: str
    instructions: Instructions | None = None
    seed: str  # text, as a seed is too long for most JSON readers' numbers
    asked: tuple[str, ...] = ()  # the families and topics that were named
    plan: tuple[Planned, ...] = ()
    compact: bool = False  # how a class's pages were printed, for later ones to match
    paper: Literal["letter", "a4"] = "letter"
    problems: tuple[Issued, ...] = ()
    students: tuple[Student, ...] = ()  # in place of `problems`, for a class
    adjustments: tuple[StudentAdjustments, ...] = ()

    @property
    def sheets(self) -> list[tuple[Issued, ...]]:
        return [student.problems for student in self.students] or [self.problems]


class _Header(Struct):
    format: int


def identity(problems: Iterable[Issued]) -> str:
    """A short code that ties a printed page to its problems, and tells nothing of the seed."""
    digest = sha256(b"[%b]" % b",".join(each.name for each in problems)).hexdigest().upper()
    return f"{digest[:4]}-{digest[4:8]}"


def new_seed() -> int:
    """Too long to search for, since whoever has the seed can print the key."""
    return secrets.randbits(128)


def fingerprint(practice_set: PracticeSet) -> str:
    """What tells one quiz from another. A late student does not change it."""
    first = practice_set.students[0] if practice_set.students else None
    problems = identity((first or practice_set).problems)
    facts = [practice_set.seed, practice_set.title, first and first.id, problems]
    return sha256(msgspec.json.encode(facts)).hexdigest()[:16]


def encode(practice_set: PracticeSet) -> bytes:
    """JSON with one problem on each line."""
    data = msgspec.json.encode(practice_set)
    # A quotation mark inside a string is escaped, so this matches only where a problem starts.
    return data.replace(b'{"family":', b'\n{"family":') + b"\n"


def load(path: Path) -> PracticeSet:
    data = read_bytes(path, limits.SET_BYTES)
    try:
        text = data.decode("utf-8-sig")
        version = msgspec.json.decode(text, type=_Header).format
        if version in (*_MIGRATIONS, FORMAT):
            found = msgspec.json.decode(text, type=PracticeSet)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(f"{path}: this is not a set from `srmdrill generate`: {error}.") from error
    if version not in (*_MIGRATIONS, FORMAT):
        raise InputError(
            f"{path}: the set has format {version}, and this srmdrill reads up to format "
            f"{FORMAT}. A newer srmdrill may open it."
        )
    sheets = found.sheets
    if not all(sheets):
        raise InputError(f"{path}: the set has no problems.")
    if len({student.id for student in found.students}) < len(found.students):
        raise InputError(f"{path}: two students in the set have the same ID.")
    try:
        check_size(max(map(len, sheets)), len(sheets))
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    while found.format < FORMAT:
        found = replace(_MIGRATIONS[found.format](found), format=found.format + 1)
    return found


def _with_plan(old: PracticeSet) -> PracticeSet:
    """Format 1 has no plan, but its problems show it. Its keys are known once they are posed."""

    def planned(column: Sequence[Issued]) -> Planned:
        first, is_fixed = column[0], column[0].difficulty is None
        is_dealt = is_conceptual(first.family) and not is_fixed
        return Planned(
            family=first.family,
            difficulty=first.difficulty,
            # A problem that does not suit ranges gets options.
            style="ranges" if any(each.style == "ranges" for each in column) else first.style,
            syllabus=None,
            subjects=(SYLLABUS.unnamed_subject,) if is_dealt else (),
            given=first.given if is_fixed else None,
        )

    return replace(old, plan=tuple(map(planned, zip(*old.sheets, strict=False))))


# Each takes a set of that format to the next.
_MIGRATIONS: dict[int, Callable[[PracticeSet], PracticeSet]] = {1: _with_plan}


def check_size(problems: int, students: int = 1) -> None:
    for count, limit, what in (
        (problems, limits.PROBLEMS, "problems"),
        (students, limits.STUDENTS, "students"),
        (problems * students, limits.CLASS_PROBLEMS, "problems over the whole class"),
    ):
        if count > limit:
            raise InputError(f"{count:,} {what} is over the limit of {limit:,}.")


def pose_all(problems: Sequence[Issued], path: Path) -> list[Posed]:
    posed = []
    for number, issued in enumerate(problems, 1):
        try:
            posed.append(issued.pose())
        except InputError as error:
            raise InputError(f"{path}: problem {number}: {error}") from error
    return posed
