"""A pytest plugin that runs a test on SQLite and on a real PostgreSQL."""

import os

import pytest

from tests.support.postgres import find_binaries, running_cluster

NOT_INSTALLED = "PostgreSQL's server programs (initdb, postgres) were not found"
REMEDY = "Install them with `apt install postgresql` or `brew install postgresql`."


def pytest_addoption(parser):
    parser.addoption("--every-database", action="store_true", help="Run the tests marked usually_on on both.")


def pytest_configure(config):
    config.addinivalue_line("markers", "usually_on(database): slow, and not about storage, so one database will do")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("every_database"):
        config.hook.pytest_deselected(items=[item for item in items if _is_spare(item)])
        items[:] = [item for item in items if not _is_spare(item)]


def _is_spare(item):
    mark = item.get_closest_marker("usually_on")
    database = hasattr(item, "callspec") and item.callspec.params.get("new_database")
    return mark and database and database not in mark.args


@pytest.fixture(scope="session")
def postgres():
    """This test process's own cluster. A test that stops it must start it again."""
    binaries = find_binaries()
    if binaries is None:
        if os.environ.get("CI") == "true":
            pytest.fail(f"{NOT_INSTALLED}, and CI may not skip them. {REMEDY}", pytrace=False)
        pytest.skip(NOT_INSTALLED)
    with running_cluster(binaries) as cluster:
        yield cluster


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def new_database(request):
    """A function that gives a value for TESTIGO_DATABASE_URL: None for SQLite, else the URL of an empty database."""
    if request.param == "sqlite":
        return lambda: None
    return request.getfixturevalue("postgres").new_database


def pytest_terminal_summary(terminalreporter):
    skipped = sum(NOT_INSTALLED in str(report.longrepr) for report in terminalreporter.stats.get("skipped", []))
    if skipped:
        terminalreporter.section("PostgreSQL was not tested", yellow=True)
        terminalreporter.line(f"{NOT_INSTALLED}. Tests skipped for that reason: {skipped}.")
        terminalreporter.line(REMEDY)
