"""From a scatter plot, the methods that recover its groups, as the solver confirms."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Literal, TypeAlias

from srmdrill import kit
from srmdrill.subjects.clustering.common import shapes
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.dataset import say_point
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.optimum import optimal
from srmdrill.subjects.clustering.kernel.points import Cluster, Grouping, Point, wcss
from srmdrill.subjects.clustering.kernel.space import Space
from srmdrill.subjects.clustering.kernel.ties import tied_partitions

Method: TypeAlias = Literal["k-means", "single", "complete"]

_NAMES: dict[Method, str] = {
    "k-means": "k-means",
    "single": "single linkage",
    "complete": "complete linkage",
}
MISTAKES = {
    f"misjudged-{method}": f"misjudged which shapes {name} recovers"
    for method, name in _NAMES.items()
}
_HABITS: dict[Method, str] = {
    "k-means": "K-means favors compact clusters. Joining clusters of sizes a and b, with centroids "
    "d apart, raises the WCSS by d² × ab/(a + b), so an outlier must be very far out to be "
    "left alone.",
    "single": "Single linkage follows chains of short steps, whatever their shape, and cuts only "
    "at the widest gap.",
    "complete": "Complete linkage keeps each cluster's diameter small, however many points it has, "
    "so it ignores bridges but splits long shapes and isolates outliers.",
}
_OPTIONS: tuple[tuple[Method, ...], ...] = (
    ("k-means", "single", "complete"),
    ("single",),
    ("k-means", "complete"),
    ("k-means",),
    (),
)
# For each option in turn, the shapes that make it the key. Hard ones look like another shape.
_SHAPES: dict[kit.Difficulty, list[list[shapes.Shape]]] = {
    "easy": [
        [shapes.blobs],
        [shapes.chains],
        [shapes.bridge],
        [shapes.near_outlier],
        [shapes.far_outlier],
    ],
    "exam": [
        [shapes.distant_rows],
        [shapes.chains, shapes.rings],
        [shapes.bridge],
        [shapes.near_outlier],
        [shapes.far_outlier, shapes.linked_chains],
    ],
    "hard": [
        [shapes.broken_bridge],
        [shapes.rings],
        [shapes.bridge],
        [shapes.near_outlier],
        [shapes.linked_chains],
    ],
}
_MOST_POINTS = 30


class Picture(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    features: tuple[str, ...] = ("X1", "X2")
    groups: tuple[tuple[Point, ...], ...]
    others: tuple[Point, ...] = ()  # in no group, such as a bridge or an outlier
    options: tuple[tuple[Method, ...], ...] = _OPTIONS
    hints: bool = False  # the question recalls what each method favors

    def __post_init__(self) -> None:
        kit.require(2 <= len(self.groups) <= 4, "groups", "must hold 2 to 4 groups")
        kit.require(min(map(len, self.groups)) > 1, "groups", "must each hold two or more points")
        few = len(self.points) <= _MOST_POINTS
        kit.require(few, "groups", f"and `others` may hold {_MOST_POINTS} points")
        flat = all(len(point) == 2 for point in self.points)
        kit.require(flat, "groups", "and `others` need two values a point")
        kit.require(len(self.features) == 2, "features", "must give 2 names")
        distinct = len(set(map(frozenset, self.options))) == len(self.options) == len(_OPTIONS)
        kit.require(distinct, "options", f"must be {len(_OPTIONS)} different lists of methods")

    @property
    def points(self) -> list[Point]:
        return [point for points in (*self.groups, self.others) for point in points]

    @property
    def intended(self) -> Grouping:
        edges = pairwise(accumulate(map(len, self.groups), initial=0))
        return tuple(tuple(range(start, end)) for start, end in edges)

    def mixes(self, cluster: Iterable[int]) -> bool:
        members = set(cluster)
        return sum(not members.isdisjoint(group) for group in self.intended) > 1

    def recovered_by(self, clusters: Grouping) -> bool:
        """With a cluster for each group, none is split unless some cluster mixes two."""
        return not any(map(self.mixes, clusters))


class MethodOutcome(kit.Struct, frozen=True):
    recovers: set[bool]  # both, if a tie decides
    evidence: str
    clusters: Grouping


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Picture | None:
    meant, choices = chance.pick(list(zip(_OPTIONS, _SHAPES[difficulty], strict=True)))
    *groups, others = shapes.on_grid(chance, chance.pick(choices)(chance))
    given = Picture(
        groups=tuple(groups),
        others=others,
        options=tuple(chance.shuffled(_OPTIONS)),
        hints=difficulty == "easy",
        **story(chance, sum(map(len, (*groups, others))), 2),
    )
    # Now and then the jitter changes a verdict, which no eye could foresee.
    typical = all(found.recovers == {method in meant} for method, found in _findings(given).items())
    return given if typical else None


@lru_cache(maxsize=1)  # a picture is posed straight after it is drawn
def _findings(given: Picture) -> dict[Method, MethodOutcome]:
    space = Space.of_points(given.points)
    single, complete = _by_linkage(given, space, "single"), _by_linkage(given, space, "complete")
    kmeans = _by_kmeans(given, complete.clusters, single.clusters)
    return {"k-means": kmeans, "single": single, "complete": complete}


def pose(given: Picture) -> kit.Problem:
    k, findings = len(given.groups), _findings(given)
    misjudged = [
        [method for method, found in findings.items() if (method in option) not in found.recovers]
        for option in given.options
    ]
    right = [index for index, methods in enumerate(misjudged) if not methods]
    kit.require(right, "options", "must include the methods that recover the groups")

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        rest = "The points marked Other belong to no group, and may fall in any cluster."
        yield kit.prose(
            "{{ setting }} The plot marks {{ k }} groups. {{ rest }} All of the points are put "
            "into {{ k }} clusters, by Euclidean distance, in three ways: by k-means at its lowest "
            "within-cluster sum of squares (WCSS), by single linkage and by complete linkage.",
            setting=given.setting,
            k=k,
            rest=rest if given.others else "",
        )
        if given.hints and not asked.is_exam:
            yield from map(kit.aside, _HABITS.values())
        yield _figure(given, given.intended, "Group")

    def steps(_: kit.Asked) -> Iterator[kit.Step]:
        for method, found in findings.items():
            evidence = kit.prose("{{ evidence }}", evidence=found.evidence)
            work = evidence, _figure(given, found.clusters, "Cluster")
            yield kit.step(f"Try {_NAMES[method]}", _HABITS[method], *work, gives_answer=True)
        answers = [f"({kit.LETTERS[index]}) {_wording(given.options[index])}" for index in right]
        verdict = kit.prose("{{ answers|or }}.", answers=answers)
        yield kit.step(
            "Collect the methods that recover the groups", "", verdict, gives_answer=True
        )

    part = kit.part(
        "recovering-methods",
        "Which methods recover the groups, so that no group is split and no two share a cluster?",
        kit.Choice(right[0]),
        also=map(kit.Choice, right),
        options=map(_wording, given.options),
        mistakes=(
            kit.Mistake(f"misjudged-{methods[0]}", kit.Choice(index), findings[methods[0]].evidence)
            for index, methods in enumerate(misjudged)
            if methods
        ),
    )
    return kit.problem("Matching the method to the shape", stem, [part], steps)


def _by_linkage(
    given: Picture, space: Space, linkage: Literal["single", "complete"]
) -> MethodOutcome:
    k, tree = len(given.groups), agglomerate(space, linkage)
    cuts = tied_partitions(space, linkage, k=k, tree=tree).found
    name, kept = _NAMES[linkage].capitalize(), tree.merges[-k]
    mixing = next(merge for merge in tree.merges if given.mixes(merge.members))
    measure = "by steps of at most" if linkage == "single" else "at a diameter of"
    if given.recovered_by(cuts[0]):
        evidence = (
            f"{name} recovers the groups. It completes its clusters {measure} "
            f"{_about(kept.height)}, and joining two groups would take {_about(mixing.height)}."
        )
    else:
        evidence = (
            f"{name} fails. It joins points of different groups {measure} {_about(mixing.height)}, "
            f"before it would join its {_sizes(cuts[0])} at {_about(tree.merges[1 - k].height)}."
        )
    return _finding(given, cuts, evidence)


def _by_kmeans(given: Picture, compact: Grouping, rival: Grouping) -> MethodOutcome:
    """Other points only add to the groups' own WCSS, so beating that proves failure."""
    points = given.points
    floor, cost = wcss(points, given.intended), wcss(points, compact)
    if cost < floor:
        evidence = (
            f"K-means fails. Keeping the groups apart gives a WCSS of at least {_about(floor)}, "
            f"and {_sizes(compact)} that cut across them give only {_about(cost)}."
        )
        return _finding(given, [compact], evidence)
    optima = optimal(points, len(given.groups)).found
    least = f"The lowest WCSS, {_about(wcss(points, optima[0]))}, comes from {_sizes(optima[0])}"
    if not given.recovered_by(optima[0]):
        return _finding(given, optima, f"K-means fails. {least}, which mix the groups.")
    evidence = f"K-means recovers the groups. {least}, which keep them apart."
    if not given.recovered_by(rival):
        evidence += f" Single linkage's {_sizes(rival)} would give {_about(wcss(points, rival))}."
    return _finding(given, optima, evidence)


