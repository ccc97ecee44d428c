"""srmdrill exam"""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from srmdrill.cli.prompts import Stopped, command, is_attended, reply_to, show, timed
from srmdrill.cli.shared_options import PaperOption, SyllabusOption, TopicOption
from srmdrill.errors import InputError
from srmdrill.limits import EXAM_MINUTES, EXAM_QUESTIONS
from srmdrill.practice.days import now

if TYPE_CHECKING:
    from srmdrill.document import Block
    from srmdrill.practice.exam import Exam
    from srmdrill.practice.history import History
    from srmdrill.render.formats import Paper

_HELP = (
    "Type a letter to answer, or Enter to move on. You can also type back, go 3, flag, strike B, "
    "clear, again, tables, list, finish, or quit to stop the clock."
)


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
    import shlex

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
        if Exam.is_under_way(history) and not new and _goes_on(Exam(history), given):
            sitting = Exam(history)
        else:
            sitting = start_exam(history, count, minutes, seed, srm is not False, topics, weak)
        # The key's name and paper are not stored, so the command to go on repeats them.
        options = ["-o", str(path)] * bool(path) + ["--paper", paper] * (paper != "letter")
        if _sit(sitting, shlex.join(["srmdrill", "exam", *options])):
            _conclude(sitting, path, paper)
            _offer_review(history, sitting)


def _goes_on(unfinished: "Exam", options: list[str]) -> bool:
    """The `options` that were given could only shape a new exam."""
    from srmdrill.cli.output import note
    from srmdrill.document import listed, p

    done = (
        f"{sum(bool(each.answer) for each in unfinished.questions)} of {unfinished.size} answered"
    )
    if options and is_attended():
        show(p(f"You have an unfinished exam, with {done}. It cannot use {listed(options, 'or')}."))
        return command(reply_to("Enter to go on with it, or new to discard it: ")) != "new"
    unused = f" It does not use {listed(options, 'or')}." if options else ""
    note(f"Going on with your unfinished exam, with {done}.{unused} Add --new to start another.")
    return True


def _sit(sitting: "Exam", resume: str) -> bool:
    """True when the exam is over, and False when it is only interrupted. `resume` goes on."""
    from srmdrill.document import Strong, counted, p
    from srmdrill.practice.exam import TimeUp
    from srmdrill.practice.screens import clock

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


def _question(sitting: "Exam", index: int) -> int:
    """Show one question, and return where to go next."""
    from srmdrill.practice.screens import exam_question, tables

    size, question = sitting.size, exam_question(sitting, index)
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


def _list(sitting: "Exam") -> int:
    from srmdrill.practice.screens import exam_review

    size, how = sitting.size, "Type a question's number to go back to it, or finish to be marked."
    moves = {"finish": size + 1, "back": size - 1}
    line = _ask(sitting, None, *exam_review(sitting), how)
    while (place := moves.get(line, _numbered(line, size, "(?:go(?: ?to)? ?)?"))) is None:
        line = _ask(sitting, None, how)
    return place


def _numbered(line: str, size: int, lead: str) -> int | None:
    found = re.fullmatch(lead + "([0-9]{1,3})", line)
    return int(found[1]) - 1 if found and 1 <= int(found[1]) <= size else None


def _ask(sitting: "Exam", index: int | None, *shown: "Block | str") -> str:
    """A line, with the time to read and type put down to the question. A late one is not taken."""
    from srmdrill.practice.screens import clock

    sitting.spend(index, 0, now())  # takes in what another terminal has done
    with timed(lambda seconds: sitting.spend(index, seconds, now())):
        if shown:
            show(*shown)
        state = [f"{clock(sitting.seconds_left)} left"]
        if index is not None:
            question = sitting.questions[index]
            state += [f"answered {question.answer}"] * bool(question.answer)
            state += [f"struck {' '.join(question.struck)}"] * bool(question.struck)
            state += ["flagged"] * question.flagged
        line = reply_to(f"[{', '.join(state)}]> ")
    return command(line)


def _conclude(sitting: "Exam", path: Path | None, paper: "Paper") -> None:
    """Write the graded key before the exam is closed, so that a failed write loses nothing."""
    from srmdrill.cli import output
    from srmdrill.export import records
    from srmdrill.export.corrections import changes_in
    from srmdrill.export.saving import EXAM_KEY, Target
    from srmdrill.files.disk import free_name
    from srmdrill.practice import screens

    day, verdicts = now().date(), sitting.verdicts()
    key = free_name(path or Path(f"exam-{day}.pdf"))
    try:
        Target(key, EXAM_KEY, paper=paper).filled(
            lambda: screens.exam_key(sitting, day),
            lambda: records.verdicts_record(sitting.problems, verdicts),
        ).write()
    except InputError as error:
        raise InputError(f"{error} The exam is saved: run it again with -o FILE.") from error
    sitting.finish(now())
    *questions, score = screens.exam_results(sitting)
    changes = changes_in(sitting.problems, verdicts).blocks()
    output.show_blocks([*questions, *screens.by_subject(sitting), *changes, score])
    output.note(f"Wrote {key}")


def _offer_review(history: "History", sitting: "Exam") -> None:
    from srmdrill.cli.output import show_blocks
    from srmdrill.cli.review_command import go_through
    from srmdrill.document import Strong, counted, p

    if missed := sum(verdict.score < 1 for (verdict,) in sitting.verdicts()):
        misses = counted(missed, "miss", "misses")
        with suppress(Stopped):
            offer = f"Enter to review your {misses} now, or later: "
            if is_attended() and command(reply_to(offer)) in ("", "y", "yes", "now", "review"):
                go_through(history)
                return
        show_blocks([p(f"To go through your {misses}: ", Strong("srmdrill review"))])
