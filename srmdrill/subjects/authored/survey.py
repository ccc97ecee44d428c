"""A question's formulas over all of its draws at once, or over a large sample, in floats.

This only says where to look. A draw is refused, or issued, on its exact values.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from srmdrill import kit, limits
from srmdrill.problems.formulas import operations
from srmdrill.problems.formulas.bounded import TABLES, Bounded, Printed, is_in_table
from srmdrill.problems.formulas.operations import Operation
from srmdrill.problems.formulas.reading import RELATIONS, Condition
from srmdrill.problems.formulas.terms import sources_of
from srmdrill.subjects.authored.part_keys import FormulaKey, key_of
from srmdrill.subjects.authored.quantities import Quantities, items_of
from srmdrill.subjects.authored.question import OwnQuestion, Texts, located
from srmdrill.subjects.authored.sources import ValueSource

_EXHAUSTIVE, _SAMPLED = 100_000, 20_000  # draws
_CELLS = 2_000_000  # draws times terms
_TABLE_TERMS = 3_000  # a lookup sums a term for each degree of freedom, many times over
_NEGLIGIBLE = 1e-11
_GRID = np.linspace(-9, 9, 1801)
_NORMAL = np.array(list(map(kit.distributions.normal_cdf, _GRID.tolist())))


def _sum(*terms: Any) -> Any:
    """What nearly cancels is taken for zero, as 0.1 + 0.2 − 0.3 is."""
    total = sum(terms)
    return np.where(np.abs(total) < _NEGLIGIBLE * reduce(np.maximum, map(np.abs, terms)), 0, total)


_AT_ONCE: dict[Operation, Callable[..., Any]] = {
    operations.ADD: _sum,
    operations.SUM: _sum,
    operations.SUBTRACT: lambda a, b: _sum(a, -b),
    operations.NEGATE: np.negative,
    operations.MULTIPLY: np.multiply,
    operations.DIVIDE: np.divide,
    operations.POWER: np.power,
    operations.SQRT: np.sqrt,
    operations.EXP: np.exp,
    operations.LN: lambda a: np.log(1 + _sum(a, -1.0) if np.all(a > 1e-3) else a),
    operations.ABS: np.abs,
    operations.ROUND: lambda a, places: np.round(a * (1 + 1e-14), int(places)),
    operations.NORMAL_CDF: lambda z: np.interp(z, _GRID, _NORMAL),
    operations.LEAST: lambda *values: reduce(np.minimum, values),
    operations.GREATEST: lambda *values: reduce(np.maximum, values),
}


class Survey:
    def __init__(self, question: OwnQuestion) -> None:
        self._sources = sources = question.draw
        first = {name: source.at([0] * (source.count or 1)) for name, source in sources.items()}
        quantities = Quantities(kit.replace(question, drawn=first))
        keys = list(_formula_keys(question, quantities))
        terms = quantities.terms + [term for key in keys for term in (*key.terms, *key.ends)]
        sides = [side for each in quantities.conditions.values() for side in each.sides]
        every = sources_of(terms + sides)
        lookups = sum(isinstance(it, Bounded) and it.operation in TABLES for it in every)
        self._table_terms = _TABLE_TERMS / max(lookups, 1)
        self._places, self._at_ends = _draws(sources, _CELLS // (len(every) + 1))
        size = len(next(iter(self._places.values())))
        self._faulty, self._unknown = np.zeros(size, bool), np.zeros(size, bool)
        self._values: dict[kit.Term, Any] = {}
        for name, source in sources.items():
            if not source.is_words:
                columns = _numbers(source, self._places[name]).T
                self._values.update(zip(items_of(quantities.named[name]), columns, strict=True))
        with np.errstate(all="ignore"):
            met = {text: self._holds(each) for text, each in quantities.conditions.items()}
            for term in terms:
                self._value(term)
            for key in keys:
                self._faulty |= self._misfits(key)
        self._met = reduce(np.logical_and, met.values(), np.ones(size, bool))
        typical = self._met[self._at_ends :][~self._unknown[self._at_ends :]]
        self.share = float(typical.mean()) if len(typical) else 1.0
        self.impossible = next((text for text, rows in met.items() if not np.any(rows)), None)

    def suspects(self) -> Iterator[dict[str, Texts]]:
        """Draws that seem to meet the conditions, and yet to make no problem."""
        return map(self._drawn, np.flatnonzero(self._met & self._faulty & ~self._unknown))

    def admitted(self) -> Iterator[dict[str, Texts]]:
        """Typical ones, in a random order."""
        rows = np.flatnonzero(self._met[self._at_ends :]) + self._at_ends
        return map(self._drawn, np.random.RandomState(0).permutation(rows))

    def _drawn(self, row: Any) -> dict[str, Texts]:
        return {name: it.at(self._places[name][row].tolist()) for name, it in self._sources.items()}

    def _value(self, term: kit.Term) -> Any:
        if term not in self._values:
            if isinstance(term, Bounded):
                operands = list(map(self._value, term.inputs))
                if term.operation in TABLES:
                    value = self._looked_up(term.operation, operands)
                else:
                    value = _AT_ONCE[term.operation](*operands)
                size, most = np.abs(value), 10.0**limits.FORMULA_POWER
                self._faulty |= ~(size <= most) | ((size < 1 / most) & (size > 0))
            elif isinstance(term, kit.Named | Printed):
                value = self._value(term.source if isinstance(term, Printed) else term.formula)
            else:
                value = np.float64(term.close)
            self._values[term] = value
        return self._values[term]

    def _looked_up(self, table: Operation, operands: list[Any]) -> Any:
        # As one complex number, the pair is sorted much faster than as a row.
        degrees, tail = operands if len(operands) > 1 else (1.0, operands[0])
        pairs = np.nan_to_num(np.round(degrees, 9), nan=0, posinf=0, neginf=0) + 1j * tail
        cases, rows = np.unique(np.atleast_1d(pairs), return_inverse=True)
        listed = np.flatnonzero(is_in_table(cases.real, cases.imag))
        values, is_unknown = np.full(len(cases), math.nan), np.zeros(len(cases), bool)
        is_unknown[listed] = True
        assert table.table
        cost = np.sum(cases[listed].real + 10)
        for at in listed[:: int(cost / self._table_terms) + 1]:
            case = complex(cases[at])
            values[at] = table.table(*(case.real, case.imag)[-len(operands) :])
            is_unknown[at] = False
        self._unknown |= is_unknown[rows]
        return values[rows]

    def _holds(self, condition: Condition) -> Any:
        """A comparison with no value is taken to hold, so that its draw is looked at."""

        def every(comparisons: Any) -> Any:
            holds = np.True_
            for it in comparisons:
                gap = _sum(self._value(it.left), -self._value(it.right))
                holds = holds & (RELATIONS[it.sign](gap, 0) | ~np.isfinite(gap))
            return holds

        return reduce(np.logical_or, map(every, condition.alternatives))

    def _misfits(self, key: FormulaKey) -> Any:
        """Where the answer is not of its kind."""
        if key.conditions:
            return sum(self._holds(each).astype(int) for each in key.conditions) != 1
        values, misfits = list(map(self._value, key.terms)), np.False_
        if key.task.kind == "count":
            misfits = _sum(values[0], -np.round(values[0])) != 0
        if key.task.kind == "interval":
            misfits = _sum(values[0], -values[1]) > 0
        for value in values if key.ends else ():
            low, high = map(self._value, key.ends)
            misfits = misfits | (_sum(value, -low) < 0) | (_sum(value, -high) > 0)
        return misfits


def _formula_keys(question: OwnQuestion, quantities: Quantities) -> Iterator[FormulaKey]:
    for place, task in question.tasks.items():
        with located(place):
            key = key_of(question, task, quantities)
        if isinstance(key, FormulaKey):
            yield key


def _draws(sources: Mapping[str, ValueSource], most: int) -> tuple[dict[str, Any], int]:
    """For each name, a row for each draw, with the places of its values among the source's.

    With them comes the number of rows that a sample starts with at the ends of the ranges, where
    formulas most often fail.
    """
    sizes = [source.size for source in sources.values() for _ in range(source.count or 1)]
    if math.prod(sizes) > min(most, _EXHAUSTIVE) or len(sizes) > 30:
        state, draws = np.random.RandomState(0), min(most, _SAMPLED, _CELLS // len(sizes))
        ends = draws // 10
        return {name: _sampled(it, state, draws, ends) for name, it in sources.items()}, ends
    every = np.indices(sizes).reshape(len(sizes), -1).T
    cuts = np.cumsum([source.count or 1 for source in sources.values()])
    places = dict(zip(sources, np.split(every, cuts[:-1], axis=1), strict=True))
    kept = np.ones(len(every), bool)
    for name, source in sources.items():
        if source.distinct:
            kept &= np.diff(np.sort(places[name])).all(axis=1)
    return {name: rows[kept] for name, rows in places.items()}, 0


def _sampled(source: ValueSource, state: np.random.RandomState, draws: int, ends: int) -> Any:
    count = source.count or 1
    room = source.size - (count - 1) * source.distinct
    places = (state.random_sample((draws, count)) * room).astype(np.int64)
    places[:ends] = state.randint(0, 2, (ends, 1)) * (room - 1)
    if not source.distinct:
        return places
    apart = np.sort(places) + np.arange(count)
    return np.take_along_axis(apart, state.random_sample(places.shape).argsort(), axis=1)


def _numbers(source: ValueSource, places: Any) -> Any:
    if source.pick:
        numbers = np.array([float(Fraction(text)) for text in source.pick])[places]
    else:
        numbers = _sum(np.float64(Fraction(source.low)), places * float(source.gap))
    return np.sort(numbers) if source.sorted else numbers
