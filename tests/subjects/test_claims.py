"""Every kind of computed claim, judged again by statsmodels, scikit-learn, scipy or brute force.

An oracle gives a claim's right figure, its right word, or its truth.
"""

import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import linalg, stats
from scipy.cluster import hierarchy
from sklearn.decomposition import PCA
from statsmodels.tsa.arima_process import ArmaProcess

from srmdrill.errors import InputError
from srmdrill.numbers.chance import Chance
from srmdrill.problems.claims import about
from srmdrill.render.text import blocks_text, plain
from srmdrill.sets.issued import pose_given, read_given, stored
from srmdrill.subjects.catalogue import family
from srmdrill.subjects.glm import glm_summary
from srmdrill.subjects.regression import lm_summary

SAMPLES = {}  # the data behind each printed summary, by its estimates


@pytest.fixture(autouse=True)
def keep_samples(monkeypatch):
    for module in (lm_summary, glm_summary):

        def kept(*args, summarize=module.summarize):
            fit = summarize(*args)
            SAMPLES[fit.estimates] = args[-2:]
            return fit

        monkeypatch.setattr(module, "summarize", kept)


def word(words, first):
    return words.split("/")[not first]


def floats(values):
    return np.array(values, dtype=float)


def lm(given):
    x, y = SAMPLES[given.estimates]
    fit, at = sm.OLS(y, x).fit(), {name: j for j, name in enumerate(given.names, 1)}
    printed = blocks_text(given.blocks())
    assert floats([given.estimates, given.errors]) == pytest.approx(
        np.array([fit.params, fit.bse]), abs=1e-4
    )
    for label, value in (("Adjusted R-squared", fit.rsquared_adj), ("F-statistic", fit.fvalue)):
        assert float(re.search(rf"{label}: (\S+)", printed)[1]) == pytest.approx(value, rel=2e-3)

    def without(name, response=y):
        return sm.OLS(response, np.delete(x, at[name], 1)).fit()

    def interval(name, level):
        return fit.conf_int(1 - int(level) / 100)[at[name]]

    return {
        "sample-size": lambda: len(y),
        "significant": lambda a: word("is/is not", fit.pvalues[at[a]] < 0.05),
        "explained": lambda: 100 * fit.rsquared,
        "effect": lambda a, step: abs(fit.predict(int(step) * np.eye(x.shape[1])[at[a]])[0]),
        "error-variance": lambda: fit.scale,
        "first-dropped": lambda a: a == min(at, key=lambda each: without(each).ssr),
        "covers-zero": lambda a, level: word("contains/excludes", interval(a, level).prod() < 0),
        "interval-width": lambda a: np.ptp(interval(a, 95)),
        "residual-squares": lambda: fit.ssr,
        "response-variance": lambda: y.var(ddof=1),
        "adjusted-without": lambda a: word(
            "raise/lower", without(a).rsquared_adj > fit.rsquared_adj
        ),
        "partial-f": lambda a: fit.compare_f_test(without(a))[0],
        "partial-correlation": lambda a: stats.pearsonr(
            without(a).resid, without(a, x[:, at[a]]).resid
        )[0],
    }


def glm(given):
    x, y = SAMPLES[given.estimates]
    logistic = given.distribution == "binomial"
    kind = sm.families.Binomial() if logistic else sm.families.Poisson()
    fit, null = (sm.GLM(y, design, kind).fit() for design in (x, x[:, :1]))
    at, statistic = {name: j for j, name in enumerate(given.names, 1)}, 2 * (fit.llf - null.llf)
    assert floats([given.estimates, given.errors]) == pytest.approx(
        np.array([fit.params, fit.bse]), abs=2e-4
    )
    assert floats([given.null_deviance, given.deviance, given.aic]) == pytest.approx(
        [null.deviance, fit.deviance, fit.aic], abs=0.006
    )

    def response(*case):
        return (stats.bernoulli if logistic else stats.poisson)(fit.predict([1, *floats(case)])[0])

    def ratio(name, step):
        means = fit.predict([np.ones(4), np.ones(4) + int(step) * np.eye(4)[at[name]]])
        before, after = means / (1 - means) if logistic else means
        return after / before

    return {
        "sample-size": lambda: len(y),
        "significant": lambda a: word("is/is not", fit.pvalues[at[a]] < 0.05),
        "direction": lambda a, move: word(
            "rises/falls", ratio(a, 1 if move == "rises" else -1) > 1
        ),
        "factor": lambda a: ratio(a, 1),
        "ratio-statistic": lambda: statistic,
        "ratio-test": lambda: word("rejects/does not reject", stats.chi2.sf(statistic, 3) < 0.05),
        "fitted-mean": lambda *case: response(*case).mean(),
        "percent-change": lambda a, step: 100 * abs(ratio(a, step) - 1),
        "covers-one": lambda a, level: word(
            "contains/excludes", fit.conf_int(1 - int(level) / 100)[at[a]].prod() < 0
        ),
        "null-aic": lambda: word("higher/lower", null.aic > fit.aic),
        "bic-gap": lambda: fit.bic_llf - fit.aic,
        "fitted-variance": lambda *case: response(*case).var(),
        "chance-of-zero": lambda *case: response(*case).pmf(0),
    }


