"""A tree's splits with the data that it was fitted to, from which its leaves' values follow."""

from collections.abc import Sequence
from typing import Any

from srmdrill import kit
from srmdrill.subjects.trees.tree import Branch, Sign, Value, case_table, draw_case, draw_tree


class Training(kit.Given, frozen=True, kw_only=True):
    response: str = "the response"
    tree: Branch  # its leaves need no values
    cases: tuple[dict[str, Value], ...]
    y: kit.Data
    held_out: int = 0  # how many of the last cases are a test set

    def __post_init__(self) -> None:
        kit.require_matching(self, "cases", "y")
        kit.require(0 <= self.held_out < len(self.y), "held_out", "must leave cases to train on")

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


def draw_training(
    chance: kit.Chance, sizes: Sequence[int], held_out: int, is_plain: bool
) -> dict[str, Any] | None:
    """The fields of a `Training` whose leaves have these sizes."""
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
    return {
        "response": f"{response}, in hundreds",
        "tree": tree,
        "cases": tuple(case for case, _ in rows),
        "y": kit.data(y for _, y in rows),
        "held_out": held_out,
    }
