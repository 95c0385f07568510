"""Registering a client, which needs no sign-in."""

import re
from urllib.parse import urlsplit

from application.common import rate_limits
from application.common.services import Services
from domain.common.actors import Actor
from domain.common.errors import Forbidden
from domain.identity.oauth.clients import LOOPBACK, OAuthClient, check_client, client_id
from domain.log.opening import INSTANCE

GATE = Actor("system:gate")
AN_HOUR_FROM_AN_ADDRESS = 20
A_DAY = 200


def is_offered(services: Services) -> bool:
    own = urlsplit(services.public_url)
    return own.scheme == "https" or own.hostname in LOOPBACK


def require_offered(services: Services) -> None:
    if not is_offered(services):
        raise Forbidden(
            f"OAuth is off, because its tokens would travel unencrypted to {services.public_url}. "
            "Set TESTIGO_PUBLIC_URL to an https address, or give the client an API key."
        )


def register_client(
    services: Services, name: str | None, uris: tuple[str, ...], address: str | None, request_id: str | None = None
) -> OAuthClient:
    """Only a new client counts against the limits, so a flood of them does not shut out the apps already known."""
    name = " ".join((name or "").split()) or "Unnamed client"
    check_client(name, uris)
    if known := find_client(services, client_id(name, uris)):
        return known
    for counter, limit, window_s in ((f"clients {address}", AN_HOUR_FROM_AN_ADDRESS, 3600), ("clients", A_DAY, 86400)):
        allowance = rate_limits.count(services, counter, limit, window_s)
        allowance.refuse_if_exceeded("Too many new clients have registered.")
    with services.store.command(INSTANCE, GATE, request_id) as instance:
        client = instance.load(OAuthClient, client_id(name, uris)) or OAuthClient.register(name, uris)
        instance.add(client)
        return client


def find_client(services: Services, id: str) -> OAuthClient | None:
    if not re.fullmatch(r"[0-9a-f-]{36}", id):
        return None
    with services.store.read(INSTANCE) as instance:
        return instance.load(OAuthClient, id)
