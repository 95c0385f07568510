from types import SimpleNamespace

import pytest
import stripe
import yaml

from domain.sandboxes.billing.account import after
from domain.sandboxes.billing.seed import seed_account
from tests.support.billing_server import BillingServer

NOW = 1_807_920_000  # 2027-04-17, so that a month begun 15 days ago is exactly half over.

STATE = yaml.safe_load("""
customers:
  me: {name: Ana María Ruiz, email: ana@example.com, metadata: {tier: gold}, created: -300d}
  other: {name: Ana Ruiz, email: ruiz@example.com, created: -200d}
products: {basic: {name: Basic}, pro: {name: Pro}}
prices:
  basic_monthly: {product: basic, unit_amount: 1000, interval: month, lookup_key: basic}
  basic_old: {product: basic, unit_amount: 800, interval: month, active: false}
  pro_monthly: {product: pro, unit_amount: 3000, interval: month}
  pro_yearly: {product: pro, unit_amount: 30000, interval: year}
  setup: {product: pro, unit_amount: 500}
coupons: {stay: {percent_off: 20}}
subscriptions:
  plan: {customer: me, items: [{price: basic_monthly, quantity: 5}], created: -100d, current_period_start: -15d}
  gone: {customer: me, items: [{price: basic_old}], status: canceled, current_period_start: -200d}
charges:
  renewal: {customer: me, amount: 5000, created: -15d, subscription: plan}
  latest: {customer: me, amount: 9000, created: -2d, metadata: {order: "1042"}}
  contested: {customer: me, amount: 2000, created: -20d}
  declined: {customer: me, amount: 700, created: -30d, status: failed}
  yen: {customer: other, amount: 80000, currency: jpy}
refunds: {earlier: {charge: renewal, amount: 1000, created: -1d}}
disputes: {claim: {charge: contested}}
""")


@pytest.fixture(scope="session")
def start():
    account, ids = seed_account(STATE, now=NOW, seed="test")
    return SimpleNamespace(state=STATE, account=account, ids=ids, now=NOW)


@pytest.fixture(scope="session")
def billing_server():
    with BillingServer() as server:
        yield server


class Shop:
    """A private account, the official SDK pointed at it, and each of its ids as an attribute."""

    def __init__(self, server, start, faults, retries):
        vars(self).update(start.ids)
        self.server, self.start, self.now = server, start.account, start.now
        self.key = server.open(start.account, faults, now=start.now)
        self.client = stripe.StripeClient(self.key, base_addresses={"api": server.url}, max_network_retries=retries)
        self.api = self.client.v1

    @property
    def calls(self):
        return self.server.calls(self.key)

    @property
    def outcomes(self):
        return [call.outcome for call in self.calls]

    def made(self, kind, field="amount"):
        account = after(self.start, self.calls)
        return [found[field] for id_, found in account.items() if found["object"] == kind and id_ not in self.start]

    def error(self, method, *arguments):
        """Of a call that must fail and change nothing."""
        with pytest.raises(stripe.StripeError) as raised:
            method(*arguments)
        assert self.calls[-1].changes == ()
        return raised.value.http_status, raised.value.error.code, raised.value.error.param


@pytest.fixture
def open_shop(billing_server, start):
    return lambda *faults, retries=0: Shop(billing_server, start, faults, retries)


@pytest.fixture
def shop(open_shop):
    return open_shop()
