import json

import pytest

from domain.common.errors import Invalid
from tests.infrastructure.agents.talking import ask, talk, target
from tests.support.stub_agent import Raw, StubAgent

PRESET = {"preset": "openai-chat", "model": "small"}
USAGE = {"prompt_tokens": 3, "completion_tokens": 4}


def test_a_chat_endpoint_gets_the_system_prompt_and_the_history():
    with StubAgent(lambda _: {"choices": [{"message": {"content": "Yes"}}], "usage": USAGE}) as agent:
        reply = talk(target(agent.url, PRESET | {"system": "Be brief."}), ["a", "b"])[1]
    said = [("system", "Be brief."), ("user", "a"), ("assistant", "Yes"), ("user", "b")]
    assert agent.requests[1].json == {"model": "small", "messages": [{"role": r, "content": c} for r, c in said]}
    assert (reply.text, reply.usage.input_tokens) == ("Yes", 3)


def test_a_stream_is_asked_for_its_usage():
    chunks = [{"choices": [{"delta": {"content": text}}], "usage": None} for text in (None, "Y", "es")]
    events = [f"data: {json.dumps(chunk)}\n\n" for chunk in (*chunks, {"choices": [], "usage": USAGE})]
    reply, [request] = ask(lambda _: Raw(200, [*events, "data: [DONE]\n\n"]), PRESET | {"stream": "sse"})
    assert (request.json["stream"], request.json["stream_options"]) == (True, {"include_usage": True})
    assert (reply.text, reply.usage.output_tokens) == ("Yes", 4)


def test_explicit_settings_win():
    reply, [request] = ask(lambda _: {"out": "Yes"}, PRESET | {"body": {"q": "{{input}}"}, "responsePath": "out"})
    assert (request.json, reply.text) == ({"q": "Hi"}, "Yes")


@pytest.mark.parametrize(
    ("message", "problem"),
    [
        ({"preset": "openai"}, "openai-chat"),
        ({"preset": "openai-chat"}, "model: is required"),
        ({"model": "m"}, "not a"),
    ],
)
def test_a_wrong_preset_is_refused(message, problem):
    with pytest.raises(Invalid, match=problem):
        target("https://agent.example", message)
