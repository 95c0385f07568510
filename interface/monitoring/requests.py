"""Giving each request its id, and logging it once it is answered."""

import logging
import time
from collections.abc import Callable
from typing import Any

from domain.common.aggregates import new_id
from interface.monitoring.logs import about

Count = Callable[[str, str, int, float], None]
"""Takes a request's method, route, status and seconds."""

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_ROUTINE = ("/healthz", "/metrics")

logger = logging.getLogger(__name__)


def request_id() -> str:
    return about.get()["request_id"]


def name_route(template: str) -> None:
    """Sets the route for logs and metrics. Never pass the path: it may hold a token, and paths are unbounded."""
    about.get()["route"] = template


class RequestLogger:
    """ASGI middleware. Threads that work on the request inherit its context."""

    def __init__(self, app: Any, count: Count | None = None) -> None:
        self._app, self._count = app, count

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        about.set(request := {"request_id": new_id(), "method": method, "route": "unmatched"})
        status, began = 500, time.perf_counter()

        async def sending(message: Any) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (b"x-request-id", request["request_id"].encode())]
            await send(message)

        try:
            await self._app(scope, receive, sending)
        finally:
            seconds = time.perf_counter() - began
            if self._count:
                self._count(method, request["route"], status, seconds)
            level = logging.DEBUG if status == 200 and request["route"] in _ROUTINE else logging.INFO
            fields = {"status": status, "duration_ms": round(seconds * 1000, 1)}
            logger.log(level, "Request answered.", extra={"fields": fields})
