"""Top-down clustering, by splinter groups (DIANA) and by a spanning tree, written out."""

import math
from collections.abc import Collection, Iterator, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.divisive import Move, Split, splinter
from srmdrill.subjects.clustering.kernel.graph import Edge, graph_tree, spanning_tree
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.working.distances import mean_line, sentence

SPLINTER_RULE = (
    "The observation with the largest average dissimilarity to the others starts a splinter "
    "group. For each one that remains, subtract its average dissimilarity to the splinter group "
    "from its average to the others that remain. Move the one with the largest difference if that "
    "is positive, and repeat until none is."
)
DIAMETER_RULE = (
    "The cluster with the greatest diameter, its largest dissimilarity, is split next, and that "
    "diameter is the height of the split."
)
SPANNING_RULE = (
    "Find the graph's minimum spanning tree: the edges that connect every vertex at the least "
    "total weight. Then remove the tree's edges, longest first: each removal splits one cluster "
    "in two."
)


def splinter_steps(data: Dataset, split: Split, *, asked: bool = True) -> Iterator[kit.Step]:
    """One split, a step for each round. `asked` says that its two groups are the answer."""
    how = (
        "Find each observation's average dissimilarity to the others in its cluster. The one "
        "with the largest starts the splinter group."
    )
    yield kit.step("Start the splinter group", how, *_opening(data, split), gives_answer=asked)
    for number, move in enumerate(split.rounds, 1):
        how = (
            "For each observation that remains, subtract its average dissimilarity to the splinter "
            "group from its average to the others that remain. The largest difference moves, if "
            "it is positive."
            if number == 1
            else "Both groups have changed, so find the averages and their differences again."
        )
        work = _round(data, split, move)
        yield kit.step(f"Round {number}: look for one to move", how, *work, gives_answer=asked)


def diana_steps(data: Dataset, tree: Tree, count: int | None = None) -> Iterator[kit.Step]:
    """The first `count` splits of the tree that `diana` gives, a step for each."""
    for number, merge in enumerate(tree.merges[::-1][:count], 1):
        is_pair = len(merge.members) == 2
        fact = kit.prose(
            "{{ name }} splits into its two observations at {{ height|shown }}."
            if is_pair
            else "The diameter of {{ name }} is {{ height|shown }}.",
            name=data.name(merge.members),
            height=merge.height,
        )
        work: list[kit.Block] = [fact]
        if not is_pair:
            split = splinter(data.space, merge.members)
            work += _opening(data, split)
            for move in split.rounds:
                work += _round(data, split, move)
        how = {1: SPLINTER_RULE, 2: DIAMETER_RULE}.get(number, "")
        yield kit.step(f"Split {number}", how, *work, gives_answer=True)


def _opening(data: Dataset, split: Split) -> Iterator[kit.Block]:
    first, cluster = split.first, split.opening.rest
    distances = [data.space.distance(first, other) for other in cluster if other != first]
    averages: list[kit.Inline] = [kit.say(split.averages[member]) for member in cluster]
    yield kit.table(
        ["Observation", *(data.labels[member] for member in cluster)],
        [["Average to the others", *averages]],
        marked=[(0, cluster.index(first) + 1)],
    )
    yield kit.equations([mean_line("Average", distances, split.averages[first])])
    tie = _tie(data, split.averages, first) if len(cluster) > 2 else ""
    yield sentence(f"That is the largest average, so {data.labels[first]} leaves first.{tie}")


def _round(data: Dataset, split: Split, move: Move) -> Iterator[kit.Block]:
    rows = {
        "Average to the rest": move.to_rest,
        f"Average to {data.name(move.splinter)}": move.to_splinter,
        "Difference": move.gains,
    }
    yield kit.table(
        ["Observation", *(data.labels[member] for member in move.rest)],
        [
            [name, *(kit.say(values[member]) for member in move.rest)]
            for name, values in rows.items()
        ],
        marked=[] if move.mover is None else [(2, move.rest.index(move.mover) + 1)],
    )
    result = f"the split is {data.partition(split.grouping).text}."
    if move.mover is None:
        yield sentence(f"No difference is positive, so nothing moves and {result}")
        return
    news = f"{data.labels[move.mover]} has the largest difference, which is positive, so it moves."
    ending = f" Only one observation remains, so {result}" if len(move.rest) == 2 else ""
    yield sentence(news + _tie(data, move.gains, move.mover) + ending)


