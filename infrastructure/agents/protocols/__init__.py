"""One module for each member of `Protocol`, named after its value and imported when it is first used.

A module has `SPEC`, which is a `ProtocolSpec`, and `connect(messages, connector)`, which opens the client for a run.
The built-in ones import their clients inside `connect`, so that reading a CI file loads no network library.
"""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from application.ports.agents import Agent, Target
from domain.agents.connections.config import Protocol
from domain.agents.connections.protocol import ProtocolSpec

if TYPE_CHECKING:
    from infrastructure.agents.conversations import OpenChannel

Connecting = AbstractAsyncContextManager[Agent]


@dataclass(frozen=True)
class Connector:
    target: Target
    agent: Callable[["OpenChannel"], Agent]
    """Makes an agent that opens a channel for each conversation, and does all that the protocols have in common."""
    chromium: str | None


@cache
def spec_of(protocol: Protocol) -> ProtocolSpec[Any]:
    spec: ProtocolSpec[Any] = import_module(f"{__name__}.{protocol}").SPEC
    return spec


def client_of(protocol: Protocol) -> Callable[[Any, Connector], Connecting]:
    connect: Callable[[Any, Connector], Connecting] = import_module(f"{__name__}.{protocol}").connect
    return connect
