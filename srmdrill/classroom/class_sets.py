"""Making a class's set with its pages, adding late students to it, and exporting it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from srmdrill.classroom import booklets, joining, variants
from srmdrill.classroom.amendments import what_changed
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.roster import Roster
from srmdrill.classroom.spreadsheets import blank_responses
from srmdrill.classroom.steps import Steps, Tick
from srmdrill.document import Document, counted, listed
from srmdrill.errors import InputError
from srmdrill.export import set_files
from srmdrill.export.records import problems_record
from srmdrill.export.set_files import SetFiles
from srmdrill.files.disk import free_name, numbered_names
from srmdrill.files.ledger import Purpose, digest_of
from srmdrill.files.outputs import Outputs, objection, states
from srmdrill.sets import amending, storage
from srmdrill.sets.planning import Request
from srmdrill.sets.storage import PracticeSet


def generate_class(
    request: Request, roster: Roster, seed: int | None, target: SetFiles, steps: Steps
) -> Outputs:
    """The set, its sheets and keys, and the response workbook."""
    path = target.path or Path(f"{roster.path.stem}-quiz.json")
    outputs = Outputs([request.bank, roster.path], target.force)
    stored = _continued(outputs, path, request, roster, seed)
    if stored:
        enrolled = _with_roster(outputs, stored, path, request, roster)
    else:
        enrolled = variants.new_class(request, roster, seed)
    printed = target.as_printed(enrolled)
    # Only the set file carries a secret seed to a later run, so its variants may depend on others.
    drawing = variants.GrowingCohort(printed, path, distinct=seed is None)
    quiz = storage.fingerprint(drawing.begun())
    pages = set_files.page_purposes(path, target.endings, quiz)
    if stored and not target.force:
        # Another name would draw new problems, and --force could remove students.
        outputs.advice = "Move or rename it, and run this again."
    outputs.claim({path: Purpose(set_files.SET, quiz), **pages}, fresh=not stored and seed is None)
    with steps("Typesetting", len(target.endings) * len(drawing.students)) as tick:
        sheets, keys = booklets.sheets_and_keys(drawing, tick, printed.compact)
        documents = {set_files.SHEET: sheets, set_files.KEY: keys}  # the sheets gather the keys
        rendered = set_files.rendered_pages(pages, printed.paper, documents)
    class_set = drawing.finished()
    outputs.files |= {path: storage.encode(class_set), **rendered}
    if stored and not target.force:
        _spare_unknown_pages(outputs, pages)
    if not stored:
        set_files.keep_replaced_set(outputs, path)
    _add_workbook(
        outputs, Cohort(class_set, path), quiz, is_needed=not stored or enrolled != stored
    )
    outputs.notes += drawing.key_notes
    set_files.clear_old_pages(outputs, path, quiz)
    outputs.notes += _advice(path, seed)
    return outputs


def class_pages(cohort: Cohort, key: bool, compact: bool, tick: Tick) -> Document:
    sheets, keys = booklets.sheets_and_keys(cohort, tick, compact)
    return keys if key else sheets


def class_record(cohort: Cohort, key: bool, tick: Tick) -> object:
    students = []
    for student in cohort.students:
        problems = problems_record(cohort.handout(student).problems, key=key)
        students.append({"id": student.id, "name": student.name} | problems)
        tick()
    return {"students": students}


def _continued(
    outputs: Outputs, path: Path, request: Request, roster: Roster, seed: int | None
) -> PracticeSet | None:
    """The class that is already in the file, if this command made it. Its bank may correct it."""
    digest = states([path])[path].digest
    outputs.carry_on(path, digest)
    if digest in ("", digest_of(b"")):
        return None
    stored = None
    with suppress(InputError):
        stored = storage.load(path)
    if stored and joining.continues(stored, request, roster, seed, outputs.force):
        return stored
    why = ""
    if stored and request.bank and joining.is_same_class(stored, roster, seed):
        try:
            corrected = amending.with_bank(stored, request, request.bank)
        except InputError as error:
            why = f"{str(error).rstrip('.')}. "
        else:
            if joining.continues(corrected, request, roster, seed, outputs.force):
                outputs.notes.append(
                    f"{path} takes the change to {what_changed(stored, corrected)}. Grade "
                    "again to see whose marks move. If no sheet has been handed out, a new -o "
                    "draws the quiz afresh."
                )
                return corrected
    if outputs.force:
        return None
    raise InputError(
        f"{path}: a different set is there. {why}To add students to it, give only --roster, with "
        "the whole roster, and -o. For a new quiz, choose another -o. --force would redraw "
        "everyone's problems."
    )


def _with_roster(
    outputs: Outputs, stored: PracticeSet, path: Path, request: Request, roster: Roster
) -> PracticeSet:
    listed_now = joining.recognized(stored, path, roster, outputs.notes)
    class_set = joining.extended(stored, request, listed_now)
    if class_set.title != stored.title and not outputs.force:
        raise InputError(
            f"{path}: this file holds {stored.title!r}. For a new quiz, give a new -o, such as "
            f"-o {free_name(path)}. To add students to this one, keep its title."
        )
    added = counted(len(class_set.students) - len(stored.students), "student")
    outputs.notes.append(f"Everyone in {path} keeps their problems. Added {added}.")
    enrolled = {student.id for student in listed_now}
    if left := [student.label for student in stored.students if student.id not in enrolled]:
        outcome = "removed" if outputs.force else "kept in the set (--force removes them)"
        outputs.notes.append(f"No longer on the roster, and {outcome}: {listed(left)}.")
    if not outputs.force:
        return class_set
    return replace(
        class_set,
        students=tuple(each for each in class_set.students if each.id in enrolled),
        adjustments=tuple(each for each in stored.adjustments if enrolled.issuperset(each.ids)),
    )


def _spare_unknown_pages(outputs: Outputs, pages: dict[Path, Purpose]) -> None:
    """A page that is not on record stays, so that a late student never calls for --force."""
    for page, state in states(pages).items():
        is_same = state.digest == digest_of(outputs.files[page])
        if not (state.purpose or is_same) and objection(page, state, pages[page]):
            updated = page.with_stem(f"{page.stem}-updated")
            outputs.files[updated] = outputs.files.pop(page)
            outputs.claim({updated: pages[page]})
            outputs.notes.append(
                f"srmdrill has no record of writing {page}, so it is left as it is. "
                f"{updated} has the whole class."
            )


def _add_workbook(outputs: Outputs, cohort: Cohort, quiz: str, is_needed: bool) -> None:
    """At the first of its names where it replaces nothing that was typed, even by force."""
    blank, purpose = blank_responses(cohort), Purpose(set_files.WORKBOOK, quiz)
    for place in numbered_names(set_files.workbook_name(cohort.path)):
        state = states([place])[place]
        is_free = state.digest == digest_of(blank) or not objection(place, state, purpose)
        if is_free or (outputs.force and state.untouched):
            outputs.files[place] = blank
            outputs.claim({place: purpose})
            return
        outputs.notes.append(f"{place} may hold answers, so it is left as it is.")
        if not is_needed:
            return


def _advice(path: Path, seed: int | None) -> Iterator[str]:
    if seed is not None and seed < variants.GUESSABLE:
        yield (
            f"A student could guess the seed {seed} and print their own key. "
            "Leave out --seed for a quiz that counts."
        )
    yield f"{path} holds the answers: keep it from students."
    yield f"For a late student, add them to the roster and run this again with -o {path}"
    gradebook = path.with_name(f"{path.stem}-gradebook.xlsx")
    yield f"To grade the class: srmdrill grade {path} RESPONSES -o {gradebook}"
