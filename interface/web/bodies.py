"""Reading a request's body on the event loop, before any thread works on it.

A thread reads it later, and by then a client that has hung up looks like one that sent nothing.
"""

import asyncio
from typing import Any

import msgspec

from domain.common.errors import Invalid
from interface.monitoring.requests import request_id
from interface.web.body_limits import BODY_LIMIT
from interface.web.problems import PROBLEM, describe

_SILENCE_S, _WHOLE_BODY_S = 20, 300
_SMALL_BYTES = 128 * 1024
_LARGE_AT_ONCE = 32
_INCOMPLETE = (
    "The request's body did not arrive whole, so nothing was done. "
    "If the client asks to upgrade the connection, as to HTTP/2, make it use HTTP/1.1."
)


class IncompleteBody(Exception):
    """The client hung up or went silent before the end of its body."""


class Bodies:
    def __init__(self) -> None:
        self._room_for_large = asyncio.Semaphore(_LARGE_AT_ONCE)

    async def serve(self, app: Any, scope: Any, receive: Any, send: Any, limit: int) -> None:
        """Calls the application only once the whole request has arrived."""
        scope[BODY_LIMIT] = limit
        if _declared_length(scope) > limit:
            await app(scope, receive, send)  # It refuses the request by its length, without reading it.
            return
        try:
            message = await self.read(scope, receive, limit)
        except IncompleteBody:
            await refuse_incomplete(send)
        else:
            await app(scope, replaying(message, receive), send)

    async def read(self, scope: Any, receive: Any, limit: int) -> dict[str, Any]:
        """The whole body as one ASGI message or, if it is over the limit, enough of it to show that."""
        body = bytearray()
        try:
            async with asyncio.timeout(_WHOLE_BODY_S):
                more = await _read_past(min(limit, _SMALL_BYTES), body, receive)
                if more and len(body) <= limit:
                    async with self._room_for_large:  # This bounds the memory that slow uploads can hold.
                        more = await _read_past(limit, body, receive)
        except TimeoutError:
            raise IncompleteBody from None
        if not more and _was_skipped(scope, body):
            raise IncompleteBody
        return {"type": "http.request", "body": bytes(body), "more_body": more}


def replaying(message: dict[str, Any], receive: Any) -> Any:
    """An ASGI `receive` that gives this message first."""
    waiting = [message]

    async def receiving() -> Any:
        return waiting.pop() if waiting else await receive()

    return receiving


async def refuse_incomplete(send: Any) -> None:
    problem = describe(Invalid("", _INCOMPLETE), request_id())
    headers = [(b"content-type", PROBLEM.encode()), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": problem.status, "headers": headers})
    await send({"type": "http.response.body", "body": msgspec.json.encode(problem)})


async def _read_past(size: int, body: bytearray, receive: Any) -> bool:
    """Adds to `body` until it ends or is over this size. Returns True if there is more."""
    while len(body) <= size:
        async with asyncio.timeout(_SILENCE_S):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise IncompleteBody
        body += message["body"]
        if not message["more_body"]:
            return False
    return True


def _declared_length(scope: Any) -> int:
    return next((int(value) for name, value in scope["headers"] if name == b"content-length"), 0)


def _was_skipped(scope: Any, body: bytearray) -> bool:
    """The HTTP parser drops the body of a request that asks for an upgrade."""
    if body:
        return False
    names = {name for name, _ in scope["headers"]}
    return _declared_length(scope) > 0 or {b"upgrade", b"transfer-encoding"} <= names
