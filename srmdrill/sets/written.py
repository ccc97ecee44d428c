"""Fields of a bank's entry as people write them, made into what a Given reads."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec
from msgspec import Struct

from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.problems.problem import Given

S = TypeVar("S")
_FORMS = {
    "str": "a text or a formula in quotes",
    "int": "a whole number, with no quotes",
    "bool": "true or false, with no quotes",
    "array": "a list in square brackets",
}


def converted(fields: dict[str, Any], kind: type[S]) -> S:
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError as error:
        message = str(error).replace("`$.", "`")
        wanted = re.match(r"Expected `(\w+)", message)
        cure = f". Write {_FORMS[wanted[1]]}." if wanted and wanted[1] in _FORMS else ""
        raise InputError(message + cure) from error


def check_fields(names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name[:40].lower(), known, n=1)
            advice = f"Did you mean `{near[0]}`?" if near else f"The fields are {listed(known)}."
            raise InputError(f"there is no field `{name[:40]}` here. {advice}")


def as_text(value: Any) -> Any:
    """People write `answer = 4` as readily as `answer = "4"`."""
    if isinstance(value, dict):
        return {name: as_text(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(as_text, value))
    if isinstance(value, Decimal):
        return f"{value:f}" if abs(value.adjusted()) < 13 else str(value).lower()
    return str(value) if type(value) is int else value


def as_listed(fields: dict[str, Any], kind: type[Struct]) -> dict[str, Any]:
    """A word that must be one of a few, such as a difficulty or a link, may be in any case."""

    def spelled(value: Any, name: str, words: dict[str, str]) -> Any:
        if isinstance(value, list):
            return [spelled(item, name, words) for item in value]
        if not isinstance(value, str):
            return value
        if value.lower() not in words:
            raise InputError(f"`{name}` is {value!r}. The choices are {listed(words.values())}")
        return words[value.lower()]

    return fields | {
        field.name: spelled(fields[field.name], field.name, words)
        for field in msgspec.structs.fields(kind)
        if field.name in fields and (words := {word.lower(): word for word in _words(field.type)})
    }


def _words(kind: object) -> list[str]:
    if get_origin(kind) is Literal:
        return [word for word in get_args(kind) if isinstance(word, str)]
    return [word for inner in get_args(kind) for word in _words(inner)]


def as_givens(fields: dict[str, Any], kind: type[Given]) -> dict[str, Any]:
    """As listed, and in a table of numbers, `[0, 1, 2]` stands for `[[0], [1], [2]]`."""
    given = as_listed(fields, kind)
    return given | {
        field.name: [row if isinstance(row, list) else [row] for row in given[field.name]]
        for field in msgspec.structs.fields(kind)
        if field.type == tuple[tuple[Fraction, ...], ...]
        and isinstance(given.get(field.name), list)
    }
