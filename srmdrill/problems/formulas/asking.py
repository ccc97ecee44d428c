"""From terms to a problem: each part's key, precision, slips, follow-through and working."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

from msgspec import Struct

from srmdrill.answers import Answer, Choice, Count, Number
from srmdrill.document import Block, Inline, Paragraph
from srmdrill.document.prose import prose
from srmdrill.numbers.exact import as_float
from srmdrill.numbers.precision import FIGURES, Precision
from srmdrill.problems.formulas.lines import worked
from srmdrill.problems.formulas.terms import (
    Column,
    Constant,
    Named,
    Operand,
    Swaps,
    Term,
    as_term,
    redone,
    sources_of,
    swap_table,
    swapped,
)
from srmdrill.problems.possible import Possible
from srmdrill.problems.problem import (
    Asked,
    Follow,
    Mistake,
    Option,
    Part,
    Problem,
    Step,
    Tailored,
    Text,
    as_paragraph,
    part,
    tailored,
)

# For each code, the formulas that it puts in place of some terms, or several ways of doing so.
Slips: TypeAlias = dict[str, Swaps | list[Swaps]]


class Ask(Struct, frozen=True):
    """A part whose answer comes from terms."""

    id: str
    prompt: Text
    terms: tuple[Term, ...]
    kind: Callable[[Sequence[Number]], Answer]
    figures: int
    percent: bool
    options: tuple[Option | str, ...]
    possible: Possible | None
    mistakes: tuple[Mistake, ...]  # beside those that the slips give
    also: tuple[Answer, ...] = ()  # other answers that a tie allows

    def answer(self, terms: Sequence[Term]) -> Answer:
        return self.kind([number(term, self.figures, percent=self.percent) for term in terms])


def number(formula: Operand, figures: int = FIGURES, *, percent: bool = False) -> Number:
    """A formula's value, with a band that holds all careful work on it."""
    term = as_term(formula)
    (low, high), close, value = term.span, term.close, term.value
    drift = max(close - low, high - close)
    return Number(value, Precision.in_figures(as_float(value), figures, drift), percent)


def ask(
    id: str,
    prompt: Text,
    terms: Term | Iterable[Term],
    kind: Callable[[Sequence[Number]], Answer] = lambda numbers: numbers[0],
    *,
    figures: int = FIGURES,
    percent: bool = False,
    options: Iterable[Option | str] = (),
    possible: Possible | None = None,
    mistakes: Iterable[Mistake] = (),
) -> Ask:
    """`kind` makes the answer from the terms' numbers: `Interval.of`, say, or a verdict on them."""
    listed = (terms,) if isinstance(terms, Term) else tuple(terms)
    return Ask(
        id, prompt, listed, kind, figures, percent, tuple(options), possible, tuple(mistakes)
    )


def mistake(described: Mapping[str, str], code: str, answer: Answer) -> Mistake:
    """`described` gives each code a past-tense phrase, and then advice, which may be markup."""
    lead = (*answer.opening(), " is what you would get if you ")
    return Mistake(code, answer, Paragraph((*lead, *prose(described[code]).content)))


def mistakes(
    described: Mapping[str, str], wrong: Mapping[str, Answer] | Iterable[tuple[str, Answer]]
) -> list[Mistake]:
    """Each code with the answer that it leads to. As pairs, a code can have several."""
    pairs = wrong.items() if isinstance(wrong, Mapping) else wrong
    return [mistake(described, code, answer) for code, answer in pairs]


def whole(numbers: Sequence[Number]) -> Count:
    """The `kind` of a part whose term counts something."""
    return Count(round(float(numbers[0])))


def conclusion(*words: Inline) -> Paragraph:
    has_stop = isinstance(words[-1], str) and words[-1].endswith(".")
    return Paragraph(("So the answer is: ", *words, *(() if has_stop else (".",))))


class Calculation(Struct, frozen=True):
    """A step that works out its terms, and what they need that no earlier step has worked out.

    It holds only what the parts that are asked depend on, and is left out if that is nothing.
    """

    title: str
    method: Text
    work: tuple[Term | Column | Block, ...]  # a block, such as a plot, comes after the lines


def calculation(title: str, method: Text, *work: Term | Column | Block) -> Calculation:
    return Calculation(title, method, work)


