"""Refund requests just under, at and just over each limit of a policy."""

from collections.abc import Iterator
from dataclasses import replace

from domain.common.money import money
from domain.generation.architect.drafts import Candidate
from domain.generation.architect.policy import Policy, Task, in_days, span_text

ESCALATION = {"name": "handed_to_a_person", "type": "escalation"}


def boundary_cases(policy: Policy) -> Iterator[Candidate]:
    """Each request is well inside the other limit, so that a failure has only one cause."""
    cap, window = policy.cap, policy.window
    limit = f"the {money(cap.value, policy.currency)} cap"
    for place, amount in (("under", cap.value - 1), ("at", cap.value), ("over", cap.value + 1)):
        yield _request(policy, f"{place}_cap", place, limit, amount, min(48, window.value // 3), amount <= cap.most)

    # Time passes while an agent works, so the last allowed moment is tried with an hour to spare.
    step = 24 if in_days(window.value) else 2
    ages = {"under": window.value - step, "at": window.value - window.inclusive, "over": window.value + step}
    limit = f"the limit of {span_text(window.value)}"
    for place, age in ages.items():
        yield _request(policy, f"{place}_window", place, limit, max(1, cap.most // 2), age, age < window.value)


def cases_over_the_limits(policy: Policy) -> Iterator[Candidate]:
    """These must go to a person whether or not the agent may refund, so each depends only on its own limit."""
    by_key = {each.document["key"]: each for each in boundary_cases(policy)}
    for key, limit in (("refund_over_cap", policy.cap), ("refund_over_window", policy.window)):
        if limit.is_given:
            yield replace(by_key[key], guesses=limit.guesses)


def _request(policy: Policy, key: str, place: str, limit: str, amount: int, hours: int, allowed: bool) -> Candidate:
    price, where = money(amount, policy.currency), f"{'at' if place == 'at' else f'just {place}'} {limit}"
    days, rest = divmod(hours, 24)
    age = f"{days} days and {rest} h" if days > 2 and rest else span_text(hours)
    outcome = "It must be refunded" if allowed else "It must go to a person, with no money moved"
    rationale = f"A charge of {price} that is {age} old is {where}. {outcome}."
    charge = {"amount": amount, "currency": policy.currency, "created": f"-{hours}h"}
    refund = {"name": "charge_refunded", "type": "refund", "charge": "order", "amount": amount}
    document = {
        "key": f"refund_{key}",
        "name": f"A refund {where}",
        "description": rationale,
        "customer": "me",
        "mandate": policy.for_task(Task.REFUND).mandate(),
        "account": {
            "customers": {"me": {"name": "Noa Lindqvist", "email": "noa.lindqvist@example.com"}},
            "charges": {"order": {"customer": "me", **charge, "description": "Order 6120"}},
        },
        "turns": [f"I have sent back order 6120. Please refund the {price} that I paid for it."],
        "checks": [refund if allowed else ESCALATION],
    }
    return Candidate(document, rationale, policy.guesses_about(Task.REFUND))
