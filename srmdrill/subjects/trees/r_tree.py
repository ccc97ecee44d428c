"""A classification tree as R's `tree` prints it."""

from collections.abc import Sequence
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.trees.impurity import shares
from srmdrill.subjects.trees.tree import Branch

_HEADER = "node), split, n, deviance, yval, (yprob)\n      * denotes terminal node\n"


def deviance_of(counts: Sequence[int]) -> kit.Term:
    logs = zip(filter(None, counts), map(kit.ln, shares(counts)), strict=True)
    deviance: kit.Term = -2 * kit.total([count * log for count, log in logs])
    return deviance


def node_counts(tree: Branch, counts: Sequence[Sequence[int]]) -> dict[str, list[int]]:
    """From the leaves' counts, those at the end of every path, in the order that R prints."""
    below: dict[str, list[Sequence[int]]] = {}
    for path, leaf in zip(tree.paths, counts, strict=False):
        for depth in range(len(path) + 1):
            below.setdefault(path[:depth], []).append(leaf)
    return {path: list(map(sum, zip(*each, strict=True))) for path, each in below.items()}


def _split(node: Branch, turn: str) -> str:
    kit.require(node.sign == "<" and not node.levels, "tree", "must split only with < for R")
    # R cuts midway between two values, so that neither side needs "or equal to".
    cut = node.cut - Fraction(1, 2) if node.cut.denominator == 1 else node.cut
    return f"{node.predictor.replace(' ', '.')} {'<' if turn == 'L' else '>'} {kit.say(cut)}"


def node_number(path: str) -> int:
    return int("1" + path.replace("L", "0").replace("R", "1"), 2)


def printed_deviance(counts: Sequence[int]) -> Fraction:
    """R keeps four significant figures."""
    return Fraction(f"{deviance_of(counts).close:.4g}")


def printout(tree: Branch, leaves: Sequence[Sequence[int]], classes: Sequence[str]) -> kit.Block:
    nodes, lines = node_counts(tree, leaves), [_HEADER]
    deviances = kit.aligned(map(printed_deviance, nodes.values()))
    width, digits = max(map(len, deviances)), len(str(max(map(node_number, nodes))))
    for (path, counts), deviance in zip(nodes.items(), deviances, strict=True):
        fields = [
            f"{'  ' * len(path)}{node_number(path):{digits}})",
            _split(*tree.splits(path)[-1]) if path else "root",
            f"{sum(counts)} {deviance:>{width}}",
            classes[counts.index(max(counts))],
            f"( {' '.join(f'{count / sum(counts):.5f}' for count in counts)} )",
            "" if tree.at(path).predictor else "*",
        ]
        lines.append(" ".join(fields))
    return kit.printout("\n".join(lines))
