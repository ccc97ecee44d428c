"""The dissimilarity matrix after a merge, and the merge that comes next."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_merges
from srmdrill.subjects.clustering.common.random_data import unpatterned
from srmdrill.subjects.clustering.common.slips import OTHER_LINKAGE, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.hierarchy import cluster_distance, hidden_number
from srmdrill.subjects.clustering.hierarchy.agglomerated import opening
from srmdrill.subjects.clustering.hierarchy.cluster_distance import WrongMeasure, both
from srmdrill.subjects.clustering.hierarchy.hidden_number import Gapped, with_whole_average
from srmdrill.subjects.clustering.kernel.agglomerative import agglomerate
from srmdrill.subjects.clustering.kernel.points import Cluster, Point
from srmdrill.subjects.clustering.working.display import data_block, triangle
from srmdrill.subjects.clustering.working.distances import linkage_line, rule, sentence
from srmdrill.subjects.clustering.working.merging import fusion, update_blocks
from srmdrill.subjects.clustering.working.stages import Stage, stages, union

Pairwise = Literal["single", "complete", "average"]

_TITLE = "Updating the dissimilarity matrix"
MISTAKES = {
    **OTHER_LINKAGE,
    **shared("wrong-pair", "wrong-merge"),
    **hidden_number.MISSING_ENTRY_MISTAKES,
}
# (observations, linkage, merges made, whether an entry is missing). Easy updates for a pair. Exam
# updates for a cluster of three, where weights matter. Hard works back from a height.
_FORMS: dict[kit.Difficulty, list[tuple[int, Pairwise, int, bool]]] = {
    "easy": [(5, "complete", 1, False), (4, "average", 1, False)],
    "exam": [
        (5, "average", 2, False),
        (6, "complete", 2, False),
        (6, "average", 2, False),
        (6, "single", 3, False),
    ],
    "hard": [(5, "average", 2, True), (6, "average", 2, True), (6, "average", 3, True)],
}


class Updating(Gapped, frozen=True, kw_only=True):
    """With `missing`, the question gives the next merge's height and asks for that entry."""

    linkage: Pairwise
    merges: int = 1  # already made, and stated in the question


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Updating | None:
    count, linkage, made, backward = chance.form(_FORMS[difficulty])
    fields = unpatterned(chance, count, 0)
    given = Updating(linkage=linkage, merges=made, **fields)
    data = given.dataset()
    *_, last, coming = agglomerate(data.space, linkage).merges[: made + 1]
    if last.members not in (coming.left, coming.right) or len(last.members) < min(made + 1, 3):
        return None  # the update would not decide the next merge
    sides = coming.left, coming.right
    gap = sorted(map(chance.pick, sides))
    # Most slips give whole numbers, so a key that is never whole would stand out.
    if backward or (linkage == "average" and chance.odds(0.5)):
        matrix = with_whole_average(given.matrix, gap, *sides)
        if not backward:
            matrix = _with_decoy(chance, matrix, *sides)
        given = kit.replace(given, matrix=matrix)
        data = given.dataset()
        if agglomerate(data.space, linkage).merges[made].members != coming.members:
            return None
    if not clear_merges(data, linkage):
        return None
    return kit.replace(given, missing=tuple(data.labels[i] for i in gap)) if backward else given


def _with_decoy(
    chance: kit.Chance, matrix: Sequence[Point], a: Cluster, b: Cluster
) -> tuple[Point, ...]:
    """With the clusters' average as another entry. Slips are entries, so a key must be at times."""
    rows = list(map(list, matrix))
    average = Fraction(sum(rows[i][j] for i in a for j in b), len(a) * len(b))
    if not any(average in row for row in rows):
        i = chance.pick(max(a, b, key=len))
        j = chance.pick([row for row in range(len(rows)) if row not in a + b])
        rows[i][j] = rows[j][i] = average
    return tuple(map(tuple, rows))


def pose(given: Updating) -> kit.Problem:
    kit.require(given.matrix, "matrix", "is needed, and not `points`")
    kit.require(
        1 <= given.merges <= given.size - 2, "merges", "must be at least 1 and leave a merge"
    )
    data, linkage = given.dataset(), given.linkage
    *made, stage = list(stages(data.space, linkage))[: given.merges + 1]
    history = kit.listed(
        f"the {kit.ordinal(number)} merge forms {data.name(union(each.fused))}"
        for number, each in enumerate(made, 1)
    )

    def facts(asked: kit.Asked) -> str:
        return f"{opening(given.setting, data, linkage, is_exam=asked.is_exam)} T{history[1:]}."

    if given.missing:
        return _backward(given, data, made, stage, facts)
    new = union(made[-1].fused)
    others = [cluster for cluster in stage.clusters if cluster != new]
    slips = list(cluster_distance.measuring_slips(data, linkage))
    if linkage == "average":
        slips.insert(0, _unweighted(data, made))
    row_part = _row_part(data, stage, new, others, slips)

    def own_table(row: kit.Numbers) -> dict[Cluster, kit.Real]:
        """The height of each cluster that could form next, going by a student's row."""
        table: dict[Cluster, kit.Real] = {union(pair): d for pair, d in stage.distances.items()}
        return table | {union((new, other)): d for other, d in zip(others, row.values, strict=True)}

    def own_cluster(row: kit.Numbers) -> kit.Group:
        table = own_table(row)
        return kit.Group.of(
            data.labels, min(table, key=lambda each: kit.exact.as_float(table[each]))
        )

    def own_height(row: kit.Numbers, formed: kit.Group) -> kit.Number:
        table = own_table(row)
        # After a wrong row, the row is the likelier cause of a wrong height.
        by_row = row != row_part.answer or formed.members not in table
        return kit.Number(table[(own_cluster(row) if by_row else formed).members])

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        for number, (before, after) in enumerate(zip(made, [*made[1:], stage], strict=True), 1):
            fresh = union(before.fused)
            how = f"Only the distances from {data.name(fresh)} are new. {rule(linkage)}"
            title = f"Update the matrix for the {kit.ordinal(number)} merge"
            yield kit.step(
                title, how, *update_blocks(data, linkage, after, fresh), gives_answer=True
            )
        how = "Whatever the linkage, the smallest entry gives the next merge and its height."
        yield kit.step("Find the next merge", how, fusion(data, stage), gives_answer=True)

    why = f"is where {data.name(new)} formed. Update the matrix, and take its smallest entry."
    stale = kit.number_mistake("wrong-merge", made[-1].height, why)
    prompt = "Calculate the height of the next merge."
    follow = kit.Follow(("row", "next-cluster"), own_height)
    parts = [
        row_part,
        cluster_distance.next_cluster_part(data, stage, slips, kit.Follow(("row",), own_cluster)),
        cluster_distance.next_height_part(
            "next-height", prompt, data, linkage, stage, slips, stale, follow=follow
        ),
    ]
    return kit.problem(
        _TITLE, lambda asked: [sentence(facts(asked)), data_block(data)], parts, working
    )


