"""The money that follows from changing a subscription: prorations, and invoices that are paid at once."""

from fractions import Fraction

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.customers import balance_in, move_balance
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import (
    add_charge,
    add_invoice,
    billed,
    describe,
    items_of,
    period_line,
    period_of,
    proration_line,
)
from domain.sandboxes.billing.rejections import Unsupported

_SMALLEST_CHARGE = {"eur": 50, "gbp": 30, "jpy": 50, "usd": 50}


def paid_until(subscription: BillingObject) -> int:
    end = period_of(subscription)[1]
    return int(min(subscription["cancel_at"] or end, end))


def _cost(subscription: BillingObject, item: BillingObject) -> int:
    if subscription["discounts"]:
        raise Unsupported("prorating or invoicing a subscription that has a discount")
    return int(item["price"]["unit_amount"] * item["quantity"])


def prorate(ledger: Ledger, subscription: BillingObject, items: list[BillingObject], was: int, becomes: int) -> None:
    """The items were paid for until one time and now run until another: a debit if later, a credit if sooner."""
    if was == becomes:
        return
    for item in items:
        share = Fraction(becomes - was, item["current_period_end"] - item["current_period_start"])
        if amount := round(_cost(subscription, item) * share):
            details = {"subscription": subscription["id"], "subscription_item": item["id"]}
            ledger.add(
                "invoiceitem",
                proration=True,
                amount=amount,
                currency=subscription["currency"],
                customer=subscription["customer"],
                parent={"type": "subscription_details", "subscription_details": details},
                description=f"{'Remaining' if amount > 0 else 'Unused'} time on {describe(ledger, item)}",
                **billed(item, (min(was, becomes), max(was, becomes))),
                date=ledger.now,
                invoice=None,
                metadata={},
            )


def invoice_now(ledger: Ledger, subscription: BillingObject, reason: str, *, new_period: bool) -> None:
    """Bills the pending prorations, and a period that starts now. Payment always succeeds.

    A surplus becomes credit, and never goes back to the card. What is too small to charge stays on the balance.
    """
    pending = ledger.all("invoiceitem", subscription=subscription["id"], invoice=None)[::-1]
    lines = [proration_line(item) for item in pending]
    if new_period:
        lines += [
            period_line(item, period_of(subscription), describe(ledger, item), _cost(subscription, item))
            for item in items_of(subscription)
        ]
    if not lines:
        return
    if subscription["pause_collection"]:
        raise Unsupported("invoicing a subscription whose collection is paused")
    customer, currency = ledger.objects[subscription["customer"]], subscription["currency"]
    balance = balance_in(ledger, customer, currency)
    due = sum(line["amount"] for line in lines) + balance
    charge = None
    if due >= _SMALLEST_CHARGE.get(currency, 1):
        description = "Subscription creation" if reason == "subscription_create" else "Subscription update"
        charge = add_charge(
            ledger, customer["id"], due, currency, created=ledger.now, description=description, metadata={}
        )
    invoice = add_invoice(ledger, subscription, lines, charge, reason, balance)
    for item in pending:
        ledger.put(item, invoice=invoice["id"])
    if moved := invoice["ending_balance"] - balance:
        kind = "invoice_too_small" if invoice["ending_balance"] > 0 and moved > 0 else "applied_to_invoice"
        move_balance(ledger, customer, moved, currency, type=kind, invoice=invoice["id"])
