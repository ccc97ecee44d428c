"""An author's formula or condition, read into terms. It is parsed, and never run as code."""

import operator
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from difflib import get_close_matches
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

import sympy
from lark import Lark, Token, Tree, UnexpectedInput
from msgspec import Struct

from srmdrill import limits
from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.numbers import arithmetic
from srmdrill.numbers.exact import compare
from srmdrill.numbers.typed import quoted
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.bounded import (
    TABLES,
    WRITTEN_PLACES,
    Bounded,
    Printed,
    Written,
    is_in_range,
)
from srmdrill.problems.formulas.functions import PI
from srmdrill.problems.formulas.operations import Operation
from srmdrill.problems.formulas.terms import Column, Term, apply, let

Quantity: TypeAlias = Term | Column
_Parsed: TypeAlias = Tree[Token] | Token

# Each with what it takes, as its use is written.
_FUNCTIONS = {
    "ln": (operations.LN, ["x"]),
    "log": (operations.LN, ["x"]),
    "exp": (operations.EXP, ["x"]),
    "sqrt": (operations.SQRT, ["x"]),
    "abs": (operations.ABS, ["x"]),
    "round": (operations.ROUND, ["x", "places"]),
    "normal_cdf": (operations.NORMAL_CDF, ["z"]),
    "z_table": (operations.Z_TABLE, ["tail"]),
    "t_table": (operations.T_TABLE, ["df", "tail"]),
    "chi_square_table": (operations.CHI_SQUARE_TABLE, ["df", "tail"]),
}
_OVER_LISTS = ("sum", "mean", "min", "max", "count")  # these may be an author's names too
RESERVED = (*_FUNCTIONS, "and", "or")
RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "=": operator.eq, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
_SPELLINGS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=",
     "²": "^2", "³": "^3", "√": " sqrt"}
)  # fmt: skip
_LOOKUP_STEPS = 20  # a quantile is found by bisection
_UNCLEAR = (
    (r"(?<![\w.])\d{1,3},\d{3}(?!\d)", "Write 1000 with no comma, or put a space after the comma."),
    (r"\{\{|[$\\]", "A formula takes bare names, as in sqrt(a) / b, with no {{ }}, $ or \\."),
    (r"[^\x00-\x7f](?<=[\d⁰-₟¹¼-¾])", "Write digits plainly, and a power as x^4."),
)


class Comparison(Struct, frozen=True):
    left: Term
    sign: str  # a key of RELATIONS
    right: Term


class Condition(Struct, frozen=True):
    """It holds if all the comparisons of any one of its alternatives do."""

    alternatives: tuple[tuple[Comparison, ...], ...]

    @property
    def comparisons(self) -> list[Comparison]:
        return [each for alternative in self.alternatives for each in alternative]

    @property
    def sides(self) -> list[Term]:
        return [side for each in self.comparisons for side in (each.left, each.right)]

    def holds(self, value: Callable[[Term], sympy.Expr] = lambda term: term.value) -> bool:
        return any(
            all(RELATIONS[it.sign](compare(value(it.left), value(it.right)), 0) for it in every)
            for every in self.alternatives
        )


