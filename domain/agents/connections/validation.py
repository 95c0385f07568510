"""Whether a connection's settings can be used. They are read by the same code that a run reads them with."""

from collections.abc import Callable

from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.secrets import refuse_masked
from domain.agents.connections.settings import read_settings, settle_seconds
from domain.agents.connections.urls import HTTP_ONLY, Endpoint
from domain.common.errors import Invalid
from infrastructure.agents.protocols.browser import read_browser_messages
from infrastructure.agents.protocols.http import read_http_messages
from infrastructure.agents.protocols.websocket import read_socket_messages

__all__ = ["settle_seconds", "validate"]

_MESSAGE_READERS: dict[Protocol, Callable[[ConnectionConfig, Endpoint], object]] = {
    Protocol.HTTP: read_http_messages,
    Protocol.BROWSER: read_browser_messages,
    Protocol.WEBSOCKET: read_socket_messages,
}


def validate(protocol: Protocol, config: ConnectionConfig) -> None:
    """Raises Invalid, naming the field as the API does. The config must have its secrets in the clear."""
    endpoint = read_settings(config).endpoint
    if endpoint.is_socket and protocol is not Protocol.WEBSOCKET:
        raise Invalid("baseUrl", HTTP_ONLY)
    _MESSAGE_READERS[protocol](config, endpoint)
    refuse_masked(config)
