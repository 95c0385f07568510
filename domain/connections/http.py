"""The `messageConfig` of an HTTP connection."""

from dataclasses import dataclass

from domain.connections.config import ConnectionConfig
from domain.connections.fields import Fields
from domain.connections.presets import with_preset
from domain.connections.requests import REQUEST_KEYS, RequestTemplate, read_request
from domain.connections.settings import SHARED_MESSAGE_KEYS
from domain.connections.urls import Endpoint
from domain.connections.usage import USAGE_KEYS, Meter, read_meter
from domain.connections.variables import default_body
from domain.json_paths import JsonPath

_KEYS = (*REQUEST_KEYS, "responsePath", "responseFormat", "stream", "retries", *SHARED_MESSAGE_KEYS, *USAGE_KEYS)


@dataclass(frozen=True)
class HttpMessages:
    request: RequestTemplate
    response_path: JsonPath | None
    """None when the answer is plain text."""
    streamed: bool
    retries: int
    meter: Meter


def read_http_messages(config: ConnectionConfig, endpoint: Endpoint) -> HttpMessages:
    fields = Fields("messageConfig", config.message_config)
    streamed = fields.choice("stream", ("sse", "none"), "none") == "sse"
    fields = with_preset(fields, _KEYS, streamed)
    path = read_response_path(fields)
    accept = "text/event-stream" if streamed else "application/json, */*" if path else "text/plain, */*"
    return HttpMessages(
        read_request(fields, endpoint, default_body, accept),
        path,
        streamed,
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
