"""Biplots: the scores and loadings of two components, found from drawn data."""

import math
from collections.abc import Sequence
from fractions import Fraction

from srmdrill import kit

CASES = "PQRST"  # the first observations, which alone are plotted
Points = tuple[tuple[Fraction, Fraction], ...]


class Biplot(kit.Struct, frozen=True, forbid_unknown_fields=True):
    loadings: Points  # a pair for each variable
    scores: Points  # and for each observation

    def __post_init__(self) -> None:
        kit.require(len(self.scores) >= len(CASES), "scores", "must be of five or more")
        kit.require(all(map(any, self.loadings)), "loadings", "must not hold (0, 0)")

    @property
    def arrows(self) -> list[complex]:
        return [complex(*pair) for pair in self.loadings]

    @property
    def cases(self) -> list[complex]:
        return [complex(*pair) for pair in self.scores[: len(CASES)]]

    @property
    def stretch(self) -> float:
        """How much the arrows are lengthened, so that their names lie beyond the scores."""
        return 1.3 * max(map(abs, self.cases)) / max(map(abs, self.arrows))

    def figure(self, names: Sequence[str], title: str = "") -> kit.Block:
        tips = dict(zip(names, (self.stretch * each for each in self.arrows), strict=True))
        places = tips | dict(zip(CASES, self.cases, strict=True))
        where = "; ".join(f"{name} ({z.real:.1f}, {z.imag:.1f})" for name, z in places.items())
        return kit.plots.plot(
            *(kit.plots.arrow(tip.real, tip.imag, name) for name, tip in tips.items()),
            kit.plots.dots([z.real for z in self.cases], [z.imag for z in self.cases], CASES),
            x=f"PC1{title}",
            y="PC2",
            equal=True,
            alt=f"A biplot. The arrows' tips and the observations are at: {where}.",
        )


def draw_biplots(chance: kit.Chance, spreads: Sequence[float]) -> tuple[Biplot, Biplot]:
    """Of one sample, standardized and then with these spreads. Two factors drive every variable."""
    import numpy as np

    turn = 2 * math.pi / 9
    angles = [
        turn * (at + chance.uniform(-0.2, 0.2)) for at in chance.sample(range(9), len(spreads))
    ]
    factors = np.array([[chance.normal(), chance.normal()] for _ in range(8)])
    data = factors @ np.array([np.cos(angles), np.sin(angles)])
    data = (data - data.mean(axis=0)) / data.std(axis=0, ddof=1)

    def biplot(scales: Sequence[float]) -> Biplot:
        vectors = np.linalg.svd(data * scales, full_matrices=False)[2][:2].T
        vectors *= np.sign(vectors[0]) * [chance.pick([-1, 1]), chance.pick([-1, 1])]
        return Biplot(_points(vectors.tolist()), _points((data * scales @ vectors).tolist()))

    return biplot([1] * len(spreads)), biplot(spreads)


def _points(rows: list[list[float]]) -> Points:
    return tuple((kit.to_places(x, 2), kit.to_places(y, 2)) for x, y in rows)
