"""Agents that are reached over the network."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from application.ports.agents import Agent, Target
from domain.connections.config import ConnectionConfig, Protocol
from domain.connections.settings import read_settings
from domain.connections.urls import Endpoint
from infrastructure.agents.client import open_client
from infrastructure.agents.conversations import ConnectedAgent, OpenChannel
from infrastructure.agents.guard import check_endpoints
from infrastructure.agents.http import prepare_http

_PROTOCOLS: dict[Protocol, Callable[[ConnectionConfig, Endpoint], OpenChannel]] = {
    Protocol.HTTP: prepare_http,
}


class NetworkAgents:
    """A target's config must have passed `validate`."""

    @asynccontextmanager
    async def connect(self, target: Target) -> AsyncIterator[Agent]:
        settings = read_settings(target.config)
        open_channel = _PROTOCOLS[target.protocol](target.config, settings.endpoint)
        async with open_client(target.allow_private) as client:
            yield ConnectedAgent(client, target, settings, open_channel)

    def check_addresses(self, target: Target) -> None:
        check_endpoints(read_settings(target.config).endpoints, target.allow_private)
