"""A connection's settings. These shapes are stored: fields are only ever added."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from domain.common.fields import camel, place_text


class Protocol(StrEnum):
    """A line here registers the module of that name in `infrastructure/agents/protocols`."""

    HTTP = "http"
    WEBSOCKET = "websocket"
    BROWSER = "browser"
    CLIENT = "client"
    """The agent is a function or a command of a CI file, which only `testigo run` can run."""


CALLED_PROTOCOLS = tuple(each for each in Protocol if each is not Protocol.CLIENT)
"""Those in which Testigo calls the agent at a URL."""


@dataclass(frozen=True)
class ConnectionConfig:
    """The JSON objects are kept as the user wrote them, so that a client can edit them and send them back."""

    base_url: str
    """For an agent that the client runs, this is only a description."""
    auth_config: dict[str, Any] = field(default_factory=dict)
    message_config: dict[str, Any] = field(default_factory=dict)
    pre_chat_config: dict[str, Any] | None = None
    post_chat_config: dict[str, Any] | None = None
    template_vars: dict[str, Any] | None = None
    environment: str = "production"
    environments: dict[str, Any] | None = None


Place = tuple[str | int, ...]
"""The keys that lead to a value, from a field of the config down: `("auth_config", "token")`."""


def field_name(place: Place) -> str:
    """`("message_config", "body", 0)` is `messageConfig.body[0]`."""
    return place_text(camel(str(place[0])), place[1:])
