"""What the folders' records say of the files that hold this class's marks already."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from srmdrill.classroom.sections import Section
from srmdrill.export.opened import Opened
from srmdrill.files.ledger import RECORD
from srmdrill.files.outputs import states, written_in

MARKS, REPORT, FEEDBACK = "a quiz's marks", "a class report", "a student's graded key"


class EarlierRuns:
    def __init__(self, opened: Opened, written: Iterable[Path], section: Section) -> None:
        """From the folders that are `written` in, the set's, and those just inside the set's."""
        self._section, quiz, home = section, opened.purpose(MARKS).of, opened.path.parent
        folders = [*written, home, *sorted(record.parent for record in home.glob(f"*/{RECORD}"))]
        found = states(path for folder in dict.fromkeys(folders) for path in written_in(folder))
        self._rolls = {
            path: then.part
            for path, state in found.items()
            if (then := state.purpose)
            and then.of == quiz
            and then.what.startswith((MARKS, REPORT, FEEDBACK))
            and section.shares_students(then.part)
        }

    def settled(self, editions: Mapping[int, str]) -> frozenset[int]:
        """The problems whose latest correction is in one of them."""
        seen = {word for roll in set(self._rolls.values()) for word in roll.split()}
        return frozenset(number for number, word in editions.items() if word in seen)

    def outdated(self) -> list[Path]:
        """Those with other students, adjustments or corrections than this run."""
        now = self._section.roll(1)
        return [path for path, roll in self._rolls.items() if roll != now]
