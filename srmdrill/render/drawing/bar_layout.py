"""Horizontal bar charts."""

from srmdrill.document.figures import Bars
from srmdrill.render.drawing.canvas import Canvas
from srmdrill.render.lettering import shortened

_BAR_LENGTH, _BAR_PITCH = 150, 15
_BAR_MARGIN = 75  # at each end, so that charts with short labels line up with one another
_WIDER_FONT = 1.15  # a browser may set the labels in one


def bars(figure: Bars) -> Canvas:
    canvas = Canvas(_BAR_LENGTH + _BAR_MARGIN, _BAR_PITCH * len(figure.bars))
    canvas.left = -_BAR_MARGIN
    for row, bar in enumerate(figure.bars):
        y = _BAR_PITCH * (row + 0.5)
        share = min(max(bar.value / figure.full, 0), 1) if figure.full else 0
        canvas.text("label", shortened(bar.label, 20), -6, y, side=-1)
        canvas.line("track", (0, y), (_BAR_LENGTH, y))
        canvas.line("bar", (0, y), (_BAR_LENGTH * share, y))
        if bar.note:
            canvas.text("tick", shortened(bar.note, 14), _BAR_LENGTH + 6, y, side=1)
    canvas.left *= _WIDER_FONT
    canvas.right += (canvas.right - _BAR_LENGTH) * (_WIDER_FONT - 1)
    return canvas
