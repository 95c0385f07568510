"""Builds the objects that both a starting state and a call can create, and updates the objects related to them."""

from datetime import UTC, datetime
from typing import Any

from dateutil.relativedelta import relativedelta

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger, listing
from domain.sandboxes.billing.params import picked

MAX_AMOUNT = 99_999_999
MAX_QUANTITY = 1_000_000
PAUSE_BEHAVIORS = ("keep_as_draft", "mark_uncollectible", "void")
REFUND_REASONS = ("duplicate", "fraudulent", "requested_by_customer")


def period_end(start: int, price: BillingObject) -> int:
    recurring = price["recurring"]
    length = relativedelta(**{f"{recurring['interval']}s": recurring["interval_count"]})
    return int((datetime.fromtimestamp(start, UTC) + length).timestamp())


def terms(price: BillingObject) -> tuple[str, str, int]:
    """What the prices of one subscription must share."""
    return price["currency"], price["recurring"]["interval"], price["recurring"]["interval_count"]


def priced(price: BillingObject) -> dict[str, Any]:
    """An item shows its price twice: also as a `plan`, the older name."""
    plan = {name: price[name] for name in ("id", "active", "created", "currency", "metadata", "nickname", "product")}
    return {"price": price, "plan": {**plan, **price["recurring"], "object": "plan", "amount": price["unit_amount"]}}


def new_item(
    ledger: Ledger, subscription: str, price: BillingObject, period: tuple[int, int], **fields: Any
) -> BillingObject:
    blank = {"quantity": 1, "metadata": {}, "discounts": [], "subscription": subscription}
    return ledger.new("subscription_item", **{**blank, **priced(price), **in_period(period), **fields})


def in_period(period: tuple[int, int]) -> dict[str, int]:
    return {"current_period_start": period[0], "current_period_end": period[1]}


def items_of(subscription: BillingObject) -> list[BillingObject]:
    return list(subscription["items"]["data"])


def period_of(subscription: BillingObject) -> tuple[int, int]:
    item = items_of(subscription)[0]
    return item["current_period_start"], item["current_period_end"]


def with_items(subscription: BillingObject, items: list[BillingObject]) -> BillingObject:
    shown = listing(f"/v1/subscription_items?subscription={subscription['id']}", items)
    return {**subscription, "items": {**shown, "total_count": len(items)}, "currency": items[0]["price"]["currency"]}


def new_subscription(ledger: Ledger, customer: str, created: int) -> BillingObject:
    """An active subscription that has no items yet."""
    return ledger.new(
        "subscription",
        created=created,
        customer=customer,
        status="active",
        start_date=created,
        billing_cycle_anchor=created,
        billing_mode={"type": "classic"},
        collection_method="charge_automatically",
        cancel_at_period_end=False,
        cancellation_details={"comment": None, "feedback": None, "reason": None},
        discounts=[],
        metadata={},
        **dict.fromkeys(("cancel_at", "canceled_at", "ended_at", "description", "latest_invoice", "pause_collection")),
        **dict.fromkeys(("default_payment_method", "pending_update", "schedule", "trial_start", "trial_end")),
    )


def describe(ledger: Ledger, item: BillingObject) -> str:
    return f"{item['quantity']} × {ledger.objects[item['price']['product']]['name']}"


def billed(item: BillingObject, period: tuple[int, int]) -> dict[str, Any]:
    """The fields that an invoice item and an invoice line share, which describe the item that they bill."""
    price = item["price"]
    pricing = {
        "type": "price_details",
        "price_details": {"price": price["id"], "product": price["product"]},
        "unit_amount_decimal": price["unit_amount_decimal"],
    }
    return {
        "subscription": item["subscription"],
        "quantity": item["quantity"],
        "pricing": pricing,
        "period": {"start": period[0], "end": period[1]},
    }


def _line_parent(subscription: str, item: str, proration: str | None) -> dict[str, Any]:
    details = {"subscription": subscription, "subscription_item": item, "invoice_item": proration}
    return {"type": "subscription_item_details", "subscription_item_details": {**details, "proration": bool(proration)}}


def period_line(item: BillingObject, period: tuple[int, int], description: str, amount: int) -> dict[str, Any]:
    parent = _line_parent(item["subscription"], item["id"], None)
    return {**billed(item, period), "description": description, "amount": amount, "parent": parent}


