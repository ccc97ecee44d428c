"""A bank author's own question: from its entry to its place on a sheet, and its correction."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import listed
from srmdrill.errors import InputError, require
from srmdrill.problems.problem import Family
from srmdrill.sets.generator import Slot
from srmdrill.sets.issued import pose_given, stored
from srmdrill.sets.written import as_listed, as_text, check_fields, converted
from srmdrill.subjects import catalogue
from srmdrill.subjects.authored.question import Anticipated, OwnQuestion, Task, located
from srmdrill.subjects.authored.sources import ValueSource, is_number
from srmdrill.subjects.authored.vetting import check_form, drawer, vetted

_IN_FORMAT_1 = ("id", "question", "kind", "answer", "title", "options", "solution", "mistakes")
_NOT_WRITTEN = ("markup", "cancels", "drawn")
_MAY_BE_NUMBERS = ("id", "answer", "options", "between", "let", "from", "to", "step", "pick")
_RANGES = "Write [1, 9], { from = 0.1, to = 0.9, step = 0.1 } or { pick = [2, 5, 10] }."


def read_entry(fields: dict[str, Any], markup: bool) -> Slot:
    """`fields` are the entry's `id` and its own, without such others as `points`.

    A fixed question's slot has a `given`. A random one's has a `recipe`, and the family that
    `drawing` makes of it.
    """
    written = _fields(fields, OwnQuestion)
    if markup:
        written["markup"] = True
    else:
        for name in written:
            require(name in _IN_FORMAT_1, name, "needs the line format = 2 at the top of the bank")
        written.pop("id", None)  # its sets were stored without one
    return _slot(vetted(_question(written)))


def _slot(question: OwnQuestion) -> Slot:
    if question.draw:
        recipe = msgspec.json.decode(msgspec.json.encode(stored(question)))
        return Slot(family=drawing(recipe), recipe=recipe)
    return Slot(family=catalogue.family(catalogue.AUTHORED), given=question)


def drawing(recipe: dict[str, Any]) -> Family[Any]:
    """The family of authors' questions, with a `draw` that follows this recipe."""
    check_form(question := _question(recipe))
    return replace(catalogue.family(catalogue.AUTHORED), draw=drawer(question))


def slot_like(given: dict[str, Any]) -> Slot:
    """For another problem from a stored one's question: with fresh values, if it has drawn any."""
    return _slot(replace(_question(given), drawn={}))


def description(slot: Slot) -> dict[str, Any] | None:
    """An author's question as a set stores it, with its `id` and no drawn values."""
    return stored(slot.given) if isinstance(slot.given, OwnQuestion) else slot.recipe


def corrected_given(given: dict[str, Any], corrected: dict[str, Any]) -> dict[str, Any]:
    """A stored problem's givens with its own drawn values, under a corrected `description`."""
    old = _question(given)
    new = replace(_question(corrected), drawn=old.drawn)
    if old.draw.keys() != new.draw.keys():
        then, now = (listed(each.draw or ["nothing"]) for each in (old, new))
        raise InputError(f"`draw` has {now}, but the students' problems drew {then}.")
    before, after = (
        [(part.answer.kind, len(part.options)) for part in pose_given(catalogue.AUTHORED, it).parts]
        for it in (old, new)
    )
    if before != after or bool(old.part) != bool(new.part):
        raise InputError(
            "its parts are not those that the students were asked. Keep their number, their "
            "`kind` and the number of their `options`."
        )
    return stored(new)


def _question(fields: dict[str, Any]) -> OwnQuestion:
    return converted(fields, OwnQuestion)


def field_names(kind: type[Struct] = OwnQuestion) -> list[str]:
    return [name for name in kind.__struct_encode_fields__ if name not in _NOT_WRITTEN]


def _fields(entry: object, kind: type[Struct]) -> dict[str, Any]:
    """As people write them, made into what is stored."""
    if not isinstance(entry, dict):
        raise InputError('write a table, such as { answer = "a + b" }.')
    check_fields(entry, field_names(kind))
    return {
        name: _field(name, as_text(value) if name in _MAY_BE_NUMBERS else value)
        for name, value in as_listed(entry, kind).items()
    }


def _field(name: str, value: Any) -> Any:
    if name in ("require", "part", "mistakes") and not isinstance(value, list):
        value = [value]
    if name in ("draw", "let", "symbols"):
        require(isinstance(value, dict), name, "must be a table of names, such as { a = … }")
    if name == "draw":
        return {each: _source(each, source) for each, source in value.items()}
    if name not in ("part", "mistakes"):
        return value
    kind, place = (Task, "part") if name == "part" else (Anticipated, "`mistakes` number")
    entries = []
    for number, entry in enumerate(value, 1):
        with located(f"{place} {number}"):
            entries.append(_fields(entry, kind))
    return entries


def _source(name: str, written: object) -> dict[str, Any]:
    """Two numbers are a range's ends, and a list of words is a pick."""
    with located(f"`draw.{name}`"):
        if isinstance(written, list) and written:
            texts = as_text(written)
            if all(isinstance(text, str) and not is_number(text) for text in texts):
                written = {"pick": written}
            elif len(written) == 2:
                written = dict(zip(("from", "to"), written, strict=True))
        if not isinstance(written, dict):
            raise InputError(f"{_RANGES} A value that never changes goes in `let`.")
        fields = _fields(written, ValueSource)
        converted(fields, ValueSource)
        return fields
