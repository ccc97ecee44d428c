"""A review: each miss is shown with its working, and a fresh twin of it is set."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from msgspec.structs import replace

from srmdrill.numbers.chance import Chance
from srmdrill.practice.attempts import Attempt
from srmdrill.practice.drill import Drill
from srmdrill.practice.exercise import Exercise
from srmdrill.practice.history import History, as_text, pose_stored
from srmdrill.practice.kept import Miss, Reason
from srmdrill.practice.skills import shown_by, statement_of
from srmdrill.problems.problem import Problem
from srmdrill.sets.generator import Slot, without_wording
from srmdrill.sets.issued import Issued, read_given
from srmdrill.subjects import catalogue
from srmdrill.subjects.concepts.bank import Statement, statements
from srmdrill.subjects.syllabus import CATALOGUE

_USUAL = 10
_NEAREST = 4  # statements; the very twin of one would always have the other truth


def waiting(history: History, topics: Sequence[str] = ()) -> list[Miss]:
    """The latest first, with a drill's last, since their diagnoses have been seen already."""
    families = set(catalogue.family_names((), topics))
    if not topics:
        families.add(catalogue.AUTHORED)

    def is_wanted(issued: Issued) -> bool:
        if topics and catalogue.is_conceptual(issued.family):
            subject = catalogue.subject_of(issued.family, issued.given)
            return catalogue.asks_statements_on(subject, (), topics)
        return issued.family in families

    misses = [each for each in history.all_kept(Miss) if is_wanted(each.attempt.issued)]
    misses.sort(key=lambda each: (each.attempt.at, -each.number), reverse=True)
    return sorted(misses, key=lambda each: each.attempt.source == "drill")


def first_few(misses: Sequence[Miss], count: int | None) -> tuple[Miss, ...]:
    """Without a count, an exam's or a sheet's misses make one review."""
    together = [each for each in misses if each.number and each.attempt.at == misses[0].attempt.at]
    return tuple(misses[: count or len(together) or _USUAL])


class Review(Drill):
    @property
    def length(self) -> int:
        return len(self.session.misses)

    def missed(self, index: int) -> Problem:
        attempt = self.session.misses[index].attempt
        return pose_stored(attempt.issued, attempt.parts, attempt.parts).problem

    def twin(self, index: int, now: datetime) -> Exercise | None:
        """That of the miss in hand, unless another screen has gone past it."""
        with self._changing():
            return self.go_on(now) if self.session.place == index + 1 else None

    def repeats(self, twin: Attempt) -> bool:
        """Whether it is a missed question itself, for want of other numbers."""
        # As text, since givens that were stored have lists where fresh ones have tuples.
        asked = (as_text(each.attempt.issued.given) for each in self.session.misses)
        return as_text(twin.issued.given) in asked

    @contextmanager
    def _working(self, index: int, exercise: Exercise) -> Iterator[None]:
        with super()._working(index, exercise):
            yield
            miss = self.session.misses[index]
            # A twin that went wrong may have taken its place.
            if exercise.is_over and self.history.kept(Miss, miss.key) == miss:
                self.history.forget(miss)

    def _left_over(self) -> None:
        return None

    def _choose(self, chance: Chance, now: datetime) -> tuple[Slot, Reason]:
        attempt = self.session.misses[len(self.session.turns)].attempt
        used = self.session.used | _contents(attempt.issued)
        self.session = replace(self.session, used=used)
        slip = next(filter(None, (mark.mistake for mark in attempt.marks.values())), None)
        return _twin(attempt.issued, slip, chance), "twin"


def _contents(issued: Issued) -> set[str]:
    """What the generator must avoid, if it is not to set this problem again."""
    if contents := catalogue.family(issued.family).contents:
        return set(map(str, contents(read_given(issued.family, issued.given))))
    return {str(without_wording(issued.given))}


def _twin(issued: Issued, slip: str | None, chance: Chance) -> Slot:
    """The same kind of question, with other numbers in which the same slip would show."""
    name, family = issued.family, catalogue.family(issued.family)
    if statement := statement_of(issued):
        family, given = catalogue.statement_problem(chance.pick(_near(statement)))
        return Slot(family=family, given=given)
    if name not in CATALOGUE:
        from srmdrill.sets.own_questions import slot_like  # it loads the grammar of formulas

        return replace(slot_like(issued.given), style=issued.style)
    if catalogue.is_conceptual(name):
        if not (issued.difficulty or shown_by(issued)):  # an author's own statements
            return Slot(family=family, given=read_given(name, issued.given), style=issued.style)
        subject = catalogue.subject_of(name, issued.given)
        subjects = [subject] if subject else catalogue.concept_subjects()
        family, slip = catalogue.conceptual_family(name, subjects), None
    return Slot(
        family=family,
        difficulty=issued.difficulty or "exam",
        style=issued.style,
        syllabus=catalogue.family(name).within_syllabus(read_given(name, issued.given)),
        mistake=slip,
    )


def _near(statement: Statement) -> list[Statement]:
    """Its neighbors in teaching order, within the syllabus if it is."""
    bank = list(statements(statement.home).values())
    place = bank.index(statement)
    others = [
        (abs(at - place), each)
        for at, each in enumerate(bank)
        if at != place and (each.in_syllabus or not statement.in_syllabus)
    ]
    return [each for _, each in sorted(others, key=lambda pair: pair[0])[:_NEAREST]]
