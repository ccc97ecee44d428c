"""Options that several commands share. This module loads for `--help`, so it imports little."""

from pathlib import Path
from typing import Annotated, Literal

import typer


def _family_names(incomplete: str) -> list[str]:
    from srmdrill.subjects.syllabus import CATALOGUE

    return [name for name in CATALOGUE if name.startswith(incomplete)]


def topic_names(incomplete: str) -> list[str]:
    from srmdrill.subjects.syllabus import TITLES

    return [name for name in TITLES if name.startswith(incomplete)]


SetArgument = Annotated[
    Path, typer.Argument(metavar="SET", help="A set file from `srmdrill generate`.")
]
FamilyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--family",
        metavar="NAME",
        help="Keep to this family; repeat for more. `srmdrill families` lists them.",
        autocompletion=_family_names,
    ),
]
TopicOption = Annotated[
    list[str] | None,
    typer.Option(
        "--topic",
        metavar="NAME",
        help="Keep to this subject or topic, or to `concepts`; repeat for more. "
        "A subject with `concepts` gives its concept questions alone. "
        "`srmdrill families` lists them.",
        autocompletion=topic_names,
    ),
]
SyllabusOption = Annotated[
    bool | None,
    typer.Option("--srm/--all", help="Keep to the SRM syllabus, the default, or go beyond it."),
]
PaperOption = Annotated[
    Literal["letter", "a4"], typer.Option(case_sensitive=False, help="The page size.")
]
SetPaperOption = Annotated[
    Literal["letter", "a4"] | None,
    typer.Option(case_sensitive=False, help="The page size: letter, or what a class's set has."),
]
CompactOption = Annotated[
    bool | None,
    typer.Option(
        "--compact/--no-compact",
        help="Use less paper: no room to work, and the answer lines on the front. "
        "A class's set keeps the choice.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON for a script to read.")]
ForceOption = Annotated[
    bool,
    typer.Option("--force", help="Replace a file that was changed, or that holds something else."),
]
IdColumnOption = Annotated[
    str | None,
    typer.Option(metavar="HEADING", help="The roster's column of IDs, if the wrong one is chosen."),
]
StudentOption = Annotated[
    str | None, typer.Option(metavar="ID", help="One student of a class's set.")
]
