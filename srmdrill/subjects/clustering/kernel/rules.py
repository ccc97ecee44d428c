"""Each linkage twice: by its definition, and as the update that keeps a table of distances."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, Literal, TypeAlias

from srmdrill.errors import InputError
from srmdrill.subjects.clustering.kernel.merge_tree import BRIEF_BITS, BRIEF_ROOTS, CLOSE, Merge
from srmdrill.subjects.clustering.kernel.outcomes import Budget
from srmdrill.subjects.clustering.kernel.points import Cluster, Lattice
from srmdrill.subjects.clustering.kernel.space import Matrix, Space
from srmdrill.subjects.clustering.kernel.surds import Surd, sqrt, surd, total

Linkage: TypeAlias = Literal["single", "complete", "average", "centroid", "ward"]
# Two rules that students use by mistake: the average of averages, and unweighted midpoints.
Rule: TypeAlias = Linkage | Literal["weighted", "median"]
Key: TypeAlias = Any


def linkage_distance(space: Space, linkage: Linkage, a: Cluster, b: Cluster) -> Surd:
    """Ward's is the increase in WCSS, and the centroid distance is not squared."""
    if len(a) == len(b) == 1 and linkage in ("single", "complete", "average"):
        return space.distance(a[0], b[0])
    if linkage == "average":
        return total([space.total_distance(a, b)], len(a) * len(b))
    if linkage in ("single", "complete"):
        return space.distance(*extreme_pair(space, min if linkage == "single" else max, a, b))
    squared = _lattice(space, linkage).squared_centroid_distance(a, b)
    if linkage == "centroid":
        return sqrt(squared)
    return surd(squared * (len(a) * len(b)) / (len(a) + len(b)))


def extreme_pair(space: Space, pick: Callable[..., Any], a: Cluster, b: Cluster) -> tuple[int, int]:
    """The nearest (`min`) or farthest (`max`) pair with one observation in each cluster."""
    keys = space.keys
    i = pick(a, key=lambda i: pick(map(keys[i].__getitem__, b)))
    return i, pick(b, key=keys[i].__getitem__)


class Update(ABC):
    """Keys that stand for the distances between clusters, and how a merge changes them."""

    # Keys within this fraction of each other may be out of order. It is 0 where they are exact.
    slack = 0.0

    def __init__(self, space: Space, rule: Any) -> None:
        self.space = space
        self.rule = rule
        self.budget: Budget | None = None  # a search's, which pays for exact heights
        self._settled: dict[tuple[Cluster, Cluster], Surd] = {}
        self._shared: dict[Surd, Surd] = {}

    @abstractmethod
    def start(self) -> Matrix:
        """The keys between observations; those below the diagonal are enough."""

    @abstractmethod
    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        """The key from a ∪ b to a cluster of `size`, given x from a (size m) and y from b (size n).

        For many clusters at once, x, y and `size` are arrays.
        """

    def key_type(self) -> type:
        """What an array of the keys holds."""
        return float if self.slack else object

    def surely_above(self, key: Key) -> Key:
        """From here up, keys stand for greater distances than this one does."""
        return key * (1 + self.slack)

    def height(self, a: Cluster, b: Cluster, key: Key) -> Surd:
        return linkage_distance(self.space, self.rule, a, b)

    def settle(self, a: Cluster, b: Cluster, key: Key) -> Surd:
        """The height, remembered. Equal heights share one object, so they compare quickly."""
        if (a, b) not in self._settled:
            height = self.height(a, b, key)
            self._settled[a, b] = self._shared.setdefault(height, height)
            if self.budget:
                pairs = len(a) * len(b) if self.rule == "average" else len(a) + len(b)
                self.budget.spend(3 * pairs + 50 * len(height.terms))
        return self._settled[a, b]

    def record(self, a: Cluster, b: Cluster, key: Key, tied: bool) -> Merge:
        return Merge.at(a, b, self.height(a, b, key), tied, self.space.exact)


class _Extreme(Update):
    def start(self) -> Matrix:
        return self.space.keys

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        keeps_x = x < y if self.rule == "single" else x > y
        return (y, x)[keeps_x] if isinstance(keeps_x, bool) else keeps_x.choose(y, x)

    def height(self, a: Cluster, b: Cluster, key: Key) -> Surd:
        keys = self.space.keys
        return self.space.distance(*next((i, j) for i in a for j in b if keys[i][j] == key))

    def key_type(self) -> type:
        is_short = all(isinstance(key, int) and key < 2**63 for key in map(max, self.space.keys))
        return int if is_short else object


