"""Variable importance in bagged trees, from the fall in RSS or Gini index at each split."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import pruning
from srmdrill.subjects.trees.ensembles import numbered
from srmdrill.subjects.trees.tree import Branch, draw_tree

Splits = tuple[tuple[str, Fraction], ...]  # one tree's predictors and falls, with the root first
MISTAKES = {
    "splits-counted": "counted the splits. Add up what each one gains.",
    "root-only": "used only the roots. Every split on the predictor counts.",
    "mean-per-split": "averaged over the predictor's splits. Total them, and average over trees.",
    "share-of-total": "divided by the total of all predictors. Divide by the largest.",
    "node-rss": "used each node's RSS. A split gains that, less the RSS of its two children.",
}


class Importance(kit.Given, frozen=True, kw_only=True):
    response: str = "the response"
    measure: Literal["RSS", "Gini index"] = "RSS"
    falls: tuple[Splits, ...] = ()
    trees: tuple[Branch, ...] = ()  # in place of those; each node's `value` is its RSS
    predictor: str = ""  # the one to set against the largest; with none, only a ranking is asked

    def __post_init__(self) -> None:
        kit.require(bool(self.falls) != bool(self.trees), "falls", "or `trees` is needed, not both")
        positive = all(tree and min(fall for _, fall in tree) > 0 for tree in self.falls)
        kit.require(positive, "falls", "must be positive, with one or more for each tree")


def _falls(tree: Branch) -> Splits:
    nodes = map(tree.at, pruning.lettered(tree))
    return tuple(
        (node.predictor, node.value - node.left.value - node.right.value)
        for node in nodes
        if node.left and node.right
    )


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Importance | None:
    is_gini = difficulty != "hard" and chance.form([False, True])
    response, ranges, shape = draw_tree(chance, 4, False)
    trees = [pruning.with_rss(chance, shape, steady=True)]
    while len(trees) < (3 if difficulty == "exam" else 2):
        other, _, shape = draw_tree(chance, 4, False)
        trees += [pruning.with_rss(chance, shape, steady=True)] if other == response else []
    falls = tuple(map(_falls, trees))
    totals = {name: sum(f for tree in falls for on, f in tree if on == name) for name in ranges}
    if len(set(totals.values()) - {0}) < len(totals):
        return None
    lesser = chance.pick(sorted(totals, key=totals.__getitem__)[:-1])
    given = Importance(response=response, falls=falls, predictor=lesser * (difficulty != "easy"))
    if is_gini:
        # Each is weighted by its node's share, so a tree's falls must add to less than 0.5.
        falls = tuple(tuple((on, fall / 2000) for on, fall in tree) for tree in falls)
        response = f"whether {response} will be high"
        return kit.replace(given, response=response, falls=falls, measure="Gini index")
    return kit.replace(given, falls=(), trees=tuple(trees)) if difficulty == "hard" else given


def pose(given: Importance) -> kit.Problem:
    trees = given.falls or tuple(map(_falls, given.trees))
    names = sorted({name for tree in trees for name, _ in tree})
    kit.require(2 <= len(names) <= 6, "falls", "must use 2 to 6 predictors")
    kit.require(given.predictor in ("", *names), "predictor", "must be one that a split uses")
    falls = {name: [fall for tree in trees for on, fall in tree if on == name] for name in names}
    scores = {
        name: kit.let(kit.maths("{{ it }}", it=name), kit.total(falls[name]) / len(trees))
        for name in names
    }
    wrongly: dict[str, Callable[[str], int | Fraction]] = {
        "splits-counted": lambda name: len(falls[name]),
        "root-only": lambda name: sum(tree[0][1] for tree in trees if tree[0][0] == name),
        "mean-per-split": lambda name: sum(falls[name], Fraction()) / len(falls[name]),
    }
    if nodes := [node for tree in given.trees for node in tree.nodes()]:
        wrongly["node-rss"] = lambda name: sum(n.value for n in nodes if n.predictor == name)
    slips: kit.Slips = {
        code: {scores[name]: score(name) for name in names} for code, score in wrongly.items()
    }
    sizes = {name: score.close for name, score in scores.items()}
    mistakes = [
        kit.mistake(MISTAKES, code, kit.Ranking.by(names, map(score, names)))
        for code, score in wrongly.items()
        if len(set(map(score, names))) == len(names)
    ]
    prompt = "Rank the predictors by importance."
    ranked = kit.ranking("ranking", prompt, names, sizes.values(), mistakes)
    parts: list[kit.Part | kit.Ask] = [ranked]
    largest = kit.greatest(scores.values())
    relative = kit.let(r"\text{Relative}", 100 * scores[given.predictor or names[0]] / largest)
    slips["share-of-total"] = {largest: kit.total(scores.values())}
    if given.predictor:
        prompt = f"Calculate the importance of {given.predictor}, if the largest is scaled to 100."
        parts.append(kit.ask("relative", prompt, relative, possible=kit.between(0, 99)))
    printed = iter(kit.aligned(fall for tree in trees for _, fall in tree))
    rows = (
        [str(b), "Root" if at == 0 else str(at + 1), name, next(printed)]
        for b, tree in enumerate(trees, 1)
        for at, (name, _) in enumerate(tree)
    )
    heading = "Fall in RSS" if given.measure == "RSS" else "Weighted fall in Gini index"
    table = kit.table(["Tree", "Split", "Predictor", heading], rows, prose=[2])
    opening = "Bagging fits {{ n }} trees to predict {{ it }}."
    stem: list[kit.Block] = [kit.prose(opening, n=len(trees), it=given.response)]
    if given.trees:
        stem.append(kit.prose(pruning.NODE_RSS))
        stem.append(numbered(pruning.rss_figure(tree, letters=False) for tree in given.trees))
    else:
        stem.append(table)

    def steps(asked: kit.Asked) -> Iterator[kit.Step | kit.Calculation]:
        if given.trees:
            yield kit.step("Find each fall", "Take the children's RSS from the node's.", table)
        ordered = {name: sizes[name] for name in sorted(names, key=sizes.__getitem__)[::-1]}
        bars = kit.figures.bars(ordered, alt=f"Bars of importance: {ranked.answer.text}.")
        ending = kit.prose("So {{ it }}.", it=ranked.answer.text)
        work = kit.equations(map(kit.line, scores.values())), bars, ending
        method = "Add the falls at a predictor's splits, and average over the trees."
        yield kit.step("Total by predictor", method, *work, gives_answer="ranking" in asked)
        if given.predictor:
            line = kit.equations([kit.line(relative)])
            yield kit.step("Rescale", "Divide by the largest.", line, gives_answer=True)

    return kit.problem(
        "Variable importance", stem, parts, steps, MISTAKES, slips, fair=bool(mistakes)
    )


FAMILY = kit.Family(
    name="variable-importance",
    summary="The importance of each predictor in bagged trees",
    given=Importance,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
