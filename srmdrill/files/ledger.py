"""A folder's record of what srmdrill wrote in it, and changing several of its files as one.

The record lies in the folder, so it moves with the files and needs no data folder. It is also the
lock that makes processes take turns. Losing it costs nothing but a --force.
"""

import hashlib
import io
import json
import os
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from srmdrill.files.disk import write_draft, writing

RECORD = ".srmdrill-record"


class Purpose(Struct, frozen=True):
    what: str  # as a message says it: "an answer key". Reworded, it is another purpose.
    of: str = ""  # which set or data it comes from
    part: str = ""  # which student, or which version


class FileState(Struct, frozen=True):
    digest: str  # empty if there is no file
    purpose: Purpose | None = None  # for which srmdrill wrote a file of this name
    untouched: bool = False


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_at(path: Path) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 (a name that is too long is no error)
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Ledger:
    def __init__(self, folder: Path, record: BinaryIO) -> None:
        self._folder, self._record = folder, record
        self._versions: dict[str, dict[str, Purpose]] = {}  # by name, and then by digest
        for line in record.read().splitlines():
            with suppress(ValueError, RecursionError, msgspec.ValidationError):
                name, digest, what, of, part = msgspec.convert(json.loads(line), list[str])
                self._versions.setdefault(name, {})[digest] = Purpose(what, of, part)

    def state(self, name: str) -> FileState:
        try:
            digest = _digest_at(self._folder / name)
        except OSError:
            digest = "unreadable"  # and so not known to be unchanged
        if not (digest and (versions := self._versions.get(name))):
            return FileState(digest)
        return FileState(digest, versions.get(digest, [*versions.values()][-1]), digest in versions)

    def names(self) -> list[str]:
        return list(self._versions)

    @contextmanager
    def changing(
        self, files: Mapping[str, tuple[bytes, Purpose]], removed: list[str]
    ) -> Iterator[Callable[[], object]]:
        """Draft the files, and yield what puts them in place. An error in the block undoes it.

        Once the plan is on disk, the next process to open the folder can finish the job.
        """
        stage = self._folder / f"{RECORD}-{os.getpid()}.tmp"
        added = {name: {digest_of(data): purpose} for name, (data, purpose) in files.items()}
        old = {name: self.state(name).digest for name in (*removed, *files)}
        new = {name: next(iter(added.get(name, [""]))) for name in old}
        changed = [name for name in old if old[name] != new[name]]
        try:
            for name in changed:
                place = self._folder / name
                with writing(place):
                    for side in ("old", "new"):
                        (stage / side).mkdir(parents=True, exist_ok=True)
                    if old[name]:
                        shutil.copy2(place, stage / "old" / name)
                    if new[name]:
                        write_draft(stage / "new" / name, files[name][0], place)
            with writing(self._folder / RECORD):
                self._record.seek(0, os.SEEK_END)
                self._record.write(b"\n" + _lines(added))
            _plan(stage, "new", {name: old[name] for name in changed})
            yield lambda: _carry_out(stage)
        except BaseException:
            if (stage / "plan").exists():
                _plan(stage, "old", {name: new[name] for name in changed})
                _carry_out(stage)
            shutil.rmtree(stage, ignore_errors=True)
            raise
        shutil.rmtree(stage, ignore_errors=True)
        with suppress(OSError):  # the longer record is as true
            self._shorten(self._versions | added)

    def _shorten(self, versions: Mapping[str, dict[str, Purpose]]) -> None:
        present = {path.name for path in self._folder.iterdir()}
        self._record.seek(0)
        self._record.write(_lines({name: versions[name] for name in versions if name in present}))
        self._record.truncate()


def _lines(versions: Mapping[str, Mapping[str, Purpose]]) -> bytes:
    return "".join(
        json.dumps([name, digest, purpose.what, purpose.of, purpose.part]) + "\n"
        for name, purposes in versions.items()
        for digest, purpose in purposes.items()
    ).encode()


def _plan(stage: Path, side: str, replaced: Mapping[str, str]) -> None:
    """Say which side of the stage is to replace the files that have these digests."""
    if replaced:
        with writing(stage.parent):
            write_draft(stage / "plan", json.dumps([side, replaced]).encode(), stage / "plan")


def _carry_out(stage: Path) -> bool:
    """Safe to repeat. A file that is no longer as the plan found it is passed over."""
    try:
        plan = json.loads((stage / "plan").read_bytes())
        side, replaced = msgspec.convert(plan, tuple[str, dict[str, str]])
    except (OSError, ValueError, msgspec.ValidationError):
        return False  # with no whole plan, nothing was moved
    for name, digest in replaced.items():
        place = stage.parent / Path(name).name
        source = stage / Path(side).name / place.name
        with writing(place):
            if _digest_at(place) != digest:
                continue
            if source.exists():
                source.replace(place)
            else:
                place.unlink(missing_ok=True)
    return True


@contextmanager
def open_ledger(folder: Path, *, create: bool = False) -> Iterator[Ledger]:
    """The folder's record, locked, after finishing any change that a killed process had begun."""
    flags = os.O_CREAT * create | getattr(os, "O_NOFOLLOW", 0)

    def opener(path: str, usual: int) -> int:
        return os.open(path, usual | flags, 0o666)

    with ExitStack() as stack:
        record: BinaryIO = io.BytesIO()  # where none can be kept, no file is known to be ours
        stages: list[Path] = []
        with suppress(OSError):
            record = stack.enter_context(open(folder / RECORD, "r+b", 0, opener=opener))
            _lock(record)
            stages = list(folder.glob(f"{RECORD}-*.tmp"))
        for stage in stages:
            if _carry_out(stage):
                warnings.warn(
                    f"An earlier run was cut short in {folder}. Its files now match again: "
                    "print afresh any page that you printed since.",
                    stacklevel=1,
                )
            shutil.rmtree(stage, ignore_errors=True)
        yield Ledger(folder, record)


def _lock(record: BinaryIO) -> None:
    """Wait for the folder. The system lets go of it when the file closes, or the process dies."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(record.fileno(), msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(record, fcntl.LOCK_EX)
