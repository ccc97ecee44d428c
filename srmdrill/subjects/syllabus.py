"""The contents of syllabus.toml. Completion reads them, so this module imports little."""

from collections.abc import Collection, Iterable
from pathlib import Path

import msgspec
import tomli
from msgspec import Struct


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    readings: tuple[str, ...]
    needs: tuple[str, ...] = ()


class Subject(Topic, frozen=True, kw_only=True):
    share: float
    often: tuple[str, ...]
    conceptual: tuple[str, ...] = ()
    beyond: tuple[str, ...] = ()
    topics: dict[str, Topic]
    families: dict[str, str]  # each one's topic
    conventions: dict[str, str] = {}  # what statements may take for granted, by name
    terms: dict[str, str] = {}  # defined wherever a statement uses them


class Weight(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    percent: tuple[int, int]
    subjects: tuple[str, ...]


class ConceptForm(Struct, frozen=True, forbid_unknown_fields=True):
    place: int
    weight: int


class Syllabus(Struct, frozen=True, forbid_unknown_fields=True):
    exam: str
    sitting: str
    questions: int
    minutes: int
    conceptual_share: float
    often_times: int
    weights: tuple[Weight, ...]
    unnamed_subject: str
    conceptual: dict[str, ConceptForm]
    subjects: dict[str, Subject]
    sections: dict[str, tuple[str, ...]]
    notes: dict[str, tuple[str, ...]]


SYLLABUS = msgspec.convert(
    tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")), Syllabus
)
# The conceptual form of question, which is asked for and reported as if it were a topic.
CONCEPTS = "concepts"
SUBJECTS = SYLLABUS.subjects
# Every family with its topic.
CATALOGUE = {
    **{name: topic for each in SUBJECTS.values() for name, topic in each.families.items()},
    **dict.fromkeys(SYLLABUS.conceptual, CONCEPTS),
}
SUBJECT_OF = {topic: name for name, each in SYLLABUS.subjects.items() for topic in each.topics}
# Everything that `--topic` takes: each subject followed by its topics, and then `concepts`.
TITLES = {
    name: each.title
    for subject_name, subject in SYLLABUS.subjects.items()
    for name, each in {subject_name: subject, **subject.topics}.items()
} | {CONCEPTS: "Concepts"}


def with_statement_forms(ordered: Iterable[str], wanted: Collection[str]) -> list[str]:
    """The subjects' families in the order given, with the wanted others at their places."""
    names = [name for name in ordered if name not in SYLLABUS.conceptual]
    for name, form in SYLLABUS.conceptual.items():
        if name in wanted:
            names.insert(form.place - 1, name)
    return names
