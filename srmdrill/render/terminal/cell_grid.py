"""A grid of character cells to draw on, and the axes that figures share."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from srmdrill.document.plots import Axis
from srmdrill.render.terminal.screen import Screen, cells
from srmdrill.render.ticks import Scale, covering, number, round_step

Cell: TypeAlias = tuple[int, int]  # row, column

_ANY = Axis()
_LEFT, _RIGHT, _UP, _DOWN = 1, 2, 4, 8
_RULES = " ───│┘└┴│┐┌┬│┤├┼"  # by the sum of the directions that meet in a cell


class CellScale(Scale, frozen=True):
    """A scale with a whole number of cells to each step."""

    @property
    def size(self) -> int:
        return self.at(math.inf) + 1

    def at(self, value: float) -> int:
        return math.floor(self.along(value) + 0.5)

    def name(self, tick: float) -> str:
        name = self.chosen_name(tick)
        return number(tick) if name is None else name

    def marks(self) -> dict[int, str]:
        return {self.at(tick): self.name(tick) for tick in self.ticks()}


def spanning(values: list[float], step: float, pitch: int = 1, axis: Axis = _ANY) -> CellScale:
    return CellScale(*covering(values, step, 0, axis), step, pitch, axis)


def fitted(
    values: list[float], room: int, spacing: int, least_step: float = 0.0, axis: Axis = _ANY
) -> CellScale:
    """A scale within `room` cells, with ticks about `spacing` cells apart or more."""
    span = max(values) - min(values) or max(abs(values[0]), 1.0)
    step = round_step(max(span * spacing / room, least_step))
    each = max(int((room - 1) // spanning(values, step, 1, axis).length), 1)
    # Whole numbers between ticks should land on cells of their own.
    if 1 < step <= each:
        each -= each % int(step)
    return spanning(values, step, each, axis)


class CellGrid:
    """Cells by (row, column); it grows in every direction to hold what is drawn."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.rows: dict[int, dict[int, str]] = {}

    def put(self, row: int, column: int, glyph: str) -> None:
        self.rows.setdefault(row, {})[column] = glyph

    def write(self, row: int, column: int, text: str) -> None:
        """Text that `Screen.spell` has seen. It must not overlap other text."""
        if text:
            line = self.rows.setdefault(row, {})
            line.update(dict.fromkeys(range(column, column + cells(text)), ""))
            line[column] = text

    def rules(self, lines: Iterable[tuple[Cell, Cell]]) -> None:
        """Level and upright lines, joined where they meet."""
        meeting: dict[Cell, int] = defaultdict(int)
        for ends in lines:
            (top, left), (bottom, right) = sorted(ends)
            for column in range(left, right):
                meeting[top, column] |= _RIGHT
                meeting[top, column + 1] |= _LEFT
            for row in range(top, bottom):
                meeting[row, left] |= _DOWN
                meeting[row + 1, left] |= _UP
        for cell, directions in meeting.items():
            self.put(*cell, _RULES[directions])

    def glyph(self, row: int, column: int) -> str | None:
        return self.rows.get(row, {}).get(column)

    def is_free(self, row: int, start: int, stop: int) -> bool:
        line = self.rows.get(row, {})
        return all(line.get(column, "·") in ("·", "•", "░") for column in range(start, stop))

    def ruler(self, row: int, scale: CellScale) -> list[float]:
        """A horizontal axis. Returns the ticks that had room for their names."""
        marks = scale.marks()
        self.rows.setdefault(row, {}).update(
            {column: "┬" if column in marks else "─" for column in range(scale.size)}
        )
        every = math.ceil((max(map(len, marks.values()), default=0) + 1) / scale.pitch)
        named = []
        for tick in scale.ticks(every):
            text = self.screen.spell(scale.name(tick))
            start = scale.at(tick) - (cells(text) - 1) // 2
            stop = start + cells(text)
            if start > -8 and stop < scale.size + 7 and self.is_free(row + 1, start - 1, stop):
                self.write(row + 1, start, text)
                named.append(tick)
        return named

    def text(self) -> str:
        left = min(min(line) for line in self.rows.values())
        lines = []
        for row in range(min(self.rows), max(self.rows) + 1):
            line = self.rows.get(row, {})
            columns = range(left, max(line, default=left) + 1)
            lines.append("".join([line.get(column, " ") for column in columns]).rstrip())
        return self.screen.ink("\n".join(lines))
