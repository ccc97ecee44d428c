"""A mock exam. Its questions, answers and clock live in the history until it is finished."""

from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from uuid import uuid4

from msgspec.structs import replace

from srmdrill.errors import InputError
from srmdrill.limits import EXAM_MINUTES, EXAM_QUESTIONS
from srmdrill.numbers.chance import Chance
from srmdrill.practice.attempts import Attempt, ExamQuestion, marks_of
from srmdrill.practice.days import today
from srmdrill.practice.history import History, pose_stored
from srmdrill.practice.kept import SatExam
from srmdrill.practice.sheets import weak_slots
from srmdrill.practice.skills import usual_marks
from srmdrill.problems.grading import Verdict, grade_problem
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.issued import Issued, Posed
from srmdrill.sets.planning import Request, plan, slot_of
from srmdrill.sets.storage import Planned, new_seed
from srmdrill.subjects import catalogue
from srmdrill.subjects.mix import apportion
from srmdrill.subjects.syllabus import SYLLABUS


class TimeUp(Exception):
    """The exam's time has run out, and only `finish` is left."""


def start_exam(
    history: History,
    count: int | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    syllabus: bool = True,
    topics: Sequence[str] = (),
    weak: bool = False,
) -> "Exam":
    """In place of any that is under way. What is not given is as in the real exam."""
    count = SYLLABUS.questions if count is None else count
    if not 0 < count <= EXAM_QUESTIONS:
        raise InputError(f"an exam has from 1 to {EXAM_QUESTIONS} questions.")
    if minutes is not None and not 0 < minutes <= EXAM_MINUTES:
        raise InputError(f"an exam's minutes must be more than 0 and at most {EXAM_MINUTES:,}.")
    request = Request(count=count, topics=topics, style="choice", syllabus=syllabus)
    slots = weak_slots(history, request, today()) if weak else ()
    seed = new_seed() if seed is None else seed
    paper = draw_paper(count, seed, syllabus=syllabus, topics=topics, weak=slots)
    usual = 60 * count * SYLLABUS.minutes / SYLLABUS.questions
    return Exam.start(history, paper, 60 * minutes if minutes else usual)


def draw_paper(
    count: int, seed: int, *, syllabus: bool, topics: Sequence[str] = (), weak: Sequence[Slot] = ()
) -> list[Issued]:
    """As the real exam is made up, or else of the `weak` slots, and in a shuffled order."""
    request = Request(count=count, topics=topics, style="choice", syllabus=syllabus)
    slots = weak or _weighted_on(request, seed) or plan(request, seed).slots
    return [posed.issued for posed in issue_all(Chance(seed, "exam").shuffled(slots), seed)]


def _weighted_on(request: Request, seed: int) -> list[Slot]:
    """On some topics alone, each kind of question as often as it comes in the whole exam."""
    if not request.topics:
        return []
    names = catalogue.family_names((), request.topics)
    stated, within = catalogue.concept_subjects((), request.topics), request.keeps_within
    weights = {
        (subject, name): marks
        for (subject, name), marks in usual_marks(syllabus=within).items()
        if name in names and (subject in stated or not catalogue.is_conceptual(name))
    }
    chance = Chance(seed, "plan")
    shuffled = {place: weights[place] for place in chance.shuffled(weights)}
    return [
        slot_of(Planned(family=name, style="choice", syllabus=within, subjects=(subject,)))
        for subject, name in apportion(chance, shuffled, request.count or 1)
    ]


class Script:
    """An exam's questions, with the answers given and the time taken."""

    def __init__(self, questions: Sequence[ExamQuestion]) -> None:
        self.questions = list(questions)

    def posed(self, index: int) -> Posed:
        return pose_stored(self.questions[index].issued, parts=1)

    @cached_property
    def problems(self) -> list[Posed]:
        return list(map(self.posed, range(self.size)))

    @property
    def size(self) -> int:
        return len(self.questions)

    @property
    def times(self) -> list[float]:
        return [each.seconds for each in self.questions]

    @property
    def seconds_left(self) -> float:
        left = sum(each.allowed - each.seconds - each.reviewing for each in self.questions)
        return round(left, 3)

    def verdicts(self) -> list[list[Verdict]]:
        return [
            grade_problem(posed.problem, [question.answer])
            for posed, question in zip(self.problems, self.questions, strict=True)
        ]


