"""A first-come, first-served limit on concurrency, shared by all the threads and event loops of a process."""

import asyncio
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future, InvalidStateError
from contextlib import asynccontextmanager, suppress

_lock = threading.Lock()
_lines: dict[str, list[Future[None]]] = {}
"""Those at the front of a line have their turn, and the rest wait."""


@asynccontextmanager
async def take_turn(key: str, at_once: int) -> AsyncIterator[None]:
    ticket: Future[None] = Future()
    with _lock:
        line = _lines.setdefault(key, [])
        line.append(ticket)
        _admit(line[:at_once])
    try:
        await asyncio.wrap_future(ticket)
        yield
    finally:
        with _lock:
            line.remove(ticket)
            _admit(line[:at_once])
            if not line:
                del _lines[key]


def _admit(tickets: list[Future[None]]) -> None:
    for ticket in tickets:
        with suppress(InvalidStateError):  # It has its turn already, or has given up.
            ticket.set_result(None)
