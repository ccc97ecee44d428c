"""What is due for review, as figures and in words."""

from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct

from srmdrill.document import (
    counted,
    listed,
)
from srmdrill.practice.skills import Skill
from srmdrill.practice.standing import Standing
from srmdrill.subjects.syllabus import CATALOGUE, SUBJECT_OF, TITLES

_TOPICS_NAMED = 2


class Due(Struct, frozen=True):
    families: list[str]
    statements: int
    next: date | None  # the first later day on which anything is due
    new: int


def due_on(today: date, skills: Sequence[Skill], standings: Mapping[str, Standing]) -> Due:
    days = [(skill, standings[skill.name].due) for skill in skills if skill.name in standings]
    due = [skill for skill, day in days if day and day <= today]
    return Due(
        families=[skill.name for skill in due if not skill.statement],
        statements=sum(bool(skill.statement) for skill in due),
        next=min((day for _, day in days if day and day > today), default=None),
        new=len(skills) - sum(bool(day) for _, day in days),
    )


def due_sentence(due: Due, today: date) -> str:
    waiting = []
    if due.families:
        problems, where = counted(len(due.families), "problem"), topics_of(due.families)
        waiting.append(f"{problems} ({where})" if where else problems)
    if due.statements:
        waiting.append(counted(due.statements, "statement"))
    sentence = f"Due now: {listed(waiting)}." if waiting else "Nothing is due now."
    if due.next and not waiting:
        days = (due.next - today).days
        sentence += f" The next review is {'tomorrow' if days == 1 else f'in {days} days'}."
    if due.new:
        sentence += f" Not yet started: {counted(due.new, 'skill')}."
    return sentence


def topics_of(families: Sequence[str]) -> str:
    """The titles of their topics, or if those are many, of their subjects."""
    topics = [topic for topic in SUBJECT_OF if topic in map(CATALOGUE.get, families)]
    names = (
        topics
        if len(topics) <= _TOPICS_NAMED
        else dict.fromkeys(map(SUBJECT_OF.__getitem__, topics))
    )
    return "; ".join(TITLES[name] for name in names)
