"""A stream that failed, was cut or holds only markers is no reply, over server-sent events and WebSockets alike."""

import json

import pytest

from domain.agents.connections.config import Protocol
from domain.agents.conversation import Delivery
from domain.common.errors import Invalid
from tests.infrastructure.agents.talking import ask, talk, target
from tests.support.stub_agent import Raw
from tests.support.stub_socket import Close, StubSocket

TEXT = {"responseFormat": "text"}
DATA = {"responsePath": "data"}
CHAT = {"responsePath": "choices[0].delta.content"}


def over_sse(events, message):
    """An event is its data, or a pair of its name and its data."""
    named = [each if isinstance(each, tuple) else ("message", each) for each in events]
    stream = "".join(f"event: {n}\ndata: {d if isinstance(d, str) else json.dumps(d)}\n\n" for n, d in named)
    return ask(lambda _: Raw(200, stream), {"stream": "sse"} | message)[0]


def over_one_socket(frames, message):
    with StubSocket(lambda _: [*frames, Close(1000)]) as agent:
        return talk(target(agent.url, {"pauseMs": 0} | message, protocol=Protocol.WEBSOCKET))[0]


def over_socket(frames, message):
    return over_one_socket([*frames, "bye"], {"done": "bye"} | message)


def chunk(text=None, finish=None):
    return {"choices": [{"delta": {"content": text}, "finish_reason": finish}]}


both = pytest.mark.parametrize("over", [over_sse, over_socket])


@both
@pytest.mark.parametrize(
    "failure",
    [
        {"event": "error", "status": 400, "code": "completion_request_error"},
        {"event": "workflow_finished", "data": {"status": "failed"}},
        {"type": "response.failed", "response": {"status": "failed"}},
        {"type": "response.incomplete", "response": {"status": "incomplete"}},
        {"type": "response.done", "response": {"status": "cancelled"}},
        {"type": "error", "error": {"type": "overloaded_error"}},
        {"type": "abort"},
        {"type": "finish", "finishReason": "error"},
        {"type": "RUN_ERROR", "message": "boom"},
        {"status": "error", "reply": "Internal error"},
        {"type": "done", "status": "failed"},
        {"errors": [{"message": "boom"}]},
        {"errorMessage": "boom"},
        {"result": {"status": {"state": "failed"}}},
        {"type": "internal_error", "message": "boom"},
        {"type": "turn.failed"},
        {"event": "error_message"},
        {"object": "error", "message": "boom"},
        {"type": "result", "is_error": True},
        {"success": False, "message": "boom"},
        {"type": "done", "ok": False},
        {"modelStreamErrorException": {"message": "boom"}},
        chunk(finish="error"),
        chunk(finish="abort"),
        chunk(finish="network_error"),
        chunk(finish="insufficient_system_resource"),
        "[ERROR] boom",
    ],
    ids=str,
)
def test_a_stream_that_reports_a_failure_is_no_reply(over, failure):
    for first, message in (({"reply": "Sure"}, {}), ("Sure", TEXT)):
        reply = over([first, failure], message)
        assert (reply.delivery, reply.text) == (Delivery.ERROR, "")
        assert "reported an error" in reply.problem


@pytest.mark.parametrize("over", [over_sse, over_socket, over_one_socket])
def test_an_error_before_any_plain_text_is_no_reply(over):
    assert over([{"error": "upstream timed out"}], TEXT).delivery is Delivery.ERROR


@pytest.mark.parametrize("name", ["error", "Error", "response.failed", "thread.run.expired", "stream_error"])
def test_an_events_name_can_report_the_failure(name):
    assert over_sse([{"reply": "Sure"}, (name, "boom")], {}).delivery is Delivery.ERROR
    assert over_sse([{"reply": "Sure"}, (name, "[DONE]")], {}).delivery is Delivery.ERROR


