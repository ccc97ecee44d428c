"""Documents as text, for a terminal or a .txt file."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from srmdrill.document import Block, Document, Inline, Item, Printout, Table
from srmdrill.document.figures import Bars, DecisionTree, Dendrogram, Network
from srmdrill.document.plots import Plot
from srmdrill.render.printouts import folded
from srmdrill.render.templating import environment
from srmdrill.render.terminal import flow, text_charts, text_plots
from srmdrill.render.terminal.screen import Screen, cells, padded
from srmdrill.render.terminal.tables import table_text
from srmdrill.render.terminal.text_dendrogram import dendrogram_text

__all__ = ["Screen", "blocks_text", "plain", "to_text"]

_DEFAULT = Screen()
_DRAWINGS: dict[type, Any] = {
    Printout: lambda block, screen: "\n".join(folded(map(screen.spell, block.lines), screen.width)),
    Table: table_text,
    Plot: text_plots.plot_text,
    DecisionTree: text_charts.decision_tree_text,
    Dendrogram: dendrogram_text,
    Network: text_charts.network_text,
    Bars: text_charts.bars_text,
}


def to_text(document: Document, screen: Screen = _DEFAULT) -> str:
    """The whole document, ending in a newline."""
    return environment().get_template("page.txt").render(_TOOLS, document=document, screen=screen)


def blocks_text(blocks: Iterable[Block], screen: Screen = _DEFAULT) -> str:
    """The blocks with a blank line between them, and no newline at the end."""
    return "\n\n".join(filter(None, _each_text(blocks, screen)))


def plain(inlines: Iterable[Inline]) -> str:
    """One line of Unicode, however long."""
    return "".join([flow.unbroken(inline, _DEFAULT) for inline in inlines])


def _each_text(blocks: Iterable[Block], screen: Screen) -> list[str]:
    """Each type of block has a macro of its name, except the figures, which are only drawn."""
    macros = [(getattr(_macros(), type(block).__name__, _drawn), block) for block in blocks]
    return [macro(block, screen).rstrip("\n") for macro, block in macros]


def _marked_items(items: tuple[Item, ...], screen: Screen) -> list[str]:
    markers = [screen.spell(item.marker) for item in items]
    indent = max(map(cells, markers), default=0) + 1
    return [
        flow.hang(blocks_text(item.blocks, screen.narrowed(indent)), padded(marker, indent))
        for item, marker in zip(items, markers, strict=True)
    ]


def _drawn(block: Block, screen: Screen) -> str:
    return str(_DRAWINGS[type(block)](block, screen))


def _wrapped(content: Iterable[Inline], screen: Screen, style: str = "") -> str:
    return "\n".join(flow.wrap(content, screen, style))


@cache
def _macros() -> object:
    return environment().get_template("blocks.txt").make_module(_TOOLS)


_TOOLS: dict[str, Any] = {
    "abreast": flow.abreast,
    "blocks_text": blocks_text,
    "cells": cells,
    "drawn": _drawn,
    "each_text": _each_text,
    "equation": flow.equation,
    "hang": flow.hang,
    "marked_items": _marked_items,
    "wrapped": _wrapped,
}
