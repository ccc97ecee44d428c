"""Marking typed answers."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.answers import Answer, Entry, Fit, Number
from srmdrill.document import Paragraph, counted
from srmdrill.errors import Unreadable
from srmdrill.numbers.exact import is_real
from srmdrill.problems.problem import Follow, Mistake, Option, Part, Problem, Text, as_paragraph

_NONE, _HALF, _FULL = Fraction(0), Fraction(1, 2), Fraction(1)
_UNEXPLAINED = "This is not the answer, and it matches none of the usual slips."
_FOLLOWS = "Your method is right, but it carries forward an earlier wrong answer."
_CARRIED = (
    "Your method is right, but it carries forward a rounded answer. "
    "Keep four or more figures in the working."
)

Status: TypeAlias = Literal[
    "blank", "unreadable", "correct", "follow-through", "imprecise", "wrong"
]


class Verdict(Struct, frozen=True, kw_only=True):
    typed: str
    read_as: str | None  # None when blank or unreadable
    status: Status
    mistake: str | None = None
    feedback: Paragraph
    score: Fraction  # the share of the part that was earned, from 0 to 1
    worth: Fraction = _FULL  # the part's points
    is_adjusted: bool = False  # an instructor has set the score

    @property
    def earned(self) -> Fraction:
        """In points."""
        return self.score * self.worth


class _Earlier(Struct, frozen=True):
    """An answer that later parts may build on."""

    written: Answer
    meant: Answer  # the key or the mistake that it matched, before the student's rounding
    is_wrong: bool = False
    is_whole: bool = True  # False for a sequence that stops short, or a count of 2.5


def grade_problem(problem: Problem, typed: Sequence[str]) -> list[Verdict]:
    """A verdict for each typed answer. `typed` follows the parts, and may stop short of the end."""
    verdicts: list[Verdict] = []
    earlier: list[_Earlier] = []
    for part, text in zip(problem.parts, typed, strict=False):
        try:
            entry = part.answer.read(text, [_words(option) for option in part.options])
        except Unreadable as error:
            verdicts.append(_excused(text) if part.is_void else _unread(text, error))
            earlier.append(_Earlier(part.answer, part.answer))
        else:
            verdict, meant = _mark(part, text, entry, [earlier[at] for at in problem.sources(part)])
            verdicts.append(verdict)
            is_whole = part.answer.is_like(entry.answer)
            earlier.append(_Earlier(entry.answer, meant, verdict.status != "correct", is_whole))
    return [replace(verdict, worth=problem.part_worth) for verdict in verdicts]


def total_earned(verdicts: Iterable[Iterable[Verdict]]) -> Fraction:
    """A paper's score, from its verdicts by problem."""
    return sum((verdict.earned for problem in verdicts for verdict in problem), _NONE)


def total_worth(verdicts: Iterable[Iterable[Verdict]]) -> Fraction:
    """What a paper is out of."""
    return sum((verdict.worth for problem in verdicts for verdict in problem), _NONE)


def _unread(text: str, error: Unreadable) -> Verdict:
    status: Status = "unreadable" if text.strip() else "blank"
    why = f"This could not be read. {error}" if text.strip() else "No answer was given."
    return Verdict(typed=text, read_as=None, status=status, feedback=as_paragraph(why), score=_NONE)


def _excused(text: str) -> Verdict:
    """Whoever could not find their answer among the options may well have chosen none."""
    status: Status = "correct" if text.strip() else "blank"
    why = as_paragraph("No option was right.")
    return Verdict(typed=text, read_as=None, status=status, feedback=why, score=_FULL)


def _words(option: Option) -> str:
    """An option's text, if it is only words and numerals."""
    pieces = option.content if isinstance(option, Paragraph) else ()
    texts = [piece if isinstance(piece, str) else getattr(piece, "text", "") for piece in pieces]
    return "".join(texts) if all(texts) else ""


