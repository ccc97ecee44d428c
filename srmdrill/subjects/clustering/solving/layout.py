"""Which rows of a list of points or edges are its header and its data, and which are neither.

The data starts at the first row with as many numbers as most. The header is the last row of
words above it, and may have a row of units under it. Any other row with a number in it is data.
"""

import re
from collections.abc import Sequence
from statistics import multimode

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.files.table_input import FileRow, FileTable, cell_fault
from srmdrill.subjects.clustering.solving.cell_numbers import has_number, is_missing, is_number
from srmdrill.subjects.clustering.solving.cells import without

# Headings of labels: in any column; in the first; and in the first, unless it is a measurement.
IDENTIFIER = re.compile(
    r"(?i:ids?|labels?|names?|row[ _.]?names?|unnamed: 0|.*[ _.-]id|id[ _.-].*|.+[ _.]no\.?|#)"
    r"|.*[a-z](?:ID|Id)"
)
SUBJECT = re.compile(
    r"(?i)|idx|from|(?:row|case|item|object|record|subject|individual|person|student|patient|customer"
    r"|policy|policyholder|insured)(?:[ _.]?(?:no|num|number|#))?\.?"
)
COUNTER = re.compile(
    r"(?i)(?:obs|observation|index|i|no|nr|num|number|point|unit|sample|risk)"
    r"(?:[ _.]?(?:num|number|#))?\.?"
)
_YEAR = re.compile(r"(?:19|20)\d\d")


class DataLayout(Struct, frozen=True):
    names: tuple[str, ...]  # empty where a column has none
    rows: tuple[FileRow, ...]  # all of one length
    heading: tuple[FileRow, ...]  # the header's row, if there is one


def find_layout(table: FileTable, header: bool | None) -> DataLayout:
    """`header` is the user's word on whether there is one."""
    counts = [sum(map(is_number, row.cells)) for row in table.rows]
    shapes = [(len(row.cells), n) for row, n in zip(table.rows, counts, strict=True) if n]
    width, usual = max(multimode(shapes))
    start = next(
        i for i, row in enumerate(table.rows) if counts[i] >= usual and len(row.cells) >= width
    )
    heading = None if header is False else _heading(table, start, width, usual, bool(header))
    if heading:
        repeated = heading.cells * _is_words(heading)  # as on each page of a report
        rows = [r for r in table.rows if r.number > heading.number and r.cells != repeated]
        del rows[: bool(rows) and _is_units(rows[0], table.rows[start])]
    else:
        rows = without(table.rows, [row for row in table.rows[:start] if _is_words(row)])
    rows = rows[: _footnotes_start(rows)]
    if not rows:
        raise InputError(f"{table.path}: there is no data under the header.")
    names = _names(heading.cells, rows, width, table.separator) if heading else ()
    if row := next((row for row in rows if has_number(row.cells[len(names) or width :])), None):
        raise InputError(
            f"{table.place(row)}: there are {len(row.cells)} cells where the table has "
            f"{len(names) or width}. A number with a comma in it needs quotation marks."
            + (f" If row {heading.number} is a title, add --no-header." if heading else "")
        )
    width = max([width, len(names), *(len(row.cells) for row in rows)])
    even = tuple(FileRow(row.number, (row.cells + ("",) * width)[:width]) for row in rows)
    return DataLayout((names + ("",) * width)[:width], even, (heading,) if heading else ())


def count_up(cells: Sequence[str]) -> bool:
    """Whether these are consecutive whole numbers."""
    return all(cell.isdecimal() and len(cell) < 20 for cell in cells) and all(
        int(cell) == int(cells[0]) + index for index, cell in enumerate(cells)
    )


def _heads_labels(row: FileRow) -> bool:
    corner = row.cells[0]
    return len(corner) > 1 and any(x.fullmatch(corner) for x in (IDENTIFIER, SUBJECT, COUNTER))


def _is_value(cell: str) -> bool:
    """Even a bad one, such as NA or 1O."""
    return is_missing(cell) or is_number(cell) or cell[0].isdecimal() or bool(cell_fault(cell))


