"""The learner's days."""

from datetime import date, datetime, timedelta

# An evening's study that runs past midnight is one day's study.
_DAY_TURNS = timedelta(hours=4)


def now() -> datetime:
    return datetime.now().astimezone()


def study_day(moment: datetime) -> date:
    return (moment - _DAY_TURNS).date()


def today() -> date:
    return study_day(now())


def spelled(day: date, today: date | None = None) -> str:
    """The year is left out when it is today's."""
    return f"{day:%B} {day.day}" + ("" if today and day.year == today.year else f", {day.year}")
