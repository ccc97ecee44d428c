"""Fitting blocks to a printed page from estimates, since asking Typst to measure is slow.

Lengths are in points.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil, inf

from msgspec import Struct

from srmdrill.document import (
    Beside,
    Blank,
    Block,
    Callout,
    Equations,
    Heading,
    Inline,
    LineBreak,
    Listing,
    Paragraph,
    Printout,
    Strong,
    Table,
    Together,
)
from srmdrill.document.figures import Figure
from srmdrill.document.nodes import Node
from srmdrill.render.columns import aligned_rows, column_runs, is_left
from srmdrill.render.lettering import ems
from srmdrill.render.line_breaks import formula_ems, is_tall
from srmdrill.render.printouts import columns_of, folded
from srmdrill.render.svg import drawn

TEXT_SIZE = 11
GUTTER = 16
_SQUEEZE = 1.1  # blocks shrink by this much, at most, to stay side by side
_COLUMN_SQUEEZE = 1.3  # or to stay within a column
_TALLEST_SHELF = 560  # a taller block stands alone, where a page can break it
INDENT = 24
_TABLE_SIZE, _SMALLEST_TABLE_SIZE = 10, 7
_PRINTOUT_SIZE, _MONOSPACED_EMS = 9, 0.603
_LONG_TABLE = 10  # rows
_CELL_PADDING_EMS = 1.3
_WRAPPED_EMS = 13  # a column is squeezed no narrower than this, or than its contents


class Layout(Struct, frozen=True):
    width: float  # of the text, on either paper
    top: float
    bottom: float
    zoom: float = 1  # of type, tables and figures
    gap: float = 1  # of the space between blocks

    @property
    def room(self) -> float:
        """The width that blocks are fitted to, before they are zoomed."""
        return round(self.width / self.zoom, 1)

    @property
    def column_room(self) -> float:
        return round((self.width - GUTTER) / 2 / self.zoom, 1)


ROOMY, COMPACT = Layout(468, 52, 56), Layout(528, 44, 46, zoom=0.87, gap=0.65)


def in_columns(blocks: Sequence[Block], layout: Layout) -> tuple[Sequence[Block], Sequence[Block]]:
    """The blocks that cross the page, and then those that are set in two columns.

    A compact page has columns for a closing run of questions, if nothing in them is too wide.
    """
    start = next((at for at, block in enumerate(blocks) if isinstance(block, Together)), 0)
    room = layout.column_room * _COLUMN_SQUEEZE
    if layout is COMPACT and all(
        isinstance(block, Together) and _fits(block, room) for block in blocks[start:]
    ):
        return blocks[:start], blocks[start:]
    return blocks, ()


def _fits(block: Block, room: float) -> bool:
    match block:
        case Together() | Beside() | Callout():
            return all(_fits(part, room) for part in block.blocks)
        case Listing():
            return all(_fits(part, room) for item in block.items for part in item.blocks)
        case Table():
            return sum(min(it, _WRAPPED_EMS) for it in _column_ems(block)) * _TABLE_SIZE <= room
        case Paragraph() | Heading() | Blank():
            return True
    return width(block) <= room


class Panel(Struct, frozen=True):
    """A table, or as many of its columns as fit across the page."""

    size: float
    airy: bool  # wrapped words and fractions need more room between rows
    widths: list[float]
    left: list[bool]
    header: list[Inline]
    rows: list[list[tuple[Inline, bool]]]  # each cell, and whether it is marked

    @property
    def columns(self) -> list[list[Inline]]:
        return [[cell for cell, _ in column] for column in zip(*self.rows, strict=True)]


def is_reprint(table: Table, owner: str, first_owners: dict[Table, str]) -> bool:
    """Whether a long table of figures was first printed for somebody else. It notes the first.

    Each of a class's sheets ends with the same tables. Their cells would be most of Typst's work,
    so only the first copy has a cell for each entry, and the others have one for each column.
    """
    if not owner or len(table.rows) < _LONG_TABLE or table.marked or table.prose:
        return False
    is_plain = all(isinstance(cell, str) and " " not in cell for row in table.rows for cell in row)
    return is_plain and first_owners.setdefault(table, owner) != owner


def panels(table: Table, room: float) -> Iterator[Panel]:
    """A wide table wraps its long cells, then shrinks, then continues below."""
    rows = aligned_rows(table)
    formulas = (cell for row in rows for cell in row if isinstance(cell, Node))
    has_fractions = any(map(is_tall, formulas))
    natural = _column_ems(table)
    least = [min(width, _WRAPPED_EMS) for width in natural]
    for columns in column_runs(least, room / _SMALLEST_TABLE_SIZE, table.stub):
        needed = sum(least[at] for at in columns)
        size = min(_TABLE_SIZE, room / needed)
        wanted = sum(natural[at] for at in columns) - needed
        share = min(1, (room / size - needed) / wanted) if wanted > 0 else 0
        yield Panel(
            round(size, 2),
            has_fractions or (wanted > 0 and share < 1),
            [round((least[at] + (natural[at] - least[at]) * share) * size, 1) for at in columns],
            [is_left(table, at) for at in columns],
            [table.header[at] for at in columns] if table.header else [],
            [[(row[at], (n, at) in table.marked) for at in columns] for n, row in enumerate(rows)],
        )


def printed(block: Printout, room: float) -> tuple[float, list[str]]:
    """The size of type and the lines. Wide output shrinks, then continues below."""
    across = max(room - INDENT, 60) / _MONOSPACED_EMS
    lines = folded(block.lines, int(across / _SMALLEST_TABLE_SIZE))
    return round(min(_PRINTOUT_SIZE, across / max(columns_of(lines), 1)), 2), lines


def paired(blocks: Iterable[Block], room: float) -> list[Block]:
    """The blocks, with lines of working beside the table or figure that follows, where both fit."""
    laid: list[Block] = []
    for block in blocks:
        follows_working = (
            laid and isinstance(laid[-1], Equations) and isinstance(block, Table | Figure)
        )
        if follows_working and width(laid[-1]) + width(block) <= room:
            laid[-1] = Beside((laid[-1], block))
        else:
            laid.append(block)
    return laid


def shelves(blocks: Iterable[Block], room: float) -> list[list[tuple[Block, float]]]:
    """The blocks with their widths, in as few rows as fit."""
    rows: list[list[tuple[Block, float]]] = []
    free = 0.0
    for block in blocks:
        needed = min(width(block), room) if height(block, room) < _TALLEST_SHELF else room
        if needed > free:
            rows.append([])
            free = room * _SQUEEZE
        rows[-1].append((block, needed))
        free -= needed + GUTTER
    for row in rows:
        zoom = min(1, (room - GUTTER * (len(row) - 1)) / (sum(taken for _, taken in row) or 1))
        row[:] = [(block, round(taken * zoom, 1)) for block, taken in row]
    return rows


def items_across(listing: Listing, room: float) -> int:
    if not listing.compact or not listing.items:
        return 1
    widest = max((width(block) for item in listing.items for block in item.blocks), default=0)
    most = max(1, int(room // (widest + marker_width(listing) + 6)))
    count = len(listing.items)
    return ceil(count / ceil(count / most))


def marker_width(listing: Listing) -> float:
    widest = max((ems(item.marker) for item in listing.items), default=0)
    return round(min(widest * TEXT_SIZE + 8, 150), 1)


def width(block: Block) -> float:
    """The width that it takes with nothing wrapped."""
    match block:
        case Paragraph():
            return sum(map(_inline_ems, block.content)) * TEXT_SIZE
        case Equations():
            return max(map(formula_ems, block.lines), default=0) * TEXT_SIZE + INDENT
        case Printout():
            return columns_of(block.lines) * _MONOSPACED_EMS * _PRINTOUT_SIZE + INDENT
        case Table():
            caption = min(ems(block.caption), 16)
            return max(sum(_column_ems(block)), caption) * _TABLE_SIZE
        case Together():
            return max(map(width, block.blocks), default=0)
        case Listing() | Beside() | Heading() | Callout() | Blank():
            return inf
    return drawn(block).width


def height(block: Block, room: float) -> float:
    """Rough: good enough to tell that a block is nowhere near a page tall."""
    match block:
        case Paragraph():
            return 8 + 15 * (ceil(width(block) / room) + block.content.count(LineBreak()))
        case Printout():
            return 24 + 12 * len(printed(block, room)[1])
        case Heading():
            return 20 + 16 * ceil(ems(block.text + block.aside) * 14 / room)
        case Equations():
            return sum(26 * ceil(formula_ems(line) * TEXT_SIZE / room) for line in block.lines)
        case Table():
            lines = 16 * (len(block.rows) + 2) * ceil(width(block) / room) ** 2
            return lines + 14 * ceil(ems(block.caption) / 16)
        case Blank():
            return 24 * (block.room + sum(1 + ems(label) // 15 for label in block.labels))
        case Listing():
            across = items_across(block, room)
            inner = max(room / across - marker_width(block), INDENT)
            items = [sum(height(part, inner) for part in item.blocks) for item in block.items]
            return sum(max(items[at : at + across]) for at in range(0, len(items), across))
        case Beside():
            rows = shelves(block.blocks, room)
            return sum(max(height(part, room) for part, _ in row) for row in rows)
        case Together() | Callout():
            return 10 + sum(height(part, room) for part in block.blocks)
    return drawn(block).height + 12


def _inline_ems(content: Inline) -> float:
    if isinstance(content, str):
        return ems(content)
    if isinstance(content, LineBreak):
        return 0
    return ems(content.text) * 1.1 if isinstance(content, Strong) else formula_ems(content)


@lru_cache(maxsize=256)
def _column_ems(table: Table) -> list[float]:
    rows = [table.header, *aligned_rows(table)] if table.header else aligned_rows(table)
    return [max(map(_inline_ems, cells)) + _CELL_PADDING_EMS for cells in zip(*rows, strict=True)]
