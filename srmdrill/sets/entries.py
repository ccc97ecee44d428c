"""One entry of a bank: what fills its places on the sheet, how many, and for what points."""

from decimal import Decimal
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.errors import InputError, require
from srmdrill.problems.grading import grade_problem
from srmdrill.problems.problem import Difficulty, Family, Problem, Style
from srmdrill.sets import own_questions
from srmdrill.sets.generator import Slot
from srmdrill.sets.holding import holding, reachable
from srmdrill.sets.issued import check_points, pose_given, read_fields, read_given, stored
from srmdrill.sets.written import as_givens, as_listed, as_text, check_fields, converted
from srmdrill.subjects import catalogue
from srmdrill.subjects.authored.question import located
from srmdrill.subjects.concepts.bank import Statement


class Usual(Struct, frozen=True):
    """What the command asks of the entries that do not say."""

    difficulty: Difficulty = "exam"
    style: Style = "open"
    syllabus: bool | None = None  # by default only a `topic` keeps to it


class BankEntry(Struct, frozen=True):
    """`count` places, which are spread over the choices."""

    choices: tuple[Slot, ...]
    count: int = 1


class _Placing(Struct):
    """What any [[problem]] may have."""

    count: int = 1
    points: Decimal | None = None
    style: Style | None = None
    difficulty: Difficulty | None = None

    def __post_init__(self) -> None:
        require(self.count >= 1, "count", "must be 1 or more")
        check_points(self.points)

    def entry(self, choices: list[Slot], usual: Usual) -> BankEntry:
        if self.count > 1 and choices[0].given is not None:
            raise InputError(f"`count` would print one problem {self.count} times. Leave it out")
        style = self.style or usual.style
        laid = (
            replace(
                each,
                style=style,
                points=self.points,
                syllabus=each.syllabus or bool(usual.syllabus),
            )
            for each in choices
        )
        return BankEntry(tuple(laid), self.count)


class _Source(Struct, forbid_unknown_fields=True):
    family: str | None = None
    topic: list[str] | str | None = None
    fix: dict[str, Any] = {}
    given: dict[str, Any] | None = None  # without it, the problem is drawn fresh
    expect: list[str] | str | None = None

    def __post_init__(self) -> None:
        if self.given is None and self.expect is not None:
            raise InputError("`given` is missing")
        if self.family is None and (self.fix or self.given is not None):
            field = "fix" if self.fix else "given"
            raise InputError(f"`{field}` is for one family. Name a `family` in place of `topic`")
        if self.given is not None and (self.fix or self.topic):
            field = "fix" if self.fix else "topic"
            raise InputError(f"`given` is a whole problem, so it takes no `{field}`. Keep one")
        require(self.topic != [], "topic", "is empty")

    @property
    def topics(self) -> list[str]:
        return [self.topic] if isinstance(self.topic, str) else self.topic or []


def problem(entry: dict[str, Any], usual: Usual, markup: bool) -> BankEntry:
    known = (*_Source.__struct_fields__, *_Placing.__struct_fields__, *own_questions.field_names())
    check_fields(entry, known)
    layout = converted(as_listed(entry, _Placing), _Placing)
    fields = _without(entry, *_Placing.__struct_fields__)
    difficulty = layout.difficulty or usual.difficulty
    if "family" not in fields and "topic" not in fields:
        require("fix" not in fields, "fix", "holds a family's givens. Name a `family`")
        own = own_questions.read_entry(fields, markup)
        return layout.entry([own if own.given else replace(own, difficulty=difficulty)], usual)
    require("question" not in fields, "question", "is your own, so leave out `family` and `topic`")
    source = converted(_without(fields, "id") | {"expect": as_text(fields.get("expect"))}, _Source)
    if source.family is None:
        return layout.entry(_of_topics(source.topics, difficulty, usual), usual)
    with located("`family`"):
        family = catalogue.family(source.family)
    if source.given is not None:
        return layout.entry([_fixed(family, source.given, source.expect, markup)], usual)
    require(family.name != catalogue.AUTHORED, "given", "is missing")
    slot = Slot(family=family, difficulty=difficulty)
    if source.topics:
        slot = _on_topics(slot, source.topics)
    if source.fix:
        with located("in `fix`"):
            slot = _held(slot, source.fix, may_move=layout.difficulty is None)
    return layout.entry([slot], usual)


