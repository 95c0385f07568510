"""A function of the test's own process, as an agent on loopback."""

import asyncio
import json
import secrets
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import copy_context
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from pytest_testigo.harness import call


class FunctionServer(ThreadingHTTPServer):
    """The function is called on `loop`, or from it in a thread, with the context variables that the test had set."""

    request_queue_size = 128

    def __init__(self, function: Callable[..., Any], loop: asyncio.AbstractEventLoop) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._function, self._loop, self._context = function, loop, copy_context()
        self._turns: list[Future[tuple[int, str]]] = []
        self.path = f"/{secrets.token_hex(16)}"
        self.url = f"http://127.0.0.1:{self.server_port}{self.path}"
        self.errors: list[BaseException] = []
        """What the function has raised."""

    def __enter__(self) -> "FunctionServer":
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
        for turn in self._turns:
            turn.cancel()

    def answer(self, body: dict[str, Any]) -> tuple[int, str]:
        turn = self._context.copy().run(asyncio.run_coroutine_threadsafe, self._answer(body), self._loop)
        self._turns.append(turn)
        return turn.result()

    async def _answer(self, body: dict[str, Any]) -> tuple[int, str]:
        try:
            answer = await call(self._function, body)
            return 200, answer if answer.startswith("{") else f'{{"reply": {answer}}}'
        except asyncio.CancelledError:
            raise
        except BaseException as error:  # SystemExit too, and what `pytest.skip` raises.
            self.errors.append(error)
            return 500, json.dumps({"error": "".join(traceback.format_exception_only(error)).strip()})

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Testigo has given up on the turn, and its result says so."""


class _Handler(BaseHTTPRequestHandler):
    server: FunctionServer

    def do_POST(self) -> None:
        if self.path != self.server.path:
            self.send_error(404)
            return
        status, text = self.server.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        content = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not logged."""


@contextmanager
def background_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """A function that hangs keeps its thread, but not the test."""
    started: Future[asyncio.AbstractEventLoop] = Future()
    stopping = asyncio.Event()

    async def serve() -> None:
        started.set_result(asyncio.get_running_loop())
        await stopping.wait()

    thread = threading.Thread(target=asyncio.run, args=(serve(),), daemon=True)
    thread.start()
    try:
        yield started.result()
    finally:
        with suppress(RuntimeError):  # The function has stopped the loop.
            started.result().call_soon_threadsafe(stopping.set)
        thread.join(1)
