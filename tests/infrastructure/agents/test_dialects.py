"""Every preset gives the agent's words and calls, and no reply if the answer failed or was cut."""

import json
import re

import pytest

from domain.agents.connections.config import Protocol
from domain.agents.conversation import Delivery, SandboxAccess
from domain.agents.dialects.table import PRESETS
from domain.common.errors import Invalid
from tests.infrastructure.agents.talking import talk, target
from tests.support import dialect_answers as answers
from tests.support.dialect_answers import ARGUMENTS, TEXT
from tests.support.stub_agent import Raw, StubAgent
from tests.support.stub_socket import StubSocket

STREAMS = {
    "openai-chat": answers.CHAT_EVENTS,
    "openai-responses": answers.RESPONSE_EVENTS,
    "anthropic-messages": answers.MESSAGE_EVENTS,
    "ollama": answers.OLLAMA_EVENTS,
    "a2a": answers.A2A_EVENTS,
    "ag-ui": answers.AG_UI_EVENTS,
    "vercel-ai": answers.VERCEL_EVENTS,
    "google-adk": answers.ADK_EVENTS,
    "dify": answers.DIFY_EVENTS,
    "flowise": answers.FLOWISE_EVENTS,
    "n8n": answers.N8N_EVENTS,
}
WHOLE = {
    "openai-chat": answers.CHAT,
    "openai-responses": answers.RESPONSE,
    "anthropic-messages": answers.MESSAGE,
    "google-adk": answers.ADK_EVENTS,
    "flowise": answers.FLOWISE,
    "n8n": answers.N8N,
}
SANDBOX = SandboxAccess("http://127.0.0.1:1", "sk_test_0123456789", "cus_1", "Be fair.")
every_preset = pytest.mark.parametrize("preset", PRESETS)


@pytest.fixture(scope="module")
def agent():
    with StubAgent() as agent:
        yield agent


def settings(preset, **more):
    needed = {key: "m" for key in PRESETS[preset].settings if key != "system"}
    return {"preset": preset, **needed, **more}


def converse(agent, answer, message, turns=("Hi",), **options):
    agent.requests.clear()
    agent.handler = lambda request: {"id": "chat-1"} if "/sessions" in request.path else answer
    return talk(target(agent.url + "/api/run", message), turns, **options)[-1]


def whole(agent, preset, answer, **more):
    return converse(agent, answer, settings(preset, stream="none", **more))


def streamed(agent, preset, events, turns=("Hi",), sandbox=None, **more):
    stream = next(each for each in PRESETS[preset].streams if each != "none")
    form = "data: {}\n\n" if stream == "sse" else "{}\n"
    body = "".join(form.format(each if isinstance(each, str) else json.dumps(each)) for each in events)
    answer = Raw(200, body, {"Content-Type": "text/event-stream"})
    return converse(agent, answer, settings(preset, stream=stream, **more), turns, sandbox=sandbox)


def asked(reply):
    return None if reply.calls is None else [(call.name, call.arguments) for call in reply.calls]


@every_preset
def test_a_stream_gives_its_text_once_without_reasoning_and_its_calls(agent, preset):
    reply = streamed(agent, preset, STREAMS[preset])
    assert (reply.problem, reply.text) == (None, TEXT)
    assert asked(reply) == (None if preset in ("a2a", "n8n") else [("track", ARGUMENTS)])


@pytest.mark.parametrize("preset", WHOLE)
def test_so_does_a_whole_answer(agent, preset):
    reply = whole(agent, preset, WHOLE[preset])
    assert (reply.problem, reply.text, asked(reply)) == (None, TEXT, [("track", ARGUMENTS)])


@every_preset
def test_a_stream_that_is_cut_anywhere_is_no_reply(agent, preset):
    for length in range(len(STREAMS[preset])):
        reply = streamed(agent, preset, STREAMS[preset][:length])
        assert (reply.delivery is Delivery.ANSWERED, reply.text) == (False, ""), length


