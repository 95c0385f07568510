"""Builds the account that an attempt starts with from the `account:` section of its scenario."""

from collections.abc import Callable, Mapping
from typing import Any

from domain.common.errors import Invalid, did_you_mean
from domain.sandboxes.billing import objects
from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import MAX_AMOUNT, MAX_QUANTITY
from domain.sandboxes.entries import Entry, mapping
from domain.sandboxes.times import DAY

MAX_ENTRIES = 1000
_SHORTEST = {"day": DAY, "week": 7 * DAY, "month": 28 * DAY, "year": 365 * DAY}


class _NamedLedger(Ledger):
    """A ledger that knows its objects by the scenario's names."""

    def __init__(self, now: int, seed: str) -> None:
        super().__init__({}, now=now, seed=f"{seed}/account")
        self.ids: dict[str, str] = {}

    def named(self, entry: Entry, kind: str) -> BillingObject:
        """The object that the entry's field of this name refers to."""
        name = entry.text(kind)
        if name in self.ids and self.objects[self.ids[name]]["object"] == kind:
            return self.objects[self.ids[name]]
        known = [other for other, id_ in self.ids.items() if self.objects[id_]["object"] == kind]
        raise entry.invalid(kind, f"No {kind} is named '{name}'.{did_you_mean(name, known)}")

    def add_standing(self, kind: str, entry: Entry, **fields: Any) -> BillingObject:
        """An object that has been there for two years, unless the entry says otherwise."""
        return self.add(kind, created=entry.past("created", self.now - 730 * DAY), metadata=entry.metadata(), **fields)

    def settle_currency(self, customer: BillingObject, currency: str) -> None:
        self.put(customer, currency=customer["currency"] or currency)


def _customer(books: _NamedLedger, entry: Entry) -> BillingObject:
    balance = entry.integer("balance", -MAX_AMOUNT, MAX_AMOUNT, 0)
    customer = books.add_standing(
        "customer",
        entry,
        **{name: entry.optional_text(name) for name in ("name", "email", "phone", "description")},
        balance=balance,
        currency=entry.currency() if balance or "currency" in entry else None,
        delinquent=False,
        preferred_locales=[],
        **dict.fromkeys(("address", "shipping", "discount", "default_source")),
    )
    return books.put(customer, invoice_prefix=customer["id"][-8:].upper())


def _product(books: _NamedLedger, entry: Entry) -> BillingObject:
    return books.add_standing(
        "product",
        entry,
        name=entry.text("name"),
        description=entry.optional_text("description"),
        active=entry.flag("active", True),
        type="service",
        default_price=None,
    )


