"""The one rule for replacing a file.

A file is replaced only if srmdrill wrote it for the same purpose and nobody has changed it since,
or it is empty, or it would get the same bytes, or by force. An input is never replaced.
"""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.files.disk import STANDARD_INPUT, writing
from srmdrill.files.ledger import FileState, Ledger, Purpose, digest_of, open_ledger


class Outputs:
    """What one command writes: claimed before its work, filled in by it, and written as one."""

    def __init__(self, inputs: Iterable[Path | None] = (), force: bool = False) -> None:
        self.force = force
        self.advice = "Choose another name, or add --force to replace it."
        self.files: dict[Path, bytes] = {}
        self.notes: list[str] = []  # for the user, once the files are written
        self.unlisted: set[Path] = set()  # files that a note counts, as they are too many to name
        self.folder: Path | None = None  # one that is made if need be
        self._inputs = {mark for path in inputs if path for mark in _identities(path)}
        self._purposes: dict[Path, Purpose] = {}
        self._places: set[Path] = set()
        self._carried_on: dict[Path, str] = {}
        self._stale: dict[Path, str] = {}

    def claim(
        self, purposes: Mapping[Path, Purpose], endings: Sequence[str] = (), *, fresh: bool = False
    ) -> None:
        """Refuse now what `write` would refuse.

        A file that is not on record may yet get the bytes that it has. So it is judged when they
        are known, unless the work is `fresh`, as a new draw or a person's typing is.
        """
        for path in purposes:
            if self.is_claimed(path):
                raise InputError(f"{path}: two outputs have this name. Give each its own.")
            self._places.add(_real(path))
            with writing(path):
                self._check_place(path)
            if endings and path.suffix.lower() not in endings:
                raise InputError(f"{path}: the name must end in {listed(endings, 'or')}.")
        self._purposes |= purposes
        for path, state in states(purposes).items():
            if fresh or state.purpose or path in self.files:
                self._judge(path, state)

    def gather(self, folder: Path, files: Iterable[Path]) -> None:
        """These files go in a folder that may be new, and are too many to name."""
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: the folder cannot be made, since a file has that name.")
        self.folder, self.unlisted = folder, set(files)

    def is_claimed(self, path: Path) -> bool:
        return _real(path) in self._places

    def unclaimed(self, folder: Path, pattern: str) -> dict[Path, FileState]:
        """The folder's files with such a name that this command does not write."""
        others = states(path for path in sorted(folder.glob(pattern)) if not self.is_claimed(path))
        return {path: state for path, state in others.items() if state.digest}

    def carry_on(self, path: Path, digest: str) -> None:
        """Replace the file only as it was read, on record or not: the new one builds on it."""
        self._carried_on[path] = digest

    def remove(self, path: Path, state: FileState) -> bool:
        """Remove a file that the new ones outdate, if it is as srmdrill wrote it."""
        is_ours = state.untouched and not path.is_symlink() and _is_writable(path)
        if is_ours and self._inputs.isdisjoint(_identities(path)):
            self._stale[path] = state.digest
        return path in self._stale

    def write(self) -> list[Path]:
        """Write every file or none, and return the ones that were removed."""
        self._judge_all(states(self.files))  # so that a refusal leaves not even a record
        if self.folder:
            with writing(self.folder):
                self.folder.mkdir(parents=True, exist_ok=True)
        places = _located([*self.files, *self._stale])
        with _ledgers(places.values(), create=True) as ledgers, ExitStack() as changes:
            found = {path: ledgers[at.parent].state(at.name) for path, at in places.items()}
            self._judge_all(found)
            removed = [path for path, digest in self._stale.items() if found[path].digest == digest]
            moves = []
            for folder, ledger in ledgers.items():
                files = {
                    places[path].name: (data, self._purposes[path])
                    for path, data in self.files.items()
                    if places[path].parent == folder
                }
                names = [places[path].name for path in removed if places[path].parent == folder]
                moves.append(changes.enter_context(ledger.changing(files, names)))
            for move in moves:
                move()
        return removed

    def _check_place(self, path: Path) -> None:
        if not self._inputs.isdisjoint(_identities(path)):
            raise InputError(f"{path}: this file is an input. Choose another output name.")
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: this is a folder or a device. Give a file name.")
        folder = _real(path).parent
        if self.folder and not self.folder.exists() and folder == _real(self.folder):
            return
        if not folder.is_dir():
            raise InputError(f"{path}: the folder {path.parent} does not exist.")
        if not os.access(folder, os.W_OK):
            raise InputError(f"{path}: cannot be written: its folder is read-only.")

    def _judge_all(self, found: Mapping[Path, FileState]) -> None:
        for path in self.files:
            self._judge(path, found[path])

    def _judge(self, path: Path, state: FileState) -> None:
        if self.force or (path in self.files and state.digest == digest_of(self.files[path])):
            return
        purpose = self._purposes[path]
        if path in self._carried_on and state.digest:
            is_as_read = state.digest == self._carried_on[path]
            state = FileState(state.digest, purpose, untouched=is_as_read)
        if reason := objection(path, state, purpose):
            raise InputError(f"{path}: {reason}. {self.advice}")


def objection(path: Path, state: FileState, purpose: Purpose) -> str | None:
    """Why the file may not be replaced for this purpose."""
    if not state.digest:
        return None
    if not _is_writable(path):
        return "this file is read-only"
    if state.digest == digest_of(b""):
        return None
    if not state.purpose:
        return "a file is there that srmdrill has no record of writing"
    if not state.untouched:
        return "this file has been changed since srmdrill wrote it"
    if state.purpose.what != purpose.what:
        return f"this file holds {state.purpose.what}"
    if state.purpose != purpose:
        return f"this file holds {state.purpose.what}, but a different one"
    return None


def states(paths: Iterable[Path]) -> dict[Path, FileState]:
    places = _located(paths)
    with _ledgers(places.values(), create=False) as ledgers:
        return {path: ledgers[at.parent].state(at.name) for path, at in places.items()}


def written_in(folder: Path) -> list[Path]:
    with open_ledger(folder) as ledger:
        return [folder / name for name in ledger.names()]


@contextmanager
def _ledgers(places: Iterable[Path], create: bool) -> Iterator[dict[Path, Ledger]]:
    with ExitStack() as stack:
        # In one order, so that two processes never wait for each other.
        folders = sorted({place.parent for place in places})
        yield {at: stack.enter_context(open_ledger(at, create=create)) for at in folders}


def _located(paths: Iterable[Path]) -> dict[Path, Path]:
    """With one spelling of each folder, where case is ignored, so that it is locked only once."""
    spellings: dict[object, Path] = {}
    places = {path: _real(path) for path in paths}
    return {
        path: spellings.setdefault(_inode(at.parent) or at.parent, at.parent) / at.name
        for path, at in places.items()
    }


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike resolve(), it bears a loop of links


def _is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & stat.S_IWUSR)


def _identities(path: Path) -> set[object]:
    """What every name of one file shares, whether or not the file exists yet."""
    return set(filter(None, [_inode(path), path != STANDARD_INPUT and _real(path)]))


def _inode(path: Path) -> tuple[int, int] | None:
    with suppress(OSError, ValueError):
        status = os.fstat(sys.stdin.fileno()) if path == STANDARD_INPUT else path.stat()
        return (status.st_dev, status.st_ino) if status.st_ino else None
    return None
