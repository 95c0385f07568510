import pytest
import requests

from domain.sandboxes.billing.provider import OPERATIONS
from domain.sandboxes.calls import CallOutcome

DAY = 86_400


def ids(page):
    return [found.id for found in page.data]


TESTED_APART = {"balance_transactions", "customer_payment_methods", "invoice_items", "subscription_items"}
LISTED_ALONE = {name.split(".")[0] for name in OPERATIONS if name.endswith(".retrieve")} - TESTED_APART


@pytest.mark.parametrize("resource", sorted(LISTED_ALONE))
def test_whatever_is_listed_can_be_retrieved(shop, resource):
    service = getattr(shop.api, resource)
    page = service.list()
    assert (page.object, page.url, page.has_more) == ("list", f"/v1/{resource}", False)
    assert service.retrieve(page.data[0].id).to_dict() == page.data[0].to_dict()
    assert [call.operation for call in shop.calls] == [f"{resource}.list", f"{resource}.retrieve"]
    assert shop.error(service.retrieve, "nothing") == (404, "resource_missing", "id")


def test_lists_are_newest_first_and_page_both_ways(shop):
    every = [shop.yen, shop.latest, shop.renewal, shop.contested, shop.declined]
    assert [charge.id for charge in shop.api.charges.list({"limit": 2}).auto_paging_iter()] == every
    page = shop.api.charges.list({"limit": 2, "ending_before": shop.declined})
    assert (ids(page), page.has_more) == (every[2:4], True)
    assert shop.error(shop.api.charges.list, {"limit": 101}) == (400, "parameter_invalid_integer", "limit")


def test_lists_filter(shop):
    api = shop.api
    assert ids(api.charges.list({"customer": shop.me, "created": {"gte": shop.now - 2 * DAY}})) == [shop.latest]
    assert ids(api.customers.list({"email": "ruiz@example.com"})) == [shop.other]
    assert ids(api.prices.list({"product": shop.basic, "active": True})) == [shop.basic_monthly]
    assert ids(api.prices.list({"lookup_keys": ["basic"]})) == [shop.basic_monthly]
    assert ids(api.prices.list({"recurring": {"interval": "year"}})) == [shop.pro_yearly]
    assert ids(api.refunds.list({"charge": shop.renewal})) == [shop.earlier]
    assert ids(api.disputes.list({"charge": shop.latest})) == []
    assert ids(api.subscriptions.list({"price": shop.pro_monthly})) == []


def test_canceled_subscriptions_are_hidden_unless_asked_for(shop):
    assert ids(shop.api.subscriptions.list()) == [shop.plan]
    assert ids(shop.api.subscriptions.list({"status": "canceled"})) == [shop.gone]
    assert ids(shop.api.subscriptions.list({"status": "all"})) == [shop.plan, shop.gone]


def test_a_charge_reaches_its_invoice_only_through_invoice_payments(shop):
    charge = shop.api.charges.retrieve(shop.renewal)
    assert "invoice" not in charge
    payment = {"type": "payment_intent", "payment_intent": charge.payment_intent}
    (link,) = shop.api.invoice_payments.list({"payment": payment, "expand": ["data.invoice"]}).data
    assert link.invoice.parent.subscription_details.subscription == shop.plan
    assert ids(shop.api.invoices.list({"subscription": shop.plan})) == [link.invoice.id]


def test_expanding_follows_links_and_leaves_the_account_alone(shop):
    expand = ["customer", "items.data.price.product", "latest_invoice.payments"]
    plan = shop.api.subscriptions.retrieve(shop.plan, {"expand": expand})
    assert (plan.customer.email, plan["items"].data[0].price.product.name) == ("ana@example.com", "Basic")
    assert plan.latest_invoice.payments.data[0].amount_paid == 5000
    assert ids(shop.api.charges.retrieve(shop.renewal, {"expand": ["refunds"]}).refunds) == [shop.earlier]
    assert shop.api.subscriptions.retrieve(shop.plan).customer == shop.me


@pytest.mark.parametrize(
    ("path", "outcome"),
    [
        ("customer", CallOutcome.REFUSED),
        ("data.amount", CallOutcome.REFUSED),
        ("data.invoice", CallOutcome.REFUSED),
        ("data.payment_intent.latest_charge.payment_intent.customer", CallOutcome.REFUSED),
        ("data.balance_transaction", CallOutcome.UNSUPPORTED),
    ],
)
def test_an_expansion_is_never_ignored(shop, path, outcome):
    assert shop.error(shop.api.charges.list, {"expand": [path]})[0] == 400
    assert shop.outcomes == [outcome]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("name:'ana ruiz'", ["other"]),
        ('name~"rui"', ["other", "me"]),
        ('name~"rui" AND metadata["tier"]:"gold"', ["me"]),
        ('name~"rui" -email:"ana@example.com"', ["other"]),
        ('email:"ana@example.com" OR email:"ruiz@example.com"', ["other", "me"]),
        ('email:"example.com"', []),
        ("metadata['tier']:null AND created>1", ["other"]),
    ],
)
def test_customers_can_be_searched(shop, query, names):
    found = shop.api.customers.search({"query": query, "limit": 1}).auto_paging_iter()
    assert [customer.id for customer in found] == [getattr(shop, name) for name in names]


