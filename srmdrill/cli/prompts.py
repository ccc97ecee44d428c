"""Talking at a terminal."""

import re
import shutil
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from srmdrill.cli.output import screen
from srmdrill.document import Block, aside
from srmdrill.export.statistical_tables import NAMES, table_blocks
from srmdrill.render.terminal.paging import screenfuls
from srmdrill.render.text import blocks_text

_QUIT = ("quit", "q", "exit")
_SYNONYMS = {"?": "hint", "show": "solution"}
_TICK = 1.0  # seconds between saves of a clock, which is the most that a killed process forgets
_HAS_TIMER = hasattr(signal, "setitimer")
# A longer gap between ticks means that the process was suspended, which stops the clock too.
_LONGEST_GAP = 3 * _TICK if _HAS_TIMER else float("inf")

_unread = 0  # lines shown since the person last typed


class Stopped(Exception):
    """The person quit or pressed Ctrl-C, or the input ended."""


def is_attended() -> bool:
    """Piped input has no one to wait for."""
    return not sys.stdin.closed and sys.stdin.isatty()


def ask(prompt: str, stream: TextIO | None = None) -> str:
    """One line, editable at a terminal. Piped input is echoed, to complete the transcript."""
    global _unread
    stream, _unread = stream or sys.stdout, 0
    try:
        if sys.stdin.isatty() and stream is sys.stdout:
            with suppress(ImportError):  # Windows edits lines without it
                import readline  # noqa: F401
            return input(prompt).strip()
        print(prompt, end="", file=stream, flush=True)
        line = input().strip()
    except (EOFError, KeyboardInterrupt) as error:
        print(file=stream)
        raise Stopped from error
    if not sys.stdin.isatty():
        print("".join(filter(str.isprintable, line)), file=stream)
    return line


def show(*blocks: Block | str, stream: TextIO | None = None) -> None:
    """A screenful at a time, so that nothing scrolls away unread. Text is shown as an aside."""
    global _unread
    stream = stream or sys.stdout
    shown = screen(stream)
    text = blocks_text([aside(each) if isinstance(each, str) else each for each in blocks], shown)
    if not (is_attended() and stream.isatty()):
        print(text, end="\n\n", file=stream)
        return
    page, *later = screenfuls(text, shutil.get_terminal_size().lines, _unread)
    while later:
        stream.write(page)
        # Whatever else is typed was meant for the prompt at the end, so it leads there too.
        wants_all = command(ask("Enter for more, or all: ", stream))
        if shown.color:
            stream.write("\x1b[A\x1b[2K")  # rubs out that prompt, which may have split a figure
        page, *later = ["".join(later)] if wants_all else later
    stream.write(page)
    _unread += page.count("\n")


def reply_to(prompt: str, stream: TextIO | None = None) -> str:
    """One line, with a blank one after it."""
    try:
        return ask(screen(stream).spell(prompt), stream)
    finally:
        print(file=stream)


def command(line: str) -> str:
    """The word in its usual spelling. Every way of saying quit stops here."""
    word = line.lower().lstrip(":/")
    if word in _QUIT:
        raise Stopped
    return _SYNONYMS.get(word, word)


def tables(line: str) -> list[Block] | None:
    """For `tables`, or for `table t` and the like; None for any other request."""
    found = re.fullmatch(r"(?:(\S+) )?tables?(?: (\S+))?", line.lower())
    if not found:
        return None
    which = (found[1] or found[2] or "").replace("z", "n")[:1]
    return list(table_blocks([name for name in NAMES if name.startswith(which)] or NAMES))


def pause(solution: Callable[[], Iterable[Block]] | None, stream: TextIO | None = None) -> None:
    """Without it, the next question would push a verdict off a small screen."""
    if solution:
        if command(reply_to("Enter to go on, or solution: ", stream)) != "solution":
            return
        show(*solution(), stream=stream)
    command(reply_to("Enter to go on: ", stream))


@contextmanager
def timed(spend: Callable[[float], None]) -> Iterator[None]:
    """Report the seconds as they pass. Windows has no timer signal, and reports at the end."""
    since = time.monotonic()

    def tick(*_: object) -> None:
        nonlocal since
        before, since = since, time.monotonic()
        spend(min(since - before, _LONGEST_GAP))

    if _HAS_TIMER:
        usual = signal.signal(signal.SIGALRM, tick)
        signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    try:
        yield
    finally:
        if _HAS_TIMER:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, usual)
        tick()
