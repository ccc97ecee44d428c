"""What a class's marks say about the students and about the problems."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import correlation, mean, median, stdev

from msgspec import Struct

from srmdrill.classroom.changes import adjustments_told, corrections_told
from srmdrill.classroom.marking import Marks
from srmdrill.classroom.misjudged import misjudged_blocks
from srmdrill.document import (
    Block,
    Booklet,
    Document,
    Heading,
    Paragraph,
    Together,
    aside,
    counted,
    p,
    table,
)
from srmdrill.document.figures import Bar, Bars
from srmdrill.export.pages import points
from srmdrill.problems.grading import total_earned
from srmdrill.render.text import plain
from srmdrill.sets.issued import Posed, has_points
from srmdrill.subjects.catalogue import AUTHORED, describe_mistake

_MOST_MISTAKES = 12
_MOST_BARS = 11
_ENOUGH_STUDENTS = 20
_OWN_ANSWER = re.compile(r"^[−-]?\d\S*: ")
_FIGURE = re.compile(r"[−-]?\d[\d,./]*")


class PartStatistics(Struct, frozen=True):
    id: str
    topic: str
    difficulty: Fraction  # the mean share earned, so a high value is an easy part
    discrimination: float | None  # None where every student has the same mark or the same rest
    blank: int


class CommonMistake(Struct, frozen=True):
    words: str
    students: int
    parts: tuple[str, ...]
    problems: tuple[str, ...]  # their titles


def part_statistics(marks: Marks) -> Iterator[PartStatistics]:
    """Discrimination is the correlation of a part's mark with the total of the other parts."""
    graded, cohort = marks.graded, marks.cohort
    totals = [total_earned(result.verdicts) for result in graded]
    topics = [posed.problem.title for posed in cohort.model for _ in posed.problem.parts]
    by_part = zip(*(result.marks for result in graded), strict=True)
    for name, topic, verdicts in zip(cohort.parts, topics, by_part, strict=True):
        own = [verdict.score for verdict in verdicts]
        rest = [total - each.earned for total, each in zip(totals, verdicts, strict=True)]
        varies = len(set(own)) > 1 and len(set(rest)) > 1
        related = correlation(list(map(float, own)), list(map(float, rest))) if varies else None
        blank = sum(verdict.status == "blank" for verdict in verdicts)
        yield PartStatistics(name, topic, mean(own), related, blank)


def common_mistakes(marks: Marks) -> list[CommonMistake]:
    """The commonest first, apart from misjudged statements. Each counts a student once."""
    cohort = marks.cohort
    asked = [(posed, part) for posed in cohort.model for part in posed.problem.parts]
    wordings: dict[str, str] = {}
    students: dict[str, set[str]] = defaultdict(set)
    places: dict[str, set[int]] = defaultdict(set)
    for result in marks.graded:
        for index, verdict in enumerate(result.marks):
            posed, part = asked[index]
            if verdict.mistake and not part.propositions:
                words = _in_words(posed, verdict.mistake, verdict.feedback)
                words = wordings.setdefault(_FIGURE.sub("", words), words)
                students[words].add(result.student.id)
                places[words].add(index)
    mistakes = (
        CommonMistake(
            words,
            len(ids),
            tuple(cohort.parts[at] for at in sorted(places[words])),
            tuple(dict.fromkeys(asked[at][0].problem.title for at in sorted(places[words]))),
        )
        for words, ids in students.items()
    )
    return sorted(mistakes, key=lambda mistake: -mistake.students)


def _in_words(posed: Posed, code: str, feedback: Paragraph) -> str:
    """An author's mistake has no summary, so one student's feedback stands for it."""
    if posed.issued.family == AUTHORED:
        return f"“{_OWN_ANSWER.sub('', plain(feedback.content))}”"
    return describe_mistake(posed.issued.family, code)


