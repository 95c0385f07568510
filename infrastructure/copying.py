"""Copying a SQLite store into an empty PostgreSQL database, in one transaction."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from typing import Any

import psycopg
from sqlalchemy import Connection, Table, exc, func, inspect, select

from application.audit.verification.verifying import verify_log
from application.ports.findings import Area, cause_of
from domain.common.errors import Conflict, Misconfigured, Unavailable
from infrastructure.jobs.postgres import PostgresQueue
from infrastructure.settings import Settings
from infrastructure.store.backup import require_sqlite_store
from infrastructure.store.bulk import insert_rows
from infrastructure.store.database import Database
from infrastructure.store.inspection import Inspection
from infrastructure.store.opening import migrate, take_setup_lock
from infrastructure.store.scratch import open_scratch
from infrastructure.store.tables import logs, metadata

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]

_BATCH_ROWS, _BATCH_BYTES = 2000, 4_000_000


def copy_store(settings: Settings, target_url: str, progress: Progress) -> dict[str, str]:
    """Returns each log's checkpoint, which is now the same in both stores. Secrets are copied still encrypted."""
    require_sqlite_store(settings)
    with (
        closing(Database.of(replace(settings, database_url=target_url))) as target,
        closing(Database.of(replace(settings, database_url=None))) as source,
    ):
        try:
            with _exclusive(source) as old, target.writing() as new:
                take_setup_lock(new)
                if inspect(new).get_table_names():
                    raise Conflict("The target database is not empty. Make a new one, and start nothing on it yet.")
                migrate(new)
                for table in metadata.tables.values():
                    _copy_table(old, new, table, progress)
                new.exec_driver_sql(f"ANALYZE {', '.join(metadata.tables)}")
                checkpoints = {head.id: head.checkpoint for head in old.execute(select(logs))}
                for log_id in Inspection(old).log_ids():
                    _verify(new, log_id, checkpoints.get(log_id), progress)
                PostgresQueue(target).enqueue_missing(new)  # SQLite has no queue table to copy.
        except (Unavailable, exc.DBAPIError, psycopg.Error) as error:
            cause: Any = error.__cause__ or error
            raise Misconfigured(f"The copy failed: {cause_of(getattr(cause, 'orig', cause))}.") from None
    return checkpoints


@contextmanager
def _exclusive(source: Database) -> Iterator[Connection]:
    """Fails if a service has the store open, even an idle one, since what it wrote after the copy would be lost."""
    with source.connect() as sql:
        sql.exec_driver_sql("PRAGMA busy_timeout = 500")
        sql.exec_driver_sql("PRAGMA locking_mode = EXCLUSIVE")
        try:
            sql.exec_driver_sql("BEGIN EXCLUSIVE")
        except exc.OperationalError as error:
            if getattr(error.orig, "sqlite_errorname", None) != "SQLITE_BUSY":
                raise
            raise Conflict("The SQLite store is in use. Stop `testigo serve` and any worker first.") from None
        migrate(sql)
        yield sql


def _copy_table(old: Connection, new: Connection, table: Table, progress: Progress) -> None:
    total = old.execute(select(func.count()).select_from(table)).scalar_one()
    batch: list[dict[str, Any]] = []
    size = 0
    with progress(f"Copying {table.name}", total) as report:
        for done, row in enumerate(old.execute(select(table)), 1):
            batch.append(row._asdict())
            size += sum(len(value) for value in row if isinstance(value, bytes | str))
            if len(batch) == _BATCH_ROWS or size >= _BATCH_BYTES or done == total:
                insert_rows(new, table, batch)
                batch, size = [], 0
                report(done)


def _verify(new: Connection, log_id: str, checkpoint: str | None, progress: Progress) -> None:
    """Rebuilds the Merkle tree from the copy. A verdict that does not verify does not stop the copy."""
    with (
        Inspection(new).log(log_id) as copy,
        open_scratch() as scratch,
        progress(f"Verifying {copy.origin}", copy.count) as report,
    ):
        found = verify_log(copy, scratch, None, checkpoint, report)
    if found.checkpoint != checkpoint or found.fault_counts.total() > found.fault_counts[Area.VERDICT]:
        raise Misconfigured(
            f"The copy of log {log_id} does not verify, so nothing was kept. "
            "`testigo audit verify` shows whether the SQLite store has the fault."
        )
