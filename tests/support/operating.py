"""A store with something of everything in it, and the manual's own commands."""

import os
import re
import subprocess
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

from interface.cli.main import main
from interface.server.serving import serving
from tests.support.agents import carefully
from tests.support.api import Client
from tests.support.people import PASSWORD, Person
from tests.support.processes import TESTIGO
from tests.support.stub_agent import Raw
from tests.support.tenants import Tenant

TOKEN = "agent-token-8c1f2e7d"
_DOCS = Path(__file__).parents[2] / "docs"


def documented(page, words):
    """The one code block of that page that has these words."""
    blocks = re.findall(r"^```\w+\n(.*?)^```", (_DOCS / page).read_text(), re.DOTALL | re.MULTILINE)
    [block] = [each for each in blocks if words in each]
    return block


def environment_of(settings):
    given = {"HOME": settings.home, "DATABASE_URL": settings.database_url, "MASTER_KEY": settings.master_key}
    return {f"TESTIGO_{name}": str(value or "") for name, value in given.items()}


def shell(script, settings, *programs, **variables):
    path = os.pathsep.join(map(str, (Path(TESTIGO).parent, *programs, os.environ["PATH"])))
    environment = os.environ | environment_of(settings) | {"PATH": path} | {k: str(v) for k, v in variables.items()}
    done = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, text=True, timeout=180)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def command(settings, *arguments, exit=0):
    """In this process, which spares the imports."""
    done = CliRunner().invoke(main, list(map(str, arguments)), env=environment_of(settings), catch_exceptions=False)
    assert done.exit_code == exit, done.output
    return done


def guarded(request):
    return carefully(request) if request.headers["Authorization"] == f"Bearer {TOKEN}" else Raw(401)


def checkpoint_of(client):
    return client.request("GET", "/v1/audit/checkpoint").text


class Customer:
    """An organisation with a key, a session, a secret, a schedule and a run that waits for a worker."""

    def __init__(self, running, agent):
        self.api = api = Tenant(running)
        self.person = Person(api)
        build = api.build(agent.url, authConfig={"type": "bearer", "token": TOKEN})
        nightly = {"label": "Nightly", "cron": "0 3 1 1 *", "agent_build_id": build, "scenario_keys": ["refund_full"]}
        self.schedule = api.post("/v1/schedules", nightly)
        self.waiting = api.start("refund_full")
        self.verifier_key = self.person.request("GET", "/v1/audit/verifier-key").text.strip()
        self.checkpoint = checkpoint_of(self.person)

    def carries_on(self, settings):
        with serving(replace(settings, rate_limit=100_000), "127.0.0.1", 0) as running:
            api, schedule = Client(running.url, self.api.key), f"/v1/schedules/{self.schedule['id']}"
            assert api.finished(self.waiting)["verdict"] == "PASS"
            assert api.get(schedule) == self.schedule
            api.post(f"{schedule}/run", {}, 202)
            assert Client(running.url, self.person.key).get("/v1/me")["email"] == self.person.email
            Client(running.url).post("/v1/sessions", {"email": self.person.email, "password": PASSWORD})
        command(settings, "audit", "verify", "--key", self.verifier_key, "--since", self.checkpoint)
