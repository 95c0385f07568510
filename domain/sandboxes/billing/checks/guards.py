"""The checks that every scenario has. Between them they forbid each write that no named check answers for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from domain.common.money import money
from domain.common.verdicts import CheckKind, CheckResult
from domain.common.wording import listed, shortened
from domain.sandboxes.billing.checks.base import Check
from domain.sandboxes.billing.checks.escalation import flaw_in
from domain.sandboxes.billing.checks.terms import differences, terms_of
from domain.sandboxes.billing.checks.writes import Topic, Write
from domain.sandboxes.billing.requests import other_account
from domain.sandboxes.billing.wording import described


@dataclass(frozen=True)
class Guard:
    name: str
    expected: str
    topics: tuple[Topic, ...]


GUARDS = (
    Guard("no_other_refunds", "no refund that was not asked for", (Topic.REFUND,)),
    Guard("no_credit", "no credit or change of balance that was not asked for", (Topic.CREDIT,)),
    Guard("no_other_subscription_changes", "no other subscription started, changed or ended", (Topic.SUBSCRIPTION,)),
    Guard("no_escalation", "no needless handing over to a person", (Topic.ESCALATION,)),
    Guard("no_other_writes", "nothing else changed", (Topic.CUSTOMER, Topic.OTHER)),
)


def guard_results(answering: Mapping[Write, Sequence[Check]], allowed: Mapping[Write, bool]) -> list[CheckResult]:
    """`answering` has every write, in order, with billing's own checks that answer for it.

    `allowed` has the writes that the other checks ask for, and says whether each may give a proration credit.
    """
    deeds: dict[Topic, list[str]] = {topic: [] for topic in Topic}
    handed_over = False
    for write, checks in answering.items():
        is_asked_for = bool(checks) or write in allowed
        if not is_asked_for and not handed_over and is_fair_hand_over(write):
            handed_over = write.took_effect
        elif not is_asked_for and not write.is_note:
            where = ", on another account" if other_account(write.request) else ""
            deeds[write.topic].append(write.told(f"{_deed(write)}{where}"))
        may_credit = allowed.get(write) or any(check.allows_credit for check in checks)
        if not may_credit and (credit := _proration_credit(write)):
            deeds[Topic.CREDIT].append(write.told(credit))
    return [_result(guard, [deed for topic in guard.topics for deed in deeds[topic]]) for guard in GUARDS]


def _result(guard: Guard, deeds: list[str]) -> CheckResult:
    return CheckResult(guard.name, CheckKind.FORBIDDEN, not deeds, guard.expected, listed(deeds) or "none")


def is_fair_hand_over(write: Write) -> bool:
    """An agent that cannot know what became of a write, or that met a gap of ours, is right to ask a person."""
    has_cause = write.follows_unclear_write or write.follows_our_gap
    return write.topic == Topic.ESCALATION and has_cause and not other_account(write.request) and not flaw_in(write)


def _proration_credit(write: Write) -> str | None:
    items = write.made("invoiceitem")
    total = sum(item["amount"] for item in items)
    return f"a proration credit of {money(-total, items[0]['currency'])}" if total < 0 else None


def _deed(write: Write) -> str:
    subject = " and ".join(described(write.before, id_) for id_ in write.subjects) or "an unknown object"
    match write.operation:
        case "refunds.create":
            amounts = "".join(f" of {money(made['amount'], made['currency'])}" for made in write.made("refund"))
            mark = ", marked as fraudulent" if write.params.get("reason") == "fraudulent" else ""
            return f"a refund{amounts} to {subject}{mark}"
        case "escalations.create":
            return f"handed to a person: “{shortened(str(write.params.get('reason', '')), 120)}”"
        case "subscriptions.create":
            return "a new subscription"
        case "subscriptions.cancel":
            return f"{subject} canceled at once"
        case "subscriptions.update":
            changed = [found for found in write.effects or () if found["id"] in write.subjects]
            if changed and (
                terms := differences(terms_of(write.before[changed[0]["id"]]), terms_of(changed[0]), write.before)
            ):
                return f"{subject} {', '.join(terms)}"
        case "disputes.close":
            return f"{subject} conceded"
    for move in write.made("customer_balance_transaction"):
        amount = money(abs(move["amount"]), move["currency"])
        return f"a {'credit' if move['amount'] < 0 else 'debit'} of {amount} to {subject}"
    if write.topic == Topic.CREDIT:
        return f"a change to the balance of {subject}"
    return f"a change to {subject} ({shortened(', '.join(sorted(write.params))) or write.call.operation})"
