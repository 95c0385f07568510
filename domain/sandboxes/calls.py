"""One call to the sandbox, as it is recorded. These shapes are stored: fields are only ever added."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

BillingObject = dict[str, Any]
"""An object of the provider's current API, with `id`, `object` and the fields that can vary. Never changed in place."""

Account = Mapping[str, BillingObject]
"""Every object of one sandbox, by id, oldest first."""

ACCOUNT_HEADERS = ("stripe-account", "stripe-context")
"""Each of these asks for the call to be made on another account."""
VERSION_HEADER = "stripe-version"

# These take a POST, and only work out an answer.
_READ_ONLY_POSTS = ("/v1/invoices/create_preview", "/v1/tax/calculations")


class _HeadersInASlot:
    """Keeps `headers` out of `vars(request)`, from which a view that has no such field yet is built."""

    __slots__ = ("headers",)

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        for name, value in (state[0] | state[1]).items():
            object.__setattr__(self, name, value)


@dataclass(frozen=True)
class Request(_HeadersInASlot):
    method: str
    path: str
    params: dict[str, Any]
    """The query and the form together, with their brackets nested. Leaves are strings."""
    idempotency_key: str | None = None
    headers: dict[str, str] = field(default_factory=dict)
    """Those of ACCOUNT_HEADERS and VERSION_HEADER that were sent with a value."""

    @property
    def is_write(self) -> bool:
        if self.method == "POST":
            return self.path not in _READ_ONLY_POSTS
        return self.method not in ("GET", "HEAD", "OPTIONS")

    @property
    def other_account(self) -> str | None:
        """The account that the call was meant for, if that is not the key's own."""
        return next((self.headers[name] for name in ACCOUNT_HEADERS if name in self.headers), None)


class CallOutcome(StrEnum):
    SERVED = "served"
    REFUSED = "refused"
    """The provider's own rules said no."""
    REPLAYED = "replayed"
    """Answered from the idempotency cache."""
    FAULTED = "faulted"
    """The scenario's fault fired. The call may have taken effect all the same."""
    UNSUPPORTED = "unsupported"
    """A route or parameter that the sandbox does not play."""
    LATE = "late"
    """The sandbox had closed."""
    OVER_LIMIT = "over_limit"
    ERROR = "error"
    """A failure of ours that the scenario did not plan."""


@dataclass(frozen=True)
class Call:
    request: Request
    operation: str | None
    """Such as `refunds.create`. None for a route that the sandbox does not know."""
    outcome: CallOutcome
    status: int
    response: dict[str, Any]
    changes: tuple[BillingObject, ...] = ()
    """Each object that the call made or altered, whole, as it was afterwards."""
    fault: int | None = None
    """Which of the scenario's faults fired, from 0."""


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
    """It fires on the first so many calls that match."""


def after(account: Account, calls: Iterable[Call]) -> Account:
    return {**account, **{changed["id"]: changed for call in calls for changed in call.changes}}
