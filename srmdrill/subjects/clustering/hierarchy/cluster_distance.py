"""The distance between two clusters, the ways to get it wrong, and the merge that it decides."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import (
    METRIC_MISTAKES,
    OTHER_LINKAGE,
    PAIRWISE_LINKAGES,
    shared,
)
from srmdrill.subjects.clustering.dataset import Dataset, say_point
from srmdrill.subjects.clustering.hierarchy.agglomerated import possible_heights
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage, linkage_distance
from srmdrill.subjects.clustering.kernel.points import Cluster, manhattan, mean
from srmdrill.subjects.clustering.kernel.rules import extreme_pair
from srmdrill.subjects.clustering.kernel.space import Metric, Space
from srmdrill.subjects.clustering.working.distances import (
    METRIC_METHODS,
    linkage_line,
    linkage_name,
    metric_name,
    rule,
)
from srmdrill.subjects.clustering.working.kmeans_steps import centroid_lines
from srmdrill.subjects.clustering.working.merging import fusion
from srmdrill.subjects.clustering.working.stages import Pair, Stage, stages, union

MEASURING_MISTAKES = OTHER_LINKAGE | METRIC_MISTAKES | shared("sum-for-mean")


class WrongMeasure(kit.Struct, frozen=True):
    """A wrong way to measure between two clusters."""

    code: str
    measure: Callable[[Cluster, Cluster], kit.Real]
    why: Callable[[Cluster, Cluster], str]  # completes a sentence that the wrong distance opens

    def at(self, a: Cluster, b: Cluster) -> kit.Mistake:
        return kit.number_mistake(self.code, self.measure(a, b), self.why(a, b))

    def closest(self, stage: Stage) -> Pair:
        return min(stage.distances, key=lambda pair: kit.exact.as_float(self.measure(*pair)))


def partition_mistake(code: str, wrong: kit.Partition, why: str) -> kit.Mistake:
    return kit.Mistake(code, wrong, f"The answer {wrong.text} {why}")


def metric_note(data: Dataset) -> str:
    """After a space, the sentence that names the metric, where there is a choice of one."""
    return f" Use {metric_name(data.metric)}." if len(data.features) > 1 else ""


def numbered(data: Dataset, clusters: Sequence[Cluster]) -> str:
    """Cluster 1 is {A, B} and cluster 2 is C."""
    text = kit.listed(f"cluster {n} is {data.name(each)}" for n, each in enumerate(clusters, 1))
    return f"C{text[1:]}."


def both(data: Dataset, pair: Iterable[Cluster]) -> str:
    return kit.listed(map(data.name, pair))


def both_ends(data: Dataset, pair: Iterable[int]) -> str:
    return kit.listed(data.labels[end] for end in pair)


def measuring_slips(data: Dataset, linkage: Linkage) -> Iterator[WrongMeasure]:
    space = data.space

    def why(other: Linkage, a: Cluster, b: Cluster) -> str:
        if other == "average":
            what = f"the mean of the distances between {both(data, (a, b))}"
        elif other == "centroid":
            centers = kit.listed(say_point(mean(data.points_of(side))) for side in (a, b))
            what = f"the distance between the centroids {centers}"
        else:
            pick, word = (min, "nearest") if other == "single" else (max, "farthest")
            ends = both_ends(data, sorted(extreme_pair(space, pick, a, b)))
            what = f"the distance between the {word} pair, {ends}"
        return f"is {what}, which is {linkage_name(other)}. {rule(linkage)}"

    def squared(a: Cluster, b: Cluster) -> kit.Real:
        if linkage == "average":
            lengths = [space.distance(i, j) for i in a for j in b]
            return sum(length * length for length in lengths) * Fraction(1, len(lengths))
        length = linkage_distance(space, linkage, a, b)
        return length * length

    has_roots = space.lattice is not None and len(data.features) > 1
    others: tuple[Linkage, ...] = (*PAIRWISE_LINKAGES, "centroid")
    for other in others if has_roots else PAIRWISE_LINKAGES:
        if other != linkage:
            measure = partial(linkage_distance, space, other)
            yield WrongMeasure(f"used-{other}", measure, partial(why, other))
    if has_roots and linkage != "ward":
        advice = "comes from squared distances. Take the square root of each one."
        yield WrongMeasure("squared", squared, lambda a, b: advice)


def other_metric(data: Dataset) -> Iterator[tuple[str, str, Space]]:
    """Where the metric matters: the slip's code, what it comes from, and its space."""
    if len(data.features) > 1:
        other: Metric = "manhattan" if data.metric == "euclidean" else "euclidean"
        why = f"{metric_name(other)}. {METRIC_METHODS[data.metric]}"
        yield f"used-{other}", why, data.measured_by(other).space


