"""The least of four levels at which a test rejects, as the exam's five options."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from srmdrill.answers import Choice
from srmdrill.document.values import say
from srmdrill.numbers.distributions import chi_square_quantile
from srmdrill.problems.formulas.asking import Ask, Calculation, ask, calculation, mistakes
from srmdrill.problems.formulas.functions import chi_square_table
from srmdrill.problems.formulas.terms import Term, column
from srmdrill.problems.problem import Text, data

LEVELS = data([0.005, 0.01, 0.025, 0.05], 3)
MISTAKES = {
    "level-too-small": "took a level whose critical value is above the statistic. "
    "A test rejects only where the statistic is the larger.",
    "level-too-large": "stopped at a level that rejects. A smaller level rejects too.",
    "misread-table": "misread the table. Reject at each level whose critical value is exceeded.",
}


def options(levels: Iterable[Fraction]) -> list[str]:
    names = list(map(say, levels))
    between = (f"Reject at {high}, but not at {low}" for low, high in pairwise(names))
    return [f"Reject at {names[0]}", *between, f"Do not reject at {names[-1]}"]


def clear_range(verdict: int, df: int, levels: Sequence[Fraction] = LEVELS) -> tuple[float, float]:
    """The chi-square statistics that give this option with no close call."""
    critical = [chi_square_quantile(df, float(each)) for each in levels]
    edges = [1.5 * critical[0], *critical, 0.4 * critical[-1]]
    return edges[verdict + 1] + 0.25, edges[verdict] - 0.25


def chi_square_test(
    id: str, prompt: Text, statistic: Term, df: Term, levels: Sequence[Fraction] = LEVELS
) -> tuple[Ask, Calculation]:
    """The part, and the step that sets the critical values in a table."""
    tails = column(r"\text{Level}", levels)
    terms = [statistic, *column(r"\text{Critical value}", (chi_square_table(df, a) for a in tails))]

    def verdict(found: float, *critical: float) -> Choice:
        return Choice(sum(found <= each for each in critical))

    key = verdict(*(each.close for each in terms)).index
    near = {"level-too-small": key - 1, "level-too-large" if key < 3 else "misread-table": key + 1}
    misread = mistakes(MISTAKES, {code: Choice(at) for code, at in near.items() if 0 <= at < 5})
    asked = ask(
        id,
        prompt,
        terms,
        lambda numbers: verdict(*map(float, numbers)),
        options=options(levels),
        mistakes=misread,
    )
    method = "The test rejects at each level whose critical value the statistic exceeds."
    return asked, calculation("Read the chi-square table", method, *terms)
