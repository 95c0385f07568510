"""Doing a piece of work once in a pytest session, however many xdist workers want its result."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Any

import pytest

from pytest_testigo.errors import CommandError

SHARED_FOLDER = "testigo_shared_folder"
"""The key, in a worker's input, of the folder that the workers share."""


def once(config: pytest.Config, key: object, work: Callable[[], Any]) -> Any:
    """The first worker to ask does the work while the others wait. They get its JSON, or its `CommandError`."""
    if (folder := getattr(config, "workerinput", {}).get(SHARED_FOLDER)) is None:
        return work()
    Path(folder).mkdir(parents=True, exist_ok=True)  # A worker on another machine has none yet.
    file = Path(folder, sha256(json.dumps(key).encode()).hexdigest())
    # SQLite is the standard library's portable lock, and a worker that dies lets go of it.
    with closing(sqlite3.connect(file, timeout=1, isolation_level=None)) as database:
        _lock(database)
        database.execute("CREATE TABLE IF NOT EXISTS outcome (value, error)")
        if (outcome := database.execute("SELECT value, error FROM outcome").fetchone()) is None:
            try:
                outcome = (json.dumps(work()), None)
            except CommandError as error:
                outcome = (None, str(error))
            database.execute("INSERT INTO outcome VALUES (?, ?)", outcome)
        database.commit()
    value, problem = outcome
    if problem is not None:
        raise CommandError(problem)
    return json.loads(value)


def _lock(database: sqlite3.Connection) -> None:
    """It waits a second at a time, so that Ctrl-C is heard."""
    while True:
        try:
            database.execute("BEGIN EXCLUSIVE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
