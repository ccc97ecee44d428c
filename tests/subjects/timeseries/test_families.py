"""Each family's keys against statsmodels, scikit-learn or brute force, and SOA's sample numbers."""

from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, signal, stats
from sklearn import metrics
from statsmodels.tsa import adfvalues, stattools
from statsmodels.tsa.ar_model import AutoReg
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.arima_process import ArmaProcess
from statsmodels.tsa.holtwinters import ExponentialSmoothing

from srmdrill.errors import InputError
from srmdrill.numbers.chance import Chance
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.issued import pose_given, read_given
from srmdrill.subjects.catalogue import family
from srmdrill.subjects.timeseries import series_kinds, unit_root
from tests.subjects.solved import floats

pytestmark = pytest.mark.filterwarnings("ignore")


def random_walk(given):
    if given.form == "error":
        levels = 50 + np.cumsum(floats(given.later))
        return {"error": levels[-1] - (50 + len(levels) * float(given.drift))}
    y, lead = floats(given.series), given.lead
    fit = sm.OLS(np.diff(y), np.ones(len(y) - 1)).fit()
    drift, s = fit.params[0], fit.scale**0.5
    if given.form == "summary":
        drift, s = round(drift, 2), round(s, 2)
    forecast, error = y[-1] + lead * drift, s * lead**0.5
    return {
        "forecast": forecast,
        "deviation": error,
        "interval": [forecast - 2 * error, forecast + 2 * error],
        "spread": s,
        "lead": sum(4 * s * k**0.5 <= given.width for k in range(1, 1000)),
    }


def forecast_errors(given):
    y, held = floats(given.series), given.held
    measure = {
        "ME": lambda a, f: np.mean(a - f),
        "MPE": lambda a, f: 100 * np.mean(1 - f / a),
        "MSE": metrics.mean_squared_error,
        "MAE": metrics.mean_absolute_error,
        "MAPE": lambda a, f: 100 * metrics.mean_absolute_percentage_error(a, f),
    }[given.measure]
    if given.forecasts:
        forecasts = floats(given.forecasts)
    else:
        forecasts = y[-held - 1 : -1] + np.diff(y[:-held]).mean()
    keys = {
        "statistic": measure(y[-held:], forecasts),
        "mean-error": np.mean(y[-held:] - forecasts),
    }
    if given.line:
        line = np.polyval(floats(given.line)[::-1], np.arange(1, len(y) + 1))
        keys["rival"] = measure(y[-held:], line[-held:])
        keys["best"] = min(keys["rival"], keys["statistic"])
    return keys


def autocorrelation(given):
    y = floats(given.series)
    r = stattools.acf(y, nlags=given.lag)[-1]
    return {"autocorrelation": r, "ratio": r * len(y) ** 0.5, "missing": y[-1]}


def ar1_fit(given):
    y = floats(given.series)
    mean, b1 = y.mean(), stattools.acf(y, nlags=1)[1]
    if given.form == "moments":
        mean, b1 = round(mean, 1), round(b1, 2)
    b0 = mean * (1 - b1)
    if given.form == "least-squares":
        b0, b1 = AutoReg(y, 1).fit().params
    e = y[1:] - b0 - b1 * y[:-1]
    return {"slope": b1, "intercept": b0, "residual": e[-1], "variance": e.var(ddof=2)}


def ar1_forecast(given):
    b0, b1, noise, last = floats([given.intercept, given.slope, given.variance, given.last])
    mean = optimize.brentq(lambda y: b0 + b1 * y - y, -1e4, 1e4)
    ahead = ARIMA([last] * 3, order=(1, 0, 0)).filter([mean, b1, noise]).get_forecast(given.lead)
    forecast, error, process = ahead.predicted_mean[-1], ahead.se_mean[-1], ArmaProcess([1, -b1])
    t = round(stats.t.isf(0.025, given.size - 3), 4)
    return {
        "mean": mean,
        "slope": b1,
        "variance": noise * process.acovf(1)[0],
        "correlation": process.acf(given.lead + 1)[-1],
        "forecast": forecast,
        "error": error,
        "interval": [forecast - t * error, forecast + t * error],
    }


def moving_average(given):
    y, k = floats(given.series), given.length
    once = signal.lfilter(np.ones(k) / k, 1, y)
    twice = signal.lfilter(np.ones(k) / k, 1, once)
    return {
        "smoothed": once[(given.time or len(y)) - 1],
        "update": once[-1],
        "dropped": y[-k - 1],
        "twice": twice[-1],
        "trend": 2 * (once[-1] - twice[-1]) / (k - 1),
    }


def holt(y, level, alpha, trend=None, beta=None):
    model = ExponentialSmoothing(
        np.tile(y, 2),  # it refuses a single value, so only the first half of the fit is read
        trend=None if trend is None else "add",
        initialization_method="known",
        initial_level=level,
        initial_trend=trend,
    )
    return model.fit(smoothing_level=alpha, smoothing_trend=beta, optimized=False)


