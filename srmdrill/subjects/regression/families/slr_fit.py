"""The least squares line for one predictor, from points, from sums or from a correlation."""

from fractions import Fraction
from operator import mul
from statistics import correlation, linear_regression, stdev

from srmdrill import kit
from srmdrill.subjects.regression.inference import line_opening
from srmdrill.subjects.regression.regression_settings import setting

TITLE = "A least squares line"
FORMS = {"easy": ["points"], "exam": ["sums", "moments"], "hard": ["missing"]}
MISTAKES = {
    "x-on-y": "regressed x on y. The slope divides by the sum of squares of $x$.",
    "ratio-inverted": "turned the ratio of standard deviations over. The slope is $r s_y/s_x$.",
    "not-centered": "used raw sums. Both sums in the slope are taken about the means.",
    "wrong-sign": r"added the slope's term. The intercept is $\bar y - \hat\beta_1 \bar x$.",
    "no-intercept": "left out the intercept. A fitted value includes it.",
    "fitted-less-actual": "took fitted less actual. A residual is actual less fitted.",
    "on-the-line": "put the missing point on the line. Only the point of means must lie on it.",
    "stopped-at-mean": r"took the mean of y as the missing value. The values add to $n\bar y$.",
}
B0, B1, X_BAR, Y_BAR = r"\hat\beta_0", r"\hat\beta_1", r"\bar x", r"\bar y"


class LineFit(kit.Given, frozen=True, kw_only=True):
    """It takes `x` and `y`, or `sums`, or `moments`."""

    setting: str = ""
    x: kit.Data = ()
    y: kit.Data = ()
    line: tuple[Fraction, Fraction] | None = None  # intercept and slope, in place of the last y
    sums: kit.Data = ()  # n, Σx, Σy, Σx², Σxy
    moments: kit.Data = ()  # x̄, ȳ, sx, sy, r
    at: Fraction | None = None  # an x to predict at
    observed: Fraction | None = None  # the y there, if its residual is asked for instead

    def __post_init__(self) -> None:
        if self.line or not (self.sums or self.moments):
            kit.require(len(self.x) > 2 and len(set(self.x)) > 1, "x", "must be 3 or more, varied")
            kit.require(len(self.y) + bool(self.line) == len(self.x), "y", "must pair with `x`")
        elif sums := self.sums:
            varies = len(sums) == 5 and sums[0] > 2 and sums[0] * sums[3] > sums[1] ** 2
            kit.require(varies, "sums", "must be n, Σx, Σy, Σx² and Σxy, of 3 or more x that vary")
        else:
            fits = len(them := self.moments) == 5 and min(them[2:4]) > 0 and abs(them[4]) <= 1
            kit.require(fits, "moments", "must be two means, two standard deviations and r")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> LineFit | None:
    form, predicts = chance.form(FORMS[difficulty]), chance.form([True, difficulty == "easy"])
    n = {"points": 4, "missing": 5}.get(form) or chance.pick([10, 20])
    opening, sign = setting(chance, n)
    x, slope = chance.with_whole_mean(n, 1, 14), sign * chance.uniform(0.8, 3)
    if form == "missing":  # evenly spaced, so that the printed line is exact
        x = chance.shuffled(range(start := chance.integer(1, 6), start + 10, 2))
    y = [round(24 + slope * (each - 7) + chance.normal(0, 4)) for each in x]
    at, observed = (chance.integer(1, 14), None) if predicts else (x[-1], Fraction(y[-1]))
    if min(y) <= 0 or len(set(x)) < 4 or len(set(y)) < 3 or at * n == sum(x):
        return None
    if form == "missing":
        b1, b0 = kit.data(linear_regression(x, y), 4)
        return LineFit(setting=opening, x=kit.data(x), y=kit.data(y[:-1]), line=(b0, b1))
    if form == "points":
        return LineFit(setting=opening, x=kit.data(x), y=kit.data(y), at=Fraction(at))
    if form == "sums":
        sums = kit.data([n, sum(x), sum(y), sum(map(mul, x, x)), sum(map(mul, x, y))])
        return LineFit(setting=opening, sums=sums, at=Fraction(at), observed=observed)
    moments = kit.data([sum(x) / n, sum(y) / n, stdev(x), stdev(y), correlation(x, y)], 2)
    return LineFit(setting=opening, moments=moments, at=Fraction(at), observed=observed)


