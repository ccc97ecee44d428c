"""Sums of squares and Lloyd's algorithm."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.outcomes import Budget, Outcomes, collect
from srmdrill.subjects.clustering.kernel.points import (
    Assignment,
    Center,
    Grouping,
    Lattice,
    Point,
    Weights,
    as_integers,
    dot,
    grouping_of,
    numbered_clusters,
)

_TIE_WORK = 1_000_000


class Round(Struct, frozen=True):
    """Every point goes to its nearest center."""

    lattice: Lattice
    whole_centers: tuple[Center, ...]
    assignment: Assignment
    tied: bool  # some point had two nearest centers

    @property
    def centers(self) -> tuple[Point, ...]:
        return _as_points(self.lattice, self.whole_centers)

    @property
    def distances(self) -> tuple[tuple[Fraction, ...], ...]:
        """Squared, from each point to each center."""
        return tuple(
            tuple(
                Fraction(
                    self.lattice.norm([x * count - s for x, s in zip(row, sums, strict=True)]),
                    count * count * self.lattice.denominator,
                )
                for sums, count in self.whole_centers
            )
            for row in self.lattice.rows
        )


class Run(Struct, frozen=True):
    """Most runs that a draw or a search tries are dropped, so the fractions come on demand."""

    lattice: Lattice
    rounds: tuple[Round, ...]
    assignment: Assignment
    whole_centroids: tuple[Center, ...]  # an empty cluster keeps its last center
    tied: bool = False
    converged: bool = False  # the last round changed nothing

    @property
    def grouping(self) -> Grouping:
        return grouping_of(self.assignment)

    @property
    def k(self) -> int:
        return len(self.whole_centroids)

    @property
    def centroids(self) -> tuple[Point, ...]:
        return _as_points(self.lattice, self.whole_centroids)

    @property
    def wcss(self) -> Fraction:
        return sum(map(self.lattice.sum_of_squares, self.grouping), Fraction(0))

    @property
    def emptied(self) -> bool:
        """Some round left a cluster with no points."""
        history = [self.assignment, *(step.assignment for step in self.rounds)]
        return any(len(set(labels)) < self.k for labels in history)


def lloyd(
    points: Sequence[Point],
    *,
    assignment: Sequence[int] | None = None,
    centers: Sequence[Point] | None = None,
    iterations: int | None = None,
    weights: Weights = None,
) -> Run:
    """Run from an assignment or from centers, to convergence or for at most `iterations` rounds.

    An equidistant point stays in its cluster, or else takes the lowest. A cluster that loses all
    its points keeps its center. With no iterations, given centers still take their nearest points.
    """
    return next(_runs(Lattice.of(points, weights), assignment, centers, iterations))


def tied_runs(
    points: Sequence[Point],
    *,
    assignment: Sequence[int] | None = None,
    centers: Sequence[Point] | None = None,
    iterations: int | None = None,
    weights: Weights = None,
) -> Outcomes[Run]:
    """A run for each final partition that equidistant points allow, `lloyd`'s first."""
    runs = _runs(Lattice.of(points, weights), assignment, centers, iterations)
    return collect(runs, lambda run: run.grouping)


def _runs(
    lattice: Lattice,
    assignment: Sequence[int] | None,
    centers: Sequence[Point] | None,
    iterations: int | None,
) -> Iterator[Run]:
    start = None if assignment is None else tuple(assignment)
    first = _first_centers(lattice, start, centers)
    if start is not None and iterations == 0:
        return iter([Run(lattice, (), start, first)])
    budget = Budget(_TIE_WORK)
    return budget.after_first(_search(lattice, start, first, iterations, budget))


def _search(
    lattice: Lattice,
    start: Assignment | None,
    first: tuple[Center, ...],
    iterations: int | None,
    budget: Budget,
) -> Iterator[Run]:
    # Depth first, by each point's preferred center, so that the plain run is the first to end.
    stack: list[tuple[tuple[Round, ...], Iterator[Round]]] = [((), _rounds(lattice, first, start))]
    seen = set()
    while stack:
        earlier, choices = stack[-1]
        if (last := next(choices, None)) is None:
            stack.pop()
            continue
        budget.spend(len(lattice.rows) * (len(first) + 4) + len(earlier))
        rounds = (*earlier, last)
        converged = last.assignment == (earlier[-1].assignment if earlier else start)
        centers = last.whole_centers
        means = centers if converged else _means(lattice, last.assignment, centers)
        if converged or (iterations is not None and len(rounds) >= iterations):
            tied = any(step.tied for step in rounds)
            yield Run(lattice, rounds[:iterations], last.assignment, means, tied, converged)
        elif (state := (last.assignment, means, iterations and len(rounds))) not in seen:
            seen.add(state)
            stack.append((rounds, _rounds(lattice, means, last.assignment)))


def _first_centers(
    lattice: Lattice, assignment: Assignment | None, centers: Sequence[Point] | None
) -> tuple[Center, ...]:
    size, columns = len(lattice.rows), len(lattice.weights)
    if assignment is None:
        if not centers or any(len(center) != columns for center in centers):
            raise InputError(f"Each center needs one coordinate for each column: {columns} here.")
        rows, count = as_integers(centers)
        return tuple((tuple(x * lattice.scale for x in row), count) for row in rows)
    if len(assignment) != size:
        raise InputError(f"The assignment has {len(assignment)} entries for {size} observations.")
    k = len(set(assignment))
    if set(assignment) != set(range(k)):
        raise InputError(f"The assignment must number its clusters from 1 to {k}, with no gaps.")
    return _means(lattice, assignment, [((), 0)] * k)


def _rounds(
    lattice: Lattice, centers: tuple[Center, ...], current: Assignment | None
) -> Iterator[Round]:
    # ‖x − c‖² less ‖x‖², over a common denominator, is linear in x.
    common = math.lcm(*[count for _, count in centers])
    planes = [
        (
            lattice.norm(sums) * (common // count) ** 2,
            [2 * common**2 // count * w * s for w, s in zip(lattice.weights, sums, strict=True)],
        )
        for sums, count in centers
    ]
    nearest = []
    for i, row in enumerate(lattice.rows):
        scores = [offset - dot(slope, row) for offset, slope in planes]
        least = min(scores)
        labels = [label for label, score in enumerate(scores) if score == least]
        if current and len(labels) > 1:
            labels.sort(key=current[i].__ne__)
        nearest.append(labels)
    tied = max(map(len, nearest)) > 1
    return (Round(lattice, centers, choice, tied) for choice in product(*nearest))


def _means(
    lattice: Lattice, assignment: Assignment, previous: Sequence[Center]
) -> tuple[Center, ...]:
    means = list(previous)
    for label, members in numbered_clusters(assignment).items():
        means[label] = lattice.center(members)
    return tuple(means)


def _as_points(lattice: Lattice, centers: tuple[Center, ...]) -> tuple[Point, ...]:
    return tuple(tuple(Fraction(s, count * lattice.scale) for s in sums) for sums, count in centers)
