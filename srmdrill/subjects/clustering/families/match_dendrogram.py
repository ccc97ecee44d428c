"""Which of five drawings is the tree of some data, or is a given tree with branches swapped."""

from collections.abc import Iterator, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.slips import shared
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    Agglomerated,
    Form,
    building_steps,
    question,
    slipped_trees,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cuts import TREE_MISTAKES, wrong_trees
from srmdrill.subjects.clustering.hierarchy.drawings import (
    FUSION_RULE,
    Drawing,
    Fusions,
    random_drawing,
)
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate
from srmdrill.subjects.clustering.kernel.ties import tied_trees
from srmdrill.subjects.clustering.working.finished_tree import dendrogram, tree_step

MISTAKES = {
    **TREE_MISTAKES,
    **shared("leaf-order"),
    "wrong-tree": "picked a tree that fuses some observations at the wrong height",
}
# A number is the size of a tree that is shown, to be found with its branches swapped.
_FORMS: dict[kit.Difficulty, list[Form | int]] = {
    "easy": [5, 6],
    "exam": [Form(5, 0, "single"), Form(5, 0, "complete"), Form(6, 1, "complete"), 7],
    "hard": [Form(5, 0, "average"), Form(5, 1, "average"), Form(5, 2, "complete")],
}
_OPTIONS = 5
_TRIES = 20


class Matching(Agglomerated, frozen=True, kw_only=True):
    linkage: Linkage = "complete"
    tree: Drawing | None = None  # shown in place of data
    options: tuple[Drawing, ...]

    def __post_init__(self) -> None:
        if self.tree:
            kit.require(not self.points and not self.matrix, "tree", "cannot be given with data")
            self.tree.check("tree")
        else:
            super().__post_init__()
        kit.require(len(self.options) == _OPTIONS, "options", f"must hold {_OPTIONS} drawings")
        labels = sorted(self.tree.leaves if self.tree else self.names)
        for option in self.options:
            kit.require(
                sorted(option.leaves) == labels, "options", "must each have every leaf once"
            )
            option.check("options")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Matching | None:
    form = chance.form(_FORMS[difficulty])
    if isinstance(form, int):
        return _draw_flipped(chance, form)
    fields = form.draw(chance)
    data = Agglomerated(**fields).dataset()
    tree = agglomerate(data.space, form.linkage)
    if tree.tied or not clear_merges(data, form.linkage):
        return None
    _, _, rival = chance.pick(list(slipped_trees(data, form.linkage)))
    right, wrong = (Drawing.of(data.labels, each) for each in (tree, rival))
    level = any(len(set(each.heights)) < len(each.heights) for each in (right, wrong))
    if level or right == wrong:
        return None

    def five() -> list[Drawing]:
        # The key is as likely to be any one of five, so its heights are the commoner 3 times in 5.
        count = chance.pick((2, 2, 3, 3, 3))
        return _trail(chance, right, count) + _trail(chance, wrong, _OPTIONS - count)

    # Both linkages make the same first merge, which would leave the key most like the others.
    wanted = chance.integer(0, _OPTIONS - 1)
    for _ in range(_TRIES):
        if _rank(chance, right, options := five()) == wanted:
            flipped = (option.flipped(chance) for option in options)
            return Matching(options=tuple(chance.shuffled(flipped)), **fields)
    return None


def _draw_flipped(chance: kit.Chance, size: int) -> Matching | None:
    tree = random_drawing(chance, size, size + 3)
    trail = _trail(chance, tree, _OPTIONS)
    # One that keeps the order of the leaves is left as it is, to tempt the eye.
    decoy = next((each for each in trail if each.leaves == tree.leaves and each != tree), None)
    options = [each if each is decoy else each.flipped(chance) for each in trail]
    plain = [each for each in options if each.leaves in (tree.leaves, tree.leaves[::-1])]
    if _rank(chance, tree, trail) is None or plain != [decoy] * bool(decoy):
        return None
    setting = story(chance, size, 0)["setting"]
    return Matching(setting=setting, tree=tree, options=tuple(chance.shuffled(options)))


