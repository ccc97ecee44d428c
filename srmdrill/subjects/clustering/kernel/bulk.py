"""Distance tables for many rows at once, with numpy, as accurate as those made pair by pair."""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial, reduce
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from srmdrill.subjects.clustering.kernel.metrics import Correlation, Euclidean, Manhattan, Ruler
from srmdrill.subjects.clustering.kernel.points import Lattice

Array: TypeAlias = NDArray[Any]
Band: TypeAlias = tuple[slice, slice]

# Integers are cut into limbs of this many bits, whose differences a float holds exactly.
_LIMB = 50
# Estimates that agree to this many bits are ranked exactly.
_FLOAT_BITS = 36
_FINE_BITS = 400
_BAND = 48


class KeyArray:
    """What `forest.KeyLists` does, a row at a time."""

    def __init__(
        self, start: Sequence[Sequence[Any]], merged: Callable[..., Array], kind: type
    ) -> None:
        self.table: Array = np.zeros((2 * len(start), 2 * len(start)), kind)
        for i, row in enumerate(start):
            self.table[i, :i] = self.table[:i, i] = np.array(row[:i], kind)
        self.sizes = np.ones(len(self.table), int)
        self.merged = merged
        self.key: Callable[[int, int], Any] = self.table.item

    def earlier(self, row: int) -> Sequence[int]:
        return _order(self.table[row, :row]).data

    def add(self, new: int, a: int, b: int, others: list[int]) -> Sequence[int]:
        table, sizes, at = self.table, self.sizes, np.fromiter(others, int, len(others))
        m, n = sizes.item(a), sizes.item(b)
        keys = self.merged(table[a][at], table[b][at], self.key(a, b), m, n, sizes[at])
        table[new][at] = table[:, new][at] = keys
        sizes[new] = m + n
        return at[_order(keys)].data


def rows_of(table: Array) -> list[Sequence[Any]]:
    """Rows that read as Python's numbers, without making a million of them first."""
    return list(table.tolist()) if table.dtype == object else [row.data for row in table]


def estimates(ruler: Ruler) -> Array:
    if isinstance(ruler, Correlation):
        return _correlation_distances(ruler)
    assert isinstance(ruler, Euclidean | Manhattan)
    steps = [math.sqrt(weight / ruler.lattice.denominator) for weight in ruler.lattice.weights]
    if isinstance(ruler, Manhattan):
        return _sum_of_powers(ruler.rows, steps, 1)
    return np.asarray(np.sqrt(_sum_of_powers(ruler.rows, steps, 2)))


