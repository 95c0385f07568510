"""PostgreSQL when a client freezes, and when it will not write."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from domain.common.errors import Unavailable
from infrastructure.settings import Settings
from infrastructure.store.database import Database

LOCK = "SELECT * FROM head FOR UPDATE"


@pytest.fixture
def two(postgres, tmp_path, monkeypatch):
    """As two processes would have it."""
    monkeypatch.setattr("infrastructure.store.watchdog.FROZEN_AFTER_S", 0.8)
    monkeypatch.setattr("infrastructure.store.watchdog._POLL_INTERVAL_S", 0.1)
    settings = Settings(tmp_path, database_url=postgres.new_database())
    with closing(Database.of(settings)) as one, closing(Database.of(settings)) as other:
        with one.writing() as sql:
            sql.exec_driver_sql("CREATE TABLE head AS SELECT 1 AS n")
        yield one, other


def count_under_lock(database):
    with database.writing() as sql:
        sql.exec_driver_sql(LOCK)
        return sql.exec_driver_sql("SELECT count(*) FROM head").scalar_one()


def test_a_process_that_froze_inside_a_copy_loses_the_lock_and_its_place_in_the_line_for_it(two):
    frozen, other = two
    frozen._watchdog.close()
    with ThreadPoolExecutor() as threads, pytest.raises(Unavailable), frozen.writing() as sql:
        sql.exec_driver_sql(LOCK)
        sql.exec_driver_sql("INSERT INTO head VALUES (2)")
        in_line = threads.submit(count_under_lock, frozen)
        with sql.connection.cursor().copy("COPY head FROM STDIN"):
            assert threads.submit(count_under_lock, other).result(20) == 1

    assert isinstance(in_line.exception(), Unavailable)


def test_a_long_command_that_is_alive_keeps_the_lock(two):
    busy, other = two
    with ThreadPoolExecutor() as threads, busy.writing() as sql:
        sql.exec_driver_sql(LOCK)
        waiting = threads.submit(count_under_lock, other)
        sql.exec_driver_sql("SELECT pg_sleep(1)")
        for _ in range(20):
            sql.exec_driver_sql("INSERT INTO head VALUES (2)")
            time.sleep(0.05)

    assert waiting.result() == 21


def test_a_command_that_computes_for_long_between_statements_keeps_the_lock(two):
    busy, other = two
    with ThreadPoolExecutor() as threads, busy.writing() as sql:
        sql.exec_driver_sql(LOCK)
        waiting = [threads.submit(count_under_lock, each) for each in (busy, other)]
        time.sleep(1.5)
        sql.exec_driver_sql("INSERT INTO head VALUES (2)")

    assert [each.result() for each in waiting] == [2, 2]


def test_a_database_that_has_turned_read_only_is_unavailable(two):
    with pytest.raises(Unavailable), two[0].writing() as sql:
        sql.exec_driver_sql("SET TRANSACTION READ ONLY")
        sql.exec_driver_sql(LOCK)
