"""Questions that run backwards: one given number is printed as x, and must be found."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations

from srmdrill import kit
from srmdrill.subjects.clustering.common.givens import Distances
from srmdrill.subjects.clustering.common.random_data import as_points
from srmdrill.subjects.clustering.common.slips import Slip, diagnosed, shared
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import linkage_distance
from srmdrill.subjects.clustering.kernel.points import Cluster, Point
from srmdrill.subjects.clustering.kernel.space import Distance
from srmdrill.subjects.clustering.working.display import cell, pair_table

X = kit.maths("x")
MISSING_ENTRY_MISTAKES = shared("average-of-averages") | {
    "height-as-distance": "took an average-linkage distance for one of the distances in it",
    "wrong-divisor": "divided by the number of observations, not of pairs",
}


class Gapped(Distances, frozen=True, kw_only=True):
    missing: tuple[str, ...] = ()  # the two observations whose entry in the matrix is shown as x

    def gap(self) -> Cluster:
        kit.require(self.matrix, "missing", "needs a `matrix`")
        kit.require(len(self.missing) == 2, "missing", "must name two observations")
        return self.cluster(self.missing, "missing")


def with_whole_average(
    matrix: Sequence[Point], pair: Sequence[int], a: Cluster, b: Cluster
) -> tuple[Point, ...]:
    """With one pair's entry raised to a new value that makes the clusters' average whole."""
    rows, (i, j) = [list(map(int, row)) for row in matrix], pair
    count, taken = len(a) * len(b), {entry for row in rows for entry in row} - {rows[i][j]}
    while sum(rows[x][y] for x in a for y in b) % count or rows[i][j] in taken:
        rows[i][j] = rows[j][i] = rows[i][j] + 1
    return as_points(rows)


def gapped_matrix(data: Dataset, gap: Cluster) -> kit.Table:
    return pair_table(data, lambda *pair: X if pair == gap else cell(_entry(data, pair)))


def spans(gap: Cluster, a: Cluster, b: Cluster) -> bool:
    return gap in _cross(a, b)


def known_entries(data: Dataset, gap: Cluster, a: Cluster, b: Cluster) -> list[Distance]:
    return [_entry(data, pair) for pair in _cross(a, b) if pair != gap]


def hidden_among(values: Iterable[kit.Real], key: kit.Real) -> kit.Possible:
    """What a hidden one of these could be: whole if they are, and no repeat of a printed one."""
    x = kit.exact.as_float(key)
    numbers = {x, *map(kit.exact.as_float, values)}
    is_whole, printed = all(number.is_integer() for number in numbers), numbers - {x}
    return kit.Possible(
        low=0 if min(numbers) >= 0 else kit.ANYWHERE.low,
        where=lambda option: (
            (option.value.is_Integer or not is_whole) and float(option) not in printed
        ),
    )


def entry_part(
    data: Dataset, gap: Cluster, a: Cluster, b: Cluster, mistakes: Iterable[kit.Mistake] = ()
) -> kit.Part:
    """Find the entry from the average-linkage distance between the clusters that it spans."""
    entries = (_entry(data, pair) for pair in combinations(range(data.size), 2))
    slips = [*mistakes, *_entry_mistakes(data, gap, a, b)]
    return kit.part(
        "missing-entry",
        kit.prose("Calculate $x$."),
        kit.Number(_entry(data, gap)),
        mistakes=(s for s in slips if isinstance(s.answer, kit.Number) and float(s.answer) > 0),
        possible=kit.replace(hidden_among(entries, _entry(data, gap)), low=kit.POSITIVE.low),
    )


def entry_working(data: Dataset, gap: Cluster, a: Cluster, b: Cluster) -> kit.Block:
    known, height = known_entries(data, gap, a, b), linkage_distance(data.space, "average", a, b)
    values = {"d": data.d(a, b), "terms": [*known, X], "n": len(known) + 1, "height": height}
    values |= {"known": sum(known), "x": _entry(data, gap)}
    average = kit.maths(r"{{ d }} = \frac{{ terms|sum }}{{ n }} = {{ height }}", **values)
    solved = kit.maths(r"x = {{ n }} \times {{ height }} - {{ known }} {{ x|equals }}", **values)
    return kit.equations([average, solved])


def _entry_mistakes(data: Dataset, gap: Cluster, a: Cluster, b: Cluster) -> list[kit.Mistake]:
    known, height = known_entries(data, gap, a, b), linkage_distance(data.space, "average", a, b)
    pairs, size = len(known) + 1, len(a) + len(b)
    advice = f"The average is over {pairs} pairs, and x is just one of them."
    slips: list[Slip] = [
        ("height-as-distance", height, f"is the average itself. {advice}"),
        (
            "wrong-divisor",
            size * height - sum(known),
            f"comes from dividing by {size}, the number of observations. {advice}",
        ),
        (
            "average-of-averages",
            2 * height - sum(known) * Fraction(1, len(known) or 1),
            f"gives x as much weight as all of the known distances together. {advice}",
        ),
    ]
    return diagnosed(slips)


def _cross(a: Cluster, b: Cluster) -> list[Cluster]:
    return [(min(i, j), max(i, j)) for i in a for j in b]


def _entry(data: Dataset, pair: Cluster) -> Distance:
    return data.space.distance(*pair)
