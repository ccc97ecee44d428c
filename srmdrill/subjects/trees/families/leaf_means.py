"""A regression tree's leaves from its training data: their means, their errors, a missing value."""

from collections.abc import Sequence
from statistics import median
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.training import Training, draw_training
from srmdrill.subjects.trees.tree import MISREADING_SLIPS, MISREADINGS

Form = Literal["means", "rss", "mse", "test", "missing"]
FORMS: kit.Forms[Form] = {"easy": ["rss"], "exam": ["means", "mse", "test"], "hard": ["missing"]}
TITLE = "The leaves of a regression tree"
MISTAKES = {
    **MISREADING_SLIPS,
    "median": "used medians. A leaf predicts the mean of its training responses.",
    "one-mean": "used the mean of all the responses. Each leaf has its own.",
    "not-squared": "added the errors' sizes. Square each one.",
    "leaves-averaged": "averaged the leaves' MSEs. Their sizes differ, so pool the squared errors.",
    "sum-or-mean": "confused the sum of the squared errors with their mean.",
    "at-the-mean": "gave the leaf's mean. The missing value must make the leaf's total right.",
    "miscounted": "left the missing observation out of the leaf's count.",
}


class Rows(Training, frozen=True, kw_only=True):
    form: Form = "means"  # "missing" shows the mean of the last case's leaf, and not its y

    def __post_init__(self) -> None:
        super().__post_init__()
        kit.require(bool(self.held_out) == (self.form == "test"), "held_out", 'goes with "test"')


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Rows | None:
    form = chance.form(FORMS[difficulty])
    sizes = {"means": [2, 2, 3, 3], "missing": [3, 3, 4]}.get(form, [2, 3, 4])
    drawn = draw_training(
        chance, chance.shuffled(sizes), 3 * (form == "test"), difficulty == "easy"
    )
    return Rows(**drawn, form=form) if drawn else None


def _mean(y: kit.Column, members: Sequence[int]) -> kit.Term:
    return kit.mean([y[i] for i in members])


def pose(given: Rows) -> kit.Problem:
    form, y, (ends, groups) = given.form, kit.column("y_i", given.y), given.routed()
    kit.require(all(groups), "cases", "must put a training case in every leaf")
    if form == "missing":
        return _missing(given, y)
    scored = range(given.size, len(y)) if form == "test" else range(given.size)
    means = [kit.let(rf"\bar y_{{{n}}}", _mean(y, group)) for n, group in enumerate(groups, 1)]
    fitted = kit.column(r"\hat y_i", (means[ends[i]] for i in scored))
    errors = kit.column("", y[scored.start : scored.stop] - fitted)
    squares = kit.column("", errors**2)
    rss = kit.let("RSS", kit.total(squares))
    mse = kit.let("MSE", rss / len(scored))
    medians = [median(given.y[i] for i in group) for group in groups]
    slips: kit.Slips = {
        "median": dict(zip(means, medians, strict=True)),
        "one-mean": {fitted: _mean(y, range(given.size))},
        "not-squared": {squares: abs(errors)},
        "sum-or-mean": {rss: mse} if form == "rss" else {mse: rss},
    }
    for code, misreading in MISREADINGS.items():
        reached, regrouped = given.routed(*misreading)
        if all(regrouped):
            others = [_mean(y, group) for group in regrouped]
            refitted = [others[reached[i]] for i in scored]
            slips[code] = dict(zip([*means, *fitted], [*others, *refitted], strict=True))
    if form == "mse":
        each_leaf = [_mean(squares, group) for group in groups]
        slips["leaves-averaged"] = {mse: kit.mean(each_leaf)}
    prompt = f"Calculate the predictions of {kit.listed(given.names)}, in that order."
    parts = [kit.ask("means", prompt, means, kit.Numbers.of)]
    if form == "rss":
        parts.append(kit.ask("rss", "Calculate the tree's residual sum of squares.", rss))
    elif form != "means":
        which = "test" if form == "test" else "training"
        parts.append(kit.ask("mse", f"Calculate the tree's {which} mean squared error.", mse))
    steps: list[kit.Step | kit.Calculation] = [
        given.routing(),
        kit.calculation("Average each leaf", "Use its training responses.", *means),
        kit.calculation("Square the errors", "Each is actual less the leaf's mean.", rss, mse),
    ]
    return kit.problem(TITLE, lambda _: given.stem(), parts, steps, MISTAKES, slips)


def _missing(given: Rows, y: kit.Column) -> kit.Problem:
    def mates(*misreading: bool) -> list[int]:
        ends, groups = given.routed(*misreading)
        return groups[ends[-1]]

    def solved(members: Sequence[int]) -> kit.Term:
        rest: kit.Term = len(members) * told - kit.total([y[i] for i in members[:-1]] or [0])
        return rest

    told = kit.shown(r"\bar y", _mean(y, mates()), 4)
    missing = kit.let(f"y_{{{len(y)}}}", solved(mates()))
    slips: kit.Slips = {
        "boundary": {missing: solved(mates(False, True))},
        "one-mean": {missing: solved(range(len(y)))},
        "at-the-mean": {missing: told},
        "miscounted": {missing: missing - told},
    }
    clue = kit.prose("The tree predicts {{ it }} for observation {{ n }}.", it=told, n=len(y))
    part = kit.ask("missing", "Calculate the missing response.", missing, possible=kit.POSITIVE)
    last = kit.calculation(
        "Recover the response", "Take the others from the leaf's total.", missing
    )
    steps: list[kit.Step | kit.Calculation] = [given.routing(), last]
    return kit.problem(TITLE, [*given.stem(hidden=True), clue], [part], steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="leaf-means",
    summary="The means of a tree's leaves, its training or test error, and a missing response",
    given=Rows,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
