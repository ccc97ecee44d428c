"""srmdrill drill"""

from contextlib import suppress
from typing import Annotated, Literal

import typer

from srmdrill.cli.prompts import Stopped, show
from srmdrill.cli.shared_options import FamilyOption, SyllabusOption, TopicOption
from srmdrill.practice.days import now, today


def drill(
    count: Annotated[
        int | None,
        typer.Option(
            "-n",
            "--count",
            min=1,
            help="How many.  [default: 7 problems and 14 statements, or as planned]",
        ),
    ] = None,
    family: FamilyOption = None,
    topic: TopicOption = None,
    srm: SyllabusOption = None,
    style: Annotated[
        Literal["open", "choice", "ranges"],
        typer.Option(case_sensitive=False, help="Typed answers, SOA's A to E, or CAS's ranges."),
    ] = "open",
    difficulty: Annotated[
        Literal["easy", "exam", "hard"] | None,
        typer.Option(case_sensitive=False, help="How hard.  [default: your level in each skill]"),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start afresh, in place of an unfinished drill.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(min=0, help="The same seed and history give the same problems.")
    ] = None,
) -> None:
    """Practice what is due, weak or new, with fresh numbers."""
    from srmdrill.cli.exercises import HELP, command_for, work
    from srmdrill.cli.output import show_blocks
    from srmdrill.document import Strong, p
    from srmdrill.practice import screens, sessions
    from srmdrill.practice.history import open_history
    from srmdrill.practice.outlook import drop_earlier_drills, outlook, reading_reminder

    wished = sessions.wish(
        families=family or (), topics=topic or (), syllabus=srm is not False, count=count,
        style=style, difficulty=difficulty, seed=seed,
    )  # fmt: skip
    with open_history() as history:
        drop_earlier_drills(history, today())
        course = sessions.drill_for(history, wished, new=new)
        with suppress(Stopped, KeyboardInterrupt):
            if course.session.turns:
                place = f"{course.session.place} of {course.length}"
                show(f"Going on with your drill, at {place}. Add --new to start another instead.")
            show(HELP)
            while exercise := course.go_on(now()):
                work(course, exercise)
        more = (" See more with ", Strong("srmdrill progress"), ".")
        blocks = list(screens.summary(course, today(), more))
        if not course.session.is_finished:
            place = f"{course.session.place} of {course.length}"
            resume = Strong(command_for(course.session))
            blocks.append(p(f"To go on at {place}: ", resume))
        show_blocks([*blocks, *reading_reminder(outlook(history, today()), today())])
