import os
import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.sparse.csgraph import minimum_spanning_tree

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.divisive import diana, splinter, tied_diana_partitions
from srmdrill.subjects.clustering.kernel.graph import (
    Edge,
    graph_tree,
    spanning_tree,
    tied_graph_partitions,
)
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.surds import total
from tests.subjects.clustering.kernel import naive
from tests.subjects.clustering.kernel.naive import assert_lists, grid_points, points_of

SEEDS = range(int(os.environ.get("SEEDS", 6)))


def test_kaufman_and_rousseeuws_example():
    rows = [(0, 2, 6, 10, 9), (2, 0, 5, 9, 8), (6, 5, 0, 4, 5), (10, 9, 4, 0, 3), (9, 8, 5, 3, 0)]
    space = Space.of_matrix(points_of(*rows))
    split = splinter(space, (0, 1, 2, 3, 4))
    assert (split.first, split.grouping, split.tied) == (0, ((0, 1), (2, 3, 4)), False)
    assert [4 * average for average in split.averages.values()] == [27, 24, 20, 26, 25]
    assert [3 * gain for gain in split.rounds[0].gains.values()] == [16, -4, -14, -11]
    assert [move.mover for move in split.rounds] == [1, None]
    assert [merge.height for merge in diana(space).merges] == [2, 3, 5, 10]


def all_splits(space, moved, rest):
    def average(i, side):
        return total([space.distance(i, j) for j in side], len(set(side) - {i}) or 1)

    gains = {i: average(i, rest) - average(i, moved) for i in rest}
    best = max(gains.values())
    if len(rest) == 1 or (moved and best <= 0):
        yield tuple(sorted(moved)), rest
        return
    for i in rest:
        if gains[i] == best:
            yield from all_splits(space, (*moved, i), tuple(j for j in rest if j != i))


def all_states(space):
    """Each partition on the way down, with its greatest diameter. The first found are default."""
    states = {}

    def descend(grouping):
        widths = {c: max(space.distance(i, j) for i in c for j in c) for c in grouping}
        states[grouping] = max(widths.values())
        for cluster in grouping:
            if len(cluster) > 1 and widths[cluster] == states[grouping]:
                for halves in all_splits(space, (), cluster):
                    smaller = tuple(sorted({*grouping, *halves} - {cluster}))
                    parents.setdefault(smaller, set()).add(grouping)
                    if smaller not in states:
                        descend(smaller)

    parents = {}
    descend((tuple(range(space.size)),))
    return states, parents


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "correlation"])
def test_diana_against_brute_force(metric, standardize):
    for seed in SEEDS:
        points = grid_points(seed, 7, 4 if metric == "correlation" else 2, 3)
        space = Space.of_points(points, metric, standardize)
        tree = diana(space)
        states, parents = all_states(space)
        default = list(states)[:7]
        assert [tree.cut_to(k) for k in range(1, 8)] == default
        assert [m.height for m in reversed(tree.merges)] == [states[g] for g in default[:6]]
        assert tree.tied or len(states) == 7
        for k in range(1, 8):
            outcomes = tied_diana_partitions(space, k=k, tree=tree)
            assert outcomes.found[0] == default[k - 1]
            assert_lists(outcomes, {g for g in states if len(g) == k})
        for height in set(states.values()):
            cuts = {
                g
                for g, width in states.items()
                if width <= height and (len(g) == 1 or any(states[p] > height for p in parents[g]))
            }
            assert_lists(tied_diana_partitions(space, height=height, tree=tree), cuts)


@pytest.mark.parametrize("seed", SEEDS)
def test_graphs_against_scipy_and_brute_force(seed):
    rng = random.Random(seed)
    pairs = {(rng.randrange(i), i) for i in range(1, 7)}
    pairs |= set(rng.sample(list(combinations(range(7), 2)), 5))
    weights = {pair: rng.randint(1, 4) for pair in sorted(pairs)}
    edges = [Edge(b, a, Fraction(weight)) for (a, b), weight in weights.items()]
    dense = np.array([[weights.get((i, j), 0) for j in range(7)] for i in range(7)])
    taken = [edge.weight for edge in spanning_tree(7, edges)]
    assert taken == sorted(minimum_spanning_tree(dense).data)

    def between(a, b):
        return min(weights.get((min(i, j), max(i, j)), 99) for i in a for j in b)

    runs = list(naive.histories(7, between))
    tree = graph_tree(7, edges)
    assert naive.steps(tree) in runs
    assert tree.tied == (len(runs) > 1)
    for k in range(1, 8):
        outcomes = tied_graph_partitions(7, edges, k=k)
        assert_lists(outcomes, {naive.after(7, run[: 7 - k]) for run in runs})


def test_a_disconnected_graph_is_refused():
    with pytest.raises(InputError, match="not connected"):
        graph_tree(4, [Edge(0, 1, 1), Edge(2, 3, 1)])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("seed", [0, 1, 3, 4, 5])
@pytest.mark.parametrize("step", [1, 10**9, Fraction(1, 10**40)])
def test_groups_too_far_apart_for_floats_give_the_exact_trees(metric, seed, step):
    near = grid_points(seed, 7, 2, 3)
    points = [(x * step + row % 3 * 10**20, y * step) for row, (x, y) in enumerate(near)]
    space = Space.of_points(points, metric, standardize=metric == "manhattan")
    assert space.fine_bits
    tree = diana(space)
    assert [tree.cut_to(k) for k in range(1, 8)] == list(all_states(space)[0])[:7]

    def average(a, b):
        return total([space.distance(i, j) for i in a for j in b], len(a) * len(b))

    runs, tree = list(naive.histories(7, average)), agglomerate(space, "average")
    assert (naive.steps(tree) in runs, tree.tied) == (True, len(runs) > 1)
    assert [m.value for m in tree.merges] == pytest.approx(
        [float(m.height) for m in tree.merges], rel=1e-13
    )
