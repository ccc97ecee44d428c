"""Maths and running text as HTML. These run once a node or a cell, too often for a template."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from srmdrill.document import Inline, LineBreak, Strong
from srmdrill.document.nodes import (
    BAR,
    GAP,
    HAT,
    INFIXES,
    SIGNS,
    TILDE,
    Accented,
    Choose,
    Fenced,
    Indexed,
    Matrix,
    Node,
    Numeral,
    Operator,
    Over,
    Power,
    Root,
    Row,
    Variable,
    Word,
)
from srmdrill.render.lettering import printable, prose_runs
from srmdrill.render.line_breaks import is_sign, is_tall, needs_space, phrases, scripts

_PHONE_EMS = 16
_SPACED, _TIGHT = '<mo form="infix">', '<mo stretchy="false" lspace="0" rspace="0">'
_ACCENTS = {HAT: "ˆ", BAR: "\N{OVERLINE}", TILDE: "˜"}
_BIG_OPERATORS = {"Σ": "∑", "Π": "∏", "∫": "∫"}
_MATRICES = {"(": "round", "[": "square", "|": "bars"}  # page.css draws their brackets


def inline(content: Inline) -> str:
    if isinstance(content, str):
        return escape(printable(content))
    if isinstance(content, Strong):
        return f"<strong>{inline(content.text)}</strong>"
    if isinstance(content, LineBreak):
        return "<br>"
    if isinstance(content, (Numeral, Word)):
        return inline(content.text)
    return formula(content)


@lru_cache(maxsize=16384)
def in_sentence(content: Inline) -> str:
    if not isinstance(content, str):
        return inline(content)
    runs = prose_runs(escape(printable(content), quote=False))
    runs[1::2] = [f'<span class="unbroken">{run}</span>' for run in runs[1::2]]
    return "".join(runs)


def formula(node: Node, display: bool = False) -> str:
    """One <math> element a phrase, since browsers do not break a line inside one."""
    opening = '<math displaystyle="true">' if display else "<math>"
    runs = phrases(node, _PHONE_EMS)
    body = f"</math>{opening}".join(
        [_row(run, runs[place - 1][-1] if place else None) for place, run in enumerate(runs)]
    )
    return f"{opening}{body}</math>"


def _row(items: Iterable[Node], previous: Node | None = None) -> str:
    written = []
    for item in items:
        if type(item) is Operator and item.text in SIGNS and is_sign(item, previous):
            written.append(f'<mo form="prefix">{item.text}</mo>')
        elif needs_space(item, previous):
            written.append(f'<mspace width=".25em"></mspace>{_element(item)}')
        else:
            written.append(_element(item))
        previous = item
    return "".join(written)


@lru_cache(maxsize=16384)
def _element(node: Node) -> str:
    match node:
        case Numeral():
            return f"<mn>{node.text}</mn>"
        case Variable():
            is_upright = node.text.isupper() and not node.text.isascii()  # Φ
            return _element(Word(node.text)) if is_upright else f"<mi>{node.text}</mi>"
        case Word():  # with <mtext>, a browser would move the space in "A, B" to the end
            return f'<mi mathvariant="normal">{inline(node.text)}</mi>'
        case Operator():
            return _operator(node.text)
        case Row():
            return f"<mrow>{_row(node.items)}</mrow>"
        case Fenced(opening, Matrix(rows)):
            lines = ("".join(f"<mtd>{_element(cell)}</mtd>" for cell in cells) for cells in rows)
            table = "".join(f"<mtr>{line}</mtr>" for line in lines)
            return f'<mtable class="{_MATRICES[opening]}">{table}</mtable>'
        case Choose():
            return _element(Fenced("(", Matrix(((node.top,), (node.bottom,)))))
        case Fenced():
            mo = "<mo>" if is_tall(node.body) or node.opening in "|‖" else '<mo stretchy="false">'
            body = _element(node.body)
            return f"<mrow>{mo}{node.opening}</mo>{body}{mo}{node.closing}</mo></mrow>"
        case Over():
            return f"<mfrac>{_element(node.top)}{_element(node.bottom)}</mfrac>"
        case Root():
            return f"<msqrt>{_element(node.body)}</msqrt>"
        case Power() | Indexed():
            return _scripted(*scripts(node))
    assert isinstance(node, Accented)
    if node.mark == BAR and not isinstance(node.body, Variable):
        return f'<mrow class="barred">{_element(node.body)}</mrow>'
    return f'<mover accent="true">{_element(node.body)}<mo>{_ACCENTS[node.mark]}</mo></mover>'


def _scripted(base: Node, index: Node | None, exponent: Node | None) -> str:
    written = _element(base)
    if isinstance(exponent, Operator) and exponent.text in "′″":  # a text face has raised it
        written, exponent = f"<mrow>{written}{_element(Word(exponent.text))}</mrow>", None
    if index and isinstance(base, (Variable, Accented)):  # or the tail of a y would push it down
        written = f'<mpadded depth="0">{written}</mpadded>'
    small = "".join(_element(part) for part in (index, exponent) if part).replace(_SPACED, _TIGHT)
    tag = "msubsup" if index and exponent else "msub" if index else "msup"
    return f"<{tag}>{written}{small}</{tag}>" if small else written


def _operator(text: str) -> str:
    if text in _BIG_OPERATORS:
        return f'<mo largeop="false">{_BIG_OPERATORS[text]}</mo>'
    if text == GAP:
        return '<mspace width="1em"></mspace>'
    if text in INFIXES + ",;":
        return f"{_SPACED}{escape(text)}</mo>"
    return f"{_TIGHT}{text}</mo>"
