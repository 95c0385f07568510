"""The sandbox's routes, which answer as the attempt's world does."""

import logging
from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from werkzeug import Request, Response

from application.common.services import Services
from application.sandboxes.calls import call_sandbox
from domain.common.errors import Unauthorized
from domain.sandboxes.calls import Call, CallOutcome
from domain.sandboxes.sandbox import SANDBOX_KEY_START
from domain.sandboxes.world import MAX_BODY_BYTES, HttpCall, ToolCall
from domain.sandboxes.worlds import world_named
from interface.monitoring.requests import name_route, request_id
from interface.sandbox.arrivals import note_reached_sandbox, note_unrecorded

THREADS = 8
logger = logging.getLogger(__name__)


def sandbox_key(authorization: str) -> str | None:
    """The key in an Authorization header, if it is a sandbox's. Stripe takes it as Bearer, or as Basic's user."""
    scheme, _, key = authorization.partition(" ")
    if scheme.lower() == "basic":
        with suppress(ValueError):
            key = b64decode(key).decode().partition(":")[0]
    return key.strip() if key.strip().startswith(SANDBOX_KEY_START) else None


class SandboxApp:
    def __init__(self, services: Services) -> None:
        self._services = services

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._answer(Request(environ))(environ, start_response)

    def _answer(self, http: Request) -> Response:
        sent = HttpCall(
            http.method, http.path, http.query_string, http.stream.read(MAX_BODY_BYTES + 1), dict(http.headers)
        )
        headers = {"Request-Id": request_id()}
        key = sandbox_key(http.headers["Authorization"]) or ""
        call = answer_call(self._services, key, sent)
        name_route(f"sandbox:{call.operation or 'unmatched'}")
        if call.outcome is CallOutcome.REPLAYED:
            headers["Idempotent-Replayed"] = "true"
        return Response(msgspec.json.encode(call.response), call.status, headers, mimetype="application/json")


def answer_call(services: Services, key: str, sent: HttpCall | ToolCall) -> Call:
    """A call whose sandbox cannot be found or reached is refused in the default world's words."""
    note_reached_sandbox()
    try:
        return call_sandbox(services, key, sent, request_id())
    except Unauthorized as error:
        return replace(_unrecorded(sent), status=401, response=unauthorized(error.detail))
    except Exception:
        logger.exception("A sandbox call could not be recorded.")
        note_unrecorded()
        return _unrecorded(sent)


def _unrecorded(sent: HttpCall | ToolCall) -> Call:
    world = world_named(None)
    return world.refuse(world.parse(sent, set()), CallOutcome.ERROR)


def unauthorized(message: str) -> dict[str, Any]:
    return {"error": {"type": "invalid_request_error", "message": message}}
