"""Cook's distance from residual and leverage or from a refit, and the most influential point."""

from fractions import Fraction
from statistics import linear_regression
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.influence import Diagnostics, draw_observations

Form = Literal["one", "most", "refit", "leverage"]
FORMS: kit.Forms[Form] = {"easy": ["one"], "exam": ["most", "refit"], "hard": ["leverage"]}
MISTAKES = {
    "k-for-all": "left out the intercept. Divide by all $k + 1$ coefficients.",
    "not-squared": "did not square. Cook's distance is built on squared changes.",
    "not-standardized": r"used e/s. The standardized residual is $e/(s\sqrt{1 - h})$.",
    "h-for-odds": "used h alone. The leverage enters as $h/(1 - h)$.",
    "s-for-variance": "divided by s. The squared changes are measured against $s^2$.",
    "largest-residual": "chose the largest residual. Influence needs leverage as well.",
    "largest-leverage": "chose the largest leverage. Influence needs a residual as well.",
}


class Influence(kit.Given, frozen=True, kw_only=True):
    form: Form = "one"
    fit: Diagnostics | None = None
    x: tuple[Fraction, ...] = ()  # for "refit", which leaves out the last point
    y: tuple[Fraction, ...] = ()

    def __post_init__(self) -> None:
        if self.form == "refit":
            kit.require(len(set(self.x[:-1])) > 2, "x", "must hold three values before the last")
            kit.require_matching(self, "x", "y")
        kit.require(bool(self.fit) != (self.form == "refit"), "fit", "goes with every other `form`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Influence | None:
    form = chance.form(FORMS[difficulty])
    if form == "refit":
        x = chance.sample(range(1, 15), 5)
        y = kit.data(15 + 2 * each + chance.normal(0, 3) for each in x)
        return Influence(form=form, x=kit.data(x), y=y)
    return Influence(form=form, fit=draw_observations(chance, 5 if form == "most" else 1, 2.5))


def pose(given: Influence) -> kit.Problem:
    if given.fit is None:
        return _refit(given)
    return _most(given.fit) if given.form == "most" else _one(given.fit, given.form == "leverage")


def _one(fit: Diagnostics, backward: bool) -> kit.Problem:
    e, h, s = kit.let("e", fit.residuals[0]), kit.let("h", fit.leverages[0]), kit.let("s", fit.s)
    k, r = kit.let("k", fit.predictors), kit.let("r", e / (s * kit.sqrt(1 - h)))
    size, square, odds = k + 1, r**2, h / (1 - h)
    d = kit.let("D", square / size * odds, "Cook's distance, with r standardized")
    slips: kit.Slips = {"k-for-all": {size: k}, "not-squared": {square: abs(r)}}
    if backward:
        r, d = kit.shown("r", r, 2), kit.shown("D", d, 3)
        odds = kit.let("c", size * d / r**2)
        h = kit.let("h", odds / (1 + odds))
        slips |= {"not-squared": {odds: size * d / abs(r)}, "h-for-odds": {h: odds}}
        words = (
            "An observation's standardized residual, allowing for its leverage, is {{ r }}."
            " Its Cook's distance is {{ d }}."
        )
        facts = kit.prose(words, r=r, d=d)
        parts = [kit.ask("leverage", "Calculate its leverage.", h, possible=kit.PROPORTION)]
        method = kit.prose("Cook's distance is $r^2 c/(k + 1)$, where $c = h/(1 - h)$.")
        steps = [kit.calculation("Solve for the leverage", method, h)]
    else:
        slips |= {"not-standardized": {r: e / s}, "h-for-odds": {odds: h}}
        words = (
            "The residual standard error is {{ s }}. An observation has a residual of {{ e }} and"
            " a leverage of {{ h }}."
        )
        facts = kit.prose(words, s=s, e=e, h=h)
        parts = [
            kit.ask("residual", "Calculate its standardized residual, allowing for leverage.", r),
            kit.ask("distance", "Calculate its Cook's distance.", d),
        ]
        steps = [
            kit.calculation("Standardize the residual", "Divide it by its standard error.", r),
            kit.calculation("Bring in the leverage", "Influence needs both.", d),
        ]
    return kit.problem("Influence", [fit.opening(), facts], parts, steps, MISTAKES, slips)


def _most(fit: Diagnostics) -> kit.Problem:
    e, h = kit.column("e_i", fit.residuals), kit.column("h_i", fit.leverages)
    k, s = kit.let("k", fit.predictors), kit.let("s", fit.s)
    d = kit.column("D_i", e**2 * h / ((k + 1) * s**2 * (1 - h) ** 2))

    first, second, *_ = sorted([*d.close, 0], reverse=True)
    options = [f"Observation {name}" for name in fit.names]
    prompt = "Determine which of these is the most influential, by Cook's distance."
    stem = [fit.opening(), kit.prose("The residual standard error is {{ s }}.", s=s), fit.table()]
    dots, alt = kit.plots.dots(h.close, e.close, fit.names), "The table's residuals and leverages."
    plot = kit.plots.plot(dots, kit.plots.hline(0), x="Leverage", y="Residual", alt=alt)
    method = kit.prose(r"Each is $D_i = \frac{e_i^2 h_i}{(k + 1) s^2 (1 - h_i)^2}$.")
    steps = [kit.calculation("Compare the distances", method, d, plot)]
    slips: kit.Slips = {"largest-residual": {d: abs(e)}, "largest-leverage": {d: h}}
    parts, fair = [kit.ask_best("most", prompt, d, options, highest=True)], first > 1.1 * second
    return kit.problem("The most influential point", stem, parts, steps, MISTAKES, slips, fair=fair)


def _refit(given: Influence) -> kit.Problem:
    def fits(count: int) -> list[float]:
        slope, start = linear_regression(*(list(map(float, v[:count])) for v in (given.x, given.y)))
        return [start + slope * each for each in given.x]

    n = len(given.x)
    full = kit.column(r"\hat y_j", kit.data(fits(n), 1))
    without = kit.column(r"\hat y_{j(i)}", kit.data(fits(n - 1), 1))
    rss = sum((y - fitted) ** 2 for y, fitted in zip(given.y, fits(n), strict=True))
    s, k = kit.let("s", kit.to_places((rss / (n - 2)) ** 0.5, 2)), kit.let("k", 1)
    squares, size, variance = kit.column("", (full - without) ** 2), k + 1, s**2
    d = kit.let("D", kit.total(squares) / (size * variance), "Cook's distance from a refit")
    slips: kit.Slips = {"k-for-all": {size: k}, "not-squared": {squares: abs(full - without)}}
    slips["s-for-variance"] = {variance: s}
    words = (
        "A line fitted to {{ n }} observations has a residual standard error of {{ s }}. It is"
        " fitted again without the last one, and the two lines give these fitted values."
    )
    rows = (f"Fitted to all {n}", full), (f"Fitted to the first {n - 1}", without)
    stem = [kit.prose(words, n=n, s=s), kit.across(*rows, numbered="Observation")]
    parts = [kit.ask("distance", "Calculate Cook's distance for the last observation.", d)]
    steps = [kit.calculation("Measure the change", "Every fitted value counts.", d)]
    fair = d.close > 0.05
    return kit.problem("Influence from a refit", stem, parts, steps, MISTAKES, slips, fair=fair)


FAMILY = kit.Family(
    name="cooks-distance",
    summary="Cook's distance, and the most influential observation",
    given=Influence,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
