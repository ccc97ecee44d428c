"""Whether an author's key is on the scale that the question asks for: 46.85, or 0.4685.

The wording is only a clue. So it can get an entry refused, or a second form of the key marked
right, and it never changes a key.
"""

import re
from collections.abc import Sequence

from srmdrill import kit
from srmdrill.numbers.precision import Precision
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.bounded import Written
from srmdrill.problems.formulas.terms import Applied
from srmdrill.subjects.authored.question import OwnQuestion, Task

_PERCENT = r"%|\bper ?cent(age)?s?\b"
_AMOUNT = rf"(\d|\}}|\)|\b(one|five|ten))[- $\\]{{0,3}}({_PERCENT})"  # such as an interval's 95%
_PROPORTION = r"\b(what|which|(is|calculate|compute|find|estimate) the) (proportion|probability)\b"
_ASKING = r"\b(what|which|how|calculate|compute|find|determine|estimate|give|express|answers?)\b"
# A proportion that a formula works out, such as a rise in the odds, may well be over 1.
_MOST_STATED, _MOST_WORKED = 1, 10
_KEEP_SCALE = (operations.ADD, operations.SUBTRACT, operations.NEGATE, operations.ABS)


class AskedScale:
    """What the wording of one part says."""

    def __init__(self, question: OwnQuestion, task: Task) -> None:
        self._is_worked = question.has_formulas
        self._is_settled = task.times_100 is not None
        text = " ".join(dict.fromkeys([question.question, task.question])).strip().lower()
        *others, last = re.split(r"(?<=[.?!])\s+|\n\s*\n", text)
        asking = " ".join([*(each for each in others if re.search(_ASKING, each)), last])
        self._mentions_percent = re.search(_PERCENT, text)
        self._asks_percent = re.search(_PERCENT, re.sub(_AMOUNT, "", asking))
        self._asks_proportion = not self._asks_percent and re.search(_PROPORTION, asking)

    def applied(self, key: kit.Answer, is_in_points: bool) -> kit.Answer:
        """The key, able to read an answer that is typed with a % sign."""
        if isinstance(key, kit.Count) and self._asks_percent:
            key = kit.Number(key.value)
        percent = None if self._mentions_percent or is_in_points else False
        if is_in_points and (self._asks_percent or not self._is_worked):
            percent = True
        return _with_numbers(key, [kit.replace(each, percent=percent) for each in key.numbers])

    def other_form(self, key: kit.Answer) -> kit.Answer | None:
        """The key on the other scale, if that may be the one that a right student gives."""
        if self._is_settled or not key.numbers:
            return None
        size, is_in_points = max(abs(float(each)) for each in key.numbers), key.numbers[0].percent
        if self._asks_percent:
            is_small = size <= _MOST_WORKED if self._is_worked else 0 < size <= _MOST_STATED
            if is_in_points or not is_small:
                return None
            return _with_numbers(key, [each.scaled(100) for each in key.numbers])
        if is_in_points or (self._asks_proportion and size > 1):
            return _with_numbers(key, list(map(_as_proportion, key.numbers)))
        return None

    def doubt(self, key: kit.Answer) -> str | None:
        """Why the author must say what is meant. A key such as 63.2% leaves no doubt."""
        other = self.other_form(key)
        if other is None or key.numbers[0].percent:
            return None
        if self._asks_proportion:
            return (
                "the question asks for a proportion or a probability, and `answer` is over 1. "
                "Divide it and its mistakes by 100. If it is right, add times_100 = false."
            )
        points = ", ".join(each.decimal for each in other.numbers) + "%" * (key.kind == "number")
        cure = "add times_100 = true" if self._is_worked else f'write answer = "{points}"'
        return (
            "the question asks for a percentage, and `answer` may be a proportion, against which "
            f"a student's percentage would be marked wrong. If it is one, {cure}. "
            "If it is right as it is, add times_100 = false."
        )


def is_hundredfold(term: kit.Term) -> bool:
    """Whether the formula is multiplied by 100, as 100 * a / b and 100 - 100p are."""
    if isinstance(term, kit.Named):
        return is_hundredfold(term.formula)
    operation = term.operation if isinstance(term, Applied) else None
    if operation == operations.MULTIPLY:
        return any(_is_hundred(each) or is_hundredfold(each) for each in term.inputs)
    if operation in (operations.DIVIDE, operations.ROUND):
        return is_hundredfold(term.inputs[0])
    return operation in _KEEP_SCALE and any(map(is_hundredfold, term.inputs))


def _is_hundred(term: kit.Term) -> bool:
    return type(term) is Written and term.value == 100


def _with_numbers(key: kit.Answer, numbers: Sequence[kit.Number]) -> kit.Answer:
    if isinstance(key, kit.Number):
        return numbers[0]
    return kit.replace(key, items=tuple(numbers)) if numbers else key


def _as_proportion(points: kit.Number) -> kit.Number:
    value = points.value / 100
    return kit.Number(value, Precision.in_places(value, strict=False))
