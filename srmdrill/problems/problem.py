"""What a family of problems makes, and what everything else reads."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, islice
from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from srmdrill.answers import Answer, Number
from srmdrill.document import Block, Heading, Paragraph
from srmdrill.document.figures import Figure
from srmdrill.errors import InputError
from srmdrill.limits import GIVEN_VALUES
from srmdrill.numbers.chance import Chance, to_places
from srmdrill.numbers.exact import Real
from srmdrill.problems.formulas.terms import Term, Undefined
from srmdrill.problems.possible import Possible

Difficulty: TypeAlias = Literal["easy", "exam", "hard"]
Style: TypeAlias = Literal["open", "choice", "ranges"]
Option: TypeAlias = Paragraph | Figure
Text: TypeAlias = str | Paragraph  # a string is plain text; `prose` reads markup


class Asked(Struct, frozen=True):
    """The ids of the parts that a problem asks."""

    ids: frozenset[str]
    is_exam: bool = False  # one question with options, whose stem does not teach

    def __contains__(self, id: str) -> bool:
        return id in self.ids


T = TypeVar("T")
# A function is called only when its result is shown, and can leave out what no asked part needs.
Tailored: TypeAlias = Sequence[T] | Callable[[Asked], Iterable[T]]


def as_paragraph(text: Text) -> Paragraph:
    return Paragraph((text,) if text else ()) if isinstance(text, str) else text


class Mistake(Struct, frozen=True):
    """The answer that one named slip gives, and the diagnosis in this problem's numbers."""

    code: str
    answer: Answer
    why: Text

    @property
    def feedback(self) -> Paragraph:
        return as_paragraph(self.why)


def number_mistake(code: str, value: Real | Number, why: Text) -> Mistake:
    """A wrong number, whose feedback opens with it: "17" + "is the squared distance."."""
    number = value if isinstance(value, Number) else Number(value)
    return Mistake(code, number, Paragraph((f"{number.decimal} ", *as_paragraph(why).content)))


class Follow(Struct, frozen=True):
    """How a part's answer follows from earlier parts, for follow-through marks.

    `answer` gets the student's answers to the parts whose ids it `uses`, each of that part's
    kind, and returns None when they lead nowhere.
    """

    uses: tuple[str, ...]
    answer: Callable[..., Answer | None]


class Proposition(Struct, frozen=True):
    """A statement that a part's options take sides on."""

    text: Paragraph
    true: bool
    misjudged_by: frozenset[int] = frozenset()  # the options that get it wrong
    unjudged_by: frozenset[int] = frozenset()  # wrong options that do not show what was thought
    kind: str = ""  # what its wordings share, where each student has their own numbers
    topic: str = ""


class Part(Struct, frozen=True, kw_only=True):
    id: str  # its name within the family. Sets store it, so it never changes
    prompt: Paragraph
    answer: Answer
    mistakes: Sequence[Mistake] = ()
    also: tuple[Answer, ...] = ()  # other answers that a tie allows
    options: tuple[Option, ...] = ()  # with a Choice answer
    follow: Follow | None = None
    possible: Possible | None = None  # what can be offered as an option
    terms: tuple[Term, ...] = ()  # the formulas that its answer comes from
    propositions: tuple[Proposition, ...] = ()  # for a concept question
    is_void: bool = False  # its key is in none of its options, so everyone earns the mark
    since: int = 1  # the family's revision that added it, since format 1 sets name no parts


class _Deferred(Sequence[Mistake]):
    """Mistakes worked out when first needed, as they never are for a right answer."""

    def __init__(self, find: Callable[[], Iterable[Mistake]], keys: Sequence[Answer]) -> None:
        self._first: list[Mistake] = []
        self._rest = _unlike(keys, find)

    def __bool__(self) -> bool:
        """A draw needs only to know that there is one."""
        self._first = self._first or list(islice(self._rest, 1))
        return bool(self._first)

    @cached_property
    def _found(self) -> tuple[Mistake, ...]:
        return _grouped(chain(self._first, self._rest)) if self else ()

    def __len__(self) -> int:
        return len(self._found)

    def __getitem__(self, at: Any) -> Any:
        return self._found[at]


def part(
    id: str,
    prompt: Text,
    answer: Answer,
    *,
    mistakes: Iterable[Mistake] | Callable[[], Iterable[Mistake]] = (),
    also: Iterable[Answer] = (),
    options: Iterable[Option | str] = (),
    follow: Follow | None = None,
    possible: Possible | None = None,
    terms: Iterable[Term] = (),
    propositions: Iterable[Proposition] = (),
) -> Part:
    others = tuple(dict.fromkeys(other for other in also if other != answer))
    keys = (answer, *others)
    slips = (
        _Deferred(mistakes, keys)
        if callable(mistakes)
        else _grouped(_unlike(keys, lambda: mistakes))
    )
    return Part(
        id=id,
        prompt=as_paragraph(prompt),
        answer=answer,
        mistakes=slips,
        also=others,
        options=tuple(as_paragraph(each) if isinstance(each, str) else each for each in options),
        follow=follow,
        possible=possible,
        terms=tuple(terms),
        propositions=tuple(propositions),
    )


def _unlike(keys: Sequence[Answer], find: Callable[[], Iterable[Mistake]]) -> Iterator[Mistake]:
    """Without those that could be taken for a key."""
    for mistake in find():
        if not any(key.clashes(mistake.answer) for key in keys):
            yield mistake


