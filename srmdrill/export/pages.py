"""The question sheet, the answer key and the graded key, for any output format."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from srmdrill.answers import LETTERS, Answer, Choice, Number
from srmdrill.document import (
    Beside,
    Blank,
    Block,
    Booklet,
    Callout,
    Document,
    Heading,
    Inline,
    Item,
    Listing,
    Paragraph,
    Strong,
    Table,
    Together,
    aside,
    counted,
    listed,
    p,
)
from srmdrill.export.corrections import changes_in
from srmdrill.export.corrections import points as points
from srmdrill.export.statistical_tables import needed_by, table_blocks
from srmdrill.export.subject_marks import subject_marks
from srmdrill.problems.grading import Verdict, total_earned, total_worth
from srmdrill.problems.problem import Part, Problem, part_ids, part_letter, steps_blocks
from srmdrill.render.text import plain
from srmdrill.sets.issued import Posed
from srmdrill.sets.storage import Instructions, identity

_ROOM_TO_WORK = 3  # lines, at the least; what a page has left is shared out
_SHORT_OPTION = 40  # characters; such options may share a line
_SENTENCE = 30  # characters
_HANDWRITTEN = 56  # characters that cross the page
_LABELS = {
    "correct": "Correct",
    "follow-through": "Follows from your earlier answer",
    "imprecise": "Rounded too far",
    "wrong": "Wrong",
    "unreadable": "Could not be read",
    "blank": "No answer",
}


def sheet(
    title: str,
    problems: Sequence[Posed],
    instructions: Instructions | None = None,
    compact: bool = False,
) -> Document:
    """A compact sheet has no room to work, and all of its answer lines are on the front."""
    size = f"{counted(len(problems), 'problem')}, {_worth(posed.problem for posed in problems)}"
    blocks = instruction_blocks(instructions)
    if compact:
        blocks.append(_answer_lines([posed.problem for posed in problems]))
    for number, posed in enumerate(problems, 1):
        room = () if compact else (_room_to_work(number, posed),)
        blocks.append(Together((*question_blocks(number, posed.problem), *room)))
    blocks += table_blocks(needed_by(posed.problem for posed in problems), compact)
    return set_document(title, size, problems, Booklet(tuple(blocks), name_line=True), compact)


def key(title: str, problems: Sequence[Posed], compact: bool = False) -> Document:
    blocks: list[Block] = []
    for number, posed in enumerate(problems, 1):
        asked = question_blocks(number, posed.problem, to_answer=False)
        blocks.append(Together((*asked, answer_callout(posed.problem))))
        blocks += changes_in([posed], first=number).blocks()
        solution = list(solution_blocks(posed.problem))
        blocks += solution
        if posed.issued.options or not _explains_options(posed.problem, solution):
            blocks += _mistake_blocks(posed.problem)
    return set_document(title, "Answer key", problems, Booklet(tuple(blocks)), compact)


def graded(
    title: str,
    problems: Sequence[Posed],
    verdicts: Sequence[Sequence[Verdict]],
    seconds: Sequence[float] = (),
) -> Document:
    blocks: list[Block] = [subject_marks(problems, verdicts, seconds)]
    for number, (posed, marks) in enumerate(zip(problems, verdicts, strict=True), 1):
        asked = question_blocks(number, posed.problem, score([marks]), to_answer=False)
        blocks.append(Together(tuple(asked)))
        blocks += verdict_blocks(number, posed.problem, marks)
        blocks += changes_in([posed], [marks], number).blocks()
        blocks += solution_blocks(posed.problem)
    subtitle = f"Graded answer key: {score(verdicts)}"
    return set_document(title, subtitle, problems, Booklet(tuple(blocks)))


def instruction_blocks(instructions: Instructions | None) -> list[Block]:
    return [Callout("note", "Instructions", instructions.blocks())] if instructions else []


def _room_to_work(number: int, posed: Posed) -> Blank:
    problem = posed.problem
    room = _ROOM_TO_WORK if posed.issued.options or _is_calculated(problem) else 0
    is_long = any(part.answer.stepwise for part in problem.parts)
    across = 1 if is_long else 3 if len(problem.parts) in (3, 5, 6) else 2
    return Blank(tuple(part_ids(number, problem)), room, (1 / across,) * len(problem.parts))


def _answer_lines(problems: Sequence[Problem]) -> Blank:
    names = [name for at, problem in enumerate(problems, 1) for name in part_ids(at, problem)]
    asked = [part for problem in problems for part in problem.parts]
    only_letters = all(part.options for part in asked)
    widths = (1 / 10 if only_letters else _line_width(part) for part in asked)
    return Blank(tuple(names), 0, tuple(widths), "Write your answers here")


def _line_width(part: Part) -> float:
    if isinstance(part.answer, Choice | Number):
        return 1 / 4
    return 1 / 2 if len(plain(part.answer.show())) <= _HANDWRITTEN / 2 else 1


def question_blocks(
    number: int, problem: Problem, marks: str = "", *, to_answer: bool = True
) -> list[Block]:
    heading = Heading(f"{number}. {problem.title}", aside=heading_note(problem, marks))
    return [heading, *problem.question, *parts(problem, to_answer=to_answer)]


def heading_note(problem: Problem, marks: str = "") -> str:
    return (marks or _worth([problem])) if problem.worth else "Dropped: not counted"


def parts(problem: Problem, *, to_answer: bool = True) -> list[Block]:
    """The prompts and, if they are there `to_answer`, how to write the answers."""
    if len(problem.parts) == 1:
        return list((part_blocks if to_answer else prompt_blocks)(problem.parts[0]))
    markers = part_markers(problem)
    listing = Listing(tuple(map(Item, markers, map(prompt_blocks, problem.parts))))
    asked_of: dict[str, list[str]] = {}
    for marker, part in zip(markers, problem.parts, strict=True):
        if to_answer and not part.options:
            asked_of.setdefault(part.answer.instruction, []).append(marker)
    how = " ".join(f"For {listed(which)}: {text}." for text, which in asked_of.items())
    return [listing, aside(how)] if how else [listing]


def part_blocks(part: Part) -> tuple[Block, ...]:
    """One part by itself: the prompt, with its options or with how to write the answer."""
    how = part.answer.instruction
    return prompt_blocks(part) + (() if part.options else (aside(f"{how[0].upper()}{how[1:]}."),))


def prompt_blocks(part: Part) -> tuple[Block, ...]:
    items = [Item(f"({LETTERS[index]})", (option,)) for index, option in enumerate(part.options)]
    short = all(not isinstance(option, Paragraph) or _is_short(option) for option in part.options)
    return (part.prompt, Listing(tuple(items), compact=short)) if items else (part.prompt,)


def answer_text(part: Part, answer: Answer) -> tuple[Inline, ...]:
    """An answer for the page; a letter comes with its option's words."""
    if isinstance(answer, Choice) and part.options:
        option = part.options[answer.index]
        if isinstance(option, Paragraph):
            return (*answer.show(), " ", *option.content)
    return answer.show()


