"""The `messageConfig` of an HTTP connection."""

from dataclasses import dataclass

from domain.connections.config import ConnectionConfig
from domain.connections.fields import Fields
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
    fields = Fields("messageConfig", config.message_config).only(_KEYS)
    streamed = fields.choice("stream", ("sse", "none"), "none") == "sse"
    plain = fields.choice("responseFormat", ("json", "text"), "json") == "text"
    if plain and "responsePath" in fields.values:
        raise fields.invalid("responsePath", "cannot be used when responseFormat is text.")
    accept = "text/event-stream" if streamed else "text/plain, */*" if plain else "application/json, */*"
    return HttpMessages(
        read_request(fields, endpoint, default_body, accept),
        None if plain else fields.path("responsePath", "reply"),
        streamed,
        fields.whole("retries", 0, 0, 10),
        read_meter(fields),
    )
