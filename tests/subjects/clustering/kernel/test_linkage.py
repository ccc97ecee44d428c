import random
from fractions import Fraction

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.stats import zscore

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.surds import sqrt
from tests.subjects.clustering.kernel import naive
from tests.subjects.clustering.kernel.naive import (
    LINKAGES,
    SETTINGS,
    decimal_points,
    points_of,
    steps,
)

ISLR_MATRIX = points_of(
    (0, ".3", ".4", ".7"), (".3", 0, ".5", ".8"), (".4", ".5", 0, ".45"), (".7", ".8", ".45", 0)
)


@pytest.mark.parametrize(
    ("space", "linkage", "heights"),
    [
        (Space.of_matrix(ISLR_MATRIX), "complete", ["3/10", "9/20", "4/5"]),
        (Space.of_matrix(ISLR_MATRIX), "single", ["3/10", "2/5", "9/20"]),
        (Space.of_points(points_of(13, 40, 60, 71)), "average", ["11", "51/2", "44"]),
        (Space.of_points(points_of(0, 2, 7)), "ward", ["2", "24"]),
    ],
)
def test_published_heights(space, linkage, heights):
    assert [str(merge.height) for merge in agglomerate(space, linkage).merges] == heights


@pytest.mark.parametrize(
    ("rule", "metric", "standardize", "size"),
    [(*setting, size) for setting in SETTINGS for size in (25, 205)]
    + [(rule, "euclidean", False, 12) for rule in ("weighted", "median")],
)
def test_heights_match_scipy(rule, metric, standardize, size):
    points = decimal_points(size, size, 4)
    data = zscore(np.array(points, float), ddof=1) if standardize else np.array(points, float)
    expected = scipy_linkage(data, rule, metric.replace("manhattan", "cityblock"))[:, 2]
    tree = agglomerate(Space.of_points(points, metric, standardize), rule)
    values = [merge.value for merge in tree.merges]
    assert values == pytest.approx(expected**2 / 2 if rule == "ward" else expected, rel=1e-8)
    assert tree.inversion == any(np.diff(expected) < 0)
    assert not tree.tied


@pytest.mark.parametrize(("linkage", "metric", "standardize"), SETTINGS)
def test_reordering_rows_changes_nothing(linkage, metric, standardize):
    points, order = decimal_points(3, 9, 3), random.Random(3).sample(range(9), 9)
    tree = agglomerate(Space.of_points(points, metric, standardize), linkage)
    other = agglomerate(Space.of_points([points[i] for i in order], metric, standardize), linkage)
    assert [(set(m.members), m.height) for m in tree.merges] == [
        ({order[i] for i in m.members}, m.height) for m in other.merges
    ]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("nudge", [0, Fraction(1, 10**25)])
@pytest.mark.parametrize("scale", [Fraction(1, 10**30), 1, 10**30])
def test_gaps_too_fine_for_floats_are_decided_exactly(linkage, nudge, scale):
    rng = random.Random(5)
    points = [
        tuple((10**9 + x / 10 + nudge * rng.randrange(9)) * scale for x in point)
        for point in naive.grid_points(5, 13)
    ]
    space = Space.of_points(points)
    expected = next(naive.histories(13, naive.linkage_function(space, linkage)))
    assert steps(agglomerate(space, linkage)) == expected
    assert all(linkage_distance(space, linkage, a, b) == height for a, b, height in expected)


def test_cuts_under_an_inversion():
    tree = agglomerate(Space.of_points(points_of((0, 0), (10, 0), (5, 9))), "centroid")
    assert tree.inversion
    assert tree.cut_to(2) == ((0, 1), (2,))
    assert (len(tree.cut_at(8)), len(tree.cut_at(10))) == (3, 1)
    for height in (9, Fraction("9.5")):
        with pytest.raises(InputError, match="inversion"):
            tree.cut_at(height)


def test_a_cut_on_a_merge_keeps_it():
    tree = agglomerate(Space.of_points(points_of("0.1", "0.4", 2)), "single")
    assert tree.cut_at(Fraction("0.3")) == ((0, 1), (2,))
    assert len(tree.cut_at(Fraction("0.3") - Fraction(1, 10**30))) == 3


@pytest.mark.parametrize("k", [0, 3])
def test_k_out_of_range(k):
    with pytest.raises(InputError, match="from 1 to 2"):
        agglomerate(Space.of_points(points_of(0, 1)), "single").cut_to(k)


@pytest.mark.parametrize("linkage", ["centroid", "ward"])
@pytest.mark.parametrize(
    "space", [Space.of_matrix(ISLR_MATRIX), Space.of_points(ISLR_MATRIX, "manhattan")]
)
def test_centroids_need_euclidean_points(space, linkage):
    with pytest.raises(InputError, match="Euclidean"):
        agglomerate(space, linkage)


@pytest.mark.parametrize("metric", ["euclidean", "correlation"])
def test_only_short_heights_are_brief(metric):
    space = Space.of_points(naive.grid_points(1, 30, 4, 50), metric)
    between = naive.linkage_function(space, "average")
    tree = agglomerate(space, "average")
    for merge in tree.merges:
        assert merge.height == between(merge.left, merge.right)
        roots = sum(radicand > 1 for radicand, _ in merge.height.terms)
        assert merge.brief_height == (merge.height if roots <= 30 else None)
    assert any(merge.brief_height is None for merge in tree.merges)


def test_collinear_points_keep_brief_heights():
    values = random.Random(1).sample(range(10**6), 60)
    line = agglomerate(Space.of_points(points_of(*values)), "average")
    slope = agglomerate(Space.of_points(points_of(*[(x, 2 * x) for x in values])), "average")
    assert [m.brief_height for m in slope.merges] == [m.height * sqrt(5) for m in line.merges]


@pytest.mark.parametrize("linkage", LINKAGES[:3])
def test_rounded_distances_claim_no_exact_height(linkage):
    tree = agglomerate(Space.of_points(decimal_points(1, 4, 3), "correlation", True), linkage)
    assert [merge.brief_height for merge in tree.merges] == [None] * 3


def test_one_observation():
    assert agglomerate(Space.of_points(points_of((1, 2))), "ward").cut_to(1) == ((0,),)


@pytest.mark.parametrize(
    ("linkage", "metric"),
    [("single", "euclidean"), ("average", "euclidean"), ("average", "manhattan")],
)
def test_heights_too_long_to_write_are_not_brief(linkage, metric):
    tree = agglomerate(Space.of_points(decimal_points(1, 3, 100), metric, True), linkage)
    assert [merge.brief_height for merge in tree.merges] == [None] * 2
