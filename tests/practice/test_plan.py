from datetime import date, timedelta
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from srmdrill.errors import InputError
from srmdrill.numbers.chance import Chance
from srmdrill.practice import sessions
from srmdrill.practice.agenda import agenda, in_order
from srmdrill.practice.course import course, mock_days, readings, teaching_order
from srmdrill.practice.exam import Exam, draw_paper
from srmdrill.practice.kept import StudyPlan
from srmdrill.practice.outlook import outlook
from srmdrill.practice.skills import curriculum, examined
from srmdrill.practice.study_plan import adopt, read_date, revised
from srmdrill.subjects.catalogue import subject_of
from srmdrill.subjects.concepts import bank
from srmdrill.subjects.syllabus import SUBJECT_OF, SUBJECTS, SYLLABUS
from tests.practice.learners import evening, start, work
from tests.practice.simulation import Learner, study

TODAY = evening().date()


def plan_for(days, **fields):
    return StudyPlan(exam_date=TODAY + timedelta(days=days), since=TODAY, **fields)


@pytest.mark.parametrize(
    "typed",
    ["2027-05-14", "2027/5/14", "5/14/2027", "14/5/27", "14.05.2027", "May 14", " 14th of may "],
)
def test_dates_as_people_type_them(typed):
    assert read_date(typed, TODAY) == date(2027, 5, 14)


def test_a_date_is_the_next_such_and_a_year_first_is_never_ambiguous():
    assert read_date("Jan 20", TODAY) == date(2028, 1, 20)
    assert read_date("2027-04-03", TODAY) == date(2027, 4, 3)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("03/04/2027", "Write 2027-03-04 or 2027-04-03"),
        ("May 2027", "day, month and year"),
        ("2027-02-30", "is not a date"),
        ("9" * 500, "is not a date"),
        ("2026-09-10", "has passed"),
        ("2072-05-14", "Check the year"),
    ],
)
def test_a_doubtful_date_is_refused_with_its_cure(typed, message):
    with pytest.raises(InputError, match=message):
        revised(None, TODAY, exam_date=typed)


def test_topics_add_up_and_a_date_that_has_passed_may_stay():
    plan = revised(revised(None, TODAY, read=["pca"], minutes=30), TODAY, read=["K-means"])
    assert (plan.minutes, plan.topics) == (30, ("loadings", "variance-explained", "kmeans"))
    assert revised(plan, TODAY, unread=["pca"]).topics == ("kmeans",)
    over = plan_for(-5)
    assert revised(over, TODAY, exam_date=str(over.exam_date)) == over


def test_the_skills_marks_are_the_syllabuss_weights():
    for name, subject in SUBJECTS.items():
        marks = sum(marks for skill, marks in examined() if SUBJECT_OF[skill.topic] == name)
        assert marks == pytest.approx(SYLLABUS.questions * subject.share / 100)


def test_each_listed_section_is_in_its_subjects_bank():
    for topic, sections in SYLLABUS.sections.items():
        assert set(sections) <= {each.topic for each in bank.statements(SUBJECT_OF[topic]).values()}


def test_a_topic_follows_all_that_it_needs():
    order = [skill.topic for skill in teaching_order()]
    for subject in SUBJECTS.values():
        for topic, details in subject.topics.items():
            needs = {*subject.needs, *details.needs}
            later = order[order.index(topic) :]
            assert not any(needs & {each, SUBJECT_OF[each]} for each in later)


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.integers(-3, 400),
    st.integers(10, 200),
    st.lists(st.sampled_from(list(SUBJECT_OF)), unique=True).map(tuple),
)
def test_a_day_fits_its_minutes_and_its_reading(days, minutes, topics):
    plan = plan_for(days, minutes=minutes, topics=topics)
    chosen = [
        each for each, _ in in_order(agenda(plan, curriculum(syllabus=True), {}, TODAY), Chance())
    ]
    assert 0 < sum(each.minutes for each in chosen) <= minutes
    assert all(plan.has_read(each.topic) for each in chosen if each.topic in SUBJECT_OF)
    dates = [each.by for each in readings(plan, course(plan, {}, TODAY), TODAY) if each.by]
    assert dates == sorted(dates)
    assert all(TODAY <= day <= plan.exam_date for day in (*dates, *mock_days(plan, TODAY)))


def test_short_time_goes_to_the_most_examined():
    ahead = course(plan_for(20, minutes=30), {}, TODAY)
    marks = {skill.name: marks for skill, marks in examined()}
    problems = [(at < ahead.in_time, s.name) for at, s in enumerate(ahead.new) if not s.statement]
    kept, cut = (fmean(marks[n] for fits, n in problems if fits == side) for side in (True, False))
    assert ahead.is_short
    assert kept > 3 * cut
    assert not course(plan_for(20, minutes=ahead.minutes_needed), {}, TODAY).is_short


def test_a_course_that_fits_is_started_by_its_date():
    learner, days = Learner("strong", 1), 28
    minutes = course(plan_for(days), {}, TODAY).minutes_needed
    for plan in study(learner, "planned", days, minutes, reading_days=1):
        if learner.day == 0:
            finish = course(plan, {}, TODAY).finish
        if learner.today == finish + timedelta(days=1):
            # With no minute to spare, a few statements may wait: twins never share a day.
            assert len(course(plan, learner.standings, learner.today).new) <= 5
    assert finish == TODAY + timedelta(days=20)


def test_a_review_that_would_fall_after_the_exam_comes_before_it(history):
    for day in (0, 2, 13):
        work(start(history, "wcss", seed=day).next(evening(day)), evening(day))
    standings, plan = history.standings(), plan_for(40, topics=("kmeans",))
    assert standings["wcss"].due > plan.exam_date

    def reason_on(day):
        today = TODAY + timedelta(days=day)
        return agenda(plan, curriculum(["wcss"]), standings, today)[0][1]

    assert (reason_on(29), reason_on(30)) == ("extra", "due")


def test_a_real_drill_follows_the_plan_whatever_a_mock_exam_asked(history):
    exam = Exam.start(history, draw_paper(6, 1, syllabus=True, topics=["trees"]), 600)
    for index in range(exam.size):
        exam.answer(index, "A")
    exam.finish(evening(-5))
    before_the_plan = sessions.drill_for(history, sessions.wish(seed=1), TODAY)
    before_the_plan.go_on(evening())
    adopt(history, revised(None, TODAY, exam_date="June 30", minutes=15, read=["pca"]))
    promised = outlook(history, TODAY).today
    drill = sessions.drill_for(history, sessions.wish(seed=1), TODAY)
    while exercise := drill.go_on(evening()):
        work(exercise, evening())
    issued = [turn.attempt.issued for turn in drill.session.turns]
    assert len(issued) == promised.problems + promised.statements
    assert {subject_of(each.family, each.given) for each in issued} == {"pca"}
    named = sessions.drill_for(history, sessions.wish(families=["wcss"]), TODAY)
    assert (named.next(evening()).turn.skill, named.length) == ("wcss", 7)


def test_a_planned_learner_beats_one_who_picks_at_random():
    def score(kind, method):
        learner = Learner(kind, 200)
        for _ in study(learner, method, days=21, minutes=45, reading_days=1):
            pass
        return fmean(learner.would_score() for _ in range(60))

    for kind in ("average", "forgetful"):
        assert score(kind, "planned") > score(kind, "random")
