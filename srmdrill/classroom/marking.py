"""Marking a whole class."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import Struct

from srmdrill.classroom.adjustments import Adjustments, unusual_effects
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.matching import StudentScript, Typed
from srmdrill.classroom.notices import Kind, Notice
from srmdrill.classroom.steps import Tick
from srmdrill.export.adjusted_marks import Adjusted, added_by
from srmdrill.export.corrections import Changes, changes_in, surprises_in
from srmdrill.export.own_marks import mark_own
from srmdrill.files.table_input import cell_fault
from srmdrill.numbers.typed import is_date, quoted
from srmdrill.problems.grading import Verdict, total_earned
from srmdrill.render.text import plain
from srmdrill.sets.storage import Student

_DAY_NUMBER = r"4\d{4}"  # a date from 2009 to 2036, in a cell that was then formatted as text


class Result(Struct, frozen=True):
    student: Student
    verdicts: Sequence[Sequence[Verdict]]  # by problem; empty for a student with no score
    changes: Changes = Changes()
    adjusted: Sequence[Adjusted] = ()

    @property
    def marks(self) -> list[Verdict]:
        return [verdict for problem in self.verdicts for verdict in problem]

    @property
    def score(self) -> Fraction:
        """In points."""
        return total_earned(self.verdicts) + added_by(self.adjusted)


class Marks(Struct, frozen=True):
    cohort: Cohort
    results: Sequence[Result]
    notices: Sequence[Notice]  # in the order of their rows
    corrected: Counter[int]  # by problem, for how many students its author changed the key
    voided: Counter[int]  # and for how many the new key is in no option
    settled: frozenset[int] = frozenset()  # problems whose correction an earlier run's files have

    @property
    def graded(self) -> list[Result]:
        return [result for result in self.results if result.verdicts]


def mark_class(
    cohort: Cohort,
    scripts: Sequence[StudentScript],
    notices: Sequence[Notice],
    tick: Tick,
    adjustments: Adjustments,
) -> Marks:
    results, found = [], list(notices)
    corrected: Counter[int] = Counter()
    voided: Counter[int] = Counter()
    if not cohort.students:  # they all sat one set, so its keys are named once
        found += [Notice("changed-key", it) for it in surprises_in(cohort.model).messages]
    for script in scripts:
        student, rows = script.student, adjustments.get(script.student.id, ())
        result = Result(student, ())
        if answers := script.answers:
            handout = cohort.handout(student)
            own = mark_own(handout, {name: each.text for name, each in answers.items()}, rows)
            changes = changes_in(handout.problems, own.verdicts)
            result = Result(student, own.verdicts, changes, own.adjusted)
            if cohort.students:
                found += [Notice("changed-key", it, student=student.id) for it in handout.key_notes]
            found += _mark_notices(result)
            found += _unreadable(result, cohort.parts, answers)
            for number, posed in enumerate(handout.problems, 1):
                if any(each.cause == "author" for each in posed.corrections):
                    corrected[number] += 1
                    voided[number] += posed.problem.parts[0].is_void
        found += unusual_effects(rows, student, result.score if answers else None, cohort)
        results.append(result)
        tick()
    found.sort(key=lambda notice: (notice.row is None, notice.row or 0))
    return Marks(cohort, results, found, corrected, voided)


def _mark_notices(result: Result) -> Iterator[Notice]:
    student = result.student
    for mark in result.changes.moved_marks:
        yield Notice("moved-mark", f"{student.label}: {mark.message}", student=student.id)


def _unreadable(result: Result, parts: list[str], answers: dict[str, Typed]) -> Iterator[Notice]:
    student = result.student
    for name, verdict in zip(parts, result.marks, strict=True):
        kind: Kind
        if verdict.is_adjusted or verdict.earned == verdict.worth:
            continue
        if why := cell_fault(verdict.typed):
            kind = "unreadable"
        elif verdict.status == "unreadable":
            kind = "date" if is_date(verdict.typed) else "unreadable"
            why = plain(verdict.feedback.content)
        elif verdict.status == "wrong" and re.fullmatch(_DAY_NUMBER, verdict.typed):
            kind, why = "date", "This may be a fraction that became a date, and then a number."
        else:
            continue
        message = f"{student.label} scores 0 on part {name} for {quoted(verdict.typed)}. {why}"
        yield Notice(kind, message, answers[name].row, student.id)
