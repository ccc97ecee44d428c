"""Values on a line, where the best k-means clusters are runs of neighbors."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_least
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.optimum import optimal
from srmdrill.subjects.clustering.kernel.points import (
    Cluster,
    Lattice,
    Point,
    Weights,
    mean,
    sum_of_squares,
    wcss,
)
from srmdrill.subjects.clustering.kmeans.sums import (
    WCSS,
    WCSS_MISTAKES,
    wcss_mistakes,
    wcss_of_partition,
)
from srmdrill.subjects.clustering.working.display import plot
from srmdrill.subjects.clustering.working.kmeans_steps import centroid_lines, squares_line, sum_line

Split: TypeAlias = tuple[Cluster, ...]  # from the lowest values to the highest
Rival: TypeAlias = tuple[str, Split, str]  # a mistake's code, its split, and what that split does

SPLIT_MISTAKES = WCSS_MISTAKES | {"widest-gap": "cut at the widest gap without comparing WCSS"}
LINE_RULE = "On a line, the best clusters hold neighboring values, so sort and try every cut."
SHORTCUT = r"\sum x^2 - \frac{(\sum x)^2}{n}"
_MARGIN = 0.25  # over 0.03, since the rounding of several terms adds up


def require_line(points: Sequence[Point], k: int) -> None:
    kit.require(len(points[0]) == 1, "points", "must have one value each")
    kit.require(len(set(points)) > k, "points", f"must hold more than {k} different values")


def ascending(points: Sequence[Point]) -> list[int]:
    return sorted(range(len(points)), key=points.__getitem__)


def cut(order: Sequence[int], places: Iterable[int]) -> Split:
    """The split that has so many of the ordered rows below each cut."""
    edges = pairwise([0, *sorted(places), len(order)])
    return tuple(tuple(sorted(order[start:end])) for start, end in edges)


def split_costs(points: Sequence[Point], k: int, weights: Weights = None) -> dict[Split, Fraction]:
    """Every split into k runs with its WCSS, from the lowest cuts upward."""
    order, squares = ascending(points), Lattice.of(points, weights).sum_of_squares
    splits = (cut(order, places) for places in combinations(range(1, len(order)), k - 1))
    return {split: sum(map(squares, split), Fraction(0)) for split in splits}


def clear_best(points: Sequence[Point], k: int) -> Split | None:
    """The best split, unless another comes close."""
    costs = split_costs(points, k)
    return min(costs, key=costs.__getitem__) if clear_least(costs.values(), _MARGIN) else None


def best_splits(points: Sequence[Point], k: int) -> list[Split]:
    found = optimal(points, k).found
    return [tuple(sorted(each, key=lambda cluster: points[cluster[0]])) for each in found]


def widest_gaps(points: Sequence[Point], k: int) -> Split:
    order = ascending(points)
    gaps = {n: points[b][0] - points[a][0] for n, (a, b) in enumerate(pairwise(order), 1)}
    return cut(order, sorted(gaps, key=gaps.__getitem__)[1 - k :])


def widest_gap_rival(points: Sequence[Point], k: int) -> Rival:
    return "widest-gap", widest_gaps(points, k), f"cuts at the widest gap{'s' * (k > 2)}"


def values_text(data: Dataset, split: Split) -> str:
    """{0, 1}, {2, 8}."""
    runs = (sorted(data.points_of(cluster)) for cluster in split)
    return ", ".join("{" + ", ".join(kit.say(value) for (value,) in run) + "}" for run in runs)


def split_parts(
    data: Dataset, best: Sequence[Split], rivals: Sequence[Rival], slips: Iterable[kit.Mistake] = ()
) -> tuple[kit.Part, kit.Part]:
    """The best split and its WCSS. `slips` are for the WCSS."""
    least, k = wcss(data.points, best[0]), len(best[0])
    better = f"{values_text(data, best[0])} has only {kit.say(least)}."
    partitions, numbers = [], []
    for code, split, does in rivals:
        cost, text = wcss(data.points, split), values_text(data, split)
        why = f"The split {text} {does}. Its WCSS is {kit.say(cost)}, while {better}"
        partitions.append(kit.Mistake(code, data.partition(split), why))
        why = f"is the WCSS of {text}, which {does}. Compare the other cuts: {better}"
        numbers.append(kit.number_mistake(code, cost, why))
    return (
        kit.part(
            "clusters",
            f"Find the {k} clusters with the least WCSS. Name the observations by their labels.",
            data.partition(best[0]),
            also=map(data.partition, best),
            mistakes=partitions,
        ),
        kit.part(
            "least-wcss",
            f"Calculate the least possible {WCSS} for {k} clusters of all the data.",
            kit.Number(least),
            mistakes=lambda: [*numbers, *slips, *wcss_mistakes(data, best[0])],
            follow=wcss_of_partition(data, "clusters"),
            possible=kit.POSITIVE,
        ),
    )


def costs_table(data: Dataset, k: int) -> kit.Table:
    costs = split_costs(data.points, k)
    least = min(costs.values())
    rows: list[list[kit.Inline]] = [
        [
            values_text(data, split),
            kit.maths("{{ xs|sum }}", xs=[sum_of_squares(data.points_of(run)) for run in split]),
            kit.maths("{{ cost|shown }}", cost=cost),
        ]
        for split, cost in costs.items()
    ]
    marked = [(row, 2) for row, cost in enumerate(costs.values()) if cost == least]
    return kit.table(["Split", "Sums of squares", "WCSS"], rows, marked=marked)


def split_steps(data: Dataset, best: Sequence[Split], lesson: str) -> Iterator[kit.Step]:
    """Sort, try every cut, and work the best one in full."""
    order, split = ascending(data.points), best[0]
    values = ", ".join(f"{data.labels[row]} = {kit.say(data.points[row][0])}" for row in order)
    yield kit.step("Sort the values", LINE_RULE, kit.prose("{{ values }}.", values=values))
    how = kit.prose(
        "The sum of squares of $n$ values about their mean is ${{ it }}$.", it=kit.maths(SHORTCUT)
    )
    yield kit.step("Try every cut", how, costs_table(data, len(split)), gives_answer=True)

    runs = [sorted(data.points_of(cluster)) for cluster in split]
    lines = [squares_line(kit.maths("SS_{{ n }}", n=n), run) for n, run in enumerate(runs, 1)]
    cuts = [float(low[-1][0] + high[0][0]) / 2 for low, high in pairwise(runs)]
    answers = kit.listed((data.partition(each).text for each in best), "or, equally good,")
    yield kit.step(
        "Keep the best split",
        "Take the split with the least WCSS, and check it from its centroids.",
        kit.prose("The best clusters are {{ answers }}. {{ why }}", answers=answers, why=lesson),
        plot(data, split, centers=list(map(mean, runs)), cuts=cuts),
        centroid_lines(data, split),
        kit.equations([*lines, sum_line(kit.maths("WCSS"), list(map(sum_of_squares, runs)))]),
        gives_answer=True,
    )
