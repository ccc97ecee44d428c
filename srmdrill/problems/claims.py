"""Statements I, II and III about a drawn output or figure, whose truth is computed from it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import Block, Strong, listed, p
from srmdrill.errors import require
from srmdrill.numbers.chance import Chance
from srmdrill.problems import three_statements
from srmdrill.problems.formulas.terms import Term
from srmdrill.problems.problem import Difficulty, Family, Given, Problem, Proposition, step

BLANK = "___"
# A figure is true within the first share of the right one, and clearly false past the second.
_SAME, _APART = 0.01, 0.08
_LEVELS: dict[Difficulty, tuple[Difficulty, ...]] = {
    "easy": ("easy", "easy", "easy"),
    "exam": ("easy", "exam", "exam"),
    "hard": ("exam", "hard", "hard"),
}
_WORDINGS = 12  # tried for a claim before the exhibit is drawn again
_EXHIBITS = 100  # tried before three kinds are taken to contradict one another

Item = TypeVar("Item")


class Claim(Given, frozen=True, kw_only=True):
    kind: str
    says: tuple[str | int, ...] = ()  # each choice that its wording makes, in order


class Exhibit(Given, frozen=True, kw_only=True):
    """What the claims are about. A family adds its fields."""

    setting: str = ""
    claims: tuple[Claim, ...] = ()
    options: three_statements.OptionList = "singles"

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError


class Finding(Struct, frozen=True):
    text: str
    true: bool
    why: str
    clear: bool = True  # not a close call


def about(value: float) -> str:
    """To three significant figures; an `int` is a count, and is exact."""
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    rounded = f"{value:.2e}"
    places = max(2 - int(rounded.partition("e")[2]), 0)
    return f"{float(rounded) + 0:,.{places}f}".replace("-", "−")


class Wording:
    """The choices in one claim, as they were stored."""

    def __init__(self, says: Iterable[str | int] = ()) -> None:
        self._stored = list(map(str, says))
        self.said: list[str] = []
        self.look_ups: list[Term] = []

    def _next(self, offered: Sequence[str], held: bool = False) -> str:
        require(len(self.said) < len(self._stored), "claims", "has one that `says` too little")
        return self._stored[len(self.said)]

    def one(self, items: Iterable[Item], held: bool = False) -> Item:
        """What the claim is about. A choice is `held` if it would hint at the truth."""
        named = {str(item): item for item in items}
        said = self._next(list(named), held)
        require(said in named, "claims", f"has {said!r} in place of {listed(named, 'or')}")
        self.said.append(said)
        return named[said]

    def some(self, items: Iterable[Item], count: int = 2) -> list[Item]:
        left = list(items)
        return [left.pop(left.index(self.one(left))) for _ in range(count)]

    def look_up(self, entry: Term) -> float:
        """A value from the exam's tables, which the sheet then prints."""
        self.look_ups.append(entry)
        return entry.close

    def word(self, text: str, words: str, first: bool, why: str, clear: bool = True) -> Finding:
        """The blank is one of two words, such as "is/is not". `first` says which is right."""
        pair = words.split("/")
        said = self.one(pair, held=True)
        return Finding(text.replace(BLANK, said), (said == pair[0]) == first, why, clear)

    def figure(
        self, text: str, right: float, slips: Iterable[float], why: str, clear: bool = True
    ) -> Finding:
        """The blank is the right figure, or one that a slip gives."""
        wrong = list(map(about, slips))
        said = self._next([about(right)] * max(len(wrong), 1) + wrong)
        return self._stated(text, said.replace("-", "−"), right, why, clear)

    def count(
        self, text: str, right: int, usual: Iterable[int], why: str, clear: bool = True
    ) -> Finding:
        """The blank is one of a few usual counts, each as often true as false."""
        return self._stated(text, self._next(list(map(str, usual)), held=True), right, why, clear)

    def _stated(self, text: str, said: str, right: float, why: str, clear: bool) -> Finding:
        is_number = re.fullmatch(r"−?\d[\d,]{0,20}(\.\d{1,20})?", said, re.ASCII)
        require(is_number, "claims", f"has {said!r} in place of a number")
        self.said.append(said)
        gap = abs(float(said.replace("−", "-").replace(",", "")) - right)
        size = 0 if isinstance(right, int) else abs(right)
        clear = clear and (gap > _APART * size or said == about(right))
        return Finding(text.replace(BLANK, said), gap <= _SAME * size, why, clear)


