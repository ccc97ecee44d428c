"""Maths as LaTeX for MathJax, which both Moodle and Canvas run.

No bare <, > or & is written, nor any punctuation of a user's, so it can go into HTML as it is.
"""

import re
from functools import lru_cache

from srmdrill.document.nodes import (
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
from srmdrill.document.symbols import ACCENTS, LETTERS, SIGN_COMMANDS
from srmdrill.render.lettering import printable
from srmdrill.render.line_breaks import formula_ems, is_tall, needs_space, phrases, scripts

_PHONE_EMS = 20
_BARS = ("|", "‖")
_SIGNS = {sign: f"{command} " for command, sign in SIGN_COMMANDS.items() if sign != "|"} | {
    "−": "-", "″": r"\prime\prime ", "√": r"\surd ", "{": r"\lbrace ", "}": r"\rbrace ",
}  # fmt: skip
_LETTERS = {letter: f"{command} " for command, letter in LETTERS.items()}
_ACCENTS = {mark: command for command, mark in ACCENTS.items()}
_WIDE_ACCENTS = {mark: command for command, mark in reversed(ACCENTS.items())}
_EMOTICON = re.compile(r"(?<=\()[hyn](?=\))", re.IGNORECASE)  # Moodle shows (y) as a thumb
# MathJax 2 expands no escapes inside \text, so punctuation goes beside it, by its code.
_WORD_PIECE = re.compile(r"((?:[^\W_]|[ .-])+)|(.)")


def formula(node: Node, display: bool = False) -> str:
    """A long formula comes in several \\( \\), since MathJax does not break a line inside one."""
    lines: list[tuple[Node, ...]] = []
    for run in phrases(node, _PHONE_EMS) if formula_ems(node) > _PHONE_EMS else [[node]]:
        if lines and sum(map(formula_ems, (*lines[-1], *run))) <= _PHONE_EMS:
            lines[-1] += tuple(run)
        else:
            lines.append(tuple(run))
    opening = r"\(\displaystyle " if display else r"\("
    # The empty group makes an operator that starts a line binary.
    return opening + rf"\) {opening}{{}}".join([latex(Row(line)) for line in lines]) + r"\)"


@lru_cache(maxsize=16384)
def latex(node: Node) -> str:
    match node:
        case Variable():
            return _LETTERS.get(node.text, node.text)
        case Numeral():
            return node.text.replace("−", "-").replace(",", "{,}")
        case Word():
            pieces = _WORD_PIECE.findall(printable(node.text))
            return "".join(
                rf"\text{{{run}}}" if run else rf"\unicode{{{ord(sign)}}}" for run, sign in pieces
            )
        case Operator():
            return _SIGNS.get(node.text, node.text)
        case Row():
            pairs = zip(node.items, (None, *node.items), strict=False)
            return "".join([r"\," * needs_space(*pair) + latex(pair[0]) for pair in pairs])
        case Fenced():
            left, right = (_SIGNS.get(sign, sign) for sign in (node.opening, node.closing))
            # A bare bar is no bracket to TeX, which would space the sign in |−2| as a subtraction.
            is_sized = node.opening in _BARS or is_tall(node.body)
            sizes = (r"\left", r"\right") if is_sized else ("", "")
            return _EMOTICON.sub(r"{\g<0>}", f"{sizes[0]}{left}{latex(node.body)}{sizes[1]}{right}")
        case Over():
            return rf"\frac{{{latex(node.top)}}}{{{latex(node.bottom)}}}"
        case Root():
            return rf"\sqrt{{{latex(node.body)}}}"
        case Power() | Indexed():
            base, index, exponent = scripts(node)
            is_symbol = isinstance(base, (Variable, Operator, Accented))
            written = latex(base) if is_symbol else f"{{{latex(base)}}}"
            ends = zip("_^", (index, exponent), strict=True)
            return written + "".join(f"{sign}{{{latex(end)}}}" for sign, end in ends if end)
        case Accented():
            is_narrow = isinstance(node.body, (Variable, Indexed))
            return f"{(_ACCENTS if is_narrow else _WIDE_ACCENTS)[node.mark]}{{{latex(node.body)}}}"
        case Choose():
            return rf"\binom{{{latex(node.top)}}}{{{latex(node.bottom)}}}"
    assert isinstance(node, Matrix)
    rows = r"\\ ".join("&amp;".join(map(latex, cells)) for cells in node.rows)
    return rf"\begin{{matrix}}{rows}\end{{matrix}}"