class FormulaReader:
    """Reads the formulas of one question. `find` gives the quantity of one of its `names`."""

    def __init__(
        self, names: Collection[str], find: Callable[[str], Quantity], kind: type[Bounded] = Bounded
    ) -> None:
        self._names, self._find, self._kind = names, find, kind
        self._depths: dict[Term, int] = {}
        self._steps = 0

    def formula(self, text: str) -> Quantity:
        return self._quantity(_parse(text, "sum", "e" in self._names))

    def condition(self, text: str) -> Condition:
        tree: Any = _parse(text, "condition", "e" in self._names)
        return Condition(tuple(tuple(self._comparisons(every)) for every in tree.children))

    def _comparisons(self, every: Any) -> Iterator[Comparison]:
        """A comparison with a list must hold for each of its items."""
        for chain in every.children:
            sides = pairwise(map(self._quantity, chain.children[::2]))
            for sign, pair in zip(chain.children[1::2], sides, strict=True):
                size = _shared_size(pair)
                self._count(size)
                wide = [each if isinstance(each, Column) else [each] * size for each in pair]
                yield from (Comparison(a, str(sign), b) for a, b in zip(*wide, strict=True))

    def _quantity(self, node: _Parsed) -> Quantity:
        if isinstance(node, Token):
            return Written(_numeral(node))
        read = self._quantity
        match node.data, node.children:
            case "group", [body]:
                return read(body)
            case "percent", [Token() as body]:
                return Written(_numeral(body) / 100)
            case "name", [name]:
                return self._named(str(name))
            case "item", [name, place]:
                return _item(self._named(str(name)), str(name), str(place))
            case "sum", [first, *rest]:
                result = read(first)
                for sign, each in zip(rest[::2], rest[1::2], strict=True):
                    step = operations.ADD if sign == "+" else operations.SUBTRACT
                    result = self._apply(step, result, read(each))
                return result
            case "sign", ["-", Token() as body]:
                return Written(-_numeral(body))
            case "sign", [sign, body]:
                return self._apply(operations.NEGATE, read(body)) if sign == "-" else read(body)
            case "call", [name, *arguments]:
                return self._call(str(name), list(map(read, arguments)))
            case "power", [base, exponent]:
                return self._power(base, exponent)
        _check_product(node)
        step = operations.DIVIDE if node.data == "divide" else operations.MULTIPLY
        return self._apply(step, *map(read, node.children))

    def _power(self, base: _Parsed, exponent: _Parsed) -> Quantity:
        if base == Tree("name", ["e"]):
            if "e" not in self._names:
                return self._apply(operations.EXP, self._quantity(exponent))
            if not (isinstance(exponent, Token) and exponent.isdigit()):
                raise InputError("e is one of your names. Write (e)^x for it, or else exp(x).")
        return self._apply(operations.POWER, self._quantity(base), self._quantity(exponent))

    def _named(self, name: str) -> Quantity:
        if name in self._names:
            return self._find(name)
        if name in ("pi", "π"):
            return PI
        raise InputError(f"nothing is called {quoted(name)}. {_meant(name, self._names)}")

    def _call(self, name: str, arguments: list[Quantity]) -> Quantity:
        if name in _OVER_LISTS:
            return self._over_list(name, arguments)
        operation, takes = _FUNCTIONS[name]
        if name == "round":
            arguments = [*arguments, Written(0)] if len(arguments) == 1 else arguments
            places = arguments[1]
            if not (isinstance(places, Written) and places.close in range(-9, 10)):
                raise InputError("round takes a whole number of places, as in round(x, 2).")
        if len(arguments) != len(takes):
            raise InputError(f"write {name}({', '.join(takes)}).")
        if takes[-1] == "tail" and isinstance(arguments[-1], Bounded):
            arguments[-1] = let(r"\text{tail}", arguments[-1])  # it is printed as a subscript
        return self._apply(operation, *arguments)

    def _over_list(self, name: str, arguments: list[Quantity]) -> Term:
        only = arguments[0] if len(arguments) == 1 else None
        if isinstance(only, Term):
            raise InputError(f"{name} takes a list or several values. For a product, use *.")
        if only is None and any(isinstance(each, Column) for each in arguments):
            raise InputError(f"{name} takes one list or several single values, and not both.")
        items: list[Any] = list(only or arguments)
        if name == "count":
            return Written(len(items))
        self._count(len(items))
        if name in ("min", "max"):
            extreme = operations.LEAST if name == "min" else operations.GREATEST
            return self._noted(self._kind(extreme, *items))
        total = self._noted(self._kind(operations.SUM, *items, column=only))
        if name == "sum":
            return total
        return self._noted(self._kind(operations.DIVIDE, total, Written(len(items))))

    def _apply(self, operation: Operation, *operands: Quantity) -> Quantity:
        self._count(_shared_size(operands) * (_LOOKUP_STEPS if operation in TABLES else 1))
        result: Quantity = apply(operation, *operands, kind=self._kind)
        for term in result if isinstance(result, Column) else [result]:
            self._noted(term)
        return result

    def _count(self, steps: int) -> None:
        self._steps += steps
        if self._steps > limits.FORMULA_STEPS:
            raise InputError(
                f"the question's formulas take over {limits.FORMULA_STEPS} operations. "
                "Use shorter lists, or split the question."
            )

    def _noted(self, term: Term) -> Term:
        if self._depth(term) > limits.FORMULA_NESTING:
            raise InputError(
                f"it has over {limits.FORMULA_NESTING} operations inside one another. Simplify it."
            )
        return term

    def _depth(self, term: Term) -> int:
        if term not in self._depths:
            inputs = [term.source] if isinstance(term, Printed) else term.inputs
            inner = max(map(self._depth, inputs), default=0)
            self._depths[term] = inner + isinstance(term, Bounded)
        return self._depths[term]


def names_in(text: str) -> list[str]:
    """Those that a formula uses, whether or not anything has them."""
    tree = _parse(text, "sum", False)
    tokens = () if isinstance(tree, Token) else tree.scan_values(bool)
    return [str(token) for token in tokens if token.type == "NAME"]


