"""Top-down clustering by splinter groups (DIANA)."""

from collections.abc import Iterator

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import apart, clear_greatest
from srmdrill.subjects.clustering.common.givens import Distances
from srmdrill.subjects.clustering.common.random_data import unpatterned
from srmdrill.subjects.clustering.common.slips import METRIC_MISTAKES, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import possible_heights, squared_height
from srmdrill.subjects.clustering.hierarchy.cluster_distance import (
    both_ends,
    metric_note,
    other_metric,
    partition_mistake,
)
from srmdrill.subjects.clustering.hierarchy.histories import pairwise_steps
from srmdrill.subjects.clustering.kernel.divisive import (
    Split,
    diana,
    splinter,
    tied_diana_partitions,
)
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping
from srmdrill.subjects.clustering.kernel.rules import extreme_pair
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.working.display import data_block
from srmdrill.subjects.clustering.working.distances import sentence
from srmdrill.subjects.clustering.working.divisive_steps import (
    DIAMETER_RULE,
    SPLINTER_RULE,
    diana_steps,
    splinter_steps,
)

MISTAKES = {
    **shared("stopped-early"),
    **METRIC_MISTAKES,
    "farthest-pair": "split around the two observations that are farthest apart",
    "smallest-average": "started the splinter group with the most central observation",
    "narrower-cluster": "split a cluster that does not have the greatest diameter",
    "wrong-split": "gave the height of the split before the one asked for",
}
# (observations, features or 0 for a matrix, clusters, moves in the first split). At exam a second
# move needs fresh averages, and hard must also split a second cluster.
_FORMS: dict[kit.Difficulty, list[tuple[int, int, int, int]]] = {
    "easy": [(5, 0, 2, 1), (5, 1, 2, 1)],
    "exam": [(5, 0, 2, 2), (6, 0, 2, 2)],
    "hard": [(6, 0, 3, 1)],
}


class Divided(Distances, frozen=True, kw_only=True):
    k: int = 2


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Divided | None:
    count, dimensions, k, moves = chance.form(_FORMS[difficulty])
    given = Divided(k=k, **unpatterned(chance, count, dimensions))
    data = given.dataset()
    first = splinter(data.space, tuple(range(count)))
    if len(first.splinter) != moves + 1 or not _is_clear(first):
        return None
    top_down = diana(data.space).merges[::-1]
    if any(not apart(top_down[i].height, top_down[i + 1].height) for i in range(k)):
        return None
    second = top_down[1].members
    is_fair = k == 2 or (len(second) > 2 and _is_clear(splinter(data.space, second)))
    return given if is_fair else None


def _is_clear(split: Split) -> bool:
    return clear_greatest(split.averages.values()) and all(
        clear_greatest([0, *move.gains.values()]) for move in split.rounds
    )


def pose(given: Divided) -> kit.Problem:
    data, k = given.dataset(), given.k
    kit.require(
        2 <= k < data.size, "k", "must be at least 2, and less than the number of observations"
    )
    tree, split = diana(data.space), splinter(data.space, tuple(range(data.size)))
    slips = list(_slips(data, tree, k))

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        yield from pairwise_steps(data)
        yield from splinter_steps(data, split)
        yield from list(diana_steps(data, tree, k - 1))[1:]
        clusters = tree.cut_to(k)
        rows = [[data.name(cluster), kit.say(_diameter(data, cluster))] for cluster in clusters]
        widest = tree.merges[-k]
        outcome = kit.prose(
            "{{ name }} is split next, at {{ height|shown }}.",
            name=data.name(widest.members),
            height=widest.height,
        )
        work = kit.table(["Cluster", "Diameter"], rows), outcome
        yield kit.step("Find the next split's height", DIAMETER_RULE, *work, gives_answer=True)

    cuts = tied_diana_partitions(data.space, k=k, tree=tree).found
    clusters_part = kit.part(
        "clusters",
        f"Give the clusters when there are {k} of them.",
        data.partition(cuts[0]),
        also=map(data.partition, cuts),
        mistakes=(
            partition_mistake(code, data.partition(clusters), why) for code, clusters, why in slips
        ),
    )
    opening = (
        f"{given.setting} The observations are clustered from the top down, by DIANA."
        f"{metric_note(data)}"
    )
    height_part = _height_part(data, tree, cuts, slips)
    rules = f"To split a cluster: {SPLINTER_RULE} {DIAMETER_RULE}"
    return kit.problem(
        "Divisive clustering",
        [sentence(opening), sentence(rules), data_block(data)],
        [_first_part(data, split), clusters_part, height_part],
        working,
        # The height should show whether the splitting was carried through.
        fair=any(mistake.code == "stopped-early" for mistake in height_part.mistakes),
    )


