"""The exams' formats: one question with five options (SOA), or five ranges (CAS).

Options are drawn once and stored as they are printed. An option stands for each answer that would
print as it does, so a set keeps its letters when a key or a slip is put right.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from srmdrill.answers import Answer, Choice, Number, Scalar
from srmdrill.document import Paragraph
from srmdrill.errors import InputError
from srmdrill.numbers.chance import Chance
from srmdrill.problems.options import ranges
from srmdrill.problems.options.arrangements import Arrangements
from srmdrill.problems.options.cues import least_telling
from srmdrill.problems.options.near_values import Ascending
from srmdrill.problems.options.printing import OPTIONS, places_in, printed, trimmed
from srmdrill.problems.possible import ANYWHERE, POSITIVE, Possible, between
from srmdrill.problems.problem import Mistake, Part, Problem, Style, part

__all__ = ["OPTIONS", "as_choice", "draw_options", "fullest_options", "style_for", "with_options"]


def style_for(problem: Problem, style: Style) -> Style:
    """Ranges suit a number with one right value that is not one of a few. The rest get options."""
    asked = problem.exam_part
    listed = asked.also or (asked.possible and asked.possible.among)
    measurable = isinstance(asked.answer, Number) and not listed
    return "choice" if style == "ranges" and not measurable else style


def draw_options(
    asked: Part,
    style: Style,
    chance: Chance,
    letter: int,
    count: int = OPTIONS,
    *,
    any_form: bool = False,
) -> tuple[str, ...] | None:
    """Options with the key at `letter`, or None if they cannot be made to fit around it.

    There are always five ranges. Wrong values are as round as the key, unless `any_form`: between
    0 and 1 there are not five whole numbers or halves.
    """
    key = asked.answer
    if style == "open" or isinstance(key, Choice):
        return ()
    if isinstance(key, Number) and style == "ranges":
        possible = asked.possible or _unstated(asked)
        return ranges.draw_edges(key, asked.mistakes, possible, chance, letter, any_form)
    options = _draw_answers(asked, chance, letter, count, any_form)
    return printed(options) if options else None


def fullest_options(asked: Part, chance: Chance) -> list[Answer]:
    """For a part that cannot be drawn again: five answers, or as many as fit around its key."""
    for count in range(OPTIONS, 1, -1):
        for letter in chance.shuffled(range(count)):
            for any_form in (False, True):
                if options := _draw_answers(asked, chance, letter, count, any_form):
                    return options
    return [asked.answer]


def _draw_answers(
    asked: Part, chance: Chance, letter: int, count: int, any_form: bool
) -> list[Answer] | None:
    key, possible = asked.answer, asked.possible or _unstated(asked)
    slips: list[Any] = [mistake.answer for mistake in asked.mistakes]
    offered = [slip for slip in slips if slip in possible]
    taken: list[Any] = [key, *asked.also, *slips]
    source = (
        Ascending(key, offered, taken, possible, count, any_form)
        if isinstance(key, Scalar)
        else Arrangements(key, offered, taken, possible, count)
    )
    return least_telling(source, letter, chance)


def _unstated(asked: Part) -> Possible:
    """Where neither the key nor any slip is negative, a negative option would be ruled out."""
    answers = (asked.answer, *(mistake.answer for mistake in asked.mistakes))
    least = min((float(each) for answer in answers for each in answer.scalars), default=-1)
    return ANYWHERE if least < 0 else POSITIVE if least > 0 else between(0)


def with_options(problem: Problem, style: Style, options: Sequence[str]) -> Problem:
    if style == "open":
        return problem
    asked = replace(problem.exam_part, follow=None)
    if not isinstance(asked.answer, Choice):
        asked = as_choice(asked, style, options)
    return replace(problem, parts=(asked,), exam=None, is_exam=True)


def as_choice(asked: Part, style: Style, options: Sequence[str], count: int = OPTIONS) -> Part:
    """The part with a letter for its answer, and for each mistake that an option stands for."""
    letter_of: Callable[[Answer], int | None]
    lead: tuple[str, ...] = ()
    if style == "ranges":
        texts, letter_of = ranges.read_edges(options)
        lead = ("One way to land in this range: ",)
    else:
        texts, places = trimmed(options), places_in(options)
        letters = {text: index for index, text in enumerate(options)}

        def letter_of(answer: Answer) -> int | None:
            return letters.get(answer.printed(places))

    right = [letter for letter in map(letter_of, (asked.answer, *asked.also)) if letter is not None]
    if not right or len(texts) != count:
        raise InputError("the options are not five that include the answer")

    def lettered() -> Iterable[Mistake]:
        found: dict[int, Mistake] = {}
        for mistake in asked.mistakes:
            if (letter := letter_of(mistake.answer)) is not None and letter not in found:
                feedback = Paragraph((*lead, *mistake.feedback.content))
                found[letter] = Mistake(mistake.code, Choice(letter, count), feedback)
        return found.values()

    return part(
        asked.id,
        asked.prompt,
        Choice(right[0], count),
        also=(Choice(letter, count) for letter in right),
        options=texts,
        mistakes=lettered,
        terms=asked.terms,
    )
