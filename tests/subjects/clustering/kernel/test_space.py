import random
import subprocess
import sys
from fractions import Fraction
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import zscore

from srmdrill.subjects.clustering.kernel import bulk
from srmdrill.subjects.clustering.kernel import space as module
from srmdrill.subjects.clustering.kernel.points import (
    ConstantColumn,
    FlatProfile,
    Lattice,
    correlation,
    manhattan,
    mean,
    squared_distance,
    standardized,
    variances,
)
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.surds import sqrt
from tests.subjects.clustering.kernel.naive import decimal_points, grid_points, points_of

METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "correlation": "correlation"}
SHAPES = {
    "grid": lambda x, row, column: x,
    "far from zero": lambda x, row, column: 10**9 + x / 10,
    "tiny": lambda x, row, column: x / 10**30,
    "nearly tied": lambda x, row, column: x + Fraction(row * (column + 1) % 3, 10**25),
    "mixed scales": lambda x, row, column: x / 10**30 + row % 2 * (column + 1) * 10**30,
}


def test_plain_functions():
    a, b, c = points_of((1, 2, 3), (2, 4, "6.5"), (3, 1, 2))
    assert squared_distance(a, b) == Fraction(69, 4)
    assert manhattan(a, b) == Fraction(13, 2)
    assert correlation(a, c) == Fraction(-1, 2)
    assert mean([a, b]) == (Fraction(3, 2), 3, Fraction(19, 4))
    assert variances([a, b, c]) == (1, Fraction(7, 3), Fraction(67, 12))
    assert standardized(points_of(0, 2)) == ((-sqrt(2) / 2,), (sqrt(2) / 2,))
    assert standardized(points_of(0, 2), points_of(3)) == ((sqrt(2),),)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("metric", METRICS)
def test_distances_match_scipy(metric, standardize):
    points = decimal_points(1, 7, 4)
    data = np.array(points, float)
    space = Space.of_points(points, metric, standardize)
    found = [float(space.distance(i, j)) for i, j in combinations(range(7), 2)]
    expected = pdist(zscore(data, ddof=1) if standardize else data, METRICS[metric])
    assert found == pytest.approx(expected, rel=1e-10)
    assert space.exact == (metric != "correlation" or not standardize)


@pytest.mark.parametrize("bulk_rows", [0, 1000])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("shape", SHAPES)
def test_tables_agree_with_exact_distances(monkeypatch, shape, metric, standardize, bulk_rows):
    monkeypatch.setattr(module, "_BULK_ROWS", bulk_rows)
    points = [
        tuple(SHAPES[shape](x, row, column) for column, x in enumerate(point))
        for row, point in enumerate(grid_points(2, 11, 3, 3))
    ]
    space = Space.of_points(points, metric, standardize)
    cells = sorted(
        (space.distance(i, j), space.keys[i][j], space.estimates[j][i])
        for i in range(11)
        for j in range(i + 1)
    )
    for (low, low_key, _), (high, high_key, estimate) in pairwise(cells):
        assert low_key == high_key if low == high else low_key < high_key
        assert estimate == pytest.approx(float(high), rel=1e-12, abs=0)
        if space.ruler.unit:
            assert space.ruler.unit * high_key == high


@pytest.mark.parametrize("seed", range(20))
def test_long_squares_are_exact(monkeypatch, seed):
    monkeypatch.setattr(bulk, "_BAND", 3)
    draw = random.Random(seed)
    bits, columns = draw.choice([1, 15, 16, 17, 64, 300]), draw.randint(1, 6)
    extremes = [0, 2**bits - 1, -(2**bits), draw.getrandbits(bits)]
    rows = [draw.choices(extremes, k=columns) for _ in range(7)]
    weights = [draw.getrandbits(draw.choice([1, 16, 200])) + 1 for _ in range(columns)]
    assert bulk.long_squares(Lattice(rows, 1, weights, 1)).tolist() == [
        [sum(w * (x - y) ** 2 for w, x, y in zip(weights, a, b, strict=True)) for b in rows]
        for a in rows
    ]


def test_refusals_say_where():
    with pytest.raises(ConstantColumn) as column:
        Space.of_points(points_of((1, 5), (2, 5)), standardize=True)
    with pytest.raises(FlatProfile) as row:
        Space.of_points(points_of((1, 5), (2, 3), (4, 4)), "correlation")
    assert (column.value.index, row.value.index) == (1, 2)


def test_small_inputs_need_no_numpy():
    script = """
import sys
from srmdrill.subjects.clustering.kernel import divisive, optimum, space, ties
points = [(i % 3, i // 3) for i in range(9)]
ties.tied_partitions(space.Space.of_points(points), "average", k=2)
divisive.diana(space.Space.of_points(points))
optimum.optimal(points, 3)
print({"numpy"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
