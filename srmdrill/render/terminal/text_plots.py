"""Plots in characters. What the characters cannot show well enough follows as a table."""

from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from math import isfinite
from typing import NamedTuple

from msgspec.structs import replace

from srmdrill.document import Table
from srmdrill.document.plots import (
    Axis,
    Dots,
    Layer,
    Marker,
    Plot,
    Point,
    Polyline,
    Region,
    Ribbon,
    Uprights,
)
from srmdrill.render.terminal.cell_grid import Cell, CellGrid, CellScale, fitted, spanning
from srmdrill.render.terminal.flow import abreast, wrap
from srmdrill.render.terminal.readings import FEW_UNLABELED, Gauge, readings, tables
from srmdrill.render.terminal.screen import Screen, cells
from srmdrill.render.terminal.tables import table_text
from srmdrill.render.ticks import height_at, is_whole, round_step

_MARKERS = "●▲■◆▼○△□"
_LINES = "+=~%&$@*"
_WIDEST, _SMALL_WIDTH = 80, 35
_MARGINS = 14  # for the numbers at the left, and labels at the right
_FEW_DOTS = 16


class _Tag(NamedTuple):
    """A marker, or the tip of a line, with its label."""

    point: Point
    glyph: str
    label: str
    layer: Layer


def plot_text(figure: Plot, screen: Screen) -> str:
    if figure.y is None:
        return _number_line(figure, screen)
    screen = replace(screen, width=min(screen.width, _SMALL_WIDTH if figure.small else _WIDEST))
    scales = _equal_scales if figure.equal else _free_scales
    room = max(screen.width - (_MARGINS - 4 * figure.small), 12)
    across, up = scales(figure, figure.y, room)
    widest = max((cells(screen.spell(name)) for name in up.marks().values()), default=0)
    if widest > 3 + 2 * (not figure.small):  # more than the margin holds
        across, up = scales(figure, figure.y, max(screen.width - 9 - widest, 12))
    grid = CellGrid(screen)
    gauges = _frame(grid, across, up, figure.small)

    def place(point: Point) -> Cell:
        return -up.at(point[1]), across.at(point[0])

    if _is_on_grid(figure) and len(figure.each(Dots)) == len(figure.layers):
        for row in up.marks():
            for column in across.marks():
                grid.put(-row, column, "·")
    glyphs = _glyphs(figure)
    for layer, glyph in glyphs.items():
        for cell in _cells(layer, across, up):
            grid.put(*cell, glyph)
    # A line is lost if others cover most of it.
    lost: set[Layer] = {
        layer
        for layer in figure.each(Polyline)
        if not _guide(layer)
        for own in [set(_cells(layer, across, up))]
        if sum(grid.glyph(*cell) == glyphs[layer] for cell in own) < len(own) / 2
    }
    areas = [(area, place(area.points[0]), place(area.points[1])) for area in figure.each(Region)]
    lost |= _draw_regions(grid, areas)
    lost |= _draw_tags(grid, [(place(tag.point), tag) for tag in _tags(figure)], across.size + 4)
    for layer in figure.layers:
        if not all(
            gauge.shows(value)
            for _, point in readings(layer, figure, gauges[0])
            for gauge, value in zip(gauges, point, strict=True)
        ):
            lost.add(layer)
    listed = [table_text(each, screen) for each in tables(figure, lost, *gauges)]
    picture = _with_notes(grid, _legend(figure, glyphs))
    return "\n\n".join(filter(None, [picture, abreast(listed, screen.width)]))


def plot_tables(figure: Plot) -> Iterator[Table]:
    """All that can be read from the plot, for one who cannot see it."""
    if figure.y is not None:
        scales = _free_scales(figure, figure.y, _WIDEST - _MARGINS)
        gauges = _frame(CellGrid(Screen(2 * _WIDEST)), *scales, figure.small)
        yield from tables(figure, figure.layers, *gauges)


