import re
from datetime import timedelta

from srmdrill.practice import days
from tests.commands import srmdrill


def in_days(count):
    return str(days.today() + timedelta(days=count))


def words(*arguments):
    return " ".join(srmdrill("plan", *arguments).out.replace("│", "").split())


def test_no_plan_says_how_to_set_one_and_leaves_no_file(folder):
    assert "srmdrill plan --exam-date" in words()
    assert srmdrill("plan", "--json").json["exam_date"] is None
    assert list(folder.iterdir()) == []


def test_what_is_left_out_keeps_its_value_until_the_plan_is_cleared(folder):
    shown = words("--exam-date", in_days(150), "--topic", "basics")
    assert "150 days to your exam" in shown
    assert "Fitting by least squares" in shown
    assert "Time is short" not in shown
    assert srmdrill("plan", "--minutes", "5", "--topic", "glm").status == 2
    record = srmdrill("plan", "--minutes", "60", "--topic", "kmeans,basics", "--json").json
    assert (record["exam_date"], record["today"]["minutes"]) == (in_days(150), 60)
    assert record["topics"] == ["flexibility", "classifiers", "cross-validation", "kmeans"]
    srmdrill("plan", "--clear")
    assert "no plan yet" in words()


def test_a_short_time_and_a_date_that_has_passed(folder, monkeypatch):
    assert "the most examined come first" in words("--exam-date", in_days(10))
    later = days.today() + timedelta(days=11)
    monkeypatch.setattr(days, "today", lambda: later)
    assert "has passed" in words("--minutes", "20")


def test_the_last_topic_read_cannot_be_taken_back(folder):
    words("--topic", "pruning")
    assert srmdrill("plan", "--unread", "trees").refused("nothing to drill")
    assert srmdrill("plan", "--json").json["topics"] == ["pruning"]


def test_a_drill_that_the_reading_cannot_fill_says_so(folder):
    assert "all that your reading allows" in words("--topic", "flexibility")
    assert "all that your reading allows" not in words("--topic", "regression")


def test_topics_that_there_is_no_time_for_get_no_date(folder):
    shown = words("--exam-date", in_days(5), "--minutes", "20", "--topic", "basics")
    assert "more topics if there is time." in shown


def test_a_planned_drill_goes_on_that_day_and_gives_way_on_a_later_one(folder, monkeypatch):
    words("--exam-date", in_days(150), "--topic", "basics")
    srmdrill("drill", typed="solution\nquit\n")
    assert "Going on with your drill, at 2 of" in srmdrill("drill", typed="quit\n").out
    later = days.now() + timedelta(days=3)
    monkeypatch.setattr("srmdrill.cli.drill_prompts.now", lambda: later)
    monkeypatch.setattr(days, "now", lambda: later)
    shown = srmdrill("drill", typed="skip\n" * 90).out
    assert "Going on" not in shown
    assert re.search(r"^\d+ of \d+\. .* (due|second look), easy$", shown, re.MULTILINE)
