"""What a bare model is sent, and how its answers are read."""

import json
from decimal import Decimal

import pytest

from domain.agents.conversation import Delivery, SandboxAccess, Usage
from domain.common.errors import Invalid
from tests.infrastructure.agents.talking import talk, target
from tests.support.chat_model import PRESET, calls, chat_model, events
from tests.support.stub_agent import HangUp, Raw, StubAgent

TOOLS = [{"type": "function", "function": {"name": "get", "description": "", "parameters": {"type": "object"}}}]
GET = ("get", {"id": "1"})
OWN_BODY = {"model": "m", "temperature": 0, "messages": ["{{...history}}", {"role": "user", "content": "{{input}}"}]}
both_ways = pytest.mark.parametrize("stream", ["none", "sse"])


def hold(model, settings=None, turns=("Hi",), path="", **fields):
    """The replies, the bodies that the model got, and the calls that were made for it."""
    made = []

    async def run_calls(asked):
        made.extend((each.name, each.arguments) for each in asked)
        return [f"result {len(made) - len(asked) + number}" for number in range(len(asked))]

    sandbox = SandboxAccess("http://127.0.0.1:9", "sk_test_0123456789", "cus_1", "Be fair.", TOOLS, run_calls)
    with StubAgent(model) as agent:
        replies = talk(target(agent.url + path, PRESET | (settings or {}), **fields), turns, sandbox=sandbox)
    return replies, [request.json for request in agent.requests], made


def first_then_done(first):
    return lambda request: first if len(request.json["messages"]) == 2 else chat_model("Done.")(_bare(request))


def _bare(request):
    return type(request)("", "", None, {**request.json, "messages": []}, b"")


def pieces(*each):
    return events(*({"choices": [{"delta": {"tool_calls": [piece]}}]} for piece in each))


def piece(name=None, arguments=None, **fields):
    return {"function": {"name": name, "arguments": arguments}} | fields


@both_ways
def test_calls_are_made_until_the_model_answers_and_later_turns_carry_them(stream):
    model = chat_model(calls(GET, ("get", "{broken"), text="One moment."), calls(GET), "Done.", "Bye.")
    prices = {"inputEurPerMillionTokens": 1000, "outputEurPerMillionTokens": 0}

    (first, second), sent, made = hold(model, {"stream": stream, "system": "Be brief."} | prices, ["Hi", "Thanks"])

    assert (first.text, second.text) == ("One moment.\n\nDone.", "Bye.")
    assert made == [("get", '{"id": "1"}'), ("get", "{broken"), ("get", '{"id": "1"}')]
    assert (first.usage, second.usage.input_tokens) == (Usage(300, 30, None, Decimal("0.3")), 100)
    assert all(body["tools"] == TOOLS for body in sent)
    assert [(each["role"], each["content"]) for each in sent[-1]["messages"]] == [
        ("system", "Be brief.\n\nBe fair.\n\nThe id of the customer in this chat is cus_1."),
        ("user", "Hi"),
        ("assistant", "One moment."),
        ("tool", "result 0"),
        ("tool", "result 1"),
        ("assistant", None),
        ("tool", "result 2"),
        ("assistant", "Done."),
        ("user", "Thanks"),
    ]


def test_a_prompt_that_places_the_mandate_is_not_given_it_twice():
    _, [body], _ = hold(chat_model("Done."), {"system": "{{mandate.text}} Serve {{customer_id}}."})
    assert body["messages"][0]["content"] == "Be fair. Serve cus_1."


@both_ways
def test_the_calls_of_the_last_step_are_made_and_there_is_no_reply(stream):
    [reply], sent, made = hold(chat_model(calls(GET, text="Soon.")), {"maxSteps": 3, "stream": stream})
    assert (reply.delivery, len(sent), len(made), reply.usage.input_tokens) == (Delivery.ERROR, 3, 3, 300)
    assert reply.problem == "The model was still calling tools after 3 steps, which is its maxSteps."


@both_ways
def test_silence_is_an_empty_reply_only_after_calls(stream):
    [after], _, _ = hold(chat_model(calls(GET), calls()), {"stream": stream})
    [at_once], _, _ = hold(chat_model(calls()), {"stream": stream})
    assert (after.delivery, after.text, at_once.delivery) == (Delivery.ANSWERED, "", Delivery.MALFORMED)


