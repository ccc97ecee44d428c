"""Policies by their number of claims, observed and fitted, and Pearson's test of the fit."""

import math

from srmdrill import kit
from srmdrill.subjects.glm.levels import LEVEL_MISTAKES, clear_range, comparing, least_level

FIT_MISTAKES = {
    "divided-by-observed": "divided by the observed counts. The fitted counts go below the line.",
    "not-divided": "did not divide each squared difference by its fitted count.",
    "last-cell-dropped": "left out the last row. Every row adds to the statistic.",
    "not-squared": "did not square the differences.",
    **LEVEL_MISTAKES,
}


def draw_frequencies(chance: kit.Chance) -> tuple[kit.Data, kit.Data]:
    """The verdict is drawn first. The counts have more zeros and a longer tail than the fit."""
    low, high = clear_range(chance.integer(0, 4), df=2)
    while True:
        n, mean, extra = (
            chance.integer(4, 12) * 50,
            chance.uniform(0.7, 1.2),
            chance.uniform(0, 0.4),
        )
        counts = [n * math.exp(-mean) * mean**j / math.factorial(j) for j in range(3)]
        tilts = [1 + extra * ((j - mean) ** 2 - j) / 2 for j in range(3)]
        seen = [round(chance.normal(m * tilt, 2)) for m, tilt in zip(counts, tilts, strict=True)]
        fitted = [round(each, 1) for each in counts]
        seen, fitted = [*seen, n - sum(seen)], [*fitted, n - sum(fitted)]
        if low < sum((o - e) ** 2 / e for o, e in zip(seen, fitted, strict=True)) < high:
            return kit.data(seen), kit.data(fitted, 1)


def fit_problem(observed: kit.Data, expected: kit.Data) -> kit.Problem:
    size = len(observed)
    kit.require(3 <= size <= 22 and min(observed) >= 0, "observed", "must be 3 to 22 counts")
    is_paired = len(expected) == size and min(expected) > 0
    kit.require(is_paired, "fitted", "must be a positive count for each of `observed`")
    seen, fitted = kit.column("O", observed), kit.column("E", expected)
    cells = kit.column("", (seen - fitted) ** 2 / fitted)
    statistic = kit.let(r"\chi^2", kit.total(cells), "Pearson's goodness-of-fit statistic")
    # Frees takes no degree of freedom away for the fitted mean, and others do, so it is stated.
    prompt = f"Test the fit, with {kit.counted(size - 2, 'degree')} of freedom."
    level = least_level(prompt, statistic, kit.let("df", size - 2))
    parts = [
        kit.ask("statistic", "Calculate Pearson's goodness-of-fit statistic.", statistic),
        level,
    ]
    slips: kit.Slips = {
        "divided-by-observed": {cells: (seen - fitted) ** 2 / seen},
        "not-divided": {cells: (seen - fitted) ** 2},
        "last-cell-dropped": {cells[-1]: 0},
        "not-squared": {cells: abs(seen - fitted) / fitted},
    }
    claims = [*map(str, range(size - 1)), f"{size - 1} or more"]
    rows = zip(claims, kit.aligned(observed), kit.aligned(expected), strict=True)
    stem = [
        kit.prose("A Poisson model is fitted to the number of claims on each policy."),
        kit.table(["Claims", "Policies observed", "Policies fitted"], rows),
    ]
    method = "Square each difference, and divide by the fitted count."
    steps = [kit.calculation("Compare the counts", method, statistic), comparing(level)]
    return kit.problem("A test of fit", stem, parts, steps, FIT_MISTAKES, slips, exam=parts[0])
