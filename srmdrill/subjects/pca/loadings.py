"""Loading vectors: drawing, checking and showing them."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from operator import mul

from srmdrill import kit

Vectors = tuple[kit.Data, ...]

# A reflection along one of these has entries of one decimal place, or of two for the fine ones.
_COARSE = ((1, 1, 2, 2), (1, 1, 3, 3))
_FINE = ((1, 2, 3, 6), (1, 2, 2, 4), (1, 5, 5, 7), (1, 3, 3, 9), (3, 3, 4, 4))


def draw_exact(chance: kit.Chance) -> Vectors:
    """Four components that are exactly orthonormal as printed, so that all routes agree."""
    while True:  # the axes, reflected twice
        rows = [[1000 * (i == j) for j in range(4)] for i in range(4)]  # in thousandths
        for normals in chance.shuffled([_COARSE, _FINE]):
            normal = [chance.pick([-1, 1]) * n for n in chance.shuffled(chance.pick(normals))]
            rows = [_reflected(row, normal) for row in chance.shuffled(rows)]
        if all(90 < abs(entry) < 930 for row in rows for entry in row):
            return tuple(tuple(Fraction(entry, 1000) for entry in row) for row in rows)


def _reflected(row: Sequence[int], normal: Sequence[int]) -> list[int]:
    along = 2 * sum(a * n for a, n in zip(row, normal, strict=True)) // sum(n * n for n in normal)
    return [a - along * n for a, n in zip(row, normal, strict=True)]


def require_loadings(vectors: Vectors, size: int, within: float = 0.03) -> None:
    """Published loadings are rounded, so they need only be close to orthonormal."""
    is_whole = all(len(each) == size for each in vectors) and size > 1
    kit.require(vectors and is_whole, "loadings", "must list components, with every variable's")
    close = [list(map(float, each)) for each in vectors]
    for one, other in combinations_with_replacement(close, 2):
        is_close = abs(sum(map(mul, one, other)) - (one is other)) < within
        kit.require(is_close, "loadings", "must be of length 1, and orthogonal")


def components(vectors: Vectors) -> list[kit.Column]:
    return [
        kit.column("", [kit.let(rf"\phi_{{{j}{m}}}", each) for j, each in enumerate(vector, 1)])
        for m, vector in enumerate(vectors, 1)
    ]


def by_variable(
    rows: Sequence[tuple[str, kit.Column]], hidden: Sequence[kit.Term] = ()
) -> kit.Table:
    """A row for each variable, as R prints loadings."""
    lines = zip(*(column for _, column in rows), strict=True)
    body: list[list[kit.Inline]] = [
        [
            kit.maths("X_{{ j }}", j=j),
            *("?" if it in hidden else kit.say(it.value, 4) for it in line),
        ]
        for j, line in enumerate(lines, 1)
    ]
    return kit.table(["Variable", *(name for name, _ in rows)], body)


def numbered(columns: Sequence[kit.Column]) -> list[tuple[str, kit.Column]]:
    return [(f"PC{m}", column) for m, column in enumerate(columns, 1)]
