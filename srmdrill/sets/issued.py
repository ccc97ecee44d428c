"""A problem as it was issued: what a set or a history stores, and how it is posed again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from hashlib import sha256
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from srmdrill import limits
from srmdrill.document import listed
from srmdrill.errors import InputError, Unreadable
from srmdrill.problems.options import with_options
from srmdrill.problems.problem import Difficulty, Given, Problem, Style
from srmdrill.sets import stored_keys
from srmdrill.sets.stored_keys import Cause, Correction, Key
from srmdrill.subjects.catalogue import family, restated

_RATIONAL = re.compile(r"-?\d{1,12}(\.\d{1,12}|/[1-9]\d{0,11})?", re.ASCII)


class Version(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a problem was before its instructor put it right."""

    given: dict[str, Any]
    points: Decimal | None = None
    dropped: bool = False

    def __post_init__(self) -> None:
        check_points(self.points)


class Issued(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    family: str
    difficulty: Difficulty | None = None  # None for a bank's fixed problem
    given: dict[str, Any]
    style: Style = "open"
    options: tuple[str, ...] = ()  # as printed, in order; for `ranges`, the four edges
    # Format 1 has none of these three.
    revision: Annotated[int, Meta(ge=1)] = 1
    parts: tuple[Key, ...] = ()
    tag: str = ""
    points: Decimal | None = None  # where a bank has set them
    dropped: bool = False  # it counts for nobody
    earlier: tuple[Version, ...] = ()  # the first is what was printed

    def __post_init__(self) -> None:
        check_points(self.points)

    @property
    def name(self) -> bytes:
        """What tells this problem from others. No correction of its key changes it."""
        facts = self.tag or replace(self._as_of(0), revision=1, parts=())
        return msgspec.json.encode(facts, order="sorted")

    def tagged(self, secret: object) -> "Issued":
        """Givens can hold an answer, which a student could search for in a plain hash of them."""
        return replace(self, tag=sha256(ascii(secret).encode() + self.name).hexdigest()[:16])

    def keyed(self, problem: Problem) -> "Posed":
        """With today's keys to the problem, which is as its family posed it."""
        offered = self._pointed(with_options(problem, self.style, self.options))
        parts = stored_keys.keys_of(problem, self.style, offered)
        return Posed(replace(self, revision=family(self.family).revision, parts=parts), offered)

    def pose(self) -> "Posed":
        """The parts that were issued, with today's keys."""
        posed = self._today()
        if not self.earlier:
            return posed
        first = self._as_of(0)._today()
        last = self._as_of(-1)._today() if self.earlier[1:] else first
        changed = [
            Correction(place, old, new, "author")
            for place, (old, new) in enumerate(zip(last.keys, posed.keys, strict=False))
            if old != new
        ]
        now, before = (stored_keys.as_printed(it.problem, first.problem) for it in (posed, last))
        return Posed(self, now, tuple(changed) or posed.corrections, before)

    def _as_of(self, version: int) -> "Issued":
        if not self.earlier:
            return self
        then = msgspec.structs.asdict(self.earlier[version])
        return replace(self, **then, earlier=self.earlier[:version])

    def _today(self) -> "Posed":
        given = read_given(self.family, self.given)
        problem = pose_given(self.family, given)
        if today := restated(self.family, given, is_drawn=self.difficulty is not None):
            # The stored statements give the old key, in format 1 too.
            return self.keyed(problem).issued._compared(today, is_revised=True)
        behind = family(self.family).revision - self.revision
        if not self.parts and behind <= 0:
            return self.keyed(problem)
        then = stored_keys.asked_parts(problem, self.style)
        ids = [key.id for key in self.parts] or [
            name for name, part in then.items() if part.since <= self.revision
        ]
        posed = self._compared(stored_keys.asking(problem, self.style, ids), behind > 0)
        if behind < 0 and any(each.cause != "author" for each in posed.corrections):
            raise InputError(
                "a newer srmdrill made it, and this one would give it an outdated key. "
                "Upgrade srmdrill to open it"
            )
        return posed

    def _pointed(self, problem: Problem) -> Problem:
        points = 0 if self.dropped else self.points
        return problem if points is None else replace(problem, points=Fraction(points))

    def _compared(self, problem: Problem, is_revised: bool) -> "Posed":
        parts = list(stored_keys.asked_parts(problem, self.style).values())
        try:
            today = self.keyed(problem)
            if today.issued.parts == self.parts:
                return Posed(self, today.problem)
            offered, keys = today.problem, today.issued.parts
            shown = [key.shown for key in keys]
        except InputError:
            if all(map(stored_keys.has_same_values, self.parts, parts)) and not is_revised:
                raise
            offered, keys = self._pointed(stored_keys.voided(problem, self.style, self.options)), ()
            shown = [f"{parts[0].answer.text} (in no option, so every option earns the mark)"]
        corrections = []
        is_corrected = self.earlier and self.earlier[0].given != self.given
        cause: Cause = "author" if is_corrected else "release" if is_revised else "edit"
        for place, new in enumerate(shown):
            old = self.parts[place] if self.parts else None
            is_same = old and stored_keys.has_same_values(old, parts[place])
            if not (old and keys and is_same and old.letter == keys[place].letter):
                corrections.append(Correction(place, old.shown if old else None, new, cause))
        before = None
        if corrections and self.parts:
            with suppress(Unreadable):
                then = list(offered.parts)
                for at in (each.place for each in corrections):
                    then[at] = stored_keys.as_keyed(then[at], self.parts[at])
                before = replace(offered, parts=tuple(then))
        return Posed(self, offered, tuple(corrections), before)


class Posed(Struct, frozen=True):
    issued: Issued
    problem: Problem
    corrections: tuple[Correction, ...] = ()
    before: Problem | None = None  # as it was marked before its last change, where that is known

    @property
    def keys(self) -> list[str]:
        """Today's, in words."""
        changed = {each.place: each.new for each in self.corrections}
        return [changed.get(at, key.shown) for at, key in enumerate(self.issued.parts)]

    @property
    def wording(self) -> object:
        """What a student is asked."""
        parts = [(part.prompt, part.options, part.answer.kind) for part in self.problem.parts]
        return self.problem.question, parts


def has_points(problems: Iterable[Posed]) -> bool:
    """Whether some part may be worth other than 1."""
    return any(posed.issued.points is not None or posed.issued.dropped for posed in problems)


def check_points(points: Decimal | None) -> None:
    if points is not None and not (
        points.is_finite() and 0 < points <= limits.POINTS and points == round(points, 2)
    ):
        raise InputError(
            f"`points` must be above 0 and at most {limits.POINTS:,}, with up to two decimal "
            "places, such as 5 or 2.5" + ". `grade --drop` leaves a problem out" * points.is_zero()
        )


def read_given(family_name: str, fields: dict[str, Any]) -> Given:
    given: Given = _read(fields, family(family_name).given)
    return given


def _read(fields: dict[str, Any], kind: type[Struct]) -> Any:
    try:
        return msgspec.convert(fields, kind, dec_hook=_read_number)
    except msgspec.ValidationError as error:
        raise InputError(str(error).replace("`$.", "`")) from error


def read_fields(family_name: str, fields: dict[str, Any]) -> dict[str, Any]:
    """Some of a family's givens, each read by itself."""
    kinds = {each.name: each.type for each in msgspec.structs.fields(family(family_name).given)}
    for name in fields:
        if name not in kinds:
            known = listed(f"`{each}`" for each in kinds)
            raise InputError(f"{family_name} has no given `{name}`. Its givens are {known}")
    some = msgspec.defstruct("Some", [(name, kinds[name]) for name in fields])
    return msgspec.structs.asdict(_read(fields, some))


def pose_given(family_name: str, given: Given) -> Problem:
    """Pose givens that a person may have written or edited."""
    try:
        return family(family_name).pose(given)
    except InputError:
        raise
    except (ArithmeticError, LookupError, ValueError) as error:
        raise InputError(f"these givens do not make a {family_name} problem") from error


def stored(given: object) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(given, enc_hook=_write_number)
    return fields


def _write_number(value: Fraction) -> int | str:
    return value.numerator if value.denominator == 1 else str(value)


def _read_number(kind: type, value: object) -> Fraction:
    if isinstance(value, Decimal) and abs(value.adjusted()) < 12:
        value = f"{value:f}"
    if kind is not Fraction or not _RATIONAL.fullmatch(text := str(value)):
        raise ValueError('Expected a number of up to 12 digits, such as 3, 1.5 or "7/3"')
    return Fraction(value if isinstance(value, int) else text)
