"""The way in to every subject. A subject's code is loaded when it is first used."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache, partial
from importlib import import_module
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from srmdrill.document import Block
from srmdrill.errors import InputError
from srmdrill.problems.problem import Family, Given, Problem
from srmdrill.subjects.concepts import bank
from srmdrill.subjects.syllabus import (
    CATALOGUE,
    CONCEPTS,
    SUBJECT_OF,
    SUBJECTS,
    SYLLABUS,
    TITLES,
    with_statement_forms,
)

# A bank author's own question. It is posed like any other, but never drawn.
AUTHORED = "question"


class Examples(Protocol):
    """The package SUBJECT/examples, in a subject whose statements have computed examples."""

    Example: type[Given]

    def demonstrate(self, example: Any, heading: str) -> Iterable[Block]: ...


@cache
def family(name: str) -> Family[Any]:
    if name == AUTHORED:
        module = "authored"
    elif name in CATALOGUE:
        folder = "concepts" if is_conceptual(name) else f"{subject_of(name)}.families"
        module = f"{folder}.{name.replace('-', '_')}"
    else:
        near = get_close_matches(name[:100].lower(), CATALOGUE, n=1)
        advice = f"Did you mean {near[0]}?" if near else "`srmdrill families` lists them."
        raise InputError(f"there is no family called {name!r}. {advice}")
    found: Family[Any] = import_module(f"srmdrill.subjects.{module}").FAMILY
    is_beyond = any(name in subject.beyond for subject in SUBJECTS.values())
    return replace(found, in_syllabus=False) if is_beyond else found


def examples(subject: str) -> Examples:
    package = f"srmdrill.subjects.{subject}.examples"
    try:
        found: Examples = import_module(package)
    except ModuleNotFoundError as error:
        raise InputError(f"a statement on {subject} cannot have an `example`") from error
    return found


def is_conceptual(name: str) -> bool:
    return name in SYLLABUS.conceptual


def topic_of(name: str) -> str | None:
    """A family's topic, or `concepts`. An author's own question has none."""
    return CATALOGUE.get(name)


def subject_of(name: str, fields: dict[str, Any] | None = None) -> str | None:
    """A family's subject, or with stored givens, a problem's: that of its statements, if any."""
    if not is_conceptual(name):
        return SUBJECT_OF.get(CATALOGUE.get(name, ""))
    subjects = {(bank.original(each) or each).subject for each in bank.among(fields or {})}
    return subjects.pop() or None if len(subjects) == 1 else None


def select(
    names: Sequence[str] = (), topics: Sequence[str] = (), *, syllabus: bool = False
) -> list[Family[Any]]:
    """The families named and those of the subjects and topics named, or all.

    A family that is named is always among them.
    The conceptual ones come set to draw from `concept_subjects` alone.
    """
    named = set(map(_family_name, names))
    wanted, subjects = family_names(names, topics), concept_subjects(names, topics)
    chosen = [
        conceptual_family(name, subjects) if is_conceptual(name) else family(name)
        for name in wanted
        if subjects or not is_conceptual(name)
    ]
    if not chosen:
        raise InputError(f"there are no problems on {' or '.join(topics)} yet.")
    return [each for each in chosen if each.in_syllabus or not syllabus or each.name in named]


def family_names(names: Sequence[str] = (), topics: Sequence[str] = ()) -> list[str]:
    """The families that may have a problem for this request, without loading any.

    Beside a request for concept questions, a subject only says which subject's are meant.
    """
    wanted, asked = list(map(_family_name, names)), list(map(topic_name, topics))
    if not (names or topics):
        return with_statement_forms(CATALOGUE, CATALOGUE)
    for topic in asked:
        if topic == CONCEPTS:
            subjects = concept_subjects(names, topics)
            own = [name for subject in subjects for name in SUBJECTS[subject].conceptual]
            wanted += [*SYLLABUS.conceptual, *own]
        elif topic not in SUBJECTS:
            wanted += [name for name in CATALOGUE if CATALOGUE[name] == topic]
        elif not _asks_concepts(names, topics):
            wanted += with_statement_forms(SUBJECTS[topic].families, CATALOGUE)
    return list(dict.fromkeys(wanted))


def _asks_concepts(names: Sequence[str], topics: Sequence[str]) -> bool:
    return CONCEPTS in map(topic_name, topics) or any(map(is_conceptual, map(_family_name, names)))


def asked_names(names: Sequence[str], topics: Sequence[str]) -> tuple[str, ...]:
    """Each in its own spelling, and in one order."""
    return tuple(sorted({*map(_family_name, names), *map(topic_name, topics)}))


def concept_subjects(names: Sequence[str] = (), topics: Sequence[str] = ()) -> list[str]:
    """The subjects whose statements this request asks for, among those that have any."""
    return [each for each in bank.subjects() if asks_statements_on(each, names, topics)]


def asks_statements_on(subject: str | None, names: Sequence[str], topics: Sequence[str]) -> bool:
    asked = set(map(topic_name, topics))
    if not _asks_concepts(names, topics):
        return subject in asked or not (names or topics)
    touched = {SUBJECT_OF.get(topic, topic) for topic in asked - {CONCEPTS}}
    touched.update(filter(None, (subject_of(_family_name(name)) for name in names)))
    return not touched or subject in touched


def conceptual_family(name: str, subjects: Sequence[str]) -> Family[Any]:
    """The family, drawing its statements from these subjects alone."""
    draw: Any = family(name).draw
    by_weight = [each for each in subjects for _ in range(round(2 * SUBJECTS[each].share))]
    return replace(family(name), draw=partial(draw, subjects=by_weight))


def describe_mistake(family_name: str, code: str) -> str:
    """A mistake's code in plain words."""
    return family(family_name).mistakes.get(code, code.replace("-", " "))


def statement_problem(entry: dict[str, Any] | bank.Statement) -> tuple[Family[Any], Given]:
    """A statement, or a bank's [[statement]] entry, as a true-or-false problem."""
    from srmdrill.subjects.concepts.statements import FAMILY, true_or_false

    return FAMILY, true_or_false(msgspec.convert(entry, bank.Statement))


def restated(name: str, given: Any, is_drawn: bool) -> Problem | None:
    """A conceptual problem with today's truths, if a release has corrected one of them."""
    if not is_conceptual(name):
        return None
    now = tuple(bank.corrected(each, is_drawn) for each in given.statements)
    return given.restated(now) if now != given.statements else None


def _family_name(typed: str) -> str:
    name = typed.strip().lower().replace("_", "-")
    if name == AUTHORED:
        raise InputError(f"{name!r} problems come from a bank, and cannot be drawn.")
    return name if name in CATALOGUE else family(name).name


def topic_name(typed: str) -> str:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.lower()))

    wanted = letters(typed)
    for name in TITLES:
        if letters(name) == wanted:
            return name
    near = get_close_matches(typed[:100].lower(), TITLES, n=1)
    advice = f"Did you mean {near[0]}?" if near else "`srmdrill families` lists the topics."
    subjects = ", ".join(SYLLABUS.subjects)
    raise InputError(f"there is no topic called {typed!r}. {advice} The subjects are {subjects}.")