def own_statement(entry: dict[str, Any], usual: Usual, markup: bool) -> BankEntry:
    check_fields(_without(entry, *Statement.__struct_fields__), ("text", "true", "why", "points"))
    layout = converted({"points": entry.get("points")}, _Placing)
    fields = {"markup": markup} | _without(entry, "points") | {"id": as_text(entry.get("id", ""))}
    (slot,) = statement(converted(fields, Statement), usual).choices
    _check_markup(slot.family.pose(slot.given))
    return layout.entry([slot], usual)


def statement(entry: Statement, usual: Usual) -> BankEntry:
    family, given = catalogue.statement_problem(entry)
    return _Placing().entry([Slot(family=family, given=given)], usual)


def _without(entry: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in entry.items() if name not in names}


def _check_markup(problem: Problem) -> None:
    """Markup that cannot be read is refused now, and not when the key is printed."""
    list(problem.working())


def _of_topics(topics: list[str], difficulty: Difficulty, usual: Usual) -> list[Slot]:
    """The families that --topic would draw from."""
    with located("`topic`"):
        every = catalogue.select((), topics)
    within = [] if usual.syllabus is False else [each for each in every if each.in_syllabus]
    subjects = tuple(catalogue.concept_subjects((), topics))
    return [
        Slot(
            family=each,
            difficulty=difficulty,
            syllabus=bool(within),
            subjects=subjects * catalogue.is_conceptual(each.name),
        )
        for each in within or every
    ]


def _on_topics(slot: Slot, topics: list[str]) -> Slot:
    name = slot.family.name
    if not catalogue.is_conceptual(name):
        raise InputError(f"{name} has a topic of its own. Keep either `family` or `topic`")
    with located("`topic`"):
        subjects = tuple(catalogue.concept_subjects([name], topics))
    return replace(slot, family=catalogue.conceptual_family(name, subjects), subjects=subjects)


def _held(slot: Slot, written: dict[str, Any], may_move: bool) -> Slot:
    family = slot.family
    fix = stored(read_fields(family.name, as_givens(written, family.given)))
    difficulty, drawn = reachable(family, fix, slot.difficulty, may_move)
    if not any(map(family.within_syllabus, drawn)):
        family = replace(family, in_syllabus=False)
    return replace(slot, family=holding(family, fix), difficulty=difficulty, fix=fix)


def _fixed(
    family: Family[Any], fields: dict[str, Any], expect: list[str] | str | None, markup: bool
) -> Slot:
    with located("in `given`"):
        slot = _given(family, fields, markup)
    if expect is not None:
        _check_expected(family.pose(slot.given), [expect] if isinstance(expect, str) else expect)
    return slot


def _given(family: Family[Any], fields: dict[str, Any], markup: bool) -> Slot:
    if family.name == catalogue.AUTHORED:
        require("draw" not in fields, "draw", "goes in an entry with no `family` or `given`")
        return own_questions.read_entry(fields, markup)
    written = as_givens(fields, family.given)
    given = read_given(family.name, _marked_up(written, family.name) if markup else written)
    problem = pose_given(family.name, given)
    if markup:
        _check_markup(problem)
    return Slot(family=family, given=given)


def _check_expected(problem: Problem, expected: list[str]) -> None:
    if len(expected) != len(problem.parts):
        raise InputError(f"`expect` needs {len(problem.parts)} answers, one for each part")
    for part, verdict in zip(problem.parts, grade_problem(problem, expected), strict=True):
        if verdict.status != "correct":
            raise InputError(
                f"`expect` has {verdict.typed!r}, but the solver's answer is {part.answer.text}"
            )


def _marked_up(given: dict[str, Any], family: str) -> dict[str, Any]:
    if not (catalogue.is_conceptual(family) and isinstance(given.get("statements"), list)):
        return given
    written = given["statements"]
    marked = [{"markup": True} | each if isinstance(each, dict) else each for each in written]
    return given | {"statements": marked}
