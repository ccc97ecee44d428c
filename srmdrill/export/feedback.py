"""Short feedback: every mark, and the question, diagnosis and working for what was missed."""

from collections.abc import Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from srmdrill.document import (
    Block,
    Booklet,
    Document,
    Heading,
    Item,
    Listing,
    Strong,
    Together,
    p,
    table,
)
from srmdrill.export import pages
from srmdrill.export.corrections import changes_in, points
from srmdrill.problems.grading import Verdict
from srmdrill.problems.problem import Part, Problem, part_ids
from srmdrill.sets.issued import Posed

FEEDBACK = "Marks and feedback"
_MARKS_ACROSS = 20


def short_feedback(
    title: str, problems: Sequence[Posed], verdicts: Sequence[Sequence[Verdict]]
) -> Document:
    blocks = list(_mark_tables(problems, verdicts))
    for number, (posed, marks) in enumerate(zip(problems, verdicts, strict=True), 1):
        changes = changes_in([posed], [marks], number).blocks()
        if any(map(_is_missed, marks)):
            blocks += _missed_blocks(number, posed.problem, marks, changes)
        elif changes or not posed.problem.worth:
            blocks += [_heading(number, posed.problem, marks), *changes]
    if not any(_is_missed(verdict) for marks in verdicts for verdict in marks):
        blocks.append(p("You missed nothing."))
    return pages.set_document(title, FEEDBACK, problems, Booklet(tuple(blocks)), compact=True)


def _mark_tables(
    problems: Sequence[Posed], verdicts: Sequence[Sequence[Verdict]]
) -> Iterator[Block]:
    names = [name for at, posed in enumerate(problems, 1) for name in part_ids(at, posed.problem)]
    marks = [verdict for problem in verdicts for verdict in problem]
    across = ceil(len(names) / ceil(len(names) / _MARKS_ACROSS))
    for start in range(0, len(names), across):
        run = marks[start : start + across]
        yield table(
            ["Part", *names[start : start + across]],
            [["Mark", *map(_mark, run)]],
            marked=[(0, at) for at, each in enumerate(run, 1) if _is_missed(each)],
        )


def _mark(verdict: Verdict) -> str:
    return f"{points(verdict.earned)}/{points(verdict.worth)}" if verdict.worth else "—"


def _missed_blocks(
    number: int, problem: Problem, marks: Sequence[Verdict], changes: Sequence[Block]
) -> Iterator[Block]:
    missed = [at for at, verdict in enumerate(marks) if _is_missed(verdict)]
    # A part may lean on the words of an earlier one, so the prompts run up to the last miss.
    prompts = [pages.prompt_blocks(part) for part in problem.parts[: missed[-1] + 1]]
    items = map(Item, pages.part_markers(problem), prompts)
    asked = prompts[0] if len(problem.parts) == 1 else [Listing(tuple(items))]
    yield Together((_heading(number, problem, marks), *problem.question, *asked))
    callouts = list(pages.verdict_blocks(number, problem, marks))
    yield from (callouts[at] for at in missed)
    yield from changes
    if parts := [
        problem.parts[at] for at in missed if _needs_working(problem.parts[at], marks[at])
    ]:
        # A part may have no step of its own, and be read off the working of the others.
        for step in list(replace(problem, parts=tuple(parts)).working()) or problem.working():
            yield p(Strong(f"{step.title}."), " ", *step.method.content)
            yield from step.work


def _heading(number: int, problem: Problem, marks: Sequence[Verdict]) -> Heading:
    return Heading(
        f"{number}. {problem.title}", aside=pages.heading_note(problem, pages.score([marks]))
    )


def _is_missed(verdict: Verdict) -> bool:
    return verdict.earned < verdict.worth


def _needs_working(part: Part, verdict: Verdict) -> bool:
    """Not where the method was right, or where the diagnosis has explained each statement."""
    is_explained = bool(part.propositions and verdict.mistake)
    return not is_explained and verdict.status not in ("follow-through", "imprecise")
