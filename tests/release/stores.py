"""A store as a release keeps it: SQLite's own dump, which opens on either database."""

import json
import lzma
import sqlite3
from contextlib import closing
from importlib.resources import files

from alembic import command
from alembic.config import Config
from click.testing import CliRunner
from sqlalchemy import MetaData, select, text

from infrastructure.settings import Settings
from infrastructure.store.database import Database
from interface.cli.main import main

DUMP = "store.sql.xz"


class Site:
    """A home, its database and its master key, and the `testigo` command on them, in this process."""

    def __init__(self, home, master_key, database_url=None):
        self.environment = {"TESTIGO_HOME": str(home), "TESTIGO_MASTER_KEY": master_key, "LOGNAME": "operator"}
        self.environment |= {"TESTIGO_DATABASE_URL": database_url or "", "TESTIGO_RATE_LIMIT": "100000"}
        self.file = home / "testigo.db"

    @property
    def settings(self):
        return Settings.from_environment(self.environment)

    def cli(self, *arguments):
        done = CliRunner().invoke(main, list(map(str, arguments)), env=self.environment, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        return done.stdout

    def json(self, *arguments):
        return json.loads(self.cli(*arguments, "--json"))

    def rows(self, columns):
        with closing(Database.of(self.settings)) as database, database.connect() as sql:
            return {tuple(row) for row in sql.execute(select(*columns))}

    def dump(self, folder):
        with closing(sqlite3.connect(self.file)) as sql:
            (folder / DUMP).write_bytes(
                lzma.compress("\n".join(sql.iterdump()).encode(), preset=9 | lzma.PRESET_EXTREME)
            )

    def restore(self, folder):
        """As that release left it: nothing is migrated yet."""
        self.file.parent.mkdir()
        with closing(sqlite3.connect(self.file)) as sql:
            sql.executescript(f"PRAGMA synchronous = OFF; {lzma.decompress((folder / DUMP).read_bytes()).decode()}")
        if self.settings.database_url:
            with closing(Database.sqlite(self.file)) as source, closing(Database.of(self.settings)) as target:
                _copy(source, target)
            self.file.unlink()


def _copy(source, target):
    """PostgreSQL gets the schema of the dump's revision from the migrations, and then the dump's rows."""
    with source.connect() as old, target.writing() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", str(files("infrastructure.store") / "migrations"))
        command.upgrade(config, old.scalar(text("SELECT version_num FROM alembic_version")))
        (schema := MetaData()).reflect(old)
        for table in schema.sorted_tables:
            if table.name != "alembic_version" and (rows := old.execute(select(table)).mappings().all()):
                new.execute(table.insert(), rows)