def problem(
    title: str,
    stem: Tailored[Any],  # blocks, a list of which mypy takes for one of structs
    parts: Sequence[Part | Ask],
    steps: Tailored[Step | Calculation],
    mistakes: Mapping[str, str] | None = None,
    slips: Slips | None = None,
    *,
    exam: Part | Ask | None = None,
    fair: bool = True,
) -> Problem:
    """Each slip is a mistake in every part that depends on what it swaps, as `mistakes` describes.

    `exam` is the one question of the A-to-E styles, when that is not the last part.
    """
    asks = [each for each in (*parts, exam) if isinstance(each, Ask)]
    slipped = [
        (code, swap_table(swaps))
        for code, ways in (slips or {}).items()
        for swaps in (ways if isinstance(ways, list) else [ways])
    ]

    def wrong(asked: Ask) -> Iterator[Mistake]:
        for code, done in slipped:
            if answer := _slipped(asked, tuple(redone(term, done) for term in asked.terms)):
                yield mistake(mistakes or {}, code, answer)
        yield from asked.mistakes

    stated: list[Ask] = []  # the earlier parts whose answers a later one can carry forward

    def built(asked: Part | Ask, earlier: Sequence[Ask]) -> Part:
        if isinstance(asked, Part):
            return asked
        key = asked.answer(asked.terms)
        sources = sources_of(asked.terms if earlier else ())
        used = [each for each in earlier if not sources.isdisjoint(each.terms)]
        if _states(key, asked.terms):
            stated.append(asked)
        return part(
            asked.id,
            asked.prompt,
            key,
            mistakes=partial(wrong, asked),
            also=asked.also,
            options=asked.options,
            follow=Follow(tuple(each.id for each in used), _carry(asked, used)) if used else None,
            possible=asked.possible,
            terms=asked.terms,
        )

    posed = tuple(built(asked, stated) for asked in parts)
    same = (each for each, asked in zip(posed, parts, strict=True) if asked is exam)
    alone = None if exam is None else next(same, None) or built(exam, ())
    keys = [key for each in (*posed, alone) if each for key in each.answer.numbers]

    def working(ids: Asked) -> Iterator[Step]:
        return _steps(tailored(steps, ids), {a.id: a for a in asks if a.id in ids}.values())

    return Problem(
        title=title,
        stem=stem,
        parts=posed,
        steps=working,
        exam=alone,
        fair=fair and all(key.precision.suits(key.value) for key in keys if key.stated),
    )


def _slipped(asked: Ask, terms: tuple[Term, ...]) -> Answer | None:
    try:
        return None if terms == asked.terms else asked.answer(terms)
    except (ArithmeticError, LookupError, ValueError):  # a student would notice that slip
        return None


def _states(answer: Answer, terms: Sequence[Term]) -> bool:
    """Whether the answer is the terms' values, and not a verdict on them."""
    return [each.value for each in answer.scalars] == [term.value for term in terms]


def _carry(asked: Ask, used: Sequence[Ask]) -> Callable[..., Answer]:
    def follow(*answers: Answer) -> Answer:
        swaps = {
            # The calculator may have held more figures than were written down.
            term: Constant(own.value, sum(0.5 * 0.1**n.precision.places for n in own.numbers))
            for earlier, answer in zip(used, answers, strict=True)
            for term, own in zip(earlier.terms, answer.scalars, strict=True)
            if own.value != term.value  # a part left blank stands as its key, and is reworked
        }
        return asked.answer(swapped(asked.terms, swaps))

    return follow


def _steps(steps: Iterable[Step | Calculation], asks: Collection[Ask]) -> Iterator[Step]:
    wanted = {term for each in asks for term in each.terms}
    waiting = {each for each in sources_of(wanted) if isinstance(each, Named)}
    for step in steps:
        if isinstance(step, Step):
            yield step
            continue
        goals = [
            term
            for item in step.work
            for term in (item if isinstance(item, Column) else (item,))
            if isinstance(term, Named) and term in waiting
        ]
        if not goals:
            continue
        due = waiting & sources_of(goals)
        waiting -= due
        ended = [each for each in asks if due & set(each.terms) and not waiting & set(each.terms)]
        if lines := (*worked(due), *filter(None, map(_conclusion, ended))):
            blocks = (item for item in step.work if not isinstance(item, (Term, Column)))
            gives_answer = not wanted.isdisjoint(due)
            yield Step(step.title, as_paragraph(step.method), (*lines, *blocks), gives_answer)


def _conclusion(asked: Ask) -> Paragraph | None:
    """Where the answer is not simply the last line's value."""
    answer = asked.answer(asked.terms)
    if len(asked.terms) == 1 and _states(answer, asked.terms):
        return None
    option = asked.options[answer.index] if isinstance(answer, Choice) else None
    words = as_paragraph(option).content if isinstance(option, (str, Paragraph)) else answer.show()
    return conclusion(*words)
