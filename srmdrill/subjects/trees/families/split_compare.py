"""Candidate splits of a node, by their weighted Gini index, entropy and error rate."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import permutations, product
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import impurity
from srmdrill.subjects.trees.impurity import MEASURES, NAMES, SYMBOLS, Measure

Split = tuple[tuple[int, ...], tuple[int, ...]]  # the left node's counts, and the right's
Form = Literal["least", "verdicts", "fall"]
FORMS: kit.Forms[tuple[Form, Measure]] = {
    "easy": [("least", "gini")],
    "exam": [("verdicts", "gini"), ("least", "entropy")],
    "hard": [("fall", "gini"), ("fall", "entropy")],
}
MISTAKES = {
    "not-weighted": "averaged the two nodes equally. Weight each by its share of the observations.",
    "nodes-added": "added the two nodes' values. Weight each by its share of the observations.",
    "larger-preferred": "preferred the larger value. Impurity is to be made small.",
    "measures-agree": "let one measure decide for another. They can rank splits differently.",
    "one-node": "used only the purer node. Both nodes count.",
    "not-the-fall": "gave the impurity after the split. Take it from the parent's.",
}
LABELS = ("Gini", "Entropy", "Error")


class RivalSplits(kit.Given, frozen=True, kw_only=True):
    splits: tuple[Split, ...]
    classes: tuple[str, ...] = ("Claim", "No claim")
    measure: Measure = "gini"  # "verdicts" uses all three
    form: Form = "verdicts"  # "fall" shows the parent, and only the left nodes

    def __post_init__(self) -> None:
        kit.require(2 <= len(self.splits) <= 5, "splits", "must be from 2 to 5")
        impurity.check_counts([node for split in self.splits for node in split], "splits")
        kit.require(len(self.classes) == len(self.parent), "classes", "must match `splits`")
        parents = {tuple(map(sum, zip(*split, strict=True))) for split in self.splits}
        kit.require(len(parents) == 1, "splits", "must all divide the same observations")
        is_pair = len(self.splits) == 2
        kit.require(is_pair or self.form != "verdicts", "splits", "must be two for this `form`")

    @property
    def parent(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.splits[0], strict=True)))

    def table(self, shown: Container[str]) -> kit.Table:
        nodes = {"Parent": self.parent} if "parent" in shown else {}
        for number, split in enumerate(self.splits, 1):
            sides = zip(("left", "right"), split, strict=True)
            nodes |= {f"Split {number}, {side}": node for side, node in sides if side in shown}
        rows = ([name, str(sum(node)), *map(str, node)] for name, node in nodes.items())
        return kit.table(["Node", "Size", *self.classes], rows)

    def measured(self, measure: Measure) -> list[list[kit.Named]]:
        """For each split: the left node's impurity, the right's, and their weighted mean."""
        letter, rows = SYMBOLS[measure], []
        for number, split in enumerate(self.splits, 1):
            left, right = (
                kit.let(f"{letter}_{{{number}{side}}}", MEASURES[measure](impurity.shares(node)))
                for side, node in zip("LR", split, strict=True)
            )
            weights = impurity.shares([sum(node) for node in split])
            mean = kit.let(f"{letter}_{number}", weights[0] * left + weights[1] * right)
            rows.append([left, right, mean])
        return rows


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> RivalSplits | None:
    form, measure = chance.form(FORMS[difficulty])
    if form == "verdicts":
        splits = _draw_rivals(chance)
    else:
        splits = _draw_clear(chance, 3 if form == "fall" else 2, measure)
    return RivalSplits(splits=splits, measure=measure, form=form) if splits else None


def _draw_splits(chance: kit.Chance, count: int) -> list[Split]:
    size = chance.pick([50, 80, 100])
    events = chance.integer(size // 4, size // 2)
    others = size - events
    lefts = (
        (chance.integer(events // 4, events - 1), chance.integer(1, others * 3 // 5))
        for _ in range(count)
    )
    return [((a, b), (events - a, others - b)) for a, b in lefts]


def _roughly(*nodes: tuple[int, ...]) -> list[float]:
    """The three measures of two classes, fast enough to search with."""
    gini = sum(2 * a * b / (a + b) for a, b in nodes)
    entropy = sum(n * math.log(sum(node) / n) for node in nodes for n in node)
    return [each / sum(map(sum, nodes)) for each in (gini, entropy, sum(map(min, nodes)))]


def _draw_clear(chance: kit.Chance, count: int, measure: Measure) -> tuple[Split, ...]:
    """Splits of which one is plainly the best and worth making, or none."""
    splits, at = _draw_splits(chance, count), list(MEASURES).index(measure)
    best, second, *_ = sorted(_roughly(*split)[at] for split in splits)
    before = _roughly(RivalSplits(splits=tuple(splits), form="least").parent)[at]
    return tuple(splits) if second - best > 0.01 and before - best > 0.03 else ()


def _draw_rivals(chance: kit.Chance) -> tuple[Split, ...]:
    """Two splits. Each measure's verdict is drawn first, since they seldom differ by chance."""
    s, t, u = (chance.pick([-1, 1]) for _ in MEASURES)
    for _ in range(20):
        pool = [(split, _roughly(*split)) for split in _draw_splits(chance, 24)]
        for (one, (a, b, c)), (other, (x, y, z)) in permutations(pool, 2):
            if s * (a - x) > 0.003 and t * (b - y) > 0.003 and u * (c - z) > 0.003:
                return one, other
    return ()


