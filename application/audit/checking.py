"""Verifying an organisation's log because someone in it asks."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from application import rate_limits
from application.access import Caller, Permission
from application.audit.verification.findings import Findings
from application.services import Services
from domain import clock
from domain.errors import Forbidden

CHECKS_A_MINUTE = 3
"""For each organisation, since one reads its whole log."""


@dataclass(frozen=True)
class Checked:
    at: datetime
    """When it began. What was written later is not covered."""
    findings: Findings


def check_log(services: Services, caller: Caller, verify: Callable[[str], Findings]) -> Checked:
    """Nothing is kept: whoever could damage the store could also write there that it was found sound."""
    caller.require(Permission.AUDIT)
    if caller.project_id is not None:
        raise Forbidden("A verification covers every project, so it is for someone who sees the whole organisation.")
    rate_limits.count(services, f"verifying {caller.organization_id}", CHECKS_A_MINUTE).require("verifications")
    return Checked(clock.now(), verify(caller.organization_id))
