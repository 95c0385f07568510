"""WebSocket: one socket for each conversation."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from domain.agents.connections.protocol import ProtocolSpec, Setting, public
from domain.agents.connections.reports import REPORT_SETTINGS, ReportReader, read_report_settings
from domain.agents.connections.requests import BODY, HEADERS, TIMEOUT, RequestTemplate, read_request
from domain.agents.connections.shapes import json_only
from domain.agents.connections.templates import PLACEHOLDER, Template, compile_value
from domain.agents.connections.urls import HTTP_SCHEMES, Endpoint
from domain.agents.connections.usage import USAGE_SETTINGS, UsageReader, read_usage_settings
from domain.agents.connections.variables import default_body
from domain.agents.traces.settings import TRACE_SETTINGS
from domain.common.errors import Invalid
from domain.common.fields import Fields, whole
from domain.common.json_paths import JsonPath
from infrastructure.agents.protocols import Connecting, Connector
from infrastructure.agents.protocols.http import (
    CHUNK,
    DONE,
    RESPONSE_FORMAT,
    RESPONSE_PATH,
    IsChunk,
    IsLast,
    read_chunk,
    read_done,
    read_response_path,
)

_OPENING_MESSAGES = Setting(
    "openingMessages",
    Annotated[list, Meta(max_length=20), json_only],
    "websocket: frames sent when the socket opens.",
    (),
    is_secret=BODY.is_secret,
    is_template=True,
)
_PAUSE = Setting("pauseMs", whole(0, 60_000), "websocket: a wait before each message.", 50)


@dataclass(frozen=True, repr=False)
class SocketMessages:
    handshake: RequestTemplate
    opening: tuple[Template, ...]
    body: Template
    response_path: JsonPath | None
    """None when frames are plain text."""
    is_last: IsLast | None
    """None when a reply is one frame, or its chunks are in a well-known protocol."""
    is_chunk: IsChunk
    pause_ms: int
    usage_reader: UsageReader
    report_reader: ReportReader


def _read(fields: Fields, endpoint: Endpoint) -> SocketMessages:
    handshake = Fields(fields.values | {"method": "GET", "body": None}, fields.place)
    opening, body = enumerate(fields.get("openingMessages")), fields.values.get("body")
    return SocketMessages(
        read_request(handshake, endpoint, accept="*/*"),
        tuple(_read_frame(f"{fields.place}.openingMessages[{index}]", each) for index, each in opening),
        default_body if body is None else _read_frame(f"{fields.place}.body", body),
        read_response_path(fields),
        read_done(fields),
        read_chunk(fields),
        fields.get("pauseMs"),
        read_usage_settings(fields),
        read_report_settings(fields),
    )


def _read_frame(name: str, source: Any) -> Template:
    """JSON inside a string would not have its values escaped, nor its secrets found."""
    if isinstance(source, str) and PLACEHOLDER.sub("x", source).lstrip().startswith(("{", '["', "[{")):
        raise Invalid(name, "must be JSON itself, not a string that holds it.")
    return compile_value(source)


_PUBLIC = map(public, (RESPONSE_PATH, RESPONSE_FORMAT, DONE, CHUNK, _PAUSE))
_SETTINGS = (HEADERS, BODY, _OPENING_MESSAGES, *_PUBLIC, TIMEOUT, *USAGE_SETTINGS, *REPORT_SETTINGS)
SPEC = ProtocolSpec("WebSocket", (*_SETTINGS, *TRACE_SETTINGS), _read, schemes=(*HTTP_SCHEMES, "ws", "wss"))


def connect(messages: SocketMessages, connector: Connector) -> Connecting:
    from infrastructure.agents.websocket import SocketChannel

    return nullcontext(connector.agent(partial(SocketChannel, messages)))
