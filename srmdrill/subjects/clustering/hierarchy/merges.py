"""A sequence of merges as an answer, and the ways in which people type one."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import ClassVar, Self

from srmdrill import kit

_HEIGHT = r"(?i)(?:\bat\b|@) ?(?:height |h ?= ?)?[\d.√/]+"
# Each word of merging, and what the reader of labels takes in its place.
_VOCABULARY = {
    r"\b(merge)(?= ?#?(?:\d|\w+ ?[:=]))": "step",
    r"\b(merges|fuses)\b": "+",
}


class Merges(kit.Grouped, frozen=True):
    """The cluster that each merge forms, in order."""

    kind: ClassVar[str] = "merges"
    stepwise: ClassVar[bool] = True
    formed: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, labels: Sequence[str], formed: Iterable[Iterable[int]]) -> Self:
        return cls(tuple(labels), tuple(tuple(sorted(cluster)) for cluster in formed))

    @property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        return self.formed

    @property
    def instruction(self) -> str:
        return "the cluster that each merge forms, as in {X, Y}, {X, Y, Z}"

    @property
    def steps(self) -> Sequence[str]:
        return [kit.braces(self.labels, cluster) for cluster in self.formed]

    def _read(self, text: str, options: Sequence[str]) -> kit.Entry:
        merges = _read_merges(text, self.labels)
        if len(merges) == len(self.formed) - 1 == len(self.labels) - 2:
            merges.append(set(range(len(self.labels))))  # the last merge goes without saying
        return self.of(self.labels, merges).entry()

    def fits(self, entry: kit.Entry, key: kit.Answer) -> list[kit.Fit]:
        pairs = zip_longest(entry.answer.steps, self.steps)
        return [kit.Fit.RIGHT if typed == wanted else kit.Fit.WRONG for typed, wanted in pairs]

    def is_like(self, other: kit.Answer) -> bool:
        return self.kind == other.kind and len(self.formed) == len(other.steps)

    def varied(self, chance: kit.Chance) -> Self:
        return self.of(self.labels, self.swapped(chance))


def _read_merges(text: str, labels: tuple[str, ...]) -> list[set[int]]:
    """The cluster that each step forms. On one side of a merge, a label stands for its cluster."""
    cluster_of = {member: {member} for member in range(len(labels))}
    merges: list[set[int]] = []
    steps = _steps(kit.labels.sketched(_without_vocabulary(text, labels), labels))
    while steps:
        step = steps.pop(0)
        # "AB and CD" is one merge if those clusters have been formed, and two if not.
        pieces = max(
            kit.labels.pieces_of(step, "&"), kit.labels.pieces_of(step, ","), key=_count_if_merges
        )
        if _count_if_merges(pieces) > 1 and any(
            set(kit.labels.members_in(p)) not in merges for p in pieces
        ):
            steps[:0] = pieces
            continue
        sides = [
            set(kit.labels.members_in(side))
            for side in re.split("[+&|→=]", step)
            if kit.labels.members_in(side)
        ]
        if len(sides) == 1 and len(sides[0]) == 2:
            sides = [{member} for member in sides[0]]
        formed = set().union(*(side if len(side) > 1 else cluster_of[min(side)] for side in sides))
        cluster_of.update(dict.fromkeys(formed, formed))
        merges.append(formed)
    return merges


def _steps(sketch: str) -> list[str]:
    inner = kit.inside_brackets(sketch)
    if inner is not None and re.search("[(;]", inner):
        return _steps(inner)
    for separator in (";", ",", "[|→]", r" |(?<=\))(?=\()"):
        steps = kit.labels.pieces_of(sketch, separator)
        if _count_if_merges(steps) > 1:
            return steps
    size = len(set(kit.labels.members_in(sketch)))
    if size == 2 or (size > 2 and len(kit.labels.pieces_of(sketch, "[;, ]")) == 1):
        return [sketch]
    raise kit.Unreadable("Give the group that each merge forms, as in {X, Y}, {X, Y, Z}.")


def _count_if_merges(pieces: list[str]) -> int:
    """How many pieces there are, if each has enough labels to be a merge."""
    return len(pieces) if all(len(set(kit.labels.members_in(piece))) > 1 for piece in pieces) else 0


def _without_vocabulary(text: str, labels: tuple[str, ...]) -> str:
    text, taken = re.sub(_HEIGHT, "", text), {label.lower() for label in labels}
    for pattern, plain in _VOCABULARY.items():
        for found in reversed(list(re.finditer(pattern, text, re.IGNORECASE))):
            if found[1].lower() not in taken:
                text = text[: found.start()] + plain + text[found.end() :]
    return text
