import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest

from domain.agents.connections.config import Protocol
from domain.agents.connections.secrets import secret_values, split_secrets
from domain.agents.connections.settings import read_settings
from domain.common.errors import Invalid
from domain.common.fields import camel
from infrastructure.agents.protocols import spec_of
from infrastructure.files.ci_file import read_ci_file
from infrastructure.files.ci_file.keys import PROGRAM_SETTINGS, agent_shape, json_schema
from infrastructure.files.ci_file.spelling import CONFIG_FIELDS
from infrastructure.files.yaml_files import read_yaml

URL = "https://agent.example/chat"
SECRET = "hunter2-Zq81xw"
HTTP = spec_of(Protocol.HTTP)
ENVIRONMENT = {"MY_TOKEN": SECRET, "SHORT_KEY": "Zq8x", "WAIT": "250", "ODD": 'a: "b" ${WAIT}', "EMPTY": ""}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def document(agent=(), **top):
    return {"agent": {"url": URL, **dict(agent)}, "scenarios": "all", **top}


def read(agent=(), **top):
    Path("t.yaml").write_text(json.dumps(document(agent, **top)))
    return read_ci_file(Path("t.yaml"), ENVIRONMENT, "usual")


def refusal(agent=(), **top):
    with pytest.raises(Invalid) as caught:
        read(agent, **top)
    assert SECRET not in caught.value.detail
    return caught.value.detail


def test_settings_are_renamed_and_the_users_own_keys_are_not():
    own = {"timeout_ms": "1", "myKey": "2"}
    run = read(
        {
            **dict.fromkeys(("body", "headers", "vars"), own),
            "timeout_ms": "${WAIT}",
            "auth": {"type": "api_key", "name": "X-Key", "value": "${MY_TOKEN}"},
            "pre_chat": {"url": "/s", "use_auth": "${SIGN:-false}", "extract": {"thread_id": "id"}},
        }
    )
    assert run.config.message_config == {"body": own, "headers": own, "timeoutMs": 250}
    assert run.config.template_vars == own
    assert run.config.auth_config == {"type": "apiKey", "name": "X-Key", "value": SECRET}
    assert run.config.pre_chat_config == {"url": "/s", "useAuth": False, "extract": {"thread_id": "id"}}
    assert (run.file, run.protocol, run.all_scenarios) == ("usual", Protocol.HTTP, True)
    assert read({"url": "wss://agent.example"}).protocol is Protocol.WEBSOCKET


def test_the_environment_is_data_and_stays_out_of_inputs():
    run = read(label="${ODD} $${WAIT} ${EMPTY:-x} $5", cases=[{"input": "${WAIT}", "expected_output": "y"}])
    assert run.label == 'a: "b" ${WAIT} ${WAIT} x $5'
    assert run.cases[0]["design"]["turns"][0]["input"] == "${WAIT}"


@pytest.mark.parametrize("name", ["MY_TOKEN", "SHORT_KEY"])
@pytest.mark.parametrize(
    "agent",
    [
        {"url": URL + "/@/x?q=@"},
        {"body": {"my_note": ["use @ now"]}},
        {"body": {"api_key": "@"}},
        {"headers": {"User-Agent": "ci @"}},
        {"headers": {"X-Own": "@"}},
        {"headers": {"X-Own": "user=@;v=1"}},
        {"preset": "openai-chat", "model": "m", "system": "Say @"},
    ],
)
def test_a_secret_reaches_the_agent_and_not_the_log(agent, name):
    value = ENVIRONMENT[name]
    config = read(json.loads(json.dumps(agent).replace("@", "${" + name + "}"))).config
    assert value not in repr(split_secrets(config, HTTP)[0])
    assert value in secret_values(config, {}, HTTP)
    turn = {"input": "", "message": "", "history": [], "session_id": "", "attempt_id": "", "sandbox": None}
    sent = HTTP.read_messages(config, read_settings(config).endpoint).request.fill(turn | (config.template_vars or {}))
    assert value in f"{sent.url} {sent.headers} {sent.body}"


@pytest.mark.parametrize(
    ("agent", "top", "start"),
    [
        ({"timeout_ms": 0}, {}, "agent.timeout_ms: must be a whole number"),
        ({"timeoutMs": 5}, {}, "agent.timeoutMs: is not a known field. Did you mean 'timeout_ms'?"),
        ({"response_format": "text", "response_path": "a"}, {}, "agent.response_path: cannot be used when response_f"),
        ({"auth": {"type": "oauth2"}}, {}, "agent.auth.token_url: is required."),
        ({"headers": {"timeoutMs": []}}, {}, "agent.headers.timeoutMs: must be text"),
        ({"url": "agent.example"}, {}, "agent.url: must start with http"),
        ({"url": "${NOPE}"}, {}, "agent.url: needs the environment variable NOPE, which is not set."),
        ({"url": "${EMPTY}"}, {}, "agent.url: needs the environment variable EMPTY, which is empty."),
        ({"url": "${{ secrets.URL }}"}, {}, "agent.url: has a ${ that is not"),
        ({"url": "https://${MY_TOKEN}.example/"}, {}, "agent.url: would put ${MY_TOKEN} in the event log"),
        ({"vars": {"note": "${MY_TOKEN}"}}, {}, "agent.vars.note: would put"),
        ({"response_path": "${MY_TOKEN}"}, {}, "agent.response_path: would put"),
        ({"response_path": "$[${MY_TOKEN}"}, {}, "agent.response_path: "),
        ({"repeats": 2}, {}, "agent.repeats: belongs at the top"),
        ({}, {"label": "${MY_TOKEN}"}, "label: would put"),
        ({}, {"repeat": 2}, "repeat: is not a known field. Did you mean 'repeats'?"),
        ({}, {"repeats": True}, "repeats: must be a whole number from 1 to 5."),
        ({}, {"evaluate": "no"}, "evaluate: must be true, false, or a choice such as"),
        ({}, {"cases": "gone.csv"}, "cases: There is no file gone.csv."),
        ({}, {"scenarios": ["Refund-full"]}, "scenarios[0]: 'Refund-full' is not a scenario's key"),
        ({}, {"scenarios": "own/*.yaml"}, "scenarios: No file matches"),
    ],
)
def test_a_refusal_names_the_place_as_the_file_spells_it(agent, top, start):
    assert refusal(agent, **top).startswith(f"t.yaml, {start}")