@both
@pytest.mark.parametrize(
    ("events", "message", "text"),
    [
        ([{"reply": "error"}, {"reply": ": it failed", "error": None, "errors": []}], {}, "error: it failed"),
        ([{"reply": "Your payment failed", "status": "failed"}], {}, "Your payment failed"),
        ([{"type": "tool-output-error", "errorText": "x"}, {"reply": "Sorry"}], {}, "Sorry"),
        ([{"type": "tool_result", "status": "error"}, {"reply": "Sorry"}], {}, "Sorry"),
        ([{"type": "tool_result", "is_error": True, "success": False}, {"reply": "Sorry"}], {}, "Sorry"),
        ([{"reply": "No such order", "success": False}], {}, "No such order"),
        ([{"type": "response.mcp_call.failed"}, {"reply": "Sorry"}], {}, "Sorry"),
        ([{"event": "node_finished", "data": {"status": "failed", "error": "x"}}, {"reply": "Sorry"}], {}, "Sorry"),
        ([{"type": ["error"], "choices": 1, "response": "failed", "status": {}, "reply": "a"}], {}, "a"),
        (["It says ", "[ERROR]", " twice"], TEXT, "It says [ERROR] twice"),
        (['{"status": "failed"}'], TEXT, '{"status": "failed"}'),
        ([{"type": "tool_result", "error": "no such order"}, {"reply": "Sorry"}], {}, "Sorry"),
        ([{"reply": "Type "}, {"reply": "[DONE]"}, {"reply": " to end"}], {}, "Type [DONE] to end"),
        ([{"reply": {"id": 7}}], {}, '{"id": 7}'),
        ([{"type": "start", "reply": "Ho"}, {"type": "done", "reply": "la"}], {}, "Hola"),
        ([{"reply": "Ho"}, {"reply": "la"}, {"type": "done", "reply": "Hola"}], {}, "Hola"),
        ([{"event": "metadata", "data": {"a": 1}}, {"data": "Hola"}, {"data": "[DONE]"}], DATA, "Hola"),
        ([{"type": "reasoning-delta", "reply": "Hmm"}, {"reply": "Hola"}], {}, "Hola"),
        ([chunk("Ho"), chunk("la", "length"), chunk("")], CHAT, "Hola"),
    ],
    ids=str,
)
def test_a_whole_reply_is_read_whatever_it_mentions(over, events, message, text):
    reply = over(events, message)
    assert (reply.problem, reply.text) == (None, text)


@pytest.mark.parametrize(
    ("path", "events", "last"),
    [
        ("choices[0].delta.content", [chunk("Hola")], chunk(finish="stop")),
        ("choices[0].delta.content", [chunk("Hola")], "[DONE]"),
        ("choices[0].delta.content", [chunk("Hola", "null")], chunk(finish="stop")),
        ("choices[0].delta.content", [chunk(""), chunk("Ho"), chunk("la")], chunk(finish="stop")),
        ("delta", [{"type": "response.output_text.delta", "delta": "Hola"}], {"type": "response.completed"}),
        ("delta.text", [{"type": "content_block_delta", "delta": {"text": "Hola"}}], {"type": "message_stop"}),
        ("delta", [{"type": "text-delta", "id": "1", "delta": "Hola"}], {"type": "finish"}),
        ("delta", [{"type": "TEXT_MESSAGE_CONTENT", "delta": "Hola"}], {"type": "RUN_FINISHED"}),
        ("answer", [{"event": "message", "task_id": "1", "answer": "Hola"}], {"event": "message_end"}),
        ("$..text", [{"candidates": [{"content": {"text": "Hola"}}]}], {"candidates": [{"finishReason": "STOP"}]}),
        ("response", [{"model": "m", "response": "Hola", "done": False}], {"model": "m", "done": True}),
    ],
    ids=str,
)
@pytest.mark.parametrize("over", [over_sse, over_one_socket])
def test_a_well_known_stream_is_whole_only_with_its_last_event(over, path, events, last):
    cut = over(events, {"responsePath": path})
    assert (cut.delivery, cut.text) == (Delivery.ERROR, "")
    assert "before the end of its reply" in cut.problem
    assert over([*events, last], {"responsePath": path}).text == "Hola"


