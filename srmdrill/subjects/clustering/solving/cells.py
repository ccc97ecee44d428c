"""A data file as rows of cells, without what surrounds a table of any kind."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from msgspec.structs import replace

from srmdrill import limits
from srmdrill.errors import InputError
from srmdrill.files.table_input import FileRow, FileTable, read_table
from srmdrill.subjects.clustering.solving.cell_numbers import has_number

_WORD = re.compile(r'"[^"]*"|\S+')
_RULED = re.compile(r":?[-=+]{3,}:?|```\w*|")
_REMARK = re.compile(r"#(?: .*)?|.*:")
_TOTAL = re.compile(r"(?i)\b(?:(?:sub)?totals?|sum)\b")
_POINT = re.compile(r"(?m)^(?:(\w{1,20}) ?[=:]? ?)?\(([^(),\n]+(?:,[^(),\n]+)+)\)[,;.]? *\r?$")
_SAMPLED_LINES = 50


def read_cells(path: Path) -> FileTable:
    """The file's rows, each without its trailing blanks. Ruled lines are left out."""

    def prepare(text: str) -> str:
        if (lines := len(re.findall(r"(?m)^.*\d", text))) > 2 * limits.GRAPH_EDGES:
            raise InputError(
                f"{path}: there are {lines:,} rows, over the limit of {limits.DATA_ROWS:,} (or of "
                f"{limits.GRAPH_EDGES:,} for a graph's edges)."
            )
        return _spaces_as_tabs(_without_brackets(text))

    table = read_table(path, lambda sheet: _numeric_rows(sheet.rows) > 1, prepare)
    rows = [_trimmed(row) for row in table.rows if not all(map(_RULED.fullmatch, row.cells))]
    if not any(has_number(row.cells) for row in rows):
        raise InputError(f"{path}: the file holds no numbers.")
    return replace(table, rows=tuple(rows))


def without_remarks(table: FileTable) -> FileTable:
    """Without lines such as `# made by hand` and `Year:,2024`, unless the labels look like that."""
    rows = []
    for row, below in pairwise([*table.rows, FileRow(0, ())]):
        # A header can look like one: `#,x,y`, `# of claims,age`, or numpy's `# x y`.
        names = (re.sub("^# (?!of )", "", row.cells[0]), *row.cells[1:])
        names = names[names[0] == "#" and len(names) > len(below.cells) :]
        if not _REMARK.fullmatch(row.cells[0]):
            rows.append(row)
        elif len(names) == len(below.cells) and has_number(below.cells) > has_number(names):
            rows.append(FileRow(row.number, names))
    return replace(table, rows=tuple(rows)) if _numeric_rows(rows) > 1 else table


def _numeric_rows(rows: Sequence[FileRow]) -> int:
    return sum(has_number(row.cells) for row in rows)


def _trimmed(row: FileRow) -> FileRow:
    end = next(end for end in range(len(row.cells), 0, -1) if row.cells[end - 1])
    return FileRow(row.number, row.cells[:end])


def _without_brackets(text: str) -> str:
    """Points as books print them, `A1(2, 10)`, and arrays as numpy and R do."""
    if text.lstrip().startswith("[["):
        return re.sub(r"(?m)^ *\[+ *| *\]+,?(?= *\r?$)", "", text)
    if text.lstrip().startswith("[,1]"):
        return re.sub(r"\[,?(\d+),?\]", r"\1   ", text)
    return text if _POINT.sub("", text).strip() else _POINT.sub(r"\1,\2", text)


def _spaces_as_tabs(text: str) -> str:
    """Columns parted by spaces, as R prints them and as they paste from a book."""
    lines = text.splitlines()
    sample = [line[:200] for line in lines[:_SAMPLED_LINES] if line.strip()]
    # Commas are decimal marks here if a line has two such numbers, or the header has no comma.
    decimals = any(re.search(r"\d,\d+ +-?\d+,\d", line) for line in sample) or (
        bool(sample) and "," not in sample[0] and len(sample[0].split()) == len(sample[-1].split())
    )
    separator = r"[\t;|]|(?<!\d),|,(?!\d)" if decimals else r"[\t;|,]"
    spaced = sum(len(line.split()) > 1 and not re.search(separator, line) for line in sample)
    if 2 * spaced < len(sample) or not has_number(" ".join(sample[1:]).split()):
        return text
    if any(re.search(separator, line) for line in sample[-1:]):
        return text
    if sample[0].startswith(" ") and '"' not in text and len(set(map(len, lines)) - {0}) == 1:
        # R and pandas align their columns, and do not quote a row name such as New York.
        columns = len(text.lstrip().splitlines()[0].split())
        return "\n".join("\t".join(line.strip().rsplit(None, columns)) for line in lines)
    return "\n".join("\t".join(_WORD.findall(line)) for line in lines)


def check_size(table: FileTable, count: int, things: str = "rows") -> None:
    if count > limits.DATA_ROWS:
        raise InputError(
            f"{table.path}: there are {count:,} {things}, over the limit of {limits.DATA_ROWS:,}."
        )
    if count < 2:
        raise InputError(f"{table.path}: clustering needs at least two {things} of data.")


def is_total(row: FileRow) -> bool:
    """Whether it is named as one. A company can be called Total too."""
    return _TOTAL.search(next(filter(None, row.cells), "")) is not None


def without(rows: Sequence[FileRow], others: Sequence[FileRow]) -> list[FileRow]:
    numbers = {row.number for row in others}
    return [row for row in rows if row.number not in numbers]
