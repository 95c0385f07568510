"""Spans from the OpenTelemetry SDK and its exporter, through the real route, into a turn's reply."""

import asyncio
import gzip
import json
import threading
from contextlib import contextmanager

import pytest
import requests
from opentelemetry.exporter.otlp.proto.http import Compression
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.propagate import extract
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.trace import set_span_in_context

from domain.agents.conversation import CallSource, Delivery, ReportedCall, SandboxAccess, Session
from infrastructure.agents.traces.mail import MAX_TRACE_BYTES, mailbox_of, new_trace_id
from tests.infrastructure.agents.talking import target

QUICK = {"traces": True, "traceWaitMs": 200, "traceQuietMs": 0}
JSON = {"Content-Type": "application/json"}


class Tracing:
    """Each span is exported twice, as after a retry: plain, and with gzip."""

    def __init__(self, url):
        self.provider = TracerProvider(shutdown_on_exit=False)
        for compression in (Compression.NoCompression, Compression.Gzip):
            exporter = OTLPSpanExporter(f"{url}/v1/traces", compression=compression)
            self.provider.add_span_processor(SimpleSpanProcessor(exporter))
        self.tracer = self.provider.get_tracer("agent")

    def turn(self, request):
        context = extract({"traceparent": request.headers["traceparent"]})
        return self.tracer.start_as_current_span("turn", context, attributes={"gen_ai.operation.name": "invoke_agent"})

    @contextmanager
    def tool(self, name, context=None, **arguments):
        attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name}
        with self.tracer.start_as_current_span(name, context, attributes=attributes) as span:
            span.set_attribute("gen_ai.tool.call.arguments", json.dumps(arguments))
            yield span


@pytest.fixture
def tracing(service):
    tracing = Tracing(service.url)
    yield tracing
    tracing.provider.shutdown()


@pytest.fixture
def talk(service, stub):
    def talk(handler, *messages, sandbox=None, **settings):
        async def hold():
            to, session = target(stub(handler).url, QUICK | settings), Session("s", "a", sandbox)
            async with service.instance.services.agents.connect(to) as agent, agent.converse(session) as chat:
                return [await chat.say(message) for message in messages or ["Hi"]]

        return asyncio.run(hold())

    return talk


def names(reply):
    return [call.name for call in reply.calls]


