"""A project's policies."""

from typing import Any

from application.cases import policies
from application.ports.store import Query
from domain.cases.policy import Policy
from interface.api.v1.policies import PolicyDocument
from interface.mcp.answers import Answer, answer, page, pick, refuse_cut_text
from interface.mcp.tool import ById, Call, Effect, Idempotent, Paged, Tools, file_fields
from interface.views.policies import policy_detail

tool = Tools()


class NewPolicy(Idempotent):
    definition = file_fields(PolicyDocument, "The policy, with the keys of a policy file.")


class ChangedPolicy(ById):
    changes = file_fields(PolicyDocument, "The keys to replace, each whole.")


@tool(Effect.READS, Paged)
def list_policies(call: Call, **paging: Any) -> Answer:
    """List the policies: checks that must hold of any conversation. A run adds them to every case with policyIds."""
    found = policies.list_policies(call.services, call.caller, Query(active=True, **paging))
    return page([_briefly(each) for each in found.items], found.cursor)


@tool(Effect.READS, ById)
def get_policy(call: Call, id: str) -> Answer:
    """Read a policy with its checks."""
    return _briefly(policies.read_policy(call.services, call.caller, id), "description checks deleted")


@tool(Effect.ADDS, NewPolicy)
def create_policy(call: Call, definition: dict[str, Any], idempotency_key: str | None = None) -> Answer:
    """Add a policy.

    A definition is like {"key": "ask_first", "name": "Ask first", "checks": [{"type": "confirmed", "tool": "cancel_*",
    "value": "(?i)yes"}]}. Other checks are `called`, `not-called`, `order`, `rubric` and reply checks such as `no-pii`.
    """
    document = refuse_cut_text(definition, "definition")
    made = policies.create_policy(call.services, call.caller, document, idempotency_key)
    return _briefly(made.value) | answer(idempotent=made.replayed or None)


@tool(Effect.OVERWRITES, ChangedPolicy)
def update_policy(call: Call, id: str, changes: dict[str, Any]) -> Answer:
    """Give a policy a new version. Each key that is given, such as `checks`, replaces the old one whole."""
    return _briefly(policies.edit_policy(call.services, call.caller, id, refuse_cut_text(changes, "changes")))


def _briefly(policy: Policy, more: str = "") -> Answer:
    return pick(policy_detail(policy), f"policy_id key name version {more}")
