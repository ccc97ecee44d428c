"""Good starts for k-means on data too large to search. Floats only suggest; exact runs decide."""

import numpy as np

from srmdrill.subjects.clustering.kernel.bulk import Array
from srmdrill.subjects.clustering.kernel.points import (
    Assignment,
    Lattice,
    assignment_of,
    grouping_of,
)

_MOST_STARTS = 100
_MOST_ROUNDS = 100
_CLOSE = 1e-11  # of the greatest squared length
_GOLDEN = (5**0.5 - 1) / 2


def promising_assignments(lattice: Lattice, k: int) -> list[Assignment]:
    """The best few ends of k-means++ runs, each with k non-empty clusters."""
    data = _coordinates(lattice)
    # Sorted rows make the result independent of the order that they came in.
    order = np.lexsort(data.T)
    data = data[order]
    ends: dict[Assignment, float] = {}
    for start in range(max(3, min(_MOST_STARTS, 300_000 // (len(data) * k)))):
        labels, cost = _descend(data, _spread_centers(data, k, start))
        ends[assignment_of(grouping_of(labels[order.argsort()].tolist()))] = cost
    least = min(ends.values())
    return [end for end in sorted(ends, key=ends.__getitem__)[:3] if ends[end] <= least * 1.000001]


def _coordinates(lattice: Lattice) -> Array:
    """Weighted floats about the mean, which is taken off exactly so that no digits cancel."""
    size = len(lattice.rows)
    centered = np.array(lattice.rows, object) * size - np.array(lattice.sums(range(size)), object)
    factors = np.sqrt([weight / lattice.denominator for weight in lattice.weights]) / size
    return np.asarray(centered.astype(float) * factors)


def _spread_centers(data: Array, k: int, start: int) -> Array:
    """k-means++, with an evenly spread sequence in place of random numbers."""
    nearest = np.full(len(data), np.inf)
    chosen = []
    for step in range(k):
        odds = np.cumsum(nearest if step else np.ones(len(data)))
        fraction = (start + 1) * (_GOLDEN + step) ** 0.5 % 1
        chosen.append(data[np.searchsorted(odds, fraction * odds[-1])])
        nearest = np.minimum(nearest, ((data - chosen[-1]) ** 2).sum(axis=1))
    return np.array(chosen)


def _descend(data: Array, centers: Array) -> tuple[Array, float]:
    k = len(centers)
    labels, reach = np.full(len(data), -1), float(np.einsum("ij,ij->i", data, data).max())
    for _ in range(_MOST_ROUNDS):
        previous = labels
        labels = _nearest(data, centers, reach)
        counts = np.bincount(labels, minlength=k)
        for empty in np.flatnonzero(counts == 0):  # takes the worst-placed point that can be spared
            misfit = np.where(counts[labels] > 1, ((data - centers[labels]) ** 2).sum(axis=1), -1)
            labels[misfit.argmax()] = empty
            counts = np.bincount(labels, minlength=k)
        clusters = np.split(data[labels.argsort(kind="stable")], counts.cumsum()[:-1])
        centers = np.array([rows.sum(axis=0) / len(rows) for rows in clusters], order="F")
        if (labels == previous).all():
            break
    return labels, float(((data - centers[labels]) ** 2).sum())


def _nearest(data: Array, centers: Array, reach: float) -> Array:
    """A matrix product rounds differently on each machine, so einsum decides the close calls."""
    squares = (centers**2).sum(axis=1)
    scores = squares[:, None] - 2 * centers @ data.T
    labels: Array = scores.argmin(axis=0)
    close = (scores <= scores.min(axis=0) + _CLOSE * reach).sum(axis=0) > 1
    labels[close] = (squares - 2 * np.einsum("ij,kj->ik", data[close], centers)).argmin(axis=1)
    return labels
