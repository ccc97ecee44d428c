"""Figures as tables, for a screen reader. A decision tree's description holds all of its facts."""

from collections.abc import Iterable, Iterator

from srmdrill.document import Beside, Block, Callout, Listing, Table, Together, table
from srmdrill.document.figures import Bars, Dendrogram, Figure, Network
from srmdrill.document.plots import Plot
from srmdrill.render.terminal.text_plots import plot_tables

_MOST_LEAVES = 30  # more are there for their shape


def figures_in_words(blocks: Iterable[Block]) -> list[tuple[int, list[Table]]]:
    """Each figure's number, with its tables if it has any."""
    each = [list(_tables(figure)) for figure in _figures(blocks)]
    return [(number, tables) for number, tables in enumerate(each, 1) if tables]


def _figures(blocks: Iterable[Block]) -> Iterator[Figure]:
    for block in blocks:
        if isinstance(block, Figure):
            yield block
        elif isinstance(block, (Beside, Together, Callout)):
            yield from _figures(block.blocks)
        elif isinstance(block, Listing):
            yield from _figures(inner for item in block.items for inner in item.blocks)


def _tables(figure: Figure) -> Iterator[Table]:
    match figure:
        case Plot():
            yield from plot_tables(figure)
        case Dendrogram() if len(figure.leaves) <= _MOST_LEAVES:
            groups, rows = list(figure.leaves), []
            for join in figure.joins:
                left, right = groups[join.left], groups[join.right]
                groups.append(f"{left}, {right}")
                rows.append((left, right, join.label or f"{join.height:.3g}"))
            cut = "" if figure.cut is None else f"Cut at {figure.cut:.3g}"
            yield table(["Left branch", "Right branch", figure.axis], rows, caption=cut, stub=False)
        case Network():
            names = figure.dots.labels
            edges = ((names[each.start], names[each.end], each.label) for each in figure.links)
            yield table(["From", "To", "Weight"], edges, stub=False)
        case Bars():
            shares = (each.note or f"{each.value / (figure.full or 1):.0%}" for each in figure.bars)
            yield table(
                ["Bar", "Length"], zip((each.label for each in figure.bars), shares, strict=True)
            )