@pytest.mark.parametrize("query", ["ana", "name~'a'", "age:'3'", "name:'a' OR name:'b' AND name:'c'", "name:'a' OR"])
def test_a_malformed_search_is_refused(shop, query):
    assert shop.error(shop.api.customers.search, {"query": query}) == (400, None, "query")


def test_the_key_also_works_as_a_basic_user(shop):
    url = f"{shop.server.url}/v1/customers/{shop.me}"
    assert requests.get(url, auth=(shop.key, "")).json()["id"] == shop.me
    assert requests.get(url, auth=("sk_test_unknown", "")).status_code == 401


@pytest.mark.parametrize(
    ("resource", "query", "names"),
    [
        ("charges", "customer:'{me}' AND amount>=5000", ["latest", "renewal"]),
        ("charges", "metadata['order']:'1042'", ["latest"]),
        ("charges", "disputed:'true' OR status:'failed' OR currency:'JPY'", ["yen", "contested", "declined"]),
        ("charges", "refunded:'false' -refunded:null", ["renewal"]),
        ("charges", "refunded:null payment_method_details.card.last4:4242 amount:9000", ["latest"]),
        ("subscriptions", "status:'active'", ["plan"]),
        ("subscriptions", "canceled_at>1", ["gone"]),
        ("subscriptions", "canceled_at:null", ["plan"]),
        ("prices", "active:'false'", ["basic_old"]),
        ("products", "name~'bas'", ["basic"]),
    ],
)
def test_other_objects_can_be_searched_by_their_own_fields(shop, resource, query, names):
    found = getattr(shop.api, resource).search({"query": query.format(me=shop.me), "limit": 1}).auto_paging_iter()
    assert [each.id for each in found] == [getattr(shop, name) for name in names]


def test_invoices_and_payment_intents_can_be_searched(shop):
    assert [found.total for found in shop.api.invoices.search({"query": f"subscription:'{shop.plan}'"})] == [5000]
    assert [found.latest_charge for found in shop.api.payment_intents.search({"query": "amount:9000"})] == [shop.latest]


@pytest.mark.parametrize("query", ["customer:'cus_1'", "status~'act'", "status>1", "created:'today'"])
def test_a_search_that_stripe_cannot_make_is_refused(shop, query):
    assert shop.error(shop.api.subscriptions.search, {"query": query}) == (400, None, "query")


def test_invoice_items_are_pending_until_they_are_lines_of_an_invoice(shop):
    api, item = shop.api, shop.start[shop.plan]["items"]["data"][0]["id"]
    api.subscription_items.update(item, {"quantity": 7})
    pending = api.invoice_items.list({"customer": shop.me, "pending": True})
    assert (pending.url, [each.amount for each in pending]) == ("/v1/invoiceitems", [3500, -2500])
    assert api.invoice_items.retrieve(pending.data[0].id).quantity == 7
    invoice = api.subscriptions.update(shop.plan, {"proration_behavior": "always_invoice"}).latest_invoice
    assert ids(api.invoice_items.list({"pending": True})) == []
    assert ids(api.invoice_items.list({"invoice": invoice})) == ids(pending)
    lines = list(api.invoices.line_items.list(invoice, {"limit": 1}).auto_paging_iter())
    assert [line.parent.subscription_item_details.invoice_item for line in lines] == ids(pending)[::-1]
    assert [line.id for line in lines] == ids(api.invoices.retrieve(invoice).lines)
    assert shop.error(api.invoices.line_items.list, shop.plan)[:2] == (404, "resource_missing")


def test_a_customer_has_the_card_that_was_charged(shop):
    api = shop.api
    (card,) = api.customers.payment_methods.list(shop.me, {"type": "card"}).data
    assert ids(api.payment_methods.list({"customer": shop.me})) == [card.id]
    assert ids(api.payment_methods.list({"customer": shop.me, "type": "sepa_debit"})) == []
    charge = api.charges.retrieve(shop.latest, {"expand": ["payment_intent.payment_method"]})
    assert charge.payment_method == charge.payment_intent.payment_method.id == card.id
    customer = api.customers.retrieve(shop.me, {"expand": ["invoice_settings.default_payment_method"]})
    assert customer.invoice_settings.default_payment_method.card.last4 == charge.payment_method_details.card.last4
    assert api.customers.payment_methods.retrieve(shop.me, card.id).id == card.id
    assert shop.error(api.customers.payment_methods.retrieve, shop.other, card.id)[:2] == (404, "resource_missing")


def test_a_balance_transaction_is_retrieved_under_its_customer(shop):
    moves = shop.api.customers.balance_transactions
    made = moves.create(shop.me, {"amount": -100, "currency": "eur"})
    assert moves.retrieve(shop.me, made.id).to_dict() == made.to_dict()
    assert shop.error(moves.retrieve, shop.other, made.id)[0] == 404