def _trail(chance: kit.Chance, start: Drawing, count: int) -> list[Drawing]:
    """Drawings one swap apart in a row. `start` may be anywhere in it, so it does not stand out."""
    trail = [start]
    before = chance.integer(0, count - 1)
    for made in range(count - 1):
        if made == before:
            trail.reverse()
        leaves, heights = list(trail[-1].leaves), list(trail[-1].heights)
        if chance.odds(0.5):
            i, j = chance.sample(range(len(leaves)), 2)
            leaves[i], leaves[j] = leaves[j], leaves[i]
        else:
            i, j = chance.sample(range(len(heights)), 2)
            heights[i], heights[j] = heights[j], heights[i]
        trail.append(Drawing(tuple(leaves), tuple(heights)))
    return trail


def _rank(chance: kit.Chance, key: Drawing, options: Sequence[Drawing]) -> int | None:
    """How many options are more like the rest than the key is; None if two are one tree."""
    trees = [
        frozenset(zip(f, map(float, f.values()), strict=True))
        for f in map(Drawing.fusions, options)
    ]
    if len(set(trees)) < len(options):
        return None
    likeness = [sum(len(own & other) for other in trees) + chance.uniform() for own in trees]
    return sum(value > likeness[options.index(key)] for value in likeness)


def pose(given: Matching) -> kit.Problem:
    slips: list[tuple[str, str, Fusions]] = []
    if given.tree:
        keys = [given.tree.fusions()]
        prompt = "Which of these shows the same clustering, with every merge at the same height?"
    else:
        data, linkage = given.dataset(), given.linkage
        tree = agglomerate(data.space, linkage)
        kit.require(
            not tree.inversion, "linkage", "gives an inversion, which `options` cannot show"
        )
        trees = tied_trees(data.space, linkage, tree).found
        keys = [Drawing.of(data.labels, each).fusions() for each in trees]
        for code, why, other in wrong_trees(data, linkage):
            slips.append((code, f"It comes from {why}", Drawing.of(data.labels, other).fusions()))
        prompt = "Which of these is the dendrogram?"
    drawn = [option.fusions() for option in given.options]
    right = [index for index, fusions in enumerate(drawn) if fusions in keys]
    kit.require(right, "options", "must include the tree")
    faults = {n: _fault(each, drawn[right[0]]) for n, each in enumerate(drawn) if n not in right}

    def mistake(index: int) -> kit.Mistake:
        code, why = next(
            ((code, why) for code, why, fusions in slips if fusions == drawn[index]),
            ("wrong-tree", "Check which observations each merge joins, and its height."),
        )
        if given.tree and given.options[index].leaves == given.tree.leaves:
            code, why = "leaf-order", "Its leaves are in the same order, but only merges count."
        return kit.Mistake(code, kit.Choice(index), f"That tree {faults[index]}. {why}")

    def stem(asked: kit.Asked) -> Sequence[kit.Block]:
        if not given.tree:
            return question(given, data, is_exam=asked.is_exam)
        text = "{{ setting }} The dendrogram below shows a hierarchical clustering."
        return kit.prose(text, setting=given.setting), _figure(given.tree, small=False)

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        if not given.tree:
            yield from building_steps(data, linkage, tree, data.size - 1)
            yield tree_step(data, tree)
        rows = [
            [f"({kit.LETTERS[index]})", faults.get(index, "has every merge right")]
            for index in range(_OPTIONS)
        ]
        verdicts = kit.table(
            ["Option", "This tree"], rows, prose=[1], marked=[(n, 0) for n in right]
        )
        yield kit.step("Check each drawing's merges", FUSION_RULE, verdicts, gives_answer=True)

    part = kit.part(
        "matching-tree",
        prompt,
        kit.Choice(right[0]),
        also=map(kit.Choice, right),
        options=(_figure(option, small=True) for option in given.options),
        mistakes=lambda: map(mistake, faults),
    )
    return kit.problem("Matching a dendrogram", stem, [part], steps)


def _figure(drawing: Drawing, *, small: bool) -> kit.figures.Dendrogram:
    return dendrogram(drawing.leaves, drawing.solved()[1], small=small)


def _fault(wrong: Fusions, right: Fusions) -> str:
    """The lowest merge that differs."""
    a, b = min(
        (pair for pair in sorted(right) if wrong[pair] != right[pair]), key=right.__getitem__
    )
    return f"fuses {a} and {b} at {kit.say(wrong[a, b])}, not at {kit.say(right[a, b])}"


FAMILY = kit.Family(
    name="match-dendrogram",
    summary="Which drawing is this tree, or the same tree with branches swapped",
    given=Matching,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
