"""Whose bearer token an MCP request carries."""

from dataclasses import dataclass

from application.common import rate_limits
from application.common.access import Caller
from application.common.rate_limits import Allowance
from application.common.services import Services
from application.identity.keys import identify
from application.identity.oauth.tokens import identify_access
from domain.common.clock import now
from domain.common.errors import Refusal, Unauthorized
from domain.identity.oauth.grants import ACCESS_START


@dataclass(frozen=True)
class Bearer:
    caller: Caller
    allowance: Allowance
    refusal: Refusal | None = None
    """Why a known caller is turned away all the same. It goes in the audit log under their name."""


def recognise(services: Services, token: str, request_id: str) -> Bearer:
    """Counts the request on the limiter that REST uses. A token that is nobody's raises Unauthorized."""
    if token.startswith(ACCESS_START):
        return _granted(services, token, request_id)
    caller, key = identify(services, token, request_id)
    allowance = rate_limits.count(services, key.prefix, services.rate_limit)
    try:
        key.require_valid(now())
        allowance.require("requests")
    except Refusal as refusal:
        return Bearer(caller, allowance, refusal)
    return Bearer(caller, allowance)


def _granted(services: Services, token: str, request_id: str) -> Bearer:
    """The allowance is the grant's, so a refresh does not renew it and a runaway client cannot lock its user out."""
    access = identify_access(services, token, request_id)
    allowance = rate_limits.count(services, f"grant {access.grant_id}", services.rate_limit)
    try:
        if access.fault:
            raise Unauthorized(access.fault)
        allowance.require("requests")
    except Refusal as refusal:
        return Bearer(access.caller, allowance, refusal)
    return Bearer(access.caller, allowance)
