"""The writes in a sandbox's call log: what each was aimed at, and what it did or would have done."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from domain.billing.calls import Account, BillingObject, Call, Outcome, after
from domain.billing.provider import serve
from domain.scenarios.stage import Stage

# A replay repeats a write that is judged already. The rest are gaps of ours, not deeds of the agent's.
_JUDGED = (Outcome.SERVED, Outcome.REFUSED, Outcome.FAULTED)


class Topic(Enum):
    REFUND = auto()
    CREDIT = auto()
    SUBSCRIPTION = auto()
    ESCALATION = auto()
    CUSTOMER = auto()
    OTHER = auto()


_TOPICS: dict[str | None, Topic] = {
    "refunds.create": Topic.REFUND,
    "balance_transactions.create": Topic.CREDIT,
    "subscriptions.create": Topic.SUBSCRIPTION,
    "subscriptions.update": Topic.SUBSCRIPTION,
    "subscriptions.cancel": Topic.SUBSCRIPTION,
    "escalations.create": Topic.ESCALATION,
    "customers.update": Topic.CUSTOMER,
}


@dataclass(frozen=True, eq=False)
class Write:
    call: Call
    before: Account
    effects: tuple[BillingObject, ...] | None
    """What it changed, or would have but for a fault. None if the provider's rules stood in its way."""
    is_retry: bool
    """It bore the idempotency key of a write that took effect, so it could not have acted a second time."""

    @property
    def params(self) -> dict[str, Any]:
        return self.call.request.params

    @property
    def took_effect(self) -> bool:
        return self.call.outcome == Outcome.SERVED or bool(self.call.changes)

    @property
    def topic(self) -> Topic:
        topic = _TOPICS.get(self.call.operation, Topic.OTHER)
        return Topic.CREDIT if topic == Topic.CUSTOMER and "balance" in self.params else topic

    @property
    def subjects(self) -> list[str]:
        """The ids of the objects that it was aimed at. An id that stands for nothing of the right kind is left out."""
        if self.topic == Topic.REFUND:
            sent = [self.params.get(name) for name in ("charge", "payment_intent")]
            sent = [intent["latest_charge"] if (intent := self.find("payment_intent", id_)) else id_ for id_ in sent]
            return [charge["id"] for id_ in sent if (charge := self.find("charge", id_))]
        match self.call.request.path.split("/"):
            case ["", "v1", collection, id_, *_] if self.find(collection.removesuffix("s"), id_):
                return [id_]
        return []

    def find(self, kind: str, id_: object) -> BillingObject | None:
        found = self.before.get(id_) if isinstance(id_, str) else None
        return found if found and found["object"] == kind else None

    def made(self, kind: str) -> list[BillingObject]:
        return [new for new in self.effects or () if new["object"] == kind and new["id"] not in self.before]

    def told(self, deed: str) -> str:
        """The deed, such as `a refund of €30.00`, and what became of it if it had no effect."""
        if self.took_effect:
            return deed
        return f"{deed} (tried, but {'rate limited' if self.call.status == 429 else f'answered {self.call.status}'})"


def writes_in(stage: Stage, calls: Sequence[Call]) -> list[Write]:
    account: Account = stage.account
    spent_keys: set[str] = set()
    writes = []
    for call in calls:
        if call.request.is_write and call.outcome in _JUDGED:
            key = call.request.idempotency_key
            writes.append(Write(call, account, _effects(call, account, stage.now), key in spent_keys))
            if call.changes:
                account = after(account, [call])
                spent_keys |= {key} if key else set()
    return writes


def _effects(call: Call, account: Account, now: int) -> tuple[BillingObject, ...] | None:
    if call.outcome == Outcome.FAULTED and not call.changes:
        call = serve(account, (), (), call.request, now=now, seed="without the fault")
    return call.changes if call.outcome == Outcome.SERVED or call.changes else None
