"""Standardized and studentized residuals, the outliers that they show, and a leverage from one."""

from collections.abc import Sequence
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.influence import Diagnostics, draw_observations

Form = Literal["standardized", "studentized", "outliers", "leverage"]
FORMS: kit.Forms[Form] = {
    "easy": ["standardized"],
    "exam": ["studentized", "outliers"],
    "hard": ["leverage"],
}
MISTAKES = {
    "no-leverage": r"left out the leverage. Divide by $\sqrt{1 - h}$ as well.",
    "no-root": r"used 1 − h in place of its root. The standard error is $s\sqrt{1 - h}$.",
    "h-for-rest": "mixed up h and 1 − h. High leverage makes a residual vary less.",
    "wrong-s": "used the s of the full fit. A studentized residual uses $s_{(i)}$.",
    "one-side": "looked at positive residuals only. An outlier can lie on either side.",
}


class Scaled(kit.Given, frozen=True, kw_only=True):
    fit: Diagnostics
    form: Form = "standardized"


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Scaled:
    form = chance.form(FORMS[difficulty])
    count, largest = (4, 3) if form == "outliers" else (1, 2.5)
    return Scaled(fit=draw_observations(chance, count, largest), form=form)


def pose(given: Scaled) -> kit.Problem:
    return _outliers(given.fit) if given.form == "outliers" else _one(given.fit, given.form)


def _one(fit: Diagnostics, form: Form) -> kit.Problem:
    e, h, s = kit.let("e", fit.residuals[0]), kit.let("h", fit.leverages[0]), kit.let("s", fit.s)
    root, scale = kit.sqrt(1 - h), s
    words = "An observation has a residual of {{ e }} and a leverage of {{ h }}."
    facts = [kit.prose(words, e=e, h=h), kit.prose("The residual standard error is {{ s }}.", s=s)]
    if form == "standardized":
        result = kit.let("r", e / (s * root), "Standardized residual")
        prompt = "Calculate the observation's standardized residual, allowing for its leverage."
        method = "Divide the residual by its own standard error."
    else:
        df = fit.n - fit.predictors - 1
        rest = df * s**2 - e**2 / (1 - h)
        kit.require(rest.close > 0, "residuals", "must not hold more than all of the RSS")
        scale = kit.shown("s_{(i)}", kit.sqrt(rest / (df - 1)), 2)
        result = kit.let("t", e / (scale * root), "Studentized residual")
        words = "The residual standard error is {{ s }}, or {{ without }} without that observation."
        facts[1] = kit.prose(words, s=s, without=scale)
        prompt = "Calculate the observation's studentized residual, as Frees defines it."
        method = "Take s from the fit that leaves the observation out."
    slips: kit.Slips = {
        "no-leverage": {root: 1},
        "no-root": {root: 1 - h},
        "h-for-rest": {h: 1 - h},
        "wrong-s": {scale: s},
    }
    part = kit.ask("residual", prompt, result, possible=kit.signed_like(e))
    if form == "leverage":
        t = kit.shown("t", result, 3)
        ratio = e / (t * scale)
        result = kit.let("h", 1 - ratio**2)
        words = (
            "An observation has a residual of {{ e }}. Its studentized residual, as Frees defines"
            " it, is {{ t }}."
        )
        facts[0] = kit.prose(words, e=e, t=t)
        slips = {"no-root": {result: 1 - ratio}, "h-for-rest": {result: ratio**2}}
        slips["wrong-s"] = {scale: s}
        prompt = "Calculate the observation's leverage."
        part = kit.ask("leverage", prompt, result, possible=kit.PROPORTION)
        method = r"Solve $t = e/(s_{(i)}\sqrt{1 - h})$ for $h$."
    steps = [kit.calculation("Allow for the leverage", kit.prose(method), result)]
    return kit.problem("A scaled residual", [fit.opening(), *facts], [part], steps, MISTAKES, slips)


def _outliers(fit: Diagnostics) -> kit.Problem:
    e, h = kit.column("e_i", fit.residuals), kit.column("h_i", fit.leverages)
    s, root = kit.let("s", fit.s), kit.sqrt(1 - h)
    r = kit.column("r_i", e / (s * root))

    def beyond(scaled: Sequence[kit.Number]) -> kit.Subset:
        return kit.Subset.of(fit.names, (i for i, own in enumerate(scaled) if abs(own.value) > 2))

    slips: kit.Slips = {
        "no-leverage": {root: 1},
        "no-root": {root: 1 - h},
        "one-side": {r: [kit.greatest([each, 0]) for each in r]},
    }
    prompt = (
        "Determine which of these have a standardized residual beyond ±2, allowing for leverage."
    )
    stem = [fit.opening(), kit.prose("The residual standard error is {{ s }}.", s=s), fit.table()]
    method = kit.prose(r"Each is $r_i = e_i/(s\sqrt{1 - h_i})$.")
    steps = [kit.calculation("Standardize the residuals", method, r)]
    fair = all(abs(abs(each) - 2) > 0.06 for each in r.close)
    parts = [kit.ask("outliers", prompt, r, beyond)]
    return kit.problem("Outliers", stem, parts, steps, MISTAKES, slips, fair=fair)


FAMILY = kit.Family(
    name="scaled-residual",
    summary="Standardized and studentized residuals, and outliers",
    given=Scaled,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