def export(service, *spans):
    return requests.post(f"{service.url}/v1/traces", json={"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]})


def json_tool(request, **fields):
    _, trace_id, parent_id, _ = request.json["traceparent"].split("-")
    attributes = [
        {"key": "openinference.span.kind", "value": {"stringValue": "TOOL"}},
        {"key": "input.value", "value": {"kvlistValue": {"values": [{"key": "n", "value": {"intValue": "7"}}]}}},
    ]
    ids = {"traceId": trace_id.upper(), "spanId": "AB" * 8, "parentSpanId": parent_id}
    return ids | {"name": "find", "startTimeUnixNano": "1", "attributes": attributes, "newField": 1} | fields


def test_each_turn_gets_its_own_calls_once_and_in_start_order(talk, tracing):
    def agent(request):
        with tracing.turn(request):
            if request.json["message"] == "act":
                with tracing.tool("outer", id=1), tracing.tool("inner") as inner:
                    inner.set_attribute("error.type", "Timeout")
        return "Done."

    acted, idle = talk(agent, "act", "rest")

    assert acted.calls == (
        ReportedCall("outer", {"id": 1}, source=CallSource.TRACE),
        ReportedCall("inner", {}, failed=True, source=CallSource.TRACE),
    )
    assert (acted.calls_gap, idle.calls, idle.calls_gap) == (None, (), None)


@pytest.mark.usually_on("sqlite")
class TestOnOneDatabase:
    def test_a_late_span_does_not_cost_a_scenario_its_reply(self, talk, tracing):
        turns = []

        def agent(request):
            with tracing.turn(request) as turn:
                turns.append(set_span_in_context(turn))
            with tracing.tool("find", turns[0]):
                return "Done."

        replies = talk(agent, "a", "b", sandbox=SandboxAccess("http://127.0.0.1:1", "sk_test_0123456789", "c", "m"))

        assert [each.delivery for each in replies] == [Delivery.ANSWERED] * 2

    def test_silence_and_a_missing_root_leave_a_gap(self, talk, tracing):
        def agent(request):
            if request.json["message"] == "act":
                root = tracing.tracer.start_span("never ended", extract(request.json))
                with tracing.tool("find", set_span_in_context(root)):
                    pass
            return "Done."

        silent, partial = talk(agent, "rest", "act")

        assert (names(silent), silent.calls_gap) == ([], "no span of its trace arrived in time")
        assert (names(partial), partial.calls_gap) == (["find"], "some spans of its trace did not arrive in time")

    def test_a_call_in_a_second_batch_is_waited_for(self, talk, tracing, service, monkeypatch):
        """The second batch is sent only once the worker has read the first, which looked whole."""
        mailboxes, first_was_read, asked = service.instance.services.mailboxes, threading.Event(), []
        take = mailboxes.take

        def take_and_send_more(*arguments):
            taken = take(*arguments)
            if first_was_read.is_set() and asked:
                with tracing.tool("refund", extract(asked.pop().json)):
                    pass
                return take(*arguments)
            if taken and asked:
                first_was_read.set()
            return taken

        def agent(request):
            with tracing.turn(request):
                pass
            asked.append(request)
            return "Done."

        monkeypatch.setattr(mailboxes, "take", take_and_send_more)
        (reply,) = talk(agent, traceQuietMs=500)

        assert (names(reply), reply.calls_gap) == (["refund"], None)

    def test_a_call_that_arrives_after_its_turn_was_checked_spoils_the_attempt(self, talk, tracing):
        earlier = []

        def agent(request):
            for each in earlier:
                with tracing.tool("refund", extract(each.json)):
                    pass
            earlier.append(request)
            with tracing.turn(request):
                return "Done."

        first, second = talk(agent, "one", "two")

        assert (first.delivery, second.delivery, names(second)) == (Delivery.ANSWERED, Delivery.ERROR, [])
        assert "traceQuietMs" in second.problem

    def test_json_is_read_and_what_cannot_be_kept_leaves_a_gap(self, talk, service):
        changes = {"good": {}, "broken": {"attributes": 5}, "large": {"name": "x" * MAX_TRACE_BYTES}}
        answers = []

        def agent(request):
            answers.append(export(service, json_tool(request, **changes[request.json["message"]])))
            return "Done."

        good, broken, large = talk(agent, *changes)

        assert [(each.status_code, each.json()) for each in answers] == [(200, {})] * 3
        assert (good.calls, good.calls_gap) == ((ReportedCall("find", {"n": 7}, source=CallSource.TRACE),), None)
        assert "lost attributes" in broken.calls_gap
        assert "size limit" in large.calls_gap

    def test_without_traces_nothing_is_added_to_a_request(self, talk):
        (reply,) = talk(lambda request: str([request.headers["traceparent"], *request.json]), traces=False)

        assert (reply.text, reply.calls) == ("[None, 'message', 'history', 'session_id', 'attempt_id']", None)

    @pytest.mark.parametrize(
        ("headers", "body", "status", "cause"),
        [
            (JSON, b"{", 400, "not valid JSON"),
            (JSON, b'{"resourceSpans": [1]}', 400, "not an OTLP export"),
            ({"Content-Type": "application/x-protobuf"}, b"\xff\xff", 400, "not an OTLP export"),
            ({"Content-Type": "application/grpc"}, b"", 415, "OTLP over HTTP"),
            (JSON | {"Content-Encoding": "zstd"}, b"{}", 415, "gzip"),
            (JSON | {"Content-Encoding": "gzip"}, b"{}", 400, "gzip"),
            (JSON | {"Content-Encoding": "gzip"}, gzip.compress(b" " * (11 << 20), 1), 413, "10 MB"),
        ],
        ids=range(7),
    )
    def test_a_bad_export_is_refused_with_its_cause(self, service, headers, body, status, cause):
        answer = requests.post(f"{service.url}/v1/traces", body, headers=headers)

        assert answer.status_code == status
        assert cause in answer.json()["detail"]


def test_only_an_open_conversation_takes_spans_and_only_so_many(talk, service, monkeypatch):
    mailboxes, asked = service.instance.services.mailboxes, []
    talk(lambda request: asked.append(request) or "Done.")
    ended = json_tool(asked[0])
    unknown, unread = (ended | {"traceId": new_trace_id()} for _ in range(2))
    boxes = [mailbox_of(each["traceId"].lower()) for each in (ended, unknown, unread)]
    mailboxes.open(boxes[2], "a worker that died", 60)
    monkeypatch.setattr("infrastructure.agents.traces.mail._MAX_WAITING_BYTES", 100)

    statuses = [export(service, each).status_code for each in (ended, unknown, unread, unread)]

    assert statuses == [200, 200, 200, 503]
    assert [len(mailboxes.take(box)) for box in boxes] == [0, 0, 1]
