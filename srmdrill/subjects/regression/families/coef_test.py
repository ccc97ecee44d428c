"""Tests of coefficients from R's output: which are significant, and whether one equals a value."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression import inference

Form = Literal["p-values", "ratios", "value", "lost-error"]
FORMS: kit.Forms[Form] = {
    "easy": ["p-values"],
    "exam": ["ratios", "ratios", "value"],
    "hard": ["lost-error"],
}
COMPARE = "Put half the level in each tail. Reject if the ratio's size exceeds the table's value."
MISTAKES = {
    "one-tail": "put the whole level in one tail. A two-sided test puts half in each.",
    "large-p": "took a large p-value as significant. A small one, from a large ratio, rejects.",
    "signed": "passed over the negative coefficients. A two-sided test uses the ratio's size.",
    "upside-down": "turned the ratio over. It is the estimate over its standard error.",
    "value-ignored": "tested against 0. Subtract the hypothesized value first.",
    "value-added": "added the hypothesized value. Subtract it from the estimate.",
    "reversed": "subtracted the estimate from the hypothesized value. Go the other way.",
    "variance": "divided by the variance. Divide by the standard error itself.",
    "multiplied": "multiplied the estimate by its ratio. The standard error is their quotient.",
}


class CoefficientTest(inference.Coefficients, frozen=True, kw_only=True):
    form: Form = "ratios"
    tested: int = 1  # the predictor whose own test is asked for, counted from 1
    value: Fraction = Fraction(0)  # its coefficient under the null hypothesis


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> CoefficientTest | None:
    form, is_logistic = chance.form(FORMS[difficulty]), chance.form([False, False, True])
    k = 4 if form in ("p-values", "ratios") else 3
    df, level = chance.pick(inference.TABLE_DF[7:]), Fraction(chance.pick([1, 5, 5, 10]), 100)
    critical = inference.multiplier(None if is_logistic else kit.let("df", df), level / 2).close
    # As multiples of the critical value. A near miss would pass a one-tailed test.
    ranges = [(0.15, 0.7), (0.9, 0.95), (1.08, 1.5), (1.3, 2.4)]
    sizes = [critical * chance.uniform(*chance.pick(ranges)) for _ in range(k)]
    fit = CoefficientTest.drawn(chance, sizes, None if is_logistic else df + k + 1)
    test = kit.replace(fit, level=level, form=form, tested=chance.integer(1, k))
    if form in ("p-values", "ratios"):
        return test
    estimate, error = test.estimates[test.tested - 1], test.errors[test.tested - 1]
    away = chance.uniform(*chance.pick([(0.2, 0.9), (1.1, 1.6), (1.1, 2)]))
    away *= chance.pick([-1, 1]) * critical
    value = kit.to_places(estimate - away * error, kit.exact.places_for(error, 1))
    is_clear = abs(abs((estimate - value) / error) - critical) > 0.15 and abs(estimate) > error
    return kit.replace(test, value=value) if value * estimate > 0 and is_clear else None


def pose(given: CoefficientTest) -> kit.Problem:
    kit.require(1 <= given.tested <= len(given.estimates), "tested", "must count a predictor")
    df, letter = given.df(), "z" if given.n is None else "t"
    critical = inference.multiplier(df, given.level / 2)
    slips: kit.Slips = {"one-tail": {critical: inference.multiplier(df, given.level)}}
    if given.form in ("value", "lost-error"):
        return _one(given, letter, critical, slips)
    j, level = given.tested - 1, kit.percent(given.level)
    b, errors = kit.column(r"\hat\beta_j", given.estimates), kit.column("SE_j", given.errors)
    ratios = kit.column(letter + "_j", b / errors)
    ratio = ratios[j]
    slips["upside-down"] = {ratios: errors / b}
    if given.form == "p-values":  # one ratio is a line of working, and not a table
        ratio = kit.let(letter, kit.let(r"\hat\beta", b[j].value) / kit.let("SE", errors[j].value))
        slips["upside-down"] = {ratio: 1 / ratio}
    prompt = f"Calculate the {letter} value for {given.labels[j]}."
    parts: list[kit.Ask | kit.Part] = [kit.ask("ratio", prompt, ratio)]
    passes = [abs(each) > critical.close for each in ratios.close]
    signed = [each > critical.close for each in ratios.close]
    wrong = {"large-p": [not each for each in passes], "signed": signed}
    mistakes = kit.mistakes(MISTAKES, {code: given.subset(them) for code, them in wrong.items()})
    prompt = f"Determine which predictors are significant at the {level} level, in two-sided tests."
    rule = "A ratio is the estimate over its standard error."
    divide = kit.calculation(f"Find {letter}", rule, ratios, ratio)

    def significant(numbers: Sequence[kit.Number]) -> kit.Subset:
        return given.subset([abs(float(each)) > float(numbers[-1]) for each in numbers[:-1]])

    def steps(asked: kit.Asked) -> list[kit.Step | kit.Calculation]:
        if given.form == "ratios":
            return [divide, kit.calculation("Compare", COMPARE, critical)]
        below = kit.prose(
            "Below {{ level }}: {{ them }}.", level=given.level, them=given.subset(passes).text
        )
        method = "A predictor is significant if its p-value is below the level."
        return [divide, kit.step("Read the p-values", method, below, gives_answer=True)]

    if given.form == "ratios":
        hidden = [(row, at) for row in range(len(b)) for at in (2, 3)]
        parts.append(
            kit.ask("significant", prompt, [*ratios, critical], significant, mistakes=mistakes)
        )
    else:
        hidden = [(j, 2)]
        parts.append(kit.part("significant", prompt, given.subset(passes), mistakes=mistakes))

    stem = [given.opening(), given.output(hidden)]
    return kit.problem("Significant coefficients", stem, parts, steps, MISTAKES, slips)


def _one(given: CoefficientTest, letter: str, critical: kit.Term, slips: kit.Slips) -> kit.Problem:
    j, name, parts = given.tested - 1, given.labels[given.tested - 1], []
    b, error = kit.let(r"\hat\beta", given.estimates[j]), kit.let("SE", given.errors[j])
    if given.form == "lost-error":
        printed = kit.shown(letter + "_0", b / error, 3)
        error = kit.let("SE", b / printed)
        slips["multiplied"] = {error: b * printed}
        parts.append(kit.ask("error", f"Calculate the standard error for {name}.", error))
    c = kit.let("c", given.value)
    ratio = kit.let(letter, (b - c) / error, "Test statistic for β = c" * (letter == "t"))
    slips |= {"value-ignored": {c: 0}, "value-added": {c: -c}, "reversed": {ratio: -ratio}}
    slips["variance"] = {ratio: ratio / error}

    null = f"the hypothesis that the coefficient of {name} is {kit.say(given.value)}"
    statistic = kit.ask("statistic", f"Calculate the {letter} statistic for {null}.", ratio)
    prompt = f"Test that hypothesis, two-sided, at the {kit.percent(given.level)} level."
    parts += [statistic, inference.rejection(prompt, ratio, critical)]
    steps = [
        kit.calculation("Recover the standard error", "R's ratio tests against 0.", error),
        kit.calculation("Find the statistic", "Count standard errors from the value c.", ratio),
        kit.calculation("Compare", COMPARE, critical),
    ]
    stem = [given.opening(), given.output([(j, 1)] * (given.form == "lost-error"))]
    title = "A test of one coefficient"
    return kit.problem(title, stem, parts, steps, MISTAKES, slips, exam=statistic)


FAMILY = kit.Family(
    name="coef-test",
    summary="Significant coefficients in R's output, and a test of one",
    given=CoefficientTest,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
