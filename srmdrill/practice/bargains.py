"""Where the next marks are cheapest."""

from collections import defaultdict
from math import ceil

from msgspec import Struct

from srmdrill.practice.forecast import Forecast
from srmdrill.practice.kept import StudyPlan
from srmdrill.practice.skills import examined
from srmdrill.subjects.syllabus import CONCEPTS, SUBJECT_OF, SUBJECTS, TITLES

_GAIN = 0.3  # the share of a skill's missed marks that one go is taken to win


class Bargain(Struct, frozen=True):
    """One go at each skill of a topic's problems, or of a subject's statements."""

    title: str
    topics: tuple[str, ...]  # for a drill
    marks: float
    minutes: int
    marks_per_minute: float
    command: str


def bargains(expected: Forecast, plan: StudyPlan) -> list[Bargain]:
    """Among what has been read or practiced, the most marks a minute first."""
    groups = defaultdict(list)
    for skill, marks in examined():
        subject = SUBJECT_OF[skill.topic]
        needed = SUBJECTS[subject].topics if skill.statement else [skill.topic]
        if all(plan.has_read(each) and each not in expected.guessed for each in needed):
            topics = (subject, CONCEPTS) if skill.statement else (skill.topic,)
            groups[topics].append(
                (_GAIN * marks * (1 - expected.chances[skill.name]), skill.minutes)
            )
    found = []
    for topics, goes in groups.items():
        gain, minutes = map(sum, zip(*goes, strict=True))
        title = TITLES[topics[0]]
        found.append(
            Bargain(
                title=f"{title} concepts" if CONCEPTS in topics else title,
                topics=topics,
                marks=round(gain, 2),
                minutes=ceil(minutes),
                marks_per_minute=round(gain / minutes, 4),
                command=" --topic ".join(["srmdrill drill", *topics]),
            )
        )
    return sorted(found, key=lambda each: -each.marks_per_minute)