@lru_cache(maxsize=4096)
def _parse(text: str, start: str, has_own_e: bool) -> _Parsed:
    if len(text) > limits.FORMULA_LENGTH:
        raise InputError(f"it is over {limits.FORMULA_LENGTH} characters. Name a part in `let`.")
    plain = " ".join(text.translate(_SPELLINGS).replace("**", "^").split())
    own_e = [(r"(?<![\w.])[\d.]+e[-+]\d", "Write 2*e - 3, or else 0.002.")] * has_own_e
    for pattern, cure in (*_UNCLEAR, *own_e, (r"(?<![\w.])[\d.]+E[-+]?\d", "Write 2e3, or use *.")):
        if found := re.search(pattern, plain):
            raise InputError(f"at {quoted(plain[found.start() :])}: {cure}")
    try:
        tree = _parser().parse(plain, start)
    except UnexpectedInput as error:
        raise InputError(f"{quoted(plain)} cannot be read. {_cure(plain, start, error)}") from error
    if _nesting(tree) > limits.FORMULA_NESTING:
        raise InputError(f"it is nested over {limits.FORMULA_NESTING} deep. Simplify it.")
    return tree


@cache
def _parser() -> Lark:
    grammars = (arithmetic.GRAMMAR, Path(__file__).with_name("formula.lark"))
    called = rf"CALLED.2: /({'|'.join((*_FUNCTIONS, *_OVER_LISTS))})(?= ?\()/"
    text = "\n".join([*(path.read_text("utf-8") for path in grammars), called])
    return Lark(text, parser="lalr", lexer="basic", start=["sum", "condition"])


def _nesting(node: _Parsed) -> int:
    return 0 if isinstance(node, Token) else 1 + max(map(_nesting, node.children))


def _cure(text: str, start: str, error: UnexpectedInput) -> str:
    if text.count("(") != text.count(")"):
        return "Its brackets do not pair up."
    if (start == "condition") != bool(re.search("[<>=]", text)):
        if start == "condition":
            return "A condition compares two formulas, as in a < b or n != 0."
        return "Write only the right side of a formula, with no =, < or >."
    ended = getattr(error, "token", None) == ""
    place = "It ends too soon" if ended else f"Look at {quoted(text[error.pos_in_stream :])}"
    return f"{place}. Write it like 2*a / (b + c)^2. docs/authoring.md lists the functions."


def _numeral(text: str) -> Fraction:
    if len(text.partition("e")[2].lstrip("+-0")) <= 2:
        number = Fraction(text)
        if not number or (
            is_in_range(float(text)) and 10**WRITTEN_PLACES % number.denominator == 0
        ):
            return number
    raise InputError(
        f"{quoted(text)} is past 10^{limits.FORMULA_POWER} or has over {WRITTEN_PLACES} places."
    )


def _item(items: Quantity, name: str, place: str) -> Term:
    if not isinstance(items, Column):
        raise InputError(f"{name} is one number, and has no items. For a product, use ( ).")
    if not (place.isdigit() and 1 <= int(place) <= len(items)):
        raise InputError(f"the items of {name} are {name}[1] to {name}[{len(items)}].")
    return items[int(place) - 1]


def _check_product(node: Tree[Token]) -> None:
    """Factors that stand side by side have one reading, or are refused."""
    left, right = node.children
    if node.data == "divide" and arithmetic.has_adjacent_factors(right):
        raise InputError("it is not clear how much is under the /. Write a/(2*b) or (a/2)*b.")
    if node.data == "adjacent" and isinstance(left, Tree):
        last = left.children[-1] if left.data == "adjacent" else left
        if isinstance(last, Tree) and last.data == "power":
            raise InputError("it is not clear where a power ends. Write a^2 * b or a^(2*b).")


def _shared_size(quantities: Iterable[Quantity]) -> int:
    sizes = sorted({len(each) for each in quantities if isinstance(each, Column)})
    if len(sizes) > 1:
        raise InputError(f"it pairs lists of {listed(map(str, sizes))} values. Make them alike.")
    return sizes[0] if sizes else 1


def _meant(name: str, names: Collection[str]) -> str:
    """A name is always read whole, so ab is never a × b, and ln2 is never ln 2."""
    functions = [*_FUNCTIONS, *_OVER_LISTS]
    if name == "e":
        return "For 2.718…, write exp(1). Otherwise add e to `draw` or `let`."
    if len(name) > 1 and all(letter in names for letter in name):
        return f"For a product, write {'*'.join(name)}."
    for function in functions:
        rest = name.removeprefix(function)
        if rest != name and (not rest or rest.isdigit() or rest in names):
            return f"For the function, write {function}({rest or '…'})."
    by_case = {each.lower(): each for each in (*functions, *names)}
    near = get_close_matches(name.lower(), by_case, n=1)
    if near:
        return f"Did you mean {by_case[near[0]]}?"
    return "Add it to `draw` or `let`. docs/authoring.md lists the functions."
