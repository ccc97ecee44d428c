"""Reading coefficients against λ. With orthonormal predictors, both paths have a closed form."""

from fractions import Fraction

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import Study

MISTAKES = {
    "ridge-paths": "read the ridge plot. Only the lasso's paths reach 0 and stay there.",
    "those-dropped": "listed the predictors that are gone. Those left have paths away from 0.",
    "positive-only": "left out negative coefficients. Any that is not 0 is in the model.",
}


class Paths(kit.Struct, frozen=True, forbid_unknown_fields=True):
    names: tuple[str, ...]
    slopes: kit.Data  # by least squares
    lasso_first: bool = True

    def __post_init__(self) -> None:
        kit.require(len(set(self.names)) == len(self.slopes), "names", "must match `slopes`")


def draw(chance: kit.Chance, scene: Study) -> Paths:
    """The lasso's paths reach 0 near even values of λ."""
    sizes = chance.shuffled(1 + at + chance.uniform(-0.2, 0.2) for at in range(len(scene.names)))
    slopes = (each.sign * size for each, size in zip(scene.predictors, sizes, strict=True))
    return Paths(scene.names, kit.data(slopes, 1), chance.odds(0.5))


def pose(setting: str, paths: Paths, penalty: Fraction) -> kit.Problem:
    names, order = paths.names, [paths.lasso_first, not paths.lasso_first]
    left = [j for j, slope in enumerate(paths.slopes) if 2 * abs(slope) > penalty]
    picks = {
        "ridge-paths": range(len(names)),
        "those-dropped": set(range(len(names))) - set(left),
        "positive-only": [j for j in left if paths.slopes[j] > 0],
    }
    wrong = kit.mistakes(MISTAKES, {code: kit.Subset.of(names, it) for code, it in picks.items()})
    text = r"Determine which predictors the lasso keeps at $\lambda = {{ it }}$."
    part = kit.part("kept", kit.prose(text, it=penalty), kit.Subset.of(names, left), mistakes=wrong)
    text = "{{ setting }} One plot shows the coefficients by ridge, and the other by the lasso."
    plots = (_plot(paths, is_lasso, f"Plot {i}") for i, is_lasso in enumerate(order, 1))
    stem = [kit.prose(text, setting=setting), *plots]
    text = "Plot {{ plot }} is the lasso's. The paths not yet at 0 are: {{ kept }}."
    work = kit.prose(text, plot=order.index(True) + 1, kept=part.answer.text)
    method = "The lasso's paths reach 0 one by one. Ridge's only approach it."
    steps = [kit.step("Find the lasso, and read across", method, work, gives_answer=True)]
    return kit.problem("Coefficient paths", stem, [part], steps)


def _plot(paths: Paths, is_lasso: bool, title: str) -> kit.Block:
    end = 2 * round(max(map(abs, paths.slopes))) + 2
    lines, fates = [], []
    for name, slope in zip(paths.names, paths.slopes, strict=True):
        if is_lasso:
            xs, ys = [0.0, float(2 * abs(slope)), end], [float(slope), 0, 0]
            fate = f"reaches 0 at λ = {kit.say(2 * abs(slope))}"
        else:
            xs = [end * step / 60 for step in (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 45, 60)]
            ys, fate = [slope / (1 + x) for x in xs], "curves toward 0"
        lines.append(kit.plots.line(xs, ys, name=name))
        fates.append(f"{name} starts at {kit.say(slope)} and {fate}")
    across = kit.plots.axis(f"λ ({title})", ticks=range(end + 1) if end < 16 else None)
    return kit.plots.plot(*lines, x=across, y="Coefficient", alt=f"{title}: {'; '.join(fates)}.")
