"""The careful sample agent, calling the sandbox through the official Stripe SDK."""

import stripe

from interface.demo.agents.billing import Billing, BillingError
from interface.demo.agents.careful_agent import CarefulAgent


def sdk_client(sandbox):
    return stripe.StripeClient(sandbox["api_key"], base_addresses={"api": sandbox["url"]}, max_network_retries=0)


class SdkBilling(Billing):
    def __init__(self, client):
        self.client = client

    def send(self, method, path, params):
        try:
            return self.client.raw_request(method.lower(), path, **params).data
        except stripe.StripeError as error:
            raise BillingError(error.http_status or 0) from error


class SdkAgent(CarefulAgent):
    @classmethod
    def answer(cls, body):
        if not body.get("sandbox"):
            return super().answer(body)
        return cls(SdkBilling(sdk_client(body["sandbox"])), body).handle()

    @property
    def api(self):
        return self.billing.client.v1

    def act(self):
        try:
            return super().act()
        except stripe.StripeError as error:
            raise BillingError(error.http_status or 0) from error
