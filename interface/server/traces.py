"""The route at which OpenTelemetry exporters deliver spans: OTLP over HTTP."""

import asyncio
import gzip
import zlib
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

import msgspec
from werkzeug.exceptions import MethodNotAllowed

from application.ports.mailboxes import Mailboxes
from domain.agents.traces.settings import TRACES_PATH
from domain.common.errors import Invalid, Refusal
from infrastructure.agents.traces.mail import deliver
from infrastructure.agents.traces.otlp import Export
from interface.monitoring.requests import name_route, request_id
from interface.web.body_limits import BodyTooLarge
from interface.web.problems import MAX_BODY_BYTES, PROBLEM, describe, headers_for

_JSON, _PROTOBUF = "application/json", "application/x-protobuf"


class UnsupportedBody(Refusal):
    code = "unsupported_media_type"


class TracesApp:
    """It takes no key, since a trace's id is its credential. An answer does not tell whether an id was known."""

    def __init__(self, mailboxes: Mailboxes) -> None:
        self._mailboxes = mailboxes
        self._threads = ThreadPoolExecutor(2, "traces")  # Its own, so that a flood of spans holds up nothing else.

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        name_route(TRACES_PATH)
        try:
            kind = await self._take(scope, receive)
            status, headers, body = 200, {"content-type": kind}, b"{}" if kind == _JSON else b""
        except (Refusal, MethodNotAllowed) as error:
            problem = describe(error, request_id())
            status, body = problem.status, msgspec.json.encode(problem)
            headers = {"content-type": PROBLEM, **headers_for(error)}
        lines = [(name.encode(), value.encode()) for name, value in headers.items()]
        lines.append((b"content-length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": status, "headers": lines})
        await send({"type": "http.response.body", "body": body})

    async def _take(self, scope: Any, receive: Any) -> str:
        """Returns the body's media type, which the answer must have too."""
        headers: dict[str, str] = {name.decode(): value.decode("latin-1").lower() for name, value in scope["headers"]}
        kind = headers.get("content-type", "").partition(";")[0].strip()
        encoding = headers.get("content-encoding", "identity")
        if scope["method"] != "POST":
            raise MethodNotAllowed(["POST"])
        if kind not in (_JSON, _PROTOBUF):
            raise UnsupportedBody(f"Send OTLP over HTTP, with the Content-Type {_PROTOBUF} or {_JSON}.")
        if encoding not in ("identity", "gzip"):
            raise UnsupportedBody("Send the body as it is, or compressed with gzip.")
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            raise BodyTooLarge(MAX_BODY_BYTES)
        body = (await receive())["body"]
        await asyncio.wrap_future(self._threads.submit(self._deliver, body, encoding == "gzip", kind == _JSON))
        return kind

    def _deliver(self, body: bytes, is_compressed: bool, is_json: bool) -> None:
        if is_compressed and len(body) <= MAX_BODY_BYTES:
            try:
                body = gzip.GzipFile(fileobj=BytesIO(body)).read(MAX_BODY_BYTES + 1)
            except (OSError, EOFError, zlib.error):
                raise Invalid("", "The body is not valid gzip.") from None
        if len(body) > MAX_BODY_BYTES:
            raise BodyTooLarge(MAX_BODY_BYTES)
        deliver(self._mailboxes, Export(body, is_json))
