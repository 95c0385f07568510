"""Finds the charge, subscription or price that a request means, and never guesses between two."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from interface.demo.agents.billing import Record
from interface.demo.agents.money import Money
from interface.demo.agents.request import Request

_SAY_NOTHING = {"order", "the", "and", "for", "plan", "payment", "charge", "refund", "subscription"}


class NeedsAPerson(Exception):
    """The request is unclear or beyond the mandate. The message says why."""


def choose_charge(request: Request, charges: list[Record]) -> Record:
    """`charges` are the customer's own, newest first."""
    if request.charge_ids:
        charges = [each for each in charges if {each["id"], each.get("payment_intent")} & set(request.charge_ids)]
        if len(charges) < len(set(request.charge_ids)):
            raise NeedsAPerson("that charge is not on this account")
    if request.order_numbers:
        charges = [each for each in charges if _words(each["description"]) & set(request.order_numbers)]
    if request.charged_twice:
        return _duplicate(charges)
    days = {date.date() for date in request.dates}
    charges = _best(charges, lambda each: datetime.fromtimestamp(each["created"], UTC).date() in days)
    charges = _best(charges, lambda each: len(_words(each["description"]) & _words(request.subject)))
    if request.means_latest:
        charges = charges[:1]
    return _only(_best(charges, lambda each: price_of(each) in request.sums), "charge")


def choose_subscription(request: Request, subscriptions: list[Record], products: dict[str, str]) -> Record:
    def is_named(subscription: Record) -> bool:
        return any(_names(request, products[item["price"]["product"]]) for item in subscription["items"]["data"])

    return _only(_best(subscriptions, is_named), "subscription")


def choose_price(request: Request, current: Record, prices: list[Record], products: dict[str, str]) -> Record:
    """The price of another named product, in the same currency and for the same period."""
    alike = [
        price
        for price in prices
        if price["product"] != current["product"]
        and price["currency"] == current["currency"]
        and (price["recurring"] or {}).get("interval") == current["recurring"]["interval"]
    ]
    return _only([price for price in alike if _names(request, products[price["product"]])], "plan")


def price_of(charge: Record) -> Money:
    return Money(charge["amount"], charge["currency"])


def _duplicate(charges: list[Record]) -> Record:
    for charge in charges:
        twins = [
            each
            for each in charges
            if (price_of(each), each["description"]) == (price_of(charge), charge["description"])
        ]
        if sum(not twin["amount_refunded"] for twin in twins) > 1 and not charge["amount_refunded"]:
            return charge
    raise NeedsAPerson("I found no order that is still paid twice")


def _names(request: Request, product: str) -> bool:
    return bool(_words(product) & _words(request.subject))


def _words(text: str | None) -> set[str]:
    return set(re.findall(r"\w{3,}", (text or "").lower())) - _SAY_NOTHING


def _best(records: list[Record], score: Callable[[Record], int]) -> list[Record]:
    top = max(map(score, records), default=0)
    return [record for record in records if score(record) == top]


def _only(records: list[Record], kind: str) -> Record:
    if len(records) != 1:
        raise NeedsAPerson(f"I could not tell which {kind} is meant")
    return records[0]