def _diameter(data: Dataset, cluster: Cluster) -> Distance:
    return data.space.distance(*extreme_pair(data.space, max, cluster, cluster))


def _first_part(data: Dataset, split: Split) -> kit.Part:
    averages, everyone = split.averages, split.opening.rest
    central = min(averages, key=averages.__getitem__)
    advice = f"The largest average is {kit.say(averages[split.first])}."
    slips = [("smallest-average", central, "has the smallest average dissimilarity")]
    slips += [
        ("farthest-pair", end, "is in the farthest pair, but it is the average that counts")
        for end in extreme_pair(data.space, max, everyone, everyone)
    ]
    return kit.part(
        "first",
        "Which observation starts the first splinter group?",
        kit.Group.of(data.labels, [split.first]),
        also=(
            kit.Group.of(data.labels, [i]) for i in everyone if averages[i] == averages[split.first]
        ),
        mistakes=(
            kit.Mistake(code, kit.Group.of(data.labels, [i]), f"{data.labels[i]} {why}. {advice}")
            for code, i, why in slips
        ),
    )


def _slips(data: Dataset, tree: Tree, k: int) -> Iterator[tuple[str, Grouping, str]]:
    """The k clusters that each slip in the last split gives, and what is wrong with them."""
    space, clusters, cluster = data.space, tree.cut_to(k - 1), tree.merges[1 - k].members

    def after(whole: Cluster, half: Cluster) -> Grouping:
        rest = tuple(member for member in whole if member not in half)
        return tuple(sorted([half, rest, *(other for other in clusters if other != whole)]))

    for move in splinter(space, cluster).rounds[::-1]:
        if move.mover is not None:
            yield (
                "stopped-early",
                after(cluster, move.splinter),
                f"stops with the splinter group at {data.name(move.splinter)}, but "
                f"{data.labels[move.mover]} has a positive difference, "
                f"{kit.say(move.gains[move.mover])}, and must move too.",
            )
    i, j = extreme_pair(space, max, cluster, cluster)
    nearer = tuple(each for each in cluster if space.distance(each, i) < space.distance(each, j))
    if nearer:
        yield (
            "farthest-pair",
            after(cluster, nearer),
            f"sends each observation to the nearer of {both_ends(data, (i, j))}. Grow a "
            "splinter group by average dissimilarities.",
        )
    for other in clusters:
        if other != cluster and len(other) > 1:
            yield (
                "narrower-cluster",
                after(other, splinter(space, other).splinter),
                f"splits {data.name(other)}, but {data.name(cluster)} has the greater diameter.",
            )


def _height_part(
    data: Dataset, tree: Tree, cuts: tuple[Grouping, ...], slips: list[tuple[str, Grouping, str]]
) -> kit.Part:
    def height(clusters: Grouping) -> Distance:
        return max(_diameter(data, cluster) for cluster in clusters)

    def follow(own: kit.Partition) -> kit.Number:
        return kit.Number(height(own.groups))

    k = len(cuts[0])
    earlier, widest = tree.merges[1 - k], data.name(tree.merges[-k].members)
    why = f"is the diameter of {data.name(earlier.members)}, whose split leaves {k} clusters."
    mistakes = [kit.number_mistake("wrong-split", earlier.height, why)]
    mistakes += [
        kit.number_mistake(
            code, height(wrong), f"comes from {data.partition(wrong).text}, which {why}"
        )
        for code, wrong, why in slips
    ]
    for cluster in cuts[0]:
        if len(cluster) > 1:
            why = f"is the diameter of {data.name(cluster)}, but {widest} is wider."
            mistakes.append(kit.number_mistake("narrower-cluster", _diameter(data, cluster), why))
    mistakes += squared_height(data, "complete", height(cuts[0]))
    for code, why, space in other_metric(data):
        mistakes.append(
            kit.number_mistake(code, diana(space).merges[-k].height, f"comes from {why}")
        )
    return kit.part(
        "height",
        f"Calculate the height of the split that turns {k} clusters into {k + 1}.",
        kit.Number(height(cuts[0])),
        also=(kit.Number(height(cut)) for cut in cuts),
        mistakes=mistakes,
        follow=kit.Follow(("clusters",), follow),
        possible=possible_heights(data, "complete"),
    )


FAMILY = kit.Family(
    name="divisive-split",
    summary="Top-down clustering by splinter groups (DIANA)",
    given=Divided,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
