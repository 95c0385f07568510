"""A run's agent behind a web page, whose conversations wait in line for a free page."""

import asyncio
import hashlib
import json
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future, InvalidStateError
from contextlib import asynccontextmanager, suppress
from functools import partial

from application.ports.agents import Agent, Conversation, WarnOfSecrets
from domain.agents.conversation import Session
from infrastructure.agents.browser.channel import BrowserChannel
from infrastructure.agents.browser.chromium import Chromium
from infrastructure.agents.protocols import Connector
from infrastructure.agents.protocols.browser import BrowserMessages

_lock = threading.Lock()
_lines: dict[str, list[Future[None]]] = {}
"""Those at the front of a line have their turn, and the rest wait."""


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


@asynccontextmanager
async def take_turn(key: str, at_once: int) -> AsyncIterator[None]:
    """A first-come, first-served limit on concurrency, shared by all the threads and event loops of a process."""
    ticket: Future[None] = Future()
    with _lock:
        line = _lines.setdefault(key, [])
        line.append(ticket)
        _admit(line[:at_once])
    try:
        await asyncio.wrap_future(ticket)
        yield
    finally:
        with _lock:
            line.remove(ticket)
            _admit(line[:at_once])
            if not line:
                del _lines[key]


def _admit(tickets: list[Future[None]]) -> None:
    for ticket in tickets:
        with suppress(InvalidStateError):  # It has its turn already, or has given up.
            ticket.set_result(None)
