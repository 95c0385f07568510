"""Rotating the master key."""

import json
import os
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import pytest
from sqlalchemy import text

from application.identity.organizations import create_organization
from domain.common.errors import Unavailable
from domain.log.opening import INSTANCE
from infrastructure.crypto.master_key import Cipher
from infrastructure.settings import Settings
from infrastructure.store import rotation
from interface.client.operators import operator
from interface.server.serving import serving
from interface.wiring import open_instance
from tests.support.operating import TOKEN, Customer, checkpoint_of, command, guarded

OLD, NEW = "old-" * 10, "new-" * 10


def rotations(settings):
    return json.loads(command(settings, "audit", "log", "--org", INSTANCE, "--action", "master_key.*", "--json").stdout)


def opened_by(key, settings):
    """Whether it opens each secret."""
    with open_instance(settings) as instance, instance.store.database.connect() as sql:
        return {Cipher(key).opens(value, ref) for ref, value in sql.execute(text("SELECT ref, value FROM secrets"))}


def test_everything_works_with_the_new_key_and_the_old_one_writes_nothing(new_database, tmp_path, stub, monkeypatch):
    monkeypatch.setattr(rotation, "_BATCH", 2)
    settings, file = Settings(tmp_path, new_database()), tmp_path / "master.key"
    with serving(settings, "127.0.0.1", 0, work=False) as running:
        customer, old = Customer(running, agent := stub(guarded)), file.read_text().strip()

        said = command(settings, "rotate-master-key").stdout

        customer.api.connect(agent.url, 503, authConfig={"type": "bearer", "token": TOKEN})
        customer.api.case(status=503)
        assert checkpoint_of(customer.person) == customer.checkpoint

    [retired], new = tmp_path.glob("master.key.*"), file.read_text().strip()
    assert (retired.read_text().strip(), str(retired) in said, stat.S_IMODE(file.stat().st_mode)) == (old, True, 0o600)
    assert (opened_by(old, settings), opened_by(new, settings)) == ({False}, {True})
    assert [each["summary"].partition("replaced ")[2] for each in rotations(settings)] == [
        "the master key, and encrypted 4 secrets again."
    ]
    assert "not the one" in command(replace(settings, master_key=old), "org", "list", exit=2).stderr
    customer.carries_on(settings)


def test_a_secret_that_is_written_meanwhile_is_rotated_or_refused(new_database, tmp_path):
    settings, kept, busy = Settings(tmp_path, new_database()), {}, threading.Barrier(4)
    with open_instance(settings) as stale, ThreadPoolExecutor() as threads:

        def write():
            log_id = create_organization(stale.services, operator(), "Acme", False).id
            with pytest.raises(Unavailable):
                for number in range(5000):
                    with stale.store.command(log_id, operator()) as tx:
                        ref = tx.keep(str(number))
                    kept[log_id, ref] = str(number)
                    if number == 0:
                        busy.wait(60)
                    time.sleep(0.002)

        writers = [threads.submit(write) for _ in range(3)]
        busy.wait(60)
        command(settings, "rotate-master-key")
        for writer in writers:
            writer.result()

    with open_instance(settings) as instance, instance.store.read(INSTANCE) as log:
        assert kept and {(id, ref): log.beside(id).reveal(ref) for id, ref in kept} == kept


class Killed(BaseException):
    pass


def test_a_rotation_that_dies_at_any_step_on_disk_leaves_a_store_that_opens(new_database, tmp_path, monkeypatch):
    settings, outcomes = Settings(tmp_path, new_database()), []
    command(settings, "org", "create", "Acme")

    def dying(real):
        def step(*arguments):
            if next(steps) == last:
                raise Killed
            return real(*arguments)

        return step

    for last in range(100):  # noqa: B007
        steps, before = count(), (tmp_path / "master.key").read_text()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", dying(os.fsync))
            patch.setattr(os, "replace", dying(os.replace))
            try:
                command(settings, "rotate-master-key")
                break
            except Killed:
                pass
        recorded, key = len(rotations(settings)), (tmp_path / "master.key").read_text()
        outcomes.append(key != before)
        assert (recorded, opened_by(key.strip(), settings)) == (sum(outcomes), {True})
        assert before in [each.read_text() for each in tmp_path.glob("master.key*")]

    assert outcomes == [False] * 3 + [True] * 4


def test_a_key_that_is_a_setting_is_replaced_only_by_one_that_the_operator_holds(tmp_path):
    settings, file = Settings(tmp_path / "home", master_key=OLD), tmp_path / "key"

    def rotate(key, exit):
        file.write_bytes(key)
        return command(settings, "rotate-master-key", "--new-key-file", file, exit=exit).output

    assert "no SQLite store" in rotate(NEW.encode(), 2)
    command(settings, "org", "create", "Acme")
    assert "--new-key-file" in command(settings, "rotate-master-key", exit=2).stderr
    for key, said in ((b"", "32 characters"), (b"\xff" * 40, "ASCII"), (OLD.encode(), "already")):
        assert said in rotate(key, 2)

    assert NEW not in rotate(f"{NEW}\n".encode(), 0)

    assert "has the new key already" in rotate(NEW.encode(), 0)
    assert "not the one" in rotate(b"neither-" * 5, 2)
    assert (len(rotations(replace(settings, master_key=NEW))), list(settings.home.glob("master*"))) == (1, [])


def test_a_database_with_no_store_does_not_take_the_key_of_the_real_one(postgres, tmp_path):
    settings = Settings(tmp_path)
    command(settings, "org", "create", "Acme")

    refused = command(replace(settings, database_url=postgres.new_database()), "rotate-master-key", exit=2)

    assert "no store in that database" in refused.stderr
    assert "Acme" in command(settings, "org", "list").stdout


def test_a_damaged_secret_is_named_and_nothing_changes(tmp_path):
    settings = Settings(tmp_path)
    with open_instance(settings) as instance, instance.store.database.writing() as sql:
        sql.execute(text("INSERT INTO secrets VALUES ('zz', 'instance', 'enc:what')"))

    assert "secret zz is damaged" in command(settings, "rotate-master-key", exit=2).stderr
    assert (rotations(settings), list(tmp_path.glob("master.key.*"))) == ([], [])
