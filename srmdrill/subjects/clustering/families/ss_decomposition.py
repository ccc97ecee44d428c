"""Total = within + between, from data or from each cluster's summary."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import scattered
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, positive, shared
from srmdrill.subjects.clustering.dataset import position, say_point
from srmdrill.subjects.clustering.kernel.points import (
    Point,
    mean,
    squared_distance,
    sum_of_squares,
    wcss,
)
from srmdrill.subjects.clustering.kmeans.between_sum import (
    DECOMPOSITION,
    Summary,
    between_slips,
    between_step,
    grand_step,
    identity_step,
    manhattan_between,
)
from srmdrill.subjects.clustering.kmeans.clustered import draw_clustered
from srmdrill.subjects.clustering.kmeans.sums import WCSS_MISTAKES, coordinates, wcss_mistakes
from srmdrill.subjects.clustering.working.display import cell, data_block
from srmdrill.subjects.clustering.working.kmeans_steps import (
    WCSS_RULE,
    centroid_line,
    centroids_step,
    squares_line,
    sum_line,
    wcss_steps,
)

MISTAKES = WCSS_MISTAKES | {
    **shared("unweighted-centroid", "wrong-sum", "wrong-sign"),
    "unweighted-between": "did not weight the between-cluster squares by cluster size",
}
# (sizes, features). Easy gives data. Exam gives summaries, and hard leaves one of them out. The
# sizes differ, so that weights matter, and add to a number that divides neatly.
_FORMS: kit.Forms[tuple[tuple[int, ...], int]] = {
    "easy": [((3, 2), 1), ((2, 3), 1)],
    "exam": [((4, 6), 2), ((7, 3), 2), ((2, 5, 3), 1), ((10, 4, 6), 1)],
    "hard": [((5, 2, 3), 2), ((4, 10, 6), 2), ((3, 12, 5), 1)],
}
_MOST_CLUSTERS = 8
_TITLE = "Total, within and between"
_ASK_TOTAL = "Calculate the total sum of squares."
_ASK_BETWEEN = "Calculate the between-cluster sum of squares."
_RULES = (
    f"{WCSS_RULE} The total sum of squares (TSS) adds the squared distances from the mean of all "
    "the data. The between-cluster sum of squares (BSS) is the part of the TSS that is not within "
    "clusters."
)


class Decomposed(Points, frozen=True, kw_only=True):
    """Points with their clusters, or in their place each cluster's size, centroid and squares."""

    clusters: tuple[tuple[str, ...], ...] = ()
    sizes: tuple[int, ...] = ()
    centroids: tuple[Point, ...] = ()
    within: tuple[Fraction, ...] = ()
    missing: int = 0  # the number of a cluster whose sum of squares is found from the total

    def __post_init__(self) -> None:
        if not self.sizes:
            super().__post_init__()
            kit.require(len(self.clusters) > 1, "clusters", "must number at least 2")
            for field in ("centroids", "within", "missing"):
                kit.require(not getattr(self, field), field, "needs `sizes`, in place of `points`")
            return
        count = len(self.sizes)
        kit.require(
            not (self.points or self.clusters), "sizes", "cannot be given together with data"
        )
        kit.require(2 <= count <= _MOST_CLUSTERS, "sizes", f"must number 2 to {_MOST_CLUSTERS}")
        kit.require(
            all(0 < size < 10**9 for size in self.sizes), "sizes", "must be 1 to 999,999,999"
        )
        kit.require(len(self.centroids) == count, "centroids", f"must number {count}")
        widths = set(map(len, self.centroids))
        kit.require(widths in ({1}, {2}, {3}), "centroids", "must all have 1, 2 or 3 values")
        kit.require(len(self.within) == count, "within", f"must give {count} sums of squares")
        pairs = zip(self.sizes, self.within, strict=True)
        possible = all(value == 0 or (value > 0 and size > 1) for size, value in pairs)
        kit.require(possible, "within", "cannot be negative, and is 0 for a cluster of one")
        kit.require(
            0 <= self.missing <= count, "missing", f"must be a cluster's number, 1 to {count}"
        )


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Decomposed | None:
    sizes, dimensions = chance.form(_FORMS[difficulty])
    if difficulty == "easy":
        data = draw_clustered(chance, sizes, dimensions, backward=False)
        if data is None:
            return None
        return Decomposed(
            points=data.points, clusters=data.clusters, setting=data.setting, features=data.features
        )
    centroids = scattered(chance, len(sizes), dimensions, 18 // dimensions, 1)
    if min(squared_distance(*pair) for pair in combinations(centroids, 2)) < 16:
        return None
    return Decomposed(
        sizes=sizes,
        centroids=centroids,
        # In tenths, as the BSS often is, or a hidden one would be the only whole option.
        within=tuple(Fraction(chance.integer(10 * size, 40 * size), 10) for size in sizes),
        missing=len(sizes) if difficulty == "hard" else 0,
        setting=story(chance, sum(sizes), dimensions)["setting"],
    )


def pose(given: Decomposed) -> kit.Problem:
    return _from_summaries(given) if given.sizes else _from_data(given)


def _from_data(given: Decomposed) -> kit.Problem:
    data, clusters = given.dataset(), given.clusters_of(given.clusters, "clusters")
    groups = list(map(data.points_of, clusters))
    summary = Summary(list(map(len, groups)), list(map(mean, groups)))
    whole, within = sum_of_squares(data.points), wcss(data.points, clusters)
    sums = {"TSS": whole, "WCSS": within, "BSS": whole - within}

    def others(name: str) -> list[kit.Mistake]:
        return diagnosed(
            ("wrong-sum", value, f"is the {other}, and the {name} is asked for.")
            for other, value in sums.items()
        )

    everyone = tuple(range(data.size))
    why = f"adds the WCSS to the TSS. Subtract it: {kit.say(whole)} − {kit.say(within)}."
    parts = [
        kit.part(
            "tss",
            _ASK_TOTAL,
            kit.Number(whole),
            mistakes=lambda: others("TSS") + wcss_mistakes(data, [everyone]),
        ),
        kit.part(
            "wcss",
            "Calculate the WCSS.",
            kit.Number(within),
            mistakes=lambda: others("WCSS") + wcss_mistakes(data, clusters),
        ),
        kit.part(
            "bss",
            _ASK_BETWEEN,
            kit.Number(sums["BSS"]),
            mistakes=lambda: [
                *diagnosed(between_slips(summary)),
                *others("BSS"),
                *diagnosed([("wrong-sign", whole + within, why), manhattan_between(summary)]),
            ],
            follow=kit.Follow(
                ("tss", "wcss"), lambda tss, wcss: kit.Number(tss.value - wcss.value)
            ),
            possible=kit.POSITIVE,
        ),
    ]

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        if "tss" not in asked:
            yield from (centroids_step(data, clusters), grand_step(summary), between_step(summary))
            return
        points = data.points
        lines = [
            centroid_line(kit.maths(r"\bar x"), points),
            squares_line(kit.maths("TSS"), points),
        ]
        how = "Treat all of the data as one cluster."
        yield kit.step(
            "Find the total sum of squares", how, kit.equations(lines), gives_answer=True
        )
        yield centroids_step(data, clusters)
        yield from wcss_steps(data, clusters)
        yield between_step(summary)
        yield identity_step(kit.maths("BSS = {{ TSS }} - {{ WCSS }} {{ BSS|equals }}", **sums))

    return kit.problem(
        _TITLE, lambda asked: [_opening(given, asked), data_block(data, clusters)], parts, working
    )


def _from_summaries(given: Decomposed) -> kit.Problem:
    summary = Summary(given.sizes, given.centroids)
    grand, plain = summary.grand, mean(given.centroids)
    between, within = summary.between(grand), sum(given.within)
    rest = [value for number, value in enumerate(given.within, 1) if number != given.missing]
    whole, known = between + within, sum(rest)

    def last(bss: Any) -> Any:
        return whole - known - bss if given.missing else within + bss

    def carried(*slips: Slip) -> list[Slip]:
        return positive(
            (code, last(bss), f"uses a BSS of {kit.say(bss)}, which {why}")
            for code, bss, why in slips
        )

    if given.missing:
        id = "cluster-squares"
        prompt = f"Calculate the sum of squares within cluster {given.missing}."
        every_cluster = f"is the whole WCSS. Take away {kit.say(known)} for the other clusters."
        no_bss = f"forgets the BSS. Take that away too: it is {kit.say(between)}."
        slips = [("wrong-sum", within, every_cluster), ("wrong-sum", whole - known, no_bss)]
    else:
        id, prompt = "tss", _ASK_TOTAL
        why = f"The TSS is the WCSS plus the BSS, {kit.say(within)} + {kit.say(between)}."
        slips = [
            ("wrong-sum", within, f"is the WCSS alone. {why}"),
            ("wrong-sum", between, f"is the BSS alone. {why}"),
        ]
    wrong, blocks = between_slips(summary), manhattan_between(summary)
    why = f"{say_point(plain)} is the plain mean of the centroids. Weight each by its size."
    parts = [
        kit.part(
            "mean",
            f"Find the mean of all {sum(given.sizes):,} observations.",
            position(grand),
            mistakes=[kit.Mistake("unweighted-centroid", position(plain), why)],
        ),
        kit.part(
            "bss",
            _ASK_BETWEEN,
            kit.Number(between),
            mistakes=diagnosed([*wrong, blocks]),
            follow=kit.Follow(
                ("mean",), lambda typed: kit.Number(summary.between(coordinates(typed)))
            ),
        ),
        kit.part(
            id,
            prompt,
            kit.Number(last(between)),
            mistakes=lambda: diagnosed([*carried(*wrong), *slips, *carried(blocks)]),
            follow=kit.Follow(("bss",), lambda typed: kit.Number(last(typed.value))),
            possible=kit.between(0.01, whole - known) if given.missing else kit.between(within),
        ),
    ]

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield _opening(given, asked)
        rows = (
            [
                str(n),
                str(size),
                kit.maths("{{ at|point }}", at=at),
                "?" if n == given.missing else cell(ss),
            ]
            for n, (size, at, ss) in enumerate(
                zip(given.sizes, given.centroids, given.within, strict=True), 1
            )
        )
        yield kit.table(["Cluster", "Size", "Centroid", "Sum of squares within"], rows)
        if given.missing:
            yield kit.prose("The total sum of squares is {{ whole|exact }}.", whole=whole)

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        yield grand_step(summary)
        yield between_step(summary)
        if given.missing:
            left = kit.maths(
                "{{ tss }} - {{ bss }} - {{ rest|sum }}", tss=whole, bss=between, rest=rest
            )
            name = kit.maths("SS_{{ n }}", n=given.missing)
            yield identity_step(sum_line(name, [left], within - known))
        else:
            yield identity_step(sum_line(kit.maths("TSS"), [*given.within, between]))

    return kit.problem(_TITLE, stem, parts, working)


def _opening(given: Decomposed, asked: kit.Asked) -> kit.Block:
    return kit.prose(
        "{{ setting }} The table describes the clusters. {{ rules }}",
        setting=given.setting,
        rules="" if asked.is_exam else _RULES,
    )


FAMILY = kit.Family(
    name="ss-decomposition",
    summary="Total, within and between sums of squares, from data or summaries",
    given=Decomposed,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={
        "Between-cluster sum of squares": r"BSS = \sum_k n_k \lVert \bar x_k - \bar x \rVert^2",
        "Total sum of squares, by clusters": DECOMPOSITION,
    },
)
