"""Extends uvicorn's HTTP protocol to limit the size of headers and to report broken requests."""

import re
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from interface.sandbox.arrivals import ON_RESET

MAX_HEADER_BYTES = 64 * 1024
_AUTHORIZATION = re.compile(rb"^authorization:[ \t]*([^\r\n]*)", re.IGNORECASE | re.MULTILINE)


class HttpProtocol(HttpToolsProtocol):
    _allowed = MAX_HEADER_BYTES
    """Bytes that may still come before the headers end, or before more of the body comes."""
    _head: bytearray | None = None
    """The bytes received so far of a request whose headers have not ended."""
    _in_body = False

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            piece, data = data[: self._allowed], data[self._allowed :]
            self._allowed -= len(piece)
            if not self._in_body:
                self._head = self._head or bytearray()
                self._head += piece
            super().data_received(piece)
            if not self._allowed:
                self.send_400_response("The request's line and headers are over the limit of 64 kB.")

    def on_headers_complete(self) -> None:
        self._allowed = MAX_HEADER_BYTES
        super().on_headers_complete()
        self._head, self._in_body = None, True

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()

    def on_body(self, body: bytes) -> None:
        self._allowed = MAX_HEADER_BYTES
        super().on_body(body)

    def connection_lost(self, exc: Exception | None) -> None:
        """A request that was waiting its turn, or could not be parsed, reaches the application as one cut short."""
        super().connection_lost(exc)
        if isinstance(exc, ConnectionError) and self.cycle and (notify := self.cycle.scope["state"].get(ON_RESET)):
            notify()
        while self.pipeline:
            cycle, app = self.pipeline.pop()
            cycle.disconnected = True
            self._start_asgi_task(cycle, app)
        if self._head and (found := _AUTHORIZATION.search(self._head)):
            self._announce_broken_request(bytes(found[1]))

    def _announce_broken_request(self, authorization: bytes) -> None:
        """Only its sender is known, which is enough to tell a sandbox that it missed a call."""

        async def receive() -> Any:
            return {"type": "http.disconnect"}

        async def send(message: Any) -> None:
            pass

        scope = {"type": "http", "http_version": "1.1", "method": "POST", "path": "/", "query_string": b""}
        sender: dict[str, Any] = {"client": self.client, "headers": [(b"authorization", authorization)], "state": {}}
        task = self.loop.create_task(self.app({**scope, **sender}, receive, send))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