class _WholeAverage(Update):
    """Means of integers, as ⌊mean × size⁴⌋: fine enough to keep their order and their sums."""

    def start(self) -> Matrix:
        scale = self.space.size**4
        return [[key * scale for key in row[:i]] for i, row in enumerate(self.space.keys)]

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        scale = self.space.size**4
        return -(-(m * x + n * y) * size // scale) * scale // ((m + n) * size)


class _ShortAverage(Update):
    """Means of integers so small that the nearest floats keep their order and their sums."""

    def start(self) -> Matrix:
        return self.space.keys

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        return ((m * x + n * y) * size + 0.5) // 1 / ((m + n) * size)

    def key_type(self) -> type:
        return float


class _Average(Update):
    slack = 1e-11

    def start(self) -> Matrix:
        return self.space.estimates

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        return m / (m + n) * x + n / (m + n) * y

    def record(self, a: Cluster, b: Cluster, key: Key, tied: bool) -> Merge:
        return Merge(a, b, key, partial(self.settle, a, b, key), tied, partial(self._brief, a, b))

    def _brief(self, a: Cluster, b: Cluster) -> Surd | None:
        lattice = self.space.lattice
        if not self.space.exact or (lattice and lattice.denominator.bit_length() > BRIEF_BITS):
            return None
        whole = self.space.brief_total(a, b, BRIEF_ROOTS)
        return None if whole is None else total([whole], len(a) * len(b))


class _FineAverage(_Average):
    """On long integers, where floats would leave most of the last merges to exact sums."""

    def __init__(self, space: Space, rule: Any) -> None:
        super().__init__(space, rule)
        far = max(range(space.size), key=space.whole_distances[0].__getitem__)
        self._unit = Fraction(space.estimates[0][far]) / space.whole_distances[0][far]

    def start(self) -> Matrix:
        return self.space.whole_distances

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        return (m * x + n * y) // (m + n)

    def surely_above(self, key: Key) -> Key:
        rounding = self.space.size + 1  # each merge rounds down by 1
        return key and key + (key >> self.space.fine_bits - 16) + rounding

    def key_type(self) -> type:
        return object

    def record(self, a: Cluster, b: Cluster, key: Key, tied: bool) -> Merge:
        return super().record(a, b, float(key * self._unit), tied)


class _Centroid(Update):
    """On squares. The gap is the least key, so subtracting it cancels at most a quarter."""

    slack = CLOSE

    def start(self) -> Matrix:
        return [[x * x for x in row[:i]] for i, row in enumerate(self.space.estimates)]

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        p, q = m / (m + n), n / (m + n)
        return p * x + q * y - p * q * gap


class _Ward(_Centroid):
    """On twice the increase in WCSS, which starts as the squared distance."""

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        return ((m + size) * x + (n + size) * y - size * gap) / (m + n + size)


class _Weighted(Update):
    def start(self) -> Matrix:
        return [[self.space.distance(i, j) for j in range(i)] for i in range(self.space.size)]

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        return (x + y) / 2

    def height(self, a: Cluster, b: Cluster, key: Key) -> Surd:
        return surd(key)


class _Median(Update):
    def start(self) -> Matrix:
        squared = _lattice(self.space, self.rule).squared_centroid_distance
        return [[squared((i,), (j,)) for j in range(i)] for i in range(self.space.size)]

    def merged(self, x: Key, y: Key, gap: Key, m: int, n: int, size: Any) -> Key:
        return (x + y - gap / 2) / 2

    def height(self, a: Cluster, b: Cluster, key: Key) -> Surd:
        return sqrt(key)


def update_for(space: Space, rule: Rule) -> Update:
    if rule in ("centroid", "ward", "median"):
        _lattice(space, rule)
    if rule == "average" and space.fine_bits:
        return _FineAverage(space, rule)
    if rule == "average" and space.ruler.unit:
        is_short = max(map(max, space.keys)) * space.size**4 < 2**54
        return (_ShortAverage if is_short else _WholeAverage)(space, rule)
    updates: dict[Rule, Callable[[Space, Rule], Update]] = {
        "single": _Extreme,
        "complete": _Extreme,
        "average": _Average,
        "centroid": _Centroid,
        "ward": _Ward,
        "weighted": _Weighted,
        "median": _Median,
    }
    return updates[rule](space, rule)


def _lattice(space: Space, rule: str) -> Lattice:
    if space.lattice is None:
        raise InputError(
            f"{rule.capitalize()} linkage needs coordinates and Euclidean distance. "
            "Use single, complete or average linkage here."
        )
    return space.lattice
