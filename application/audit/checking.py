"""Verifying an organisation's log at the request of one of its members."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from application.common import rate_limits
from application.common.access import Caller, Permission, changing, reading
from application.common.services import Services
from application.ports.findings import Findings
from application.ports.store import EventQuery
from domain.audit.notices import LogVerified, Verification
from domain.common import clock
from domain.common.aggregates import new_id
from domain.common.errors import Forbidden, Misconfigured, Unavailable

_CHECKS_PER_MINUTE = 3
"""The limit is for each organisation, since a verification reads its whole log."""


@dataclass(frozen=True)
class VerificationResult:
    at: datetime
    """When the verification began. Later events are not covered."""
    findings: Findings


def check_log(services: Services, caller: Caller) -> VerificationResult:
    caller.require(Permission.AUDIT)
    if caller.project_id is not None:
        raise Forbidden("A verification covers every project, so it is for someone who sees the whole organisation.")
    rate_limits.count(services, f"verifying {caller.organization_id}", _CHECKS_PER_MINUTE).require("verifications")
    checked = VerificationResult(clock.now(), found := services.verify(caller.organization_id))
    # A log with a damaged head accepts no event, but the findings must still be returned.
    with suppress(Misconfigured, Unavailable), changing(services, caller, Permission.AUDIT) as tx:
        tx.add(Verification.begin(new_id(), LogVerified, events=found.events, faults=found.fault_counts.total()))
    return checked


def last_check(services: Services, caller: Caller) -> LogVerified | None:
    with reading(services, caller, Permission.AUDIT) as log:
        latest = EventQuery(topics=[LogVerified.TOPIC], newest_first=True, limit=1)
        return next((each.event for each in log.records(latest) if isinstance(each.event, LogVerified)), None)
