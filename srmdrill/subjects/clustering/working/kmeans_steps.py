"""Centroids, sums of squares and Lloyd's algorithm, written out."""

from collections.abc import Iterator, Sequence
from typing import Any

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.lloyd import Round, Run
from srmdrill.subjects.clustering.kernel.points import Cluster, Point, mean, members, sum_of_squares
from srmdrill.subjects.clustering.working.distances import squares

WCSS_RULE = (
    "The within-cluster sum of squares (WCSS) adds each observation's squared Euclidean distance "
    "from the centroid of its cluster."
)
LLOYD_RULE = (
    "Each iteration of k-means finds all of the centroids, and then moves every observation to "
    "the nearest one by Euclidean distance."
)


def wcss_rule(asked: kit.Asked) -> str:
    return "" if asked.is_exam else WCSS_RULE


def centroid_symbol(cluster: int) -> kit.Node:
    """x̄₁ for the cluster at position 0."""
    return kit.maths(r"\bar x_{{ n }}", n=cluster + 1)


def centroid_line(name: kit.Node, points: Sequence[Point]) -> kit.Node:
    """x̄₁ = ((1 + 0 + 6)/3, (3 + 4 + 2)/3) = (7/3, 3)."""
    center = mean(points)
    if len(points) == 1:
        return kit.maths("{{ name }} = {{ center|point }}", name=name, center=center)
    columns = zip(*points, strict=True)
    means = [kit.maths(r"\frac{{ xs|sum }}{{ n }}", xs=xs, n=len(points)) for xs in columns]
    if len(center) == 1:
        return sum_line(name, means, center[0])
    return kit.maths(
        "{{ name }} = {{ means|point }} = {{ at|point }}", name=name, means=means, at=center
    )


def centroid_lines(data: Dataset, clusters: Sequence[Cluster]) -> kit.Block:
    return kit.equations(
        centroid_line(centroid_symbol(index), data.points_of(cluster))
        for index, cluster in enumerate(clusters)
        if cluster
    )


def centroids_step(
    data: Dataset,
    clusters: Sequence[Cluster],
    *after: kit.Block,
    asked: bool = False,
    title: str = "Find the centroids",
) -> kit.Step:
    how = "A centroid is the mean of its cluster, taken one feature at a time."
    return kit.step(title, how, centroid_lines(data, clusters), *after, gives_answer=asked)


def squares_line(name: kit.Node, points: Sequence[Point]) -> kit.Node:
    """SS₁ = (0 − 1)² + (1 − 1)² + (2 − 1)² = 2. In the plane, the differences are worked out."""
    center = mean(points)
    if len(points) == 1:
        return sum_line(name, [0])
    if len(center) == 1:
        terms = [squares(point, center) for point in points]
    else:
        gaps = [a - b for point in points for a, b in zip(point, center, strict=True)]
        terms = [kit.maths("{{ gaps|squared|sum }}", gaps=gaps)]
    return sum_line(name, terms, sum_of_squares(points))


def sum_line(name: kit.Node, terms: Sequence[Any], total: kit.Real | None = None) -> kit.Node:
    """WCSS = 2 + 35/2 = 19.5. Terms that are formulas, not numbers, need their `total`."""
    if total is None and len(terms) == 1:
        return kit.maths("{{ name }} {{ total|equals }}", name=name, total=terms[0])
    total = kit.exact.total(terms) if total is None else total
    return kit.maths(
        "{{ name }} = {{ xs|sum }} {{ total|equals }}", name=name, xs=terms, total=total
    )


def wcss_steps(
    data: Dataset, clusters: Sequence[Cluster], *, asked: bool = True
) -> Iterator[kit.Step]:
    """Each cluster's sum of squares about its centroid, and then their total."""
    groups = {n: data.points_of(cluster) for n, cluster in enumerate(clusters, 1) if cluster}
    lines = kit.equations(
        squares_line(kit.maths("SS_{{ n }}", n=n), xs) for n, xs in groups.items()
    )
    how = "In each cluster, subtract the centroid from every observation, square, and add."
    yield kit.step("Find each cluster's sum of squares", how, lines, gives_answer=asked)
    if len(groups) > 1:
        line = sum_line(kit.maths("WCSS"), list(map(sum_of_squares, groups.values())))
        how = "The WCSS is the total over all clusters. Nothing is divided by a cluster's size."
        yield kit.step("Add the clusters", how, kit.equations([line]), gives_answer=asked)


def lloyd_steps(
    data: Dataset, run: Run, start: Sequence[int] | None, *, asked: bool = True
) -> Iterator[kit.Step]:
    """Each iteration of a run from the assignment `start`, or from given centers if None.

    `asked` says that the run's last assignment and centroids are the answer.
    """
    before = start
    for number, round_ in enumerate(run.rounds, 1):
        prefix = f"Iteration {number}: " if len(run.rounds) > 1 else ""
        if before is not None:
            clusters = members(before, len(round_.centers))
            final = asked and tuple(before) == run.assignment
            title = (prefix + "find the centroids").capitalize()
            yield centroids_step(data, clusters, asked=final, title=title)
        yield kit.step(
            (prefix + "assign the observations").capitalize(),
            "Keep the centroids fixed, and give each observation to the nearest. Squared "
            "distances rank the same way as distances, so no roots are needed.",
            *_reassignment(data, round_, before, example=number == 1),
            gives_answer=asked and round_.assignment == run.assignment,
        )
        before = round_.assignment


def _reassignment(
    data: Dataset, round_: Round, before: Sequence[int] | None, *, example: bool
) -> Iterator[kit.Block]:
    k = len(round_.centers)
    if example and not data.standardized:
        yield kit.prose(
            "From {{ label }} to centroid 1, the squared distance is ${{ terms }} {{ d|equals }}$.",
            label=data.labels[0],
            terms=squares(data.points[0], round_.centers[0]),
            d=round_.distances[0][0],
        )
    rows: list[list[kit.Inline]] = [
        [f"To centroid {index + 1}", *(kit.say(row[index]) for row in round_.distances)]
        for index in range(k)
    ]
    rows.append(["Nearest", *(str(own + 1) for own in round_.assignment)])
    nearest = [(own, row + 1) for row, own in enumerate(round_.assignment)]
    yield kit.table(["Squared distance", *data.labels], rows, marked=nearest)
    clusters = members(round_.assignment, k)
    outcome = "The clusters are " + kit.listed(
        data.partition([cluster]).text if cluster else "an empty one" for cluster in clusters
    )
    if before is not None:
        pairs = zip(data.labels, before, round_.assignment, strict=True)
        moves = [f"{label} moves to cluster {new + 1}" for label, old, new in pairs if old != new]
        news = kit.listed(moves) if moves else "No observation moves, so k-means has converged"
        outcome = f"{news}. {outcome}"
    tie = " An observation is equally near two centroids, and may go to either." * round_.tied
    yield kit.prose("{{ outcome }}.{{ tie }}", outcome=outcome, tie=tie)
