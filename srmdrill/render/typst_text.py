"""Maths and running text as Typst. Text is only ever written as a string literal."""

import re
from collections.abc import Iterable
from functools import lru_cache

from srmdrill.document import Inline, LineBreak, Strong
from srmdrill.document.nodes import (
    BAR,
    GAP,
    HAT,
    RELATIONS,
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
    flattened,
    is_operator,
)
from srmdrill.render.lettering import printable, prose_runs
from srmdrill.render.line_breaks import formula_ems, is_tall, needs_space, phrases, scripts
from srmdrill.render.linear import linear

_LINE_EMS = 30
_UNBROKEN_EMS = 18  # of a formula in a sentence, or of the result that ends a long line
_LONG_WORD = re.compile(r"\S{25,}")
_LETTER_START = re.compile(r"(?<=.)(?=[\w!-~])")
_SYMBOLS = {
    "Σ": "sum",
    "Π": "product",
    "√": "radical",
    "·": "dot.op",
    "′": "prime",
    "″": "prime.double",
    GAP: "quad",
} | {sign: f"\\{sign}" for sign in ",;:/()[]{}|"}
_ACCENTS = {HAT: "hat", BAR: "macron", TILDE: "tilde"}


def literal(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


@lru_cache(maxsize=16384)
def inline(content: Inline) -> str:
    """An expression in Typst's code mode."""
    if isinstance(content, str):
        return _text(content)
    if isinstance(content, Strong):
        return f"strong({inline(content.text)})"
    if isinstance(content, LineBreak):
        return "linebreak()"
    if isinstance(content, (Numeral, Word)):
        return inline(content.text)
    return formula(content)


def running(content: Iterable[Inline]) -> str:
    return "{" + ";".join(map(_in_sentence, content)) + "}"


def formula(node: Node, display: bool = False) -> str:
    """Typst breaks a line after "=", so a long line's result is set apart, to go over with it."""
    if formula_ems(node) <= _LINE_EMS:
        return _equation(node, _written(node), display)
    head, result = _split_result(node)
    runs = [_row(run) for run in phrases(head, _LINE_EMS)]
    # Typst breaks a line after an operator, but not after a comma.
    body = " ".join(run + ' class("binary", "")' * run.endswith(",") for run in runs)
    start = _equation(head, body, display)
    return f'{{{start};" ";{_unbroken(result, display)}}}' if result.items else start


@lru_cache(maxsize=16384)
def _in_sentence(content: Inline) -> str:
    if not isinstance(content, Node):
        return inline(content)
    is_short = isinstance(content, Row) and formula_ems(content) <= _UNBROKEN_EMS
    written = _unbroken(content) if is_short else inline(content)
    return f"stacked({written})" if is_tall(content) else written


def _split_result(node: Node) -> tuple[Node, Row]:
    items = tuple(flattened(node)) if isinstance(node, Row) else ()
    for at, item in enumerate(items):
        if is_operator(item, RELATIONS) and formula_ems(result := Row(items[at:])) <= _UNBROKEN_EMS:
            return Row(items[:at]), result
    return node, Row(())


def _unbroken(node: Node, display: bool = False) -> str:
    return f"box({_equation(node, _written(node), display)})"


def _equation(node: Node, body: str, display: bool) -> str:
    if display and is_tall(node):
        body = f"display({body})"
    return f"eq(alt:{literal(linear(node) or ' ')},${body}$.body)"


def _text(text: str) -> str:
    pieces, pending = [], ""
    for place, run in enumerate(prose_runs(_breakable(text))):
        if place % 2 == 0:
            pending += run
        elif " " in run:
            pending += run.replace(" ", "\N{NO-BREAK SPACE}")
        else:  # a joiner or a special hyphen would hide the word from a search
            pieces += [literal(pending), f"box({literal(run)})"]
            pending = ""
    return "{" + ";".join([*pieces, literal(pending)]) + "}" if pieces else literal(pending)


def _breakable(text: str) -> str:
    return _LONG_WORD.sub(lambda word: _LETTER_START.sub("\N{ZERO WIDTH SPACE}", word[0]), text)


def _row(items: Iterable[Node]) -> str:
    written = ""
    previous = None
    for item in items:
        if needs_space(item, previous):
            written += " med "
        elif previous and not isinstance(previous, Word):  # Typst would print a space after a word
            written += " "
        written += _written(item)
        previous = item
    return written


@lru_cache(maxsize=16384)
def _written(node: Node) -> str:
    match node:
        case Numeral() | Variable():
            return node.text.replace(",", ' class("normal",\\,) ')
        case Word():
            return f'class("normal",upright({literal(_breakable(node.text))}))'
        case Operator():
            return _SYMBOLS.get(node.text, node.text)
        case Row():
            return _row(node.items) or '""'
        case Fenced(opening, Matrix(rows)):
            cells = " ; ".join(" , ".join(map(_written, cells)) for cells in rows)
            return f'mat(delim:"{opening}",column-gap:#0.8em,{cells} ;)'
        case Choose():
            return f"binom({_written(node.top)},{_written(node.bottom)})"
        case Fenced():
            opening, closing = (_SYMBOLS.get(s, s) for s in (node.opening, node.closing))
            body = opening + _written(node.body) + closing
            return f"lr({body})" if is_tall(node.body) or node.opening in "|‖" else body
        case Over():
            return f"frac({_written(node.top)},{_written(node.bottom)})"
        case Root():
            return f"sqrt({_written(node.body)})"
        case Power() | Indexed():
            base, index, exponent = scripts(node)
            ends = zip(("br", "tr"), (index, exponent), strict=True)
            written = "".join(f",{corner}: {_written(end)}" for corner, end in ends if end)
            return f"attach({_written(base)}{written})"
    assert isinstance(node, Accented)
    is_wide_bar = node.mark == BAR and not isinstance(node.body, Variable)
    return f"{'overline' if is_wide_bar else _ACCENTS[node.mark]}({_written(node.body)})"