def summary(marks: Marks) -> str:
    scores = [result.score for result in marks.graded]
    text = f"Graded {len(scores):,} of {counted(len(marks.results), 'student')}."
    if scores:
        text += f" Out of {points(marks.cohort.out_of)}, the mean is {points(mean(scores))}"
        text += f" and the median {points(median(scores))}."
    return text


def class_report(marks: Marks) -> Document:
    """It names no student, so it can be shown to the class."""
    blocks: list[Block] = [p(summary(marks))]
    if told := [*corrections_told(marks), *adjustments_told(marks)]:
        blocks.append(p(" ".join(told)))
    if marks.graded:
        blocks += [
            *_mistake_blocks(marks),
            *misjudged_blocks(marks),
            *_score_blocks(marks),
            Together(tuple(_part_blocks(marks))),
        ]
    booklet = Booklet(tuple(blocks))
    return Document(title=marks.cohort.title, subtitle="Class report", booklets=(booklet,))


def _mistake_blocks(marks: Marks) -> Iterator[Block]:
    if all(part.propositions for posed in marks.cohort.model for part in posed.problem.parts):
        return
    yield Heading("The commonest mistakes")
    rows = [
        (
            mistake.words[:1].upper() + mistake.words[1:],
            f"{'; '.join(mistake.problems)} ({', '.join(mistake.parts)})",
            f"{mistake.students:,} ({mistake.students / len(marks.graded):.0%})",
        )
        for mistake in common_mistakes(marks)[:_MOST_MISTAKES]
    ]
    if rows:
        yield table(["Mistake", "Problem", "Students"], rows, stub=False, prose=(0, 1))
    else:
        yield p("No answer matched a known mistake.")


def _score_blocks(marks: Marks) -> Iterator[Block]:
    scores = [result.score for result in marks.graded]
    yield Heading("The spread of scores")
    spread = f" The standard deviation is {stdev(scores):.2f}." if len(scores) > 1 else ""
    yield p(f"Scores run from {points(min(scores))} to {points(max(scores))}.{spread}")
    yield _histogram(scores, marks.cohort.out_of)


def _histogram(scores: Sequence[Fraction], out_of: Fraction) -> Bars:
    width = out_of // _MOST_BARS + 1
    counts = Counter(int(min(score, out_of) // width) for score in scores)
    bars = []
    for index in reversed(range(out_of // width + 1)):
        low, high = index * width, (index + 1) * width
        label = f"{low} to <{high}" if high <= out_of else f"{low} to {points(out_of)}"
        bars.append(Bar(str(low) if low == out_of else label, counts[index], f"{counts[index]:,}"))
    alt = "Students by score: " + "; ".join(f"{bar.label}: {bar.note}" for bar in bars)
    return Bars(bars=tuple(bars), full=max(counts.values()), alt=alt)


def _part_blocks(marks: Marks) -> Iterator[Block]:
    yield Heading("Each part")
    is_few = len(marks.graded) < _ENOUGH_STUDENTS
    caution = f" With under {_ENOUGH_STUDENTS} students it is mostly noise." if is_few else ""
    is_weighted = has_points(marks.cohort.model)
    mark = "share of a part's points that was earned" if is_weighted else "mark"
    yield aside(
        f"Difficulty is the mean {mark}, so a low figure is a hard part. Discrimination is the "
        "correlation of a part's mark with the total of the other parts: under 0.2, the part "
        f"does little to tell strong students from weak ones.{caution}"
    )
    rows = [
        (
            each.id,
            each.topic,
            *[points(worth) if worth else "dropped"] * is_weighted,
            f"{float(each.difficulty):.2f}",
            "—" if each.discrimination is None else f"{each.discrimination:z.2f}".replace("-", "−"),
            f"{each.blank:,}",
        )
        for each, worth in zip(part_statistics(marks), marks.cohort.part_worths, strict=True)
    ]
    header = ["Part", "Problem", *["Points"] * is_weighted, "Difficulty", "Discrimination", "Blank"]
    yield table(header, rows, prose=(1,))
