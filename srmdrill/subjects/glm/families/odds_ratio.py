"""Odds ratios from a logistic coefficient or a 2 × 2 table, and the coefficient behind them."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.glm.glm_settings import EVENTS
from srmdrill.subjects.glm.models import UNITS

MISTAKES = {
    "ratio-of-probabilities": r"compared probabilities. The odds are $\pi/(1 - \pi)$.",
    "times-the-change": "multiplied the odds ratio by the change. "
    r"Over $c$ units it is $e^{c\beta}$.",
    "one-unit": "took a change of one unit. Allow for the size of the change.",
    "base-reversed": "divided the odds the wrong way round. The base goes below the line.",
    "scales-mixed": r"confused a coefficient with an odds ratio. The odds ratio is $e^\beta$.",
    "one-tail": "put the whole 5% in one tail. A 95% interval has 2.5% in each.",
    "one-error": "went out by one standard error. Multiply it by the normal quantile.",
    "error-not-scaled": "scaled only the estimate. "
    r"The standard error of $c\hat\beta$ is $c \times SE$.",
}


class Odds(kit.Given, frozen=True, kw_only=True):
    event: str = "the response is 1"
    predictor: str = "x"
    coefficient: Fraction = Fraction(0)
    unit: int = 1  # of the predictor, whose change the question gives in ones
    change: int = 1  # in those units
    error: Fraction | None = None  # with it, a 95% interval is asked for
    counts: tuple[int, ...] = ()  # events and others at the base level, then at the other level
    probabilities: kit.Data = ()  # before and after the change, from which to find the coefficient

    def rise(self, change: int) -> str:
        return f"an increase of {change * self.unit:,} in {self.predictor}"


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Odds | None:
    forms = {"easy": ["ratio"], "exam": ["interval", "counts"], "hard": ["probabilities"]}
    form, (event, predictors) = chance.form(forms[difficulty]), chance.pick(list(EVENTS.items()))
    if form == "counts":
        base, other = chance.integer(12, 60), chance.integer(12, 60)
        counts = (base, chance.integer(3 * base, 7 * base), other, chance.integer(other, 3 * other))
        return Odds(event=event, predictor=predictors[2].name, counts=counts)
    x = chance.pick(predictors[:2])
    change = chance.integer(2, max(3, x.high // 3))
    given = Odds(event=event, predictor=x.name, unit=x.unit, change=change)
    if form == "probabilities":
        low = chance.decimal(0.08, 0.3, 2)
        pair = (low, low + chance.decimal(0.06, 0.25, 2))
        return kit.replace(given, probabilities=pair[:: x.sign])
    beta = x.sign * chance.decimal(0.8 / x.high, 2.4 / x.high, 3)
    error = round(abs(beta) / chance.decimal(1.6, 4), 3) if form == "interval" else None
    return kit.replace(given, coefficient=beta, error=error)


def pose(given: Odds) -> kit.Problem:
    kit.require_positive(given, "change")
    kit.require(given.unit in UNITS, "unit", "must be 1, 100 or 1000")
    text = "The probability that {{ event }} is modeled by logistic regression on {{ x }}."
    if given.counts:
        text = "Logistic regression is used for the probability that {{ event }}."
    measured = given.predictor + f", in {UNITS[given.unit]}" * (given.unit > 1)
    opening = kit.prose(text, event=given.event, x=measured)
    if given.counts or given.probabilities:
        return _backward(given, opening)
    kit.require(given.coefficient, "coefficient", "is needed, or `counts` or `probabilities`")
    beta, c = kit.let(r"\hat\beta_1", given.coefficient), kit.let("c", given.change)
    single = kit.let("OR_1", kit.exp(beta))
    ratio = kit.let("OR", kit.exp(c * beta), "Odds ratio for an increase of c")
    rise = given.rise(given.change)
    prompt = f"Calculate the odds ratio for {rise}."
    parts = [
        kit.ask("single", f"Calculate the odds ratio for {given.rise(1)}.", single),
        kit.ask("ratio", prompt, ratio, possible=kit.POSITIVE),
    ]
    parts = parts[given.change == 1 or given.error is not None :]
    slips: kit.Slips = {
        "times-the-change": {ratio: c * single},
        "one-unit": {c: 1},
        "base-reversed": {beta: -beta},
        "scales-mixed": {single: beta, ratio: c * beta},
    }
    steps = [kit.calculation("Exponentiate", "A coefficient adds to the log odds.", single, ratio)]
    facts = kit.prose("The slope is {{ b }}.", b=beta)
    if given.error is not None:
        kit.require_positive(given, "error")
        se, z = kit.let("SE", given.error), kit.let("z", kit.z_table(Fraction("0.025")))
        margin = kit.let("m", z * se)
        logs = [kit.let("L", c * (beta - margin)), kit.let("U", c * (beta + margin))]
        ends = [kit.let("", kit.exp(each)) for each in logs]
        prompt = f"Calculate a 95% confidence interval for the odds ratio for {rise}."
        parts.append(kit.ask("interval", prompt, ends, kit.Interval.of, possible=kit.POSITIVE))
        slips["scales-mixed"] = {ratio: c * beta, **dict(zip(ends, logs, strict=True))}
        slips |= {"one-tail": {z: kit.z_table(Fraction("0.05"))}, "one-error": {z: 1}}
        slips["error-not-scaled"] = {se: se / c}
        method = "Find the interval for the log odds ratio, and exponentiate its ends."
        steps.append(kit.calculation("Find the interval", method, *ends))
        facts = kit.prose("The slope is {{ b }}, with standard error {{ se }}.", b=beta, se=se)
    return kit.problem("An odds ratio", [opening, facts], parts, steps, MISTAKES, slips)


def _backward(given: Odds, opening: kit.Paragraph) -> kit.Problem:
    facts: list[kit.Block]
    if counts := given.counts:
        kit.require(len(counts) == 4 and min(counts) > 0, "counts", "must be four, all positive")
        rows = [["No", *map(str, counts[:2])], ["Yes", *map(str, counts[2:])]]
        only = kit.prose("The only predictor is the indicator below, with No as its base level.")
        facts = [only, kit.table([given.predictor.capitalize(), "Events", "Non-events"], rows)]
        cells = [(kit.let("", counts[at]), counts[at + 1]) for at in (0, 2)]
        shares, odds = [y / (y + rest) for y, rest in cells], [y / rest for y, rest in cells]
    else:
        is_pair = len(given.probabilities) == 2 and all(0 < p < 1 for p in given.probabilities)
        kit.require(is_pair, "probabilities", "must be two, each between 0 and 1")
        shares = [kit.let(rf"\pi_{at}", each) for at, each in enumerate(given.probabilities)]
        odds = [each / (1 - each) for each in shares]
        text = "For one case, {{ rise }} takes the fitted probability from {{ a }} to {{ b }}."
        facts = [kit.prose(text, rise=given.rise(given.change), a=shares[0], b=shares[1])]
    compared = "Yes against No" if counts else "that increase"
    before, after = (kit.let(f"odds_{at}", each) for at, each in enumerate(odds))
    ratio, c = kit.let("OR", after / before), kit.let("c", given.change)
    beta = kit.let(r"\hat\beta_1", kit.ln(ratio) if counts else kit.ln(ratio) / c)
    sign = kit.signed_like(beta)
    parts = [
        kit.ask("ratio", f"Calculate the odds ratio for {compared}.", ratio),
        kit.ask("coefficient", "Calculate the coefficient of the predictor.", beta, possible=sign),
    ]
    slips: kit.Slips = {
        "ratio-of-probabilities": {before: shares[0], after: shares[1]},
        "base-reversed": {ratio: before / after},
        "scales-mixed": {beta: ratio if counts else ratio ** (1 / c)},
        "one-unit": {c: 1},
        "times-the-change": {beta: kit.ln(ratio / (1 if counts else c))},
    }
    steps = [
        kit.calculation("Compare the odds", "Odds are events over non-events.", ratio),
        kit.calculation("Take the log", "A coefficient is a change in log odds per unit.", beta),
    ]
    return kit.problem("An odds ratio", [opening, *facts], parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="odds-ratio",
    summary="An odds ratio and its interval, or the coefficient behind one",
    given=Odds,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Interval for an odds ratio": r"\exp(c(\hat\beta_1 \pm z \times SE))"},
)