@every_preset
def test_an_answer_in_another_format_is_no_reply(agent, preset):
    for odd in ({"reply": "Hi"}, [1, None], {"result": 1, "choices": "a", "content": [[]], "type": {}, "message": []}):
        assert streamed(agent, preset, [odd]).delivery is Delivery.MALFORMED


def ended(events, **changes):
    return [*events[:-1], events[-1] | changes]


INCOMPLETE = answers.RESPONSE | {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}


@pytest.mark.parametrize(
    ("preset", "event", "problem"),
    [
        ("openai-chat", {"choices": [{"finish_reason": "length"}]}, "token limit"),
        ("openai-chat", {"choices": [{"finish_reason": "content_filter"}]}, "content filter"),
        ("openai-chat", {"error": {"message": "busy"}}, "busy"),
        ("openai-responses", {"type": "response.incomplete", "response": INCOMPLETE}, "token limit"),
        ("openai-responses", {"type": "response.failed"}, "reported an error"),
        ("anthropic-messages", {"type": "message_delta", "delta": {"stop_reason": "max_tokens"}}, "token limit"),
        ("anthropic-messages", {"type": "message_delta", "delta": {"stop_reason": "pause_turn"}}, "end of its turn"),
        ("anthropic-messages", {"type": "error", "error": {"type": "overloaded_error"}}, "overloaded"),
        ("ollama", {"done": True, "done_reason": "length"}, "token limit"),
        ("ollama", {"error": "out of memory"}, "out of memory"),
        ("a2a", {"result": {"statusUpdate": {"status": {"state": "TASK_STATE_REJECTED"}}}}, "did not complete"),
        ("a2a", {"result": {"kind": "status-update", "status": {"state": "auth-required"}}}, "authentication"),
        ("ag-ui", {"type": "RUN_ERROR", "message": "busy"}, "busy"),
        ("ag-ui", {"type": "RUN_FINISHED", "outcome": {"type": "cancelled"}}, "canceled"),
        ("vercel-ai", {"type": "finish", "finishReason": "length"}, "token limit"),
        ("vercel-ai", {"type": "abort"}, "reported an error"),
        ("google-adk", {"finishReason": "MAX_TOKENS"}, "token limit"),
        ("google-adk", {"errorCode": "SAFETY"}, "SAFETY"),
        ("dify", {"event": "workflow_finished", "data": {"status": "stopped"}}, "reported an error"),
        ("flowise", {"event": "error", "data": "busy"}, "busy"),
        ("flowise", {"event": "abort", "data": "[DONE]"}, "reported an error"),
        ("n8n", {"type": "error", "content": "busy"}, "busy"),
    ],
)
def test_a_failure_or_a_limit_is_no_reply_even_if_the_stream_then_ends_well(agent, preset, event, problem):
    reply = streamed(agent, preset, [*STREAMS[preset][:-1], event, STREAMS[preset][-1]])
    assert (reply.delivery, reply.text) == (Delivery.ERROR, "")
    assert problem in reply.problem


def said(content, **message):
    return {"choices": [{"message": {"content": content, **message}}]}


@pytest.mark.parametrize(
    ("preset", "answer"),
    [
        ("openai-responses", INCOMPLETE),
        ("openai-responses", answers.RESPONSE | {"status": "in_progress"}),
        ("anthropic-messages", answers.MESSAGE | {"stop_reason": "max_tokens"}),
        ("ollama", {"message": {"content": "It"}, "done": False}),
        ("openai-chat", said("Sure.\n<think>They may")),
        ("openai-chat", said("<think>Hm.</think>")),
        ("n8n", {"message": "Workflow was started"}),
    ],
)
def test_a_whole_answer_that_is_unfinished_is_no_reply(agent, preset, answer):
    assert whole(agent, preset, answer).delivery is not Delivery.ANSWERED


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        (said(None, refusal="I cannot help."), "I cannot help."),
        (said("Hm.\n</think>\n\nYes."), "Yes."),
        (said("Write <think>a secret</think> first."), "Write <think>a secret</think> first."),
    ],
)
def test_a_refusal_is_a_reply_and_so_is_a_mention_of_a_tag(agent, answer, text):
    assert whole(agent, "openai-chat", answer).text == text


