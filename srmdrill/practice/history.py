"""The learner's history: one SQLite file, which several processes may use at once."""

import os
import sqlite3
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace
from platformdirs import user_data_path

from srmdrill.errors import InputError
from srmdrill.export.corrections import changes_in
from srmdrill.practice.attempts import Attempt, ExamQuestion, Remembered
from srmdrill.practice.kept import KINDS, Kept, Miss, Session
from srmdrill.practice.skills import skill_of
from srmdrill.practice.standing import Standing, changes
from srmdrill.sets.issued import Issued, Posed

VERSION = 2
APPLICATION_ID = int.from_bytes(b"SRMd")
_KEPT = "CREATE TABLE kept (kind TEXT, key TEXT, value TEXT NOT NULL, PRIMARY KEY (kind, key))"
_SCHEMA = (
    "CREATE TABLE attempts (key TEXT PRIMARY KEY, finished INT NOT NULL, attempt TEXT NOT NULL)",
    "CREATE INDEX unfinished ON attempts (finished) WHERE NOT finished",
    "CREATE TABLE skills (name TEXT PRIMARY KEY, standing TEXT NOT NULL)",
    "CREATE TABLE exam (id INTEGER PRIMARY KEY AUTOINCREMENT, question TEXT NOT NULL)",
    _KEPT,
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
LATEST_CHECKED = 1_000  # attempts; each is checked by many commands while it is among them
_PATIENCE = 30  # seconds to wait for another process's write
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")

R = TypeVar("R", bound=Remembered)
K = TypeVar("K", bound=Kept)
Asked = TypeVar("Asked", Attempt, ExamQuestion)


class Damaged(Exception):
    """A row that no study could have written. `open_history` reports it."""


def location() -> Path:
    home = os.environ.get("SRMDRILL_HOME") or user_data_path("srmdrill", appauthor=False)
    return Path(home).expanduser() / "history.sqlite3"


@contextmanager
def open_history(*, create: bool = True, check: bool = True) -> Iterator["History"]:
    """The history. Without `create`, a missing one is empty and leaves no file.

    A server, which opens it for each request, need `check` it only once.
    """
    path = location()
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        stored = create or (path.exists() and path.stat().st_size > 0)
    except OSError as error:
        raise InputError(f"{path}: the history cannot be kept here: {error.strerror}.") from error
    try:
        place = path if stored else ":memory:"
        with closing(sqlite3.connect(place, timeout=_PATIENCE, isolation_level=None)) as connection:
            history = History(connection)
            if not (stored and _holds_history(history, path, check)):
                history.create()
            yield history
    except (sqlite3.Error, msgspec.DecodeError, Damaged) as error:
        if getattr(error, "sqlite_errorname", _DAMAGE[0]) in _DAMAGE:
            raise _unusable(path, f"the history is damaged ({error})") from error
        raise InputError(f"{path}: the history cannot be used: {error}.") from error


def _holds_history(history: "History", path: Path, check: bool) -> bool:
    """False for an empty file. Anything else but a sound history is refused before any write."""
    with history.transaction("DEFERRED") as database:
        (owner,) = database.execute("PRAGMA application_id").fetchone()
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if not path.stat().st_size:
            return False
        if owner != APPLICATION_ID:
            raise _unusable(path, "this is not a srmdrill history")
        _check_version(version)
        if check:
            history.check()
    return True


def _check_version(version: int) -> None:
    if version not in (*_MIGRATIONS, VERSION):
        raise InputError(
            f"{location()}: the history has version {version}, and this srmdrill reads up to "
            f"version {VERSION}. It has not been changed, and a newer srmdrill may open it."
        )


def _from_version_1(history: "History") -> None:
    """It keeps no misses and no keys. Only the problems that are still to be marked need keys."""
    history.database.execute(_KEPT)
    rows = history.database.execute("SELECT attempt FROM attempts WHERE finished").fetchall()
    finished = sorted((_read(text, Attempt) for (text,) in rows), key=lambda each: each.at)
    for attempt in {skill_of(each.issued): each for each in finished}.values():
        if attempt.has_error:
            history.keep(Miss(attempt))
    for attempt in history.unfinished():
        row = [as_text(_keyed(attempt)), attempt.key]
        history.database.execute("UPDATE attempts SET attempt = ? WHERE key = ?", row)
    for id, question in history.questions().items():
        history.save_question(id, _keyed(question))


def _keyed(row: Asked) -> Asked:
    with suppress(InputError):  # reported if the problem is ever taken up
        row = replace(row, issued=row.issued.pose().issued)
    return row


# Each takes a history of that version to the next. Older rows can be read as they are.
_MIGRATIONS: dict[int, Callable[["History"], None]] = {1: _from_version_1}


def _unusable(path: Path, cause: str) -> InputError:
    return InputError(
        f"{path}: {cause}. It has not been changed. Restore a copy, or move it away to start again."
    )


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _read(text: Any, kind: type[R]) -> R:
    if not isinstance(text, str):
        raise Damaged("a row is not text")
    try:
        return msgspec.json.decode(text, type=kind)
    except RecursionError as error:
        raise Damaged("a row is nested too deeply") from error


def pose_stored(issued: Issued, parts: int, marked: int = 0) -> Posed:
    """A problem that the history holds, which has that many parts, the first few `marked`."""
    try:
        posed = issued.pose()
    except InputError as error:
        raise Damaged(f"a problem cannot be read: {error}") from error
    if len(posed.problem.parts) != parts:
        raise Damaged("a problem has lost or gained a part")
    shown = tuple(each for each in posed.corrections if each.place < marked)
    for message in changes_in([replace(posed, corrections=shown)]).messages:
        warnings.warn(
            f"In the problem that you went on with: {message} Your marks stand.", stacklevel=1
        )
    return posed


class _StoredStandings(Mapping[str, Standing]):
    """Each is read as it is asked for, since an attempt touches only a few of a thousand."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._ask = database.execute

    def __getitem__(self, name: str) -> Standing:
        row = self._ask("SELECT standing FROM skills WHERE name = ?", [name]).fetchone()
        if row is None:
            raise KeyError(name)
        return _read(row[0], Standing)

    def __iter__(self) -> Iterator[str]:
        return (name for (name,) in self._ask("SELECT name FROM skills"))

    def __len__(self) -> int:
        return sum(1 for _ in self)


class History:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database

    @contextmanager
    def transaction(self, lock: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        """All or nothing, with other writers kept waiting. An inner one joins the outer.

        An older history is migrated as part of the first write to it.
        """
        if self.database.in_transaction:
            yield self.database
            return
        with self.database:
            self.database.execute(f"BEGIN {lock}")
            if lock == "IMMEDIATE":
                self._migrate()
            yield self.database

    def _migrate(self) -> None:
        (version,) = self.database.execute("PRAGMA user_version").fetchone()
        if version:  # or it is being created
            _check_version(version)
            for step in range(version, VERSION):
                _MIGRATIONS[step](self)
                self.database.execute(f"PRAGMA user_version = {step + 1}")

    def create(self) -> None:
        with self.transaction() as database:
            if database.execute("PRAGMA user_version").fetchone() == (0,):  # no one got here first
                for statement in _SCHEMA:
                    database.execute(statement)

    def check(self) -> None:
        """Read all that study draws on, so that damage is found before anything is written.

        Older attempts are only an archive. One is read, and so checked, before it is ever changed.
        """
        if self.database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise Damaged("its pages do not fit together")
        self.standings()
        self.questions()
        for kind in KINDS:
            self.all_kept(kind)
        for key, finished, text in self.database.execute(
            "SELECT * FROM attempts WHERE NOT finished UNION ALL "
            "SELECT * FROM (SELECT * FROM attempts ORDER BY rowid DESC LIMIT ?)",
            [LATEST_CHECKED],
        ):
            attempt = _read(text, Attempt)
            if (attempt.key, attempt.finished) != (key, finished):
                raise Damaged("an attempt disagrees with its row")

    def standings(self) -> dict[str, Standing]:
        """As stored. To decide what is due, use `standings_on`."""
        rows = self.database.execute("SELECT name, standing FROM skills")
        named = msgspec.convert(rows.fetchall(), list[tuple[str, str]])
        return {name: _read(text, Standing) for name, text in named}

    def has_record(self) -> bool:
        return self.database.execute("SELECT 1 FROM skills").fetchone() is not None

    def standings_on(self, today: date) -> dict[str, Standing]:
        return {name: standing.as_of(today) for name, standing in self.standings().items()}

    def questions(self) -> dict[int, ExamQuestion]:
        """Those of the exam under way, in order, by their rows."""
        rows = self.database.execute("SELECT id, question FROM exam ORDER BY id")
        return {id: _read(text, ExamQuestion) for id, text in rows}

    def set_exam(self, questions: Iterable[ExamQuestion]) -> None:
        """In place of the one under way. With no questions, none is."""
        with self.transaction() as database:
            database.execute("DELETE FROM exam")
            rows = [[as_text(each)] for each in questions]
            database.executemany("INSERT INTO exam (question) VALUES (?)", rows)

    def save_question(self, id: int, question: ExamQuestion) -> None:
        with self.transaction() as database:
            database.execute("UPDATE exam SET question = ? WHERE id = ?", [as_text(question), id])

    def unfinished(self) -> list[Attempt]:
        rows = self.database.execute("SELECT attempt FROM attempts WHERE NOT finished")
        return [_read(text, Attempt) for (text,) in rows]

    def find(self, key: str) -> Attempt | None:
        row = self.database.execute("SELECT attempt FROM attempts WHERE key = ?", [key]).fetchone()
        return _read(row[0], Attempt) if row else None

    def record(self, attempt: Attempt, number: int = 0) -> None:
        """Save an attempt, or more of one, and reschedule. `number` is its place on a paper."""
        with self.transaction() as database:
            before = self.find(attempt.key)
            if attempt.marks or attempt.gave_up:
                database.execute(
                    "REPLACE INTO attempts VALUES (?, ?, ?)",
                    [attempt.key, attempt.finished, as_text(attempt)],
                )
                changed = changes(_StoredStandings(self.database), attempt, before)
                rows = [(name, as_text(standing)) for name, standing in changed.items()]
                database.executemany("REPLACE INTO skills VALUES (?, ?)", rows)
            miss = Miss(attempt, number)
            if attempt.finished and (attempt.has_error or not attempt.marks):
                self.keep(miss)
            elif attempt.is_right:
                self.forget(miss)

    def keep(self, value: Kept) -> None:
        """Save one of the `KINDS`, in place of any with the same key."""
        with self.transaction() as database:
            row = [KINDS[type(value)], value.key, as_text(value)]
            database.execute("REPLACE INTO kept VALUES (?, ?, ?)", row)

    def kept(self, kind: type[K], key: str = "") -> K | None:
        return next(iter(self.all_kept(kind, key)), None)

    def all_kept(self, kind: type[K], key: str | None = None) -> list[K]:
        """The one saved last comes first."""
        if self.database.execute("PRAGMA user_version").fetchone() == (1,):
            return []
        rows = self.database.execute(
            "SELECT value FROM kept WHERE kind = ? AND key = coalesce(?, key) ORDER BY rowid DESC",
            [KINDS[kind], key],
        )
        return [_read(text, kind) for (text,) in rows]

    def forget(self, value: Kept) -> None:
        with self.transaction() as database:
            row = [KINDS[type(value)], value.key]
            database.execute("DELETE FROM kept WHERE kind = ? AND key = ?", row)

    def session(self, key: str) -> Session | None:
        found = self.kept(Session, key)
        return found and self._caught_up(found)

    def sessions(self) -> list[Session]:
        return list(map(self._caught_up, self.all_kept(Session)))

    def _caught_up(self, session: Session) -> Session:
        """Another drill may have taken up the problem that this one left."""
        if not session.turns or (last := session.turns[-1]).is_over:
            return session
        last = replace(last, attempt=self.find(last.attempt.key) or last.attempt)
        return replace(session, turns=(*session.turns[:-1], last))
