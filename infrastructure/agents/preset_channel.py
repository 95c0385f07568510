"""A conversation with an endpoint that has a preset, and what it carries from one turn to the next."""

from typing import Any

from aiohttp import ClientResponse

from domain.agents.connections.templates import compile_value
from domain.agents.conversation import Delivery
from domain.agents.dialects.answer import Answer
from domain.common.aggregates import new_id
from infrastructure.agents.answers import parse, read_text
from infrastructure.agents.client import HttpClient
from infrastructure.agents.completions import Completion
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.credentials import Credentials
from infrastructure.agents.failures import Failure
from infrastructure.agents.http import ADVICE, HttpChannel
from infrastructure.agents.preset_reply import PresetReply
from infrastructure.agents.protocols.http import HttpMessages

_SESSIONS = "The agent's URL for new sessions"


class PresetChannel(HttpChannel):
    def __init__(self, messages: HttpMessages, caller: HttpClient, credentials: Credentials) -> None:
        super().__init__(messages, caller, credentials)
        assert messages.dialect
        self._dialect = messages.dialect
        self._remembered: dict[str, Any] = {}
        self._transcript: list[dict[str, Any]] = []
        self._heard: set[tuple[str | None, str]] = set()
        self._answer = Answer()

    async def exchange(self, turn: Turn) -> str:
        unknown = {"conversation_id": None, "task_id": None, "turn_id": new_id()}
        variables = turn.variables = {**unknown, **turn.variables, **self._remembered}
        if variables["conversation_id"] is None:
            await self._create_session(turn)
            variables |= self._remembered
        if transcript := self._dialect.preset.transcript:
            variables["messages"] = [*self._transcript, compile_value(transcript.asked)(variables)]
        text, answer = await super().exchange(turn), self._answer
        if not self._messages.is_json:
            answer.turn_to(None).pieces.append(text)
        if transcript:
            self._transcript = [*variables["messages"], *transcript.answered(answer)]
        self._remembered |= answer.variables
        # A task that goes on over several turns is sent whole each time.
        is_open = self._remembered.get("task_id")
        self._heard = self._heard | {(each.id, each.text) for each in answer.said} if is_open else set()
        return text

    async def _create_session(self, turn: Turn) -> None:
        if not (template := self._dialect.session_request(self._messages.request, turn.variables)):
            return
        request = await self._credentials.sign(template.fill(turn.variables), turn.variables)
        async with self._caller.send(request, _SESSIONS) as response:
            turn.status_code = response.status
            await self._credentials.require_success(request, response, _SESSIONS)
            session = parse(await read_text(response, _SESSIONS), _SESSIONS)
        if not isinstance(session, dict) or not isinstance(session.get("id"), str):
            raise Failure(Delivery.MALFORMED, f"{_SESSIONS} sent no id")
        self._remembered["conversation_id"] = session["id"]

    async def _read(self, response: ClientResponse, turn: Turn, completion: Completion | None) -> str:
        if not self._messages.is_json:
            self._answer = Answer()
            return await super()._read(response, turn, completion)
        reply = PresetReply(self._messages, self._dialect, turn, completion, self._heard)
        self._answer = reply.answer
        came_whole = self._dialect.preset.may_not_stream and response.content_type == "application/json"
        if self._messages.stream == "none" or came_whole:
            return reply.read_whole(await read_text(response, AGENT), ADVICE)
        await self._read_stream(response, reply)
        return reply.whole()
