from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from sklearn.datasets import load_iris

from srmdrill.subjects.clustering.kernel import exhaustive
from srmdrill.subjects.clustering.kernel.optimum import TooHard, best_of_starts, optimal
from srmdrill.subjects.clustering.kernel.points import standardizing_weights, wcss
from tests.subjects.clustering.kernel import naive
from tests.subjects.clustering.kernel.naive import (
    assert_lists,
    decimal_points,
    grid_points,
    points_of,
)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("work", [0, 10**6], ids=["subsets", "branch and bound"])
def test_all_optima_against_brute_force(monkeypatch, work, seed):
    monkeypatch.setattr(exhaustive, "_WORK", work)
    points = grid_points(seed, 7, 1 + seed % 3, 8 if seed % 6 == 0 else 3)
    weights = standardizing_weights(points) if seed % 4 == 1 else None
    scatter = cache(lambda cluster: naive.scatter(points, cluster, weights))
    for k in range(1, 8):
        costs = {tuple(sorted(p)): sum(map(scatter, p)) for p in naive.partitions(range(7), k)}
        least = min(costs.values())
        assert_lists(optimal(points, k, weights), {p for p in costs if costs[p] == least})


@pytest.mark.parametrize("k", range(2, 14))
def test_the_line_agrees_with_the_search(k):
    values = [*range(12), 13, 15]
    line, slope = optimal(points_of(*values), k), optimal(points_of(*[(x, x) for x in values]), k)
    assert set(line.found) == set(slope.found)


def test_an_outlier_gets_its_own_cluster():
    assert optimal(points_of(0, 1, 2, 3, 4, 5, 20), 2).found == (((0, 1, 2, 3, 4, 5), (6,)),)


def test_a_long_line():
    (grouping,) = optimal(points_of(*[i % 500 for i in range(1000)]), 5).found
    assert grouping[1] == (*range(100, 200), *range(600, 700))


def test_the_most_symmetric_input_reaches_the_cap():
    outcomes = optimal(points_of(*np.eye(14, dtype=int).tolist()), 5)
    assert (len(outcomes.found), outcomes.capped) == (100, True)


def test_iris_is_too_hard_to_prove_but_starts_find_its_published_optimum():
    points = points_of(*load_iris().data.astype(str).tolist())
    with pytest.raises(TooHard):
        optimal(points, 3)
    assert round(best_of_starts(points, 3).wcss, 4) == Fraction("78.8514")


@pytest.mark.parametrize("k", [2, 4, 12])
def test_starts_find_a_small_optimum_in_any_row_order(k):
    points = decimal_points(k, 12, 2)
    least = wcss(points, optimal(points, k).found[0])
    assert best_of_starts(points, k).wcss == best_of_starts(points[::-1], k).wcss == least