def test_a_file_with_nothing_to_run_is_refused():
    assert refusal(scenarios=[], cases=[]).startswith("t.yaml: There is nothing to run.")


def test_a_probe_takes_a_secret_only_where_it_is_kept_as_one():
    def cases(**probe):
        checks = [{"type": "unchanged", "path": "balance"}]
        return [{"input": "Hi", "probe": {"url": "${STATE:-https://state.example}/a", "checks": checks, **probe}}]

    probe = read(cases=cases(headers={"X-Key": "${MY_TOKEN}"})).cases[0]["design"]["probe"]
    assert (probe["url"], probe["headers"]) == ("https://state.example/a", {"X-Key": SECRET})
    assert "probe.url: would put ${MY_TOKEN}" in refusal(cases=cases(url="https://state.example/${MY_TOKEN}"))


def test_paths_start_at_the_files_folder():
    scenario = read_yaml((files("infrastructure.files.scenario_library") / "refund_full.yaml").read_bytes())
    Path("ci/own").mkdir(parents=True)
    Path("ci/own/a.yaml").write_text(json.dumps(scenario | {"key": "a"}))
    Path("ci/own/b.yaml").write_text(json.dumps([scenario | {"key": "b"}, scenario | {"key": "c"}]))
    for name in "xy":
        Path(f"ci/{name}.csv").write_text(f"input,contains\n{name},ok\n")
    file = Path("ci/t.yaml")
    file.write_text(json.dumps(document(cases=["x.csv", "y.csv"], scenarios=["plan_pause", "own/*", "own/a.yaml"])))
    run = read_ci_file(file, {}, "")
    assert ([each["key"] for each in run.scenarios], run.scenario_keys, len(run.cases)) == (
        [*"abc"],
        ("plan_pause",),
        2,
    )
    for bad, message in (({"key": "a"}, r"key: 'a' is also"), ({"turns": []}, "turns: must be a list")):
        Path("ci/own/b.yaml").write_text(json.dumps([scenario | bad]))
        with pytest.raises(Invalid, match=rf"^ci/own/b.yaml, line 1, column \d+, \[0\].{message}"):
            read_ci_file(file, {}, "")


def test_the_file_has_every_setting_that_a_connection_has():
    known = {key for protocol in Protocol for key in spec_of(protocol).by_key}
    known |= {each.key for each in PROGRAM_SETTINGS}
    assert set(map(camel, agent_shape(*Protocol)["properties"].keys() - {"protocol", *CONFIG_FIELDS})) == known


PAGE = {"protocol": "browser", "input_selector": "#in", "reply_selector": ".bot"}


@pytest.mark.parametrize(
    ("agent", "top", "is_valid"),
    [
        ({"retries": "${WAIT_LESS:-2}"}, {"name": "n", "label": 7, "repeats": 5, "evaluate": True}, True),
        ({"protocol": "websocket", "done": {"path": "type", "equals": "end"}}, {"scenarios": ["plan_pause"]}, True),
        ({"protocol": "websocket", "done": "[DONE]"}, {"concurrency": 500}, True),
        (PAGE | {"login_steps": [{"action": "click", "selector": "a", "frame_selector": "b"}]}, {}, True),
        (PAGE | {"login_steps": [{"action": "click", "selektor": "a"}]}, {}, False),
        ({"retries": "two"}, {}, False),
        ({"post_chat": {"url": "/x", "extract": {}}}, {}, False),
        ({"auth": "bearer"}, {}, False),
        ({}, {"concurrency": 501}, False),
        ({}, {"cases": {"input": "x"}}, False),
        ({}, {"tests": []}, False),
    ],
)
def test_the_schema_and_the_reader_agree(agent, top, is_valid):
    jsonschema.Draft7Validator.check_schema(json_schema())
    assert jsonschema.Draft7Validator(json_schema()).is_valid(document(agent, **top)) is is_valid
    assert (read if is_valid else refusal)(agent, **top)


def test_reading_imports_nothing_heavy():
    code = "import sys, infrastructure.files.ci_file, interface.reports.formats; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[3], text=True).split()
    assert not {"jsonschema", "marshmallow", "flask", "aiohttp", "sqlalchemy", "jinja2", "openpyxl"} & set(loaded)


def test_an_empty_file_is_refused_as_empty(tmp_path):
    (file := tmp_path / "empty.yaml").write_text("# Nothing yet.\n")
    with pytest.raises(Invalid, match=r"empty\.yaml: The file is empty"):
        read_ci_file(file, {}, "")
