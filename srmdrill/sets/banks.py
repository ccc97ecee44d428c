"""Banks: TOML files that lay out a quiz, or hold problems and concept statements."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.files.disk import bundled
from srmdrill.files.table_input import read_text
from srmdrill.sets import entries
from srmdrill.sets.bank_text import check_escapes, parsed
from srmdrill.sets.entries import BankEntry, Usual
from srmdrill.sets.generator import Slot
from srmdrill.sets.storage import Instructions, check_size
from srmdrill.sets.written import check_fields, converted
from srmdrill.subjects.authored.question import located
from srmdrill.subjects.concepts import bank as concepts

FORMAT = 2  # format 1 has no markup


class Bank(Struct, frozen=True):
    title: str
    entries: tuple[BankEntry, ...]
    instructions: Instructions | None = None

    @property
    def slots(self) -> list[Slot]:
        """All that its places can hold."""
        return [slot for entry in self.entries for slot in entry.choices]


class _File(Struct):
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
        return _bank(text, usual)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def _bank(text: str, usual: Usual) -> Bank:
    fields = parsed(text)
    if fields.get("format", 1) not in range(1, FORMAT + 1):
        raise InputError(
            f"`format` is {fields['format']!r}, and this srmdrill reads banks up to format "
            f"{FORMAT}, written as a bare number."
        )
    check_fields(fields, _File.__struct_fields__)
    for table in ("problem", "statement"):
        if isinstance(fields.get(table), dict):
            raise InputError(f"start each entry with [[{table}]], in double brackets.")
    bank = converted(fields, _File)
    check_escapes({"title": bank.title, "instructions": bank.instructions}, "", text)
    if not bank.problem and not bank.statement:
        raise InputError("the bank has no [[problem]] entries.")
    check_size(len(bank.problem) + len(bank.statement))
    told = bank.instructions.strip()
    instructions = Instructions(told, markup=bank.format > 1) if told else None
    found = tuple(_entries(bank, usual, text))
    check_size(sum(entry.count for entry in found))
    return Bank(bank.title, found, instructions)


def _entries(bank: _File, usual: Usual, text: str) -> Iterator[BankEntry]:
    seen = set()
    for table, read in (("problem", entries.problem), ("statement", entries.own_statement)):
        for number, entry in enumerate(getattr(bank, table), 1):
            name = str(entry.get("id", ""))
            with located(f"{table} {number}" + (f" ({name!r})" if name else "")):
                if name and name in seen:
                    raise InputError("`id` is used by an earlier entry")
                seen.add(name)
                check_escapes(entry, table, text)
                yield read(entry, usual, markup=bank.format > 1)
