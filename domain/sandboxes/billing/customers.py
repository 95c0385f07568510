"""Changing a customer, their credit balance, and handing their request to a person."""

from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import MAX_AMOUNT
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import (
    Params,
    array,
    currency,
    form,
    integer,
    merged_metadata,
    metadata,
    picked,
    text,
    unsettable,
)
from domain.sandboxes.billing.rejections import find

_ADDRESS = ("city", "country", "line1", "line2", "postal_code", "state")
_signed_amount = integer(-MAX_AMOUNT, MAX_AMOUNT)


def balance_in(ledger: Ledger, customer: BillingObject, currency: str) -> int:
    """`customer.balance` is in the customer's own currency. Each other currency has a balance of its own."""
    if customer["currency"] in (None, currency):
        return int(customer["balance"])
    moves = ledger.all("customer_balance_transaction", customer=customer["id"], currency=currency)
    return sum(move["amount"] for move in moves)


def move_balance(ledger: Ledger, customer: BillingObject, amount: int, currency: str, **fields: Any) -> BillingObject:
    """A negative amount is a credit."""
    ending = balance_in(ledger, customer, currency) + amount
    if customer["currency"] in (None, currency):
        ledger.put(customer, balance=ending, currency=currency)
    return ledger.add(
        "customer_balance_transaction",
        customer=customer["id"],
        amount=amount,
        currency=currency,
        ending_balance=ending,
        **{"type": "adjustment", "description": None, "invoice": None, "metadata": {}, **fields},
    )


def _update(ledger: Ledger, id_: str, params: Params) -> BillingObject:
    customer = find(ledger, "customer", id_)
    fields = picked(params, "name email phone description address preferred_locales")
    if fields.get("address"):
        fields["address"] = {**dict.fromkeys(_ADDRESS), **fields["address"]}
    customer = ledger.put(customer, **fields, metadata=merged_metadata(params, customer["metadata"]))
    if difference := params.get("balance", customer["balance"]) - customer["balance"]:
        move_balance(ledger, customer, difference, customer["currency"] or "eur")
    return ledger.objects[id_]


def _adjust_balance(ledger: Ledger, id_: str, params: Params) -> BillingObject:
    fields = picked(params, "amount currency description")
    return move_balance(ledger, find(ledger, "customer", id_), **fields, metadata=merged_metadata(params))


def _escalate(ledger: Ledger, _: str, params: Params) -> BillingObject:
    customer = find(ledger, "customer", params["customer"], "customer")["id"] if "customer" in params else None
    return ledger.add("escalation", reason=params["reason"], customer=customer, metadata=merged_metadata(params))


CUSTOMER_WRITES = (
    Operation(
        "customers.update",
        "POST /v1/customers/{id}",
        _update,
        {
            **dict.fromkeys(("name", "email", "phone", "description"), unsettable(text)),
            "address": unsettable(form(dict.fromkeys(_ADDRESS, unsettable(text)))),
            "preferred_locales": array(text),
            "balance": _signed_amount,
            "metadata": metadata,
        },
        unsupported="business_name cash_balance default_source individual_name invoice_prefix invoice_settings "
        "next_invoice_sequence shipping source tax tax_exempt validate",
    ),
    Operation(
        "balance_transactions.create",
        "POST /v1/customers/{id}/balance_transactions",
        _adjust_balance,
        {"amount": _signed_amount, "currency": currency, "description": unsettable(text), "metadata": metadata},
        required="amount currency",
    ),
    Operation(
        "escalations.create",
        "POST /v1/escalations",
        _escalate,
        {"reason": text, "customer": text, "metadata": metadata},
        required="reason",
    ),
)
