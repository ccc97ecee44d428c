"""One observation's nearest neighbor, which depends on how distance is measured."""

from collections.abc import Iterable, Mapping

from srmdrill import kit
from srmdrill.subjects.clustering.common.fairness import clear_least
from srmdrill.subjects.clustering.dataset import Dataset


def nearest(data: Dataset, target: int) -> list[int]:
    """The nearest neighbor, and any that tie with it."""
    distances = {row: data.space.distance(target, row) for row in data.others(target)}
    least = min(distances.values())
    return [row for row, distance in distances.items() if distance == least]


def clear_nearest(data: Dataset, target: int) -> bool:
    distances = (data.space.distance(target, row) for row in data.others(target))
    return clear_least(distances)


def nearest_part(
    id: str, prompt: str, data: Dataset, target: int, slips: Iterable[tuple[str, int, str]] = ()
) -> kit.Part:
    """`slips` hold a code, the observation that it picks, and words to follow its label."""
    first, *tied = (kit.Group.of(data.labels, [row]) for row in nearest(data, target))
    mistakes = (
        kit.Mistake(code, kit.Group.of(data.labels, [row]), f"{data.labels[row]} {why}")
        for code, row, why in slips
    )
    return kit.part(id, prompt, first, also=tied, mistakes=mistakes)


def distance_to_chosen(data: Dataset, target: int, earlier: str) -> kit.Follow:
    """The distance to the neighbor that the student gave for an earlier part."""

    def distance(typed: kit.Group) -> kit.Number | None:
        alone = len(typed.members) == 1
        return kit.Number(data.space.distance(target, *typed.members)) if alone else None

    return kit.Follow((earlier,), distance)


def distances_from(target: int, measures: Mapping[str, Dataset]) -> tuple[kit.Block, kit.Block]:
    """A row for each way to measure, with its least distance marked, and the last one's verdict."""
    *_, data = measures.values()
    columns = data.others(target)
    rows: list[list[kit.Inline]] = [
        [name, *(kit.say(each.space.distance(target, row)) for row in columns)]
        for name, each in measures.items()
    ]
    marked = [
        (line, columns.index(row) + 1)
        for line, each in enumerate(measures.values())
        for row in nearest(each, target)
    ]
    header = [f"From {data.labels[target]} to", *(data.labels[row] for row in columns)]
    found = [data.labels[row] for row in nearest(data, target)]
    verdict = kit.prose("The nearest is {{ found|or }}.", found=found)
    return kit.table(header, rows, marked=marked), verdict


def manhattan_slip(data: Dataset, target: int) -> tuple[str, int, str]:
    """For `nearest_part`, where the distance asked for is Euclidean."""
    blocks = data.measured_by("manhattan")
    why = "is nearest by Manhattan distance. Square each difference before adding."
    return "used-manhattan", nearest(blocks, target)[0], why
