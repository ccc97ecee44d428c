"""Decision trees, graphs and bars in characters."""

import math
from collections.abc import Iterator

from srmdrill.document import table
from srmdrill.document.figures import Bars, DecisionTree, Fork, Network
from srmdrill.render.terminal.flow import abreast, hang, wrap
from srmdrill.render.terminal.screen import Screen, cells, padded
from srmdrill.render.terminal.tables import table_text

_BAR_LENGTH = 30
_WIDEST = 80


def decision_tree_text(figure: DecisionTree, screen: Screen) -> str:
    """An indented tree. Each branch of the highlighted path ends in an arrowhead."""

    def rows(node: Fork | str, side: str, path: str | None, first: str, rest: str) -> Iterator[str]:
        text = (node if isinstance(node, str) else node.condition).replace("\n", ", ")
        text = ": ".join(filter(None, [side.replace("\n", ", "), text]))
        room = screen.narrowed(max(screen.width - _WIDEST, 0) + len(rest) + 2)
        lines = wrap([text], room, "bold" if path is not None else "")
        below = rest + ("│ " if isinstance(node, Fork) else "  ")
        yield hang("\n".join(lines) or screen.ink("┐"), screen.ink(first), screen.ink(below))
        for turn, label, child in node.branches() if isinstance(node, Fork) else ():
            onward = path[1:] if path and path[0] == turn else None
            elbow = ("├" if turn == "L" else "└") + ("─ " if onward is None else "> ")
            yield from rows(
                child, label, onward, rest + elbow, rest + ("│  " if turn == "L" else "   ")
            )

    return "\n".join(rows(figure.root, "", figure.path or None, "", ""))


def network_text(figure: Network, screen: Screen) -> str:
    """The edges as a table: crossing lines of characters could not be followed."""
    names, styles = figure.dots.labels, {"plain": "───", "bold": "━━━"}
    rows = [
        (
            f"{names[link.start]} {screen.ink(styles.get(link.stroke, '- -'))} {names[link.end]}",
            link.label,
        )
        for link in figure.links
    ]
    most = max(math.ceil(len(rows) / 3), 6)
    parts = [table(("Edge", "Weight"), rows[at : at + most]) for at in range(0, len(rows), most)]
    return abreast([table_text(part, screen) for part in parts], screen.width)


def bars_text(figure: Bars, screen: Screen) -> str:
    labels = [screen.spell(bar.label) for bar in figure.bars]
    notes = [screen.spell(bar.note) for bar in figure.bars]
    if not any(notes):  # cells are too coarse to rank bars that are close
        notes = [f"{bar.value / (figure.full or 1):.0%}" for bar in figure.bars]
    label_width = min(max(map(cells, labels), default=0), screen.width // 2)
    room = screen.width - label_width - max(map(cells, notes), default=0) - 4
    length = max(min(room, _BAR_LENGTH), 5)
    lines = []
    for bar, label, note in zip(figure.bars, labels, notes, strict=True):
        filled = min(max(round(length * bar.value / (figure.full or 1)), 0), length)
        *above, last = wrap([label], Screen(max(label_width, 2))) or [""]
        drawn = screen.ink("█" * filled + "░" * (length - filled))
        lines += [*above, f"{padded(last, label_width)}  {drawn}  {note}".rstrip()]
    return "\n".join(lines)
