"""The functions that a formula can use. Those of one number, given a column, give a column."""

from collections.abc import Iterable, Sequence
from typing import Any

import sympy

from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.terms import Applied, Column, Operand, Term, apply, as_term, let

PI = let(r"\pi", sympy.pi)


def sqrt(x: Operand) -> Any:
    return apply(operations.SQRT, x)


def exp(x: Operand) -> Any:
    return apply(operations.EXP, x)


def ln(x: Operand) -> Any:
    return apply(operations.LN, x)


def sin(radians: Operand) -> Any:
    return apply(operations.SIN, radians)


def cos(radians: Operand) -> Any:
    return apply(operations.COS, radians)


def normal_cdf(z: Operand) -> Any:
    return apply(operations.NORMAL_CDF, z)


def total(items: Column | Iterable[Operand]) -> Term:
    """Written with Σ for a column, and term by term for anything else."""
    return Applied(
        operations.SUM, *map(as_term, items), column=items if isinstance(items, Column) else None
    )


def mean(items: Column | Sequence[Operand]) -> Term:
    return total(items) / len(items) if len(items) > 1 else total(items)


def dot(one: Iterable[Term], other: Iterable[Term]) -> Term:
    return total([a * b for a, b in zip(one, other, strict=True)])


def least(items: Iterable[Operand]) -> Term:
    return Applied(operations.LEAST, *map(as_term, items))


def greatest(items: Iterable[Operand]) -> Term:
    return Applied(operations.GREATEST, *map(as_term, items))


def z_table(tail: Operand) -> Term:
    """The value with the probability `tail` above it, as are the next two."""
    return Applied(operations.Z_TABLE, as_term(tail))


def t_table(df: Operand, tail: Operand) -> Term:
    return Applied(operations.T_TABLE, as_term(df), as_term(tail))


def chi_square_table(df: Operand, tail: Operand) -> Term:
    return Applied(operations.CHI_SQUARE_TABLE, as_term(df), as_term(tail))
