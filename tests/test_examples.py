"""The examples, run as a user would run them."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.agents import carefully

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
