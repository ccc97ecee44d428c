"""Candidate splits of a node, by their weighted Gini index, entropy and error rate."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import impurity
from srmdrill.subjects.trees.candidates import RivalSplits, draw_clear, draw_rivals
from srmdrill.subjects.trees.impurity import MEASURES, NAMES, SYMBOLS, Measure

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


class SplitPair(RivalSplits, frozen=True, kw_only=True):
    measure: Measure = "gini"  # "verdicts" uses all three
    form: Form = "verdicts"  # "fall" shows the parent, and only the left nodes

    def __post_init__(self) -> None:
        super().__post_init__()
        is_pair = len(self.splits) == 2
        kit.require(is_pair or self.form != "verdicts", "splits", "must be two for this `form`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> SplitPair | None:
    form, measure = chance.form(FORMS[difficulty])
    if form == "verdicts":
        splits = draw_rivals(chance)
    else:
        splits = draw_clear(chance, 3 if form == "fall" else 2, measure)
    return SplitPair(splits=splits, measure=measure, form=form) if splits else None


def pose(given: SplitPair) -> kit.Problem:
    has_logs = given.form == "verdicts" or given.measure == "entropy"
    table = given.table(["parent", "left"] if given.form == "fall" else ["left", "right"])
    opening = kit.prose(
        "A node of a classification tree can be split in the ways shown. A split's impurity is "
        "that of its two nodes, weighted by their sizes. {{ logs }}",
        logs="Entropy uses natural logarithms." if has_logs else "",
    )
    stem: list[kit.Block] = [opening, table]
    return _verdicts(given, stem) if given.form == "verdicts" else _best(given, stem)


def _verdicts(given: SplitPair, stem: Sequence[kit.Block]) -> kit.Problem:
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


def _best(given: SplitPair, stem: Sequence[kit.Block]) -> kit.Problem:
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
    given=SplitPair,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"A split's impurity": r"I = \frac{n_L}{n} I_L + \frac{n_R}{n} I_R"},
)
