"""Typeset mathematics as a small tree, which each output format knows how to write."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

RELATIONS = "=≈<>≤≥≠∈∉⊂⊆→←⇒⇔∼∝≡∣:"
INFIXES = RELATIONS + "+−±∓×·÷∪∩"
SIGNS = "+−±∓"  # may also stand before a lone term
BIG_OPERATORS = "ΣΠ∫"
GAP = "\N{EM SPACE}"
OPERATORS = INFIXES + BIG_OPERATORS + GAP + "/,;…%!′″∗∞∂"
FENCES = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖", "⌊": "⌋", "⌈": "⌉"}
HAT, BAR, TILDE = "\u0302", "\u0304", "\u0303"  # the combining marks


class Node(Struct, frozen=True, cache_hash=True):
    """A piece of mathematics."""


class Numeral(Node, frozen=True):
    text: str  # may start with a minus sign


class Variable(Node, frozen=True):
    text: str  # one italic letter


class Word(Node, frozen=True):
    text: str  # upright: a label, or a name such as RSS or max


class Operator(Node, frozen=True):
    text: str  # one of OPERATORS


class Row(Node, frozen=True):
    items: tuple[Node, ...]


class Fenced(Node, frozen=True):
    opening: str  # a key of FENCES
    body: Node
    unlike: str = ""  # the other end of a half-open interval

    @property
    def closing(self) -> str:
        return self.unlike or FENCES[self.opening]


class Over(Node, frozen=True):
    top: Node
    bottom: Node


class Root(Node, frozen=True):
    body: Node


class Power(Node, frozen=True):
    base: Node  # if it is Indexed, the exponent stands over the index
    exponent: Node  # a prime is one too


class Indexed(Node, frozen=True):
    base: Node  # Σ with an index is a sum over it
    index: Node


class Accented(Node, frozen=True):
    mark: str  # HAT, BAR or TILDE
    body: Node


class Choose(Node, frozen=True):
    top: Node
    bottom: Node


class Matrix(Node, frozen=True):
    rows: tuple[tuple[Node, ...], ...]  # of equal length; a Fenced gives it brackets


_SCRIPTED = (Power, Indexed, Accented)


def row(items: Iterable[Node]) -> Node:
    found = tuple(items)
    return found[0] if len(found) == 1 else Row(found)


def flattened(node: Node) -> list[Node]:
    if type(node) is not Row:
        return [node]
    leaves: list[Node] = []
    for item in node.items:
        if type(item) is Row:
            leaves += flattened(item)
        else:
            leaves.append(item)
    return leaves


def unscripted(node: Node) -> Node:
    """The x of x̄ₖ²."""
    while isinstance(node, _SCRIPTED):
        node = node.body if isinstance(node, Accented) else node.base
    return node


def is_operator(node: Node | None, among: str) -> bool:
    return type(node) is Operator and node.text in among