def series(given):
    y = floats(given.values)
    r, moves, error = sm.tsa.acf(y, nlags=8), np.diff(y), len(y) ** -0.5
    halves, start = np.array_split(abs(moves), 2), y.mean() - r[1] * y.mean()
    return {
        "significant": lambda k: word("is/is not", abs(r[int(k)]) > 1.96 * error),
        "same-side": lambda: word("the same side/opposite sides", r[1] > 0),
        "stronger": lambda j, k: word("stronger/weaker", r[int(j)] ** 2 > r[int(k)] ** 2),
        "level": lambda: word("higher/lower", y[-10:].mean() > y[:10].mean()),
        "standard-error": lambda: error,
        "count-significant": lambda k: int(sum(abs(r[1 : int(k) + 1]) > 1.96 * error)),
        "volatility": lambda: word("larger/smaller", halves[1].mean() > halves[0].mean()),
        "drift": lambda: moves.mean(),
        "intercept": lambda: start,
        "forecast": lambda: abs(start + r[1] * (start + r[1] * y[-1]) - y.mean()),
        "implied": lambda: word("higher/lower", ArmaProcess([1, -r[1]]).acf(3)[2] > r[2]),
        "differenced": lambda: word("larger/smaller", moves.var(ddof=1) > y.var(ddof=1)),
    }


def tree(given):
    """A row for each training observation, with its leaf's path and mean."""
    splits, means = {}, {}

    def walk(node, path):
        if not node.left:
            means[path] = float(node.value)
            return
        splits[path] = node.predictor, node.cut
        walk(node.left, path + "L")
        walk(node.right, path + "R")

    walk(given.tree, "")
    paths, y = (np.repeat(list(each), given.sizes) for each in (means, means.values()))

    def under(node):
        return y[np.char.startswith(paths, node)]

    def gain(node):
        whole, left, right = (
            under(node + end).var() * len(under(node + end)) for end in ("", *"LR")
        )
        return whole - left - right

    def predict(values, **changed):
        case, path = dict(zip(sorted(given.ranges), values, strict=True)) | changed, ""
        while path in splits:
            path += "L" if int(case[splits[path][0]]) < splits[path][1] else "R"
        return means[path]

    return {
        "internal-nodes": lambda: len(splits),
        "prediction": lambda *says: predict(says[:3]) == means[says[3]],
        "root-count": lambda side: len(under(side)),
        "splits-on": lambda a: [name for name, _ in splits.values()].count(a),
        "overall-mean": lambda: y.mean(),
        "pruned-leaf": lambda twig: under(twig).mean(),
        "share-above": lambda floor: 100 * (y > float(floor)).mean(),
        "changed-input": lambda *says: word(
            "changes/does not change", predict(says[:3]) != predict(says[:3], **{says[3]: says[4]})
        ),
        "pruning-cost": gain,
        "worth-pruning": lambda twig, alpha: word("raises/lowers", gain(twig) > int(alpha)),
        "stump": lambda side: under(side).mean(),
        "root-gain": lambda: gain(""),
    }


