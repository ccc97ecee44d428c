"""A bagged prediction: the mean of the trees, or a class by their votes or probabilities."""

from fractions import Fraction
from statistics import median
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.ensembles import draw_rows, fit, numbered
from srmdrill.subjects.trees.tree import Branch, Value, case_table

Form = Literal["values", "trees", "added", "vote", "mean"]
FORMS: kit.Forms[Form] = {"easy": ["values"], "exam": ["trees", "vote", "mean"], "hard": ["added"]}
MISTAKES = {
    "rules-confused": "used the other rule. A vote counts trees, and ignores how sure each is.",
    "other-class": "listed the other class. A probability above 0.5 points to a lapse.",
    "sum-for-mean": "added the trees. Bagging averages them.",
    "median": "took the median. Bagging takes the mean.",
    "branches-swapped": "swapped the branches. Go left when the condition holds.",
    "new-only": "used only the new trees. The earlier ones stay in the average.",
    "mean-of-means": "gave the two groups equal weight. Every tree has the same weight.",
    "earlier-as-one": "counted the earlier trees as one. Weight their mean by their number.",
}
NAMES, HALF = ("I", "II", "III", "IV"), Fraction(1, 2)


class Bag(kit.Given, frozen=True, kw_only=True):
    response: str = "the response"
    values: tuple[Fraction, ...] = ()  # each tree's prediction
    trees: tuple[Branch, ...] = ()  # in place of those, with the case
    case: dict[str, Value] | None = None
    earlier: int = 0  # how many trees came before these
    earlier_mean: Fraction = Fraction(0)
    probabilities: tuple[kit.Data, ...] = ()  # or for each case, each tree's probability
    rule: Literal["vote", "mean"] = "vote"  # the one that a single question asks about

    def __post_init__(self) -> None:
        ways = sum(map(bool, (self.values, self.trees, self.probabilities)))
        kit.require(ways == 1, "values", "or `trees` or `probabilities` is needed, but only one")
        kit.require(self.earlier >= 0, "earlier", "must not be negative")
        rows = self.probabilities
        is_table = len(rows) <= len(NAMES) and len(set(map(len, rows))) <= 1
        kit.require(is_table, "probabilities", "must be up to four rows of one length")
        kit.require(all(0 <= p <= 1 for r in rows for p in r), "probabilities", "must be 0 to 1")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Bag | None:
    form = chance.form(FORMS[difficulty])
    if form in ("vote", "mean"):
        splits = chance.shuffled([True, chance.odds(0.5), chance.odds(0.3)])
        return Bag(probabilities=tuple(_probabilities(chance, s) for s in splits), rule=form)
    response, rows = draw_rows(chance, 14)
    case, y = rows.pop()
    if form == "values":
        values = kit.data((y * 2 ** chance.uniform(-0.7, 0.7) for _ in range(5)), -1)
        return Bag(response=response, values=values)
    trees = tuple(fit([chance.pick(rows) for _ in rows], case, 2) for _ in range(3))
    given = Bag(response=response, trees=trees, case=dict(case))
    if len({tree.predict(case) for tree in trees}) < 3:
        return None
    if form == "trees":
        return given
    mean = kit.to_places(y * chance.uniform(0.8, 1.2), -1)
    return kit.replace(given, earlier=chance.integer(4, 9), earlier_mean=mean)


def _probabilities(chance: kit.Chance, rules_differ: bool) -> tuple[Fraction, ...]:
    """Five trees' probabilities, whose mean is clearly on one side of a half."""
    while True:
        row = [chance.integer(5, 95) for _ in range(5)]
        differ = (sum(row) > 250) != (median(row) > 50)
        if 50 not in row and abs(sum(row) - 250) >= 10 and differ == rules_differ:
            return tuple(Fraction(each, 100) for each in row)


