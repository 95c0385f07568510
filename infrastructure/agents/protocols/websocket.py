"""The `messageConfig` of a WebSocket connection."""

from dataclasses import dataclass
from typing import Any

from domain.agents.connections.config import ConnectionConfig
from domain.agents.connections.fields import Fields
from domain.agents.connections.requests import RequestTemplate, read_request
from domain.agents.connections.settings import SHARED_MESSAGE_KEYS
from domain.agents.connections.templates import PLACEHOLDER, Template, compile_value
from domain.agents.connections.urls import Endpoint
from domain.agents.connections.usage import USAGE_KEYS, UsageReader, read_meter
from domain.agents.connections.variables import default_body
from domain.common.errors import Invalid
from domain.common.json_paths import JsonPath
from infrastructure.agents.protocols.http import IsLast, read_done, read_response_path

MAX_OPENING_MESSAGES = 20

_HANDSHAKE_KEYS = ("headers", "timeoutMs")
_FRAME_KEYS = ("body", "openingMessages", "responsePath", "responseFormat", "done", "pauseMs")


@dataclass(frozen=True, repr=False)
class SocketMessages:
    handshake: RequestTemplate
    opening: tuple[Template, ...]
    body: Template
    response_path: JsonPath | None
    """None when frames are plain text."""
    is_last: IsLast | None
    """None when a reply is one frame, or its chunks are in a well-known protocol."""
    pause_ms: int
    meter: UsageReader


def read_socket_messages(config: ConnectionConfig, endpoint: Endpoint) -> SocketMessages:
    fields = Fields("messageConfig", config.message_config)
    fields.only((*_HANDSHAKE_KEYS, *_FRAME_KEYS, *SHARED_MESSAGE_KEYS, *USAGE_KEYS))
    handshake = Fields(fields.name, {"method": "GET"} | {key: fields.values.get(key) for key in _HANDSHAKE_KEYS})
    body = fields.data("body")
    return SocketMessages(
        read_request(handshake, endpoint, accept="*/*"),
        _read_opening(fields),
        default_body if body is None else _read_frame(f"{fields.name}.body", body),
        read_response_path(fields),
        read_done(fields),
        fields.whole("pauseMs", 50, 0, 60_000),
        read_meter(fields),
    )


def _read_opening(fields: Fields) -> tuple[Template, ...]:
    sources = fields.data("openingMessages")
    if sources is None:
        return ()
    if not isinstance(sources, list) or len(sources) > MAX_OPENING_MESSAGES:
        raise fields.invalid("openingMessages", f"must be a list of at most {MAX_OPENING_MESSAGES} messages.")
    return tuple(_read_frame(f"{fields.name}.openingMessages[{index}]", each) for index, each in enumerate(sources))


def _read_frame(name: str, source: Any) -> Template:
    """JSON inside a string would not have its values escaped, nor its secrets found."""
    if isinstance(source, str) and PLACEHOLDER.sub("x", source).lstrip().startswith(("{", '["', "[{")):
        raise Invalid(name, "must be JSON itself, not a string that holds it.")
    return compile_value(source)
