"""What a route may ask of the request that it is answering."""

from typing import cast

from flask import Response, current_app, g, request

from application import rate_limits
from application.access import Caller
from application.keys import identify
from application.services import Services
from domain.clock import now
from domain.errors import Invalid, Unauthorized


def services() -> Services:
    return cast(Services, current_app.extensions["testigo"])


def caller() -> Caller:
    return cast(Caller, g.caller)


def own_url(path: str) -> str:
    """By the public address if one is set, else by the one that this client used."""
    return (services().public_url if services().public_url_is_set else request.host_url.rstrip("/")) + path


def idempotency_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key is not None and not 1 <= len(key) <= 255:
        raise Invalid("Idempotency-Key", "It must have from 1 to 255 characters.")
    return key


def authenticate() -> None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise Unauthorized("Send an API key in the header Authorization: Bearer tgo_live_…")
    g.caller, key = identify(services(), token.strip(), g.request_id)
    g.allowance = rate_limits.count(services(), key.prefix, services().rate_limit)
    key.require_valid(now())
    g.allowance.require("requests")


def add_common_headers(response: Response) -> Response:
    response.headers["X-Request-Id"] = g.request_id
    response.headers["X-Content-Type-Options"] = "nosniff"
    if allowance := g.get("allowance"):
        response.headers["X-RateLimit-Limit"] = allowance.limit
        response.headers["X-RateLimit-Remaining"] = allowance.remaining
        response.headers["X-RateLimit-Reset"] = allowance.resets_at
    return response
