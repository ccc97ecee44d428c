"""Whether a student can reach an author's key from the sheet alone."""

import math
import re
from collections.abc import Iterable

from srmdrill import kit
from srmdrill.errors import InputError
from srmdrill.numbers.distributions import CHI_SQUARE_ROWS, T_ROWS, TABLE_TAILS
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.bounded import TABLES
from srmdrill.problems.formulas.terms import Applied, sources_of
from srmdrill.subjects.authored.quantities import slot_names
from srmdrill.subjects.authored.question import OwnQuestion, Texts, at, each_text

_ROWS = {
    operations.T_TABLE: ("t", T_ROWS, "up to 30, and then only some"),
    operations.CHI_SQUARE_TABLE: ("chi-square", CHI_SQUARE_ROWS, f"up to {CHI_SQUARE_ROWS[-1]}"),
}
_EQUATION = r"(?<![<>!])="


def check_shown(question: OwnQuestion) -> None:
    """Each drawn value that a key needs is printed, or goes into a value that is."""
    tasks = question.tasks.values()
    texts = [question.question, *(text for it in tasks for text in (it.question, *it.options))]
    shown = _with_sources(question, slot_names(" ".join(texts)))
    for condition in question.require:  # an equation can settle what is not printed
        if re.search(_EQUATION, condition) and shown & (tied := _words(condition)):
            shown |= _with_sources(question, tied)
    for place, task in question.tasks.items():
        is_stated = task.kind in ("choice", "partition") and isinstance(task.answer, str)
        needed = _with_sources(question, () if is_stated else _words(task.answer))
        for name, source in question.draw.items():
            if name in needed - shown and source.size > 1:
                fault = f"`answer` needs the drawn value {name}, which the student is never told."
                raise InputError(at(place, f"{fault} Write {{{{ {name} }}}} in `question`."))


def missing_entry(terms: Iterable[kit.Term]) -> str | None:
    """Why a value that these look up cannot be read in the sheet's tables."""
    lookups = (it for it in sources_of(terms) if isinstance(it, Applied) and it.operation in TABLES)
    return min(filter(None, map(_missing, lookups)), default=None)


def _missing(lookup: Applied) -> str | None:
    *degrees, tail = (each.close for each in lookup.inputs)
    if tail > 0.5:
        return (
            f"`answer` looks up a tail of {tail:g}. The sheet's tables go by the probability above "
            f"a value, such as {1 - tail:g}. For a lower percentile, print it in the question."
        )
    if not degrees:  # the body of the normal table has any other z
        return None
    name, rows, which = _ROWS[lookup.operation]
    if not any(math.isclose(tail, column) for column in TABLE_TAILS):
        tails = kit.listed(f"{column:g}" for column in TABLE_TAILS)
        lack = f"a tail of {tail:g}, and the sheet's {name} table has only {tails}"
    elif degrees[0] not in rows:
        lack = f"{degrees[0]:g} degrees of freedom, and the sheet's {name} table has those {which}"
    else:
        return None
    return f"`answer` looks up {lack}. Change `draw`, or print the value in the question."


def _words(formulas: Texts) -> set[str]:
    return set(re.findall(r"[^\W\d]\w*", " ".join(each_text(formulas))))


def _with_sources(question: OwnQuestion, names: Iterable[str]) -> set[str]:
    found, waiting = set[str](), set(names)
    while waiting:
        found.add(name := waiting.pop())
        waiting |= _words(question.let.get(name, "")) - found
    return found
