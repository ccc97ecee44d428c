"""How an extreme value moves the centroid and the best split."""

from collections.abc import Iterator
from fractions import Fraction
from statistics import median
from string import ascii_uppercase

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.common.random_data import as_points
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed
from srmdrill.subjects.clustering.dataset import Dataset, others
from srmdrill.subjects.clustering.kernel.points import Cluster, mean, wcss
from srmdrill.subjects.clustering.kmeans.hidden_point import (
    RECOVERY_MISTAKES,
    recovery_part,
    recovery_step,
)
from srmdrill.subjects.clustering.kmeans.splits import (
    SPLIT_MISTAKES,
    Rival,
    Split,
    ascending,
    best_splits,
    clear_best,
    require_line,
    split_parts,
    split_steps,
    values_text,
    widest_gap_rival,
    widest_gaps,
)
from srmdrill.subjects.clustering.kmeans.sums import squares_about, wcss_with
from srmdrill.subjects.clustering.working.display import points_table
from srmdrill.subjects.clustering.working.kmeans_steps import centroid_line, sum_line, wcss_rule

MISTAKES = {
    **SPLIT_MISTAKES,
    **RECOVERY_MISTAKES,
    "outlier-dropped": "left the outlier out",
    "median": "used the median in place of the mean",
    "centroid-for-shift": "gave a centroid in place of how far it moved",
}
# (sizes of the ordinary groups, whether the outlier ends alone). With one group it always does.
# With two, that must be worked out. Hard also hides its value.
_FORMS: kit.Forms[tuple[tuple[int, ...], bool]] = {
    "easy": [((4,), True), ((5,), True)],
    "exam": [(sizes, alone) for sizes in ((3, 2), (3, 3)) for alone in (True, False)],
    "hard": [(sizes, alone) for sizes in ((3, 3), (4, 3)) for alone in (True, False)],
}


