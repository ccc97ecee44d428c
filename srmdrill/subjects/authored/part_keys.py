"""One part of an author's question: its key, and the answers that its slips give."""

from collections.abc import Callable, Hashable, Sequence

from srmdrill import kit
from srmdrill.answers import parse
from srmdrill.errors import InputError
from srmdrill.numbers.typed import split_outside_brackets
from srmdrill.problems.formulas.reading import Condition
from srmdrill.subjects.authored.percentages import AskedScale, is_hundredfold
from srmdrill.subjects.authored.quantities import Quantities
from srmdrill.subjects.authored.question import (
    Anticipated,
    NoValue,
    OwnQuestion,
    Task,
    Texts,
    each_text,
    located,
)

_SEVERAL = {"point": kit.Point.of, "interval": kit.Interval.of, "direction": kit.Direction.of}
_CLOSE_CALL = 0.01  # as a share of the larger side


class StatedKey:
    """A key that is written out, such as 2.33, {A,B},{C} or a letter."""

    def __init__(self, task: Task, scale: AskedScale) -> None:
        self.task, self.scale = task, scale
        written = _stated(self.task, task.answer, "answer")
        self.answer = scale.applied(written, any(each.percent for each in written.numbers))

    def slipped(self, slip: Anticipated) -> kit.Answer | None:
        """A slip's percentage is on the key's scale, as a student's would be."""
        if slip.let:
            return None
        key = self.answer
        answer = _stated(self.task, slip.answer, "mistakes", getattr(key, "labels", ()))
        is_percent = isinstance(answer, kit.Number) and answer.percent
        return key.read(str(slip.answer)).answer if is_percent else answer


def _stated(task: Task, texts: Texts, field: str, labels: tuple[str, ...] = ()) -> kit.Answer:
    text, options = ", ".join(each_text(texts)), task.options
    is_single = isinstance(texts, str) or task.kind in _SEVERAL
    kit.require(is_single, field, "is a list, where one answer is needed")
    if text in options and text not in list(kit.LETTERS[: len(options)]):
        return kit.Choice(options.index(text), len(options))
    try:
        answer = parse(task.kind, text, labels)
    except InputError as error:
        raise InputError(f"`{field}` cannot be read: {error}") from error
    if isinstance(answer, kit.Choice):
        out_of = len(options) or max(5, answer.index + 1)
        last = kit.LETTERS[out_of - 1]
        kit.require(answer.index < out_of, field, f"must be a letter up to {last}")
        return kit.Choice(answer.index, out_of)
    return answer


