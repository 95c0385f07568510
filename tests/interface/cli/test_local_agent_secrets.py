"""What a function, a command or a started server says may hold a secret, which must reach no log and no report."""

import json
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from interface.cli.main import main

SECRET = "sk-7f3a9c41d2e8b605"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch, home):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PWD", str(tmp_path))
    monkeypatch.setenv("TESTIGO_HOME", str(home))
    monkeypatch.setenv("VIRTUAL_ENV", sys.prefix)
    monkeypatch.setenv("MODEL_API_KEY", SECRET)
    monkeypatch.setattr("interface.cli.running.on_signal", lambda handler: None)
    monkeypatch.setattr("application.runs.execution.runner.LINGER_S", 0)


def run(code, agent, exit, **keys):
    """What the command printed, and the report of the run if there was one."""
    Path("agent.py").write_text(code)
    Path("testigo.yaml").write_text(json.dumps({"agent": agent, **keys}))
    done = CliRunner().invoke(main, ["run", "--html", "run.html"], catch_exceptions=False)
    assert done.exit_code == exit, done.output
    return done.output + ("" if exit == 2 else Path("run.html").read_text())


def expecting(text):
    return [{"input": "Hi", "checks": [{"type": "contains", "value": text}]}]


def test_a_reply_and_a_reported_call_lose_the_environments_keys_but_not_its_words(monkeypatch):
    monkeypatch.setenv("POSTGRES_PASSWORD", "password")
    code = """
import os

def answer():
    key = os.environ["MODEL_API_KEY"]
    return {"reply": f"Wrong password {key}", "tool_calls": [{"name": "ask", "arguments": {"with": key}}]}
"""
    shown = run(code, {"python": "agent.py:answer"}, 1, cases=expecting("Hello"))

    assert SECRET not in shown
    assert "Wrong password ***" in shown


def test_a_secret_in_the_command_line_is_kept_out_of_the_sandboxs_calls():
    code = """
import json, sys, urllib.request

for line in sys.stdin:
    sandbox = json.loads(line)["sandbox"]
    url = f"{sandbox['url']}/v1/customers?email=from-{sys.argv[1]}"
    urllib.request.urlopen(urllib.request.Request(url, headers={"Authorization": "Bearer " + sandbox["api_key"]}))
    print('"Done."', flush=True)
"""
    shown = run(code, {"command": "python agent.py ${MODEL_API_KEY}"}, 1, scenarios=["cancel_period_end"])

    assert SECRET not in shown
    assert "from-***" in shown


def test_the_last_words_of_a_process_are_not_cut_inside_the_sandboxs_key():
    code = """
import os, sys

open("key", "w").write(key := os.environ["TESTIGO_SANDBOX_KEY"])
sys.exit(key + "." * (203 - len(key)))
"""
    shown = run(code, {"command": "python agent.py"}, 3, scenarios=["cancel_period_end"])

    assert Path("key").read_text()[-20:] not in Path("run.html").read_text()
    assert "exit status 1: ***..." in shown


def test_an_error_on_import_keeps_its_paths_and_loses_its_secrets(tmp_path):
    code = "import os\nraise ValueError('bad ' + os.environ['MODEL_API_KEY'])"

    shown = run(code, {"python": "agent.py:answer"}, 2, cases=expecting("Hello"))

    assert "ValueError: bad ***" in shown
    assert str(tmp_path / "agent.py") in shown
