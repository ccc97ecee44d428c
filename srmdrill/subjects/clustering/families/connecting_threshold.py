"""The least height that gives one cluster, or K, or the missing point that sets that height."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import spelled
from srmdrill.subjects.clustering.common.fairness import clear_greatest, clear_merges
from srmdrill.subjects.clustering.common.random_data import as_points, dissimilarities, scattered
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy.agglomerated import (
    Agglomerated,
    Form,
    building_steps,
    opening,
    possible_heights,
    question,
    slipped_trees,
    tie_note,
    within_islr,
)
from srmdrill.subjects.clustering.hierarchy.cuts import TREE_MISTAKES, wrong_heights
from srmdrill.subjects.clustering.hierarchy.histories import metric_mistakes
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, agglomerate, linkage_distance
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import squared_distance
from srmdrill.subjects.clustering.kernel.space import Distance, Space
from srmdrill.subjects.clustering.kernel.ties import tied_partitions
from srmdrill.subjects.clustering.working.display import plot, points_table
from srmdrill.subjects.clustering.working.finished_tree import (
    CUT_RULE,
    dendrogram,
    merge_table,
    tree_beside,
    with_lesson,
)

MISTAKES = {
    **TREE_MISTAKES,
    **shared("wrong-cut", "wrong-neighbor"),
    "diameter": "took the largest distance for the widest gap",
    "nearest-neighbors": "stopped once every observation had a neighbor",
    "one-feature": "measured along one feature only",
}
# Each with its K, or with 0 to run backwards. Easy reads gaps on a line, and exam builds a tree.
_FORMS: dict[kit.Difficulty, list[tuple[Form, int]]] = {
    "easy": [(Form(6, 1, "single"), 1), (Form(7, 1, "single"), 2), (Form(5, 0, "single"), 1)],
    "exam": [
        (Form(6, 2, "single"), 1),
        (Form(6, 2, "single", "manhattan"), 2),
        (Form(6, 2, "complete"), 3),
        (Form(6, 1, "complete"), 2),
    ],
    "hard": [
        (Form(6, 0, "average"), 2),
        (Form(5, 2, "average"), 2),
        *[(Form(5, 2, "single"), 0)] * 2,
    ],
}
_TITLE = "The height that connects the clusters"


class Connecting(Agglomerated, frozen=True, kw_only=True):
    k: int = 1
    missing: str = ""  # the observation whose first feature is hidden, and asked for


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Connecting | None:
    form, k = chance.form(_FORMS[difficulty])
    given = Connecting(k=k or 1, **form.draw(chance))
    if not k:
        return _with_far_point(chance, given)
    # The scale varies, or the widest gap would mostly be the same few numbers.
    if form.dimensions == 1:
        points = scattered(chance, form.size, 1, chance.integer(25, 99))
        given = kit.replace(given, points=points)
    elif given.matrix and form.linkage == "single":
        low = chance.integer(1, 15)
        given = kit.replace(given, matrix=dissimilarities(chance, form.size, low, low + 12))
    data = given.dataset()
    tree = agglomerate(data.space, form.linkage)
    last = tree.merges[form.size - k - 1]
    # If a lone observation joins last, its nearest neighbor gives the answer with no tree.
    lone = k == 1 and min(len(last.left), len(last.right)) == 1
    return None if lone or tree.tied or not clear_merges(data, form.linkage) else given


def _with_far_point(chance: kit.Chance, given: Connecting) -> Connecting | None:
    points, row = list(given.points), chance.integer(0, given.size - 1)
    del points[row]
    edge = max(points)
    (far,) = as_points([(int(edge[0]) + chance.integer(2, 7), chance.integer(0, 11))])
    points.insert(row, far)
    given = kit.replace(given, points=tuple(points), missing=given.names[row])
    data = given.dataset()
    *_, before, last = agglomerate(data.space, "single").merges
    if (row,) not in (last.left, last.right) or last.value - before.value < 0.3:
        return None
    limits = _limits(data, row)
    nearest = points[max(limits, key=lambda other: kit.exact.as_float(limits[other]))]
    tricky = nearest[0] < edge[0] and nearest[1] != far[1]
    return given if tricky and clear_greatest(limits.values()) else None


def pose(given: Connecting) -> kit.Problem:
    data, linkage, k = given.dataset(), given.linkage, given.k
    kit.require(1 <= k < data.size, "k", f"must be from 1 to {data.size - 1}")
    tree = agglomerate(data.space, linkage)
    kit.require(
        not tree.inversion, "linkage", "gives an inversion here, so heights do not order the cuts"
    )
    if given.missing:
        return _backward(given, data, tree)
    index = data.size - k - 1
    merge = tree.merges[index]
    goal = "a single cluster" if k == 1 else f"no more than {k} clusters"
    cuts = tied_partitions(data.space, linkage, k=k + 1, tree=tree).found
    heights = (
        min(linkage_distance(data.space, linkage, *pair) for pair in combinations(cut, 2))
        for cut in cuts
    )
    part = kit.part(
        "least-height",
        f"Find the least height at which a cut leaves {goal}.",
        kit.Number(merge.height),
        also=map(kit.Number, heights),
        mistakes=lambda: _mistakes(data, linkage, tree, k),
        possible=possible_heights(data, linkage),
    )

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        yield from building_steps(data, linkage, tree, index + 1)
        found = "Merge {{ n }} is at ${{ height|shown }}$, so a cut there leaves {{ goal }}."
        step = kit.step(
            "Find the merge that decides it",
            f"Each merge leaves one cluster fewer, so {data.size} observations need "
            f"{kit.counted(index + 1, 'merge')}. {CUT_RULE}",
            tree_beside(data, tree),
            kit.prose(found, n=index + 1, height=merge.height, goal=goal),
            gives_answer=True,
        )
        below = tree.cut_to(1 + sum(not merge.above(other) for other in tree.merges))
        apart = kit.counted(len(below), "cluster")
        apart = f"{spelled(data.size)} singletons" if len(below) == data.size else apart
        height = kit.say(merge.height)
        lesson = (
            f"Just below {height} there are {apart}: {data.partition(below).text}. A cut at "
            f"{height} itself keeps the merge, so there is a least height at which they are "
            f"joined, but no largest height at which they are still apart.{tie_note(part)}"
        )
        yield with_lesson(step, asked, lesson) if merge.height else step

    def stem(asked: kit.Asked) -> tuple[kit.Block, ...]:
        return question(given, data, "" if asked.is_exam else CUT_RULE, is_exam=asked.is_exam)

    return kit.problem(_TITLE, stem, [part], steps)


def _mistakes(data: Dataset, linkage: Linkage, tree: Tree, k: int) -> Iterator[kit.Mistake]:
    index, rows, distance = data.size - k - 1, range(data.size), data.space.distance

    def height(each: Tree) -> Distance:
        return each.merges[index].height

    if linkage == "single":
        a, b = max(combinations(rows, 2), key=lambda pair: distance(*pair))
        yield kit.number_mistake(
            "diameter",
            distance(a, b),
            f"is the largest distance, from {data.labels[a]} to {data.labels[b]}. Single linkage "
            "needs only a chain of short steps between them, so look at the gaps that it crosses.",
        )
    if linkage == "single" and k == 1:
        reach = max(min(distance(i, j) for j in rows if j != i) for i in rows)
        left = kit.counted(len(tree.cut_at(reach)), "cluster")
        why = f"gives every observation a neighbor, but still leaves {left} to be joined."
        yield kit.number_mistake("nearest-neighbors", reach, why)
    for other in (index - 1, index + 1):
        if 0 <= other < len(tree.merges):
            left = kit.counted(data.size - other - 1, "cluster")
            why = f"is the height of merge {other + 1}, which leaves {left}. Use merge {index + 1}."
            yield kit.number_mistake("wrong-cut", tree.merges[other].height, why)
    yield from wrong_heights(slipped_trees(data, linkage), height)
    yield from metric_mistakes(data, linkage, tree, height)


def _reach(data: Dataset, row: int) -> Fraction:
    """The squared distance to the nearest other observation."""
    return min(squared_distance(data.points[row], data.points[n]) for n in data.others(row))


def _limits(data: Dataset, row: int) -> dict[int, kit.Real]:
    """For each observation within reach, the greatest x that is the last height away from it."""
    level, reach = data.points[row][1], _reach(data, row)
    return {
        other: x + kit.exact.sqrt(reach - (y - level) ** 2)
        for other, (x, y) in enumerate(data.points)
        if other != row and (y - level) ** 2 <= reach
    }


def _backward(given: Connecting, data: Dataset, tree: Tree) -> kit.Problem:
    """Beyond the others, the distance to the nearest rises with x, so one x gives the height."""
    row, label = given.row(given.missing, "missing"), given.missing
    usual = given.linkage == "single" and given.metric == "euclidean" and given.k == 1
    kit.require(usual, "missing", "needs single linkage, Euclidean distance and `k` = 1")
    kit.require(len(data.features) == 2, "missing", "needs `points` with two features")
    kit.require(data.size > 2, "points", "must hold at least 3 observations")
    height, (x, level) = tree.merges[-1].height, data.points[row]
    rows = data.others(row)
    edge = max(data.points[other][0] for other in rows)
    kit.require(x > edge, "missing", "must have the greatest first feature")
    labels = tuple(data.labels[other] for other in rows)
    rest = Dataset(labels=labels, space=Space.of_points(data.points_of(rows)))
    joined = agglomerate(rest.space, "single").merges
    kit.require(joined[-1].height < height, "missing", "must be the last to join the others")
    limits = _limits(data, row)
    nearest = max(limits, key=lambda other: kit.exact.as_float(limits[other]))
    near, (near_x, near_y) = data.labels[nearest], data.points[nearest]
    words = {"label": label, "near": near, "height": height, "edge": edge, "x": x}

    def slips() -> Iterator[Slip]:
        for other, value in limits.items():
            if kit.exact.compare(value, edge) > 0:
                why = f"puts {label} at that distance from {data.labels[other]}, but {near} would "
                why += "then be nearer. Single linkage takes the nearest."
                yield "wrong-neighbor", value, why
        for start in (near_x, edge):
            why = f"adds the height to {kit.say(start)}, as if the second feature did not differ."
            yield "one-feature", start + height, f"{why} Both features count in the distance."
        why = f"puts {label} at that Manhattan distance from {near}. Square each difference."
        yield "used-manhattan", near_x + height - abs(level - near_y), why
        why = "leaves the difference in the first feature squared. Take its root before adding."
        yield "squared", near_x + (x - near_x) ** 2, why

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            "{{ opening }} {{ rule }} One value, $x$, is missing, and it is greater than "
            "{{ edge }}. The least height at which a cut leaves a single cluster is "
            "${{ height|shown }}$.",
            opening=opening(given.setting, data, "single"),
            rule="" if asked.is_exam else CUT_RULE,
            **words,
        )
        yield points_table(data, hidden=row, feature=0)

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        yield kit.step(
            "Join the other observations",
            f"See how high the tree of the other observations rises without {label}.",
            merge_table(rest, joined),
            kit.prose(
                "They are all joined below {{ height }}, so {{ label }} must join last, at that "
                "distance from its nearest neighbor.",
                **words,
            ),
        )
        how = (
            "For each one, find the value of $x$ beyond it that puts {{ label }} at that distance."
        )
        line = r"{{ to }} \to x = {{ a }} + \sqrt{ {{ d }} - ({{ y }} - {{ b }})^2 } {{ x|equals }}"
        reach = _reach(data, row)
        lines = [
            kit.maths(line, to=data.labels[other], a=a, b=b, y=level, d=reach, x=value)
            for other, value in limits.items()
            for a, b in [data.points[other]]
        ]
        missed = "The rest are too far away in the second feature alone."
        outcome = kit.prose(
            "{{ missed }} At any value below the greatest, {{ label }} would be closer to "
            "{{ near }} than {{ height }}. So $x = {{ x }}$.",
            missed=missed if len(limits) < len(rows) else "",
            **words,
        )
        picture = kit.Beside((plot(data), dendrogram(data.labels, tree)))
        work = picture, kit.equations(lines), outcome
        yield kit.step("Solve for x", kit.prose(how, **words), *work, gives_answer=True)

    part = kit.part(
        "missing-value",
        kit.prose("Find $x$."),
        kit.Number(x),
        mistakes=lambda: diagnosed(slips()),
        possible=given.whole_within(kit.between(float(edge) + 0.01)),
    )
    return kit.problem(_TITLE, stem, [part], steps)


FAMILY = kit.Family(
    name="connecting-threshold",
    summary="The least height that gives one cluster, or K",
    given=Connecting,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    in_syllabus=within_islr,
)
