"""The study plan as a page."""

from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from math import ceil

from srmdrill.document import Block, Callout, Heading, Strong, aside, counted, listed, p, table
from srmdrill.limits import DAILY_MINUTES
from srmdrill.practice.course import TopicToRead
from srmdrill.practice.days import spelled
from srmdrill.practice.outlook import Outlook, TodaysDrill
from srmdrill.subjects.syllabus import SUBJECT_OF, SUBJECTS, TITLES

_READINGS_SHOWN = 4


def blocks(ahead: Outlook, today: date) -> Iterator[Block]:
    """They name no command, so that any front end can show them."""
    if ahead.today is None:
        yield p(
            "There is no plan yet. With your exam date, your minutes a day and the topics that "
            "you have read, drills fit your time and finish the syllabus with weeks to spare."
        )
        return
    yield p(*_countdown(ahead, today))
    if ahead.too_short and ahead.days_left:
        yield Callout("note", "Time is short", (p(_shortfall(ahead)),))
    rows = [("Today", _drill_sentence(ahead.today))]
    if today in ahead.mock_exams:
        rows.append(("Today", "Sit a mock exam"))
    if ahead.new_until and ahead.new_in_time and not ahead.too_short:
        start = f"Drill the remaining {counted(ahead.new_in_time, 'skill')}"
        rows.append((f"By {spelled(ahead.new_until, today)}", f"{start}, and then review"))
    rows += [(spelled(day, today), "Sit a mock exam") for day in ahead.mock_exams if day > today]
    yield table(["When", "What"], rows, prose=(0, 1))
    if ahead.to_read and ahead.today.minutes < (ahead.minutes or 0):
        yield aside("That is all that your reading allows today. Read on to fill your time.")
    yield Heading("Reading", level=2, aside=_share_read(ahead.topics))
    yield from _reading(ahead, today)


def reading_reminder(ahead: Outlook, today: date) -> Iterator[Block]:
    """What to read next, if anything is left."""
    for each in ahead.to_read[:1]:
        by = f", {_by(each, today)}" if each.by else ""
        yield p(f"Read next{by}: ", Strong(TITLES[each.topic]), f" ({_sections(each)}).")


def _countdown(ahead: Outlook, today: date) -> tuple[Strong | str, ...]:
    daily = f" You study {ahead.minutes} minutes a day."
    if ahead.exam_date is None:
        return Strong("No exam date is set."), daily
    day = spelled(ahead.exam_date)
    if ahead.days_left is None:
        return (
            Strong(f"Your exam date, {day}, has passed."),
            " We hope that it went well. Drills keep to your minutes and topics until you set "
            "another date or clear the plan.",
        )
    if ahead.days_left == 0:
        return Strong("Your exam is today."), " Good luck."
    return Strong(f"{counted(ahead.days_left, 'day')} to your exam"), f", on {day}.{daily}"


def _shortfall(ahead: Outlook) -> str:
    fit = f"time to learn {ahead.new_in_time:,} of" if ahead.new_in_time else "too little time for"
    needed = 5 * ceil((ahead.minutes_needed or 0) / 5)
    cure = f" All of them would take about {needed} minutes a day."
    return (
        f"There is {fit} the {counted(ahead.new_skills or 0, 'skill')} that you have not drilled, "
        f"so the most examined come first.{cure if needed <= DAILY_MINUTES else ''}"
    )


def _drill_sentence(drill: TodaysDrill) -> str:
    what = f"{counted(drill.problems, 'problem')} and {counted(drill.statements, 'statement')}"
    return f"Drill {what}, in about {counted(drill.minutes, 'minute')}"


def _share_read(topics: Sequence[str]) -> str:
    return f"{len(topics)} of {len(SUBJECT_OF)} topics read" if topics else ""


def _reading(ahead: Outlook, today: date) -> Iterator[Block]:
    if not ahead.topics:
        yield p("Drills draw on every topic, until you name those that you have read.")
    elif not ahead.to_read:
        yield p("You have read every topic.")
    else:
        yield p(f"New skills come from what you have read: {'; '.join(_titles(ahead.topics))}.")
        shown = ahead.to_read[:_READINGS_SHOWN]
        rows = [(TITLES[each.topic], _sections(each), _by(each, today)) for each in shown]
        dated = any(each.by for each in shown)
        header = ["Read next", "In", "When"] if dated else ["Read next", "In"]
        yield table(header, [row[: len(header)] for row in rows], prose=range(len(header)))
        if rest := ahead.to_read[_READINGS_SHOWN:]:
            yield aside(f"After these: {', and '.join(_later(rest, today))}.")


def _later(rest: Sequence[TopicToRead], today: date) -> Iterator[str]:
    for is_dated, group in groupby(rest, key=lambda each: bool(each.by)):
        *_, last = topics = list(group)
        when = _by(last, today) if is_dated or rest[0].by else ""
        yield f"{counted(len(topics), 'more topic')} {when}".strip()


def _titles(topics: Sequence[str]) -> Iterator[str]:
    """A subject that has been read whole stands for its topics."""
    for subject in SUBJECTS.values():
        own = [TITLES[topic] for topic in subject.topics if topic in topics]
        yield from [subject.title] if len(own) == len(subject.topics) else own


def _sections(reading: TopicToRead) -> str:
    return listed(SUBJECTS[SUBJECT_OF[reading.topic]].topics[reading.topic].readings)


def _by(reading: TopicToRead, today: date) -> str:
    if reading.by is None:
        return "if there is time"
    return "today" if reading.by == today else f"by {spelled(reading.by, today)}"
