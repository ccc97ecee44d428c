"""Whether a calculator that keeps two decimals can decide each comparison.

Floats suffice here: they choose which draws to keep, and never an answer.
"""

from collections.abc import Iterable
from heapq import nsmallest

from srmdrill import kit
from srmdrill.subjects.clustering.dataset import Dataset
from srmdrill.subjects.clustering.kernel.agglomerative import Linkage
from srmdrill.subjects.clustering.working.stages import stages

MARGIN = 0.03


def apart(first: kit.Real, second: kit.Real, margin: float = MARGIN) -> bool:
    return abs(kit.exact.as_float(first) - kit.exact.as_float(second)) >= margin


def clear_least(values: Iterable[kit.Real | float], margin: float = MARGIN) -> bool:
    """Whether the least value is plainly below all of the others."""
    least = nsmallest(2, map(kit.exact.as_float, values))
    return len(least) < 2 or least[1] - least[0] >= margin


def clear_greatest(values: Iterable[kit.Real | float], margin: float = MARGIN) -> bool:
    return clear_least((-kit.exact.as_float(value) for value in values), margin)


def clear_merges(data: Dataset, linkage: Linkage) -> bool:
    """Whether the closest pair of clusters is plain at every merge."""
    return all(clear_least(stage.distances.values()) for stage in stages(data.space, linkage))
