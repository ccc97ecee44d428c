"""Any figure as stand-alone SVG, the same for HTML, PDF and a course site."""

from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any

from srmdrill.document.figures import Bars, DecisionTree, Dendrogram, Figure, Network
from srmdrill.document.plots import Plot
from srmdrill.render.drawing import bar_layout, decisions, dendrogram_layout, dots, plot_layout
from srmdrill.render.drawing.canvas import TEXT_SIZES, Canvas
from srmdrill.render.lettering import printable
from srmdrill.render.templating import add_filters, environment

_DRAW: dict[type, Callable[[Any], Canvas]] = {
    Plot: plot_layout.plot,
    DecisionTree: decisions.decision_tree,
    Network: dots.network,
    Dendrogram: dendrogram_layout.dendrogram,
    Bars: bar_layout.bars,
}
_COLORS = {
    "ink": "#111",
    "paper": "#fff",
    "accent": "#1f4e79",
    "axis": "#555",
    "grid": "#d4d4d4",
    "track": "#e8e8e8",
    "light": "#e4eaf1",
    "mid": "#c2cfde",
    "dark": "#9db1c8",
}
_PAGE_COLORS = {name: f"var(--{name},{color})" for name, color in _COLORS.items()}


@lru_cache(maxsize=1024)
def drawn(figure: Figure) -> Canvas:
    return _DRAW[type(figure)](figure)


def to_svg(figure: Figure, in_page: bool = False) -> str:
    """A figure that is `in_page` takes the colors of page.css, and so follows dark mode."""
    canvas = drawn(figure)
    paths = {pen: "".join(strokes) for pen, strokes in canvas.paths.items()}
    colors, alt = _PAGE_COLORS if in_page else _COLORS, printable(figure.alt)
    template = environment().get_template("figure.svg")
    return template.render(canvas=canvas, paths=paths, sizes=TEXT_SIZES, colors=colors, alt=alt)


add_filters(xml=escape)  # `e` would wrap each label as markup, at several times the cost
