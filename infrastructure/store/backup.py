"""A copy of a SQLite store as it was at one moment, taken while it is in use."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import exc, text

from domain.common.errors import Conflict, Misconfigured, NotFound, Unavailable
from infrastructure.files.private_files import drafting
from infrastructure.settings import Settings
from infrastructure.store.database import Database


def back_up(settings: Settings, file: Path) -> None:
    """A backup needs no master key, and does not block writers."""
    if settings.database_url:
        raise Misconfigured("This store is on PostgreSQL. Back it up with `pg_dump --format=custom`.")
    require_sqlite_store(settings)
    if file.exists():
        raise Conflict(f"{file} exists, and a backup overwrites nothing.")
    if not file.parent.is_dir():
        raise NotFound(f"There is no folder {file.parent}.")
    try:
        with closing(Database.of(settings)) as database, drafting(file) as draft, database.connect() as sql:
            sql.execute(text("VACUUM INTO :draft"), {"draft": str(draft)})
    except (Unavailable, exc.DBAPIError) as error:
        cause = getattr(error.__cause__, "orig", error.__cause__)
        raise Misconfigured(f"No backup was made: {cause}.") from None


def require_sqlite_store(settings: Settings) -> None:
    if not (settings.home / "testigo.db").exists():
        raise NotFound(f"There is no SQLite store in {settings.home}. Check TESTIGO_HOME.")
