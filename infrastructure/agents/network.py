"""Agents that are reached over the network."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from application.ports.agents import Agent, Target
from application.ports.mailboxes import Mailboxes
from domain.agents.connections.settings import read_settings
from infrastructure.agents.client import open_client
from infrastructure.agents.conversations import ConnectedAgent
from infrastructure.agents.guard import check_endpoints
from infrastructure.agents.protocols import Connector, client_of, spec_of


class NetworkAgents:
    """A target's config must have passed `validate`."""

    spec_of = staticmethod(spec_of)

    def __init__(self, chromium: str | None = None, mailboxes: Mailboxes | None = None) -> None:
        """Spans reach a conversation through `mailboxes`."""
        self._chromium, self._mailboxes = chromium, mailboxes

    @asynccontextmanager
    async def connect(self, target: Target) -> AsyncIterator[Agent]:
        spec = spec_of(target.protocol)
        settings = read_settings(target.config, spec)
        messages = spec.read_messages(target.config, settings.endpoint)
        async with open_client(target.allow_private) as client:
            connected = partial(ConnectedAgent, client, target, spec, settings, self._mailboxes)
            connector = Connector(target, connected, self._chromium)
            async with client_of(target.protocol)(messages, connector) as agent:
                yield agent

    def check_addresses(self, target: Target) -> None:
        spec = spec_of(target.protocol)
        settings = read_settings(target.config, spec)
        others = spec.other_endpoints(spec.read_messages(target.config, settings.endpoint))
        check_endpoints([*settings.endpoints, *others], target.allow_private)