def keys(ruler: Ruler, estimates: Callable[[], Sequence[Sequence[float]]]) -> Array:
    """Integers in the exact order of the distances."""
    if isinstance(ruler, Manhattan) and ruler.unit:
        rows, columns = np.tril_indices(len(ruler.rows))
        ((_, sums),) = _sums_by_weight(ruler, rows, columns)
        return _symmetric(len(ruler.rows), rows, columns, sums)
    if isinstance(ruler, Euclidean):
        common = math.gcd(*ruler.lattice.weights)
        weights = [weight // common for weight in ruler.lattice.weights]
        ranges = [max(feature) - min(feature) for feature in zip(*ruler.rows, strict=True)]
        if sum(w * r * r for w, r in zip(weights, ranges, strict=True)) < 2**40:
            squares = _sum_of_powers(ruler.rows, np.sqrt(weights).tolist(), 2)
            return np.asarray(np.rint(squares), int)
    return ranked(ruler, estimates(), _FLOAT_BITS)


def fine_sums(ruler: Manhattan, bits: int) -> Array:
    rows, columns = np.tril_indices(len(ruler.rows))
    return _symmetric(len(ruler.rows), rows, columns, _fine_sums(ruler, bits, rows, columns))


def long_squares(lattice: Lattice) -> Array:
    """Every Euclidean key, as ‖x‖² + ‖y‖² − 2x·y, by long multiplication in base 2¹⁶."""
    points = np.array(lattice.rows, object)
    points -= points.min(axis=0)
    weighted = points * np.array(lattice.weights, object)
    lengths = (points * weighted).sum(axis=1)
    width = (2 * lengths.max()).bit_length() // 16 + 1
    left, right = _digits(points, width // 2 + 1), _digits(weighted, width)
    factors, ones = [], np.ones(len(points))  # whose product gives each place, before carrying
    for place, end in enumerate(_digits(lengths, width)):
        both = [(x, -2 * y) for x, y in zip(left, right[place::-1], strict=False) if y.any()]
        factors.append([*map(np.column_stack, zip((end, ones), (ones, end), *both, strict=True))])
    table = np.empty((len(points), len(points)), object)
    for band in _bands(len(points)):
        carry = np.zeros(table[band].shape, int)
        digits = np.empty((*carry.shape, width), ">u2")
        for place, (xs, ys) in enumerate(factors):
            carry += (xs[band[0]] @ ys[band[1]].T).astype(int)
            digits[..., -1 - place] = carry
            carry >>= 16
        squares = map(int.from_bytes, digits.view(f"V{2 * width}").ravel().tolist())
        table[band] = table.T[band] = np.fromiter(squares, object).reshape(carry.shape)
    return table


def _digits(values: Array, count: int) -> list[Array]:
    """From the lowest up. Floats add a million of their products exactly."""
    return [(values >> 16 * place & 0xFFFF).astype(float) for place in range(count)]


def _limbs(rows: Sequence[Sequence[int]]) -> Iterator[list[Array]]:
    """For each column, its limbs from the highest down."""
    for column in zip(*rows, strict=True):
        low = min(column)
        yield [
            np.array([(x - low) >> shift & (2**_LIMB - 1) for x in column], float)
            for shift in reversed(range(0, (max(column) - low).bit_length() or 1, _LIMB))
        ]


def _bands(size: int) -> Iterator[Band]:
    """The lower triangle, in parts that are small enough for the processor's cache."""
    return (np.s_[top : top + _BAND, : top + _BAND] for top in range(0, size, _BAND))


def _gaps(limb: Array, band: Band) -> Array:
    return np.subtract.outer(limb[band[0]], limb[band[1]])


def _differences(limbs: list[Array], band: Band) -> Array:
    """Exact until they are large, so nothing cancels."""
    table = _gaps(limbs[0], band)
    for limb in limbs[1:]:
        table *= 2.0**_LIMB
        table += _gaps(limb, band)
    return table


def _sum_of_powers(rows: Sequence[Sequence[int]], steps: Sequence[float], power: int) -> Array:
    table = np.zeros((len(rows), len(rows)))
    for band, (limbs, step) in product(_bands(len(rows)), zip(_limbs(rows), steps, strict=True)):
        gaps = _differences(limbs, band)
        gaps *= step
        table[band] += np.square(gaps, gaps) if power == 2 else np.abs(gaps, gaps)
    return np.asarray(np.maximum(table, table.T))


def _correlation_distances(ruler: Correlation) -> Array:
    """1 − r is half the squared distance between profiles of length 1."""
    bits = 2 * _LIMB - 2
    directions = [
        [math.isqrt((x * x << 2 * bits) // norm) * (1 if x > 0 else -1) for x in profile]
        for profile, norm in zip(ruler.rows, ruler.norms, strict=True)
    ]
    table = _sum_of_powers(directions, [2.0**-bits] * len(directions[0]), 2) / 2
    beyond_those_bits = (table < 1e-26) & np.less.outer(ruler.twins, ruler.twins)
    for i, j in np.argwhere(beyond_those_bits).tolist():
        table[i, j] = table[j, i] = ruler.estimate(i, j)
    return table


def ranked(ruler: Ruler, table: Sequence[Sequence[Any]], bits: int) -> Array:
    """By a table good to `bits` bits, then by dearer measures where pairs still share a rank."""
    rows, columns = np.tril_indices(len(table))
    twins = np.array(ruler.twins)
    is_first = twins == np.arange(len(twins))
    rows, columns = (side[is_first[rows] & is_first[columns]] for side in (rows, columns))
    ranks = np.zeros(len(rows), int)
    values = np.array(table, float if isinstance(table[0][0], float) else object)[rows, columns]
    _refine(ranks, np.arange(len(ranks)), values, partial(_agree, bits))
    doubtful = _sharing(ranks, np.flatnonzero(values))
    # Pairs with one signature are equally far apart, so one of them speaks for all.
    speakers: dict[Hashable, int] = {}
    signatures = _signatures(ruler, rows[doubtful], columns[doubtful])
    speaker_of = list(map(speakers.setdefault, signatures, doubtful.tolist()))
    places = _sharing(ranks, np.array([*speakers.values()], int))
    if isinstance(ruler, Manhattan):  # sums of roots are slow, and long integers part most of them
        fine = _fine_sums(ruler, _FINE_BITS, rows[places], columns[places])
        _refine(ranks, places, fine, partial(_agree, _FINE_BITS - 2))
        places = _sharing(ranks, places)
    if isinstance(ruler, Euclidean):
        exact = _fine_sums(ruler, 0, rows[places], columns[places])
    else:
        exact = np.fromiter(map(ruler.key, rows[places], columns[places]), object)
    _refine(ranks, places, exact, np.equal)
    ranks[doubtful] = ranks[speaker_of]
    return np.asarray(_symmetric(len(table), rows, columns, ranks)[np.ix_(twins, twins)])


def _refine(
    ranks: Array, places: Array, values: Array, is_close: Callable[[Array, Array], Array]
) -> None:
    """Spread out the ranks that these places share. A run of close values keeps one rank."""
    order = _order(values)
    places, values = places[order], values[order]
    starts = np.arange(len(places))
    starts[1:][is_close(values[:-1], values[1:])] = 0
    shared = ranks[places]
    ranks[places] += np.maximum.accumulate(starts) - shared.searchsorted(shared)


def _agree(bits: int, low: Array, high: Array) -> Array:
    return high - low <= (high >> bits if high.dtype == object else high * 2.0**-bits)


def _sharing(ranks: Array, places: Array) -> Array:
    return np.asarray(places[np.bincount(ranks[places])[ranks[places]] > 1])


def _symmetric(size: int, rows: Array, columns: Array, values: Array) -> Array:
    table = np.zeros((size, size), values.dtype)
    table[rows, columns] = table[columns, rows] = values
    return table


def _signatures(ruler: Ruler, rows: Array, columns: Array) -> Iterator[Hashable]:
    if isinstance(ruler, Correlation):
        if max(ruler.norms) >= 2**_LIMB:
            return map(ruler.signature, rows.tolist(), columns.tolist())
        profiles, norms = np.array(ruler.rows, float), np.array(ruler.norms)
        words = [(profiles @ profiles.T)[rows, columns], norms[rows], norms[columns]]
    else:
        assert isinstance(ruler, Euclidean | Manhattan)
        words, room = [], 0
        for _, sums in _sums_by_weight(ruler, rows, columns):  # as many to a word as fit
            bound = int(sums.max(initial=0)) + 1
            if room < bound:
                words.append(sums.astype(np.result_type(sums, int)))
                room = 2**62
            else:
                words[-1] = words[-1] * bound + sums
            room //= bound
    return zip(*[word.tolist() for word in words], strict=True)


def _fine_sums(ruler: Euclidean | Manhattan, bits: int, rows: Array, columns: Array) -> Array:
    """For these pairs, Euclidean's `key`, or Manhattan's distance in integers, to `bits` bits."""
    table = np.zeros(len(rows), object)
    for weight, sums in _sums_by_weight(ruler, rows, columns):
        factor = weight if isinstance(ruler, Euclidean) else math.isqrt(weight << 2 * bits)
        table += sums.astype(object) * factor
    return table


def _sums_by_weight(
    ruler: Euclidean | Manhattan, rows: Array, columns: Array
) -> Iterator[tuple[int, Array]]:
    """Each weight, with the pairs' gaps or their squares, added over the features that have it."""
    power = 2 if isinstance(ruler, Euclidean) else 1
    features: dict[int, list[Array]] = {}
    for weight, feature in zip(ruler.lattice.weights, np.array(ruler.rows, object).T, strict=True):
        features.setdefault(weight, []).append(feature - feature.min())
    for weight, alike in features.items():
        kind = np.min_scalar_type(-1 - sum(feature.max() ** power for feature in alike))
        gaps = (feature[rows] - feature[columns] for feature in np.array(alike, kind))
        yield weight, reduce(np.add, (gap * gap if power == 2 else abs(gap) for gap in gaps))


def _order(values: Array) -> Array:
    """A stable argsort. Python sorts its own numbers in half of numpy's time."""
    if values.dtype != object:
        return values.argsort(kind="stable")
    return np.array(sorted(range(len(values)), key=values.tolist().__getitem__), int)
