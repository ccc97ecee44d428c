"""Statements, and the bank of them that ships with each subject."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal, TypeAlias
from zlib import crc32

import msgspec
import tomli
from msgspec.structs import replace

from srmdrill import kit
from srmdrill.document.prose import one_paragraph
from srmdrill.files.disk import bundled
from srmdrill.subjects.syllabus import SYLLABUS

Level: TypeAlias = Literal["recall", "application", "trap"]

FOLDER = bundled("problem_banks") / "concepts"


class Statement(kit.Given, frozen=True, kw_only=True):
    """An author's own statement needs only its text, its truth and why."""

    id: str = ""
    subject: str = ""
    topic: str = ""
    level: Level = "recall"
    text: str
    true: bool
    why: str
    reading: str = ""
    assumes: tuple[str, ...] = ()  # names of its subject's conventions
    beyond_syllabus: bool = False
    beyond_islr: bool = False  # the same, as format 1 files have it
    twins: tuple[str, ...] = ()  # statements with a key in common give each other away
    example: dict[str, Any] | None = None  # in its subject's format
    property_test: str = ""
    stamp: str = ""  # marks a shipped statement, and no longer fits an edited copy of it
    markup: bool = False  # true of a format 2 bank's

    def __post_init__(self) -> None:
        if not self.text.strip() or not self.why.strip():
            raise ValueError("a statement needs words in both `text` and `why`")
        if self.home not in SYLLABUS.subjects:
            raise ValueError(f"`subject` must be one of {', '.join(SYLLABUS.subjects)}")
        known = SYLLABUS.subjects[self.home].conventions
        if not known.keys() >= set(self.assumes):
            raise ValueError(
                f"`assumes` takes {kit.listed(list(known) or ['nothing'])} on {self.home}"
            )

    @property
    def home(self) -> str:
        """The subject that explains its example and its conventions."""
        return self.subject or SYLLABUS.unnamed_subject

    @property
    def claim(self) -> kit.Paragraph:
        return one_paragraph(self.text, self.markup)

    @property
    def reason(self) -> kit.Paragraph:
        return one_paragraph(self.why, self.markup)

    @property
    def in_syllabus(self) -> bool:
        return not (self.beyond_syllabus or self.beyond_islr)


def subjects() -> list[str]:
    """Those that have statements."""
    return [name for name in SYLLABUS.subjects if (FOLDER / f"{name}.toml").is_file()]


@cache
def statements(subject: str) -> dict[str, Statement]:
    """A subject's statements by id, in teaching order."""
    if subject not in subjects():
        return {}
    fields = tomli.loads((FOLDER / f"{subject}.toml").read_text(encoding="utf-8"))
    shared = {"subject": subject, "markup": fields.get("format", 1) > 1}
    read = [msgspec.convert(entry | shared, Statement) for entry in fields["statement"]]
    return {each.id: replace(each, stamp=_stamp(each)) for each in read}


def among(fields: dict[str, Any]) -> tuple[Statement, ...]:
    """The statements in a conceptual problem's stored givens."""
    return msgspec.convert(fields.get("statements", ()), tuple[Statement, ...])


def original(copy: Statement) -> Statement | None:
    """The shipped statement that a stored one was issued as, however it is worded now."""
    found = statements(copy.home).get(copy.id)
    if found is None or copy.stamp == _stamp(copy):
        return found
    # Format 1 has no stamps, so there only the words tell it from an author's with the same id.
    same = copy.true == found.true and (copy.text == found.text or copy.why == found.why)
    return found if same else None


def corrected(copy: Statement, is_drawn: bool) -> Statement:
    """The shipped statement, if it now has the other truth for the same words. Else the copy."""
    found = statements(copy.home).get(copy.id)
    is_shipped = copy.stamp == _stamp(copy) if copy.stamp else is_drawn
    if found and is_shipped and found.true != copy.true and found.claim == copy.claim:
        return found
    return copy


def conventions(drawn: Iterable[Statement]) -> str:
    """What these statements take for granted, and the terms that they use."""
    assumed: dict[str, str] = {}
    defined: dict[str, str] = {}
    for each in drawn:
        subject = SYLLABUS.subjects[each.home]
        assumed |= {name: subject.conventions[name] for name in each.assumes}
        defined |= {term: it for term, it in subject.terms.items() if term in each.text + each.why}
    phrases = [assumed[name] for name in sorted(assumed)]
    opening = [f"Unless stated otherwise, assume {kit.listed(phrases)}."] if phrases else []
    return " ".join([*opening, *(f"{term} is {meaning}." for term, meaning in defined.items())])


def _stamp(statement: Statement) -> str:
    return f"{crc32(ascii((statement.id, statement.text, statement.true)).encode()):08x}"
