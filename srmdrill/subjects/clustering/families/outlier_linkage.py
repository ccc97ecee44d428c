"""The height at which an outlier joins the tree, under each of several linkages."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.givens import Distances
from srmdrill.subjects.clustering.common.random_data import around, heading, placed
from srmdrill.subjects.clustering.common.slips import PAIRWISE_LINKAGES, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy import cluster_distance
from srmdrill.subjects.clustering.hierarchy.agglomerated import check_linkages, possible_heights
from srmdrill.subjects.clustering.hierarchy.histories import (
    every_tree,
    history_step,
    pairwise_steps,
)
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.kernel.points import Cluster, mean
from srmdrill.subjects.clustering.working.display import plotted_data, points_table
from srmdrill.subjects.clustering.working.distances import (
    convention,
    distance_line,
    linkage_name,
    rule,
    sentence,
)
from srmdrill.subjects.clustering.working.finished_tree import meeting

_TITLE = "Where an outlier joins"
MISTAKES = {
    **cluster_distance.MEASURING_MISTAKES,
    **shared("wrong-merge"),
    "joined-last": "assumed that the outlier joins last",
    "height-for-value": "gave a height in place of an observation's value",
}
# (sizes of the groups, features, linkages). Hard has two groups, so that the outlier need not join
# last, or else hides the outlier's value.
_FORMS: dict[kit.Difficulty, list[tuple[tuple[int, ...], int, tuple[Linkage, ...]]]] = {
    "easy": [((4,), 1, ("complete", "single")), ((4,), 1, ("single", "complete", "average"))],
    "exam": [
        ((4,), 2, ("complete", "single")),
        ((3,), 2, ("single", "complete", "average")),
        ((4,), 2, ("single", "complete", "centroid")),
    ],
    "hard": [
        ((2, 3), 1, ("single", "complete")),
        ((2, 2), 2, ("single", "complete")),
        ((4,), 1, ("complete", "average")),
        ((5,), 1, ("average", "single")),
    ],
}
# On a line, each linkage measures from an outlier above the rest down to one of their values.
_ANCHORS = {"single": "greatest", "complete": "least", "average": "mean", "centroid": "mean"}


class Outlying(Distances, frozen=True, kw_only=True):
    outlier: str
    linkages: tuple[Linkage, ...] = PAIRWISE_LINKAGES  # one part for each
    missing: str = ""  # on a line, the outlier again: its value is shown as x, and asked for


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Outlying | None:
    sizes, dimensions, linkages = chance.form(_FORMS[difficulty])
    hidden = difficulty == "hard" and len(sizes) == 1
    way = (1,) if hidden else heading(chance, dimensions)
    if len(sizes) == 1:
        # The scale varies, or the key would have two digits where the earlier merges have one.
        spread = chance.integer(4, 16) if dimensions == 1 else 2
        span = spread * (chance.uniform(3, 5) if dimensions == 1 else chance.uniform(4, 6.5))
        spots = [0, span]
    else:
        spread, span = (3, chance.uniform(10, 16)) if dimensions == 1 else (1, chance.uniform(5, 8))
        spots = [0, span, span * chance.uniform(1.8, 2.1)]
    groups = zip(spots, (*sizes, 1), strict=True)
    drawn = placed(
        chance, (around(chance, [round(x * at) for x in way], n, spread) for at, n in groups)
    )
    if drawn is None:
        return None
    fields, labels = drawn
    (name,) = labels[-1]
    given = Outlying(outlier=name, linkages=linkages, missing=name if hidden else "", **fields)
    data = given.dataset()
    outlier = given.row(name, "outlier")
    if len(sizes) == 1:
        rest = data.others(outlier)
        width = max(data.space.distance(*pair) for pair in combinations(rest, 2))
        return given if min(data.space.distance(outlier, i) for i in rest) > width + 1 else None
    trees = [agglomerate(data.space, linkage) for linkage in linkages]
    last = [meeting(tree, [outlier]) is tree.merges[-1] for tree in trees]
    return given if last == [True, False] and all(clear_merges(data, x) for x in linkages) else None


def pose(given: Outlying) -> kit.Problem:
    data, linkages, name = given.dataset(), given.linkages, given.outlier
    check_linkages(given, linkages, "linkages")
    kit.require(data.size > 2, "points", "must hold at least three observations")
    outlier = given.row(name, "outlier")
    rest = data.others(outlier)
    trees = {linkage: every_tree(data, linkage) for linkage in linkages}
    last = all(meeting(t, [outlier]) is t.merges[-1] for each in trees.values() for t in each)
    opening = (
        f"{given.setting} The observations are clustered hierarchically, and {name} is an outlier."
        + (f" All of the others fuse before {name} joins them." if last else "")
        + cluster_distance.metric_note(data)
    ).lstrip()
    parts = [_height_part(data, linkage, outlier, trees[linkage]) for linkage in linkages]
    if given.missing:
        kit.require(given.missing == name, "missing", "must be the `outlier`")
        kit.require(last, "missing", "needs an outlier that joins last")
        return _backward(data, linkages, outlier, rest, parts, opening)

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield sentence(opening + _conventions(asked, _among(asked, linkages)))
        yield plotted_data(data)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        wanted = _among(asked, linkages)
        if last:
            if data.points and set(wanted) & set(PAIRWISE_LINKAGES):
                lines = kit.equations(distance_line(data, outlier, other) for other in rest)
                how = f"The others form one cluster first, so only distances from {name} matter."
                yield kit.step("Measure from the outlier", how, lines)
            yield from (cluster_distance.measure_step(data, x, [rest, (outlier,)]) for x in wanted)
            return
        yield from pairwise_steps(data)
        for linkage in wanted:
            tree = trees[linkage][0]
            merge = meeting(tree, [outlier])
            when = "In the last merge" if merge is tree.merges[-1] else "Before the others all fuse"
            joins = f"{name} joins {data.name(_host(merge, outlier))} at {kit.say(merge.height)}"
            yield history_step(data, linkage, tree, sentence(f"{when}, {joins}."))

    return kit.problem(_TITLE, stem, parts, working)


def _among(asked: kit.Asked, linkages: Sequence[Linkage]) -> list[Linkage]:
    return [linkage for linkage in linkages if f"{linkage}-height" in asked]


def _conventions(asked: kit.Asked, linkages: Sequence[Linkage]) -> str:
    return "".join(convention(linkage, is_exam=asked.is_exam) for linkage in linkages)


def _host(merge: Merge, outlier: int) -> Cluster:
    return merge.right if outlier in merge.left else merge.left


def _height_part(data: Dataset, linkage: Linkage, outlier: int, trees: Sequence[Tree]) -> kit.Part:
    tree, name = trees[0], data.labels[outlier]
    merge = meeting(tree, [outlier])
    host, alone = _host(merge, outlier), (outlier,)

    def mistakes() -> Iterator[kit.Mistake]:
        to_all = linkage_distance(data.space, linkage, data.others(outlier), alone)
        why = f"measures to all of the others, but {name} joins {data.name(host)}"
        yield kit.number_mistake("joined-last", to_all, f"{why} before they all fuse.")
        yield from cluster_distance.distance_mistakes(data, linkage, host, alone)
        if index := tree.merges.index(merge):
            before = tree.merges[index - 1]
            why = f"is where {data.name(before.members)} forms, one merge before {name} joins."
            yield kit.number_mistake("wrong-merge", before.height, why)
        yield from (slip.at(host, alone) for slip in cluster_distance.metric_slips(data, linkage))

    # An outlier that joins last under complete linkage does so at the largest distance itself.
    unbounded = data.points and linkage == "complete" and merge is tree.merges[-1]
    return kit.part(
        f"{linkage}-height",
        f"Under {linkage_name(linkage)}, calculate the height at which {name} first joins a "
        "cluster.",
        kit.Number(merge.height),
        also=(kit.Number(meeting(each, [outlier]).height) for each in trees),
        mistakes=mistakes,
        possible=None if unbounded else possible_heights(data, linkage),
    )


def _backward(
    data: Dataset,
    linkages: Sequence[Linkage],
    outlier: int,
    rest: Cluster,
    parts: Sequence[kit.Part],
    opening: str,
) -> kit.Problem:
    kit.require(len(data.features) == 1, "missing", "needs points on a line")
    kit.require("ward" not in linkages, "missing", "cannot be used with Ward linkage")
    (value,), others = data.points[outlier], [point[0] for point in data.points_of(rest)]
    kit.require(value > max(others), "missing", "needs an outlier above all of the other values")
    values = {"greatest": max(others), "least": min(others), "mean": mean(data.points_of(rest))[0]}
    anchor = {linkage: values[word] for linkage, word in _ANCHORS.items()}
    stated, *later = linkages
    height = value - anchor[stated]
    advice = f"{rule(stated)} So add the height to {kit.say(anchor[stated])}."
    words = {"word": _ANCHORS[stated], "anchor": anchor[stated], "h": height, "x": value}

    def later_part(linkage: Linkage, forward: kit.Part) -> kit.Part:
        follow = kit.Follow(("value",), lambda x: kit.Number(x.value - anchor[linkage]))
        return kit.replace(forward, follow=follow, possible=None)  # the largest distance is hidden

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            """{{ opening }} The value of {{ name }}, $x$, is the greatest. Under {{ linkage }} it
            joins at height {{ h|exact }}.{{ notes }}""",
            opening=opening,
            name=data.labels[outlier],
            linkage=linkage_name(stated),
            h=height,
            notes=_conventions(asked, [stated, *_among(asked, later)]),
        )
        yield points_table(data, hidden=outlier, feature=0)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        how = kit.prose(
            """{{ rule }} As $x$ is above all of the other values, that is $x$ minus the {{ word }}
            of them.""",
            rule=rule(stated),
            **words,
        )
        fact = kit.prose("The {{ word }} of the other values is {{ anchor|shown }}.", **words)
        line = kit.equations([kit.maths("x = {{ h }} + {{ anchor }} {{ x|equals }}", **words)])
        yield kit.step("Find the outlier's value", how, fact, line, gives_answer=True)
        yield from (
            cluster_distance.measure_step(data, x, [rest, (outlier,)]) for x in _among(asked, later)
        )

    slips = [
        (f"used-{other}", height + anchor[other], f"comes from {other} linkage. {advice}")
        for other in PAIRWISE_LINKAGES
    ]
    slips.append(("height-for-value", height, f"is the height itself. {advice}"))
    prompt = kit.prose("Calculate $x$.")
    value_part = kit.part("value", prompt, kit.Number(value), mistakes=diagnosed(slips))
    return kit.problem(_TITLE, stem, [value_part, *map(later_part, later, parts[1:])], working)


FAMILY = kit.Family(
    name="outlier-linkage",
    summary="Where an outlier joins under each linkage",
    given=Outlying,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=lambda given: "ward" not in given.linkages,
)
