"""The likelihood ratio test, from log-likelihoods, deviances or grouped counts of events."""

import math

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import EVENTS
from srmdrill.subjects.glm.levels import LEVEL_MISTAKES, LEVELS, clear_range, comparing, least_level
from srmdrill.subjects.glm.nested import Form, Nested, deviance_output, grouped_fits, model_table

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
    **LEVEL_MISTAKES,
}


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Nested | None:
    form, verdict = chance.form(FORMS[difficulty]), chance.integer(0, 4)
    given = Nested(event=chance.pick(list(EVENTS)), ask=chance.form(["statistic", "level"]))
    if form == "groups":
        return kit.replace(given, form=form, groups=_draw_groups(chance, *clear_range(verdict, 1)))
    size, df = chance.integer(20, 90) * 10, chance.integer(1 + (difficulty != "easy"), 6)
    reduced = (
        -chance.decimal(40, 95, 2)
        if form == "needed"
        else -chance.decimal(0.35 * size, 0.65 * size, 2)
    )
    low, high = clear_range(verdict, df)
    gain = chance.decimal(low / 2, high / 2, 2)
    kept = 1 if form == "deviances" else chance.integer(1, 4)
    given = kit.replace(given, form=form, full=reduced + gain, reduced=reduced, df=df, kept=kept)
    if form == "likelihoods" and difficulty == "exam":
        between = reduced + round(gain * chance.decimal(0.2, 0.8, 2), 2)
        beyond = reduced + gain + chance.decimal(0.3, 3, 2)
        spare = chance.pick([(kept + chance.integer(1, df - 1), between), (kept + df + 2, beyond)])
        return kit.replace(given, spare=spare)
    return kit.replace(given, size=size, level=chance.pick(LEVELS))


def _draw_groups(chance: kit.Chance, low: float, high: float) -> tuple[tuple[int, int], ...]:
    def fit(y: int, n: int) -> float:
        return y * math.log(y / n) + (n - y) * math.log(1 - y / n)

    while True:
        m, n = chance.pick([10, 20, 25, 40, 50]), chance.pick([10, 20, 25, 40, 50])
        a, b = chance.integer(1, m * 4 // 5), chance.integer(1, n * 4 // 5)
        if low < 2 * (fit(a, m) + fit(b, n) - fit(a + b, m + n)) < high:
            return (a, m), (b, n)


def pose(given: Nested) -> kit.Problem:
    if given.groups:
        facts, reduced, full, slips = grouped_fits(given)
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
        facts = deviance_output(given, null, residual)
    elif not given.groups:
        facts = model_table(given)
    slips |= {"deviances-doubled": {statistic: 2 * statistic}, "full-df": {df: large}}
    if given.spare:
        slips["wrong-pair"] = [{each: given.spare[1]} for each in (reduced, full)]
    calculated = kit.ask("statistic", "Calculate the likelihood ratio statistic.", statistic)
    count = kit.ask("df", "Determine its degrees of freedom.", df, kit.whole)
    level = least_level("Determine the result of the likelihood ratio test.", statistic, df)
    parts = [calculated, *[count] * (not given.groups), level]
    fitting = "Each fitted probability is the share of events, and 0 ln 0 counts as 0."
    gain = "The statistic is twice the gain in log-likelihood, which is the fall in deviance."
    steps = [
        kit.calculation("Fit both models", fitting, reduced, full),
        kit.calculation("Compare the fits", gain, statistic),
        kit.calculation("Count the coefficients tested", "Each is a degree of freedom.", df),
        comparing(level),
    ]
    exam = level if given.ask == "level" else calculated
    title = "A likelihood ratio test"
    return kit.problem(title, [*opening, *facts], parts, steps, MISTAKES, slips, exam=exam)


def _needed(given: Nested, opening: list[kit.Paragraph], reduced: kit.Term) -> kit.Problem:
    kit.require(given.level in LEVELS, "level", "must be 0.005, 0.01, 0.025 or 0.05")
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


FAMILY = kit.Family(
    name="lrt",
    summary="A likelihood ratio test of nested models",
    given=Nested,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
