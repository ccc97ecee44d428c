"""Top-down clustering of a weighted graph, by its minimum spanning tree."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.givens import Labelled
from srmdrill.subjects.clustering.common.slips import diagnosed, shared
from srmdrill.subjects.clustering.hierarchy.cluster_distance import partition_mistake
from srmdrill.subjects.clustering.hierarchy.hidden_number import hidden_among
from srmdrill.subjects.clustering.kernel.graph import (
    Edge,
    graph_tree,
    spanning_tree,
    tied_graph_partitions,
)
from srmdrill.subjects.clustering.kernel.points import Grouping
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.working.distances import sentence
from srmdrill.subjects.clustering.working.divisive_steps import (
    SPANNING_RULE,
    edge_name,
    network,
    removal_step,
    spanning_step,
)

MISTAKES = shared("wrong-cut") | {
    "whole-graph": "used the edges of the whole graph, not of its spanning tree",
    "closed-loop": "kept a short edge that closes a loop",
    "shortest-removed": "removed the spanning tree's shortest edges",
    "saving-for-weight": "gave what an edge saves in place of its weight",
    "rival-edge": "gave the weight of the edge that the missing one displaces",
}
# (vertices, clusters). Easy removes one edge and exam two. Hard must first find a missing weight.
_FORMS: dict[kit.Difficulty, list[tuple[int, int]]] = {
    "easy": [(6, 2)],
    "exam": [(6, 3), (7, 3)],
    "hard": [(6, 3), (7, 3)],
}


class Graph(Labelled, frozen=True, kw_only=True):
    edges: tuple[tuple[str, str, Fraction], ...]
    k: int = 2
    places: tuple[tuple[Fraction, Fraction], ...] = ()  # to draw each vertex, in order of label
    missing: tuple[str, ...] = ()  # the ends of the edge whose weight is shown as x

    def __post_init__(self) -> None:
        names = self.names
        Labelled(labels=names).check_labels("edges")
        ends = {(edge.a, edge.b) for edge in self.positioned()}
        kit.require(len(ends) == len(self.edges), "edges", "joins a pair twice")
        for *_, weight in self.edges:
            kit.require(weight >= 0, "edges", "has a negative weight")
            kit.require(
                kit.exact.exact_places(weight) is not None,
                "edges",
                "has a weight of over 4 decimals",
            )
        kit.require(2 <= self.k <= len(names), "k", f"must be from 2 to {len(names)}")
        distinct = len(set(self.places)) == len(self.places) == len(names)
        kit.require(distinct or not self.places, "places", f"must be {len(names)} different points")

    @property
    def names(self) -> tuple[str, ...]:
        return self.labels or tuple(sorted({end for a, b, _ in self.edges for end in (a, b)}))

    def positioned(self) -> list[Edge]:
        ends = [self.cluster(edge[:2], "edges") for edge in self.edges]
        return [Edge(a, b, edge[2]) for (a, b), edge in zip(ends, self.edges, strict=True)]


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Graph | None:
    count, k = chance.form(_FORMS[difficulty])
    # A strip of triangles, in which no edges cross.
    order = chance.shuffled(ascii_uppercase[:count])
    places = {label: (Fraction(2 * n), Fraction(3 * (n % 2))) for n, label in enumerate(order)}
    pairs = [sorted((a, b)) for n, a in enumerate(order) for b in order[n + 1 : n + 3]]
    low = chance.integer(2, 25)
    weights = map(Fraction, chance.sample(range(low, low + 30), len(pairs)))
    given = Graph(
        edges=tuple(sorted((a, b, weight) for (a, b), weight in zip(pairs, weights, strict=True))),
        k=k,
        places=tuple(places[label] for label in sorted(order)),
        setting=story(chance, count, 0)["setting"],
    )
    edges = given.positioned()
    tree, ordered = spanning_tree(count, edges), _by_weight(edges)
    index = count - k  # of the tree's edge that is removed last
    if tree[index] == ordered[index] and difficulty != "easy":
        return None  # no loop would be met below the cut
    if ordered[index] == tree[index - 1] or ordered[1 - k] in tree[index:]:
        return None  # two slips would give one weight, or a slip the right one
    if difficulty == "hard":
        hidden = chance.pick([edge for edge in tree[1:] if edge != tree[1 - k]])
        return kit.replace(given, missing=(given.names[hidden.a], given.names[hidden.b]))
    return given


def pose(given: Graph) -> kit.Problem:
    labels, edges, k = given.names, given.positioned(), given.k
    places = [(float(x), float(y)) for x, y in given.places]
    try:
        tree = spanning_tree(len(labels), edges)
    except kit.InputError as error:
        raise kit.InputError("`edges` must connect every vertex") from error
    hidden = _hidden(given, edges) if given.missing else None
    if hidden:
        first, solving = _missing_weight(labels, edges, hidden)
    else:
        first, solving = _total_part(labels, edges, tree), ()
    clusters, last = _clusters_part(labels, edges, tree, k), _last_part(labels, edges, tree, k)

    def own_edges(x: kit.Number) -> list[Edge]:
        """With a student's x, as a fraction that the kernel can put in order."""
        weight = Fraction(kit.exact.decimal(x.value, 12))
        return [kit.replace(edge, weight=weight) if edge == hidden else edge for edge in edges]

    def own_clusters(x: kit.Number) -> kit.Partition:
        return kit.Partition.of(labels, graph_tree(len(labels), own_edges(x)).cut_to(k))

    def own_weight(own: kit.Partition, x: kit.Number | None = None) -> kit.Number | None:
        """The lightest edge of the tree that a student's own clusters part."""
        kept = spanning_tree(len(labels), edges if x is None else own_edges(x))
        parted = [e for e in kept if not any(e.a in c and e.b in c for c in own.groups)]
        edge = kept[1 - k] if own == clusters.answer else parted[0]
        weight = kit.Number(edge.weight) if x is None or edge in edges else x
        # Where a slip of another kind gives this weight too, the feedback names them both.
        rivals = (slip.answer for slip in last.mistakes if slip.code != "wrong-cut")
        return None if x is None and weight in rivals else weight

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            """{{ setting }} Only the pairs that an edge joins have a dissimilarity, which is the
            edge's weight. {{ rule }} {{ total }}""",
            setting=given.setting,
            rule=f"The graph is clustered from the top down. {SPANNING_RULE}" * (last.id in asked),
            total=f"The minimum spanning tree weighs {kit.say(_weight(tree))} in all."
            * bool(hidden),
        )
        yield network(labels, edges, places, unknown=hidden)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        if hidden:
            how = (
                "First see whether a tree can be that light without the unknown edge. If not, "
                "keep that edge, and add the shortest others that close no loop."
            )
            yield kit.step("Find the missing weight", how, *solving, gives_answer=True)
        if last.id in asked:
            yield spanning_step(labels, edges, places, asked=not asked.is_exam)
            step, edge = removal_step(labels, edges, k), tree[1 - k]
            outcome = (
                "These are the clusters that single linkage gives from the bottom up. The last "
                f"edge removed is {edge_name(labels, edge)}, of weight {kit.say(edge.weight)}."
            )
            yield kit.replace(step, work=(*step.work, sentence(outcome)))

    uses = (first.id,) if hidden else ()
    parts = [
        first,
        kit.replace(clusters, follow=kit.Follow(uses, own_clusters) if hidden else None),
        kit.replace(last, follow=kit.Follow((clusters.id, *uses), own_weight)),
    ]
    return kit.problem("Splitting a graph", stem, parts, working, exam=first if hidden else None)


