"""HTTP: one request for each turn."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

from domain.agents.connections.presets import PRESET_SETTINGS, read_max_steps, with_preset
from domain.agents.connections.protocol import FormField, ProtocolSpec, Setting, public
from domain.agents.connections.reports import REPORT_SETTINGS, ReportReader, read_report_settings
from domain.agents.connections.requests import BODY, HEADERS, METHOD, TIMEOUT, RequestTemplate, read_request
from domain.agents.connections.shapes import JsonValue, NotBlank, PathInJson
from domain.agents.connections.urls import Endpoint
from domain.agents.connections.usage import USAGE_SETTINGS, UsageReader, read_usage_settings
from domain.agents.connections.variables import default_body, variables_in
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
DONE = Setting(
    "done", Any, "websocket, sse: what ends a reply in chunks.", parts=_DONE_PARTS, schema_type=["object", "string"]
)
_STREAM = Setting("stream", str, "With sse, the reply is joined from server-sent events.", choices=("none", "sse"))
_RETRIES = Setting("retries", whole(0, 10), "More tries of a request that failed. The default is 0.", 0)

IsLast = Callable[[str, Any], bool]
"""Given the text of a frame or an event, and its JSON or None."""


@dataclass(frozen=True)
class HttpMessages:
    request: RequestTemplate
    response_path: JsonPath | None
    """None when the answer is plain text."""
    streamed: bool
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
    streamed = fields.values.get("stream") == "sse"
    max_steps, fields = read_max_steps(fields), with_preset(fields, streamed)
    if "done" in fields and not streamed:
        raise fields.invalid("done", "can be used only when stream is sse.")
    path = read_response_path(fields)
    accept = "text/event-stream" if streamed else "application/json, */*" if path else "text/plain, */*"
    request = read_request(fields, endpoint, default_body, accept)
    is_last, usage = read_done(fields), read_usage_settings(fields)
    retries, reports = fields.get("retries"), read_report_settings(fields)
    return HttpMessages(request, path, streamed, is_last, retries, usage, max_steps, "maxSteps" in fields, reports)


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
    done = fields.child("done").only(("path", "equals"))
    path, wanted = (part.read(done) for part in _DONE_PARTS)
    if wanted is None:
        return lambda _, document: any(path.find(document))
    return lambda _, document: wanted in path.find(document)


_PUBLIC = map(public, (RESPONSE_PATH, RESPONSE_FORMAT, _STREAM, DONE, _RETRIES))
_SETTINGS = (METHOD, HEADERS, BODY, *_PUBLIC, TIMEOUT, *USAGE_SETTINGS, *REPORT_SETTINGS, *PRESET_SETTINGS)
SPEC = ProtocolSpec("HTTP", (*_SETTINGS, *TRACE_SETTINGS), _read)


def connect(messages: HttpMessages, connector: Connector) -> Connecting:
    """An agent that is told where the sandbox is makes its own calls."""
    from infrastructure.agents.http import HttpChannel
    from infrastructure.agents.tool_loop import ToolLoopChannel

    used = variables_in(vars(config := connector.target.config))
    if messages.max_steps and (messages.insists_on_loop or "sandbox" not in used):
        placed = variables_in([config.message_config.get(key) for key in ("body", "system")])
        return nullcontext(connector.agent(partial(ToolLoopChannel, messages, placed)))
    return nullcontext(connector.agent(partial(HttpChannel, messages)))
