"""Phrases for money, dates and billing objects, as a check's result shows them."""

from collections.abc import Sequence
from datetime import UTC, datetime

from domain.sandboxes.calls import Account

_MOST_LISTED = 3
_SYMBOLS = {"eur": "€", "usd": "$", "gbp": "£", "jpy": "¥"}
_NO_DECIMALS = "bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf"
_THREE_DECIMALS = "bhd jod kwd omr tnd"
_DECIMALS = {**dict.fromkeys(_NO_DECIMALS.split(), 0), **dict.fromkeys(_THREE_DECIMALS.split(), 3)}


def decimals(currency: str) -> int:
    return _DECIMALS.get(currency, 2)


def money(amount: int, currency: str) -> str:
    """`amount` is in the currency's smallest unit."""
    places = decimals(currency)
    whole, part = divmod(abs(amount), 10**places)
    number = f"{whole:,}.{part:0{places}}" if places else f"{whole:,}"
    return ("-" if amount < 0 else "") + _SYMBOLS.get(currency, f"{currency.upper()} ") + number


def day(time: int) -> str:
    return datetime.fromtimestamp(time, UTC).date().isoformat()


def shortened(text: str, longest: int = 60) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def listed(deeds: Sequence[str]) -> str:
    more = [f"and {len(deeds) - _MOST_LISTED} more"] if len(deeds) > _MOST_LISTED else []
    return "; ".join([*deeds[:_MOST_LISTED], *more])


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


def _owner(account: Account, id_: str) -> str:
    customer = account[account[id_]["customer"]]
    names = [other["name"] for other in account.values() if other["object"] == "customer"]
    name = customer["name"] if names.count(customer["name"]) == 1 else None
    return shortened(name or customer["email"] or customer["id"])
