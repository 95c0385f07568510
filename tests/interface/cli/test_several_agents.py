"""`agents:` in a CI file, here and against a server."""

import json
import os
import signal
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from jsonschema import Draft7Validator
from junitparser import JUnitXml
from yaml import safe_load

from infrastructure.files.ci_file.keys import json_schema
from infrastructure.settings import Settings
from interface.cli.main import main
from interface.server.serving import serving
from tests.support.api import eventually
from tests.support.processes import Home, free_port
from tests.support.stub_agent import Raw
from tests.support.tenants import Tenant

RIGHT = {"hours?": "From nine.", "refund?": "Within 30 days."}


class Pair:
    def __init__(self, stub):
        self.replies = {"old": dict(RIGHT), "new": dict(RIGHT)}
        self.old = stub(lambda request: self.replies["old"][request.json["message"]])
        self.new = stub(lambda request: self.replies["new"][request.json["message"]])
        Path("cases.csv").write_text("title,input,contains\nHours,hours?,nine\nRefund,refund?,30 days\n")
        self.write(f"{{label: New/2, url: '{self.new.url}'}}")

    def write(self, *others, rest=""):
        agents = ", ".join([f"{{label: old, url: '{self.old.url}'}}", *others])
        Path("testigo.yaml").write_text(f"agents: [{agents}]\ncases: cases.csv\n{rest}")

    def testigo(self, *arguments, exit=0):
        done = CliRunner().invoke(main, list(arguments), catch_exceptions=False)
        assert done.exit_code == exit, done.output
        return done

    def gates(self, *options, exit):
        agents = json.loads(self.testigo("run", "--json", *options, exit=exit).stdout)["agents"]
        return [each["gate"] for each in agents]


@pytest.fixture
def pair(tmp_path, stub, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TESTIGO_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)
    return Pair(stub)


@pytest.fixture(params=["here", "on a server"])
def anywhere(request, pair, tmp_path, monkeypatch):
    if request.param == "here":
        yield pair
        return
    with serving(Settings(tmp_path / "server"), "127.0.0.1", 0) as running:
        monkeypatch.setenv("TESTIGO_URL", running.url)
        monkeypatch.setenv("TESTIGO_API_KEY", Tenant(running).key)
        monkeypatch.setattr("interface.client.remote.backoff", lambda _: 0.05)
        yield pair


def test_every_output_covers_every_agent(anywhere):
    anywhere.replies["new"]["refund?"] = "No."

    done = anywhere.testigo("run", "--json", "--label", "abc", "--junit", "j.xml", "--markdown", "pr.md", exit=1)

    whole = json.loads(done.stdout)
    assert whole["gate"] == "FAIL"
    assert [(each["label"], each["gate"], each["run"]["label"]) for each in whole["agents"]] == [
        ("old", "PASS", "old: abc"),
        ("New/2", "FAIL", "New/2: abc"),
    ]
    table = "Case    old     New/2\nRefund  PASS    FAIL\nHours   PASS    PASS\n\nPassed  2 of 2  1 of 2\n"
    assert table in done.stderr
    junit = JUnitXml.fromfile("j.xml")
    assert (junit.tests, junit.failures) == (4, 1)
    assert [(suite.name, suite.failures) for suite in junit] == [("old", 0), ("New/2", 1)]
    assert len({(case.classname, case.name) for suite in junit for case in suite}) == 4
    markdown = Path("pr.md").read_text()
    assert markdown.startswith("## Testigo: FAIL") and "| ` Refund ` | PASS | FAIL |" in markdown
    assert "### ` old `: PASS" in markdown and "### ` New/2 `: FAIL" in markdown
    compared = json.loads(anywhere.testigo("compare", "1", "2", "--json").stdout)["counts"]
    assert (compared["broke"], compared["unchanged"]) == (1, 1)


def test_each_agent_gets_its_own_pdf(pair):
    pair.testigo("run", "--pdf", "report.pdf")

    assert sorted(each.name for each in Path().glob("*.pdf")) == ["report-new-2.pdf", "report-old.pdf"]


def test_failures_that_were_accepted_for_one_agent_are_not_forgiven_in_another(anywhere):
    anywhere.replies["old"]["refund?"] = anywhere.replies["new"]["refund?"] = "No."
    anywhere.testigo("run", "--agent", "old", exit=1)

    refused = anywhere.testigo("run", "--baseline", "1", exit=2)
    anywhere.testigo("run", "--agent", "old", "--baseline", "1")

    assert "--agent" in refused.stderr and not anywhere.new.requests
    assert anywhere.gates("--baseline", "last", exit=1) == ["PASS", "FAIL"]


def test_a_failure_is_worse_than_no_answer_and_each_agent_runs_again_only_what_it_failed(pair):
    pair.replies["old"]["hours?"] = Raw(400)
    assert pair.gates(exit=3) == ["INCONCLUSIVE", "PASS"]
    pair.replies["new"]["refund?"] = "No."
    assert pair.gates(exit=1) == ["INCONCLUSIVE", "FAIL"]
    pair.replies = {"old": RIGHT, "new": RIGHT}

    done = pair.testigo("run", "--only-failed", "last")

    assert "Hours   PASS    -\nRefund  -       PASS\n" in done.stdout


