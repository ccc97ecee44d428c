"""Data for K-nearest neighbors regression: its distances, and how it is shown."""

import math
from collections.abc import Sequence
from fractions import Fraction

from srmdrill import kit


def nearest(distances: Sequence[float], k: int) -> list[int]:
    return sorted(sorted(range(len(distances)), key=distances.__getitem__)[:k])


class Neighbors(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    x: tuple[kit.Data, ...]  # a row for each predictor
    y: kit.Data
    k: int
    at: tuple[kit.Data, ...]  # each new point's predictors
    actual: tuple[Fraction, ...] = ()  # their responses, for a test MSE
    line: tuple[Fraction, Fraction] | None = None  # a rival's intercept and slope
    deviations: tuple[Fraction, ...] = ()  # to standardize by

    def __post_init__(self) -> None:
        kit.require(set(map(len, self.x)) == {len(self.y)}, "x", "must be rows that match `y`")
        kit.require(0 < self.k < len(self.y), "k", "must be of some of the points, and not all")
        kit.require(set(map(len, self.at)) == {len(self.x)}, "at", "must give every predictor")
        kit.require(len(self.at) == (len(self.actual) or 1), "actual", "must match `at`")
        is_sound = len(self.deviations) in (0, len(self.x)) and all(s > 0 for s in self.deviations)
        kit.require(is_sound, "deviations", "must be positive, and one for each predictor")
        is_line = not self.line or (self.actual and len(self.x) == 1)
        kit.require(is_line, "line", "needs one predictor, and `actual`")

    def distances(self, point: kit.Data, scaled: bool = True) -> list[float]:
        gaps = [[v - at for v in row] for row, at in zip(self.x, point, strict=True)]
        if len(gaps) == 1 and not self.deviations:
            return [abs(float(gap)) for gap in gaps[0]]
        if scaled and self.deviations:
            gaps = [[gap / s for gap in row] for row, s in zip(gaps, self.deviations, strict=True)]
        return [math.sqrt(sum(gap**2 for gap in each)) for each in zip(*gaps, strict=True)]

    @property
    def margin(self) -> float:
        """The least lead of a last neighbor over the next point."""
        ranked = [sorted(self.distances(point)) for point in self.at]
        return min(each[self.k] - each[self.k - 1] for each in ranked)

    def facts(self) -> list[kit.Block]:
        count = len(self.x)
        names = ["x"] if count == 1 else [f"x_{{{j + 1}}}" for j in range(count)]
        rows = [kit.column(name, row) for name, row in zip(names, self.x, strict=True)]
        text = "{{ setting }} K-nearest neighbors (KNN) regression is used, with $K = {{ k }}$."
        opening = kit.prose(text, setting=self.setting, k=self.k)
        table = kit.across(*rows, kit.column("y", self.y), numbered="Observation")
        blocks: list[kit.Block] = [opening, table]
        if self.deviations:
            text = "Distance is Euclidean, after scaling by the standard deviations, {{ s }}."
            blocks.append(kit.prose(text, s=self.deviations))
        elif count > 1:
            blocks.append(kit.prose("Distance is Euclidean, with no scaling."))
        if self.actual:
            tests = zip(self.at, self.actual, strict=True)
            points = [kit.maths("{{ it|point }}", it=(*x, y)) for x, y in tests]
            blocks.append(kit.prose("The test observations $(x, y)$ are {{ it }}.", it=points))
        return blocks

    def distance_table(self) -> kit.Table:
        rows = [
            [kit.maths(r"\text{Distance from } {{ it|point }}", it=point)]
            + [kit.say(Fraction(each), 2) for each in self.distances(point)]
            for point in self.at
        ]
        return kit.table(["Observation", *kit.numbering(len(self.y))], rows)

    def plot(self) -> kit.Block:
        """For one predictor. The fit jumps where one point leaves the K nearest for another."""
        x, y = zip(*sorted(zip(self.x[0], self.y, strict=True)), strict=True)
        jumps = [(left + right) / 2 for left, right in zip(x, x[self.k :], strict=False)]
        levels = [sum(y[i : i + self.k]) / self.k for i in range(len(jumps) + 1)]
        fit = kit.plots.line([x[0], *jumps, x[-1]], [*levels, levels[-1]], steps=True)
        alt = "The data, and a fit that moves in steps."
        return kit.plots.plot(kit.plots.dots(x, y), fit, x="x", y="y", alt=alt)
