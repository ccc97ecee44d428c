"""A regression tree's leaves from its training data: their means, their errors, a missing value."""

from collections.abc import Sequence
from statistics import median
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.tree import (
    MISREADING_SLIPS,
    MISREADINGS,
    Branch,
    Sign,
    Value,
    case_table,
    draw_case,
    draw_tree,
)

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


class Training(kit.Given, frozen=True, kw_only=True):
    response: str = "the response"
    tree: Branch  # its leaves need no values
    cases: tuple[dict[str, Value], ...]
    y: kit.Data
    held_out: int = 0  # how many of the last cases are a test set
    form: Form = "means"  # "missing" shows the mean of the last case's leaf, and not its y

    def __post_init__(self) -> None:
        kit.require_matching(self, "cases", "y")
        kit.require(0 <= self.held_out < len(self.y), "held_out", "must leave cases to train on")
        kit.require(bool(self.held_out) == (self.form == "test"), "held_out", 'goes with "test"')

    @property
    def size(self) -> int:
        return len(self.y) - self.held_out

    @property
    def names(self) -> list[str]:
        return [f"T{at + 1}" for at in range(len(self.tree.paths))]

    def routed(self, *misreading: bool) -> tuple[list[int], list[list[int]]]:
        """Each case's leaf, and each leaf's training cases."""
        paths = self.tree.paths
        ends = [paths.index(self.tree.path(case, *misreading)) for case in self.cases]
        return ends, [[i for i in range(self.size) if ends[i] == at] for at in range(len(paths))]

    def stem(self, hidden: bool = False) -> list[kit.Block]:
        """`hidden` leaves out the last response."""
        y = [*self.y[:-1], "?" if hidden else self.y[-1]]
        cases = [{**case, "Response": each} for case, each in zip(self.cases, y, strict=True)]
        numbers = kit.numbering(len(y))
        tables = [case_table("Training", numbers, cases[: self.size])]
        if self.held_out:
            tables.append(case_table("Test", numbers[self.size :], cases[self.size :]))
        text = "This regression tree is fitted to {{ n }} observations of {{ it }}."
        opening = kit.prose(text, it=self.response, n=self.size)
        return [opening, kit.Beside((self.tree.figure(labels=self.names), *tables))]

    def routing(self) -> kit.Step:
        ends, _ = self.routed()
        rows = (
            [name, ", ".join(str(i + 1) for i, end in enumerate(ends) if end == at)]
            for at, name in enumerate(self.names)
        )
        table = kit.table(["Leaf", "Observations"], rows, prose=[1])
        return kit.step("Send each observation down", "Go left where the condition holds.", table)


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Training | None:
    form, is_plain = chance.form(FORMS[difficulty]), difficulty == "easy"
    sizes = chance.shuffled({"means": [2, 2, 3, 3], "missing": [3, 3, 4]}.get(form, [2, 3, 4]))
    held_out = 3 if form == "test" else 0
    sign: Sign = "<" if is_plain else chance.pick(["<", "<="])
    response, ranges, tree = draw_tree(chance, len(sizes), False, not is_plain, sign)
    splits = [node for node in tree.nodes() if node.predictor]
    used = {node.predictor: ranges[node.predictor] for node in splits}
    if len(used) < 2:
        return None
    pool = [draw_case(chance, used) for _ in range(40)]
    for case, node in zip(pool, splits, strict=False):
        if not node.levels:  # one case sits exactly on each cut
            case[node.predictor] = int(node.cut)
    paths, rows = list(map(tree.path, pool)), []
    for path, size in zip(tree.paths, sizes, strict=True):
        mean, errors = round(tree.at(path).value / 100) + 6, chance.with_whole_mean(size, -6, 6)
        if size % 3:  # halves and quarters are as easy to work with, and thirds are not
            errors = [chance.integer(-6, 6) for _ in errors]
        cases = (case for case, reached in zip(pool, paths, strict=True) if reached == path)
        rows += [(case, mean + error) for case, error in zip(cases, errors, strict=False)]
    if len(rows) < sum(sizes):
        return None
    rows, tests = chance.shuffled(rows), [draw_case(chance, used) for _ in range(held_out)]
    rows += [(case, round(tree.predict(case) / 100) + chance.integer(0, 12)) for case in tests]
    return Training(
        response=f"{response}, in hundreds",
        tree=tree,
        cases=tuple(case for case, _ in rows),
        y=kit.data(y for _, y in rows),
        held_out=held_out,
        form=form,
    )


def _mean(y: kit.Column, members: Sequence[int]) -> kit.Term:
    return kit.mean([y[i] for i in members])


def pose(given: Training) -> kit.Problem:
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


def _missing(given: Training, y: kit.Column) -> kit.Problem:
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
    given=Training,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
