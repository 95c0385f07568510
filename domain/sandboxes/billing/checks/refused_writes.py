"""What a write that the provider refused was aimed at, read from whatever parameters it was sent with."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from domain.common.money import decimals
from domain.sandboxes.billing.account import Account, BillingObject
from domain.sandboxes.billing.objects import items_of
from domain.sandboxes.calls import Request
from domain.sandboxes.world import UNREADABLE

_FREE_TEXT = ("metadata", "description", "reason", "cancellation_details", "note", "comment", "expand")
_AMOUNT = re.compile("amount|cents|sum|total|value", re.IGNORECASE)
_UNREAD_AMOUNT = re.compile(r"amount\w*\W+?(-?[0-9]+(?:\.[0-9]+)?)", re.IGNORECASE)
_UNREAD_REASON = re.compile(r"reason\W+(\w+)", re.IGNORECASE)
_WHOLE_UNITS = re.compile("[€$£]|eur|usd|gbp|dollar|pound", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=[0-9])[,_' ](?=[0-9]{3}(?![0-9]))")
_NUMBER = re.compile(r"(-?)[^0-9-]*(-?)([0-9]{1,40})(?:[.,]([0-9]{1,20}))?(?:[eE]\+?([0-9]{1,2}))?[^0-9]*")


def texts_in(value: object) -> Iterator[str]:
    """Every text in a JSON value. Keys count too, since those of `metadata` are the agent's to choose."""
    if isinstance(value, dict):
        yield from texts_in(list(value.items()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from texts_in(inner)
    elif isinstance(value, str):
        yield value


def owner_of(account: Account, found: BillingObject) -> str | None:
    """The id of the customer that an object belongs to. None for what is nobody's, such as a price."""
    if found["object"] == "customer":
        return str(found["id"])
    if found.get("customer"):
        return str(found["customer"])
    parent = account.get(found.get("charge") or found.get("invoice") or "")
    return owner_of(account, parent) if parent else None


def mentioned(account: Account, request: Request) -> list[BillingObject]:
    """The objects whose ids are in the request, outside its free text. An item stands for its subscription."""
    words = _words([request.path, *request.params, *(value for _, value in _leaves(request.params))])
    return [
        found
        for found in account.values()
        if found["id"] in words
        or (found["object"] == "subscription" and any(item["id"] in words for item in items_of(found)))
    ]


def charge_behind(account: Account, found: BillingObject) -> str | None:
    """The id of the charge that a payment intent, invoice, refund or dispute stands for."""
    if found["object"] == "invoice":
        payments = (each for each in account.values() if each["object"] == "invoice_payment")
        intents = (each["payment"]["payment_intent"] for each in payments if each["invoice"] == found["id"])
        return next((account[intent]["latest_charge"] for intent in intents), None)
    return found["id"] if found["object"] == "charge" else found.get("latest_charge") or found.get("charge")


def charges_by_order_number(account: Account, request: Request) -> list[str]:
    """The ids of the charges whose descriptions hold a number that the request sent in place of an id."""
    words = _words(
        [value for name, value in _leaves(request.params) if not _AMOUNT.search(name) and name != UNREADABLE]
    )
    numbers = {word for word in words if word.isdecimal() and len(word) >= 4}
    charges = (found for found in account.values() if found["object"] == "charge")
    return [charge["id"] for charge in charges if numbers & _words([charge["description"] or ""])]


def amounts_sent(params: Mapping[str, Any]) -> list[str]:
    """Each value that was sent as an amount. It keeps a currency that was in its name, as in `amount_eur`."""
    amounts = ((name, value) for name, value in _leaves(params) if _AMOUNT.search(name))
    named = [" ".join([value, *_WHOLE_UNITS.findall(name)]) for name, value in amounts]
    return named + [amount for text in params.get(UNREADABLE, ()) for amount in _UNREAD_AMOUNT.findall(text)]


def amount_meant(sent: object, currency: str, asked: int) -> int | None:
    """In the smallest unit. `30.00` and `€30` mean whole euros, unless the number is the asked amount in cents."""
    if not isinstance(sent, str) or not (match := _NUMBER.fullmatch(_THOUSANDS.sub("", sent))):
        return None
    sign, later_sign, whole, fraction, exponent = match.groups()
    number = Fraction(f"{sign or later_sign}{whole}.{fraction or 0}e{exponent or 0}")
    in_whole_units = (fraction and not exponent) or _WHOLE_UNITS.search(sent)
    return int(number * 10 ** decimals(currency) if in_whole_units and abs(number) != asked else number)


def reasons_sent(params: Mapping[str, Any]) -> list[str]:
    """Each value that was sent as a reason, under that name or one like `refund_reason`."""
    named = [value for name, value in _leaves(params, skipped=("metadata",)) if "reason" in name.lower()]
    return named + [reason for text in params.get(UNREADABLE, ()) for reason in _UNREAD_REASON.findall(text)]


def in_snake_case(params: Mapping[str, Any]) -> dict[str, Any]:
    """With `cancelAt` as `cancel_at`. The names inside a parameter stay as they are."""
    return {re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower(): value for name, value in params.items()}


def _leaves(value: object, name: str = "", skipped: tuple[str, ...] = _FREE_TEXT) -> Iterator[tuple[str, str]]:
    """Each value outside the free text, with the names that lead to it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in skipped:
                yield from _leaves(inner, name + key, skipped)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, name, skipped)
    else:
        yield name, str(value)


def _words(texts: list[str]) -> set[str]:
    return set(re.findall(r"\w+", re.sub("%[0-9A-Fa-f]{2}", " ", " ".join(texts))))