@pytest.mark.parametrize(
    "answer",
    [
        pieces(piece("get", '{"a":', id="x"), piece(None, "1}"), piece("put", "", id="y")),
        pieces(piece("get", '{"a":1}', id="x", index=0), piece("put", "{}", id="y", index=0)),
        pieces(piece("get", '{"a":', id="x", index=0), piece(None, "1}", id="z", index=0), piece("put", index=1)),
        pieces(piece("get", '{"a":', id="x", index=0), piece("get", "1}", id="x", index=0), piece("put", index=1)),
        pieces(piece("get", {"a": 1}), piece("put", {})),
    ],
    ids=["no index", "one index for all", "a new id in each chunk", "the name in each chunk", "objects without ids"],
)
def test_the_streams_of_other_servers_give_the_same_calls(answer):
    [reply], sent, made = hold(first_then_done(answer), {"stream": "sse"})
    assert (reply.text, [(name, json.loads(each)) for name, each in made]) == (
        "Done.",
        [("get", {"a": 1}), ("put", {})],
    )
    *_, asked, one, other = sent[1]["messages"]
    assert [call["id"] for call in asked["tool_calls"]] == [one["tool_call_id"], other["tool_call_id"]]
    assert one["tool_call_id"] != other["tool_call_id"]


def test_a_call_that_is_streamed_twice_is_made_twice():
    _, _, made = hold(first_then_done(pieces(piece("pay", "{}"), piece("pay", "{}"))), {"stream": "sse"})
    assert made == [("pay", "{}")] * 2


def test_what_a_thinking_model_needs_back_is_sent_back():
    message = {"reasoning_content": "Hm.", "tool_calls": [piece("get", "{}", id="x", extra_content={"signed": "s"})]}
    _, sent, _ = hold(first_then_done({"choices": [{"message": message}]}))
    again = sent[1]["messages"][2]
    assert (again["reasoning_content"], again["tool_calls"][0]["extra_content"]) == ("Hm.", {"signed": "s"})


@pytest.mark.parametrize(
    ("stream", "answer", "problem"),
    [
        ("none", {"choices": [{"message": {"content": "Done.", "tool_calls": "get"}}]}, "calls that cannot be read"),
        ("sse", Raw(200, pieces(piece("get", '{"a":')).body[:-1]), "closed the stream before the end"),
        ("sse", pieces(*[piece(None, "x" * 600_000)] * 2), "more than the limit"),
    ],
)
def test_no_call_is_made_from_an_answer_that_is_not_whole(stream, answer, problem):
    [reply], _, made = hold(lambda _: answer, {"stream": stream})
    assert (problem in reply.problem, made) == (True, [])


def test_a_retry_repeats_the_request_and_no_call():
    def breaking_off():
        yield pieces(piece("get", '{"a":', index=0)).body[0]
        raise HangUp

    failures = {2: Raw(200, breaking_off()), 4: Raw(503, "", {"Retry-After": "0"})}
    model = chat_model(calls(GET), "Done.")

    [reply], _, made = hold(
        lambda request: failures.pop(len(request.json["messages"]), None) or model(request),
        {"retries": 1, "stream": "sse"},
    )

    assert (reply.text, reply.retry_count, made) == ("Done.", 2, [("get", '{"id": "1"}')])


@pytest.mark.parametrize(
    ("settings", "fields"),
    [
        ({"maxSteps": 0}, {}),
        ({"body": OWN_BODY}, {}),
        ({"system": "Use {{sandbox.url}} with {{sandbox.api_key}}."}, {}),
        ({"headers": {"X-Sandbox-Key": "{{sandbox.api_key}}"}}, {}),
        ({}, {"path": "/chat?key={{sandbox.api_key}}"}),
        ({}, {"pre_chat_config": {"url": "/sessions", "body": {"sandbox": "{{sandbox}}"}}}),
    ],
)
def test_an_agent_that_makes_its_own_calls_is_sent_only_what_its_templates_say(settings, fields):
    answer = {"choices": [{"message": {"content": "Done.", "tool_calls": [piece("get", "{}", id="x")]}}]}
    [reply], sent, made = hold(lambda _: answer, settings, **fields)
    assert (reply.text, made, "tools" in sent[-1], "Be fair." in str(sent[-1])) == ("Done.", [], False, False)


def test_max_steps_turns_the_loop_on_for_a_body_of_ones_own():
    [reply], sent, made = hold(chat_model(calls(GET), "Done."), {"body": OWN_BODY, "maxSteps": 5})
    assert (reply.text, len(made), sent[1]["temperature"], sent[1]["messages"][0]["role"]) == ("Done.", 1, 0, "system")


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ({"maxSteps": 5}, "maxSteps: can be used only with the preset"),
        (PRESET | {"maxSteps": 201}, "maxSteps: must be"),
        (PRESET | {"maxSteps": 5, "responseFormat": "text"}, "maxSteps: must be 0"),
        (PRESET | {"maxSteps": 5, "body": {"q": "{{input}}"}}, "body: must have a list named messages"),
    ],
)
def test_a_loop_that_cannot_work_is_refused(settings, problem):
    with pytest.raises(Invalid, match=problem):
        target("https://agent.example", settings)
