"""Fusion heights, cuts and nesting, from the picture alone."""

from collections.abc import Iterator
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.givens import Labelled
from srmdrill.subjects.clustering.common.slips import shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.cuts import miscounts, wrong_cuts
from srmdrill.subjects.clustering.hierarchy.drawings import FUSION_RULE, Drawing, random_drawing
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.working.finished_tree import (
    CUT_RULE,
    dendrogram,
    described,
    meeting,
)

MISTAKES = {
    **shared(
        "leaf-order", "wrong-merge", "wrong-cut", "merges-for-clusters", "singletons-left-out"
    ),
    "part-of-cluster": "named only part of the cluster that a leaf joins",
}
# Easy reads a height and a cut, exam also looks past the leaf order, and hard finds the cut.
# Under seven leaves, there are too few heights for five options.
_LEAVES: dict[kit.Difficulty, tuple[int, ...]] = {"easy": (7,), "exam": (8, 9), "hard": (9, 10)}
_COUNTS = range(2, 7)  # always the same five options, so that none of them is a likelier key
_HIGHEST = 20  # that every format can rule and number in steps of 1


class Reading(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    tree: Drawing
    pair: tuple[str, str]  # asked where they fuse
    height: Fraction | None = None  # asks for the clusters that a cut here leaves
    leaf: str = ""  # asks what this observation joins first
    nesting: bool = False  # asks for the most clusters that keep the pair together

    def __post_init__(self) -> None:
        self.tree.check("tree")
        ruled = all(height % 1 == 0 and 1 <= height <= _HIGHEST for height in self.tree.heights)
        kit.require(ruled, "tree", f"must have whole `heights` from 1 to {_HIGHEST}")
        kit.require(self.height is None or self.height >= 0, "height", "must not be negative")


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Reading | None:
    size = chance.form(_LEAVES[difficulty])
    drawing = random_drawing(chance, size, chance.integer(size, _HIGHEST))
    leaves, heights = drawing.leaves, drawing.heights
    gap = chance.integer(0, size - 2)
    first, second = max(gap - chance.odds(0.3), 0), min(gap + 1 + chance.odds(0.3), size - 1)
    # Neither the pair nor the leaf may be one of two neighbors that simply fuse with each other.
    twigs = [
        (n, n + 1) for n in range(size - 1) if heights[n] == min(heights[max(n - 1, 0) : n + 2])
    ]
    taken = [*twigs, (first, second)]  # and the leaf is not one of the pair
    joiners = [n for n in range(1, size - 1) if not any(n in pair for pair in taken)]
    if (first, second) in twigs or not joiners or max(heights[first:second]) > heights[gap]:
        return None
    if difficulty == "hard" and 1 + sum(each > heights[gap] for each in heights) not in _COUNTS:
        return None
    below = sorted(heights)[chance.integer(1, size - 3)]
    a, b = sorted((leaves[first], leaves[second]))
    return Reading(
        setting=story(chance, size, 0)["setting"],
        tree=drawing,
        pair=(a, b),
        height=None if difficulty == "hard" else below + Fraction(1, 2),
        leaf="" if difficulty == "easy" else leaves[chance.pick(joiners)],
        nesting=difficulty == "hard",
    )


def pose(given: Reading) -> kit.Problem:
    data, tree = given.tree.solved()
    named, names, height = Labelled(labels=data.labels), kit.listed(given.pair), given.height
    pair = named.cluster(given.pair, "pair")
    leaf = named.row(given.leaf, "leaf") if given.leaf else None
    fused = meeting(tree, pair)
    where = f"{names} meet where {data.name(fused.left)} fuses with {data.name(fused.right)}"

    def parts() -> Iterator[kit.Part]:
        if leaf is not None:
            yield _first_join(data, tree, leaf)
        if height is not None:
            prompt = f"Give the clusters that a cut at height {kit.say(height)} leaves."
            clusters, slips = data.partition(tree.cut_at(height)), wrong_cuts(data, tree, height)
            yield kit.part("cut-clusters", prompt, clusters, mistakes=slips)
        yield kit.part(
            "fusion-height",
            f"At what height do {names} first belong to the same cluster?",
            kit.Number(fused.height),
            mistakes=lambda: _wrong_heights(data, tree, pair, where),
            possible=kit.among(given.tree.heights),
        )
        if given.nesting:
            yield _nesting(data, tree, fused.height, names)

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        shows = "how they cluster" if given.setting else "a hierarchical clustering"
        yield kit.prose(
            "{{ setting }} The dendrogram shows {{ shows }}. Every merge is at a whole-number "
            "height. {{ rule }}",
            setting=given.setting,
            shows=shows,
            rule="" if asked.is_exam else CUT_RULE,
        )
        yield dendrogram(data.labels, tree, heights=False, ruled=True)

    def cut(title: str, how: str, at: Fraction | Distance) -> kit.Step:
        outcome = kit.prose("The cut leaves {{ found }}.", found=described(data, tree.cut_at(at)))
        picture = dendrogram(data.labels, tree, cut=at)
        return kit.step(title, how, picture, outcome, gives_answer=True)

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        if leaf is not None and "first-join" in asked:
            yield kit.step(
                f"Find what {given.leaf} joins first",
                "Follow its branch to its first merge, and take all of the other side.",
                kit.prose("{{ joins }}.", joins=_partners(data, tree, leaf)[1]),
                gives_answer=True,
            )
        if height is not None and "cut-clusters" in asked:
            how = "Draw a line at that height. Each branch that it crosses holds one cluster."
            yield cut(f"Cut the tree at height {kit.say(height)}", how, height)
        found = kit.prose("{{ where }}, at height {{ height }}.", where=where, height=fused.height)
        yield kit.step(f"Find where {names} fuse", FUSION_RULE, found, gives_answer=True)
        if given.nesting:
            how = "Lower cuts give more clusters, so take the lowest that keeps the pair together."
            above = fused.height + Fraction(1, 2)
            yield cut("Cut just above the merge that joins the pair", how, above)

    return kit.problem("Reading a dendrogram", stem, list(parts()), steps)


def _partners(data: Dataset, tree: Tree, leaf: int) -> tuple[list[int], str]:
    """All that a leaf joins at its first merge, and the words that say so."""
    height = meeting(tree, [leaf]).height
    cluster = next(cluster for cluster in tree.cut_at(height) if leaf in cluster)
    rest = [other for other in cluster if other != leaf]
    return rest, f"{data.labels[leaf]} first fuses at {kit.say(height)}, with {data.name(rest)}"


def _first_join(data: Dataset, tree: Tree, leaf: int) -> kit.Part:
    label, (partners, truth) = data.labels[leaf], _partners(data, tree, leaf)

    def mistake(other: int) -> kit.Mistake:
        code, why = "part-of-cluster", "is no closer to it than the rest of its cluster:"
        if other not in partners:
            height = kit.say(meeting(tree, [leaf, other]).height)
            code, why = "leaf-order", f"they fuse only at {height}."
        feedback = f"{data.labels[other]} is drawn next to {label}, but {why} {truth}."
        return kit.Mistake(code, kit.Group.of(data.labels, [other]), feedback)

    return kit.part(
        "first-join",
        f"Which observation or observations does the dendrogram show as most similar to {label}? "
        f"Name all that {label} joins at its first merge.",
        kit.Group.of(data.labels, partners),
        mistakes=(mistake(other) for other in (leaf - 1, leaf + 1) if 0 <= other < data.size),
    )


def _wrong_heights(data: Dataset, tree: Tree, pair: Cluster, truth: str) -> Iterator[kit.Mistake]:
    for member, other in (pair, pair[::-1]):
        why = f"is where {data.labels[member]} first fuses, but not with {data.labels[other]}."
        why += f" Leaves that are drawn close together need not fuse early: {truth}."
        yield kit.number_mistake("leaf-order", meeting(tree, [member]).height, why)
    fused = meeting(tree, pair)
    for merge in tree.merges:
        if merge.above(fused) or set(pair) & set(merge.members):
            why = f"is the height of the merge that forms {data.name(merge.members)}. {truth}."
            yield kit.number_mistake("wrong-merge", merge.height, why)


def _nesting(data: Dataset, tree: Tree, height: Distance, names: str) -> kit.Part:
    clusters = tree.cut_at(height)
    count, at = len(clusters), kit.say(height)
    is_usual = count in _COUNTS and data.size > _COUNTS[-1]
    slips = [
        (count + 1, f"would undo the merge at {at}, which joins {names}."),
        (count - 1, f"counts the merges above {at}. Undoing them leaves one cluster more."),
    ]
    return kit.part(
        "most-clusters",
        f"A cut leaves {names} in the same cluster. At most, how many clusters does it leave?",
        kit.Count(count),
        mistakes=lambda: [
            *(kit.Mistake("wrong-cut", kit.Count(n), f"{n} {why}") for n, why in slips if n),
            *miscounts(data, clusters),
        ],
        follow=kit.Follow(
            ("fusion-height",), lambda typed: kit.Count(len(tree.cut_at(typed.value)))
        ),
        possible=kit.between(_COUNTS[0], _COUNTS[-1]) if is_usual else kit.between(1, data.size),
    )


FAMILY = kit.Family(
    name="read-dendrogram",
    summary="Fusion heights, cuts and nesting, from the picture",
    given=Reading,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
