"""The files that hold this class's marks already, and which of them a new run may replace."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from srmdrill.classroom.folders import note_strays
from srmdrill.classroom.sections import Section, some
from srmdrill.document import counted
from srmdrill.errors import InputError
from srmdrill.export.opened import Opened
from srmdrill.files.ledger import RECORD, FileState, Purpose
from srmdrill.files.outputs import Outputs, states, written_in

MARKS, REPORT, _FEEDBACK = "a quiz's marks", "a class report", "a student's graded key"


class EarlierRuns:
    def __init__(self, opened: Opened, written: Iterable[Path], section: Section) -> None:
        """From the folders that are `written` in, the set's, and those just inside the set's."""
        self._section, self._quiz, home = section, opened.purpose(MARKS).of, opened.path.parent
        folders = [*written, home, *sorted(record.parent for record in home.glob(f"*/{RECORD}"))]
        found = states(path for folder in dict.fromkeys(folders) for path in written_in(folder))
        self._rolls = {
            path: then.part
            for path, state in found.items()
            if (then := state.purpose)
            and then.of == self._quiz
            and then.what.startswith((MARKS, REPORT, _FEEDBACK))
            and section.shares_students(then.part)
        }

    def claim(
        self, outputs: Outputs, paths: Sequence[Path], what: str, endings: Sequence[str] = ()
    ) -> None:
        """A regrade replaces the section's own files, and not another section's."""
        for path, state in states(paths).items():
            earlier = self._roll_of(state, what)
            if not (earlier and state.untouched):
                continue
            lost = self._section.dropped(earlier)
            if not (self._section.takes_in(earlier) or outputs.force):
                raise InputError(
                    f"{path}: this file is from a run that gave a score to {lost}, and this run "
                    f"does not. {outputs.advice}"
                )
            outputs.carry_on(path, state.digest)
            note = f"The earlier run gave a score to {lost}, and this one does not."
            if lost and note not in outputs.notes:
                outputs.notes.append(note)
        purpose = Purpose(what, self._quiz, self._section.roll(len(paths)))
        outputs.claim(dict.fromkeys(paths, purpose), endings)

    def claim_feedback(self, outputs: Outputs, folder: Path, places: Sequence[Path]) -> None:
        """The folder is to hold this run's graded keys, and no others unremarked."""
        outputs.gather(folder, places)
        self.claim(outputs, places, _FEEDBACK)
        outputs.notes.append(f"Wrote {counted(len(places), 'graded key')} in {folder}")
        strays = []
        for path, state in outputs.unclaimed(folder, "graded-*").items():
            earlier = self._roll_of(state, _FEEDBACK)
            is_forced = outputs.force and state.purpose and state.purpose.what == _FEEDBACK
            is_outdated = is_forced or (earlier and self._section.takes_in(earlier))
            if not (is_outdated and outputs.remove(path, state)):
                strays.append(path)
        note_strays(outputs, folder, strays)

    def settled(self, editions: Mapping[int, str]) -> frozenset[int]:
        """The problems whose latest correction is in one of them."""
        seen = {word for roll in set(self._rolls.values()) for word in roll.split()}
        return frozenset(number for number, word in editions.items() if word in seen)

    def note_outdated(self, outputs: Outputs) -> None:
        """Name those with other students, adjustments or corrections than this run."""
        now = self._section.roll(1)
        names = [
            str(path)
            for path, roll in self._rolls.items()
            if roll != now
            and not outputs.is_claimed(path)
            and path.parent != outputs.folder  # whose other files have a note of their own
        ]
        if names:
            outputs.notes.append(f"From an earlier run, so their marks may differ: {some(names)}.")

    def _roll_of(self, state: FileState, what: str) -> str:
        """The students for whom the file was written, if it holds this for this quiz."""
        then = state.purpose
        return then.part if then and (then.what, then.of) == (what, self._quiz) else ""
