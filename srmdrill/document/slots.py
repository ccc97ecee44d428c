"""A named value, such as `{{ x|shown }}`, as it is set in a sentence or in a formula."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, TypeAlias

from srmdrill.document import Inline, LineBreak, Paragraph, Strong, counted
from srmdrill.document.nodes import (
    GAP,
    INFIXES,
    RELATIONS,
    SIGNS,
    Accented,
    Fenced,
    Indexed,
    Matrix,
    Node,
    Numeral,
    Operator,
    Over,
    Power,
    Row,
    Variable,
    Word,
    flattened,
    is_operator,
    row,
    unscripted,
)
from srmdrill.document.notation import refuse
from srmdrill.document.values import equals, exact, grouped, say, shown, with_commas
from srmdrill.numbers.exact import decimal, exact_places

Values: TypeAlias = Mapping[str, Any]

_FILTER = re.compile(r"""(\w+)(?:\(\s*["']([^"']*)["']\s*(?:,\s*["']([^"']*)["']\s*)?\))?""")
_SEVERAL = (list, tuple)
_SEPARATORS = RELATIONS + ",;" + GAP


def lookup(slot: str) -> Callable[[Values], Any]:
    """What finds and filters the value that `slot` names."""
    name, *calls = (piece.strip() for piece in slot.split("|"))
    fail = partial(refuse, f"{{{{{slot}}}}}", 0)
    if not name.isidentifier():
        fail("double braces hold one name, as in {{ total }}.")
    if len(calls) > len(_FILTERS):
        fail("there are too many filters. Remove some.")
    steps = []
    for call in calls:
        found = _FILTER.fullmatch(call)
        if not found or found[1] not in _FILTERS:
            return fail(f"the filters are {', '.join(_FILTERS)}.")
        steps.append((found[1], [word for word in found.groups()[1:] if word is not None]))

    def value_in(values: Values) -> Any:
        if name not in values:
            known = f"The names are {', '.join(values)}." if values else "There are no names here."
            fail(f"nothing has this name. {known}")
        value = values[name]
        for step, words in steps:
            try:
                value = _FILTERS[step](value, *words)
            except _Unsuited:
                fail(f"{step} cannot be used like this. docs/markup.md shows its use.")
        return value

    return value_in


def in_text(value: Any) -> tuple[Inline, ...]:
    if isinstance(value, (str, Node, Strong)):
        return (value,)
    if isinstance(value, Paragraph):
        return value.content
    if isinstance(value, (list, tuple)):
        return _listed(value, "and").content
    return (value.typeset(),) if hasattr(value, "typeset") else (say(value),)


def in_maths(value: Any) -> Node:
    if isinstance(value, Node):
        return value
    if isinstance(value, str):
        return Word(value) if value else Row(())
    if isinstance(value, Strong):
        return in_maths(value.text)
    if isinstance(value, Paragraph):
        return row(in_maths(piece) for piece in value.content if piece != LineBreak())
    if isinstance(value, _SEVERAL):
        return _joined(",", value)
    node: Node = value.typeset() if hasattr(value, "typeset") else exact(value)
    return node


def as_base(node: Node) -> Node:
    """The value under a power: 3², but (−3)² and (1/2)²."""
    is_whole = isinstance(node, (Numeral, Variable, Word, Fenced, Indexed, Accented))
    return node if is_whole and not _is_negative(node) else Fenced("(", node)


def set_off(before: Node | None, after: Node | None) -> tuple[bool, bool]:
    """Whether each neighbor keeps clear of any value between them."""
    opens = before is None or is_operator(before, _SEPARATORS)
    return opens, after is None or is_operator(after, _SEPARATORS + SIGNS)


def is_misread(before: Node | None, node: Node, after: Node | None) -> bool:
    """Whether the value needs brackets among its neighbors."""
    opens, closes = set_off(before, after)
    if opens and closes:
        return False
    items = flattened(node)
    if not items or is_operator(items[0], "+") or is_operator(items[-1], INFIXES):
        return False  # a sign, or a further term
    signs = [(at, item.text) for at, item in enumerate(items) if type(item) is Operator]
    if signs and any(sign in _SEPARATORS for _, sign in signs):
        return False
    is_sum = bool(signs) and any(at and sign in SIGNS for at, sign in signs)
    is_divisor = is_operator(before, "/÷")
    return (
        (not opens and _is_negative(items[0]))
        or (is_sum and not (closes and is_operator(before, "+")))
        or (is_divisor and len(items) > 1 and not isinstance(items[-1], Fenced))
        or (is_divisor and any(isinstance(item, Numeral) for item in items[:-1]))
        or (isinstance(node, Over) and (is_divisor or is_operator(after, "/!")))
        or (not opens and _is_factor(before) and _starts_with_digits(items[0]))
        or (not closes and isinstance(items[-1], Numeral) and isinstance(after, (Numeral, Over)))
    )


def _is_negative(node: Node) -> bool:
    return is_operator(node, SIGNS) or (isinstance(node, Numeral) and node.text.startswith("−"))


def _is_factor(node: Node | None) -> bool:
    """Whether a number straight after it multiplies it, as after x but not after ln or Σ."""
    return node is not None and not isinstance(unscripted(node), Word | Operator)


def _starts_with_digits(node: Node) -> bool:
    return isinstance(node.base if isinstance(node, Power) else node, Numeral | Over)


def _joined(sign: str, values: Iterable[Any]) -> Node:
    items: list[Node] = []
    joint = Operator(sign)
    for node in map(in_maths, values):
        if items:
            items += joint, Fenced("(", node) if is_misread(joint, node, None) else node
        else:
            items.append(node)
    return row(items)


def _listed(values: list[Any] | tuple[Any, ...], conjunction: str) -> Paragraph:
    content: list[Inline] = []
    for place, value in enumerate(values):
        if place:
            content.append(f" {conjunction} " if place == len(values) - 1 else ", ")
        content += in_text(value)
    return Paragraph(tuple(content))


class _Unsuited(Exception):
    """A filter was given a value or words that it has no use for."""


def _several(write: Callable[[Any], Any]) -> Callable[..., Any]:
    def apply(value: Any, *words: str) -> Any:
        if words or not isinstance(value, (list, tuple)):
            raise _Unsuited
        return write(value)

    return apply


def _each(write: Callable[[Any], Any]) -> Callable[..., Any]:
    def apply(value: Any, *words: str) -> Any:
        if words:
            raise _Unsuited
        return [apply(item) for item in value] if isinstance(value, _SEVERAL) else write(value)

    return apply


def _number(value: Any) -> Any:
    """A number, or the `value` of a formula's term."""
    number = getattr(value, "value", value)
    if isinstance(number, (str, Node, Paragraph, Strong)) or hasattr(number, "typeset"):
        raise _Unsuited
    return number


