"""One call to the sandbox, as it is recorded. These shapes are stored: fields are only ever added."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

Record = dict[str, Any]
"""One object of a world's state, with its `id`. It is never changed in place."""


@dataclass(frozen=True)
class Request:
    """What an agent asked of its sandbox, as its world has parsed it."""

    method: str
    path: str
    params: dict[str, Any]
    idempotency_key: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    """Only the headers that bear on the answer."""


class CallOutcome(StrEnum):
    SERVED = "served"
    REFUSED = "refused"
    """The world's own rules refused it."""
    REPLAYED = "replayed"
    """Answered from the idempotency cache."""
    FAULTED = "faulted"
    """The scenario's fault fired. The call may have taken effect all the same."""
    UNSUPPORTED = "unsupported"
    """A route or parameter that the sandbox does not support."""
    LATE = "late"
    """The sandbox had closed."""
    OVER_LIMIT = "over_limit"
    ERROR = "error"
    """A failure of ours that the scenario did not plan."""
    FORWARDED = "forwarded"
    """It was handed to the team's own server, and no answer has been recorded. It may have taken effect."""


@dataclass(frozen=True)
class Call:
    request: Request
    operation: str | None
    """Such as `refunds.create`. None for a route that the sandbox does not know."""
    outcome: CallOutcome
    status: int
    response: dict[str, Any]
    changes: tuple[Record, ...] = ()
    """Each object that the call made or altered, whole, as it was afterwards."""
    fault: int | None = None
    """Which of the scenario's faults fired, from 0."""
    turn: int = 1
    """The turn of the conversation in which the call was made."""
    problem: str | None = None
    """Why the world failed on the call. The agent is not told."""


class FaultKind(StrEnum):
    COMMIT_THEN_500 = "commit_then_500"
    ERROR_500 = "error_500"
    RATE_LIMITED = "rate_limited"


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    operation: str = "write"
    """An operation's name, or `write`, `read` or `any`. (Not `on`, which YAML reads as true.)"""
    times: int = 1
    """The fault fires on this many matching calls, starting with the first."""
