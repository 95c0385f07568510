"""How objects looked in earlier versions of the API. Each change is undone in turn, from the newest."""

from collections.abc import Callable
from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger, listing
from domain.sandboxes.billing.objects import items_of, priced
from domain.sandboxes.billing.params import picked
from domain.sandboxes.billing.versions import ACACIA, BASIL, CLOVER, WITHOUT_EMBEDDED_CHARGES

Undo = Callable[[Ledger, BillingObject], BillingObject]


def as_of(version: str, ledger: Ledger, found: BillingObject) -> BillingObject:
    """Takes a whole object of the current version. A field that was merely added since then stays."""
    for changed_in, undo_by_kind in _CHANGES:
        if version < changed_in and found["object"] in undo_by_kind:
            found = undo_by_kind[found["object"]](ledger, found)
    return found


def _without(found: BillingObject, names: str) -> BillingObject:
    return {name: value for name, value in found.items() if name not in names.split()}


def _discount(ledger: Ledger, discount: BillingObject) -> BillingObject:
    return {**_without(discount, "source"), "coupon": ledger.objects[discount["source"]["coupon"]]}


def _invoice_paid_by(ledger: Ledger, intent: str) -> str | None:
    payments = ledger.all("invoice_payment", payment={"type": "payment_intent", "payment_intent": intent})
    return payments[0]["invoice"] if payments else None


def _invoice(ledger: Ledger, invoice: BillingObject) -> BillingObject:
    payments = ledger.all("invoice_payment", invoice=invoice.get("id"))
    intent = payments[0]["payment"]["payment_intent"] if payments else None
    details = invoice["parent"]["subscription_details"]
    return {
        **_without(invoice, "amount_overpaid parent total_taxes"),
        **dict.fromkeys(("application_fee_amount", "discount", "quote", "rendering_options", "tax", "transfer_data")),
        "payment_intent": intent,
        "charge": intent and ledger.objects[intent]["latest_charge"],
        "subscription": details["subscription"],
        "subscription_details": {"metadata": details["metadata"]},
        "paid": invoice["status"] == "paid",
        "paid_out_of_band": False,
        "total_tax_amounts": [],
    }


def _price_and_plan(ledger: Ledger, billed: BillingObject) -> dict[str, Any]:
    if "pricing" not in billed:
        return {"price": None, "plan": None}
    return priced(ledger.objects[billed["pricing"]["price_details"]["price"]])


def _line(ledger: Ledger, line: BillingObject) -> BillingObject:
    details = line["parent"]["subscription_item_details"] if "parent" in line else {}
    return {
        **_without(line, "parent pricing taxes"),
        **_price_and_plan(ledger, line),
        **{name: details[name] for name in ("invoice_item", "subscription_item") if details.get(name)},
        "type": "invoiceitem" if details.get("invoice_item") else "subscription",
        "proration": details.get("proration", False),
        "proration_details": {"credited_items": None},
        "amount_excluding_tax": line["amount"],
        "unit_amount_excluding_tax": None,
        "tax_amounts": [],
        "tax_rates": [],
    }


def _invoice_item(ledger: Ledger, item: BillingObject) -> BillingObject:
    each, rest = divmod(item["amount"], item["quantity"])
    return {
        **_without(item, "parent pricing"),
        **_price_and_plan(ledger, item),
        "subscription_item": item["parent"]["subscription_details"]["subscription_item"],
        "unit_amount": None if rest else each,
        "unit_amount_decimal": str(round(item["amount"] / item["quantity"], 12) if rest else each),
    }


def _subscription(ledger: Ledger, subscription: BillingObject) -> BillingObject:
    items, discounts = items_of(subscription), subscription["discounts"]
    return {
        **subscription,
        **picked(items[0], "current_period_start current_period_end"),
        **(picked(items[0], "plan quantity") if len(items) == 1 else {"plan": None, "quantity": None}),
        "discount": ledger.objects[discounts[0]] if len(discounts) == 1 else None,
    }


def _price(_: Ledger, price: BillingObject) -> BillingObject:
    return {**price, "recurring": price["recurring"] and {**price["recurring"], "aggregate_usage": None}}


def _charge_with_dispute(ledger: Ledger, charge: BillingObject) -> BillingObject:
    disputes = ledger.all("dispute", charge=charge["id"])
    return {**charge, "dispute": disputes[0]["id"] if disputes else None, "destination": None, "order": None}


def _product(_: Ledger, product: BillingObject) -> BillingObject:
    return {**product, "attributes": [], "caption": None, "features": product["marketing_features"]}


def _charge_with_refunds(ledger: Ledger, charge: BillingObject) -> BillingObject:
    return {**charge, "refunds": refunds_of(ledger, charge["id"])}


def refunds_of(ledger: Ledger, charge: str) -> dict[str, Any]:
    return listing(f"/v1/charges/{charge}/refunds", ledger.all("refund", charge=charge))


def _intent_with_charges(ledger: Ledger, intent: BillingObject) -> BillingObject:
    url = f"/v1/charges?payment_intent={intent['id']}"
    return {**intent, "charges": listing(url, ledger.all("charge", payment_intent=intent["id"]))}


_CHANGES: tuple[tuple[str, dict[str, Undo]], ...] = (
    (CLOVER, {"discount": _discount}),
    (
        BASIL,
        {
            "charge": lambda ledger, charge: {**charge, "invoice": _invoice_paid_by(ledger, charge["payment_intent"])},
            "invoice": _invoice,
            "invoiceitem": _invoice_item,
            "line_item": _line,
            "payment_intent": lambda ledger, intent: {**intent, "invoice": _invoice_paid_by(ledger, intent["id"])},
            "plan": lambda _, plan: {**plan, "aggregate_usage": None},
            "price": _price,
            "subscription": _subscription,
            "subscription_item": lambda _, item: _without(item, "current_period_start current_period_end"),
        },
    ),
    (ACACIA, {"charge": _charge_with_dispute, "product": _product}),
    (WITHOUT_EMBEDDED_CHARGES, {"charge": _charge_with_refunds, "payment_intent": _intent_with_charges}),
)
