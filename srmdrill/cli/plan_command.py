"""srmdrill plan"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from srmdrill.cli.shared_options import JsonOption, topic_names

if TYPE_CHECKING:
    from srmdrill.document import Block
    from srmdrill.practice.outlook import Outlook


def plan(
    exam_date: Annotated[
        str | None, typer.Option(metavar="DATE", help='Such as 2027-05-12 or "May 12"; or none.')
    ] = None,
    minutes: Annotated[
        str | None, typer.Option(metavar="M", help="Minutes of drill a day.  [at first: 45]")
    ] = None,
    topic: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A subject or topic that you have read; repeat for more. "
            "It is added to those named before.",
            autocompletion=topic_names,
        ),
    ] = None,
    unread: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Take a subject or topic back.", autocompletion=topic_names
        ),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Forget the plan.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Fit drills to your exam date, your time and your reading.

    An option that is left out keeps its value. With none, this shows the plan.
    """
    from srmdrill.cli import output
    from srmdrill.document import Booklet, Document
    from srmdrill.practice import days
    from srmdrill.practice.history import open_history
    from srmdrill.practice.kept import StudyPlan
    from srmdrill.practice.outlook import outlook
    from srmdrill.practice.plan_page import blocks
    from srmdrill.practice.study_plan import adopt, revised

    today = days.today()
    is_given = any(each is not None for each in (exam_date, minutes, topic, unread))
    with open_history(create=is_given) as history:
        if is_given or clear:
            with history.transaction():
                old = None if clear else history.kept(StudyPlan)
                new = revised(
                    old, today, exam_date=exam_date, minutes=minutes, read=_split(topic),
                    unread=_split(unread),
                )  # fmt: skip
                adopt(history, new if is_given else None)
        ahead = outlook(history, today)
    if as_json:
        output.show_json(ahead)
    elif clear and not is_given:
        output.note("The plan is cleared. Your answers and reviews are kept.")
    else:
        page = Booklet((*blocks(ahead, today), *_commands(ahead)))
        output.show(Document(title="Your study plan", booklets=(page,)))


def _split(typed: list[str] | None) -> list[str]:
    return [name for each in typed or () for name in each.split(",")]


def _commands(ahead: "Outlook") -> Iterator["Block"]:
    from srmdrill.document import LineBreak, Strong, p

    if ahead.today is None:
        example = 'srmdrill plan --exam-date "May 12" --minutes 45 --topic basics'
        yield p("Set one like this:", LineBreak(), Strong(example))
        return
    if ahead.days_left is None:
        yield p("To set the date: ", Strong("srmdrill plan --exam-date DATE"))
    if ahead.to_read or not ahead.topics:
        topic = ahead.to_read[0].topic if ahead.to_read else "basics"
        yield p("To add to what you have read: ", Strong(f"srmdrill plan --topic {topic}"))
    yield p("Next: ", Strong("srmdrill drill"))