def _is_words(row: FileRow) -> bool:
    return not has_number(row.cells) and not all(map(_is_value, row.cells[1:] or row.cells))


def _is_units(row: FileRow, data: FileRow) -> bool:
    """No values but dashes, and no label of its own."""
    cells = [cell.strip("-–—") for cell in row.cells]
    unlabeled = is_number(data.cells[0]) or re.fullmatch(r"(?i)|units?|[(\[].*", cells[0])
    return bool(unlabeled or _heads_labels(row)) and not any(map(_is_value, filter(None, cells)))


def _heading(table: FileTable, start: int, width: int, usual: int, insist: bool) -> FileRow | None:
    *above, first = table.rows[: start + 1]
    full = [row for row in (*above, first) if len(row.cells) >= width]
    worded = [row for row in above if _is_words(row)]
    if named := [row for row in full if _heads_labels(row)]:
        return named[0]
    fitting = [row for row in worded if len(row.cells) == width]
    # The second of two is units; or, beside a label, it is one bad value, which must be reported.
    adjacent = len(fitting) > 1 and fitting[-2].number + 1 == fitting[-1].number
    if fitting:
        return fitting[-1 - (adjacent and (_is_units(fitting[-1], first) or usual == 1 < width))]
    numeric = next(row for row in full if has_number(row.cells))
    if (insist and not worded) or _numbers_head(table, numeric, insist):
        return numeric
    for row in worded[-1:]:  # a header of another length, unless it reads as a title
        lone = len(row.cells) == 1 and (
            " " in row.cells[0] or (width > 2 and table.separator != ",")
        )
        return None if (lone or row.number + 1 < first.number) and not insist else row
    return None


def _numbers_head(table: FileTable, row: FileRow, insist: bool) -> bool:
    """Whether a row such as `,0,1` or `Region,2020,2021` is unlike those below, so names them."""
    below = [other.cells for other in table.rows if other.number > row.number]
    numbers = list(filter(is_number, row.cells))
    size, counts = len(numbers), count_up(numbers)
    if not row.cells[0] and ((counts and size > 1) or not has_number(cells[0] for cells in below)):
        return all(cells[0] for cells in below)
    years = all(map(_YEAR.fullmatch, numbers)) and numbers == sorted(set(numbers))
    alike = _YEAR.fullmatch if years else str.isdecimal
    unlike = size > 1 < len(below) and not any(all(map(alike, cells[-size:])) for cells in below)
    numbered = counts and (numbers[0] == "0" or (numbers[0] == "1" and size > 2))
    doubtful = (unlike and (years or numbered)) or (numbered and row.cells[:3] == ("0", "1", "2"))
    if doubtful and not insist and not (years and counts):
        raise InputError(
            f"{table.place(row)}: this could be a header that numbers the columns, or data. "
            "Say which with --header or --no-header."
        )
    return doubtful


def _names(
    names: tuple[str, ...], rows: list[FileRow], width: int, separator: str
) -> tuple[str, ...]:
    """R writes no name above its row names. But 1,5 or 1 500 under one name may be one number."""
    firsts = [row.cells[0] for row in rows]
    indexed = all(map(str.isdecimal, firsts)) and len(set(firsts)) == len(firsts)
    signs = (len(names) > 1) + (separator != ",") + count_up(firsts)
    row_names = not has_number(firsts) or (indexed and signs > 1)
    unnamed = row_names and len(names) == width - 1 and not IDENTIFIER.fullmatch(names[0])
    return ("",) * unnamed + names


def _footnotes_start(rows: list[FileRow]) -> int:
    """Lines of words under the table, set off by a blank row or reading as a sentence."""
    end = max((i for i, row in enumerate(rows, 1) if has_number(row.cells)), default=len(rows))
    for index, row in enumerate(rows[end:], end):
        first = row.cells[0]
        apart = row.number > rows[index - 1].number + 1 and len(row.cells) == 1
        worded = (apart and not is_missing(first)) or ":" in first or len(first.split()) > 2
        if worded and not any(map(is_missing, row.cells[1:])):
            return index
    return len(rows)
