"""The bank's true statements that are theorems, each checked on seeded random data."""

import random
from fractions import Fraction
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.lloyd import lloyd
from srmdrill.subjects.clustering.kernel.optimum import optimal
from srmdrill.subjects.clustering.kernel.points import (
    assignment_of,
    grouping_of,
    mean,
    pairwise_variation,
    squared_distance,
    sum_of_squares,
    wcss,
)
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.working.finished_tree import dendrogram
from tests.subjects.concepts import oracle

SIZE = 7
MONOTONE = ("single", "complete", "average")
GROUPINGS = [((0, 1, 2), (3, 4), (5, 6)), ((0,), (1, 2, 3, 4, 5), (6,))]
STARTS = [assignment_of(grouping) for grouping in GROUPINGS]


def random_points(width, size=SIZE):
    """Twenty sets, on a grid so fine that none has a tie."""
    source = random.Random(width)
    return [
        [tuple(Fraction(source.randrange(10**5)) for _ in range(width)) for _ in range(size)]
        for _ in range(20)
    ]


LINES, PLANES, SPACES = map(random_points, (1, 2, 3))
ANY = LINES + PLANES + SPACES


def tree(points, linkage):
    return agglomerate(Space.of_points(points), linkage)


def order(tree):
    return [merge.members for merge in tree.merges]


def squared_matrix(points):
    return Space.of_matrix([[squared_distance(a, b) for b in points] for a in points])


def runs():
    return [(each, start, lloyd(each, assignment=start)) for each in ANY for start in STARTS]


def history(start, run):
    return [grouping_of(each) for each in (start, *(step.assignment for step in run.rounds))]


def test_mean_is_the_best_center():
    for center, *points in ANY:
        excess = len(points) * squared_distance(mean(points), center)
        assert sum(squared_distance(x, center) for x in points) == sum_of_squares(points) + excess


def test_pairwise_variation_is_twice_wcss():
    for points in ANY:
        assert pairwise_variation(points) == 2 * sum_of_squares(points)


def test_singleton_adds_nothing():
    for points in ANY:
        assert wcss(points, ((0,), tuple(range(1, SIZE)))) == sum_of_squares(points[1:])
        assert wcss(points, grouping_of(range(SIZE))) == 0


def test_within_and_between_add_to_total():
    for points, grouping in product(ANY, [*GROUPINGS, (tuple(range(SIZE)),)]):
        center = mean(points)
        between = sum(
            len(cluster) * squared_distance(mean([points[i] for i in cluster]), center)
            for cluster in grouping
        )
        assert wcss(points, grouping) + between == sum(squared_distance(x, center) for x in points)


def test_best_clusters_on_a_line_are_runs():
    for points, k in product(LINES, (2, 3)):
        for cluster in oracle.cut(oracle.array(sorted(points)), "k-means", k):
            assert cluster == tuple(range(cluster[0], cluster[-1] + 1))


def test_shifting_keeps_wcss():
    for points, grouping in product(ANY, GROUPINGS):
        assert wcss([(x + 100, *rest) for x, *rest in points], grouping) == wcss(points, grouping)


def test_pooling_never_lowers_wcss():
    for points, (a, b, c) in product(ANY, GROUPINGS):
        assert wcss(points, (a + b, c)) >= wcss(points, (a, b, c))


def test_iterations_never_raise_wcss():
    for points, start, run in runs():
        totals = [wcss(points, grouping) for grouping in history(start, run)]
        assert totals == sorted(totals, reverse=True)


def test_no_partition_comes_up_twice():
    for _, start, run in runs():
        *visited, _ = history(start, run)
        assert run.converged and len(set(visited)) == len(visited)


def test_a_start_fixes_the_run():
    for points, start, run in runs():
        if not run.emptied:
            again = oracle.run(oracle.array(points), [number + 1 for number in start])
            assert tuple(sorted(again[-1])) == run.grouping


def test_the_optimum_is_a_fixed_point():
    for points in ANY:
        best = optimal(points, 3).found[0]
        assert lloyd(points, assignment=assignment_of(best)).grouping == best


def test_a_run_ends_with_nearest_centroids():
    for points, _, run in runs():
        for point, own in zip(points, run.assignment, strict=True):
            gaps = [squared_distance(point, center) for center in run.centroids]
            assert gaps[own] == min(gaps)


def test_best_wcss_falls_with_k():
    for points in ANY:
        totals = [wcss(points, optimal(points, k).found[0]) for k in range(1, SIZE + 1)]
        assert totals == sorted(totals, reverse=True)


def test_each_fusion_removes_one_cluster():
    for points, linkage in product(ANY, (*MONOTONE, "centroid")):
        built = tree(points, linkage)
        assert [len(built.cut_to(k)) for k in range(1, SIZE + 1)] == list(range(1, SIZE + 1))
        assert len(built.merges) == SIZE - 1


def test_cuts_are_nested():
    for points, linkage in product(ANY, MONOTONE):
        built = tree(points, linkage)
        for higher, lower in pairwise(map(built.cut_to, range(1, SIZE + 1))):
            assert oracle.together(lower) < oracle.together(higher)


