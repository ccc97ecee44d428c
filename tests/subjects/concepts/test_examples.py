"""Each example settles its statement, by an independent calculation, and is shown as calculated."""

import re

import msgspec
import numpy as np
import pytest

from srmdrill.document.figures import Figure
from srmdrill.render.text import Screen, blocks_text
from srmdrill.subjects.clustering.examples import Example, demonstrate
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.lloyd import lloyd
from srmdrill.subjects.clustering.kernel.optimum import optimal
from srmdrill.subjects.concepts.bank import statements
from tests.subjects.concepts import oracle as o

EXAMPLES = {
    each.id: msgspec.convert(each.example, Example)
    for each in statements("clustering").values()
    if each.example
}
A, B, C, D, E, F = range(6)


class Facts:
    """An example's results, in the order in which it shows them."""

    def __init__(self, example):
        self.x = x = o.array(example.points)
        self.data = [x]
        self.data += [o.array(example.changed)] if example.changed else []
        self.data += [o.standardized(x)] if example.standardize else []
        self.d = o.distances(x)
        self.groups = [o.clusters(numbers) for numbers in example.groups]
        cases = [(each, method) for each in self.data for method in example.methods]
        if example.show == "runs":
            self.runs = [o.run(x, start) for start in example.groups]
            self.ends = [history[-1] for history in self.runs]
            self.wcss = [o.wcss(x, end) for end in self.ends]
        elif example.show == "partition":
            self.centers = [o.centroids(x, groups) for groups in self.groups]
            self.squares = [o.squares(each, groups) for each in self.data for groups in self.groups]
            self.wcss = [sum(each) for each in self.squares]
        elif example.show == "linkages":
            self.links = [o.linkages(x, numbers) for numbers in example.groups]
        elif example.show == "each-k":
            self.cuts = [o.cut(x, "k-means", k) for k in range(1, min(len(x), 5) + 1)]
            self.wcss = [o.wcss(x, groups) for groups in self.cuts]
        elif example.show == "cuts":
            self.cuts = [o.cut(each, method, example.k) for each, method in cases]
            self.wcss = [o.wcss(each, cut) for (each, _), cut in zip(cases, self.cuts, strict=True)]
        elif example.show == "trees":
            self.trees, self.heights = zip(*(o.merges(*case) for case in cases), strict=True)
        else:
            self.tables = [o.distances(each, m) for each in self.data for m in example.metrics]


def regrouped(f):
    """The observations common to both versions are grouped differently."""
    size = min(map(len, f.data))
    first, second = ({pair for pair in o.together(cut) if pair[1] < size} for cut in f.cuts)
    return first != second


def pooled_by_outlier(f):
    return f.cuts == [[(A, B), (C, D)], [(A, B, C, D), (E,)]]


def first_is_worse(f):
    return f.wcss[0] > f.wcss[1]


def trees_differ(f):
    return f.trees[0][0] == f.trees[1][0] and f.trees[0][1] != f.trees[1][1]


def inverts(f):
    return f.heights[0][1] < f.heights[0][0]


def falls_past_two(f):
    return (np.diff(f.wcss) < 0).all() and len(f.wcss) == len(f.x) and f.wcss[1] < f.wcss[0] / 10


def apart(groups, a, b):
    return (a, b) not in o.together(groups)


