import json

import pytest

from domain.agents.conversation import ReportedCall
from tests.infrastructure.agents.talking import ask
from tests.support.stub_agent import Raw

FIND = {"name": "find", "arguments": {"id": 1}}
FOUND = ReportedCall("find", {"id": 1})


@pytest.mark.parametrize(
    ("reported", "calls", "has_gap"),
    [
        (None, None, False),
        ([], (), False),
        ([FIND | {"result": 2}], (ReportedCall("find", {"id": 1}, 2),), False),
        ([FIND | {"error": "No."}], (ReportedCall("find", {"id": 1}, "No.", failed=True),), False),
        ([{"type": "function", "function": {"name": "find", "arguments": '{"id": 1}'}}], (FOUND,), False),
        ([{"name": "find", "arguments": "{id"}], (ReportedCall("find", "{id"),), False),
        ([FIND, {"tool": "refund"}], (FOUND,), True),
        (3, (), True),
    ],
)
def test_calls_are_read_from_the_answer(reported, calls, has_gap):
    reply, _ = ask(lambda _: {"reply": "Done.", "tool_calls": reported})
    assert (reply.text, reply.calls, bool(reply.calls_gap)) == ("Done.", calls, has_gap)


def test_the_paths_can_be_set_and_only_passages_are_context():
    answer = {"reply": "Done.", "steps": [{"call": FIND}], "docs": ["a", {"page_content": "b"}, 7, {"state": 1}]}
    reply, _ = ask(lambda _: answer, {"toolCallsPath": "$.steps[*].call", "contextPath": "docs"})
    assert (reply.calls, reply.context) == ((FOUND,), ("a", "b"))


def test_a_stream_adds_up_its_calls_and_its_end_may_repeat_them():
    events = [{"tool_calls": [FIND]}, {"tool_calls": [FIND], "reply": "a"}, {"type": "done", "tool_calls": [FIND] * 2}]
    reply, _ = ask(lambda _: Raw(200, "".join(f"data: {json.dumps(each)}\n\n" for each in events)), {"stream": "sse"})
    assert reply.calls == (FOUND, FOUND)


def test_a_try_that_failed_may_have_made_calls():
    answers = iter([Raw(500, ""), {"reply": "Done.", "tool_calls": []}])
    reply, _ = ask(lambda _: next(answers), {"retries": 1})
    assert (reply.calls, reply.calls_gap) == ((), "the message was sent again after a try that failed")
