from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.settings import settle_seconds, validate
from domain.common.errors import Invalid
from infrastructure.agents.protocols import spec_of

URL = "https://agent.example/chat"
SECRET = "s3cr3t-value"


def refusal(**fields):
    with pytest.raises(Invalid) as raised:
        validate(spec_of(Protocol.HTTP), ConnectionConfig(**{"base_url": URL} | fields))
    assert SECRET not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "agent.example",
        "ftp://agent.example",
        "http://",
        "http://a b/",
        "http://a:99999",
        "http://{{host}}/chat",
        "http://agent.example{{path}}",
        f"http://u:{SECRET}/x@agent.example",
        f"http://agent.example/\n?token={SECRET}",
        "http://agent.example/?token=***abcd",
    ],
)
def test_a_bad_url_is_refused(url):
    assert refusal(base_url=url).startswith("baseUrl: ")


@pytest.mark.parametrize(
    ("key", "value", "text"),
    [
        ("responsPath", "a", "Did you mean 'responsePath'?"),
        ("responsePath", "a..b", "dotted path"),
        ("timeoutMs", True, "whole number"),
        ("settleMs", -1, "whole number"),
        ("stream", "ssee", "Did you mean 'sse'?"),
        ("body", '{"q": "{{input}}"}', "not a string"),
        ("body", {"day": date(2030, 1, 1)}, "quotes"),
        ("headers", {f"Authorization: {SECRET}": ""}, "header name"),
        ("headers", {"X-Key": f"{SECRET}\nX: y"}, "line breaks"),
        ("inputEurPerMillionTokens", "NaN", "number"),
    ],
)
def test_a_bad_message_setting_is_refused_with_its_place(key, value, text):
    problem = refusal(message_config={key: value})
    assert problem.startswith(f"messageConfig.{key}")
    assert text in problem


@pytest.mark.parametrize(
    ("fields", "start"),
    [
        ({"auth_config": {"token": SECRET}}, "authConfig.type: is required"),
        ({"auth_config": {"type": SECRET}}, "authConfig.type: must be one of"),
        ({"auth_config": {"type": "bearer", "tokn": SECRET}}, "authConfig.tokn: is not a known field. Did you mean"),
        ({"auth_config": {"type": "bearer", "token": "***abcd"}}, "authConfig.token: holds a masked"),
        ({"message_config": {"inputEurPerMillionTokens": 1}}, "messageConfig.outputEurPerMillionTokens: is required"),
        ({"pre_chat_config": {"method": "GET"}}, "preChatConfig.url: is required"),
        ({"pre_chat_config": {"url": "//other.example"}}, "preChatConfig.url: must start"),
        ({"post_chat_config": {"url": "/", "extract": {}}}, "postChatConfig.extract"),
        ({"template_vars": {"input": "x"}}, "templateVars.input"),
        ({"environment": "stagin", "environments": {"staging": {}}}, "environment: "),
    ],
)
def test_other_bad_settings_are_refused_with_their_place(fields, start):
    assert refusal(**fields).startswith(start)


def test_settling_is_off_unless_asked_for():
    assert settle_seconds(ConnectionConfig(URL)) == 0
    assert settle_seconds(ConnectionConfig(URL, message_config={"settleMs": 250})) == 0.25


WORDS = st.sampled_from(
    ["type", "token", "bearer", "oauth2", "url", "/x", URL, "body", "headers", "extract", "responsePath", "$[", "{{a}}"]
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
BLOBS = ["base_url", "auth_config", "message_config", "pre_chat_config", "template_vars", "environments"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.sampled_from(BLOBS), JSON)
def test_any_json_is_accepted_or_refused_by_name(blob, value):
    try:
        validate(spec_of(Protocol.HTTP), ConnectionConfig(**{"base_url": URL, blob: value}))
    except Invalid as error:
        assert error.field[:4] == blob[:4].replace("pre_", "preC")
