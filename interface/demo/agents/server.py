"""Serves an agent over HTTP on loopback, in the default shape of an agent connection."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Agent = Callable[[dict[str, Any]], str]
"""Takes the JSON that Testigo posts, and gives the reply."""


@contextmanager
def serve_agent(agent: Agent) -> Iterator[str]:
    """Yields the agent's URL, on a free port."""
    with _Server(agent) as server:
        thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
            thread.join()


class _Server(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, agent: Agent) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.agent = agent


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        status, answer = self._answer()
        body = json.dumps(answer).encode()
        with suppress(ConnectionError):  # The caller may have given up.
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def _answer(self) -> tuple[HTTPStatus, dict[str, str]]:
        try:
            request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))))
        except ValueError:
            request = None
        if not isinstance(request, dict):
            return HTTPStatus.BAD_REQUEST, {"error": "The body must be a JSON object."}
        try:
            return HTTPStatus.OK, {"reply": self.server.agent(request)}
        except Exception as error:
            return HTTPStatus.INTERNAL_SERVER_ERROR, {"error": f"{type(error).__name__}: {error}"}

    def log_message(self, format: str, *args: Any) -> None:
        """Stays quiet: the terminal belongs to the run."""
