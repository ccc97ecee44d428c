from datetime import timedelta

from srmdrill.practice import days
from srmdrill.practice.history import location, open_history
from srmdrill.render.html import blocks_html
from srmdrill.subjects.syllabus import CATALOGUE
from tests.commands import srmdrill
from tests.web.visitor import Visitor, tallies


def solve(visitor):
    for part in visitor.problem().parts:
        visitor.press("Check", answer=part.answer.text)


def test_a_drill_goes_from_its_first_page_to_its_summary(visitor):
    visitor.press("Start this drill", count=3)
    for number in (1, 2, 3):
        assert f"{number} of 3" in visitor.text
        solve(visitor)
        visitor.press("Next" if number < 3 else "Finish")
    assert "3 of 3 problems right" in visitor.text
    assert tallies()[:2] == (3, 3)


def test_no_page_holds_a_key_before_its_answer_is_in(visitor):
    for family in list(CATALOGUE)[::8]:
        visitor.post("/drill", family=family, count=1)
        problem, asking = visitor.problem(), visitor.reply.text
        assert not visitor.page.select(".callout, .working")
        address, fields = visitor.form("Show the solution")
        solved = visitor.client.post(address, data=fields, follow_redirects=True).text
        for step in problem.working():
            work = blocks_html(step.work).strip()
            assert work in solved, family
            assert not (step.gives_answer and work and work in asking), family


def test_a_wrong_answer_gets_its_diagnosis_and_an_unreadable_one_costs_nothing(visitor):
    visitor.post("/drill", family="pca-variance", style="choice")
    (part,) = visitor.problem().parts
    visitor.press("Check", answer="<b>what</b>")
    assert "does not count" in visitor.text and tallies() == (0, 0, 0)
    visitor.press("Check", answer=part.mistakes[0].answer.text)
    assert blocks_html([part.mistakes[0].feedback]) in visitor.reply.text
    assert tallies() == (1, 0, 1)


def test_a_key_that_a_later_part_builds_on_waits_until_the_problem_is_over(visitor):
    visitor.post("/drill", family="within-variation", difficulty="easy")
    visitor.press("Check", answer="12345")
    assert "Carry it forward" in visitor.text and "Answer:" not in visitor.text
    visitor.press("Show the solution")
    assert "Carry it forward" not in visitor.text and "Answer:" in visitor.text


def test_a_preview_says_how_an_answer_reads_and_counts_nothing(visitor):
    visitor.post("/drill", family="slr-fit")
    address, fields = visitor.form("Check", action="read")
    readings = [
        visitor.post(address, **fields, answer=text).json["reading"]
        for text in ("sqrt(2)/2", "1,250.5", "2 +")
    ]
    assert readings == ["sqrt(2)/2 ≈ 0.707107", "1250.5", ""]
    assert tallies() == (0, 0, 0)


def test_whatever_is_sent_twice_happens_once(visitor):
    def twice(label, **typed):
        address, fields = visitor.form(label, **typed)
        first = visitor.post(address, **fields).text
        assert visitor.post(address, **fields).text == first

    twice("Start this drill", family="wcss", count=3)
    twice("Hint")
    assert visitor.text.count("Hint:") == 1
    parts = visitor.problem().parts
    for part in parts:
        twice("Check", answer=part.answer.text)
    twice("Next")
    twice("Skip")
    assert "3 of 3" in visitor.text
    twice("Show the solution")
    assert tallies() == (2, 1, len(parts) + 1)


def test_a_second_tabs_answer_to_the_same_part_is_said_not_to_count(visitor):
    visitor.post("/drill", family="wcss")
    address, stale = visitor.form("Check", answer="12345")
    visitor.press("Check", answer=visitor.problem().parts[0].answer.text)
    visitor.post(address, **stale)
    assert "“12345” was not counted" in visitor.text and "Correct" in visitor.text
    assert tallies() == (1, 0, 1)


def test_a_drill_passes_between_the_browser_and_the_terminal(visitor):
    visitor.press("Start the drill")
    solve(visitor)
    visitor.press("Next")
    waiting = visitor.problem()
    shown = srmdrill("drill", typed=f"{waiting.parts[0].answer.text}\nquit\n").out
    assert "2 of 21" in shown and "Correct" in shown
    restarted = Visitor()
    assert "You stopped at 3 of 21" in restarted.text
    restarted.press("Go on with the drill")
    assert "3 of 21" in restarted.text and tallies()[:2] == (2, 2)


def test_a_planned_drill_is_offered_only_on_its_day(visitor, monkeypatch):
    visitor.post("/plan", minutes=30)
    visitor.post("/drill")
    first = visitor.address
    visitor.get("/")
    assert "You stopped at 1 of" in visitor.text
    tomorrow = days.now() + timedelta(days=1)
    monkeypatch.setattr(days, "now", lambda: tomorrow)
    visitor.get("/")
    assert "You stopped" not in visitor.text
    visitor.press("Start the drill")
    assert visitor.address != first and visitor.get(first).status_code == 404


def test_a_history_that_is_damaged_meanwhile_is_reported_and_left_alone(visitor):
    visitor.post("/drill", family="wcss")
    with open_history() as history:
        history.database.execute("UPDATE kept SET value = '{'")
    before = location().read_bytes()
    assert visitor.press("Check", answer="1").status_code == 400
    assert "damaged" in visitor.text and location().read_bytes() == before
