"""The candidate that a penalty or a budget picks, the λ at which two tie, and coefficient paths."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import Study, study

Form = Literal["budget", "penalty", "tie"]
FORMS: kit.Forms[Form | None] = {"easy": ["budget"], "exam": ["penalty", None], "hard": ["tie"]}
MISTAKES = {
    "intercept-penalized": "counted the intercept. Only the slopes are penalized.",
    "norms-swapped": "used the other norm. Ridge has squares, and the lasso absolute values.",
    "signs-kept": "added the slopes with their signs. The lasso adds their sizes.",
    "budget-as-lambda": "used the budget as λ. A budget rules fits out, and then RSS decides.",
    "lambda-as-budget": "used λ as a budget. It multiplies the norm, which is added to RSS.",
    "least-rss": "went by RSS alone. The size of the slopes counts too.",
    "ridge-paths": "read the ridge plot. Only the lasso's paths reach 0 and stay there.",
    "those-dropped": "listed the predictors that are gone. Those left have paths away from 0.",
    "positive-only": "left out negative coefficients. Any that is not 0 is in the model.",
}


class Paths(kit.Struct, frozen=True, forbid_unknown_fields=True):
    """Of coefficients against λ. With orthonormal predictors, they have a closed form."""

    names: tuple[str, ...]
    slopes: kit.Data  # by least squares
    lasso_first: bool = True

    def __post_init__(self) -> None:
        kit.require(len(set(self.names)) == len(self.slopes), "names", "must match `slopes`")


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
        return Candidates(setting=scene.opening(), level=level, paths=_draw_paths(chance, scene))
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


def _draw_paths(chance: kit.Chance, scene: Study) -> Paths:
    """The lasso's paths reach 0 near even values of λ."""
    sizes = chance.shuffled(1 + at + chance.uniform(-0.2, 0.2) for at in range(len(scene.names)))
    slopes = (each.sign * size for each, size in zip(scene.predictors, sizes, strict=True))
    return Paths(scene.names, kit.data(slopes, 1), chance.odds(0.5))


def pose(given: Candidates) -> kit.Problem:
    if given.paths:
        return _read_paths(given.setting, given.paths, given.level)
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


def _read_paths(setting: str, paths: Paths, penalty: Fraction) -> kit.Problem:
    names, order = paths.names, [paths.lasso_first, not paths.lasso_first]
    left = [j for j, slope in enumerate(paths.slopes) if 2 * abs(slope) > penalty]
    picks = {
        "ridge-paths": range(len(names)),
        "those-dropped": set(range(len(names))) - set(left),
        "positive-only": [j for j in left if paths.slopes[j] > 0],
    }
    wrong = kit.mistakes(MISTAKES, {code: kit.Subset.of(names, it) for code, it in picks.items()})
    text = r"Determine which predictors the lasso keeps at $\lambda = {{ it }}$."
    part = kit.part("kept", kit.prose(text, it=penalty), kit.Subset.of(names, left), mistakes=wrong)
    text = "{{ setting }} One plot shows the coefficients by ridge, and the other by the lasso."
    plots = (_plot(paths, is_lasso, f"Plot {i}") for i, is_lasso in enumerate(order, 1))
    stem = [kit.prose(text, setting=setting), *plots]
    text = "Plot {{ plot }} is the lasso's. The paths not yet at 0 are: {{ kept }}."
    work = kit.prose(text, plot=order.index(True) + 1, kept=part.answer.text)
    method = "The lasso's paths reach 0 one by one. Ridge's only approach it."
    steps = [kit.step("Find the lasso, and read across", method, work, gives_answer=True)]
    return kit.problem("Coefficient paths", stem, [part], steps)


def _plot(paths: Paths, is_lasso: bool, title: str) -> kit.Block:
    end = 2 * round(max(map(abs, paths.slopes))) + 2
    lines, fates = [], []
    for name, slope in zip(paths.names, paths.slopes, strict=True):
        if is_lasso:
            xs, ys = [0.0, float(2 * abs(slope)), end], [float(slope), 0, 0]
            fate = f"reaches 0 at λ = {kit.say(2 * abs(slope))}"
        else:
            xs = [end * step / 60 for step in (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60)]
            ys, fate = [slope / (1 + x) for x in xs], "curves toward 0"
        lines.append(kit.plots.line(xs, ys, name=name))
        fates.append(f"{name} starts at {kit.say(slope)} and {fate}")
    across = kit.plots.axis(f"λ ({title})", ticks=range(end + 1) if end < 16 else None)
    return kit.plots.plot(*lines, x=across, y="Coefficient", alt=f"{title}: {'; '.join(fates)}.")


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
