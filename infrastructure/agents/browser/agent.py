"""A run's agent behind a web page."""

import hashlib
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from application.ports.agents import Agent, Conversation, WarnOfSecrets
from domain.agents.conversation import Session
from infrastructure.agents.browser.channel import BrowserChannel
from infrastructure.agents.browser.chromium import Chromium
from infrastructure.agents.browser.turns import take_turn
from infrastructure.agents.protocols import Connector
from infrastructure.agents.protocols.browser import BrowserMessages


@asynccontextmanager
async def open_browser_agent(messages: BrowserMessages, connector: Connector) -> AsyncIterator[Agent]:
    target, chromium = connector.target, Chromium(connector.chromium)
    agent = connector.agent(partial(BrowserChannel, messages, chromium, target.allow_private))
    settings = hashlib.sha256(json.dumps(vars(target.config), sort_keys=True, default=str).encode()).hexdigest()
    try:
        yield _QueuedAgent(agent, chromium, settings, messages.max_pages)
    finally:
        await chromium.close()


class _QueuedAgent:
    """Waits for a free page and for Chromium before a conversation begins, so the wait counts against no timeout."""

    def __init__(self, agent: Agent, chromium: Chromium, key: str, at_once: int) -> None:
        self._agent, self._chromium, self._key, self._at_once = agent, chromium, key, at_once

    @asynccontextmanager
    async def converse(self, session: Session, warn: WarnOfSecrets | None = None) -> AsyncIterator[Conversation]:
        async with take_turn(self._key, self._at_once):
            with suppress(Exception):  # The first turn meets the same failure, and reports it.
                await self._chromium.started()
            async with self._agent.converse(session, warn) as conversation:
                yield conversation
