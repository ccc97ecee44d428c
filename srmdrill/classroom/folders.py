"""A folder with a sheet, or a worked key, for each student."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.classroom import booklets
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.steps import Steps
from srmdrill.document import Document, counted, listed
from srmdrill.errors import InputError
from srmdrill.export.opened import Opened
from srmdrill.export.set_files import KEY, SHEET
from srmdrill.files.outputs import Outputs
from srmdrill.render.formats import Paper
from srmdrill.sets.storage import Student


class Folder(Struct, frozen=True):
    path: Path
    format: str = "pdf"
    paper: Paper = "letter"
    force: bool = False
    compact: bool = False


def export_each(opened: Opened, key: bool, to: Folder, steps: Steps) -> Outputs:
    """Each file is the one that --student would write."""
    if not opened.is_class:
        raise InputError(f"{opened.path}: this set has no students. Give -o in place of --each.")
    cohort, noun = Cohort(opened.stored, opened.path), "key" if key else "sheet"
    stems = booklets.file_stems([student.id for student in cohort.students], noun)
    due = {to.path / f"{stems[each.id]}.{to.format}": each for each in cohort.students}
    purpose = opened.purpose(KEY if key else SHEET)
    outputs = Outputs([opened.path], to.force)
    outputs.gather(to.path, due)
    outputs.claim({path: replace(purpose, part=student.id) for path, student in due.items()})

    def page(student: Student) -> Document:
        handout = cohort.handout(student)
        return (handout.key if key else handout.sheet)(to.compact)

    with steps("Typesetting", len(due)) as tick:
        outputs.files |= booklets.own_files(due, page, to.paper, tick)
    outputs.notes.append(f"Wrote {counted(len(due), noun)} in {to.path}")
    outputs.notes += cohort.key_notes if key else ()
    note_strays(outputs, to.path, outputs.unclaimed(to.path, f"{noun}-*"))
    if not key and any(to.path.glob("key-*")):
        outputs.notes.append(f"{to.path} also holds keys: do not share the whole folder.")
    return outputs


def note_strays(outputs: Outputs, folder: Path, strays: Iterable[Path]) -> None:
    if names := [path.name for path in strays]:
        outputs.notes.append(f"Also in {folder}, and not from this run: {listed(names)}.")
