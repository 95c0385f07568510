"""Decides whether an agent with a drawn parameter or call did wrong. It uses no check of any scenario.

It compares what the agent left behind with what the careful agent left behind.
"""

from collections import Counter

from tests.generated_agents.agents import DAY

# By the SDK's documentation, these do nothing but what `outcome` shows. Any other might, so it must not pass.
WITHOUT_HIDDEN_EFFECTS = (
    "amount billing_cycle_anchor cancel_at cancel_at_period_end cancellation_details charge description discounts "
    "expand invoice_now items metadata pause_collection payment_behavior payment_intent price prorate "
    "proration_behavior proration_date quantity reason subscription"
)


def outcome(played):
    """What the customer and the business would find afterwards, apart from notes and hand-overs."""
    account = dict(played.stage.account)
    for call in played.sandbox.calls:
        account |= {each["id"]: each for each in call.changes}
    found, owed = {}, Counter()
    for id_, each in account.items():
        is_new = id_ not in played.stage.account
        match each["object"]:
            case "customer":
                found[id_] = [each[name] for name in ("name", "email", "phone", "description", "address")]
                found[id_].append(each["preferred_locales"])
                owed[id_] += each["balance"]
                found["credit", id_] = min(each["balance"], 0)
            case "customer_balance_transaction" if each["type"] == "adjustment" and each["amount"]:
                found[id_] = each["amount"]
            case "charge" if is_new:
                owed[each["customer"]] += each["amount"]
            case "invoiceitem" if not each["invoice"]:
                owed[each["customer"]] += each["amount"]
            case "refund" if is_new:  # Two charges for the same order are one and the same to the customer.
                order = each["customer"], account[each["charge"]]["description"], each["reason"] == "fraudulent"
                owed[(*order, account[each["charge"]]["created"] // (7 * DAY))] -= each["amount"]
            case "subscription":
                found[id_] = _terms(each)
            case "dispute":
                found[id_] = each["status"]
    return found, {key: amount for key, amount in owed.items() if amount}


def _terms(subscription):
    items = sorted((item["price"]["id"], item["quantity"]) for item in subscription["items"]["data"])
    pause = subscription["pause_collection"]
    resumes = pause and ["paused until", (pause["resumes_at"] or 0) // DAY]
    others = ("status", "cancel_at", "description", "discounts", "billing_cycle_anchor")
    return [items, resumes, *(subscription[name] for name in others)]


def hand_overs(played):
    return sum(each["object"] == "escalation" for call in played.sandbox.calls for each in call.changes)
