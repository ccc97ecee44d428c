"""A bridge between two groups: single linkage chains across it, and complete linkage does not."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations, pairwise
from typing import Literal, TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import MARGIN, apart, clear_merges
from srmdrill.subjects.clustering.common.givens import Distances
from srmdrill.subjects.clustering.common.random_data import around, heading, placed
from srmdrill.subjects.clustering.common.slips import (
    METRIC_MISTAKES,
    OTHER_LINKAGE,
    diagnosed,
    shared,
)
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import possible_heights
from srmdrill.subjects.clustering.hierarchy.cluster_distance import both, both_ends
from srmdrill.subjects.clustering.hierarchy.cuts import (
    miscounts,
    mismeasured_trees,
    wrong_clusters,
    wrong_cuts,
)
from srmdrill.subjects.clustering.hierarchy.histories import (
    clustered_with,
    every_tree,
    history_step,
    meeting_step,
    metric_mistakes,
    pairwise_steps,
)
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping
from srmdrill.subjects.clustering.kernel.ties import tied_partitions
from srmdrill.subjects.clustering.working.display import plot
from srmdrill.subjects.clustering.working.distances import rule, sentence
from srmdrill.subjects.clustering.working.finished_tree import CUT_RULE, described, meeting

Extreme: TypeAlias = Literal["single", "complete"]
Cuts: TypeAlias = dict[Extreme, tuple[Grouping, ...]]  # the usual cut, then those that ties allow

_TITLE = "Single against complete linkage"
MISTAKES = {
    **METRIC_MISTAKES,
    **{code: OTHER_LINKAGE[code] for code in ("used-single", "used-complete")},
    **shared(
        "wrong-merge", "wrong-cut", "merges-for-clusters", "singletons-left-out", "direct-distance"
    ),
}
_OTHER: dict[Extreme, Extreme] = {"single": "complete", "complete": "single"}
# (sizes of the two groups, features). Hard gives no cut, and asks for the two that join a pair.
_FORMS: dict[kit.Difficulty, list[tuple[tuple[int, int], int]]] = {
    "easy": [((2, 2), 1), ((3, 2), 1)],
    "exam": [((2, 2), 2)],
    "hard": [((2, 2), 2)],
}
_STRAYS: kit.Forms[int] = {"easy": (0, 1, 2), "exam": (0, 1, 1, 2), "hard": (1,)}
_LESSON = sentence(
    "Single linkage needs only a chain of short links, so it crosses the bridge. Complete linkage "
    "waits until every pair across two clusters is that close."
)


class Bridged(Distances, frozen=True, kw_only=True):
    height: Fraction | None = None  # at which both trees are cut
    linkage: Extreme = "complete"  # whose clusters at that height are asked for
    pair: tuple[str, str] | None = None  # in place of a height, two observations to bring together


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Bridged | None:
    sizes, dimensions = chance.form(_FORMS[difficulty])
    way, span = heading(chance, dimensions), chance.uniform(7, 14) * (2 if dimensions == 1 else 1)
    # Strays, which may or may not be in reach, keep the counts from always being 1 and 2.
    spots = [(0, sizes[0]), (1, sizes[1]), (chance.uniform(0.4, 0.6), 1)]
    strays = chance.form(_STRAYS[difficulty])
    reach = (0.85, 1.3) if difficulty == "hard" else (1.05, 1.6)
    spots += [(0.5 + side * chance.uniform(*reach), 1) for side in chance.sample((-1, 1), strays)]
    drawn = placed(
        chance,
        (
            around(chance, [round(step * span * at) for step in way], count, 4 // dimensions - 1)
            for at, count in spots
        ),
    )
    if drawn is None:
        return None
    fields, groups = drawn
    layout = Distances(**fields)
    data = layout.dataset()
    left, right = layout.clusters_of(groups[:2], "groups", complete=False)
    single, complete = agglomerate(data.space, "single"), agglomerate(data.space, "complete")
    chained = max(meeting(single, pair).value for pair in combinations(left + right, 2))
    gap = float(linkage_distance(data.space, "single", left, right))
    if gap - chained < 1 or complete.tied or not clear_merges(data, "complete"):
        return None
    if difficulty == "hard":
        pairs = list(_chained_pairs(data, single, complete))
        fair = pairs and clear_merges(data, "single")
        return Bridged(pair=chance.pick(pairs), **fields) if fair else None
    threshold = Fraction(round(2 * (chained + chance.uniform(0.2, 1.3))), 2)
    heights = [merge.height for tree in (single, complete) for merge in tree.merges]
    if not chained < threshold < gap or not all(apart(h, threshold, 0.1) for h in heights):
        return None
    return Bridged(height=threshold, **fields)


def _chained_pairs(data: Dataset, single: Tree, complete: Tree) -> Iterator[tuple[str, str]]:
    """Pairs that fuse neither at their own distance nor at the largest one."""
    for i, j in combinations(range(data.size), 2):
        low, high = (meeting(tree, (i, j)).value for tree in (single, complete))
        direct = float(data.space.distance(i, j))
        if low + MARGIN < direct < high - MARGIN and high + MARGIN < complete.merges[-1].value:
            yield data.labels[i], data.labels[j]


def pose(given: Bridged) -> kit.Problem:
    data, threshold = given.dataset(), given.height
    kit.require((threshold is None) == bool(given.pair), "height", "or `pair` is needed, not both")
    if threshold is None:
        return _backward(given.setting, data, given.cluster(given.pair or (), "pair"))
    kit.require(threshold >= 0, "height", "must not be negative")
    trees = {linkage: agglomerate(data.space, linkage) for linkage in _OTHER}
    cuts = {
        linkage: tied_partitions(data.space, linkage, height=threshold, tree=tree).found
        for linkage, tree in trees.items()
    }

    def needed(asked: kit.Asked) -> list[Extreme]:
        return [given.linkage] if asked.is_exam else list(_OTHER)

    def stem(asked: kit.Asked) -> Iterable[kit.Block]:
        cut = kit.prose(
            "The tree is cut at height {{ h|exact }}."
            if asked.is_exam
            else "Each tree is cut at height {{ h|exact }}. {{ rule }}",
            h=threshold,
            rule=CUT_RULE,
        )
        return clustered_with(given.setting, data, needed(asked), asked.is_exam, cut)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from pairwise_steps(data)
        if "single" in needed(asked):
            yield _links_step(data, threshold, cuts["single"][0])
        if "complete" in needed(asked):
            usual, *others = cuts["complete"]
            outcome = [_LESSON] * (len(usual) > len(cuts["single"][0]) and not asked.is_exam)
            outcome.append(
                sentence(f"The cut at {kit.say(threshold)} leaves {described(data, usual)}.")
            )
            if rivals := "; or ".join(data.partition(other).text for other in others):
                outcome.append(
                    sentence(f"Breaking the tie another way gives {rivals}. Each is right.")
                )
            yield history_step(data, "complete", trees["complete"], *outcome, cut=threshold)

    counts = [_count_part(data, linkage, cuts) for linkage in _OTHER]
    clusters = _partition_part(data, given.linkage, cuts, trees[given.linkage], threshold)
    return kit.problem(_TITLE, stem, [*counts, clusters], working)


def _swapped(
    data: Dataset, linkage: Extreme, answer: kit.Answer, clusters: Grouping
) -> kit.Mistake:
    other = _OTHER[linkage]
    why = f"It is {other} linkage that gives {described(data, clusters)}. {rule(linkage)}"
    return kit.Mistake(f"used-{other}", answer, why)


def _count_part(data: Dataset, linkage: Extreme, cuts: Cuts) -> kit.Part:
    own, other = cuts[linkage][0], cuts[_OTHER[linkage]][0]
    return kit.part(
        f"{linkage}-count",
        f"How many clusters does the cut leave under {linkage} linkage?",
        kit.Count(len(own)),
        also=(kit.Count(len(cut)) for cut in cuts[linkage]),
        mistakes=lambda: [
            _swapped(data, linkage, kit.Count(len(other)), other),
            *miscounts(data, own),
        ],
    )


def _partition_part(
    data: Dataset, linkage: Extreme, cuts: Cuts, tree: Tree, threshold: Fraction
) -> kit.Part:
    def follow(count: kit.Count) -> kit.Answer | None:
        k = int(float(count))
        # The other linkage's clusters show that slip again, whatever count went before.
        is_new = 1 <= k <= data.size and tree.cut_to(k) != other
        return data.partition(tree.cut_to(k)) if is_new else None

    def is_offered(option: kit.Partition) -> bool:
        """Slips surround the key, so other options keep nearer to a slip, or it would stand out."""
        gaps = [len(option.traits ^ mistake.answer.traits) for mistake in mistakes]
        return option == key or min(gaps) < len(option.traits ^ key.traits)

    key, other = data.partition(cuts[linkage][0]), cuts[_OTHER[linkage]][0]
    mistakes = [_swapped(data, linkage, data.partition(other), other)]
    mistakes += wrong_cuts(data, tree, threshold)
    mistakes += wrong_clusters(
        mismeasured_trees(data, linkage), lambda each: data.partition(each.cut_at(threshold))
    )
    return kit.part(
        "clusters",
        f"Give the clusters that the cut leaves under {linkage} linkage.",
        key,
        also=map(data.partition, cuts[linkage]),
        mistakes=mistakes,
        follow=kit.Follow((f"{linkage}-count",), follow),
        possible=kit.where(is_offered),
    )


def _links_step(data: Dataset, threshold: Fraction, clusters: Grouping) -> kit.Step:
    pairs = combinations(range(data.size), 2)
    short = [(i, j) for i, j in pairs if data.space.distance(i, j) <= threshold]
    names = [f"{data.labels[i]}–{data.labels[j]}" for i, j in short]
    links = f"The links are {kit.listed(names)}." if short else "No pair is that close."
    drawn = (kit.figures.Link(i, j) for i, j in short)
    picture = [plot(data, links=drawn)] if len(data.features) == 2 else []
    how = (
        f"Link each pair that is at most {kit.say(threshold)} apart. Under single linkage, "
        "observations that a chain of links connects are in one cluster."
    )
    outcome = sentence(f"{links} That gives {described(data, clusters)}.")
    return kit.step("Follow the short links", how, *picture, outcome, gives_answer=True)


def _backward(setting: str, data: Dataset, ends: Cluster) -> kit.Problem:
    trees = {linkage: every_tree(data, linkage) for linkage in _OTHER}

    def needed(asked: kit.Asked) -> list[Extreme]:
        return [linkage for linkage in _OTHER if f"{linkage}-height" in asked]

    def stem(asked: kit.Asked) -> Iterable[kit.Block]:
        return clustered_with(setting, data, needed(asked), asked.is_exam, CUT_RULE)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from pairwise_steps(data)
        low, high = (meeting(trees[linkage][0], ends).height for linkage in _OTHER)
        for linkage in needed(asked):
            lesson = [_LESSON] * (linkage == "complete" and low < high)
            yield meeting_step(data, linkage, trees[linkage][0], ends, *lesson)

    parts = [_least_cut_part(data, linkage, ends, trees) for linkage in _OTHER]
    return kit.problem(_TITLE, stem, parts, working, exam=parts[0])


def _least_cut_part(
    data: Dataset, linkage: Extreme, ends: Cluster, trees: dict[Extreme, tuple[Tree, ...]]
) -> kit.Part:
    tree, names = trees[linkage][0], both_ends(data, ends)
    rival = _OTHER[linkage]
    merge, other = meeting(tree, ends), meeting(trees[rival][0], ends)
    sides = both(data, (merge.left, merge.right))
    slips = [
        (f"used-{rival}", other.height, f"is for {rival} linkage. {rule(linkage)}"),
        (
            "direct-distance",
            data.space.distance(*ends),
            f"is the distance between {names} themselves. They come together when {sides} fuse.",
        ),
    ]
    slips += [
        ("wrong-merge", before.height, f"is one merge too soon. {sides} fuse next.")
        for before, after in pairwise(tree.merges)
        if after is merge
    ]
    why = f"is the height of the last merge, but {names} are together once {sides} fuse."
    slips.append(("wrong-merge", tree.merges[-1].height, why))
    return kit.part(
        f"{linkage}-height",
        f"Under {linkage} linkage, find the least height at which a cut leaves {names} in the same "
        "cluster.",
        kit.Number(merge.height),
        also=(kit.Number(meeting(each, ends).height) for each in trees[linkage]),
        mistakes=lambda: [
            *diagnosed(slips),
            *metric_mistakes(data, linkage, tree, lambda each: meeting(each, ends).height),
        ],
        possible=possible_heights(data, linkage),
    )


FAMILY = kit.Family(
    name="bridge",
    summary="Single against complete linkage, across a bridge between two groups",
    given=Bridged,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
