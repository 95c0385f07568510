"""Handing each turn to the client that runs the agent, and reading what it answers."""

from application.ports.client_agents import ClientAgent, ClientTurn
from domain.agents.connections.variables import default_body
from domain.agents.conversation import Delivery
from domain.common.aggregates import new_id
from domain.common.json_values import as_text, well_formed
from infrastructure.agents.answers import MAX_REPLY_BYTES, parse, too_large
from infrastructure.agents.client import HttpClient
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.client import ClientMessages


class ClientChannel:
    def __init__(self, messages: ClientMessages, agent: ClientAgent | None, caller: HttpClient) -> None:
        self.timeout_ms = messages.timeout_ms
        self._messages = messages
        self._agent = agent
        self._caller = caller
        self._id = new_id()

    async def exchange(self, turn: Turn) -> str:
        if self._agent is None:
            raise Failure(Delivery.ERROR, "The `testigo run` command that ran this agent has ended")
        await self._caller.announce_secrets()
        answer = await self._agent.answer(ClientTurn(self._id, default_body(turn.variables), self.timeout_ms))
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
        if not (texts := [as_text(value) for value in path.find(document) if value is not None]):
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent nothing at responsePath '{path.text}'", text)
        return "\n".join(texts)

    async def close(self) -> None:
        if self._agent:
            await self._agent.close(self._id)
