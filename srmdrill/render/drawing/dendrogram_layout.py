"""Dendrograms."""

from itertools import pairwise
from math import ceil, inf

from srmdrill.document.figures import Dendrogram
from srmdrill.document.plots import Point
from srmdrill.render.drawing.axes import fitted, left_axis, step_for
from srmdrill.render.drawing.canvas import TEXT_SIZES, Canvas, Face, Pen
from srmdrill.render.drawing.label_layout import Labeler, half_size
from srmdrill.render.lettering import ems, shortened
from srmdrill.render.ticks import Scale, round_step

_WIDEST = 400
_MOST_LABELED_JOINS = 30


def dendrogram(figure: Dendrogram) -> Canvas:
    count = len(figure.leaves)
    longest = max(map(ems, figure.leaves)) * TEXT_SIZES["label"]
    roomy = 15 if figure.small else 28 if count <= 6 else 24
    pitch = min(max(roomy, min(longest + 6, 48)), (130 if figure.small else _WIDEST) / count)
    width = pitch * count + 4
    scale = _height_scale(figure)
    canvas = Canvas(0, scale.length)
    left_axis(canvas, scale, figure.axis, width if figure.ruled else 0)
    canvas.right = width
    nodes = [(4 + pitch * (leaf + 0.5), scale.down(0)) for leaf in range(count)]
    branches = _branches(figure, scale, nodes)
    pen: Pen = "plain" if pitch > 5 else "fine" if pitch > 1.2 else "hair"
    for branch in branches:
        canvas.line(pen, *branch)
    _name_leaves(canvas, figure, nodes, pitch, longest)
    if figure.cut is not None:
        y = scale.down(figure.cut)
        canvas.line("cut", (0, y), (width, y))
        canvas.text("note", "cut", width + 3, y, side=1)
        branches.append([(0, y), (width + 20, y)])
    if len(figure.joins) <= _MOST_LABELED_JOINS:
        _label_joins(Labeler(canvas, (1, -inf, inf, scale.length)), figure, nodes[count:], branches)
    return canvas


def _height_scale(figure: Dendrogram) -> Scale:
    heights = [0, *(join.height for join in figure.joins), figure.cut or 0]
    length = 80 if figure.small else 125 if len(figure.leaves) <= 20 else 220
    if not figure.ruled:
        return fitted(heights, step_for(heights, 5 if figure.small else 9), length)
    step = round_step(max(max(heights) / 30, 1)) if max(heights) > 2 else step_for(heights, 10)
    return fitted(heights, step, max(length, max(heights) / step * (5 if figure.small else 11)))


def _branches(figure: Dendrogram, scale: Scale, nodes: list[Point]) -> list[list[Point]]:
    """One line for each join, whose own position is added to `nodes`.

    Under an inversion the line runs down from the earlier join, as textbooks draw it.
    """
    branches = []
    for join in figure.joins:
        left, right, y = nodes[join.left], nodes[join.right], scale.down(join.height)
        branches.append([left, (left[0], y), (right[0], y), right])
        nodes.append(((left[0] + right[0]) / 2, y))
    return branches


def _name_leaves(
    canvas: Canvas, figure: Dendrogram, nodes: list[Point], pitch: float, longest: float
) -> None:
    """Level if they fit, or else turned, then only some of them, then none."""
    every = ceil(7.5 / pitch)
    if every > 4:
        canvas.text("tick", f"{len(figure.leaves):,} observations", _WIDEST / 2, canvas.bottom + 9)
        return
    face: Face = "label" if pitch >= 12 else "tick"
    for name, (x, y) in list(zip(figure.leaves, nodes, strict=False))[::every]:
        if longest + 1 <= pitch:
            canvas.text(face, name, x, y + 8)
        else:
            canvas.text(face, shortened(name, 12), x, y + 3, side=-1, turned=True)


def _label_joins(
    labeler: Labeler, figure: Dendrogram, tops: list[Point], branches: list[list[Point]]
) -> None:
    if not any(join.label for join in figure.joins):
        return
    for branch in branches:
        for start, end in pairwise(branch):
            labeler.avoid_line(start, end)
    for join, (x, y) in zip(figure.joins, tops, strict=True):
        if join.label:
            half_width, half_height = half_size("note", join.label)
            above, below, aside = y - half_height - 1.2, y + half_height + 1.5, half_width + 1.5
            spots = [(x, above), (x - aside, above), (x + aside, above), (x, below)]
            if not labeler.at_first_free("note", join.label, spots):
                labeler.near("note", join.label, (x, y))