class FormulaKey:
    """A key that formulas give. For a choice, they are a condition for each option."""

    def __init__(self, task: Task, scale: AskedScale, quantities: Quantities) -> None:
        self.task, self.scale, self._quantities = task, scale, quantities
        self.conditions: list[Condition] = []
        with located("`answer`"):
            if task.kind == "choice":
                if len(task.answer) != len(task.options):
                    raise InputError("write a letter, or else one condition for each option.")
                self.conditions = list(map(quantities.reader.condition, task.answer))
                self.terms = self._worked_sides(
                    [it for each in self.conditions for it in each.sides]
                )
            else:
                terms = self._terms(task.answer)
                self.terms = [it if isinstance(it, kit.Named) else kit.let("", it) for it in terms]
        with located("`between`"):
            self.ends = list(map(quantities.single, task.between))
        self._is_in_points = task.times_100 or any(map(is_hundredfold, self.terms))

    def _worked_sides(self, sides: Sequence[kit.Term]) -> list[kit.Named]:
        """One line of working for a side that several conditions repeat.

        The first has a line even if an earlier part found it, for the verdict to follow.
        """
        by_symbol: dict[Hashable, kit.Named] = {}
        self._lines: dict[kit.Term, kit.Named] = {}
        for side in sides:
            line = side if by_symbol and isinstance(side, kit.Named) else kit.let("", side)
            names = frozenset(each for each in side.sources() if isinstance(each, kit.Named))
            self._lines[side] = by_symbol.setdefault((kit.symbol(side), names), line)
        return list(by_symbol.values())

    def asked(self, id: str, prompt: kit.Text, options: Sequence[kit.Paragraph]) -> kit.Ask:
        with located("`between`"):
            factor = 100 if self.task.times_100 else 1
            possible = kit.between(*(factor * it.value for it in self.ends)) if self.ends else None
        self._ask = kit.ask(
            id,
            prompt,
            self.terms,
            self._kind,
            figures=self.task.figures,
            options=options,
            possible=possible,
        )
        with located("`answer`"):
            self.answer = self._ask.answer(self.terms)
        if possible and self.answer not in possible:
            raise NoValue("`answer` is outside `between`.")
        if self.task.kind == "interval" and self.terms[0].close > self.terms[1].close:
            raise NoValue("`answer` has its lower end above its upper end.")
        return self._ask

    @property
    def is_close_call(self) -> bool:
        return any(
            0 < abs(it.left.close - it.right.close) < _CLOSE_CALL * abs(it.right.close)
            for each in self.conditions
            for it in each.comparisons
            if not (it.left.value.is_Integer and it.right.value.is_Integer)
        )

    def slipped(self, slip: Anticipated) -> kit.Answer | None:
        """None for a slip that does not reach this key."""
        if slip.let:
            terms = self._quantities.slipped(self.terms, slip.let)
            return None if terms == self.terms else self._ask.answer(terms)
        if self.conditions:
            return _stated(self.task, slip.answer, "mistakes")
        return self._ask.answer(self._terms(slip.answer, len(self.terms)))

    def _terms(self, texts: Texts, count: int | None = None) -> list[kit.Term]:
        kind = self.task.kind
        if kind not in _SEVERAL:
            if not isinstance(texts, str):
                raise InputError('it is a list. Add kind = "interval" or kind = "point".')
            return [self._quantities.single(texts)]
        if isinstance(texts, str):
            pieces = split_outside_brackets(kit.inside_brackets(texts.strip()) or texts, ",")
            texts = tuple(pieces) if len(pieces) > 1 else texts
        found = self._quantities.read(texts)
        count = 2 if kind == "interval" else count
        if isinstance(found, kit.Term) or count not in (None, len(found)):
            raise InputError(f'it needs {count or "several"} formulas, as in ["a - b", "a + b"].')
        return list(found)

    def _kind(self, numbers: Sequence[kit.Number]) -> kit.Answer:
        if self.conditions:
            return self._verdict(numbers)
        if self.task.times_100:
            numbers = [each.scaled(100) for each in numbers]
        several: Callable[..., kit.Answer] | None = _SEVERAL.get(self.task.kind)
        answer = several(numbers) if several else numbers[0]
        if self.task.kind == "count":
            if not numbers[0].value.is_Integer:
                raise kit.Undefined("It is not a whole number, as a count must be.")
            answer = kit.Count(numbers[0].value)
        return self.scale.applied(answer, self._is_in_points)

    def _verdict(self, numbers: Sequence[kit.Number]) -> kit.Choice:
        values = dict(zip(self.terms, numbers, strict=True))
        holds = [it.holds(lambda side: values[self._lines[side]].value) for it in self.conditions]
        if sum(holds) != 1:
            raise kit.Undefined(f"{sum(holds)} of its conditions hold, and exactly one must.")
        return kit.Choice(holds.index(True), len(holds))


def key_of(question: OwnQuestion, task: Task, quantities: Quantities) -> StatedKey | FormulaKey:
    scale = AskedScale(question, task)
    is_letter = task.kind == "choice" and isinstance(task.answer, str)
    if not question.has_formulas or is_letter or task.kind == "partition":
        return StatedKey(task, scale)
    return FormulaKey(task, scale, quantities)
