"""Builds the account that an attempt starts with from the `account:` section of its scenario."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta

from domain.common.errors import Invalid, did_you_mean
from domain.common.fields import Fields, encodable, whole
from domain.sandboxes.billing import objects
from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import MAX_AMOUNT, MAX_QUANTITY
from domain.sandboxes.times import DAY, future_time, relative_time

MAX_ENTRIES = 1000
_SHORTEST = {"day": DAY, "week": 7 * DAY, "month": 28 * DAY, "year": 365 * DAY}

_Text = Annotated[str, encodable]
_Key = Annotated[_Text, Meta(min_length=1)]
_Section = dict[_Key, Any]
_Metadata = dict[_Key, _Text]
_Items = Annotated[list[Any], Meta(min_length=1)]


class _NamedLedger(Ledger):
    """A ledger that knows its objects by the scenario's names."""

    def __init__(self, now: int, seed: str) -> None:
        super().__init__({}, now=now, seed=f"{seed}/account")
        self.ids: dict[str, str] = {}

    def named(self, entry: Fields, kind: str) -> BillingObject:
        """The object that the entry's field of this name refers to."""
        name = entry.get(kind, _Text)
        if name in self.ids and self.objects[self.ids[name]]["object"] == kind:
            return self.objects[self.ids[name]]
        known = [other for other, id_ in self.ids.items() if self.objects[id_]["object"] == kind]
        raise entry.invalid(kind, f"No {kind} is named '{name}'.{did_you_mean(name, known)}")

    def past(self, entry: Fields, key: str, default: int) -> int:
        time = relative_time(entry.get(key), self.now, f"{entry.place}.{key}") if key in entry else default
        if time > self.now:
            raise entry.invalid(key, "must not be in the future.")
        return time

    def add_existing(self, kind: str, entry: Fields, **fields: Any) -> BillingObject:
        """Adds an object that was created two years ago, unless the entry says otherwise."""
        created = self.past(entry, "created", self.now - 730 * DAY)
        return self.add(kind, created=created, metadata=_metadata(entry), **fields)

    def set_first_currency(self, customer: BillingObject, currency: str) -> None:
        self.put(customer, currency=customer["currency"] or currency)


def _metadata(entry: Fields) -> Any:
    return entry.get("metadata", _Metadata, {})


def _currency(entry: Fields, default: str = "eur") -> str:
    if not re.fullmatch("[A-Za-z]{3}", code := entry.get("currency", str, default)):
        raise entry.invalid("currency", "must be a three-letter code, such as 'eur'.")
    return str(code).lower()


