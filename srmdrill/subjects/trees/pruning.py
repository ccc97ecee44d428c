"""What the questions on pruning share. Here a node's `value` is its RSS as a leaf."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from string import ascii_uppercase

from srmdrill import kit
from srmdrill.subjects.trees.tree import Branch

MOST_LEAVES = 13  # so that each node has a letter
NODE_RSS = "Each node shows the residual sum of squares (RSS) that it would have as a leaf."


def with_rss(chance: kit.Chance, shape: Branch, steady: bool = False) -> Branch:
    """The same splits, with an RSS at each node. Unless `steady`, a high split may gain little."""
    if not (shape.left and shape.right):
        return Branch(value=chance.decimal(40, 160, 0))
    left, right = with_rss(chance, shape.left, steady), with_rss(chance, shape.right, steady)
    most = 8 * len(shape.leaves)
    least = most - 12 if steady else 2
    gain = 6 * chance.integer(least, most)  # so that most shares of it are whole
    return kit.replace(shape, value=left.value + right.value + gain, left=left, right=right)


def lettered(tree: Branch) -> dict[str, str]:
    """Each node's path and its letter, row by row from the root."""
    kit.require(2 <= len(tree.leaves) <= MOST_LEAVES, "tree", f"needs 2 to {MOST_LEAVES} leaves")
    paths = [""]
    for path in paths:
        node = tree.at(path)
        if node.left and node.right:
            falls = node.value > node.left.value + node.right.value >= 0
            kit.require(falls, "value", "must be each node's RSS, which every split lowers")
            paths += [path + "L", path + "R"]
    return dict(zip(paths, ascii_uppercase, strict=False))


def rss_figure(tree: Branch, letters: bool = True) -> kit.figures.DecisionTree:
    names = lettered(tree)

    def fork(path: str) -> kit.figures.Fork | str:
        node = tree.at(path)
        label = f"{names[path]}: " * letters + f"RSS {kit.say(node.value)}"
        if not node.predictor:
            return label
        condition = f"{label}\n{node.condition()}"
        return kit.figures.Fork(condition, fork(path + "L"), fork(path + "R"))

    return kit.figures.DecisionTree(fork(""))


def choose_lowest(
    id: str,
    prompt: kit.Text,
    answers: Sequence[kit.Answer],
    scores: Iterable[float | Fraction],
    mistakes: Iterable[kit.Mistake],
) -> kit.Part:
    """A part that asks which of the answers has the least score."""
    best, *tied = (answers[at] for at in kit.lowest(scores))
    return kit.part(id, prompt, best, also=tied, mistakes=mistakes, possible=kit.among(answers))