def _by_weight(edges: Sequence[Edge]) -> list[Edge]:
    return sorted(edges, key=lambda edge: edge.weight)


def _weight(edges: Sequence[Edge]) -> Distance | Fraction | int:
    return sum(edge.weight for edge in edges)


def _loop(labels: Sequence[str], taken: Sequence[Edge], tree: Sequence[Edge]) -> str:
    loops = [edge_name(labels, edge) for edge in taken if edge not in tree]
    kept = kit.listed(loops or ["an edge that closes a loop"])
    return f"comes from keeping {kept}. Skip any edge whose ends are already connected."


def _advice(k: int) -> str:
    longest = "longest edge" if k == 2 else f"{k - 1} longest edges"
    return f"For {k} clusters, remove the spanning tree's {longest}."


def _total_part(labels: Sequence[str], edges: Sequence[Edge], tree: Sequence[Edge]) -> kit.Part:
    shortest = _by_weight(edges)[: len(tree)]
    why = f"adds every edge of the graph. The tree has only {kit.counted(len(tree), 'edge')}."
    return kit.part(
        "total-weight",
        "Calculate the total weight of the minimum spanning tree.",
        kit.Number(_weight(tree)),
        mistakes=[
            kit.number_mistake("closed-loop", _weight(shortest), _loop(labels, shortest, tree)),
            kit.number_mistake("whole-graph", _weight(edges), why),
        ],
    )


