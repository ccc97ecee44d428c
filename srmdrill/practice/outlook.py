"""What the study plan means, from today to the exam."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import ceil

from msgspec import Struct

from srmdrill.practice.agenda import agenda
from srmdrill.practice.course import TopicToRead, course, mock_days, readings
from srmdrill.practice.history import History
from srmdrill.practice.kept import StudyPlan
from srmdrill.practice.skills import curriculum
from srmdrill.practice.standing import Standing


class TodaysDrill(Struct, frozen=True):
    minutes: int
    problems: int
    statements: int
    new: int


class Outlook(Struct, frozen=True, kw_only=True):
    """The fields are those of `plan --json`. Without a plan, they have these defaults."""

    exam_date: date | None = None
    minutes: int | None = None
    topics: tuple[str, ...] = ()
    days_left: int | None = None
    new_skills: int | None = None
    new_in_time: int | None = None
    new_until: date | None = None
    too_short: bool = False
    minutes_needed: int | None = None
    mock_exams: Sequence[date] = ()
    to_read: Sequence[TopicToRead] = ()
    today: TodaysDrill | None = None


def outlook(
    history: History, today: date, standings: Mapping[str, Standing] | None = None
) -> Outlook:
    """`standings` are today's, if they have been read already."""
    plan = history.kept(StudyPlan)
    if plan is None:
        return Outlook()
    standings = standings or history.standings_on(today)
    ahead = course(plan, standings, today)
    drill = agenda(plan, curriculum(syllabus=True), standings, today)
    statements = sum(bool(skill.statement) for skill, _ in drill)
    return Outlook(
        exam_date=plan.exam_date,
        minutes=plan.minutes,
        topics=plan.topics,
        days_left=plan.days_left(today),
        new_skills=len(ahead.new),
        new_in_time=ahead.in_time,
        new_until=ahead.finish,
        too_short=ahead.is_short,
        minutes_needed=ahead.minutes_needed,
        mock_exams=mock_days(plan, today),
        to_read=list(readings(plan, ahead, today)),
        today=TodaysDrill(
            minutes=ceil(sum(skill.minutes for skill, _ in drill)),
            problems=len(drill) - statements,
            statements=statements,
            new=sum(reason == "new" for _, reason in drill),
        ),
    )
