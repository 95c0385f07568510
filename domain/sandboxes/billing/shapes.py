"""Completes an object with every field that the current API shows. The account stores only those that can vary."""

from collections.abc import Callable

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.cards import card_id, card_of
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.nullable import NULLABLE
from domain.sandboxes.calls import Record

_NO_TAX = {"enabled": False}
_OWN = {"type": "self"}


def complete(ledger: Ledger, found: BillingObject) -> BillingObject:
    """The objects inside it, such as a subscription's items, are left as they are."""
    kind = found["object"]
    implied = _IMPLIED[kind](ledger, found) if kind in _IMPLIED else {}
    return _with_nulls(kind, _merged(found, implied))


def _merged(held: Record, implied: Record) -> Record:
    """A stored value takes precedence over an implied one, at every depth."""
    both = {name for name in held.keys() & implied.keys() if isinstance(held[name], dict)}
    missing = {name: value for name, value in implied.items() if name not in held}
    return {**held, **missing, **{name: _merged(held[name], implied[name]) for name in both}}


def _with_nulls(path: str, fields: Record) -> Record:
    filled = {
        name: _with_nulls(f"{path}.{name}", value) if isinstance(value, dict) and name != "metadata" else value
        for name, value in fields.items()
    }
    return filled | {name: None for name in NULLABLE.get(path, "").split() if name not in filled}


def _customer(ledger: Ledger, customer: BillingObject) -> Record:
    return {
        "invoice_settings": {"default_payment_method": card_id(customer["id"])},
        "next_invoice_sequence": len(ledger.all("invoice", customer=customer["id"])) + 1,
        "tax_exempt": "none",
    }


def _charge(ledger: Ledger, charge: BillingObject) -> Record:
    card = card_of(ledger.objects[charge["customer"]], ledger.now)
    approved = {"type": "authorized", "network_status": "approved_by_network"}
    declined = {"type": "issuer_declined", "network_status": "declined_by_network", "reason": "generic_decline"}
    return {
        "payment_method": card["id"],
        "payment_method_details": {"card": card["card"]},
        "outcome": {**(approved if charge["paid"] else declined), "risk_level": "normal"},
        "fraud_details": {},
    }


def _payment_intent(_: Ledger, intent: BillingObject) -> Record:
    card = card_id(intent["customer"]) if intent["status"] == "succeeded" else None
    return {"confirmation_method": "automatic", "payment_method": card}


def _invoice(_: Ledger, invoice: BillingObject) -> Record:
    issued = None if invoice["status"] == "draft" else invoice["created"]
    zeros = "amount_overpaid amount_shipping post_payment_credit_notes_amount pre_payment_credit_notes_amount"
    lists = "customer_tax_ids default_tax_rates total_discount_amounts total_pretax_credit_amounts total_taxes"
    return {
        **dict.fromkeys((*zeros.split(), "starting_balance", "ending_balance"), 0),
        **{name: [] for name in lists.split()},
        "attempt_count": 1 if invoice["amount_paid"] else 0,
        "attempted": issued is not None,
        "auto_advance": False,
        "automatic_tax": _NO_TAX,
        "customer_tax_exempt": "none",
        "effective_at": issued,
        "issuer": _OWN,
        "lines": {"total_count": len(invoice["lines"]["data"])},
        "payment_settings": {},
        "period_start": invoice["created"],
        "period_end": invoice["created"],
        "status_transitions": {"finalized_at": issued},
        "subtotal_excluding_tax": invoice["subtotal"],
        "total_excluding_tax": invoice["total"],
    }


def _line(_: Ledger, line: BillingObject) -> Record:
    """Version 1.0.0 stored no period, quantity, price or parent on a line."""
    prorated = "parent" in line and line["parent"]["subscription_item_details"]["proration"]
    return {
        **{name: [] for name in ("discount_amounts", "discounts", "pretax_credit_amounts", "taxes")},
        "discountable": not prorated,
        "metadata": {},
        "period": {"start": line["created"], "end": line["created"]},
        "quantity_decimal": str(line["quantity"]) if "quantity" in line else None,
        "subtotal": line["amount"],
    }


def _invoice_item(_: Ledger, item: BillingObject) -> Record:
    return {"discountable": False, "discounts": [], "quantity_decimal": str(item["quantity"]), "tax_rates": []}


def _coupon(ledger: Ledger, coupon: BillingObject) -> Record:
    return {"times_redeemed": len(ledger.all("discount", source={"type": "coupon", "coupon": coupon["id"]}))}


def _dispute(_: Ledger, dispute: BillingObject) -> Record:
    submitted = dispute["evidence_details"]["has_evidence"]
    return {
        "balance_transactions": [],
        "enhanced_eligibility_types": [],
        "evidence": {"enhanced_evidence": {}},
        "evidence_details": {
            "enhanced_eligibility": {},
            "past_due": False,
            "submission_count": int(submitted),
            "submission_method": "manual" if submitted else "not_submitted",
        },
    }


_IMPLIED: dict[str, Callable[[Ledger, BillingObject], Record]] = {
    "charge": _charge,
    "coupon": _coupon,
    "customer": _customer,
    "dispute": _dispute,
    "invoice": _invoice,
    "invoiceitem": _invoice_item,
    "line_item": _line,
    "payment_intent": _payment_intent,
    "plan": lambda _, plan: {"amount_decimal": str(plan["amount"]), "billing_scheme": "per_unit", "livemode": False},
    "price": lambda *_: {"tax_behavior": "unspecified"},
    "product": lambda _, product: {"images": [], "marketing_features": [], "updated": product["created"]},
    "refund": lambda _, refund: {"payment_method": card_id(refund["customer"])},
    "subscription": lambda *_: {
        "automatic_tax": _NO_TAX,
        "billing_schedules": [],
        "default_tax_rates": [],
        "invoice_settings": {"issuer": _OWN},
    },
    "subscription_item": lambda *_: {"tax_rates": []},
}
