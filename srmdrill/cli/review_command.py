"""srmdrill review"""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from srmdrill.cli.prompts import Stopped, command, is_attended, reply_to, show
from srmdrill.cli.shared_options import TopicOption
from srmdrill.practice.days import now

if TYPE_CHECKING:
    from srmdrill.practice.history import History
    from srmdrill.practice.review import Review


def review(
    count: Annotated[
        int | None,
        typer.Option(
            "-n", "--count", min=1,
            help="How many.  [default: those of the latest exam or sheet, or else 10]",
        ),
    ] = None,
    topic: TopicOption = None,
) -> None:  # fmt: skip
    """Go through your misses, each with a fresh twin to try."""
    from srmdrill.practice.history import open_history

    with open_history(create=False) as history:
        go_through(history, count, topic or ())


def go_through(history: "History", count: int | None = None, topics: Sequence[str] = ()) -> None:
    from srmdrill.cli.exercises import HELP, command_for
    from srmdrill.cli.output import show_blocks
    from srmdrill.document import Strong, p
    from srmdrill.practice import screens, sessions
    from srmdrill.practice.review import waiting

    wished = sessions.wish(topics=topics, count=count)
    course = sessions.review_for(history, wished)
    if course is None:
        advice = p("To practice: ", Strong("srmdrill drill"), " or ", Strong("srmdrill exam"))
        show_blocks([screens.nothing_to_review(history, wished.topics), advice])
        return
    with suppress(Stopped, KeyboardInterrupt):
        if course.session.place > 1:
            show(f"Going on with your review, at {course.session.place} of {course.length}.")
        show(f"Each miss is followed by a fresh twin. {HELP}")
        while not course.session.is_finished:
            _miss_and_twin(course)
    blocks = screens.review_summary(course)
    if waiting(history, wished.topics):
        blocks.append(p("To go on: ", Strong(command_for(course.session))))
    show_blocks(blocks)


def _miss_and_twin(course: "Review") -> None:
    from srmdrill.cli.exercises import work
    from srmdrill.practice import screens

    index = course.session.place - 1
    show(*screens.miss(course, index), *screens.miss_working(course, index))
    reply = command(reply_to("Enter for a fresh twin, or skip: ")) if is_attended() else ""
    if twin := course.twin(index, now()):
        if reply == "skip":
            twin.skip(now())
        else:
            work(course, twin)
