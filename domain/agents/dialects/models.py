"""How the answers of model APIs are read. Only what a rule names is taken, so reasoning never is."""

import re

from domain.agents.dialects.rules import (
    ANY,
    Begin,
    Call,
    Context,
    Each,
    End,
    Fail,
    MoreArguments,
    Paragraph,
    Result,
    Rule,
    Text,
    Tokens,
    Unless,
    WaitForTools,
    When,
)

TOKEN_LIMIT = Fail("reached its token limit before the end of its reply")
FILTERED = Fail("was stopped by a content filter before the end of its reply")
STOPPED_EARLY = Fail("stopped before the end of its turn")

OPENAI_CHAT: tuple[Rule, ...] = (
    Each(
        "choices.0",
        When({"delta.role": ANY, "delta.content": (None, "")}, Begin()),
        Each(
            "delta|message",
            Text("content"),
            Each("content", When({"type": "text"}, Text("text"))),
            When({"refusal": ANY}, Text("refusal")),
            When({"tool_calls|function_call": ANY}, Begin()),
        ),
        When({"finish_reason": ("length", "model_length")}, TOKEN_LIMIT),
        When({"finish_reason": "content_filter"}, FILTERED),
        When({"finish_reason": ("tool_calls", "function_call")}, WaitForTools()),
        Unless({"finish_reason": (None, "", "null")}, End()),
    ),
)

_RESPONSE_CALL = (
    When(
        {"type": re.compile(r"\w+_call")},
        Call("name|type", "arguments|input|action|operation", id="call_id|id"),
        When({"output|error": ANY}, Result("output|error", error="error")),
        When({"type": "file_search_call"}, Each("results", Context("text"))),
    ),
    When({"type": re.compile(r"\w+_call_output")}, Result("output", id="call_id")),
    When({"type": ("function_call", "custom_tool_call")}, WaitForTools()),
)
_RESPONSE = (
    When({"incomplete_details.reason": "max_output_tokens"}, TOKEN_LIMIT),
    When({"incomplete_details.reason": "content_filter"}, FILTERED),
    Unless({"status": (None, "completed")}, Fail("sent a response that is not completed")),
    Each("output", When({"type": "message"}, Paragraph(), Each("content", Text("text|refusal"))), *_RESPONSE_CALL),
    Tokens("usage.input_tokens", "usage.output_tokens"),
    End(last=True),
)
OPENAI_RESPONSES: tuple[Rule, ...] = (
    When({"type": "response.created"}, Begin()),
    When(
        {"type": ("response.output_text.delta", "response.refusal.delta")},
        Paragraph("output_index|item_id|type", spare=True),
        Text("delta"),
    ),
    When({"type": "response.output_item.done"}, Each("item", *_RESPONSE_CALL)),
    When({"type": ("response.completed", "response.incomplete")}, Each("response", *_RESPONSE)),
    When({"type": "response.completed"}, End(last=True)),
    When({"type": None}, *_RESPONSE),
)

_BLOCK = (
    When({"type": "text"}, Text("text")),
    When({"type": re.compile(r"\w*tool_use")}, Call("name", "input", id="id"), Paragraph()),
    When({"type": re.compile(r"\w*tool_result")}, Result("content", "tool_use_id", "is_error|content.error_code")),
)
_STOP = (
    When({"stop_reason": ("max_tokens", "model_context_window_exceeded")}, TOKEN_LIMIT),
    When({"stop_reason": "refusal"}, FILTERED),
    When({"stop_reason": "tool_use"}, WaitForTools()),
    Unless({"stop_reason": (None, "end_turn", "stop_sequence", "tool_use")}, STOPPED_EARLY),
)
ANTHROPIC_MESSAGES: tuple[Rule, ...] = (
    When({"type": "message_start"}, Begin(), Tokens("message.usage.input_tokens", "message.usage.output_tokens")),
    When({"type": "content_block_start"}, Each("content_block", *_BLOCK)),
    When({"delta.type": "text_delta"}, Text("delta.text")),
    When({"delta.type": "input_json_delta"}, MoreArguments("delta.partial_json")),
    When({"type": "message_delta"}, Each("delta", *_STOP), Tokens("usage.input_tokens", "usage.output_tokens")),
    When({"type": "message_stop"}, End(last=True)),
    When({"type": ("message", None), "stop_reason": ANY}, Each("content", *_BLOCK), *_STOP, End(last=True)),
)

OLLAMA: tuple[Rule, ...] = (
    Text("message.content"),
    Each("message.tool_calls", Call("function.name", "function.arguments"), WaitForTools()),
    When({"done_reason": "length"}, TOKEN_LIMIT),
    When({"done": False}, Begin()),
    When({"done": True}, Tokens("prompt_eval_count", "eval_count"), End(last=True)),
)
