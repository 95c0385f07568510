"""/metrics, and who may read it."""

import asyncio
import hmac
from ipaddress import ip_address
from typing import Any

import msgspec
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from werkzeug.exceptions import MethodNotAllowed

from domain.agents.connections.addresses import is_local
from domain.common.errors import NotFound, Unauthorized
from interface.monitoring.metrics import Metrics
from interface.monitoring.requests import name_route, request_id
from interface.web.problems import PROBLEM, describe, headers_for

_FORWARDING = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")


class MetricsApp:
    """Serves /metrics. It needs none of the API's threads, so it still answers when they are all busy."""

    def __init__(self, metrics: Metrics, token: str | None, public_url: str) -> None:
        self._metrics, self._token, self._is_private = metrics, token, is_local(public_url)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            self._admit(Request(scope))
            text = await asyncio.to_thread(generate_latest, self._metrics.registry)
            response = Response(text, 200, {"Cache-Control": "no-store"}, CONTENT_TYPE_LATEST)
        except Exception as error:
            problem = describe(error, request_id())
            response = Response(msgspec.json.encode(problem), problem.status, headers_for(error), PROBLEM)
        await response(scope, receive, send)

    def _admit(self, request: Request) -> None:
        if request.scope["path"] != "/metrics":
            raise NotFound("A worker serves only /metrics.")
        name_route("/metrics")
        if request.method not in ("GET", "HEAD"):
            raise MethodNotAllowed(["GET", "HEAD"])
        if self._token:
            scheme, _, sent = request.headers.get("Authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(sent.strip().encode(), self._token.encode()):
                raise Unauthorized("Send TESTIGO_METRICS_TOKEN in the header Authorization: Bearer.")
        elif not (self._is_private and _is_from_this_machine(request)):
            raise Unauthorized("Set TESTIGO_METRICS_TOKEN, and send it in the header Authorization: Bearer.")


def _is_from_this_machine(request: Request) -> bool:
    """A local proxy may connect from loopback with no forwarding header, so the caller also checks the public URL."""
    if request.client is None or any(name in request.headers for name in _FORWARDING):
        return False
    return ip_address(request.client.host).is_loopback
