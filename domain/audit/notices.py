"""Events that change no state and are recorded only for auditors."""

from domain.common.aggregates import Aggregate
from domain.common.events import Creation, private


class RequestRefused(Creation):
    """What the caller wrote could be a secret, so only the id in the path is kept."""

    TOPIC = "request.refused"
    project_id: str | None
    method: str
    route: str
    target_id: str | None
    status: int
    code: str
    last_for_now: bool
    """True if more refusals of this caller with this code will not be recorded for the rest of the minute."""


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


class TrialForwarded(Creation):
    """Someone who tried a world's tool had the call sent to the real server."""

    TOPIC = "world_trial.forwarded"
    project_id: str
    world_id: str


class ForwardedTrial(Aggregate):
    TOPIC = "world_trial"
    SUBJECT = "world_id"
    project_id: str
    world_id: str


class MasterKeyRotated(Creation):
    """This goes in the instance's log, and reveals nothing about the old key or the new one."""

    TOPIC = "master_key.rotated"
    secrets: int


class MasterKeyRotation(Aggregate):
    TOPIC = "master_key"
    secrets: int
