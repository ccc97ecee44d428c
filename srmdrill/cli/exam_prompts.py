"""The prompts of a mock exam."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from srmdrill.cli.drill_prompts import go_through_misses
from srmdrill.cli.output import note, show_blocks
from srmdrill.cli.prompts import Stopped, command, is_attended, reply_to, show, tables, timed
from srmdrill.document import Block, Strong, counted, listed, p
from srmdrill.errors import InputError
from srmdrill.export import records
from srmdrill.export.saving import EXAM_KEY, Target
from srmdrill.export.subject_marks import clock
from srmdrill.files.disk import free_name
from srmdrill.practice import screens
from srmdrill.practice.days import now
from srmdrill.practice.exam import Exam, TimeUp
from srmdrill.practice.history import History
from srmdrill.render.formats import Paper

_HELP = (
    "Type a letter to answer, or Enter to move on. You can also type back, go 3, flag, strike B, "
    "clear, again, tables, list, finish, or quit to stop the clock."
)


def goes_on(unfinished: Exam, options: list[str]) -> bool:
    """The `options` that were given could only shape a new exam."""
    done = (
        f"{sum(bool(each.answer) for each in unfinished.questions)} of {unfinished.size} answered"
    )
    if options and is_attended():
        show(p(f"You have an unfinished exam, with {done}. It cannot use {listed(options, 'or')}."))
        return command(reply_to("Enter to go on with it, or new to discard it: ")) != "new"
    unused = f" It does not use {listed(options, 'or')}." if options else ""
    note(f"Going on with your unfinished exam, with {done}.{unused} Add --new to start another.")
    return True


def sit(history: History, sitting: Exam, path: Path | None, paper: Paper) -> None:
    # The key's name and paper are not stored, so the command to go on repeats them.
    options = ["-o", str(path)] if path else []
    if paper != "letter":
        options += ["--paper", paper]
    if _answer_all(sitting, shlex.join(["srmdrill", "exam", *options])):
        _conclude(sitting, path, paper)
        _offer_review(history, sitting)


def _answer_all(sitting: Exam, resume: str) -> bool:
    """True when the exam is over, and False when it is only interrupted. `resume` goes on."""
    size, index = sitting.size, sitting.first_blank
    try:
        left = clock(sitting.seconds_left)
        show(p(Strong(f"Mock exam: {counted(size, 'question')}, {left} on the clock.")), _HELP)
        # The review list stands after the last question, and the end after that.
        while index <= size:
            index = _question(sitting, index) if index < size else _list(sitting)
    except TimeUp:
        show(p(Strong("Time is up.")))
    except (Stopped, KeyboardInterrupt):
        show(p(f"Saved, with {clock(sitting.seconds_left)} left. To go on: ", Strong(resume)))
        return False
    return True


def _question(sitting: Exam, index: int) -> int:
    """Show one question, and return where to go next."""
    size, question = sitting.size, screens.exam_question(sitting, index)
    moves = {"": index + 1, "next": index + 1, "skip": index + 1, "back": max(index - 1, 0)}
    moves |= {"again": index, "list": size, "review": size, "finish": size}
    line = _ask(sitting, index, *question)
    while True:
        shown: list[Block] | list[str] = []
        if struck := re.fullmatch(r"(?:un)?strike((?:[ ,]+[a-e]+)+)", line):
            sitting.strike(index, set(struck[1].upper()) ^ set(sitting.questions[index].struck))
        elif letter := sitting.answer(index, line):
            if line != letter.lower():
                show(f"Taken as option ({letter}).")
            return sitting.after_answering(index)
        elif (place := moves.get(line, _numbered(line, size, "go(?: ?to)? ?"))) is not None:
            return place
        elif line in ("flag", "unflag"):
            sitting.flag(index, line == "flag" and not sitting.questions[index].flagged)
        elif line == "clear":
            sitting.clear(index)
        else:
            shown = tables(line) or [_HELP]
        line = _ask(sitting, index, *shown)


def _list(sitting: Exam) -> int:
    size, how = sitting.size, "Type a question's number to go back to it, or finish to be marked."
    moves = {"finish": size + 1, "back": size - 1}
    line = _ask(sitting, None, *screens.exam_review(sitting), how)
    while (place := moves.get(line, _numbered(line, size, "(?:go(?: ?to)? ?)?"))) is None:
        line = _ask(sitting, None, how)
    return place


def _numbered(line: str, size: int, lead: str) -> int | None:
    found = re.fullmatch(lead + "([0-9]{1,3})", line)
    return int(found[1]) - 1 if found and 1 <= int(found[1]) <= size else None


def _ask(sitting: Exam, index: int | None, *shown: Block | str) -> str:
    """A line, with the time to read and type put down to the question. A late one is not taken."""
    sitting.spend(index, 0, now())  # takes in what another terminal has done
    with timed(lambda seconds: sitting.spend(index, seconds, now())):
        if shown:
            show(*shown)
        line = reply_to(f"[{', '.join(_state(sitting, index))}]> ")
    return command(line)


def _state(sitting: Exam, index: int | None) -> Iterator[str]:
    yield f"{clock(sitting.seconds_left)} left"
    if index is not None:
        question = sitting.questions[index]
        if question.answer:
            yield f"answered {question.answer}"
        if question.struck:
            yield f"struck {' '.join(question.struck)}"
        if question.flagged:
            yield "flagged"


def _conclude(sitting: Exam, path: Path | None, paper: Paper) -> None:
    """Write the graded key before the exam is closed, so that a failed write loses nothing."""
    day = now().date()
    key = free_name(path or Path(f"exam-{day}.pdf"))
    try:
        Target(key, EXAM_KEY, paper=paper).filled(
            lambda: screens.exam_key(sitting, day),
            lambda: records.verdicts_record(sitting.problems, sitting.verdicts()),
        ).write()
    except InputError as error:
        raise InputError(f"{error} The exam is saved: run it again with -o FILE.") from error
    sitting.finish(now())
    show_blocks(screens.exam_results(sitting))
    note(f"Wrote {key}")


def _offer_review(history: History, sitting: Exam) -> None:
    if missed := sum(verdict.score < 1 for (verdict,) in sitting.verdicts()):
        misses = counted(missed, "miss", "misses")
        with suppress(Stopped):
            offer = f"Enter to review your {misses} now, or later: "
            if is_attended() and command(reply_to(offer)) in ("", "y", "yes", "now", "review"):
                go_through_misses(history)
                return
        show_blocks([p(f"To go through your {misses}: ", Strong("srmdrill review"))])
