"""Pictures of two groups, each built so that the eye can tell which methods recover them."""

from cmath import rect
from collections.abc import Callable
from math import pi
from typing import NamedTuple

from srmdrill import kit
from srmdrill.subjects.clustering.common.random_data import as_points
from srmdrill.subjects.clustering.kernel.points import Point


class Scene(NamedTuple):
    """Places are complex numbers, which are easy to turn and shift."""

    first: list[complex]
    second: list[complex]
    others: tuple[complex, ...] = ()


Shape = Callable[[kit.Chance], Scene]


def _ring(chance: kit.Chance, center: complex, radius: float, count: int) -> list[complex]:
    start = chance.uniform(0, 2 * pi)
    return [center + rect(radius, start + 2 * pi * index / count) for index in range(count)]


def _blob(chance: kit.Chance, center: complex, count: int = 5) -> list[complex]:
    return [center, *_ring(chance, center, 7, count - 1)]


def _row(start: complex, end: complex, count: int) -> list[complex]:
    return [start + (end - start) * index / (count - 1) for index in range(count)]


def blobs(chance: kit.Chance) -> Scene:
    return Scene(_blob(chance, 0, chance.integer(4, 7)), _blob(chance, chance.uniform(45, 65), 6))


def distant_rows(chance: kit.Chance) -> Scene:
    gap = chance.uniform(65, 80)
    return Scene(_row(0, 40j, 6), _row(gap + 4j, gap + 36j, 5))


def chains(chance: kit.Chance) -> Scene:
    gap = chance.uniform(21, 26) * 1j
    return Scene(_row(0, 84, 9), _row(gap + 4, gap + 86, 9))


def rings(chance: kit.Chance) -> Scene:
    return Scene(_ring(chance, 0, 5, 3), _ring(chance, 0, 36, 15))


def linked_chains(chance: kit.Chance) -> Scene:
    """A rung joins the chains, and one end of a chain trails off."""
    rung = 10 * chance.integer(2, 4)
    return Scene([*_row(0, 60, 7), 82], _row(24j, 70 + 24j, 8), (rung + 8j, rung + 16j))


def bridge(chance: kit.Chance) -> Scene:
    """The steps across the bridge are shorter than the step out to a straggler."""
    straggler = rect(25, pi * chance.pick((-1, 1)) * chance.uniform(0.55, 0.7))
    return Scene([*_blob(chance, 0), straggler], _blob(chance, 54), tuple(_row(13, 41, 5)))


def broken_bridge(chance: kit.Chance) -> Scene:
    return Scene(_blob(chance, 0), _blob(chance, 72), (13, 20, 27, 52, 59))


def near_outlier(chance: kit.Chance) -> Scene:
    """Farther out than the groups are apart, but too light to outweigh them."""
    outlier = 36 + rect(52, chance.uniform(-0.7, 0.7))
    return Scene(_blob(chance, 0, 7), _blob(chance, 36, 7), (outlier,))


def far_outlier(chance: kit.Chance) -> Scene:
    outlier = 28 + rect(92, chance.uniform(-0.5, 0.5))
    return Scene(_blob(chance, 0, 4), _blob(chance, 28, 4), (outlier,))


def on_grid(chance: kit.Chance, scene: Scene) -> list[tuple[Point, ...]]:
    """The groups in either order and then the others: turned, jittered and on a whole grid."""
    turn = rect(1, chance.pick((0, pi)) + chance.uniform(-0.45, 0.45))
    sets = [
        [place * turn + rect(chance.uniform(0, 1.4), chance.uniform(0, 2 * pi)) for place in places]
        for places in (*chance.shuffled(scene[:2]), scene.others)
    ]
    every = [place for places in sets for place in places]
    corner = complex(min(z.real for z in every), min(z.imag for z in every)) - (5 + 5j)
    return [
        as_points((round((z - corner).real), round((z - corner).imag)) for z in places)
        for places in sets
    ]