def test_row_order_does_not_change_the_tree():
    for points, linkage in product(ANY, (*MONOTONE, "centroid")):
        backward = order(tree(points[::-1], linkage))
        restored = [tuple(sorted(SIZE - 1 - i for i in cluster)) for cluster in backward]
        assert restored == order(tree(points, linkage))


def test_linkages_share_the_first_fusion():
    for points in ANY:
        assert len({order(tree(points, linkage))[0] for linkage in MONOTONE}) == 1


def test_the_matrix_is_enough():
    for points, linkage in product(ANY, MONOTONE):
        matrix = [[*map(Fraction, row)] for row in oracle.distances(oracle.array(points))]
        assert order(agglomerate(Space.of_matrix(matrix), linkage)) == order(tree(points, linkage))


def test_complete_linkage_updates_by_maximum():
    for space, (a, b, c) in product(map(Space.of_points, ANY), GROUPINGS):
        parts = [linkage_distance(space, "complete", each, c) for each in (a, b)]
        assert linkage_distance(space, "complete", a + b, c) == max(parts)


def test_flips_give_two_to_the_fusions_orders():
    flips = [chosen for count in range(5) for chosen in combinations(range(4), count)]
    for points in PLANES:
        built = tree(points[:5], "complete")
        assert len({dendrogram("ABCDE", built, flipped=each).leaves for each in flips}) == 16


def test_complete_height_is_the_diameter():
    for space in map(Space.of_points, ANY):
        for merge in agglomerate(space, "complete").merges:
            assert merge.height == max(space.distance(*p) for p in combinations(merge.members, 2))


def test_single_cuts_separate_clusters():
    for space, height in product(map(Space.of_points, ANY), (15_000, 30_000, 45_000)):
        for a, b in combinations(agglomerate(space, "single").cut_at(height), 2):
            assert all(space.distance(i, j) > height for i in a for j in b)


def test_single_linkage_closes_gaps_in_order():
    for points in LINES:
        gaps = sorted(b[0] - a[0] for a, b in pairwise(sorted(points)))
        assert [merge.height for merge in tree(points, "single").merges] == gaps


def test_average_lies_between_single_and_complete():
    for space, (a, b, _) in product(map(Space.of_points, ANY), GROUPINGS):
        single, complete, average = (linkage_distance(space, each, a, b) for each in MONOTONE)
        assert single <= average <= complete


def test_pairwise_linkages_never_invert():
    for points, linkage in product(ANY, MONOTONE):
        assert all(a.height <= b.height for a, b in pairwise(tree(points, linkage).merges))


def test_ward_adds_least_to_wcss():
    for points in PLANES:
        built = tree(points, "ward")
        for k in range(2, SIZE + 1):
            now = built.cut_to(k)
            choices = [(a + b, *(set(now) - {a, b})) for a, b in combinations(now, 2)]
            assert wcss(points, built.cut_to(k - 1)) == min(wcss(points, each) for each in choices)


def test_single_and_complete_use_only_ranks():
    for points, linkage in product(ANY, ("single", "complete")):
        assert order(agglomerate(squared_matrix(points), linkage)) == order(tree(points, linkage))


def test_standardizing_removes_units():
    for points in ANY:
        dollars = Space.of_points(points, standardize=True)
        cents = Space.of_points([(100 * x, *rest) for x, *rest in points], standardize=True)
        assert all(dollars.distance(0, j) == cents.distance(0, j) for j in range(SIZE))


def test_a_common_factor_keeps_the_tree():
    for points in ANY:
        larger = [tuple(10 * x for x in point) for point in points]
        assert order(tree(larger, "average")) == order(tree(points, "average"))


def test_standardized_profiles_give_correlation_distance():
    for points in random_points(5):
        squared = oracle.distances(oracle.standardized(oracle.array(points).T).T) ** 2
        one_less_r = np.array(Space.of_points(points, "correlation").estimates)
        assert squared == pytest.approx(2 * (5 - 1) * one_less_r)


def test_manhattan_is_at_least_euclidean():
    for points in ANY:
        blocks, straight = Space.of_points(points, "manhattan"), Space.of_points(points)
        assert all(blocks.distance(0, j) >= straight.distance(0, j) for j in range(SIZE))


def test_a_leaf_joins_at_its_nearest_neighbor():
    for space in map(Space.of_points, ANY):
        merges = agglomerate(space, "single").merges
        for i in range(SIZE):
            first = next(merge for merge in merges if i in merge.members)
            assert first.height == min(space.distance(i, j) for j in range(SIZE) if j != i)


def test_two_way_splits_number_511():
    assert len(oracle.partitions(10, 2)) == 511


def test_spanning_tree_gives_single_linkage():
    for points, k in product(ANY, (2, 3, 4)):
        edges = minimum_spanning_tree(oracle.distances(oracle.array(points))).toarray()
        edges[edges >= np.sort(edges, axis=None)[1 - k]] = 0
        assert grouping_of(connected_components(edges)[1]) == tree(points, "single").cut_to(k)
