"""A fitted model's coefficients and one case's predictors: in print, and as a linear predictor."""

from collections.abc import Iterable
from functools import reduce
from operator import add

from srmdrill import kit

UNITS = {1: "", 100: "hundreds", 1000: "thousands"}
PREDICTOR_MISTAKES = {
    "no-intercept": "left out the intercept. It is part of every linear predictor.",
    "term-dropped": "left out one predictor's term. Each adds to the linear predictor.",
    "no-interaction": "left out the interaction. Its coefficient multiplies both predictors.",
    "wrong-units": "did not convert a predictor to the units of its coefficient.",
}


def plausible(term: kit.Term, factor: int = 10) -> kit.Possible | None:
    """An option of the wrong sign or order of magnitude for its setting would be struck out."""
    return kit.between(term.close / factor, term.close * factor) if term.close > 0 else None


class FittedCase(kit.Given, frozen=True, kw_only=True):
    coefficients: kit.Data = ()  # the intercept first
    x: kit.Data = ()  # in the coefficients' units
    names: tuple[str, ...] = ()
    unit: int = 1  # of the first predictor, whose value the question gives in ones
    indicators: int = 0  # how many of the last predictors are yes or no
    interaction: tuple[int, int] | None = None  # the last coefficient's two x, counted from 1
    errors: kit.Data = ()  # with standard errors, the model is shown as R prints it

    @property
    def labels(self) -> tuple[str, ...]:
        return self.names or tuple(f"X{number + 1}" for number in range(len(self.x)))

    def model(self, df: int | None = None) -> list[kit.Block]:
        """With `df`, R's ratios are t values, as they are where the dispersion is estimated."""
        unit = UNITS[self.unit]
        if self.errors:
            names = [name.title().replace(" ", "") for name in self.labels]
            names = [name + "Yes" * self._is_indicator(j) for j, name in enumerate(names)]
            rows = ["(Intercept)", *self._with_interaction(names, ":")]
            output = kit.r_output.coefficients(rows, self.coefficients, self.errors, df)
            note = kit.prose("{{ name }} is in {{ unit }}.", name=names[0], unit=unit)
            return [kit.printout(output), *[note] * bool(unit)]
        names = [f"{name} (yes)" if self._is_indicator(j) else name for j, name in self._titles()]
        names[0] += f" (in {unit})" * bool(unit)
        rows = ["Intercept", *self._with_interaction(names, " × ")]
        return [
            kit.table(["Term", "Estimate"], zip(rows, kit.aligned(self.coefficients), strict=True))
        ]

    def case(self, *, hidden: bool = False) -> list[kit.Block]:
        """The first predictor's value can be `hidden`."""
        values = (self.x[0] * self.unit, *self.x[1:])
        cells = [
            ("Yes" if value else "No") if self._is_indicator(j) else kit.grouped(value, 6)
            for j, value in enumerate(values)
        ]
        cells[0] = "?" if hidden else cells[0]
        table = kit.table([name for _, name in self._titles()], [cells], stub=False)
        return [kit.Together((kit.prose("You are given one case:"), table))]

    def _titles(self) -> Iterable[tuple[int, str]]:
        return enumerate(name[:1].upper() + name[1:] for name in self.labels)

    def _is_indicator(self, index: int) -> bool:
        return index >= len(self.x) - self.indicators

    def _with_interaction(self, names: list[str], sign: str) -> list[str]:
        pair = [names[each - 1] for each in self.interaction or ()]
        return [*names, sign.join(pair)] if pair else names


class LinearPredictor:
    """η from the case, or the case's first predictor from η, with the slips on the way."""

    def __init__(self, given: FittedCase) -> None:
        _check(given)
        self.given, self.xs = given, list(kit.column("x_j", given.x))
        self.betas = [kit.let(rf"\hat\beta_{{{j}}}", b) for j, b in enumerate(given.coefficients)]
        self.effects = [beta * x for beta, x in zip(self.betas[1:], self.xs, strict=False)]
        self.slips: kit.Slips = {"no-intercept": {self.betas[0]: 0}}
        if len(self.xs) > 1:
            self.slips["term-dropped"] = [{beta: 0} for beta in self.betas[1:3]]
        if given.interaction:
            first, second = (self.xs[each - 1] for each in given.interaction)
            self.effects.append(self.betas[-1] * first * second)
            self.slips["no-interaction"] = {self.betas[-1]: 0}

    def forward(self) -> kit.Term:
        self.slips["wrong-units"] = {self.xs[0]: self.xs[0] * self.given.unit}
        return kit.let(r"\eta", reduce(add, self.effects, self.betas[0]))

    def backward(self, eta: kit.Term, goal: str) -> tuple[list[kit.Ask], kit.Calculation]:
        """The parts that ask for η and for the first predictor, in ones, and the last step."""
        given, slope, known = self.given, self.betas[1], self.effects[1:]
        if given.interaction and 1 in given.interaction:
            slope, known = slope + self.betas[-1] * self.xs[max(given.interaction) - 1], known[:-1]
        kit.require(slope.close, "coefficients", "must give the first of `x` some effect")
        rest = kit.let("c", reduce(add, known, self.betas[0]))
        value = first = kit.let("x_1", (eta - rest) / slope)
        if given.unit > 1:
            value = kit.let(kit.maths("{{ it }}", it=given.labels[0]), given.unit * first)
            self.slips["wrong-units"] = {value: first}
        prompt = f"Calculate the {given.labels[0]} at which {goal}."
        prompt += f" Give it in full, not in {UNITS[given.unit]}." * (given.unit > 1)
        parts = [
            kit.ask("predictor", f"Calculate the linear predictor when {goal}.", eta),
            kit.ask("value", prompt, value, possible=plausible(value)),
        ]
        method = "Subtract c, the sum of the known terms."
        return parts, kit.calculation("Solve for the predictor", method, value)


def _check(given: FittedCase) -> None:
    size, pair = len(given.x), set(given.interaction or ())
    kit.require(size, "x", "is needed, with `coefficients`")
    cause = "needs the intercept, one for each of `x`, and one for any `interaction`"
    kit.require(len(given.coefficients) == size + 1 + bool(pair), "coefficients", cause)
    kit.require(len(given.names) in (0, size), "names", "must name each of `x`")
    kit.require(given.unit in UNITS, "unit", "must be 1, 100 or 1000")
    is_pair = len(pair) in (0, 2) and all(1 <= each <= size for each in pair)
    kit.require(is_pair, "interaction", "must be two positions in `x`, counted from 1")
    are_flags = 0 <= given.indicators <= size and set(given.x[size - given.indicators :]) <= {0, 1}
    kit.require(are_flags, "indicators", "must count values of 0 or 1 at the end of `x`")
    are_errors = len(given.errors) == len(given.coefficients) and min(given.errors) > 0
    kit.require(not given.errors or are_errors, "errors", "needs a positive one for each term")
