"""What happens to a quantity as a setting moves: items kept as data, with five fixed answers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self, TypeAlias

import msgspec
import tomli
from msgspec.structs import replace

from srmdrill.answers import Choice
from srmdrill.document import aside, p
from srmdrill.errors import require
from srmdrill.numbers.chance import Chance
from srmdrill.problems.problem import (
    Difficulty,
    Family,
    Given,
    Mistake,
    Problem,
    Proposition,
    Step,
    part,
    step,
)

Shape: TypeAlias = Literal["up", "down", "u", "hump", "flat"]

ANSWERS: dict[Shape, str] = {
    "up": "steadily increases",
    "down": "steadily decreases",
    "u": "first falls and then rises, in a U",
    "hump": "first rises and then falls, in an inverted U",
    "flat": "stays constant",
}
MISTAKES = {
    "wrong-way": "had the change the wrong way round",
    "missed-turn": "missed that the change turns back",
    "false-turn": "expected a turn in a steady change",
    "missed-change": "took a quantity that changes for a constant",
    "false-change": "expected a constant quantity to change",
}
_MIRRORED: dict[Shape, Shape] = {"up": "down", "down": "up"}
# Every question says this, so that hedging gives no answer away.
_CONVENTION = "Give the typical pattern. A steady change may come in steps, or level off."


class WhatIf(Given, frozen=True, kw_only=True):
    """The whole item, so that editing the data changes no sheet. Its text is plain."""

    id: str = ""
    setting: str
    moves: str
    ends: tuple[str, str] | None = None  # the lower first
    of: str  # the quantity
    goes: Shape  # as the setting increases
    why: str
    reading: str = ""
    subtle: bool = False
    backward: bool = False  # the question has the setting decrease

    def __post_init__(self) -> None:
        for field in ("setting", "moves", "of", "why"):
            require(getattr(self, field).strip(), field, "needs words")

    @property
    def answer(self) -> Shape:
        return _MIRRORED.get(self.goes, self.goes) if self.backward else self.goes


def load(path: Path) -> Iterator[WhatIf]:
    """A table for each setting that moves, with its `effects` on some quantities."""
    for name, shared in tomli.loads(path.read_text(encoding="utf-8")).items():
        for quantity, own in shared.pop("effects").items():
            yield msgspec.convert(shared | own | {"id": f"{name}/{quantity}"}, WhatIf)


def family(name: str, topics: str, path: Path) -> Family[WhatIf]:
    def content(item: WhatIf) -> str:
        return f"{name}/{item.id}"

    class DealtWhatIf(WhatIf, frozen=True):
        def redealt(self, chance: Chance, used: set[str], syllabus: bool) -> Self:
            """An unused item with the same answer, so that the key stays as it was drawn."""
            alike = [each for each in items if (each.goes, each.subtle) == (self.goes, self.subtle)]
            if used.issuperset(map(content, alike)):
                used.difference_update(map(content, alike))
            fresh = chance.pick([each for each in alike if content(each) not in used])
            return replace(self, **msgspec.structs.asdict(fresh) | {"backward": self.backward})

    items = [DealtWhatIf(**msgspec.structs.asdict(each)) for each in load(path)]

    def draw(chance: Chance, difficulty: Difficulty) -> WhatIf:
        answer = chance.pick(list(ANSWERS))
        backward = difficulty != "easy" and chance.odds(0.5)
        goes = _MIRRORED.get(answer, answer) if backward else answer
        fitting = [each for each in items if each.goes == goes]
        if difficulty != "exam":
            fitting = [each for each in fitting if each.subtle == (difficulty == "hard")]
        return replace(chance.pick(fitting), backward=backward)

    return Family(
        name=name,
        summary=f"What happens as a setting moves: {topics}",
        given=WhatIf,
        draw=draw,
        pose=pose,
        mistakes=MISTAKES,
        contents=lambda given: [content(given)],
    )


def pose(given: WhatIf) -> Problem:
    key, shapes = given.answer, list(ANSWERS)
    move = f"as {given.moves} {'decreases' if given.backward else 'increases'}"
    outcome = f"So {move}, {given.of} {ANSWERS[key]}."
    forward = f"So as {given.moves} increases, {given.of} {ANSWERS[given.goes]}."
    if given.ends:
        move += " from {} to {}".format(*given.ends[:: -1 if given.backward else 1])
    mistakes = [
        Mistake(_code(key, shape), Choice(index), f"{given.why} {outcome}")
        for index, shape in enumerate(shapes)
        if shape != key
    ]
    options = [f"It {answer}" for answer in ANSWERS.values()]
    prompt = f"Determine what happens to {given.of} {move}."

    def working(_: object) -> Iterator[Step]:
        reading = [aside(f"Reading: {given.reading}.")] * bool(given.reading)
        work = p(given.why), p(forward), *reading
        yield step("Let the setting increase", "", *work, gives_answer=True)
        if given.backward:
            method = "Read backward, a rise is a fall. A U, or an inverted U, keeps its shape."
            yield step("Reverse the direction", method, p(outcome), gives_answer=True)

    # Stated forward, so that it is one statement whichever way it was asked.
    fact = f"{given.setting} As {given.moves} increases, {given.of} {ANSWERS[given.goes]}."
    wrong = frozenset(range(len(shapes))) - {shapes.index(key)}
    return Problem(
        title="As a setting moves",
        stem=(p(given.setting), aside(_CONVENTION)),
        parts=(
            part(
                "change",
                prompt,
                Choice(shapes.index(key)),
                mistakes=mistakes,
                options=options,
                propositions=[Proposition(p(fact), True, wrong)],
            ),
        ),
        steps=working,
    )


def _code(key: Shape, chosen: Shape) -> str:
    if "flat" in (key, chosen):
        return "false-change" if key == "flat" else "missed-change"
    if (key in _MIRRORED) == (chosen in _MIRRORED):
        return "wrong-way"
    return "false-turn" if key in _MIRRORED else "missed-turn"
