"""Telling a regrade from another section's marks, by hashes kept with a file's purpose."""

import re
from collections.abc import Iterable, Sequence
from hashlib import sha256

from srmdrill.classroom.directory import loose
from srmdrill.classroom.matching import StudentScript
from srmdrill.classroom.names import name_key
from srmdrill.document import counted, listed
from srmdrill.sets.storage import Student

_ROOM = 1_000_000  # in students
_NAMED = 5  # students in a message


class Section:
    """The students who are graded in one run. `earlier` is the `roll` of another run.

    The `editions` of corrected problems and of the adjustments go in the roll too.
    """

    def __init__(self, scripts: Sequence[StudentScript], editions: Iterable[str]) -> None:
        self._editions = list(editions)
        self._people = sorted(_person(each.student) for each in scripts if each.answers)
        self._ids = {own for own, _ in self._people}
        self._known = {name or own for own, name in self._people}
        self._unscored = {_person(s.student): s.student.label for s in scripts if not s.answers}

    def roll(self, copies: int) -> str:
        """Everyone, unless that many copies would swell a folder's record."""
        people = self._people[: _ROOM // max(copies, 1)]
        return " ".join([*self._editions, *map(":".join, people)])

    def shares_students(self, earlier: str) -> bool:
        return not set(_entries(earlier)).isdisjoint(self._people)

    def takes_in(self, earlier: str) -> bool:
        """Whether its students are all here, but for a few whose rows are now someone else's."""
        size, missing = len(_entries(earlier)), len(self._missing(earlier))
        few = min(max(size // 4, 1), size - 1)
        return not missing or (missing <= few and len(self._people) >= size)

    def dropped(self, earlier: str) -> str:
        """Who would lose a score, in words. Empty for nobody."""
        missing = self._missing(earlier)
        labels = [self._unscored[each] for each in missing if each in self._unscored][:_NAMED]
        if rest := len(missing) - len(labels):
            labels.append(counted(rest, "other student" if labels else "student"))
        return listed(labels) if labels else ""

    def _missing(self, earlier: str) -> list[tuple[str, str]]:
        # Two sections may both be numbered from 1, so names decide where there are any.
        return [
            (own, name)
            for own, name in _entries(earlier)
            if (self._known.isdisjoint((own, name)) if name else own not in self._ids)
        ]


def some(labels: Sequence[str]) -> str:
    """The first few students, and a count of the rest."""
    rest = len(labels) - _NAMED
    return listed([*labels[:_NAMED], counted(rest, "other")] if rest > 0 else labels or [""])


def _entries(roll: str) -> list[tuple[str, str]]:
    return re.findall(r"(\w+):(\w*)", roll)


def _person(student: Student) -> tuple[str, str]:
    return _hashed(loose(student.id)), _hashed(name_key(student.name))


def _hashed(text: str) -> str:
    return text and sha256(text.encode()).hexdigest()[:6]
