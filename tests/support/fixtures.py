"""Fixtures that any test may ask for."""

from contextlib import ExitStack, closing
from functools import partial

import argon2
import pytest

from infrastructure.settings import Settings
from interface.server.serving import serving
from tests.support.processes import Home
from tests.support.stub_agent import StubAgent
from tests.support.tenants import Tenant


@pytest.fixture(scope="session")
def service(new_database, tmp_path_factory):
    """The real service, with its worker, once for each database. Tests share it, each in its own organisation."""
    settings = Settings(tmp_path_factory.mktemp("home"), database_url=new_database(), rate_limit=100_000)
    with serving(settings, "127.0.0.1", 0) as running:
        yield running


@pytest.fixture
def api(service):
    tenant = Tenant(service)
    with tenant.cleanup:
        yield tenant


@pytest.fixture
def own_service(new_database, tmp_path):
    """Starts a service that no other test uses, with the settings given."""
    with ExitStack() as stack:

        def start(work=True, **settings):
            chosen = Settings(tmp_path / "home", database_url=new_database(), **{"rate_limit": 100_000} | settings)
            return stack.enter_context(serving(chosen, "127.0.0.1", 0, work))

        yield start


@pytest.fixture
def stub():
    """Starts an agent that answers with the function given."""
    with ExitStack() as stack:
        yield lambda *handler: stack.enter_context(StubAgent(*handler))


@pytest.fixture
def home(new_database, tmp_path):
    with closing(Home(tmp_path, new_database())) as home:
        yield home


@pytest.fixture(autouse=True, scope="session")
def runs_end_without_lingering():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("application.runs.execution.runner.LINGER_S", 0)
        yield


@pytest.fixture(autouse=True, scope="session")
def passwords_hash_cheaply():
    """In this process. The `testigo` commands that tests start use the real costs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("argon2.PasswordHasher", partial(argon2.PasswordHasher, 1, memory_cost=8, parallelism=1))
        yield
