"""A plot: its frame, then its layers, then their labels."""

from itertools import pairwise
from math import atan2, cos, inf, isfinite, sin

from msgspec.structs import replace

from srmdrill.document.plots import (
    Axis,
    Dots,
    Layer,
    Plot,
    Point,
    Polyline,
    Region,
    Ribbon,
    Uprights,
)
from srmdrill.render.drawing import dots
from srmdrill.render.drawing.axes import bottom_axis, left_axis, step_for
from srmdrill.render.drawing.canvas import Canvas
from srmdrill.render.drawing.label_layout import AROUND, Labeler, half_size
from srmdrill.render.drawing.legend import fill, legend
from srmdrill.render.lettering import shortened
from srmdrill.render.ticks import Scale, covering, height_at, is_whole

_CLEAR = 9  # the gap between two lines that leaves no doubt which is labeled
_FEW_DOTS = 24  # few enough to be read one by one


def plot(figure: Plot) -> Canvas:
    if figure.y is None:
        return dots.number_line(figure)
    count = sum(len(layer.points) for layer in figure.each(Dots))
    across, up = (_equal_scales if figure.equal else _free_scales)(figure, figure.y, count)
    ruled = not figure.small and not figure.each(Region)
    upright = ruled and (figure.equal or 0 < count <= _FEW_DOTS)
    canvas = _graph_paper(across, up, ruled, upright)
    labeler = Labeler(canvas, (1, -12, across.length + 40, up.length - 1))

    def place(point: Point) -> Point:
        return across.along(point[0]), up.down(point[1])

    lines: list[tuple[Polyline, list[Point]]] = []
    placed = dots.spots(figure.each(Dots), place)
    joints: list[dots.Spot] = []
    for layer in figure.layers:
        match layer:
            case Ribbon():
                canvas.outline(fill(figure, layer), *map(place, layer.points))
            case Uprights():
                canvas.line("axis", place((-inf, 0)), place((inf, 0)))
                corners = list(map(place, layer.points))
                for (left, base), (right, top) in zip(corners[::2], corners[1::2], strict=True):
                    canvas.rectangle(
                        fill(figure, layer) if layer.width else "stem", left, top, right, base
                    )
                    labeler.avoid_box((left, min(top, base), right, max(top, base)))
            case Polyline():
                lines.append((layer, list(map(place, layer.corners))))
                _line(labeler, *lines[-1])
                if layer.marker is not None:
                    joints += [dots.Spot(place(at), "", layer.marker) for at in layer.points]
    dots.mark(labeler, joints)
    dots.mark(labeler, placed, crowd=12 if figure.small else dots.CROWD if figure.equal else 30)
    for area in figure.each(Region):
        _region(labeler, area, *map(place, area.points))
    if any(line.label for line, _ in lines):
        # A label may follow a line that ends on the x axis.
        labeler.bounds = (1, -16, inf, up.length + 5)
        labeler.avoid_line((0, up.length), (across.length, up.length))
        if not _label_lines(labeler, lines, across.length):
            return plot(replace(figure, layers=tuple(map(_in_legend, figure.layers))))
    dots.label(labeler, placed)
    legend(canvas, figure, across.length)
    return canvas


