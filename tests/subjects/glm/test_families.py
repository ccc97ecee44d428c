"""Each part's key, from the stored givens and statsmodels or scipy, and the published questions."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
import statsmodels.api as sm
import sympy
from pytest import approx
from scipy import optimize, special, stats
from statsmodels.miscmodels.ordinal_model import OrderedModel

from srmdrill.answers import Choice
from srmdrill.errors import InputError
from srmdrill.sets.generator import Slot, issue_all
from srmdrill.sets.issued import read_given
from srmdrill.subjects.catalogue import family
from tests.commands import key_of, srmdrill
from tests.subjects.solved import floats

links, families = sm.families.links, sm.families
LINKS = {
    "logit": links.Logit(),
    "probit": links.Probit(),
    "cloglog": links.CLogLog(),
    "log": links.Log(),
    "inverse": links.InversePower(),
    "sqrt": links.Sqrt(),
}
DISTRIBUTIONS = {
    "normal": families.Gaussian(),
    "Bernoulli": families.Binomial(),
    "Poisson": families.Poisson(),
    "gamma": families.Gamma(),
    "inverse Gaussian": families.InverseGaussian(),
}
SUPPORT = np.arange(200)


def predictor(given, first=None):
    x = floats(given.x)
    x[0] = x[0] if first is None else first
    product = (
        [x[given.interaction[0] - 1] * x[given.interaction[1] - 1]] if given.interaction else []
    )
    return floats(given.coefficients) @ [1, *x, *product]


def solved(given):
    eta = LINKS[given.link](float(given.target))
    if given.link == "probit":
        eta = round(eta, 3)  # as the table has it
    first = optimize.brentq(lambda x: predictor(given, x) - eta, -1e4, 1e4)
    return {"predictor": eta, "value": first * given.unit}


def verdict(statistic, df):
    return int(np.searchsorted([0.005, 0.01, 0.025, 0.05], stats.chi2.sf(statistic, df)))


def binary_predict(given):
    if given.target:
        return solved(given)
    eta = predictor(given)
    p = LINKS[given.link].inverse(eta)
    return {"predictor": eta, "odds": p / (1 - p), "probability": p}


def glm_predict(given):
    if given.cells:
        design = [[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]]
        return {"interaction": np.linalg.solve(design, LINKS[given.link](floats(given.cells)))[3]}
    if given.target:
        return solved(given)
    mean = LINKS[given.link].inverse(predictor(given))
    variance = float(given.dispersion or 1) * DISTRIBUTIONS[given.distribution].variance(mean)
    return {"predictor": predictor(given), "mean": mean, "variance": variance}


def by_group(groups):
    y = np.concatenate([np.arange(size) < events for events, size in groups]).astype(float)
    x = np.repeat([0, 1], [size for _, size in groups])
    return sm.Logit(y, sm.add_constant(x)).fit(disp=0)


def odds_ratio(given):
    if given.counts:
        a, b, c, d = given.counts
        beta = by_group([(a, a + b), (c, c + d)]).params[1]
        return {"ratio": np.exp(beta), "coefficient": beta}
    if given.probabilities:
        (rise,) = np.diff(special.logit(floats(given.probabilities)))
        return {"ratio": np.exp(rise), "coefficient": rise / given.change}
    beta, c = float(given.coefficient), given.change
    ends = stats.norm.interval(0.95, c * beta, c * float(given.error or 1))
    return {"single": np.exp(beta), "ratio": np.exp(beta) ** c, "interval": np.exp(ends)}


def nominal_logit(given):
    start = np.log(floats(given.shares)) if given.shares else floats([*given.intercepts, 0])
    p = special.softmax(start + floats([*given.slopes, 0]) * given.x)
    own = p[given.category - 1]
    return {"probability": own, "odds": own / p[(given.against or 1) - 1]}


def ordinal_logit(given):
    size, j = len(given.cuts) + 1, given.category
    model = OrderedModel(np.arange(size), np.arange(size)[:, None], distr="logit")
    slope = float(-given.slope if given.sign == "+" else given.slope)

    cuts = floats(given.cuts)
    p = model.predict(floats([slope, cuts[0], *np.log(np.diff(cuts))]), [[given.x]])[0]
    keys = {"cumulative": p[: j - 1].sum(), "probability": p[j - 1]}
    if given.hidden:  # from the probabilities as they are printed
        logits, sign = special.logit(np.cumsum(p[:j].round(3))), int(given.sign + "1")
        system = [[sign * given.x, 0], [sign * given.x, 1]]
        keys["slope"], keys["cut"] = np.linalg.solve(system, [logits[0] - cuts[0], logits[-1]])
    return keys


def poisson_exposure(given):
    if given.counts:
        y, exposure = floats(given.counts), floats(given.exposures)
        fit = sm.GLM(y, np.ones(len(y)), families.Poisson(), exposure=exposure).fit()
        rate = np.exp(fit.params[0])
    else:
        rate = np.exp(predictor(given))
    mean = rate * float(given.exposure)
    keys = {"rate": rate, "mean": mean, "zero": stats.poisson.pmf(0, mean)}
    if target := given.target:
        keys["exposure"] = optimize.brentq(lambda e: stats.poisson.sf(0, e * rate) - target, 0, 99)
    return keys


def lrt(given):
    if given.form == "needed":
        critical = stats.chi2.isf(float(given.level), given.df)
        return {"critical": critical, "needed": float(given.reduced) + critical / 2}
    statistic = by_group(given.groups).llr if given.groups else 2 * (given.full - given.reduced)
    return {"statistic": statistic, "df": given.df, "level": verdict(float(statistic), given.df)}


def likelihood_criteria(given):
    fits, q, n, null = floats(given.fits), np.add(given.predictors, 1), given.n, float(given.null)
    aic, bic = sm.tools.eval_measures.aic(fits, n, q), sm.tools.eval_measures.bic(fits, n, q)
    likelihood, start = np.exp(fits[0] / n), np.exp(null / n)
    return {
        "aic": aic[0],
        "bic": bic[0],
        "model": np.argmin(aic if given.form == "AIC" else bic),
        "pseudo": 1 - fits[0] / null,  # McFadden's, which agrees for 0/1 data
        "scaled": (1 - (start / likelihood) ** 2) / (1 - start**2),
        "likelihood": fits[0],
        "size": n,
    }


def glm_residuals(given):
    kind, y, mean = DISTRIBUTIONS[given.distribution], floats(given.y), floats(given.fitted)
    at = given.observation - 1
    return {
        "pearson": ((y - mean) / np.sqrt(kind.variance(mean)))[at],
        "residual": kind.resid_dev(y, mean)[at],
        "deviance": kind.deviance(y, mean),
    }


def overdispersion(given):
    if given.observed:
        statistic = stats.chisquare(floats(given.observed), floats(given.fitted)).statistic
        return {"statistic": statistic, "level": verdict(statistic, len(given.observed) - 2)}
    df, b, se = given.n - given.predictors - 1, float(given.coefficient), float(given.error)
    pearson = float(given.pearson)
    if given.form == "limit":
        pearson = optimize.brentq(lambda x: stats.norm.sf(b / se / (x / df) ** 0.5) - 0.025, 1, 1e5)
    error = np.sqrt(se**2 * pearson / df)
    return {"dispersion": pearson / df, "error": error, "ratio": b / error, "limit": pearson}


def count_models(given):
    pi, poisson = float(given.weight), stats.poisson.pmf(SUPPORT, float(given.mean))
    zero = SUPPORT == 0
    pmf = {
        "zero-inflated": pi * zero + (1 - pi) * poisson,
        "hurdle": np.where(zero, pi, (1 - pi) * poisson / poisson[1:].sum()),
        "two-class": pi * poisson + (1 - pi) * stats.poisson.pmf(SUPPORT, float(given.other)),
        "negative-binomial": stats.nbinom.pmf(SUPPORT, given.r, pi),
    }[given.model]
    mean = pmf @ SUPPORT
    variance = pmf @ (SUPPORT - mean) ** 2
    if given.ask == "weight":  # the drawn values, but for the rounding of the printed moments
        return {"component": approx(given.mean, abs=0.01), "weight": approx(pi, abs=0.005)}
    return {"mean": mean, "probability": pmf[given.count], "variance": variance}


def exponential_family(given):
    """θ is read off scipy's own density: it is how the log ratio of two means' grows with y/φ."""
    phi, name = float(given.dispersion), given.distribution
    member = {
        "normal": lambda m: stats.norm(m, phi**0.5),
        "Bernoulli": stats.bernoulli,
        "Poisson": stats.poisson,
        "gamma": lambda m: stats.gamma(1 / phi, scale=m * phi),
        "inverse Gaussian": lambda m: stats.invgauss(m * phi, scale=1 / phi),
    }[name]
    at_zero = {"normal": 0, "Bernoulli": 0.5, "Poisson": 1}.get(name, 1e8)

    def theta(mean):
        log, y = ("logpmf", [0, 1]) if name in ("Bernoulli", "Poisson") else ("logpdf", [1, 2])
        return phi * np.diff(getattr(member(mean), log)(y) - getattr(member(at_zero), log)(y))[0]

    mean = float(given.mean)
    if given.theta is not None:
        ends = (0.01, 0.99) if name == "Bernoulli" else (0.5, 20)
        mean = optimize.brentq(lambda m: theta(m) - given.theta, *ends, xtol=1e-7)
    keys = {"theta": theta(mean), "mean": mean, "variance": member(mean).var()}
    if given.density == "canonical link":
        options = [mean, special.logit(mean), np.log(mean), -1 / mean, -0.5 / mean**2]
        keys["function"] = np.nanargmin(abs(floats(options) - keys["theta"]))
    elif given.density == "variance function":
        options = [1, mean * (1 - mean), mean, mean**2, mean**3]
        keys["function"] = np.argmin(abs(phi * floats(options) - keys["variance"]))
    return keys


def tweedie(given):
    count, shape, rate = floats([given.frequency, given.shape, given.rate])
    weights, sums = stats.poisson.pmf(SUPPORT[1:60], count), SUPPORT[1:60] * shape
    first, second = stats.gamma.stats(sums, scale=1 / rate)
    mean = weights @ first
    variance, power = weights @ (second + first**2) - mean**2, (shape + 2) / (shape + 1)
    phi = variance / mean**power
    if given.form == "frequency":
        exact = sympy.Rational(given.frequency * given.shape / given.rate)
        mean = int(exact * 100 + sympy.S.Half) / 100
        count = mean ** (2 - power) / (round(phi + 1e-9, 2) * (2 - power))  # Frees 13.6
    keys = {"mean": mean, "variance": variance, "power": power, "dispersion": phi}
    return keys | {"zero": stats.poisson.pmf(0, count), "shape": shape, "frequency": count}


ORACLES = [
    *(binary_predict, odds_ratio, nominal_logit, ordinal_logit, poisson_exposure, overdispersion),
    *(count_models, glm_predict, exponential_family, tweedie, lrt, likelihood_criteria),
    glm_residuals,
]


def value(answer):
    if isinstance(answer, Choice):
        return answer.index
    return [float(each) for each in answer.numbers] if answer.kind == "interval" else float(answer)


@pytest.mark.parametrize("difficulty", ["easy", "exam", "hard"])
@pytest.mark.parametrize("oracle", ORACLES)
def test_every_key(oracle, difficulty):
    name = oracle.__name__.replace("_", "-")
    slots = [Slot(family=family(name), difficulty=difficulty, style="open")] * 16
    for posed in issue_all(slots, 1):
        keys = oracle(read_given(name, posed.issued.given))
        for part in posed.problem.parts:
            key = keys[part.id]
            if isinstance(key, int | float | Fraction | np.number | np.ndarray):
                key = approx(floats(key).tolist(), rel=2e-4)  # tables have three places
            assert value(part.answer) == key, (part.id, posed.issued.given)


def parts(name, **givens):
    return {part.id: part for part in family(name).pose(read_given(name, givens)).parts}


def slips(part, code):
    return sorted(value(each.answer) for each in part.mistakes if each.code == code)


def test_sample_19_has_a_spare_model():
    found = parts("lrt", full="-1121.91", reduced="-1126.91", df=3, spare=[3, "-1122.41"])
    assert value(found["statistic"].answer) == 10
    assert slips(found["statistic"], "wrong-pair") == [1, 9]
    assert value(found["level"].answer) == 2  # it rejects at 0.025, and so at 0.05


def test_sample_67_has_grouped_counts():
    found = parts("lrt", groups=[[8, 10], [2, 10]])
    assert value(found["statistic"].answer) == approx(7.710, abs=5e-4)
    assert value(found["level"].answer) == 1  # it rejects at 0.01, and not at 0.005


@pytest.mark.parametrize("groups", [[[0, 5], [2, 5]], [[5, 5], [0, 8]], [[3, 9], [7, 7], [0, 4]]])
def test_a_group_may_be_all_of_one_outcome(groups):
    table = [[events, size - events] for events, size in groups]
    test = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
    found = parts("lrt", groups=groups)
    assert value(found["statistic"].answer) == approx(test.statistic)
    assert value(found["level"].answer) == verdict(test.statistic, test.dof)


def test_the_number_of_observations_survives_a_rounded_log():
    slots = [Slot(family=family("likelihood-criteria"), difficulty="hard", style="open")] * 16
    for posed in issue_all(slots, 1):
        given = read_given("likelihood-criteria", posed.issued.given)
        q = given.predictors[0] + 1
        log = round(round(q * np.log(given.n), 2) / q, 3)
        assert value(posed.problem.parts[-1].answer) == round(np.exp(log)) == given.n


def test_months_taken_for_years_are_named():
    found = parts("poisson-exposure", counts=[3, 5], exposures=[10, 30], exposure="0.75")
    assert slips(found["mean"], "months-for-years") == [approx(9 * 8 / 40)]


def test_sample_67_has_the_max_scaled_r_squared_with_the_square():
    found = parts(
        "likelihood-criteria", form="scaled", n=20, fits=["-10.008"], predictors=[1], null="-13.863"
    )
    assert value(found["scaled"].answer) == approx(0.427, abs=1e-3)


def test_sample_45_solves_a_log_link_for_x():
    model = {"coefficients": ["-0.1", "0.5", "0.5", "-0.1", "0.2"], "interaction": [2, 3]}
    found = parts("glm-predict", link="log", **model, x=[0, 1, 1], unit=100, target=6)
    assert value(found["value"].answer) / 2 == approx(129.18, abs=5e-3)


def test_an_interaction_with_the_unknown_predictor_changes_its_slope():
    model = {"coefficients": [1, 2, 3, 4], "x": [0, 5], "interaction": [1, 2]}
    assert value(parts("glm-predict", link="identity", **model, target=60)["value"].answer) == 2


@pytest.mark.parametrize(
    ("name", "givens", "wanted"),
    [
        ("binary-predict", 'link = "logit", coefficients = [-1, 0.5], x = [3]', special.expit(0.5)),
        ("binary-predict", 'link = "probit", coefficients = [-1, 0.5], x = [3]', special.ndtr(0.5)),
        ("binary-predict", 'link = "cloglog", coefficients = [-1, 0.5], x = [2]', 1 - np.exp(-1)),
        ("glm-predict", 'link = "log", coefficients = [1, 0.2, -0.3], x = [4, 1]', np.exp(1.5)),
        ("glm-predict", 'link = "identity", coefficients = [1, -0.5], x = [4]', -1),
        ("glm-predict", 'link = "inverse", coefficients = [0.1, 0.05], x = [3]', 4),
        ("lrt", "full = -100.5, reduced = -104, df = 2", 7),
    ],
)
def test_a_bank_needs_only_the_main_givens(name, givens, wanted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank.toml").write_text(
        f'format = 2\n[[problem]]\nfamily = "{name}"\ngiven = {{ {givens} }}\n'
    )
    result = srmdrill("generate", "--bank", "bank.toml", "-o", "set.json")
    assert result.status == 0, result.err
    keys = [
        float(sympy.sympify(part["answer"]))
        for part in key_of("set.json").values()
        if part["kind"] == "number"
    ]
    assert approx(wanted, rel=1e-3) in keys


MODEL = {"coefficients": [1, 2], "x": [1]}


@pytest.mark.parametrize(
    ("name", "givens", "field"),
    [
        ("binary-predict", {"link": "logit"}, "x"),
        ("binary-predict", {"link": "logit", **MODEL, "target": 0}, "target"),
        ("binary-predict", {"link": "logit", **MODEL, "x": [1, 2]}, "coefficients"),
        ("glm-predict", {"link": "log", **MODEL, "dispersion": 2}, "distribution"),
        ("glm-predict", {"link": "log", "cells": [1, 2, 3]}, "cells"),
        ("glm-predict", {"link": "sqrt", **MODEL, "x": [-3]}, "x"),
        ("glm-predict", {"link": "log", **MODEL, "target": -2}, "target"),
        ("lrt", {"full": -9, "reduced": -5}, "full"),
        ("lrt", {"groups": [[0, 5], [0, 5]]}, "groups"),
        ("lrt", {"groups": [[6, 5], [2, 5]]}, "groups"),
        ("odds-ratio", {"counts": [1, 0, 2, 3]}, "counts"),
        ("nominal-logit", {"slopes": [1, 2], "x": 1}, "intercepts"),
        ("ordinal-logit", {"cuts": [2, 1], "slope": 1, "x": 1}, "cuts"),
        ("poisson-exposure", {"counts": [1, 2], "exposures": [3]}, "exposures"),
        ("likelihood-criteria", {"n": 50, "fits": [3], "predictors": [1]}, "fits"),
        ("glm-residuals", {"y": [-1], "fitted": [1]}, "y"),
        ("overdispersion", {"n": 3, "predictors": 2}, "n"),
        ("count-models", {"model": "hurdle", "weight": 1}, "weight"),
        ("exponential-family", {"distribution": "gamma", "theta": 1}, "theta"),
        ("tweedie", {"frequency": 1, "shape": 0, "rate": 1}, "shape"),
    ],
)
def test_bad_givens_are_refused_by_name(name, givens, field):
    with pytest.raises(InputError, match=f"`{field}`"):
        parts(name, **givens)
