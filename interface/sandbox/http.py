"""The sandbox's routes, which answer as the billing provider does."""

import logging
from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from werkzeug import Request, Response

from application.common.services import Services
from application.sandboxes.calls import SANDBOX_KEY_START, call_sandbox
from domain.common.errors import Unauthorized
from domain.sandboxes import calls
from domain.sandboxes.billing.forms import MAX_BODY_BYTES, parse_request
from domain.sandboxes.billing.provider import operation_of, refuse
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
        body = http.stream.read(MAX_BODY_BYTES + 1)
        sent = dict(http.headers)
        request = parse_request(http.method, http.path, http.query_string, body, sent.get("Idempotency-Key"), sent)
        headers = {"Request-Id": request_id()}
        key = sandbox_key(http.headers["Authorization"]) or ""
        name_route(f"sandbox:{operation_of(request) or 'unmatched'}")
        status, response, replayed = answer_call(self._services, key, request)
        if replayed:
            headers["Idempotent-Replayed"] = "true"
        return Response(msgspec.json.encode(response), status, headers, mimetype="application/json")


def answer_call(services: Services, key: str, request: calls.Request) -> tuple[int, dict[str, Any], bool]:
    """The status, the body, and whether they are a replay."""
    note_reached_sandbox()
    try:
        call = call_sandbox(services, key, request, request_id())
    except Unauthorized as error:
        return 401, unauthorized(error.detail), False
    except Exception:
        logger.exception("A sandbox call could not be recorded.")
        note_unrecorded()
        call = refuse(request, calls.CallOutcome.ERROR)
    return call.status, call.response, call.outcome is calls.CallOutcome.REPLAYED


def unauthorized(message: str) -> dict[str, Any]:
    return {"error": {"type": "invalid_request_error", "message": message}}
