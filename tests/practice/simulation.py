"""Simulated learners, who study through the real planner, scheduler and standings.

They share no model with the forecast or with FSRS. Each skill has a mastery from 0 to 1, which
reading and practice raise and which decays exponentially to a floor. Problems are not drawn: an
attempt names its family or its statements, and the learner's model marks it.
"""

import math
import random
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from srmdrill.numbers.chance import Chance
from srmdrill.practice.agenda import agenda, in_order
from srmdrill.practice.attempts import Attempt, Mark
from srmdrill.practice.course import mock_days, open_skills
from srmdrill.practice.days import study_day
from srmdrill.practice.forecast import forecast
from srmdrill.practice.kept import StudyPlan
from srmdrill.practice.schedule import choose
from srmdrill.practice.skills import curriculum, is_in_options
from srmdrill.practice.standing import LADDER, UNSEEN, changes
from srmdrill.problems.three_statements import NUMERALS
from srmdrill.sets.issued import Issued, stored
from srmdrill.subjects.concepts import pick_one
from srmdrill.subjects.mix import weighted
from srmdrill.subjects.syllabus import SUBJECT_OF, SUBJECTS, SYLLABUS
from tests.practice.learners import evening


@dataclass(frozen=True)
class Kind:
    from_reading: float  # the mastery that reading a topic gives
    rate: float  # the share of the gap that one go closes
    memory: float  # days, of the decay before any practice
    unevenness: float  # among subjects


KINDS = {
    "strong": Kind(0.75, 0.45, 60, 0.1),
    "average": Kind(0.5, 0.3, 35, 0.2),
    "weak": Kind(0.25, 0.15, 25, 0.2),
    "uneven": Kind(0.5, 0.3, 35, 0.8),
    "forgetful": Kind(0.6, 0.35, 6, 0.2),
}
_POWER = {"easy": 0.65, "exam": 1.0, "hard": 1.5}
_FLOOR = 0.3  # of its peak, below which a mastery does not decay
_SPILL = 0.08  # of a go's effect, on the other skills of its section or topic


@cache
def _skills():
    skills = curriculum(syllabus=True)
    kin, pools = defaultdict(list), defaultdict(list)
    for each in skills:
        kin[_group(each)].append(each)
        if each.statement:
            pools[each.statement.subject].append(each)
    fields = {each.name: stored(each.statement) for each in skills if each.statement}
    return {each.name: each for each in skills}, kin, pools, fields


def _group(skill):
    return skill.topic, skill.statement and skill.statement.topic