def _weights(size: int, made: Sequence[Stage]) -> list[Fraction]:
    """Each observation's share of its cluster, if every merge gives its two sides half each."""
    return [Fraction(1, 2 ** sum(i in union(each.fused) for each in made)) for i in range(size)]


def _unweighted(data: Dataset, made: Sequence[Stage]) -> WrongMeasure:
    weight = _weights(data.size, made)
    return WrongMeasure(
        "average-of-averages",
        lambda a, b: sum(data.space.distance(i, j) * weight[i] * weight[j] for i in a for j in b),
        lambda a, b: (
            "comes from averaging two earlier entries as if their clusters were the same size. "
            f"Average all {len(a) * len(b)} distances between {both(data, (a, b))}."
        ),
    )


def _row_part(
    data: Dataset,
    stage: Stage,
    new: Cluster,
    others: Sequence[Cluster],
    slips: Sequence[WrongMeasure],
) -> kit.Part:
    right = [stage.distances[min(new, other), max(new, other)] for other in others]
    mistakes = []
    for slip in slips:
        row = [slip.measure(new, other) for other in others]
        off = [other for other, a, b in zip(others, row, right, strict=True) if a != b]
        if off:
            mistakes.append(
                kit.Mistake(slip.code, kit.Numbers.of(row), slip.at(new, off[0]).feedback)
            )
    targets = kit.listed(f"to {data.name(other)}" for other in others)
    return kit.part(
        "row",
        f"Give the updated dissimilarity from {data.name(new)} {targets}.",
        kit.Numbers.of(right),
        mistakes=mistakes,
    )


def _backward(
    given: Updating,
    data: Dataset,
    made: Sequence[Stage],
    stage: Stage,
    facts: Callable[[kit.Asked], str],
) -> kit.Problem:
    """Only one entry of the updated matrix holds x, and the others are all above the height."""
    gap, (a, b), height = given.gap(), stage.fused, stage.height
    kit.require(given.linkage == "average", "missing", "needs average linkage")
    kit.require(
        hidden_number.spans(gap, a, b), "missing", "must be a pair that the next merge joins"
    )
    alone = list(stage.distances.values()).count(height) == 1
    kit.require(alone, "missing", "cannot be found, because the next merge is tied")
    weight, slip = _weights(data.size, made), _unweighted(data, made)
    shortfall = kit.exact.exactly(height) - kit.exact.exactly(slip.measure(a, b))
    unweighted = shortfall / (weight[gap[0]] * weight[gap[1]]) + data.space.distance(*gap)
    slipped = kit.number_mistake(slip.code, unweighted, slip.why(a, b))

    def working(_: kit.Asked) -> Iterator[kit.Step]:
        known = {pair: value for pair, value in stage.distances.items() if pair != stage.fused}
        lines = [linkage_line(data, "average", *pair, value) for pair, value in known.items()]
        fresh = [line for line, pair in zip(lines, known, strict=True) if len(union(pair)) > 2]
        matrix = triangle(
            data,
            stage.clusters,
            lambda *pair: kit.say(known[pair]) if pair in known else "?",
            [(a, b)],
        )
        outcome = f"No known entry equals the height, so the next merge fuses {both(data, (a, b))}."
        how = kit.prose("Find each distance between the clusters that does not depend on $x$.")
        work = kit.equations(fresh), matrix, sentence(outcome)
        yield kit.step("Update the matrix", how, *work, gives_answer=True)
        how = kit.prose("Write the remaining distance with $x$ in it, and equate it to the height.")
        solved = hidden_number.entry_working(data, gap, a, b)
        yield kit.step("Solve for the missing entry", how, solved, gives_answer=True)

    def stem(asked: kit.Asked) -> Iterator[kit.Block]:
        yield kit.prose(
            "{{ facts }} The next merge is at height {{ h|exact }}.", facts=facts(asked), h=height
        )
        yield hidden_number.gapped_matrix(data, gap)

    entry = hidden_number.entry_part(data, gap, a, b, [slipped])
    return kit.problem(
        _TITLE, stem, [cluster_distance.next_cluster_part(data, stage, ()), entry], working
    )


FAMILY = kit.Family(
    name="matrix-update",
    summary="The dissimilarity matrix after a merge, and the next merge",
    given=Updating,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