def test_no_calls_means_none_only_where_they_would_have_been_shown(agent):
    assert whole(agent, "openai-chat", said("Hi")).calls is None
    assert whole(agent, "openai-chat", said("Hi"), body={"tools": [{"type": "function"}]}).calls == ()
    assert whole(agent, "dify", answers.DIFY).calls is None
    assert streamed(agent, "dify", answers.DIFY_EVENTS[3:]).calls == ()
    assert whole(agent, "flowise", {"text": "Hi"}).calls is None
    assert whole(agent, "flowise", answers.FLOWISE | {"agentFlowExecutedData": [{}]}).calls_gap
    assert whole(agent, "n8n", {"output": "Hi"}).calls is None
    assert whole(agent, "n8n", {"output": "Hi", "intermediateSteps": []}).calls == ()


def test_a_call_that_waits_for_approval_was_not_made(agent):
    *before, finish = answers.VERCEL_EVENTS
    request = {"type": "tool-approval-request", "toolCallId": "c"}
    assert streamed(agent, "vercel-ai", [*before, request, finish], showsCalls=True).calls == ()
    outcome = {"type": "interrupt", "interrupts": [{"toolCallId": "c", "message": "May I?"}]}
    reply = streamed(agent, "ag-ui", ended(answers.AG_UI_EVENTS, outcome=outcome), showsCalls=True)
    assert (reply.text, reply.calls) == (f"{TEXT}\n\nMay I?", ())


def test_a_call_that_nobody_makes_leaves_a_scenario_without_a_reply(agent):
    reply = streamed(agent, "anthropic-messages", answers.MESSAGE_EVENTS, sandbox=SANDBOX)
    assert "only the tool loop" in reply.problem
    assert streamed(agent, "openai-responses", answers.RESPONSE_EVENTS, sandbox=SANDBOX).text == TEXT


@pytest.mark.parametrize("preset", [name for name, each in PRESETS.items() if not each.is_model])
def test_an_agent_is_told_of_the_sandbox_only_in_a_scenario(agent, preset):
    streamed(agent, preset, STREAMS[preset], sandbox=SANDBOX)
    assert all(each.encode() in agent.requests[-1].body for each in (SANDBOX.api_key, "Be fair.", "cus_1"))
    streamed(agent, preset, STREAMS[preset])
    assert b"sandbox" not in agent.requests[-1].body
    assert b"null" not in agent.requests[-1].body


def test_a_conversation_keeps_the_id_that_the_agent_gave_it(agent):
    reply = streamed(agent, "dify", answers.DIFY_EVENTS, ["a", "b"])
    assert [each.json.get("conversation_id") for each in agent.requests] == [None, "chat-1"]
    assert (reply.context, reply.usage.input_tokens, reply.calls[0].result) == (
        ("Orders ship in a day.",),
        3,
        "shipped",
    )
    streamed(agent, "google-adk", answers.ADK_EVENTS, ["a", "b"])
    sent = [(each.path, each.json.get("sessionId")) for each in agent.requests]
    assert sent == [("/api/apps/m/users/session-0/sessions", None), ("/api/run", "chat-1"), ("/api/run", "chat-1")]


def test_a_model_gets_its_prompt_and_the_history(agent):
    reply = streamed(agent, "anthropic-messages", answers.MESSAGE_EVENTS, ["a", "b"], system="Be brief.")
    request = agent.requests[1]
    assert (request.headers["anthropic-version"], request.json["system"]) == ("2023-06-01", "Be brief.")
    assert [each["content"] for each in request.json["messages"]] == ["a", TEXT, "b"]
    assert (reply.usage.input_tokens, reply.usage.output_tokens) == (3, 9)


