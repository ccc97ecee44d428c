"""Each field of each kind of row, spoiled in turn."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from srmdrill.practice.exam import Exam, draw_paper
from srmdrill.practice.history import location
from tests.commands import srmdrill
from tests.practice.learners import evening, start, work

COLUMNS = {"attempts": "attempt", "skills": "standing", "exam": "question"}
SPOILS = [
    None,
    "",
    "x",
    -1,
    0,
    9,
    1e300,
    10**30,
    [],
    {},
    "9999-12-31T23:00:00Z",
    "2027-01-01T00:00:00",
]
COMMANDS = [
    (["progress"], ""),
    (["drill", "-n", 2, "--family", "wcss", "--seed", 1], "hint\n1\n1\nsolution\n"),
    (["exam", "-o", "key.txt"], "a\nfinish\nfinish\n"),
]


@pytest.fixture
def database(history):
    now = evening(-3650)
    work(start(history, "wcss").next(now), now, "doubled")
    start(history, "wcss", seed=2).next(now).answer("1", now)
    Exam.start(history, draw_paper(2, 1, syllabus=True), 600).spend(0, 1, now)
    return history.database


@pytest.mark.parametrize(
    ("table", "change"),
    [
        *(
            (table, f"{COLUMNS[table]} = json_set({COLUMNS[table]}, '$.{field}', {value})")
            for table, field, value in [
                ("skills", "card.stability", "0"),
                ("skills", "card.difficulty", "null"),
                ("skills", "card.state", "3"),
                ("skills", "card.due", "'2099-01-01T00:00:00Z'"),
                ("skills", "card.last_review", "'2017-01-01T00:00:00'"),
                ("skills", "rung", "9"),
                ("skills", "rung", "-1"),
                ("skills", "score", "99"),
                ("skills", "slips.doubled.last", "'2017-01-01T00:00:00'"),
                ("attempts", "parts", "0"),
                ("attempts", "hints", "-5"),
                ("attempts", 'marks."0".score', "7"),
                ("attempts", "key", "'another'"),
                ("exam", "allowed", "-1"),
                ("exam", "answer", "'Z'"),
            ]
        ),
        *((table, f"{column} = x'ff00'") for table, column in COLUMNS.items()),
        *((table, f"{column} = CAST(x'ff' AS TEXT)") for table, column in COLUMNS.items()),
        ("skills", "name = NULL"),
        ("attempts", "finished = 1 - finished"),
    ],
)
def test_an_impossible_row_is_refused_by_every_command(database, table, change):
    database.execute(f"UPDATE {table} SET {change}")
    before = location().read_bytes()
    for arguments, typed in COMMANDS:
        assert srmdrill(*arguments, typed=typed).refused("damaged", "not been changed")
    assert location().read_bytes() == before


@pytest.mark.parametrize(("table", "command"), [("attempts", 1), ("exam", 2)])
def test_a_problem_that_cannot_be_posed_is_refused_as_damaged(database, table, command):
    column = COLUMNS[table]
    database.execute(f"UPDATE {table} SET {column} = json_set({column}, '$.issued.given.x', 1)")
    arguments, typed = COMMANDS[command]
    assert srmdrill(*arguments, typed=typed).refused("damaged")


def test_an_old_attempt_is_checked_when_it_is_used_and_never_written_over(history, monkeypatch):
    monkeypatch.setattr("srmdrill.practice.history.LATEST_CHECKED", 1)
    srmdrill("generate", "--family", "wcss", "-n", 2, "--seed", 1, "-o", "s.json")
    srmdrill("grade", "s.json", "-", "--record", typed="1b: 1\n2b: 1\n")
    history.database.execute("UPDATE attempts SET attempt = '{' WHERE key LIKE '%/1'")
    before = location().read_bytes()
    assert srmdrill("progress", "--json").json["attempts"] == 2
    again = srmdrill("grade", "s.json", "-", "--record", typed="1c: 1\n2c: 1\n")
    assert again.status == 2 and "damaged" in again.err and location().read_bytes() == before
    history.database.execute("UPDATE attempts SET attempt = '{' WHERE key LIKE '%/2'")
    assert srmdrill("progress").refused("damaged")


def spoiled(value):
    """Copies of a JSON value, each with one field changed or gone."""
    if isinstance(value, dict):
        for name, item in value.items():
            yield {other: each for other, each in value.items() if other != name}
            yield from (value | {name: new} for new in [*SPOILS, *spoiled(item)])
    elif isinstance(value, list) and value:
        yield value[1:]
        yield from ([new, *value[1:]] for new in [*SPOILS, *spoiled(value[0])])


@pytest.mark.parametrize("table", COLUMNS)
def test_no_spoiled_field_ends_in_a_traceback(database, folder, table):
    column, sound = COLUMNS[table], database.serialize()
    rows = database.execute(f"SELECT rowid, {column} FROM {table}").fetchall()
    cases = [(id, json.dumps(new)) for id, text in rows for new in spoiled(json.loads(text))]
    for id, text in random.Random(0).sample(cases, 12):
        database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", [text, id])
        for arguments, typed in COMMANDS:
            result = srmdrill(*arguments, typed=typed)
            assert result.status == 0 or result.refused("damaged"), text
            (folder / "key.txt").unlink(missing_ok=True)
        with closing(sqlite3.connect(":memory:")) as copy:
            copy.deserialize(sound)
            copy.backup(database)


def test_a_stored_answer_that_no_longer_reads_keeps_its_mark(database):
    database.execute(
        """UPDATE attempts SET attempt = json_set(attempt, '$.marks."0".typed', '(')"""
    )
    arguments, typed = COMMANDS[1]
    assert srmdrill(*arguments, typed=typed).status == 0
    assert database.execute("SELECT count(*) FROM attempts WHERE NOT finished").fetchone() == (0,)
