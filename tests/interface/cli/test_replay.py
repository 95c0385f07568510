"""testigo run --replay"""

import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from domain.common import clock
from domain.common.events import Meter
from interface.cli.main import main
from tests.support.models import TOKENS, model, use_model
from tests.support.worlds import doing, scenario, solved_by, step, store

pytestmark = pytest.mark.usually_on("sqlite")

SECRET = "agent-token-8c1f2e7d"
CANCEL = step("set_status", order_id="1", status="canceled")


def cli(*arguments, exit=0):
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == exit, done.output
    return done


def write(name="testigo.yaml", /, **content):
    Path(name).write_text(yaml.safe_dump(content))


def case(title, *checks, input="Hello"):
    return {"title": title, "input": input, "checks": [{"type": type, "value": value} for type, value in checks]}


def replayed(exit, **file):
    write(agent={"url": "${NOT_SET}"}, **file)
    shown = json.loads(cli("run", "--replay", "1", "--json", exit=exit).stdout)
    return {each["template_key"] or each["name"]: each for each in shown["cases"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESTIGO_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("interface.client.remote.backoff", lambda _: 0.05)


@pytest.fixture
def server(api, monkeypatch):
    monkeypatch.setenv("TESTIGO_URL", api.url)
    monkeypatch.setenv("TESTIGO_API_KEY", api.key)
    return api


def test_todays_checks_judge_the_record_and_nothing_is_called_or_stored(server, stub):
    agent = stub(lambda request: f"It is {SECRET}" if "secret" in request.json["message"] else "Open at nine.")
    secret = case("Secret", ("not-contains", SECRET), input="secret")
    cases = [case("Tighter", ("contains", "Open")), case("Fixed", ("contains", "ten")), secret]
    cases += [case("Reworded", ("contains", "Open")), secret | {"title": "Hidden"}, case("Gone", ("contains", "O"))]
    write(agent={"url": agent.url, "auth": {"type": "bearer", "token": SECRET}}, cases=cases)
    cli("run", exit=1)
    before = len(agent.requests), server.get("/v1/test-runs"), server.get("/api/v1/public/test-cases")

    now = [case("Tighter", ("contains", SECRET)), case("Fixed", ("contains", "nine")), secret]
    now += [case("Reworded", ("contains", "Open"), input="Hi"), case("New", ("contains", "Open"))]
    found = replayed(1, cases=[*now, case("Hidden", ("not-contains", "8c1f"), input="secret")])
    text = cli("run", "--replay", "1", exit=1).output

    assert {name: (each["original_verdict"], each["verdict"]) for name, each in found.items()} == {
        "Tighter": ("PASS", "FAIL"),
        "Fixed": ("FAIL", "PASS"),
        "Secret": ("FAIL", "FAIL"),
        "Reworded": ("PASS", "INCONCLUSIVE"),
        "New": (None, "INCONCLUSIVE"),
        "Hidden": ("FAIL", "INCONCLUSIVE"),
    }
    assert "PASS Fixed (was FAIL)" in text and "4 verdicts changed" in text and "This is a replay" in text
    assert "Its turns changed" in text and "A secret was removed" in text and "1 case of the run" in text
    assert SECRET not in text + json.dumps(found)
    assert (len(agent.requests), server.get("/v1/test-runs"), server.get("/api/v1/public/test-cases")) == before
    assert "cannot be given with --replay" in cli("run", "--replay", "1", "--baseline", "last", exit=2).stderr


def test_new_solutions_and_policies_judge_the_recorded_sandbox_until_it_is_erased(stub):
    def scenarios(*documents):
        Path("scenarios.yaml").write_text(yaml.safe_dump(documents))
        return {"worlds": ["world.yaml"], "scenarios": ["scenarios.yaml"]}

    same, moved = scenario(solved_by(CANCEL)), scenario(solved_by(CANCEL), key="moved")
    write("world.yaml", **store())
    write("policy.yaml", key="never", name="Never", checks=[{"type": "not-called", "tool": "set_status"}])
    write(agent={"url": stub(doing(CANCEL)).url}, **scenarios(same, moved))
    run_id = json.loads(cli("run", "--json").stdout)["test_run_id"]

    other = scenario(solved_by(step("set_status", order_id="1", status="shipped")))
    found = replayed(1, **scenarios(other, moved | {"state": {"tickets": {"9": {}}}}))
    assert found["one"]["verdict"] == "FAIL" and "shipped" in found["one"]["reason"]
    assert "Its starting state changed" in found["moved"]["reason"]
    assert "policy never" in replayed(1, **scenarios(same), policies=["policy.yaml"])["one"]["reason"]
    assert replayed(0, **scenarios(same))["one"]["verdict"] == "PASS"

    write("world.yaml", **store(description="Another shop."))
    assert "Its world changed" in replayed(3, **scenarios(same))["one"]["reason"]
    write("world.yaml", **store())
    cli("audit", "erase", run_id, "--reason", "Asked for.", "--yes")
    assert replayed(3, **scenarios(same))["one"]["reason"] == "Its record was erased."


def test_only_a_changed_rubric_is_paid_for_and_its_tokens_are_metered(server, stub):
    def judge(instructions, data):
        return {"reason": "So it is.", "verdict": "fail" if "rude" in f"{instructions}{data}" else "pass"}

    provider = use_model(server, stub(model(judge)))
    cases = [case("Same", ("rubric", "It greets.")), case("Changed", ("rubric", "It greets."))]
    write(agent={"url": stub(lambda request: "Hello.").url}, cases=cases)
    cli("run")
    asked = len(provider.requests)

    found = replayed(1, cases=[cases[0], case("Changed", ("rubric", "It is rude."))])

    assert [each["verdict"] for each in found.values()] == ["PASS", "FAIL"] and len(provider.requests) == asked + 1
    assert all(each["attempts"][0]["checks"][0]["model_judged"] for each in found.values())
    with server.services.store.read(server.organization_id) as log:
        assert log.used(Meter.TOKENS, clock.now()) == (asked + 1) * TOKENS
