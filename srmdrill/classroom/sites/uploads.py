"""A class's scores as the file that a course site imports."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.marking import Marks
from srmdrill.classroom.matching import StudentScript, counterparts
from srmdrill.classroom.roster import Roster
from srmdrill.classroom.sections import some
from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.files.csv_output import defused, is_formula
from srmdrill.numbers.typed import quoted
from srmdrill.sets.storage import Student


class Site(Struct, frozen=True):
    name: str
    ids: tuple[str, ...]  # the headings of those that its importer knows, the best first
    roster: str  # what to export from it
    advice: str


SITES = {
    "canvas": Site(
        "Canvas",
        ("ID", "SIS User ID", "SIS Login ID"),
        "Grades, Export",
        "In Canvas, choose Grades, Import. The assignment is {title}, out of {out_of}.",
    ),
    "moodle": Site(
        "Moodle",
        ("ID number", "Email address", "Username"),
        "Grades, Export, Plain text file",
        "In Moodle, choose Grades, Import, CSV file. Map from and to {id}, and map {title} to "
        "a grade item out of {out_of}.",
    ),
    "blackboard": Site(
        "Blackboard",
        ("Username",),
        "the gradebook's Download",
        "In Blackboard's gradebook, choose Upload. Then check that {title} is out of {out_of}.",
    ),
    "brightspace": Site(
        "Brightspace",
        ("OrgDefinedId", "Username"),
        "Grades, Enter Grades, Export",
        "In Brightspace, choose Grades, Import. Make {title} a numeric item out of {out_of}.",
    ),
}


class Upload:
    """Made before the marking, so that a class without the site's IDs is refused at once."""

    def __init__(
        self, site: str, cohort: Cohort, scripts: Sequence[StudentScript], roster: Roster | None
    ) -> None:
        self.site = SITES[site]
        self._cohort = cohort
        self._headings = roster.headings if roster else ()
        self._listed = {script.student.id: script.student for script in scripts}
        if roster and cohort.students:
            self._listed = counterparts(cohort.students, roster.students)
        scored = [script.student for script in scripts if script.answers]
        self._unlisted = [student for student in scored if student.id not in self._listed]
        self._ids = self._usable_ids([each for each in scored if each.id in self._listed])
        lacking = [each for each in scored if each.id in self._listed and not self._ids[each.id]]
        if lacking or not any(self._ids.values()):
            whose = _some(lacking) if any(self._ids.values()) else "these students"
            raise InputError(
                f"{roster.path if roster else cohort.path}: {self.site.name} needs the "
                f"{listed(map(quoted, self.site.ids), 'or')} of {whose}. Export the class from "
                f"{self.site.name} ({self.site.roster}), and give that file as --roster. "
                "An ID that starts with =, +, - or @ cannot be used."
            )

    @property
    def notes(self) -> Iterator[str]:
        if self._unlisted:
            yield f"Not on the roster, so left out of the upload: {_some(self._unlisted)}."
        title, out_of = f'"{self._title}"', _number(self._cohort.out_of)
        yield self.site.advice.format(title=title, out_of=out_of, id=quoted(self._columns[0]))

    def csv(self, marks: Marks) -> bytes:
        """With no byte-order mark, which an importer may take for part of the first heading."""
        scores = {each.student.id: _number(each.score) for each in marks.graded}
        # A blank would clear any grade that the site has, such as one for a make-up quiz.
        entries = [
            (self._listed[own].name, ids, scores[own])
            for own, ids in self._ids.items()
            if ids and own in scores
        ]
        text = io.StringIO()
        is_quoted = self.site is SITES["blackboard"]
        writer = csv.writer(text, quoting=csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL)
        writer.writerows(self._rows(entries))
        return text.getvalue().encode()

    def _rows(self, entries: Sequence[tuple[str, Mapping[str, str], str]]) -> Iterator[list[str]]:
        title, columns = self._title, self._columns
        if self.site is SITES["canvas"]:
            yield ["Student", *self.site.ids, "Section", title]
            yield ["Points Possible", "", "", "", "", _number(self._cohort.out_of)]
            for name, ids, score in entries:
                name = defused(name).replace("Points Possible", "points possible")
                yield [name, *(ids.get(each, "") for each in self.site.ids), "", score]
        elif self.site is SITES["brightspace"]:
            yield [*columns, f"{title} Points Grade", "End-of-Line Indicator"]
            for _, ids, score in entries:
                yield [*(ids.get(each, "") for each in columns), score, "#"]
        else:
            # Blackboard adds a column unless the heading has the number of one that it holds.
            own = rf"{re.escape(title)} \[Total Pts:.*\] \|\d+"
            yield [*columns, next((at for at in self._headings if re.fullmatch(own, at)), title)]
            yield from ([ids[columns[0]], score] for _, ids, score in entries)

    def _usable_ids(self, scored: Sequence[Student]) -> dict[str, dict[str, str]]:
        """An ID must arrive unchanged, so one that would run as a formula is not written."""
        ids = {
            own: {
                name: text
                for name in self.site.ids
                if (text := student.site_ids.get(name)) and not is_formula(text)
            }
            for own, student in self._listed.items()
        }
        if self.site is not SITES["moodle"]:
            return ids

        def coverage(name: str) -> tuple[int, int]:
            of_scored = sum(name in ids[each.id] for each in scored)
            return of_scored, sum(name in each for each in ids.values())

        best = max(self.site.ids, key=coverage)  # Moodle looks everyone up by one column
        return {own: {best: each[best]} if best in each else {} for own, each in ids.items()}

    @property
    def _columns(self) -> list[str]:
        return [name for name in self.site.ids if any(name in ids for ids in self._ids.values())]

    @property
    def _title(self) -> str:
        title = defused(self._cohort.title)
        if title.endswith(" practice"):  # untitled quizzes would replace one another's grades
            first = next(iter(self._cohort.students), Student(id=""))
            title += f" {self._cohort.code(first)}"
        if self.site is SITES["canvas"]:
            # Canvas takes "(2)" for an assignment's number, and skips a column like its totals.
            title = re.sub(r"\((\d+)\)$", r"[\1]", title)
            totals = r"(Current|Final|Override) (Score|Points|Grade)"
            title = re.sub(totals, lambda found: found[0].capitalize(), title)
        return title


def _number(points: Fraction) -> str:
    return f"{float(points):.4f}".rstrip("0").rstrip(".")


def _some(students: Sequence[Student]) -> str:
    return some([student.label for student in students])
