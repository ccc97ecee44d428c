"""Leave-one-out error and PRESS from one least squares fit, and a leverage from them."""

from fractions import Fraction
from statistics import fmean, linear_regression
from typing import Literal

from srmdrill import kit

Form = Literal["residuals", "values", "leverage"]
FORMS: kit.Forms[Form] = {
    "easy": ["residuals"],
    "exam": ["residuals", "values"],
    "hard": ["leverage"],
}
MISTAKES = {
    "not-squared": "did not square 1 − h. The whole of $e/(1 - h)$ is squared.",
    "h-for-rest": "used h in place of 1 − h. A residual is divided by $1 - h$.",
    "training-error": "used the ordinary residuals. Each is from a fit that includes its point.",
    "multiplied": "multiplied by 1 − h. Leaving a point out makes its error larger.",
    "press-for-mean": "took PRESS and the LOOCV error to be the same. PRESS is $n$ times it.",
    "mean-for-press": "averaged the squares. PRESS is their sum.",
    "one-less": "used n − 1 for n. Each of the $n$ observations is left out once.",
    "others-kept": "gave all of PRESS to one observation. Take away the others' part first.",
}


class LeftOut(kit.Given, frozen=True, kw_only=True):
    residuals: tuple[Fraction, ...] = ()
    leverages: tuple[Fraction, ...] = ()
    values: tuple[Fraction, ...] = ()  # in place of those, responses for a model with no predictor
    backward: bool = False  # give the LOOCV error, and ask for the last leverage

    def __post_init__(self) -> None:
        size = len(self.values or self.residuals)
        kit.require(2 <= size <= 30, "residuals", "or `values` must hold 2 to 30 numbers")
        kit.require_matching(self, "residuals", "leverages")
        kit.require_proportion(self, "leverages")
        is_solvable = not self.backward or (any(self.residuals[-1:]) and not self.values)
        kit.require(is_solvable, "backward", "needs `residuals` that do not end in 0")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> LeftOut | None:
    form = chance.form(FORMS[difficulty])
    size = chance.integer(8, 12) if form == "leverage" else 4 + (difficulty == "exam")
    if form == "values":
        return LeftOut(values=kit.data(chance.with_whole_mean(chance.integer(3, 5), 2, 30)))
    x = [*(chance.uniform(0, 10) for _ in range(size - 1)), chance.uniform(5, 24)]
    y, center = [chance.normal(0, 4) for _ in x], fmean(x)
    slope, intercept = linear_regression(x, y)
    squares = [(each - center) ** 2 for each in x]
    places = 4 if form == "leverage" else 2
    h = kit.data((1 / size + each / sum(squares) for each in squares), places)
    e = kit.data((b - intercept - slope * a for a, b in zip(x, y, strict=True)), 1)
    if max(h) > 0.8 or abs(e[-1]) < 1 or (form == "residuals" and (sum(e), sum(h)) != (0, 2)):
        return None
    return LeftOut(residuals=e, leverages=h, backward=form == "leverage")


def pose(given: LeftOut) -> kit.Problem:
    n = kit.let("n", len(given.values or given.residuals))
    h: kit.Term | kit.Column
    if given.values:
        y = kit.column("y_i", given.values)
        e, h = kit.column("e_i", y - kit.let(r"\bar y", kit.total(y) / n)), kit.let("h", 1 / n)
        words = "A model with only an intercept is fitted by least squares to claims of {{ y }}."
        stem: list[kit.Block] = [kit.prose(words, y=given.values)]
        method = "The fit is the mean, so all the leverages are equal."
    else:
        e, h = kit.column("e_i", given.residuals), kit.column("h_i", given.leverages)
        words = "A linear model is fitted by least squares to {{ n }} observations."
        table = kit.across(("Residual", e), ("Leverage", h), numbered=kit.maths("i"))
        stem = [kit.prose(words, n=n), table]
        method = "Nothing needs refitting."
    left_out = kit.column("", e / (1 - h))
    squares = kit.column("", left_out**2)
    press = kit.let("PRESS", kit.total(squares), "Predicted residual sum of squares")
    error = kit.let("CV", press / n, "Leave-one-out error")
    if given.backward:
        return _backward(stem[0], kit.shown("e", e[-1]), squares)
    slips: kit.Slips = {
        "not-squared": {squares: e**2 / (1 - h)},
        "h-for-rest": {left_out: e / h},
        "training-error": {left_out: e},
        "multiplied": {left_out: e * (1 - h)},
        "press-for-mean": {error: press},
        "one-less": {error: press / (n - 1)},
    }
    averaged = kit.mistake(MISTAKES, "mean-for-press", kit.number(error))
    parts = [
        kit.ask("press", "Calculate the PRESS statistic.", press, mistakes=[averaged]),
        kit.ask("error", "Calculate the leave-one-out estimate of the test MSE.", error),
    ]
    method += " With an observation left out, the error in predicting it is $e_i/(1 - h_i)$."
    steps = [
        kit.calculation("Leave each one out", kit.prose(method), press),
        kit.calculation("Average", "The LOOCV error is the mean of those squares.", error),
    ]
    return kit.problem("Leaving one out", stem, parts, steps, MISTAKES, slips)


def _backward(opening: kit.Block, e: kit.Term, squares: kit.Column) -> kit.Problem:
    n = kit.let("n", len(squares))
    error = kit.let("CV", kit.to_places(fmean(squares.close), 2))
    others = kit.let("S", kit.to_places(sum(squares.close[:-1]), 1))
    own = kit.let("Q", n * error - others)
    ratio = abs(e) / kit.sqrt(own)
    h = kit.let("h", 1 - ratio)
    slips: kit.Slips = {"not-squared": {ratio: ratio**2}, "h-for-rest": {h: ratio}}
    slips |= {"others-kept": {others: 0}, "one-less": {n: n - 1}}
    words = (
        "Its leave-one-out estimate of the test MSE is {{ cv }}. One observation has a residual"
        " of {{ e }}. The others together contribute {{ others }} to PRESS."
    )
    parts = [
        kit.ask("contribution", "Calculate what that observation contributes to PRESS.", own),
        kit.ask("leverage", "Calculate that observation's leverage.", h, possible=kit.PROPORTION),
    ]
    method = kit.prose("PRESS is $n$ times the LOOCV error. Take away the others' part, $S$.")
    steps = [
        kit.calculation("Find its part of PRESS", method, own),
        kit.calculation("Solve", kit.prose("That part is $Q = (e/(1 - h))^2$."), h),
    ]
    stem = [opening, kit.prose(words, cv=error, e=e, others=others)]
    return kit.problem("Leverage from PRESS", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="loocv-press",
    summary="Leave-one-out error and PRESS from residuals and leverages",
    given=LeftOut,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
