"""Markers with their labels, and the figures made only of them: number lines and networks."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise, repeat
from math import dist, inf
from typing import NamedTuple

from srmdrill.document.figures import Network
from srmdrill.document.plots import Dots, Marker, Plot, Point, Polyline
from srmdrill.render.drawing.axes import bottom_axis, step_for
from srmdrill.render.drawing.canvas import TEXT_SIZES, Canvas, Face
from srmdrill.render.drawing.label_layout import AROUND, Labeler
from srmdrill.render.drawing.legend import legend
from srmdrill.render.lettering import ems, shortened
from srmdrill.render.ticks import Scale, covering

# Past this many dots, a label is written only where it fits right beside its dot.
CROWD = 60
LABEL_EMS = 11
_ABOVE = tuple(sorted((way for way in AROUND if way[1] < -0.5), key=lambda way: way[1]))


class Spot(NamedTuple):
    """A dot at its place on the canvas."""

    point: Point
    label: str
    marker: Marker | None


def spots(layers: Iterable[Dots], place: Callable[[Point], Point]) -> list[Spot]:
    return [
        Spot(place(point), label and shortened(label, LABEL_EMS), layer.marker)
        for layer in layers
        for point, label in zip(layer.points, layer.labels, strict=True)
    ]


def number_line(figure: Plot) -> Canvas:
    values = figure.extent(0)
    step = step_for(values, 24, whole=figure.x.whole)
    first, last = covering(values, step, 0.3, figure.x)
    length = 140 if figure.small else 280 if len(values) <= 16 else 400
    scale = Scale(first, last, step, length / (last - first), figure.x)
    canvas = Canvas(length, 0)
    bottom_axis(canvas, scale, 0, figure.x.title)
    placed = _stacked(spots(figure.each(Dots), lambda point: (scale.along(point[0]), 0)))
    canvas.top = min((spot.point[1] for spot in placed), default=0) - 4
    labeler = Labeler(canvas, (-30, -inf, length + 30, -1))
    for line in figure.each(Polyline):
        x = scale.along(line.points[0][0])
        canvas.top = min(canvas.top, -28)
        canvas.line("cut", (x, -28), (x, 3))
        labeler.avoid_line((x, -28), (x, 3))
        if line.label:
            labeler.near("note", line.label, (x, -26), _ABOVE)
    mark(labeler, placed)
    if not _fan_out(canvas, placed):
        label(labeler, placed, _ABOVE)
    legend(canvas, figure, length)
    return canvas


def network(figure: Network) -> Canvas:
    xs, ys = zip(*figure.dots.points, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    zoom = min(250 / (width or 1e-9), (130 if len(xs) <= 8 else 190) / (height or 1e-9))
    placed = spots([figure.dots], lambda at: ((at[0] - min(xs)) * zoom, (max(ys) - at[1]) * zoom))
    labeler = Labeler(Canvas(width * zoom + 2, height * zoom + 2), (-inf, -inf, inf, inf))
    edges = [(link, placed[link.start].point, placed[link.end].point) for link in figure.links]
    for link, start, end in edges:
        labeler.canvas.line(link.stroke, start, end)
        labeler.avoid_line(start, end)
    mark(labeler, placed)
    label(labeler, placed)
    for link, start, end in edges:
        if link.label:
            labeler.along(link.label, start, end)
    return labeler.canvas


def mark(labeler: Labeler, placed: Sequence[Spot], crowd: int = CROWD) -> None:
    for point, _, marker in placed:
        labeler.canvas.marker(marker, *point, len(placed) > crowd)
        labeler.avoid_marker(*point)


def label(labeler: Labeler, placed: Sequence[Spot], directions: tuple[Point, ...] = AROUND) -> None:
    """Dots in one place share one label. A cross shows through a dot, so it has its own."""
    points = [spot.point for spot in placed]
    crowded = len(placed) > CROWD
    lead = sum(bool(spot.label) for spot in placed) <= CROWD
    sharing: dict[tuple[Point, bool], list[str]] = defaultdict(list)
    for point, name, marker in placed:
        sharing[point, marker == "cross"].append(name)
    for (point, cross), names in sharing.items():
        text = ", ".join(sorted(filter(None, names)))
        if len(names) > 1 and not crowded and not 0 < ems(text) < 2 * LABEL_EMS:
            text = f"×{len(names)}"
        if text:
            ways = _roomiest(directions, point, points) if lead else directions
            face: Face = "note" if cross else "tick" if crowded else "label"
            labeler.near(face, text, point, ways, lead=cross or lead)


def _roomiest(
    directions: tuple[Point, ...], point: Point, points: Sequence[Point]
) -> tuple[Point, ...]:
    """Directions away from close neighbors first, so that a label is not taken for theirs."""
    close = [other for other in points if 0 < dist(point, other) < 24]
    if not close or directions is _ABOVE:
        return directions

    x, y = point
    places = [(x + across * 11, y + down * 11) for across, down in directions]
    gaps = [list(map(dist, places, repeat(other))) for other in close]
    clearance = dict(zip(directions, map(min, repeat(18), *gaps), strict=True))
    return tuple(sorted(directions, key=clearance.__getitem__, reverse=True))


def _stacked(placed: Sequence[Spot]) -> list[Spot]:
    """Crosses on the line. Dots above it, those at one value piled up to a bounded height."""
    rise = min(7.5, 100 / max(Counter(spot.point for spot in placed).values(), default=1))
    piles: Counter[float] = Counter()
    stacked = []
    for (x, _), name, marker in placed:
        stacked.append(Spot((x, 0 if marker == "cross" else -8 - rise * piles[x]), name, marker))
        piles[x] += marker != "cross"
    return stacked


def _fan_out(canvas: Canvas, placed: Sequence[Spot]) -> bool:
    """If labels would crowd each other, write them in order in one row, with lines to the dots."""
    named = sorted((spot.point, spot.label) for spot in placed if spot.label)
    widths = [ems(text) * TEXT_SIZES["label"] + 3 for _, text in named]
    gaps = [(left + right) / 2 for left, right in pairwise(widths)]
    pushed = [x for (x, _), _ in named]
    pulled = pushed.copy()
    for at, gap in enumerate(gaps):
        pushed[at + 1] = max(pushed[at + 1], pushed[at] + gap)
        pulled[-at - 2] = min(pulled[-at - 2], pulled[-at - 1] - gaps[-at - 1])
    if pushed == pulled or sum(widths) > 400:
        return False
    y = canvas.top - 20
    for (point, text), right, left in zip(named, pushed, pulled, strict=True):
        canvas.line("axis", point, ((left + right) / 2, y + 6))
        canvas.text("label", text, (left + right) / 2, y)
    return True
