import random
from fractions import Fraction
from itertools import product

import pytest

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.lloyd import lloyd, tied_runs
from srmdrill.subjects.clustering.kernel.points import (
    grouping_of,
    pairwise_variation,
    standardizing_weights,
    sum_of_squares,
)
from tests.subjects.clustering.kernel import naive
from tests.subjects.clustering.kernel.naive import grid_points, points_of


def test_islr_exercise():
    points = points_of((1, 4), (1, 3), (0, 4), (5, 1), (6, 2), (4, 0))
    run = lloyd(points, assignment=(0, 0, 1, 1, 0, 1))
    assert run.assignment == (0, 0, 0, 1, 1, 1)
    assert list(run.centroids) == points_of(("2/3", "11/3"), (5, 1))
    assert (run.wcss, run.converged, run.tied, len(run.rounds)) == (Fraction(16, 3), True, False, 2)


def test_soa_sample_question():
    points = points_of((1, 3), (0, 4), (6, 2), (5, 2), (1, 6))
    run = lloyd(points, assignment=(0, 0, 0, 1, 1), iterations=0)
    assert (run.wcss, run.rounds, run.converged) == (Fraction(116, 3), (), False)
    assert pairwise_variation(points[:3]) + pairwise_variation(points[3:]) == 2 * run.wcss
    assert sum_of_squares(points[3:]) == 16


def moved(points, labels, centers):
    groups = [[p for p, c in zip(points, labels, strict=True) if c == j] for j in range(3)]
    return tuple(naive.center(g) if g else old for g, old in zip(groups, centers, strict=True))


@pytest.mark.parametrize("seed", range(40))
def test_rounds_and_ties_follow_the_definition(seed):
    points = [(x / 2, y) for x, y in grid_points(seed, 7)]
    weights = standardizing_weights(points) if seed % 2 else None
    start = tuple((x + Fraction(seed % 3, 4), y) for x, y in random.Random(seed).sample(points, 3))

    def distances(centers):
        return tuple(tuple(naive.square(p, c, weights) for c in centers) for p in points)

    def nearest(centers):
        return [[j for j in range(3) if row[j] == min(row)] for row in distances(centers)]

    run = lloyd(points, centers=start, weights=weights)
    centers, labels = start, [None] * 7
    for step in run.rounds:
        options = nearest(centers)
        labels = tuple(c if c in o else o[0] for c, o in zip(labels, options, strict=True))
        assert (step.centers, step.distances) == (centers, distances(centers))
        assert (step.assignment, step.tied) == (labels, any(len(o) > 1 for o in options))
        centers = moved(points, labels, centers)
    assert run.converged and run.rounds[-2].assignment == run.assignment
    assert run.centroids == centers
    assert run.wcss == sum(naive.scatter(points, c, weights) for c in run.grouping)

    states, ends = [(None, start)], set()
    for labels, centers in states:
        for choice in product(*nearest(centers)):
            if choice == labels:
                ends.add(grouping_of(choice))
            elif (state := (choice, moved(points, choice, centers))) not in states:
                states.append(state)
    outcomes = tied_runs(points, centers=start, weights=weights)
    assert outcomes.found[0] == run
    assert ({end.grouping for end in outcomes.found}, outcomes.capped) == (ends, False)


def test_an_equidistant_point_stays():
    run = lloyd(points_of(0, 2, 6), assignment=(0, 1, 1))
    assert (run.assignment, run.tied) == ((0, 1, 1), True)


@pytest.mark.parametrize("iterations", [0, 1])
def test_stopping_early_from_centers(iterations):
    runs = tied_runs(points_of(0, 3, 6, 7), centers=points_of(0, 6), iterations=iterations).found
    assert [run.assignment for run in runs] == [(0, 0, 1, 1), (0, 1, 1, 1)]
    assert all(run.tied and not run.converged and len(run.rounds) == iterations for run in runs)


def test_an_empty_cluster_keeps_its_center():
    run = lloyd(points_of(0, 2), centers=points_of(0, 50))
    assert (run.emptied, list(run.centroids), run.wcss) == (True, points_of(1, 50), 2)


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ({"assignment": (0, 1)}, "2 entries for 3"),
        ({"assignment": (0, 2, 2)}, "no gaps"),
        ({"centers": points_of((0, 1))}, "coordinate"),
    ],
)
def test_bad_starts(start, cause):
    with pytest.raises(InputError, match=cause):
        lloyd(points_of(0, 1, 2), **start)
