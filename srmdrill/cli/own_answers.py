"""`grade` for one person's answers."""

import sys
from collections.abc import Sequence
from pathlib import Path

from srmdrill.cli import output
from srmdrill.cli.prompts import is_attended, show
from srmdrill.document import counted
from srmdrill.export.adjusted_marks import Adjustment
from srmdrill.export.handouts import Handout
from srmdrill.export.opened import WEAK, Opened
from srmdrill.export.own_marks import OwnMarks, mark_own
from srmdrill.export.saving import Target
from srmdrill.sets.submissions import read_submission


def grade_own(
    opened: Opened,
    handout: Handout,
    answers: Path | None,
    target: Target,
    as_json: bool,
    record: bool,
) -> None:
    stream = sys.stderr if as_json else sys.stdout
    adjustments: Sequence[Adjustment] = ()
    if opened.owner:
        from srmdrill.classroom.kept_adjustments import owners_adjustments

        adjustments = owners_adjustments(opened)
    typed = read_submission(answers, handout.part_ids) if answers else {}
    is_stopped = False
    show(opened.heading, stream=stream)
    if not answers:
        from srmdrill.cli.answer_prompts import fill_in
        from srmdrill.practice.answer_sheet import AnswerSheet

        sheet = AnswerSheet(handout.problems, opened.path)
        fill_in(sheet, stream)
        typed, is_stopped = sheet.typed, is_attended() and bool(sheet.waiting())
    marks = mark_own(handout, typed, adjustments)
    output.write(target.filled(marks.document, marks.record))
    news = None
    if record or WEAK in opened.stored.asked:  # a history is of answers, not of adjusted marks
        news = _recorded(mark_own(handout, typed) if adjustments else marks)
    if as_json:
        output.show_json(marks.record())
    elif not is_stopped:  # at the prompts, each problem was marked as it was finished
        output.show_blocks([*(marks.verdict_blocks() if answers else ()), *marks.closing_blocks()])
    if not news and not (answers or is_stopped or opened.owner) and is_attended():
        news = "To count this sheet in your history, run the same command with --record."
    if news:
        output.note(news)


def _recorded(marks: OwnMarks) -> str:
    from srmdrill.practice.days import now
    from srmdrill.practice.history import open_history
    from srmdrill.practice.sheets import record_set

    with open_history() as history:
        added = record_set(history, marks.handout.problems, marks.verdicts, now())
    read = [each for problem in marks.verdicts for each in problem if each.read_as is not None]
    missed = added and any(each.score < 1 for each in read)
    advice = " To go through your misses: srmdrill review" if missed else ""
    return f"Added {counted(added, 'problem')} to your history.{advice}"