def _mark(part: Part, text: str, entry: Entry, used: Sequence[_Earlier]) -> tuple[Verdict, Answer]:
    """The verdict, and the exact answer that the entry stands for."""

    def verdict(status: Status, score: Fraction, why: Text, code: str | None = None) -> Verdict:
        return Verdict(
            typed=text,
            read_as=entry.text,
            status=status,
            mistake=code,
            feedback=as_paragraph(why),
            score=score,
        )

    def first_right(answers: Iterator[Answer]) -> Answer | None:
        return next((each for each in answers if min(each.fits(entry, key)) == Fit.RIGHT), None)

    keys = [(key.fits(entry, key), key) for key in (part.answer, *part.also)]
    fits, key = max(keys, key=lambda pair: (min(pair[0]), sum(pair[0])))
    if min(fits) == Fit.RIGHT:
        return verdict("correct", _FULL, "Correct."), key

    credit = Fraction(sum(fits), Fit.RIGHT * len(fits)) if key.stepwise else _NONE
    # A wrong earlier answer is a likelier cause than a new slip with the same value.
    after_wrong = any(each.is_wrong for each in used)
    if after_wrong and (followed := first_right(_followed(part.follow, used))):
        return verdict("follow-through", max(credit, _HALF), _FOLLOWS), followed

    mistake = _diagnosis(part, entry, key, Fit.RIGHT)
    if not mistake and min(fits) == Fit.ROUGH:
        why = f"This is rounded too far. Give it {key.finest.instruction}."
        return verdict("imprecise", max(credit, _HALF), why), key
    if not mistake and key.in_figures and (followed := first_right(_followed(part.follow, used))):
        return verdict("imprecise", max(credit, _HALF), _CARRIED), followed

    mistake = mistake or _diagnosis(part, entry, key, Fit.ROUGH)
    where = _first_wrong_step(entry, key, fits) if key.stepwise else ""
    if mistake:
        told = Paragraph((*mistake.feedback.content, f" {where}")) if where else mistake.feedback
        return verdict("wrong", credit, told, mistake.code), mistake.answer
    return verdict("wrong", credit, where or _off_scale(entry, key) or _UNEXPLAINED), entry.answer


def _off_scale(entry: Entry, key: Answer) -> str:
    """Why a proportion for a percentage is wrong, or a percentage with no sign for a proportion."""
    if not isinstance(key, Number) or entry.readings[0].percent:
        return ""
    (typed,) = entry.readings
    if key.percent and key.fit(typed.face, key):
        return "This is the proportion. Multiply it by 100 for the percentage."
    if abs(float(key)) <= 1 and (points := key.scaled(100)).fit(typed, points):
        return "This is 100 times the answer. If you mean a percentage, type its % sign."
    return ""


def _diagnosis(part: Part, entry: Entry, key: Answer, least: Fit) -> Mistake | None:
    """The one mistake that fits. A rough answer that fits two names neither."""
    found = [each for each in part.mistakes if min(each.answer.fits(entry, key)) >= least]
    return found[0] if len(found) == 1 or (found and least == Fit.RIGHT) else None


def _followed(follow: Follow | None, used: Sequence[_Earlier]) -> Iterator[Answer]:
    """Where the earlier answers lead, carried forward exactly, as written or as rounded."""
    if follow is None or not used or not all(each.is_whole for each in used):
        return
    routes = (
        tuple(each.written if each.is_wrong else each.meant for each in used),
        tuple(each.meant for each in used),
        tuple(each.written for each in used),
        tuple(each.meant.rounded() for each in used),
    )
    for answers in dict.fromkeys(routes):
        # A wrong answer can be anything, such as a negative square or a count of zero.
        with suppress(ArithmeticError, LookupError, ValueError):
            answer = follow.answer(*answers)
            if answer is not None and all(is_real(number.value) for number in answer.numbers):
                yield answer


def _first_wrong_step(entry: Entry, key: Answer, fits: list[Fit]) -> str:
    typed, wanted = [reading.text for reading in entry.readings] or entry.answer.steps, key.steps
    step = fits.index(min(fits))
    if step >= len(typed):
        fault = f"Step {step + 1} is missing: it is {wanted[step]}."
    elif step >= len(wanted):
        fault = f"Step {step + 1} is one too many."
    else:
        fault = f"The first wrong step is step {step + 1}: it is {wanted[step]}, not {typed[step]}."
    return f"{fault} You have {fits.count(Fit.RIGHT)} of {counted(len(wanted), 'step')} right."