def _customer(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    balance = entry.get("balance", whole(-MAX_AMOUNT, MAX_AMOUNT), 0)
    customer = ledger.add_existing(
        "customer",
        entry,
        **{name: entry.get(name, _Text, None) for name in ("name", "email", "phone", "description")},
        balance=balance,
        currency=_currency(entry) if balance or "currency" in entry else None,
        delinquent=False,
        preferred_locales=[],
        **dict.fromkeys(("address", "shipping", "discount", "default_source")),
    )
    return ledger.put(customer, invoice_prefix=customer["id"][-8:].upper())


def _product(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    return ledger.add_existing(
        "product",
        entry,
        name=entry.get("name", _Text),
        description=entry.get("description", _Text, None),
        active=entry.get("active", bool, True),
        type="service",
        default_price=None,
    )


def _price(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    recurring = None
    if "interval" in entry or "interval_count" in entry:
        interval = entry.choice("interval", _SHORTEST)
        count = entry.get("interval_count", whole(1, 3 * _SHORTEST["year"] // _SHORTEST[interval]), 1)
        recurring = {"interval": interval, "interval_count": count, "usage_type": "licensed"}
    amount = entry.get("unit_amount", whole(0, MAX_AMOUNT))
    return ledger.add_existing(
        "price",
        entry,
        product=ledger.named(entry, "product")["id"],
        unit_amount=amount,
        unit_amount_decimal=str(amount),
        currency=_currency(entry),
        active=entry.get("active", bool, True),
        nickname=entry.get("nickname", _Text, None),
        lookup_key=entry.get("lookup_key", _Text, None),
        billing_scheme="per_unit",
        type="recurring" if recurring else "one_time",
        recurring=recurring,
    )


def _coupon(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    fixed = "amount_off" in entry
    if fixed == ("percent_off" in entry):
        raise Invalid(entry.place, "needs either percent_off or amount_off.")
    duration = entry.choice("duration", ("once", "repeating", "forever"), "once")
    if duration != "repeating" and "duration_in_months" in entry:
        raise entry.invalid("duration_in_months", "goes only with the duration 'repeating'.")
    return ledger.add_existing(
        "coupon",
        entry,
        name=entry.get("name", _Text, None),
        percent_off=None if fixed else entry.get("percent_off", whole(1, 100)),
        amount_off=entry.get("amount_off", whole(1, MAX_AMOUNT)) if fixed else None,
        currency=_currency(entry) if fixed else None,
        duration=duration,
        duration_in_months=entry.get("duration_in_months", whole(1, 120)) if duration == "repeating" else None,
        valid=entry.get("valid", bool, True),
    )


def _items(ledger: _NamedLedger, entry: Fields) -> list[tuple[BillingObject, int]]:
    items: list[tuple[BillingObject, int]] = []
    for index, value in enumerate(entry.get("items", _Items)):
        item = Fields(value, f"{entry.place}.items[{index}]", ("price", "quantity"))
        price = ledger.named(item, "price")
        if not price["recurring"]:
            raise item.invalid("price", "must be a price with an interval.")
        if any(price == other or objects.terms(price) != objects.terms(other) for other, _ in items):
            raise item.invalid("price", "Items need different prices, with the same currency and interval.")
        items.append((price, item.get("quantity", whole(0, MAX_QUANTITY), 1)))
    return items


def _period(ledger: _NamedLedger, entry: Fields, price: BillingObject, running: bool) -> tuple[int, int]:
    """A month counts as 28 days here, so that an account that is valid today is valid on any day."""
    shortest = _SHORTEST[price["recurring"]["interval"]] * price["recurring"]["interval_count"]
    usual = ledger.now - min(10 * DAY, shortest // 2)
    start = ledger.past(entry, "current_period_start", max(usual, ledger.past(entry, "created", usual)))
    end = future_time(entry, "current_period_end", ledger.now)
    if end is None and running and start + shortest <= ledger.now:
        raise entry.invalid("current_period_start", "That period may be over. Start later, or set current_period_end.")
    return start, end or objects.period_end(start, price)


def _subscription(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    customer, items = ledger.named(entry, "customer"), _items(ledger, entry)
    status = entry.choice("status", ("active", "past_due", "unpaid", "canceled"), "active")
    period = _period(ledger, entry, items[0][0], status != "canceled")
    created = ledger.past(entry, "created", period[0])
    if created > period[0]:
        raise entry.invalid("created", "must not be after current_period_start.")
    subscription = objects.new_subscription(ledger, customer["id"], created)
    subscription = objects.with_items(
        subscription,
        [objects.new_item(ledger, subscription["id"], p, period, quantity=n, created=created) for p, n in items],
    )
    at_period_end = entry.get("cancel_at_period_end", bool, False)
    if at_period_end and "cancel_at" in entry:
        raise entry.invalid("cancel_at", "cannot go with cancel_at_period_end.")
    cancel_at = period[1] if at_period_end else future_time(entry, "cancel_at", ledger.now)
    if cancel_at or status == "canceled":
        subscription["canceled_at"] = (period[0] + min(ledger.now, period[1])) // 2
        subscription["ended_at"] = subscription["canceled_at"] if status == "canceled" else None
        subscription["cancellation_details"]["reason"] = "cancellation_requested"
    if "pause_collection" in entry:
        pause = entry.child("pause_collection", ("behavior", "resumes_at"))
        behavior = pause.choice("behavior", objects.PAUSE_BEHAVIORS, "void")
        resumes_at = future_time(pause, "resumes_at", ledger.now)
        subscription["pause_collection"] = {"behavior": behavior, "resumes_at": resumes_at}
    ledger.set_first_currency(customer, subscription["currency"])
    return ledger.put(
        subscription,
        status=status,
        billing_cycle_anchor=period[0],
        cancel_at_period_end=at_period_end,
        cancel_at=cancel_at,
        description=entry.get("description", _Text, None),
        metadata=_metadata(entry),
    )


def _charge(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    customer = ledger.named(entry, "customer")
    subscription = ledger.named(entry, "subscription") if "subscription" in entry else None
    charge = objects.add_charge(
        ledger,
        customer["id"],
        entry.get("amount", whole(1, MAX_AMOUNT)),
        _currency(entry, (subscription or customer)["currency"] or "eur"),
        created=ledger.past(entry, "created", ledger.now - DAY),
        description=entry.get("description", _Text, None),
        metadata=_metadata(entry),
        paid=entry.choice("status", ("succeeded", "failed"), "succeeded") == "succeeded",
    )
    ledger.set_first_currency(customer, charge["currency"])
    if subscription:
        if any(subscription[name] != charge[name] for name in ("customer", "currency")) or not charge["paid"]:
            raise entry.invalid("subscription", "needs a charge that succeeded, of the same customer and currency.")
        items = objects.items_of(subscription)
        period = (charge["created"], objects.period_end(charge["created"], items[0]["price"]))
        description = ", ".join(objects.describe(ledger, item) for item in items)
        line = objects.period_line(items[0], period, description, charge["amount"])
        reason = "subscription_cycle" if charge["created"] > subscription["created"] else "subscription_create"
        objects.add_invoice(ledger, subscription, [line], charge, reason)
    return charge


def _charge_and_time(ledger: _NamedLedger, entry: Fields) -> tuple[BillingObject, int]:
    """The charge that a refund or dispute is about, and when that happened."""
    charge = ledger.named(entry, "charge")
    if not objects.refundable(charge):
        raise entry.invalid("charge", "Nothing is left of that charge: it failed, or is refunded in full.")
    created = ledger.past(entry, "created", (charge["created"] + ledger.now) // 2)
    if created < charge["created"]:
        raise entry.invalid("created", "must not be before its charge.")
    return charge, created


def _refund(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    charge, created = _charge_and_time(ledger, entry)
    left = objects.refundable(charge)
    amount = entry.get("amount", whole(1, MAX_AMOUNT), left)
    if amount > left:
        raise entry.invalid("amount", f"is more than the {left} left of its charge.")
    reason = entry.choice("reason", objects.REFUND_REASONS) if "reason" in entry else None
    return objects.add_refund(ledger, charge, amount, created=created, reason=reason, metadata=_metadata(entry))


def _dispute(ledger: _NamedLedger, entry: Fields) -> BillingObject:
    charge, created = _charge_and_time(ledger, entry)
    status = entry.choice("status", ("needs_response", "under_review", "won", "lost"), "needs_response")
    ledger.put(charge, disputed=True)
    return ledger.add(
        "dispute",
        **{name: value for name, value in objects.of_charge(charge).items() if name != "customer"},
        created=created,
        amount=entry.get("amount", whole(1, charge["amount"]), objects.refundable(charge)),
        status=status,
        reason=entry.get("reason", _Text, "general"),
        is_charge_refundable=status == "won",
        evidence_details={"due_by": created + 21 * DAY, "has_evidence": status in ("under_review", "won")},
        metadata=_metadata(entry),
    )


# Each section refers only to those above it. Every entry may also have `created` and `metadata`.
_SECTIONS: dict[str, tuple[Callable[[_NamedLedger, Fields], BillingObject], str]] = {
    "customers": (_customer, "name email phone description balance currency"),
    "products": (_product, "name description active"),
    "prices": (_price, "product unit_amount currency interval interval_count active nickname lookup_key"),
    "coupons": (_coupon, "name percent_off amount_off currency duration duration_in_months valid"),
    "subscriptions": (
        _subscription,
        "customer items status description current_period_start current_period_end "
        "cancel_at_period_end cancel_at pause_collection",
    ),
    "charges": (_charge, "customer amount currency description status subscription"),
    "refunds": (_refund, "charge amount reason"),
    "disputes": (_dispute, "charge amount reason status"),
}


def seed_account(state: Mapping[str, Any], *, now: int, seed: str) -> tuple[dict[str, BillingObject], dict[str, str]]:
    """The account, by id and oldest first, and the id of each of the scenario's names."""
    sections = Fields(state, "account", _SECTIONS)
    ledger = _NamedLedger(now, seed)
    for section, (build, fields) in _SECTIONS.items():
        named = sections.get(section, _Section, {})
        if len(ledger.ids) + len(named) > MAX_ENTRIES:
            raise Invalid(f"account.{section}", f"An account may have at most {MAX_ENTRIES} entries.")
        known = f"{fields} created metadata".split()
        entries = {name: Fields(value, f"account.{section}.{name}", known) for name, value in named.items()}
        # In order of time, so that invoices are numbered as they were issued.
        for name, entry in sorted(entries.items(), key=lambda pair: ledger.past(pair[1], "created", now - DAY)):
            if name in ledger.ids:
                raise Invalid(entry.place, f"The name '{name}' is already used in another section.")
            ledger.ids[name] = build(ledger, entry)["id"]
    return {found["id"]: found for found in sorted(ledger.objects.values(), key=lambda o: o["created"])}, ledger.ids
