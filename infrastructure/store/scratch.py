"""A verifier's scratch space: an unnamed SQLite database, which spills to the temporary folder and leaves no file."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from typing import Any

from application.audit.verification.sources import StreamLocation
from domain.common.errors import Unavailable
from domain.log.records import Record

_SCHEMA = """
CREATE TABLE versions (stream TEXT PRIMARY KEY, version INTEGER) WITHOUT ROWID;
CREATE TABLE missing (position INTEGER PRIMARY KEY);
CREATE TABLE locations (stream TEXT PRIMARY KEY, grp TEXT, name TEXT) WITHOUT ROWID;
CREATE TABLE kept (grp TEXT, name TEXT, leaf BLOB, payload BLOB);
CREATE INDEX kept_by_location ON kept (grp, name);
BEGIN;
"""


def temporary_database() -> sqlite3.Connection:
    connection = sqlite3.connect("", isolation_level=None)
    connection.executescript("PRAGMA journal_mode=OFF; PRAGMA secure_delete=OFF; PRAGMA cache_size=-24000;")
    return connection


def no_room(error: Exception) -> Unavailable:
    return Unavailable(f"Verifying needs room in the temporary folder, which TMPDIR chooses: {error}.")


@contextmanager
def open_scratch() -> Iterator["SqliteScratch"]:
    with closing(temporary_database()) as connection:
        connection.executescript(_SCHEMA)
        try:
            yield SqliteScratch(connection)
        except sqlite3.OperationalError as error:
            raise no_room(error) from None


class SqliteScratch:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def advance(self, stream: str, version: int) -> int:
        before = self._run("SELECT version FROM versions WHERE stream = ?", stream).fetchone()
        self._run("REPLACE INTO versions VALUES (?, ?)", stream, version)
        return before[0] if before else 0

    def mark_missing(self, position: int) -> None:
        self._run("REPLACE INTO missing VALUES (?)", position)

    def mark_erased(self, ranges: Iterable[tuple[int, int]]) -> int:
        return sum(self._run("DELETE FROM missing WHERE position BETWEEN ? AND ?", *each).rowcount for each in ranges)

    def missing(self) -> Iterator[int]:
        return (position for (position,) in self._run("SELECT position FROM missing"))

    def assign(self, stream: str, location: StreamLocation) -> None:
        self._run("INSERT OR IGNORE INTO locations VALUES (?, ?, ?)", stream, *location)

    def keep(self, record: Record) -> bool:
        statement = "INSERT INTO kept SELECT grp, name, ?, ? FROM locations WHERE stream = ?"
        return self._run(statement, record.leaf, record.payload, record.envelope.stream).rowcount > 0

    def keep_at(self, location: StreamLocation, record: Record) -> None:
        self._run("INSERT INTO kept VALUES (?, ?, ?, ?)", *location, record.leaf, record.payload)

    def records_at(self, location: StreamLocation) -> list[Record]:
        rows = self._run("SELECT leaf, payload FROM kept WHERE grp = ? AND name = ? ORDER BY rowid", *location)
        return [Record.read(*row) for row in rows]

    def take(self, group: str, into: str) -> Iterator[list[Record]]:
        rows = self._run("SELECT name, leaf, payload FROM kept WHERE grp = ? ORDER BY name, rowid", group)
        for _, stored in groupby(rows, key=lambda row: row[0]):
            yield [Record.read(leaf, payload) for _, leaf, payload in stored]
        self._run("UPDATE kept SET grp = ? WHERE grp = ?", into, group)

    def groups(self) -> Iterator[str]:
        group = ""
        while group := self._run("SELECT min(grp) FROM kept WHERE grp > ?", group).fetchone()[0]:
            yield group

    def _run(self, statement: str, *values: Any) -> sqlite3.Cursor:
        try:
            return self._connection.execute(statement, values)
        except sqlite3.OperationalError as error:
            raise no_room(error) from None