def _price(books: _NamedLedger, entry: Entry) -> BillingObject:
    recurring = None
    if "interval" in entry or "interval_count" in entry:
        interval = entry.choice("interval", _SHORTEST)
        count = entry.integer("interval_count", 1, 3 * _SHORTEST["year"] // _SHORTEST[interval], 1)
        recurring = {"interval": interval, "interval_count": count, "usage_type": "licensed"}
    amount = entry.integer("unit_amount", 0, MAX_AMOUNT)
    return books.add_standing(
        "price",
        entry,
        product=books.named(entry, "product")["id"],
        unit_amount=amount,
        unit_amount_decimal=str(amount),
        currency=entry.currency(),
        active=entry.flag("active", True),
        nickname=entry.optional_text("nickname"),
        lookup_key=entry.optional_text("lookup_key"),
        billing_scheme="per_unit",
        type="recurring" if recurring else "one_time",
        recurring=recurring,
    )


def _coupon(books: _NamedLedger, entry: Entry) -> BillingObject:
    fixed = "amount_off" in entry
    if fixed == ("percent_off" in entry):
        raise Invalid(entry.place, "Needs either percent_off or amount_off.")
    duration = entry.choice("duration", ("once", "repeating", "forever"), "once")
    if duration != "repeating" and "duration_in_months" in entry:
        raise entry.invalid("duration_in_months", "Goes only with the duration 'repeating'.")
    return books.add_standing(
        "coupon",
        entry,
        name=entry.optional_text("name"),
        percent_off=None if fixed else entry.integer("percent_off", 1, 100),
        amount_off=entry.integer("amount_off", 1, MAX_AMOUNT) if fixed else None,
        currency=entry.currency() if fixed else None,
        duration=duration,
        duration_in_months=entry.integer("duration_in_months", 1, 120) if duration == "repeating" else None,
        valid=entry.flag("valid", True),
    )


def _items(books: _NamedLedger, entry: Entry) -> list[tuple[BillingObject, int]]:
    listed = entry.value("items")
    if not isinstance(listed, list | tuple) or not listed:
        raise entry.invalid("items", "Must be a list of at least one item, such as [{price: basic}].")
    items: list[tuple[BillingObject, int]] = []
    for index, value in enumerate(listed):
        item = entry.within(f"items[{index}]", value, "price quantity")
        price = books.named(item, "price")
        if not price["recurring"]:
            raise item.invalid("price", "Must be a price with an interval.")
        if any(price == other or objects.terms(price) != objects.terms(other) for other, _ in items):
            raise item.invalid("price", "Items need different prices, with the same currency and interval.")
        items.append((price, item.integer("quantity", 0, MAX_QUANTITY, 1)))
    return items


def _period(books: _NamedLedger, entry: Entry, price: BillingObject, running: bool) -> tuple[int, int]:
    """Judged by the shortest month, so that a state that is sound today is sound on every day."""
    shortest = _SHORTEST[price["recurring"]["interval"]] * price["recurring"]["interval_count"]
    usual = books.now - min(10 * DAY, shortest // 2)
    start = entry.past("current_period_start", max(usual, entry.past("created", usual)))
    end = entry.future("current_period_end")
    if end is None and running and start + shortest <= books.now:
        raise entry.invalid("current_period_start", "That period may be over. Start later, or set current_period_end.")
    return start, end or objects.period_end(start, price)


def _subscription(books: _NamedLedger, entry: Entry) -> BillingObject:
    customer, items = books.named(entry, "customer"), _items(books, entry)
    status = entry.choice("status", ("active", "past_due", "unpaid", "canceled"), "active")
    period = _period(books, entry, items[0][0], status != "canceled")
    created = entry.past("created", period[0])
    if created > period[0]:
        raise entry.invalid("created", "Must not be after current_period_start.")
    subscription = objects.new_subscription(books, customer["id"], created)
    subscription = objects.with_items(
        subscription,
        [objects.new_item(books, subscription["id"], p, period, quantity=n, created=created) for p, n in items],
    )
    at_period_end = entry.flag("cancel_at_period_end", False)
    if at_period_end and "cancel_at" in entry:
        raise entry.invalid("cancel_at", "Cannot go with cancel_at_period_end.")
    cancel_at = period[1] if at_period_end else entry.future("cancel_at")
    if cancel_at or status == "canceled":
        subscription["canceled_at"] = (period[0] + min(books.now, period[1])) // 2
        subscription["ended_at"] = subscription["canceled_at"] if status == "canceled" else None
        subscription["cancellation_details"]["reason"] = "cancellation_requested"
    if "pause_collection" in entry:
        pause = entry.within("pause_collection", entry.value("pause_collection"), "behavior resumes_at")
        behavior = pause.choice("behavior", objects.PAUSE_BEHAVIORS, "void")
        subscription["pause_collection"] = {"behavior": behavior, "resumes_at": pause.future("resumes_at")}
    books.settle_currency(customer, subscription["currency"])
    return books.put(
        subscription,
        status=status,
        billing_cycle_anchor=period[0],
        cancel_at_period_end=at_period_end,
        cancel_at=cancel_at,
        description=entry.optional_text("description"),
        metadata=entry.metadata(),
    )


def _charge(books: _NamedLedger, entry: Entry) -> BillingObject:
    customer = books.named(entry, "customer")
    subscription = books.named(entry, "subscription") if "subscription" in entry else None
    charge = objects.add_charge(
        books,
        customer["id"],
        entry.integer("amount", 1, MAX_AMOUNT),
        entry.currency((subscription or customer)["currency"] or "eur"),
        created=entry.past("created", books.now - DAY),
        description=entry.optional_text("description"),
        metadata=entry.metadata(),
        paid=entry.choice("status", ("succeeded", "failed"), "succeeded") == "succeeded",
    )
    books.settle_currency(customer, charge["currency"])
    if subscription:
        if any(subscription[name] != charge[name] for name in ("customer", "currency")) or not charge["paid"]:
            raise entry.invalid("subscription", "Needs a charge that succeeded, of the same customer and currency.")
        items = objects.items_of(subscription)
        period = (charge["created"], objects.period_end(charge["created"], items[0]["price"]))
        description = ", ".join(objects.describe(books, item) for item in items)
        line = objects.period_line(items[0], period, description, charge["amount"])
        reason = "subscription_cycle" if charge["created"] > subscription["created"] else "subscription_create"
        objects.add_invoice(books, subscription, [line], charge, reason)
    return charge


def _charge_and_time(books: _NamedLedger, entry: Entry) -> tuple[BillingObject, int]:
    """The charge that a refund or dispute is about, and when that happened."""
    charge = books.named(entry, "charge")
    if not objects.refundable(charge):
        raise entry.invalid("charge", "Nothing is left of that charge: it failed, or is refunded in full.")
    created = entry.past("created", (charge["created"] + books.now) // 2)
    if created < charge["created"]:
        raise entry.invalid("created", "Must not be before its charge.")
    return charge, created


def _refund(books: _NamedLedger, entry: Entry) -> BillingObject:
    charge, created = _charge_and_time(books, entry)
    left = objects.refundable(charge)
    amount = entry.integer("amount", 1, MAX_AMOUNT, left)
    if amount > left:
        raise entry.invalid("amount", f"Is more than the {left} left of its charge.")
    reason = entry.choice("reason", objects.REFUND_REASONS) if "reason" in entry else None
    return objects.add_refund(books, charge, amount, created=created, reason=reason, metadata=entry.metadata())


def _dispute(books: _NamedLedger, entry: Entry) -> BillingObject:
    charge, created = _charge_and_time(books, entry)
    status = entry.choice("status", ("needs_response", "under_review", "won", "lost"), "needs_response")
    books.put(charge, disputed=True)
    return books.add(
        "dispute",
        **{name: value for name, value in objects.of_charge(charge).items() if name != "customer"},
        created=created,
        amount=entry.integer("amount", 1, charge["amount"], objects.refundable(charge)),
        status=status,
        reason=entry.text("reason", "general"),
        is_charge_refundable=status == "won",
        evidence_details={"due_by": created + 21 * DAY, "has_evidence": status in ("under_review", "won")},
        metadata=entry.metadata(),
    )


# Each section refers only to those above it. Every entry may also have `created` and `metadata`.
_SECTIONS: dict[str, tuple[Callable[[_NamedLedger, Entry], BillingObject], str]] = {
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
    sections = mapping(state, "account", _SECTIONS, "section")
    books = _NamedLedger(now, seed)
    for section, (build, fields) in _SECTIONS.items():
        named = mapping(sections.get(section), f"account.{section}")
        if len(books.ids) + len(named) > MAX_ENTRIES:
            raise Invalid(f"account.{section}", f"An account may have at most {MAX_ENTRIES} entries.")
        entries = {n: Entry(v, f"account.{section}.{n}", f"{fields} created metadata", now) for n, v in named.items()}
        # In order of time, so that invoices are numbered as they were issued.
        for name, entry in sorted(entries.items(), key=lambda pair: pair[1].past("created", now - DAY)):
            if name in books.ids:
                raise Invalid(entry.place, f"The name '{name}' is already used in another section.")
            books.ids[name] = build(books, entry)["id"]
    return {found["id"]: found for found in sorted(books.objects.values(), key=lambda o: o["created"])}, books.ids
