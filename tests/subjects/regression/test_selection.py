"""The keys of the selection, shrinkage and neighbors families, against independent fits."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import mean_absolute_error, mean_squared_error
from sklearn.neighbors import KNeighborsRegressor
from statsmodels.api import OLS, add_constant

from srmdrill.errors import InputError
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.issued import read_given
from srmdrill.subjects.catalogue import family
from tests.subjects.solved import floats

levels = pytest.mark.parametrize("difficulty", ["easy", "exam", "hard"])


def drawn(name, difficulty):
    for posed in issue_all([Slot(family=family(name), difficulty=difficulty)] * 14, "keys"):
        given = read_given(name, posed.issued.given)
        parts = (*posed.problem.parts, family(name).pose(given).exam_part)
        yield given, {part.id: part.answer for part in parts}


def pose(name, **fields):
    return family(name).pose(read_given(name, fields))


def orthonormal(n, count):
    """Centered columns."""
    noise = np.random.default_rng(0).normal(size=(n, count))
    return np.linalg.qr(noise - noise.mean(axis=0))[0]


def shrunk(method, penalty, products, squares=1):
    x = orthonormal(12, len(products)) * float(squares) ** 0.5
    model = Ridge(float(penalty)) if method == "ridge" else Lasso(float(penalty) / 24, tol=1e-12)
    return model.fit(x, 3 + x @ floats(products) / float(squares)).coef_


def criterion(given, d, rss):
    n, total = given.n, float(given.total or 2 * max(given.rss))

    def fit(d, rss):
        axes = orthonormal(n, d + 1)
        y = (total - rss) ** 0.5 * axes[:, 0] + rss**0.5 * axes[:, d]
        return OLS(y, add_constant(axes[:, :d])).fit()

    model, variance = fit(d, float(rss)), fit(given.sizes[-1], float(given.rss[-1])).scale
    if given.criterion == "adjusted":
        return model.rsquared_adj
    return (model.ssr + (np.log(n) if given.criterion == "BIC" else 2) * d * variance) / n


@levels
def test_criteria(difficulty):
    for given, key in drawn("ols-criteria", difficulty):
        values = [criterion(given, *model) for model in zip(given.sizes, given.rss, strict=True)]
        if given.tie:
            assert criterion(given, given.sizes[1], key["rss"]) == pytest.approx(values[0])
            continue
        best = np.argmax(values) if given.criterion == "adjusted" else np.argmin(values)
        assert floats(key["values"].values) == pytest.approx(values)
        assert (key["model"].index, float(key["best"])) == (best, pytest.approx(values[best]))


def test_sample_question_70():
    problem = pose("ols-criteria", n=100, sizes=[1, 2, 6], rss=[183663.30, 8826.47, 8319.59])
    values, model, best = *problem.parts, problem.exam_part
    assert floats(values.answer.values) == pytest.approx([1838.42, 91.843, 93.931], abs=0.005)
    assert (model.answer.index, round(float(best.answer), 2)) == (1, 91.84)
    (own,) = (each.answer for each in values.mistakes if each.code == "own-variance")
    assert floats(own.values[:2]) == pytest.approx([1874.12, 91.90], abs=0.006)


@levels
def test_subset_search(difficulty):
    subsets = [frozenset(each) for size in range(5) for each in combinations(range(4), size)]
    for given, key in drawn("subset-search", difficulty):
        rss = dict(zip(subsets, floats(given.rss), strict=True))
        assert all(rss[a] > rss[b] for a in rss for b in rss if a < b)
        path = [subsets[-1] if given.method == "backward" else subsets[0]]
        for size in range(1, 5):
            moves = {
                "best": [each for each in subsets if len(each) == size],
                "forward": [path[-1] | {j} for j in range(4) if j not in path[-1]],
                "backward": [path[-1] - {j} for j in path[-1]],
            }
            path.append(min(moves[given.method], key=rss.get))
        assert set(key["model"].members) == path[2]
        if given.n:
            variance = rss[subsets[-1]] / (given.n - 5)
            least = min(rss[each] + 2 * len(each) * variance for each in path) / given.n
            assert float(key["cp"]) == pytest.approx(least)
        if given.pool:
            stepwise = 1 + sum(range(given.pool + 1))
            assert float(key["count"]) == (2**given.pool if given.method == "best" else stepwise)


@levels
def test_shrinkage(difficulty):
    for given, key in drawn("shrinkage-estimate", difficulty):
        data = given.products, given.squares
        slopes = shrunk(given.method, given.penalty, *data)
        if "norm" in key:
            assert floats(key["estimates"].values) == pytest.approx(slopes)
            assert float(key["norm"]) == pytest.approx(abs(slopes).sum())
        elif "estimate" in key:
            assert float(key["estimate"]) == pytest.approx(slopes[0])
        elif "penalty" in key:
            assert shrunk(given.method, key["penalty"], *data) == pytest.approx(slopes, abs=5.1e-4)
        else:
            below, above = (shrunk("lasso", float(key["zero"]) * by, *data) for by in (0.99, 1.01))
            assert below[0] != 0 == above[0]


@levels
def test_penalty_choice(difficulty):
    for given, key in drawn("penalty-choice", difficulty):
        if given.paths:
            slopes = shrunk("lasso", given.level, given.paths.slopes)
            assert key["kept"].members == tuple(np.flatnonzero(slopes))
            continue
        power, rss = 1 if given.method == "lasso" else 2, floats(given.rss)
        norms = np.linalg.norm(floats(given.coefficients)[:, 1:], power, axis=1) ** power
        if given.form == "tie":
            assert np.ptp(rss + float(key["tie"]) * norms) == pytest.approx(0, abs=1e-9)
        else:
            level = float(given.level)
            charge = 1e9 * (norms > level + 1e-9) if given.form == "budget" else level * norms
            assert key["winner"].index == (rss + charge).argmin()


@levels
def test_pcr_and_pls(difficulty):
    for given, key in drawn("pcr-pls", difficulty):
        u = (floats(given.x) - floats(given.means)) / floats(given.deviations)
        if given.form == "direction":
            x, r = orthonormal(12, 3), floats(given.correlations)
            weights = PLSRegression(1).fit(x, x @ r).x_weights_[:, 0]
            weights *= np.sign(weights @ r)
            assert floats(key["weights"].values) == pytest.approx(weights)
            assert float(key["score"]) == pytest.approx(weights @ u)
            continue
        m = 1 + floats(given.errors).argmin() if given.form == "validated" else 2
        intercept, *thetas = floats(given.coefficients)
        slopes = thetas[:m] @ floats(given.loadings[:m])
        (answer,) = key.values()
        assert float(answer) == pytest.approx(
            slopes[0] if "slope" in key else intercept + slopes @ u
        )


@levels
def test_neighbors(difficulty):
    for given, key in drawn("knn-regression", difficulty):
        scale, at = floats(given.deviations or [1]), floats(given.at)
        fit = KNeighborsRegressor(given.k).fit(floats(given.x).T / scale, floats(given.y))
        fitted = fit.predict(at / scale)
        assert float(key["prediction"]) == pytest.approx(fitted[0])
        if given.actual:
            assert len({frozenset(each) for each in fit.kneighbors(at)[1]}) == 2
            assert min(given.x[0]) < at.min() < at.max() < max(given.x[0])
            error = mean_squared_error(floats(given.actual), fitted)
            assert float(key["error"]) == pytest.approx(error)
        if given.line:
            line = np.polyval(floats(given.line[::-1]), at[:, 0])
            rival = mean_squared_error(floats(given.actual), line)
            assert float(key["gap"]) == pytest.approx(error - rival)


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("ols-criteria", {"n": 5, "sizes": [1, 4], "rss": [9, 5]}, "sizes"),
        ("subset-search", {"names": ["a", "b"], "rss": [9, 5, 4], "size": 1}, "rss"),
        ("shrinkage-estimate", {"method": "ridge", "penalty": -1, "products": [2]}, "penalty"),
        ("penalty-choice", {"coefficients": [[1, 2], [1, 3]], "rss": [4]}, "rss"),
        ("pcr-pls", {"names": ["a", "b"], "loadings": [[0.6, 0.8]]}, "x"),
        ("knn-regression", {"x": [[1, 3, 5]], "y": [1, 2, 3], "k": 1, "at": [[2]]}, "at"),
    ],
)
def test_bad_givens_are_refused(name, fields, field):
    with pytest.raises(InputError, match=f"`{field}`"):
        pose(name, **fields)


def test_a_slip_in_scoring_is_made_for_the_neighbors_and_the_line_alike():
    x, y, at, actual = [[1], [3], [6], [10]], [4, 9, 11, 20], [[2], [9]], [10, 11]
    fields = {"x": [[1, 3, 6, 10]], "y": y, "k": 2, "at": at, "actual": actual, "line": [3, 2]}
    knn = mean_absolute_error(actual, KNeighborsRegressor(2).fit(x, y).predict(at))
    slips = {m.code: float(m.answer) for m in pose("knn-regression", **fields).exam_part.mistakes}
    assert slips["not-squared"] == pytest.approx(knn - mean_absolute_error(actual, [7, 21]))
