"""Marking one person's answers to a set."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import Block, Document, Strong, p
from srmdrill.export import pages, records
from srmdrill.export.adjusted_marks import Adjusted, Adjustment, added_by, adjust, adjusted_blocks
from srmdrill.export.corrections import changes_in
from srmdrill.export.feedback import FEEDBACK
from srmdrill.export.handouts import Handout
from srmdrill.export.opened import Opened
from srmdrill.export.saving import Target
from srmdrill.export.subject_marks import subject_marks
from srmdrill.files.disk import STANDARD_INPUT
from srmdrill.problems.grading import Verdict, grade_problem, total_earned, total_worth
from srmdrill.render.formats import Paper


class OwnMarks(Struct, frozen=True):
    handout: Handout
    verdicts: Sequence[Sequence[Verdict]]  # by problem
    adjusted: Sequence[Adjusted] = ()

    @property
    def earned(self) -> Fraction:
        return total_earned(self.verdicts) + added_by(self.adjusted)

    @property
    def score(self) -> str:
        return f"{pages.points(self.earned)} out of {pages.points(total_worth(self.verdicts))}"

    def document(self, in_full: bool = True) -> Document:
        """Unless it is in full, it works only what was missed."""
        page = (self.handout.graded if in_full else self.handout.feedback)(self.verdicts)
        blocks = (*adjusted_blocks(self.adjusted), *page.booklets[0].blocks)
        subtitle = f"{graded_subtitle(in_full)}: {self.score}"
        return replace(
            page, subtitle=subtitle, booklets=(replace(page.booklets[0], blocks=blocks),)
        )

    def record(self) -> dict[str, Any]:
        record = records.verdicts_record(self.handout.problems, self.verdicts)
        if self.adjusted:
            record["score"] = records.json_number(self.earned)
            record["adjustments"] = [each.record() for each in self.adjusted]
        return record

    def verdict_blocks(self) -> Iterator[Block]:
        marked = zip(self.handout.problems, self.verdicts, strict=True)
        for number, (posed, marks) in enumerate(marked, 1):
            yield from pages.verdict_blocks(number, posed.problem, marks)

    def closing_blocks(self) -> list[Block]:
        problems, verdicts = self.handout.problems, self.verdicts
        return [
            *([subject_marks(problems, verdicts)] if len(problems) > 1 else ()),
            *changes_in(problems, verdicts).blocks(),
            *adjusted_blocks(self.adjusted),
            p(Strong(f"Score: {self.score}")),
        ]


def mark_own(
    handout: Handout, typed: Mapping[str, str], adjustments: Sequence[Adjustment] = ()
) -> OwnMarks:
    """Every score of one person's sheet comes from here, alone or in a class."""
    verdicts = [
        grade_problem(posed.problem, [typed.get(name, "") for name in ids])
        for posed, ids in zip(handout.problems, handout.part_ids, strict=True)
    ]
    return OwnMarks(handout, *adjust(verdicts, adjustments))


def graded_subtitle(in_full: bool) -> str:
    return "Graded answer key" if in_full else FEEDBACK


def graded_key_target(
    opened: Opened, answers: Path | None, path: Path | None, paper: Paper, force: bool
) -> Target:
    """Without a file of answers, they are yet to be typed."""
    sources = [answers] if answers else [STANDARD_INPUT, *_saved_answers(opened.path, path)]
    purpose = opened.purpose("a graded key")
    inputs = [opened.path, *sources]
    return Target(path, purpose, inputs, paper=paper, force=force, fresh=not answers)


def _saved_answers(set_file: Path, output: Path | None) -> list[Path]:
    """Where answers typed at the prompts are kept, or may come to be under the output's name."""
    name = re.compile(rf"{re.escape(set_file.stem)}-(answers(-\d+)?|.*-unfinished)\.txt", re.I)
    coming = [Path(os.path.realpath(output)).name] if output else []
    return [
        folder / each
        for folder in (set_file.parent, Path())
        for each in (*(path.name for path in folder.glob("*.txt")), *coming)
        if name.fullmatch(each)
    ]
