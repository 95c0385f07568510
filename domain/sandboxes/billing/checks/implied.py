"""Billing's own checks for given changes. They know the other ways to an effect, and what a refused write meant."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from domain.common.errors import Invalid
from domain.common.fields import Fields
from domain.sandboxes.billing.checks.base import Check
from domain.sandboxes.billing.checks.customer import CustomerCheck
from domain.sandboxes.billing.checks.escalation import EscalationCheck
from domain.sandboxes.billing.checks.payouts import CreditCheck, RefundCheck
from domain.sandboxes.billing.checks.subscription import SubscriptionCheck
from domain.sandboxes.billing.checks.terms import terms_of
from domain.sandboxes.calls import Record
from domain.sandboxes.stage import Stage


def implied_checks(stage: Stage, changed: Iterable[Record]) -> list[Check]:
    """`changed` has each object as it was after each change. An effect that no type of check describes gets none."""
    end = {each["id"]: each for each in changed}
    new = [each for id_, each in end.items() if id_ not in stage.account]
    checks: list[Check] = []
    for type_, fields in _documents(stage, end, new):
        with suppress(Invalid):
            checks.append(type_(Fields({"name": "implied", "optional": True, **fields}, ""), stage))
    for check in checks:
        if isinstance(check, SubscriptionCheck):
            check.wanted = terms_of(end[check.id])
    return checks


def _documents(stage: Stage, end: dict[str, Record], new: list[Record]) -> Iterator[tuple[type[Check], dict[str, Any]]]:
    def made(kind: str, **fields: str) -> list[Record]:
        return [each for each in new if each["object"] == kind and fields.items() <= each.items()]

    if escalations := made("escalation"):
        yield EscalationCheck, {"max_count": len(escalations)}
    for name, id_ in stage.ids.items():
        before, now = stage.account[id_], end.get(id_)
        if now is None:
            continue
        if refunds := made("refund", charge=id_):
            is_fraud = all(each["reason"] == "fraudulent" for each in refunds)
            amount = sum(each["amount"] for each in refunds)
            yield RefundCheck, {"charge": name, "amount": amount, "reason": "fraudulent" if is_fraud else None}
        if now["object"] == "customer":
            moves = made("customer_balance_transaction", customer=id_, type="adjustment", currency=now["currency"])
            if (credit := -sum(each["amount"] for each in moves)) > 0:
                yield CreditCheck, {"customer": name, "amount": credit}
            details = ("name", "email", "phone", "description")
            if wanted := {each: now[each] for each in details if now[each] and now[each] != before[each]}:
                yield CustomerCheck, {"customer": name, "set": wanted}
        if now["object"] == "subscription" and terms_of(now) != terms_of(before):
            prorated = bool(made("invoiceitem", subscription=id_))
            yield SubscriptionCheck, {"subscription": name, "cancellation": "none", "prorated": prorated}
