"""A drill: problems chosen one at a time, from what the history says."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from functools import cached_property
from uuid import uuid4

from msgspec.structs import replace

from srmdrill.numbers.chance import Chance
from srmdrill.practice.agenda import agenda, in_order
from srmdrill.practice.attempts import Attempt
from srmdrill.practice.course import open_skills
from srmdrill.practice.days import study_day
from srmdrill.practice.exercise import Exercise
from srmdrill.practice.history import History, pose_stored
from srmdrill.practice.kept import Reason, Session, StudyPlan, Turn
from srmdrill.practice.schedule import ROUND, choose, slot_for
from srmdrill.practice.skills import Skill, curriculum, skill_of
from srmdrill.practice.standing import UNSEEN
from srmdrill.problems.problem import Problem
from srmdrill.sets.generator import Slot, issue

_EVENING = 7  # rounds


class Drill:
    """Its session lives in the history, so several screens can work one drill by turns."""

    def __init__(self, history: History, session: Session) -> None:
        self.history, self.session = history, session

    @cached_property
    def skills(self) -> dict[str, Skill]:
        session = self.session
        wanted = curriculum(session.families, session.topics, syllabus=session.syllabus)
        if plan := self._plan():
            wanted = open_skills(plan, wanted, self.history.standings())
        return {skill.name: skill for skill in wanted}

    def _plan(self) -> StudyPlan | None:
        return self.history.kept(StudyPlan) if self.session.follows_plan else None

    @property
    def length(self) -> int:
        return self.session.length or self.session.count or self._usual_length()

    def _usual_length(self) -> int:
        has_statements = any(skill.statement for skill in self.skills.values())
        return _EVENING * (ROUND if has_statements else 1)

    def go_on(self, now: datetime) -> Exercise | None:
        """The problem in hand, or else the next; None at the end. Asking twice skips nothing."""
        with self._changing():
            if self.session.is_finished:
                return None
            if self.session.place > len(self.session.turns):
                return self.next(now)
            return self.exercise(len(self.session.turns) - 1)

    def next(self, now: datetime) -> Exercise:
        with self._changing():
            if not self.session.turns and (plan := self._plan()):
                self._set_agenda(plan, study_day(now))
            turn, problem = self._left_over() or self._fresh(now)
            turns = (*self.session.turns, turn)
            self.session = replace(self.session, turns=turns, length=self.length)
        return self.exercise(len(turns) - 1, problem)

    def _set_agenda(self, plan: StudyPlan, today: date) -> None:
        skills, standings = list(self.skills.values()), self.history.standings_on(today)
        chosen, chance = agenda(plan, skills, standings, today), Chance(self.session.seed, "agenda")
        names = tuple((skill.name, reason) for skill, reason in in_order(chosen, chance))
        self.session = replace(self.session, agenda=names, length=self.session.count or len(names))

    def exercise(self, index: int, problem: Problem | None = None) -> Exercise:
        turn = self.session.turns[index]
        attempt = turn.attempt
        problem = problem or pose_stored(attempt.issued, attempt.parts, len(attempt.marks)).problem
        return Exercise(self.history, turn, problem, lambda each: self._working(index, each))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Take in what other screens have done, and then save the session as it stands."""
        with self.history.transaction():
            stored = self.history.session(self.session.key)
            self.session = stored or self.session
            yield
            if self.session is not stored:
                self.history.keep(self.session)

    @contextmanager
    def _working(self, index: int, exercise: Exercise) -> Iterator[None]:
        with self._changing():
            turns = list(self.session.turns)
            exercise.catch_up(turns[index])
            yield
            turns[index] = exercise.turn
            self.session = replace(self.session, turns=tuple(turns))

    def _left_over(self) -> tuple[Turn, Problem | None] | None:
        """A problem that an earlier drill left unfinished. They come before any other."""
        turns = self.session.turns
        if any(turn.reason for turn in turns):
            return None
        for attempt in self.history.unfinished():
            skill = skill_of(attempt.issued)
            if skill in self.skills and all(each.attempt.key != attempt.key for each in turns):
                return Turn(skill, None, attempt), None
        return None

    def _not_skipped(self) -> list[Skill]:
        """A skipped skill stays away for the session, unless no family would be left."""
        skipped = {turn.skill for turn in self.session.turns if turn.skipped}
        left = [skill for name, skill in self.skills.items() if name not in skipped]
        return left if any(not skill.statement for skill in left) else list(self.skills.values())

    def _choose(self, chance: Chance, now: datetime) -> tuple[Slot, Reason]:
        session, today = self.session, study_day(now)
        standings = self.history.standings_on(today)
        asked = [self.skills[turn.skill] for turn in session.turns if turn.skill in self.skills]
        waiting = self.skills.keys() - {turn.skill for turn in session.turns}
        planned = [(self.skills[name], why) for name, why in session.agenda if name in waiting]
        skill, reason = (
            planned[0] if planned else choose(self._not_skipped(), standings, asked, today, chance)
        )
        slot = slot_for(skill, standings.get(skill.name, UNSEEN), syllabus=session.syllabus)
        if skill.statement:
            return slot, reason
        difficulty = session.difficulty or slot.difficulty
        return replace(slot, style=session.style, difficulty=difficulty), reason

    def _fresh(self, now: datetime) -> tuple[Turn, Problem]:
        name = (self.session.seed, len(self.session.turns))
        chance = Chance(*name)
        slot, reason = self._choose(chance, now)
        used = set(self.session.used)
        posed = issue(slot, chance, used, form=name)
        self.session = replace(self.session, used=frozenset(used))
        attempt = Attempt(
            key=uuid4().hex,
            source="drill",
            at=now,
            issued=posed.issued,
            parts=len(posed.problem.parts),
            finished=False,
            target=slot.mistake,
        )
        return Turn(skill_of(posed.issued), reason, attempt), posed.problem
