"""Starting, changing and ending subscriptions."""

from typing import Any

from domain.sandboxes.billing import objects
from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.invoicing import invoice_now, paid_until, prorate
from domain.sandboxes.billing.items import billed_differently, edited_items, sellable_price
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import items_of, period_of, with_items
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import (
    Params,
    Reader,
    array,
    boolean,
    choice,
    form,
    integer,
    merged_metadata,
    metadata,
    picked,
    text,
    timestamp,
    unsettable,
)
from domain.sandboxes.billing.rejections import Rejected, Unsupported, find

_PERIOD_ENDS = ("max_period_end", "min_period_end")


def create_subscription(ledger: Ledger, _: str, params: Params) -> BillingObject:
    customer = find(ledger, "customer", params["customer"], "customer")
    price = sellable_price(ledger, params["items"][0]["price"], "items[0][price]")
    if customer["currency"] not in (None, price["currency"]):
        raise Rejected(f"You cannot combine currencies on a customer, and this one pays in {customer['currency']}.")
    ledger.put(customer, currency=price["currency"])
    period = (ledger.now, objects.period_end(ledger.now, price))
    subscription = objects.new_subscription(ledger, customer["id"], ledger.now)
    subscription = with_items(subscription, edited_items(ledger, subscription["id"], [], params["items"], period))
    subscription = ledger.put(_with_settings(ledger, subscription, params))
    if params.get("proration_behavior") != "none":
        prorate(ledger, subscription, items_of(subscription), period[1], paid_until(subscription))
    invoice_now(ledger, subscription, "subscription_create", new_period=True)
    return ledger.objects[subscription["id"]]


def update_subscription(ledger: Ledger, id_: str, params: Params) -> BillingObject:
    before = find(ledger, "subscription", id_)
    if before["status"] == "canceled" and params.keys() - {"cancellation_details", "metadata", "expand"}:
        message = "A canceled subscription can only update its cancellation_details and metadata."
        raise Rejected(message, code="invalid_canceled_subscription_fields")
    old, (start, end) = items_of(before), period_of(before)
    if not start <= params.get("proration_date", start) <= end:
        raise Rejected("proration_date must be within the current period.", param="proration_date")
    new = edited_items(ledger, id_, old, params.get("items", []), (start, end))
    if new[0]["price"]["currency"] != before["currency"]:
        raise Rejected(f"The price must be in the subscription's currency, {before['currency']}.", param="items")
    new_interval = objects.terms(new[0]["price"]) != objects.terms(old[0]["price"])
    restarts = new_interval or params.get("billing_cycle_anchor") == "now"
    after = with_items(before, new)
    after = ledger.put(_with_settings(ledger, restarted(after, ledger.now) if restarts else after, params))

    behavior = params.get("proration_behavior", "create_prorations")
    if behavior != "none":
        until = paid_until(before)
        since = min(params.get("proration_date", ledger.now), until)
        prorate(ledger, before, old if restarts else billed_differently(old, new), until, since)
        if not restarts:
            prorate(ledger, after, billed_differently(new, old), since, until)
        prorate(ledger, after, items_of(after), period_of(after)[1] if restarts else until, paid_until(after))
    if restarts or behavior == "always_invoice":
        invoice_now(ledger, after, "subscription_update", new_period=restarts)
    return ledger.objects[id_]


def cancel_subscription(ledger: Ledger, id_: str, params: Params) -> BillingObject:
    before = find(ledger, "subscription", id_)
    if before["status"] == "canceled":
        raise Rejected(f"No such subscription: '{id_}'. It is already canceled.", code="resource_missing", status=404)
    after = _with_settings(ledger, {**before, **_cancellation(before, ledger.now, None, False)}, params)
    after = ledger.put(after, status="canceled", ended_at=ledger.now)
    if params.get("prorate"):
        prorate(ledger, before, items_of(before), paid_until(before), min(ledger.now, paid_until(before)))
    if params.get("invoice_now"):
        invoice_now(ledger, after, "subscription_update", new_period=False)
    return ledger.objects[id_]


def restarted(subscription: BillingObject, now: int) -> BillingObject:
    items = items_of(subscription)
    end = objects.period_end(now, items[0]["price"])
    moved = with_items(subscription, [{**item, **objects.in_period((now, end))} for item in items])
    cancel_at = end if subscription["cancel_at_period_end"] else subscription["cancel_at"]
    return {**moved, "billing_cycle_anchor": now, "cancel_at": cancel_at}


def _with_settings(ledger: Ledger, subscription: BillingObject, params: Params) -> BillingObject:
    """Applies every parameter that is not about items or money."""
    changed = {**subscription, **picked(params, "description"), **_schedule(subscription, params, ledger.now)}
    changed["metadata"] = merged_metadata(params, subscription["metadata"])
    changed["cancellation_details"] = {**changed["cancellation_details"], **params.get("cancellation_details", {})}
    if "pause_collection" in params:
        sent = params["pause_collection"]
        pause = changed["pause_collection"] = sent and {"resumes_at": None, **sent}
        if pause and pause["resumes_at"] is not None:
            _require_future(pause["resumes_at"], ledger.now, "pause_collection[resumes_at]")
    if "discounts" in params:
        changed["discounts"] = [_discount(ledger, subscription, each["coupon"]) for each in params["discounts"] or []]
    return changed