def _tie(data: Dataset, values: dict[int, Distance], chosen: int) -> str:
    rivals = [
        data.labels[i] for i, value in values.items() if i != chosen and value == values[chosen]
    ]
    return f" This is a tie: {kit.listed(rivals, 'or')} could go instead." if rivals else ""


def network(
    labels: Sequence[str],
    edges: Sequence[Edge],
    places: Sequence[tuple[float, float]] = (),
    *,
    kept: Collection[Edge] = (),
    removed: Collection[Edge] = (),
    unknown: Edge | None = None,
) -> kit.figures.Network:
    """The graph at `places`, or on a circle. Kept edges are bold and removed ones dashed."""
    turns = [2 * math.pi * index / len(labels) for index in range(len(labels))]
    places = places or [(-math.cos(turn), math.sin(turn)) for turn in turns]

    def stroke(edge: Edge) -> kit.plots.Stroke:
        return "dashed" if edge in removed else "bold" if edge in kept else "plain"

    def weight(edge: Edge) -> str:
        return "x" if edge == unknown else kit.say(edge.weight)

    weights = ", ".join(f"{edge_name(labels, edge)} {weight(edge)}" for edge in edges)
    return kit.figures.Network(
        dots=kit.plots.Dots(tuple(places), tuple(labels)),
        links=tuple(kit.figures.Link(edge.a, edge.b, weight(edge), stroke(edge)) for edge in edges),
        alt=f"Graph of {kit.counted(len(labels), 'vertex', 'vertices')}. Its edges: {weights}.",
    )


def spanning_step(
    labels: Sequence[str],
    edges: Sequence[Edge],
    places: Sequence[tuple[float, float]] = (),
    *,
    asked: bool = False,
) -> kit.Step:
    """Kruskal's algorithm, edge by edge. `asked` says that the tree or its weight is an answer."""
    tree = spanning_tree(len(labels), edges)
    ordered = sorted(edges, key=lambda edge: (edge.weight, sorted((edge.a, edge.b))))
    rows = [
        [
            edge_name(labels, edge),
            kit.say(edge.weight),
            "keep" if edge in tree else "skip: closes a loop",
        ]
        for edge in ordered[: ordered.index(tree[-1]) + 1]
    ]
    decisions = kit.table(["Edge", "Weight", "Decision"], rows, prose=[2])
    how = (
        "Take the edges from shortest to longest. Keep each one unless its ends are already "
        "connected, and stop when every vertex is joined."
    )
    outcome = sentence(
        f"The tree is the {kit.counted(len(tree), 'bold edge')}, with a total weight of "
        f"{kit.say(kit.exact.total(edge.weight for edge in tree))}."
    )
    work = (kit.Beside((decisions, network(labels, edges, places, kept=tree))), outcome)
    return kit.step("Find the minimum spanning tree", how, *work, gives_answer=asked)


def removal_step(labels: Sequence[str], edges: Sequence[Edge], k: int) -> kit.Step:
    """The spanning tree's longest edges removed, one at a time, to leave k ≥ 2 clusters."""
    longest = spanning_tree(len(labels), edges)[::-1][: k - 1]
    tree = graph_tree(len(labels), edges)
    rows = [
        [
            edge_name(labels, edge),
            kit.say(edge.weight),
            kit.Partition.of(labels, tree.cut_to(count)).text,
        ]
        for count, edge in enumerate(longest, 2)
    ]
    how = (
        "Only the tree's own edges count. Each one removed splits a cluster in two, so "
        f"{kit.counted(k, 'cluster')} need {kit.counted(k - 1, 'removal')}."
    )
    removals = kit.table(["Remove", "Weight", "Clusters"], rows, prose=[2])
    return kit.step("Remove the tree's longest edges", how, removals, gives_answer=True)


def edge_name(labels: Sequence[str], edge: Edge) -> str:
    return "–".join(labels[end] for end in sorted((edge.a, edge.b)))
