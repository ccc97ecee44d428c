"""Drawing fair problems."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import product
from typing import Any, Protocol, TypeVar, runtime_checkable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from srmdrill.errors import InputError
from srmdrill.numbers.chance import Chance
from srmdrill.problems.options import OPTIONS, draw_options, style_for
from srmdrill.problems.problem import Difficulty, Family, Given, Problem, Style
from srmdrill.sets.issued import Issued, Posed, stored

T = TypeVar("T")

TRIES = 5_000
# After this many draws that repeat earlier ones, the fresh ones are taken to have run out.
_REPEATS = 400
_HELD_REPEATS = 25  # each takes many draws
_FORMS_FOR_A_MISTAKE = 30
_MISFITS = 100  # problems whose options leave no room at a letter, before another is tried
_OWN_MISFITS = 15
_WORDING = ("setting", "features")


class NoFairDraw(RuntimeError):
    """A fault in a family, unless a bank has asked for what cannot be drawn."""


class Slot(Struct, frozen=True, kw_only=True):
    """One place on a sheet, and what is to fill it."""

    family: Family[Any]
    difficulty: Difficulty = "exam"
    style: Style = "open"
    syllabus: bool = False  # keep within it, unless the whole family is beyond it
    subjects: tuple[str, ...] = ()  # those that a conceptual family has been narrowed to
    given: Given | None = None  # fixed by a bank, in place of a draw
    recipe: dict[str, Any] | None = (
        None  # an author's random question as JSON, which `family` draws
    )
    fix: dict[str, Any] = {}  # the givens that `family` has been set to hold
    points: Decimal | None = None
    mistake: str | None = None  # prefer a problem in which this mistake would show


@runtime_checkable
class _Dealt(Protocol):
    """Givens dealt from a bank. Redrawing until all were fresh would be slow, and bias the key."""

    def redealt(self, chance: Chance, used: set[str], syllabus: bool) -> Given: ...


def spread(chance: Chance, items: Sequence[T], count: int) -> list[T]:
    """`count` of them in the order given: whole rounds, and then a random few."""
    rounds, rest = divmod(count, len(items))
    few = sorted(chance.sample(range(len(items)), rest))
    return [*list(items) * rounds, *(items[index] for index in few)]


def issue_all(slots: Iterable[Slot], seed: int | str, student: str = "") -> Iterator[Posed]:
    """A problem for each slot. Students who share a seed get the same forms with other numbers."""
    used: set[str] = set()
    for number, slot in enumerate(slots, 1):
        yield issue(slot, Chance(seed, number, student), used, form=(seed, number))


def issue(slot: Slot, chance: Chance, used: set[str], form: Sequence[int | str]) -> Posed:
    """A fair problem that is not in `used`, which gains it. `form` names its `Chance.form`s.

    Problems of a kind that has run out leave `used`, which starts their next cycle.
    """
    if slot.given is None:
        posed = _issue_drawn(slot, chance, used, form)
    else:
        posed = _issue_fixed(slot, slot.given, chance)
    return Posed(posed.issued.tagged(form), posed.problem)


def _issue_drawn(slot: Slot, chance: Chance, used: set[str], form: Sequence[int | str]) -> Posed:
    family = slot.family
    # The letter is drawn before the problem, so that no letter is likelier than another.
    letter = chance.integer(0, OPTIONS - 1)
    forms_refused = misfits = 0
    repeats: list[set[str]] = []
    for _ in range(TRIES):
        chance.hold_form(*form, forms_refused)
        given = family.try_draw(chance, slot.difficulty)
        if given is None:
            continue
        if family.contents and isinstance(given, _Dealt):
            given = given.redealt(chance, used, slot.syllabus)
        if slot.syllabus and family.in_syllabus and not family.within_syllabus(given):
            forms_refused += 1
            continue
        fields = stored(given)
        contents = set(family.contents(given)) if family.contents else {without_wording(fields)}
        if not used.isdisjoint(contents):
            repeats.append(contents)
            if len(repeats) % (_HELD_REPEATS if slot.fix or slot.recipe else _REPEATS) == 0:
                used.difference_update(*repeats)
            continue
        problem = family.try_pose(given)
        if problem is None or not is_fair(problem):
            continue
        # An author's key may have too few likes for five options, as 3/8 has between 0 and 1.
        tried = misfits if slot.recipe else 0
        if tried == 2 * _OWN_MISFITS:
            return _issue_fixed(slot, given, chance)
        posed = _styled(slot, fields, problem, chance, letter, any_form=tried >= _OWN_MISFITS)
        # An author need not foresee any mistake.
        if posed is None or not (slot.recipe or _has_mistake(posed.problem)):
            if (misfits := misfits + 1) % _MISFITS == 0:
                letter = chance.integer(0, OPTIONS - 1)
            continue
        is_missed = slot.mistake and slot.mistake not in _codes(posed.problem)
        if is_missed and forms_refused < _FORMS_FOR_A_MISTAKE:
            forms_refused += 1
            continue
        used |= contents
        return posed
    raise NoFairDraw(f"no fair {slot.difficulty} {family.name} problem in {TRIES} draws")


def _issue_fixed(slot: Slot, given: Given, chance: Chance) -> Posed:
    """At the first letter that leaves room for a named mistake, or else the first that fits."""
    problem, fields = slot.family.pose(given), stored(given)
    # It cannot be redrawn, so wrong options give up the key's form, and then being possible.
    unbounded = replace(problem, exam=replace(problem.exam_part, possible=None))
    for each, any_form in product((problem, unbounded), (False, True)):
        fitting = None
        for letter in chance.shuffled(range(OPTIONS)):
            posed = _styled(slot, fields, each, chance, letter, any_form)
            if posed and _has_mistake(posed.problem):
                return posed
            fitting = fitting or posed
        if fitting:
            return fitting
    raise InputError(f"{problem.title!r} has too few possible answers for five options.")


def _styled(
    slot: Slot,
    fields: dict[str, Any],
    problem: Problem,
    chance: Chance,
    letter: int,
    any_form: bool = False,
) -> Posed | None:
    style = style_for(problem, slot.style)
    if style == "open" and slot.mistake and _only_in_exam_part(slot.mistake, problem):
        style = "choice"
    options = draw_options(problem.exam_part, style, chance, letter, any_form=any_form)
    if options is None:
        return None
    difficulty = slot.difficulty if slot.given is None else None
    issued = Issued(
        family=slot.family.name,
        difficulty=difficulty,
        given=fields,
        style=style,
        options=options,
        points=slot.points,
    )
    return issued.keyed(problem)


def is_fair(problem: Problem) -> bool:
    return problem.fair and not any(part.also for part in (*problem.parts, problem.exam_part))


def _has_mistake(problem: Problem) -> bool:
    return any(part.mistakes for part in problem.parts)


def _codes(problem: Problem) -> set[str]:
    return {mistake.code for part in problem.parts for mistake in part.mistakes}


def _only_in_exam_part(code: str, problem: Problem) -> bool:
    return code in {mistake.code for mistake in problem.exam_part.mistakes} - _codes(problem)


def without_wording(fields: dict[str, Any]) -> str:
    """The same for stored givens as for fresh ones."""
    facts = [value for name, value in fields.items() if name not in _WORDING]
    return msgspec.json.encode(facts).decode()