class _Drawing(Wording):
    """A held choice is made before the facts are drawn, so it says nothing about the truth."""

    def __init__(self, chance: Chance, held: dict[int, str]) -> None:
        super().__init__()
        self._chance, self._held = chance, held

    def _next(self, offered: Sequence[str], held: bool = False) -> str:
        choice = self._chance.pick(offered)
        return self._held.setdefault(len(self.said), choice) if held else choice


E = TypeVar("E", bound=Exhibit)
Kind: TypeAlias = Callable[[E, Wording], Finding]


def family(
    name: str,
    title: str,
    given: type[E],
    draw_exhibit: Callable[[Chance], E | None],
    kinds: Mapping[Difficulty, Sequence[Kind[E]]],
) -> Family[E]:
    """Sets store each kind under its function's name."""
    named = {_name(kind): kind for pool in kinds.values() for kind in pool}

    def draw(chance: Chance, difficulty: Difficulty) -> E:
        options, truths = three_statements.draw_truths(chance)
        while True:  # None would have the key drawn again, and favor those that are easily met
            chosen: list[Kind[E]] = []
            for level in _LEVELS[difficulty]:
                chosen.append(chance.form([each for each in kinds[level] if each not in chosen]))
            held: list[dict[int, str]] = [{} for _ in truths]
            wanted = list(zip(chance.shuffled(chosen), truths, held, strict=True))
            for exhibit in filter(None, (draw_exhibit(chance) for _ in range(_EXHIBITS))):
                tries = (_claim(chance, exhibit, *each) for each in wanted)
                claims = tuple(filter(None, takewhile(bool, tries)))
                if len(claims) == len(wanted):
                    return replace(exhibit, claims=claims, options=options)

    def pose(exhibit: E) -> Problem:
        require(len(exhibit.claims) == 3, "claims", "needs 3 entries")
        findings, look_ups = [], []
        for claim in exhibit.claims:
            require(claim.kind in named, "claims", f"takes the kinds {listed(named)}")
            wording = Wording(claim.says)
            findings.append(named[claim.kind](exhibit, wording))
            require(len(wording.said) == len(claim.says), "claims", "has one that `says` too much")
            look_ups += wording.look_ups
        return _problem(title, exhibit, findings, look_ups)

    return Family(
        name=name,
        summary=f"Statements I, II and III about {title[0].lower()}{title[1:]}",
        given=given,
        draw=draw,
        pose=pose,
        mistakes=three_statements.MISTAKES,
    )


def _name(kind: Kind[E]) -> str:
    return kind.__name__.replace("_", "-")


def _claim(
    chance: Chance, exhibit: E, kind: Kind[E], true: bool, held: dict[int, str]
) -> Claim | None:
    for _ in range(_WORDINGS):
        wording = _Drawing(chance, held)
        found = kind(exhibit, wording)
        if found.clear and found.true == true:
            return Claim(kind=_name(kind), says=tuple(wording.said))
        if len(wording.said) == len(held):  # it has no other wording
            break
    return None


def _problem(
    title: str, exhibit: Exhibit, findings: Sequence[Finding], look_ups: Iterable[Term]
) -> Problem:
    stated = [
        Proposition(p(each.text), each.true, kind=claim.kind, topic=title)
        for each, claim in zip(findings, exhibit.claims, strict=True)
    ]
    asked, ending = three_statements.which_are_true(
        exhibit.options, stated, [p(each.why) for each in findings]
    )
    steps = [
        step(
            heading,
            "",
            p(f"“{each.text}”"),
            p(Strong(f"{each.true}."), " ", each.why),
            gives_answer=True,
        )
        for heading, each in zip(three_statements.STEP_TITLES, findings, strict=True)
    ]
    return Problem(
        title=title,
        stem=lambda _: (
            *exhibit.blocks(),
            p("Consider these statements."),
            three_statements.numbered([p(each.text)] for each in findings),
        ),
        parts=(replace(asked, terms=tuple(look_ups)),),
        steps=(*steps, ending),
        fair=all(each.clear for each in findings),
    )
