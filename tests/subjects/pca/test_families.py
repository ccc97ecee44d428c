"""The keys of the principal components families, against numpy and scikit-learn."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.decomposition import PCA

from srmdrill.document.nodes import Numeral
from srmdrill.document.prose import maths
from srmdrill.errors import InputError
from srmdrill.numbers.chance import Chance
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.issued import read_given
from srmdrill.subjects.catalogue import family
from srmdrill.subjects.pca.biplots import draw_biplots
from tests.subjects.solved import floats

levels = pytest.mark.parametrize("difficulty", ["easy", "exam", "hard"])


def keys(problem):
    return {part.id: part.answer for part in problem.parts}


def drawn(name, difficulty):
    for posed in issue_all([Slot(family=family(name), difficulty=difficulty)] * 16, "keys"):
        yield read_given(name, posed.issued.given), keys(posed.problem)


def pose(name, **fields):
    return family(name).pose(read_given(name, fields))


def sample_with(covariance):
    """Centered data whose covariance matrix is exactly this."""
    noise = np.random.default_rng(0).normal(size=(20, len(covariance)))
    white = PCA(whiten=True).fit_transform(noise)
    return white @ np.linalg.cholesky(floats(covariance)).T


@levels
def test_variance(difficulty):
    for given, key in drawn("pca-variance", difficulty):
        data, m = sample_with(np.diag(floats(given.variances))), given.components
        fit = PCA().fit(data)
        if "variance" in key:
            assert float(key["variance"]) == pytest.approx(
                fit.explained_variance_[m - 1], abs=0.011
            )
            continue
        share = fit.explained_variance_ratio_[:m].sum()
        assert float(key["share"]) == pytest.approx(share, abs=1e-4)
        if "count" in key:
            assert key["count"].index + 1 == PCA(float(given.target)).fit(data).n_components_


@levels
def test_loadings(difficulty):
    for given, key in drawn("pca-loadings", difficulty):
        vectors, known = floats(given.vectors), floats(given.loadings)
        if "same" in key:
            pairs = combinations(range(4), 2)
            same = [pair for pair in pairs if np.linalg.matrix_rank(vectors[list(pair)]) == 1]
            assert same == [key["same"].members]
        elif "possible" in key:
            bases = [np.array([known[0], each]) for each in vectors]
            fits = [np.allclose(basis @ basis.T, np.eye(2), atol=0.05) for basis in bases]
            assert list(np.flatnonzero(fits)) == [key["possible"].index]
        else:
            found = np.linalg.eigh(known.T @ np.diag([2, 1]) @ known)[1].T[::-1]
            for m, name in enumerate(["first", "second"]):
                if name in key:
                    signed = found[m] * np.sign(found[m] @ known[m])
                    assert float(key[name]) == pytest.approx(signed[given.gaps[m] - 1])


@levels
def test_scores(difficulty):
    for given, key in drawn("pca-scores", difficulty):
        scale, m, j = floats(given.deviations or [1] * 3), given.component, given.variable - 1
        fit = PCA(m).fit(sample_with(np.eye(3)))
        fit.components_, fit.mean_ = floats(given.loadings[:m]), floats(given.means) / scale
        x = floats(given.x)
        scores = fit.transform([x / scale])[0]
        if given.form == "score":
            assert float(key["score"]) == pytest.approx(scores[-1])
        elif given.form == "rebuild":
            rebuilt = fit.inverse_transform([scores.round(2)])[0] * scale
            assert float(key["value"]) == pytest.approx(rebuilt[j])
        else:
            x[j] = float(key["value"])
            assert fit.transform([x / scale])[0, -1] == pytest.approx(scores[-1].round(2))


@levels
def test_two_variables(difficulty):
    for given, key in drawn("pca-two-variables", difficulty):
        data = floats(given.points) if given.points else sample_with(given.covariance)
        fit, scaled = PCA().fit(data), PCA().fit(data / data.std(axis=0))
        if given.covariance:
            assert float(key["variance"]) == pytest.approx(fit.explained_variance_[0])
        assert float(key["share"]) == pytest.approx(fit.explained_variance_ratio_[0])
        if "loadings" in key:
            assert abs(floats(key["loadings"].values) @ fit.components_[0]) == pytest.approx(1)
        if "scaled" in key:
            assert float(key["scaled"]) == pytest.approx(scaled.explained_variance_ratio_[0])


@levels
def test_biplot_readings_hold_in_the_data(difficulty):
    for given, key in drawn("read-biplot", difficulty):
        plot, j, sign = given.unscaled or given.scaled, given.variable - 1, 2 * given.highest - 1
        data = floats(plot.scores) @ floats(plot.loadings).T
        if given.unscaled:
            j = data.var(axis=0).argmax()
            assert key["unscaled"].index == given.scaled_first
        values = np.delete(np.corrcoef(data.T)[j], j) if difficulty == "easy" else data[:5, j]
        assert key["reading"].index == (sign * values).argmax()


def test_a_biplot_holds_the_components_of_standardized_data():
    plot, _ = draw_biplots(Chance("biplot"), [1, 6, 1, 1])
    data = floats(plot.scores) @ floats(plot.loadings).T
    assert data.std(axis=0, ddof=1) == pytest.approx(1, abs=0.03)
    assert abs(PCA(2).fit(data).components_) == pytest.approx(
        abs(floats(plot.loadings).T), abs=0.02
    )


def test_drawn_vectors_are_orthonormal():
    rows = floats(Chance("vectors").orthonormal(4))
    assert rows @ rows.T == pytest.approx(np.eye(4))


def test_loadings_asked_to_figures_are_shown_without_surds():
    problem = pose("pca-two-variables", covariance=[[45, 84], [84, 205]], form="direction")
    decimals = [Numeral("0.3939"), Numeral("0.9191")]
    assert keys(problem)["loadings"].show() == (maths("{{ it|point }}", it=decimals),)


def test_sample_question_35():
    problem = pose("pca-variance", variances=[0.62, 0.23, 0.1, 0.05], form="scree", target=0.8)
    assert float(keys(problem)["share"]) == 0.85
    assert keys(problem)["count"].text == "B"


def test_sample_question_37():
    vectors = [
        [-0.549, -0.594, 0.587],
        [-0.549, 0.594, 0.587],
        [0.549, -0.594, -0.587],
        [0.140, -0.570, -0.809],
    ]
    (part,) = pose("pca-loadings", form="programs", vectors=vectors).parts
    assert part.answer.members == (1, 2)
    assert {m.answer.members for m in part.mistakes if m.code == "some-signs"} == {(0, 1), (0, 2)}


@pytest.mark.parametrize(
    ("covariance", "share"),
    [
        ([[5, 2], [2, 2]], 6 / 7),
        ([[1, 0], [0, 3]], 0.75),
        ([[2, 0], [0, 2]], 0.5),
        ([[4, 2], [2, 1]], 1),
    ],
)
def test_a_covariance_matrix_alone_makes_a_problem(covariance, share):
    problem = pose("pca-two-variables", covariance=covariance)
    assert float(keys(problem)["share"]) == pytest.approx(share)
    assert list(problem.working())


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("pca-variance", {"variances": [1, 2, 3]}, "variances"),
        ("pca-variance", {"variances": [3, 2, 1], "standardized": True}, "variances"),
        ("pca-two-variables", {"covariance": [[1, 2], [2, 1]]}, "covariance"),
        ("pca-loadings", {"loadings": [[0.5, 0.5]]}, "loadings"),
        ("pca-scores", {"loadings": [[0.6, 0.8]], "x": [1, 2], "means": [1]}, "means"),
    ],
)
def test_bad_givens_are_refused(name, fields, field):
    with pytest.raises(InputError, match=field):
        pose(name, **fields)


def test_a_wrong_sign_is_named_in_each_missing_loading():
    for part in pose("pca-loadings", form="both", loadings=[[0.6, 0.8], [0.8, -0.6]]).parts:
        assert {float(m.answer): m.code for m in part.mistakes}[-float(part.answer)] == "wrong-sign"
