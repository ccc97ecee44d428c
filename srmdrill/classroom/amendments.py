"""What an instructor puts right after a quiz, and storing it in the set."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.export.opened import Opened
from srmdrill.export.set_files import KEY, SET, named_pages
from srmdrill.files.ledger import Purpose
from srmdrill.files.outputs import Outputs
from srmdrill.sets import storage
from srmdrill.sets.storage import PracticeSet


class Amendments(Struct, frozen=True):
    adjust: Path | None = None
    bank: Path | None = None
    drop: Sequence[int] = ()
    restore: Sequence[int] = ()


def corrected(opened: Opened, asked: Amendments) -> PracticeSet:
    """With the bank's corrections and the drops. Adjustments need the students who responded."""
    if not (asked.bank or asked.drop or asked.restore):
        return opened.stored

    from srmdrill.sets import amending
    from srmdrill.sets.planning import Request

    stored = (
        amending.with_bank(opened.stored, Request(), asked.bank) if asked.bank else opened.stored
    )
    try:
        return amending.with_drops(stored, asked.drop, asked.restore)
    except InputError as error:
        raise InputError(f"{opened.path}: {error}") from error


def storing(
    opened: Opened, new: PracticeSet, asked: Amendments, inputs: Sequence[Path | None], force: bool
) -> Outputs:
    """Outputs that hold the set, if it has changed."""
    path, old = opened.path, opened.stored
    outputs = Outputs([*inputs, asked.bank, asked.adjust, path if new == old else None], force)
    if asked.bank and replace(new, adjustments=old.adjustments) == old:
        outputs.notes.append(f"{path} already has the keys and points of {asked.bank}.")
    if new == old:
        return outputs
    if not opened.digest:
        raise InputError("The set keeps each correction and adjustment, so give it as a file.")
    outputs.carry_on(path, opened.digest)
    outputs.files[path] = storage.encode(new)
    # One person's set is replaced only by the same bytes, and this one is no longer as drawn.
    outputs.claim({path: Purpose(SET, storage.fingerprint(new), "" if new.students else "amended")})
    outputs.notes.append(
        f"{path} keeps the change to {what_changed(old, new)}. Nothing is redrawn."
    )
    if new.adjustments and not (old.adjustments or new.students):
        outputs.notes.append(f"{path} now names students, with your reasons: keep it from them.")
    for page, state in named_pages(path).items() if new.plan != old.plan else ():
        if state.purpose and state.purpose.what == KEY:
            outputs.notes.append(
                f"To bring {page} up to date: srmdrill export {path} --key -o {page}"
            )
    return outputs


def what_changed(old: PracticeSet, new: PracticeSet) -> str:
    pairs = enumerate(zip(old.plan, new.plan, strict=True), 1)
    numbers = [str(number) for number, (then, now) in pairs if then != now]
    problems = [f"problem{'s' * (len(numbers) > 1)} {listed(numbers)}"] if numbers else []
    others = (it for it in ("instructions", "adjustments") if getattr(old, it) != getattr(new, it))
    return listed([*problems, *(f"the {name}" for name in others)])
