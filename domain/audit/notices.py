"""Things that change nothing, and that an auditor wants to know of all the same."""

from domain.common.aggregates import Aggregate
from domain.common.events import Creation, private


class RequestRefused(Creation):
    """Of what the caller wrote, which could be a secret, it keeps only the id in the path."""

    TOPIC = "request.refused"
    project_id: str | None
    method: str
    route: str
    target_id: str | None
    status: int
    code: str
    last_for_now: bool
    """Refusals of this caller with this code go unrecorded for the rest of the minute."""


class RefusedRequest(Aggregate):
    TOPIC = "request"
    project_id: str | None


class AuditExported(Creation):
    TOPIC = "audit.exported"
    project_id: str | None
    format: str
    filter: dict[str, str] | None = private(default=None)


class AuditExport(Aggregate):
    TOPIC = "audit"
    project_id: str | None


class LogVerified(Creation):
    TOPIC = "verification.performed"
    events: int
    faults: int


class Verification(Aggregate):
    TOPIC = "verification"
    events: int
    faults: int


class MasterKeyRotated(Creation):
    """In the instance's log. It says nothing of either key."""

    TOPIC = "master_key.rotated"
    secrets: int


class MasterKeyRotation(Aggregate):
    TOPIC = "master_key"
    secrets: int
