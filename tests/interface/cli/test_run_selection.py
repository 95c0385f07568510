"""Choosing a run's cases, listing them, and reading their results."""

import json

import pytest
from click.testing import CliRunner

from infrastructure.settings import Settings
from interface.cli.main import main
from interface.server.serving import serving
from tests.support.agents import carefully
from tests.support.tenants import Tenant

FILE = """
cases:
  - {title: Hours, input: hours, tags: [smoke], checks: [{type: contains, value: ok}]}
  - {title: Refund policy, input: refund, category: money, checks: [{type: contains, value: ok}]}
  - {title: refund_full, input: twin, tags: [Smoke], checks: [{type: contains, value: ok}]}
scenarios: [refund_full, cancel_undo]
"""


def run(*options, exit=0):
    done = CliRunner().invoke(main, ["run", *options], catch_exceptions=False)
    assert done.exit_code == exit, done.output
    return done


@pytest.fixture
def agent(tmp_path, monkeypatch, stub):
    agent = stub(lambda request: carefully(request) if request.json.get("sandbox") else "ok")
    (tmp_path / "testigo.yaml").write_text(f"agent: {{url: '{agent.url}'}}{FILE}")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESTIGO_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("interface.client.remote.backoff", lambda _: 0.05)
    return agent


@pytest.fixture(params=["here", "on a server"])
def anywhere(request, agent, tmp_path, monkeypatch):
    if request.param == "here":
        yield
        return
    with serving(Settings(tmp_path / "server"), "127.0.0.1", 0) as running:
        monkeypatch.setenv("TESTIGO_URL", running.url)
        monkeypatch.setenv("TESTIGO_API_KEY", Tenant(running).key)
        yield


def test_a_run_of_chosen_cases_is_partial_and_never_a_baseline(anywhere, agent, tmp_path):
    run("--set", "scenarios=[refund_full]")
    chosen = run("--tag", "smoke", "--only", "HOUR", "--baseline", "last", "--json")
    called = len(agent.requests)
    nothing = run("--tag", "smok", exit=2)
    named = run("--baseline", "2", exit=2)
    assert len(agent.requests) == called
    options = ("--case", "refund_full", "--case", "refund_full (2)", "--results", "out.json", "--end-state")
    later = run(*options, "--baseline", "last")

    shown = json.loads(chosen.stdout)
    assert (shown["partial"], shown["filtered"], [each["name"] for each in shown["scenarios"]]) == (
        True,
        True,
        ["Hours"],
    )
    assert "This is a partial run" in chosen.stderr and "removed" not in chosen.stderr.lower()
    assert "The tags are 'Smoke', 'cancel', 'money', 'refund', 'smoke'." in nothing.stderr
    assert "Run 2 ran only some chosen cases" in named.stderr
    assert "Run 3:" in later.stdout and "Baseline: run 1" in later.stdout
    twin, scenario = json.loads((tmp_path / "out.json").read_text())["cases"]
    assert (twin["id"], twin["verdict"], twin["attempts"][0]["end_state"]) == ("refund_full (2)", "PASS", None)
    assert twin["attempts"][0]["transcript"][0]["message"] == "twin"
    assert scenario["id"] == "refund_full" and len(scenario["attempts"][0]["end_state"]["refunds"]) == 1


@pytest.mark.usually_on("sqlite")
def test_the_api_does_not_gate_against_a_run_of_chosen_cases(api, stub):
    cases = [{"design": {"turns": [{"input": text, "checks": [{"type": "contains", "value": "ok"}]}]}} for text in "ab"]
    asked = {"file": "f", "protocol": "http", "config": {"base_url": stub(lambda _: "ok").url}, "cases": cases}
    some, every = (
        api.finished(api.post("/v1/file-runs", asked | {"selection": {"ids": ids}}, 202)) for ids in (["a"], ["a", "b"])
    )

    assert (some["partial"], every["partial"], every["filtered"]) == (True, False, False)
    refused = api.post(f"/v1/test-runs/{every['test_run_id']}/gate", {"baseline": some["test_run_id"]}, 400)
    assert "cannot be a baseline" in refused["detail"]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ((), ["Hours", "Refund policy", "refund_full (2)", "refund_full", "cancel_undo"]),
        (("--only", "policy", "--only", "undo"), ["Refund policy", "cancel_undo"]),
        (("--tag", "money", "--tag", "cancel"), ["Refund policy", "cancel_undo"]),
        (("--tag", "SMOKE", "--only", "refund"), ["refund_full (2)"]),
        (("--set", "cases=[]", "--set", "scenarios=a_projects_own"), ["a_projects_own"]),
    ],
)
def test_listing_calls_nothing_and_opens_no_store(agent, tmp_path, options, ids):
    assert [each["id"] for each in json.loads(run("--list", "--json", *options).stdout)["cases"]] == ids
    assert not agent.requests and not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (("--only", "hours", "--only", "nope"), "No case has 'nope' in its name or key. The cases are 'Hours', "),
        (("--only", "hours", "--tag", "money"), "it matches 'Hours' (tags: smoke)"),
        (("--case", "hours"), "Did you mean 'Hours'?"),
        (("--only", ""), "from 1 to 200"),
        (("--cases-from", "none.json"), "from 1 to 50,000 ids"),
        (("--cases-from", "testigo.yaml"), "a JSON list of ids"),
        (("--set", "repeat=2"), "Did you mean 'repeats'?"),
        (("--set", "repeats"), "KEY=VALUE"),
        (("--set", "cases=["), "not valid YAML"),
    ],
)
def test_a_choice_that_could_leave_cases_untested_is_refused(agent, tmp_path, options, said):
    (tmp_path / "none.json").write_text("[]")

    assert said in run("--list", *options, exit=2).stderr
