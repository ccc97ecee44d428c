"""Mathematics as one line of Unicode, bracketed so that it has one reading: (2 + √10)/2."""

from functools import lru_cache
from itertools import pairwise

from srmdrill.document.nodes import (
    BAR,
    BIG_OPERATORS,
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
    flattened,
    is_operator,
    unscripted,
)
from srmdrill.document.symbols import SUBSCRIPTS, SUPERSCRIPTS

_ACCENT_NAMES = {HAT: "hat", BAR: "mean", TILDE: "tilde"}
_SEPARATORS = {",": ", ", ";": "; ", ":": ": ", GAP: "   ", "∣": " | "}


@lru_cache(maxsize=8192)
def linear(node: Node) -> str:
    match node:
        case Numeral(text) | Variable(text) | Word(text) | Operator(text):
            return text
        case Row():
            return _row(flattened(node))
        case Fenced(opening, body):
            return opening + linear(body) + node.closing
        case Over(top, bottom):
            above = linear(top) if _is_product(top) else f"({linear(top)})"
            return f"{above}/{_unit(bottom, Root, Power)}"
        case Root(body):
            return "√" + _unit(body)
        case Power(base, Operator("′" | "″" | "∗" as mark)):
            return linear(base) + mark.replace("∗", "*")
        case Power(base, exponent):
            return _unit(base) + _script(exponent, SUPERSCRIPTS, "^")
        case Indexed(base, index):
            return _unit(base) + _script(index, SUBSCRIPTS, "_")
        case Accented(mark, Variable(letter)):
            return letter + mark
        case Accented(mark, Indexed(Variable() as base, index)):
            return linear(Indexed(Accented(mark, base), index))
        case Accented(mark, body):
            return f"{_ACCENT_NAMES[mark]}({linear(body)})"
        case Choose(top, bottom):
            return f"C({linear(top)}, {linear(bottom)})"
    assert isinstance(node, Matrix)
    return "; ".join(", ".join(map(linear, cells)) for cells in node.rows)


def _is_product(node: Node) -> bool:
    return not any(
        isinstance(unscripted(item), Operator | Over) and not is_operator(item, "!%∞∂")
        for item in flattened(node)
    )


def _unit(node: Node, *also_whole: type[Node]) -> str:
    """The node, in brackets unless it reads as one thing."""
    text, items = linear(node), flattened(node)
    loose = len(items) != 1 or text.startswith("−") or isinstance(items[0], (Over, Root, Power))
    return f"({text})" if loose and not isinstance(node, also_whole) else text


def _script(node: Node, small: dict[str, str], sign: str) -> str:
    """Small characters where Unicode has them all, though a word is illegible in them."""
    text = linear(node).replace(" ", "")
    is_word = isinstance(node, Word) and not text.isdigit()
    if not is_word and all(character in small for character in text):
        return "".join(small[character] for character in text)
    return sign + _unit(node)


def _separates(item: Node | None) -> bool:
    """Whether the item stands between terms, as + does and Σ does not."""
    return item is None or is_operator(item, INFIXES + "".join(_SEPARATORS))


def _row(items: list[Node]) -> str:
    text = ""
    padded = [None, *items, None]
    for (before, item), after in zip(pairwise(padded), padded[2:], strict=False):
        assert item is not None
        written = linear(item)
        if (isinstance(item, Over) and not (_separates(before) and _separates(after))) or (
            isinstance(item, Root) and not (after is None or isinstance(after, Operator))
        ):
            written = f"({written})"
        if is_operator(item, SIGNS) and _separates(before):
            text += written  # the sign of what follows
        elif _separates(item):
            text = text.rstrip() + _SEPARATORS.get(written, f" {written} ")
        else:
            text += " " + written if before and _stand_apart(before, item) else written
    return text.strip()


def _stand_apart(before: Node, item: Node) -> bool:
    """Whether two neighbors need a space, as in `Σ x` and `2 RSS` but not `2√5` or `d(A, B)`."""
    if _separates(before) or before in (Operator("/"), Word("$")) or is_operator(item, "/%!"):
        return False
    cores = unscripted(before), unscripted(item)
    if any(is_operator(core, BIG_OPERATORS) for core in cores):
        return True
    if isinstance(before, (Power, Indexed)) and {"^", "_"} & set(linear(before)):
        return not isinstance(item, Fenced) or isinstance(before, Power)
    if isinstance(item, Fenced):
        return False
    return isinstance(cores[1], Numeral) or any(isinstance(core, Word) for core in cores)
