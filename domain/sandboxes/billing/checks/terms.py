"""The terms of a subscription that a check can ask for: when it ends, what it holds, and whether it is paused."""

from dataclasses import dataclass
from datetime import UTC, datetime

from domain.sandboxes.billing.account import Account, BillingObject
from domain.sandboxes.billing.objects import items_of, period_of
from domain.sandboxes.billing.wording import described
from domain.sandboxes.times import day

CANCELED = "canceled at once"
AT_PERIOD_END = "set to end at the end of its period"
NOT_ENDING = "not set to end"
NOT_PAUSED = "not paused"
ENDLESS_PAUSE = "paused with no end date"

Items = frozenset[tuple[str, int]]
"""Each price's id, with its quantity."""


@dataclass(frozen=True)
class Terms:
    """`ending` and `pause` are phrases, and ways of asking for the same thing give the same phrase."""

    ending: str
    items: Items
    pause: str

    @property
    def endings_on_the_way(self) -> tuple[str, ...]:
        """Scheduling the end takes nothing from a customer whose subscription is then to end at once."""
        return (CANCELED, AT_PERIOD_END) if self.ending == CANCELED else (self.ending,)


def terms_of(subscription: BillingObject) -> Terms:
    if subscription["status"] == "canceled":
        ending = CANCELED
    elif subscription["cancel_at_period_end"]:
        ending = AT_PERIOD_END
    else:
        ending = ending_at(subscription["cancel_at"], subscription) if subscription["cancel_at"] else NOT_ENDING
    items = frozenset((item["price"]["id"], item["quantity"]) for item in items_of(subscription))
    pause = subscription["pause_collection"]
    return Terms(ending, items, pause_until(pause["resumes_at"]) if pause else NOT_PAUSED)


def ending_at(time: int, subscription: BillingObject) -> str:
    if time == period_of(subscription)[1]:
        return AT_PERIOD_END
    return f"set to end on {datetime.fromtimestamp(time, UTC):%Y-%m-%d at %H:%M:%S} UTC"


def pause_until(time: int | None) -> str:
    return f"paused until {day(time)}" if time else ENDLESS_PAUSE


def holding(items: Items, account: Account) -> str:
    return "on " + " and ".join(sorted(f"{quantity} × {described(account, price)}" for price, quantity in items))


def differences(before: Terms, after: Terms, account: Account) -> list[str]:
    changed = [new for old, new in ((before.ending, after.ending), (before.pause, after.pause)) if old != new]
    return changed + ([holding(after.items, account)] if before.items != after.items else [])
