"""The subtree with the least cost complexity, and the range of α over which one is best."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise, product
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import pruning
from srmdrill.subjects.trees.tree import Branch, draw_tree

Form = Literal["size", "cost", "tree", "range"]
FORMS: kit.Forms[Form] = {"easy": ["size"], "exam": ["cost", "tree"], "hard": ["range"]}
MISTAKES = {
    "splits-for-leaves": "counted splits. $|T|$ counts the leaves, of which there is one more.",
    "least-rss": "took the subtree with the least RSS. Add the penalty before you compare.",
    "alpha-times-rss": r"multiplied the RSS by the tuning parameter. $\alpha$ multiplies $|T|$.",
    "no-penalty": r"gave the RSS alone. The criterion adds $\alpha |T|$.",
    "not-per-leaf": "did not divide by the change in leaves. The penalty is paid for each leaf.",
    "over-size": "divided by a subtree's leaves. Divide by the difference in leaves.",
}
OPENING = "A regression tree is pruned by cost complexity pruning."


class Subtrees(kit.Given, frozen=True, kw_only=True):
    sizes: tuple[int, ...] = ()  # in ascending order
    rss: tuple[Fraction, ...] = ()
    tree: Branch | None = None  # in place of those two; each node's `value` is its RSS
    alpha: Fraction  # with "range", any at which the subtree in question is best
    form: Form = "cost"

    def __post_init__(self) -> None:
        kit.require(self.alpha >= 0, "alpha", "must not be negative")
        kit.require(self.tree or len(self.sizes) == len(self.rss) > 1, "rss", "must match `sizes`")
        kit.require(all(a < b for a, b in pairwise((0, *self.sizes))), "sizes", "must ascend")
        kit.require(all(a > b >= 0 for a, b in pairwise(self.rss)), "rss", "must fall with size")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Subtrees:
    form = chance.form(FORMS[difficulty])
    if form == "tree":
        tree = pruning.with_rss(chance, draw_tree(chance, 5, False)[2])
        return Subtrees(tree=tree, alpha=5 * chance.decimal(6, 20, 0), form=form)
    sizes = sorted(chance.sample(range(1, 13), 5 if form == "range" else 7))
    gain, rss, gains = chance.integer(4, 20), [chance.integer(150, 600)], []
    for larger, smaller in pairwise(reversed(sizes)):  # each leaf gains more than the next
        gains.append(gain := round(gain * chance.uniform(1.3, 1.9)))
        rss.insert(0, rss[0] + gain * (larger - smaller))
    alpha = Fraction(sum(chance.pick(list(pairwise(gains)))) // 2)
    return Subtrees(sizes=tuple(sizes), rss=kit.data(rss), alpha=alpha, form=form)


def _subtrees(tree: Branch, path: str = "") -> list[list[str]]:
    """Each way to prune the branch at this path, as the paths of its leaves."""
    if not tree.at(path).predictor:
        return [[path]]
    sides = product(_subtrees(tree, path + "L"), _subtrees(tree, path + "R"))
    return sorted([[path], *(left + right for left, right in sides)], key=len)


def pose(given: Subtrees) -> kit.Problem:
    tree, counts, sums, names = given.tree, list(given.sizes), list(given.rss), []
    if tree:
        letters, ways = pruning.lettered(tree), _subtrees(tree)
        counts, names = list(map(len, ways)), [", ".join(letters[p] for p in way) for way in ways]
        sums = [sum((tree.at(path).value for path in way), Fraction()) for way in ways]
    leaves, rss = kit.column("|T|", counts), kit.column("RSS", sums)
    alpha = kit.let(r"\alpha", given.alpha)
    costs = kit.column("", rss + alpha * leaves)
    best, misread = kit.lowest(costs.close)[0], alpha * rss + leaves
    facts: list[kit.Block] = (
        [kit.prose(OPENING + " " + pruning.NODE_RSS), pruning.rss_figure(tree)]
        if tree
        else [
            kit.prose(OPENING + " These are the subtrees, with their residual sums of squares."),
            kit.across(("Leaves", leaves), rss),
        ]
    )
    if given.form == "range":
        return _range(facts, leaves, sums, best)
    sizes = list(map(kit.Count, counts))
    wrong = {"least-rss": sizes[-1], "splits-for-leaves": kit.Count(counts[best] - 1)}
    wrong["alpha-times-rss"] = sizes[kit.lowest(misread.close)[0]]
    prompt = "Determine the number of leaves in the best subtree."
    size = pruning.choose_lowest("size", prompt, sizes, costs.close, kit.mistakes(MISTAKES, wrong))
    cost = kit.let("", rss[best] + alpha * leaves[best])
    slips: kit.Slips = {
        "splits-for-leaves": {leaves: leaves - 1},
        "least-rss": {cost: costs[-1]},
        "alpha-times-rss": {cost: kit.least(misread)},
        "no-penalty": {alpha: 0},
    }
    prompt, near = "Calculate the least cost complexity.", kit.between(sums[-1], max(costs.close))
    least = kit.ask("cost", prompt, cost, figures=4, possible=near)

    def steps(asked: kit.Asked) -> list[kit.Step | kit.Calculation]:
        table = kit.down([leaves, rss, costs])
        if names:
            rows = ((name, *row) for name, row in zip(names, table.rows, strict=True))
            table = kit.table(["Leaves", *table.header], rows)
        ending = kit.prose("The least cost is at $|T| = {{ it }}$.", it=counts[best])
        method = "Add the penalty for its leaves to each subtree's RSS."
        return [
            kit.step("Price each subtree", method, table, ending, gives_answer=True),
            kit.calculation("Take the least", "It is the best subtree's cost.", cost),
        ]

    stem = [*facts, kit.prose(r"The tuning parameter is $\alpha = {{ it }}$.", it=alpha)]
    exam, parts = size if given.form == "size" else None, (size, least)
    fair = counts[best] > 1 and len(kit.lowest(costs.close)) == 1
    return kit.problem("Cost complexity", stem, parts, steps, MISTAKES, slips, exam=exam, fair=fair)


def _range(
    facts: list[kit.Block], leaves: kit.Column, sums: list[Fraction], best: int
) -> kit.Problem:
    size = leaves[best].close
    larger = [at for at, other in enumerate(leaves.close) if other > size]
    smaller = [at for at, other in enumerate(leaves.close) if other < size]
    kit.require(larger and smaller, "alpha", "must choose neither the smallest nor largest subtree")
    named = [kit.let(f"RSS_{{{k.value}}}", each) for k, each in zip(leaves, sums, strict=True)]
    falls = {at: named[min(at, best)] - named[max(at, best)] for at in smaller + larger}
    gaps = {at: abs(leaves[at].value - leaves[best].value) for at in falls}
    ties = {at: kit.let(rf"\alpha_{{{leaves[at].value}}}", falls[at] / gaps[at]) for at in falls}
    low = max((ties[at] for at in larger), key=lambda tie: tie.close)
    high = min((ties[at] for at in smaller), key=lambda tie: tie.close)
    above, below = larger[0], smaller[-1]
    slips: kit.Slips = {
        "not-per-leaf": {low: falls[above], high: falls[below]},
        "over-size": {low: falls[above] / leaves[above], high: falls[below] / leaves[best]},
    }
    prompt = kit.prose(
        r"Determine the range of $\alpha$ for which the subtree with {{ it }} leaves is best.",
        it=leaves[best],
    )

    def interval(ends: Sequence[kit.Number]) -> kit.Interval:
        return kit.Interval.of(sorted(ends, key=float))  # a slip can reverse them

    part = kit.ask("range", prompt, (low, high), interval, possible=kit.POSITIVE)
    method = "It ties with another subtree when the penalty is the fall in RSS for each extra leaf."
    ending = kit.prose(
        "The penalty must be above each tie with a larger subtree, and below each tie with a "
        "smaller one. So the range is {{ ends|point }}.",
        ends=(low, high),
    )
    work = kit.equations(map(kit.line, ties.values())), ending
    steps = [kit.step("Compare it with each of the others", method, *work, gives_answer=True)]
    return kit.problem("Cost complexity", facts, [part], steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="cost-complexity",
    summary="The best subtree for a penalty, and the penalties that choose a subtree",
    given=Subtrees,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Cost complexity": r"RSS + \alpha |T|"},
)
