"""Comparing least squares fits by Cp, AIC, BIC or adjusted R², and the RSS that would tie."""

import math
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study

Criterion = Literal["AIC", "Cp", "BIC", "adjusted"]
CRITERIA: kit.Forms[Criterion] = {
    "easy": ["Cp", "AIC", "adjusted"],
    "exam": ["AIC", "BIC", "Cp", "adjusted"],
    "hard": ["AIC", "BIC", "adjusted"],
}
SYMBOLS = {"AIC": "AIC", "Cp": "C_p", "BIC": "BIC", "adjusted": "R_a^2"}
FORMULAS = {
    "AIC": r"AIC = (RSS + 2 d \hat\sigma^2)/n",
    "Cp": r"C_p = (RSS + 2 d \hat\sigma^2)/n",
    "BIC": r"BIC = (RSS + \ln(n) d \hat\sigma^2)/n",
    "Adjusted R²": r"R_a^2 = 1 - \frac{RSS/(n - d - 1)}{TSS/(n - 1)}",
}
MISTAKES = {
    "own-variance": "used each model's own error variance. The full model's serves them all.",
    "intercept-counted": "counted the intercept in d. It is the number of predictors.",
    "common-log": "took the logarithm to base 10. BIC has the natural logarithm.",
    "other-penalty": r"used the other criterion's penalty. AIC and $C_p$ have 2, and BIC $\ln n$.",
    "wrong-end": "chose from the wrong end. Adjusted $R^2$ should be large, and the others small.",
    "no-penalty": "left out the charge for size. Without it, the largest model always wins.",
    "one-added": "charged for only one added predictor. Count all those that are added.",
    "whole-penalty": "charged for all the predictors. Only those added count against the gain.",
}


