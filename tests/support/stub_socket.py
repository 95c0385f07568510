"""A WebSocket agent on a loopback port, whose behaviour is one function."""

import asyncio
import json
import threading
from contextlib import suppress
from dataclasses import dataclass

from aiohttp import web


@dataclass(frozen=True)
class Close:
    code: int = 1011
    reason: str = ""


@dataclass(frozen=True)
class Pause:
    seconds: float


class StubSocket:
    """`handler(message)` gets a frame's JSON, or else its text, and returns the frames to send. It must not block.

    A frame is a str or bytes (sent as it is), a dict or list (sent as JSON), a Pause or a Close.
    """

    def __init__(self, handler=lambda message: [{"reply": "Hello."}], greeting=()):
        self.handler = handler
        self.greeting = greeting
        self.messages = []
        self.handshakes = []
        """A request, with `path_qs` and `headers`, for each socket."""
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"ws://127.0.0.1:{self.port}"

    async def _serve(self, request):
        self.handshakes.append(request)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await _send(socket, self.greeting)
            async for frame in socket:
                message = frame.data
                with suppress(ValueError):
                    message = json.loads(message)
                self.messages.append(message)
                await _send(socket, self.handler(message))
        return socket


async def _send(socket, frames):
    for frame in frames:
        if isinstance(frame, Pause):
            await asyncio.sleep(frame.seconds)
        elif isinstance(frame, Close):
            await socket.close(code=frame.code, message=frame.reason.encode())
        elif isinstance(frame, bytes):
            await socket.send_bytes(frame)
        else:
            await socket.send_str(frame if isinstance(frame, str) else json.dumps(frame))
