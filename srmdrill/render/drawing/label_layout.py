"""Finding each label a place clear of markers, lines and other labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from math import cos, dist, floor, radians, sin

from srmdrill.document.plots import Point
from srmdrill.render.drawing.canvas import TEXT_SIZES, Box, Canvas, Face
from srmdrill.render.lettering import ems

_CELL = 32
_MARKER_RADIUS = 3.8
_BEARINGS = (45, 135, 315, 225, 90, 0, 180, 270, 68, 112, 22, 158, 338, 202, 292, 248)
AROUND = tuple((cos(radians(angle)), -sin(radians(angle))) for angle in _BEARINGS)
_NEAR, _LED = (5.6, 8.0), (14, 21, 29, 38, 48, 60, 74, 90, 110)


class Labeler:
    """Writes labels on a canvas, inside `bounds`, keeping track of the space that is taken."""

    def __init__(self, canvas: Canvas, bounds: Box) -> None:
        self.canvas = canvas
        self.bounds = bounds
        self._boxes: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self._lines: list[tuple[Point, Point]] = []

    def avoid_marker(self, x: float, y: float) -> None:
        radius = _MARKER_RADIUS
        self.avoid_box((x - radius, y - radius, x + radius, y + radius))

    def avoid_box(self, box: Box) -> None:
        for cell in _cells(box):
            self._boxes[cell].append(box)

    def avoid_line(self, start: Point, end: Point) -> None:
        self._lines.append((start, end))

    def at_first_free(self, face: Face, text: str, centers: Iterable[Point]) -> Point | None:
        half_width, half_height = half_size(face, text)
        for x, y in centers:
            box = (x - half_width, y - half_height, x + half_width, y + half_height)
            if self._is_free(box):
                self.avoid_box(box)
                self.canvas.text(face, text, x, y)
                return x, y
        return None

    def near(
        self,
        face: Face,
        text: str,
        point: Point,
        directions: tuple[Point, ...] = AROUND,
        lead: bool = True,
    ) -> None:
        """Beside the point, or else farther off with a line leading back to it."""
        x, y = point
        for gap in (*_NEAR, *_LED) if lead else _NEAR[:1]:
            for dx, dy in directions:
                tip = (x + dx * gap, y + dy * gap)
                if self._write_past(face, text, tip, dx, dy):
                    if gap in _LED:
                        self.canvas.line("axis", (x + dx * 4.5, y + dy * 4.5), tip)
                        self.avoid_line(point, tip)
                    return

    def led_to(self, face: Face, text: str, point: Point, directions: tuple[Point, ...]) -> bool:
        """At the end of a line from the point, if one can be drawn that crosses nothing."""
        x, y = point
        for gap in _LED:
            for dx, dy in directions:
                way = [(x + dx * far, y + dy * far) for far in range(4, gap + 1)]
                clear = all(self._is_free((a - 0.6, b - 0.6, a + 0.6, b + 0.6)) for a, b in way)
                if clear and self._write_past(face, text, way[-1], dx, dy):
                    self.canvas.line("axis", point, way[-1])
                    self.avoid_line(point, way[-1])
                    return True
        return False

    def _write_past(self, face: Face, text: str, tip: Point, dx: float, dy: float) -> bool:
        half_width, half_height = half_size(face, text)
        reach = 1 / max(abs(dx), abs(dy))
        center = (tip[0] + dx * reach * half_width, tip[1] + dy * reach * half_height)
        return self.at_first_free(face, text, [center]) is not None

    def along(self, text: str, start: Point, end: Point) -> None:
        """Beside a line, as near its middle as there is room."""
        if not self.at_first_free("note", text, _beside_line(text, start, end)):
            self.near("note", text, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))

    def _is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        edge = self.bounds
        if left < edge[0] or top < edge[1] or right > edge[2] or bottom > edge[3]:
            return False
        for cell in _cells(box):
            for other in self._boxes.get(cell, ()):
                if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
                    return False
        for (x0, y0), (x1, y1) in self._lines:
            is_clear = x0 < left > x1 or x0 > right < x1 or y0 < top > y1 or y0 > bottom < y1
            if not is_clear and _is_cut(box, x0, y0, x1, y1):
                return False
        return True


def half_size(face: Face, text: str) -> Point:
    size = TEXT_SIZES[face]
    return ems(text) * size / 2 + 0.5, size * 0.45


def _beside_line(text: str, start: Point, end: Point) -> Iterator[Point]:
    half_width, half_height = half_size("note", text)
    run, rise = end[0] - start[0], end[1] - start[1]
    length = dist(start, end) or 1
    across, up = (rise / length, -run / length) if run > 0 else (-rise / length, run / length)
    gap = abs(across) * half_width + abs(up) * half_height + 1.2
    for share in (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82):
        for offset in (gap, -gap):
            yield start[0] + run * share + across * offset, start[1] + rise * share + up * offset


def _cells(box: Box) -> Iterable[tuple[int, int]]:
    left, top = floor(box[0] / _CELL), floor(box[1] / _CELL)
    right, bottom = floor(box[2] / _CELL), floor(box[3] / _CELL)
    if right - left < 2 > bottom - top:  # nearly every box
        return {(left, top), (left, bottom), (right, top), (right, bottom)}
    return product(range(left, right + 1), range(top, bottom + 1))


def _is_cut(box: Box, x0: float, y0: float, x1: float, y1: float) -> bool:
    """Whether the box has corners on both sides of the line through two points."""
    left, top, right, bottom = box
    sides = [
        (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x in (left, right) for y in (top, bottom)
    ]
    return min(sides) <= 0 <= max(sides)