def pca(given):
    """scikit-learn's components of a sample with the covariances that the output implies."""
    printed, at = floats(given.loadings), {name: j for j, name in enumerate(given.names)}
    noise = PCA(whiten=True).fit_transform(np.random.default_rng(0).normal(size=(20, 4)))
    x = noise * floats(given.deviations) @ linalg.polar(printed)[0].T
    assert x.var(axis=0, ddof=1) == pytest.approx(1, abs=0.005)
    fit, unit = PCA().fit(x), dict(zip(given.names, np.eye(4), strict=True))
    fit.components_ *= np.sign(np.diag(fit.components_ @ printed))[:, None]
    scores, shares = fit.transform(x), 100 * fit.explained_variance_ratio_

    def score(case, m):
        return fit.transform([case])[0, int(m) - 1]

    def r(name, m):
        return stats.pearsonr(x[:, at[name]], scores[:, int(m) - 1])[0]

    def is_component(m, flipped):
        vector = printed[:, int(m) - 1] * [-1 if flipped in (a, "all") else 1 for a in at]
        return abs(vector - np.sign(score(vector, m)) * fit.components_[int(m) - 1]).max() < 0.015

    return {
        "share": lambda m: shares[int(m) - 1],
        "needed": lambda target: int(PCA(int(target) / 100).fit(x).n_components_),
        "heavier": lambda a, b, m: word("more/less", abs(r(a, m)) > abs(r(b, m))),
        "contrast": lambda a, b, m: word(
            "the same direction/opposite directions", score(unit[a], m) * score(unit[b], m) > 0
        ),
        "variance": lambda m: scores[:, int(m) - 1].var(ddof=1),
        "score": lambda a, b, m: score(2 * unit[a] - unit[b], m),
        "above-average": lambda: word("more/less", scores[:, 1].var() > x[:, 0].var()),
        "other-signs": is_component,
        "with-component": r,
        "between-variables": lambda a, b: word(
            "positively/negatively", np.cov(x.T)[at[a], at[b]] > 0
        ),
        "captured": lambda a: 100 * sm.OLS(x[:, at[a]], scores[:, :2]).fit().rsquared,
        "rebuilt": lambda a: fit.inverse_transform(np.array([[2, 1, 0, 0]]))[0, at[a]],
    }


def dendrogram(given):
    leaves = given.tree.leaves
    merges = hierarchy.linkage(np.cumsum([0, *floats(given.tree.heights)])[:, None], "single")
    fusions = dict(zip(combinations(leaves, 2), hierarchy.cophenet(merges), strict=True))
    fusions = {frozenset(pair): int(height) for pair, height in fusions.items()}

    def height(*pair):
        return fusions[frozenset(pair)]

    def cut(where, by="maxclust"):
        return dict(zip(leaves, hierarchy.fcluster(merges, float(where), by), strict=True))

    def sizes(*how):
        return list(Counter(cut(*how).values()).values())

    def orders(node):
        if node.is_leaf():
            return [leaves[node.id]]
        sides = product(orders(node.left), orders(node.right))
        return [order for a, b in sides for order in (a + b, b + a)]

    def can_part(a, b, c):
        return any(re.search(f"{b}.*{a}.*{c}", each) for each in orders(hierarchy.to_tree(merges)))

    # The fusion heights are dissimilarities that give this tree, and each is the extreme one.
    compare = float.__ge__ if given.linkage == "single" else float.__le__
    return {
        "fusion-height": height,
        "cluster-count": lambda h: len(sizes(h, "distance")),
        "together-at": lambda a, b, h: word(
            "the same cluster/different clusters", cut(h, "distance")[a] == cut(h, "distance")[b]
        ),
        "sooner": lambda a, b, c: word("before/after", height(a, b) < height(a, c)),
        "together-in": lambda a, b, k: word("together/apart", cut(k)[a] == cut(k)[b]),
        "largest": lambda k: max(sizes(k)),
        "singletons": lambda h: sizes(h, "distance").count(1),
        "first-merge": lambda a: 1 + int(np.argwhere(merges[:, :2] == leaves.index(a))[0, 0]),
        "bound": lambda a, b, limit: compare(float(height(a, b)), float(limit)),
        "most-clusters": lambda a, b: max(
            k for k in range(1, len(leaves)) if cut(k)[a] == cut(k)[b]
        ),
        "pairs": lambda k: int(sum(a == b for a, b in combinations(cut(k).values(), 2))),
        "redrawn": lambda a, b, c: word("can/cannot", can_part(a, b, c)),
    }


ORACLES = {f"{each.__name__}-claims": each for each in (lm, glm, series, tree, pca, dendrogram)}
WHOLE = {"first-dropped", "prediction", "other-signs", "bound"}  # these have no blank


@cache
def drawn(name, count=40):
    givens = [
        family(name).draw(Chance(name, difficulty, seed), difficulty)
        for difficulty in ("easy", "exam", "hard")
        for seed in range(count)
    ]
    return [read_given(name, stored(each)) for each in givens]


