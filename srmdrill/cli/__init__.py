"""The command line: how a run starts, and each way in which it can end."""

import atexit
import gc
import io
import os
import sys
import warnings
from contextlib import suppress
from typing import NoReturn

from srmdrill.errors import InputError


def main() -> None:
    # A command builds a great many small objects that form no cycles, and then exits.
    gc.set_threshold(500_000, 50, 50)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on small matrices, more only spin
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name) or open(os.devnull, mode)  # noqa: PTH123, SIM115
        setattr(sys, name, stream)  # one that was closed is None
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(130)
    except InputError as error:
        _refuse(str(error))
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try its buffer again on the way out
        if isinstance(error, BrokenPipeError):
            sys.exit(1)  # the reader, such as `head`, has had enough
        _refuse(f"{error.filename or 'output'}: {error.strerror}.")


def _run() -> None:
    from srmdrill.cli.commands import app  # here, so that an early Ctrl-C is caught too

    with warnings.catch_warnings(record=True) as caught:
        try:
            app(prog_name="srmdrill")
        finally:
            sys.stdout.flush()
            for message in dict.fromkeys(str(each.message) for each in caught):
                print(message, file=sys.stderr)


def _refuse(message: str) -> NoReturn:
    # A file's name, or a cell, may hold control characters that a terminal would obey.
    shown = "".join(char if char.isprintable() or char == "\n" else " " for char in message)
    print(f"Error: {shown}", file=sys.stderr)
    sys.exit(2)
