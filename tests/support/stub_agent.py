"""An agent on a loopback port, whose behaviour is one function."""

import json
import socket
import threading
import traceback
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    """With its query."""
    headers: Message
    """Names are found in any case, and a missing one is None."""
    json: Any
    """None when the body is not JSON."""
    body: bytes


@dataclass(frozen=True)
class Raw:
    status: int = 200
    body: str | bytes | dict | Iterable[str | bytes] = b""
    """A dict is sent as JSON. The pieces of an iterable are sent one by one, as they come."""
    headers: dict[str, str] = field(default_factory=dict)


class HangUp(Exception):
    """Raised in a handler, or in a streamed body, to drop the connection."""


class StubAgent:
    """`handler(request)` returns a str (sent as `{"reply": …}`), a dict or list (sent as JSON), or a Raw.

    It may block: `agent.closing.wait()` does so until the `with` block ends. If it raises, the answer is a 500.
    """

    def __init__(self, handler=lambda request: "Hello.", host="127.0.0.1"):
        self.handler = handler
        self.requests: list[Request] = []
        self.closing = threading.Event()
        self._server = _Server((host, 0), _Handler)
        self._server.agent = self
        self._server.connections = set()
        self.port = self._server.server_address[1]
        self.url = f"http://{host}:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._server.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        self.closing.set()


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def server_bind(self):
        """Without the base class's reverse lookup of the host."""
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections.add(self.connection)
        with suppress(OSError, HangUp):
            super().handle()
        self.server.connections.discard(self.connection)

    def answer(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        try:
            parsed = json.loads(body)
        except ValueError:
            parsed = None
        request = Request(self.command, self.path, self.headers, parsed, body)
        self.server.agent.requests.append(request)
        try:
            result = self.server.agent.handler(request)
        except HangUp:
            raise
        except Exception:
            traceback.print_exc()
            result = Raw(500, traceback.format_exc())
        if not isinstance(result, Raw):
            document = {"reply": result} if isinstance(result, str) else result
            result = Raw(200, json.dumps(document), {"Content-Type": "application/json"})
        self.send(result)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def send(self, raw):
        body = json.dumps(raw.body) if isinstance(raw.body, dict) else raw.body
        self.send_response(raw.status)
        for name, value in raw.headers.items():
            self.send_header(name, value)
        if isinstance(body, str | bytes):
            self.send_header("Content-Length", str(len(_encoded(body))))
            self.end_headers()
            self.wfile.write(_encoded(body))
            return
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for piece in filter(None, map(_encoded, body)):
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))
        self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        pass


def _encoded(piece):
    return piece.encode() if isinstance(piece, str) else piece