@pytest.mark.parametrize(
    ("second", "rest", "said"),
    [
        ("{url: 'http://127.0.0.1'}", "", "agents[1].label: is required"),
        ("{label: OLD!, url: 'http://127.0.0.1'}", "", "agents[1].label: must differ from that of agents[0]"),
        ("{label: '..', url: 'http://127.0.0.1'}", "", "agents[1].label: must have a letter or a digit"),
        ("{label: [b], url: 'http://127.0.0.1'}", "", "agents[1].label: must be"),
        ("{label: '${B_TOKEN}', url: 'http://127.0.0.1'}", "", "agents[1].label: would put ${B_TOKEN}"),
        ("{label: b, url: '${UNSET_URL}'}", "", "agents[1].url: needs the environment variable"),
        ("{label: b, url: 'http://127.0.0.1', timeout: 1}", "", "agents[1].timeout"),
        ("{label: b, url: 'http://127.0.0.1', repeats: 2}", "", "agents[1].repeats: belongs at the top"),
        ("b", "", "agents[1]: must be"),
        ("{label: b, url: 'http://127.0.0.1'}", "agent: {url: 'http://127.0.0.1'}", "agents: takes the place of agent"),
        ("{label: b, url: 'http://127.0.0.1'}", f"label: {'x' * 200}", "at most 200 characters"),
    ],
)
def test_a_mistake_in_the_list_is_refused_before_any_agent_is_called(pair, monkeypatch, second, rest, said):
    monkeypatch.setenv("B_TOKEN", "a-secret-value")
    pair.write(second, rest=rest)

    assert said in pair.testigo("run", exit=2).stderr
    assert not pair.old.requests


def test_only_the_chosen_agent_needs_its_variables(pair):
    pair.write("{label: b, url: '${UNSET_URL}'}")

    assert pair.gates("--agent", "old", exit=0) == ["PASS"]
    assert "Its agents are old, b." in pair.testigo("run", "--agent", "c", exit=2).stderr


def test_the_schema_takes_agents_with_labels_in_place_of_agent(pair):
    schema, file = Draft7Validator(json_schema()), safe_load(Path("testigo.yaml").read_text())
    unlabelled = {"url": pair.old.url}

    assert schema.is_valid(file)
    assert not schema.is_valid(file | {"agent": unlabelled})
    assert not schema.is_valid(file | {"agents": [unlabelled]})


def test_after_ctrl_c_the_other_agents_are_not_run_and_do_not_pass(pair, stub, tmp_path):
    slow = stub(lambda _: slow.closing.wait())
    pair.write(f"{{label: slow, url: '{slow.url}'}}", f"{{label: new, url: '{pair.new.url}'}}")

    with closing(Home(tmp_path)) as home:
        process = home.spawn("run", "--junit", "j.xml")
        eventually(lambda: slow.requests)
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(60) == 3

    assert not pair.new.requests
    assert [(suite.name, suite.errors) for suite in JUnitXml.fromfile("j.xml")] == [("old", 0), ("slow", 2), ("new", 1)]


def test_an_address_that_the_server_refuses_is_found_before_any_run(pair, tmp_path, monkeypatch):
    Path("mine.py").write_text("def answer(message):\n    open('called', 'w').close()\n    return 'Hello.'\n")
    agents = f"[{{label: mine, python: 'mine.py:answer'}}, {{label: hosted, url: '{pair.new.url}'}}]"
    Path("testigo.yaml").write_text(f"agents: {agents}\ncases: cases.csv\n")

    with serving(Settings(tmp_path / "server"), "127.0.0.1", 0) as running:
        tenant = Tenant(running, allow_private_agents=False)
        monkeypatch.setenv("TESTIGO_URL", running.url)
        monkeypatch.setenv("TESTIGO_API_KEY", tenant.key)
        said = pair.testigo("run", exit=2).stderr
        assert tenant.get("/v1/test-runs")["data"] == []

    assert "hosted: " in said and "private" in said
    assert not Path("called").exists()


def test_a_new_agent_has_no_last_run_to_repeat_and_that_is_found_first(anywhere):
    anywhere.replies["old"]["refund?"] = "No."
    anywhere.testigo("run", "--agent", "old", exit=1)

    said = anywhere.testigo("run", "--only-failed", "last", exit=2).stderr

    assert "New/2: This file has no run" in said
    assert len(anywhere.old.requests) == 2


@pytest.mark.parametrize(
    ("second", "said"), [("python: 'broken.py:answer'", "No module named 'absent'"), ("command: [./absent]", "absent")]
)
def test_a_program_that_cannot_start_is_found_before_any_run(pair, second, said):
    Path("broken.py").write_text("import absent\n")
    pair.write(f"{{label: broken, {second}}}")

    refused = pair.testigo("run", exit=2).stderr

    assert "broken: " in refused and said in refused
    assert not pair.old.requests


def test_a_server_that_does_not_start_loses_no_other_result_and_is_no_pass(pair):
    dies = f"{{label: dies, start: 'false', url: 'http://127.0.0.1:{free_port()}'}}"
    pair.write(dies, f"{{label: new, url: '{pair.new.url}'}}")

    assert pair.gates("--junit", "j.xml", "--markdown", "pr.md", exit=2) == ["PASS", "INCONCLUSIVE", "PASS"]
    assert JUnitXml.fromfile("j.xml").errors == 1
    assert Path("pr.md").read_text().startswith("## Testigo: INCONCLUSIVE")


def test_ctrl_c_while_a_function_is_imported_is_no_failure(pair, tmp_path):
    Path("slow.py").write_text("import time\nopen('importing', 'w').close()\ntime.sleep(600)\n")
    pair.write("{label: slow, python: 'slow.py:answer'}")

    with closing(Home(tmp_path)) as home:
        process = home.spawn("run")
        eventually(Path("importing").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 3

    assert not pair.old.requests