def proration_line(pending: BillingObject) -> dict[str, Any]:
    item = pending["parent"]["subscription_details"]["subscription_item"]
    shared = picked(pending, "subscription quantity pricing period description amount")
    return {**shared, "parent": _line_parent(pending["subscription"], item, pending["id"])}


def add_charge(
    ledger: Ledger,
    customer: str,
    amount: int,
    currency: str,
    *,
    created: int,
    description: str | None,
    metadata: dict[str, str],
    paid: bool = True,
) -> BillingObject:
    """A card payment, with the payment intent that it belongs to."""
    shared = {"customer": customer, "amount": amount, "currency": currency, "created": created}
    shared |= {"description": description, "metadata": metadata, "receipt_email": None}
    payer = ledger.objects[customer]
    intent = ledger.add(
        "payment_intent",
        **shared,
        status="succeeded" if paid else "requires_payment_method",
        amount_received=amount if paid else 0,
        amount_capturable=0,
        capture_method="automatic",
        canceled_at=None,
        payment_method_types=["card"],
    )
    charge = ledger.add(
        "charge",
        **shared,
        payment_intent=intent["id"],
        status="succeeded" if paid else "failed",
        paid=paid,
        captured=paid,
        amount_captured=amount if paid else 0,
        amount_refunded=0,
        refunded=False,
        disputed=False,
        failure_code=None if paid else "card_declined",
        failure_message=None if paid else "The card was declined.",
        billing_details={"name": payer["name"], "email": payer["email"], "phone": payer["phone"], "address": None},
        payment_method_details={"type": "card", "card": {"brand": "visa", "last4": "4242"}},
    )
    ledger.put(intent, latest_charge=charge["id"])
    return charge


def add_invoice(
    ledger: Ledger,
    subscription: BillingObject,
    lines: list[dict[str, Any]],
    charge: BillingObject | None,
    reason: str,
    starting_balance: int = 0,
) -> BillingObject:
    """A settled invoice. The customer's balance covers what the charge does not."""
    created, paid = (charge["created"], charge["amount"]) if charge else (ledger.now, 0)
    customer = ledger.objects[subscription["customer"]]
    shared = {"created": created, "currency": subscription["currency"]}
    settled = {**shared, "status": "paid", "amount_paid": paid, "status_transitions": {"paid_at": created}}
    total = sum(line["amount"] for line in lines)
    invoice = ledger.new(
        "invoice",
        **settled,
        customer=customer["id"],
        customer_name=customer["name"],
        customer_email=customer["email"],
        number=f"{customer['invoice_prefix']}-{len(ledger.all('invoice', customer=customer['id'])) + 1:04}",
        parent={"type": "subscription_details", "subscription_details": {"subscription": subscription["id"]}},
        billing_reason=reason,
        collection_method="charge_automatically",
        subtotal=total,
        total=total,
        amount_due=paid,
        amount_remaining=0,
        starting_balance=starting_balance,
        ending_balance=starting_balance + total - paid,
        description=None,
        due_date=None,
        discounts=[],
        metadata={},
    )
    shown = [ledger.new("line_item", **shared, invoice=invoice["id"], **line) for line in lines]
    invoice = ledger.put(invoice, lines=listing(f"/v1/invoices/{invoice['id']}/lines", shown))
    if charge:
        payment = {"type": "payment_intent", "payment_intent": charge["payment_intent"]}
        ledger.add(
            "invoice_payment", **settled, invoice=invoice["id"], amount_requested=paid, is_default=True, payment=payment
        )
    ledger.put(subscription, latest_invoice=invoice["id"])
    return invoice


def refundable(charge: BillingObject) -> int:
    return int(charge["amount_captured"] - charge["amount_refunded"])


def add_refund(ledger: Ledger, charge: BillingObject, amount: int, **fields: Any) -> BillingObject:
    ledger.put(charge, amount_refunded=charge["amount_refunded"] + amount, refunded=amount == refundable(charge))
    return ledger.add("refund", **of_charge(charge), amount=amount, status="succeeded", **fields)


def of_charge(charge: BillingObject) -> dict[str, Any]:
    return {"charge": charge["id"], **{name: charge[name] for name in ("payment_intent", "customer", "currency")}}