def key_text(part: Part) -> tuple[Inline, ...]:
    """The key, with each other answer that a tie allows."""
    if part.also and len(part.also) + 1 == len(part.options):
        return ("Any option",)
    shown = part.also[:3]
    others = [piece for other in shown for piece in ("; or ", *answer_text(part, other))]
    more = "; or another that the ties allow" * (len(part.also) > len(shown))
    return (*answer_text(part, part.answer), *others, *filter(None, [more]))


def answer_callout(problem: Problem) -> Callout:
    return Callout("answer", "Answer", (_answer_listing(problem),))


def _answer_listing(problem: Problem) -> Block:
    keys = [Paragraph(key_text(part)) for part in problem.parts]
    if len(keys) == 1:
        return keys[0]
    items = (Item(mark, (text,)) for mark, text in zip(part_markers(problem), keys, strict=True))
    return Listing(tuple(items), compact=True)


def solution_blocks(problem: Problem) -> Iterator[Block]:
    return steps_blocks(problem.working())


def verdict_blocks(number: int, problem: Problem, verdicts: Sequence[Verdict]) -> Iterator[Block]:
    """Each part's mark: what was typed, how it was read, the diagnosis and the key."""
    for name, part, verdict in zip(
        part_ids(number, problem), problem.parts, verdicts, strict=False
    ):
        lines: list[Block] = []
        if verdict.status != "blank":
            reading = f", read as {verdict.read_as}" if verdict.read_as else ""
            same = verdict.read_as == verdict.typed.strip()
            lines.append(
                p("You wrote ", Strong(verdict.typed.strip()), "." if same else f"{reading}.")
            )
        if verdict.status not in ("correct", "blank"):
            lines.append(verdict.feedback)
        if verdict.status != "correct":
            lines.append(p("Answer: ", *key_text(part)))
        tone: Literal["right", "partial", "wrong"] = (
            "right" if verdict.score == 1 else "partial" if verdict.score else "wrong"
        )
        status = "Partly right" if verdict.status == "wrong" and verdict.score else None
        mark = f"{points(verdict.earned)}/{points(verdict.worth)}" if verdict.worth else "dropped"
        mark = f"adjusted to {mark}" if verdict.is_adjusted else mark
        label = f"{name}: {status or _LABELS[verdict.status]} ({mark})"
        yield Callout(tone, label, tuple(lines))


