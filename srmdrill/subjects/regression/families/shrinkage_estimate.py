"""Ridge and lasso estimates where they have a closed form, and the λ behind an estimate."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import setting, study

Form = Literal["estimate", "penalty", "zero"]
FORMS: kit.Forms[Form] = {"easy": ["estimate"], "exam": ["estimate"], "hard": ["penalty", "zero"]}
OBJECTIVES = {"ridge": r"RSS + \lambda \sum \beta_j^2", "lasso": r"RSS + \lambda \sum |\beta_j|"}
MISTAKES = {
    "whole-lambda": r"took the lasso's threshold to be λ. With this objective it is $\lambda/2$.",
    "scaled-lambda": "halved or doubled λ for ridge. With this objective, λ itself is added.",
    "crossed-zero": "let the lasso carry an estimate past 0. It stops there.",
    "ridge-zero": "set a small ridge estimate to 0. Ridge shrinks every one in proportion.",
    "other-method": "used the other method. Ridge divides, and the lasso subtracts.",
    "away-from-zero": "moved an estimate away from 0. The penalty pulls toward 0 from either side.",
    "not-shrunk": "ignored the penalty. Only least squares leaves a slope unshrunk.",
    "as-orthonormal": "treated the predictor's sum of squares as 1. It sets the scale of λ.",
}


class Shrunk(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    method: Literal["ridge", "lasso"]
    penalty: Fraction  # λ
    products: kit.Data  # Σxy for each centered predictor; several must be orthonormal
    squares: Fraction = Fraction(1)  # Σx², for a single one
    form: Form = "estimate"  # "penalty" hides λ; "zero" asks where the lasso reaches 0

    def __post_init__(self) -> None:
        kit.require_positive(self, "penalty", "squares")
        is_plain = self.squares == 1 and self.form == "estimate"
        kit.require(len(self.products) == 1 or is_plain, "products", "must be one, for this form")
        is_hidden = self.form != "estimate" and self.method == "lasso"
        is_zero = 2 * abs(self.products[0]) <= self.penalty
        kit.require(not (is_hidden and is_zero), "penalty", "cannot be found from an estimate of 0")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Shrunk:
    form, is_lasso = chance.form(FORMS[difficulty]), chance.form([True, False])
    method: Literal["ridge", "lasso"] = "lasso" if is_lasso and form != "zero" else "ridge"
    if difficulty == "easy":
        penalty = chance.decimal(1.2, 5)
        sizes = (chance.uniform(*span) * penalty for span in ((0.1, 0.4), (0.6, 1.5), (1.2, 3)))
        products = kit.data(chance.shuffled(chance.pick([-1, 1]) * size for size in sizes), 1)
        opening = study(chance).opening()
        return Shrunk(setting=opening, method=method, penalty=penalty, products=products)
    (opening, sign), squares = setting(chance, chance.integer(8, 20)), chance.decimal(20, 90, 0)
    product = round(squares * chance.uniform(0.7, 3.5))
    most = 1.5 if method == "lasso" else 0.8
    penalty = chance.decimal(0.2 * product, most * product, 0 if form == "estimate" else 1)
    products = kit.data([sign * product])
    given = Shrunk(setting=opening, method=method, penalty=penalty, products=products)
    return kit.replace(given, squares=squares, form=form)


def pose(given: Shrunk) -> kit.Problem:
    is_lasso, is_single = given.method == "lasso", len(given.products) == 1
    penalty, sxx = kit.let(r"\lambda", given.penalty), kit.let("S_{xx}", given.squares)
    products = kit.column("S_{xy}" if is_single else "b_j", given.products)
    cut, spread = penalty / 2, (sxx if is_single else 1) + penalty
    left = [kit.greatest([abs(each) - cut, 0]) for each in products]
    signed = [size if each > 0 else -size for size, each in zip(left, given.products, strict=True)]
    lasso, ridge = [each / sxx if is_single else each for each in signed], list(products / spread)
    right, other = (lasso, ridge) if is_lasso else (ridge, lasso)
    betas = [kit.let(rf"\hat\beta_{{{j}}}", each) for j, each in enumerate(right, 1)]
    slips: kit.Slips = {
        "whole-lambda": {cut: penalty},
        "scaled-lambda": [{spread: sxx + penalty / 2}, {spread: sxx + 2 * penalty}],
        "crossed-zero": dict(zip(left, abs(products) - cut, strict=True)),
        "away-from-zero": dict(zip(left, abs(products) + cut, strict=True)),
        "other-method": dict(zip(betas, other, strict=True)),
        "ridge-zero": {b: 0 for b, size in zip(ridge, left, strict=True) if not size.close},
        "not-shrunk": {penalty: 0},
        "as-orthonormal": {sxx: 1},
    }
    moved = "the sum of products" if is_single else "each slope"
    how = f"Move {moved} toward 0 by λ/2, stopping at 0." if is_lasso else "Add λ to the divisor."
    steps = [kit.calculation("Minimize the objective", how, *betas)]
    sxy, told = products[0], kit.shown(r"\hat\beta_1", betas[0], 3)
    squares = kit.shown(r"\sum (x_i - \bar x)^2", sxx)
    facts = [kit.stating(squares, kit.shown(r"\sum (x_i - \bar x)(y_i - \bar y)", sxy))]
    if not is_single:
        text = "The predictors are centered and orthonormal, with least squares slopes {{ b }}."
        facts = [kit.prose(text, b=list(products)), kit.stating(penalty)]
        norm = kit.let("s", kit.total(map(abs, betas)))
        slopes = f"the {given.method} slopes"
        parts = [
            kit.ask("estimates", f"Calculate {slopes}.", betas, kit.Numbers.of),
            kit.ask("norm", f"Calculate the sum of the absolute values of {slopes}.", norm),
        ]
        steps.append(kit.calculation("Add their sizes", "Signs do not count.", norm))
    elif given.form == "estimate":
        prompt = kit.prose(r"Calculate the estimated slope when $\lambda = {{ it }}$.", it=penalty)
        parts = [kit.ask("estimate", prompt, betas[0], possible=kit.signed_like(sxy))]
    elif given.form == "penalty":
        by_lasso, by_ridge = 2 * (abs(sxy) - sxx * abs(told)), sxy / told - sxx
        found = kit.let(r"\lambda", by_lasso if is_lasso else by_ridge)
        slips["whole-lambda"] = {by_lasso: by_lasso / 2}
        slips["scaled-lambda"] = [{by_ridge: 2 * by_ridge}, {by_ridge: by_ridge / 2}]
        slips["other-method"] = {found: by_ridge if is_lasso else by_lasso}
        prompt = kit.prose(r"Calculate the $\lambda$ that gives a slope of {{ it }}.", it=told)
        parts = [kit.ask("penalty", prompt, found, possible=kit.POSITIVE)]
        steps = [kit.calculation("Work backward", "Solve the estimate's formula for λ.", found)]
    else:
        facts = [kit.stating(squares, penalty, told)]
        found = kit.let("|S_{xy}|", abs(told) * sxx + cut if is_lasso else abs(told) * spread)
        zero = kit.let(r"\lambda_0", 2 * found)
        slips["whole-lambda"] = {zero: found}
        text = r"""The lasso, which minimizes ${{ it }}$, is fitted to the same data. Calculate the
            least $\lambda$ at which its slope is 0."""
        parts = [kit.ask("zero", kit.prose(text, it=kit.maths(OBJECTIVES["lasso"])), zero)]
        steps = [
            kit.calculation("Undo the shrinkage", "Recover the sum of products.", found),
            kit.calculation(
                "Reach the threshold", "The slope is 0 once λ/2 is as large as that sum.", zero
            ),
        ]
    text = "{{ setting }} The fit minimizes ${{ it }}$, with no penalty on the intercept."
    stem = [kit.prose(text, setting=given.setting, it=kit.maths(OBJECTIVES[given.method])), *facts]
    return kit.problem("Ridge and lasso estimates", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="shrinkage-estimate",
    summary="A ridge or lasso estimate, and the λ that gives it",
    given=Shrunk,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Ridge slope, for one predictor": r"\hat\beta = S_{xy}/(S_{xx} + \lambda)",
        "Lasso slope, for one predictor": r"|\hat\beta| = \max(|S_{xy}| - \lambda/2, 0)/S_{xx}",
    },
)