def _schedule(subscription: BillingObject, params: Params, now: int) -> dict[str, Any]:
    sent = picked(params, "cancel_at cancel_at_period_end")
    if not sent:
        return {}
    if all(value is None or value is False for value in sent.values()):
        return _cancellation(subscription, None, None, False)
    if len(sent) > 1:
        raise Rejected("Pass only one of cancel_at and cancel_at_period_end.", code="parameters_exclusive")
    if "cancel_at" not in sent or sent["cancel_at"] in _PERIOD_ENDS:
        return _cancellation(subscription, now, period_of(subscription)[1], "cancel_at" not in sent)
    _require_future(sent["cancel_at"], now, "cancel_at")
    return _cancellation(subscription, now, sent["cancel_at"], False)


def _cancellation(subscription: BillingObject, asked: int | None, at: int | None, period_end: bool) -> dict[str, Any]:
    details = subscription["cancellation_details"]
    details = {**details, "reason": "cancellation_requested"} if asked else dict.fromkeys(details)
    return {"canceled_at": asked, "cancel_at": at, "cancel_at_period_end": period_end, "cancellation_details": details}


def _require_future(time: int, now: int, param: str) -> None:
    if time <= now:
        raise Rejected(f"Invalid timestamp: {param} must be in the future.", param=param)


def _discount(ledger: Ledger, subscription: BillingObject, id_: str) -> str:
    if not find(ledger, "coupon", id_, "discounts")["valid"]:
        raise Rejected(f"Coupon {id_} has expired.", code="coupon_expired", param="discounts")
    discount = ledger.add(
        "discount",
        source={"type": "coupon", "coupon": id_},
        customer=subscription["customer"],
        subscription=subscription["id"],
        start=ledger.now,
    )
    return str(discount["id"])


def _cancel_at(value: Any, param: str) -> Any:
    if value == "max_billed_until":
        raise Unsupported(f"{param}={value}", param=param)
    return value if value in _PERIOD_ENDS else timestamp(value, param)


def _anchor(value: Any, param: str) -> Any:
    """Older API versions send the bare word."""
    read = form({"type": choice("now", "unchanged")}, required="type")
    return read({"type": value} if isinstance(value, str) else value, param)["type"]


_FEEDBACK = "customer_service low_quality missing_features other switched_service too_complex too_expensive unused"
_DETAILS = form(
    {"comment": unsettable(text), "feedback": unsettable(choice(*_FEEDBACK.split()))}, unsupported="feedback_option"
)
_DISCOUNT = form({"coupon": text}, required="coupon", unsupported="discount promotion_code")
_PAUSE = form({"behavior": choice(*objects.PAUSE_BEHAVIORS), "resumes_at": timestamp}, required="behavior")
ITEM = {"price": text, "quantity": integer(0, objects.MAX_QUANTITY), "metadata": metadata}
ITEM_UNSUPPORTED = "billing_thresholds current_trial discounts plan price_data tax_rates"
PRORATION = {
    "proration_behavior": choice("always_invoice", "create_prorations", "none"),
    # Payment always succeeds here, and then these three do the same.
    "payment_behavior": choice(
        "allow_incomplete", "error_if_incomplete", "pending_if_incomplete", unsupported="default_incomplete"
    ),
}
_SHARED = {
    "cancel_at": unsettable(_cancel_at),
    "cancel_at_period_end": boolean,
    "description": unsettable(text),
    "metadata": metadata,
    **PRORATION,
}
_SHARED_UNSUPPORTED = (
    "add_invoice_items application_fee_percent automatic_tax billing_schedules billing_thresholds collection_method "
    "days_until_due default_payment_method default_source default_tax_rates invoice_settings off_session on_behalf_of "
    "payment_settings pending_invoice_item_interval transfer_data trial_end trial_from_plan trial_settings"
)
UPDATE_FIELDS: dict[str, Reader] = {
    **_SHARED,
    "billing_cycle_anchor": _anchor,
    "cancellation_details": _DETAILS,
    "discounts": unsettable(array(_DISCOUNT)),
    "items": array(form({**ITEM, "id": text, "deleted": boolean}, unsupported=f"{ITEM_UNSUPPORTED} clear_usage")),
    "pause_collection": unsettable(_PAUSE),
    "proration_date": timestamp,
}

SUBSCRIPTION_WRITES = (
    Operation(
        "subscriptions.create",
        "POST /v1/subscriptions",
        create_subscription,
        {**_SHARED, "customer": text, "items": array(form(ITEM, required="price", unsupported=ITEM_UNSUPPORTED))},
        required="customer items",
        unsupported=f"{_SHARED_UNSUPPORTED} backdate_start_date billing_cycle_anchor billing_cycle_anchor_config "
        "billing_mode currency customer_account discounts trial_period_days",
    ),
    Operation(
        "subscriptions.update",
        "POST /v1/subscriptions/{id}",
        update_subscription,
        UPDATE_FIELDS,
        unsupported=_SHARED_UNSUPPORTED,
    ),
    Operation(
        "subscriptions.cancel",
        "DELETE /v1/subscriptions/{id}",
        cancel_subscription,
        {"cancellation_details": _DETAILS, "invoice_now": boolean, "prorate": boolean},
    ),
)
