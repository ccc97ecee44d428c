"""Banks: TOML files that lay out a quiz, or hold problems and concept statements."""

import re
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import msgspec
import tomli
from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.files.disk import bundled
from srmdrill.files.table_input import read_text
from srmdrill.sets import entries
from srmdrill.sets.entries import BankEntry, Usual
from srmdrill.sets.generator import Slot
from srmdrill.sets.storage import Instructions, check_size
from srmdrill.subjects.concepts import bank as concepts

FORMAT = 2  # format 1 has no markup
_CURE = (
    "A backslash starts an escape in double quotes. Put the text in single quotes: '…' or '''…'''."
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
# Commands that start like a tab or a new line. The short ones count only before a closing dollar.
_SWALLOWED = re.compile(
    r"""\t(?:heta|imes|ext|ilde|frac|au\b) | \n(?:abla|otin\b|eq\b)
    | (?:\t(?:o|an)|\n[eu])(?![a-z]) (?=[^$]{0,200}(?<!\s)\$)""",
    re.VERBOSE,
)


class Bank(Struct, frozen=True):
    title: str
    entries: tuple[BankEntry, ...]
    instructions: Instructions | None = None

    @property
    def slots(self) -> list[Slot]:
        """All that its places can hold."""
        return [slot for entry in self.entries for slot in entry.choices]


class _File(Struct, forbid_unknown_fields=True):
    format: int = 1
    title: str = ""
    instructions: str = ""
    problem: list[dict[str, Any]] = []
    statement: list[dict[str, Any]] = []


def locate(name: str) -> Path:
    """The file of that name, or else the bank that ships under it."""
    shipped = {path.stem: path for path in sorted(bundled("problem_banks").iterdir())}
    path = Path(name)
    if name.lower() in shipped and not path.is_file():
        return shipped[name.lower()]
    if path.name == name and not path.suffix and not path.exists():
        raise InputError(f"there is no bank called {name!r}. Try {', '.join(shipped)} or a file.")
    return path


def is_shipped(path: Path) -> bool:
    return path.parent == bundled("problem_banks")


def load(path: Path, usual: Usual = Usual()) -> Bank:  # noqa: B008
    """Every entry, checked."""
    if path == concepts.FOLDER:
        shipped = [
            each for name in concepts.subjects() for each in concepts.statements(name).values()
        ]
        return Bank("", tuple(entries.statement(each, usual) for each in shipped))
    text = read_text(path)
    try:
        fields = tomli.loads(text, parse_float=Decimal)
        if fields.get("format", 1) not in range(1, FORMAT + 1):
            raise InputError(
                f"`format` is {fields['format']!r}, and this srmdrill reads banks up to format "
                f"{FORMAT}, written as a bare number."
            )
        bank = msgspec.convert(fields, _File)
        _check_escapes({"title": bank.title, "instructions": bank.instructions}, "", text)
        if not bank.problem and not bank.statement:
            raise InputError("the bank has no [[problem]] entries.")
        check_size(len(bank.problem) + len(bank.statement))
        told = bank.instructions.strip()
        instructions = Instructions(told, markup=bank.format > 1) if told else None
        found = tuple(_entries(bank, usual, text))
        check_size(sum(entry.count for entry in found))
        return Bank(bank.title, found, instructions)
    except tomli.TOMLDecodeError as error:
        is_escape = re.search("Unescaped|hex value|Escaped", str(error))
        raise InputError(f"{path}: {error}" + f". {_CURE}" * bool(is_escape)) from error
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise InputError(f"{path}: {error}") from error


def _entries(bank: _File, usual: Usual, source: str) -> Iterator[BankEntry]:
    seen = set()
    for table, written in (("problem", bank.problem), ("statement", bank.statement)):
        for number, entry in enumerate(written, 1):
            name = str(entry.get("id", ""))
            try:
                if name and name in seen:
                    raise InputError("`id` is used by an earlier entry")
                seen.add(name)
                _check_escapes(entry, table, source)
                if table == "problem":
                    yield entries.problem(entry, usual, markup=bank.format > 1)
                else:
                    yield entries.own_statement(entry, usual, markup=bank.format > 1)
            except (InputError, msgspec.ValidationError) as error:
                place = f"{table} {number}" + (f" ({name!r})" if name else "")
                raise InputError(f"{place}: {str(error).replace('`$.', '`')}") from error


def _check_escapes(value: object, field: str, source: str) -> None:
    """TOML reads the start of "\\bar" as a backspace, and of "\\theta" as a tab."""
    if isinstance(value, dict):
        for name, item in value.items():
            _check_escapes(item, name, source)
    elif isinstance(value, list):
        for item in value:
            _check_escapes(item, field, source)
    elif isinstance(value, str):
        commands = [ascii(found)[1:-1] for found in _SWALLOWED.findall(value)]
        if _CONTROL.search(value.replace("\r\n", "")) or any(each in source for each in commands):
            raise InputError(f"`{field}` holds a control character. {_CURE}")
