"""Formulas as trees that keep their written order, which sympy's would not.

Python's operators build them. An operation on a column is done to each of its items.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import count, product, starmap
from typing import Any, Self, TypeAlias, overload

from sympy import Expr

from srmdrill.document.nodes import Node, Numeral
from srmdrill.document.values import carried, exact, is_brief
from srmdrill.numbers.exact import Real, as_float, exactly
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.operations import Operation

Symbol: TypeAlias = str | Node  # a string is the markup between dollars
Span: TypeAlias = tuple[float, float]
Swaps: TypeAlias = Mapping[Any, Any]  # from terms or columns, to what stands in their places

_serials = count()


class Undefined(ArithmeticError):
    """A formula has no real value, as when it divides by zero. A draw that meets this is redone."""


class _Arithmetic:
    def __add__(self, other: Operand) -> Any:
        return apply(operations.ADD, self, other)

    def __radd__(self, other: Operand) -> Any:
        return apply(operations.ADD, other, self)

    def __sub__(self, other: Operand) -> Any:
        return apply(operations.SUBTRACT, self, other)

    def __rsub__(self, other: Operand) -> Any:
        return apply(operations.SUBTRACT, other, self)

    def __mul__(self, other: Operand) -> Any:
        return apply(operations.MULTIPLY, self, other)

    def __rmul__(self, other: Operand) -> Any:
        return apply(operations.MULTIPLY, other, self)

    def __truediv__(self, other: Operand) -> Any:
        return apply(operations.DIVIDE, self, other)

    def __rtruediv__(self, other: Operand) -> Any:
        return apply(operations.DIVIDE, other, self)

    def __pow__(self, other: Operand) -> Any:
        return apply(operations.POWER, self, other)

    def __rpow__(self, other: Operand) -> Any:
        return apply(operations.POWER, other, self)

    def __neg__(self) -> Any:
        return apply(operations.NEGATE, self)

    def __abs__(self) -> Any:
        return apply(operations.ABS, self)


class Term(_Arithmetic):
    """One number, and how it is found. Terms are equal only to themselves, so they key a dict."""

    inputs: tuple[Term, ...] = ()
    # Each is worked out once: every slip and every line of working asks for them again.
    _value: Expr | None = None
    _close: float | None = None
    _span: Span | None = None
    _noted_span: Span | None = None
    _node: Node | None = None

    @property
    def value(self) -> Expr:
        raise NotImplementedError

    @property
    def close(self) -> float:
        """The value as a float, for plots and for choosing which draws to keep."""
        raise NotImplementedError

    @property
    def span(self) -> Span:
        """Where careful work on a calculator can end, before its own last rounding."""
        raise NotImplementedError

    @property
    def noted_span(self) -> Span:
        """The same, once it may have been written down to four places or four figures."""
        return self.span

    def typeset(self) -> Node:
        if self._node is None:
            self._node = Numeral(carried(self.value))
        return self._node

    def sources(self) -> set[Term]:
        """Every term that this one depends on, and itself."""
        return sources_of([self])

    def over(self, inputs: tuple[Term, ...]) -> Term:
        raise NotImplementedError


def sources_of(terms: Iterable[Term]) -> set[Term]:
    """The terms, and all that they depend on."""
    waiting = list(terms)
    found = set(waiting)
    for term in waiting:
        for each in term.inputs:
            if each not in found:
                found.add(each)
                waiting.append(each)
    return found


class Constant(Term):
    """`slack` is how far the number may be from the one that a student's calculator held."""

    def __init__(self, number: Real, slack: float = 0.0) -> None:
        if isinstance(number, float):
            raise TypeError(f"a formula takes exact numbers: write Fraction('{number}')")
        self._number, self._slack = number, slack

    @property
    def value(self) -> Expr:
        if self._value is None:
            self._value = exactly(self._number)
        return self._value

    @property
    def close(self) -> float:
        if self._close is None:
            self._close = as_float(self._number)
        return self._close

    @property
    def span(self) -> Span:
        close = self.close
        return close - self._slack, close + self._slack

    def typeset(self) -> Node:
        if self._node is None and is_brief(self.value):
            self._node = exact(self.value)
        return super().typeset()


class Applied(Term):
    def __init__(self, operation: Operation, *inputs: Term, column: Column | None = None) -> None:
        self.operation, self.inputs = operation, inputs
        self.column = column  # of a sum over one, which is written with Σ
        self._value = self._close = self._span = self._noted_span = None

    @property
    def value(self) -> Expr:
        if self._value is None:
            _ = self.close  # it refuses what sympy would make complex, infinite or enormous
            try:
                self._value = self.operation.exact(*[each.value for each in self.inputs])
            except ZeroDivisionError as error:
                raise Undefined(str(error)) from error
        return self._value

    @property
    def close(self) -> float:
        if self._close is None:
            try:
                close = self.operation.close(*[each.close for each in self.inputs])
            except (ArithmeticError, ValueError) as error:
                raise Undefined(str(error)) from error
            if not abs(close) < 1e100:
                raise Undefined("a value is too large")
            self._close = close
        return self._close

    @property
    def span(self) -> Span:
        if self._span is None:
            spans = [each.noted_span for each in self.inputs]
            # Each operation is monotone in each input, so its extremes are at the corners.
            corners = list(product(*spans) if len(spans) <= 2 else zip(*spans, strict=True))
            try:
                ends = [self.close, *starmap(self.operation.close, corners)]
                if self.operation.table:
                    ends += starmap(self.operation.table, corners)
                self._span = min(ends), max(ends)
            except (ArithmeticError, ValueError):
                self._span = -math.inf, math.inf
        return self._span

    @property
    def noted_span(self) -> Span:
        if self._noted_span is None:
            low, high = self.span
            self._noted_span = min(low, _noted(low, -1)), max(high, _noted(high, 1))
        return self._noted_span

    def over(self, inputs: tuple[Term, ...]) -> Term:
        return type(self)(self.operation, *inputs, column=self.column)


