"""Handing each turn to the client that runs the agent, and reading what it answers."""

import time

from application.ports.client_agents import ClientAgent, ClientTurn
from application.runs.relay.relay import ALLOWANCE_MS, Relay
from domain.agents.connections.variables import default_body
from domain.agents.conversation import Delivery, Reply
from domain.common.aggregates import new_id
from domain.common.json_values import as_text, well_formed
from infrastructure.agents.answers import MAX_REPLY_BYTES, parse, too_large
from infrastructure.agents.client import HttpClient
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.client import ClientMessages


class ClientChannel:
    def __init__(self, messages: ClientMessages, agent: ClientAgent | None, caller: HttpClient) -> None:
        self.timeout_ms = messages.timeout_ms + (ALLOWANCE_MS if isinstance(agent, Relay) else 0)
        self._messages = messages
        self._agent = agent
        self._caller = caller
        self._id = new_id()

    async def exchange(self, turn: Turn) -> str:
        if self._agent is None:
            raise Failure(Delivery.ERROR, "The `testigo run` command that ran this agent has ended")
        await self._caller.announce_secrets()
        body, run_calls = default_body(turn.variables), turn.sandbox.run_calls if turn.sandbox else None
        is_last = turn.is_last and not self._messages.outlasts_reply
        asked = ClientTurn(self._id, body, self._messages.timeout_ms, self._warn, run_calls, is_last)
        answer = await self._agent.answer(asked)
        if answer.latency_ms is not None:
            turn.started = time.perf_counter() - answer.latency_ms / 1000
        if answer.reply:
            return _take_over(answer.reply, turn)
        text = well_formed(answer.text)
        if answer.problem is not None:
            raise Failure(Delivery.ERROR, well_formed(answer.problem), text)
        if len(text.encode()) > MAX_REPLY_BYTES:
            raise too_large(AGENT)
        document = parse(text, AGENT, "; each line of its standard output must be one answer in JSON")
        if isinstance(document, str):
            return document
        path = self._messages.response_path
        turn.usage = self._messages.usage_reader.read(document)
        self._messages.report_reader.read(document, turn)
        if not (texts := [as_text(value) for value in path.find(document) if value is not None]):
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent nothing at '{path.text}', which response_path sets", text)
        return "\n".join(texts)

    async def finish(self) -> None:
        if self._agent and not self._messages.outlasts_reply:
            answer = await self._agent.answer(
                ClientTurn(self._id, {}, self._messages.timeout_ms, self._warn, None, True)
            )
            if answer.problem is not None:
                raise Failure(Delivery.ERROR, well_formed(answer.problem), well_formed(answer.text))

    async def close(self) -> None:
        if self._agent:
            await self._agent.close(self._id)

    async def _warn(self, secrets: frozenset[str]) -> None:
        self._caller.learn(secrets)
        await self._caller.announce_secrets()


def _take_over(reply: Reply, turn: Turn) -> str:
    """Makes a reply that the client has read the turn's own."""
    turn.status_code, turn.retry_count, turn.usage = reply.status_code, reply.retry_count, reply.usage
    turn.calls, turn.context, turn.calls_gap = reply.calls, reply.context, reply.calls_gap
    if reply.delivery is not Delivery.ANSWERED:
        raise Failure(reply.delivery, reply.problem or f"{AGENT} failed")
    if len(reply.text.encode()) > MAX_REPLY_BYTES:
        raise too_large(AGENT)
    return reply.text
