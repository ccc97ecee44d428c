import os

import pytest

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel import branching, forest
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.points import standardizing_weights
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.ties import tied_partitions, tied_trees
from tests.subjects.clustering.kernel import naive
from tests.subjects.clustering.kernel.naive import (
    LINKAGES,
    SETTINGS,
    assert_lists,
    grid_points,
    points_of,
)

SEEDS = range(int(os.environ.get("SEEDS", 4)))


def check_against_brute_force(space, linkage, weights=None):
    size = space.size
    runs = list(naive.histories(size, naive.linkage_function(space, linkage, weights)))
    tree, trees = agglomerate(space, linkage), tied_trees(space, linkage)
    assert naive.steps(tree) == runs[0]
    assert tree.tied == (len(runs) > 1)
    assert [naive.steps(found) for found in trees.found] == runs[:100]
    assert trees.capped == (len(runs) > 100)
    for k in range(1, size + 1):
        outcomes = tied_partitions(space, linkage, k=k, tree=tree)
        assert outcomes.found[0] == tree.cut_to(k)
        assert_lists(outcomes, {naive.after(size, run[: size - k]) for run in runs})
    for height in {height for run in runs for _, _, height in run}:
        cuts = []
        for run in runs:
            kept = [step for step in run if step[2] <= height]
            cuts.append(naive.after(size, kept) if kept == run[: len(kept)] else None)
        if cuts[0] is None:
            with pytest.raises(InputError, match="inversion"):
                tied_partitions(space, linkage, height=height)
        else:
            outcomes = tied_partitions(space, linkage, height=height, tree=tree)
            assert outcomes.found[0] == cuts[0]
            assert_lists(outcomes, set(cuts) - {None})


@pytest.mark.parametrize(("linkage", "metric", "standardize"), SETTINGS)
@pytest.mark.parametrize("gap", [0, 10**20])
def test_arrays_find_what_lists_do(monkeypatch, linkage, metric, standardize, gap):
    points = [(x + i % 2 * gap, y, z + 9) for i, (x, y, z) in enumerate(grid_points(1, 14, 3, 3))]

    def solved():
        space = Space.of_points(points, metric, standardize)
        return naive.steps(agglomerate(space, linkage)), tied_partitions(space, linkage, k=4)

    expected = solved()
    monkeypatch.setattr(forest, "_ARRAY_ROWS", 0)
    monkeypatch.setattr("srmdrill.subjects.clustering.kernel.space._BULK_ROWS", 0)
    assert solved() == expected


@pytest.mark.parametrize(("linkage", "metric", "standardize"), SETTINGS)
def test_points_against_brute_force(linkage, metric, standardize):
    for seed in SEEDS:
        columns = 4 if metric == "correlation" else 1 + seed % 3
        points = grid_points(seed, 7, columns, 7 if columns == 1 else 4)
        weights = standardizing_weights(points) if standardize else None
        check_against_brute_force(Space.of_points(points, metric, standardize), linkage, weights)


@pytest.mark.parametrize("linkage", LINKAGES[1:])
def test_scattered_ties_against_brute_force(linkage):
    for seed in SEEDS:
        check_against_brute_force(Space.of_points(grid_points(seed, 11, 2, 7)), linkage)


@pytest.mark.parametrize("linkage", LINKAGES[:3])
def test_matrices_against_brute_force(linkage):
    for seed in SEEDS:
        check_against_brute_force(Space.of_matrix(naive.table(seed, 6, 4)), linkage)


def test_the_bridge_may_join_either_pair():
    space = Space.of_points(points_of((0, 0), (0, 1), (3, 0), (3, 1), ("1.5", "0.5")))
    assert tied_partitions(space, "complete", height=2).found == (
        ((0, 1, 4), (2, 3)),
        ((0, 1), (2, 3, 4)),
    )


def test_decimals_do_not_hide_a_tie():
    space = Space.of_points(points_of("0.1", "0.2", "0.3"))
    assert tied_partitions(space, "complete", k=2).found == (((0, 1), (2,)), ((0,), (1, 2)))


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize(
    ("rows", "k"),
    [
        pytest.param([(i % 7 + i // 49 * 99, i // 7 % 7) for i in range(147)], 3, id="far grids"),
        pytest.param([(i % 3, (i % 3) ** 2) for i in range(150)], 2, id="duplicates"),
        pytest.param([(i // 2 * 13 + i % 2 * 6, 0) for i in range(40)], 20, id="disjoint pairs"),
    ],
)
def test_harmless_ties_leave_a_complete_list(rows, k, linkage):
    outcomes = tied_partitions(Space.of_points(points_of(*rows)), linkage, k=k)
    assert (len(outcomes.found), outcomes.capped) == (1, False)


def test_a_chain_breaks_at_any_link():
    outcomes = tied_partitions(Space.of_points(points_of(*range(90))), "single", k=2)
    assert_lists(outcomes, {(tuple(range(i)), tuple(range(i, 90))) for i in range(1, 90)})


@pytest.mark.parametrize("linkage", LINKAGES)
def test_equal_points_reach_the_cap(linkage):
    outcomes = tied_partitions(Space.of_points(points_of(*[(1, 2)] * 30)), linkage, k=3)
    assert (len(set(outcomes.found)), outcomes.capped) == (100, True)


def test_a_search_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(branching, "_TIE_WORK", 0)
    outcomes = tied_partitions(Space.of_points(points_of(0, 2, 4, 7)), "complete", k=2)
    assert (outcomes.found, outcomes.capped) == ((((0, 1), (2, 3)),), True)