def test_a_cut_stream_of_the_chat_preset_or_of_langserve_is_no_reply():
    assert over_sse([chunk("Sure")], {"preset": "openai-chat", "model": "m"}).delivery is Delivery.ERROR
    assert over_sse([chunk("Ho", "tool_calls"), chunk("la")], CHAT).delivery is Delivery.ERROR
    events = [("metadata", {"run_id": "1"}), ("data", '"Hola"')]
    assert over_sse(events, {"responsePath": "$"}).delivery is Delivery.ERROR
    assert over_sse([*events, ("end", "")], {"responsePath": "$"}).text == "Hola"


def test_any_stream_can_be_told_what_its_last_event_is():
    message = {"done": {"path": "last"}}
    for closing in ([], ["[DONE]"], [("end", "")]):
        assert over_sse([{"reply": "Ho"}, *closing], message).delivery is Delivery.ERROR
    assert over_sse([{"reply": "Ho"}, {"reply": "la", "last": True}, {"reply": "!"}], message).text == "Hola"
    with pytest.raises(Invalid, match="stream is sse"):
        target("https://agent.example", message)


@pytest.mark.parametrize("over", [over_sse, over_socket, over_one_socket])
@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"data": "[DONE]"}, DATA),
        ({"event": "done", "data": "done"}, DATA),
        ({"event": "end", "data": {"seconds": 3}}, DATA),
        ({"event": "start", "data": "run-1"}, DATA),
        ({"event": "metadata", "data": {"sources": []}}, DATA),
        ({"event": "sourceDocuments", "data": [{"pageContent": "Refunds"}]}, DATA),
        ({"event": "agentFlowEvent", "data": "FINISHED"}, DATA),
        ({"data": {"run_id": "1"}}, DATA),
        ({"data": {"chatId": "1", "sessionId": "2"}}, DATA),
        ({"done": True}, TEXT),
        ({"type": "status", "reply": "Searching"}, {}),
        ({"type": "ping"}, TEXT),
        ({"run_id": "1"}, TEXT),
        ("[DONE]", TEXT),
        ("[END]", TEXT),
    ],
    ids=str,
)
def test_a_marker_or_metadata_is_never_the_reply(over, event, message):
    reply = over([event], message)
    assert reply.delivery is not Delivery.ANSWERED


@pytest.mark.parametrize("over", [over_sse, over_socket, over_one_socket])
def test_a_stream_of_empty_chunks_is_no_reply(over):
    assert over([chunk(""), chunk(finish="stop")], CHAT).delivery is Delivery.MALFORMED


def test_a_reply_that_is_not_in_chunks_can_be_empty():
    assert over_one_socket([{"reply": ""}], {}).delivery is Delivery.ANSWERED


def test_an_events_name_can_mark_it_as_metadata():
    events = [("metadata", {"a": 1}), ("start", "1")]
    assert over_sse(events, TEXT).delivery is Delivery.MALFORMED
    assert over_sse([*events, ("token", "Hola"), ("end", "bye")], TEXT).text == "Hola"
    assert over_sse([("done", {"data": "[DONE]"})], DATA).delivery is Delivery.MALFORMED


def test_an_answer_that_is_not_streamed_can_say_that_the_model_failed():
    answer = {"choices": [{"message": {"content": "Sure"}, "finish_reason": "error"}]}
    assert ask(lambda _: answer, {"preset": "openai-chat", "model": "m"})[0].delivery is Delivery.ERROR
    assert ask(lambda _: {"reply": "Your payment failed", "status": "failed"})[0].delivery is Delivery.ANSWERED