class Models(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    n: int
    sizes: tuple[int, ...]  # each model's predictors; the last model is the full one
    rss: kit.Data
    criterion: Criterion = "AIC"
    variance: Fraction | None = None  # of the errors; by default it is found from the full model
    total: Fraction | None = None  # the total sum of squares, for adjusted R²
    tie: bool = False  # hide the second model's RSS, and ask where it would tie with the first

    def __post_init__(self) -> None:
        kit.require(len(self.sizes) == len(self.rss) > 1, "rss", "must match two or more `sizes`")
        kit.require(len(self.sizes) <= 8, "sizes", "must be of at most eight models")
        is_sound = 0 <= min(self.sizes) <= max(self.sizes) == self.sizes[-1] < self.n - 1
        kit.require(is_sound, "sizes", "must end with the full model's, which is below `n` − 1")
        kit.require_positive(self, "rss", "variance")
        has_total = self.criterion != "adjusted" or (self.total or 0) >= max(self.rss)
        kit.require(has_total, "total", "must be given, and no less than any of `rss`")
        kit.require(not self.tie or len(self.sizes) > 2, "sizes", "must be three for a `tie`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Models:
    criterion, n = chance.form(CRITERIA[difficulty]), chance.pick([20, 25, 30, 40, 50, 60])
    sizes = sorted(chance.sample(range(1, 8), 4 if difficulty == "exam" else 3))
    if difficulty == "hard":
        sizes = [fewest := chance.integer(1, 3), fewest + chance.integer(2, 3), fewest + 5]
    scene, best = study(chance), chance.integer(1 + (difficulty == "hard"), len(sizes)) - 1
    variance = round((scene.typical * chance.uniform(0.08, 0.15)) ** 2)
    # The fall in RSS for each predictor, in variances, at which two models tie.
    even = {"BIC": math.log(n), "adjusted": 1}.get(criterion, 2)
    rss = [float(variance * (n - sizes[-1] - 1))]
    for at in range(len(sizes) - 1, 0, -1):
        gain = even * (chance.uniform(1.6, 4) if at <= best else chance.uniform(0.1, 0.6))
        rss.insert(0, rss[0] + variance * gain * (sizes[at] - sizes[at - 1]))
    return Models(
        setting=scene.opening(n),
        n=n,
        sizes=tuple(sizes),
        rss=kit.data(rss),
        criterion=criterion,
        variance=Fraction(variance) if difficulty == "easy" else None,
        total=chance.decimal(1.4 * rss[0], 3 * rss[0], -1) if criterion == "adjusted" else None,
        tie=difficulty == "hard",
    )


def pose(given: Models) -> kit.Problem:
    n, numbers = kit.let("n", given.n), range(1, len(given.sizes) + 1)
    d, rss = kit.column("d_j", given.sizes), kit.column("RSS_j", given.rss)
    is_adjusted, is_bic = given.criterion == "adjusted", given.criterion == "BIC"
    sign, df = kit.maths(SYMBOLS[given.criterion]), n - d - 1
    name = "adjusted R²" if is_adjusted else sign
    variance = kit.let(r"\hat\sigma^2", given.variance or rss[-1] / df[-1])
    weight, total = kit.ln(n) if is_bic else kit.let("", 2), kit.let("TSS", given.total or 0)
    text = "{{ setting }} These models are fitted by least squares. The last is the full model."
    rows = ("Predictors", d), ("Residual sum of squares", rss)
    table = kit.across(*rows, hidden=[rss[1]] * given.tie, numbered="Model")
    stem = [kit.prose(text, setting=given.setting), table]
    if is_adjusted:
        stem.append(kit.stating(n, total))
        slips: kit.Slips = {"intercept-counted": {df: n - d - 2}}
    else:
        stem.append(kit.stating(n, *[variance] * bool(given.variance)))
        formula = kit.maths(FORMULAS[given.criterion])
        stem.append(kit.prose("Use ${{ formula }}$, as in James et al.", formula=formula))
        slips = {"other-penalty": {weight: 2 if is_bic else kit.ln(n)}}
        slips["common-log"] = {weight: weight / kit.ln(10)} if is_bic else {}
    steps = [kit.calculation("Estimate the error variance", "Use the full model.", variance)]

    if given.tie:
        charge = weight * (d[1] - d[0]) * variance
        limit = kit.let("RSS_2", rss[0] * df[1] / df[0] if is_adjusted else rss[0] - charge)
        slips["own-variance"] = {variance: rss[0] / df[0]}
        slips |= {"whole-penalty": {d[0]: 0}, "one-added": {d[1]: d[0] + 1}}
        text = "Calculate the RSS at which model 2 would have the same {{ name }} as model 1."
        fair = limit.close > given.rss[-1]
        below = kit.between(given.rss[-1] * fair, given.rss[0])
        part = kit.ask("rss", kit.prose(text, name=name), limit, figures=4, possible=below)
        steps.append(kit.calculation("Equate the two scores", "Solve for the unknown RSS.", limit))
        return kit.problem("Choosing a model", stem, [part], steps, MISTAKES, slips, fair=fair)

    if is_adjusted:
        scores, pick, other = 1 - (rss / df) / (total / (n - 1)), kit.greatest, kit.least
        slips["no-penalty"] = {df: n - 1}
    else:
        scores, pick, other = (rss + weight * d * variance) / n, kit.least, kit.greatest
        slips["own-variance"] = {scores: (rss + weight * d * rss / df) / n}
        slips["no-penalty"] = {weight: 0}
        slips["intercept-counted"] = {scores: (rss + weight * (d + 1) * variance) / n}
    values = [kit.let(kit.maths("{{ it }}({{ j }})", it=sign, j=j), scores[j - 1]) for j in numbers]
    best, worst = kit.let(sign, pick(values)), other(values)
    labels = [f"Model {j}" for j in numbers]
    slips["wrong-end"] = {best: worst}
    choices = [kit.Choice(at, len(d)) for at in range(len(d))]
    winners = [choices[at] for at in kit.lowest((-scores if is_adjusted else scores).close)]
    wrong = [kit.mistake(MISTAKES, "wrong-end", choices[scores.close.index(worst.close)])]
    each = kit.prose("Calculate the {{ name }} of each model.", name=name)
    which = kit.prose("Determine which model {{ name }} selects.", name=name)
    chosen = kit.prose(
        "Calculate the {{ name }} of the model that this criterion selects.", name=name
    )
    within = kit.between(0, 1) if is_adjusted and best.close > 0 else None
    parts: list[kit.Part | kit.Ask] = [
        kit.ask("values", each, values, kit.Numbers.of, figures=4),
        kit.part("model", which, winners[0], also=winners, options=labels, mistakes=wrong),
    ]
    steps.append(kit.calculation("Score each model", "Weigh its RSS against its size.", *values))

    def working(asked: kit.Asked) -> list[kit.Step | kit.Calculation]:
        dots = kit.plots.dots(given.sizes, scores.close, labels)
        plot = kit.plots.plot(dots, x="Predictors", y="Score", alt="The models' scores, by size.")
        winner = kit.prose("{{ it }} is selected.", it=labels[winners[0].index])
        method = f"Take the {'greatest' if is_adjusted else 'least'} score."
        if "best" in asked:
            return [*steps, kit.calculation("Choose", method, best, winner, plot)]
        return [*steps, kit.step("Choose", method, winner, plot, gives_answer=True)]

    exam = kit.ask("best", chosen, best, figures=4, possible=within)
    return kit.problem("Choosing a model", stem, parts, working, MISTAKES, slips, exam=exam)


FAMILY = kit.Family(
    name="ols-criteria",
    summary="Cp, AIC, BIC and adjusted R² for least squares, and the model chosen",
    given=Models,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={f"{name}, for least squares": formula for name, formula in FORMULAS.items()},
)
