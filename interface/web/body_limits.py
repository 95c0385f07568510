"""How large a request's body may be. It is decided from the request's head, before any of the body is held."""

import asyncio
import re
from typing import Any

from application.common.access import Permission
from application.common.services import Services
from application.identity.keys import identify
from application.identity.sessions import recognise
from domain.common.clock import now
from domain.common.errors import Refusal
from domain.identity.sessions import SESSION_START
from interface.monitoring.requests import request_id
from interface.web.problems import MAX_BODY_BYTES

BODY_LIMIT = "testigo.body_limit"
"""Where an ASGI scope has the limit."""
MAX_BODY_WITH_WORLDS = MAX_BODY_BYTES + (20 << 20)

_TAKES_WORLDS = re.compile(r"/v1/(worlds(/[^/]+)?|file-runs|file-imports)")


class BodyTooLarge(Refusal):
    code = "payload_too_large"

    def __init__(self, limit: int) -> None:
        super().__init__(f"The request body is over the limit of {limit >> 20} MB.")


async def body_limit(services: Services, scope: Any) -> int:
    """Only someone who may write gets the room for a world."""
    headers = dict(scope["headers"])
    may_be_large = b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES
    if may_be_large and _TAKES_WORLDS.fullmatch(scope["path"]):
        scheme, _, token = headers.get(b"authorization", b"").decode("latin-1").partition(" ")
        if scheme.lower() == "bearer" and await asyncio.to_thread(_may_write, services, token.strip()):
            return MAX_BODY_WITH_WORLDS
    return MAX_BODY_BYTES


def _may_write(services: Services, token: str) -> bool:
    """The route authenticates the request again, and it is the one that explains and records a refusal."""
    try:
        if token.startswith(SESSION_START):
            caller = recognise(services, token).access.caller(None, request_id())
        else:
            caller, key = identify(services, token, request_id())
            key.require_valid(now())
    except Refusal:
        return False
    return Permission.WRITE in caller.permissions
