"""Principal components regression: a prediction and an implied slope. The first PLS direction."""

from fractions import Fraction
from operator import mul
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study

Form = Literal["slope", "prediction", "direction", "validated"]
FORMS: kit.Forms[Form] = {
    "easy": ["slope"],
    "exam": ["prediction", "direction"],
    "hard": ["validated"],
}
STANDARDIZE = kit.prose(r"Use the training data's figures: $u_j = (x_j - \bar x_j)/s_j$.")
MISTAKES = {
    "not-standardized": "used the raw values. The loadings apply to standardized ones.",
    "not-scaled": "centered without scaling. Divide by each standard deviation too.",
    "transposed": "read the loadings the wrong way. A component has one for each predictor.",
    "one-component": "used the first component alone. Each one in the model contributes.",
    "all-components": "used every component. Keep as many as give the least validation error.",
    "no-intercept": "left out the intercept. Scores have mean 0, so it is the mean response.",
    "without-y": "used the first principal component. PLS weights come from the response.",
    "not-unit": "left the weights at another length. Divide by the root of their sum of squares.",
}


class Reduction(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    form: Form = "prediction"
    names: tuple[str, ...]
    loadings: tuple[kit.Data, ...]  # a row for each component
    coefficients: tuple[Fraction, ...] = ()  # the intercept, then one for each component used
    x: tuple[Fraction, ...] = ()  # a new case, with the training data's next two
    means: tuple[Fraction, ...] = ()
    deviations: tuple[Fraction, ...] = ()
    correlations: tuple[Fraction, ...] = ()  # with the response, for PLS
    errors: tuple[Fraction, ...] = ()  # by cross-validation, for 1, 2, … components

    def __post_init__(self) -> None:
        p, used = len(self.names), len(self.coefficients) - 1
        kit.require(set(map(len, self.loadings)) == {p}, "loadings", "must match `names`")
        if self.form != "slope":
            kit.require_matching(self, "names", "x", "means", "deviations")
        kit.require_positive(self, "deviations")
        if self.form == "direction":
            is_sound = len(self.correlations) == p and 0 < max(map(abs, self.correlations)) <= 1
            kit.require(is_sound, "correlations", "must match `names`, and lie within ±1")
        else:
            kit.require(0 < used <= len(self.loadings), "coefficients", "must match `loadings`")
        if self.form == "validated":
            is_clear = len(self.errors) == used and self.errors.count(min(self.errors)) == 1
            kit.require(is_clear, "errors", "must be one for each component, with a single least")

    def standardized(self) -> tuple[kit.Column, kit.Slips]:
        """The new case, and the slips in standardizing it."""
        x, s = kit.column("x_j", self.x), kit.column("s_j", self.deviations)
        u = kit.column("u_j", (x - kit.column(r"\bar x_j", self.means)) / s)
        return u, {"not-standardized": {u: x}, "not-scaled": {s: 1}}

    def facts(self) -> list[kit.Block]:
        rows = [(f"PC{m} loading", each) for m, each in enumerate(self.loadings, 1)]
        if self.form == "direction":
            rows[1:] = [("Correlation with the response", self.correlations)]
        if self.form != "slope":
            rows += [("Mean", self.means), ("Standard deviation", self.deviations)]
            rows += [("New case", self.x)]
        cells = [[name, *(kit.say(each, 4) for each in row)] for name, row in rows]
        text = "{{ it }} Components are formed from the standardized predictors."
        return [kit.prose(text, it=self.setting), kit.table(["", *self.names], cells)]

    def curve(self) -> kit.Block:
        line = kit.plots.line(range(1, len(self.errors) + 1), self.errors, marker=0)
        alt = f"The errors from one component up are {kit.listed(map(kit.say, self.errors))}."
        return kit.plots.plot(line, x="Components", y="Cross-validation MSE", alt=alt)


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Reduction | None:
    form, scene = chance.form(FORMS[difficulty]), study(chance, 3)
    loadings, kept = chance.orthonormal(3), chance.integer(1, 2)
    if min(abs(each) for row in loadings[:2] for each in row) < 0.15:
        return None
    slopes = [each.sign * chance.uniform(0.07, 0.16) * scene.typical for each in scene.predictors]
    thetas = [sum(b * phi for b, phi in zip(slopes, row, strict=True)) for row in loadings]
    rises = (abs(m - kept) * chance.uniform(0.1, 0.3) for m in (1, 2, 3))
    correlations = (each.sign * chance.uniform(0.1, 0.55) for each in scene.predictors)
    given = Reduction(
        setting=scene.opening(),
        form=form,
        names=scene.names,
        loadings=tuple(kit.data(row, 2) for row in loadings),
        coefficients=kit.data([scene.typical, *thetas[: 3 if form == "validated" else 2]], 1),
        x=kit.data(chance.integer(each.low, each.high) for each in scene.predictors),
        means=kit.data((each.low + each.high) / 2 for each in scene.predictors),
        deviations=kit.data((each.high - each.low) / 4 + 0.3 for each in scene.predictors),
        correlations=kit.data(correlations, 2),
        errors=kit.data(scene.typical**2 / 40 * (1 + rise) for rise in rises),
    )
    u = given.standardized()[0].close
    used = zip(thetas, loadings[: kept if form == "validated" else 2], strict=False)
    shift = abs(sum(theta * sum(map(mul, row, u)) for theta, row in used)) / scene.typical
    # A prediction close to the intercept could be guessed.
    return given if form in ("slope", "direction") or 0.1 < shift < 0.6 else None


def pose(given: Reduction) -> kit.Problem:
    return (_pls if given.form == "direction" else _pcr)(given)


def _pls(given: Reduction) -> kit.Problem:
    r, (u, slips) = kit.column("r_j", given.correlations), given.standardized()
    length = kit.let("L", kit.sqrt(kit.total(list(r**2))))
    weights = [kit.let(f"w_{{{j}}}", each) for j, each in enumerate(r / length, 1)]
    score = kit.let("z_1", kit.dot(weights, u))
    slips["without-y"] = dict(zip(weights, given.loadings[0], strict=True))
    slips["not-unit"] = [{length: 1}, {length: kit.total(abs(r))}]
    direction = "the first partial least squares direction"
    parts = [
        kit.ask("weights", f"Calculate the weights of {direction}.", weights, kit.Point.of),
        kit.ask("score", f"Calculate the new case's score on {direction}.", score),
    ]
    steps = [
        kit.calculation("Find the weights", "They follow the correlations with y.", *weights),
        kit.calculation("Standardize", STANDARDIZE, u),
        kit.calculation("Find the score", "Weight the standardized values.", score),
    ]
    convention = kit.prose("Directions have length 1, and the first rises with the response.")
    stem = [*given.facts(), convention]
    return kit.problem("Partial least squares", stem, parts, steps, MISTAKES, slips)


def _pcr(given: Reduction) -> kit.Problem:
    phi = [
        kit.column("", [kit.let(rf"\phi_{{{j}{m}}}", it) for j, it in enumerate(row, 1)])
        for m, row in enumerate(given.loadings, 1)
    ]
    thetas = [kit.let(rf"\theta_{{{m}}}", each) for m, each in enumerate(given.coefficients)]
    used, (u, slips) = len(thetas) - 1, given.standardized()
    text = r"The response is regressed on the scores: $\hat y = \theta_0 + {{ terms }}$."
    terms = kit.maths(r"\sum_{m=1}^{{ used }} \theta_m z_m", used=used)
    stem = [*given.facts(), kit.prose(text, terms=terms), kit.stating(*thetas)]
    if len(phi) == len(given.names):
        slips["transposed"] = {each: [row[j] for row in phi] for j, each in enumerate(phi)}
    slips |= {"one-component": dict.fromkeys(thetas[2:], 0), "no-intercept": {thetas[0]: 0}}
    title, steps = "Principal components regression", list[kit.Step | kit.Calculation]()
    if given.form == "slope":
        slope = kit.let(r"\beta_1", kit.dot(thetas[1:], [each[0] for each in phi[:used]]))
        prompt = f"Calculate the implied coefficient of standardized {given.names[0]}."
        method = "The predictor enters through each score, weighted by its loading."
        steps.append(kit.calculation("Collect its terms", method, slope))
        return kit.problem(title, stem, [kit.ask("slope", prompt, slope)], steps, MISTAKES, slips)
    prompt = "Calculate the prediction for the new case."
    if given.form == "validated":
        used = 1 + given.errors.index(min(given.errors))
        stem.append(given.curve())
        prompt = "Calculate the new case's prediction from the model that cross-validation selects."
        method = "Find the curve's lowest point. Dropping a score leaves the other slopes alone."
        least = kit.prose("The error is least with {{ it }}.", it=kit.counted(used, "component"))
        steps.append(kit.step("Choose the size", method, least))
    scores = [kit.let(f"z_{{{m}}}", kit.dot(each, u)) for m, each in enumerate(phi, 1)]
    products = [theta * z for theta, z in zip(thetas[1:], scores, strict=False)]
    fitted = kit.let(r"\hat y", kit.total([thetas[0], *products[:used]]))
    slips["all-components"] = {fitted: kit.total([thetas[0], *products])}
    steps += [
        kit.calculation("Standardize", STANDARDIZE, u),
        kit.calculation("Find the scores", "Weight each u by its loading.", *scores[:used]),
        kit.calculation("Predict", "Put the scores into the fitted equation.", fitted),
    ]
    sign = kit.POSITIVE if fitted.close > 0 < thetas[0].close else None
    parts = [kit.ask("prediction", prompt, fitted, figures=4, possible=sign)]
    return kit.problem(title, stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="pcr-pls",
    summary="Principal components regression, and the first partial least squares direction",
    given=Reduction,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Regression on M components": r"\hat y = \theta_0 + \sum_{m=1}^M \theta_m z_m",
        "Slope implied by M components": r"\beta_j = \sum_{m=1}^M \theta_m \phi_{jm}",
        "First PLS direction": r"\phi_{j1} \propto \operatorname{Cor}(X_j, Y)",
    },
)
