"""The numbers in a table's cells: numerals, fractions, and what spreadsheets put around them."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from fractions import Fraction

from srmdrill import limits
from srmdrill.errors import InputError
from srmdrill.files.table_input import FileRow, FileTable, cell_fault
from srmdrill.numbers.numerals import DecimalMark, WrittenNumeral, with_mark
from srmdrill.numbers.typed import is_date, quoted

_CURRENCIES = "$€£¥₹"
_SIGNS = str.maketrans("−–‐‑⁄’", "----/'", _CURRENCIES + "\u200b\ufeff")
_FRACTION = re.compile(r"([-+]?)(?:(\d{1,40}) )?(\d{1,40}) ?/ ?([1-9]\d{0,39})")
_MISSING = re.compile(r"(?i)|#?n/?a|n\.a\.?|<na>|nan|null|none|missing|\?+|\.+|[-–—]+")
_IN_THOUSANDS = rf"^[('’ {_CURRENCIES}]+000\)?$"  # a unit, as in ($000)
_LONG_FLOAT = re.compile(r"-?\d\.\d{16,18}e[-+]\d{2,3}")


def is_missing(cell: str) -> bool:
    return _MISSING.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    quickly = cell.removeprefix("-").replace("," if "," in cell else ".", "", 1).isdecimal()
    return quickly or _read(cell, "point") is not None or _read(cell, "comma") is not None


def has_number(cells: Iterable[str]) -> bool:
    return any(map(is_number, cells))


def _read(cell: str, mark: DecimalMark) -> WrittenNumeral | Fraction | None:
    if "e" in cell and _LONG_FLOAT.fullmatch(cell):
        cell = repr(float(cell))  # numpy saves 0.3 as 2.999999999999999889e-01
    if numeral := with_mark(cell, mark):
        return numeral
    if len(cell) > 1_000 or re.search(f"^[A-Za-z]|[²³¹⁰-⁹]|{_IN_THOUSANDS}", cell):
        return None
    text = unicodedata.normalize("NFKC", re.sub("(?<=[0-9])(?=[¼-¾⅐-⅞])", " ", cell))
    text = re.sub(r"^([-+]) +", r"\1", text.translate(_SIGNS).strip().removeprefix("'"))
    text = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)  # as accountants write a negative
    if parts := _FRACTION.fullmatch(text):
        sign, units, top, bottom = parts.groups("0")
        return (int(units) + Fraction(int(top), int(bottom))) * (-1 if sign == "-" else 1)
    numeral = with_mark(text.removesuffix("%").rstrip(), mark)
    return numeral and WrittenNumeral(numeral.digits, numeral.power - 2 * text.endswith("%"))


def read_number(cell: str, mark: DecimalMark | None) -> Fraction:
    """The exact value. With no `mark`, a cell that has two readings is refused."""
    point, comma = _read(cell, "point"), _read(cell, "comma")
    if point and comma and point != comma and not mark:
        raise InputError(
            f"could be {point} or {comma}. Say which with --decimal point or --decimal comma"
        )
    number = comma if point is None or (comma and mark == "comma") else point
    if number is None and is_date(cell):
        raise InputError("is a date. A spreadsheet may have made it from a number or fraction")
    if number is None and not re.fullmatch(r"[-\d.]{100,}|[-\d.]+[eE][-+]?\d+", cell):
        raise InputError("is not a number")
    value = number.value if isinstance(number, WrittenNumeral) else number
    if (
        value is None
        or abs(value) >= 10**limits.CELL_DIGITS
        or value.denominator > 10**limits.CELL_PLACES
    ):
        raise InputError(
            f"is over the limit of {limits.CELL_DIGITS} digits before the point, or "
            f"{limits.CELL_PLACES} after it"
        )
    return value


class NumericCells:
    """The cells that must be numbers, read with one decimal mark, as multiples of 1/`scale`."""

    def __init__(self, table: FileTable, every: Iterable[str], mark: DecimalMark | None) -> None:
        cells = dict.fromkeys(every)  # in the file's order, which is much quicker than a set's
        commas = "," in "".join(cells)
        self.table = table
        self.mark = mark or (_shown_mark(cells) if commas or table.separator == ";" else "point")
        self.notes = [f"The decimal mark is read as a {self.mark}."] if commas and self.mark else []
        # A matrix can hold half a million different numerals, too many to make fractions of.
        ratios: dict[str, tuple[int, int]] = {}
        tens = {-places: 10**places for places in range(limits.CELL_PLACES + 1)}
        for cell in cells:
            n = self.mark and _read(cell, self.mark)
            if type(n) is WrittenNumeral and n.power in tens and len(cell) <= limits.CELL_DIGITS:
                ratios[cell] = n.digits, tens[n.power]
            else:
                with suppress(InputError):  # it is reported once its place is known
                    ratios[cell] = read_number(cell, self.mark).as_integer_ratio()
        self.scale = 1
        for denominator in {ratio[1] for ratio in ratios.values()}:
            self.scale = math.lcm(self.scale, denominator)
            if self.scale > 10**limits.CELL_PLACES:
                raise InputError(
                    f"{table.path}: the fractions' common denominator is over the limit of "
                    f"{limits.CELL_PLACES} digits. Write them as decimals."
                )
        self.units = {cell: top * (self.scale // bottom) for cell, (top, bottom) in ratios.items()}

    def check_alike(self, cells: Collection[str], where: str) -> None:
        """65% beside 70 could mean 70%, and $5 cannot be set against €5."""
        text = "".join(cells)
        if "%" in text or sum(sign in text for sign in _CURRENCIES) > 1:
            amounts = sorted(filter(self.units.get, cells), reverse=True)
            kinds = {re.sub(f"[^%{_CURRENCIES}]", "", cell): cell for cell in amounts}
            shown = [quoted(cell) for unit, cell in kinds.items() if unit or "%" in kinds]
            if len(shown) > 1:
                both = " and ".join(shown[:2])
                raise InputError(f"{self.table.path}: {where} has {both}. Write all in one unit.")

    def scaled(self, row: FileRow, cells: Sequence[str], columns: Sequence[str]) -> tuple[int, ...]:
        try:
            return tuple(map(self.units.__getitem__, cells))
        except KeyError as error:
            (cell,) = error.args
        cause = "the value is missing. Fill it in, or delete the row"
        try:
            read_number(cell, self.mark)
        except InputError as error:
            cause = cause if is_missing(cell) else f"{quoted(cell)} {error}"
        cause = cell_fault(cell).removesuffix(".") or cause
        raise InputError(f"{self.table.place(row)}, column {columns[cells.index(cell)]}: {cause}.")

    def of(
        self, row: FileRow, cells: Sequence[str], columns: Sequence[str]
    ) -> tuple[Fraction, ...]:
        return tuple(Fraction(units, self.scale) for units in self.scaled(row, cells, columns))


def _shown_mark(cells: Collection[str]) -> DecimalMark | None:
    """The mark that some cell needs, unless another cell needs the other."""
    with_points = [cell for cell in cells if "." in cell or cell.count(",") > 1]
    with_commas = [cell for cell in cells if "," in cell or cell.count(".") > 1]
    point = any(_read(cell, "point") and not _read(cell, "comma") for cell in with_points)
    comma = any(_read(cell, "comma") and not _read(cell, "point") for cell in with_commas)
    if point != comma:
        return "point" if point else "comma"
    return None if with_points or with_commas else "point"