def _noted(end: float, outward: int) -> float:
    """To four places or four figures, whichever goes further out."""
    if end % 1 == 0 and abs(end) < 1e4:
        return end
    nudged = end + outward * abs(end) * 1e-12  # a half may be rounded either way
    return (max if outward > 0 else min)(round(nudged, 4), float(f"{nudged:.4g}"))


class Named(Term):
    """A given, or a result with its own line of working, or its own cell if it is in a column."""

    title = ""  # one that has a title goes on the formula sheet

    def __init__(self, symbol: Symbol, formula: Term, column: Column | None = None) -> None:
        self.symbol, self.formula, self.column, self.inputs = symbol, formula, column, (formula,)
        self.serial = next(_serials)  # lines are shown in the order in which they were written

    @property
    def is_given(self) -> bool:
        return isinstance(self.formula, Constant)

    @property
    def value(self) -> Expr:
        return self.formula.value

    @property
    def close(self) -> float:
        return self.formula.close

    @property
    def span(self) -> Span:
        return self.formula.span

    @property
    def noted_span(self) -> Span:
        return self.formula.noted_span

    def typeset(self) -> Node:
        return self.formula.typeset()

    def over(self, inputs: tuple[Term, ...]) -> Term:
        return Named(self.symbol, inputs[0], self.column)


class Column(_Arithmetic):
    """A term for each observation, and the `pattern` that stands for any one, such as xᵢ − x̄."""

    def __init__(self, pattern: Term, items: Iterable[Term]) -> None:
        self.pattern, self.items = pattern, tuple(items)

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.items)

    @overload
    def __getitem__(self, at: int) -> Term: ...
    @overload
    def __getitem__(self, at: slice) -> Self: ...
    def __getitem__(self, at: int | slice) -> Term | Self:
        return type(self)(self.pattern, self.items[at]) if isinstance(at, slice) else self.items[at]

    @property
    def close(self) -> list[float]:
        return [item.close for item in self.items]


Operand: TypeAlias = Term | Column | int | Fraction | Expr


def as_term(operand: Operand) -> Term:
    if isinstance(operand, Term):
        return operand
    assert not isinstance(operand, Column), "a column is not one number: take its total or an item"
    return Constant(operand)


def apply(operation: Operation, *operands: Operand, kind: type[Applied] = Applied) -> Any:
    """A term, or a column if any operand is one."""
    if Column not in map(type, operands):
        return kind(operation, *map(as_term, operands))
    size = max(len(each) for each in operands if isinstance(each, Column))
    wide = [
        each if isinstance(each, Column) else Column(one := as_term(each), [one] * size)
        for each in operands
    ]
    pattern = kind(operation, *(each.pattern for each in wide))
    return Column(pattern, (kind(operation, *row) for row in zip(*wide, strict=True)))


def let(symbol: Symbol, formula: Operand, title: str = "") -> Named:
    """Name a given or a result. With no symbol, a result is known by its formula."""
    named = Named(symbol, as_term(formula))
    named.title = title
    return named


def column(symbol: Symbol, items: Column | Iterable[Operand]) -> Column:
    """Name data, or results to be shown in a table. The symbol's _i or _t counts the items."""
    pattern = items.pattern if isinstance(items, Column) else Constant(0)
    named = Column(Named(symbol, pattern), ())
    named.items = tuple(
        Named(_numbered(symbol, number), as_term(item), named)
        for number, item in enumerate(items, 1)
    )
    return named


def _numbered(symbol: Symbol, number: int) -> Symbol:
    return re.sub(r"_[ijt]\b", f"_{{{number}}}", symbol) if isinstance(symbol, str) else symbol


def swapped(terms: Sequence[Term], swaps: Swaps) -> list[Term]:
    """The terms with others put in place of some of their sources, all at once.

    What does not depend on a swap is the same object as before.
    """
    done = swap_table(swaps)
    return [redone(term, done) for term in terms]


def swap_table(swaps: Swaps) -> dict[Term, Term]:
    """Term by term."""
    done: dict[Term, Term] = {}
    for old, new in swaps.items():
        if isinstance(old, Column):
            news = new if isinstance(new, (Column, Sequence)) else [new] * len(old)
            done.update(zip(old, map(as_term, news), strict=True))
        else:
            done[old] = as_term(new)
    return done


def redone(old: Term, done: dict[Term, Term]) -> Term:
    """The term after the swaps in `done`, which gains each term that is worked out on the way."""
    if old in done or not old.inputs:
        return done.get(old, old)
    inputs = tuple([redone(each, done) for each in old.inputs])
    new = done[old] = old if inputs == old.inputs else old.over(inputs)
    return new