def pose(given: Bag) -> kit.Problem:
    if given.probabilities:
        return _classify(given)
    trees, case, earlier = given.trees, given.case or {}, given.earlier
    predictions = given.values or [tree.predict(case) for tree in trees]
    values = kit.column(r"\hat f^b(x)", predictions)
    count = kit.let("B", earlier + len(predictions))
    total, before = kit.total(values), kit.let(r"\bar f", given.earlier_mean)
    all_trees = kit.let("B_0", earlier) * before + total if earlier else total
    bagged = kit.let(r"\hat f_{bag}(x)", all_trees / count)
    slips: kit.Slips = {"sum-for-mean": {count: 1}, "median": {bagged: median(predictions)}}
    opening = kit.prose("Regression trees are bagged to predict {{ it }}.", it=given.response)
    stem: list[kit.Block] = [opening]
    work: list[kit.Block] = []
    if earlier:
        slips = {
            "new-only": {bagged: total / len(values)},
            "mean-of-means": {bagged: (before + total / len(values)) / 2},
            "earlier-as-one": {bagged: (before + total) / (len(values) + 1)},
        }
        clue = "For one case, the first {{ n }} trees average {{ it }}. These trees are then added."
        stem.append(kit.prose(clue, n=earlier, it=before))
    if trees:
        slips["branches-swapped"] = {values: [tree.predict(case, True) for tree in trees]}
        stem.append(numbered((tree.figure() for tree in trees), earlier + 1))
        stem.append(case_table("", ["Case"], [case]))
        work.append(numbered((tree.figure(tree.path(case)) for tree in trees), earlier + 1))
    else:
        row = "Prediction for one case", values
        stem.append(kit.across(row, numbered=kit.maths(r"\text{Tree}"), first=earlier + 1))
    prompt = f"Calculate the case's bagged prediction from all {count.value} trees."
    steps: list[kit.Step | kit.Calculation] = [
        *(kit.step("Follow each tree", "Go left where the condition holds.", it) for it in work),
        kit.calculation("Average the trees", "Every tree has the same weight.", bagged),
    ]
    seen = [*predictions, *(leaf for tree in trees for leaf in tree.leaves)]
    seen += [given.earlier_mean] if earlier else []
    within = kit.between(min(seen), max(seen))
    part = kit.ask("prediction", prompt, bagged, figures=4, possible=within)
    return kit.problem("Bagging", stem, [part], steps, MISTAKES, slips)


def _classify(given: Bag) -> kit.Problem:
    rows, count = given.probabilities, len(given.probabilities[0])
    shares = {
        "vote": [Fraction(sum(p > HALF for p in row), count) for row in rows],
        "mean": [sum(row, Fraction()) / count for row in rows],
    }
    is_tied = any(HALF in each for each in (*shares.values(), *rows))
    kit.require(not is_tied, "probabilities", "must leave no tree, vote or mean at exactly 0.5")
    names = NAMES[: len(rows)]

    def lapses(rule: str, above: bool = True) -> kit.Subset:
        chosen = (at for at, share in enumerate(shares[rule]) if (share > HALF) == above)
        return kit.Subset.of(names, chosen)

    parts, steps = {}, {}
    for rule, other, words, label in (
        ("vote", "mean", "majority vote", "Share of trees above 0.5"),
        ("mean", "vote", "average probability", "Mean probability"),
    ):
        wrong = {"rules-confused": lapses(other), "other-class": lapses(rule, False)}
        mistakes = kit.mistakes(MISTAKES, wrong)
        prompt = f"Determine which policies are classified as lapses by {words}."
        parts[rule] = kit.part(rule, prompt, lapses(rule), mistakes=mistakes)
        table = kit.table(["Policy", *names], [[label, *map(kit.say, shares[rule])]])
        ending = kit.conclusion(lapses(rule).text)
        method = "A policy is classified as a lapse where this is above 0.5."
        steps[rule] = kit.step(f"Find the {words}", method, table, ending, gives_answer=True)
    cells = ([name, *kit.aligned(row)] for name, row in zip(names, rows, strict=True))
    stem = [
        kit.prose("Each of {{ n }} bagged trees gives the probability of a lapse.", n=count),
        kit.table(["Policy", *(f"Tree {b + 1}" for b in range(count))], cells),
        kit.prose("A probability above 0.5 predicts a lapse."),
    ]
    return kit.problem(
        "Bagging",
        stem,
        list(parts.values()),
        lambda asked: [step for rule, step in steps.items() if rule in asked],
        exam=parts[given.rule],
    )


FAMILY = kit.Family(
    name="bagging-predict",
    summary="A bagged prediction, by the mean or by majority vote",
    given=Bag,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Bagged prediction": r"\hat f_{bag}(x) = \frac{1}{B} \sum_{b=1}^B \hat f^b(x)"},
)
