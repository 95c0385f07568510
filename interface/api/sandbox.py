"""The sandbox's routes, which answer as the billing provider does."""

import logging
from base64 import b64decode
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from werkzeug import Request, Response

from application.runs.sandboxes import SANDBOX_KEY_START, call_sandbox
from application.services import Services
from domain.aggregates import new_id
from domain.billing.calls import Outcome
from domain.billing.forms import MAX_BODY_BYTES, parse_request
from domain.billing.provider import refuse
from domain.errors import Unauthorized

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
        request = parse_request(http.method, http.path, http.query_string, body, http.headers.get("Idempotency-Key"))
        headers = {"Request-Id": new_id()}
        try:
            key = sandbox_key(http.headers["Authorization"]) or ""
            call = call_sandbox(self._services, key, request, headers["Request-Id"])
        except Unauthorized as error:
            return _json({"error": {"type": "invalid_request_error", "message": error.detail}}, 401, headers)
        except Exception:
            logger.exception("A sandbox call could not be recorded.")
            call = refuse(request, Outcome.ERROR)
        if call.outcome is Outcome.REPLAYED:
            headers["Idempotent-Replayed"] = "true"
        return _json(call.response, call.status, headers)


def _json(body: object, status: int, headers: dict[str, str]) -> Response:
    return Response(msgspec.json.encode(body), status, headers, mimetype="application/json")
