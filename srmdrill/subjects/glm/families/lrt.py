"""The likelihood ratio test, from log-likelihoods, deviances or grouped counts of events."""

import math
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import EVENTS

Form = Literal["likelihoods", "deviances", "groups", "needed"]
FORMS: kit.Forms[Form] = {
    "easy": ["likelihoods"],
    "exam": ["likelihoods", "deviances", "groups"],
    "hard": ["needed"],
}
MISTAKES = {
    "not-doubled": r"dropped the factor 2. The statistic is $2(\ell_1 - \ell_0)$.",
    "wrong-pair": "compared the wrong pair of models. Use the two that the hypothesis sets apart.",
    "full-df": "counted all of the larger model's coefficients. Count only those being tested.",
    "df-per-level": "counted a coefficient for every level. The base level has none.",
    "one-df": "used one degree of freedom. There is one for each coefficient being tested.",
    "deviances-doubled": r"doubled once too often. The fall in deviance is $2(\ell_1 - \ell_0)$.",
    "deviances-halved": r"halved the fall in deviance. It is already $2(\ell_1 - \ell_0)$.",
    "events-only": r"left out the cases with no event. Each adds $\ln(1 - \hat\pi)$.",
    "wrong-direction": "lowered the log-likelihood. The larger model's is the higher.",
    **kit.significance.MISTAKES,
}


class Nested(kit.Given, frozen=True, kw_only=True):
    event: str = ""
    form: Form = "likelihoods"
    full: Fraction = Fraction(0)  # log-likelihoods, whatever the form shows
    reduced: Fraction = Fraction(0)
    df: int = 1
    kept: int = 1  # the reduced model's coefficients, with the intercept
    spare: tuple[int, Fraction] | None = None  # a third model's coefficients and log-likelihood
    groups: tuple[tuple[int, int], ...] = ()  # each one's events and size
    size: int = 500
    level: Fraction = Fraction(1, 20)  # at which the "needed" log-likelihood just rejects
    ask: Literal["statistic", "level"] = "statistic"  # in the A-to-E styles


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Nested | None:
    form, verdict = chance.form(FORMS[difficulty]), chance.integer(0, 4)
    given = Nested(event=chance.pick(list(EVENTS)), ask=chance.form(["statistic", "level"]))
    if form == "groups":
        return kit.replace(given, form=form, groups=_draw_groups(chance, verdict))
    size, df = chance.integer(20, 90) * 10, chance.integer(1 + (difficulty != "easy"), 6)
    reduced = (
        -chance.decimal(40, 95, 2)
        if form == "needed"
        else -chance.decimal(0.35 * size, 0.65 * size, 2)
    )
    low, high = kit.significance.clear_range(verdict, df)
    gain = chance.decimal(low / 2, high / 2, 2)
    kept = 1 if form == "deviances" else chance.integer(1, 4)
    given = kit.replace(given, form=form, full=reduced + gain, reduced=reduced, df=df, kept=kept)
    if form == "likelihoods" and difficulty == "exam":
        between = reduced + round(gain * chance.decimal(0.2, 0.8, 2), 2)
        beyond = reduced + gain + chance.decimal(0.3, 3, 2)
        spare = chance.pick([(kept + chance.integer(1, df - 1), between), (kept + df + 2, beyond)])
        return kit.replace(given, spare=spare)
    return kit.replace(given, size=size, level=chance.pick(kit.significance.LEVELS))


