"""Following cases down a regression tree, and finding the input that reaches a leaf."""

import math
from collections.abc import Iterator
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees.tree import (
    MISREADING_SLIPS,
    MISREADINGS,
    Branch,
    Sign,
    Value,
    case_table,
    draw_case,
    draw_tree,
)

Form = Literal["value", "log", "rank", "input"]
FORMS: kit.Forms[Form] = {"easy": ["value"], "exam": ["value", "log", "rank"], "hard": ["input"]}
SIGNS: tuple[Sign, ...] = ("<", "<=", ">=")
BOUNDING_SIGNS: tuple[Sign, ...] = ("<", "<=", "<=")  # after <, the key is a cut, easily guessed
MISTAKES = {
    **MISREADING_SLIPS,
    "log-not-undone": "stopped at the leaf. It predicts the log, so exponentiate it.",
    "other-cut": "took another cut. Of the lower bounds on the way to the leaf, use the greatest.",
}
NAMES = ("I", "II", "III")


class Cases(kit.Given, frozen=True, kw_only=True):
    response: str = "the response"
    tree: Branch
    cases: tuple[dict[str, Value], ...]  # three to be ranked, and otherwise one
    form: Form = "value"
    hidden: str = ""  # with "input", the predictor whose least value is to be found

    def __post_init__(self) -> None:
        size = 3 if self.form == "rank" else 1
        kit.require(len(self.cases) == size, "cases", f"must be {size} for this `form`")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Cases | None:
    form, is_easy = chance.form(FORMS[difficulty]), difficulty == "easy"
    sign = "<" if is_easy else chance.pick(BOUNDING_SIGNS if form == "input" else SIGNS)
    size, factor = (6, False) if is_easy else (7, form != "input")
    response, ranges, tree = draw_tree(chance, size, form == "log", factor, sign)
    cases = [draw_case(chance, ranges) for _ in range(3 if form == "rank" else 1)]
    passed = tree.splits(tree.path(cases[0]))
    # A case that sits exactly on one of these cuts takes the same turn there.
    edges = [node for node, turn in passed if not node.levels and (turn == "L") == ("=" in sign)]
    if form == "input":
        edges = [node for node, turn in passed if turn == "R"]
    if not edges or len(set(tree.leaves)) < len(tree.leaves):
        return None
    edge = chance.pick(edges)
    if form != "input" and chance.odds(0.6):
        cases[0][edge.predictor] = int(edge.cut)
    shuffled, hidden = tuple(chance.shuffled(cases)), edge.predictor if form == "input" else ""
    return Cases(response=response, tree=tree, cases=shuffled, form=form, hidden=hidden)


def pose(given: Cases) -> kit.Problem:
    tree, form, case = given.tree, given.form, given.cases[0]
    leaves = [tree.predict(each) for each in given.cases]
    scale = "the natural log of" if form == "log" else ""
    opening = kit.prose("This tree predicts {{ scale }} {{ it }}.", scale=scale, it=given.response)
    shown = [{**each, given.hidden: "?"} if form == "input" else each for each in given.cases]
    stem: list[kit.Block] = [opening, tree.figure(), case_table("Case", NAMES, shown)]
    if form == "input":
        return _least_input(given, stem)

    def answer(*misreading: bool) -> kit.Answer:
        values = [tree.predict(each, *misreading) for each in given.cases]
        if form == "rank":
            return kit.Ranking.by(NAMES, values)
        return kit.number(kit.exp(values[0]) if form == "log" else values[0])

    mistakes = kit.mistakes(MISTAKES, {code: answer(*how) for code, how in MISREADINGS.items()})
    if form == "rank":
        part = kit.ranking(
            "ranking", "Rank the cases by their predictions.", NAMES, leaves, mistakes
        )
    else:
        mistakes.append(kit.mistake(MISTAKES, "log-not-undone", kit.number(leaves[0])))
        possible = kit.among(kit.number(kit.exp(v) if form == "log" else v) for v in tree.leaves)
        prompt = f"For this case, use the tree to predict {given.response}."
        part = kit.part("prediction", prompt, answer(), mistakes=mistakes, possible=possible)

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        rows = zip(NAMES, map(tree.route, given.cases), map(kit.say, leaves), strict=False)
        routes = kit.table(["Case", "Path", "Leaf"], rows, prose=[1])
        figure = tree.figure("" if form == "rank" else tree.path(case))
        method = "Go left where the condition holds, and right where it does not."
        yield kit.step("Follow the splits", method, figure, routes, gives_answer=True)
        if form == "log":
            undone = kit.equations([kit.line(kit.let(r"\hat y", kit.exp(leaves[0])))])
            yield kit.step("Undo the log", "The leaf holds a log.", undone, gives_answer=True)
        elif form == "rank":
            ending = kit.prose("So {{ it }}.", it=part.answer.text)
            yield kit.step("Rank the leaves", "Put the least first.", ending, gives_answer=True)

    return kit.problem("A regression tree", stem, [part], steps, fair=not part.also)


def _least_input(given: Cases, stem: list[kit.Block]) -> kit.Problem:
    tree, case, name = given.tree, given.cases[0], given.hidden
    cuts = [node.cut for node in tree.nodes() if node.predictor == name and not node.levels]
    tried = sorted({math.floor(cut) + step for cut in cuts for step in (-1, 0, 1)})
    reaching = [each for each in tried if tree.predict({**case, name: each}) == tree.predict(case)]
    bounded = reaching and reaching[0] > tried[0]
    kit.require(bounded, "hidden", "must name a predictor that the leaf bounds from below")
    least, leaf = reaching[0], kit.say(tree.predict(case))
    past = int(least not in cuts)  # the leaf starts past its cut
    wrong = [("other-cut", math.floor(cut) + past) for cut in cuts]
    wrong.append(("boundary", least - 1 if past else least + 1))
    part = kit.part(
        "input",
        f"The prediction is {leaf}. Determine the least whole value that {name} could have.",
        kit.Count(least),
        mistakes=kit.mistakes(MISTAKES, ((code, kit.Count(value)) for code, value in wrong)),
        possible=kit.between(min(0, least)),
    )
    found = {**case, name: least}
    text = "The path needs {{ route }}. So {{ name }} is at least {{ least }}."
    bound = kit.prose(text, route=tree.route(found), name=name, least=least)
    work = tree.figure(tree.path(found)), bound
    method = "Every condition on the way must hold, so the greatest lower bound decides."
    step = kit.step("Work back from the leaf", method, *work, gives_answer=True)
    return kit.problem("A regression tree", stem, [part], [step])


FAMILY = kit.Family(
    name="tree-predict",
    summary="Predictions from a regression tree, and the input that reaches a leaf",
    given=Cases,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
