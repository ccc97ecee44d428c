"""Blocks as HTML for a course site, which keeps no style sheet and no inline SVG."""

import re
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from html import escape

from srmdrill.document import Block, Inline, LineBreak, Strong, Table
from srmdrill.document.figures import Figure
from srmdrill.document.nodes import Numeral, Word
from srmdrill.render.columns import aligned_rows, is_left
from srmdrill.render.latex import formula
from srmdrill.render.lettering import printable
from srmdrill.render.svg import drawn, to_svg
from srmdrill.render.templating import add_filters, environment

# MathJax looks for its delimiters in the text that is shown, and does not look across a tag.
_DELIMITERS = re.compile(r"[\\$`]")
# Moodle looks in the source, for {1:SA:=x}, @@PLUGINFILE@@ and emoticons such as (y) and (n).
_CODES = re.compile(r'["{}@]|\((?=[hyn ])', re.IGNORECASE)
_PIXELS_A_POINT = 1.6
_MOST_PADDED = 200  # cells. A larger table with a style on each would be too long for Canvas


class Images:
    """The figures that some HTML refers to, as SVG files by name."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}

    def tag(self, figure: Figure) -> str:
        data = to_svg(figure).encode()
        name = f"{sha256(data).hexdigest()[:16]}.svg"  # tells nothing of the figure
        self.files[name] = data
        width = round(drawn(figure).width * _PIXELS_A_POINT)
        return (
            f'<img src="{self.folder}/{name}" alt="{attribute(figure.alt)}" width="{width}" '
            'style="max-width:100%;height:auto;background:#fff">'
        )


def fragment(blocks: Iterable[Block], images: Images) -> str:
    return environment().get_template("fragment.html").render(blocks=blocks, image=images.tag)


def running(content: Iterable[Inline]) -> str:
    return "".join(map(_inline, content))


def attribute(text: str) -> str:
    """Text for a place that can hold no tag, such as a name or an attribute."""
    return _CODES.sub(lambda found: f"&#{ord(found[0])};", escape(printable(text), quote=False))


@lru_cache(maxsize=16384)
def _inline(content: Inline) -> str:
    if isinstance(content, str):
        return _DELIMITERS.sub(r"<span>\g<0></span>", attribute(content))
    if isinstance(content, Strong):
        return f"<strong>{_inline(content.text)}</strong>"
    if isinstance(content, LineBreak):
        return "<br>"
    if isinstance(content, (Numeral, Word)):
        return _inline(content.text)
    return formula(content)


def _rows(table: Table) -> str:
    """The header is row −1."""
    rows = enumerate([table.header, *aligned_rows(table)], -1)
    return "".join([_row(table, number, row) for number, row in rows if row])


def _row(table: Table, number: int, row: tuple[Inline, ...]) -> str:
    cells = [
        _cell(
            cell,
            "col" if number < 0 else "row" if table.stub and not place else "",
            is_left(table, place),
            (number, place) in table.marked,
            len(table.rows) * len(row) <= _MOST_PADDED,
        )
        for place, cell in enumerate(row)
    ]
    return f"<tr>{''.join(cells)}</tr>"


@lru_cache(maxsize=8192)
def _cell(content: Inline, scope: str, left: bool, marked: bool, padded: bool) -> str:
    text = f"<strong>{_inline(content)}</strong>" if marked else _inline(content)
    rules = "padding:2px 10px;" * padded + "text-align:left;" * left + "background:#d5e3f2" * marked
    style = f' style="{rules.rstrip(";")}"' if rules else ""
    return f'<th scope="{scope}"{style}>{text}</th>' if scope else f"<td{style}>{text}</td>"


add_filters(fragment_text=running, fragment_rows=_rows, latex=formula)
