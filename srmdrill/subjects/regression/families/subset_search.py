"""Best subset, forward and backward selection from a table of RSS, and the models each fits."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.regression.regression_settings import study

Model = tuple[int, ...]
Method = Literal["best", "forward", "backward"]
METHODS = {"best": "best subset", "forward": "forward stepwise", "backward": "backward stepwise"}
HOW = {
    "best": "At each size, take the least RSS of all.",
    "forward": "Start with none. At each step, add the predictor that lowers RSS most.",
    "backward": "Start with all. At each step, drop the predictor whose loss raises RSS least.",
}
MISTAKES = {
    "as-best": "took the best subset of the size. A stepwise search cannot undo a step.",
    "as-forward": "searched forward. That keeps the best single predictor, whatever comes later.",
    "as-backward": "searched backward. That starts from the full model, and only drops.",
    "one-at-a-time": "ranked the predictors by their own RSS. Judge them in combination.",
    "least-rss": "compared RSS across sizes. That always picks the full model.",
    "no-penalty": "left out the charge for size. Each predictor costs twice the variance.",
    "no-null": "left out the model with no predictors. It is fitted too.",
    "other-count": r"counted another search. Best subset fits $2^p$, stepwise $1 + p(p + 1)/2$.",
    "path-only": "counted only the models kept. Every candidate at each step is fitted.",
}


class Search(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    names: tuple[str, ...]
    rss: kit.Data  # of every subset, by size: none; A, B, C; AB, AC, BC; ABC
    method: Method = "forward"
    size: int = 2  # of the model that is asked for
    n: int | None = None  # with this, Cp chooses the size
    pool: int | None = None  # the predictors of a larger search, whose models are to be counted

    def __post_init__(self) -> None:
        p = len(self.names)
        kit.require(
            1 < len(set(self.names)) == p < 6, "names", "must be two to five, all different"
        )
        kit.require(len(self.rss) == 2**p and min(self.rss) > 0, "rss", "must be of every subset")
        kit.require(0 < self.size < p, "size", "must be of some of the predictors, and not all")
        kit.require(self.n is None or self.n > p + 1, "n", "must exceed the coefficients")
        kit.require(self.pool is None or 1 < self.pool <= 30, "pool", "must be from 2 to 30")


def subsets(p: int) -> list[Model]:
    return [model for size in range(p + 1) for model in combinations(range(p), size)]


def search(rss: Mapping[Model, int | Fraction], method: str) -> dict[int, list[Model]]:
    """For each size, in the order searched, the candidates from the best to the worst."""
    sizes, found = range(max(map(len, rss)) + 1), dict[int, list[Model]]()
    last: set[int] | None = None
    for size in reversed(sizes) if method == "backward" else sizes:
        models = [m for m in rss if len(m) == size and (last is None or len(last ^ set(m)) == 1)]
        found[size] = sorted(models, key=rss.__getitem__)
        last = None if method == "best" else set(found[size][0])
    return found


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Search | None:
    methods: list[Method] = ["best"] if difficulty == "easy" else ["forward", "backward"]
    method, counts = chance.form(methods), chance.form([False, False, difficulty == "exam"])
    n, scene = chance.pick([30, 40, 50, 60]), study(chance, 4)
    rss = _draw_rss(chance, n, (scene.typical * chance.uniform(0.08, 0.14)) ** 2)
    rival = "forward" if method == "best" else "best"
    agrees = search(rss, method)[2][0] == search(rss, rival)[2][0]
    if len(set(rss.values())) < len(rss) or (agrees and not counts):
        return None
    return Search(
        setting=scene.opening(n),
        names=scene.names,
        rss=kit.data(rss.values()),
        method=method,
        n=n if difficulty == "hard" else None,
        pool=chance.integer(6, 25 if counts else 14) if counts or method == "best" else None,
    )


def _draw_rss(chance: kit.Chance, n: int, variance: float) -> dict[Model, int]:
    """Of real fits to four correlated predictors."""
    import numpy as np

    # Four rows stand for the centered data, since only the columns' products matter.
    *x, y = np.array([[chance.normal() for _ in range(4)] for _ in range(5)])
    left: dict[Model, np.ndarray] = {(): np.array([*x, y])}  # what each model does not explain
    for model in subsets(4)[1:]:
        rows = left[model[:-1]]
        added = rows[model[-1]]
        left[model] = rows - np.outer(rows @ added, added) / (added @ added)
    return {m: round(variance * (n - 5 + 8 * rows[-1] @ rows[-1])) for m, rows in left.items()}


def pose(given: Search) -> kit.Problem:
    names, method, p = given.names, given.method, len(given.names)
    rss = dict(zip(subsets(p), given.rss, strict=True))
    searches = {each: search(rss, each) for each in METHODS}
    found, title = searches[method], METHODS[method]
    is_tied = any(len(each) > 1 and rss[each[0]] == rss[each[1]] for each in found.values())
    kit.require(not is_tied, "rss", "must not tie for the best at any step")

    def words(model: Model) -> str:
        return ", ".join(names[j] for j in model) or "None"

    key = found[given.size][0]
    others = {f"as-{each}": searches[each][given.size][0] for each in METHODS}
    singles = [j for (j,) in searches["best"][1]]
    others["one-at-a-time"] = tuple(sorted(singles[: given.size]))
    wrong = kit.mistakes(MISTAKES, {code: kit.Subset.of(names, it) for code, it in others.items()})
    sized = kit.among(kit.Subset.of(names, model) for model in rss if len(model) == given.size)
    prompt = f"Determine the model with {given.size} predictors that {title} selection gives."
    parts: list[kit.Part | kit.Ask] = [
        kit.part("model", prompt, kit.Subset.of(names, key), mistakes=wrong, possible=sized)
    ]
    order, slips, later = list(found), kit.Slips(), []
    if given.n:
        n, full = kit.let("n", given.n), kit.let("RSS_{full}", given.rss[-1])
        variance = kit.let(r"\hat\sigma^2", full / (n - kit.let("p", p) - 1))
        kept = [kit.let("RSS", rss[found[d][0]]) for d in range(p + 1)]
        scores = [
            kit.let(f"C_p({d})", (it + 2 * kit.let("d", d) * variance) / n)
            for d, it in enumerate(kept)
        ]
        best = kit.let("C_p", kit.least(scores))
        slips = {
            f"as-{m}": {it: rss[searches[m][d][0]] for d, it in enumerate(kept)} for m in METHODS
        }
        slips |= {"least-rss": {best: scores[-1]}, "no-penalty": {variance: 0}}
        text = r"Calculate the least $C_p = (RSS + 2 d \hat\sigma^2)/n$ on the {{ it }} path."
        parts.append(kit.ask("cp", kit.prose(text, it=title), best, figures=4))
        later = [kit.calculation("Compare the sizes", "The full model gives the variance.", best)]
    if given.pool:
        pool = kit.let("p", given.pool)
        every, stepwise = 2**pool, 1 + pool * (pool + 1) / 2
        count = kit.let("N", every if method == "best" else stepwise)
        slips |= {"no-null": {count: count - 1}, "path-only": {count: pool + 1}}
        slips["other-count"] = {count: stepwise if method == "best" else every}
        prompt = f"Calculate how many models {title} selection would fit with {given.pool} "
        prompt += "candidate predictors."
        parts.append(kit.ask("count", prompt, count, kit.whole))
        later.append(kit.calculation("Count the models", "Include the null one.", count))

    def stem(asked: kit.Asked) -> list[kit.Block]:
        if asked.ids == {"count"}:
            return [kit.prose("{{ setting }}", setting=given.setting)]
        text = "{{ setting }} Every subset of the {{ p }} predictors is fitted by least squares."
        rows = [[words(model), kit.say(value)] for model, value in rss.items()]
        table, size = kit.table(["Predictors", "RSS"], rows), [kit.stating(n)] if given.n else []
        return [kit.prose(text, setting=given.setting, p=p), table, *size]

    def steps(asked: kit.Asked) -> list[kit.Step | kit.Calculation]:
        sizes = order if "cp" in asked else order[: order.index(given.size) + 1]
        rows = [
            [str(d), ", ".join(kit.say(rss[m]) for m in found[d]), words(found[d][0])]
            for d in sizes
        ]
        work = kit.table(["Size", "RSS of the candidates", "Kept"], rows, prose=[1, 2])
        step = kit.step("Follow the search", HOW[method], work, gives_answer="model" in asked)
        return [*[step] * (asked.ids != {"count"}), *later]

    exam = parts[0] if method == "best" else None  # a power of 2 would stand out among options
    return kit.problem("Searching for a subset", stem, parts, steps, MISTAKES, slips, exam=exam)


FAMILY = kit.Family(
    name="subset-search",
    summary="Best subset, forward and backward selection, and the models that they fit",
    given=Search,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
    formulas={"Models fitted: best subset": "2^p", "Models fitted: stepwise": "1 + p(p + 1)/2"},
)
