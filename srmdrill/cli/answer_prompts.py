"""The prompts at which `grade` takes a set's answers."""

import sys
from io import BufferedReader
from typing import TextIO, cast

from srmdrill.cli.output import note
from srmdrill.cli.prompts import Stopped, ask, command, is_attended, pause, reply_to, show, tables
from srmdrill.document import p
from srmdrill.export.pages import question_blocks, solution_blocks, verdict_blocks
from srmdrill.practice.answer_sheet import AnswerSheet

_HELP = "Type an answer, or tables, again (the question) or quit. Enter leaves a part blank."


def fill_in(sheet: AnswerSheet, stream: TextIO) -> None:
    """As far as the person goes."""
    try:
        if sheet.typed:
            note(f"Going on from {sheet.file}. Delete that file to start again.")
        elif (saved := sheet.handed_in()) and _reuses(str(saved), stream):
            note(f"Using your answers in {saved}.")
            sheet.take_up(saved)
            for index in range(len(sheet.problems)):
                if index not in sheet.waiting():
                    _show_marks(sheet, index, stream)
        if waiting := sheet.waiting():
            show(_HELP, stream=stream)
        for index, names in waiting.items():
            _work(sheet, index, names, stream)
    except (Stopped, KeyboardInterrupt):
        if sheet.waiting():
            if sheet.file.exists():
                note(f"Your answers so far are in {sheet.file}. Run the same command to go on.")
            return
    if sheet.file.exists():
        note(f"Your answers are in {sheet.hand_in()}.")


def _reuses(saved: str, stream: TextIO) -> bool:
    """Answers that are piped in are new ones."""
    show(p(f"You answered this set before, in {saved}."), stream=stream)
    if not is_attended():
        return not cast(BufferedReader, sys.stdin.buffer).peek(1)
    return command(reply_to("Enter to use those answers, or new: ", stream)) != "new"


def _work(sheet: AnswerSheet, index: int, names: list[str], stream: TextIO) -> None:
    problem = sheet.problems[index]
    question = question_blocks(index + 1, problem)
    show(*question, stream=stream)
    for name in names:
        while True:
            line = ask(f"{name}> ", stream)
            # A line is a command only if it is no answer, so that no label can be taken for one.
            word = "" if sheet.can_read(index, name, line) else command(line)
            if shown := question if word == "again" else tables(word):
                print(file=stream)
                show(*shown, stream=stream)
            elif why := sheet.enter(index, name, line):
                show(p(*why.content, " Try again, or press Enter to move on."), stream=stream)
            else:
                break
    print(file=stream)
    _show_marks(sheet, index, stream)
    if is_attended() and (sheet.waiting() or any(each.score < 1 for each in sheet.verdicts(index))):
        pause(lambda: solution_blocks(problem), stream)


def _show_marks(sheet: AnswerSheet, index: int, stream: TextIO) -> None:
    show(*verdict_blocks(index + 1, sheet.problems[index], sheet.verdicts(index)), stream=stream)
