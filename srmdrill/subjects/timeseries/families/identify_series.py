"""The model or filter that a series calls for, its significant lags, and a test for a unit root."""

from typing import Literal

from srmdrill import kit
from srmdrill.subjects.timeseries import series_kinds, significant_lags, unit_root
from srmdrill.subjects.timeseries.series import setting

Form = Literal["model", "filter", "lags", "changes", "levels"]
FORMS: kit.Forms[Form] = {
    "easy": ["model"],
    "exam": ["filter", "lags", "changes"],
    "hard": ["levels"],
}


class Evidence(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "model"
    series: kit.Data | None = None
    regression: unit_root.Regression | None = None  # for a test on the "changes" or the "levels"


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Evidence:
    """The answer is drawn first, and series are simulated until one plainly has it."""
    form, opening, answer = chance.form(FORMS[difficulty]), setting(chance), chance.integer(0, 4)
    if form in ("changes", "levels"):
        return Evidence(setting=opening, form=form, regression=unit_root.draw(chance, answer))
    if form == "lags":
        values = significant_lags.draw(chance, answer)
        return Evidence(setting=opening, form=form, series=kit.data(values))
    return Evidence(form=form, series=kit.data(series_kinds.draw(chance, answer)))


def pose(given: Evidence) -> kit.Problem:
    if given.form in ("changes", "levels"):
        fit = kit.needed(given.regression, "regression")
        return unit_root.pose(given.setting, fit, differenced=given.form == "changes")
    values = [float(each) for each in given.series or ()]
    kit.require(len(values) >= 20, "series", "must have 20 or more values")
    if given.form == "lags":
        return significant_lags.pose(given.setting, values)
    return series_kinds.pose(given.setting, values, given.form)


FAMILY = kit.Family(
    name="identify-series",
    summary="The model or filter for a series, its significant lags, and a unit root test",
    given=Evidence,
    draw=draw,
    pose=pose,
    mistakes=series_kinds.MISTAKES | significant_lags.MISTAKES | unit_root.MISTAKES,
    formulas={
        "Dickey–Fuller regression": r"y_t - y_{t-1} = \beta_0 + (\phi - 1) y_{t-1} + \beta_1 t"
        r" + \varepsilon_t",
        "Dickey–Fuller statistic": r"t_{DF} = \frac{\hat\phi - 1}{SE}",
    },
)