class Exam(Script):
    """The exam under way. Its clock is the time that front ends `spend`, and stops with them."""

    def __init__(self, history: History) -> None:
        stored = history.questions()
        super().__init__(list(stored.values()))
        self._history, self._ids = history, list(stored)
        self.id = next(iter(stored), 0)  # no other exam has had it, or will

    @classmethod
    def start(cls, history: History, paper: Sequence[Issued], seconds: float) -> "Exam":
        """Begin an exam, in place of any that is under way."""
        allowed = seconds / len(paper)
        with history.transaction():
            history.set_exam(ExamQuestion(issued=each, allowed=allowed) for each in paper)
            return cls(history)

    @property
    def first_blank(self) -> int:
        """The first question without an answer, or one past the last."""
        return [*(question.answer for question in self.questions), ""].index("")

    def answer(self, index: int, text: str) -> str | None:
        """Take the option that the text names, and return its letter; or None if it names none."""
        (verdict,) = grade_problem(self.posed(index).problem, [text])
        if verdict.read_as:
            self._change(index, answer=verdict.read_as)
        return verdict.read_as

    def after_answering(self, index: int) -> int:
        """Where to go next. The review list stands one past the last question."""
        # A changed answer is usually part of a last look, which goes on from the list.
        return index + 1 if self.first_blank < self.size else self.size

    def clear(self, index: int) -> None:
        self._change(index, answer="")

    def flag(self, index: int, flagged: bool) -> None:
        self._change(index, flagged=flagged)

    def strike(self, index: int, letters: Collection[str]) -> None:
        """Cross out just these options."""
        self._change(index, struck="".join(each for each in "ABCDE" if each in letters))

    def spend(self, index: int | None, seconds: float, now: datetime) -> None:
        """Put the seconds up to now down to a question, or with None, to the review list."""
        with self._history.transaction():
            self._reload()
            last = self.questions[-1]
            if last.ticked:
                # What another screen has put down in the meantime is not counted again.
                seconds = min(seconds, abs((now - last.ticked).total_seconds()))
            spent = max(min(seconds, self.seconds_left), 0)
            if index is None:
                self._write(-1, reviewing=last.reviewing + spent)
            else:
                self._write(index, seconds=self.questions[index].seconds + spent)
            if spent:
                self._write(-1, ticked=now)
        self._check_time()

    def _change(self, index: int, **fields: object) -> None:
        with self._history.transaction():
            self._reload()
            self._check_time()
            self._write(index, **fields)

    def _check_time(self) -> None:
        if self.seconds_left <= 0:
            raise TimeUp

    def _write(self, index: int, **fields: object) -> None:
        self.questions[index] = replace(self.questions[index], **fields)
        self._history.save_question(self._ids[index], self.questions[index])

    def finish(self, now: datetime) -> None:
        """Turn the answers into attempts and end the exam, as one change."""
        with self._history.transaction():
            self._reload()
            marked = list(zip(self.problems, self.verdicts(), strict=True))
            for number, (posed, verdicts) in enumerate(marked, 1):
                marks = marks_of(posed.problem, verdicts)
                attempt = Attempt(
                    key=uuid4().hex,
                    source="exam",
                    at=now,
                    issued=posed.issued,
                    parts=1,
                    marks=marks,
                )
                self._history.record(attempt, number)
            score = sum(verdict.score == 1 for _, (verdict,) in marked)
            self._history.keep(SatExam(self.id, now, tuple(self.questions), score))
            self._history.set_exam(())

    def _reload(self) -> None:
        """Take in what another screen has done."""
        stored = self._history.questions()
        if list(stored) != self._ids:
            raise InputError("this exam has been finished or replaced on another screen.")
        self.questions = list(stored.values())
