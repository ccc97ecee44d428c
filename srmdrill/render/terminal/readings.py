"""What a reader would take from a printed plot, for a terminal to list if it cannot show it.

The tables hold no more than the picture. Values are only as fine as a page can be read, and rows
and columns go by what is printed, never by the order in which the plot was built.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count, groupby, pairwise
from math import isfinite
from typing import TypeAlias

from msgspec import Struct

from srmdrill.document import Table, table
from srmdrill.document.plots import Dots, Layer, Plot, Point, Polyline, Region, Ribbon, Uprights
from srmdrill.render.terminal.cell_grid import CellScale
from srmdrill.render.ticks import height_at, number, round_step

FEW, FEW_UNLABELED = 32, 10  # points that are read one by one; more make only a shape
# The share of an axis to which a page can be read. A small plot is there for its shape.
_PRECISION, _SMALL_PRECISION = 1 / 200, 1 / 12

Reading: TypeAlias = tuple[str, Point]


class Gauge(Struct, frozen=True):
    """An axis as it was drawn."""

    scale: CellScale
    named: list[float]  # the ticks whose names had room
    small: bool

    @property
    def span(self) -> float:
        return (self.scale.last - self.scale.first) * self.scale.step

    def shows(self, value: float) -> bool:
        """Whether the cell that holds a value tells it as well as a page would."""
        scale = self.scale
        if not isfinite(value) or scale.axis.ticks == ():
            return True
        if scale.chosen_name(value) is not None:
            return value in self.named
        error = abs(scale.at(value) - scale.along(value)) / scale.length
        return error <= (_SMALL_PRECISION if self.small else _PRECISION)

    def read(self, value: float) -> str:
        scale, axis = self.scale, self.scale.axis
        if not isfinite(value):
            return "any"
        if (name := scale.chosen_name(value)) is not None:
            return name
        if axis.ticks == ():
            return f"{scale.along(value) / scale.length:.0%}"
        if axis.ticks and axis.names:
            below = [tick for tick in axis.ticks if tick < value]
            return f"past {scale.name(below[-1])}" if below else f"before {axis.names[0]}"
        unit = round_step(self.span * _PRECISION)
        return number(round(value / unit) * unit)


def readings(layer: Layer, figure: Plot, across: Gauge) -> list[Reading]:
    """The points that can be read from a layer, each with what the picture calls it."""
    match layer:
        case Dots():
            few = sum(len(each.points) for each in figure.each(Dots)) <= FEW_UNLABELED
            few &= layer.marker != "cross"  # an unlabeled cross only marks a place among the dots
            return [
                (", ".join(filter(None, [label, layer.name])), point)
                for label, point in zip(layer.labels, layer.points, strict=True)
                if few or (label and sum(map(bool, layer.labels)) <= FEW)
            ]
        case Region():
            return [(layer.label, corner) for corner in layer.points]
        case Uprights():
            return [(layer.name, top) for top in layer.tops]
        case Ribbon():
            edges = (("low", layer.lower), ("high", layer.upper))
            return [
                (f"{layer.name or 'Band'}, {end}", point)
                for end, edge in edges
                for point in _sampled(edge, edge, figure, across)
            ]
    points = layer.points[-1:] if layer.arrow else layer.points
    name = layer.name or layer.label or ("" if _is_series(layer) else "Line")
    if not all(map(isfinite, points[0])):
        points = points[:1]
    return [(name, point) for point in _sampled(points, layer.corners, figure, across)]


def _sampled(
    points: Sequence[Point], corners: Sequence[Point], figure: Plot, across: Gauge
) -> Sequence[Point]:
    """A few points, or else the heights at the ends, the extremes and the ticks."""
    if len(points) <= FEW:
        return points
    if not _runs_rightward(points):
        return ()
    scale = across.scale
    ticks = across.named or [(scale.first * scale.step + across.span * at / 4) for at in range(5)]
    places = {points[0][0], points[-1][0], *ticks[:: len(ticks) // 9 + 1]}
    for line in figure.each(Polyline):
        if len(line.points) > FEW and not scale.axis.names:
            places |= {pick(line.points, key=lambda point: point[1])[0] for pick in (min, max)}
    return [(x, y) for x in sorted(places) if (y := height_at(corners, x)) is not None]


def _runs_rightward(points: Sequence[Point]) -> bool:
    return isfinite(points[0][0]) and all(one[0] < after[0] for one, after in pairwise(points))


def _is_series(layer: Layer) -> bool:
    if isinstance(layer, Polyline):
        return not layer.arrow and _runs_rightward(layer.points)
    return isinstance(layer, (Ribbon, Uprights))


def tables(figure: Plot, lost: Collection[Layer], across: Gauge, up: Gauge) -> Iterator[Table]:
    """A table for each kind of layer that has lost something: series, regions and other points."""
    x, y = across.scale.axis.title or "x", up.scale.axis.title or "y"
    series, areas = list(filter(_is_series, figure.layers)), figure.each(Region)
    if any(layer in lost for layer in series):
        yield _series_table([readings(layer, figure, across) for layer in series], across, up)
    if any(layer in lost for layer in areas):
        yield table(["Region", x, y], sorted(_bounds(area, across, up) for area in areas))
    others = [layer for layer in lost if layer not in series and layer not in areas]
    points = [each for layer in others for each in readings(layer, figure, across)]
    points.sort(key=lambda each: (re.sub(r"\d+", lambda run: run[0].zfill(9), each[0]), each))
    if points:
        rows = dict.fromkeys((name, across.read(at[0]), up.read(at[1])) for name, at in points)
        yield table(["", x, y], rows)


def _series_table(layers: list[list[Reading]], across: Gauge, up: Gauge) -> Table:
    """A column for each series or, if there is only one, a row."""
    x, y = across.scale.axis.title, up.scale.axis.title
    series = [
        (name, [point for _, point in points])
        for layer in layers
        for name, points in groupby(layer, key=lambda reading: reading[0])
    ]
    series.sort(key=lambda each: (each[0].split(",")[0], each[1]))
    places = sorted({at for _, points in series for at, _ in points})
    numbers = count(1)
    alone = sum(not name for name, _ in series) == 1
    columns = [[x, *map(across.read, places)]]
    for name, points in series:
        heights = {at: up.read(value) for at, value in points}
        heading = name or (y if alone else f"Series {next(numbers)}")
        columns.append([heading, *(heights.get(at, "") for at in places)])
    header, *rows = columns if len(series) == 1 else zip(*columns, strict=True)
    return table(header, rows)


def _bounds(area: Region, across: Gauge, up: Gauge) -> tuple[str, str, str]:
    (left, bottom), (right, top) = area.points
    return (
        area.label + " (shaded)" * area.shaded,
        f"{across.read(left)} to {across.read(right)}",
        f"{up.read(bottom)} to {up.read(top)}",
    )
