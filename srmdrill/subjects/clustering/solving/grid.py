"""The ways to take a table apart into the header, labels and entries of a matrix.

Words are always labels. A first row or column of numbers may be, if it counts up, matches the
other, or is whole beside decimals. The shape is then the one whose rows have the right lengths,
with gaps only outside it.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product, zip_longest
from typing import Literal, TypeAlias

from msgspec import Struct

from srmdrill.files.table_input import FileRow, FileTable
from srmdrill.subjects.clustering.solving.cell_numbers import has_number, is_number
from srmdrill.subjects.clustering.solving.cells import is_total
from srmdrill.subjects.clustering.solving.layout import count_up
from srmdrill.subjects.clustering.solving.source import Hints

Shape: TypeAlias = Literal["square", "hollow", "lower", "upper"]  # hollow: a blank diagonal

GAPS = frozenset(["", *"-–—−.·•*×xX?", "--", "---", "NA", "<NA>", "NaN", "nan", "N/A", "n/a"])
_ZERO = re.compile(r"(?i)-?(?:0*[.,]?0+\.?(?:e\+00|%)?|0[.,]0{6}\d+|[\d.,]+e-(?:0?[7-9]|[1-9]\d+))")
_SHAPES: tuple[Shape, ...] = ("square", "lower", "upper", "hollow")


class Grid(Struct, frozen=True, dict=True):
    header: FileRow | None
    rows: tuple[FileRow, ...]  # those with entries
    labeled: bool
    unused: tuple[int, ...]  # the table's columns of text that were set aside

    @cached_property
    def entries(self) -> list[tuple[str, ...]]:
        rows = (row.cells[self.labeled :] for row in self.rows)
        return [r if GAPS.isdisjoint(r) else tuple(c for c in r if c not in GAPS) for r in rows]

    @cached_property
    def shape(self) -> Shape:
        rows = range(len(self.rows))
        return max(_SHAPES[len(rows) == 1 :], key=lambda s: sum(self._fits(s, i) for i in rows))

    @property
    def misfits(self) -> list[int]:
        return [index for index in range(len(self.rows)) if not self._fits(self.shape, index)]

    def _fits(self, shape: Shape, i: int) -> bool:
        size = len(self.rows)
        length = {"square": size, "hollow": size - 1, "lower": i + 1, "upper": size - i}[shape]
        entries, cells = self.entries[i], self.rows[i].cells
        if len(entries) != length or len(cells) - self.labeled == length:
            return len(entries) == length
        cells = cells[self.labeled :]
        if shape == "hollow":
            return entries == cells[:i] + cells[i + 1 :]
        return entries == {"lower": cells[:length], "upper": cells[-length:]}.get(shape)

    @property
    def down(self) -> tuple[str, ...]:
        return tuple(row.cells[0] for row in self.rows) if self.labeled else ()

    @property
    def across(self) -> tuple[str, ...]:
        """The header's names, without its corner."""
        cells = self.header.cells if self.header else ()
        corner = self.labeled and len(cells) > len(self.rows) and not is_number(cells[0])
        return tuple(filter(None, cells[corner:]))

    @property
    def edge(self) -> list[str]:
        """The entries where a diagonal would be."""
        place = {"lower": -1, "upper": 0}.get
        return [row[place(self.shape, i % len(row))] for i, row in enumerate(self.entries)]


def is_zero(cell: str) -> bool:
    """0, 0.00, or what floats leave of it, such as 2.2e-16."""
    return _ZERO.fullmatch(cell) is not None


def grids(table: FileTable, hints: Hints) -> Iterator[Grid]:
    """Every reading that the hints allow."""
    rows, unused = _without_text(table.rows)
    numeric = [index for index, row in enumerate(rows) if has_number(row.cells)]
    while len(numeric) > 1 and _is_title(rows[numeric[0]]):
        del numeric[0]
    body = rows[numeric[0] : numeric[-1] + 1]
    ends = [(len(row.cells), is_zero(row.cells[-1])) for row in body[-2:]]
    if is_total(body[-1]) and ends == [(len(body), True), (len(body), False)]:
        body.pop()  # the diagonal ended on the row above
    wide = [r for r in rows[: numeric[0]] if len(set(r.cells[1:]) - GAPS) >= max(len(body) - 2, 1)]
    worded = wide[-1] if wide and hints.header is not False else None
    for (top, rest), labeled in product([(worded, body), (body[0], body[1:])], [False, True]):
        if hints.header not in (None, bool(top)) or hints.labels not in (None, labeled):
            continue
        filled = [i for i, row in enumerate(rest) if not GAPS.issuperset(row.cells[labeled:])]
        if not filled:
            continue
        grid = Grid(top, tuple(rest[filled[0] : filled[-1] + 1]), labeled, unused)
        firsts = tuple(row.cells[0] for row in rest)
        words = 2 * sum(not is_number(cell) and cell not in GAPS for cell in firsts) >= len(rest)
        down = firsts if labeled and not words else ()
        across = grid.across if top is body[0] else ()
        settled = (hints.header or not across) and (hints.labels or not down)
        if (labeled or not words or hints.labels is False) and (
            settled or _could_be_labels(across, down, grid)
        ):
            yield grid


def _is_title(row: FileRow) -> bool:
    """Such as `Table 2 in miles`."""
    words = sum(cell.isalpha() and cell not in GAPS for cell in row.cells)
    return words > 1 and 2 * words > len(row.cells)


def _could_be_labels(across: Sequence[str], down: Sequence[str], grid: Grid) -> bool:
    numbers = sorted(sorted({*across, *down}), key=len)
    first, corner = grid.rows[0].cells, grid.header.cells[0] if grid.header else ""
    in_step = down[1:] and (across == down or across[1:] == down[:-1] or across[:-1] == down[1:])
    # Any matrix with a blank diagonal has the same numbers across and down, so ask for more.
    telling = grid.shape != "hollow" or corner not in (*GAPS, *across) or "." in "".join(first)
    if in_step and telling and all(map(str.isdecimal, numbers)):
        return True
    decimals = not any(cell.isdecimal() and cell != "0" for row in grid.entries for cell in row)
    if decimals and len(numbers) > 2 and all(map(str.isdecimal, numbers)):
        return True
    enough = len(numbers) > 2 or bool(in_step) or any(map(is_zero, first[grid.labeled :]))
    return enough and count_up(across) and count_up(down) and numbers[0] in ("0", "1", "2")


def _without_text(rows: Sequence[FileRow]) -> tuple[list[FileRow], tuple[int, ...]]:
    """With columns of text set aside, other than the first, which holds the labels."""
    columns = zip_longest(*(row.cells for row in rows if has_number(row.cells)), fillvalue="")
    text = [i for i, c in enumerate(columns) if i and not (has_number(c) or GAPS.issuperset(c))]
    kept = (
        FileRow(r.number, tuple(c for i, c in enumerate(r.cells) if i not in text)) for r in rows
    )
    return list(kept if text else rows), tuple(text)
