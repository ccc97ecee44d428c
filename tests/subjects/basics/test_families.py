"""The keys of the statistical learning families, against scikit-learn and enumeration."""

from itertools import product

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from srmdrill.errors import InputError
from srmdrill.subjects.basics.families.flexibility_curves import AXES, QUANTITIES, SETTINGS, Curves
from tests.subjects.solved import chosen, drawn, floats, from_bank, solved, value


def test_curves_are_named_by_their_shapes():
    for given, parts in drawn("flexibility-curves"):
        rising = 1 if AXES[given.axis].loosens else -1
        heights = {name: np.array(given.heights(name))[::rising] for name in QUANTITIES}
        assert (np.diff(heights["variance"]) > 0).all()
        assert (np.diff(heights["training"]) < 0).all() and (np.diff(heights["bias"]) < 0).all()
        assert (heights["training"] > heights["bias"]).all()
        total = heights["bias"] + heights["variance"] + heights["noise"]
        assert heights["test"] == pytest.approx(total) and 0 < total.argmin() < 6
        names = dict(zip(given.shown, ["I", "II", "III", "IV", "V"], strict=False))
        if "curves" in parts:
            assert all(f"{names[q]}: {QUANTITIES[q]}" in chosen(parts["curves"]) for q in names)
        else:
            (name,) = (
                q for q in names if parts["curve"].prompt.content[0].endswith(f" {QUANTITIES[q]}.")
            )
            assert chosen(parts["curve"]) == f"Curve {names[name]}"
        if "best" in parts:
            assert value(parts["best"]) == given.settings[::rising][total.argmin()]
        else:
            grows = np.ptp(given.heights("variance")[:2]) < np.ptp(given.heights("variance")[-2:])
            fitting = [at for at, it in enumerate(given.candidates) if SETTINGS[it][1] == grows]
            assert list(parts["axis"].answer.members) == fitting


@pytest.mark.parametrize(
    ("axis", "low", "high"),
    [
        ("neighbors", KNeighborsRegressor(2), KNeighborsRegressor(14)),
        ("penalty", Ridge(2), Ridge(60)),
        ("budget", Lasso(0.8), Lasso(0.05)),  # a greater budget is a smaller penalty
    ],
)
def test_curves_move_as_simulated_fits_do(axis, low, high):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(30, 4))
    truth = x @ [2, -1, 1, 0.5]
    ys = truth[:, None] + rng.normal(size=(30, 40))
    found = []
    for method in (low, high):
        fits = method.fit(x, ys).predict(x)
        bias = np.mean((fits.mean(axis=1) - truth) ** 2)
        found.append([bias, fits.var(axis=1).mean(), np.mean((fits - ys) ** 2)])
    shown = [Curves(axis=axis).heights(name) for name in ("bias", "variance", "training")]
    assert [each[-1] > each[0] for each in shown] == list(np.greater(found[1], found[0]))


def test_expected_error_by_enumeration():
    for given, parts in drawn("bias-variance"):
        fits, truth, noise = floats(given.fits), float(given.truth), float(given.noise)
        outcomes = product(fits, [truth - noise**0.5, truth + noise**0.5])
        expected = {
            "bias": fits.mean() - truth,
            "squared-bias": (fits.mean() - truth) ** 2,
            "variance": fits.var(),
            "error": np.mean([(y - fit) ** 2 for fit, y in outcomes]),
            "noise": noise,
            "mean": fits.mean(),
        }
        for name, part in parts.items():
            assert value(part) == pytest.approx(expected[name], abs=0.006)


def test_bayes_rule_is_the_best_of_all_rules():
    for given, parts in drawn("bayes-error"):
        joint = floats(given.shares)[:, None] * floats(given.chances)
        joint = joint.T if given.by_class else joint
        rules = product(range(joint.shape[1]), repeat=len(joint))
        error, rule = min((1 - joint[range(len(joint)), rule].sum(), rule) for rule in rules)
        assert value(parts["error"]) == pytest.approx(error)
        assert parts["rule"].answer.members == tuple(np.flatnonzero(np.equal(rule, 0)))


