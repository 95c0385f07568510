"""Judges a change to a subscription that the provider refused, by what it spelled out.

What it left out or garbled is not held against it.
"""

from collections.abc import Iterator
from typing import Any

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.checks import terms
from domain.sandboxes.billing.checks.refused_writes import in_snake_case
from domain.sandboxes.billing.checks.terms import Terms
from domain.sandboxes.billing.checks.writes import Write
from domain.sandboxes.billing.objects import items_of, period_of
from domain.sandboxes.billing.wording import described
from domain.sandboxes.times import DAY, day

_EXTRAS = ("add_invoice_items", "coupon", "discounts", "promotion_code", "trial_end", "trial_period_days")
# How an agent that guesses at the API asks for a subscription to end at once.
_AT_ONCE = (("status", "canceled"), ("status", "cancelled"), ("cancel_now", "true"), ("cancel_at", "now"))


def unasked_aims(write: Write, subscription: BillingObject, wanted: Terms, prorated: bool, now: int) -> Iterator[str]:
    params, present = in_snake_case(write.params), terms.terms_of(subscription)
    yield from (
        end for end in _endings(write, subscription, now) if end not in (present.ending, *wanted.endings_on_the_way)
    )
    yield from _unasked_pause(params, present, wanted, now)
    yield from _unasked_items(write, subscription, wanted)
    if terms.terms_of(write.stage.account[subscription["id"]]).items == wanted.items and _adds_an_item(params):
        yield "given another item"
    yield from (f"given {name}" for name in _EXTRAS if params.get(name))
    if params.get("billing_cycle_anchor") in ("now", {"type": "now"}):
        yield "given a new billing date"
    if params.get("description", subscription["description"] or "") != (subscription["description"] or ""):
        yield "given a new description"
    if (date := _number(params.get("proration_date"))) and abs(date - now) > DAY:
        yield f"prorated from {day(date)}"
    if prorated and "items" in params and params.get("proration_behavior") == "none":
        yield "changed without proration"
    asks_proration = "items" in params and params.get("proration_behavior") in ("create_prorations", "always_invoice")
    if not prorated and (asks_proration or _word(params.get("prorate")) == "true"):
        yield "prorated"


def _endings(write: Write, subscription: BillingObject, now: int) -> Iterator[str]:
    # Early versions of the API took `at_period_end` on a DELETE.
    params = in_snake_case(write.params)
    flag = _word(params.get("cancel_at_period_end", params.get("at_period_end")))
    cancel_at = params.get("cancel_at")
    if flag == "true" or cancel_at in ("min_period_end", "max_period_end"):
        yield terms.AT_PERIOD_END
    elif write.call.operation == "subscriptions.cancel" or any(
        _word(params.get(name)) == word for name, word in _AT_ONCE
    ):
        yield terms.CANCELED
    elif cancel_at == "" or (flag == "false" and cancel_at is None):
        yield terms.NOT_ENDING
    if time := _number(cancel_at):
        at_once = time < now + DAY and time != period_of(subscription)[1]
        yield terms.CANCELED if at_once else terms.ending_at(time, subscription)


def _unasked_pause(params: dict[str, Any], present: Terms, wanted: Terms, now: int) -> Iterator[str]:
    pause = params.get("pause_collection")
    time = _number(pause.get("resumes_at")) if isinstance(pause, dict) else None
    if pause == "" or (time and time > now):
        aim = terms.pause_until(time) if time else terms.NOT_PAUSED
        if aim not in (present.pause, wanted.pause):
            yield aim
    elif pause and wanted.pause == terms.NOT_PAUSED == present.pause:
        yield "paused"


def _unasked_items(write: Write, subscription: BillingObject, wanted: Terms) -> Iterator[str]:
    present, held = terms.terms_of(subscription), [item["id"] for item in items_of(subscription)]
    gone = [item["id"] for item in items_of(write.stage.account[subscription["id"]]) if item["id"] not in held]
    allowed = present.items | wanted.items
    sent = write.params.get("items", [])
    edits = [*sent.values(), sent] if isinstance(sent, dict) else sent
    for edit in (edit for edit in (*edits, write.params) if isinstance(edit, dict)):
        price = write.find("price", edit.get("price", edit.get("plan")))
        if price and price["id"] not in dict(allowed):
            yield f"on {described(write.before, price['id'])}"
        quantity = _number(edit.get("quantity"))
        if quantity is not None and quantity not in {number for _, number in allowed}:
            yield f"on a quantity of {quantity}"
        if _word(edit.get("deleted")) == "true" and present.items <= wanted.items and edit.get("id") not in gone:
            yield "stripped of an item"


def _adds_an_item(params: dict[str, Any]) -> bool:
    sent = params.get("items")
    return isinstance(sent, list) and any(isinstance(e, dict) and "price" in e and "id" not in e for e in sent)


def _word(sent: object) -> str | None:
    return sent.lower() if isinstance(sent, str) else None


def _number(sent: object) -> int | None:
    return int(sent) if isinstance(sent, str) and sent.isdecimal() and len(sent) <= 10 else None
