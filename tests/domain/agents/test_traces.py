"""From spans to calls, and when a trace is not enough to say that a call was not made."""

import json

import pytest

from domain.agents.conversation import CallSource, Delivery, Reply, ReportedCall
from domain.agents.traces.spans import read_span
from domain.agents.traces.trace import MAX_SPANS, Trace

AGENT = {"gen_ai.operation.name": "invoke_agent"}


def span(id, attributes, parent="root", name="work", cut=False):
    return read_span(str(id), str(parent), id, name, attributes, failed=False, cut=cut)


def tool(name, arguments=None):
    return {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name, "gen_ai.tool.call.arguments": arguments}


def trace_of(*spans, root=AGENT):
    trace = Trace("a" * 32)
    trace.add([*spans, read_span("root", trace.traceparent.split("-")[2], 0, "turn", root, False, False)])
    return trace


def asking_for(name):
    parts = [{"type": "tool_call", "name": name}]
    return {"gen_ai.operation.name": "chat", "gen_ai.output.messages": json.dumps([{"parts": parts}])}


@pytest.mark.parametrize(
    ("name", "attributes", "arguments", "result"),
    [
        ("x", tool("find", '{"id": 1}') | {"gen_ai.tool.call.result": "[2]"}, {"id": 1}, [2]),
        ("x", tool("find", '{"id": "cut sh'), '{"id": "cut sh', None),
        ("execute_tool find", {"gen_ai.operation.name": "execute_tool"}, None, None),
        ("find", {"openinference.span.kind": "TOOL", "input.value": "{}", "output.value": "ok"}, {}, "ok"),
        ("x", {"openinference.span.kind": "TOOL", "tool.name": "find", "input.value": "__REDACTED__"}, None, None),
        ("running tool", {"gen_ai.tool.name": "find", "tool_arguments": "{}", "tool_response": "ok"}, {}, "ok"),
        (
            "ai.toolCall",
            {"ai.operationId": "ai.toolCall", "ai.toolCall.name": "find", "ai.toolCall.args": "{}"},
            {},
            None,
        ),
    ],
)
def test_each_convention_gives_a_call(name, attributes, arguments, result):
    trace = trace_of(span(1, attributes, name=name))

    assert (trace.calls, trace.gap) == ((ReportedCall("find", arguments, result, source=CallSource.TRACE),), None)


def test_passages_come_in_their_order_and_once():
    flat = {f"retrieval.documents.{number}.document.content": f"p{number}" for number in (10, 2)}
    listed = {"gen_ai.retrieval.documents": [{"id": "only an id"}, {"content": "p2"}, {"content": "q"}]}

    assert trace_of(span(2, listed), span(1, flat)).context == ("p2", "p10", "q")


def test_a_call_that_is_traced_twice_counts_once_and_a_repeated_one_twice():
    trace = trace_of(
        span(2, tool("pay", "1"), parent=1),
        span(1, tool("pay")),
        span(3, tool("pay", "1")),
        span(4, tool("pay", "2"), 3),
    )

    assert [call.arguments for call in trace.calls] == [1, 1, 2]


@pytest.mark.parametrize(
    ("trace", "why"),
    [
        (Trace("a" * 32), "no span of its trace arrived"),
        (trace_of(span(1, tool("find"), parent="lost")), "some spans"),
        (trace_of(root={"http.route": "/chat"}), "conventions"),
        (trace_of(span(1, {"gen_ai.operation.name": "execute_tool"})), "does not name"),
        (trace_of(span(1, {}, cut=True)), "lost attributes"),
        (trace_of(span(1, asking_for("pay")), span(2, tool("find"))), "asked for a tool"),
        (trace_of(span(1, {"gen_ai.response.finish_reasons": ["tool_calls"]})), "asked for a tool"),
        (trace_of(span(1, {"llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "pay"})), "asked"),
        (trace_of(*(span(number, {}) for number in range(MAX_SPANS))), "size limit"),
    ],
)
def test_a_trace_that_may_hide_a_call_says_why(trace, why):
    assert why in trace.gap


def test_a_structured_answer_needs_no_tool_span():
    assert trace_of(span(1, asking_for("final_result")), span(2, asking_for("pay")), span(3, tool("pay"))).gap is None


@pytest.mark.parametrize(
    ("told", "calls", "is_whole"),
    [("a", "ab", True), ("ab", "ab", True), ("acb", "acb", True), ("c", "abc", False)],
)
def test_the_answer_and_the_trace_are_joined(told, calls, is_whole):
    reply = Reply(Delivery.ANSWERED, 1, calls=tuple(ReportedCall(name, {}) for name in told))

    joined = trace_of(span(1, tool("a", "{}")), span(2, tool("b", "{}"))).added_to(reply)

    assert ("".join(call.name for call in joined.calls), joined.calls_gap is None) == (calls, is_whole)


def test_a_hand_off_that_has_no_span_of_its_own_is_a_call():
    asked = [span(id, asking_for("transfer_to_billing")) for id in (1, 2)]

    for spans in (asked, [*asked, span(3, tool("transfer_to_billing"))]):
        assert [call.name for call in trace_of(*spans).calls] == ["transfer_to_billing"]
