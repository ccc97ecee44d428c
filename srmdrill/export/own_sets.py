"""Making one person's set, and exporting a set's questions."""

from pathlib import Path

from msgspec.structs import replace

from srmdrill.errors import InputError
from srmdrill.export.handouts import Handout
from srmdrill.export.opened import Opened
from srmdrill.export.set_files import (
    KEY,
    SET,
    SHEET,
    SetFiles,
    clear_old_pages,
    keep_replaced_set,
    page_purposes,
    rendered_pages,
)
from srmdrill.files.disk import free_name
from srmdrill.files.ledger import Purpose, digest_of
from srmdrill.files.outputs import Outputs
from srmdrill.sets import storage
from srmdrill.sets.generator import issue_all
from srmdrill.sets.planning import Plan, Request, plan


def draw_own(
    request: Request, seed: int, planned: Plan | None
) -> tuple[Handout, storage.PracticeSet]:
    """For the request, or to a plan that is already made."""
    planned = planned or plan(request, seed)
    handout = Handout(
        planned.title, list(issue_all(planned.slots, seed)), None, planned.instructions
    )
    issued = tuple(posed.issued for posed in handout.problems)
    drawn = replace(planned.as_set(request, seed), problems=issued)
    return handout, drawn


def generate_own(
    request: Request, seed: int | None, target: SetFiles, planned: Plan | None = None
) -> tuple[Handout, Outputs]:
    """A set, and its files."""
    handout, drawn = draw_own(request, storage.new_seed() if seed is None else seed, planned)
    path = target.path or _default_name(drawn, seed)
    quiz, data = storage.fingerprint(drawn), storage.encode(drawn)
    pages = page_purposes(path, target.endings, quiz)
    outputs = Outputs([request.bank], target.force)
    outputs.files[path] = data
    if request.bank:
        outputs.advice += " To correct a quiz that was handed out, give the bank to `grade --bank`."
    # A set that differs at all is another purpose, since it is the only key to its printed sheets.
    outputs.claim({path: Purpose(SET, quiz, digest_of(data)[:16]), **pages}, fresh=seed is None)
    if pages:
        printed = target.as_printed(drawn)
        # The key takes the longer, so it is started first.
        documents = {KEY: handout.key(printed.compact), SHEET: handout.sheet(printed.compact)}
        outputs.files |= rendered_pages(pages, printed.paper, documents)
    keep_replaced_set(outputs, path)
    clear_old_pages(outputs, path, quiz)
    outputs.notes.append(f"To have your answers graded: srmdrill grade {path}")
    return handout, outputs


def _default_name(drawn: storage.PracticeSet, seed: int | None) -> Path:
    if seed is not None:
        return Path(f"practice-{seed}.json")
    return free_name(Path(f"practice-{storage.identity(drawn.problems)}.json"))


def export_questions(
    opened: Opened, platform: str, path: Path | None, pool: bool, force: bool
) -> Outputs:
    """The file that a course site imports."""
    from srmdrill.export.lms import ENDINGS, package

    ending = ENDINGS[platform]
    if path is None:
        raise InputError(f"--format {platform} needs a file: add -o quiz{ending}.")
    outputs = Outputs([opened.path], force)
    outputs.claim({path: opened.purpose("a course site's quiz")}, [ending])
    sheets = opened.stored.students if opened.is_class else (opened.owner or opened.stored,)
    problems = [sheet.problems for sheet in sheets]
    try:
        outputs.files[path] = package(platform, opened.stored, problems, pool=pool)
    except InputError as error:
        raise InputError(f"{opened.path}: {error}") from error
    return outputs
