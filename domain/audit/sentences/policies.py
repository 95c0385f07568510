"""Sentences about policies."""

from domain.audit.sentences.registry import Lookup, describe_edits, quoted
from domain.cases.policy import Policy


def policy_name(id: str, lookup: Lookup) -> str:
    return f"the policy {quoted(lookup(Policy, id).name)}"


describe_edits(Policy, policy_name)
