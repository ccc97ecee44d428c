"""Drawing a class's problems, and a late student's to match them."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.filling import Pattern
from srmdrill.classroom.roster import Roster
from srmdrill.errors import InputError
from srmdrill.sets.generator import without_wording
from srmdrill.sets.issued import Posed
from srmdrill.sets.planning import Request, plan
from srmdrill.sets.storage import PracticeSet, Student, check_size, new_seed

GUESSABLE = 2**64  # a student could try every seed below this
_CLASSMATES = 20  # enough to show what the class's problems have in common


class GrowingCohort(Cohort):
    """A class whose new students' problems are drawn when first posed, while others are typeset.

    A variant depends on the seed and the ID alone, unless it is to be `distinct`: then a draw that
    an earlier student has is passed over.
    """

    def __init__(self, class_set: PracticeSet, path: Path, distinct: bool) -> None:
        self._set, self._seed, self._distinct = class_set, int(class_set.seed), distinct
        check_size(len(class_set.plan), len(class_set.students))
        self._earlier = [student for student in class_set.students if student.problems]
        if any(len(student.problems) != len(class_set.plan) for student in self._earlier):
            raise InputError(f"{path}: the students' problems do not match the set's `plan`.")
        self._drawn: dict[str, Student] = {}
        self._taken: set[str] = {
            without_wording(issued.given) for each in self._earlier for issued in each.problems
        }
        super().__init__(class_set, path)  # which poses the first student

    def pose(self, student: Student) -> list[Posed]:
        student = self._drawn.get(student.id, student)
        problems = super().pose(student) if student.problems else list(self._draw(student.id))
        # A format 1 student's problems gain their keys here.
        self._drawn[student.id] = replace(student, problems=tuple(each.issued for each in problems))
        return problems

    def begun(self) -> PracticeSet:
        """The set with its first student alone, which is enough to tell it from any other."""
        return replace(self._set, students=(self._drawn[self.students[0].id],))

    def finished(self) -> PracticeSet:
        for student in self.students:
            if student.id not in self._drawn:
                self.pose(student)
        return replace(self._set, students=tuple(self._drawn[each.id] for each in self.students))

    @cached_property
    def _places(self) -> list[Pattern]:
        """Worked out once, and only if a student is new."""
        sheets = [student.problems for student in self._earlier[:_CLASSMATES]]
        try:
            return [
                Pattern(
                    place,
                    (self._seed, at + 1),
                    [sheet[at] for sheet in sheets],
                    self._earlier[0].id if sheets else "",
                )
                for at, place in enumerate(self._set.plan)
            ]
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from error

    def _draw(self, own: str) -> Iterator[Posed]:
        statements: set[str] = set()  # too few to be kept apart over a class
        taken = self._taken if self._distinct else set()
        for number, place in enumerate(self._places, 1):
            if not (posed := place.fill(own, statements if place.slot.family.contents else taken)):
                raise InputError(
                    f"{self.path}: problem {number} can no longer be drawn with the parts that the "
                    "class has. Give the late student a roster and an -o of their own."
                )
            is_dropped = self._set.plan[number - 1].dropped
            yield replace(posed.issued, dropped=True).pose() if is_dropped else posed


def new_class(request: Request, roster: Roster, seed: int | None) -> PracticeSet:
    """The roster's students, as yet without problems."""
    seed = new_seed() if seed is None else seed
    return replace(plan(request, seed).as_set(request, seed), students=roster.students)
