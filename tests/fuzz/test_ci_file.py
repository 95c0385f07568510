"""Whatever a CI file holds, reading it gives a run or a refusal, and the refusal shows no secret."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.common.errors import Invalid
from infrastructure.files.ci_file.reading import read_ci_file
from infrastructure.files.environment import expand
from infrastructure.files.yaml_files import read_yaml
from tests.support.fuzzing import fuzz, texts, values, with_one_value

SECRET = "hunter2hunter2"
URL = "http://127.0.0.1/chat"
SIDE = {"url": "/side", "method": "POST", "headers": {"A": "b"}, "body": {"a": 1}, "use_auth": True}
AGENTS = [
    {"url": URL, "auth": {"type": "bearer", "token": "${TOKEN}"}, "body": {"q": ["{{input}}"]}, "timeout_ms": 5},
    {"url": URL, "auth": {"type": "api_key", "name": "k", "value": "${TOKEN}", "in": "query"}, "vars": {"a": "b"}},
    {"url": URL, "pre_chat": SIDE | {"extract": {"id": "a.b"}}, "post_chat": SIDE, "response_path": "$.a"},
    {"url": URL, "preset": "openai-chat", "model": "m", "stream": "sse"}
    | {"input_eur_per_million_tokens": 1.5, "output_eur_per_million_tokens": "2"},
    {"url": "ws://127.0.0.1", "done": {"path": "a", "equals": 1}, "opening_messages": ["a"], "pause_ms": 1},
    {"url": URL, "protocol": "browser", "input_selector": "a", "reply_selector": "b"}
    | {"login_steps": [{"action": "fill", "selector": "a", "value": "${TOKEN}"}]},
]
REST = {"name": "a", "label": "b", "cases": [{"input": "hi"}], "scenarios": ["refund_full"], "repeats": 1}
TEXT = texts("${TOKEN}", "${A:-", "${", "}", "$", "{{", "}}", "input", "all", "a.yaml", URL, *"*[:@? 1", most=4)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("ci") / "testigo.yaml"

    def read(document):
        path.write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
        return read_ci_file(path, {"TOKEN": SECRET}, "file")

    for agent in AGENTS:
        read({"agent": agent} | REST)
    return read


@fuzz
@given(st.sampled_from(AGENTS), TEXT | values(TEXT), st.randoms(use_true_random=True))
def test_any_value_anywhere(read, agent, value, random):
    for document in (
        {"agent": with_one_value(agent, value, random)} | REST,
        {"agent": agent} | with_one_value(REST, value, random),
    ):
        try:
            read(document)
        except Invalid as error:
            assert SECRET.encode() not in str(error).encode()


@pytest.mark.parametrize("key", ["cases", "scenarios"])
@pytest.mark.parametrize("name", ["9" * 400 + ".yaml", "\0/*.yaml"], ids=["too long", "with a null"])
def test_a_name_that_no_file_can_have_is_refused(read, key, name):
    with pytest.raises(Invalid, match=r"(?i)no file"):
        read({"agent": AGENTS[0], key: name})


@fuzz
@given(TEXT)
def test_what_a_variable_holds_is_never_expanded(text):
    assert expand("<${A}>", {"A": f" {text}"}, "label").text == f"< {text}>"


@fuzz
@given(
    texts(
        *"[]{},'\"|>?#% \n",
        "- ",
        ": ",
        "a",
        "&a ",
        "*a ",
        "<<: ",
        "!!str ",
        "! ",
        "---\n",
        "%YAML ",
        "1.5",
        "\\U",
        "\\ud800",
        "FFFFFFFF",
    )
)
def test_any_yaml_is_refused_or_is_json(text):
    with suppress(Invalid):
        value = read_yaml(text.encode())
        assert json.loads(json.dumps(value, ensure_ascii=False, allow_nan=False).encode()) == value
