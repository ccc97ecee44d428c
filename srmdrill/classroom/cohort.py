"""The students of a class with their problems, which are posed for one student at a time."""

from fractions import Fraction
from hashlib import sha256
from pathlib import Path

import msgspec

from srmdrill.classroom.directory import Directory
from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.export.handouts import Handout
from srmdrill.numbers.typed import quoted
from srmdrill.sets.issued import Posed
from srmdrill.sets.storage import PracticeSet, Student, identity, pose_all


class Cohort:
    """A class's set, or an ordinary set that every student sat."""

    def __init__(self, practice_set: PracticeSet, path: Path) -> None:
        self.path = path
        self.title = practice_set.title
        self.instructions = practice_set.instructions
        self.students = practice_set.students
        self._first = self.students[0].problems if self.students else practice_set.problems
        self._key_notes: dict[str, list[str]] = {}
        # Problems with the families and the parts that every student has.
        self.model: list[Posed] = (
            self.pose(self.students[0]) if self.students else pose_all(self._first, path)
        )
        self.part_ids = Handout(self.title, self.model).part_ids
        self.parts = [name for names in self.part_ids for name in names]
        self.part_worths = [it.problem.part_worth for it in self.model for _ in it.problem.parts]
        self.out_of = sum(self.part_worths, Fraction())

    @property
    def counted_parts(self) -> list[str]:
        """Without those of dropped problems."""
        return [name for name, worth in zip(self.parts, self.part_worths, strict=True) if worth]

    @property
    def key_notes(self) -> list[str]:
        """The changed keys in what has been handed out so far."""
        return [note for notes in self._key_notes.values() for note in notes]

    @property
    def editions(self) -> dict[int, str]:
        """For each problem that was put right, a word that changes whenever it is again."""
        return {
            number: f"{number}.{sha256(msgspec.json.encode(each.earlier)).hexdigest()[:6]}"
            for number, each in enumerate(self._first, 1)
            if each.earlier
        }

    def code(self, student: Student) -> str:
        return identity(student.problems or self._first)

    def pose(self, student: Student) -> list[Posed]:
        return pose_all(student.problems, self.path) if student.problems else self.model

    def handout(self, student: Student) -> Handout:
        handout = Handout(self.title, self.pose(student), student, self.instructions)
        if handout.part_ids != self.part_ids:
            raise InputError(f"{self.path}: {student.label} has other parts than the class.")
        self._key_notes[student.id] = handout.key_notes
        return handout


def find_student(practice_set: PracticeSet, path: Path, text: str) -> Student:
    """The one student whom --student names."""
    if not practice_set.students:
        raise InputError(f"{path}: this set has no students. Leave out --student.")
    directory = Directory(practice_set.students)
    found = directory.with_id(text.strip()) or directory.with_name(text)
    if not found:
        example = quoted(practice_set.students[0].id)
        raise InputError(f"{path}: no student has the ID {quoted(text)}. The first is {example}.")
    if len(found) > 1:
        labels = listed((student.label for student in found), "or")
        raise InputError(f"{path}: {quoted(text)} could be {labels}. Give the whole ID.")
    return found[0]
