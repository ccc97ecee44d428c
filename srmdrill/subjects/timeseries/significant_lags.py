"""How many of a table's autocorrelations are significant."""

import math

from srmdrill import kit
from srmdrill.subjects.timeseries.correlogram import autocorrelations, correlogram
from srmdrill.subjects.timeseries.series_kinds import simulate

OPTIONS = ("At most 1", "2", "3", "4", "5 or more")
MISTAKES = {
    "lag-zero": "counted lag 0. Its autocorrelation is 1 for every series.",
    "one-side": "counted only positive autocorrelations. A negative one can be significant too.",
    "one-error": r"used one standard error. The bound is $2/\sqrt{T}$.",
    "three-errors": "used three standard errors, as a control chart does. At 5%, use two.",
}


def draw(chance: kit.Chance, answer: int) -> list[int]:
    """No autocorrelation is so near the bound that 1.96 in place of 2 would change the count."""
    while True:
        size, slope = chance.pick([36, 40, 48, 60, 64]), chance.pick([-1, 1]) * (0.4 + 0.1 * answer)
        values = list(map(round, simulate(chance, "autoregression", size, slope)))
        excesses = [abs(r) - 2 / math.sqrt(size) for r in autocorrelations(values)[1:]]
        if sum(each > 0 for each in excesses) == answer + 1 and min(map(abs, excesses)) > 0.015:
            return values


def _choice(count: int) -> kit.Choice:
    return kit.Choice(min(max(count, 1), len(OPTIONS)) - 1)


def pose(opening: str, values: list[float]) -> kit.Problem:
    r, size = kit.data(autocorrelations(values), 2), kit.let("T", len(values))
    bound = kit.let("", 2 / kit.sqrt(size))

    def beyond(limit: float) -> list[int]:
        return [lag for lag, each in enumerate(r) if lag and abs(each) > limit]

    lags = beyond(bound.close)
    counts = {
        "lag-zero": len(lags) + 1,
        "one-side": sum(r[lag] > 0 for lag in lags),
        "one-error": len(beyond(bound.close / 2)),
        "three-errors": len(beyond(1.5 * bound.close)),
    }
    prompt = "Determine how many lags have an autocorrelation that is significant at about 5%."
    mistakes = kit.mistakes(MISTAKES, {code: _choice(count) for code, count in counts.items()})
    asked = kit.part("lags", prompt, _choice(len(lags)), options=OPTIONS, mistakes=mistakes)
    stem = [
        kit.prose("{{ it }} These are the autocorrelations of {{ T }} values.", it=opening, T=size),
        kit.across(kit.column("r_k", r), numbered=kit.maths("k"), first=0),
    ]
    found = kit.prose(
        "Lag 0 is left out. Lags that pass this bound: {{ lags }}. So the count is {{ count }}.",
        lags=lags or "none",
        count=len(lags),
    )
    work = kit.equations([kit.line(bound)]), found, correlogram(values, "ACF")
    method = "An autocorrelation is significant if it is over two standard errors from 0."
    steps = [kit.step("Compare with white noise", method, *work, gives_answer=True)]
    fair = bool(asked.mistakes)
    return kit.problem("Significant autocorrelations", stem, [asked], steps, fair=fair)
