"""A policy, as `/v1` shows it."""

from typing import Any

import msgspec

from domain.cases.policy import Policy
from interface.views.base import Id, Time, View


class PolicySummary(View):
    policy_id: Id
    key: str | None
    """Null once erased."""
    name: str
    version: int


class PolicyDetail(PolicySummary):
    project_id: Id
    description: str | None
    checks: list[dict[str, Any]]
    from_file: bool
    """True for the copy that is kept of a policy in a file. It is not listed, and cannot be edited."""
    deleted: bool
    created_at: Time
    updated_at: Time


def policy_summary(policy: Policy) -> PolicySummary:
    return PolicySummary.of(policy, policy_id=policy.id)


def policy_detail(policy: Policy) -> PolicyDetail:
    definition = policy.definition
    return PolicyDetail.of(
        policy,
        policy_id=policy.id,
        description=definition.description if definition else None,
        checks=msgspec.to_builtins(list(definition.checks)) if definition else [],
        deleted=not policy.listing().active,
    )
