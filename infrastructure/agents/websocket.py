"""The client of the WebSocket protocol."""

import asyncio
import itertools
import time
from contextlib import suppress

from aiohttp import (
    ClientError,
    ClientResponse,
    ClientWebSocketResponse,
    WebSocketError,
    WSCloseCode,
    WSMessage,
    WSMsgType,
)

from domain.agents.connections.templates import as_template_text
from domain.agents.conversation import Delivery
from infrastructure.agents.answers import too_large
from infrastructure.agents.client import HttpClient
from infrastructure.agents.conversations import AGENT, Turn
from infrastructure.agents.credentials import Credentials
from infrastructure.agents.failures import Failure
from infrastructure.agents.protocols.websocket import SocketMessages
from infrastructure.agents.sse import MAX_STREAM_BYTES
from infrastructure.agents.streams import StreamedReply

PONG_SECONDS = 2
CLOSE_SECONDS = 1
_FRAMES_AT_ONCE = 100
_LEAST_FRAME_BYTES = 16
"""What a frame counts for at the least, so that empty ones cannot pile up for ever."""


class ReplyReader:
    def __init__(self, messages: SocketMessages, turn: Turn) -> None:
        readers = messages.usage_reader, messages.report_reader
        self._reply = StreamedReply(messages.response_path, messages.is_last, messages.is_chunk, *readers, turn)
        self._separator = "" if messages.is_last else "\n"
        self._stream_bytes = 0

    def feed(self, frame: str) -> str | None:
        """The reply, once it is whole. Broken JSON may be a lost chunk, so it is not skipped as other text is."""
        self._stream_bytes += max(len(frame.encode()), _LEAST_FRAME_BYTES)
        if self._stream_bytes > MAX_STREAM_BYTES:
            raise too_large(AGENT)
        reply, in_chunks = self._reply, self._reply.unfinished
        reply.take(frame, must_be_json=frame.lstrip().startswith("{"), separator=self._separator)
        if reply.ended or (reply.has_text and not reply.unfinished):
            return reply.whole("ended its reply without", may_be_empty=not in_chunks)
        return None


class SocketChannel:
    """A task reads the socket all the time: it answers pings, and drops the frames that no turn is waiting for."""

    def __init__(self, messages: SocketMessages, caller: HttpClient, credentials: Credentials) -> None:
        self.timeout_ms = messages.handshake.timeout_ms
        self._messages = messages
        self._caller = caller
        self._credentials = credentials
        self._socket: ClientWebSocketResponse | None = None
        self._transport: asyncio.Transport | None = None
        self._listening: asyncio.Task[None] | None = None
        self._waiting: tuple[ReplyReader, asyncio.Future[str | Failure]] | None = None
        self._caught_up = asyncio.Event()
        self._ended: Failure | None = None
        self._unanswered = False

    async def exchange(self, turn: Turn) -> str:
        if self._unanswered:
            raise Failure(Delivery.ERROR, f"{AGENT} left an earlier turn unanswered, so this one was not sent")
        frame = as_template_text(self._messages.body(turn.variables))
        self._unanswered = True
        try:
            socket = self._socket or await self._open(turn)
            await self._caller.announce_secrets()
            await self._catch_up(socket)
            reply: asyncio.Future[str | Failure] = asyncio.get_running_loop().create_future()
            self._waiting = ReplyReader(self._messages, turn), reply
            turn.started = time.perf_counter()
            await socket.send_str(frame)
            outcome = await reply
        except (ClientError, ConnectionError):
            raise self._ended or _closed() from None
        finally:
            self._waiting = None
        if isinstance(outcome, Failure):
            raise outcome
        self._unanswered = False
        return outcome

    async def close(self) -> None:
        if self._socket and self._listening:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(CLOSE_SECONDS):
                        await self._socket.close()
            finally:
                self._listening.cancel()
                if self._transport and self._transport.get_write_buffer_size():
                    self._transport.abort()  # Closing waits for the agent to read what is unsent, which may be never.

    async def _open(self, turn: Turn) -> ClientWebSocketResponse:
        opening = [as_template_text(fill(turn.variables)) for fill in self._messages.opening]
        request = await self._credentials.sign(self._messages.handshake.fill(turn.variables), turn.variables)

        async def refuse(response: ClientResponse) -> None:
            turn.status_code = response.status
            await self._credentials.require_success(request, response, AGENT)

        self._socket = socket = await self._caller.open_socket(request, AGENT, refuse)
        self._transport = socket._writer.transport
        self._listening = asyncio.create_task(self._listen(socket))
        await self._caller.announce_secrets()
        for frame in opening:
            await socket.send_str(frame)
        return socket

    async def _catch_up(self, socket: ClientWebSocketResponse) -> None:
        """Frames keep their order, so once the pong is here, so is all that the agent sent before it."""
        await asyncio.sleep(self._messages.pause_ms / 1000)
        if not self._ended:
            self._caught_up.clear()
            await socket.ping()
            with suppress(TimeoutError):
                async with asyncio.timeout(min(PONG_SECONDS, self.timeout_ms / 4000)):
                    await self._caught_up.wait()
        if self._ended:
            raise self._ended

    async def _listen(self, socket: ClientWebSocketResponse) -> None:
        ended = _closed()
        with suppress(ClientError, ConnectionError):
            for count in itertools.count(1):
                if count % _FRAMES_AT_ONCE == 0:  # In a flood, receiving never waits, and no deadline could end it.
                    await asyncio.sleep(0)
                message = await socket.receive()
                if message.type is WSMsgType.PING:
                    await socket.pong(message.data)
                elif message.type is WSMsgType.PONG:
                    self._caught_up.set()
                elif message.type is WSMsgType.TEXT:
                    self._take(message.data)
                elif message.type is WSMsgType.BINARY:
                    self._take(message.data.decode(errors="replace"))
                else:
                    ended = _why_ended(message)
                    break
        self._ended = ended
        self._caught_up.set()
        self._settle(ended)

    def _take(self, frame: str) -> None:
        try:
            if self._waiting and (text := self._waiting[0].feed(frame)) is not None:
                self._settle(text)
        except Failure as failure:
            self._settle(failure)

    def _settle(self, outcome: str | Failure) -> None:
        if self._waiting and not self._waiting[1].done():
            self._waiting[1].set_result(outcome)
        self._waiting = None


def _why_ended(message: WSMessage) -> Failure:
    if isinstance(message.data, WebSocketError):
        if message.data.code == WSCloseCode.MESSAGE_TOO_BIG:
            return too_large(AGENT)
        return Failure(Delivery.MALFORMED, f"{AGENT} sent a frame that is not valid")
    return _closed(f"code {message.data} {message.extra or ''}" if message.type is WSMsgType.CLOSE else "")


def _closed(cause: str = "") -> Failure:
    return Failure(Delivery.ERROR, f"{AGENT} closed the socket before the end of its reply", cause)
