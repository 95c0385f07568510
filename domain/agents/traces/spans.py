"""What a span says about an agent, in the OpenTelemetry GenAI and OpenInference conventions."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from domain.agents.conversation import CallSource, ReportedCall
from domain.common.json_values import read_json

Attributes = Mapping[str, Any]

_OPERATION, _KIND = "gen_ai.operation.name", "openinference.span.kind"
# The last of each are those of Pydantic AI's older versions and of the Vercel AI SDK.
_NAMES = ("gen_ai.tool.name", "tool.name", "ai.toolCall.name")
_ARGUMENTS = ("gen_ai.tool.call.arguments", "input.value", "tool_arguments", "ai.toolCall.args")
_RESULTS = ("gen_ai.tool.call.result", "output.value", "tool_response", "ai.toolCall.result")
_HIDDEN = "__REDACTED__"
"""What OpenInference writes in place of a value that it was told to hide."""
_DOCUMENT = re.compile(r"retrieval\.documents\.(\d{1,9})\.document\.content")
_REQUESTED = re.compile(r"llm\.output_messages\.\d+\.message\.tool_calls\.\d+\.tool_call\.function\.name")
_STOPS_FOR_TOOLS = ("tool_call", "tool_calls", "tool_use", "tool-calls", "function_call")

ANY_TOOL = ""
"""Stands for a tool whose name a span does not give."""


@dataclass(frozen=True)
class Span:
    """The part of a span that is of use. Prompts and all other attributes are left behind."""

    id: str
    parent_id: str
    started_ns: int
    is_about_ai: bool = False
    call: ReportedCall | None = None
    passages: tuple[str, ...] = ()
    requested: tuple[str, ...] = ()
    """The tools that a model asked for."""
    is_unreadable: bool = False
    """It may stand for a call, but has lost the attributes that would say so."""


def read_span(
    id: str, parent_id: str, started_ns: int, name: str, attributes: Attributes, failed: bool, cut: bool
) -> Span:
    """`cut` is True if the agent's SDK dropped some of the span's attributes."""
    kind = attributes.get(_OPERATION) or attributes.get(_KIND) or attributes.get("ai.operationId")
    tool = _tool_name(name, attributes)
    call = None
    if tool:
        arguments, result = _value(attributes, _ARGUMENTS), _value(attributes, _RESULTS)
        call = ReportedCall(tool, arguments, result, failed or "error.type" in attributes, CallSource.TRACE)
    return Span(
        id,
        parent_id,
        started_ns,
        is_about_ai=bool(kind or call),
        call=call,
        passages=_passages(attributes),
        requested=_requested(attributes),
        is_unreadable=tool == ANY_TOOL or (cut and not (kind or call)),
    )


def _tool_name(span_name: str, attributes: Attributes) -> str | None:
    """None if the span is not that of a tool."""
    given = next((name for key in _NAMES if isinstance(name := attributes.get(key), str) and name), None)
    operation = attributes.get(_OPERATION)
    in_span_name = span_name.removeprefix("execute_tool ") if span_name.startswith("execute_tool ") else None
    if str(attributes.get(_KIND)).strip().upper() == "TOOL":
        return given or in_span_name or span_name
    if operation == "execute_tool":
        return given or in_span_name or ANY_TOOL
    return None if operation or _KIND in attributes else given or in_span_name


def _value(attributes: Attributes, keys: tuple[str, ...]) -> Any:
    """The first of these attributes that is set. An SDK that has no structured attributes writes them as JSON."""
    value = next((attributes[key] for key in keys if attributes.get(key) not in (None, _HIDDEN)), None)
    try:
        return read_json(value) if isinstance(value, str) else value
    except ValueError:
        return value


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _passages(attributes: Attributes) -> tuple[str, ...]:
    numbered = {int(found[1]): text for key, text in attributes.items() if (found := _DOCUMENT.fullmatch(key))}
    texts = [numbered[number] for number in sorted(numbered)] or [
        each.get("content") or each.get("text")
        for each in _objects(_value(attributes, ("gen_ai.retrieval.documents",)))
    ]
    return tuple(text for text in texts if isinstance(text, str) and text not in ("", _HIDDEN))


def _requested(attributes: Attributes) -> tuple[str, ...]:
    names = [name for key, name in attributes.items() if _REQUESTED.fullmatch(key)]
    for message in _objects(_value(attributes, ("gen_ai.output.messages",))):
        names += [part.get("name") for part in _objects(message.get("parts")) if part.get("type") == "tool_call"]
    reasons = _value(attributes, ("gen_ai.response.finish_reasons", "llm.finish_reason"))
    if not names and any(each in _STOPS_FOR_TOOLS for each in (reasons if isinstance(reasons, list) else [reasons])):
        return (ANY_TOOL,)
    return tuple(name if isinstance(name, str) and name != _HIDDEN else ANY_TOOL for name in names)
