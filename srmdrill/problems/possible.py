"""Where an answer can lie, as far as a student can see without solving.

Only such answers are offered as options. A slip outside them is still diagnosed when it is typed.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from srmdrill.answers import Answer, Number, Scalar
from srmdrill.numbers.exact import Real, as_float
from srmdrill.problems.formulas.terms import Term


class Possible(Struct, frozen=True, kw_only=True):
    low: float = -math.inf  # for each of its numbers; both ends are included
    high: float = math.inf
    among: tuple[Answer, ...] = ()  # all that there are, where they can be listed
    where: Callable[[Any], object] | None = None

    def __contains__(self, answer: Answer) -> bool:
        return (
            all(self.low <= float(number) <= self.high for number in answer.scalars)
            and (not self.among or any(_is_same(answer, each) for each in self.among))
            and (self.where is None or bool(self.where(answer)))
        )


def _is_same(one: Answer, other: Answer) -> bool:
    if isinstance(one, Scalar) and isinstance(other, Scalar):
        return math.isclose(float(one), float(other), abs_tol=1e-9)
    return one == other


def between(low: Real | float = -math.inf, high: Real | float = math.inf) -> Possible:
    return Possible(low=as_float(low) - 1e-12, high=as_float(high) + 1e-12)


def among(answers: Iterable[Real | Answer]) -> Possible:
    """One of these, such as the entries of a table that the question shows."""
    listed = (each if isinstance(each, Answer) else Number(each) for each in answers)
    return Possible(among=tuple(dict.fromkeys(listed)))


def where(holds: Callable[[Any], object]) -> Possible:
    """Any answer of which this holds."""
    return Possible(where=holds)


def positive_like(term: Term) -> Possible | None:
    """For an amount, which is positive as it is drawn, but need not be in a bank."""
    return POSITIVE if term.close > 0 else None


def signed_like(term: Term) -> Possible:
    """Where the answer's sign is plain to see."""
    return between(0) if term.close > 0 else between(high=0)


ANYWHERE = Possible()
POSITIVE = Possible(low=1e-12)
PROPORTION = Possible(low=1e-12, high=1 - 1e-12)
CORRELATION = between(-1, 1)
