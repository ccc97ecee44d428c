"""Terms for formulas that a user wrote, which may ask for any amount of work."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any

from sympy import Expr

from srmdrill import limits
from srmdrill.document.nodes import Node, Numeral
from srmdrill.document.values import carried
from srmdrill.errors import Unreadable
from srmdrill.numbers.arithmetic import TOO_LARGE, Calculator, Reckoned
from srmdrill.numbers.exact import as_float, decimal, exact_places, exactly
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.operations import Operation
from srmdrill.problems.formulas.terms import Applied, Constant, Named, Term, Undefined

_DIGITS = 30  # of a value whose exact form is too long to hold
_LONGEST_FORM = 24  # in sympy's nodes
_ALLOWANCE = 20
_ESTIMATED_DIGITS = 12
_CANCELED = 1e-4  # of a sum's largest term
WRITTEN_PLACES, _PRINTED_PLACES = 12, 6
_PAST_LIMIT = f"It reaches a number past 10^{limits.FORMULA_POWER}, or as small."
_LEAST_TAIL = 1e-6
TABLES = (operations.Z_TABLE, operations.T_TABLE, operations.CHI_SQUARE_TABLE)

_SUMS = (operations.ADD, operations.SUM, operations.SUBTRACT)
_STEPS: dict[Operation, Callable[..., Reckoned]] = {
    operations.ADD: Calculator.add,
    operations.SUM: Calculator.add,
    operations.SUBTRACT: lambda it, a, b: it.add(a, it.signed("-", b)),
    operations.NEGATE: lambda it, a: it.signed("-", a),
    operations.MULTIPLY: Calculator.multiply,
    operations.DIVIDE: Calculator.divide,
    operations.POWER: Calculator.power,
    operations.SQRT: lambda it, a: it.call("√", a),
    operations.EXP: lambda it, a: it.call("exp", a),
    operations.LN: lambda it, a: it.call("ln", a),
    operations.ABS: lambda it, a: it.call("abs", a),
    operations.NORMAL_CDF: lambda it, a: it.call("Φ", a),
    operations.LEAST: lambda _, *values: min(values, key=lambda value: value.close),
    operations.GREATEST: lambda _, *values: max(values, key=lambda value: value.close),
}


class Bounded(Applied):
    """An operation done by the grader's calculator, which bounds the work at every step."""

    @cached_property
    def reckoned(self) -> Reckoned:
        try:
            if step := _STEPS.get(self.operation):
                result = step(Calculator(_ALLOWANCE), *map(_reckoned, self.inputs))
            else:
                result = Reckoned.of(self._from_printed_digits())
        except ZeroDivisionError as error:
            raise Undefined("It divides by zero.") from error
        except Unreadable as error:
            raise Undefined(_PAST_LIMIT if str(error) == TOO_LARGE else str(error)) from error
        if result.close and not is_in_range(float(result.close)):
            raise Undefined(_PAST_LIMIT)
        is_long = result.exact is not None and _size(result.exact) > _LONGEST_FORM
        return Reckoned(result.close, None) if is_long else result

    def _from_printed_digits(self) -> Expr:
        if self.operation in TABLES and not is_in_table(*[each.close for each in self.inputs]):
            raise Undefined(
                "It is outside the table, which takes a tail between 0 and 1 and whole degrees "
                f"of freedom from 1 to {limits.FORMULA_DEGREES}."
            )
        return self.operation.exact(*[each.value for each in self.inputs])

    @property
    def value(self) -> Expr:
        close, exact = self.reckoned
        return exactly(Fraction(close.context.nstr(close, _DIGITS))) if exact is None else exact

    @property
    def close(self) -> float:
        return float(self.reckoned.close)


class Estimated(Bounded):
    """For trying a draw that is never issued. Floats serve, except where they lose their digits."""

    @property
    def close(self) -> float:
        if self._close is None:
            self._close = self._in_floats() or super().close
        return self._close

    def _in_floats(self) -> float | None:
        if self.operation not in _STEPS:
            return None
        operands = [each.close for each in self.inputs]
        try:
            close = self.operation.close(*operands)
        except (ArithmeticError, ValueError):
            return None
        least = _CANCELED * max(map(abs, operands)) if self.operation in _SUMS else 0
        return close if abs(close) > least and is_in_range(close) else None

    @property
    def value(self) -> Expr:
        return exactly(Fraction(f"{self.close:.{_ESTIMATED_DIGITS}g}"))


class Written(Constant):
    """A number that keeps all the decimal places with which it was written."""

    def typeset(self) -> Node:
        places = exact_places(self.value, WRITTEN_PLACES)
        if places is None:
            return super().typeset()
        return Numeral(decimal(self.value, places).replace("-", "−"))


class Printed(Written):
    """A result that the question prints. What follows starts from the printed value."""

    def __init__(self, source: Term) -> None:
        self.source, self._slack = source, 0.0

    @property
    def value(self) -> Expr:
        value = self.source.value
        if exact_places(value, _PRINTED_PLACES) is not None:
            return value
        return exactly(Fraction(carried(value).replace("−", "-")))

    @property
    def close(self) -> float:
        return as_float(self.value)


def is_in_range(number: float) -> bool:
    return 10.0**-limits.FORMULA_POWER <= abs(number) <= 10.0**limits.FORMULA_POWER


def is_in_table(*arguments: Any) -> Any:
    """Of floats, or of arrays of them."""
    df, tail = (1, *arguments)[-2:]
    is_listed = (df % 1 == 0) & (df >= 1) & (df <= limits.FORMULA_DEGREES)
    return is_listed & (tail >= _LEAST_TAIL) & (tail <= 1 - _LEAST_TAIL)


def _reckoned(term: Term) -> Reckoned:
    while isinstance(term, Named):
        term = term.formula
    try:
        return term.reckoned if isinstance(term, Bounded) else Reckoned.of(term.value)
    except Unreadable as error:
        raise Undefined(_PAST_LIMIT) from error


def _size(value: Expr) -> int:
    return 1 + sum(map(_size, value.args))