def exp_smoothing(given):
    y, w, start = floats(given.series), float(given.weight), float(given.start)
    single, last = holt(y, start, 1 - w), len(y) - 1
    keys = {"smoothed": single.level[last], "errors": np.sum(single.resid[: len(y)] ** 2)}
    if given.form == "weight":
        return {
            "weight": lambda found: (
                holt(y, start, 1 - found).level[last]
                == pytest.approx(round(keys["smoothed"], 1), abs=1e-6)
            )
        }
    if given.second is not None:
        second = float(given.second)
        second = (1 - w) * start + w * second if given.behind else second
        trend = (1 - w) / w * (start - second)
        double = holt(y, 2 * start - second, 1 - w**2, trend, (1 - w) / (1 + w))
        keys["forecast"] = double.level[last] + given.lead * double.trend[last]
        keys["gap"] = keys["forecast"] - keys["smoothed"]
    return keys


def trend_seasonal(given):
    b0, b1, seasons, t = (
        float(given.intercept),
        float(given.slope),
        floats(given.seasons),
        given.time,
    )
    if given.form == "dummies":
        return {"forecast": b0 + b1 * t + np.tile([0, *seasons], 20)[t - 1]}
    if given.form == "sines":
        return {"forecast": b0 + b1 * t + seasons @ [np.sin(np.pi * t / 6), np.cos(np.pi * t / 6)]}
    if given.form == "lag":
        model = AutoReg(np.tile(seasons, 5), [4])
        return {"forecast": model.predict([b0, b1], start=20, end=15 + t)[-1]}
    w1, w2 = floats(given.weights)
    fit = holt([float(given.observed) - seasons[0]], b0, 1 - w1, b1, 1 - w2)
    level, trend = fit.level[0], fit.trend[0]
    return {"level": level, "trend": trend, "forecast": level + (t - 5) * trend + seasons[t - 5]}


def identify_series(given):
    if given.regression:
        ratio = float((given.regression.estimates[1] - 1) / given.regression.errors[1])
        return {"ratio": ratio, "verdict": np.searchsorted([-4.15, -3.8, -3.5, -3.18], ratio)}
    y = floats(given.series)
    if given.form == "lags":
        return {"lags": np.sum(abs(stattools.acf(y, nlags=8)[1:]) > 1.96 / len(y) ** 0.5) - 1}
    # The five models, in the options' order, fitted to the same values. A parameter costs more
    # than BIC charges, since least squares shrinks a unit root.
    t, ones = np.arange(1, len(y)), np.ones(len(y) - 1)
    fits = [
        sm.OLS(y[1:], ones),
        sm.OLS(np.diff(y), ones),
        sm.OLS(y[1:], np.column_stack([ones, t])),
        sm.OLS(y[1:], np.column_stack([ones, y[:-1]])),
        sm.OLS(y[1:], np.eye(4)[t % 4]),
    ]
    return {given.form: np.argmin([12 * each.exog.shape[1] - 2 * each.fit().llf for each in fits])}


def arch_garch(given):
    w, gamma, delta = floats([given.constant, given.gamma, given.delta])
    path = [w + gamma * float(given.error) ** 2 + delta * float(given.variance)]
    for _ in range(1000):
        path.append(w + gamma * path[-1] + delta * path[-1])
    return {"next": path[0], "later": path[1], "long-run": path[-1], "delta": delta}


ORACLES = [
    *(random_walk, forecast_errors, autocorrelation, ar1_fit, ar1_forecast),
    *(moving_average, exp_smoothing, trend_seasonal, identify_series, arch_garch),
]


def value(answer):
    if answer.kind == "choice":
        return answer.index
    return [float(each) for each in answer.numbers] if answer.kind == "interval" else float(answer)


@pytest.mark.parametrize("difficulty", ["easy", "exam", "hard"])
@pytest.mark.parametrize("oracle", ORACLES)
def test_every_key_agrees_with_its_oracle(oracle, difficulty):
    name = oracle.__name__.replace("_", "-")
    for posed in issue_all([Slot(family=family(name), difficulty=difficulty)] * 12, 1):
        keys = oracle(read_given(name, posed.issued.given))
        for part in (*posed.problem.parts, posed.problem.exam_part):
            key, found = keys[part.id], value(part.answer)
            assert key(found) if callable(key) else found == pytest.approx(key, abs=1e-6), part.id


def parts_of(name, **fields):
    return {part.id: part for part in pose_given(name, read_given(name, fields)).parts}


SOA_46 = {"series": [100.2], "weight": 0.8, "start": 95.1, "second": 89.9, "behind": True}
SOA_55 = {"series": [3, 5, 7, 8, 12, 15, 21, 22]}
SOA_4 = {"series": [0, 2, 5, 10, 13, 18, 20, 24, 25, 27, 30], "lead": 9}
SOA_3 = {"form": "error", "drift": 2, "later": [2, 3, 5, 3, 4, 2, 4, 1, 2]}


