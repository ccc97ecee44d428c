"""R's loadings and table of importance, for the components of standardized variables."""

from srmdrill import kit
from srmdrill.subjects.pca.loadings import require_loadings

_SETTINGS = {
    "An auto insurer describes its territories": ("density", "theft", "commute", "income"),
    "A health plan describes its clinics": ("visits", "tests", "referrals", "staff"),
    "A regulator describes its insurers": ("leverage", "growth", "liquidity", "expenses"),
    "A life insurer describes its applicants": ("bmi", "pressure", "glucose", "exercise"),
}


class Rotation(kit.claims.Exhibit, frozen=True, kw_only=True):
    """Components are counted from 1."""

    names: tuple[str, ...]
    loadings: tuple[kit.Data, ...]  # a row for each variable
    deviations: kit.Data

    def __post_init__(self) -> None:
        size, deviations = len(self.names), self.deviations
        kit.require(len(set(self.names)) == size >= 3, "names", "needs three or more that differ")
        sizes = {len(self.loadings), len(deviations), *map(len, self.loadings)}
        kit.require(sizes == {size}, "loadings", "and `deviations` must match `names` in size")
        require_loadings(tuple(zip(*self.loadings, strict=True)), size, within=0.02)
        falling = list(deviations) == sorted(deviations, reverse=True) and deviations[-1] > 0
        whole = abs(self.total / size - 1) < 0.005
        kit.require(falling and whole, "deviations", f"must fall, with squares that add to {size}")

    @property
    def components(self) -> range:
        return range(1, len(self.names) + 1)

    @property
    def total(self) -> float:
        """The variance, from the deviations as they are rounded, so that the shares add to 1."""
        return sum(self.deviation(m) ** 2 for m in self.components)

    def loading(self, name: str, component: int) -> float:
        return float(self.loadings[self.names.index(name)][component - 1])

    def deviation(self, component: int) -> float:
        return float(self.deviations[component - 1])

    def share(self, component: int) -> float:
        return self.deviation(component) ** 2 / self.total

    def running(self, count: int) -> float:
        return sum(map(self.share, range(1, count + 1)))

    def blocks(self) -> list[kit.Block]:
        heads = ["", *(f"PC{m}" for m in self.components)]
        rotation = {
            name: map(float, row) for name, row in zip(self.names, self.loadings, strict=True)
        }
        importance = {
            "Standard deviation": map(self.deviation, self.components),
            "Proportion of Variance": map(self.share, self.components),
            "Cumulative Proportion": map(self.running, self.components),
        }
        first, second = (
            kit.r_output.aligned(
                [heads, *([a, *(f"{x:6.3f}" for x in b)] for a, b in rows.items())]
            )
            for rows in (rotation, importance)
        )
        text = "{{ it }} R gives these principal components of the standardized variables."
        printed = f"Rotation:\n{first}\n\nImportance of components:\n{second}"
        return [kit.prose(text, it=self.setting), kit.printout(printed)]


def draw_rotation(chance: kit.Chance) -> Rotation | None:
    """The variables share two hidden factors."""
    import numpy as np

    who, names = chance.pick(list(_SETTINGS.items()))
    factors = np.array([[chance.normal(0, 1), chance.normal(0, 0.8)] for _ in names])
    covariance = factors @ factors.T + np.diag([chance.uniform(0.2, 0.9) for _ in names])
    scales = np.diag(covariance) ** 0.5
    variances, vectors = np.linalg.eigh(covariance / np.outer(scales, scales))
    vectors = vectors * np.sign(vectors[0]) * [chance.pick([-1, 1]) for _ in names]
    if min(np.diff(variances)) < 0.05 or abs(vectors).min() < 0.02:
        return None
    return Rotation(
        setting=f"{who} by four variables.",
        names=names,
        loadings=tuple(kit.data(row[::-1], 3) for row in vectors),
        deviations=kit.data(variances[::-1] ** 0.5, 3),
    )
