"""Predictions and residuals after some steps of boosting, the next stump, and the shrinkage."""

from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.ensembles import draw_rows, fit, numbered
from srmdrill.subjects.trees.tree import Branch, Value, case_table

Form = Literal["predictions", "residuals", "next", "rate"]
FORMS: kit.Forms[tuple[Form, int, int]] = {  # with the numbers of trees and of rows
    "easy": [("predictions", 1, 2), ("residuals", 1, 2)],
    "exam": [("predictions", 3, 1), ("residuals", 3, 1), ("residuals", 2, 3), ("next", 2, 5)],
    "hard": [("rate", 3, 1)],
}
MISTAKES = {
    "residual-for-prediction": "confused the residual with the prediction. They add up to $y$.",
    "branches-swapped": "swapped the branches. Go left when the condition holds.",
    "start-at-mean": "started from the mean response. The model starts at 0.",
    "not-shrunk": r"left out the shrinkage. Every tree is multiplied by $\lambda$.",
    "first-not-shrunk": r"took the first tree whole. It too is multiplied by $\lambda$.",
    "last-tree-only": "used only the last tree. The model keeps every tree so far.",
    "averaged": "averaged the trees, as bagging does. Boosting adds them.",
    "fitted-to-response": "fitted the new tree to the response. It is fitted to the residuals.",
}
OPENING = "Boosting predicts {{ it }}, $y$, starting from 0. Trees are shown before shrinkage."