def _finding(given: Picture, results: Sequence[Grouping], evidence: str) -> MethodOutcome:
    recovers = set(map(given.recovered_by, results))
    tie = " A tie could be broken the other way, so either verdict is right." * (len(recovers) > 1)
    return MethodOutcome(recovers, evidence + tie, results[0])


def _about(value: kit.Real) -> str:
    return f"{float(kit.exact.rounded(value, 0)):,.0f}" if float(value) >= 100 else kit.say(value)


def _sizes(clusters: Grouping) -> str:
    return f"clusters of {kit.listed(map(str, sorted(map(len, clusters), reverse=True)))}"


def _wording(methods: Sequence[Method]) -> str:
    names = [name for method, name in _NAMES.items() if method in methods]
    if len(names) in (0, len(_NAMES)):
        return "All three" if names else "None of the three"
    return f"{kit.listed(names)} only".capitalize()


def _figure(given: Picture, clusters: Sequence[Cluster], noun: str) -> kit.plots.Plot:
    points = given.points
    rest = tuple(range(sum(map(len, clusters)), len(points)))
    sets = {f"{noun} {number}": cluster for number, cluster in enumerate(clusters, 1)}
    sets |= {"Other": rest} if rest else {}
    places = (
        f"{name}: {', '.join(say_point(points[n]) for n in rows)}" for name, rows in sets.items()
    )
    layers = (
        kit.plots.dots(
            [points[n][0] for n in rows], [points[n][1] for n in rows], name=name, marker=at
        )
        for at, (name, rows) in enumerate(sets.items())
    )
    return kit.plots.plot(
        *layers,
        x=given.features[0],
        y=given.features[1],
        alt=f"Plot of {kit.counted(len(points), 'point')}. {'. '.join(places)}.",
        equal=True,
    )


FAMILY = kit.Family(
    name="choose-method",
    summary="From a scatter plot, the methods that recover the groups",
    given=Picture,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
