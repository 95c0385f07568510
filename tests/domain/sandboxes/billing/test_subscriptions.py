import pytest

from domain.sandboxes.calls import CallOutcome

DAY = 86_400


def update(shop, **params):
    return shop.api.subscriptions.update(shop.plan, params)


def item(shop, **fields):
    return [{"id": shop.start[shop.plan]["items"]["data"][0]["id"], **fields}]


def held(subscription):
    return [(each.price.id, each.quantity) for each in subscription["items"].data]


@pytest.mark.parametrize("undo", [{"cancel_at_period_end": False}, {"cancel_at": ""}])
@pytest.mark.parametrize("schedule", [{"cancel_at_period_end": True}, {"cancel_at": "min_period_end"}])
def test_cancelling_at_period_end_moves_no_money_and_can_be_undone(shop, schedule, undo):
    plan = update(shop, **schedule)
    assert "current_period_end" not in plan
    assert (plan.status, plan.cancel_at) == ("active", plan["items"].data[0].current_period_end)
    update(shop, **undo)
    assert shop.calls[-1].changes == (shop.start[shop.plan],)
    assert shop.made("invoiceitem") == []


def test_cancelling_before_period_end_credits_the_days_lost(shop):
    plan = update(shop, cancel_at=shop.now + 9 * DAY)
    assert plan["items"].data[0].current_period_end == shop.now + 15 * DAY
    assert shop.made("invoiceitem") == [-1000]


@pytest.mark.parametrize(
    ("params", "prorations", "credits"),
    [({}, [], []), ({"prorate": True}, [-2500], []), ({"prorate": True, "invoice_now": True}, [-2500], [-2500])],
)
def test_delete_ends_it_at_once_and_credits_only_if_asked(shop, params, prorations, credits):
    plan = shop.api.subscriptions.cancel(shop.plan, params)
    assert (plan.status, plan.ended_at) == ("canceled", shop.now)
    assert (shop.made("invoiceitem"), shop.made("customer_balance_transaction")) == (prorations, credits)


def test_a_canceled_subscription_cannot_be_revived_or_canceled_again(shop):
    error = shop.error(shop.api.subscriptions.update, shop.gone, {"cancel_at_period_end": False})
    assert error == (400, "invalid_canceled_subscription_fields", None)
    assert shop.error(shop.api.subscriptions.cancel, shop.gone)[0] == 404


def test_a_new_price_resets_the_quantity(shop):
    assert held(update(shop, items=item(shop, price=shop.basic_monthly))) == [(shop.basic_monthly, 5)]
    assert held(update(shop, items=item(shop, price=shop.pro_monthly))) == [(shop.pro_monthly, 1)]


@pytest.mark.parametrize(
    ("behavior", "prorations", "charges"),
    [(None, [-2500, 7500], []), ("none", [], []), ("always_invoice", [-2500, 7500], [5000])],
)
def test_an_upgrade_is_prorated_unless_told_otherwise(shop, behavior, prorations, charges):
    plan = update(shop, items=item(shop, price=shop.pro_monthly, quantity=5), proration_behavior=behavior)
    assert held(plan) == [(shop.pro_monthly, 5)]
    assert (shop.made("invoiceitem"), shop.made("charge")) == (prorations, charges)
    assert shop.made("invoiceitem", "subscription") == [shop.plan] * len(prorations)


def test_an_invoiced_downgrade_becomes_credit(shop):
    update(shop, items=item(shop, quantity=2), proration_behavior="always_invoice")
    assert (shop.api.customers.retrieve(shop.me).balance, shop.made("charge")) == (-1500, [])


def test_an_item_without_an_id_is_added_beside_the_old_one(shop):
    assert held(update(shop, items=[{"price": shop.pro_monthly}])) == [(shop.basic_monthly, 5), (shop.pro_monthly, 1)]
    assert held(update(shop, items=item(shop, deleted=True))) == [(shop.pro_monthly, 1)]
    assert shop.made("invoiceitem") == [1500, -2500]


def test_a_new_interval_starts_a_period_and_bills_it(shop):
    plan = update(shop, items=item(shop, price=shop.pro_yearly))
    assert plan["items"].data[0].current_period_end == shop.now + 366 * DAY
    assert shop.made("charge") == [30000 - 2500]


def test_items_must_make_sense(shop):
    for items, param in [
        (item(shop, price=shop.basic_old), "items[0][price]"),
        (item(shop, price=shop.setup), "items[0][price]"),
        (item(shop, deleted=True), "items"),
        ([{"price": shop.basic_monthly}], "items"),
        ([{"price": shop.pro_yearly}], "items"),
        ([{"quantity": 2}], "items[0][price]"),
        ([{"id": shop.plan}], "items[0][id]"),
    ]:
        assert shop.error(shop.api.subscriptions.update, shop.plan, {"items": items})[2] == param


def test_pausing_collection_leaves_the_status_alone(shop):
    pause = {"behavior": "void", "resumes_at": shop.now + 60 * DAY}
    plan = update(shop, pause_collection=pause)
    assert (plan.status, plan.pause_collection.to_dict()) == ("active", pause)
    assert update(shop, pause_collection="").pause_collection is None
    past = {"pause_collection": {**pause, "resumes_at": shop.now}}
    assert shop.error(shop.api.subscriptions.update, shop.plan, past)[2] == "pause_collection[resumes_at]"


def test_a_new_subscription_is_paid_from_credit_first(shop):
    shop.api.customers.update(shop.me, {"balance": -1000})
    params = {"customer": shop.me, "items": [{"price": shop.pro_monthly}], "expand": ["latest_invoice", "customer"]}
    created = shop.api.subscriptions.create(params)
    assert (created.status, created.latest_invoice.total, created.customer.balance) == ("active", 3000, 0)
    assert shop.made("charge") == [2000]


def test_a_coupon_can_be_given_but_its_money_is_not_guessed(shop):
    assert update(shop, discounts=[{"coupon": shop.stay}], expand=["discounts"]).discounts[0].source.coupon == shop.stay
    shop.error(shop.api.subscriptions.update, shop.plan, {"items": item(shop, quantity=1)})
    assert shop.outcomes[-1] == CallOutcome.UNSUPPORTED


def test_an_amount_too_small_for_a_card_is_owed_on_the_next_invoice(shop):
    late = {"proration_behavior": "always_invoice", "proration_date": shop.now + 14 * DAY}
    invoice = update(shop, items=item(shop, quantity=6), expand=["latest_invoice"], **late).latest_invoice
    assert (invoice.total, invoice.amount_due, invoice.ending_balance, shop.made("charge")) == (33, 0, 33, [])
    assert shop.made("customer_balance_transaction", "type") == ["invoice_too_small"]
    update(shop, items=item(shop, quantity=7), proration_behavior="always_invoice")
    assert (shop.made("charge"), shop.api.customers.retrieve(shop.me).balance) == ([533], 0)
