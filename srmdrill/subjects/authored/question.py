"""What an author writes, as a set stores it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from srmdrill import kit, limits
from srmdrill.errors import InputError
from srmdrill.subjects.authored.sources import ValueSource

Kind: TypeAlias = Literal[
    "number", "count", "point", "interval", "direction", "partition", "choice"
]
Texts: TypeAlias = str | tuple[str, ...]


class Anticipated(kit.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    answer: Texts = ""
    feedback: str = ""
    code: str = "anticipated"
    let: dict[str, Texts] = {}  # noqa: RUF012  # in place of `answer`, what the slip replaces


class Task(kit.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One part of a question."""

    question: str
    kind: Kind = "number"
    answer: Texts = ""
    options: tuple[str, ...] = ()
    mistakes: tuple[Anticipated, ...] = ()
    figures: int = 3
    between: tuple[str, ...] = ()  # where its answer can lie
    hint: str = ""
    times_100: bool | None = None  # whether a proportion is to be made a percentage

    def check(self) -> None:
        kit.require(self.question.strip(), "question", "is empty")
        kit.require(self.answer, "answer", "is missing")
        kit.require(2 <= self.figures <= 8, "figures", "must be from 2 to 8")
        kit.require(len(self.between) in (0, 2), "between", "must be two ends, such as [0, 1]")
        if self.options:
            kit.require(self.kind == "choice", "options", 'need kind = "choice"')
            most = len(kit.LETTERS)
            is_sound = 2 <= len(set(self.options)) == len(self.options) <= most
            kit.require(is_sound, "options", f"must be 2 to {most} different texts")

    def check_letters(self) -> None:
        """For a bank. A set that already holds such a question keeps the reading that it had."""
        letters = list(kit.LETTERS[: len(self.options)])
        named = [("answer", self.answer), *(("mistakes", slip.answer) for slip in self.mistakes)]
        for field, text in named:
            word = str(text).strip().upper()
            if word not in letters:
                continue
            worded = [option.strip().upper() for option in self.options]
            if word in worded and worded[letters.index(word)] != word:
                raise InputError(
                    f"`{field}` is ambiguous: {text!r} is the letter of one option and the text of "
                    f'another. Write "option {word}" for the first, or '
                    f'"option {letters[worded.index(word)]}" for the second.'
                )


class OwnQuestion(kit.Given, frozen=True, kw_only=True):
    """`drawn` is one student's. All the rest describes the question, and is the class's."""

    question: str
    kind: Kind = "number"
    answer: Texts = ""
    title: str = "Question"
    options: tuple[str, ...] = ()
    solution: str = ""
    mistakes: tuple[Anticipated, ...] = ()
    markup: bool = False  # true of a format 2 bank's, which alone has what follows
    id: str = ""
    figures: int = 3
    between: tuple[str, ...] = ()
    hint: str = ""
    times_100: bool | None = None
    part: tuple[Task, ...] = ()
    draw: dict[str, ValueSource] = {}  # noqa: RUF012
    let: dict[str, Texts] = {}  # noqa: RUF012
    require: tuple[str, ...] = ()
    symbols: dict[str, str] = {}  # noqa: RUF012
    cancels: bool = False  # few draws or none have a band that holds all careful work
    drawn: dict[str, Texts] = {}  # noqa: RUF012

    def __post_init__(self) -> None:
        slips = len(self.mistakes) + sum(len(task.mistakes) for task in self.part)
        for field, count, most in (
            ("let", len(self.draw) + len(self.let), limits.QUESTION_NAMES),
            ("require", len(self.require), limits.QUESTION_NAMES),
            ("part", len(self.part), limits.QUESTION_PARTS),
            ("mistakes", slips * self.has_formulas, limits.QUESTION_MISTAKES),
        ):
            kit.require(count <= most, field, f"takes the question past its limit of {most}")
        for field in Task.__struct_fields__ if self.part else ():
            is_unused = getattr(self, field) == getattr(Task(""), field)
            is_shared = field in ("question", "mistakes")
            kit.require(is_shared or is_unused, field, "belongs in a [[problem.part]]")
        for place, task in self.tasks.items():
            with located(place):
                task.check()

    @property
    def has_formulas(self) -> bool:
        """If not, each answer is a key, read as a student's answer would be."""
        return bool(self.draw or self.let)

    @property
    def tasks(self) -> dict[str, Task]:
        """By their places in a message. A question with no parts is its own."""
        if self.part:
            return {f"part {number}": task for number, task in enumerate(self.part, 1)}
        return {"": Task(*(getattr(self, field) for field in Task.__struct_fields__))}


def each_text(texts: Texts) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else texts


def at(place: str, message: str) -> str:
    return f"{place}: {message}" if place else message


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where in the entry a refusal or a formula with no value comes from."""
    try:
        yield
    except kit.Undefined as error:
        raise NoValue(f"{place} has no value. {error}") from error
    except InputError as error:
        raise type(error)(at(place, str(error))) from error


class NoValue(InputError):
    """These drawn values make no problem, though others might."""
