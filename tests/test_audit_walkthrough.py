"""The auditor's walk-through, run as it is printed."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support.agents import carefully
from tests.support.processes import TESTIGO

pytestmark = pytest.mark.usually_on("sqlite")

PAGE = Path(__file__).parent.parent / "docs" / "audit.md"


def test_every_command_of_the_walk_through_works(home, stub):
    api, _ = home.init(), home.serve()
    api.run(stub(carefully).url, "refund_partial")
    script = "".join(re.findall(r"```sh\n(.*?)```", PAGE.read_text(), re.DOTALL))
    environment = home.environment | {"PATH": f"{Path(TESTIGO).parent}{os.pathsep}{os.environ['PATH']}"}

    command = ["bash", "-euo", "pipefail", "-c", script]
    done = subprocess.run(command, env=environment, cwd=home.folder, capture_output=True, text=True, timeout=240)

    assert done.returncode == 0, done.stdout + done.stderr
    for words in ("asked for run 1", "refund €30.00", '"/v1/refunds"', '"RUNNING" -> "DONE"', '"QUEUED"', api.key[:17]):
        assert words in done.stdout
    creator = api.get("/v1/audit/events", action="run.queued")["data"][0]["details"]["createdByUserId"]
    assert home.json("audit", "log", "--org", "instance", "--action", "user.registered")[0]["resource_id"] == creator
