"""The provider's error responses."""

from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.calls import CallOutcome


class Rejected(Exception):
    outcome = CallOutcome.REFUSED

    def __init__(
        self,
        message: str,
        *,
        code: str | None = None,
        param: str | None = None,
        status: int = 400,
        kind: str = "invalid_request_error",
    ) -> None:
        super().__init__(message)
        self.status = status
        error = {"type": kind, "message": message, "code": code, "param": param}
        self.response: dict[str, Any] = {"error": {name: value for name, value in error.items() if value}}


class Unsupported(Rejected):
    """The real provider might do this, but the sandbox does not."""

    outcome = CallOutcome.UNSUPPORTED

    def __init__(self, what: str, *, param: str | None = None, status: int = 400) -> None:
        super().__init__(f"This sandbox does not support {what}.", param=param, status=status)


def missing(kind: str, id_: str, param: str) -> Rejected:
    return Rejected(f"No such {kind}: '{id_}'", code="resource_missing", param=param, status=404)


def find(ledger: Ledger, kind: str, id_: str, param: str = "id") -> BillingObject:
    found = ledger.all(kind, id=id_)
    if not found:
        raise missing(kind, id_, param)
    return found[0]
