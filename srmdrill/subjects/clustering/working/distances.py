"""Distances between observations and between clusters, written out."""

from collections.abc import Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.kernel.points import Cluster, mean
from srmdrill.subjects.clustering.kernel.space import Distance, Metric
from srmdrill.subjects.clustering.working.display import pair_table

# Each completes "<Name> linkage takes …".
MEASURES: dict[Linkage, str] = {
    "single": "the distance between the nearest pair, one from each cluster",
    "complete": "the distance between the farthest pair, one from each cluster",
    "average": "the mean of the distances over all pairs, one from each cluster",
    "centroid": "the distance, not squared, between the two clusters' centroids",
    "ward": "the increase in the within-cluster sum of squares that the merge causes",
}
METRIC_METHODS = {
    "euclidean": "Square the difference in each feature, add, and take the square root.",
    "manhattan": "Add the absolute differences in the features.",
    "correlation": "Take 1 − r, where r is the correlation between two observations' profiles.",
}
_MOST_TERMS = 9


def sentence(text: str) -> kit.Paragraph:
    """Plain text as a block. An empty setting leaves no space before it."""
    return kit.Paragraph((text.strip(),))


def linkage_name(linkage: Linkage) -> str:
    return "Ward linkage" if linkage == "ward" else f"{linkage} linkage"


def rule(linkage: Linkage) -> str:
    """The definition, as a sentence."""
    return f"{linkage_name(linkage).capitalize()} takes {MEASURES[linkage]}."


def metric_name(metric: Metric) -> str:
    return "correlation distance" if metric == "correlation" else f"{metric.capitalize()} distance"


def method(data: Dataset, linkage: Linkage) -> str:
    """Such as "complete linkage and Euclidean distance"."""
    if not data.points:
        return linkage_name(linkage)
    return f"{linkage_name(linkage)} and {metric_name(data.metric)}"


def convention(linkage: Linkage, *, is_exam: bool = False) -> str:
    """The definition, after a space. An exam gives it only where texts differ."""
    known = ("single", "complete", "average") if is_exam else ("single", "complete")
    return "" if linkage in known else f" {rule(linkage)}"


def _differences(first: Sequence[kit.Real], second: Sequence[kit.Real]) -> list[kit.Node]:
    return [kit.maths("{{ a }} - {{ b }}", a=a, b=b) for a, b in zip(first, second, strict=True)]


def squares(first: Sequence[kit.Real], second: Sequence[kit.Real]) -> kit.Node:
    """(7 − 3)² + (1 − 2)²."""
    return kit.maths("{{ gaps|squared|sum }}", gaps=_differences(first, second))


def gaps(first: Sequence[kit.Real], second: Sequence[kit.Real]) -> kit.Node:
    """|7 − 3| + |1 − 2|."""
    sizes = [kit.maths(r"\lvert {{ gap }} \rvert", gap=gap) for gap in _differences(first, second)]
    return kit.maths("{{ sizes|sum }}", sizes=sizes)


def length(first: Sequence[kit.Real], second: Sequence[kit.Real]) -> kit.Node:
    """The Euclidean distance between two places, before it is worked out."""
    if len(first) == 1:
        return gaps(first, second)
    return kit.maths(r"\sqrt{{ squares }}", squares=squares(first, second))


def size_weight(a: Cluster, b: Cluster) -> kit.Node:
    """What Ward linkage multiplies the squared distance between the centroids by."""
    return kit.maths(r"\frac{ {{ a }} \times {{ b }} }{ {{ a }} + {{ b }} }", a=len(a), b=len(b))


def distance_line(data: Dataset, i: int, j: int) -> kit.Node:
    """d(A, B) = √((7 − 3)² + (1 − 2)²) = √17 ≈ 4.12."""
    name, value = data.d((i,), (j,)), data.space.distance(i, j)
    if not data.points or data.standardized or data.metric == "correlation":
        return _line(name, None, value)
    formula = gaps if data.metric == "manhattan" else length
    return _line(name, formula(data.points[i], data.points[j]), value)


def distances_step(data: Dataset) -> kit.Step:
    """Every distance between two points: one written out, and then the table."""
    # The exact forms crowd a wider table off the page.
    write = _shown if data.size <= 7 and not data.standardized else kit.say
    work: tuple[kit.Block, ...] = (
        kit.equations([distance_line(data, 0, 1)]),
        pair_table(data, lambda i, j: write(data.space.distance(i, j))),
    )
    on_line = len(data.features) == 1
    how = "On a line it is the absolute difference." if on_line else METRIC_METHODS[data.metric]
    return kit.step("Find the distance between each pair", how, *work)


def linkage_line(
    data: Dataset, linkage: Linkage, a: Cluster, b: Cluster, value: Distance
) -> kit.Node:
    """d({A, B}, C) = max(√10, √17) = √17 ≈ 4.12, where `value` is that linkage distance."""
    name = data.d(a, b)
    if linkage in ("centroid", "ward"):
        return _line(name, _by_centroids(data, linkage, a, b), value)
    cross = [data.space.distance(i, j) for i in a for j in b]
    if not 1 < len(cross) <= _MOST_TERMS:
        return _line(name, None, value)
    brief = all(map(kit.is_brief, cross))
    if linkage == "average":
        return mean_line(name, cross, value, in_full=brief and len(cross) <= 4)
    pick = "min" if linkage == "single" else "max"
    formula = kit.maths("{{ pick }}({{ cross }})", pick=pick, cross=cross)
    return _line(name, formula, value, is_exact=brief)


def mean_line(
    name: kit.Node | str, terms: Sequence[Distance], value: Distance, *, in_full: bool = False
) -> kit.Node:
    """Average = (4 + 7)/2 = 5.5. Roots are written as decimals, unless `in_full`."""
    written = terms if in_full else [kit.maths("{{ x|rounded }}", x=term) for term in terms]
    formula = kit.maths(r"\frac{{ terms|sum }}{{ n }}", terms=written, n=len(terms))
    is_exact = in_full or all(kit.exact.exact_places(term) is not None for term in terms)
    # Once a sum of roots has been written out, its decimal is all that is left to say.
    return _line(name, formula, value, is_exact=is_exact, rounded=len(value.terms) > 1)


def _by_centroids(data: Dataset, linkage: Linkage, a: Cluster, b: Cluster) -> kit.Node | None:
    if data.standardized:
        return None
    first, second = mean(data.points_of(a)), mean(data.points_of(b))
    if linkage == "centroid":
        return length(first, second)
    spread = squares(first, second)
    spread = kit.maths("[{{ spread }}]", spread=spread) if len(first) > 1 else spread
    return kit.maths(r"{{ weight }} \times {{ spread }}", weight=size_weight(a, b), spread=spread)


def _line(
    name: kit.Node | str,
    formula: kit.Node | None,
    value: Distance,
    *,
    is_exact: bool = True,
    rounded: bool = False,
) -> kit.Node:
    work = "" if formula is None else "= {{ f }} " if is_exact else "≈ {{ f }} "
    end = "≈ {{ value|rounded }}" if rounded else "{{ value|equals }}"
    return kit.maths("{{ name }} " + work + end, name=name, f=formula, value=value)


def _shown(value: Distance) -> kit.Node:
    return kit.maths("{{ value|shown }}", value=value)
