"""Parts that pick among scored candidates: the best one, or their order. Ties are all right."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import permutations

from msgspec.structs import replace

from srmdrill.answers import Choice, Ranking
from srmdrill.numbers.exact import Real, as_float
from srmdrill.problems.formulas.asking import Ask, ask
from srmdrill.problems.formulas.terms import Term
from srmdrill.problems.possible import among
from srmdrill.problems.problem import Mistake, Part, Text, part


def lowest(scores: Iterable[float | Fraction]) -> list[int]:
    """The position of the least score, and of any that tie with it."""
    rounded = list(map(_settled, scores))
    least = min(rounded)
    return [at for at, score in enumerate(rounded) if score == least]


def ask_best(
    id: str, prompt: Text, scores: Iterable[Term], options: Sequence[str], *, highest: bool = False
) -> Ask:
    """Which option has the lowest score, or the highest."""

    def best(values: Iterable[float]) -> list[Choice]:
        signed = (-each if highest else each for each in values)
        return [Choice(at, len(options)) for at in lowest(signed)]

    asked = ask(id, prompt, scores, lambda found: best(map(float, found))[0], options=options)
    return replace(asked, also=tuple(best(each.close for each in asked.terms)))


def ranking(
    id: str,
    prompt: Text,
    names: Sequence[str],
    scores: Iterable[Real | float],
    mistakes: Iterable[Mistake],
) -> Part:
    """The names in order of their scores, the least first. There are only a few of them."""
    sizes = list(map(_settled, scores))
    orders = [Ranking(tuple(names), order) for order in permutations(range(len(names)))]
    key, *tied = (each for each in orders if [sizes[at] for at in each.order] == sorted(sizes))
    return part(id, prompt, key, also=tied, mistakes=mistakes, possible=among(orders))


def _settled(score: Real | float) -> float:
    """Equal scores can differ in a float's last digits."""
    return float(f"{as_float(score):.12g}")