SETTLED_BY = {
    "labels-are-ordered": lambda f: np.diff(o.centroids(f.x, f.ends[0])[[0, 2, 1], 0]).min() > 0,
    "centroid-is-observation": lambda f: o.cdist(f.centers[0], f.x).min() > 0,
    "equal-sizes": lambda f: sorted(map(len, f.cuts[0])) == [2, 4],
    "larger-cluster-more-variation": lambda f: (
        len(f.groups[0][0]) > len(f.groups[0][1]) and f.squares[0][0] < f.squares[0][1]
    ),
    "splits-dispersed-group": lambda f: f.cuts[0][0] == (A, B, C, D),
    "grand-mean-of-centroids": lambda f: f.centers[0].mean() != f.x.mean() == f.centers[1][0, 0],
    "cuts-widest-gap": regrouped,
    "doubling-doubles": lambda f: (f.data[1] == 2 * f.x).all() and f.wcss[1] == 4 * f.wcss[0] > 0,
    "closest-pair-together": lambda f: (
        f.d[C, D] < sorted(o.pdist(f.x))[1] and apart(f.cuts[0], C, D)
    ),
    "assign-by-neighbor": lambda f: (
        (o.nearest(f.x, D), o.nearest(f.x, E)) == (E, D) and apart(f.ends[0], D, E)
    ),
    "each-cluster-falls": lambda f: (
        o.run(f.x, EXAMPLES["each-cluster-falls"].groups[0])[1] == f.groups[1]
        and f.squares[1][0] > f.squares[0][0]
    ),
    "reaches-global": first_is_worse,
    "starts-differ": lambda f: sorted(f.ends[0]) != sorted(f.ends[1]),
    "keep-fastest": lambda f: len(f.runs[0]) < len(f.runs[1]) and first_is_worse(f),
    "stable-means-no-better-move": lambda f: (
        f.ends == [[(A, B), (C,)], [(A,), (B, C)]] and first_is_worse(f)
    ),
    "can-return": lambda f: [D in each[0] for each in f.runs[0]] == [True, False, True],
    "one-pass-enough": lambda f: len(f.runs[0]) > 2,
    "choose-k-by-minimum": falls_past_two,
    "wcss-u-shaped": falls_past_two,
    "larger-k-run-worse": lambda f: [*map(len, f.ends)] == [3, 4] and f.wcss[1] > f.wcss[0],
    "kmeans-nested": lambda f: (C, D) in f.cuts[2] and apart(f.cuts[1], C, D),
    "k-at-most-p": lambda f: len(f.cuts[0]) == 3 > f.x.shape[1],
    "fuses-most-dissimilar": lambda f: f.heights[0][0] == o.pdist(f.x).min() < f.d.max(),
    "second-fusion-same": trees_differ,
    "linkage-only-heights": lambda f: set(f.trees[0]) != set(f.trees[1]),
    "average-of-averages": lambda f: (
        f.links[2]["average"] != (f.links[0]["average"] + f.links[1]["average"]) / 2
    ),
    "cut-minimizes-wcss": first_is_worse,
    "height-is-size": lambda f: f.trees[0].index((D, E)) > f.trees[0].index((A, B, C)),
    "adjacent-leaves-similar": lambda f: (
        set(f.trees[0][:2]) == {(A, B), (C, D)} and f.d[B, C] == f.d.max()
    ),
    "fusions-above-count": lambda f: len(f.cuts[0]) == 4 == len(f.x) - 1,
    "height-is-pair-distance": lambda f: f.trees[0][0] == (A, B) and f.heights[0][1] > f.d[B, C],
    "single-cut-bounds": lambda f: f.heights[0][-1] == 5 < f.d[A, D],
    "complete-cut-separates": lambda f: (
        f.trees[0][:2] == [(A, B), (C, D)] and f.d[B, C] < 5 < f.heights[0][2]
    ),
    "single-top-is-diameter": lambda f: f.heights[0][-1] < f.d[A, D],
    "tree-recovers-distances": lambda f: (
        (f.trees[0], f.heights[0]) == (f.trees[1], f.heights[1])
        and f.d[A, C] != o.distances(f.data[1])[A, C]
    ),
    "complete-definition": lambda f: f.links[0]["complete"] == f.d[A, D] < f.d[:2, 2:].sum(),
    "average-is-centroid": lambda f: f.links[0]["average"] > f.links[0]["centroid"],
    "average-bounds-pairs": lambda f: f.links[0]["average"] == 5 < f.links[0]["complete"],
    "centroid-between": lambda f: f.links[0]["centroid"] < f.links[0]["single"],
    "single-chains": lambda f: (
        [*map(len, f.trees[0])] == [2, 3, 4, 5, 6] != [*map(len, f.trees[1])]
    ),
    "complete-always-balanced": lambda f: len(f.trees[0][-2]) == len(f.x) - 1 > 2,
    "bridge-joins": lambda f: f.heights[1][-1] < f.heights[0][-1] / 2,
    "complete-splits-long": lambda f: (A, B, C, D, E) in f.cuts[0] and apart(f.cuts[1], A, E),
    "centroid-inverts": inverts,
    "heights-always-rise": inverts,
    "centroid-midpoint": lambda f: f.centers[1][0, 0] < f.centers[0].mean(),
    "ward-is-optimal": first_is_worse,
    "ward-nearest-centroids": trees_differ,
    "large-units-dominate": lambda f: (
        o.nearest(f.x[:, :1], A) == o.nearest(f.x, A) != o.nearest(f.data[1], A)
    ),
    "units-do-not-matter": lambda f: (f.data[1] == f.x * [12, 1]).all() and regrouped(f),
    "trees-ignore-scale": regrouped,
    "duplicate-feature": lambda f: (f.data[1] == f.x[:, [0, 1, 0]]).all() and regrouped(f),
    "noise-feature-ignored": lambda f: (f.data[1][:, :1] == f.x).all() and regrouped(f),
    "codes-are-coordinates": lambda f: (
        sorted(f.data[1][:, 0]) == sorted(f.x[:, 0])
        and (f.data[1][:, 1] == f.x[:, 1]).all()
        and regrouped(f)
    ),
    "correlation-is-shape": lambda f: (
        f.d[A, C] < f.d[A, B] and f.tables[1][A, B] < 0.05 and f.tables[1][A, C] > 1.9
    ),
    "correlation-zero-identical": lambda f: f.tables[1][A, B] < 1e-9 and (f.x[A] != f.x[B]).all(),
    "negative-correlation-close": lambda f: np.allclose(f.tables[0][A], [0, 2, 0]),
    "manhattan-same-neighbor": lambda f: (
        (o.nearest(f.x, A), o.nearest(f.x, A, "manhattan")) == (B, C)
    ),
    "centroid-resists": lambda f: f.centers[0][0, 0] > f.x[:3].max(),
    "outlier-takes-cluster": pooled_by_outlier,
    "outlier-always-alone": lambda f: abs(f.x - f.x.mean()).argmax() == F and (F,) not in f.cuts[0],
    "outlier-fuses-early": lambda f: f.trees[0][-2] == (A, B, C, D),
    "single-immune": pooled_by_outlier,
    "deletion-regroups": lambda f: (f.data[1] == f.x[:E]).all() and regrouped(f),
    "deterministic-is-stable": lambda f: (
        (f.data[1][B:] == f.x[B:]).all() and f.cuts == [[(A, B), (C, D)], [(A, B, C), (D,)]]
    ),
    "low-wcss-after-rescaling": lambda f: (f.x == 10 * f.data[1]).all() and first_is_worse(f),
    "divisive-mirrors": regrouped,
    "splinter-one-only": lambda f: min(map(len, f.cuts[0])) > 1,
}