def pose(given: RivalSplits) -> kit.Problem:
    has_logs = given.form == "verdicts" or given.measure == "entropy"
    table = given.table(["parent", "left"] if given.form == "fall" else ["left", "right"])
    opening = kit.prose(
        "A node of a classification tree can be split in the ways shown. A split's impurity is "
        "that of its two nodes, weighted by their sizes. {{ logs }}",
        logs="Entropy uses natural logarithms." if has_logs else "",
    )
    stem: list[kit.Block] = [opening, table]
    return _verdicts(given, stem) if given.form == "verdicts" else _best(given, stem)


def _verdicts(given: RivalSplits, stem: Sequence[kit.Block]) -> kit.Problem:
    work = {measure: given.measured(measure) for measure in MEASURES}
    gaps = [second[2].close - first[2].close for first, second in work.values()]
    plain = [b[0].close + b[1].close - a[0].close - a[1].close for a, b in work.values()]

    def favoring(gaps: Sequence[float]) -> kit.Subset:
        return kit.Subset.of(LABELS, (at for at, gap in enumerate(gaps) if gap > 1e-12))

    wrong = [("not-weighted", plain), ("larger-preferred", [-gap for gap in gaps])]
    wrong += [("measures-agree", [gap] * 3) for gap in (gaps[0], gaps[2])]
    part = kit.part(
        "verdicts",
        "Determine which of these measures prefer Split 1 to Split 2: Gini, Entropy, and Error "
        "(the classification error rate).",
        favoring(gaps),
        mistakes=kit.mistakes(MISTAKES, ((code, favoring(each)) for code, each in wrong)),
        possible=kit.among(map(favoring, product((0, 1), repeat=3))),
    )

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        for measure, rows in work.items():
            lines = kit.equations(kit.line(term) for row in rows for term in row)
            yield kit.step(f"Weight the {NAMES[measure]}", impurity.METHODS[measure], lines)
        ending = kit.prose("The measures that prefer Split 1: {{ it }}.", it=part.answer.text)
        yield kit.step("Compare the splits", "Lower is better.", ending, gives_answer=True)

    return kit.problem("Comparing splits", stem, [part], steps)


def _best(given: RivalSplits, stem: Sequence[kit.Block]) -> kit.Problem:
    measure, name, work = given.measure, NAMES[given.measure], given.measured(given.measure)
    means = [mean for _, _, mean in work]
    ranked, least = sorted(means, key=lambda mean: mean.close), kit.let("I", kit.least(means))
    before = kit.let(f"{SYMBOLS[measure]}_0", MEASURES[measure](impurity.shares(given.parent)))
    fall = kit.let(r"\text{Fall}", before - least)
    errors = [sum(sum(node) - max(node) for node in split) for split in given.splits]
    slips: kit.Slips = {
        "not-weighted": {mean: (left + right) / 2 for left, right, mean in work},
        "one-node": {mean: min(two, key=lambda node: node.close) for *two, mean in work},
        "larger-preferred": {least: ranked[-1]},
        "measures-agree": {least: means[errors.index(min(errors))]},
        "not-the-fall": {fall: least},
    }
    if given.form == "fall":
        prompt = f"Calculate the fall in {name} from the split that this measure prefers."
        possible = kit.between(fall.close / 5, before.close)  # a tiny option needs many places
        parts = [kit.ask("fall", prompt, fall, possible=possible)]
    else:
        slips["nodes-added"] = {mean: left + right for left, right, mean in work}
        prompt = f"Calculate the {name} of the split that this measure prefers."
        parts = [
            kit.ask(
                "each", f"Calculate the {name} of each split, in order.", means, kit.Numbers.of
            ),
            kit.ask("least", prompt, least, possible=kit.between(0, math.log(len(given.parent)))),
        ]
    nodes = [node for row in work for node in row[:2]]
    steps: list[kit.Step | kit.Calculation] = [
        kit.calculation("Measure each node", impurity.METHODS[measure], *nodes),
        kit.calculation("Weight the nodes", "Use their shares of the observations.", *means),
        kit.calculation("Choose the split", "The least impurity wins.", least),
        kit.calculation("Compare with the parent", "Measure it in the same way.", fall),
    ]
    if given.form == "fall":
        method = "Take the left node's counts from the parent's."
        steps.insert(0, kit.step("Find the right nodes", method, given.table(["right"])))
    return kit.problem("Comparing splits", stem, parts, steps, MISTAKES, slips)


FAMILY = kit.Family(
    name="split-compare",
    summary="Candidate splits by weighted Gini index, entropy and error rate",
    given=RivalSplits,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"A split's impurity": r"I = \frac{n_L}{n} I_L + \frac{n_R}{n} I_R"},
)
