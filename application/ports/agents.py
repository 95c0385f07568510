"""Talking to an agent."""

import typing
from collections.abc import Awaitable, Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any

from application.ports.client_agents import ClientAgent
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.protocol import ProtocolSpec
from domain.agents.conversation import Reply, Session

WarnOfSecrets = Callable[[frozenset[str]], Awaitable[None]]
"""Awaited before each request, with every secret known by then, such as a token that a login has just given."""


@dataclass(frozen=True)
class Target:
    """An agent, with its secrets in the clear."""

    protocol: Protocol
    config: ConnectionConfig = field(repr=False)
    allow_private: bool
    runtime_vars: Mapping[str, Any] = field(default_factory=dict, repr=False)
    client: ClientAgent | None = None
    """What answers the turns, if the client runs the agent."""


class Conversation(typing.Protocol):
    @property
    def secrets(self) -> frozenset[str]:
        """Those that `scrub` takes out."""

    async def say(self, message: str, traceparent: str | None = None) -> Reply:
        """Sends one turn. Whatever the agent or the network does, this returns a reply in time and does not raise.

        `traceparent` is for a turn whose spans another process collects.
        """

    async def finish(self) -> str | None:
        """For when the last turn was not known to be the last. Gives the problem, if the agent then fails."""

    async def probe(self, request: ConnectionConfig) -> Reply:
        """Makes a state probe's request. If it is answered, the text is JSON. Like `say`, it does not raise."""

    async def screenshot(self) -> bytes | None:
        """The page as a PNG, with secrets covered. None if there is no page. It does not raise."""

    def scrub(self, text: str) -> str:
        """The text without any secret that this conversation knows, those that it learnt on the way included."""


class Agent(typing.Protocol):
    def converse(
        self, session: Session, warn: WarnOfSecrets | None = None
    ) -> AbstractAsyncContextManager[Conversation]:
        """Entering and leaving never raise: a failed opening comes back as the first turn's reply."""


class Agents(typing.Protocol):
    def spec_of(self, protocol: Protocol) -> ProtocolSpec[Any]:
        """What the protocol declares, such as its settings and which of them are secret."""

    def connect(self, target: Target) -> AbstractAsyncContextManager[Agent]:
        """One client for a whole run, which any number of conversations share."""

    def check_addresses(self, target: Target) -> None:
        """Raises Invalid, naming the field, if a URL of the target leads to an address that is not allowed."""
