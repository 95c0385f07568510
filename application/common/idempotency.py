"""Creating something once, however often the request is sent."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Generic, TypeVar

import msgspec

from application.common.access import Caller, existing
from application.ports.store import Transaction
from domain.common.aggregates import A
from domain.common.errors import Conflict
from domain.log.records import IdempotencyKey

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Created(Generic[T]):
    value: T
    replayed: bool = False

    def map(self, show: Callable[[T], U]) -> "Created[U]":
        return Created(show(self.value), self.replayed)


def once(caller: Caller, key: str | None, *target: object) -> IdempotencyKey | None:
    """A key belongs to its project. `target` is the operation, and whatever else must match for a replay."""
    if key is None:
        return None
    return IdempotencyKey(_digest(caller.project_id or caller.organization_id, key), _digest(*target))


def replayed(tx: Transaction, kind: type[A], request: IdempotencyKey | None) -> Created[A] | None:
    earlier = tx.recall(request.key) if request else None
    if request is None or earlier is None:
        return None
    target, id = earlier
    if target != request.target:
        raise Conflict(
            "This Idempotency-Key was first used for another route, plan, agent or choice of scenarios. "
            "Send a new key.",
            code="idempotency_conflict",
        )
    return Created(existing(tx.load(kind, id)), replayed=True)


def _digest(*parts: object) -> str:
    return sha256(msgspec.json.encode(parts)).hexdigest()
