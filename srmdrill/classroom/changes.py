"""Telling of the corrections and adjustments, and of the marks that they move."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from srmdrill.classroom.marking import Marks
from srmdrill.document import Block, Heading, counted, listed, p, table
from srmdrill.export.pages import in_points, points


def corrections_told(marks: Marks) -> Iterator[str]:
    """In words that name no student and give away no key."""
    for number, posed in enumerate(marks.cohort.model, 1):
        worth, before = posed.problem.worth, (posed.before or posed.problem).worth
        if not worth:
            yield f"Problem {number} is dropped."
            continue
        if not before:
            yield f"Problem {number} counts again."
        elif worth != before:
            yield f"Problem {number} is now worth {in_points(worth)}, not {points(before)}."
        if number in marks.corrected:
            yield f"The key to problem {number} has been corrected."
        if void := marks.voided.get(number):
            yield f"On {counted(void, 'sheet')} it is in no option, and those earn the mark."


def adjustments_told(marks: Marks) -> Iterator[str]:
    """Without the reasons, which may be private."""
    students: dict[str, set[str]] = defaultdict(set)
    for result in marks.results:
        for each in result.adjusted:
            students[each.part].add(result.student.id)
    counts = [
        f"{f'question {part}' if part else 'the total'} for {counted(len(ids), 'student')}"
        for part, ids in students.items()
    ]
    if counts:
        yield f"The figures include adjustments to {listed(counts)}."


def correction_blocks(marks: Marks) -> Iterator[Block]:
    """Moved marks are listed until a file of marks has them."""
    told, ids = list(corrections_told(marks)), marks.cohort.part_ids
    old = {name for number in marks.settled for name in ids[number - 1]}
    rows = []
    for result in marks.results:
        if moved := [each for each in result.changes.moved_marks if each.id not in old]:
            moves = (
                f"{it.id}: {points(Fraction(it.before))} to {points(Fraction(it.after))}"
                for it in moved
            )
            rows.append((result.student.label, "; ".join(moves), points(result.score)))
    if told or rows:
        yield Heading("Corrections")
        none = "No more marks move." if old else "No mark moves."
        is_adjusted = any(result.adjusted for result in marks.results)
        if is_adjusted or any(notice.kind == "adjustment" for notice in marks.notices):
            none = none.replace(".", ", apart from any adjustment that is named below.")
        yield p(
            " ".join([*told, f"Marks move for {counted(len(rows), 'student')}." if rows else none])
        )
    if rows:
        yield table(["Student", "Marks", "Score now"], rows, prose=(0, 1))


def adjustment_blocks(marks: Marks) -> Iterator[Block]:
    rows = [
        (
            result.student.label,
            each.part or "total",
            f"{points(each.before)} to {points(each.after)}",
            each.reason,
        )
        for result in marks.results
        for each in result.adjusted
    ]
    if rows:
        yield Heading("Adjustments")
        yield table(["Student", "Part", "Mark", "Reason"], rows, prose=(0, 1, 3))
