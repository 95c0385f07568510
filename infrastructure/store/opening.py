"""Opening a store: migrating it if need be, and making sure that the master key is its own."""

from collections.abc import Callable
from importlib.resources import files

from sqlalchemy import Connection, inspect, select, text

from application.ports.jobs import Job
from domain.errors import Misconfigured
from domain.log.opening import INSTANCE
from infrastructure.master_key import load_cipher
from infrastructure.settings import Settings
from infrastructure.store.database import Database
from infrastructure.store.migrations import first_schema
from infrastructure.store.store import SqlStore
from infrastructure.store.tables import logs
from infrastructure.store.vault import Vault

REVISION = "0001"
"""The newest migration. Knowing it here spares every start the import of Alembic."""

_SETUP_LOCK = 0x7465737469676F  # "testigo"


def open_store(settings: Settings, database: Database, enqueue: Callable[[Connection, Job], None]) -> SqlStore:
    """Processes that start together take turns, on SQLite's write lock or on an advisory lock."""
    with database.writing() as sql:
        if not database.is_sqlite:
            sql.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _SETUP_LOCK})
        _migrate(sql)
        key_ref = sql.scalar(select(logs.c.signing_key_ref).where(logs.c.id == INSTANCE))
        cipher = load_cipher(settings, store_is_new=key_ref is None)
        store = SqlStore(database, cipher, enqueue)
        if key_ref is None:
            store.open_instance_log(sql)
        else:
            Vault(sql, cipher, INSTANCE).reveal(key_ref)
    return store


def _migrate(sql: Connection) -> None:
    if not inspect(sql).has_table("alembic_version"):
        first_schema.create(sql)
        sql.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
        sql.execute(text("INSERT INTO alembic_version VALUES (:first)"), {"first": first_schema.REVISION})
    revision = sql.execute(text("SELECT version_num FROM alembic_version")).scalar_one()
    if revision > REVISION:
        raise Misconfigured(f"The store is at revision {revision}, which a later release wrote. Upgrade Testigo.")
    if revision < REVISION:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": sql})
        config.set_main_option("script_location", str(files(__package__) / "migrations").replace("%", "%%"))
        command.upgrade(config, REVISION)
