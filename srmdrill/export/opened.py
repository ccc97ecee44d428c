"""A set that was read from its file, and whose part of it is meant."""

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from srmdrill.errors import InputError
from srmdrill.export.handouts import Handout
from srmdrill.export.set_files import named_pages, stray_notes
from srmdrill.files.disk import STANDARD_INPUT
from srmdrill.files.ledger import Purpose
from srmdrill.files.outputs import states
from srmdrill.sets import storage

WEAK = "weak"  # among what a set was asked for, if it was drawn from a history


class Opened(Struct, frozen=True):
    path: Path
    stored: storage.PracticeSet
    digest: str  # of the file, from before it was read
    notes: Sequence[str] = ()
    owner: storage.Student | None = None  # one student of a class

    @property
    def is_class(self) -> bool:
        return bool(self.stored.students) and not self.owner

    @property
    def heading(self) -> str:
        """With the code that is on the sheet, so that answers to another sheet are noticed."""
        if self.is_class:
            return self.stored.title
        code = storage.identity((self.owner or self.stored).problems)
        return f"{self.stored.title} · Set {code}"

    def purpose(self, what: str) -> Purpose:
        return Purpose(what, storage.fingerprint(self.stored), self.owner.id if self.owner else "")

    def handout(self) -> Handout:
        problems = storage.pose_all((self.owner or self.stored).problems, self.path)
        return Handout(self.stored.title, problems, self.owner, self.stored.instructions)


def open_set(path: Path) -> Opened:
    # The pages come first, since looking at them finishes a run that was cut short.
    is_file = path.name and path != STANDARD_INPUT
    pages = named_pages(path) if is_file else {}
    digest = states([path])[path].digest if is_file else ""
    try:
        stored = storage.load(path)
    except InputError as error:
        raise InputError(_mistaken_for_set(path) or str(error)) from error
    return Opened(path, stored, digest, stray_notes(path, pages, storage.fingerprint(stored)))


def _mistaken_for_set(path: Path) -> str | None:
    """What to say of a set's page, or of another file that is named after a set."""
    if path.suffix.lower() == ".json" or path == STANDARD_INPUT:
        return None
    words = path.stem.split("-")
    stems = [path.name, *("-".join(words[:kept]) for kept in range(len(words), 0, -1))]
    for stem in stems:
        if os.path.isfile(named := path.parent / f"{stem}.json"):  # noqa: PTH113 (never raises)
            return f"{path}: this is not the set itself. Give {named} in its place."
    if path.suffix.lower() in (".pdf", ".html"):
        return (
            f"{path}: this is a page. Give its set, the .json file that `srmdrill generate` wrote."
        )
    return None
