"""A finished tree: its table of merges, its dendrogram and its cuts."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.kernel.points import Cluster

CUT_RULE = "A cut keeps every merge at or below its height."
_MOST_LABELLED_JOINS = 10


def dendrogram(
    labels: Sequence[str],
    tree: Tree,
    *,
    cut: kit.Real | float | None = None,
    flipped: Sequence[int] = (),
    heights: bool = True,
    ruled: bool = False,
    small: bool = False,
) -> kit.figures.Dendrogram:
    """The tree's picture. The merges at positions `flipped` have their two branches swapped."""
    size = len(labels)
    node_of = {member: member for member in range(size)}  # by a cluster's first member
    children: list[tuple[int, int]] = []
    for index, merge in enumerate(tree.merges):
        left, right = node_of[merge.left[0]], node_of[merge.right[0]]
        children.append((right, left) if index in flipped else (left, right))
        node_of[merge.left[0]] = size + index
    order, waiting = [], [2 * size - 2]
    while waiting:
        node = waiting.pop()
        if node < size:
            order.append(node)
        else:
            waiting += reversed(children[node - size])
    place = {leaf: index for index, leaf in enumerate(order)}
    heights = heights and size <= _MOST_LABELLED_JOINS
    joins = tuple(
        kit.figures.Join(
            place.get(a, a), place.get(b, b), merge.value, kit.say(merge.height) if heights else ""
        )
        for (a, b), merge in zip(children, tree.merges, strict=True)
    )
    leaves = tuple(labels[leaf] for leaf in order)
    alt = f"Dendrogram of {kit.counted(size, 'observation')}"
    if size <= 2 * _MOST_LABELLED_JOINS:
        alt += f", with leaves in the order {', '.join(leaves)}"
    line = None if cut is None else float(cut)
    return kit.figures.Dendrogram(
        leaves=leaves, joins=joins, alt=alt + ".", cut=line, ruled=ruled, small=small
    )


def meeting(tree: Tree, members: Iterable[int]) -> Merge:
    """The first merge whose cluster holds all of these observations."""
    wanted = set(members)
    return next(merge for merge in tree.merges if wanted.issubset(merge.members))


def height_between(tree: Tree, k: int) -> float | None:
    """A height for the line that cuts the tree into k clusters, if a level line can."""
    heights = [merge.value for merge in tree.merges]
    kept, undone = heights[: tree.size - k], heights[tree.size - k :]
    below = max(kept, default=0.0)
    above = min(undone, default=below * 1.1)
    if below >= above:
        return None
    # The terminal prints this height, so it has no more digits than it needs.
    middle, places = (below + above) / 2, 0
    while abs(round(middle, places) - middle) > (above - below) / 4:
        places += 1
    return round(middle, places)


def merge_table(data: Dataset, merges: Sequence[Merge]) -> kit.Table:
    rows: list[list[kit.Inline]] = [
        [str(number), data.name(merge.left), data.name(merge.right), shown_height(merge.height)]
        for number, merge in enumerate(merges, 1)
    ]
    return kit.table(["Merge", "Cluster", "With", "Height"], rows, prose=(1, 2))


def shown_height(height: kit.Real) -> kit.Inline:
    """Exact and with its decimal, unless it is a long sum of roots."""
    value = kit.exact.exactly(height)
    is_long = value.is_Add and len(value.args) > 2
    return kit.say(value) if is_long else kit.maths("{{ value|shown }}", value=value)


def tree_beside(data: Dataset, tree: Tree, cut: kit.Real | float | None = None) -> kit.Beside:
    return kit.Beside((merge_table(data, tree.merges), dendrogram(data.labels, tree, cut=cut)))


def tree_step(data: Dataset, tree: Tree) -> kit.Step:
    how = "Join each pair of clusters with a bar at the height where they fuse."
    return kit.step("Draw the dendrogram", how, tree_beside(data, tree), gives_answer=True)


def height_cut_step(data: Dataset, tree: Tree, height: Fraction) -> kit.Step:
    clusters = tree.cut_at(height)
    return kit.step(
        f"Cut the tree at height {kit.say(height)}",
        f"{CUT_RULE} Each branch that the line crosses is one cluster.",
        tree_beside(data, tree, height),
        kit.prose(
            'The cut keeps {{ kept|count("merge") }}, which leaves {{ clusters }}.',
            kept=tree.size - len(clusters),
            clusters=described(data, clusters),
        ),
        gives_answer=True,
    )


def count_cut_step(data: Dataset, tree: Tree, k: int) -> kit.Step:
    return kit.step(
        f"Cut the tree into {kit.counted(k, 'cluster')}",
        f"Each merge leaves one cluster fewer, so {tree.size} observations form "
        f"{kit.counted(k, 'cluster')} after {kit.counted(tree.size - k, 'merge')}.",
        tree_beside(data, tree, height_between(tree, k)),
        kit.prose("That leaves {{ clusters }}.", clusters=described(data, tree.cut_to(k))),
        gives_answer=True,
    )


def with_lesson(step: kit.Step, asked: kit.Asked, lesson: kit.Text) -> kit.Step:
    """An open problem's last step may teach. One question's working ends on its answer."""
    closing = kit.prose("{{ lesson }}", lesson=lesson)
    return step if asked.is_exam else kit.replace(step, work=(*step.work, closing))


def described(data: Dataset, clusters: Sequence[Cluster]) -> str:
    return f"{kit.counted(len(clusters), 'cluster')}: {data.partition(clusters).text}"
