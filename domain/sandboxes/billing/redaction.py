"""Taking secrets out of a call to the sandbox, without changing what the call asks for."""

from dataclasses import replace

from domain.agents.connections.scrubbing import Scrubber, looks_like_a_token
from domain.agents.connections.secret_names import is_secret_name
from domain.sandboxes.billing.requests import VERSION_HEADER
from domain.sandboxes.billing.versions import is_served
from domain.sandboxes.calls import Request
from domain.sandboxes.world import UNREADABLE

_FREE_TEXT = {"description", "metadata", "name", "phone", "address", "shipping", UNREADABLE}


def without_secrets(request: Request, secrets: set[str]) -> Request:
    """Removes every secret from free text and from a parameter with a secret's name. Elsewhere, only tokens go.

    That keeps routes, names, amounts and enums intact: any header's value counts as a secret, and such a value
    may well be `customer`, `9000` or a version of the API.
    """
    everywhere = Scrubber(secret for secret in secrets if looks_like_a_token(secret))
    in_text = Scrubber(secrets)
    free = _FREE_TEXT | ({"reason"} if request.path.startswith("/v1/escalations") else set())
    return replace(
        request,
        path=everywhere.text(request.path),
        params={
            everywhere.text(name): (in_text if name in free or is_secret_name(name) else everywhere).value(value)
            for name, value in request.params.items()
        },
        idempotency_key=request.idempotency_key and everywhere.text(request.idempotency_key),
        headers={
            name: value if name == VERSION_HEADER and is_served(request) else everywhere.text(value)
            for name, value in request.headers.items()
        },
    )
