"""A plan set against the standings: what is left to learn, in what order, and by when."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from functools import cache
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.practice.kept import StudyPlan
from srmdrill.practice.skills import Skill, examined
from srmdrill.practice.standing import UNSEEN, Standing
from srmdrill.subjects.syllabus import CONCEPTS, SUBJECT_OF, SUBJECTS

GOES = 3  # at a skill before the last weeks: the first, and its early reviews
_SPARE_DAYS = 21  # kept for mock exams and reviews; or a quarter of the days, if that is fewer
_LAST_MOCK = 3  # days before the exam
_WEEK = 7
# A question on several statements has no marks of its own. It is practice in the exam's format.
_WORTH_OF_FORM = 0.2
# Statements of one section teach much the same, so the one at this place is worth half the first.
_HALVING_PLACE = 6


class TopicToRead(Struct, frozen=True):
    topic: str
    by: date | None  # when drills will need it


class Course(Struct, frozen=True, kw_only=True):
    """Without an exam to come, it has no dates and time is never short."""

    new: list[Skill]  # all that are not started, read or not, in the order in which they come
    in_time: int  # how many of them there is time for
    finish: date | None = None  # the last day for new skills
    pace: float = 0.0  # minutes a day on first goes, to finish by then
    minutes_needed: int | None = None  # a day, for all of them and their reviews

    @property
    def is_short(self) -> bool:
        return self.in_time < len(self.new)


def course(plan: StudyPlan, standings: Mapping[str, Standing], today: date) -> Course:
    new = [each for each in teaching_order() if not standings.get(each.name, UNSEEN).is_practiced]
    left = plan.days_left(today)
    if left is None:
        return Course(new=new, in_time=len(new))
    spare = spare_days(plan, today)
    days = left - spare if left > spare else max(left, 1)
    owed = sum(
        skill.minutes * max(GOES - standing.attempts, 0)
        for skill, _ in examined()
        if (standing := standings.get(skill.name, UNSEEN)).is_practiced
    )
    # The spare days can take some of the reviews that are owed.
    owed = max(owed - min(spare, left) * plan.minutes, 0) if new else 0
    time, fitting = days * plan.minutes - owed, set()
    ranked = sorted(new, key=lambda skill: -worth(skill) / skill.minutes)
    for skill in ranked:
        time -= GOES * skill.minutes
        if time >= 0:
            fitting.add(skill.name)
    first = [skill for skill in new if skill.name in fitting]
    return Course(
        new=first + [skill for skill in ranked if skill.name not in fitting],
        in_time=len(first),
        finish=today + timedelta(days=days - 1),
        pace=_minutes(first) / days,
        minutes_needed=ceil((GOES * _minutes(new) + owed) / days),
    )


def spare_days(plan: StudyPlan, today: date) -> int:
    """Counted from when the date was set, so that the end of new skills does not recede."""
    return min(_SPARE_DAYS, (plan.days_left(min(plan.since or today, today)) or 0) // 4)


def mock_days(plan: StudyPlan, today: date) -> list[date]:
    """Weekly through the spare days."""
    left = plan.days_left(today) or 0
    ahead = range(_LAST_MOCK, min(max(spare_days(plan, today), _LAST_MOCK), left) + 1, _WEEK)
    return sorted(today + timedelta(days=left - days) for days in ahead)


def readings(plan: StudyPlan, ahead: Course, today: date) -> Iterator[TopicToRead]:
    """The unread topics, in the syllabus's order. Each is needed when those before it run out."""
    minutes: dict[str, float] = defaultdict(float)
    for skill in ahead.new[: ahead.in_time]:
        minutes[skill.topic] += skill.minutes
    unread = [topic for topic in SUBJECT_OF if not plan.has_read(topic)]
    before = sum(minutes[topic] for topic in SUBJECT_OF if topic not in unread)
    # When time is short, the topics that there is none for go last, with no date.
    for topic in sorted(unread, key=lambda topic: not minutes[topic]):
        is_dated = ahead.pace and minutes[topic]
        yield TopicToRead(topic, today + timedelta(days=before // ahead.pace) if is_dated else None)
        before += minutes[topic]


def open_skills(
    plan: StudyPlan, skills: Sequence[Skill], standings: Mapping[str, Standing]
) -> list[Skill]:
    """Those of the topics read, and any that the learner has taken up anyway."""
    whole = tuple(name for name, each in SUBJECTS.items() if all(map(plan.has_read, each.topics)))
    return [
        replace(skill, subjects=whole) if skill.topic == CONCEPTS else skill
        for skill in skills
        if (
            whole
            if skill.topic == CONCEPTS
            else plan.has_read(skill.topic) or standings.get(skill.name, UNSEEN).is_practiced
        )
    ]


def teaching_order() -> list[Skill]:
    """A topic follows all that it needs. Subjects go side by side, each at its share's pace."""
    members = defaultdict(list)
    for skill, _ in examined():
        members[skill.topic].append(skill)
    ends: dict[str, float] = defaultdict(float)  # of each subject and topic
    turns = []
    for name, subject in SUBJECTS.items():
        for topic, details in subject.topics.items():
            clock = max(ends[each] for each in (name, *subject.needs, *details.needs))
            for skill in mingled(members[topic]):
                turns.append((clock, skill))
                clock += skill.minutes / subject.share
            ends[name] = ends[topic] = clock
    return [skill for _, skill in sorted(turns, key=lambda turn: turn[0])]


def mingled(skills: Sequence[Skill]) -> list[Skill]:
    """The statements spread evenly after the problems, each kind in its own order."""
    kinds = [[each for each in skills if bool(each.statement) == kind] for kind in (False, True)]
    places = [(at / len(kind), skill) for kind in kinds for at, skill in enumerate(kind)]
    return [skill for _, skill in sorted(places, key=lambda place: place[0])]


def worth(skill: Skill) -> float:
    """About how many marks hang on learning it."""
    return _WORTH_OF_FORM if skill.topic == CONCEPTS else _worths().get(skill.name, 0.0)


@cache
def _worths() -> dict[str, float]:
    places: Counter[tuple[str, str]] = Counter()
    worths = {}
    for skill, marks in examined():
        worths[skill.name] = marks
        if skill.statement:
            section = skill.topic, skill.statement.topic
            worths[skill.name] *= 2 / (1 + places[section] / _HALVING_PLACE)
            places[section] += 1
    return worths


def _minutes(skills: Sequence[Skill]) -> float:
    return sum(skill.minutes for skill in skills)