class Learner:
    def __init__(self, kind, seed):
        self.kind, self.luck = KINDS[kind], random.Random(f"{kind} {seed}")
        self.skills, self.kin, self.pools, self.fields = _skills()
        draw = self.luck.lognormvariate
        talent = draw(0, 0.15)
        aptitude = {name: talent * draw(0, self.kind.unevenness) for name in SUBJECTS}
        self.ease = {topic: aptitude[name] * draw(0, 0.2) for topic, name in SUBJECT_OF.items()}
        self.hardness = {name: draw(0, 0.4) for name in self.skills}
        # By skill: its mastery when last raised, on what day, and how slowly it then decays.
        self.state = dict.fromkeys(self.skills, (0.0, 0, self.kind.memory))
        self.read, self.standings, self.day = [], {}, 0

    @property
    def today(self):
        return study_day(evening(self.day))

    def mastery(self, name):
        peak, day, memory = self.state[name]
        return peak * (_FLOOR + (1 - _FLOOR) * math.exp((day - self.day) / memory))

    def read_topic(self, topic):
        self.read.append(topic)
        for skill in self.skills.values():
            if skill.topic == topic:
                self._raise(skill, self.kind.from_reading, self.state[skill.name][2])

    def _raise(self, skill, rate, memory):
        left = (1 - self.mastery(skill.name)) * (1 - rate) ** self.ease[skill.topic]
        self.state[skill.name] = (1 - left, self.day, memory)

    def _practice(self, skill):
        rate = self.kind.rate * (1 if skill.topic in self.read else 0.4)
        _, day, memory = self.state[skill.name]
        self._raise(skill, rate, memory * (2.0 if day < self.day else 1.2))
        for other in self.kin[_group(skill)]:
            peak, day, memory = self.state[other.name]
            self.state[other.name] = (peak + _SPILL * rate * (1 - peak), day, memory)

    def _knows(self, skill, difficulty, form):
        power = _POWER[difficulty] * self.hardness[skill.name] * form
        return self.luck.random() < 0.96 * self.mastery(skill.name) ** power

    def _belief(self, skill, form):
        """1 for a right belief, -1 for a misconception and 0 for none."""
        return 1 if self._knows(skill, "exam", form) else -(self.luck.random() < 0.12)

    def _judge_three(self, skills, form):
        """The listed option that agrees best with the beliefs, as the places that it gets wrong."""
        beliefs = [self._belief(each, form) for each in skills]
        listed = [0, *self.luck.sample(range(1, 8), 4)]
        self.luck.shuffle(listed)
        best = min(listed, key=lambda bits: sum(beliefs[at] for at in range(3) if bits >> at & 1))
        wrong = [NUMERALS[at].lower() for at in range(3) if best >> at & 1]
        return "-".join(["misjudged", *wrong]) if wrong else None

    def _pick_one(self, skills, form):
        key = self.luck.randrange(5)
        leanings = [
            self._belief(each, form) * (1 if at == key else -1) + self.luck.random() / 2
            for at, each in enumerate(skills)
        ]
        picked = leanings.index(max(leanings))
        return None if picked == key else pick_one.CODES[picked]

    def _answer(self, name, subjects, difficulty, in_exam, form):
        """The family, the skills asked about, whether it was right, and the mistake."""
        skill = self.skills[name]
        if skill.statement:
            belief = self._belief(skill, form) or self.luck.choice((1, -1))
            return "statements", [skill], belief > 0, None if belief > 0 else "missed-true"
        if name in SYLLABUS.conceptual:
            (subject,) = self.luck.choices(subjects, [SUBJECTS[each].share for each in subjects])
            asked = self.luck.sample(self.pools[subject], 3 if name == "statements" else 5)
            mistake = (self._judge_three if len(asked) == 3 else self._pick_one)(asked, form)
            return name, asked, not mistake, mistake
        guess = 0.2 * (in_exam or is_in_options(name))
        is_right = self._knows(skill, difficulty, form) or self.luck.random() < guess
        return name, [skill], is_right, None if is_right or self.luck.random() < 0.5 else "slip"

    def attempt(self, name, subjects, in_exam=False, form=1.0):
        standing = self.standings.get(name, UNSEEN)
        difficulty = "exam" if in_exam else LADDER[standing.rung]
        family, asked, is_right, mistake = self._answer(name, subjects, difficulty, in_exam, form)
        statements = [self.fields[each.name] for each in asked if each.statement]
        issued = Issued(
            family=family,
            difficulty=None if len(statements) == 1 else difficulty,
            given={"statements": statements},
            options=tuple("ABCDE") * in_exam,
        )
        status, avoided = ("correct", ("slip",)) if is_right else ("wrong", ())
        attempt = Attempt(
            key="",
            source="exam" if in_exam else "drill",
            at=evening(self.day),
            issued=issued,
            parts=1,
            marks={0: Mark("", status, float(is_right), mistake, avoided)},
        )
        self.standings.update(changes(self.standings, attempt, None))
        for skill in asked:
            self._practice(skill)
        return is_right

    def _paper(self):
        chance, share = Chance(self.luck.getrandbits(64)), SYLLABUS.conceptual_share
        return weighted(chance, SYLLABUS.questions, share, syllabus=True)

    def _form(self):
        return self.luck.lognormvariate(0, 0.1)

    def sit_mock(self):
        form = self._form()
        return sum(self.attempt(name, [subject], True, form) for subject, name in self._paper())

    def would_score(self):
        """On a mock exam that is not recorded, and teaches nothing."""
        form = self._form()
        return sum(
            self._answer(name, [subject], "exam", True, form)[2] for subject, name in self._paper()
        )

    def drill(self, method, plan):
        """Each method has the plan's minutes. All but `unplanned` keep to the topics read."""
        skills, chance = list(self.skills.values()), Chance(self.luck.getrandbits(64))
        if method == "planned":
            chosen = [
                skill
                for skill, _ in in_order(agenda(plan, skills, self.standings, self.today), chance)
            ]
        elif method == "random":
            allowed = open_skills(plan, skills, self.standings)
            chosen = iter(lambda: self.luck.choice(allowed), None)
        else:
            chosen = self._unplanned(skills, chance)
        spent, form = 0.0, self._form()
        for skill in chosen:
            if spent + skill.minutes / 2 > plan.minutes:
                break
            spent += skill.minutes
            self.attempt(skill.name, skill.subjects, form=form)

    def _unplanned(self, skills, chance):
        asked = []
        while True:
            asked.append(choose(skills, self.standings, asked, self.today, chance)[0])
            yield asked[-1]


def study(learner, method, days, minutes, reading_days, mocks=None):
    """Yields the plan each morning, up to the exam's. Topics are read in order, evenly."""
    topics, start = list(SUBJECT_OF), learner.today
    for learner.day in range(days + 1):
        due = math.ceil(len(topics) * min((learner.day + 1) / reading_days, 1))
        for topic in topics[len(learner.read) : due]:
            learner.read_topic(topic)
        plan = StudyPlan(
            exam_date=start + timedelta(days=days),
            since=start,
            minutes=minutes,
            topics=tuple(learner.read),
        )
        yield plan
        if learner.today in mock_days(plan, learner.today) or learner.day in (mocks or ()):
            learner.sit_mock()
        elif learner.day < days:
            learner.drill(method, plan)


def expected(learner, method, plan):
    """A learner with no plan has not said what they have read."""
    return forecast(learner.standings, learner.today, plan.topics * (method == "planned")).score
