"""Drawing a family's problems with some of their givens held, as a bank's `fix` asks.

No value is ever put into a draw, whose other givens were made to be fair for the value that it
had. The family draws as usual, until it gives the held values by itself.
"""

import json
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from srmdrill.document import listed
from srmdrill.errors import InputError, require
from srmdrill.numbers.chance import Chance
from srmdrill.problems.problem import Difficulty, Family, Given, Problem
from srmdrill.sets.generator import is_fair
from srmdrill.sets.issued import read_fields, stored

_ENOUGH = 4  # times that the held values must come up
_DRAWS = 750  # for each of those times, or a class would take too long to draw
_GLANCE = 150  # draws for the first time, at a difficulty that was not asked for
_FAMILIAR = 5  # times that each of a given's values has come, for there to be no others
_SEARCH = 30_000  # draws, for a form that has them
_BATCH = 50  # draws for each of the generator's tries
_OFTEN = 0.01  # of draws, for a value to be suggested
_LISTED = 8  # values, in a refusal
_SHORT = 40  # characters
_UNSET = ("null", "0", "[]", '""')


def holding(family: Family[Any], fix: dict[str, Any]) -> Family[Any]:
    """The family, drawing only problems with these givens."""
    if not fix:
        return family
    held = read_fields(family.name, fix)

    @cache
    def form_with_them(name: tuple[int | str, ...], difficulty: Difficulty) -> int:
        """Sought by the form's name alone, so that a whole class gets the same parts."""
        draws = enumerate(_draws(family, difficulty, name))
        found = next((at for at, given in draws if _meets(family, given, held)), None)
        if found is None:
            raise InputError(f"{family.name} no longer draws a problem with the givens in `fix`.")
        return found

    def draw(chance: Chance, difficulty: Difficulty) -> Given | None:
        name = chance.form_name
        form = form_with_them(name, difficulty)
        for _ in range(_BATCH):
            chance.hold_form(*name, form)
            if _has(given := family.try_draw(chance, difficulty), held):
                return given
        return None

    def pose(given: Given) -> Problem:
        require(_has(given, held), "fix", "is not met")  # statements are dealt again after a draw
        return family.pose(given)

    return replace(family, draw=draw, pose=pose)


def reachable(
    family: Family[Any], fix: dict[str, Any], difficulty: Difficulty, may_move: bool
) -> tuple[Difficulty, list[Given]]:
    """The difficulty at which to draw these givens, and some such draws; or else a refusal.

    If it `may_move`, that is the nearest difficulty at which the family draws them.
    """
    held, levels = read_fields(family.name, fix), get_args(Difficulty)
    seen: dict[Difficulty, list[Given]] = {}
    for level in sorted(levels, key=lambda it: abs(levels.index(it) - levels.index(difficulty))):
        seen[level] = []
        met: list[Given] = []
        for count, given in enumerate(_draws(family, level, ("fix",))):
            if count == (_DRAWS * (len(met) + 1) if met or level == difficulty else _GLANCE):
                break
            if given is None:
                continue
            seen[level].append(given)
            met += [given] * _meets(family, given, held)
            if len(seen[level]) == _GLANCE and _is_hopeless(held, seen[level]):
                break
            if len(met) < _ENOUGH:
                continue
            if may_move or level == difficulty:
                return level, met
            cure = f'Set difficulty = "{level}", or hold'
            raise _refusal(f"{difficulty} {family.name}", held, seen[difficulty], cure)
    drawn = [each for level in (levels if may_move else [difficulty]) for each in seen[level]]
    raise _refusal(f"{difficulty} " * (not may_move) + family.name, held, drawn, "Hold")


def _draws(
    family: Family[Any], difficulty: Difficulty, name: tuple[int | str, ...]
) -> Iterator[Given | None]:
    """One in each of the forms that are numbered under this name."""
    chance = Chance(*name, "held")
    for form in range(_SEARCH):
        chance.hold_form(*name, form)
        yield family.try_draw(chance, difficulty)


def _has(given: Given | None, held: dict[str, Any]) -> bool:
    return given is not None and all(getattr(given, name) == held[name] for name in held)


def _meets(family: Family[Any], given: Given | None, held: dict[str, Any]) -> bool:
    problem = family.try_pose(given) if _has(given, held) else None
    return problem is not None and is_fair(problem)


def _is_hopeless(held: dict[str, Any], drawn: list[Given]) -> bool:
    """A held value has not come, and its given keeps to a few others, or never repeats one."""
    return any(
        _written(held[name]) not in tally
        and (min(tally.values()) >= _FAMILIAR or len(tally) == len(drawn))
        for name, tally in _tallies(held, drawn).items()
    )


def _tallies(held: dict[str, Any], drawn: list[Given]) -> dict[str, Counter[str]]:
    return {name: Counter(_written(getattr(given, name)) for given in drawn) for name in held}


def _refusal(kind: str, held: dict[str, Any], drawn: list[Given], cure: str) -> InputError:
    whole = "For numbers of your own, write the whole problem in `given`."
    tallies = _tallies(held, drawn)
    rarest = min(held, key=lambda name: tallies[name][_written(held[name])])
    usual = [text for text, times in tallies[rarest].most_common() if times >= _OFTEN * len(drawn)]
    if (value := _written(held[rarest])) not in usual:
        short = [text for text in usual if len(text) <= _SHORT and text not in _UNSET][:_LISTED]
        short.sort(key=lambda text: (len(text), text))
        other = f"a value such as {listed(short, 'or')}" if short else "another given"
        return InputError(
            f"`{rarest}` is seldom or never {value} in {kind} problems. {cure} {other}. {whole}"
        )
    pairs = listed(f"`{name}` = {_written(value)}" for name, value in held.items())
    return InputError(
        f"{kind} problems are seldom or never fair with {pairs}. "
        f"{cure} fewer givens, or other values. {whole}"
    )


def _written(value: object) -> str:
    """As in a bank."""
    return json.dumps(msgspec.to_builtins(value, enc_hook=_as_typed), ensure_ascii=False)


def _as_typed(value: Fraction) -> object:
    is_decimal = value.denominator > 1 and 10**6 % value.denominator == 0
    return float(value) if is_decimal else stored(value)
