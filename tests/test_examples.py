"""The examples, run as a user would run them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.agents import carefully
from tests.support.api import PUBLIC

pytestmark = pytest.mark.usually_on("sqlite")

EXAMPLES = Path(__file__).parent.parent / "examples"


def run_example(api, folder, *command, **settings):
    environment = os.environ | {"TESTIGO_URL": api.url, "TESTIGO_API_KEY": api.key} | settings
    return subprocess.run(command, env=environment, cwd=folder, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(("agent", "exit_code"), [(carefully, 0), (lambda request: "No.", 1)], ids=["good", "bad"])
def test_the_curl_script_gates_on_the_verdict(api, stub, tmp_path, agent, exit_code):
    done = run_example(api, tmp_path, EXAMPLES / "curl/test-run.sh", AGENT_URL=stub(agent).url)

    assert done.returncode == exit_code, done.stderr
    assert "refund_full" in done.stdout
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "command",
    [
        [EXAMPLES / "curl/execute-plan.sh"],
        ["node", EXAMPLES / "node/execute-plan.mjs"],
        [sys.executable, EXAMPLES / "python/execute_plan.py"],
    ],
    ids=["curl", "node", "python"],
)
def test_the_four_call_flow_prints_the_scores_and_gates_on_them(api, stub, tmp_path, command):
    turn = {"input": "Hello?", "expectedOutput": "Hi there", "checks": [{"type": "not-contains", "value": "away"}]}
    case = api.post(f"{PUBLIC}/test-cases", {"type": "simple", "design": {"turns": [turn]}})
    api.plan(api.suite(case), name="Nightly")
    for name, reply in (("Polite", "Hi there"), ("Rude", "Go away"), ("Lost", "Bananas")):
        api.connect(stub(lambda request, reply=reply: reply).url, name=name)

    good, bad, lost, unknown = (
        run_example(api, tmp_path, *command, PLAN="Nightly", AGENT=name)
        for name in ("Polite", "Rude", "Lost", "Nobody")
    )

    assert (good.returncode, good.stdout.splitlines()[-1]) == (0, "Evaluation completed: 1 of 1 cases passed")
    assert f"1 similarity {case['id']}" in good.stdout.splitlines()
    assert (bad.returncode, bad.stdout.splitlines()[1]) == (1, "Execution 2 completed: 1 of 1 cases failed")
    assert (lost.returncode, lost.stdout.splitlines()[1]) == (1, "Execution 3 completed: 0 of 1 cases failed")
    assert (unknown.returncode, unknown.stderr) == (2, "Nothing is named Nobody.\n")
