"""A set and the pages that are named after it, which must come from one run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import Document, counted, listed
from srmdrill.errors import InputError
from srmdrill.files.disk import free_name
from srmdrill.files.ledger import FileState, Purpose, digest_of
from srmdrill.files.outputs import Outputs, states, written_in
from srmdrill.render.formats import Paper, render_files
from srmdrill.sets import storage
from srmdrill.sets.storage import PracticeSet

SET, SHEET, KEY = "a set", "a question sheet", "an answer key"
WORKBOOK = "a response workbook"


class SetFiles(Struct, frozen=True):
    """Where generate is to put a set and its pages."""

    path: Path | None  # or the default name
    endings: Sequence[str] = ()  # of the pages
    paper: Paper | None = None  # this and `compact` are the set's, unless they are given
    force: bool = False
    compact: bool | None = None

    def __post_init__(self) -> None:
        if self.path and self.path.suffix.lower() != ".json":
            raise InputError(
                f"{self.path}: a set's name must end in .json. --pdf and --html add the pages."
            )

    def as_printed(self, drawn: PracticeSet) -> PracticeSet:
        compact = drawn.compact if self.compact is None else self.compact
        return replace(drawn, compact=compact, paper=self.paper or drawn.paper)


def rendered_pages(
    pages: Mapping[Path, Purpose], paper: Paper, documents: Mapping[str, Document]
) -> dict[Path, bytes]:
    """The `documents` for SHEET and KEY are typeset in the order that they are given."""
    due = {
        page: documents[what] for what in documents for page in pages if pages[page].what == what
    }
    files = render_files(due, paper)
    return {page: files[page] for page in pages}


def page_purposes(path: Path, endings: Sequence[str], quiz: str) -> dict[Path, Purpose]:
    """The sheets and then the keys of the set with this name and fingerprint."""
    return {
        path.with_name(path.stem + label + ending): Purpose(what, quiz)
        for label, what in (("", SHEET), ("-key", KEY))
        for ending in endings
    }


def workbook_name(path: Path) -> Path:
    return path.with_name(f"{path.stem}-responses.xlsx")


def named_pages(path: Path) -> dict[Path, FileState]:
    """Those that exist, in any format."""
    names = [*page_purposes(path, (".pdf", ".html", ".txt"), ""), workbook_name(path)]
    return {page: state for page, state in states(names).items() if state.digest}


def keep_replaced_set(outputs: Outputs, path: Path) -> None:
    """Even --force loses no set, since nothing else can grade its printed sheets."""
    if not (outputs.force and path.is_file()) or (data := path.read_bytes()) == outputs.files[path]:
        return
    try:
        old = storage.load(path)
    except InputError:
        return
    kept = free_name(path.with_stem(f"{path.stem}-replaced"))
    outputs.files[kept] = data
    outputs.claim({kept: Purpose(SET, storage.fingerprint(old))})
    whose = f", for {counted(len(old.students), 'student')}," if old.students else ""
    outputs.notes.append(
        f"{path} is a new set. The one that it held{whose} is now {kept}: grade any sheets "
        "that were already printed with that."
    )
    if old.adjustments or any(issued.earlier for issued in old.sheets[0]):
        outputs.notes.append(f"Only {kept} has your corrections and adjustments.")


def clear_old_pages(outputs: Outputs, path: Path, quiz: str) -> None:
    """Remove or name each page that the new set outdates, and that this run does not replace."""
    before = states([path])[path]
    is_same = before.digest == digest_of(outputs.files[path])
    earlier = before.purpose.of if before.purpose else None
    named, left = named_pages(path), []
    # A file's state takes reading all of it, and only a set that is replaced outdates the others.
    others = written_in(path.parent) if earlier not in (quiz, None) else []
    for page, state in (states(others) | named).items():
        if page in outputs.files or not state.digest:
            continue
        of = _quiz_of(state)
        is_earlier = of is not None and of == earlier
        if page in named:
            is_current = is_same and of in (quiz, None)
            if not (is_current or (outputs.force and is_earlier and outputs.remove(page, state))):
                left.append(page)
        elif is_earlier and of != quiz:
            left.append(page)
    if left:
        outputs.notes.append(f"Older than {path}, and may not match it: {listed(map(str, left))}.")


def stray_notes(path: Path, pages: Mapping[Path, FileState], quiz: str) -> list[str]:
    return [
        f"{page} was written for a different set than the one now in {path}."
        for page, state in pages.items()
        if _quiz_of(state) not in (quiz, None)
    ]


def _quiz_of(state: FileState) -> str | None:
    """The set that a page is on record for."""
    purpose = state.purpose
    return purpose.of if purpose and purpose.what in (SHEET, KEY, WORKBOOK) else None