def test_the_unusual_ways_to_a_reply(agent):
    started, *_, finished = answers.AG_UI_EVENTS
    assert streamed(agent, "ag-ui", [started, answers.AG_UI_SNAPSHOT, finished]).text == TEXT
    without_output = ended(answers.RESPONSE_EVENTS, response={"status": "completed", "output": []})
    assert streamed(agent, "openai-responses", without_output).text == TEXT
    moderated = [*answers.DIFY_EVENTS[:-1], {"event": "message_replace", "answer": "No."}, answers.DIFY_EVENTS[-1]]
    assert streamed(agent, "dify", moderated).text == "No."
    assert converse(agent, answers.FLOWISE, settings("flowise", stream="sse")).text == TEXT
    assert converse(agent, answers.N8N, settings("n8n")).text == TEXT
    assert converse(agent, Raw(200, "Plain."), settings("vercel-ai", responseFormat="text")).text == "Plain."


def test_a_path_of_ones_own_finds_the_text_and_the_preset_still_finds_the_end(agent):
    own = {"responsePath": "data.say", "chunk": {"path": "type", "equals": "data-say"}}
    events = [{"type": "start"}, *({"type": f"data-{each}", "data": {"say": each}} for each in ("say", "other"))]
    assert streamed(agent, "vercel-ai", [*events, {"type": "finish"}], **own).text == "say"
    assert streamed(agent, "vercel-ai", events, **own).delivery is Delivery.ERROR


CHUNKS = {"responsePath": "text", "chunk": {"path": "kind", "equals": "say"}, "done": {"path": "last"}}
LINES = [{"kind": "think", "text": "Hm."}, {"kind": "say", "text": "Sí, "}, {"kind": "say", "text": "ya."}, {"last": 1}]


def test_json_lines_are_joined_however_the_network_cuts_them(agent):
    sent = "\r\n\r\n".join(json.dumps(each, ensure_ascii=False) for each in LINES).encode()
    message = {"stream": "ndjson", **CHUNKS}
    assert converse(agent, Raw(200, [bytes([each]) for each in sent]), message).text == "Sí, ya."
    assert converse(agent, Raw(200, sent[:-3]), message).delivery is Delivery.MALFORMED
    assert converse(agent, Raw(200, sent.rpartition(b"\n")[0]), message).delivery is Delivery.ERROR
    assert converse(agent, Raw(200, b'{"error": "busy"}\n' + sent), message).delivery is Delivery.ERROR
    assert "limit of 1 MB" in converse(agent, Raw(200, b"a" * 2**21), message).problem


def test_frames_can_be_filtered_too():
    with StubSocket(lambda _: LINES) as socket:
        assert talk(target(socket.url, {"pauseMs": 0, **CHUNKS}, protocol=Protocol.WEBSOCKET))[0].text == "Sí, ya."


@pytest.mark.parametrize(
    ("message", "problem"),
    [
        ({"chunk": {"path": "a"}}, "chunk: can be used only when stream"),
        ({"stream": "sse", "chunk": {"equals": "a"}}, "chunk.path: is required"),
        ({"stream": "ndjson", "responseFormat": "text"}, "cannot be ndjson"),
        ({"preset": "dify", "chunk": {"path": "a"}}, "responsePath of your own"),
        ({"preset": "dify", "model": "m"}, "model: is not used by the preset dify"),
        ({"preset": "a2a", "showsCalls": True}, "showsCalls: is not used by the preset a2a"),
        ({"preset": "ag-ui", "stream": "none"}, "must be sse"),
        ({"preset": "google-adk"}, "appName: is required"),
        ({"preset": "ollama", "model": "m", "maxSteps": 3}, "only with the preset openai-chat"),
    ],
)
def test_settings_that_do_not_go_together_are_refused(message, problem):
    with pytest.raises(Invalid, match=problem):
        target("https://agent.example", message)


@pytest.mark.parametrize("preset", ["ag-ui", "vercel-ai", "google-adk"])
def test_a_server_that_may_keep_its_tool_events_to_itself_is_not_taken_to_have_made_no_call(agent, preset):
    events = [each for each in STREAMS[preset] if not re.search("tool|function", json.dumps(each), re.IGNORECASE)]

    silent, vouched_for = streamed(agent, preset, events), streamed(agent, preset, events, showsCalls=True)

    assert (silent.text, silent.calls, vouched_for.calls) == (TEXT, None, ())
