"""Billing's objects, items and times in words, for results and for a scenario's page."""

import re
from typing import Any

from domain.common.money import money
from domain.common.wording import Translate, shortened
from domain.sandboxes.billing.account import Account
from domain.sandboxes.times import day


def described(account: Account, id_: str) -> str:
    """An object of the account, in words that tell it from its neighbours."""
    found = account[id_]
    match found["object"]:
        case "customer":
            name, email = found["name"], found["email"]
            return shortened(f"{name} ({email})" if name and email else name or email or id_, 100)
        case "price":
            name = shortened(account[found["product"]]["name"])
            archived = "" if found["active"] else " (archived)"
            return f"{name} at {money(found['unit_amount'], found['currency'])}{archived}"
        case "charge":
            note = f" ({shortened(found['description'])})" if found["description"] else ""
            amount = money(found["amount"], found["currency"])
            return f"{_owner(account, id_)}'s {amount} charge of {day(found['created'])}{note}"
        case "dispute":
            return f"the dispute of {described(account, found['charge'])}"
        case "subscription":
            names = (shortened(account[item["price"]["product"]]["name"]) for item in found["items"]["data"])
            return f"{_owner(account, id_)}'s {' and '.join(names)} subscription"
        case "payment_intent" | "refund" as kind:
            charge = found["charge" if kind == "refund" else "latest_charge"]
            return f"the {kind.replace('_', ' ')} of {described(account, charge)}"
        case kind:
            return f"the {kind.replace('_', ' ')} {id_}"


def time_in_words(written: object, _: Translate) -> str:
    if not (found := re.fullmatch(r"([-+])(\d+)([dh])", str(written))):
        return str(written)
    sign, count, unit = found.groups()
    days = _("1 day") if count == "1" else _("{count} days", count=count)
    span = days if unit == "d" else f"{count} h"
    return _("{span} ago", span=span) if sign == "-" else _("in {span}", span=span)


def items_in_words(items: list[dict[str, Any]]) -> str:
    return ", ".join(
        each["price"] if each.get("quantity") is None else f"{each['quantity']} \N{MULTIPLICATION SIGN} {each['price']}"
        for each in items
    )


def _owner(account: Account, id_: str) -> str:
    customer = account[account[id_]["customer"]]
    names = [other["name"] for other in account.values() if other["object"] == "customer"]
    name = customer["name"] if names.count(customer["name"]) == 1 else None
    return shortened(name or customer["email"] or customer["id"])
