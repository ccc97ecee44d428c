"""srmdrill exam"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from srmdrill.cli.shared_options import PaperOption, SyllabusOption, TopicOption
from srmdrill.errors import InputError
from srmdrill.limits import EXAM_MINUTES, EXAM_QUESTIONS


def exam(
    count: Annotated[
        int | None,
        typer.Option(
            "-n", "--count", min=1, max=EXAM_QUESTIONS,
            help="How many questions.  [default: as in the real exam]",
        ),
    ] = None,
    minutes: Annotated[
        float | None,
        typer.Option(help="Time for it all.  [default: the real exam's pace]"),
    ] = None,
    topic: TopicOption = None,
    weak: Annotated[
        bool, typer.Option("--weak", help="Draw from your weak spots in the study history.")
    ] = False,
    srm: SyllabusOption = None,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed, the same exam.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Discard an unfinished exam.")] = False,
    path: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output",
            help="The graded key: .pdf, .html, .txt or .json.  [default: exam-DATE.pdf]",
        ),
    ] = None,
    paper: PaperOption = "letter",
) -> None:  # fmt: skip
    """Sit a timed mock exam, or go on with an unfinished one."""
    from srmdrill.cli.exam_prompts import goes_on, sit
    from srmdrill.cli.prompts import Stopped
    from srmdrill.export.saving import EXAM_KEY, Target
    from srmdrill.practice.exam import Exam, start_exam
    from srmdrill.practice.history import open_history
    from srmdrill.subjects.catalogue import asked_names

    if minutes is not None and not 0 < minutes <= EXAM_MINUTES:
        raise InputError(f"--minutes must be more than 0 and at most {EXAM_MINUTES:,}.")
    if path and path.exists():
        raise InputError(f"{path}: this file exists. Choose another name for the graded key.")
    Target(path, EXAM_KEY)  # refuses a name that cannot be written, before the exam is sat
    topics = asked_names((), topic or ())
    shaping = {
        "-n": count, "--minutes": minutes, "--topic": topic, "--weak": weak or None,
        "--srm" if srm else "--all": srm, "--seed": seed,
    }  # fmt: skip
    given = [name for name, value in shaping.items() if value is not None]
    with open_history() as history, suppress(Stopped):
        sitting = Exam(history)
        if new or not (sitting.size and goes_on(sitting, given)):
            sitting = start_exam(history, count, minutes, seed, srm is not False, topics, weak)
        sit(history, sitting, path, paper)
