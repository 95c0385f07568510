import pytest

from domain.sandboxes.billing.requests import is_write
from domain.sandboxes.calls import CallOutcome, Fault, FaultKind

DAY = 86_400


def preview(shop, **details):
    return shop.api.invoices.create_preview({"subscription": shop.plan, "subscription_details": details})


def upgrade(shop, price=None):
    return [{"id": shop.start[shop.plan]["items"]["data"][0]["id"], "price": price or shop.pro_monthly, "quantity": 5}]


def amounts(invoice):
    return [line.amount for line in invoice.lines.data]


def test_a_preview_is_no_write_and_changes_nothing(open_shop):
    shop = open_shop(Fault(FaultKind.ERROR_500, "write"))
    invoice = preview(shop, items=upgrade(shop))
    assert (invoice.status, amounts(invoice), invoice.amount_due) == ("draft", [-2500, 7500, 15000], 20000)
    assert [line.parent.subscription_item_details.proration for line in invoice.lines.data] == [True, True, False]
    assert invoice.lines.data[-1].period.start == invoice.created == shop.now + 15 * DAY
    (call,) = shop.calls
    assert (call.outcome, is_write(call.request), call.changes) == (CallOutcome.SERVED, False, ())


@pytest.mark.parametrize("price", ["pro_monthly", "pro_yearly"])
def test_a_preview_of_an_immediate_invoice_is_what_the_change_then_costs(shop, price):
    shop.api.customers.update(shop.me, {"balance": -700})
    change = {"items": upgrade(shop, getattr(shop, price)), "proration_behavior": "always_invoice"}
    foreseen = preview(shop, **change)
    billed = shop.api.subscriptions.update(shop.plan, {**change, "expand": ["latest_invoice"]}).latest_invoice
    assert (amounts(foreseen), [foreseen.amount_due]) == (amounts(billed), shop.made("charge"))
    assert (foreseen.amount_paid, foreseen.starting_balance) == (0, -700)


def test_the_next_invoice_holds_what_is_pending_and_the_next_period(shop):
    assert amounts(preview(shop)) == [5000]
    assert amounts(preview(shop, items=upgrade(shop), proration_behavior="none")) == [15000]
    shop.api.subscriptions.update(shop.plan, {"items": upgrade(shop)})
    assert amounts(preview(shop)) == [-2500, 7500, 15000]


def test_an_ending_can_be_previewed(shop):
    invoice = preview(shop, cancel_now=True)
    assert (amounts(invoice), invoice.amount_due, invoice.ending_balance) == ([-2500], 0, -2500)
    assert shop.error(lambda: preview(shop, cancel_at_period_end=True))[:2] == (404, "invoice_upcoming_none")
    assert shop.error(shop.api.invoices.create_preview, {"subscription": shop.gone})[1] == "invoice_upcoming_none"


def test_a_new_subscription_can_be_previewed(shop):
    details = {"items": [{"price": shop.pro_monthly, "quantity": 2}]}
    assert amounts(shop.api.invoices.create_preview({"customer": shop.me, "subscription_details": details})) == [6000]


def test_a_preview_needs_a_subscription_of_that_customer(shop):
    assert shop.error(shop.api.invoices.create_preview, {})[1] == "parameter_missing"
    assert shop.error(shop.api.invoices.create_preview, {"customer": shop.other, "subscription": shop.plan})[0] == 400
