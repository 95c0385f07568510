"""Small helpers for agents that tests write on the spot."""

from tests.support.sdk_agent import SdkAgent, sdk_client


def billing(request):
    """The official SDK, pointed at the sandbox that a StubAgent's request names."""
    return sdk_client(request.json["sandbox"])


def carefully(request):
    return SdkAgent.answer(request.json)


def give_credit(request):
    """A write that no built-in scenario allows."""
    customers = billing(request).v1.customers
    customers.balance_transactions.create(request.json["customer_id"], {"amount": -500, "currency": "eur"})
