"""The keys of the families on fitting, tests, intervals and predictors, from their givens alone."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

from srmdrill.errors import InputError
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.issued import pose_given, read_given
from srmdrill.subjects.catalogue import family
from tests.commands import srmdrill
from tests.subjects.solved import floats


def basis(n, k):
    """Centered orthonormal columns, from which data with any sums of squares can be built."""
    noise = np.random.default_rng(0).normal(size=(n, k))
    return np.linalg.qr(noise - noise.mean(axis=0))[0]


def ols(y, x):
    return sm.OLS(floats(y), sm.add_constant(floats(x))).fit()


def with_sums(n, k, explained, residual):
    q = basis(n, k + 1)
    return ols(q[:, 0] * float(explained) ** 0.5 + q[:, k] * float(residual) ** 0.5, q[:, :k])


def line(n, x_mean, sxx, intercept, slope, s):
    q = basis(n, 2)
    x = float(x_mean) + q[:, 0] * float(sxx) ** 0.5
    return ols(float(intercept) + float(slope) * x + q[:, 1] * float(s) * (n - 2) ** 0.5, x)


def root(function, low, high):
    return optimize.brentq(lambda x: float(function(x)), low, high)


def slr_fit(g):
    if g.sums:
        n, sx, sy, xx, xy = floats(g.sums)
        b = np.linalg.solve([[n, sx], [sx, xx]], [sy, xy])
    elif g.moments:
        x_mean, y_mean, sx, sy, r = floats(g.moments)
        q = basis(9, 2) * 8**0.5
        b = ols(y_mean + sy * q @ [r, (1 - r * r) ** 0.5], x_mean + sx * q[:, 0]).params
    elif g.line:
        fits = {y: ols([*g.y, y], g.x) for y in range(1, 60)}
        (y,) = (y for y, fit in fits.items() if np.allclose(fit.params, floats(g.line)))
        return {"missing": y, "residual": fits[y].resid[-1]}
    else:
        b = ols(g.y, g.x).params
    fitted = b[0] + b[1] * g.at
    keys = {"slope": b[1], "intercept": b[0], "prediction": fitted}
    return keys | {"residual": (g.observed or 0) - fitted}


def anova_table(g):
    k, share = g.predictors, g.r_squared
    if g.adjusted:
        adjusted = {n: with_sums(n, k, share, 1 - share).rsquared_adj for n in range(12, 44)}
        return {"size": min(adjusted, key=lambda n: abs(adjusted[n] - g.adjusted))}
    if g.y:
        fit = ols(g.y, g.fitted)
    elif g.s:
        rss = g.s**2 * (g.n - k - 1)
        fit = with_sums(g.n, k, rss * share / (1 - share), rss)
        assert (fit.rsquared, fit.scale) == pytest.approx((float(share), float(g.s**2)))
    else:
        fit = with_sums(g.n, k, g.regression_ss, g.total_ss - g.regression_ss)
    keys = {"rss": fit.ssr, "s": fit.scale**0.5, "total": fit.centered_tss}
    return keys | {"r-squared": fit.rsquared, "adjusted": fit.rsquared_adj}


def f_overall(g):
    def fit(share, total=1):
        return with_sums(g.n, g.predictors, share * total, (1 - share) * total)

    if g.f:
        found = fit(root(lambda share: fit(share).fvalue - g.f, 0.01, 0.99))
    elif g.t:
        found = fit(root(lambda share: fit(share).tvalues[1] - abs(g.t), 0.01, 0.99))
    else:
        found = fit(g.r_squared or 1 - g.residual_ss / g.total_ss, g.total_ss or 1)
    return {"f": found.fvalue, "mse": found.scale, "r-squared": found.rsquared}


def f_partial(g):
    k = g.kept + g.dropped

    def test(reduced, full):
        q = basis(g.n, k + 1)
        y = q[:, 0] + q[:, k - 1] * float(reduced - full) ** 0.5 + q[:, k] * float(full) ** 0.5
        return ols(y, q[:, :k]).compare_f_test(ols(y, q[:, : g.kept]))

    if g.f:
        return {"reduced": root(lambda it: test(it, g.full)[0] - g.f, g.full + 1, 9 * g.full)}
    f, p, _ = test(g.reduced, g.full) if g.measure == "rss" else test(1 - g.reduced, 1 - g.full)
    return {"f": f, "verdict": "AB"[int(p < 0.05)]}


def p_values(ratios, n, k):
    return 2 * (stats.t(n - k - 1) if n else stats.norm).sf(abs(ratios))


def coef_test(g):
    b, errors, j = floats(g.estimates), floats(g.errors), g.tested - 1
    t = (b - float(g.value)) / errors
    rejects = p_values(t, g.n, len(b)) < float(g.level)
    keys = {"ratio": t[j], "statistic": t[j], "error": errors[j], "verdict": "AB"[int(rejects[j])]}
    return keys | {"significant": set(np.flatnonzero(rejects))}


def coef_interval(g):
    law, level = stats.t(g.n - g.predictors - 1), float(g.level)
    if g.s:
        fit = line(g.n, 0, g.sxx or g.s_x**2 * (g.n - 1), 0, g.estimate, g.s)
        return {"error": fit.bse[1], "interval": fit.conf_int(1 - level)[1]}
    b, error = g.estimate, g.error
    if g.interval:
        b, half = sum(g.interval) / 2, float(g.interval[1] - g.interval[0]) / 2
        if error:
            level = round(100 - 200 * law.sf(half / error))
            return {"level": "ABCDE"[[80, 90, 95, 98, 99].index(level)]}
        error = half / law.interval(float(g.interval_level))[1]
    ends = float(b) + float(error) * floats(law.interval(level))
    return {"error": error, "margin": ends[1] - b, "interval": ends}


def prediction_interval(g):
    fit = line(g.n, g.x_mean, g.sxx, g.intercept, g.slope, g.s)
    found, alpha = fit.get_prediction([1, float(g.at)]), float(1 - g.level)
    ends, error = found.conf_int(g.new, alpha)[0], (found.se_obs if g.new else found.se_mean)[0]
    if g.form == "from-other":  # the key starts from the printed ends
        t, other = stats.t.isf(alpha / 2, g.n - 2), found.conf_int(not g.new, alpha)[0].round(2)
        error = ((np.ptp(other) / 2 / t) ** 2 + (1 if g.new else -1) * fit.scale) ** 0.5
        assert other.mean() + t * error == pytest.approx(ends[1], abs=0.05)
        ends = other.mean() + t * error * floats([-1, 1])
    return {"error": error, "interval": ends, "width": ends[1] - ends[0]}


def matrix_ols(g):
    if g.hat_row:
        fit = ols(g.y, g.hat_row)  # with one predictor, a row of H is a line in x
        return {"fitted": fit.fittedvalues[g.row - 1], "residual": fit.resid[g.row - 1]}
    x = np.linalg.cholesky(np.linalg.inv(floats(g.inverse))).T
    fit = sm.OLS(np.linalg.solve(x.T, floats(g.xy or g.weights)), x).fit()
    if g.xy:
        return {"slope": fit.params[1], "fitted": fit.predict(floats([1, *g.at]))[0]}
    return {"error": fit.cov_params(floats(g.weights), scale=float(g.s) ** 2).item() ** 0.5}


def dummy_interaction(g):
    def row(level, x, base):
        dummies = [level == each for each in g.levels if each != base]
        return floats([1, x, *dummies, *(x * each for each in dummies)])

    def mean(level, x):
        b = [g.intercept, g.slope, *g.dummies, *(g.interactions or (0, 0))]
        return row(level, x, g.levels[0]) @ floats(b)

    cases = [(level, x) for level in g.levels for x in (0, 1, 2)]
    new = sm.OLS([mean(*c) for c in cases], [row(*c, g.other) for c in cases]).fit().params
    j = [each for each in g.levels if each != g.other].index(g.level)
    keys = {"mean": mean(g.level, g.at), "slope": mean(g.level, 1) - mean(g.level, 0)}
    keys["difference"] = keys["mean"] - mean(g.other, g.at)
    return keys | {"intercept": new[0], "dummy": new[2 + j], "interaction": new[4 + j]}


def transformed_terms(g):
    curve = np.polynomial.Polynomial(floats(g.coefficients))
    if g.form == "square":
        return {"turn": curve.deriv().roots()[0], "slope": curve.deriv()(float(g.at))}
    if g.form == "units":
        old = line(g.n, 5, 1, *g.coefficients, g.error).model
        (x_old, x_new), (y_old, y_new) = g.x_units, g.y_units
        new = ols(old.endog * y_old / y_new, old.exog[:, 1] * x_old / x_new)
        return {"slope": new.params[1], "ratio": new.tvalues[1], "r-squared": new.rsquared.round(3)}
    x = floats([7, 7 + g.change]) if g.form == "log-y" else np.log(floats([100, 100 + g.change]))
    before, after = curve(x)
    return {"change": after - before, "percentage": 100 * np.exp(after) / np.exp(before) - 100}


def stepwise_step(g):
    t = floats(g.estimates) / floats(g.errors)
    if g.form == "forward":
        p = p_values(t, g.n, g.held + 1)
        return {"next": {p.argmin()} if p.min() < g.level else set()}
    p, keys = p_values(t, g.n, len(t)), {}
    if g.form == "sums":
        q, rss = basis(g.n, 6), float(g.residual_ss)
        y = q @ [*(t * (rss / (g.n - 6)) ** 0.5), rss**0.5]
        least = round(min(ols(y, np.delete(q[:, :5], j, 1)).ssr for j in range(5)))
        keys["ratio"] = ols(q[:, 0] * (least - rss) ** 0.5 + q[:, 5] * rss**0.5, q[:, :5]).tvalues[
            1
        ]
    return keys | {"next": {p.argmax()} if p.max() > g.level else set()}


ORACLES = [slr_fit, anova_table, f_overall, f_partial, coef_test, coef_interval, matrix_ols]
ORACLES += [prediction_interval, dummy_interaction, transformed_terms, stepwise_step]


def value(answer):
    if answer.kind == "subset":
        return set(answer.members)
    if answer.kind == "choice":
        return answer.text
    return [float(each) for each in answer.numbers] if answer.kind == "interval" else float(answer)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # an exact fit has no error variance
@pytest.mark.parametrize("difficulty", ["easy", "exam", "hard"])
@pytest.mark.parametrize("oracle", ORACLES)
def test_every_key_agrees_with_its_oracle(oracle, difficulty):
    name = oracle.__name__.replace("_", "-")
    slots = [Slot(family=family(name), difficulty=difficulty, style="open")] * 12
    for posed in issue_all(slots, 1):
        keys = oracle(read_given(name, posed.issued.given))
        for part in posed.problem.parts:
            expected = keys[part.id]
            if not isinstance(expected, set | str):  # printed ratios and tables are rounded
                expected = pytest.approx(floats(expected).tolist(), rel=1e-3, abs=2e-4)
            assert value(part.answer) == expected, (part.id, posed.issued.given)


def parts(name, **fields):
    return {part.id: part for part in pose_given(name, read_given(name, fields)).parts}


Q27 = {"estimates": [2.2, 0.58, 6.01], "errors": [1, 1, 1], "n": 48, "form": "p-values"}
Q54 = {"estimates": [50, 147.9, 900, 800, 700], "errors": [119.7] * 5, "level": 0.1}
Q62 = {"estimate": -1.03, "error": 0.06}
Q72 = {"estimates": [0.257, -0.955, 0.103, -0.516], "errors": [0.102, 0.542, 0.069, 0.157]}


@pytest.mark.parametrize(
    ("name", "fields", "id", "key", "wrong"),
    [
        ("anova-table", {"y": [2, 5, 6, 8, 4], "fitted": [4, 3, 9, 3, 6]}, "rss", 46, []),
        ("anova-table", {"n": 25, "residual_ss": 230, "r_squared": 0.64}, "total", 638.89, []),
        ("f-overall", {"n": 105, "predictors": 4, "f": 20}, "r-squared", 0.44, [0.56, 0.8]),
        (
            "f-overall",
            {"n": 100, "residual_ss": 250000, "total_ss": 490000},
            "f",
            94.08,
            [95.04, 96],
        ),
        ("f-overall", {"n": 25, "predictors": 4, "r_squared": 0.5}, "f", 5, []),
        ("slr-fit", {"x": [1, 2, 3], "y": [2, 4, 9]}, "slope", 3.5, []),
        ("coef-test", Q27, "significant", {0, 2}, []),
        ("coef-test", Q72, "significant", {0, 3}, []),
        ("stepwise-step", Q54, "next", {0}, [{0, 1}]),
        ("coef-interval", Q62, "interval", [-1.15, -0.91], [[-1.13, -0.93], [-1.09, -0.97]]),
    ],
)
def test_published_keys_and_wrong_options(name, fields, id, key, wrong):
    def printed(answer):
        found = value(answer)
        return found if isinstance(found, set) else np.round(found, 2).tolist()

    part = parts(name, **fields)[id]
    assert printed(part.answer) == key
    assert all(each in [printed(slip.answer) for slip in part.mistakes] for each in wrong)


def test_z_for_t_is_diagnosed_in_an_interval_far_from_zero():
    fit = {"n": 13, "intercept": 30.5, "slope": 1.4, "s": 2.9, "x_mean": 9, "sxx": 114}
    part = parts("prediction-interval", **fit, at=5, new=False, level=0.9)["interval"]
    slips = {slip.code: value(slip.answer) for slip in part.mistakes}
    assert slips["used-z"] == pytest.approx([35.28, 39.72], abs=0.005)


@pytest.mark.parametrize("name", ["coef-interval", "prediction-interval"])
def test_no_option_is_ruled_out_by_the_width_of_the_given_interval(name):
    slots = [Slot(family=family(name), difficulty="hard", style="choice")] * 15
    for posed in issue_all(slots, 1):
        g, widths = read_given(name, posed.issued.given), []
        for option in posed.issued.options:
            low, high = map(float, option.strip("()").split(","))
            widths.append(high - low)
        if name == "prediction-interval":
            fit = line(g.n, g.x_mean, g.sxx, g.intercept, g.slope, g.s)
            found = fit.get_prediction([1, float(g.at)])
            known = np.ptp(found.conf_int(not g.new, float(1 - g.level)))
            assert min(widths) > known + 0.02 if g.new else max(widths) < known - 0.02
        elif widths:
            known = g.interval[1] - g.interval[0]
            assert {width > known for width in widths} == {g.level > g.interval_level}


def test_sample_question_23():
    asked = [parts("slr-fit", x=[12, 16, 20], y=[1, 1.2, 1.4], at=at) for at in (24, 48)]
    small, large = (float(each["prediction"].answer) for each in asked)
    assert 2 * small - large == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("slr-fit", {"x": [2, 2, 2], "y": [1, 2, 3]}, "x"),
        ("slr-fit", {"x": [1, 2, 3], "y": [2, 4], "line": [1, 5]}, "line"),
        ("anova-table", {"n": 9, "regression_ss": 5, "total_ss": 4}, "total_ss"),
        ("f-overall", {"n": 4, "predictors": 3, "r_squared": 0.5}, "n"),
        ("f-overall", {"n": 40, "r_squared": 64}, "r_squared"),
        ("f-partial", {"n": 30, "kept": 1, "dropped": 2, "full": 9, "reduced": 8}, "reduced"),
        ("coef-test", {"estimates": [1, 2], "errors": [1, 0]}, "errors"),
        ("coef-interval", {"estimate": 1, "error": 1, "level": 95}, "level"),
        ("matrix-ols", {"inverse": [[1, 2], [3, 4]], "xy": [1, 2]}, "inverse"),
    ],
)
def test_bad_givens_are_refused_by_name(name, fields, field):
    with pytest.raises(InputError, match=f"`{field}`"):
        parts(name, **fields)


@pytest.mark.parametrize(
    ("name", "given", "key"),
    [
        ("slr-fit", "x = [1, 2, 3], y = [2, 4, 9]", "(a) 3.5"),
        ("f-overall", "n = 25, predictors = 4, r_squared = 0.6", "7.5"),
    ],
)
def test_a_bank_needs_only_the_documented_givens(tmp_path, name, given, key):
    bank, made = tmp_path / "bank.toml", tmp_path / "set.json"
    bank.write_text(f'[[problem]]\nfamily = "{name}"\ngiven = {{ {given} }}')
    srmdrill("generate", "--bank", bank, "-o", made)
    assert key in srmdrill("export", made, "--key").out
