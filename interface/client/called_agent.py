"""An agent that the client has started, and calls at its URL in place of a server that cannot reach it."""

import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from typing import Any

from application.ports.agents import Agent, Conversation, Target
from application.ports.client_agents import ClientAnswer, ClientTurn
from application.runs.ci.request import FileRun
from domain.agents.connections.config import ConnectionConfig, Protocol
from domain.agents.conversation import FunctionCall, SandboxAccess, Session
from domain.agents.traces.settings import TRACE_SETTINGS
from infrastructure.settings import Settings

_SETTINGS_OF_THE_RUNNER = ("timeoutMs", "settleMs", *(each.key for each in TRACE_SETTINGS))


def as_run_by_client(asked: FileRun) -> FileRun:
    """The server is told neither the URL nor the credentials. It keeps the variables, which state probes may use."""
    given = asked.config
    config = ConnectionConfig(
        "An agent that `testigo run` starts",
        message_config={key: value for key, value in given.message_config.items() if key in _SETTINGS_OF_THE_RUNNER},
        template_vars=given.template_vars,
        environment=given.environment,
        environments=given.environments,
    )
    return replace(asked, protocol=Protocol.CLIENT, config=config)


@asynccontextmanager
async def calling(asked: FileRun) -> AsyncIterator["CalledAgent"]:
    from infrastructure.agents.network import NetworkAgents  # Other commands should not wait for aiohttp's import.

    agents = NetworkAgents(Settings.from_environment().chromium)
    async with agents.connect(Target(asked.protocol, asked.config, allow_private=True)) as agent:
        yield CalledAgent(agent)


class CalledAgent:
    """It keeps each turn's deadline itself, and is used from one event loop."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._conversations: dict[str, _CalledConversation] = {}

    async def answer(self, turn: ClientTurn) -> ClientAnswer:
        if not turn.body:
            return ClientAnswer()
        conversation = self._conversations.setdefault(turn.conversation_id, _CalledConversation(self._agent))
        return await conversation.answer(turn)

    async def close(self, conversation_id: str) -> None:
        if conversation := self._conversations.pop(conversation_id, None):
            await conversation.stack.aclose()


class _CalledConversation:
    def __init__(self, agent: Agent) -> None:
        self.stack = AsyncExitStack()
        self._agent = agent
        self._open: Conversation | None = None
        self._turn: ClientTurn | None = None
        self._told: set[str] = set()
        self._waited_s = 0.0
        """How long this turn has waited for the server, which is not the agent's latency."""

    async def answer(self, turn: ClientTurn) -> ClientAnswer:
        self._turn = turn
        try:
            if self._open is None:
                opening = self._agent.converse(self._session(turn.body), self._warn)
                self._open = await self.stack.enter_async_context(opening)
            self._waited_s = 0.0
            reply = await self._open.say(turn.body["message"], turn.body.get("traceparent"))
            latency_ms = max(0, reply.latency_ms - round(self._waited_s * 1000))
            await self._warn(self._open.secrets)  # The answer may have brought one, such as a cookie.
        finally:
            self._turn = None
        return ClientAnswer(reply=reply, latency_ms=latency_ms)

    def _session(self, body: Mapping[str, Any]) -> Session:
        access = None
        if sandbox := body.get("sandbox"):
            told = body["customer_id"], body["mandate"]["text"], sandbox["tools"]
            access = SandboxAccess(sandbox["url"], sandbox["api_key"], *told, self._run_calls)
            self._told.add(access.api_key)
        return Session(body["session_id"], body["attempt_id"], access)

    async def _warn(self, secrets: frozenset[str]) -> None:
        if self._turn and self._turn.warn and (new := secrets - self._told):
            began = time.perf_counter()
            await self._turn.warn(new)
            self._told |= new
            self._waited_s += time.perf_counter() - began

    async def _run_calls(self, calls: Sequence[FunctionCall]) -> list[str]:
        assert self._turn and self._turn.run_calls
        began = time.perf_counter()
        outputs = await self._turn.run_calls(calls)
        self._waited_s += time.perf_counter() - began
        return outputs