class WithOutlier(Points, frozen=True, kw_only=True):
    """The outlier is the observation farthest from the mean."""

    missing: str = ""  # the outlier, to hide its value and give the mean of all the data

    def __post_init__(self) -> None:
        super().__post_init__()
        require_line(self.points, 2)


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> WithOutlier | None:
    sizes, alone = chance.form(_FORMS[difficulty])
    # Most slips are smaller than the WCSS, which would be the longest option if just over 100.
    low, stride = chance.integer(0, 4), chance.integer(*((4, 9) if len(sizes) > 1 else (6, 12)))
    values = [
        low + group * stride + offset
        for group, size in enumerate(sizes)
        for offset in chance.sample(range(size + stride // 2), size)
    ]
    values.append(max(values) + chance.integer(stride + 1, 2 * stride))
    if values[-1] + min(values) <= 2 * median(values) or len(set(values)) < len(values):
        return None  # the outlier must be plain to the eye
    if chance.odds(0.3):
        values = [max(values) + low - value for value in values]
    rows = chance.shuffled(values)
    points = as_points([value] for value in rows)
    best, by_gap = clear_best(points, 2), widest_gaps(points, 2)
    if best is None or min(map(len, by_gap)) > 1 or (best == by_gap) != alone:
        return None
    missing = ascii_uppercase[rows.index(values[-1])] if difficulty == "hard" else ""
    return WithOutlier(points=points, missing=missing, **story(chance, len(points), 1))


def pose(given: WithOutlier) -> kit.Problem:
    data = given.dataset()
    everyone, (center,), order = tuple(range(data.size)), mean(data.points), ascending(data.points)
    below, above = center - data.points[order[0]][0], data.points[order[-1]][0] - center
    kit.require(below != above, "points", "must have one value that is farthest from the mean")
    outlier = order[0] if below > above else order[-1]
    label, rest = data.labels[outlier], others(everyone, outlier)
    kit.require(given.missing in ("", label), "missing", f"must name the outlier, {label}")

    best = best_splits(data.points, 2)
    without = tuple(tuple(rest[i] for i in run) for run in best_splits(data.points_of(rest), 2)[0])
    low, high = without
    joined = ((*low, outlier), high) if below > above else (low, (*high, outlier))
    rivals: list[Rival] = [
        widest_gap_rival(data.points, 2),
        ("outlier-dropped", joined, f"keeps the cut that is best without {label}"),
    ]
    runs = [data.points_of(cluster) for cluster in best[0]]
    slips: list[Slip] = [
        (
            "outlier-dropped",
            wcss(data.points, without),
            f"is the WCSS of {values_text(data, without)}, without {label}. K-means must put "
            "every observation in a cluster.",
        ),
        (
            "median",
            sum(squares_about(run, [median(value for (value,) in run)]) for run in runs),
            "measures from each cluster's median. A centroid is the mean.",
        ),
    ]
    which, least = split_parts(data, best, rivals, diagnosed(slips))

    def split_with(typed: kit.Number) -> kit.Partition:
        points = list(data.points)
        points[outlier] = (Fraction(kit.exact.decimal(typed.value, 12)),)
        return data.partition(best_splits(points, 2)[0])

    def cost_with(typed: kit.Number, split: kit.Partition) -> kit.Number:
        return wcss_with(data, split.groups, outlier, [typed.value])

    if given.missing:
        parts = [
            recovery_part(data, everyone, outlier),
            kit.replace(which, follow=kit.Follow(("missing",), split_with)),
            kit.replace(least, follow=kit.Follow(("missing", which.id), cost_with)),
        ]
    else:
        parts = [_shift_part(data, rest, outlier), which, least]

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        clue = given.missing and kit.prose(
            "Its value is missing, but the centroid of all {{ n }} observations is {{ at|exact }}.",
            n=data.size,
            at=center,
        )
        yield kit.prose(
            "{{ setting }} Observation {{ label }} is an outlier. {{ clue }} {{ rule }}",
            setting=given.setting,
            label=label,
            clue=clue,
            rule=wcss_rule(asked),
        )
        yield points_table(data, hidden=outlier if given.missing else None)

    def working(asked: kit.Asked) -> Iterator[kit.Step]:
        if given.missing:
            yield recovery_step(data, everyone, outlier)
        if "shift" in asked:
            yield _shift_step(data, rest, label)
        yield from split_steps(data, best, _lesson(data, best[0], without, outlier))

    return kit.problem("K-means with an outlier", stem, parts, working)


def _shift_part(data: Dataset, rest: Cluster, outlier: int) -> kit.Part:
    label, (value,) = data.labels[outlier], data.points[outlier]
    (before,), (after,) = mean(data.points_of(rest)), mean(data.points)
    old, new = (median(x for (x,) in points) for points in (data.points_of(rest), data.points))
    slips = [
        ("median", abs(new - old), "is how far the median moves. A centroid is a mean."),
        (
            "centroid-for-shift",
            after,
            f"is the centroid with {label}. Find its distance from {kit.say(before)}, the old one.",
        ),
        (
            "wrong-count",
            abs(value - before) / len(rest),
            f"shares {label}'s distance from the old centroid among {len(rest)} observations. "
            f"With {label} there are {data.size}.",
        ),
    ]
    return kit.part(
        "shift",
        f"Take the other {len(rest)} observations as one cluster. How far does its centroid "
        f"move when {label} joins it?",
        kit.Number(abs(after - before)),
        mistakes=diagnosed(slips),
    )


def _shift_step(data: Dataset, rest: Cluster, label: str) -> kit.Step:
    (before,), (after,) = mean(data.points_of(rest)), mean(data.points)
    gap = kit.maths(r"\lvert {{ after }} - {{ before }} \rvert", after=after, before=before)
    lines = [
        centroid_line(kit.maths(r"\bar x_{without}"), data.points_of(rest)),
        centroid_line(kit.maths(r"\bar x_{with}"), data.points),
        sum_line(kit.maths("Shift"), [gap], abs(after - before)),
    ]
    how = f"Take the mean without {label}, and then with it."
    return kit.step("Compare the centroids", how, kit.equations(lines), gives_answer=True)


def _lesson(data: Dataset, best: Split, without: Split, outlier: int) -> str:
    label = data.labels[outlier]
    if (outlier,) in best:
        return (
            f"Without {label} the best split would be {values_text(data, without)}. Squaring makes "
            "a far value so costly that it takes a whole cluster for itself."
        )
    return (
        f"{label} is not left alone, since that would crowd all the others into one cluster, which "
        "costs more. It pulls its cluster's centroid toward itself instead."
    )


FAMILY = kit.Family(
    name="outlier-kmeans",
    summary="How an extreme value moves the centroid and the best split",
    given=WithOutlier,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
