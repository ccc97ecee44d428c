"""The best first split of a regression tree, the RSS that it leaves, and the fall in RSS."""

from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import splitting
from srmdrill.subjects.trees.boxes import Box

Form = Literal["rss", "fall"]
# The observations, and the distinct values of each predictor.
SIZES = {"easy": (5, [5]), "exam": (6, [4]), "hard": (7, [3, 3])}
MISTAKES = {
    "widest-gap": "cut at the widest gap in a predictor. Only the responses decide the split.",
    "other-cut": "took a split that is not the best. Compare the RSS of them all.",
    "variances-added": "added the leaves' variances. Add their sums of squares, with no divisor.",
    "one-leaf": "counted one leaf only. Add the RSS of both.",
    "not-split": "measured the errors from the mean of all. Each leaf has its own mean.",
    "fall-or-rest": "confused the fall in RSS with the RSS that is left.",
}


class Stump(splitting.Observations, frozen=True, kw_only=True):
    form: Form = "rss"  # the one question


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Stump | None:
    form: Form = chance.form(["rss", "fall"])
    x, z = splitting.draw_predictors(chance, *SIZES[difficulty])
    cause = chance.pick([x, z or x])
    step, jump = chance.pick(sorted(set(cause))[1:]), chance.pick([-1, 1]) * chance.integer(3, 9)
    y = kit.data(chance.integer(10, 20) + jump * (each >= step) for each in cause)
    return Stump(setting=chance.pick(splitting.SETTINGS), x=x, z=z, y=y, form=form)


def pose(given: Stump) -> kit.Problem:
    cuts = list(given.cuts(given.rows))
    kit.require(cuts, "x", "must have two different values")
    best = splitting.best(cuts)
    widest = max(cuts, key=lambda cut: (cut.between[1] - cut.between[0], cut.fall))
    rivals = [("widest-gap" if cut is widest else "other-cut", cut) for cut in cuts]
    left, right = given.rss_term("L", best.left), given.rss_term("R", best.right)
    rss, before = kit.let("RSS", left + right), given.rss_term("0", given.rows)
    fall = kit.let(r"\text{Fall}", before - rss)
    others = sorted(cuts, key=lambda cut: -cut.fall)[1:4]
    slips: kit.Slips = {
        "widest-gap": {rss: given.rss(widest.left, widest.right)},
        "other-cut": [{rss: given.rss(cut.left, cut.right)} for cut in others if cut is not widest],
        "variances-added": {rss: left / len(best.left) + right / len(best.right)},
        "one-leaf": [{rss: left}, {rss: right}],
        "not-split": {rss: before},
        "fall-or-rest": {rss: fall},
    }
    parts: list[kit.Part | kit.Ask] = [
        kit.ask("rss", "Calculate the RSS after the best split.", rss, possible=kit.POSITIVE),
        kit.ask(
            "fall", "Calculate how far the best split lowers the RSS.", fall, possible=kit.POSITIVE
        ),
    ]
    exam = parts[given.form == "fall"]
    if not given.z:
        where = kit.part(
            "cut",
            kit.prose("Determine the best cutpoint, midway between two neighboring values of $x$."),
            kit.Number(best.at),
            also=(kit.Number(cut.at) for cut in cuts if cut.fall == best.fall),
            mistakes=kit.mistakes(MISTAKES, ((code, kit.Number(cut.at)) for code, cut in rivals)),
        )
        parts.insert(0, where)

    def steps(asked: kit.Asked) -> list[kit.Step | kit.Calculation]:
        method = "Try a cut between each two neighboring values. Each side predicts its own mean."
        chosen = kit.prose("The best split is {{ it }}.", it=best.text)
        work = given.search(cuts), chosen, given.plot(Box().halves(best.predictor, best.at))
        return [
            kit.step("Try every split", method, *work, gives_answer=True),
            kit.calculation(
                "Add the leaves' RSS", "Square each distance from the leaf's mean.", rss
            ),
            kit.calculation("Compare with no split", "With no split, all share one mean.", fall),
        ]

    text = "{{ setting }} A tree with one split is to predict the response $y$ from {{ names }}."
    names = list(map(kit.maths, given.predictors))
    stem = [kit.prose(text, setting=given.setting, names=names), given.table()]
    fair = splitting.is_clear(cuts) and min(left.close, right.close) > 0
    return kit.problem("The best split", stem, parts, steps, MISTAKES, slips, exam=exam, fair=fair)


FAMILY = kit.Family(
    name="regression-split",
    summary="The best split of a regression tree, and its fall in RSS",
    given=Stump,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"A tree's RSS": r"RSS = \sum_j \sum_{i \in R_j} (y_i - \hat y_{R_j})^2"},
)
