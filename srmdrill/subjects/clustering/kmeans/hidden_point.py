"""Running backward, from a centroid to an observation that the question hides."""

from srmdrill import kit
from srmdrill.subjects.clustering.common.slips import shared
from srmdrill.subjects.clustering.dataset import Dataset, others, position, say_point
from srmdrill.subjects.clustering.kernel.points import Cluster, mean

RECOVERY_MISTAKES = {
    "wrong-count": "left an observation out of a cluster's size",
    **shared("unweighted-centroid"),
}


def recovery_part(data: Dataset, cluster: Cluster, hidden: int, *more: kit.Mistake) -> kit.Part:
    size, label = len(cluster), data.labels[hidden]
    center, rest = mean(data.points_of(cluster)), mean(data.points_of(others(cluster, hidden)))
    short = [(size - 1) * (a - b) for a, b in zip(center, rest, strict=True)]
    mirrored = [2 * a - b for a, b in zip(center, rest, strict=True)]
    return kit.part(
        "missing",
        f"Find the {'value' if len(center) == 1 else 'coordinates'} of {label}.",
        position(data.points[hidden]),
        mistakes=[
            kit.Mistake(
                "wrong-count",
                position(short),
                f"{say_point(short)} comes from multiplying the centroid by {size - 1}. Multiply "
                f"by {size}, since {label} is in the cluster too.",
            ),
            kit.Mistake(
                "unweighted-centroid",
                position(mirrored),
                f"{say_point(mirrored)} puts the centroid halfway between {label} and "
                f"{say_point(rest)}, the mean of the others. That mean counts {size - 1} times.",
            ),
            *more,
        ],
    )


def recovery_step(data: Dataset, cluster: Cluster, hidden: int) -> kit.Step:
    center, label = mean(data.points_of(cluster)), data.labels[hidden]
    known = [sum(column) for column in zip(*data.points_of(others(cluster, hidden)), strict=True)]
    line = kit.maths(
        r"{{ label }} = {{ n }} \times {{ center|point }} - {{ known|point }} = {{ at|point }}",
        label=label,
        n=len(cluster),
        center=center,
        known=known,
        at=data.points[hidden],
    )
    how = "A centroid times its cluster's size is the cluster's sum. Take away the known part."
    return kit.step(f"Recover {label}", how, kit.equations([line]), gives_answer=True)