def _draw_groups(chance: kit.Chance, verdict: int) -> tuple[tuple[int, int], ...]:
    def fit(y: int, n: int) -> float:
        return y * math.log(y / n) + (n - y) * math.log(1 - y / n)

    low, high = kit.significance.clear_range(verdict, df=1)
    while True:
        m, n = chance.pick([10, 20, 25, 40, 50]), chance.pick([10, 20, 25, 40, 50])
        a, b = chance.integer(1, m * 4 // 5), chance.integer(1, n * 4 // 5)
        if low < 2 * (fit(a, m) + fit(b, n) - fit(a + b, m + n)) < high:
            return (a, m), (b, n)


def pose(given: Nested) -> kit.Problem:
    if given.groups:
        facts, reduced, full, slips = _grouped_fits(given)
    else:
        kit.require(given.full > given.reduced, "full", "must be above `reduced`")
        reduced, full, slips = kit.let(r"\ell_0", given.reduced), kit.let(r"\ell_1", given.full), {}
    tested = len(given.groups) - 1 if given.groups else given.df
    kit.require(1 <= tested <= 20, "df", "must be from 1 to 20, as in the chi-square table")
    kit.require(given.kept >= 1, "kept", "must count the intercept")
    small, large = kit.let("q_0", given.kept), kit.let("q_1", given.kept + tested)
    df = kit.let("df", large - small)
    statistic = kit.let("LRT", 2 * (full - reduced), "Likelihood ratio statistic")
    slips["not-doubled"] = {statistic: full - reduced}
    kit.require(given.groups or given.form != "groups", "groups", "is needed for that `form`")
    text = "Logistic regression is used for the probability that {{ it }}."
    opening = [kit.prose(text, it=given.event)] if given.event else []
    if given.form == "needed":
        return _needed(given, opening, reduced)
    if given.form == "deviances":
        null, residual = kit.shown("D_0", -2 * reduced), kit.shown("D_1", -2 * full)
        statistic = kit.let("LRT", null - residual, "Likelihood ratio statistic from deviances")
        df = kit.let(
            "df", kit.let("df_0", given.size - 1) - kit.let("df_1", given.size - 1 - tested)
        )
        slips = {"deviances-halved": {statistic: statistic / 2}}
        facts = _deviance_output(given, null, residual)
    elif not given.groups:
        facts = _model_table(given)
    slips |= {"deviances-doubled": {statistic: 2 * statistic}, "full-df": {df: large}}
    if given.spare:
        slips["wrong-pair"] = [{each: given.spare[1]} for each in (reduced, full)]
    calculated = kit.ask("statistic", "Calculate the likelihood ratio statistic.", statistic)
    count = kit.ask("df", "Determine its degrees of freedom.", df, kit.whole)
    prompt = "Determine the result of the likelihood ratio test."
    level, comparing = kit.significance.chi_square_test("level", prompt, statistic, df)
    parts = [calculated, *[count] * (not given.groups), level]
    fitting = "Each fitted probability is the share of events, and 0 ln 0 counts as 0."
    gain = "The statistic is twice the gain in log-likelihood, which is the fall in deviance."
    steps = [
        kit.calculation("Fit both models", fitting, reduced, full),
        kit.calculation("Compare the fits", gain, statistic),
        kit.calculation("Count the coefficients tested", "Each is a degree of freedom.", df),
        comparing,
    ]
    exam = level if given.ask == "level" else calculated
    title = "A likelihood ratio test"
    return kit.problem(title, [*opening, *facts], parts, steps, MISTAKES, slips, exam=exam)


def _needed(given: Nested, opening: list[kit.Paragraph], reduced: kit.Term) -> kit.Problem:
    is_tabled = given.level in kit.significance.LEVELS
    kit.require(is_tabled, "level", "must be 0.005, 0.01, 0.025 or 0.05")
    levels = kit.let("c", given.df + 1)
    df = kit.let("df", levels - 1)
    critical = kit.let(r"\chi^2", kit.chi_square_table(df, given.level))
    needed = kit.let(r"\ell_1", reduced + critical / 2)
    text = (
        "A model with {{ q|count('coefficient') }} has log-likelihood {{ fit }}. "
        "A categorical predictor with {{ c }} levels is then added, "
        "and is judged by a likelihood ratio test at the {{ level }} level."
    )
    prompt = "Calculate the log-likelihood above which the new predictor is significant."
    parts = [
        kit.ask("critical", "Determine the critical value.", critical),
        kit.ask("needed", prompt, needed, figures=4),
    ]
    slips: kit.Slips = {
        "not-doubled": {needed: reduced + critical},
        "wrong-direction": {needed: reduced - critical / 2},
        "df-per-level": {df: levels},
        "full-df": {df: df + given.kept},
        "one-df": {df: 1},
    }
    steps = [
        kit.calculation("Find the critical value", "The base level has no coefficient.", critical),
        kit.calculation("Work back", "Twice the gain in log-likelihood must exceed it.", needed),
    ]
    stem = [*opening, kit.prose(text, q=given.kept, fit=reduced, c=levels, level=given.level)]
    return kit.problem("A likelihood ratio test", stem, parts, steps, MISTAKES, slips)


def _model_table(given: Nested) -> list[kit.Block]:
    small, large = (given.kept, given.reduced), (given.kept + given.df, given.full)
    models = sorted([small, large, *filter(None, [given.spare])])
    is_nested = all(a[0] < b[0] and a[1] <= b[1] for a, b in pairwise(models))
    kit.require(is_nested, "spare", "must have its own size, and fit no worse than a smaller model")
    names = dict(zip(models, ("I", "II", "III"), strict=False))
    sizes, fits = zip(*models, strict=True)
    rows = zip(names.values(), map(str, sizes), kit.aligned(fits), strict=True)
    text = "The null hypothesis is that Model {{ a }} holds. The alternative is Model {{ b }}."
    return [
        kit.prose("Each model holds all the terms of the one before it."),
        kit.table(["Model", "Coefficients", "Log-likelihood"], rows),
        kit.prose(text, a=names[small], b=names[large]),
    ]


def _deviance_output(given: Nested, null: kit.Term, residual: kit.Term) -> list[kit.Block]:
    kit.require(given.kept == 1, "kept", "must be 1, as the null model has only an intercept")
    kit.require(given.size > given.df + 1, "size", "must be above the number of coefficients")
    left = given.size - 1 - given.df
    lines = (
        f"    Null deviance: {null.close:.2f}  on {given.size - 1}  degrees of freedom",
        f"Residual deviance: {residual.close:.2f}  on {left}  degrees of freedom",
        f"AIC: {residual.close + 2 * (given.df + 1):.2f}",
    )
    hypothesis = kit.prose("The null hypothesis is that every coefficient but the intercept is 0.")
    return [kit.printout("\n".join(lines)), hypothesis]


def _grouped_fits(given: Nested) -> tuple[list[kit.Block], kit.Term, kit.Term, kit.Slips]:
    """The table, the log-likelihoods with one probability and with one a group, and their slip."""
    are_counts = len(given.groups) > 1 and all(0 <= y <= n > 0 for y, n in given.groups)
    kit.require(are_counts, "groups", "must be two or more of [events, size], with events ≤ size")
    events, sizes = zip(*given.groups, strict=True)
    kit.require(0 < sum(events) < sum(sizes), "groups", "must hold an event and a non-event")
    y, n = kit.column("y_i", events), kit.column("n_i", sizes)
    all_y, all_n = kit.let("y", kit.total(y)), kit.let("n", kit.total(n))
    pooled, shares = kit.let(r"\hat\pi", all_y / all_n), kit.column(r"\hat\pi_i", y / n)
    reduced = kit.let(r"\ell_0", _likelihood(all_y, all_n, pooled))
    groups = enumerate(map(_likelihood, y, n, shares), 1)
    full = kit.let(r"\ell_1", kit.total(kit.let(rf"\ell_{{({i})}}", fit) for i, fit in groups))
    of_events = (count * kit.ln(p) if p.close else 0 for count, p in zip(y, shares, strict=True))
    partial = {reduced: all_y * kit.ln(pooled), full: kit.total(of_events)}
    rows = ([str(each) for each in (at, n, y)] for at, (y, n) in enumerate(given.groups, 1))
    text = "Group is the only predictor. The null hypothesis is that it has no effect."
    facts: list[kit.Block] = [kit.table(["Group", "Cases", "Events"], rows), kit.prose(text)]
    return facts, reduced, full, {"events-only": partial}


def _likelihood(y: kit.Term, n: kit.Term, share: kit.Term) -> kit.Term:
    """0 ln 0 is 0, so a group that is all of one outcome is fitted perfectly."""
    if share.close in (0, 1):
        return kit.as_term(0)
    fit: kit.Term = y * kit.ln(share) + (n - y) * kit.ln(1 - share)
    return fit


FAMILY = kit.Family(
    name="lrt",
    summary="A likelihood ratio test of nested models",
    given=Nested,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