def _equal_scales(figure: Plot, y: Axis, count: int) -> tuple[Scale, Scale]:
    xs, ys = figure.extent(0), figure.extent(1)
    crosses = sum(len(layer.points) for layer in figure.each(Dots) if layer.marker == "cross")
    few = count - crosses <= 10 and not any(line.arrow for line in figure.each(Polyline))
    side = 132 if few else 180 if count <= dots.CROWD else 300
    side = 96 if figure.small else side + 24 * bool(crosses)  # crosses take the labels' room
    span = max(max(xs) - min(xs), max(ys) - min(ys))
    whole = is_whole(xs, figure.x) and is_whole(ys, y)
    step = step_for(xs + ys, 6 if figure.small else 13, span, whole)
    ranges = covering(xs, step, 0.4, figure.x), covering(ys, step, 0.4, y)
    steps = max(last - first for first, last in ranges)
    pitch = min(side / steps, 26 if few and count else inf)

    def scale(first: float, last: float, axis: Axis) -> Scale:
        """At least a third as long as the other, so that points in a line still get a plot."""
        missing = max(0, steps // 3 - (last - first)) if axis.low is axis.high is None else 0
        return Scale(first - missing // 2, last + (missing + 1) // 2, step, pitch, axis)

    return scale(*ranges[0], figure.x), scale(*ranges[1], y)


def _free_scales(figure: Plot, y: Axis, count: int) -> tuple[Scale, Scale]:
    """The x axis ends just past the data. The y axis runs on to a gridline, to read heights by."""
    longest = max((len(layer.points) for layer in figure.each(Polyline)), default=0)
    width, height = (128, 76) if figure.small else (200 if count + longest <= 16 else 240, 130)
    xs, ys = figure.extent(0), figure.extent(1)
    bars = figure.each(Uprights)
    whole = figure.x.whole or (bool(bars) and is_whole([x for one in bars for x, _ in one.tops]))
    step = step_for(xs, 6 if figure.small else 12, whole=whole)
    low, high = min(xs) / step, max(xs) / step
    spare = (high - low) * 0.05 or 1
    first, last = low - spare * (figure.x.low is None), high + spare * (figure.x.high is None)
    across = Scale(first, last, step, width / (last - first or 1), figure.x)

    step = step_for(ys, 5 if figure.small else 8, whole=y.whole)
    first, last = covering(ys, step, 0, y)
    spare = (last - first) * 0.04
    if y.low is None and not (bars and min(ys) == 0):
        first = min(first if y.ticks is None else inf, min(ys) / step - spare)
    if y.high is None:
        last = max(last if y.ticks is None else -inf, max(ys) / step + spare)
    return across, Scale(first, last, step, height / (last - first), y)


def _graph_paper(across: Scale, up: Scale, level: bool, upright: bool) -> Canvas:
    canvas = Canvas(across.length, up.length)
    left_axis(canvas, up, up.axis.title, grid_width=across.length * level)
    bottom_axis(canvas, across, up.length, across.axis.title, grid=upright)
    return canvas


def _line(labeler: Labeler, line: Polyline, corners: list[Point]) -> None:
    for start, end in pairwise(corners):
        labeler.avoid_line(start, end)
    if not line.arrow:
        labeler.canvas.line(line.stroke or "plain", *corners)
        return
    (x, y), heading = corners[-1], _heading(corners)
    barbs = [(x - 6.5 * cos(heading + turn), y - 6.5 * sin(heading + turn)) for turn in (-0.4, 0.4)]
    labeler.canvas.line("arrow", corners[0], (x - 3 * cos(heading), y - 3 * sin(heading)))
    labeler.canvas.outline("head", (x, y), *barbs)


def _heading(corners: list[Point]) -> float:
    (left, top), (x, y) = corners[0], corners[-1]
    return atan2(y - top, x - left)


def _is_curve(line: Polyline) -> bool:
    return not line.arrow and isfinite(line.points[-1][1])


def _in_legend(layer: Layer) -> Layer:
    if isinstance(layer, Polyline) and layer.label and _is_curve(layer):
        return replace(layer, label="", name=layer.label)
    return layer


def _label_lines(labeler: Labeler, lines: list[tuple[Polyline, list[Point]]], edge: float) -> bool:
    """False if some curve has no place where its label could not be taken for another's."""
    for line, corners in sorted(lines, key=lambda each: each[0].label):
        text = shortened(line.label, dots.LABEL_EMS)
        others = [other for each, other in lines if each is not line]
        if text and not _is_curve(line):
            ways = _facing(_heading(corners))
            labeler.near("note" if line.arrow else "label", text, corners[-1], ways)
        elif text and not _label_curve(labeler, text, corners, others, edge):
            return False
    return True


def _label_curve(
    labeler: Labeler, text: str, corners: list[Point], others: list[list[Point]], edge: float
) -> bool:
    """Past its end or, if another ends there too, led to where it stands clearest."""

    def gap(point: Point) -> float:
        """How far below the point the nearest other line is."""
        heights = (height_at(other, point[0]) for other in others)
        return min((y - point[1] for y in heights if y is not None), key=abs, default=inf)

    x, y = corners[-1]
    beyond = ((edge if x > 0.94 * edge else x) + 2.5 + half_size("label", text)[0], y)
    if abs(gap((x, y))) >= _CLEAR and labeler.at_first_free("label", text, [beyond]):
        return True
    places = (corners[0][0] + (x - corners[0][0]) * at / 20 for at in range(2, 19))
    passed = [(at, up) for at in places if (up := height_at(corners, at)) is not None]
    point = max(passed or corners, key=lambda point: abs(gap(point)))
    away = _facing(-1.2 if gap(point) > 0 else 1.2)
    return abs(gap(point)) >= _CLEAR and labeler.led_to("label", text, point, away)


def _facing(heading: float) -> tuple[Point, ...]:
    return tuple(sorted(AROUND, key=lambda way: -way[0] * cos(heading) - way[1] * sin(heading)))


def _region(labeler: Labeler, area: Region, *corners: Point) -> None:
    (left, bottom), (right, top) = corners
    labeler.canvas.rectangle("plain", left, top, right, bottom)
    if area.shaded:
        labeler.canvas.rectangle("mid", left, top, right, bottom)
    if not area.label:
        return
    x, y = (left + right) / 2, (top + bottom) / 2
    for face in ("label", "tick"):
        half_width, half_height = half_size(face, area.label)
        across, down = x - left - half_width, y - top - half_height
        shares = (0, -0.4, 0.4, -0.8, 0.8)
        centers = ((x + across * right, y + down * lower) for lower in shares for right in shares)
        if min(across, down) >= 0 and labeler.at_first_free(face, area.label, centers):
            return
    labeler.led_to("tick", area.label, (x, y), AROUND)
