"""The HTTP protocol: one request for each turn."""

import asyncio
import random
import time
from functools import partial

from aiohttp import ClientResponse

from domain.connections.config import ConnectionConfig
from domain.connections.http import HttpMessages, read_http_messages
from domain.connections.urls import Endpoint
from domain.conversation import Delivery
from infrastructure.agents.answers import MAX_REPLY_BYTES, parse, read_text, reports_error, texts_at, too_large
from infrastructure.agents.client import Caller
from infrastructure.agents.conversations import AGENT, OpenChannel, Turn
from infrastructure.agents.credentials import Credentials
from infrastructure.agents.failures import Failure
from infrastructure.agents.sse import EventReader

FIRST_BACKOFF_SECONDS = 0.25

_PIECE_BYTES = 4096
_LAST_EVENTS = ("done", "end")
_IDLE_EVENTS = ("ping", "heartbeat", "keepalive")
_ADVICE = "; for plain text set responseFormat to text, and for events set stream to sse"


def prepare_http(config: ConnectionConfig, endpoint: Endpoint) -> OpenChannel:
    return partial(HttpChannel, read_http_messages(config, endpoint))


class HttpChannel:
    def __init__(self, messages: HttpMessages, caller: Caller, credentials: Credentials) -> None:
        self.timeout_ms = messages.request.timeout_ms
        self._messages = messages
        self._caller = caller
        self._credentials = credentials

    async def exchange(self, turn: Turn) -> str:
        while True:
            try:
                return await self._try(turn)
            except Failure as failure:
                if failure.retry_after is None or turn.retry_count >= self._messages.retries:
                    raise
                wait = failure.retry_after or FIRST_BACKOFF_SECONDS * 2**turn.retry_count * random.uniform(0.5, 1)
                if asyncio.get_running_loop().time() + wait >= turn.deadline:
                    raise
            await asyncio.sleep(wait)
            turn.retry_count += 1
            turn.status_code = None

    async def close(self) -> None:
        """Connections belong to the run's pool."""

    async def _try(self, turn: Turn) -> str:
        request = await self._credentials.sign(self._messages.request.fill(turn.variables), turn.variables)
        if not turn.retry_count:
            turn.started = time.perf_counter()  # Fetching a token is not the agent's latency.
        async with self._caller.send(request, AGENT) as response:
            turn.status_code = response.status
            await self._credentials.require_success(request, response, AGENT)
            if self._messages.streamed:
                return await self._read_stream(response, turn)
            body = await read_text(response, AGENT)
        if not (path := self._messages.response_path):
            return body
        document = parse(body, AGENT, _ADVICE)
        turn.usage = self._messages.meter.read(document)
        if not (texts := texts_at(path, document)):
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent nothing at responsePath '{path.text}'", body)
        return "\n".join(texts)

    async def _read_stream(self, response: ClientResponse, turn: Turn) -> str:
        events, size, ended, last = EventReader(AGENT), 0, False, ""
        pieces: list[str] = []
        while not ended:
            chunk = await response.content.read(_PIECE_BYTES)
            if len(chunk) == _PIECE_BYTES:  # With more at hand, reading never waits, and no deadline could end it.
                await asyncio.sleep(0)
            ended = not chunk
            for name, data in events.feed(chunk):
                if data.strip() == "[DONE]":
                    ended = True
                    break
                texts, last = self._read_event(name, data, turn), data
                if name in _LAST_EVENTS:
                    # A closing event may repeat the whole reply.
                    pieces, ended = pieces or texts, True
                    break
                pieces += texts
                size += sum(len(text.encode()) for text in texts)
                if size > MAX_REPLY_BYTES:
                    raise too_large(AGENT)
        if not pieces:
            path = self._messages.response_path
            wanted = f"anything at responsePath '{path.text}'" if path else "text"
            raise Failure(Delivery.MALFORMED, f"{AGENT} sent no server-sent event with {wanted}", last)
        return "".join(pieces)

    def _read_event(self, name: str, data: str, turn: Turn) -> list[str]:
        if name == "error":
            raise _broke_off(data)
        if name in _IDLE_EVENTS or not data:
            return []
        if not (path := self._messages.response_path):
            return [] if name in _LAST_EVENTS else [data]
        if name != "message" and not data.lstrip().startswith(("{", "[", '"')):
            return []
        document = parse(data, AGENT, "; for plain text set responseFormat to text")
        if reports_error(document):
            raise _broke_off(data)
        turn.usage = self._messages.meter.read(document, turn.usage)
        return texts_at(path, document)


def _broke_off(data: str) -> Failure:
    return Failure(Delivery.ERROR, f"{AGENT} reported an error in its stream", data)
