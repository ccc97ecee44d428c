"""Scales fitted to a length in points, and the axes that show them."""

from itertools import pairwise
from math import floor, log10

from srmdrill.render.drawing.canvas import TEXT_SIZES, Canvas
from srmdrill.render.lettering import ems, shortened
from srmdrill.render.ticks import Scale, covering, is_whole, round_step

_NAME_EMS = 12


def step_for(
    values: list[float], most: int, span: float | None = None, whole: bool = False
) -> float:
    """A step that covers the values in about `most` steps, and is whole if they all are."""
    span = max(values) - min(values) if span is None else span
    size = max(map(abs, values))
    step = round_step(max(span or size, size * 1e-9) / most or 1)
    return max(step, 1) if whole or is_whole(values) else step


def fitted(values: list[float], step: float, length: float) -> Scale:
    first, last = covering(values, step)
    return Scale(first, last, step, length / (last - first))


def bottom_axis(canvas: Canvas, scale: Scale, y: float, title: str, grid: bool = False) -> None:
    canvas.line("axis", (0, y), (scale.length, y))
    ticks = scale.ticks()
    xs = list(map(scale.along, ticks))
    canvas.uprights("axis", xs, y, y + 2.5)
    if grid and xs:
        canvas.uprights("grid", xs, 0, y)
    size = TEXT_SIZES["tick"]
    numerals = _numerals(scale, ticks)
    widest = max(map(ems, numerals.values()), default=0)
    names = [(scale.along(at), numerals[at]) for at in _numbered(scale, widest * size + 4)]
    turned = scale.axis.ticks is not None and any(
        after - x < (ems(one) + ems(other)) * size / 2 + 2
        for (x, one), (after, other) in pairwise(names)
    )
    for x, name in names:
        canvas.text("tick", name, x, y + (4.5 if turned else 9.5), side=-turned, turned=turned)
    if title:
        title = shortened(title, max(scale.length / 10, 14))
        canvas.text("label", title, scale.length / 2, max(canvas.bottom, y + 2) + 8)


def left_axis(canvas: Canvas, scale: Scale, title: str, grid_width: float = 0) -> None:
    canvas.line("axis", (0, 0), (0, scale.length))
    ys = {tick: scale.down(tick) for tick in scale.ticks()}
    canvas.levels("axis", -2.5, 0, ys.values())
    if grid_width and ys:
        canvas.levels("grid", 0, grid_width, ys.values())
    free = scale.length  # chosen ticks may be closer than their names are tall
    for tick, numeral in _numerals(scale, _numbered(scale, TEXT_SIZES["tick"] + 1.5)).items():
        y = min(ys[tick], free)
        canvas.text("tick", numeral, -5, y, side=-1)
        free = y - TEXT_SIZES["tick"]
    if title:
        title = shortened(title, max(scale.length / 10, 14))
        canvas.text("label", title, canvas.left - 12, scale.length / 2, turned=ems(title) > 1.3)


def _numbered(scale: Scale, room: float) -> list[float]:
    """The ticks to number, if each number needs this much room."""
    return scale.ticks(round(round_step(max(room / scale.pitch, 1))))


def _numerals(scale: Scale, ticks: list[float]) -> dict[float, str]:
    if scale.axis.ticks is not None:
        names = (scale.chosen_name(tick) or "" for tick in ticks)
    else:
        places = max(0, -floor(log10(scale.step)))
        names = (f"{t:.{places}f}" if places < 7 and abs(t) < 1e9 else f"{t:.12g}" for t in ticks)
    if scale.axis.names:
        return {tick: shortened(name, _NAME_EMS) for tick, name in zip(ticks, names, strict=True)}
    return {tick: name.replace("-", "−") for tick, name in zip(ticks, names, strict=True)}
