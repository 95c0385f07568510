"""uvicorn's httptools protocol, which on its own gathers headers without end and drops pipelined requests unseen."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024


class HttpProtocol(HttpToolsProtocol):
    _allowed = MAX_HEADER_BYTES
    """Bytes that may still come before the headers end, or before more of the body comes."""

    def data_received(self, data: bytes) -> None:
        while data and not self.transport.is_closing():
            piece, data = data[: self._allowed], data[self._allowed :]
            self._allowed -= len(piece)
            super().data_received(piece)
            if not self._allowed:
                self.send_400_response("The request's line and headers are over the limit of 64 kB.")

    def on_headers_complete(self) -> None:
        self._allowed = MAX_HEADER_BYTES
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._allowed = MAX_HEADER_BYTES
        super().on_body(body)

    def connection_lost(self, exc: Exception | None) -> None:
        """The application gets each request that was waiting its turn, as one whose client has hung up."""
        super().connection_lost(exc)
        while self.pipeline:
            cycle, app = self.pipeline.pop()
            cycle.disconnected = True
            self._start_asgi_task(cycle, app)
