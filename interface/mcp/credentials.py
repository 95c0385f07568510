"""Whose bearer token an MCP request carries."""

from dataclasses import dataclass

from application import rate_limits
from application.access import Caller
from application.keys import identify
from application.rate_limits import Allowance
from application.services import Services
from domain.clock import now
from domain.errors import Refusal


@dataclass(frozen=True)
class Bearer:
    caller: Caller
    allowance: Allowance
    refusal: Refusal | None = None
    """Why a known caller is turned away all the same. It goes in the audit log under their name."""


def recognise(services: Services, token: str, request_id: str) -> Bearer:
    """Counts the request on the limiter that REST uses. A token that is nobody's raises Unauthorized."""
    caller, key = identify(services, token, request_id)
    allowance = rate_limits.count(services, key.prefix, services.rate_limit)
    try:
        key.require_valid(now())
        allowance.require("requests")
    except Refusal as refusal:
        return Bearer(caller, allowance, refusal)
    return Bearer(caller, allowance)
