"""Divisive clustering of a weighted graph, by its minimum spanning tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import TypeAlias

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.merge_tree import Merge, Tree
from srmdrill.subjects.clustering.kernel.outcomes import Budget, Outcomes, collect
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping, assignment_of, grouping_of
from srmdrill.subjects.clustering.kernel.surds import Real, surd

Link: TypeAlias = tuple[int, int]

_TIE_WORK = 3_000_000


class Edge(Struct, frozen=True):
    a: int
    b: int
    weight: Real


def spanning_tree(size: int, edges: Sequence[Edge]) -> tuple[Edge, ...]:
    """The edges that Kruskal's algorithm takes, in order. Ties go to the lowest positions."""
    return tuple(edge for edge, _ in _kruskal(size, edges))


def graph_tree(size: int, edges: Sequence[Edge]) -> Tree:
    """Removing the spanning tree's longest edge first undoes Kruskal's merges in reverse."""
    return Tree(size, tuple(merge for _, merge in _kruskal(size, edges)), monotone=True)


def tied_graph_partitions(
    size: int, edges: Sequence[Edge], *, k: int | None = None, height: Real | None = None
) -> Outcomes[Grouping]:
    tree = graph_tree(size, edges)
    return tied_single_partitions(
        tree, k, height, lambda last: [(e.a, e.b) for e in edges if last.height == e.weight]
    )


def tied_single_partitions(
    tree: Tree, k: int | None, height: Real | None, links_at: Callable[[Merge], Iterable[Link]]
) -> Outcomes[Grouping]:
    """The cuts of a single-linkage tree. Only a cut among merges of one height leaves a choice."""
    default = tree.cut(k, height)
    done = tree.size - len(default)
    if not 0 < done < tree.size - 1 or tree.merges[done].above(last := tree.merges[done - 1]):
        return Outcomes((default,))
    below = tree.cut_to(tree.size - sum(last.above(merge) for merge in tree.merges[:done]))
    block = assignment_of(below)
    links = {(block[i], block[j]) for i, j in links_at(last) if block[i] != block[j]}
    others = (
        grouping_of([labels[b] for b in block])
        for labels in _connected_partitions(len(below), sorted(links), len(default))
    )
    return collect(chain([default], others))


def _kruskal(size: int, edges: Sequence[Edge]) -> list[tuple[Edge, Merge]]:
    ordered = sorted(edges, key=lambda e: (e.weight, min(e.a, e.b), max(e.a, e.b)))
    cluster: list[Cluster] = [(i,) for i in range(size)]
    taken = []
    for weight, group in groupby(ordered, lambda e: e.weight):
        level = list(group)
        while level := [e for e in level if cluster[e.a] is not cluster[e.b]]:
            left, right = sorted((cluster[level[0].a], cluster[level[0].b]))
            tied = any({cluster[e.a][0], cluster[e.b][0]} != {left[0], right[0]} for e in level)
            merge = Merge.at(left, right, surd(weight), tied)
            taken.append((level[0], merge))
            for i in (joined := merge.members):
                cluster[i] = joined
    if len(taken) < size - 1:
        raise InputError(f"The graph is not connected: it is in {size - len(taken)} pieces.")
    return taken


def _connected_partitions(size: int, links: list[Link], k: int) -> Iterator[list[int]]:
    """Labels for each way to join vertices along links into k pieces, each way once."""
    budget = Budget(_TIE_WORK)
    # A link is either followed, or its two pieces are kept apart for good.
    stack: list[tuple[list[int], int, int, list[Link]]] = [(list(range(size)), size, 0, [])]
    while stack:
        labels, pieces, start, apart = stack.pop()
        budget.spend(size)
        for place in range(start, len(links)):
            if pieces == k or pieces - k > len(links) - place:
                break
            budget.spend(1 + len(apart))
            a, b = (labels[end] for end in links[place])
            if a != b and not any({labels[i], labels[j]} == {a, b} for i, j in apart):
                stack.append((labels, pieces, place + 1, [*apart, links[place]]))
                budget.spend(size // 8)
                labels, pieces = [a if label == b else label for label in labels], pieces - 1
        if pieces == k:
            yield labels
