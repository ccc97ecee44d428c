"""The adjustments that a set keeps, and whose they are in a later run.

A class's set knows its students by ID. One set that everyone sat knows nobody, and may serve
several sections, so each adjustment is kept with every ID and name that its student went by.
"""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeAlias

from srmdrill.classroom.adjustments import Adjustments, checked, stored_row
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.directory import loose
from srmdrill.classroom.matching import StudentScript
from srmdrill.classroom.names import name_key
from srmdrill.classroom.sections import some
from srmdrill.errors import InputError
from srmdrill.export.adjusted_marks import Adjustment
from srmdrill.export.opened import Opened
from srmdrill.sets.storage import StudentAdjustments

_Known: TypeAlias = tuple[tuple[str, ...], tuple[str, ...]]  # a student's IDs and names


class KeptAdjustments:
    def __init__(
        self, opened: Opened, cohort: Cohort, scripts: Sequence[StudentScript], answers: Path
    ) -> None:
        self._cohort = cohort
        self._responses = "" if cohort.students else _from_set(answers, opened.path)
        self._labels = {each.student.id: each.student.label for each in scripts}
        self._known: dict[str, _Known] = {
            each.student.id: ((each.student.id,), ()) if cohort.students else _known_as(each)
            for each in scripts
        }
        self._holders: dict[str, set[str]] = defaultdict(set)
        for own, (ids, names) in self._known.items():
            for text in (*ids, *names):
                self._holders[text].add(own)
        self._owned: dict[str, StudentAdjustments] = {}
        self._strays: list[StudentAdjustments] = []  # of these responses, but of nobody in them
        self._others: list[StudentAdjustments] = []
        for kept in opened.stored.adjustments:
            if owner := self._owner(kept):
                self._owned[owner] = kept
            else:
                (self._strays if kept.responses == self._responses else self._others).append(kept)

    def as_kept(self, force: bool) -> Adjustments:
        """For a run that is given no table."""
        has_own_table = any(each.responses == self._responses for each in self._owned.values())
        likely = [] if has_own_table else filter(self._may_be_here, self._others)
        if doubted := _whose([*self._strays, *likely]):
            _unless_forced(
                f"{self._cohort.path} keeps an adjustment for {doubted}, whom this run cannot "
                "find for certain.",
                "Give --roster or --adjust again, or --force to grade without it.",
                force,
            )
        return {own: _rows(kept, self._cohort) for own, kept in self._owned.items()}

    def replaced(
        self, table: Adjustments, path: Path, force: bool
    ) -> tuple[StudentAdjustments, ...]:
        """What the set is to keep, with the table for this run's students."""
        lost = [
            kept
            for own, kept in self._owned.items()
            if Counter(it.part for it in kept.rows) - Counter(it.part for it in table.get(own, ()))
        ]
        if lacking := _whose([*lost, *self._strays]):
            _unless_forced(
                f"{path} lacks an earlier adjustment for {lacking}.",
                "Give every row in one table, or --force to take that one back.",
                force,
            )
        new = (
            StudentAdjustments(
                self._labels[own], tuple(map(stored_row, rows)), *self._known[own], self._responses
            )
            for own, rows in table.items()
        )
        return (*self._others, *new)

    def _owner(self, kept: StudentAdjustments) -> str | None:
        """In other responses, an ID and a name must both agree: sections may be numbered alike."""
        enough = any if kept.responses == self._responses else all
        found = [own for own, same in self._compared(kept) if enough(same) and False not in same]
        found = [own for own in found if self._labels[own] == kept.student] or found
        return found[0] if len(found) == 1 else None

    def _may_be_here(self, kept: StudentAdjustments) -> bool:
        return any(same_name is not False for _, (_, same_name) in self._compared(kept))

    def _compared(self, kept: StudentAdjustments) -> Iterable[tuple[str, list[bool | None]]]:
        """Each student who is at all like them, and whether in ID and in name. None is unknown."""
        for own in {own for text in (*kept.ids, *kept.names) for own in self._holders[text]}:
            kinds = zip((kept.ids, kept.names), self._known[own], strict=True)
            yield own, [bool({*then} & {*now}) if then and now else None for then, now in kinds]


def owners_adjustments(opened: Opened) -> list[Adjustment]:
    """Those of the one student who is meant."""
    for kept in opened.stored.adjustments:
        if opened.owner and opened.owner.id in kept.ids:
            return _rows(kept, Cohort(opened.stored, opened.path))
    return []


def _rows(kept: StudentAdjustments, cohort: Cohort) -> list[Adjustment]:
    """Checked again, since a problem's points may have changed."""
    try:
        return [checked(row, cohort) for row in kept.rows]
    except InputError as error:
        raise InputError(
            f"{cohort.path}: the adjustment for {kept.student} no longer fits: {error} Put its "
            "row right, and give --adjust again."
        ) from error


def _known_as(script: StudentScript) -> _Known:
    """On the roster and in their rows, so that they are found with a roster or without."""
    student, writers = script.student, script.writers
    names = {student.name, *(name for each in writers for name in each.names)}
    ids = {student.id, *student.aliases, *(it for each in writers for it in each.ids + each.clues)}
    keys = set(map(name_key, names)) - {""}
    return tuple(sorted(set(map(loose, ids - names)))), tuple(sorted(keys))


def _from_set(answers: Path, set_file: Path) -> str:
    """A name that stays the same when the set's folder is moved."""
    path, home = answers.resolve(), set_file.resolve().parent
    return (path.relative_to(home) if path.is_relative_to(home) else path).as_posix()


def _unless_forced(loss: str, cure: str, force: bool) -> None:
    if not force:
        raise InputError(f"{loss} {cure}")
    warnings.warn(loss, stacklevel=1)


def _whose(kept: Iterable[StudentAdjustments]) -> str:
    return some(sorted({each.student for each in kept}))
