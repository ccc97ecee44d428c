"""Beginning a drill or a review, or going on with one that was left."""

import secrets
from collections.abc import Sequence
from datetime import date
from typing import TypeVar

from msgspec.structs import replace

from srmdrill.practice import review
from srmdrill.practice.days import study_day
from srmdrill.practice.drill import Drill
from srmdrill.practice.history import History
from srmdrill.practice.kept import Session
from srmdrill.problems.problem import Difficulty, Style
from srmdrill.subjects import catalogue

_MOST_KEPT = 8

D = TypeVar("D", bound=Drill)


def wish(
    *,
    families: Sequence[str] = (),
    topics: Sequence[str] = (),
    syllabus: bool = True,
    count: int | None = None,
    style: Style = "open",
    difficulty: Difficulty | None = None,
    seed: int | None = None,
) -> Session:
    """A session not yet begun. An unknown name is refused, and the rest get their own spelling."""
    return Session(
        seed=secrets.randbits(63) if seed is None else seed,
        is_seeded=seed is not None,
        families=tuple(catalogue.family_names(families)) if families else (),
        topics=tuple(dict.fromkeys(catalogue.asked_names((), [each])[0] for each in topics)),
        syllabus=syllabus,
        count=count,
        style=style,
        difficulty=difficulty,
    )


def opened(history: History, session: Session) -> Drill:
    return (review.Review if session.misses else Drill)(history, session)


def drills_left(history: History, today: date) -> list[Session]:
    """Those that can go on. The one worked on last comes first."""
    unfinished = (each for each in history.sessions() if not (each.is_finished or each.misses))
    return [each for each in unfinished if not _has_lapsed(each, today)]


def _has_lapsed(session: Session, today: date) -> bool:
    """A planned drill is one day's. A later day has other reviews due, and all of its minutes."""
    is_left = bool(session.agenda) and not session.is_finished
    return is_left and all(study_day(turn.attempt.at) < today for turn in session.turns)


def is_like(session: Session, wished: Session) -> bool:
    """Whether the same options would ask for both."""
    return _options(session) == _options(wished)


def drill_for(history: History, wished: Session, today: date, *, new: bool = False) -> Drill:
    """The one that was left with the same options, unless a `new` one is to take its place."""
    with history.transaction():
        for each in history.sessions():
            if _has_lapsed(each, today):
                history.forget(each)
            elif is_like(each, wished) and not (each.is_finished or each.misses):
                if not new:
                    return Drill(history, each)
                history.forget(each)
        return _begun(Drill(history, wished))


def review_for(history: History, wished: Session) -> review.Review | None:
    """None when nothing waits. A review goes on while the miss in hand is still the first,
    leaving aside its own twins that went wrong.
    """
    with history.transaction():
        misses = review.waiting(history, wished.topics)
        for each in history.sessions():
            if is_like(each, wished) and each.misses and not each.is_finished:
                twins = {turn.attempt.key for turn in each.turns}
                others = [miss for miss in misses if miss.attempt.key not in twins]
                if each.misses[each.place - 1] in others[:1]:
                    return review.Review(history, each)
                history.forget(each)
        wished = replace(wished, misses=review.first_few(misses, wished.count))
        return _begun(review.Review(history, wished)) if misses else None


def _begun(drill: D) -> D:
    """Its answers are in the attempts, so an old session is only a bookmark."""
    history = drill.history
    by_use = sorted(history.sessions(), key=lambda each: each.is_finished)
    for old in by_use[_MOST_KEPT - 1 :]:
        history.forget(old)
    drill.session = replace(drill.session, length=drill.length)
    history.keep(drill.session)
    return drill


def _options(session: Session) -> object:
    names, seed = {*session.families, *session.topics}, session.seed if session.is_seeded else None
    return names, seed, session.syllabus, session.count, session.style, session.difficulty
