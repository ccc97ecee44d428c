"""Scaling, backwards: the change of unit that puts two observations equally far from a third."""

from collections.abc import Iterator, Sequence

from srmdrill import kit
from srmdrill.subjects.clustering.common.givens import Points
from srmdrill.subjects.clustering.working.display import data_block
from srmdrill.subjects.clustering.working.finished_tree import with_lesson

TITLE = "Scaling the features"
LESSON = "The feature with the widest spread dominates a distance, so the units matter."


def balance(given: Points, label: str, labels: Sequence[str]) -> kit.Problem:
    """Squared distances are linear in c², so at most one positive c makes two of them equal."""
    data, (target,) = given.dataset(), given.cluster([label], "target")
    rivals = given.cluster(labels, "rivals")
    two_others = len(rivals) == 2 and target not in rivals
    kit.require(two_others, "rivals", "must name two other observations")
    kit.require(len(data.features) == 2, "rivals", "needs `points` with two features")
    gaps = {
        row: [abs(x - y) for x, y in zip(data.points[row], data.points[target], strict=True)]
        for row in rivals
    }
    (wide, low), (narrow, high) = sorted(gaps.values(), reverse=True)
    kit.require(wide > narrow and high > low, "rivals", "must each be the nearer in one feature")
    squared = (high**2 - low**2) / (wide**2 - narrow**2)
    factor = kit.exact.sqrt(squared)
    unsquared = "is c². The factor is squared along with the difference, so take the root."
    inverted = f"is the factor for {data.features[1]}. Take its reciprocal."
    manhattan = "balances the Manhattan distances. Square each difference."

    def steps(asked: kit.Asked) -> Iterator[kit.Step]:
        line = r"{{ d|squared }} = {{ x }}^2 \times c^2 + {{ y }}^2"
        yield kit.step(
            "Write the two squared distances",
            kit.prose("Multiplying a feature by $c$ multiplies each difference in it by $c$."),
            kit.equations(
                kit.maths(line, d=data.d((target,), (row,)), x=x, y=y)
                for row, (x, y) in gaps.items()
            ),
        )
        line = r"c^2 = \frac{ {{ a }} - {{ b }} }{ {{ x }} - {{ y }} } {{ squared|equals }}"
        solved = [
            kit.maths(line, a=high**2, b=low**2, x=wide**2, y=narrow**2, squared=squared),
            kit.maths("c {{ factor|equals }}", factor=factor),
        ]
        how = "Set them equal, and solve for the positive factor."
        step = kit.step("Solve for c", how, kit.equations(solved), gives_answer=True)
        winner = data.labels[min(gaps, key=gaps.__getitem__)]
        yield with_lesson(step, asked, f"With any larger factor, {winner} is the nearer. {LESSON}")

    opening = kit.prose(
        "{{ setting }} Distance is Euclidean. A change of unit multiplies every value of "
        "{{ feature }} by a positive factor $c$.",
        setting=given.setting,
        feature=data.features[0],
    )
    prompt = "Find the value of $c$ at which {{ label }} is equally far from {{ rivals }}."
    part = kit.part(
        "balancing-factor",
        kit.prose(prompt, label=label, rivals=labels),
        kit.Number(factor),
        mistakes=[
            kit.number_mistake("factor-unsquared", squared, unsquared),
            kit.number_mistake("wrong-feature", kit.exact.sqrt(1 / squared), inverted),
            kit.number_mistake("used-manhattan", (high - low) / (wide - narrow), manhattan),
        ],
        possible=kit.POSITIVE,
    )
    return kit.problem(TITLE, [opening, data_block(data)], [part], steps)
