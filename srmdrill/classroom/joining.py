"""Telling a rerun for a stored class from a new quiz, and who on its roster is late."""

from collections.abc import Hashable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from srmdrill.classroom.directory import Directory
from srmdrill.classroom.names import name_key
from srmdrill.classroom.roster import Roster
from srmdrill.document import listed
from srmdrill.errors import InputError
from srmdrill.sets import banks
from srmdrill.sets.generator import Slot
from srmdrill.sets.planning import DEFAULT_COUNT, Request, planned, read_bank, tidy_title
from srmdrill.sets.storage import Planned, PracticeSet, Student
from srmdrill.subjects import catalogue


def continues(
    stored: PracticeSet, request: Request, roster: Roster, seed: int | None, force: bool
) -> bool:
    """Whether this command is for the stored quiz, and for some of the same students."""
    if not is_same_class(stored, roster, seed):
        return False
    is_bare = replace(request, title=None) == Request() and not force
    return (is_bare and not all(_known(stored, roster))) or _could_ask_for(request, stored)


def is_same_class(stored: PracticeSet, roster: Roster, seed: int | None) -> bool:
    is_same_seed = stored.seed.isdecimal() and seed in (None, int(stored.seed))
    return is_same_seed and any(_known(stored, roster))


def _known(stored: PracticeSet, roster: Roster) -> list[bool]:
    directory = Directory(stored.students)
    return [bool(_namesakes(student, directory)) for student in roster.students]


def _could_ask_for(request: Request, stored: PracticeSet) -> bool:
    """Judged without drawing, since an upgrade may have changed what the seed draws."""
    places = stored.plan
    styles = {request.style, "choice"} if request.style == "ranges" else {request.style}
    if _is_recovered(stored):
        is_alike = all(place.style in styles for place in places)
    else:
        settings = {(place.style, place.syllabus) for place in places}
        is_alike = stored.asked == request.names and (
            bool(request.bank) or settings == {(request.style, request.keeps_within)}
        )
    if not is_alike:
        return False
    if request.bank:
        return request.count in (None, len(places)) and _is_from_bank(request, request.bank, stored)
    families = catalogue.family_names(request.families, request.topics)
    named = catalogue.asked_names(request.families, ())
    used = {place.family for place in places}
    return (
        len(places) == (request.count or DEFAULT_COUNT)
        and {place.difficulty for place in places} == {request.difficulty}
        and used <= set(families)
        and len(used) >= min(len(named), len(places))
    )


def _is_recovered(stored: PracticeSet) -> bool:
    """Format 1 kept only what its problems show."""
    return any(place.syllabus is None for place in stored.plan)


def _is_from_bank(request: Request, path: Path, stored: PracticeSet) -> bool:
    """Whether the bank, just as it is, makes this quiz. One that is gone is not needed."""
    if not path.exists():
        return request.style in {Request().style, *(place.style for place in stored.plan)}
    bank, is_shipped = read_bank(request, path), banks.is_shipped(path)

    is_recovered = _is_recovered(stored)

    def written(place: Planned) -> tuple[object, ...]:
        settings = () if is_recovered else (place.style, place.syllabus)
        # An upgrade may have reworded a shipped bank, or added to it.
        return place.family, place.difficulty, *settings, is_shipped or _authors_part(place)

    def subjects_fit(place: Planned, slot: Slot) -> bool:
        return not slot.subjects or set(place.subjects) <= set(slot.subjects)

    then = [(written(place), place) for place in stored.plan]
    now = [{written(planned(slot)): slot for slot in entry.choices} for entry in bank.entries]
    if is_shipped or request.count or request.names or request.syllabus:
        fits = {key for key, _ in then} <= {key for choices in now for key in choices}
    else:
        each = [it for it, entry in zip(now, bank.entries, strict=True) for _ in range(entry.count)]
        fits = len(each) == len(then) and all(
            key in choices and subjects_fit(place, choices[key])
            for (key, place), choices in zip(then, each, strict=True)
        )
    return fits and (is_shipped or bank.instructions == stored.instructions)


def _authors_part(place: Planned) -> Hashable:
    """The conventions beside a statement are srmdrill's words."""
    given = {name: value for name, value in (place.given or {}).items() if name != "conventions"}
    return place.points, msgspec.json.encode([given, place.recipe, place.fix], order="sorted")


def recognized(stored: PracticeSet, path: Path, roster: Roster, notes: list[str]) -> list[Student]:
    """The roster's students, each under the ID that is on their sheet if they have one."""
    stored_ids, listed_ids = ({each.id for each in it.students} for it in (stored, roster))
    unlisted = Directory(each for each in stored.students if each.id not in listed_ids)
    students: dict[str, Student] = {}
    respelled = []
    for student in roster.students:
        same = [] if student.id in stored_ids else _namesakes(student, unlisted)
        if same and (len(same) > 1 or same[0].id in students or _is_renamed(same[0], student)):
            raise InputError(
                f"{roster.path}: {student.label} seems to be {same[0].label} of {path}, under a "
                "changed ID. Put the ID back, so that the student keeps their problems."
            )
        if same:
            respelled.append(f"{student.id} for {same[0].id}")
            aliases = tuple(each for each in (student.id, *student.aliases) if each != same[0].id)
            student = replace(student, id=same[0].id, aliases=aliases)
        students[student.id] = student
    if respelled:
        notes.append(f"{roster.path} now has {listed(respelled)}. The sheets keep the earlier IDs.")
    return list(students.values())


def _namesakes(student: Student, among: Directory) -> list[Student]:
    found = (each for text in (student.id, *student.aliases) for each in among.with_id(text))
    return list({each.id: each for each in found}.values())


def _is_renamed(then: Student, now: Student) -> bool:
    names = [name_key(each.name) for each in (then, now) if each.name != each.id]
    return len(names) == 2 and all(names) and names[0] != names[1]


def extended(stored: PracticeSet, request: Request, students: Sequence[Student]) -> PracticeSet:
    """The stored students with their problems and the roster's names, and then the late ones."""
    late = {student.id: student for student in students}
    kept = [replace(late.pop(each.id, each), problems=each.problems) for each in stored.students]
    title = tidy_title(request.title or "") or stored.title
    return replace(stored, title=title, students=(*kept, *late.values()))
