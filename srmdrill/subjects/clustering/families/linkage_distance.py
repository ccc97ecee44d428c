"""The distance between named clusters, under each of several linkages."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from string import ascii_uppercase

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_least
from srmdrill.subjects.clustering.common.random_data import (
    as_points,
    grouped,
    label_groups,
    unpatterned,
)
from srmdrill.subjects.clustering.common.slips import PAIRWISE_LINKAGES, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy import cluster_distance
from srmdrill.subjects.clustering.hierarchy.agglomerated import check_linkages, possible_heights
from srmdrill.subjects.clustering.hierarchy.cluster_distance import both_ends, stage_of
from srmdrill.subjects.clustering.hierarchy.hidden_number import (
    MISSING_ENTRY_MISTAKES,
    Gapped,
    entry_part,
    entry_working,
    gapped_matrix,
    known_entries,
    spans,
    with_whole_average,
)
from srmdrill.subjects.clustering.hierarchy.histories import pairwise_steps
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, linkage_distance
from srmdrill.subjects.clustering.kernel.points import Cluster, Point
from srmdrill.subjects.clustering.kernel.space import Metric
from srmdrill.subjects.clustering.working.display import plotted_data
from srmdrill.subjects.clustering.working.distances import (
    convention,
    distance_line,
    linkage_name,
    sentence,
)

_TITLE = "Distance between clusters"
MISTAKES = {
    **cluster_distance.MEASURING_MISTAKES,
    **shared("wrong-pair"),
    **MISSING_ENTRY_MISTAKES,
    "within-cluster": "used a pair of observations from the same cluster",
}
# (cluster sizes, features or 0 for a matrix, metric, linkages). Easy reads distances off and exam
# computes them. Hard must choose among three clusters or, on a matrix, work back from an average.
_FORMS: dict[kit.Difficulty, list[tuple[tuple[int, ...], int, Metric, tuple[Linkage, ...]]]] = {
    "easy": [
        ((3, 2), 1, "euclidean", ("complete", "single")),
        ((2, 2), 1, "euclidean", ("single", "complete", "average")),
        ((3, 2), 0, "euclidean", ("complete", "single")),
    ],
    "exam": [
        ((3, 2), 2, "euclidean", ("single", "complete")),
        ((3, 3), 2, "euclidean", ("complete", "single")),
        ((2, 2), 2, "euclidean", ("complete", "average")),
        ((3, 2), 2, "euclidean", ("single", "centroid")),
        ((3, 2), 2, "manhattan", ("complete", "average")),
    ],
    "hard": [
        ((2, 2, 1), 2, "euclidean", ("single", "average")),
        ((3, 2, 2), 2, "euclidean", ("complete", "centroid")),
        ((3, 2), 0, "euclidean", ("single", "complete")),
    ],
}


class Separated(Gapped, frozen=True, kw_only=True):
    """With `missing`, the question gives the average-linkage distance and asks for that entry."""

    clusters: tuple[tuple[str, ...], ...]
    linkages: tuple[Linkage, ...] = PAIRWISE_LINKAGES  # one part for each


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Separated | None:
    sizes, dimensions, metric, linkages = chance.form(_FORMS[difficulty])
    fields, missing = unpatterned(chance, sum(sizes), dimensions), []
    if dimensions:
        drawn = grouped(chance, sizes, dimensions, *((26, 4) if dimensions == 1 else (12, 2)))
        if drawn is None:
            return None
        fields["points"], clusters = drawn
    else:
        sides = chance.shuffled([0] * sizes[0] + [1] * sizes[1])
        clusters = label_groups(sides)
        fields["matrix"] = _tightened(chance, fields["matrix"], sides)
        if difficulty == "hard":
            a, b = (tuple(i for i, own in enumerate(sides) if own == side) for side in (0, 1))
            gap = sorted(map(chance.pick, (a, b)))
            fields["matrix"] = with_whole_average(fields["matrix"], gap, a, b)
            missing = [ascii_uppercase[i] for i in gap]
    given = Separated(
        clusters=clusters, linkages=linkages, metric=metric, missing=tuple(missing), **fields
    )
    data, positions = given.dataset(), given.clusters_of(clusters, "clusters")
    tables = [stage_of(data, linkage, positions) for linkage in linkages]
    if len(sizes) > 2 and tables[0].fused == tables[1].fused:
        return None  # the choice of linkage should matter
    return given if all(clear_least(stage.distances.values()) for stage in tables) else None


def _tightened(
    chance: kit.Chance, matrix: Sequence[Point], sides: Sequence[int]
) -> tuple[Point, ...]:
    """The same entries, with the small ones more often inside a cluster than across the two."""
    pull, rows = chance.uniform(0, 1.2), [[0] * len(sides) for _ in sides]
    pairs = list(combinations(range(len(sides)), 2))
    pairs.sort(key=lambda pair: chance.uniform() + pull * (sides[pair[0]] != sides[pair[1]]))
    for (i, j), entry in zip(pairs, sorted(matrix[i][j] for i, j in pairs), strict=True):
        rows[i][j] = rows[j][i] = int(entry)
    return as_points(rows)


def pose(given: Separated) -> kit.Problem:
    data, linkages = given.dataset(), given.linkages
    clusters = given.clusters_of(given.clusters, "clusters", complete=False)
    kit.require(len(clusters) >= 2, "clusters", "must hold at least two clusters")
    check_linkages(given, linkages, "linkages")
    opening = f"{given.setting} {cluster_distance.numbered(data, clusters)}".lstrip()
    if given.missing:
        return _backward(given, data, clusters, opening)

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        notes = (convention(x, is_exam=asked.is_exam) for x in _among(asked, linkages))
        yield sentence(opening + cluster_distance.metric_note(data) + "".join(notes))
        yield plotted_data(data, clusters)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        wanted = _among(asked, linkages)
        if set(wanted) & set(PAIRWISE_LINKAGES):
            yield from pairwise_steps(data) if len(clusters) > 2 else [_cross_step(data, *clusters)]
        yield from (cluster_distance.measure_step(data, linkage, clusters) for linkage in wanted)

    return kit.problem(_TITLE, stem, [_part(data, x, clusters) for x in linkages], working)


def _among(asked: kit.Asked, linkages: Sequence[Linkage]) -> list[Linkage]:
    return [linkage for linkage in linkages if f"{linkage}-distance" in asked]


def _part(data: Dataset, linkage: Linkage, clusters: Sequence[Cluster]) -> kit.Part:
    id, name = f"{linkage}-distance", linkage_name(linkage)
    if len(clusters) > 2:
        prompt = f"Under {name}, calculate the distance between the two closest clusters."
        stage = stage_of(data, linkage, clusters)
        slips = cluster_distance.measuring_slips(data, linkage)
        return cluster_distance.next_height_part(id, prompt, data, linkage, stage, slips)
    a, b = clusters
    # Between two clusters of points, complete linkage is itself the largest distance.
    unbounded = data.points and linkage == "complete"
    return kit.part(
        id,
        f"Calculate the distance between clusters 1 and 2 under {name}.",
        kit.Number(linkage_distance(data.space, linkage, a, b)),
        mistakes=lambda: [
            *cluster_distance.distance_mistakes(data, linkage, a, b),
            *_within(data, linkage, a, b),
            *(slip.at(a, b) for slip in cluster_distance.metric_slips(data, linkage)),
        ],
        possible=None if unbounded else possible_heights(data, linkage),
    )


def _within(data: Dataset, linkage: Linkage, a: Cluster, b: Cluster) -> Iterator[kit.Mistake]:
    """The same rule over every pair, including those inside one cluster."""
    lengths = {(i, j): data.space.distance(i, j) for i, j in combinations(sorted(a + b), 2)}
    advice = "Use only pairs with one observation from each cluster."
    if linkage == "average":
        why = f"is the mean of all {len(lengths)} distances, some within a cluster. {advice}"
        yield kit.number_mistake(
            "within-cluster", sum(lengths.values()) * Fraction(1, len(lengths)), why
        )
    elif linkage in ("single", "complete"):
        i, j = (min if linkage == "single" else max)(lengths, key=lengths.__getitem__)
        why = f"is between {both_ends(data, (i, j))}, which are in the same cluster. {advice}"
        yield kit.number_mistake("within-cluster", lengths[i, j], why)


def _cross_step(data: Dataset, a: Cluster, b: Cluster) -> kit.Step:
    a, b = sorted((a, b), key=len, reverse=True)  # a long table fits where a wide one may not
    rows: list[list[kit.Inline]] = [
        [data.labels[i], *(kit.maths("{{ d|shown }}", d=data.space.distance(i, j)) for j in b)]
        for i in a
    ]
    work: list[kit.Block] = (
        [kit.equations([distance_line(data, a[0], b[0])])] if data.points else []
    )
    work.append(kit.table(["", *(data.labels[j] for j in b)], rows))
    how = "Pair each observation in one cluster with each in the other. No other pair counts."
    return kit.step("List the distances across the clusters", how, *work)


def _backward(
    given: Separated, data: Dataset, clusters: Sequence[Cluster], opening: str
) -> kit.Problem:
    gap = given.gap()
    kit.require(len(clusters) == 2, "clusters", "must hold two clusters when an entry is `missing`")
    kit.require(
        "average" not in given.linkages, "linkages", "cannot ask for the average that is given"
    )
    a, b = clusters
    kit.require(spans(gap, a, b), "missing", "must name one observation from each cluster")
    known, entry = known_entries(data, gap, a, b), entry_part(data, gap, a, b)

    def later_part(linkage: Linkage) -> kit.Part:
        pick = min if linkage == "single" else max

        def follow(x: kit.Number) -> kit.Number:
            return kit.Number(pick([x.value, *known], key=kit.exact.as_float))

        return kit.replace(_part(data, linkage, clusters), follow=kit.Follow((entry.id,), follow))

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            "{{ opening }} Under average linkage they are {{ d|exact }} apart.{{ note }}",
            opening=opening,
            d=linkage_distance(data.space, "average", a, b),
            note=convention("average", is_exam=asked.is_exam),
        )
        yield gapped_matrix(data, gap)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        how = kit.prose("Write the average over all pairs with $x$ in it, and solve.")
        work = entry_working(data, gap, a, b)
        yield kit.step("Find the missing dissimilarity", how, work, gives_answer=True)
        yield from (
            cluster_distance.measure_step(data, x, clusters) for x in _among(asked, given.linkages)
        )

    return kit.problem(_TITLE, stem, [entry, *map(later_part, given.linkages)], working, exam=entry)


FAMILY = kit.Family(
    name="linkage-distance",
    summary="Single, complete, average and centroid distances between clusters",
    given=Separated,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Single linkage": r"d(A, B) = \min_{a \in A, b \in B} d(a, b)",
        "Complete linkage": r"d(A, B) = \max_{a \in A, b \in B} d(a, b)",
        "Average linkage": r"d(A, B) = \frac{1}{n_A n_B} \sum_{a \in A} \sum_{b \in B} d(a, b)",
        "Centroid linkage": r"d(A, B) = \lVert \bar x_A - \bar x_B \rVert",
    },
    in_syllabus=lambda given: "ward" not in given.linkages,
)
