"""A confidence interval for a coefficient, and the standard error or the level behind one."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.regression import inference
from srmdrill.subjects.regression.inference import multiplier
from srmdrill.subjects.regression.regression_settings import study

FORMS = {"easy": ["error"], "exam": ["sxx", "s_x"], "hard": ["new-level", "new-level", "level"]}
TITLE = "An interval for a coefficient"
TABLE_LEVELS = kit.data([0.8, 0.9, 0.95, 0.98, 0.99], 2)
MISTAKES = {
    "one-tail": "left all of the remaining probability in one tail. Each tail holds half.",
    "four-tails": "counted each tail twice. The level is 1 less twice the column's heading.",
    "one-error": "went out one standard error. Multiply it by the table's value.",
    "used-z": "took the multiplier from the normal table. With $s$ estimated, use $t$.",
    "sd-of-x": r"divided by the standard deviation of x. Divide by $s_x\sqrt{n - 1}$.",
    "no-root": r"divided by the sum of squares of x. Divide by its square root.",
    "full-width": "used the whole width. The margin on each side is half of it.",
    "scaled-by-level": "scaled the width by the ratio of the levels. Scale it by the multipliers.",
}
SPREADS = {  # by whether the sum of squares is given
    True: r"For that predictor, $\sum (x_i - \bar x)^2 = {{ it }}$.",
    False: "The predictor's sample standard deviation is {{ it }}.",
}


class SlopeInterval(kit.Given, frozen=True, kw_only=True):
    """It takes `estimate` with `error`, or with `s` and `sxx` or `s_x`; or else an `interval`."""

    setting: str = ""
    name: str = "x"
    n: int | None = None  # without it the sample is large, and the multiplier is normal
    predictors: int = 1
    level: Fraction = Fraction("0.95")
    estimate: Fraction | None = None
    error: Fraction | None = None  # with an `interval`, its level is asked for
    s: Fraction | None = None
    sxx: Fraction | None = None
    s_x: Fraction | None = None
    interval: tuple[Fraction, Fraction] | None = None
    interval_level: Fraction = Fraction("0.9")

    def __post_init__(self) -> None:
        kit.require_positive(self, "predictors", "error", "s", "sxx", "s_x")
        kit.require_proportion(self, "level", "interval_level")
        kit.require(self.s is None or self.predictors == 1, "s", "needs a single predictor")
        low, high = self.interval or (0, 1)
        kit.require(low < high, "interval", "must rise")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> SlopeInterval | None:
    form, drawn = chance.form(FORMS[difficulty]), study(chance, 1)
    k = 1 if difficulty == "exam" else chance.integer(1, 4)
    df, (x,) = chance.pick(inference.TABLE_DF[:20]), drawn.predictors
    level, other = chance.sample(inference.LEVELS, 2)
    s = chance.decimal(drawn.typical / 20, drawn.typical / 8)
    s_x = chance.decimal((x.high - x.low) / 5, (x.high - x.low) / 3)
    typical_error = s / s_x / (df + k) ** 0.5
    b, error = kit.data([x.sign * chance.uniform(0.8, 6) * typical_error, typical_error], 3)
    fit = SlopeInterval(setting=drawn.opening(), name=x.name, n=df + k + 1, predictors=k)
    if form == "error":
        return kit.replace(fit, level=level, estimate=b, error=error)
    if form == "sxx":
        return kit.replace(fit, level=level, estimate=b, s=s, sxx=round(s_x**2 * (df + 1), 0))
    if form == "s_x":
        return kit.replace(fit, level=level, estimate=b, s=s, s_x=s_x)
    other = chance.pick(TABLE_LEVELS) if form == "level" else other
    margin = error * kit.t_table(df, (1 - other) / 2).close
    low, high = kit.data([b - margin, b + margin], 4 if form == "level" else 3)
    if form == "level":
        return kit.replace(fit, interval=(low, high), error=error)
    fit = kit.replace(fit, level=level, interval=(low, high), interval_level=other)
    return None if level == other else fit


def pose(given: SlopeInterval) -> kit.Problem:
    n = kit.let("n", given.n or 0)
    df = None if given.n is None else inference.error_df(n, kit.let("k", given.predictors))
    stem = [inference.introduction(given.setting, given.n, given.predictors)]
    if df is None:
        stem.append(kit.prose("The sample is large enough to use the normal table."))
    if given.interval and given.error:
        return _level(given, stem, df)
    tails = {(t := multiplier(df, (1 - given.level) / 2)): (1 - given.level) / 2}
    slips, possible = kit.Slips({"one-error": {t: 1}}), None
    method = "Divide the residual standard error by the root of the sum of squares of x."
    if given.interval:
        (low, high), known = map(kit.let, ("low", "high"), given.interval), given.interval_level
        b, old = kit.let(r"\hat\beta", (low + high) / 2), multiplier(df, (1 - known) / 2)
        error, tails[old] = kit.let("SE", (high - low) / (2 * old)), (1 - known) / 2
        possible = inference.resized([low, high], is_wider=given.level > known)
        slips["full-width"] = {error: 2 * error}
        slips["scaled-by-level"] = {t: old * given.level / known}
        clue = f"A {kit.percent(known)} confidence interval for the coefficient of "
        clue += "{{ name }} is {{ it|point }}."
        stem.append(kit.prose(clue, name=given.name, it=given.interval))
        method = "The interval reaches the multiplier times the standard error on each side."
    else:
        b = kit.let(r"\hat\beta", kit.needed(given.estimate, "estimate"))
        if given.error:
            error = size = kit.let("SE", given.error)
            spread, clue = error, "its standard error is {{ size }}."
        else:
            size, is_sum = kit.let("s", kit.needed(given.s, "error")), bool(given.sxx)
            spread = kit.let(
                "S_{xx}" if is_sum else "s_x", kit.needed(given.sxx or given.s_x, "sxx")
            )
            sxx = spread if is_sum else kit.let("S_{xx}", (n - 1) * spread**2)
            error = kit.let("SE", size / kit.sqrt(sxx), "Standard error of a line's slope")
            slips["sd-of-x"] = {sxx: sxx / (kit.needed(given.n, "n") - 1)}
            slips["no-root"] = {error: size / sxx}
            clue = "the residual standard error is {{ size }}. " + SPREADS[is_sum]
        clue = "The estimated coefficient of {{ name }} is {{ b }}, and " + clue
        stem.append(kit.prose(clue, name=given.name, b=b, size=size, it=spread))
    slips["one-tail"] = {each: multiplier(df, 2 * tail) for each, tail in tails.items()}
    slips["used-z"] = {each: kit.z_table(tail) for each, tail in tails.items()}
    margin = kit.let("margin", t * error)
    ends = kit.let("L", b - margin), kit.let("U", b + margin)
    wanted = f"a {kit.percent(given.level)} confidence interval for the coefficient"
    parts = [
        kit.ask("margin", f"Calculate the half-width of {wanted}.", margin)
        if given.error
        else kit.ask("error", "Calculate the coefficient's standard error.", error),
        kit.ask("interval", f"Calculate {wanted}.", ends, kit.Interval.of, possible=possible),
    ]
    steps = [
        kit.calculation("Find the standard error", method, error),
        kit.calculation("Find the margin", "Each tail holds half of what is left.", margin),
        kit.calculation("Go out on each side", "The estimate is in the middle.", *ends),
    ]
    return kit.problem(TITLE, stem, parts, steps, MISTAKES, slips)


def _level(given: SlopeInterval, stem: list[kit.Paragraph], df: kit.Named | None) -> kit.Problem:
    """The options are the table's five columns, so each is right as often as another."""
    low, high = map(kit.let, ("low", "high"), kit.needed(given.interval, "interval"))
    found = kit.let(
        "multiplier", (high - low) / (2 * kit.let("SE", kit.needed(given.error, "error")))
    )
    row = {level: multiplier(df, (1 - level) / 2) for level in TABLE_LEVELS}
    level = min(row, key=lambda each: abs(row[each].close - found.close))
    kit.require(abs(row[level].close - found.close) < 0.05, "interval", "is at no tabled level")
    clue = "The coefficient of {{ name }} has standard error {{ error }}"
    clue += " and confidence interval {{ it|point }}."
    stem.append(kit.prose(clue, name=given.name, error=given.error, it=given.interval))
    letters = {each: kit.Choice(at) for at, each in enumerate(row)}
    wrong = {"one-tail": (1 + level) / 2, "four-tails": 2 * level - 1}
    part = kit.ask(
        "level",
        "Determine the interval's confidence level.",
        [found, row[level]],
        lambda _: letters[level],
        options=map(kit.percent, row),
        mistakes=kit.mistakes(MISTAKES, {c: letters[it] for c, it in wrong.items() if it in row}),
    )
    method = "Count the standard errors on each side, and find that multiplier in the table. "
    method += "Its column gives the probability in each tail."
    step = kit.calculation("Match the multiplier", method, found, row[level])
    return kit.problem(TITLE, stem, [part], [step])


FAMILY = kit.Family(
    name="coef-interval",
    summary="A confidence interval for a coefficient",
    given=SlopeInterval,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
    formulas={"Interval for a coefficient": r"\hat\beta_j \pm t_{n - k - 1, \alpha/2} \times SE"},
)
