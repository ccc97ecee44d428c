"""What is scheduled: each family of problems, and each concept statement."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

from msgspec import Struct

from srmdrill.problems.problem import Family
from srmdrill.sets.issued import Issued
from srmdrill.subjects import catalogue
from srmdrill.subjects.concepts import recall
from srmdrill.subjects.concepts.bank import Statement, among, original, statements
from srmdrill.subjects.mix import family_weights, interleaved
from srmdrill.subjects.syllabus import CATALOGUE, SUBJECTS, SYLLABUS, with_statement_forms

# How long one go takes, with the reading of its feedback. A calculation gets the exam's pace.
_CALCULATION_MINUTES = SYLLABUS.minutes / SYLLABUS.questions
_CONCEPTUAL_MINUTES = 3.0
_STATEMENT_MINUTES = 0.5
_CONCEPTUAL = {*SYLLABUS.conceptual, *(name for s in SUBJECTS.values() for name in s.conceptual)}


class Skill(Struct, frozen=True):
    name: str
    topic: str
    statement: Statement | None = None
    subjects: tuple[str, ...] = ()  # those that a question on statements is drawn from

    @property
    def family(self) -> Family[Any]:
        """Loaded only now, since choosing among skills needs none of their code."""
        name = family_of(self.name)
        if self.subjects:
            return catalogue.conceptual_family(name, self.subjects)
        return catalogue.family(name)

    @property
    def minutes(self) -> float:
        if self.statement:
            return _STATEMENT_MINUTES
        return _CONCEPTUAL_MINUTES if is_in_options(self.name) else _CALCULATION_MINUTES


def is_in_options(family: str) -> bool:
    """Whether its questions are conceptual, and so come with options in any style."""
    return family in _CONCEPTUAL


def curriculum(
    families: Sequence[str] = (), topics: Sequence[str] = (), *, syllabus: bool = False
) -> list[Skill]:
    """The skills asked for, in teaching order. Statements come with their topic, not a family.

    Subjects take turns by weight. Over the whole exam, the families asked most come first in each.
    """
    beyond = {name for subject in SUBJECTS.values() for name in subject.beyond if syllabus}
    chosen = set(catalogue.family_names(families, topics))
    chosen -= beyond.difference(catalogue.asked_names(families, ()))
    drawn_from = tuple(catalogue.concept_subjects(families, topics))
    by_subject = [
        (name, family)
        for name, subject in SUBJECTS.items()
        for family in sorted(
            subject.families, key=lambda each: not (families or topics or each in subject.often)
        )
        if family in chosen
    ]
    problems = [
        Skill(name, CATALOGUE[name], subjects=drawn_from if catalogue.is_conceptual(name) else ())
        for name in with_statement_forms(interleaved(by_subject), chosen)
    ]
    claims = [
        (subject, _as_skill(each))
        for subject in (drawn_from if topics or not families else ())
        for each in statements(subject).values()
        if each.in_syllabus or not syllabus
    ]
    return problems + interleaved(claims)


def usual_marks(*, syllabus: bool) -> dict[tuple[str, str], float]:
    """By subject and family, the marks on an average paper."""
    shares = {True: SYLLABUS.conceptual_share, False: 1 - SYLLABUS.conceptual_share}
    marks: dict[tuple[str, str], float] = {}
    for subject, (is_conceptual, share) in product(SUBJECTS, shares.items()):
        weights = family_weights(subject, is_conceptual, syllabus=syllabus)
        unit = SYLLABUS.questions * SUBJECTS[subject].share / 100 * share / sum(weights.values())
        marks |= {(subject, family): unit * weight for family, weight in weights.items()}
    return marks


@cache
def examined() -> tuple[tuple[Skill, float], ...]:
    """Each skill that belongs to a topic, with the marks that it has on an average paper.

    A subject's statements share the marks of the questions that are made from them.
    """
    usual = usual_marks(syllabus=True)
    marks = {name: worth for (_, name), worth in usual.items() if name not in SYLLABUS.conceptual}
    for subject in SUBJECTS:
        pooled = sum(usual[subject, form] for form in SYLLABUS.conceptual)
        ids = [each.id for each in statements(subject).values() if each.in_syllabus]
        marks |= dict.fromkeys(map(statement_skill, ids), pooled / len(ids))
    return tuple(
        (skill, marks[skill.name]) for skill in curriculum(syllabus=True) if skill.name in marks
    )


def _as_skill(statement: Statement) -> Skill:
    topic = _topic_of_section(statement.home, statement.topic)
    return Skill(statement_skill(statement.id), topic, statement, (statement.home,))


def _topic_of_section(subject: str, section: str) -> str:
    *topics, last = SUBJECTS[subject].topics
    return next((each for each in topics if section in SYLLABUS.sections.get(each, ())), last)


def shown_by(issued: Issued) -> Skill | None:
    """The skill that an answer is evidence on. Of several statements, one stands for all."""
    if not catalogue.is_conceptual(issued.family):
        topic = catalogue.topic_of(issued.family)
        return Skill(issued.family, topic) if topic else None
    found = original(among(issued.given)[0])
    return _as_skill(found) if found else None


def statement_skill(statement_id: str) -> str:
    return f"{recall.TRUE_OR_FALSE}/{statement_id}"


def skill_of(issued: Issued) -> str:
    statement_id = recall.asked_alone(issued.given)
    return statement_skill(statement_id) if statement_id else issued.family


def statement_of(issued: Issued) -> Statement | None:
    """The shipped statement that is asked about alone, in today's words."""
    asked = among(issued.given)
    return original(asked[0]) if len(asked) == 1 else None


def family_of(skill: str) -> str:
    return skill.partition("/")[0]
