"""What an instructor's overrides and penalties do to one student's marks."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import Block, Callout, p
from srmdrill.export.pages import in_points, points
from srmdrill.export.records import json_number
from srmdrill.problems.grading import Verdict, total_earned


class Adjustment(Struct, frozen=True):
    row: int
    part: str  # or a problem's number; empty for the total
    places: range  # among all the parts of the sheet
    points: Fraction
    reason: str


class Adjusted(Struct, frozen=True):
    """What an adjustment did to a mark or, with no part, to the total."""

    part: str
    before: Fraction
    after: Fraction
    reason: str

    @property
    def text(self) -> str:
        change = self.after - self.before
        if self.part:
            what = f"The mark for {self.part} is set to {points(self.after)}"
            what += f", from {points(self.before)}" if change else ""
        else:
            what = f"{in_points(abs(change))} {'added to' if change > 0 else 'taken off'} the total"
        told = f"{what}: {self.reason}" if self.reason else what
        return told if told.endswith(tuple(".!?")) else f"{told}."

    def record(self) -> dict[str, Any]:
        marks = {"before": json_number(self.before), "after": json_number(self.after)}
        return {"part": self.part or None, **marks, "reason": self.reason}


def adjust(
    verdicts: Sequence[Sequence[Verdict]], rows: Sequence[Adjustment]
) -> tuple[Sequence[Sequence[Verdict]], list[Adjusted]]:
    """The new verdicts, and each change. No total is negative."""
    if not rows:
        return verdicts, []
    marks, done = [each for problem in verdicts for each in problem], []
    for each in rows:
        if worth := sum(marks[at].worth for at in each.places):
            before = total_earned([[marks[at] for at in each.places]])
            done.append(Adjusted(each.part, before, each.points, each.reason))
            for at in each.places:
                marks[at] = replace(marks[at], score=each.points / worth, is_adjusted=True)
    total = total_earned([marks])
    # Bonuses first, so that the rows' order cannot matter where a penalty stops at 0.
    for each in sorted((it for it in rows if not it.part), key=lambda it: it.points < 0):
        done.append(Adjusted("", total, total := max(total + each.points, Fraction()), each.reason))
    rest = iter(marks)
    return [[next(rest) for _ in problem] for problem in verdicts], done


def added_by(adjusted: Iterable[Adjusted]) -> Fraction:
    """To the total of the parts, which already hold the marks that were set."""
    return sum((each.after - each.before for each in adjusted if not each.part), Fraction())


def adjusted_blocks(adjusted: Iterable[Adjusted]) -> list[Block]:
    told = tuple(p(each.text) for each in adjusted)
    return [Callout("note", "Adjusted by your instructor", told)] if told else []