def metric_slips(data: Dataset, linkage: Linkage) -> list[WrongMeasure]:
    def slip(code: str, why: str, space: Space) -> WrongMeasure:
        def measure(a: Cluster, b: Cluster) -> kit.Real:
            if linkage == "centroid":
                return manhattan(mean(data.points_of(a)), mean(data.points_of(b)))
            return linkage_distance(space, linkage, a, b)

        return WrongMeasure(code, measure, lambda a, b: f"comes from {why}")

    return [] if linkage == "ward" else [slip(*other) for other in other_metric(data)]


def distance_mistakes(
    data: Dataset, linkage: Linkage, a: Cluster, b: Cluster
) -> Iterator[kit.Mistake]:
    yield from (slip.at(a, b) for slip in measuring_slips(data, linkage))
    if linkage == "average":
        why = f"is the sum of the distances. Divide it by {len(a) * len(b)}, the number of pairs."
        yield kit.number_mistake("sum-for-mean", data.space.total_distance(a, b), why)


def stage_of(data: Dataset, linkage: Linkage, clusters: Sequence[Cluster]) -> Stage:
    return next(stages(data.space, linkage, start=clusters))


def next_cluster_part(
    data: Dataset, stage: Stage, slips: Iterable[WrongMeasure], follow: kit.Follow | None = None
) -> kit.Part:
    def formed(pair: Pair) -> kit.Group:
        return kit.Group.of(data.labels, union(pair))

    def mistake(slip: WrongMeasure) -> kit.Mistake:
        pair = slip.closest(stage)
        seems = f"{both(data, pair)} seem closest at {kit.say(slip.measure(*pair))}"
        return kit.Mistake(slip.code, formed(pair), f"{seems}, but that {slip.why(*pair)}")

    least = stage.height
    return kit.part(
        "next-cluster",
        "Which observations are in the cluster that the next merge forms?",
        formed(stage.fused),
        also=(formed(pair) for pair, distance in stage.distances.items() if distance == least),
        mistakes=lambda: map(mistake, slips),
        follow=follow,
    )


def next_height_part(
    id: str,
    prompt: str,
    data: Dataset,
    linkage: Linkage,
    stage: Stage,
    slips: Iterable[WrongMeasure],
    *more: kit.Mistake,
    follow: kit.Follow | None = None,
) -> kit.Part:
    """The least distance in the table."""

    def mistake(slip: WrongMeasure) -> kit.Mistake:
        pair = slip.closest(stage)
        beaten = stage.distances[pair] > stage.height
        again = " Measured that way, another pair of clusters is closer." if beaten else ""
        return kit.number_mistake(slip.code, slip.measure(*pair), slip.why(*pair) + again)

    def mistakes() -> Iterator[kit.Mistake]:
        yield from map(mistake, slips)
        closest = both(data, stage.fused)
        for pair in sorted(stage.distances, key=stage.distances.__getitem__)[1:3]:
            why = f"is right for {both(data, pair)}, but {closest} would fuse lower."
            yield kit.number_mistake("wrong-pair", stage.distances[pair], why)
        yield from more
        yield from map(mistake, metric_slips(data, linkage))

    return kit.part(
        id,
        prompt,
        kit.Number(stage.height),
        mistakes=mistakes,
        follow=follow,
        possible=possible_heights(data, linkage),
    )


def measure_step(data: Dataset, linkage: Linkage, clusters: Sequence[Cluster]) -> kit.Step:
    """The distance between every two of the clusters, and the closest pair if there is a choice."""
    work: list[kit.Block] = (
        [centroid_lines(data, clusters)] if linkage in ("centroid", "ward") else []
    )
    work.append(
        kit.equations(
            linkage_line(data, linkage, a, b, linkage_distance(data.space, linkage, a, b))
            for a, b in combinations(clusters, 2)
        )
    )
    if len(clusters) > 2:
        work.append(fusion(data, stage_of(data, linkage, clusters)))
    return kit.step(f"Apply {linkage_name(linkage)}", rule(linkage), *work, gives_answer=True)
