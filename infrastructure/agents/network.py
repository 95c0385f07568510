"""Agents that are reached over the network."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial

from application.ports.agents import Agent, Target
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.connections.settings import read_settings
from domain.agents.connections.urls import Endpoint
from infrastructure.agents.browser.agent import open_browser_agent
from infrastructure.agents.client import open_client
from infrastructure.agents.conversations import ConnectedAgent, OpenChannel
from infrastructure.agents.guard import check_endpoints
from infrastructure.agents.http import prepare_http
from infrastructure.agents.protocols.browser import read_browser_messages
from infrastructure.agents.websocket import prepare_websocket

_PROTOCOLS: dict[Protocol, Callable[[ConnectionConfig, Endpoint], OpenChannel]] = {
    Protocol.HTTP: prepare_http,
    Protocol.WEBSOCKET: prepare_websocket,
}


class NetworkAgents:
    """A target's config must have passed `validate`."""

    def __init__(self, chromium: str | None = None) -> None:
        self._chromium = chromium

    @asynccontextmanager
    async def connect(self, target: Target) -> AsyncIterator[Agent]:
        settings = read_settings(target.config)
        async with open_client(target.allow_private) as client:
            agent_on = partial(ConnectedAgent, client, target, settings)
            if target.protocol is Protocol.BROWSER:
                async with open_browser_agent(target, settings.endpoint, self._chromium, agent_on) as agent:
                    yield agent
            else:
                yield agent_on(_PROTOCOLS[target.protocol](target.config, settings.endpoint))

    def check_addresses(self, target: Target) -> None:
        settings = read_settings(target.config)
        check_endpoints(settings.endpoints, target.allow_private)
        if target.protocol is Protocol.BROWSER:
            check_endpoints(read_browser_messages(target.config, settings.endpoint).endpoints, target.allow_private)
