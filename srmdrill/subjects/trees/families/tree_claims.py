"""Statements I, II and III about a regression tree with its leaves' sizes."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.kit import Finding, Wording, about
from srmdrill.subjects.trees.sized_tree import SizedTree, draw_sized


def _case(fit: SizedTree, say: Wording) -> tuple[dict[str, Fraction], str]:
    case = {name: Fraction(say.one(fit.values(name))) for name in sorted(fit.ranges)}
    return case, kit.listed(f"{name} = {kit.say(value)}" for name, value in case.items())


def _twig(fit: SizedTree, say: Wording) -> tuple[str, str]:
    twig = say.one(fit.twigs)
    left, right = (kit.grouped(value) for value in fit.tree.at(twig).leaves)
    return twig, f"the split between the leaves {left} and {right}"


def _pooled(fit: SizedTree, text: str, node: str, say: Wording) -> Finding:
    leaves, mean = fit.under(node), fit.mean(node)
    products = " + ".join(f"{size} × {value:g}" for size, value in leaves)
    why = f"Weight each leaf by its size: ({products})/{fit.size(node)} ≈ {mean:.0f}."
    plain = sum(value for _, value in leaves) / len(leaves)
    return say.figure(text, mean, [plain, (fit.mean(node + "L") + fit.mean(node + "R")) / 2], why)


def _gain(fit: SizedTree, node: str) -> str:
    left, right = fit.size(node + "L"), fit.size(node + "R")
    gap = abs(fit.mean(node + "L") - fit.mean(node + "R"))
    saved = about(fit.gain(node))
    return (
        f"The two sides hold {left} and {right} observations, with means {gap:,.0f} apart. "
        f"The fall in RSS is {left} × {right}/{left + right} times that gap squared, about {saved}."
    )


def internal_nodes(fit: SizedTree, say: Wording) -> Finding:
    leaves = len(fit.leaves)
    why = f"It has {leaves} leaves, and so {leaves - 1} splits, each of which is an internal node."
    text = "Counting the root, the tree has ___ internal nodes."
    return say.count(text, leaves - 1, [4, 5, 6], why)


def prediction(fit: SizedTree, say: Wording) -> Finding:
    (case, words), leaf = _case(fit, say), say.one(fit.leaves)
    text = f"With {words}, the prediction is {kit.grouped(fit.tree.at(leaf).value)}."
    right = fit.tree.predict(case)
    why = f"{fit.tree.route(case)}, which leads to {kit.grouped(right)}."
    return Finding(text, fit.tree.at(leaf).value == right, why)


def root_count(fit: SizedTree, say: Wording) -> Finding:
    side = say.one("LR")
    sizes, count = [size for size, _ in fit.under(side)], fit.size(side)
    text = f"Exactly ___ of the training observations have {fit.tree.condition(side)}."
    why = f"The leaves on that side of the root hold {count} in all."
    return say.figure(text, count, [fit.size() - count, count - sizes[-1] or count + 5], why)


def splits_on(fit: SizedTree, say: Wording) -> Finding:
    name = say.one(sorted(fit.ranges))
    count = sum(node.predictor == name for node in fit.tree.nodes())
    why = f"It is in {kit.counted(count, 'split')}."
    return say.count(f"The number of splits on {name} is ___.", count, [1, 2, 3], why)


def overall_mean(fit: SizedTree, say: Wording) -> Finding:
    return _pooled(fit, "A tree with no splits would predict about ___.", "", say)


def pruned_leaf(fit: SizedTree, say: Wording) -> Finding:
    twig, words = _twig(fit, say)
    return _pooled(fit, f"If {words} is pruned, the new leaf predicts about ___.", twig, say)


def share_above(fit: SizedTree, say: Wording) -> Finding:
    floor = say.one(sorted(fit.tree.leaves)[:-1])
    above = [size for size, mean in fit.under("") if mean > floor]
    share = 100 * sum(above) / fit.size()
    text = f"About ___% of the training observations have a prediction above {kit.grouped(floor)}."
    why = f"The leaves above it hold {sum(above)} of the {fit.size()}, which is {about(share)}%."
    return say.figure(text, share, [100 * len(above) / len(fit.leaves), 100 - share], why)


def changed_input(fit: SizedTree, say: Wording) -> Finding:
    (case, words), name = _case(fit, say), say.one(sorted(fit.ranges))
    value = say.one(each for each in fit.values(name) if each != case[name])
    before, after = fit.tree.predict(case), fit.tree.predict(case | {name: Fraction(value)})
    text = f"With {words}, changing {name} to {value} ___ the prediction."
    why = f"The prediction is {kit.grouped(before)} before, and {kit.grouped(after)} after."
    return say.word(text, "changes/does not change", before != after, why)


def pruning_cost(fit: SizedTree, say: Wording) -> Finding:
    twig, words = _twig(fit, say)
    gap = (fit.mean(twig + "L") - fit.mean(twig + "R")) ** 2
    text, slips = f"Pruning {words} adds about ___ to the RSS.", [gap, gap * fit.size(twig) / 2]
    return say.figure(text, fit.gain(twig), slips, _gain(fit, twig))


def worth_pruning(fit: SizedTree, say: Wording) -> Finding:
    twig, words = _twig(fit, say)
    alpha = say.one([2_000_000, 5_000_000, 10_000_000, 20_000_000], held=True)
    text = f"With α = {alpha:,}, pruning {words} ___ the cost complexity, RSS + α|T|."
    why = f"{_gain(fit, twig)} Pruning it gives that up, and saves α for the one leaf lost."
    ratio = fit.gain(twig) / alpha
    return say.word(text, "raises/lowers", ratio > 1, why, 0.15 < abs(ratio - 1) < 5)


def stump(fit: SizedTree, say: Wording) -> Finding:
    side = say.one(each for each in "LR" if each not in fit.leaves)
    case = fit.tree.condition(side)
    return _pooled(fit, f"Pruned to one split, the tree predicts about ___ when {case}.", side, say)


def root_gain(fit: SizedTree, say: Wording) -> Finding:
    gap = (fit.mean("L") - fit.mean("R")) ** 2
    text, slips = "The first split alone cuts the RSS by about ___.", [gap, gap * fit.size() / 2]
    return say.figure(text, fit.gain(""), slips, _gain(fit, ""))


FAMILY = kit.claims.family(
    "tree-claims",
    "A regression tree with its leaf sizes",
    SizedTree,
    draw_sized,
    {
        "easy": [internal_nodes, prediction, root_count, splits_on],
        "exam": [overall_mean, pruned_leaf, share_above, changed_input],
        "hard": [pruning_cost, worth_pruning, stump, root_gain],
    },
)