def _equal_scales(figure: Plot, y: Axis, room: int) -> tuple[CellScale, CellScale]:
    """A cell is twice as tall as it is wide, so a step takes twice as many columns as rows."""
    xs, ys = figure.extent(0), figure.extent(1)

    def scales(step: float, rows: int) -> tuple[CellScale, CellScale]:
        return spanning(xs, step, 2 * rows, figure.x), spanning(ys, step, rows, y)

    # The height of the plot in data units, once its width has been allowed for.
    tallest = 10 if figure.small else 24 if len(xs) > _FEW_DOTS and not _is_on_grid(figure) else 16
    extent = max(max(ys) - min(ys), (max(xs) - min(xs)) * 2 * tallest / room) or 1.0
    if _is_on_grid(figure) and extent <= 1.5 * tallest and (max(xs) - min(xs)) * 2 <= room:
        return scales(1, 2 if extent <= tallest / 2 else 1)  # every whole number has a row

    def rows_for(step: float) -> int:
        across, up = scales(step, 1)
        return max(int(min(tallest // up.length, room // across.length)), 1)

    # Of a few round steps, the one that fills most of the room.
    steps = [round_step(extent * rows / tallest) for rows in (4, 2.5, 1.5)]
    step = max(steps, key=lambda step: rows_for(step) / step)
    return scales(step, rows_for(step))


def _free_scales(figure: Plot, y: Axis, room: int) -> tuple[CellScale, CellScale]:
    xs, ys = figure.extent(0), figure.extent(1)
    centers = [x for layer in figure.each(Uprights) for x, _ in layer.tops]
    whole = is_whole(centers or xs, figure.x)
    spacing = 3 if whole else 6
    across = fitted(xs, min(room, max(8 * len(set(xs)), 40)), spacing, whole, figure.x)
    return across, fitted(ys, 11 if figure.small else 19, 3, is_whole(ys, y), y)


def _is_on_grid(figure: Plot) -> bool:
    """Whether these are a few dots at whole numbers, which a reader will want exactly."""
    count = sum(len(layer.points) for layer in figure.each(Dots))
    whole = is_whole(figure.extent(0), figure.x) and is_whole(figure.extent(1), figure.y)
    return whole and 0 < count <= _FEW_DOTS


def _frame(grid: CellGrid, across: CellScale, up: CellScale, small: bool) -> tuple[Gauge, Gauge]:
    """Axes just outside the plot, whose lower left cell is (0, 0) and whose rows count down."""
    screen, marks = grid.screen, up.marks()
    for row in range(up.size):
        grid.put(-row, -2, "┤" if row in marks else "│")
    rows = {up.at(tick): tick for tick in up.ticks()}
    for row, tick in list(rows.items()):
        text = screen.spell(up.name(tick))
        if cells(text) <= screen.width - across.size - 9 or not up.axis.names:
            grid.write(-row, -3 - cells(text), text)
        else:
            del rows[row]
    named = grid.ruler(1, across)
    grid.write(1, -2, "└─")
    narrow = Screen(max(across.size, screen.width // 2), screen.unicode)
    x_name, y_name = (wrap([scale.axis.title], narrow) for scale in (across, up))
    for row, line in enumerate(x_name, 2 + bool(named)):
        grid.write(row, max((across.size - cells(line)) // 2, 0), line)
    for row, line in enumerate(y_name, 1 - up.size - len(y_name)):
        grid.write(row, -3, line)
    return Gauge(across, named, small), Gauge(up, list(rows.values()), small)


def _glyphs(figure: Plot) -> dict[Layer, str]:
    """What each band, bar and line is drawn with, in the order of drawing."""
    glyphs: dict[Layer, str] = dict(zip(figure.each(Ribbon), cycle("░:;"), strict=False))
    lines = sorted(figure.each(Polyline), key=lambda line: (line.name, line.label, line.points))
    glyphs.update({line: _guide(line) for line in lines if _guide(line)})
    for bars, glyph in zip(figure.each(Uprights), cycle("█%&"), strict=False):
        glyphs[bars] = glyph if bars.width else "│"
    names = sorted({_legend_name(line) for line in lines} - {""})
    marked = figure.each(Dots) or any(line.marker is not None for line in lines)
    for line in lines:
        faint = line.arrow or (marked and not figure.each(Ribbon) and line.stroke != "bold")
        name = _legend_name(line)
        glyph = _LINES[names.index(name) % len(_LINES)] if name else "·" if faint else "•"
        glyphs.setdefault(line, glyph)
    return glyphs


def _guide(line: Polyline) -> str:
    """The glyph of a line that crosses the whole frame, or nothing for any other."""
    x, y = line.points[0]
    level, upright = "─│" if line.stroke == "plain" else "-╎"
    return level if not isfinite(x) else upright if not isfinite(y) else ""


def _legend_name(line: Polyline) -> str:
    """Curves of characters tangle, so their labels go in the legend."""
    return line.name or ("" if line.arrow or _guide(line) else line.label)


def _cells(layer: Layer, across: CellScale, up: CellScale) -> Iterator[Cell]:
    match layer:
        case Ribbon():
            edges = [
                [(across.at(x), up.along(y)) for x, y in sorted(edge)]
                for edge in (layer.lower, layer.upper)
            ]
            for column in range(across.size):
                low, high = (height_at(edge, column) for edge in edges)
                if low is not None and high is not None:
                    yield from ((-row, column) for row in range(round(low), round(high) + 1))
        case Uprights():
            half = int(layer.width / across.step * across.pitch - 1) // 2 if layer.width else 0
            for x, y in layer.tops:
                low, high = sorted((up.at(0), up.at(y)))
                for aside in range(-max(half, 0), max(half, 0) + 1):
                    yield from ((-row, across.at(x) + aside) for row in range(low, high + 1))
        case Polyline():
            corners = [(-up.at(y), across.at(x)) for x, y in layer.corners]
            gaps = layer.stroke not in (None, "plain", "bold") and not _legend_name(layer)
            skip = 2 if gaps and not _guide(layer) else 1
            path = [*(cell for ends in pairwise(corners) for cell in _between(*ends)), corners[-1]]
            yield from list(dict.fromkeys(path))[::skip]


def _between(start: Cell, end: Cell) -> Iterator[Cell]:
    rise, run = end[0] - start[0], end[1] - start[1]
    steps = max(abs(rise), abs(run))
    for step in range(steps):
        yield round(start[0] + rise * step / steps), round(start[1] + run * step / steps)


def _draw_regions(grid: CellGrid, areas: Sequence[tuple[Region, Cell, Cell]]) -> set[Layer]:
    """Draw outlines and labels, and return the regions too small to hold theirs."""
    outlines: list[tuple[Cell, Cell]] = []
    for area, (bottom, left), (top, right) in areas:
        for row in range(top, bottom) if area.shaded else ():
            for column in range(left, right):
                grid.put(row, column, "░")
        corners = [(top, left), (top, right), (bottom, right), (bottom, left), (top, left)]
        outlines += pairwise(corners)
    grid.rules(outlines)
    lost: set[Layer] = set()
    for area, (bottom, left), (top, right) in areas:
        label = grid.screen.spell(area.label)
        if cells(label) < right - left and bottom - top > bool(label):
            grid.write((top + bottom) // 2, (left + right + 1 - cells(label)) // 2, label)
        else:
            lost.add(area)
    return lost


def _marker(marker: Marker | None) -> str:
    return "×" if marker == "cross" else _MARKERS[(marker or 0) % len(_MARKERS)]


def _tags(figure: Plot) -> Iterator[_Tag]:
    for layer in figure.layers:
        match layer:
            case Dots():
                for point, label in zip(layer.points, layer.labels, strict=True):
                    yield _Tag(point, _marker(layer.marker), label, layer)
            case Polyline(arrow=True):
                yield _Tag(layer.points[-1], "+", layer.label, layer)
            case Polyline() if _guide(layer) and layer.label:
                yield _Tag(layer.points[-1], _guide(layer), layer.label, layer)
            case Polyline() if layer.marker is not None:
                yield from (_Tag(point, _marker(layer.marker), "", layer) for point in layer.points)


def _draw_tags(grid: CellGrid, tags: Sequence[tuple[Cell, _Tag]], edge: int) -> set[Layer]:
    """Draw markers and labels, and return the layers with a label that found no clear place."""
    sharing: dict[Cell, list[_Tag]] = {}
    for place, tag in tags:
        sharing.setdefault(place, []).append(tag)
    for place, here in sharing.items():  # a cross never hides a dot
        grid.put(*place, max(here, key=lambda tag: (tag.glyph != "×", tag.glyph)).glyph)
    lost: set[Layer] = set()
    for (row, column), here in sharing.items():
        label = grid.screen.spell(",".join(sorted(tag.label for tag in here if tag.label)))
        size = cells(label)
        # A label keeps a clear cell from anything but its own dot.
        for at, start, clear in (
            (row, column + 1, (column + 1, column + size + 2)),
            (row, column - size, (column - size - 1, column)),
            (row - 1, column, (column - 1, column + size + 1)),
            (row + 1, column, (column - 1, column + size + 1)),
        ):
            if start >= -1 and start + size <= edge and grid.is_free(at, *clear):
                grid.write(at, start, label)
                break
        else:
            lost |= {tag.layer for tag in here if tag.label}
        if len(here) > 1 and not label and len(tags) <= FEW_UNLABELED:
            lost |= {tag.layer for tag in here if isinstance(tag.layer, Dots)}
    return lost


def _number_line(figure: Plot, screen: Screen) -> str:
    values = figure.extent(0)
    whole = _is_on_grid(figure)
    spacing = max(len(f"{value:.0f}") for value in values) + (2 if whole else 4)
    room = max(min(screen.width, _SMALL_WIDTH if figure.small else _WIDEST) - 10, 12)
    scale = fitted(values, room, spacing, whole, figure.x)
    grid = CellGrid(screen)
    grid.ruler(1, scale)
    for tag in sorted(_tags(figure), key=lambda tag: (tag.glyph == "×", tag.point)):
        # A dot climbs, with its label above it, until both have room.
        column, label = scale.at(tag.point[0]), screen.spell(tag.label)
        start = min(column - (cells(label) - 1) // 2, scale.size + 3 - cells(label))
        stop = start + cells(label)
        row = 0
        while not (
            grid.is_free(row, column, column + 1)
            and (not label or grid.is_free(row - 1, start - 1, stop + 1))
        ):
            row -= 2 if label else 1
        grid.put(row, column, tag.glyph)
        grid.write(row - 1, start, label)
    for line in figure.each(Polyline):
        column = scale.at(line.points[0][0])
        grid.put(1, column, "╎")
        for row in (0, -1):
            if grid.is_free(row, column, column + 1):
                grid.put(row, column, "╎")
    return _with_notes(grid, [f"{figure.x.title} →", *_legend(figure, {})])


def _legend(figure: Plot, glyphs: dict[Layer, str]) -> list[str]:
    entries = [f"{_marker(layer.marker)} {layer.name}" for layer in figure.each(Dots) if layer.name]
    for layer, glyph in glyphs.items():
        if isinstance(layer, Polyline) and (name := _legend_name(layer)):
            middle = glyph if layer.marker is None else _marker(layer.marker)
            entries.append(f"{glyph}{middle}{glyph} {name}")
        elif isinstance(layer, (Ribbon, Uprights)) and layer.name:
            entries.append(f"{glyph * 3} {layer.name}")
    if any(line.arrow for line in figure.each(Polyline)):
        entries.append("··+ arrow")
    return list(dict.fromkeys(entries))


def _with_notes(grid: CellGrid, notes: list[str]) -> str:
    screen = grid.screen
    lines = ["\n".join(wrap([screen.ink(note)], screen)) for note in notes]
    return "\n".join(filter(None, [grid.text(), abreast(lines, screen.width)]))
