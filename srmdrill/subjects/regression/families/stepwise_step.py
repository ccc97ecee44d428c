"""One step of backward or forward selection: the predictor that leaves or enters, if any."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression import inference
from srmdrill.subjects.regression.inference import amounts

Form = Literal["p-values", "backward", "forward", "sums"]
FORMS: kit.Forms[Form] = {"easy": ["p-values"], "exam": ["backward", "forward"], "hard": ["sums"]}
MISTAKES = {
    "several": "moved several predictors at once. Move one and refit, as the other ratios change.",
    "by-coefficient": "went by the size of the coefficient. That depends on units: use the ratio.",
    "signed": "ranked the ratios with their signs. Only their sizes matter.",
    "wrong-end": "started from the wrong end. The weakest leaves, and the strongest enters.",
    "no-test": "took a step without testing it. The search stops when no predictor qualifies.",
    "f-for-t": "gave the F statistic. The t-ratio's size is its square root.",
    "reduced-below": "estimated the error variance without the predictor. Use the full model.",
    "no-df": "divided by the residual sum of squares. Divide by the mean squared error.",
}


class SelectionStep(inference.Coefficients, frozen=True, kw_only=True):
    form: Form = "backward"
    held: int = 0  # going forward, the predictors that are already in the model
    residual_ss: Fraction = Fraction(1000)  # the full model's, which "sums" shows


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> SelectionStep | None:
    form, df = chance.form(FORMS[difficulty]), chance.pick(inference.TABLE_DF[12:])
    level, held = Fraction(chance.pick([5, 10]), 100), chance.integer(1, 2) * (form == "forward")
    # How many pass the test. The search stops if none does going forward, or all do going back.
    movers = chance.pick([0, 2, 2, 2, 3, 3])
    passing, critical = movers if held else 5 - movers, kit.t_table(df, level / 2).close
    sizes = [chance.uniform(*((1.1, 2.2) if j < passing else (0.25, 0.9))) for j in range(5)]
    first, second = sorted(sizes, reverse=bool(held))[:2]
    if abs(first - second) < 0.06:
        return None
    sizes = [critical * size for size in chance.shuffled(sizes)]
    fit = SelectionStep.drawn(chance, sizes, df + (held + 2 if held else 6))
    step = kit.replace(fit, level=level, form=form, held=held)
    return kit.replace(step, residual_ss=chance.decimal(2000, 9000, -1)) if form == "sums" else step


def pose(given: SelectionStep) -> kit.Problem:
    is_forward, form = given.form == "forward", given.form
    df = given.df(given.held + 1 if is_forward else None)
    critical, letter = inference.multiplier(df, given.level / 2), "t" if df else "z"
    b, errors = kit.column(r"\hat\beta_j", given.estimates), kit.column("SE_j", given.errors)
    ratios, extreme = kit.column(letter + "_j", b / errors), max if is_forward else min
    sizes, slips = list(map(abs, given.ratios)), kit.Slips()
    kit.require(sizes.count(extreme(sizes)) == 1, "estimates", "must not tie for the next step")
    best, parts = sizes.index(extreme(sizes)), list[kit.Ask | kit.Part]()
    ratio = kit.let(f"|{letter}|", (kit.greatest if is_forward else kit.least)(abs(ratios)))
    if form == "sums":
        df, full = kit.needed(df, "n"), kit.let("RSS", given.residual_ss)
        places = max(0, kit.exact.places_for(given.residual_ss, 4))
        without = [kit.shown("RSS_{without}", full * (1 + each**2 / df), places) for each in ratios]
        ratio = kit.let("|t|", kit.sqrt((without[best] - full) / (full / df)))
        slips = {"f-for-t": {ratio: ratio**2}, "no-df": {ratio: ratio / kit.sqrt(df)}}
        slips["reduced-below"] = {ratio: ratio * kit.sqrt(full / without[best])}
        slips["wrong-end"] = {without[best]: kit.greatest(without)}
        prompt = "Calculate the absolute t-ratio of the first predictor considered for removal."
        parts.append(kit.ask("ratio", prompt, ratio))

    def only(values: Sequence[Fraction]) -> kit.Subset:
        return kit.Subset.of(given.labels, [values.index(extreme(values))])

    def moved(numbers: Sequence[kit.Number]) -> kit.Subset:
        passes = float(numbers[0]) > float(numbers[1])
        return only(sizes) if passes == is_forward else given.subset([])

    several = given.subset([(size > critical.close) == is_forward for size in sizes])
    wrong = {"several": several, "no-test": only(sizes), "wrong-end": only([-it for it in sizes])}
    if form != "sums":
        wrong["by-coefficient"] = only(list(map(abs, given.estimates)))
        wrong["signed"] = only(given.ratios)
    mistakes = kit.mistakes(MISTAKES, wrong)
    way, verb = ("Forward", "added") if is_forward else ("Backward", "removed")
    prompt = f"Determine what is {verb} in the next step, if anything."
    key = moved([kit.number(ratio), kit.number(critical)])
    few = kit.where(lambda answer: len(answer.members) <= 1 or answer == several)
    if form == "p-values":
        parts.append(kit.part("next", prompt, key, mistakes=mistakes, possible=few))
    else:
        terms = [ratio, critical]
        parts.append(kit.ask("next", prompt, terms, moved, mistakes=mistakes, possible=few))

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield given.opening(given.held if is_forward else None)
        if is_forward:
            yield kit.prose("Each candidate below is added to that model in turn, by itself.")
            cells = zip(given.labels, amounts(given.estimates), amounts(given.errors), strict=True)
            yield kit.table(["Candidate", "Estimate", "Standard error"], cells)
        elif form == "sums":
            sums = map(kit.grouped, [given.residual_ss, *(each.value for each in without)])
            rows = zip(["None", *given.labels], sums, strict=True)
            yield kit.table(["Predictor left out", "Residual sum of squares"], rows)
        else:
            yield given.output(list(product(range(len(b)), (2, 3))) if form == "backward" else ())
        level = kit.percent(given.level)
        yield kit.prose(f"{way} selection uses two-sided tests at the {level} level.")

    name, steps = given.labels[best], list[kit.Step | kit.Calculation]()
    if form == "p-values":
        result = "That is {{ name }}. Its p-value is {{ side }} {{ level }}, so {{ key }} leaves."
        side, leaver = ("above", name) if key.members else ("below", "nothing")
        found = kit.prose(result, name=name, side=side, level=given.level, key=leaver)
        method = "Only the predictor with the largest p-value can leave, and only if it fails."
        steps.append(kit.step("Read the p-values", method, found, gives_answer=True))
    else:
        rank = "Rank the predictors by the sizes of their ratios."
        if form == "sums":
            rank = "The weakest raises the residual sum least. Its partial F is t squared."
        rule = "It enters if it is significant." if is_forward else "It leaves unless significant."
        found = kit.prose("So the candidate is {{ name }}.", name=name)
        steps.append(kit.calculation("Find the candidate", rank, ratio, found))
        steps.append(kit.calculation("Test it", rule, critical))
    return kit.problem("A step of selection", stem, parts, steps, MISTAKES, slips, exam=parts[0])


FAMILY = kit.Family(
    name="stepwise-step",
    summary="The next predictor out or in, in stepwise selection",
    given=SelectionStep,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    titled=True,
)