def _grouped(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    """Slips with one answer share their feedback."""
    groups: list[dict[str, Mistake]] = []
    for mistake in mistakes:
        for group in groups:
            if next(iter(group.values())).answer.clashes(mistake.answer):
                group.setdefault(mistake.code, mistake)
                break
        else:
            groups.append({mistake.code: mistake})
    return tuple(_either(*group.values()) for group in groups)


def _either(first: Mistake, *others: Mistake) -> Mistake:
    if not others:
        return first
    where = "here" if all(each.answer == first.answer for each in others) else "to about this value"
    content = [f"More than one slip leads {where}. ", *first.feedback.content]
    for other in others:
        content += [" Or: ", *other.feedback.content]
    return replace(first, why=Paragraph(tuple(content)))


class Step(Struct, frozen=True):
    """One step of the working. Its title and method serve as a hint, so they hold no answer."""

    title: str
    method: Paragraph
    work: tuple[Block, ...] = ()
    gives_answer: bool = False  # the work states something that a part asks for


def step(title: str, method: Text, *work: Block, gives_answer: bool = False) -> Step:
    return Step(title, as_paragraph(method), work, gives_answer)


def steps_blocks(steps: Iterable[Step]) -> Iterator[Block]:
    for number, each in enumerate(steps, 1):
        yield Heading(f"Step {number}. {each.title}", level=2)
        if each.method.content:
            yield each.method
        yield from each.work


class Problem(Struct, frozen=True, kw_only=True, dict=True):
    title: str
    stem: Tailored[Block]
    parts: tuple[Part, ...]
    steps: Tailored[Step]
    # The one question asked with options A to E, when that is not the last part.
    exam: Part | None = None
    # False for ties, close calls and draws that miss the lesson. Fixed problems may be unfair.
    fair: bool = True
    is_exam: bool = False  # set by the A-to-E styles
    points: Fraction | None = None  # set by a bank

    @property
    def worth(self) -> Fraction:
        """Its points: one for each part, unless a bank has set them."""
        return Fraction(len(self.parts)) if self.points is None else self.points

    @property
    def part_worth(self) -> Fraction:
        """The points of each part. They share the problem's equally, and exactly."""
        return self.worth / len(self.parts)

    @property
    def exam_part(self) -> Part:
        return self.exam or self.parts[-1]

    @property
    def asked(self) -> Asked:
        return Asked(frozenset(part.id for part in self.parts), self.is_exam)

    @cached_property
    def question(self) -> tuple[Block, ...]:
        """Built when first shown, and then shared by the sheet and the key."""
        return tuple(tailored(self.stem, self.asked))

    def working(self) -> Iterable[Step]:
        return tailored(self.steps, self.asked)

    def sources(self, part: Part) -> list[int]:
        """The positions of the earlier parts on which this one builds."""
        ids = [each.id for each in self.parts]
        return [ids.index(use) for use in part.follow.uses] if part.follow else []


def tailored(items: Tailored[T], asked: Asked) -> Iterable[T]:
    return items(asked) if callable(items) else items


class Given(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """What fixes one problem. Sets and banks store it, so its fields are a file format."""


Data: TypeAlias = Annotated[tuple[Fraction, ...], Meta(min_length=1, max_length=GIVEN_VALUES)]
Forms: TypeAlias = Mapping[Difficulty, Sequence[T]]  # what `Chance.form` chooses among


def data(values: Iterable[float | Fraction], places: int = 0) -> tuple[Fraction, ...]:
    """Drawn values as a Given holds them: rounded, and then exact."""
    return tuple([to_places(value, places) for value in values])


G = TypeVar("G", bound=Given)


class Family(Struct, Generic[G], frozen=True, kw_only=True):
    name: str
    summary: str
    given: type[G]
    draw: Callable[[Chance, Difficulty], G | None]  # None asks for another try
    pose: Callable[[G], Problem]
    # Each code in plain words, such as "forgot the factor of 2". A second sentence is dropped.
    mistakes: Mapping[str, str]
    titled: bool = False  # some of its terms have a title, so the formula sheet must pose it
    # Titles and markup for the formula sheet, beside those of its terms.
    formulas: Mapping[str, str] = {}
    revision: int = 1  # it goes up by one whenever a released problem's key changes
    # Whether a problem stays within the syllabus of Exam SRM.
    in_syllabus: Callable[[G], bool] | bool = True
    # What a set should not hold twice, where that is less than the whole problem.
    contents: Callable[[G], Iterable[str]] | None = None

    def __post_init__(self) -> None:
        summaries = {code: text.partition(". ")[0] for code, text in self.mistakes.items()}
        force_setattr(
            self, "mistakes", {code: text.rstrip(".") for code, text in summaries.items()}
        )

    def try_draw(self, chance: Chance, difficulty: Difficulty) -> G | None:
        """Numbers that the Given would refuse from an author are just a draw to do again."""
        try:
            return self.draw(chance, difficulty)
        except (InputError, Undefined):
            return None

    def try_pose(self, drawn: G) -> Problem | None:
        try:
            return self.pose(drawn)
        except (InputError, Undefined):
            return None

    def within_syllabus(self, given: G | None) -> bool:
        """Whether this problem is, or with None, whether some of the family's are."""
        if given is not None and callable(self.in_syllabus):
            return self.in_syllabus(given)
        return bool(self.in_syllabus)


def part_letter(index: int) -> str:
    return chr(ord("a") + index)


def part_ids(number: int, problem: Problem) -> list[str]:
    """1a, 1b, …, or the number alone for a problem with one part."""
    if len(problem.parts) == 1:
        return [str(number)]
    return [f"{number}{part_letter(index)}" for index in range(len(problem.parts))]
