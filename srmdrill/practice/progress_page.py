"""The learner's progress as a page."""

from collections.abc import Iterator

from srmdrill.document import (
    Block,
    Booklet,
    Callout,
    Document,
    Heading,
    Item,
    LineBreak,
    Listing,
    Strong,
    aside,
    counted,
    p,
    table,
)
from srmdrill.document.figures import Bar, Bars
from srmdrill.practice.bargains import Bargain
from srmdrill.practice.due import due_sentence, topics_of
from srmdrill.practice.progress import FrequentMistake, Progress
from srmdrill.subjects.syllabus import SYLLABUS, TITLES

_MISTAKES_SHOWN = 3
_TOPICS_SHOWN = 5


def page(progress: Progress) -> Document:
    tally = f"{counted(progress.attempts, 'problem')} attempted, {progress.correct:,} fully right"
    return Document(
        title="Your progress",
        subtitle=f"{progress.date}: {tally if progress.attempts else 'no problems attempted yet'}",
        booklets=(Booklet(tuple(_blocks(progress))),),
    )


def _blocks(progress: Progress) -> Iterator[Block]:
    if progress.attempts:
        yield from score_blocks(progress)
        if progress.cheapest:
            yield Heading("Cheapest marks", level=2, aside="from one go at each skill")
            yield Listing(tuple(map(_bargain_item, progress.cheapest)))
        yield from record_blocks(progress)
        yield Heading("Due", level=2)
        yield p(due_sentence(progress.due, progress.date))
    else:
        yield p(
            "Your first drill starts with the basics, and this page then shows how each topic is "
            "going. A printed sheet counts too, when you grade it with --record."
        )
    unfinished = ", to finish the mock exam that you began" if progress.exam_under_way else ""
    yield p("Next: ", Strong(progress.command), unfinished)


def score_blocks(progress: Progress) -> Iterator[Block]:
    score = progress.expected_score
    if score is None:
        yield p(
            "There is too little to go on for an expected score. One mock exam, or about three "
            "drills, will give one."
        )
        return
    text = f"A mock exam sat today would score {score.low} to {score.high}, four times in five."
    if guessed := len(progress.guessed_topics):
        text += (
            f" It counts a guess, one mark in five, for the {counted(guessed, 'topic')} that you "
            "have not practiced. A mock exam would show what you know there."
        )
    yield Callout("note", f"Expected score: {score.mean:.0f} of {SYLLABUS.questions}", (p(text),))


def _bargain_item(bargain: Bargain) -> Item:
    gain = f"{bargain.title}: about {bargain.marks:.2f} marks in {bargain.minutes} minutes"
    return Item("•", (p(gain, LineBreak(), Strong(bargain.command)),))


def record_blocks(progress: Progress) -> Iterator[Block]:
    """Subjects, weak topics and mistakes. They name no command, so any front end can show them."""
    yield Heading("Subjects", level=2)
    rows = [
        (
            TITLES[each.name],
            f"{each.started} of {each.skills}",
            *("–" if share is None else f"{share:.0%}" for share in (each.accuracy, each.recall)),
        )
        for each in progress.subjects
    ]
    yield table(["Subject", "Skills started", "Accuracy", "Recall"], rows, prose=(0,))
    yield aside("Recall is the scheduler's estimate for a week from now, over the skills started.")
    # One miss says little, so a topic is ranked as if it had two more problems, half right.
    tried = [(each, each.accuracy) for each in progress.topics if each.accuracy is not None]
    tried.sort(key=lambda pair: (pair[1] * pair[0].attempts + 1) / (pair[0].attempts + 2))
    if weakest := sorted(tried[:_TOPICS_SHOWN], key=lambda pair: pair[1]):
        title = "Accuracy in your weakest topics" if len(tried) > len(weakest) else "Accuracy"
        yield Heading(title, level=2)
        bars = tuple(
            Bar(TITLES[each.name], share, f"{share:.0%} in {counted(each.attempts, 'problem')}")
            for each, share in weakest
        )
        alt = "; ".join(f"{bar.label}, {bar.note}" for bar in bars)
        yield Bars(bars=bars, full=1.0, alt=f"Accuracy by topic: {alt}.")
    if progress.mistakes:
        yield Heading("Most frequent mistakes", level=2)
        yield Listing(tuple(map(_mistake_item, progress.mistakes[:_MISTAKES_SHOWN])))


def _mistake_item(mistake: FrequentMistake) -> Item:
    text = f"You {mistake.description}"
    notes = [topics_of(mistake.families), "" if mistake.chased else "since put right"]
    if any(notes):
        text += f" ({'; '.join(filter(None, notes))})"
    return Item(f"{mistake.times:,}×", (p(text),))
