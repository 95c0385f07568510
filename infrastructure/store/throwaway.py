"""The database for the rate counters and the roster of servers, which are not part of any log.

On PostgreSQL they are tables beside the log's. On SQLite they are a file of their own, which needs neither the log's
write lock nor a sync for each change.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from infrastructure.settings import Settings
from infrastructure.store.database import Database

_SQLITE_TABLES = (
    "counters (name TEXT PRIMARY KEY, hits, ends_at)",
    "sandbox_servers (id TEXT PRIMARY KEY, address, url, gone, asked, answered, report)",
)


@contextmanager
def throwaway_database(settings: Settings, main: Database) -> Iterator[Database]:
    if not main.is_sqlite:
        yield main
        return
    with closing(Database.sqlite(settings.home / "counters.db", synchronous="NORMAL")) as database:
        with database.connect() as sql:
            for table in _SQLITE_TABLES:
                sql.exec_driver_sql(f"CREATE TABLE IF NOT EXISTS {table}")
        yield database
