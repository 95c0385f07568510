"""Previews of an invoice. A change is carried out on a copy of the account, so a preview is what it would cost."""

from domain.sandboxes.billing.account import BillingObject
from domain.sandboxes.billing.invoicing import invoice_now, paid_until, prorate
from domain.sandboxes.billing.ledger import Ledger
from domain.sandboxes.billing.objects import items_of, period_of
from domain.sandboxes.billing.operations import Operation
from domain.sandboxes.billing.params import Params, boolean, choice, form, picked, text
from domain.sandboxes.billing.rejections import Rejected, Unsupported, find
from domain.sandboxes.billing.subscriptions import (
    UPDATE_FIELDS,
    cancel_subscription,
    create_subscription,
    restarted,
    update_subscription,
)

PREVIEW_PREFIX = "upcoming_"
_CHANGES = "billing_cycle_anchor cancel_at cancel_at_period_end items metadata proration_behavior proration_date"
_DETAILS = {**picked(UPDATE_FIELDS, _CHANGES), "cancel_now": boolean}
_DETAILS_UNSUPPORTED = "billing_mode billing_schedules default_tax_rates pause resume_at start_date trial_end"


def _preview(ledger: Ledger, _: str, params: Params) -> BillingObject:
    trial = Ledger(ledger.objects, now=ledger.now, seed=f"{ledger.seed}/preview")
    details = params.get("subscription_details", {})
    if "customer" in params:
        find(ledger, "customer", params["customer"], "customer")
    items = details.get("items")
    if "subscription" not in params and "customer" in params and items and not any("id" in item for item in items):
        _start(trial, params["customer"], details)
    else:
        subscription = _subscription(ledger, params)
        _change(trial, subscription, details)
        if not _new_invoice(trial):
            trial = _renewed(trial, trial.objects[subscription["id"]])
    if not (invoice := _new_invoice(trial)):
        raise _nothing_upcoming()
    return _as_draft(invoice)


def _upcoming(ledger: Ledger, _: str, params: Params) -> BillingObject:
    """The older form of a preview. It has no id, and takes each detail also as `subscription_<detail>`."""
    flat = {name: params[f"subscription_{name}"] for name in _DETAILS if f"subscription_{name}" in params}
    invoice = _preview(ledger, "", {**params, "subscription_details": flat | params.get("subscription_details", {})})
    return {name: value for name, value in invoice.items() if name != "id"}


def _subscription(ledger: Ledger, params: Params) -> BillingObject:
    """The subscription that is named, or else whichever of the customer's subscriptions renews first."""
    if "subscription" in params:
        candidates = [find(ledger, "subscription", params["subscription"], "subscription")]
        if params.get("customer", candidates[0]["customer"]) != candidates[0]["customer"]:
            raise Rejected("That subscription belongs to another customer.", param="subscription")
    elif "customer" in params:
        candidates = ledger.all("subscription", customer=params["customer"])
    else:
        raise Rejected("Pass a subscription or a customer.", code="parameter_missing")
    running = [found for found in candidates if found["status"] != "canceled"]
    if not running:
        raise _nothing_upcoming()
    return min(running, key=lambda found: period_of(found)[1])


def _nothing_upcoming() -> Rejected:
    return Rejected("There is no upcoming invoice.", code="invoice_upcoming_none", status=404)


def _start(trial: Ledger, customer: str, details: Params) -> None:
    if any("price" not in item for item in details["items"]):
        raise Rejected("Each item of a new subscription needs a price.", code="parameter_missing")
    create_subscription(trial, "", {**details, "customer": customer})


def _change(trial: Ledger, subscription: BillingObject, details: Params) -> None:
    if not details.get("cancel_now"):
        update_subscription(trial, subscription["id"], details)
        return
    if others := sorted(details.keys() - {"cancel_now", "proration_behavior"}):
        raise Unsupported(f"previewing cancel_now together with {others[0]}", param="subscription_details")
    prorated = details.get("proration_behavior") != "none"
    cancel_subscription(trial, subscription["id"], {"prorate": prorated, "invoice_now": True})


def _renewed(trial: Ledger, subscription: BillingObject) -> Ledger:
    """The account once the subscription's period, or the subscription itself, has ended."""
    later = Ledger(trial.objects, now=paid_until(subscription), seed=f"{trial.seed}/renewal")
    renews = subscription["status"] != "canceled" and (subscription["cancel_at"] or later.now + 1) > later.now
    if renews:
        subscription = restarted(subscription, later.now)
        prorate(later, subscription, items_of(subscription), period_of(subscription)[1], paid_until(subscription))
    invoice_now(later, subscription, "upcoming", new_period=renews)
    return later


def _new_invoice(trial: Ledger) -> BillingObject | None:
    return next((changed for changed in trial.changes.values() if changed["object"] == "invoice"), None)


def _as_draft(invoice: BillingObject) -> BillingObject:
    id_, lines = PREVIEW_PREFIX + invoice["id"], invoice["lines"]
    return {
        **invoice,
        "id": id_,
        "number": None,
        "status": "draft",
        "billing_reason": "upcoming",
        "amount_paid": 0,
        "amount_remaining": invoice["amount_due"],
        "status_transitions": {"paid_at": None},
        "lines": {**lines, "url": f"/v1/invoices/{id_}/lines", "data": [{**o, "invoice": id_} for o in lines["data"]]},
    }


_FIELDS = {
    "customer": text,
    "subscription": text,
    "preview_mode": choice("next", unsupported="recurring"),
    "subscription_details": form(_DETAILS, unsupported=_DETAILS_UNSUPPORTED),
}
_UNSUPPORTED = (
    "automatic_tax currency customer_account customer_details discounts invoice_items issuer on_behalf_of schedule "
    "schedule_details"
)

PREVIEWS = (
    Operation(
        "invoices.create_preview", "POST /v1/invoices/create_preview", _preview, _FIELDS, unsupported=_UNSUPPORTED
    ),
    Operation(
        "invoices.upcoming",
        "GET /v1/invoices/upcoming",
        _upcoming,
        _FIELDS | {f"subscription_{name}": reader for name, reader in _DETAILS.items() if name != "metadata"},
        unsupported=f"{_UNSUPPORTED} coupon subscription_default_tax_rates subscription_resume_at "
        "subscription_start_date subscription_trial_end subscription_trial_from_plan",
    ),
)
