"""Backing up, restoring and moving a store, with the commands that the manual shows."""

import json
import sqlite3
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import psycopg
import pytest

from infrastructure import copying
from infrastructure.settings import Settings
from interface.server.serving import serving
from interface.wiring import open_instance
from tests.support.api import PUBLIC
from tests.support.operating import Customer, checkpoint_of, command, documented, guarded, shell


def test_a_backup_of_a_busy_service_restores_and_only_a_newer_checkpoint_fails(new_database, request, tmp_path, stub):
    old, new = (Settings(tmp_path / name, new_database(), rate_limit=100_000) for name in ("old", "new"))
    programs = [request.getfixturevalue("postgres").binaries] if old.database_url else []
    back_up, restore = ("pg_dump --", "pg_restore --") if old.database_url else ("testigo backup", "/testigo.db")
    backup, done = tmp_path / "a backup", threading.Event()
    with serving(old, "127.0.0.1", 0, work=False) as running, ThreadPoolExecutor() as threads:
        customer = Customer(running, stub(guarded))

        def write():
            while not done.wait(0.1):
                customer.api.case()

        writing = threads.submit(write)
        try:
            shell(documented("backups.md", back_up), old, *programs, BACKUP=backup)
        finally:
            done.set()
        writing.result()
        lost = customer.api.case()
        newer = checkpoint_of(customer.person)

    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    files = {"BACKUP": backup, "KEY": old.home / "master.key", "CHECKPOINT": customer.checkpoint}
    assert "only grown since" in shell(documented("backups.md", restore), new, *programs, **files)

    with pytest.raises(AssertionError, match="master key is not the one"):
        shell(documented("backups.md", restore).splitlines()[-1], replace(new, master_key="another-" * 5))

    assert "does not follow" in command(new, "audit", "verify", "--since", newer, exit=1).stdout
    customer.carries_on(new)
    assert "does not follow" in command(new, "audit", "verify", "--since", newer, exit=1).stdout
    command(new, "audit", "show", lost["id"], exit=2)


def test_a_backup_is_private_and_overwrites_nothing(tmp_path):
    settings, file = Settings(tmp_path / "home"), tmp_path / "backup"
    assert "no SQLite store" in command(settings, "backup", file, exit=2).stderr
    with open_instance(settings):
        command(settings, "backup", file)
    before = file.read_bytes()

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "overwrites nothing" in command(settings, "backup", file, exit=2).stderr
    assert "no folder" in command(settings, "backup", tmp_path / "missing/backup", exit=2).stderr
    assert "pg_dump" in command(replace(settings, database_url="postgresql://"), "backup", "b", exit=2).stderr
    (settings.home / "testigo.db").write_bytes(b"Not a database. " * 100)
    assert "No backup was made" in command(settings, "backup", tmp_path / "second", exit=2).stderr
    assert (file.read_bytes(), sorted(each.name for each in tmp_path.iterdir())) == (before, ["backup", "home"])


def tables_in(url):
    with psycopg.connect(url) as connection:
        return connection.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'").fetchone()[0]


def test_a_copy_has_the_same_checkpoints_and_carries_on(postgres, tmp_path, stub, monkeypatch):
    monkeypatch.setattr(copying, "_BATCH_ROWS", 7)
    source = Settings(tmp_path)
    target = replace(source, database_url=postgres.new_database())
    with serving(source, "127.0.0.1", 0, work=False) as running:
        customer = Customer(running, stub(guarded))
        odd = customer.api.case("Año \x00 \\N \t\n 🧾", title="Año \\N \t 🧾")
        customer.api.post(f"{PUBLIC}/test-suites", {"name": "Suite"}, key="año \\N")
        customer.api.post("/v1/audit/verifications", status=403)
        assert "in use" in command(target, "copy-store", exit=2).stderr
    logs = json.loads(command(source, "audit", "verify", "--json").stdout)["logs"]

    copied = json.loads(command(source, "copy-store", "--to", target.database_url, "--json").stdout)["checkpoints"]

    assert sorted(copied.values()) == sorted(each["checkpoint"] for each in logs) and len(logs) == 2
    assert json.loads(command(target, "audit", "verify", "--json").stdout)["logs"] == logs
    assert command(target, "audit", "show", odd["id"]).stdout == command(source, "audit", "show", odd["id"]).stdout
    assert "not empty" in command(target, "copy-store", exit=2).stderr
    customer.carries_on(target)


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        ("DROP TRIGGER events_refuse_delete; DELETE FROM events", "does not verify"),
        ("DELETE FROM logs", "does not verify"),
        ("INSERT INTO usage VALUES ('instance', '2030-01', 'runs', 'many')", "The copy failed: invalid input"),
        ("UPDATE alembic_version SET version_num = '9999'", "later release"),
    ],
)
def test_a_copy_that_fails_leaves_the_target_empty(postgres, tmp_path, damage, said):
    with open_instance(Settings(tmp_path)):
        target = Settings(tmp_path, postgres.new_database())
    with closing(sqlite3.connect(tmp_path / "testigo.db")) as connection:
        connection.executescript(damage)

    assert said in command(target, "copy-store", exit=2).stderr
    assert tables_in(target.database_url) == 0


def test_a_copy_needs_a_source_and_a_target(postgres, tmp_path):
    settings, missing = Settings(tmp_path), postgres.url("missing")
    assert "no SQLite store" in command(settings, "copy-store", "--to", missing, exit=2).stderr
    with open_instance(settings):
        assert "--to" in command(settings, "copy-store", exit=2).stderr
    said = command(settings, "copy-store", "--to", missing, exit=2).stderr
    assert '"missing" does not exist' in said and missing not in said