def test_neighbors_vote_as_in_scikit_learn():
    for given, parts in drawn("knn-classify"):
        (x, y), (new, truth) = (
            (floats([p.x for p in group]), [p.claims for p in group])
            for group in (given.policies, given.cases or given.policies)
        )
        fit = KNeighborsClassifier(given.k).fit(x, y)
        if "error" in parts:
            assert value(parts["error"]) == pytest.approx(1 - fit.score(new, truth))
        elif "share" in parts:
            assert value(parts["share"]) == pytest.approx(fit.predict_proba(new)[0, 1])
            assert set(parts["neighbors"].answer.members) == set(fit.kneighbors(new)[1][0])
        else:
            votes = [KNeighborsClassifier(k).fit(x, y).predict(new)[0] for k in (1, 3, 5, 7)]
            assert parts["sizes"].answer.members == tuple(np.flatnonzero(votes))


def test_cross_validation_error():
    for given, parts in drawn("cv-error"):
        if given.errors:
            errors = floats(given.errors)
            assert value(parts["error"]) == pytest.approx(errors.mean(axis=1).min())
            rows = np.zeros(errors.shape[1] * given.fold_size)
            assert value(parts["fits"]) == len(errors) * LeaveOneOut().get_n_splits(rows)
            continue
        x, y, slopes, squares = floats(given.x)[:, None], floats(given.y), [], []
        for fitted, left in PredefinedSplit(np.array(given.folds) - 1).split():
            fit = LinearRegression(fit_intercept=False).fit(x[fitted], y[fitted])
            slopes.append(fit.coef_[0])
            squares += list((y[left] - fit.predict(x[left])) ** 2)
        assert value(parts["slope"]) == pytest.approx(slopes[0])
        assert value(parts["error"]) == pytest.approx(
            (sum if 0 in given.folds else np.mean)(squares)
        )


def test_leave_one_out_keys():
    for given, parts in drawn("loocv-press"):
        if given.values:
            y = floats(given.values)
            errors = y - cross_val_predict(DummyRegressor(), y[:, None], y, cv=LeaveOneOut())
        else:
            errors = floats(given.residuals) / (1 - floats(given.leverages))
        if given.backward:
            assert value(parts["contribution"]) == pytest.approx(errors[-1] ** 2, abs=0.12)
            assert value(parts["leverage"]) == pytest.approx(float(given.leverages[-1]), abs=0.02)
        else:
            assert value(parts["press"]) == pytest.approx(errors @ errors)
            assert value(parts["error"]) == pytest.approx(np.mean(errors**2))


def test_the_shortcut_from_a_bank_matches_refitting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    x, y = np.array([[1], [2], [3], [4], [5]]), np.array([3, 8, 4, 9, 16])
    e = (y - LinearRegression().fit(x, y).predict(x)).round(6).tolist()
    refitted = y - cross_val_predict(LinearRegression(), x, y, cv=LeaveOneOut())
    keys = from_bank("loocv-press", f"residuals = {e}\nleverages = [0.6, 0.3, 0.2, 0.3, 0.6]")
    assert keys == pytest.approx([refitted @ refitted, np.mean(refitted**2)], rel=1e-3)


@pytest.mark.parametrize(
    ("name", "given", "field"),
    [
        ("loocv-press", {"residuals": [1, -1], "leverages": [1, 0.5]}, "leverages"),
        ("loocv-press", {"residuals": [1, -1]}, "leverages"),
        ("bias-variance", {"truth": 1, "fits": [1, 2], "noise": -1}, "noise"),
        ("bayes-error", {"shares": [0.5, 0.4], "chances": [[1, 0], [0, 1]]}, "shares"),
        ("cv-error", {"errors": [[1, 2]], "training": [[1]]}, "training"),
        ("flexibility-curves", {"shown": ["test", "test"]}, "shown"),
        (
            "knn-classify",
            {"policies": [{"x": [0]}, {"x": [2]}], "cases": [{"x": [1]}], "k": 1},
            "policies",
        ),
    ],
)
def test_bad_givens_are_refused_by_name(name, given, field):
    with pytest.raises(InputError, match=f"`{field}`"):
        solved(name, **given)


def test_a_slip_is_offered_only_on_a_part_where_it_can_be_made():
    def slips(part):
        return {each.code: each.answer for each in part.mistakes}

    parts = solved("bias-variance", truth=29, fits=[32, 31, 33, 36], noise=6.4)
    assert "no-variance" not in slips(parts["variance"])
    assert float(slips(parts["error"])["no-variance"]) == pytest.approx(16 + 6.4)
    chances = [[0.2, 0.3, 0.5], [0.7, 0.1, 0.2]]
    rule = solved("bayes-error", shares=[0.8, 0.2], chances=chances, by_class=True)["rule"]
    assert (rule.answer.members, slips(rule)["no-priors"].members) == ((0, 1, 2), (1, 2))
