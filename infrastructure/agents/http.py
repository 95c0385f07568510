"""The client of the HTTP protocol."""

import asyncio
import random
import time
from http import HTTPStatus
from typing import Protocol

from aiohttp import ClientResponse

from domain.agents.connections.auth import with_header
from domain.agents.connections.requests import RequestTemplate
from domain.agents.connections.variables import trace_context
from domain.agents.conversation import Delivery
from domain.common.json_values import as_text
from infrastructure.agents.answers import parse, read_text
from infrastructure.agents.client import HttpClient
from infrastructure.agents.completions import Completion
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.credentials import Credentials
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.http import HttpMessages
from infrastructure.agents.sse import EventReader, LineReader
from infrastructure.agents.stream_events import StreamEvent
from infrastructure.agents.streams import StreamedReply

FIRST_BACKOFF_SECONDS = 0.25

_PIECE_BYTES = 4096
_LAST_EVENTS = ("done", "end")
_IDLE_EVENTS = ("ping", "heartbeat", "keepalive")
ADVICE = "; for plain text set responseFormat to text, and for events set stream to sse or ndjson"


class _Streamed(Protocol):
    @property
    def ended(self) -> bool: ...

    def take(self, data: str, name: str, *, must_be_json: bool) -> None: ...

    def end(self) -> None: ...


class HttpChannel:
    def __init__(self, messages: HttpMessages, caller: HttpClient, credentials: Credentials) -> None:
        self.timeout_ms = messages.request.timeout_ms
        self._messages = messages
        self._caller = caller
        self._credentials = credentials

    async def exchange(self, turn: Turn) -> str:
        return await self._ask(turn, self._messages.request, None)

    async def _ask(self, turn: Turn, template: RequestTemplate, completion: Completion | None) -> str:
        """`completion` is given the answer's JSON, if a model's tool calls are to be read from it."""
        while True:
            try:
                return await self._try(turn, template, completion)
            except Failure as failure:
                if failure.retry_after is None or turn.retry_count >= self._messages.retries:
                    raise
                wait = failure.retry_after or FIRST_BACKOFF_SECONDS * 2**turn.retry_count * random.uniform(0.5, 1)
                if asyncio.get_running_loop().time() + wait >= turn.deadline:
                    raise
            await asyncio.sleep(wait)
            if turn.status_code != HTTPStatus.TOO_MANY_REQUESTS:
                turn.calls_gap = "the message was sent again after a try that failed"
            turn.retry_count += 1
            turn.status_code = None

    async def close(self) -> None:
        """Connections belong to the run's pool."""

    async def _try(self, turn: Turn, template: RequestTemplate, completion: Completion | None) -> str:
        if completion:
            completion.restart()
        request = await self._credentials.sign(template.fill(turn.variables), turn.variables)
        for name, value in trace_context(turn.variables).items():
            request = with_header(request, name.title(), value)
        if not turn.retry_count:
            turn.started = time.perf_counter()  # Fetching a token is not the agent's latency.
        async with self._caller.send(request, AGENT) as response:
            turn.status_code = response.status
            await self._credentials.require_success(request, response, AGENT)
            return await self._read(response, turn, completion)

    async def _read(self, response: ClientResponse, turn: Turn, completion: Completion | None) -> str:
        messages = self._messages
        if messages.stream != "none":
            readers = messages.usage_reader, messages.report_reader
            reply = StreamedReply(messages.response_path, messages.is_last, messages.is_chunk, *readers, turn)
            kind = "server-sent event" if messages.stream == "sse" else "line"
            await self._read_stream(response, reply)
            return reply.whole(f"sent no {kind} with")
        body = await read_text(response, AGENT)
        if not (path := messages.response_path):
            return body
        document = parse(body, AGENT, ADVICE)
        turn.usage = self._messages.usage_reader.read(document)
        self._messages.report_reader.read(document, turn)
        if StreamEvent(document).model_failed:
            raise Failure(Delivery.ERROR, f"{AGENT} reported that its model failed", body)
        texts = [as_text(value) for value in path.find(document) if value is not None]
        if not texts:
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent nothing at responsePath '{path.text}'", body)
        return "\n".join(texts)

    async def _read_stream(self, response: ClientResponse, reply: _Streamed) -> None:
        messages = self._messages
        events = EventReader(AGENT) if messages.stream == "sse" else LineReader(AGENT)
        closed = False
        while not (closed or reply.ended):
            chunk = await response.content.read(_PIECE_BYTES)
            if len(chunk) == _PIECE_BYTES:  # With more at hand, reading never waits, and no deadline could end it.
                await asyncio.sleep(0)
            closed = not chunk
            for name, data in events.feed(chunk):
                if name == "message" and not data:
                    continue
                is_json = name == "message" or data.lstrip().startswith(("{", "[", '"'))
                reply.take(data, name, must_be_json=is_json and name not in _IDLE_EVENTS)
                if name in _LAST_EVENTS or data.strip() == "[DONE]":
                    closed = True
                    if not messages.is_last:  # An agent may send these after a failure too.
                        reply.end()
                    break
                if reply.ended:
                    break
