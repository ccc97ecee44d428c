"""What the history says: the score to expect, strengths, frequent mistakes, and what is due."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from srmdrill.practice.attempts import Attempt
from srmdrill.practice.bargains import Bargain, bargains
from srmdrill.practice.course import mock_days, open_skills
from srmdrill.practice.days import study_day
from srmdrill.practice.due import Due, due_on
from srmdrill.practice.exam import Script
from srmdrill.practice.forecast import GUESS, ExpectedScore, Forecast, forecast
from srmdrill.practice.history import History
from srmdrill.practice.kept import SatExam, StudyPlan
from srmdrill.practice.schedule import HORIZON
from srmdrill.practice.skills import Skill, curriculum, family_of
from srmdrill.practice.standing import UNSEEN, PastAnswer, Standing, outcome_of
from srmdrill.render.text import plain
from srmdrill.subjects.catalogue import describe_mistake
from srmdrill.subjects.syllabus import CATALOGUE, SUBJECT_OF, SYLLABUS, TITLES

_BARGAINS = 3
_LOOKED = 10  # seconds on a question, after which a blank says that it was not known


class FamilyProgress(Struct, frozen=True):
    name: str
    attempts: int
    correct: int
    due: date


class TopicProgress(Struct, frozen=True):
    name: str
    skills: int
    started: int
    attempts: int
    accuracy: float | None  # the share of the marks earned
    recall: float | None  # a week from now, over the skills started


class FrequentMistake(Struct, frozen=True):
    description: str
    times: int
    families: list[str]
    chased: bool  # drills are still going after it


class Progress(Struct, frozen=True, kw_only=True):
    """The fields are those of `progress --json`."""

    date: date
    expected_score: ExpectedScore | None
    guessed_topics: list[str]
    cheapest: list[Bargain]
    attempts: int
    correct: int
    families: list[FamilyProgress]
    subjects: list[TopicProgress]
    topics: list[TopicProgress]
    mistakes: list[FrequentMistake]
    due: Due
    exam_under_way: bool
    command: str


def measure(history: History, today: date) -> Progress:
    """Skills that this release no longer has count as attempts, and are otherwise left out."""
    standings, plan = history.standings_on(today), history.kept(StudyPlan)
    within = {skill.name for skill in curriculum(syllabus=True)}
    skills = [skill for skill in curriculum() if skill.name in within or skill.name in standings]
    expected = expectation(history, standings, today)
    started = [(skill, standings[skill.name]) for skill in skills if skill.name in standings]
    due = due_on(today, skills, standings)
    if plan:  # what a mock exam asked of unread topics is not due
        due = replace(due_on(today, open_skills(plan, skills, standings), standings), new=due.new)
    mistakes = _mistakes(started)
    under_way = bool(history.questions())
    has_work = due.families or due.statements or due.new or any(each.chased for each in mistakes)
    is_mock_day = plan and today in mock_days(plan, today)
    if is_mock_day and all(study_day(each.at) != today for each in history.all_kept(SatExam)):
        has_work = False
    return Progress(
        date=today,
        expected_score=expected.score,
        guessed_topics=expected.guessed,
        cheapest=bargains(expected, plan or StudyPlan())[:_BARGAINS],
        attempts=sum(standing.attempts for standing in standings.values()),
        correct=sum(standing.correct for standing in standings.values()),
        families=list(_families(standings, {skill.name for skill in skills}, today)),
        subjects=list(_subjects(skills, standings, today)),
        topics=list(
            _grouped(skills, standings, today, lambda each: CATALOGUE[family_of(each.name)])
        ),
        mistakes=mistakes,
        due=due,
        exam_under_way=under_way,
        command="srmdrill drill" if has_work and not under_way else "srmdrill exam",
    )


def expectation(history: History, standings: Mapping[str, Standing], today: date) -> Forecast:
    plan = history.kept(StudyPlan) or StudyPlan()
    blanks = [each for exam in history.all_kept(SatExam) for each in _blanks(exam, standings)]
    return forecast(standings, today, plan.topics, blanks)


def _blanks(exam: SatExam, standings: Mapping[str, Standing]) -> Iterator[PastAnswer]:
    """A blank is no attempt. But to leave it out would flatter, so it counts as a guess."""
    ran_out = Script(exam.questions).seconds_left <= 0
    for each in exam.questions:
        if not each.answer and (ran_out or each.seconds >= _LOOKED):
            attempt = Attempt(key="", source="exam", at=exam.at, issued=each.issued, parts=1)
            if outcome := outcome_of(standings, attempt):
                yield replace(outcome, earned=GUESS)


def _families(
    standings: Mapping[str, Standing], current: set[str], today: date
) -> Iterator[FamilyProgress]:
    members = defaultdict(list)
    for name in sorted(standings):
        members[family_of(name)].append(name)
    for family, names in members.items():
        own = [standings[name] for name in names]
        scheduled = [standings[name] for name in names if name in current] or own
        if attempts := sum(each.attempts for each in own):
            due = min(each.due or today for each in scheduled)
            yield FamilyProgress(family, attempts, sum(each.correct for each in own), due)


def _subjects(
    skills: Sequence[Skill], standings: Mapping[str, Standing], today: date
) -> Iterator[TopicProgress]:
    """A question on several statements is a skill of no subject, but each one asked has its own."""
    earned = defaultdict(list)
    for form in SYLLABUS.conceptual:
        for answer in standings.get(form, UNSEEN).outcomes:
            earned[SUBJECT_OF.get(answer.topic)].append(answer.earned)
    return _grouped(skills, standings, today, lambda each: SUBJECT_OF.get(each.topic), earned)


def _grouped(
    skills: Sequence[Skill],
    standings: Mapping[str, Standing],
    today: date,
    group_of: Callable[[Skill], str | None],
    other_marks: Mapping[str | None, Sequence[float]] = {},
) -> Iterator[TopicProgress]:
    groups = defaultdict(list)
    for skill in skills:
        groups[group_of(skill)].append(skill.name)
    for name in filter(groups.__contains__, TITLES):
        own = [standings[each] for each in groups[name] if each in standings]
        others = other_marks.get(name, ())
        parts = sum(each.parts for each in own) + len(others)
        score = sum(each.score for each in own) + sum(others)
        recalls = [each.recall(today + HORIZON) for each in own if each.card]
        yield TopicProgress(
            name=name,
            skills=len(groups[name]),
            started=len(own),
            attempts=sum(each.attempts for each in own) + len(others),
            accuracy=score / parts if parts else None,
            recall=fmean(recalls) if recalls else None,
        )


def _mistakes(started: Sequence[tuple[Skill, Standing]]) -> list[FrequentMistake]:
    """The same slip in several families is one mistake."""
    found = defaultdict(list)
    for skill, standing in started:
        for code, slip in standing.slips.items():
            found[_describe(skill, code)].append((family_of(skill.name), slip))
    mistakes = [
        FrequentMistake(
            description,
            times=sum(slip.times for _, slip in slips),
            families=[name for name, _ in slips],
            chased=any(slip.owed for _, slip in slips),
        )
        for description, slips in found.items()
    ]
    return sorted(mistakes, key=lambda each: (-each.times, not each.chased))


def _describe(skill: Skill, code: str) -> str:
    if skill.statement:
        truth = "true" if skill.statement.true else "false"
        return f"misjudged this {truth} statement: “{plain(skill.statement.claim.content)}”"
    return describe_mistake(skill.name, code)
