"""Where a formula may break across lines, and how much room it takes."""

from collections.abc import Iterator
from functools import lru_cache

from srmdrill.document.nodes import (
    BIG_OPERATORS,
    GAP,
    INFIXES,
    SIGNS,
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
from srmdrill.render.lettering import ems

_BEFORE_A_SIGN = INFIXES + GAP + ",;/([{"
_BEFORE_A_BREAK = ",;" + GAP
_DOLLAR = Word("$")
_WIDE_SIGNS = INFIXES + BIG_OPERATORS + GAP + "…√∞%"


@lru_cache(maxsize=16384)
def formula_ems(node: Node) -> float:
    match node:
        case Row():
            return sum(map(formula_ems, node.items))
        case Fenced() | Root():
            return formula_ems(node.body) + 0.9
        case Numeral() | Variable() | Word():
            return ems(node.text)
        case Operator():
            return 1.35 if node.text in _WIDE_SIGNS else 0.5
        case Over():
            return max(formula_ems(node.top), formula_ems(node.bottom)) + 0.3
        case Choose():
            return formula_ems(Over(node.top, node.bottom)) + 1.2
        case Matrix():
            return sum(max(map(formula_ems, cells)) + 0.8 for cells in zip(*node.rows, strict=True))
        case Accented():
            return formula_ems(node.body) + 0.1
        case Power():
            return formula_ems(node.base) + 0.8 * formula_ems(node.exponent)
    assert isinstance(node, Indexed)
    return formula_ems(node.base) + 0.8 * formula_ems(node.index)


def is_tall(node: Node) -> bool:
    """Whether brackets around it must grow."""
    if isinstance(node, Row):
        return any(map(is_tall, node.items))
    if isinstance(node, (Fenced, Root)):
        return is_tall(node.body)
    if isinstance(node, (Power, Indexed)):
        return is_tall(node.base)
    return isinstance(node, (Over, Choose, Matrix))


def is_sign(item: Node, previous: Node | None) -> bool:
    """Whether this is the minus of −3, which takes no space after it, and not that of 5 − 3."""
    return is_operator(item, SIGNS) and (previous is None or is_operator(previous, _BEFORE_A_SIGN))


def needs_space(item: Node, previous: Node | None) -> bool:
    """Whether a word would run into its neighbor, as in max x and 2 SE, but not in max(x)."""
    if previous is None or type(item) is Operator:
        return False
    if previous.text not in "%!" if type(previous) is Operator else previous == _DOLLAR:
        return False
    left, right = _edge(previous, -1), _edge(item, 0)
    if isinstance(right, Word):
        return not isinstance(left, Operator) or left.text in "%!"
    if isinstance(left, Word):
        return not isinstance(right, (Operator, Fenced))
    return isinstance(left, Numeral) and isinstance(right, Numeral)


def _edge(node: Node, end: int) -> Node:
    node = unscripted(node)
    return _edge(node.items[end], end) if isinstance(node, Row) and node.items else node


def scripts(node: Power | Indexed) -> tuple[Node, Node | None, Node | None]:
    """The base, the index and the exponent, since those two are set one above the other."""
    if isinstance(node, Indexed):
        return node.base, node.index, None
    if isinstance(node.base, Indexed):
        return node.base.base, node.base.index, node.exponent
    return node.base, None, node.exponent


def phrases(node: Node, widest: float) -> list[list[Node]]:
    """Runs of items between which a line may break: before an operator or after a comma.

    A bracket, fraction or root of more than `widest` ems is opened out, so it can break too.
    """
    runs: list[list[Node]] = [[]]
    previous, may_break = None, False
    for item in _opened(node, widest):
        sign = item.text if type(item) is Operator else None
        if may_break or (sign and previous and sign in INFIXES and not is_sign(item, previous)):
            runs.append([item])
        else:
            runs[-1].append(item)
        previous, may_break = item, sign is not None and sign in _BEFORE_A_BREAK
    return runs


def _opened(node: Node, widest: float) -> Iterator[Node]:
    if isinstance(node, Row):
        items = flattened(node)
        for place, item in enumerate(items):
            if _fits(item, widest):
                yield item
                continue
            # Written with a slash, a fraction would run into a factor beside it.
            crowded = isinstance(item, Over) and not all(
                is_operator(other, INFIXES)
                for other in (*items[:place][-1:], *items[place + 1 : place + 2])
            )  # fmt: skip
            yield from _opened(Fenced("(", item) if crowded else item, widest)
    elif _fits(node, widest):
        yield node
    elif isinstance(node, Fenced) and not isinstance(node.body, Matrix):
        yield Operator(node.opening)
        yield from _opened(node.body, widest)
        yield Operator(node.closing)
    elif isinstance(node, Over):
        bottom = (
            Fenced("(", node.bottom) if isinstance(node.bottom, Over) else _operand(node.bottom)
        )
        yield from _opened(Row((_operand(node.top), Operator("/"), bottom)), widest)
    elif isinstance(node, Root):
        yield Operator("√")
        yield from _opened(Fenced("(", node.body), widest)
    elif isinstance(node, Power):
        *start, last = list(_opened(node.base, widest)) or [node.base]
        yield from (*start, Power(last, node.exponent))
    else:
        yield node


def _fits(node: Node, widest: float) -> bool:
    return type(node) in (Operator, Numeral) or formula_ems(node) <= widest


def _operand(node: Node) -> Node:
    """In brackets, if a sign or a sum would otherwise run into the slash."""
    negative = isinstance(node, Numeral) and node.text.startswith("−")
    return Fenced("(", node) if negative or isinstance(node, Row) else node