@pytest.mark.parametrize(
    ("name", "fields", "id", "key", "wrong", "within"),
    [
        ("random-walk", SOA_3, "error", 8, [18], 0),
        ("random-walk", SOA_4, "deviation", 4, [4 / 3, 12, 16], 1e-9),
        ("forecast-errors", SOA_55, "mean-error", 1.0833, [], 0),
        ("forecast-errors", SOA_55, "statistic", 5.3958, [], 0),
        (
            "ar1-fit",
            {"series": [31, 35, 37, 41, 45, 51]},
            "variance",
            21.971,
            [13, 35, 21, 26],
            0.5,
        ),
        ("exp-smoothing", {**SOA_46, "form": "gap", "lead": 2}, "gap", 6.216, [2.1, 4.2], 0.06),
        ("exp-smoothing", {"series": [10, 20], "weight": 0.8, "start": 5}, "smoothed", 8.8, [], 0),
        ("autocorrelation", {"series": [1, 2, 3, 4, 5], "lag": 2}, "autocorrelation", -0.1, [], 0),
    ],
)
def test_known_questions_give_their_keys_and_wrong_options(name, fields, id, key, wrong, within):
    part = parts_of(name, **fields)[id]
    assert value(part.answer) == pytest.approx(key, abs=5e-4)
    for option in wrong:
        assert min(abs(value(each.answer) - option) for each in part.mistakes) <= within


def test_a_slip_is_named_only_in_the_part_where_it_can_be_made():
    parts = parts_of("arch-garch", form="missing", constant=2, gamma=0.2, delta=0.6, error=3)
    swaps = {
        id: [value(each.answer) for each in part.mistakes if each.code == "swapped"]
        for id, part in parts.items()
    }
    assert swaps == {"delta": [], "next": [pytest.approx(2 + 0.6 * 9 + 0.2)]}


def test_the_unit_root_regression_and_critical_values_are_those_of_statsmodels():
    values = series_kinds.simulate(Chance(1), "autoregression", unit_root.SIZE, 0.7)
    fit = unit_root.regress(values)
    ratio, *_, critical = stattools.adfuller(values, maxlag=0, autolag=None, regression="ct")
    assert float((fit.estimates[1] - 1) / fit.errors[1]) == pytest.approx(ratio, abs=0.005)
    ours = dict(zip(unit_root.LEVELS, unit_root.CRITICAL, strict=True))
    for level in (1, 5, 10):
        assert float(ours[Fraction(level, 100)]) == pytest.approx(critical[f"{level}%"], abs=0.01)
    assert 0.01 < adfvalues.mackinnonp(float(ours[Fraction(1, 40)]), "ct") < 0.025


@pytest.mark.parametrize(
    ("name", "fields", "field"),
    [
        ("random-walk", {"series": [1, 2]}, "series"),
        ("random-walk", {"form": "error"}, "later"),
        ("forecast-errors", {"series": [1, 2, 3], "held": 2}, "held"),
        ("autocorrelation", {"series": [3, 3, 3, 3]}, "series"),
        ("ar1-fit", {"series": [1, 2, 4]}, "series"),
        ("ar1-forecast", {"intercept": 1, "slope": 1}, "slope"),
        ("moving-average", {"series": [1, 2], "length": 3}, "series"),
        ("exp-smoothing", {"series": [1, 2], "weight": 1, "start": 1}, "weight"),
        ("trend-seasonal", {"intercept": 1, "slope": 1, "seasons": [1], "time": 9}, "seasons"),
        ("identify-series", {"form": "levels"}, "regression"),
        ("arch-garch", {"constant": 1, "gamma": 0.5, "delta": 0.5}, "gamma"),
    ],
)
def test_bad_givens_are_refused_by_name(name, fields, field):
    with pytest.raises(InputError, match=f"`{field}`"):
        parts_of(name, **fields)


@pytest.mark.parametrize("time", [*range(1, 13), 997, 1000])
def test_no_month_leaves_a_sine_in_a_key_or_a_slip(time):
    fields = {"form": "sines", "intercept": 50, "slope": 0.3, "seasons": [7.1, "1/3"], "time": time}
    part = parts_of("trend-seasonal", **fields)["forecast"]
    oracle = trend_seasonal(read_given("trend-seasonal", fields))
    assert value(part.answer) == pytest.approx(oracle["forecast"])
    for answer in (part.answer, *(each.answer for each in part.mistakes)):
        assert value(part.answer.read(answer.text).answer) == pytest.approx(value(answer))


@pytest.mark.parametrize(
    ("measure", "code", "loss"), [("MSE", "not-squared", np.abs), ("MAE", "signs", np.positive)]
)
def test_a_slip_in_scoring_is_made_for_both_models_alike(measure, code, loss):
    series, name = [10, 14, 15, 19, 30, 23, 36], "forecast-errors"
    given = read_given(name, {"series": series, "measure": measure, "line": [6, 4]})
    walk, trend = np.diff(series)[3:] - 3, series[4:] - (6 + 4 * np.arange(5, 8))
    slips = {m.code: float(m.answer) for m in family(name).pose(given).exam_part.mistakes}
    assert slips[code] == pytest.approx(min(loss(walk).mean(), loss(trend).mean()))
