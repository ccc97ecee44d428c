"""Choosing K where the WCSS stops falling quickly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Literal

from srmdrill import kit
from srmdrill.subjects.clustering.common.cluster_settings import story
from srmdrill.subjects.clustering.common.slips import shared
from srmdrill.subjects.clustering.working.display import cell

MISTAKES = {
    "smallest-objective": "chose the K with the smallest objective",
    "biggest-drop": "chose the K just after the biggest drop",
    "beside-elbow": "chose the K next to the elbow",
    **shared("one-run", "wrong-sum"),
}
Shown = Literal["plot", "table", "between"]
# (what is shown, whether there is a second run). Hard must first work out the curve itself.
_FORMS: kit.Forms[tuple[Shown, bool]] = {
    "easy": [("plot", False)],
    "exam": [("table", False)],
    "hard": [("between", False), ("table", True)],
}
_OPTIONS = 5
_LARGEST_K = 8
_MOST_VALUES = 12
_SHARP = 3  # every drop up to an elbow is at least this many times every later one


class Objectives(kit.Given, frozen=True, kw_only=True):
    setting: str = ""
    wcss: tuple[Fraction, ...]  # for K = 1, 2, …
    second_run: tuple[Fraction, ...] = ()  # the same, from other starts
    shown: Shown = "table"  # `between` tabulates the between-cluster sum of squares

    def __post_init__(self) -> None:
        enough = _OPTIONS <= len(self.wcss) <= _MOST_VALUES
        kit.require(enough, "wcss", f"must hold {_OPTIONS} to {_MOST_VALUES} values")
        if self.second_run:
            kit.require(
                len(self.second_run) == len(self.wcss), "second_run", "must be as long as `wcss`"
            )
            kit.require(
                self.second_run[0] == self.wcss[0], "second_run", "must start as `wcss` does"
            )
            kit.require(self.shown == "table", "second_run", 'needs shown = "table"')
        falling = min(_drops(self.curve)) > 0 and self.curve[-1] >= 0
        kit.require(falling, "wcss", "must fall at every K, and not below 0")
        kit.require(
            _elbows(self.curve), "wcss", f"has no elbow, where the drops shrink {_SHARP}-fold"
        )

    @property
    def curve(self) -> list[Fraction]:
        return list(map(min, self.wcss, self.second_run or self.wcss))

    @property
    def between(self) -> list[Fraction]:
        return [self.wcss[0] - value for value in self.curve]


def _drops(curve: Sequence[Fraction]) -> list[Fraction]:
    return [before - after for before, after in pairwise(curve)]


def _elbows(curve: Sequence[Fraction]) -> list[int]:
    drops = _drops(curve)
    return [k for k in range(2, len(curve)) if min(drops[: k - 1]) >= _SHARP * max(drops[k - 1 :])]


def draw(chance: kit.Chance, difficulty: kit.Difficulty) -> Objectives:
    """Built around its answer, with no redraw, so that each option is as likely as another."""
    shown, twice = chance.form(_FORMS[difficulty])
    k = chance.integer(2, _OPTIONS + 1)
    small = [chance.integer(4, 9)]
    for _ in range(k, _LARGEST_K - 1):
        small.append(small[-1] + chance.integer(1, 2))
    large = [round(small[-1] * chance.uniform(7, 10))]
    for _ in range(2, k):
        large.append(round(large[-1] * chance.uniform(1.05, 1.3)))
    curve = list(accumulate([chance.integer(40, 90), *small, *large]))[::-1]
    first, second = curve.copy(), curve.copy()
    if twice:
        for index in range(1, _LARGEST_K):
            chance.pick((first, second))[index] += chance.integer(0, 3)
        # One run is stuck in a poor optimum at the elbow, and so seems to bend later.
        stuck, sound = chance.shuffled((first, second))
        stuck[k - 1], sound[k - 1] = curve[k - 1] + large[0] // 2, curve[k - 1]
    return Objectives(
        setting=story(chance, chance.integer(6, 40) * 5, 3)["setting"],
        wcss=tuple(map(Fraction, first)),
        second_run=tuple(map(Fraction, second)) if twice else (),
        shown=shown,
    )


def pose(given: Objectives) -> kit.Problem:
    curve, last = given.curve, len(given.wcss)
    drops, elbows = _drops(curve), _elbows(curve)
    k = elbows[0]
    slips = [
        ("one-run", other, f"is the elbow of run {number} alone. Keep the lower of the two runs.")
        for number, run in enumerate((given.wcss, given.second_run), 1)
        if given.second_run
        for other in _elbows(run)[:1]
    ] + [
        ("smallest-objective", last, "has the smallest WCSS, but more clusters always lower that."),
        (
            "biggest-drop",
            drops.index(max(drops)) + 2,
            "ends the biggest drop, not the last big one.",
        ),
        ("beside-elbow", k + 1, "is one past the elbow in the WCSS."),
        ("beside-elbow", k - 1, "stops before the last big drop in WCSS."),
    ]

    def which(offered: Sequence[int] = ()) -> kit.Part:
        def answer(value: int) -> kit.Answer:
            return kit.Choice(offered.index(value)) if offered else kit.Count(value)

        def feedback(value: int, why: str) -> kit.Paragraph:
            return kit.prose(
                """$K = {{ value }}$ {{ why }} Going to $K = {{ k }}$ lowers the WCSS by {{ big }},
                and one more cluster lowers it by only {{ small }}.""",
                value=value,
                why=why,
                k=k,
                big=drops[k - 2],
                small=drops[k - 1],
            )

        allowed = offered or range(last + 1)
        return kit.part(
            "elbow",
            kit.prose("Which $K$ does the elbow method choose?"),
            answer(k),
            also=(answer(other) for other in elbows if other in allowed),
            options=map(str, offered),
            mistakes=(
                kit.Mistake(c, answer(n), feedback(n, why)) for c, n, why in slips if n in allowed
            ),
        )

    lowest = max(k + 1 - _OPTIONS, 2 if last > _OPTIONS else 1)
    return kit.problem(
        "Choosing K",
        lambda asked: _stem(given, asked),
        [which(), _share_part(given, elbows)],
        lambda asked: _working(given, k, asked),
        exam=which(range(lowest, lowest + _OPTIONS)),
    )


def _stem(given: Objectives, asked: kit.Asked) -> Iterator[kit.Block]:
    what, rows = "within-cluster sum of squares (WCSS)", {"WCSS": given.curve}
    if given.second_run:
        rows = {"Run 1": list(given.wcss), "Run 2": list(given.second_run)}
    elif given.shown == "between":
        what, rows = "between-cluster sum of squares (BSS)", {"BSS": given.between}
    total = kit.prose("The total sum of squares is {{ total|exact }}.", total=given.wcss[0])
    rule = kit.prose("The elbow method chooses the $K$ after which more clusters gain little.")
    yield kit.prose(
        """{{ setting }} The k-means algorithm is run {{ runs }} for each $K$. The table gives the
        resulting {{ what }}. {{ total }} {{ rule }}""",
        setting=given.setting,
        runs="twice, from different random starts," if given.second_run else "from many starts",
        what=what,
        total=total if "wcss" in asked else "",
        rule="" if asked.is_exam else rule,
    )
    values = _by_k(rows)
    yield kit.Beside((values, _plot("WCSS", given.curve))) if given.shown == "plot" else values


def _by_k(rows: dict[str, list[Fraction]]) -> kit.Block:
    """A short row, of differences, starts late."""
    last = max(map(len, rows.values()))
    cells = ([name, *[""] * (last - len(row)), *map(cell, row)] for name, row in rows.items())
    return kit.table([kit.maths("K"), *map(str, range(1, last + 1))], cells)


def _plot(name: str, curve: Sequence[Fraction]) -> kit.plots.Plot:
    return kit.plots.plot(
        kit.plots.line(range(1, len(curve) + 1), curve, marker=0),
        x="K",
        y=kit.plots.axis(name, 0),
        alt=f"{name} against K, from 1 to {len(curve)}: {', '.join(map(kit.say, curve))}.",
    )


def _share_part(given: Objectives, elbows: Sequence[int]) -> kit.Part:
    curve, k = given.curve, elbows[0]
    if given.shown == "between":
        id, ask, values = "wcss", "calculate the WCSS.", curve
        wrong = given.between[k - 1]
        why = f"is the BSS. Subtract it from the total, {kit.say(curve[0])}."
    else:
        id, ask = "share", "what proportion of the total sum of squares lies between clusters?"
        values = [value / curve[0] for value in given.between]
        wrong, why = 1 - values[k - 1], "is the proportion within clusters. Subtract it from 1."

    def at(typed: kit.Count) -> kit.Number | None:
        return kit.Number(values[typed.value - 1]) if 1 <= typed.value <= len(values) else None

    return kit.part(
        id,
        kit.prose("At that $K$, {{ ask }}", ask=ask),
        kit.Number(values[k - 1]),
        also=(kit.Number(values[other - 1]) for other in elbows),
        mistakes=[kit.number_mistake("wrong-sum", wrong, why)],
        follow=kit.Follow(("elbow",), at),
    )


def _working(given: Objectives, k: int, asked: kit.Asked) -> Iterator[kit.Step]:
    curve, drops = given.curve, _drops(given.curve)
    name, row, how = "WCSS", curve, "Subtract each WCSS from the one before it."
    if given.second_run:
        how = f"A run can stop at a poor local optimum, so keep the lower of each two. {how}"
    elif given.shown == "between":
        name, row, how = "BSS", given.between, "The WCSS drops by as much as the BSS rises."
    yield kit.step(
        "Find what each new cluster gains", how, _by_k({name: row, "Drop in WCSS": drops})
    )
    yield kit.step(
        "Find the elbow",
        kit.prose(
            """More clusters always lower the best WCSS, so its smallest value is no guide. The
            elbow is the last $K$ that brings a large drop."""
        ),
        *([] if given.shown == "plot" else [_plot(name, row)]),
        kit.prose(
            """Every drop up to $K = {{ k }}$ is at least {{ big }}, and no later one is more than
            {{ small }}, so the elbow is at $K = {{ k }}$.""",
            k=k,
            big=min(drops[: k - 1]),
            small=max(drops[k - 1 :]),
        ),
        gives_answer=True,
    )
    sums = {"total": curve[0], "within": curve[k - 1], "between": given.between[k - 1]}
    if "wcss" in asked:
        line = kit.maths("WCSS = {{ total }} - {{ between }} {{ within|equals }}", **sums)
        how = "The WCSS is the total less the BSS."
        yield kit.step("Find the WCSS", how, kit.equations([line]), gives_answer=True)
    if "share" in asked:
        sums["share"] = sums["between"] / sums["total"]
        line = kit.maths(r"\frac{{{ total }} - {{ within }}}{{ total }} {{ share|equals }}", **sums)
        how = "The WCSS for one cluster is the total, and the fall from it lies between clusters."
        yield kit.step("Find the proportion between", how, kit.equations([line]), gives_answer=True)


FAMILY = kit.Family(
    name="elbow",
    summary="K from a clear-cut table or plot of the objective",
    given=Objectives,
    draw=draw,
    pose=pose,
    mistakes=MISTAKES,
)
