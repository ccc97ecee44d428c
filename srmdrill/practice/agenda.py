"""Filling one day's minutes, under a plan."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from srmdrill.numbers.chance import Chance
from srmdrill.practice.course import GOES, course, mingled, open_skills, spare_days, worth
from srmdrill.practice.kept import Reason, StudyPlan
from srmdrill.practice.schedule import HORIZON
from srmdrill.practice.skills import Skill
from srmdrill.practice.standing import LADDER, UNSEEN, Standing


def agenda(
    plan: StudyPlan, skills: Sequence[Skill], standings: Mapping[str, Standing], today: date
) -> list[tuple[Skill, Reason]]:
    """Today's skills, each with why it is set. They fit the plan's minutes.

    New skills get the time that keeps the course on its dates. Then come reviews, more new skills
    and extra practice.
    """
    ahead = course(plan, standings, today)
    allowed = {skill.name: skill for skill in open_skills(plan, skills, standings)}

    def of(skill: Skill) -> Standing:
        return standings.get(skill.name, UNSEEN)

    def is_chased(skill: Skill) -> bool:
        return bool(of(skill).chased) and not skill.statement

    def urgency(skill: Skill) -> float:
        standing = of(skill)
        shaky = 1 - standing.rung / len(LADDER) + bool(standing.chased)
        return worth(skill) / skill.minutes * shaky * standing.faded(today + HORIZON)

    new = [allowed[each.name] for each in ahead.new if each.name in allowed]
    listed = {skill.name for skill in new}
    # Those of no topic, or beyond the syllabus.
    unlisted = [each for each in allowed.values() if each.name not in listed and not of(each).card]
    started = sorted(
        (each for each in allowed.values() if of(each).card), key=urgency, reverse=True
    )
    is_spare = (left := plan.days_left(today)) is not None and left <= spare_days(plan, today)
    due = [
        skill
        for skill in started
        if of(skill).is_due(today)
        or is_chased(skill)
        or (is_spare and _needs_last_review(of(skill), plan, today))
    ]
    day = _Day(plan.minutes)
    day.add(new, "new", until=plan.minutes / GOES)
    day.add(filter(worth, unlisted), "new", until=day.spent + 1)  # one format of concept question
    day.add(due, "due")
    day.add([*new, *unlisted], "new")
    day.add(started, "extra")
    return [
        (allowed[name], "mistake" if is_chased(allowed[name]) else reason)
        for name, reason in day.chosen.items()
    ]


def in_order(chosen: Sequence[tuple[Skill, Reason]], chance: Chance) -> list[tuple[Skill, Reason]]:
    """An agenda as a drill takes it. The bank's own order would hint at a statement's truth."""
    reasons = {skill.name: reason for skill, reason in chosen}
    problems = [skill for skill, _ in chosen if not skill.statement]
    statements = chance.shuffled(skill for skill, _ in chosen if skill.statement)
    return [(skill, reasons[skill.name]) for skill in mingled(problems + statements)]


def _needs_last_review(standing: Standing, plan: StudyPlan, today: date) -> bool:
    """Whether the schedule alone would leave it unseen from before the spare days to the exam."""
    assert plan.exam_date and standing.due
    first_spare = plan.exam_date - timedelta(days=spare_days(plan, today))
    return standing.reviewed < first_spare and standing.due >= plan.exam_date


class _Day:
    def __init__(self, minutes: float) -> None:
        self.minutes, self.spent = minutes, 0.0
        self.chosen: dict[str, Reason] = {}
        self._told: set[str] = set()  # statements with a key in common give each other away

    def add(self, skills: Iterable[Skill], reason: Reason, until: float | None = None) -> None:
        """Take those that fit, in order, while fewer than `until` minutes are spent."""
        for skill in skills:
            if self.spent >= (self.minutes if until is None else until):
                return
            keys = skill.statement.twins if skill.statement else ()
            fits = self.spent + skill.minutes <= self.minutes
            if fits and skill.name not in self.chosen and self._told.isdisjoint(keys):
                self.chosen[skill.name] = reason
                self.spent += skill.minutes
                self._told.update(keys)
