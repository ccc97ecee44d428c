"""Checks that many families make of their givens. A field may hold one number, several or none."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from srmdrill.errors import InputError, require

T = TypeVar("T")


def needed(value: T | None, field: str) -> T:
    """A field that only some forms of a question use."""
    if value is None:
        raise InputError(f"`{field}` is needed with these givens")
    return value


def require_positive(given: object, *fields: str) -> None:
    for field in fields:
        require(all(each > 0 for each in _numbers(given, field)), field, "must be positive")


def require_proportion(given: object, *fields: str) -> None:
    for field in fields:
        is_inside = all(0 < each < 1 for each in _numbers(given, field))
        require(is_inside, field, "must be between 0 and 1")


def require_matching(given: object, model: str, *fields: str) -> None:
    """Each of the fields has as many values as the one called `model`."""
    for field in fields:
        is_paired = len(getattr(given, field)) == len(getattr(given, model))
        require(is_paired, field, f"must have a value for each of `{model}`")


def _numbers(given: object, field: str) -> Iterable[Fraction]:
    value = getattr(given, field)
    return () if value is None else value if isinstance(value, tuple) else (value,)
