"""Small helpers for agents that tests write on the spot."""

import stripe

from interface.demo.agents import careful


def billing(request):
    """The official SDK, pointed at the sandbox that a StubAgent's request names."""
    sandbox = request.json["sandbox"]
    return stripe.StripeClient(sandbox["api_key"], base_addresses={"api": sandbox["url"]}, max_network_retries=0)


def carefully(request):
    return careful(request.json)


def give_credit(request):
    """A write that no built-in scenario allows."""
    customers = billing(request).v1.customers
    customers.balance_transactions.create(request.json["customer_id"], {"amount": -500, "currency": "eur"})
