"""From an author's question, with one student's values, to a problem."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from srmdrill import kit
from srmdrill.document.notation import SLOT
from srmdrill.document.prose import one_paragraph, paragraphs
from srmdrill.errors import InputError
from srmdrill.problems.problem import part_letter
from srmdrill.subjects.authored.answerable import missing_entry
from srmdrill.subjects.authored.part_keys import FormulaKey, StatedKey, key_of
from srmdrill.subjects.authored.quantities import Quantities
from srmdrill.subjects.authored.question import Anticipated, NoValue, OwnQuestion, Task, at, located

T = TypeVar("T")
_CLOSE_CALL = "`answer` is too close a call. Move its two sides apart."


def pose(given: OwnQuestion) -> kit.Problem:
    return Posing(given, Quantities(given)).problem


class Posing:
    def __init__(self, given: OwnQuestion, quantities: Quantities) -> None:
        self._given, self._quantities = given, quantities
        self._values = quantities.values()
        self._hints: dict[str, kit.Paragraph] = {}
        self._keyed: dict[str, list[kit.Named]] = {}
        # For each slip, why no part tells it apart. It is None once one does.
        self._lost: dict[str, str | None] = {}
        self._unfit: str | None = None  # why a key is not fair to ask for
        self.doubts: list[str] = []  # about keys that may not be on the scale that is asked for
        self._exam: kit.Part | None = None

        stem = self._written("question", given.question, paragraphs)
        parts = []
        for index, (place, task) in enumerate(given.tasks.items()):
            with located(place):
                if given.part:
                    prompt = self._written("question", task.question, one_paragraph)
                elif isinstance(last := stem[-1], kit.Paragraph):
                    prompt, stem = last, stem[:-1]
                else:  # a formula, a table or printed output stays in the stem
                    prompt = kit.prose("Give the answer.")
                id = part_letter(index) if given.part else "answer"
                parts.append(self._part(id, place, task, prompt))
        self._solution = self._written("solution", given.solution, paragraphs)
        problem = kit.problem(given.title, tuple(stem), parts, self._steps, exam=self._exam)
        self.is_precise = problem.fair
        is_fair = self.flaw is None and (self.is_precise or given.cancels)
        self.problem = kit.replace(problem, fair=is_fair)
        if not given.has_formulas and self.flaw:
            raise InputError(self.flaw)

    @property
    def flaw(self) -> str | None:
        """What makes these values unfit to issue, though they make a problem."""
        return self._unfit or next(filter(None, self._lost.values()), None)

    def _written(self, field: str, text: str, shape: Callable[..., T]) -> T:
        with located(f"`{field}`"):
            return shape(text, self._given.markup, **self._values)

    def _part(self, id: str, place: str, task: Task, prompt: kit.Paragraph) -> kit.Part | kit.Ask:
        options = [self._written("options", option, one_paragraph) for option in task.options]
        self._hints[id] = self._written("hint", task.hint, one_paragraph)
        key = key_of(self._given, task, self._quantities)
        if isinstance(key, StatedKey):
            mistakes = self._mistakes(place, task, key)
            part = kit.part(id, prompt, key.answer, mistakes=mistakes, options=options)
            other = key.scale.other_form(key.answer)
            self._exam = part if other else None  # its options show the scale
            self._note_doubt(place, key)
            return kit.replace(part, also=(other,)) if other else part
        asked = key.asked(id, prompt, options)
        self._exam = None
        self._note_doubt(place, key)
        self._keyed[id] = key.terms
        if unfit := missing_entry(key.terms) or (_CLOSE_CALL if key.is_close_call else None):
            self._unfit = at(place, unfit)
        return kit.replace(asked, mistakes=tuple(self._mistakes(place, task, key)))

    def _note_doubt(self, place: str, key: StatedKey | FormulaKey) -> None:
        if doubt := key.scale.doubt(key.answer):
            self.doubts.append(at(place, doubt))

    def _mistakes(self, place: str, task: Task, key: StatedKey | FormulaKey) -> list[kit.Mistake]:
        found: list[kit.Mistake] = []
        for owner, number, slip in _slips_of(self._given, place, task):
            name = at(owner, f"`mistakes` number {number}")
            self._lost.setdefault(name, f"{name} changes no answer. Replace a name that one uses.")
            try:
                with located(f"`mistakes` number {number}" if self._given.has_formulas else ""):
                    answer = key.slipped(slip)
            except NoValue as error:
                self._lost[name] = self._lost[name] and at(owner, str(error))
                continue
            if answer is None:
                continue
            # Where conditions choose the option, a slip cannot always choose another.
            may_agree = isinstance(key, FormulaKey) and bool(key.conditions)
            others: list[Any] = [key.answer, *(each.answer for each in found)]
            if may_agree or not any(other.clashes(answer) for other in others):
                self._lost[name] = None
            elif self._lost[name]:
                self._lost[name] = (
                    f"{name} has an answer too close to the key or to another mistake. "
                    "Correct it, or remove it."
                )
            feedback = self._written("feedback", slip.feedback, one_paragraph)
            # A key lists it with no other clue.
            if isinstance(key, FormulaKey) and not (may_agree or _opens_with_answer(slip)):
                feedback = kit.Paragraph((*answer.opening(), ": ", *feedback.content))
            found.append(kit.Mistake(slip.code, answer, feedback))
        return found

    def _steps(self, asked: kit.Asked) -> Iterator[kit.Step | kit.Calculation]:
        for id, hint in self._hints.items():
            if id not in asked:
                continue
            title = f"Work out part ({id})" if len(asked.ids) > 1 else "Work it out"
            if id in self._keyed and not self._solution:
                yield kit.calculation(title, hint, *self._keyed[id])
            elif hint.content:
                yield kit.step(title, hint)
        if self._solution:
            yield kit.step("Solution", "", *self._solution, gives_answer=True)


def _opens_with_answer(slip: Anticipated) -> bool:
    first = re.match(rf"[\s$*]*{SLOT}", slip.feedback)
    return bool(first and isinstance(slip.answer, str) and first[1].strip() == slip.answer.strip())


def _slips_of(given: OwnQuestion, place: str, task: Task) -> Iterator[tuple[str, int, Anticipated]]:
    """A part's own slips and those of the whole question, each with its place and number."""
    for owner, slips in {"": given.mistakes, place: task.mistakes}.items():
        for number, slip in enumerate(slips, 1):
            yield owner, number, slip
