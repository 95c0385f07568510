"""The `messageConfig` of an HTTP connection."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.fields import Fields
from domain.agents.connections.presets import with_preset
from domain.agents.connections.requests import REQUEST_KEYS, RequestTemplate, read_request
from domain.agents.connections.settings import SHARED_MESSAGE_KEYS
from domain.agents.connections.urls import Endpoint
from domain.agents.connections.usage import USAGE_KEYS, UsageReader, read_meter
from domain.agents.connections.variables import default_body
from domain.common.json_paths import JsonPath

_KEYS = (
    *REQUEST_KEYS,
    "responsePath",
    "responseFormat",
    "stream",
    "done",
    "retries",
    *SHARED_MESSAGE_KEYS,
    *USAGE_KEYS,
)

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
    meter: UsageReader


def read_http_messages(config: ConnectionConfig, endpoint: Endpoint) -> HttpMessages:
    fields = Fields("messageConfig", config.message_config)
    streamed = fields.choice("stream", ("sse", "none"), "none") == "sse"
    fields = with_preset(fields, _KEYS, streamed)
    if "done" in fields.values and not streamed:
        raise fields.invalid("done", "can be used only when stream is sse.")
    path = read_response_path(fields)
    accept = "text/event-stream" if streamed else "application/json, */*" if path else "text/plain, */*"
    return HttpMessages(
        read_request(fields, endpoint, default_body, accept),
        path,
        streamed,
        read_done(fields),
        fields.whole("retries", 0, 0, 10),
        read_meter(fields),
    )


def read_response_path(fields: Fields) -> JsonPath | None:
    """None when the answer is plain text."""
    if fields.choice("responseFormat", ("json", "text"), "json") == "json":
        return fields.path("responsePath", "reply")
    if "responsePath" in fields.values:
        raise fields.invalid("responsePath", "cannot be used when responseFormat is text.")
    return None


def read_done(fields: Fields) -> IsLast | None:
    if "done" not in fields.values:
        return None
    if isinstance(fields.values["done"], str):
        marker = fields.text("done").strip()
        return lambda text, _: text.strip() == marker
    if not isinstance(fields.values["done"], dict):
        raise fields.invalid("done", 'must be the text that comes last, or an object such as {"path": "done"}.')
    done = fields.child("done").only(("path", "equals"))
    path, wanted = done.path("path"), done.data("equals")
    if wanted is None:
        return lambda _, document: any(path.find(document))
    return lambda _, document: wanted in path.find(document)