class Boost(kit.Given, frozen=True, kw_only=True):
    response: str = "the response"
    rate: Fraction
    trees: tuple[Branch, ...]  # with "next", the last one's leaves are found from the cases
    cases: tuple[dict[str, Value], ...]  # "next" and "rate" ask about the first
    y: kit.Data
    form: Form = "residuals"

    def __post_init__(self) -> None:
        kit.require(0 < self.rate <= 1, "rate", "must be above 0 and at most 1")
        kit.require_matching(self, "cases", "y")
        kit.require(len(self.trees) > (self.form == "next"), "trees", "are too few for this `form`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Boost | None:
    form, count, size = chance.form(FORMS[difficulty])
    is_whole = form == "next"  # all the data are shown, so each stump must be the best one
    response, rows = draw_rows(chance, size if is_whole else 16)
    rate = chance.decimal(0.4, 0.8) if is_whole else chance.decimal(0.04, 0.3, 2)
    names, trees, left = chance.sample(rows[0][0], max(count, 2)), list[Branch](), rows
    for name in names[:count]:
        trees.append(fit(left, names if is_whole else [name]))
        left = [(case, r - float(rate * trees[-1].predict(case))) for case, r in left]
    used = [tree.predictor for tree in trees]
    if len(set(used) - {""}) < count or any(r <= 0 for _, r in left[:size] if not is_whole):
        return None
    cases = tuple({name: case[name] for name in used} for case, _ in rows[:size])
    paths = [trees[-1].path(case) for case in cases]
    # Rows that share every leaf must share a prediction, which a wrong option would not keep to.
    routes = {tuple(tree.path(case) for tree in trees) for case in cases}
    if not (2 <= paths.count(paths[0]) < size if is_whole else len(routes) == size):
        return None
    y = kit.data(y for _, y in rows[:size])
    return Boost(response=response, rate=rate, trees=tuple(trees), cases=cases, y=y, form=form)


def _lines(symbol: str, results: kit.Column) -> kit.Column:
    """Each with a line of working, which shows more than a table's cell would."""
    named = (kit.let(symbol.replace("_i", f"_{{{i}}}"), it) for i, it in enumerate(results, 1))
    return kit.Column(results.pattern, named)


def pose(given: Boost) -> kit.Problem:
    form, cases = given.form, given.cases
    trees = given.trees[:-1] if form == "next" else given.trees
    rate, y = kit.let(r"\lambda", given.rate), kit.column("y_i", given.y)
    leaves = [
        kit.column(rf"\hat f^{{{b}}}(x_i)", map(tree.predict, cases))
        for b, tree in enumerate(trees, 1)
    ]
    added = sum(leaves[1:], leaves[0])
    fitted = _lines(r"\hat f(x_i)", rate * added)
    residuals = _lines("r_i", y - fitted)
    flipped = ([tree.predict(case, True) for case in cases] for tree in trees)
    slips: kit.Slips = {
        "residual-for-prediction": {fitted: residuals},
        "branches-swapped": dict(zip(leaves, flipped, strict=True)),
        "not-shrunk": {rate: 1},
    }
    if len(cases) > 1:
        slips["start-at-mean"] = {fitted: kit.mean(y) + fitted}
    if len(trees) > 1:
        slips["first-not-shrunk"] = {leaves[0]: leaves[0] / rate}
        slips["last-tree-only"] = dict.fromkeys(leaves[:-1], 0)
        slips["averaged"] = {leaf: leaf / len(trees) for leaf in leaves}
    after = f"after {kit.counted(len(trees), 'tree')}"
    kind, each = (kit.Numbers.of, "each") if len(cases) > 1 else (lambda it: it[0], "the")
    parts = [
        kit.ask("predictions", f"Calculate {each} prediction {after}.", fitted, kind),
        kit.ask("residuals", f"Calculate {each} residual {after}.", residuals, kind),
    ]
    clue = kit.prose(r"The shrinkage parameter is $\lambda = {{ it }}$.", it=rate)
    reading = kit.prose(r"Add the leaves that an observation reaches, and multiply by $\lambda$.")
    steps = [
        kit.calculation("Add up the shrunken trees", reading, fitted),
        kit.calculation("Find what is left", "A residual is actual less predicted.", residuals),
    ]
    if form == "next":
        new = given.trees[-1]
        mates = [at for at, case in enumerate(cases) if new.path(case) == new.path(cases[0])]
        leaf = kit.let(r"\text{leaf}", kit.mean([residuals[at] for at in mates]))
        updated = kit.let(r"\text{prediction}", fitted[0] + rate * leaf)
        slips["fitted-to-response"] = {leaf: kit.mean([y[at] for at in mates])}
        slips["last-tree-only"] = {updated: rate * leaf}
        slips["not-shrunk"] = {updated: fitted[0] + leaf}
        slips["residual-for-prediction"] = {updated: y[0] - updated}
        clue = kit.prose(
            "{{ it }} The next tree has one split, {{ at }}.", it=clue, at=new.condition()
        )
        parts = [
            kit.ask("leaf", "Calculate the next tree's value for observation 1.", leaf),
            kit.ask("updated", "Predict observation 1 once the next tree is added.", updated),
        ]
        steps.append(kit.calculation("Fit the next tree", "A leaf is its mean residual.", leaf))
        steps.append(kit.calculation("Update the model", "Add the shrunken leaf.", updated))
    elif form == "rate":
        left = kit.shown("r_1", residuals[0])
        found = kit.let(r"\lambda", (y[0] - left) / added[0])
        slips["residual-for-prediction"] = {found: left / added[0]}
        slips["first-not-shrunk"] = {found: (y[0] - left - leaves[0][0]) / (added - leaves[0])[0]}
        clue = kit.prose("Observation 1 has the residual {{ r }} {{ it }}.", r=left, it=after)
        prompt = kit.prose(r"Calculate the shrinkage parameter, $\lambda$.")
        parts = [kit.ask("rate", prompt, found, possible=kit.PROPORTION)]
        method = kit.prose(r"The prediction, $y - r$, is $\lambda$ times the sum of the leaves.")
        steps = [kit.calculation("Solve for the shrinkage", method, found)]
    rows = [{**case, "y": each} for case, each in zip(cases, given.y, strict=True)]
    stem = [
        kit.prose(OPENING, it=given.response),
        numbered(tree.figure() for tree in trees),
        kit.prose("The training data {{ it }}:", it="are" if form == "next" else "include"),
        case_table("Observation", kit.numbering(len(rows)), rows),
        clue,
    ]
    exam = parts[0] if form == "predictions" else None
    return kit.problem("Boosting", stem, parts, steps, MISTAKES, slips, exam=exam)


FAMILY = kit.Family(
    name="boost-step",
    summary="Predictions and residuals as boosting adds its trees",
    given=Boost,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Boosted model": r"\hat f(x) = \sum_{b=1}^B \lambda \hat f^b(x)",
        "Boosting's update of a residual": r"r_i \leftarrow r_i - \lambda \hat f^b(x_i)",
    },
)
