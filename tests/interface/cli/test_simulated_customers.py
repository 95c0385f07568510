"""A simulated customer in a CI file, with a command that is only told afterwards which turn was the last."""

import json
import sys

import pytest
from click.testing import CliRunner

from interface.cli.main import main
from tests.support.tenants import Tenant

pytestmark = pytest.mark.usually_on("sqlite")

AGENT = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)["message"]
    print(json.dumps("Sure?" if message == "Cancel." else "Done."))
if message == "stray":
    print('"Not done."')
sys.exit(message == "crash")
"""


def test_a_command_is_heard_out_after_the_last_turn_through_the_relay(service, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESTIGO_URL", service.url)
    monkeypatch.setenv("TESTIGO_API_KEY", Tenant(service).key)
    monkeypatch.setattr("interface.cli.running.on_signal", lambda handler: None)
    check = {"type": "equals", "value": "Done.", "turn": "last"}
    cases = [
        {"title": say, "user": {"opening": "Cancel.", "replies": [{"when": "Sure", "say": say}]}, "checks": [check]}
        for say in ("well", "stray", "crash")
    ]
    (tmp_path / "agent.py").write_text(AGENT)
    agent = {"command": f"{sys.executable} -S agent.py"}
    (tmp_path / "testigo.yaml").write_text(json.dumps({"agent": agent, "cases": cases}))

    done = CliRunner().invoke(main, ["run"], catch_exceptions=False)

    shown = " ".join(done.output.split())
    assert "1 passed" in shown and "more than one line" in shown and "exit status 1" in shown, shown
