"""A model that calls tools, for `stub(chat_model(...))`. Requests and answers must fit the `openai` SDK's types."""

import json
import re
from collections.abc import Iterator
from functools import cache

from tests.support.stub_agent import Raw

PRESET = {"preset": "openai-chat", "model": "small"}
USAGE = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}


def calls(*asked, text=None):
    """An answer that calls tools. Each is a name with its arguments, which are sent as they are if they are text."""
    functions = [
        {"name": name, "arguments": each if isinstance(each, str) else json.dumps(each)} for name, each in asked
    ]
    return {"content": text, "functions": functions}


def chat_model(*answers):
    """It gives these answers in order, and then repeats the last. Each is text, `calls(...)`, a Raw, or a function of
    the request's messages that gives one of those."""

    def handle(request):
        messages = checked_request(request.json)["messages"]
        step = sum(message["role"] == "assistant" for message in messages)
        answer = answers[min(step, len(answers) - 1)]
        answer = answer(messages) if callable(answer) else answer
        if isinstance(answer, Raw):
            return answer
        answer = calls(text=answer) if isinstance(answer, str) else answer
        asked = [
            {"id": f"call_{step}_{index}", "type": "function", "function": function}
            for index, function in enumerate(answer["functions"])
        ]
        return (_streamed if request.json.get("stream") else _whole)(answer["content"], asked)

    return handle


def checked_request(body):
    """Raises if OpenAI would refuse it: for a field that it does not know, or a call that has no answer."""
    assert _plain(_request_type(bool(body.get("stream"))).validate_python(body)) == body
    waiting = []
    for message in body["messages"]:
        if message["role"] == "tool":
            waiting.remove(message["tool_call_id"])
        else:
            assert not waiting
            waiting = [call["id"] for call in message.get("tool_calls", ())]
    assert not waiting
    assert len(body.get("tools", ())) <= 128
    for function in (tool["function"] for tool in body.get("tools", ())):
        assert re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", function["name"])
        assert function["parameters"]["type"] == "object"
    return body


def events(*chunks):
    return Raw(200, [f"data: {json.dumps(chunk)}\n\n" for chunk in chunks] + ["data: [DONE]\n\n"])


@cache
def _request_type(streamed):
    from openai.types.chat import completion_create_params as params
    from pydantic import TypeAdapter

    return TypeAdapter(
        params.CompletionCreateParamsStreaming if streamed else params.CompletionCreateParamsNonStreaming
    )


def _plain(value):
    """Pydantic checks the items of an iterable only as they are taken, and drops the fields that it does not know."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, list | Iterator) else value


def _whole(text, asked):
    from openai.types.chat import ChatCompletion

    message = {"role": "assistant", "content": text} | ({"tool_calls": asked} if asked else {})
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if asked else "stop"}
    about = {"id": "c", "created": 0, "model": "small", "object": "chat.completion"}
    return ChatCompletion.model_validate(about | {"choices": [choice], "usage": USAGE}).model_dump(mode="json")


def _streamed(text, asked):
    """The calls are all opened first, and then the halves of their arguments come in turns."""
    from openai.types.chat import ChatCompletionChunk

    deltas = [{"role": "assistant"}, *({"content": piece} for piece in (text and (text[:2], text[2:])) or ())]
    for index, call in enumerate(asked):
        deltas.append({"tool_calls": [call | {"index": index, "function": call["function"] | {"arguments": ""}}]})
    for half in (slice(None, 5), slice(5, None)):
        for index, call in enumerate(asked):
            deltas.append(
                {"tool_calls": [{"index": index, "function": {"arguments": call["function"]["arguments"][half]}}]}
            )
    ending = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if asked else "stop"}
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    chunks += {"choices": [ending]}, {"choices": [], "usage": USAGE}
    about = {"id": "c", "created": 0, "model": "small", "object": "chat.completion.chunk"}
    return events(*(ChatCompletionChunk.model_validate(about | each).model_dump(mode="json") for each in chunks))