def _clusters_part(
    labels: Sequence[str], edges: Sequence[Edge], tree: Sequence[Edge], k: int
) -> kit.Part:
    size = len(labels)

    def pieces(kept: Sequence[Edge]) -> Grouping:
        free_if_kept = [kit.replace(edge, weight=int(edge not in kept)) for edge in edges]
        return graph_tree(size, free_if_kept).cut_at(0)

    advice = _advice(k)
    slips = [
        ("whole-graph", _by_weight(edges)[: 1 - k], "removes the whole graph's longest edges"),
        ("shortest-removed", tree[k - 1 :], "removes the tree's shortest edges"),
        ("wrong-cut", tree[: max(size - k - 1, 0)], "removes one edge too many"),
        ("wrong-cut", tree[: size - k + 1], "removes one edge too few"),
    ]
    return kit.part(
        "clusters",
        f"Give the clusters when there are {k} of them.",
        kit.Partition.of(labels, pieces(tree[: size - k])),
        also=(
            kit.Partition.of(labels, cut) for cut in tied_graph_partitions(size, edges, k=k).found
        ),
        mistakes=lambda: (
            partition_mistake(code, kit.Partition.of(labels, pieces(kept)), f"{why}. {advice}")
            for code, kept, why in slips
        ),
    )


def _last_part(
    labels: Sequence[str], edges: Sequence[Edge], tree: Sequence[Edge], k: int
) -> kit.Part:
    ordered, index = _by_weight(edges), len(tree) - (k - 1)
    advice = _advice(k)
    slips = [
        ("whole-graph", ordered[1 - k], f"counts down the edges of the whole graph. {advice}"),
        ("closed-loop", ordered[index], _loop(labels, ordered[: index + 1], tree)),
    ]
    slips += [
        (
            "wrong-cut",
            edge,
            f"is the weight of {edge_name(labels, edge)}, one removal off. {advice}",
        )
        for place, edge in enumerate(tree)
        if abs(place - index) == 1
    ]
    return kit.part(
        "last-edge",
        f"Calculate the weight of the edge whose removal first leaves {k} clusters.",
        kit.Number(tree[index].weight),
        mistakes=diagnosed((code, edge.weight, why) for code, edge, why in slips),
        possible=kit.among(edge.weight for edge in edges),
    )


def _hidden(given: Graph, edges: Sequence[Edge]) -> Edge:
    found = [edge for edge in edges if (edge.a, edge.b) == given.cluster(given.missing, "missing")]
    kit.require(found, "missing", "must name the two ends of an edge")
    return found[0]


def _missing_weight(
    labels: Sequence[str], edges: Sequence[Edge], hidden: Edge
) -> tuple[kit.Part, tuple[kit.Block, ...]]:
    """The tree's weight rises with x until another edge takes its place, so x is unique."""
    size, name = len(labels), edge_name(labels, hidden)
    tree, others = spanning_tree(size, edges), [edge for edge in edges if edge != hidden]
    stated, kept = _weight(tree), [edge for edge in tree if edge != hidden]
    avoided = kit.replace(hidden, weight=_weight(edges) + 1)
    detour = spanning_tree(size, [*others, avoided])
    kit.require(_weight(detour) > stated, "missing", "must be an edge that every minimum tree uses")
    shortest = _by_weight(others)[: len(kept)]
    slips = [("closed-loop", stated - _weight(shortest), _loop(labels, shortest, tree))]
    reason, heavier = f"No other path joins the ends of {name}", kit.say(_weight(detour))
    if avoided not in detour:
        reason = f"Without {name}, the lightest tree weighs {heavier}, which is too much"
        advice = f"Subtract the tree's other edges from {kit.say(stated)}."
        rival = _weight(detour) - _weight(kept)
        slips += [
            ("saving-for-weight", _weight(detour) - stated, f"is what {name} saves. {advice}"),
            ("rival-edge", rival, f"is the edge that would stand in for {name}. {advice}"),
        ]
    companions = kit.listed([edge_name(labels, edge) for edge in kept] or ["no other edge"])
    line = kit.maths(
        "x = {{ stated }} - ({{ weights|sum }}) {{ x|equals }}",
        stated=stated,
        weights=[edge.weight for edge in kept] or [0],
        x=hidden.weight,
    )
    work = sentence(f"{reason}, so the tree uses {name} with {companions}."), kit.equations([line])
    part = kit.part(
        "missing-weight",
        kit.prose("Calculate $x$."),
        kit.Number(hidden.weight),
        mistakes=diagnosed(slips),
        possible=hidden_among([edge.weight for edge in others], hidden.weight),
    )
    return part, work


FAMILY = kit.Family(
    name="graph-split",
    summary="Top-down clustering of a weighted graph, by its minimum spanning tree",
    given=Graph,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
