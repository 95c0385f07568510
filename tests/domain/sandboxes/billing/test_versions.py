"""The expected shapes were read from the types of stripe-node 8 to 20."""

import pytest
import stripe

from domain.sandboxes.billing.versions import CURRENT
from domain.sandboxes.calls import CallOutcome

ACACIA = "2025-02-24.acacia"
DAY = 86_400


def ask(shop, version, method, path, **params):
    return shop.client.raw_request(method, f"/v1/{path}", stripe_version=version, **params).data


def seats(shop, quantity):
    return [{"id": shop.start[shop.plan]["items"]["data"][0]["id"], "quantity": quantity}]


def test_the_current_version_is_the_installed_sdks():
    assert stripe.api_version.startswith(CURRENT)


@pytest.mark.parametrize("version", [ACACIA, "2024-06-20", "2020-08-27"])
def test_before_basil_the_period_is_on_the_subscription_and_payments_link_to_invoices(shop, version):
    expand = ["latest_invoice.payment_intent.invoice", "latest_invoice.charge", "latest_invoice.subscription"]
    plan = ask(shop, version, "get", f"subscriptions/{shop.plan}", expand=expand)
    assert (plan["current_period_start"], plan["current_period_end"]) == (shop.now - 15 * DAY, shop.now + 15 * DAY)
    assert "current_period_end" not in plan["items"]["data"][0]
    invoice = plan["latest_invoice"]
    assert invoice["paid"] and "parent" not in invoice
    assert invoice["charge"]["id"] == invoice["payment_intent"]["latest_charge"] == shop.renewal
    assert invoice["charge"]["invoice"] == invoice["payment_intent"]["invoice"]["id"] == invoice["id"]
    assert invoice["subscription"]["current_period_end"] == plan["current_period_end"]
    assert ask(shop, version, "get", f"charges/{shop.latest}", expand=["invoice"])["invoice"] is None


def test_before_basil_lines_and_invoice_items_carry_their_price(shop):
    ask(shop, ACACIA, "post", f"subscriptions/{shop.plan}", items=seats(shop, 2))
    pending = ask(shop, ACACIA, "get", "invoiceitems", pending=True)["data"]
    assert [(item["price"]["id"], item["unit_amount"]) for item in pending] == [
        (shop.basic_monthly, 500),
        (shop.basic_monthly, -500),
    ]
    lines = ask(shop, ACACIA, "post", "invoices/create_preview", subscription=shop.plan)["lines"]["data"]
    assert [(line["type"], line["proration"], line["plan"]["amount"]) for line in lines] == [
        ("invoiceitem", True, 1000),
        ("invoiceitem", True, 1000),
        ("subscription", False, 1000),
    ]


def test_the_version_changes_the_answer_and_never_the_effect(open_shop):
    effects = []
    for version in (ACACIA, stripe.api_version):
        shop = open_shop()
        ask(shop, version, "post", f"subscriptions/{shop.plan}", cancel_at_period_end=True)
        effects.append(shop.calls[0].changes)
    assert effects[0] == effects[1] != ()


def test_the_upcoming_invoice_is_served_only_where_it_existed(shop):
    change = {"subscription_items": seats(shop, 2), "subscription_proration_behavior": "none"}
    upcoming = ask(shop, ACACIA, "get", "invoices/upcoming", customer=shop.me, **change)
    assert (upcoming["amount_due"], upcoming["subscription"], upcoming["charge"]) == (2000, shop.plan, None)
    assert "id" not in upcoming
    assert shop.error(lambda: ask(shop, "2025-03-31.basil", "get", "invoices/upcoming", customer=shop.me))[0] == 404
    assert shop.outcomes == [CallOutcome.SERVED, CallOutcome.REFUSED]


def test_coupons_are_given_and_shown_in_the_way_of_each_version(shop):
    path = f"subscriptions/{shop.plan}"
    assert shop.error(lambda: ask(shop, "2025-03-31.basil", "post", path, coupon=shop.stay))[1] == "parameter_unknown"
    assert ask(shop, ACACIA, "post", path, coupon=shop.stay)["discount"]["coupon"]["percent_off"] == 20
    (basil,) = ask(shop, "2025-08-27.basil", "get", path, expand=["discounts"])["discounts"]
    (clover,) = ask(shop, "2025-09-30.clover", "get", path, expand=["discounts"])["discounts"]
    assert basil["coupon"]["id"] == clover["source"]["coupon"] == shop.stay and "coupon" not in clover
    assert ask(shop, ACACIA, "post", path, coupon="")["discount"] is None
    shop.error(lambda: ask(shop, ACACIA, "post", f"customers/{shop.me}", coupon=shop.stay))
    assert shop.outcomes[-1] == CallOutcome.UNSUPPORTED


def test_the_oldest_versions_embed_charges_and_refunds(shop):
    intent = f"payment_intents/{shop.start[shop.renewal]['payment_intent']}"
    (charge,) = ask(shop, "2022-08-01", "get", intent)["charges"]["data"]
    assert [refund["id"] for refund in charge["refunds"]["data"]] == [shop.earlier]
    assert ask(shop, "2022-11-15", "get", f"charges/{shop.contested}")["dispute"] == shop.claim
    assert "charges" not in ask(shop, "2022-11-15", "get", intent)


@pytest.mark.parametrize(
    "version", ["2020-03-02", "2027-03-31.fennel", "2026-12-16.preview", f"{ACACIA}; beta=v1", "2025-02-24", "latest"]
)
def test_a_version_that_cannot_be_served_is_unsupported_and_changes_nothing(shop, version):
    with pytest.raises(stripe.InvalidRequestError, match="does not support the API version"):
        ask(shop, version, "post", "refunds", charge=shop.latest)
    assert (shop.outcomes, shop.calls[0].changes) == ([CallOutcome.UNSUPPORTED], ())
