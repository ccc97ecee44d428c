"""Matching a tree with its regions, and telling which regions a tree can draw."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.trees import partitions
from srmdrill.subjects.trees.boxes import Axes, Box, boxes_of, cuts, picture, tree_of
from srmdrill.subjects.trees.tree import Branch, Sign

Form = Literal["picture", "inequalities", "tree", "drawable"]
FORMS: kit.Forms[Form] = {
    "easy": ["picture"],
    "exam": ["picture", "inequalities", "drawable"],
    "hard": ["tree"],
}
MISTAKES = {
    "axes-swapped": "swapped the predictors. Check which one each cut is on.",
    "parent-lost": "lost a condition from higher up. A leaf keeps every condition on its path.",
    "cut-across": "ran a cut too far, or not far enough. It crosses just its own node's region.",
    "branches-swapped": "put the right regions under the wrong names. Check each branch's side.",
    "rectangles-enough": "took any rectangles for a tree's. Each split must run across its region.",
    "not-a-rectangle": "allowed a region with an inside corner. Every leaf is a rectangle.",
    "grid-only": "ruled out regions that a tree can draw. A later cut stops at an earlier one.",
}
PROMPTS = {
    "picture": "Determine which plot shows this tree's regions.",
    "inequalities": "Determine which list gives this tree's regions.",
    "tree": "Determine which tree gives these regions.",
}
NUMERALS = ("I", "II", "III")


class Regions(kit.Given, frozen=True, kw_only=True):
    layouts: tuple[partitions.Layout, ...]  # the five options, or with "drawable" three pictures
    tree: Branch = Branch()
    names: tuple[str, ...] = ()  # of its leaves, from left to right
    axes: Axes = partitions.AXES  # across, and up
    form: Form = "picture"

    def __post_init__(self) -> None:
        size = 3 if self.form == "drawable" else 5
        kit.require(len(self.layouts) == size, "layouts", f"must be {size} for this `form`")
        used = {axis for each in self.layouts for box in each for axis in (*box.above, *box.below)}
        kit.require(used <= set(self.axes), "layouts", "must bound only the `axes`")
        is_named = self.form == "drawable" or len(set(self.names)) == len(self.tree.paths)
        kit.require(is_named, "names", "must name each leaf of `tree`")
        is_plain = all("<" in node.sign and not node.levels for node in self.tree.nodes())
        kit.require(is_plain, "tree", "must split only with < or <=")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Regions | None:
    form = chance.form(FORMS[difficulty])
    if form == "drawable":
        return Regions(layouts=tuple(partitions.draw_picture(chance) for _ in NUMERALS), form=form)
    layouts = partitions.draw_alike(chance, 4 if difficulty == "easy" else 5)
    sign: Sign = chance.pick(["<", "<="])
    tree, names = tree_of(layouts[0], partitions.AXES, sign) or (Branch(), [])
    if form == "inequalities":
        layouts[-1] = partitions.with_bound_lost(chance, chance.pick(layouts))
    return Regions(
        layouts=tuple(chance.shuffled(layouts)), tree=tree, names=tuple(names), form=form
    )


def _fault(wrong: Sequence[Box], right: Sequence[Box], axes: Axes) -> str:
    if _has_overlap(wrong, axes):
        return "parent-lost"
    if cuts(wrong, axes[0]) != cuts(right, axes[0]):
        return "axes-swapped"
    shapes = [(box.above, box.below) for box in right]
    return "branches-swapped" if all((b.above, b.below) in shapes for b in wrong) else "cut-across"


def _has_overlap(boxes: Sequence[Box], axes: Axes) -> bool:
    return any(one.overlaps(other, axes) for one, other in combinations(boxes, 2))


def pose(given: Regions) -> kit.Problem:
    if given.form == "drawable":
        return _drawable(given)
    axes, sign = given.axes, given.tree.sign
    key = sorted(boxes_of(given.tree, given.names), key=lambda box: box.name)
    layouts = [sorted(each, key=lambda box: box.name) for each in given.layouts]
    kit.require(layouts.count(key) == 1, "layouts", "must hold the regions of `tree` once")
    right = layouts.index(key)

    def option(boxes: Sequence[Box]) -> kit.plots.Plot | kit.figures.DecisionTree | kit.Paragraph:
        if given.form == "inequalities":
            lines = [(kit.LineBreak(), box.described(axes, sign)) for box in boxes]
            return kit.Paragraph(tuple(item for line in lines for item in line)[1:])
        if given.form == "picture":
            return picture(boxes, axes, small=True)
        tree, names = tree_of(boxes, axes, sign) or (Branch(), [])
        kit.require(names, "layouts", "must each be the regions of a tree")
        return tree.figure(labels=names, small=True)

    mistakes = (
        kit.mistake(MISTAKES, _fault(each, key, axes), kit.Choice(at))
        for at, each in enumerate(layouts)
    )
    options = map(option, layouts)
    part = kit.part(
        "match", PROMPTS[given.form], kit.Choice(right), options=options, mistakes=mistakes
    )
    shown, found = given.tree.figure(labels=given.names), picture(key, axes)
    opening = "A tree is grown by recursive binary splitting on {{ axes }}."
    stem = [kit.prose(opening, axes=axes), found if given.form == "tree" else shown]

    def steps(_: kit.Asked) -> list[kit.Step]:
        paths = (
            ", ".join(n.condition(turn) for n, turn in given.tree.splits(path))
            for path in given.tree.paths
        )
        table = kit.table(
            ["Region", "Conditions on its path"], zip(given.names, paths, strict=True), prose=[1]
        )
        method = "The first split runs right across. Each later one crosses only its own region."
        ending = kit.prose("This is option ({{ it }}).", it=part.answer.text)
        other = shown if given.form == "tree" else found
        return [
            kit.step("Take the splits in order", method, table, other, ending, gives_answer=True)
        ]

    return kit.problem("A tree and its regions", stem, [part], steps)


def _drawable(given: Regions) -> kit.Problem:
    trees = [tree_of(each, given.axes) for each in given.layouts]
    able = {at for at, tree in enumerate(trees) if tree}
    mistakes, verdicts = [], []
    for at, (boxes, tree) in enumerate(zip(given.layouts, trees, strict=True)):
        if tree:
            code = "grid-only"
            why = f"Yes. Split at {tree[0].condition()}, and then each side in turn."
        elif _has_overlap(boxes, given.axes):
            code, why = "not-a-rectangle", "No. One region is not a rectangle."
        else:
            code = "rectangles-enough"
            why = "No. There are rectangles that no line across can part."
        mistakes.append(kit.mistake(MISTAKES, code, kit.Subset.of(NUMERALS, able ^ {at})))
        verdicts.append([NUMERALS[at], why])
    prompt = "Determine which of the plots could result from recursive binary splitting."
    part = kit.part("drawable", prompt, kit.Subset.of(NUMERALS, able), mistakes=mistakes)
    pictures = [(picture(each, given.axes, small=True),) for each in given.layouts]
    listing = kit.Listing(tuple(map(kit.Item, NUMERALS, pictures)), compact=True)
    stem = [kit.prose("Each plot divides the values of two predictors into regions."), listing]
    method = "Find a line that runs right across, and then do the same on each side of it."
    table = kit.table(["Plot", "From a tree?"], verdicts, prose=[1])
    step = kit.step("Undo the splits", method, table, gives_answer=True)
    return kit.problem("A tree and its regions", stem, [part], [step])


FAMILY = kit.Family(
    name="tree-regions",
    summary="A tree's regions as a plot or as inequalities, and which regions a tree can draw",
    given=Regions,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
