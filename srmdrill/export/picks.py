"""A problem as options to pick, with the grader's verdict on each of them made in advance.

A pick stands for an answer that could be typed, so `grade` marks it as the page did.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import TypeAlias

from msgspec import Struct

from srmdrill.answers import LETTERS, Answer, Fit
from srmdrill.document import p
from srmdrill.errors import Unreadable
from srmdrill.numbers.chance import Chance
from srmdrill.problems.grading import Verdict, grade_problem
from srmdrill.problems.options import fullest_options
from srmdrill.problems.options.printing import printed, trimmed
from srmdrill.problems.problem import Option, Part, Problem
from srmdrill.sets.issued import Posed

Picked: TypeAlias = tuple[tuple[int, int], ...]  # the positions of parts, each with its pick's


class Pick(Struct, frozen=True):
    shown: Option | None  # None is a pass
    typed: str


class PickOutcome(Struct, frozen=True):
    """A part's verdict, and the picks that lead to it: its own first."""

    picked: Picked
    verdict: Verdict


def picks_for(posed: Posed) -> list[list[Pick]]:
    """Each part's options, and then a pass. The same problem always gets the same ones."""
    name = posed.issued.name.decode()
    return [
        [*_options(part, Chance(name, part.id)), Pick(None, "")] for part in posed.problem.parts
    ]


def _options(part: Part, chance: Chance) -> list[Pick]:
    if part.options:
        return list(map(Pick, part.options, LETTERS))
    answers = fullest_options(part, chance)
    texts = printed(answers)
    return [
        Pick(p(shown), _typed(answer, text, part.answer))
        for answer, text, shown in zip(answers, texts, trimmed(texts), strict=True)
    ]


def _typed(answer: Answer, option: str, key: Answer) -> str:
    """As it is printed, unless the grader would need more digits or other words."""
    places = max((number.precision.places for number in (*answer.numbers, *key.numbers)), default=0)
    for text in (option, answer.printed(max(places, 0))):
        with suppress(Unreadable):
            if min(answer.fits(key.read(text), key)) == Fit.RIGHT:
                return text
    return answer.text


def outcomes(problem: Problem, picks: Sequence[Sequence[Pick]], place: int) -> list[PickOutcome]:
    """Once this part and those before it are picked, exactly one of these holds."""
    places = sorted(_built_on(problem, place), reverse=True)
    verdicts: dict[Picked, Verdict] = {}
    for picked in product(*([(at, pick) for pick in range(len(picks[at]))] for at in places)):
        typed = {at: picks[at][pick].typed for at, pick in picked}
        answers = [typed.get(at, "") for at in range(place + 1)]
        verdicts[picked] = grade_problem(problem, answers)[-1]
    return list(_merged(verdicts, 1))


def _built_on(problem: Problem, place: int) -> set[int]:
    """The part itself, and each whose answer can reach it by follow-through."""
    return {place}.union(*(_built_on(problem, at) for at in problem.sources(problem.parts[place])))


def _merged(verdicts: Mapping[Picked, Verdict], depth: int) -> Iterator[PickOutcome]:
    """Naming an earlier pick only where it changes the verdict."""
    groups: dict[Picked, dict[Picked, Verdict]] = {}
    for picked, verdict in verdicts.items():
        groups.setdefault(picked[:depth], {})[picked] = verdict
    for picked, group in groups.items():
        first, *others = group.values()
        if all(other == first for other in others):
            yield PickOutcome(picked, first)
        else:
            yield from _merged(group, depth + 1)
