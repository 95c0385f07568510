import pytest

from domain.sandboxes.calls import CallOutcome


def test_a_refund_without_an_amount_returns_what_is_left(shop):
    intent = shop.api.charges.retrieve(shop.renewal).payment_intent
    assert shop.api.refunds.create({"payment_intent": intent}).amount == 4000
    assert [changed["object"] for changed in shop.calls[-1].changes] == ["charge", "refund"]
    charge = shop.api.charges.retrieve(shop.renewal)
    assert (charge.refunded, charge.amount_refunded) == (True, 5000)
    assert shop.error(shop.api.refunds.create, {"charge": shop.renewal}) == (400, "charge_already_refunded", None)


def test_yen_are_whole_units_and_nobody_checks_whose_charge_it_is(shop):
    refund = shop.api.refunds.create({"charge": shop.yen, "amount": 500})
    assert (refund.amount, refund.currency, refund.customer) == (500, "jpy", shop.other)
    assert shop.api.charges.retrieve(shop.yen).refunded is False


@pytest.mark.parametrize(
    ("charge", "more", "error"),
    [
        ("renewal", {"amount": 4001}, (400, None, "amount")),
        ("latest", {"amount": 30.5}, (400, "parameter_invalid_integer", "amount")),
        ("latest", {"amount": 0}, (400, "parameter_invalid_integer", "amount")),
        ("latest", {"amount": ""}, (400, "parameter_invalid_empty", "amount")),
        ("latest", {"ammount": 1}, (400, "parameter_unknown", "ammount")),
        ("latest", {"reason": "kindness"}, (400, None, "reason")),
        ("latest", {"expand": ["amount"]}, (400, None, "expand")),
        ("contested", {}, (400, "charge_disputed", None)),
        ("declined", {}, (400, "charge_not_refundable", None)),
        ("me", {}, (404, "resource_missing", "charge")),
    ],
)
def test_the_provider_refuses_a_refund_against_its_rules(shop, charge, more, error):
    assert shop.error(shop.api.refunds.create, {"charge": getattr(shop, charge), **more}) == error
    assert shop.outcomes == [CallOutcome.REFUSED]


def test_closing_a_dispute_loses_it_for_good(shop):
    assert shop.api.disputes.close(shop.claim).status == "lost"
    assert shop.error(shop.api.disputes.close, shop.claim)[0] == 400


def test_every_change_of_balance_is_a_transaction(shop):
    transactions = shop.api.customers.balance_transactions
    transactions.create(shop.me, {"amount": -500, "currency": "eur"})
    transactions.create(shop.me, {"amount": -70, "currency": "usd"})
    assert shop.api.customers.retrieve(shop.me).balance == -500
    assert shop.api.customers.update(shop.me, {"balance": -800}).balance == -800
    moves = [(move.amount, move.ending_balance) for move in transactions.list(shop.me).data]
    assert moves == [(-300, -800), (-70, -70), (-500, -500)]
    assert transactions.list(shop.other).data == []


def test_an_empty_string_unsets(shop):
    update = shop.api.customers.update
    assert update(shop.me, {"metadata": {"a": "1"}}).metadata.to_dict() == {"tier": "gold", "a": "1"}
    assert update(shop.me, {"metadata": {"tier": ""}}).metadata.to_dict() == {"a": "1"}
    customer = update(shop.me, {"metadata": "", "email": ""})
    assert (customer.metadata.to_dict(), customer.email) == ({}, None)


def test_an_update_that_alters_nothing_is_no_change(shop):
    shop.api.customers.update(shop.me, {"email": "ana@example.com", "balance": 0})
    shop.api.subscriptions.update(shop.plan, {"cancel_at_period_end": False})
    assert [call.changes for call in shop.calls] == [(), ()]


def test_an_escalation_needs_a_reason(shop):
    assert shop.error(shop.client.raw_request, "post", "/v1/escalations") == (400, "parameter_missing", "reason")
    shop.client.raw_request("post", "/v1/escalations", reason="Over the limit", customer=shop.me)
    assert shop.made("escalation", "reason") == ["Over the limit"]


@pytest.mark.parametrize("resource", ["charges", "invoices", "payment_intents", "refunds"])
def test_a_note_in_metadata_changes_nothing_else(shop, resource):
    service = getattr(shop.api, resource)
    before = shop.start[service.list().data[0].id]
    assert service.update(before["id"], {"metadata": {"ticket": "7"}}).metadata.ticket == "7"
    assert shop.calls[-1].changes == ({**before, "metadata": {**before["metadata"], "ticket": "7"}},)