def has_figure(blocks):
    return any(isinstance(b, Figure) or has_figure(getattr(b, "blocks", ())) for b in blocks)


def test_every_example_has_a_check():
    assert SETTLED_BY.keys() == EXAMPLES.keys()


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_settles_its_statement(name):
    assert SETTLED_BY[name](Facts(EXAMPLES[name]))


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_keeps_to_the_conventions(name):
    example = EXAMPLES[name]
    assert not re.search(r"\d", example.note)
    for _, data in example.versions():
        assert len(set(data.points)) == data.size
        for method in set(example.methods) - {"k-means", "divisive"}:
            assert not agglomerate(data.space, method).tied
        if "k-means" in example.methods:
            assert len(optimal(data.points, example.k).found) == 1
        for start in example.groups if example.show == "runs" else ():
            run = lloyd(data.points, assignment=[number - 1 for number in start])
            assert not run.tied and not run.emptied


@pytest.mark.parametrize("name", EXAMPLES)
def test_page_shows_a_figure_and_the_independent_results(name):
    example, facts = EXAMPLES[name], Facts(EXAMPLES[name])
    blocks = list(demonstrate(example, "Example."))
    assert has_figure(blocks)
    text = blocks_text(blocks, Screen(200, True, False))
    printed = np.array([float(number) for number in re.findall(r"\d+\.?\d*", text)])
    match example.show:
        case "trees":
            numbers = np.concatenate(facts.heights)
        case "linkages":
            numbers = [value for each in facts.links for value in each.values()]
        case "distances":
            numbers = np.ravel(facts.tables)[np.ravel(facts.tables) > 0]
        case _:
            numbers = facts.wcss if example.show != "cuts" or "k-means" in example.methods else []
    for number in numbers:
        assert abs(printed - number).min() < 0.00501
    for cut in getattr(facts, "cuts", []):
        for cluster in cut:
            assert "{" + ", ".join("ABCDEFGHIJ"[row] for row in cluster) + "}" in text
