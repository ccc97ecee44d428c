"""One problem of a drill, with each answer marked and saved as it is given."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import datetime
from fractions import Fraction

from msgspec.structs import replace

from srmdrill.document import p
from srmdrill.practice.attempts import Attempt, marks_of
from srmdrill.practice.history import History
from srmdrill.practice.kept import Turn
from srmdrill.practice.skills import statement_of
from srmdrill.problems.grading import Verdict, grade_problem
from srmdrill.problems.problem import Problem, Step


class Exercise:
    """A turn being worked. The first answer to a part stands, whichever screen it came from.

    `working` is the drill's: it brings the turn up to date, and saves what is done to it.
    """

    def __init__(
        self,
        history: History,
        turn: Turn,
        problem: Problem,
        working: Callable[["Exercise"], AbstractContextManager[None]],
    ) -> None:
        self._history, self._working, self.problem = history, working, problem
        self.statement = statement_of(turn.attempt.issued)
        self.verdicts: list[Verdict] = []
        self.catch_up(turn)

    def catch_up(self, turn: Turn) -> None:
        self.turn = turn
        if len(self.verdicts) != len(self.attempt.marks):
            typed = [mark.typed for _, mark in sorted(self.attempt.marks.items())]
            self.verdicts = grade_problem(self.problem, typed)

    @property
    def attempt(self) -> Attempt:
        return self.turn.attempt

    @property
    def is_over(self) -> bool:
        return self.turn.is_over

    def answer(self, text: str, now: datetime, index: int | None = None) -> Verdict:
        """Mark the next part. An answer that must be asked for again costs nothing.

        With the `index` of the part that it was meant for, an answer can safely be sent twice.
        """
        with self._working(self):
            if index is not None and 0 <= index < len(self.verdicts):
                return self.verdicts[index]
            if self.is_over or index not in (None, len(self.verdicts)):
                return _unasked(text)
            verdicts = grade_problem(self.problem, [*(each.typed for each in self.verdicts), text])
            if verdicts[-1].status not in ("blank", "unreadable", "imprecise"):
                # Earlier marks stand, however this release reads their answers.
                marks = marks_of(self.problem, verdicts) | self.attempt.marks
                self._save(now, marks=marks, finished=len(marks) == self.attempt.parts)
                self.verdicts = verdicts
            return verdicts[-1]

    def hint(self, now: datetime, seen: int | None = None) -> Step | None:
        """The next step. With the number of hints `seen`, asking twice gives only one."""
        with self._working(self):
            if seen not in (None, len(self.turn.hinted)):
                return None
            place, step = next(iter(self._hints_left().items()), (0, None))
            if step:
                hinted = (*self.turn.hinted, (len(self.verdicts), place))
                attempt = replace(self.attempt, hints=place + 1)
                self.turn = replace(self.turn, attempt=attempt, hinted=hinted)
                if self.verdicts:
                    self._save(now)
            return step

    @property
    def has_hint(self) -> bool:
        return bool(self._hints_left())

    def hints_given(self, index: int) -> list[Step]:
        """Those that were asked for at this part."""
        hints = _hints_in(self.steps)
        return [hints[place] for at, place in self.turn.hinted if at == index and place in hints]

    def _hints_left(self) -> dict[int, Step]:
        if self.is_over:
            return {}
        steps = self.steps
        first = max(self.attempt.hints, self._steps_behind(steps))
        return {at: step for at, step in _hints_in(steps).items() if at >= first}

    @property
    def steps(self) -> list[Step]:
        return list(self.problem.working())

    def _steps_behind(self, steps: Sequence[Step]) -> int:
        """How many lead to the parts already answered. In doubt it is too few, not too many."""
        ends = [0, *(number for number, step in enumerate(steps, 1) if step.gives_answer)]
        answered = len(self.verdicts)
        return ends[min(answered, answered * (len(ends) - 1) // len(self.problem.parts))]

    def give_up(self, now: datetime) -> None:
        with self._working(self):
            if not self.is_over:
                self._save(now, gave_up=True, finished=True)

    def skip(self, now: datetime) -> None:
        """Leave the problem for good. Only the parts already answered count."""
        with self._working(self):
            if not self.is_over:
                self.turn = replace(self.turn, skipped=True)
                if self.verdicts:
                    self._save(now, finished=True)

    def holds_key(self, index: int) -> bool:
        return self._is_built_on(index) and not self.is_over

    def _is_built_on(self, index: int) -> bool:
        """Whether a later part gives follow-through marks from the part at `index`."""
        return any(index in self.problem.sources(part) for part in self.problem.parts)

    @property
    def owes_key(self) -> bool:
        """Whether a wrong part's key was held back for the sake of a later part."""
        wrong = (at for at, mark in self.attempt.marks.items() if mark.score < 1)
        return len(self.verdicts) == self.attempt.parts and any(map(self._is_built_on, wrong))

    def _save(self, now: datetime, **fields: object) -> None:
        self.turn = replace(self.turn, attempt=replace(self.attempt, at=now, **fields))
        self._history.record(self.attempt)


def _hints_in(steps: Sequence[Step]) -> dict[int, Step]:
    """The steps by their places, without any work that holds an answer or builds on one."""
    hints, spoils = {}, False
    for place, step in enumerate(steps):
        spoils |= step.gives_answer
        # A title alone is no help, and must not count against the learner as a hint.
        if step.method.content or (step.work and not spoils):
            hints[place] = replace(step, work=()) if spoils else step
    return hints


def _unasked(text: str) -> Verdict:
    why = p("This part is no longer being asked.")
    return Verdict(typed=text, read_as=None, status="unreadable", feedback=why, score=Fraction())
