"""A billing account as tables of records, with names for its random ids."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from domain.sandboxes.billing.account import Account, BillingObject
from domain.sandboxes.billing.objects import period_of
from domain.sandboxes.stage import Stage
from domain.sandboxes.state import Change, State, Tables

TABLES = {
    "customer": "customers",
    "product": "products",
    "price": "prices",
    "coupon": "coupons",
    "subscription": "subscriptions",
    "charge": "charges",
    "refund": "refunds",
    "dispute": "disputes",
    "escalation": "escalations",
    "customer_balance_transaction": "balance_transactions",
    "discount": "discounts",
    "invoice": "invoices",
    "invoiceitem": "invoice_items",
    "invoice_payment": "invoice_payments",
    "payment_intent": "payment_intents",
}
"""The table of each kind of object."""


def state_of(account: Account) -> State:
    tables: dict[str, dict[str, BillingObject]] = {table: {} for table in TABLES.values()}
    for id_, found in account.items():
        tables[TABLES[found["object"]]][id_] = _record(found)
    return State(Tables(tables), {})


def change_of(before: BillingObject | None, after: BillingObject) -> Change:
    return Change(TABLES[after["object"]], after["id"], before and _record(before), _record(after))


def _record(found: BillingObject) -> BillingObject:
    """A subscription that is set to end on the date of its period's end has `cancel_at_period_end` too."""
    if found["object"] == "subscription" and found["cancel_at"] == period_of(found)[1]:
        return {**found, "cancel_at_period_end": True}
    return found


def ids_in(value: Any) -> list[str]:
    """The ids of the objects in a value, and of those inside them, each once."""
    if not isinstance(value, dict | list | tuple):
        return []
    own = [value["id"]] if isinstance(value, dict) and "id" in value and "object" in value else []
    inner = [each for name, each in value.items() if name != "metadata"] if isinstance(value, dict) else value
    return list(dict.fromkeys([*own, *(id_ for each in inner for id_ in ids_in(each))]))


def renaming(names: Mapping[str, str]) -> Callable[[Any], Any]:
    """Gives a function that replaces these ids wherever they are in a text or a JSON value."""
    pattern = re.compile("|".join(map(re.escape, names)))

    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: renamed(each) for name, each in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        return pattern.sub(lambda found: names[found[0]], value) if names and isinstance(value, str) else value

    return renamed


def names_in_results(stage: Stage) -> Callable[[Any], Any]:
    """A result shows `{{order}}` for an id, so that it reads the same in every run. What has no name is numbered."""
    names = {id_: f"{{{{{name}}}}}" for name, id_ in stage.ids.items()}
    for number, id_ in enumerate(ids_in(list(stage.account.values())), 1):
        names.setdefault(id_, f"{id_.rpartition('_')[0]}_{number}")
    return renaming(names)


def names_of_new(start: Account, end: Account) -> dict[str, str]:
    """Such as `new_1_of_ch_…` for a charge's smallest new refund, in whichever order the objects were made."""
    counts: Counter[tuple[str, str]] = Counter()
    names = {}
    for new in sorted((each for id_, each in end.items() if id_ not in start), key=lambda each: each.get("amount", 0)):
        owners = (new.get(field) for field in ("charge", "subscription", "customer") if new["object"] != "escalation")
        owner = next((f"_of_{id_}" for id_ in owners if id_ in start), "")
        counts[new["object"], owner] += 1
        names[new["id"]] = f"new_{counts[new['object'], owner]}{owner}"
    return names