def score(verdicts: Sequence[Sequence[Verdict]]) -> str:
    """2.5 out of 4."""
    return f"{points(total_earned(verdicts))} out of {points(total_worth(verdicts))}"


def in_points(value: Fraction) -> str:
    """1 point, 2.5 points."""
    return f"{points(value)} point{'s' * (value != 1)}"


def _is_calculated(problem: Problem) -> bool:
    has_data = any(isinstance(block, Table | Beside) for block in problem.question)
    return has_data or not all(part.options for part in problem.parts)


def _explains_options(problem: Problem, solution: Iterable[Block]) -> bool:
    """Whether the working has already said what is wrong with each wrong option."""
    if not all(part.options for part in problem.parts):
        return False
    paragraphs = (block.content for block in solution if isinstance(block, Paragraph))
    texts = (
        plain([piece for piece in each if not isinstance(piece, Strong)]) for each in paragraphs
    )
    said = [text.strip() for text in texts if len(text) >= _SENTENCE]
    return all(
        len(part.options) == 2 or any(text in plain(mistake.feedback.content) for text in said)
        for part in problem.parts
        for mistake in part.mistakes
    )


def _mistake_blocks(problem: Problem) -> Iterator[Block]:
    """What each wrong option means, or one example of each slip."""
    items: dict[str, Item] = {}
    is_alone = len(problem.parts) == 1
    for marker, part in zip(part_markers(problem), problem.parts, strict=True):
        by_letter = isinstance(part.answer, Choice)
        for mistake in sorted(part.mistakes, key=lambda it: it.answer.text if by_letter else ""):
            answer, why = mistake.answer, mistake.feedback
            if not isinstance(answer, Choice):
                items.setdefault(mistake.code, Item("•" if is_alone else marker, (why,)))
            elif is_alone:
                items[answer.text] = Item(f"({answer.text})", (why,))
            else:
                named = p(f"Option {answer.text}: ", *why.content)
                items[marker + answer.text] = Item(marker, (named,))
    if items:
        yield Heading("If you got something else", level=2)
        yield Listing(tuple(sorted(items.values(), key=lambda item: item.marker)))


def part_markers(problem: Problem) -> list[str]:
    return [f"({part_letter(index)})" for index in range(len(problem.parts))]


def _is_short(option: Paragraph) -> bool:
    return (
        sum(len(piece) if isinstance(piece, str) else 6 for piece in option.content)
        <= _SHORT_OPTION
    )


def _worth(problems: Iterable[Problem]) -> str:
    return in_points(sum((problem.worth for problem in problems), Fraction()))


def set_document(
    title: str, subtitle: str, problems: Sequence[Posed], booklet: Booklet, compact: bool = False
) -> Document:
    code = f"Set {identity(posed.issued for posed in problems)}"
    return Document(
        title=title, subtitle=subtitle, identity=code, booklets=(booklet,), compact=compact
    )
