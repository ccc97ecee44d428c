"""A class's sheets, keys and graded keys."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from srmdrill.answers import Choice
from srmdrill.classroom.cohort import Cohort
from srmdrill.classroom.marking import Marks, Result
from srmdrill.classroom.steps import Tick
from srmdrill.document import Block, Booklet, Document, Heading, Strong, Together, p, table
from srmdrill.export import pages
from srmdrill.export.corrections import surprises_in
from srmdrill.export.handouts import Handout
from srmdrill.export.own_marks import OwnMarks, graded_subtitle
from srmdrill.problems.problem import Part, part_letter
from srmdrill.render.formats import Paper, render_files
from srmdrill.render.text import plain
from srmdrill.sets.issued import Posed, has_points
from srmdrill.sets.storage import Student, identity

_KEYS_IN_A_BOOKLET = 24
_FILES_AT_ONCE = 8

Source = TypeVar("Source")


class _Unbuilt(Sequence[Booklet], Generic[Source]):
    """Booklets that are built when they are asked for, since a large class's would fill memory."""

    def __init__(self, sources: Sequence[Source], build: Callable[[Source], Booklet]) -> None:
        self._sources, self._build = sources, build

    def __len__(self) -> int:
        return len(self._sources)

    def __iter__(self) -> Iterator[Booklet]:
        return map(self._build, self._sources)

    def __getitem__(self, index: Any) -> Any:
        return self._build(self._sources[index])


def sheets_and_keys(cohort: Cohort, tick: Tick, compact: bool) -> tuple[Document, Document]:
    """The keys are a table of answers for each student, kept from when their sheet was built."""
    students = cohort.students
    answers: dict[str, Block] = {}

    def hand_out(student: Student) -> Handout:
        handout = cohort.handout(student)
        answers[student.id] = _answers(student, handout.problems)
        tick()
        return handout

    def sheet(student: Student) -> Booklet:
        return hand_out(student).sheet(compact).booklets[0]

    def keys(start: int) -> Booklet:
        group = students[start : start + _KEYS_IN_A_BOOKLET]
        for student in group:
            if student.id not in answers:
                hand_out(student)
        span = f"Students {start + 1:,} to {start + len(group):,} of {len(students):,}"
        return Booklet(tuple(answers[student.id] for student in group), span)

    model = replace(pages.sheet(cohort.title, cohort.model, compact=compact), identity="")
    starts = range(0, len(students), _KEYS_IN_A_BOOKLET)
    return (
        replace(model, booklets=_Unbuilt(students, sheet)),
        replace(model, subtitle="Answer keys", booklets=_Unbuilt(starts, keys)),
    )


def own_marks(cohort: Cohort, result: Result) -> OwnMarks:
    """Posed again, since a large class's problems would fill memory."""
    return OwnMarks(cohort.handout(result.student), result.verdicts, result.adjusted)


def graded_keys(marks: Marks, tick: Tick, in_full: bool) -> Document:
    """Every graded key in one document, to print and hand back."""

    def build(result: Result) -> Booklet:
        tick()
        own = own_marks(marks.cohort, result)
        booklet = own.document(in_full).booklets[0]
        return replace(booklet, blocks=(p(Strong(f"Score: {own.score}")), *booklet.blocks))

    booklets = _Unbuilt(marks.graded, build)
    return Document(
        title=marks.cohort.title,
        subtitle=graded_subtitle(in_full),
        booklets=booklets,
        compact=not in_full,
    )


def own_files(
    sources: Mapping[Path, Source], build: Callable[[Source], Document], paper: Paper, tick: Tick
) -> dict[Path, bytes]:
    """A file for each student. A few are typeset at once, and the rest are not yet in memory."""
    files: dict[Path, bytes] = {}
    waiting = iter(sources.items())
    while batch := {path: build(source) for path, source in islice(waiting, _FILES_AT_ONCE)}:
        files |= render_files(batch, paper)
        for _ in batch:
            tick()
    return files


def file_stems(ids: Sequence[str], prefix: str = "graded") -> dict[str, str]:
    """For each ID a name that stays in its folder, and is its own even where case is ignored."""
    stems = {own: f"{prefix}-" + re.sub(r"[^\w@-]", "_", own)[:50] for own in ids}
    folded = {own: unicodedata.normalize("NFKC", stem).casefold() for own, stem in stems.items()}
    uses = Counter(folded.values())
    return {
        own: stem if uses[folded[own]] == 1 else f"{stem}+{sha256(own.encode()).hexdigest()[:12]}"
        for own, stem in stems.items()
    }


def _answers(student: Student, posed: Sequence[Posed]) -> Block:
    problems = [each.problem for each in posed]
    width = max(len(problem.parts) for problem in problems)
    header = [f"({part_letter(index)})" for index in range(width)] if width > 1 else ["Answer"]
    is_weighted = has_points(posed)
    rows = [
        [str(number), *map(_brief, problem.parts), *[""] * (width - len(problem.parts))]
        + [pages.points(problem.worth) if problem.worth else "dropped"] * is_weighted
        for number, problem in enumerate(problems, 1)
    ]
    title = Heading(student.label, aside=f"Set {identity(each.issued for each in posed)}")
    answers = table(
        ["Problem", *header, *["Points"] * is_weighted], rows, prose=range(1, width + 1)
    )
    return Together((title, answers, *surprises_in(posed).blocks()))


def _brief(part: Part) -> str:
    if isinstance(part.answer, Choice):
        return " or ".join(answer.text for answer in (part.answer, *part.also))
    return plain(pages.key_text(part))
