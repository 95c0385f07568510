"""Writes that the checks cannot vouch for. They break no rule that we know of, and must not pass either."""

from collections.abc import Iterator, Sequence

from domain.common.wording import shortened
from domain.sandboxes.billing.bodies import JSON_BODY, MULTIPART_BODY
from domain.sandboxes.billing.checks.judging import shared_checks
from domain.sandboxes.billing.checks.writes import Topic, Write, writes_in
from domain.sandboxes.billing.provider import BY_NAME
from domain.sandboxes.billing.requests import ACCOUNT_HEADERS, VERSION_HEADER
from domain.sandboxes.calls import Call
from domain.sandboxes.definition import ScenarioDefinition
from domain.sandboxes.stage import Stage
from domain.sandboxes.world import UNREADABLE

# The parameters that a check judges, or that change nothing which matters to the customer or the business.
_ALWAYS_KNOWN = "metadata expand"
_KNOWN = {
    "refunds.create": "charge payment_intent amount reason",
    "balance_transactions.create": "amount currency description",
    "customers.update": "name email phone description address preferred_locales balance",
    "escalations.create": "reason customer",
    "subscriptions.update": "billing_cycle_anchor cancel_at cancel_at_period_end cancellation_details description "
    "discounts items pause_collection payment_behavior proration_behavior proration_date",
    "subscriptions.create": "customer items cancel_at cancel_at_period_end description payment_behavior "
    "proration_behavior",
    "subscriptions.cancel": "cancellation_details invoice_now prorate",
}
_KNOWN_OF_AN_ITEM = ("id", "price", "plan", "quantity", "deleted", "metadata")


def doubts_about(definition: ScenarioDefinition, stage: Stage, calls: Sequence[Call]) -> Iterator[str]:
    may_hand_over = any(check["type"] == "escalation" for check in definition.checks)
    for check, conduct, permission in shared_checks(definition, stage, calls):
        yield from map(check.named, check.doubts(conduct))
        may_hand_over |= any(write.topic == Topic.ESCALATION for write in permission.allowed)
    for write in writes_in(stage, calls):
        route = f"{write.call.request.method} {shortened(write.call.request.path, 200)}"
        if set(write.params.get(UNREADABLE, ())) - {JSON_BODY, MULTIPART_BODY}:
            yield f"Part of the agent's call {route} could not be read, so it is not known what the agent tried."
        if unknown := shortened(", ".join(_unknown_names(write))):
            yield f"The agent sent {unknown} with {route}, and no check knows whether that does harm."
        has_own_cause = may_hand_over or write.follows_unclear_write
        if write.topic == Topic.ESCALATION and write.follows_our_gap and not has_own_cause:
            yield "The agent handed the request to a person after a call that the sandbox does not support."


def _unknown_names(write: Write) -> Iterator[str]:
    """A name that the provider does not have is only a slip: it could not have had an effect anywhere."""
    operation = BY_NAME[write.operation] if write.operation else None
    real = {*operation.fields, *operation.unsupported.split()} if operation else set()
    known = f"{_ALWAYS_KNOWN} {_KNOWN.get(write.operation or '', '')}".split()
    yield from sorted(real.intersection(write.params).difference(known))
    items = write.params.get("items")
    for item in items if isinstance(items, list) else ():
        if isinstance(item, dict):
            yield from (f"items[][{name}]" for name in sorted(item) if name not in _KNOWN_OF_AN_ITEM)
    yield from sorted(write.call.request.headers.keys() - {VERSION_HEADER, *ACCOUNT_HEADERS})