def _count(value: Any, *words: str) -> str:
    if not words:
        raise _Unsuited
    number = say(len(value) if isinstance(value, (list, tuple)) else _number(value))
    if number.isdigit():
        return counted(int(number), *words)
    return f"{number} {counted(2, *words).partition(' ')[2]}"


def _money(value: Any) -> str:
    number = _number(value)
    if exact_places(number) == 0:
        return grouped(number)
    return with_commas(decimal(number)).replace("-", "−")


def _line(value: Any) -> Any:
    if not hasattr(value, "line"):
        raise _Unsuited
    return value.line


def _matrix(rows: Any) -> Node:
    cells = tuple(map(_several(lambda entries: tuple(map(in_maths, entries))), rows))
    if len(set(map(len, cells))) != 1 or not cells[0]:
        raise _Unsuited
    return Fenced("(", Matrix(cells))


_FILTERS: dict[str, Callable[..., Any]] = {
    "exact": _each(lambda value: exact(_number(value))),
    "rounded": _each(lambda value: Numeral(say(_number(value)))),
    "shown": _each(lambda value: shown(_number(value))),
    "equals": _each(lambda value: equals(_number(value))),
    "squared": _each(lambda value: Power(as_base(in_maths(value)), Numeral("2"))),
    "money": _each(lambda value: Numeral(_money(value))),
    "line": _each(_line),
    "sum": _several(partial(_joined, "+")),
    "point": _several(lambda xs: in_maths(xs) if len(xs) == 1 else Fenced("(", in_maths(xs))),
    "matrix": _several(_matrix),
    "or": _several(lambda values: _listed(values, "or")),
    "count": _count,
}
