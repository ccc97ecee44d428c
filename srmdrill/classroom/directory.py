"""Finding the student whom an ID or a name stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from decimal import ROUND_DOWN, ROUND_HALF_EVEN, Context
from functools import cached_property

from srmdrill.classroom.names import NameIndex, name_key
from srmdrill.files.table_input import cell_fault
from srmdrill.sets.storage import Student

SPREADSHEET_DIGITS = 15


class Directory:
    def __init__(self, students: Iterable[Student]) -> None:
        self._exact = {student.id: student for student in students}
        self._alike: dict[str, list[Student]] = defaultdict(list)
        self._aliased: dict[str, list[Student]] = defaultdict(list)
        self._mailboxes: dict[str, list[Student]] = defaultdict(list)
        self._named: dict[str, list[Student]] = defaultdict(list)
        for student in self._exact.values():
            for form in _forms(student.id):
                self._alike[form].append(student)
            self._named[name_key(student.name)].append(student)
            for alias in map(loose, student.aliases):
                self._aliased[alias].append(student)
            for text in (student.id, *student.aliases):
                if "@" in text:
                    self._mailboxes[loose(text.partition("@")[0])].append(student)

    def with_id(self, text: str) -> list[Student]:
        """The student with this very ID or, failing that, all whom it could stand for."""
        if text in self._exact:
            return [self._exact[text]]
        login, at, _ = text.partition("@")
        found = self._listed_as(text) or (
            self._listed_as(login) if at else self._mailboxes.get(loose(login), [])
        )
        return list({student.id: student for student in found}.values())

    def alike(self, text: str) -> list[Student]:
        """The students whose ID a spreadsheet or a typist could have turned into this."""
        return self._alike.get(loose(text), [])

    def with_name(self, text: str) -> list[Student]:
        """The students of this name, in any order or, failing that, with a middle name left out."""
        if not (key := name_key(text)):
            return []
        return self._named.get(key) or [self._exact[own] for own in self._names.holding(text)]

    def best_fits(self, text: str) -> list[Student]:
        """Whom any cell points to: the students that it fits as well as it fits anyone."""
        found = self.with_id(text) or self.with_name(text)
        return found or [self._exact[own] for own in self._names.closest(text)]

    def _listed_as(self, text: str) -> list[Student]:
        return [*self.alike(text), *self._aliased.get(loose(text), ())]

    @cached_property
    def _names(self) -> NameIndex:
        return NameIndex({own: student.name for own, student in self._exact.items()})


def loose(text: str) -> str:
    """An ID without what a spreadsheet or a typist changes: case, zeros in front, a leading #."""
    text = unicodedata.normalize("NFKC", text).casefold().lstrip("#' ")
    number = re.fullmatch(r"0*(\d+)(\.0+)?", text)
    return number[1] if number else text


def id_fault(text: str) -> str:
    """Why a cell that a spreadsheet has spoiled identifies nobody, as a sentence."""
    if re.fullmatch(r"\d[.,]\d+E\+\d+", text):
        return f"A spreadsheet has rounded the ID to {text}."
    return cell_fault(text)


def _forms(own: str) -> set[str]:
    """The ID, and what is left of it as a number: 100000 for 1E5, and zeros after 15 digits."""
    text = loose(own)
    if not re.fullmatch(r"[0-9]+(e[0-9]{1,2})?", text):
        return {text}
    cuts = (Context(SPREADSHEET_DIGITS, rounding) for rounding in (ROUND_DOWN, ROUND_HALF_EVEN))
    return {text, *(f"{cut.create_decimal(text):f}" for cut in cuts)}
