"""Agglomerative clustering, one merge at a time."""

from collections.abc import Iterator

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.kernel.merge_tree import Tree
from srmdrill.subjects.clustering.kernel.points import Cluster, mean
from srmdrill.subjects.clustering.working.display import triangle
from srmdrill.subjects.clustering.working.distances import distances_step, linkage_line, rule
from srmdrill.subjects.clustering.working.finished_tree import shown_height
from srmdrill.subjects.clustering.working.stages import Stage, stages_of, union

WARD_NOTE = kit.aside(
    *kit.prose(
        r"""Here a Ward height is the increase itself. scipy, and ward.D2 in R, draw the same tree
        at heights $\sqrt{2 \times increase}$."""
    ).content
)
WARD_COST = kit.prose(
    r"""Merging clusters of sizes $a$ and $b$, with centroids $\bar x$ and $\bar y$, raises the
    within-cluster sum of squares by $\frac{a b}{a + b} \lVert \bar x - \bar y \rVert^2$."""
)


def merge_steps(
    data: Dataset, linkage: Linkage, tree: Tree, count: int | None = None, *, asked: bool = False
) -> Iterator[kit.Step]:
    """The distances, then the first `count` merges. `asked` says that the merges are the answer."""
    tables = list(stages_of(data.space, linkage, tree))
    if linkage == "ward":
        yield _ward_start(data, tables[0])
    elif data.points:
        yield distances_step(data)
    for index, stage in enumerate(tables[:count]):
        work: list[kit.Block] = []
        if index:
            new = union(tables[index - 1].fused)
            work += update_blocks(data, linkage, stage, new)
            how = f"Measure from the newest cluster to each other one. {rule(linkage)}"
            how = how if index == 1 else "Update the table for the newest cluster."
            how += " Then fuse the closest two." if len(stage.clusters) > 2 else ""
        else:
            how = "Each observation starts as its own cluster. Fuse the closest two."
        work.append(fusion(data, stage))
        yield kit.step(f"Make the {kit.ordinal(index + 1)} merge", how, *work, gives_answer=asked)


def stage_table(data: Dataset, stage: Stage) -> kit.Table:
    """The distances between the clusters, with the pair that fuses marked."""
    return triangle(
        data, stage.clusters, lambda a, b: kit.say(stage.distances[a, b]), [stage.fused]
    )


def fusion(data: Dataset, stage: Stage) -> kit.Paragraph:
    """Which pair fuses at what height, and any pair that could have done so instead."""
    height = stage.distances[stage.fused]
    rivals = [
        f"{data.name(a)} with {data.name(b)}"
        for (a, b), distance in stage.distances.items()
        if (a, b) != stage.fused and distance == height
    ]
    tie = f" This is a tie: {kit.listed(rivals, 'or')} could fuse first instead." if rivals else ""
    return kit.prose(
        "{{ pair }} fuse at height {{ height }}.{{ tie }}",
        pair=[data.name(side) for side in stage.fused],
        height=shown_height(height),
        tie=tie,
    )


def update_blocks(
    data: Dataset, linkage: Linkage, stage: Stage, new: Cluster
) -> Iterator[kit.Block]:
    if linkage in ("centroid", "ward") and not data.standardized:
        center = mean(data.points_of(new))
        yield kit.prose(
            "The centroid of {{ new }} is {{ at|point }}.", new=data.name(new), at=center
        )
    yield kit.equations(
        linkage_line(data, linkage, new, b if a == new else a, distance)
        for (a, b), distance in stage.distances.items()
        if new in (a, b)
    )
    if len(stage.clusters) > 2:
        yield stage_table(data, stage)


def _ward_start(data: Dataset, stage: Stage) -> kit.Step:
    how = kit.prose(
        "{{ cost }} For two single observations, that is half of their squared distance.",
        cost=WARD_COST,
    )
    pair = stage.clusters[0], stage.clusters[1]
    example = kit.equations([linkage_line(data, "ward", *pair, stage.distances[pair])])
    return kit.step(
        "Find the cost of each merge", how, example, stage_table(data, stage), WARD_NOTE
    )