def pose(given: LineFit) -> kit.Problem:
    if given.line:
        return _missing(given, *map(kit.let, (B0, B1), given.line))
    facts, x_bar, y_bar, slope, slips = _slope(given)
    intercept = kit.let(B0, y_bar - slope * x_bar, "Intercept")
    x, y = kit.let("x", given.at or 0), kit.let("y", given.observed or 0)
    fitted = kit.let(r"\hat y", intercept + slope * x)
    residual = kit.let("e", y - fitted, "Residual")
    slips["wrong-sign"] = {intercept: y_bar + slope * x_bar}
    slips |= {"no-intercept": {fitted: slope * x}, "fitted-less-actual": {residual: -residual}}
    parts = [
        kit.ask("slope", "Calculate the slope of the line.", slope),
        kit.ask("intercept", "Calculate the intercept of the line.", intercept),
    ]
    if given.at is not None and given.observed is not None:
        prompt = kit.prose("Calculate the residual of the observation {{ it|point }}.", it=(x, y))
        parts.append(kit.ask("residual", prompt, residual))
    elif given.at is not None:
        parts.append(kit.ask("prediction", kit.prose("Predict $y$ at $x = {{ x }}$.", x=x), fitted))
    plot = [_scatter(given, intercept.close, slope.close)] if given.x and given.y else []
    steps = [
        kit.calculation("Find the means", "The line passes through them.", x_bar, y_bar),
        kit.calculation("Find the slope", "It is the covariance over the variance of x.", slope),
        kit.calculation("Find the intercept", "Put the means on the line.", intercept, *plot),
        kit.calculation("Use the line", "Put x into the fitted equation.", fitted),
        kit.calculation("Find the residual", "It is actual less fitted.", residual),
    ]
    return kit.problem(TITLE, [line_opening(given.setting), facts], parts, steps, MISTAKES, slips)


def _slope(given: LineFit) -> tuple[kit.Block, kit.Term, kit.Term, kit.Term, kit.Slips]:
    """What the question shows, the two means, the slope, and the slips on the way to it."""
    if given.sums:
        symbols = ("n", r"\sum x_i", r"\sum y_i", r"\sum x_i^2", r"\sum x_i y_i")
        n, sx, sy, xx, xy = sums = list(map(kit.let, symbols, given.sums))
        x_bar, y_bar = kit.let(X_BAR, sx / n), kit.let(Y_BAR, sy / n)
        sxy, sxx = kit.let("S_{xy}", xy - n * x_bar * y_bar), kit.let("S_{xx}", xx - n * x_bar**2)
        slope = kit.let(B1, sxy / sxx)
        return kit.stating(*sums), x_bar, y_bar, slope, {"not-centered": {slope: xy / xx}}
    if given.moments:
        moments = list(map(kit.let, (X_BAR, Y_BAR, "s_x", "s_y", "r"), given.moments))
        x_bar, y_bar, sx, sy, r = moments
        slope = kit.let(B1, r * sy / sx, "Slope from the correlation")
        return kit.stating(*moments), x_bar, y_bar, slope, {"ratio-inverted": {sx: sy, sy: sx}}
    x, y, n = kit.column("x_i", given.x), kit.column("y_i", given.y), kit.let("n", len(given.x))
    x_bar, y_bar = kit.let(X_BAR, kit.total(x) / n), kit.let(Y_BAR, kit.total(y) / n)
    dx, dy = kit.column("", x - x_bar), kit.column("", y - y_bar)
    sxy = kit.let("S_{xy}", kit.total(kit.column("", dx * dy)), "Sum of cross products")
    sxx = kit.let("S_{xx}", kit.total(kit.column("", dx**2)), "Sum of squares of x")
    slope = kit.let(B1, sxy / sxx, "Slope")
    slips: kit.Slips = {"not-centered": {slope: kit.total(x * y) / kit.total(x**2)}}
    return kit.across(x, y), x_bar, y_bar, slope, slips | {"x-on-y": {sxx: kit.total(dy**2)}}


def _missing(given: LineFit, *line: kit.Named) -> kit.Problem:
    (intercept, slope), n = line, kit.let("n", len(given.x))
    x, y = kit.column("x_i", given.x), kit.column("y_i", (*given.y, 0))
    y_bar = kit.let(Y_BAR, intercept + slope * kit.let(X_BAR, kit.total(x) / n))
    actual = kit.let(kit.symbol(y[-1]), n * y_bar - kit.total(list(y[:-1])))
    refit = linear_regression(x.close, [*y.close[:-1], actual.close]).slope
    kit.require(abs(refit - slope.close) < 0.01, "line", "must be the fit to these data")
    fitted = kit.let(r"\hat y", intercept + slope * x[-1])
    residual = kit.let("e", actual - fitted)
    slips: kit.Slips = {"on-the-line": {actual: fitted}, "stopped-at-mean": {actual: y_bar}}
    slips |= {"no-intercept": {fitted: slope * x[-1]}, "fitted-less-actual": {residual: -residual}}
    stem = [line_opening(given.setting), kit.across(x, y, hidden=[y[-1]]), kit.stating(*line)]
    parts = [
        kit.ask("missing", "Calculate the missing value of y.", actual),
        kit.ask("residual", "Calculate the residual of the last observation.", residual),
    ]
    steps = [
        kit.calculation("Find the means", "The line passes through them.", y_bar),
        kit.calculation("Recover the value", "Take the others from the total.", actual),
        kit.calculation("Find the residual", "It is actual less fitted.", residual),
    ]
    return kit.problem(TITLE, stem, parts, steps, MISTAKES, slips)


def _scatter(given: LineFit, intercept: float, slope: float) -> kit.Block:
    ends, alt = [min(given.x), max(given.x)], "The observations and the fitted line."
    line = kit.plots.line(ends, [intercept + slope * end for end in ends])
    return kit.plots.plot(kit.plots.dots(given.x, given.y), line, x="x", y="y", alt=alt)


FAMILY = kit.Family(
    name="slr-fit",
    summary="A least squares line, with a prediction or a residual",
    given=LineFit,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
