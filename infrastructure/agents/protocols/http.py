"""HTTP: one request for each turn."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from domain.agents.connections.protocol import FormField, ProtocolSpec, Setting, public
from domain.agents.connections.reports import REPORT_SETTINGS, ReportReader, read_report_settings
from domain.agents.connections.requests import BODY, HEADERS, METHOD, TIMEOUT, RequestTemplate, read_request
from domain.agents.connections.shapes import JsonValue, NotBlank, PathInJson
from domain.agents.connections.urls import Endpoint
from domain.agents.connections.usage import USAGE_SETTINGS, UsageReader, read_usage_settings
from domain.agents.connections.variables import default_body, variables_in
from domain.agents.dialects.settings import PRESET_SETTINGS, Dialect, read_max_steps, with_preset
from domain.agents.traces.settings import TRACE_SETTINGS
from domain.common.fields import REQUIRED, Fields, whole
from domain.common.json_paths import JsonPath, parse_path
from infrastructure.agents.protocols import Connecting, Connector

RESPONSE_PATH = Setting(
    "responsePath",
    PathInJson,
    "Where the reply is in the answer.",
    examples=("reply", "choices[0].message.content"),
    form=FormField("Response path", "reply", "Where the reply is in the answer, such as choices[0].message.content."),
)
RESPONSE_FORMAT = Setting(
    "responseFormat", str, "With text, the whole answer is the reply.", "json", choices=("json", "text")
)
_DONE_PARTS = (
    Setting("path", PathInJson, "Where to look in a frame or an event.", REQUIRED),
    Setting("equals", JsonValue, "The value that ends the reply."),
)
DONE = Setting("done", Any, "What ends a reply in chunks.", parts=_DONE_PARTS, schema_type=["object", "string"])
CHUNK = Setting(
    "chunk",
    dict,
    "Which events or frames hold the reply's text.",
    parts=(_DONE_PARTS[0], Setting("equals", JsonValue, "The value that marks a chunk of the reply.")),
)
_STREAM = Setting(
    "stream",
    str,
    "The reply is joined from server-sent events with sse, and from JSON lines with ndjson.",
    choices=("none", "sse", "ndjson"),
    form=FormField("Stream", help="Whether the reply comes whole, as server-sent events or as JSON lines."),
)
_RETRIES = Setting("retries", whole(0, 10), "More tries of a request that failed. The default is 0.", 0)

IsLast = Callable[[str, Any], bool]
"""Given the text of a frame or an event, and its JSON or None."""
IsChunk = Callable[[Any], bool]
"""Given the JSON of a frame or an event."""
_ACCEPTED = {"sse": "text/event-stream", "ndjson": "application/x-ndjson, application/json, */*"}


@dataclass(frozen=True)
class HttpMessages:
    request: RequestTemplate
    response_path: JsonPath | None
    """None when the answer is plain text, or the preset finds the reply."""
    is_json: bool
    stream: str
    dialect: Dialect | None
    is_chunk: IsChunk
    is_last: IsLast | None
    """None when the stream has no last event of its own."""
    retries: int
    usage_reader: UsageReader
    max_steps: int
    """The most requests in one turn of the tool loop. 0 if there is no loop."""
    insists_on_loop: bool
    """Whether the loop runs even if the connection tells the agent where the sandbox is."""
    report_reader: ReportReader


def _read(fields: Fields, endpoint: Endpoint) -> HttpMessages:
    max_steps, (fields, dialect) = read_max_steps(fields), with_preset(fields)
    stream, path = fields.get("stream", default="none"), read_response_path(fields)
    for key in ("done", "chunk"):
        if key in fields and stream == "none":
            raise fields.invalid(key, "can be used only when stream is sse or ndjson.")
    if stream == "ndjson" and not path:
        raise fields.invalid("stream", "cannot be ndjson when responseFormat is text.")
    preset_finds_reply = dialect is not None and "responsePath" not in fields
    if preset_finds_reply and "chunk" in fields:
        raise fields.invalid("chunk", "can be used with a preset only beside a responsePath of your own.")
    accept = _ACCEPTED.get(stream, "application/json, */*" if path else "text/plain, */*")
    request = read_request(fields, endpoint, default_body, accept)
    return HttpMessages(
        request=replace(request, body=dialect.body) if dialect and dialect.body else request,
        response_path=None if preset_finds_reply else path,
        is_json=path is not None,
        stream=stream,
        dialect=dialect,
        is_chunk=read_chunk(fields),
        is_last=read_done(fields),
        retries=fields.get("retries"),
        usage_reader=read_usage_settings(fields),
        max_steps=max_steps,
        insists_on_loop="maxSteps" in fields,
        report_reader=read_report_settings(fields),
    )


def read_response_path(fields: Fields) -> JsonPath | None:
    """None when the answer is plain text."""
    if fields.get("responseFormat") == "json":
        path: JsonPath = fields.get("responsePath", default=parse_path("reply"))
        return path
    if "responsePath" in fields:
        raise fields.invalid("responsePath", "cannot be used when responseFormat is text.")
    return None


def read_done(fields: Fields) -> IsLast | None:
    if "done" not in fields:
        return None
    if isinstance(fields.values["done"], str):
        marker = fields.get("done", NotBlank).strip()
        return lambda text, _: text.strip() == marker
    if not isinstance(fields.values["done"], dict):
        raise fields.invalid("done", 'must be the text that comes last, or an object such as {"path": "done"}.')
    matches = _read_match(fields.child("done"))
    return lambda _, document: matches(document)


def read_chunk(fields: Fields) -> IsChunk:
    if "chunk" not in fields:
        return lambda _: True
    if fields.get("responseFormat") != "json":
        raise fields.invalid("chunk", "cannot be used when responseFormat is text.")
    return _read_match(fields.child("chunk"))


def _read_match(fields: Fields) -> Callable[[Any], bool]:
    path, wanted = (part.read(fields.only(("path", "equals"))) for part in _DONE_PARTS)
    if wanted is None:
        return lambda document: any(path.find(document))
    return lambda document: wanted in path.find(document)


_PUBLIC = map(public, (RESPONSE_PATH, RESPONSE_FORMAT, _STREAM, DONE, CHUNK, _RETRIES))
_SETTINGS = (*PRESET_SETTINGS, METHOD, HEADERS, BODY, *_PUBLIC, TIMEOUT, *USAGE_SETTINGS, *REPORT_SETTINGS)
SPEC = ProtocolSpec("HTTP", (*_SETTINGS, *TRACE_SETTINGS), _read)


def connect(messages: HttpMessages, connector: Connector) -> Connecting:
    """An agent that is told where the sandbox is makes its own calls."""
    from infrastructure.agents.http import HttpChannel
    from infrastructure.agents.preset_channel import PresetChannel
    from infrastructure.agents.tool_loop import ToolLoopChannel

    used = variables_in(vars(config := connector.target.config))
    if messages.max_steps and (messages.insists_on_loop or "sandbox" not in used):
        placed = variables_in([config.message_config.get(key) for key in ("body", "system")])
        return nullcontext(connector.agent(partial(ToolLoopChannel, messages, placed)))
    return nullcontext(connector.agent(partial(PresetChannel if messages.dialect else HttpChannel, messages)))
