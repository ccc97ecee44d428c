"""The candidate that a penalty or a budget picks, the λ at which two tie, and coefficient paths."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression import paths
from srmdrill.subjects.regression.paths import Paths
from srmdrill.subjects.regression.regression_settings import study

Form = Literal["budget", "penalty", "tie"]
FORMS: kit.Forms[Form | None] = {"easy": ["budget"], "exam": ["penalty", None], "hard": ["tie"]}
MISTAKES = {
    "intercept-penalized": "counted the intercept. Only the slopes are penalized.",
    "norms-swapped": "used the other norm. Ridge has squares, and the lasso absolute values.",
    "signs-kept": "added the slopes with their signs. The lasso adds their sizes.",
    "budget-as-lambda": "used the budget as λ. A budget rules fits out, and then RSS decides.",
    "lambda-as-budget": "used λ as a budget. It multiplies the norm, which is added to RSS.",
    "least-rss": "went by RSS alone. The size of the slopes counts too.",
    **paths.MISTAKES,
}


class Candidates(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    method: Literal["ridge", "lasso"] = "lasso"
    form: Form = "penalty"
    level: Fraction = Fraction(1)  # λ, or the budget
    coefficients: tuple[kit.Data, ...] = ()  # each candidate's, with the intercept first
    rss: tuple[Fraction, ...] = ()
    paths: Paths | None = None  # in place of candidates

    def __post_init__(self) -> None:
        kit.require_positive(self, "level")
        if not self.paths:
            sizes, count = set(map(len, self.coefficients)), len(self.coefficients)
            kit.require(len(sizes) == 1 < min(sizes), "coefficients", "must be rows of one size")
            kit.require(1 < len(self.rss) == count < 6, "rss", "must match two to five candidates")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Candidates | None:
    form, is_lasso = chance.form(FORMS[difficulty]), chance.form([True, False])
    scene = study(chance, 2 if form else 5)
    if form is None:  # paths, with no candidates
        level = Fraction(chance.pick([3, 5, 7, 9]))
        return Candidates(setting=scene.opening(), level=level, paths=paths.draw(chance, scene))
    fit = [chance.uniform(2, 6), *(each.sign * chance.uniform(2, 5) for each in scene.predictors)]
    count, least, curve = 2 if form == "tie" else 5, chance.uniform(40, 150), chance.uniform(3, 8)
    rows = tuple(kit.data((b * chance.uniform(0.2, 1) for b in fit), 1) for _ in range(count))
    misses = (sum((b - each) ** 2 for b, each in zip(fit, row, strict=True)) for row in rows)
    rss = kit.data(least + curve * miss for miss in misses)
    norms = [sum((abs(b) ** (2 - is_lasso) for b in row[1:]), Fraction()) for row in rows]
    level = chance.decimal(2, 25 if is_lasso else 7, 0)
    if form == "budget":
        level = round(sorted(norms)[chance.integer(1, 3)] + Fraction(1, 10), 1)
    costs = {error + level * norm for error, norm in zip(rss, norms, strict=True)}
    is_traded = (rss[1] - rss[0]) * (norms[0] - norms[1]) > 0
    if min(len(set(rss)), len(costs)) < count or (form == "tie" and not is_traded):
        return None
    given = Candidates(setting=scene.opening(), form=form, coefficients=rows, rss=rss, level=level)
    return kit.replace(given, method="lasso" if is_lasso else "ridge")


def pose(given: Candidates) -> kit.Problem:
    if given.paths:
        return paths.pose(given.setting, given.paths, given.level)
    is_lasso, is_budget = given.method == "lasso", given.form == "budget"
    by_term = enumerate(zip(*given.coefficients, strict=True))
    betas = [kit.column(rf"\beta_{{{j}}}", each) for j, each in by_term]
    rss = kit.column("RSS_i", given.rss)
    level = kit.let("s" if is_budget else r"\lambda", given.level)

    def norm(columns: list[kit.Column], absolute: bool) -> kit.Column:
        sizes: list[kit.Column] = [abs(each) if absolute else each**2 for each in columns]
        return sum(sizes[1:], sizes[0])

    norms = kit.column("P_i", norm(betas[1:], is_lasso))
    slips: kit.Slips = {
        "intercept-penalized": {norms: norm(betas, is_lasso)},
        "norms-swapped": {norms: norm(betas[1:], not is_lasso)},
        "signs-kept": {norms: sum(betas[2:], betas[1])} if is_lasso else {},
    }
    names = [f"Fit {i + 1}" for i in range(len(rss))]
    name = "the lasso" if is_lasso else "ridge regression"
    costs = kit.column("", rss + level * norms)

    def allowed(sizes: Sequence[float]) -> list[float]:
        """Each fit's RSS, or infinity if it is over the budget."""
        pairs = zip(rss.close, sizes, strict=True)
        return [error if size <= level.close + 1e-9 else math.inf for error, size in pairs]

    def least(values: list[float]) -> kit.Choice:
        return kit.Choice(values.index(min(values)), len(values))

    def winner(numbers: Sequence[kit.Number]) -> kit.Choice:
        values = list(map(float, numbers))
        return least(allowed(values) if is_budget else values)

    how = f"For each fit in turn, P adds the slopes' {'sizes' if is_lasso else 'squares'}."
    how += " Of the fits within the budget, take the least RSS." * is_budget
    steps = [kit.calculation("Measure each fit's slopes", how, norms)]
    if given.form == "tie":
        is_traded = (rss[1] - rss[0]).close * (norms[0] - norms[1]).close > 0
        kit.require(is_traded, "rss", "must be lower for the fit with the larger slopes")
        tie = kit.let(r"\lambda", (rss[1] - rss[0]) / (norms[0] - norms[1]))
        text = r"Calculate the $\lambda$ at which fits 1 and 2 are equally good for {{ name }}."
        part = kit.ask("tie", kit.prose(text, name=name), tie, possible=kit.POSITIVE)
        steps.append(kit.calculation("Equate the objectives", "Each is RSS plus λ times P.", tie))
        fair = 0.5 < tie.close < 60
    else:
        as_budget, as_lambda = allowed(norms.close), costs.close
        ranked, misread = (as_budget, as_lambda) if is_budget else (as_lambda, as_budget)
        code = "budget-as-lambda" if is_budget else "lambda-as-budget"
        picks = {"least-rss": rss.close} | ({code: misread} if min(misread) < math.inf else {})
        wrong = kit.mistakes(MISTAKES, {each: least(values) for each, values in picks.items()})
        text = "Determine which of these fits is best for {{ name }} with {{ what }} {{ told }}."
        prompt = kit.prose(text, name=name, what="the budget" * is_budget, told=kit.fact(level))
        terms = norms if is_budget else costs
        part = kit.ask("winner", prompt, terms, winner, options=names, mistakes=wrong)
        steps.append(kit.calculation("Add the penalty", "The least total wins.", costs))
        first, second, *_ = sorted(ranked)
        kit.require(first < math.inf, "level", "must allow one of the fits")
        kit.require(second - first > 1e-9, "rss", "must not tie for the best fit")
        fair = second - first > 0.5 and least(ranked) != least(rss.close)
    text = r"""{{ setting }} These fits are proposed, in which $\beta_0$ is the intercept. Ridge
        regression and the lasso are as in James et al."""
    table = kit.across(*betas, ("RSS", rss), numbered="Fit")
    stem = [kit.prose(text, setting=given.setting), table]
    return kit.problem("Penalized fits", stem, [part], steps, MISTAKES, slips, fair=fair)


FAMILY = kit.Family(
    name="penalty-choice",
    summary="The fit that a penalty or a budget picks, and coefficient paths",
    given=Candidates,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Ridge regression minimizes": r"RSS + \lambda \sum_{j=1}^p \beta_j^2",
        "The lasso minimizes": r"RSS + \lambda \sum_{j=1}^p |\beta_j|",
    },
)
