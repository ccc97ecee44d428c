"""Changing the study plan, from its values as they are typed."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from itertools import product

from srmdrill.errors import InputError
from srmdrill.limits import DAILY_MINUTES, PLAN_DAYS
from srmdrill.practice.days import spelled
from srmdrill.practice.history import History
from srmdrill.practice.kept import LEAST_MINUTES, StudyPlan
from srmdrill.subjects.catalogue import topic_name
from srmdrill.subjects.syllabus import CONCEPTS, SUBJECT_OF

_DATE_LENGTH = 60


def adopt(history: History, plan: StudyPlan | None) -> None:
    """Keep the plan, or with None, clear it. A drill that was set before the change is dropped."""
    with history.transaction():
        if plan == history.kept(StudyPlan):
            return
        if plan:
            history.keep(plan)
        else:
            history.forget(StudyPlan())
        for session in history.sessions():
            if session.follows_plan and not session.is_finished:
                history.forget(session)  # the next one takes up its half-answered problem


def revised(
    plan: StudyPlan | None,
    today: date,
    *,
    exam_date: str | None = None,
    minutes: int | str | None = None,
    read: Iterable[str] = (),
    unread: Iterable[str] = (),
) -> StudyPlan:
    """The plan with these values as they were typed. What is left out stays, and topics add up."""
    plan = plan or StudyPlan()
    dropped = _topics(unread)
    # With no topic named as read, taking one back leaves all the others.
    topics = ({*plan.topics, *_topics(read)} or set(SUBJECT_OF if dropped else ())) - dropped
    if dropped and not topics:  # a plan that names no topic holds none back
        raise InputError(
            "that would leave nothing to drill. Name a topic that you have read with --topic. "
            "The plan has not been changed."
        )
    day = plan.exam_date if exam_date is None else _exam_date(exam_date, plan, today)
    return StudyPlan(
        exam_date=day,
        since=plan.since if day == plan.exam_date else today,
        minutes=plan.minutes if minutes is None else _minutes(str(minutes)),
        topics=tuple(topic for topic in SUBJECT_OF if topic in topics),
    )


def _topics(typed: Iterable[str]) -> set[str]:
    names = set(map(topic_name, typed))
    if CONCEPTS in names:
        raise InputError(
            f"{CONCEPTS} is not a topic to read: each topic brings its own concept questions."
        )
    return {topic for topic, subject in SUBJECT_OF.items() if names & {topic, subject}}


def _minutes(typed: str) -> int:
    text = typed.strip()
    if text.isdecimal() and len(text) < 9 and LEAST_MINUTES <= int(text) <= DAILY_MINUTES:
        return int(text)
    raise InputError(
        f"give the minutes a day as a whole number from {LEAST_MINUTES} to {DAILY_MINUTES}."
    )


def _exam_date(typed: str, plan: StudyPlan, today: date) -> date | None:
    if typed.strip().lower() in ("", "none"):
        return None
    day = read_date(typed, today)
    if day < today and day != plan.exam_date:
        raise InputError(
            f"{spelled(day)} has passed, and today is {spelled(today)}. "
            "Give the date of your next sitting. The plan has not been changed."
        )
    if day > today + timedelta(days=PLAN_DAYS):
        raise InputError(f"{spelled(day)} is more than {PLAN_DAYS:,} days away. Check the year.")
    return day


def read_date(typed: str, today: date) -> date:
    """A date in any usual spelling that has one meaning. Without a year, it is the next such."""
    from dateutil.parser import parse

    text = typed.strip()[:_DATE_LENGTH]
    is_year_first = text[:4].isdecimal() and text[:2] == "20"

    def reading(day_first: bool, year: int, month: int = 1, day: int = 1) -> date:
        default = datetime(year, month, day)
        day_first &= not is_year_first
        moment: datetime = parse(text, default=default, dayfirst=day_first, ignoretz=True)
        return moment.date()

    try:
        # Whatever the text leaves out is taken from the default, and so changes with it.
        is_whole = reading(False, 2028) == reading(False, 2028, 3, 9)
        found = [reading(*each) for each in product((False, True), (today.year, today.year + 1))]
    except (ValueError, ArithmeticError):
        is_whole = False
    if not is_whole:
        example = today + timedelta(days=120)
        raise InputError(
            f"{text!r} is not a date. Give the day, month and year, "
            f'such as {example} or "{spelled(example)}".'
        )
    first, second = (this if this >= today else next for this, next in (found[:2], found[2:]))
    if first != second:
        raise InputError(
            f"{text!r} could be {spelled(first)} or {spelled(second)}. "
            f"Write {first} or {second}, or spell out the month."
        )
    return first