def judged(oracle, claim):
    if claim.kind in WHOLE:
        return bool(oracle[claim.kind](*claim.says))
    *picks, said = claim.says
    right = oracle[claim.kind](*picks)
    if isinstance(right, str):
        return said == right
    figure = float(said.replace("−", "-").replace(",", ""))
    if isinstance(right, int):
        return figure == right
    gap = abs(figure / right - 1)
    assert not 0.02 < gap < 0.07, f"{claim} is a close call"
    return gap < 0.02


@pytest.mark.parametrize("name", ORACLES)
def test_the_key_names_the_claims_that_are_true(name):
    seen = defaultdict(set)
    for given in drawn(name):
        oracle, problem = ORACLES[name](given), family(name).pose(given)
        truths = [judged(oracle, claim) for claim in given.claims]
        true = [numeral for numeral, it in zip(["I", "II", "III"], truths, strict=True) if it]
        (part,) = problem.parts
        texts = [plain(option.content) for option in part.options[:4]]
        offered = [[] if "None" in text else re.findall(r"I+", text) for text in texts]
        assert part.answer.index == (offered.index(true) if true in offered else 4), given.claims
        assert problem.fair
        assert len({claim.kind for claim in given.claims}) == 3
        for claim, it, step in zip(given.claims, truths, problem.working(), strict=False):
            assert f"{it}." in blocks_text(step.work), claim
            seen[claim.kind].add(it)
    assert len(oracle) >= 12
    assert seen == {kind: {True, False} for kind in oracle}


@pytest.mark.parametrize("name", ORACLES)
def test_the_wording_of_a_claim_does_not_predict_its_truth(name):
    """A reader who learns each wording's usual answer on half of the claims guesses the rest."""
    claims = [
        (
            claim.kind,
            claim.says[-1] if claim.says[-1].islower() and claim.kind not in WHOLE else "",
            "True." in blocks_text(step.work),
        )
        for given in drawn(name)
        for claim, step in zip(given.claims, family(name).pose(given).working(), strict=False)
    ]
    learned = Counter(claims[::2])
    right = sum(learned[*said, it] > learned[*said, not it] for *said, it in claims[1::2])
    assert right / len(claims[1::2]) < 0.6


def test_the_first_proportion_of_variance_is_the_first_cumulative_one():
    for given in drawn("pca-claims"):
        shares, running = re.findall(r"Proportion\D+(.*)", blocks_text(given.blocks()))
        assert (running.split()[0], running.split()[-1]) == (shares.split()[0], "1.000")


def test_printed_loadings_must_be_within_two_hundredths_of_orthonormal():
    def with_first_loading(size):
        fields = stored(next(iter(drawn("pca-claims"))))
        rows = np.eye(len(fields["names"]))
        rows[0, 0] = size
        return read_given("pca-claims", fields | {"loadings": rows.astype(str).tolist()})

    assert float(with_first_loading(0.992).loadings[0][0]) == 0.992
    with pytest.raises(InputError, match="of length 1"):
        with_first_loading(0.987)


BANKED = {
    "tree": {"leaves": list("ABCDEF"), "heights": [1, 4, 9, 2, 6]},
    "claims": [
        {"kind": "fusion-height", "says": ["A", "C", 4]},
        {"kind": "sooner", "says": ["C", "D", "A", "before"]},
        {"kind": "largest", "says": [2, 3]},
    ],
    "options": "pairs",
}


def test_a_bank_can_word_its_own_claims():
    problem = pose_given("dendrogram-claims", read_given("dendrogram-claims", BANKED))
    (part,) = problem.parts
    assert plain(part.options[part.answer.index].content) == "I and III only"


@pytest.mark.parametrize(
    ("claim", "message"),
    [
        (None, "needs 3"),
        ({"kind": "tallest"}, "takes the kinds"),
        ({"kind": "largest", "says": [2]}, "too little"),
        ({"kind": "largest", "says": [2, 3, 4]}, "too much"),
        ({"kind": "largest", "says": [2, "nan"]}, "in place of a number"),
        ({"kind": "fusion-height", "says": ["A", "A", 4]}, "in place of B, C, D, E or F"),
    ],
)
def test_a_claim_that_cannot_be_worded_is_refused(claim, message):
    fields = BANKED | {"claims": [*BANKED["claims"][:2], *filter(None, [claim])]}
    with pytest.raises(InputError, match=message):
        pose_given("dendrogram-claims", read_given("dendrogram-claims", fields))


def test_a_figure_has_three_significant_figures_and_a_count_is_exact():
    values = [0.09996, -1.2, 99.96, 123456.0, 123456]
    assert list(map(about, values)) == ["0.100", "−1.20", "100", "123,000", "123,456"]
