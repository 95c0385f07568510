import itertools
from decimal import Decimal

import pytest

from domain.agents.conversation import Delivery, Usage
from infrastructure.agents.sse import EventReader
from tests.infrastructure.agents.talking import ask, talk, target
from tests.support.stub_agent import HangUp, Raw, StubAgent

SSE = {"stream": "sse"}
PRICES = {"inputEurPerMillionTokens": 0.1, "outputEurPerMillionTokens": "2"}


@pytest.mark.parametrize(
    ("answer", "message", "text"),
    [
        ("", {}, ""),
        ("\ud800", {}, "\ufffd"),
        ({"reply": {"a": 1}}, {}, '{"a": 1}'),
        ({"choices": [{"text": "a"}]}, {"responsePath": "choices[0].text"}, "a"),
        ([{"text": "a"}, {"text": "b"}], {"responsePath": "$[*].text"}, "a\nb"),
        (Raw(200, b"a\xf1o", {"Content-Type": "text/plain; charset=latin-1"}), {"responseFormat": "text"}, "año"),
        (Raw(200, 'data:{"reply":"a"}\n\n: hi\n\ndata: {"reply":\r\ndata: "b"}\r\n\r\ndata: {"x":1}'), SSE, "ab"),
        (Raw(200, 'data: {"reply":"a"}\n\nevent: done\ndata: {"reply":"a"}\n\n'), SSE, "a"),
        (Raw(200, "data: a\n\nevent: ping\ndata: x\n\ndata:  b\n\n"), SSE | {"responseFormat": "text"}, "a b"),
        (Raw(200, itertools.chain(['data: {"reply":"a"}\n\n'], itertools.repeat("data: [DONE]\n\n"))), SSE, "a"),
    ],
    ids=range(10),
)
def test_the_reply_is_read_from_the_answer(answer, message, text):
    reply, _ = ask(lambda _: answer, message)
    assert (reply.delivery, reply.text, reply.status_code) == (Delivery.ANSWERED, text, 200)


def test_events_are_the_same_wherever_the_network_cuts_them():
    stream = "\ufeffevent: a\r\ndata: ñ\r\ndata:2\r\n\r\ndata: 3\r\r".encode()
    for cut in range(1, len(stream)):
        reader = EventReader("")
        events = [event for chunk in (stream[:cut], stream[cut:], b"") for event in reader.feed(chunk)]
        assert events == [("a", "ñ\n2"), ("message", "3")]


def broken_stream():
    yield 'data: {"reply": "a"}\n\n'
    raise HangUp


@pytest.mark.parametrize(
    ("answer", "message", "delivery", "problem"),
    [
        (Raw(500, {"reply": "fine"}), {}, "error", 'HTTP 500: {"reply": "fine"}'),
        (Raw(500, "x" * 2_000_000), {}, "error", "HTTP 500"),
        (Raw(204), {}, "malformed", "not valid JSON"),
        (Raw(200, "<html>"), {}, "malformed", "responseFormat"),
        (Raw(200, "[" * 5000), {}, "malformed", "64 levels"),
        ({"text": "a"}, {}, "malformed", "responsePath 'reply'"),
        ({"reply": None}, {}, "malformed", "responsePath 'reply'"),
        (Raw(200, "not gzip", {"Content-Encoding": "gzip"}), {}, "error", "The agent"),
        (Raw(200, itertools.repeat("x" * 65536)), SSE, "malformed", "1 MB"),
        (Raw(200, itertools.repeat(f'data: {{"reply": "{"x" * 9000}"}}\n\n')), SSE, "malformed", "1 MB"),
        ("a", SSE, "malformed", "no server-sent event"),
        (Raw(200, 'data: {"reply": "a"}\n\ndata: {"reply": "b'), SSE, "malformed", "not valid JSON"),
        (Raw(200, 'data: {"reply": "a"}\n\ndata: {"error": "busy"}\n\n'), SSE, "error", "busy"),
        (Raw(200, broken_stream()), SSE, "error", "broke off"),
    ],
    ids=range(14),
)
def test_an_answer_without_a_whole_reply_says_why(answer, message, delivery, problem):
    reply, requests = ask(lambda _: answer, message)
    assert (reply.delivery, reply.text, len(requests)) == (delivery, "", 1)
    assert problem in reply.problem


def test_an_agent_that_hangs_is_called_once():
    with StubAgent(lambda _: agent.closing.wait()) as agent:
        [reply] = talk(target(agent.url, {"timeoutMs": 400, "retries": 3}))
    assert (reply.delivery, len(agent.requests)) == (Delivery.TIMEOUT, 1)


@pytest.mark.parametrize("method", ["POST", "GET", "PUT"])
def test_a_dropped_request_is_not_resent(method):
    def handler(request):
        if len(agent.requests) == 2:
            raise HangUp
        return "ok"

    with StubAgent(handler) as agent:
        replies = talk(target(agent.url, {"method": method}), ["a", "b"])
    assert ([reply.delivery for reply in replies], len(agent.requests)) == (["answered", "error"], 2)


def test_retries_wait_as_long_as_the_agent_asks():
    answers = iter([Raw(429, "", {"Retry-After": "1"}), Raw(503), "ok"])
    reply, _ = ask(lambda _: next(answers), {"retries": 2})
    assert (reply.text, reply.retry_count) == ("ok", 2)
    assert reply.latency_ms >= 1000


@pytest.mark.parametrize(
    ("answer", "calls"),
    [
        (Raw(503), 2),
        (Raw(400), 1),
        (Raw(429, "", {"Retry-After": "3600"}), 1),
        (Raw(429, "", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), 1),
    ],
)
def test_retries_end_when_spent_or_pointless(answer, calls):
    reply, requests = ask(lambda _: answer, {"retries": 1})
    assert (reply.delivery, reply.status_code, len(requests)) == (Delivery.ERROR, answer.status, calls)


@pytest.mark.parametrize(
    ("extra", "message", "usage"),
    [
        ({}, PRICES, None),
        ({"usage": {"prompt_tokens": 3, "completion_tokens": 1}}, PRICES, Usage(3, 1, None, Decimal("0.0000023"))),
        ({"usage": {"input_tokens": 3}, "cost_eur": 0.1}, PRICES, Usage(3, None, Decimal("0.1"))),
        ({"n": 5, "eur": "0.25"}, {"outputTokensPath": "n", "costEurPath": "eur"}, Usage(None, 5, Decimal("0.25"))),
        ({"usage": {"input_tokens": -1, "output_tokens": True}, "cost_eur": 1e30}, PRICES, None),
        ({"usage": {"input_tokens": 1.5, "output_tokens": 10**20}, "cost_eur": "NaN"}, PRICES, None),
    ],
)
def test_usage_is_read_when_it_is_plausible(extra, message, usage):
    assert ask(lambda _: {"reply": "a"} | extra, message)[0].usage == usage


def test_usage_is_gathered_across_a_stream():
    stream = 'data: {"usage": {"input_tokens": 3}}\n\ndata: {"reply": "a", "usage": {"output_tokens": 1}}\n\n'
    assert ask(lambda _: Raw(200, stream), SSE)[0].usage == Usage(3, 1)
