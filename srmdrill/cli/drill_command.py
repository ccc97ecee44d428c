"""srmdrill drill"""

from typing import Annotated, Literal

import typer

from srmdrill.cli.shared_options import FamilyOption, SyllabusOption, TopicOption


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
    from srmdrill.cli.drill_prompts import go_through_drill
    from srmdrill.practice import sessions
    from srmdrill.practice.days import today
    from srmdrill.practice.history import open_history

    wished = sessions.wish(
        families=family or (), topics=topic or (), syllabus=srm is not False, count=count,
        style=style, difficulty=difficulty, seed=seed,
    )  # fmt: skip
    with open_history() as history:
        go_through_drill(sessions.drill_for(history, wished, today(), new=new))
