"""The branch that cost complexity pruning cuts first or next, and the α at which it goes."""

from collections.abc import Iterator
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.trees import pruning
from srmdrill.subjects.trees.tree import Branch, draw_tree

MISTAKES = {
    "not-per-leaf": "did not divide by the leaves lost. Compare the rise in RSS for each leaf.",
    "all-leaves": "divided by all of the branch's leaves. One remains, so one fewer is lost.",
    "deepest-split": "looked only at the lowest splits. A whole branch can go at once.",
    "own-split": "used only a node's own split. Compare it with all the leaves below it.",
    "largest-gain": "took the branch that gains most. The weakest link gains least for each leaf.",
    "first-cut": "stopped at an earlier cut. Make that cut, and compare the branches again.",
}


class Pruning(kit.Given, frozen=True, kw_only=True):
    tree: Branch  # each node's `value` is its RSS
    cut: int = 1  # which cut is asked about


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Pruning | None:
    """Past `easy`, the cut usually takes a whole branch, whose first split gains little."""
    is_branch = difficulty != "easy" and chance.form([True, True, False])
    shape = draw_tree(chance, {"easy": 4, "exam": 5, "hard": 6}[difficulty], False)[2]
    cut = 2 if difficulty == "hard" else 1
    for _ in range(30):
        tree, lost = pruning.with_rss(chance, shape), list[str]()
        for _ in range(cut):
            links = _links(tree, lost)
            gains = sorted((float(_gain(tree, path, links[path])), path) for path in links)
            if len(gains) < 2 or gains[1][0] < 1.05 * gains[0][0]:
                break
            lost.append(gains[0][1])
        if len(lost) == cut and lost[-1] and (len(links[lost[-1]]) > 2) == is_branch:
            return Pruning(tree=tree, cut=cut)
    return None


def _links(tree: Branch, lost: list[str], path: str = "") -> dict[str, list[str]]:
    """The path of each split that stands once these are cut, and those of the leaves below it."""
    if path in lost or not tree.at(path).predictor:
        return {}
    below = _links(tree, lost, path + "L") | _links(tree, lost, path + "R")
    return {path: [leaf for side in "LR" for leaf in below.get(path + side, [path + side])]} | below


def _gain(tree: Branch, path: str, leaves: list[str]) -> Fraction:
    return (tree.at(path).value - sum(tree.at(leaf).value for leaf in leaves)) / (len(leaves) - 1)


def pose(given: Pruning) -> kit.Problem:
    tree, letters = given.tree, pruning.lettered(given.tree)
    rss = {path: kit.let(f"RSS_{name}", tree.at(path).value) for path, name in letters.items()}
    lost, earlier, rounds = list[str](), list[kit.Term](), []
    kit.require(given.cut >= 1, "cut", "must be 1 or more")
    for _ in range(given.cut):
        links = dict(sorted(_links(tree, lost).items(), key=lambda link: letters[link[0]]))
        kit.require(links, "cut", "comes after the tree is cut to its root")
        rises = {path: rss[path] - kit.total(rss[leaf] for leaf in links[path]) for path in links}
        gains = {p: kit.let(rf"\alpha_{letters[p]}", rises[p] / (len(links[p]) - 1)) for p in links}
        weakest = [list(links)[at] for at in kit.lowest(g.close for g in gains.values())]
        lost += weakest
        earlier.append(gains[weakest[0]])
        rounds.append((list(gains.values()), [letters[path] for path in weakest], earlier[-1]))
    alpha = earlier.pop()
    scores = {
        "not-per-leaf": rises,
        "all-leaves": {path: rises[path] / len(links[path]) for path in links},
        "deepest-split": {path: rises[path] for path in links if len(links[path]) == 2},
        "own-split": {path: rss[path] - rss[path + "L"] - rss[path + "R"] for path in links},
    }
    picks = {code: min(each.items(), key=lambda it: it[1].close) for code, each in scores.items()}
    picks["largest-gain"] = max(gains.items(), key=lambda it: it[1].close)
    if earlier:
        picks["first-cut"] = lost[0], earlier[0]
    labels = list(letters.values())
    nodes = {path: kit.Group.of(labels, [at]) for at, path in enumerate(letters)}
    which = f"the {kit.ordinal(given.cut)} cut"
    node = pruning.choose_lowest(
        "node",
        f"Determine the node that {which} makes into a leaf.",
        [nodes[path] for path in links],
        [gain.close for gain in gains.values()],
        kit.mistakes(MISTAKES, {code: nodes[path] for code, (path, _) in picks.items()}),
    )
    slips: kit.Slips = {code: {alpha: score} for code, (_, score) in picks.items()}
    slips["not-per-leaf"] = [{alpha: picks["not-per-leaf"][1]}, {alpha: rises[weakest[0]]}]
    prompt = kit.prose(r"Calculate the value of $\alpha$ at which {{ it }} is made.", it=which)

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        method = "For each split that stands, divide the rise in RSS by the leaves that are lost."
        text = "The least is at {{ nodes }}, so the cut is there, at a penalty of {{ it }}."
        for number, (compared, cut, least) in enumerate(rounds, 1):
            work = kit.equations(map(kit.line, compared)), kit.prose(text, nodes=cut, it=least)
            title = f"Find the {kit.ordinal(number)} cut"
            yield kit.step(title, method, *work, gives_answer=number == given.cut)

    opening = r"This regression tree is pruned by cost complexity, as $\alpha$ rises from 0. "
    stem = [kit.prose(opening + pruning.NODE_RSS), pruning.rss_figure(tree)]
    parts = node, kit.ask("alpha", prompt, alpha)
    return kit.problem("The weakest link", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="weakest-link",
    summary="The branch that pruning cuts next, and the penalty at which it goes",
    given=Pruning,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Penalty at which a branch is cut": r"\alpha_t = \frac{RSS(t) - RSS(T_t)}{|T_t| - 1}"
    },
)
