import asyncio

import pytest

from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.secrets import split_secrets
from domain.agents.conversation import Delivery
from domain.common.errors import Invalid
from infrastructure.agents.protocols import spec_of
from infrastructure.agents.websocket import SocketChannel
from tests.infrastructure.agents.talking import talk, target
from tests.support.stub_agent import Raw, StubAgent
from tests.support.stub_socket import Close, Pause, StubSocket

CHUNKS = {"responsePath": "delta", "done": {"path": "type", "equals": "end"}}
BEARER = {"type": "bearer", "token": "sk-live-c123"}


def socket(url, message=None, **fields):
    return target(url, message, protocol=Protocol.WEBSOCKET, **fields)


def answer(frames, message=None):
    with StubSocket(lambda _: frames) as agent:
        return talk(socket(agent.url, message))[0]


def test_each_conversation_has_one_signed_socket_and_its_opening_messages():
    message = {"openingMessages": [{"join": "{{session_id}}"}], "body": {"q": "{{input}}"}, "headers": {"X-A": "b"}}
    with StubSocket(lambda got: [{"typing": True}, "ping", {"reply": got.get("q", "Joined")}]) as agent:
        replies = talk(socket(agent.url, message, auth_config=BEARER), ['a"\n', "{{b}}"], ["c"])
    assert [reply.text for reply in replies] == ['a"\n', "{{b}}", "c"]
    assert [got["join"] for got in agent.messages if "join" in got] == ["session-0", "session-1"]
    assert [(h.headers["Authorization"], h.headers["X-A"]) for h in agent.handshakes] == [
        ("Bearer sk-live-c123", "b")
    ] * 2


@pytest.mark.parametrize(
    ("frames", "message"),
    [
        ([{"delta": "Ho"}, {"type": "typing"}, {"delta": "la"}, {"type": "end"}], CHUNKS),
        ([{"delta": "Ho"}, {"delta": "la", "type": "end"}], CHUNKS),
        ([{"delta": "Ho"}, {"delta": "la"}, {"delta": "Hola", "type": "end"}], CHUNKS),
        ([{"reply": "Ho", "done": False}, {"reply": "la", "done": True}], {"done": {"path": "done"}}),
        (["Ho", b"la", "[DONE]"], {"responseFormat": "text", "done": "[DONE]", "body": "{{input}}"}),
        (["Hola", Close(1000)], {"responseFormat": "text"}),
    ],
)
def test_a_reply_is_one_frame_or_chunks_up_to_the_marker(frames, message):
    assert answer(frames, message).text == "Hola"


def test_a_cancellation_that_comes_together_with_the_pong_is_not_lost(monkeypatch):
    catch_up = SocketChannel._catch_up

    async def canceled_at_the_pong(channel, socket):
        task, wait = asyncio.current_task(), channel._caught_up.wait

        async def wait_and_cancel():
            await wait()
            task.cancel()

        channel._caught_up.wait = wait_and_cancel
        await catch_up(channel, socket)

    monkeypatch.setattr(SocketChannel, "_catch_up", canceled_at_the_pong)
    with pytest.raises(asyncio.CancelledError):
        answer([{"reply": "Hola"}])


def test_usage_is_read_from_any_frame():
    usage = answer([{"delta": "a"}, {"type": "end", "usage": {"input_tokens": 3, "output_tokens": 4}}], CHUNKS).usage
    assert (usage.input_tokens, usage.output_tokens) == (3, 4)


@pytest.mark.parametrize(
    ("frames", "delivery", "cause"),
    [
        ([{"delta": "a"}, Close(1011, "overloaded")], Delivery.ERROR, "1011 overloaded"),
        ([{"delta": "a"}, {"error": "no credit"}], Delivery.ERROR, "no credit"),
        ([{"delta": "a"}, '{"delta": "b', {"type": "end"}], Delivery.MALFORMED, "cannot be read"),
        ([{"type": "end"}], Delivery.MALFORMED, "responsePath"),
        ([{"delta": "a" * 1_100_000}], Delivery.MALFORMED, "1 MB"),
        ([{"delta": "a" * 600_000}] * 2, Delivery.MALFORMED, "1 MB"),
    ],
)
def test_a_broken_reply_is_no_reply(frames, delivery, cause):
    reply = answer(frames, CHUNKS)
    assert (reply.delivery, reply.text) == (delivery, "")
    assert cause in reply.problem


def test_one_chunk_and_then_nothing_is_a_timeout_and_its_rest_answers_no_later_turn():
    with StubSocket(lambda _: [{"delta": "a"}, Pause(0.6), {"delta": "b", "type": "end"}]) as agent:
        replies = talk(socket(agent.url, CHUNKS | {"timeoutMs": 400}), ["1", "2"])
    assert [(reply.delivery, reply.text) for reply in replies] == [(Delivery.TIMEOUT, ""), (Delivery.ERROR, "")]


def test_a_greeting_or_an_afterthought_answers_no_turn():
    def handler(got):
        return [{"reply": got["message"]}, Pause(0.1), {"reply": "Anything else?"}]

    with StubSocket(handler, greeting=[Pause(0.1), {"reply": "Welcome"}]) as agent:
        assert [reply.text for reply in talk(socket(agent.url), ["1", "2"])] == ["1", "2"]


@pytest.mark.parametrize("status", [200, 307, 401])
def test_a_handshake_that_is_refused_or_redirected_goes_no_further(status):
    with StubAgent() as other, StubAgent(lambda _: Raw(status, "sk-live-c123", {"Location": other.url})) as agent:
        reply = talk(socket(agent.url, auth_config=BEARER))[0]
    assert (reply.delivery, reply.status_code, other.requests) == (Delivery.ERROR, status, [])
    assert "sk-live" not in reply.problem


def test_the_guard_covers_sockets():
    with StubSocket() as agent:
        reply = talk(socket(agent.url, allow_private=False))[0]
    assert "loopback" in reply.problem
    assert not agent.handshakes


def test_the_requests_around_a_conversation_work_as_for_http():
    with StubAgent(lambda _: Raw(200, {"id": "t1"}, {"Set-Cookie": "s=1"})) as side, StubSocket() as agent:
        before, after = {"url": side.url, "extract": {"thread": "id"}}, {"url": side.url + "/{{thread}}"}
        talk(socket(agent.url + "/{{thread}}", pre_chat_config=before, post_chat_config=after))
    assert [(h.path_qs, h.headers["Cookie"]) for h in agent.handshakes] == [("/t1", "s=1")]
    assert side.requests[1].path == "/t1"


def test_an_opening_message_keeps_its_secret():
    config = ConnectionConfig("wss://agent.example", message_config={"openingMessages": [{"token": "abc"}]})
    assert list(split_secrets(config, spec_of(Protocol.WEBSOCKET))[1].values()) == ["abc"]


@pytest.mark.parametrize(
    "message", [{"done": 1}, {"done": {}}, {"body": '{"q": "{{input}}"}'}, {"openingMessages": "hi"}, {"retries": 1}]
)
def test_a_wrong_setting_is_refused(message):
    with pytest.raises(Invalid, match=f"messageConfig.{next(iter(message))}"):
        socket("wss://agent.example", message)
