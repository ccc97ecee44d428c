"""srmdrill review"""

from typing import Annotated

import typer

from srmdrill.cli.shared_options import TopicOption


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
    from srmdrill.cli.drill_prompts import go_through_misses
    from srmdrill.practice.history import open_history

    with open_history(create=False) as history:
        go_through_misses(history, count, topic or ())
