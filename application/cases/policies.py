"""A project's policies, and the copies that are kept of those in files."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from application.common.access import Caller, changing, reading
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.ports.store import Page, Query, Reader, Transaction
from domain.cases.policy import MAX_POLICIES, Policy, PolicyCreated, PolicyDefinition, parse_policy
from domain.common.aggregates import Ref, new_id
from domain.common.errors import Conflict, Invalid, NotFound, did_you_mean


def create_policy(
    services: Services, caller: Caller, document: Mapping[str, Any], idempotency_key: str | None = None
) -> Created[Policy]:
    definition = parse_policy(document)
    request = once(caller, idempotency_key, "policy", definition.key)
    with changing(services, caller) as tx:
        if earlier := replayed(tx, Policy, request):
            return earlier
        _require_free_key(tx, caller.project(), definition.key)
        policy = Policy.begin(new_id(), PolicyCreated, project_id=caller.project(), definition=definition)
        tx.add(policy, once=request)
        return Created(policy)


def edit_policy(services: Services, caller: Caller, id: str, changes: Mapping[str, Any]) -> Policy:
    """Each field that is given takes the place of the one that was there."""
    with changing(services, caller) as tx:
        policy = _own(tx, caller, id)
        definition = parse_policy({**asdict(policy.usable()), **changes})
        if definition.key != policy.key:
            raise Conflict("A policy's key cannot change, because results and CI files name it.")
        policy.revise(definition)
        tx.add(policy)
        return policy


def delete_policy(services: Services, caller: Caller, id: str) -> None:
    """Runs that had it keep it. A schedule that has it starts no run until it is restored or taken off."""
    with changing(services, caller) as tx:
        (policy := _own(tx, caller, id)).set_active(False)
        tx.add(policy)


def restore_policy(services: Services, caller: Caller, id: str) -> Policy:
    with changing(services, caller) as tx:
        policy = _own(tx, caller, id)
        if policy.key and not policy.active:
            _require_free_key(tx, policy.project_id, policy.key)
        policy.set_active(True)
        tx.add(policy)
        return policy


def read_policy(services: Services, caller: Caller, id: str, version: int | None = None) -> Policy:
    with reading(services, caller) as log:
        policy = caller.find(log, Policy, id)
        if version and version > policy.version:
            raise NotFound(f"The policy has no version {version}. Its latest is {policy.version}.")
        return log.load_all(Policy, [Ref(id, version)])[0] if version else policy


def list_policies(services: Services, caller: Caller, query: Query) -> Page[Policy]:
    with reading(services, caller) as log:
        return caller.search(log, Policy, replace(query, statuses=["library"], newest_first=False))


def chosen_policies(log: Reader, project_id: str, ids: Iterable[str], field: str = "policy_ids") -> list[Policy]:
    """At their present versions. One that is gone is refused, so that nothing runs without it unnoticed."""
    policies: dict[str, Policy] = {}
    for id in dict.fromkeys(ids):
        policy = log.load(Policy, id)
        if policy is None or policy.project_id != project_id:
            raise NotFound(f"There is no policy with the id {id[:100]}.")
        if policies.setdefault(policy.usable().key, policy) is not policy:
            raise Invalid(field, f"Two of the policies have the key '{policy.key}'.")
    if len(policies) > MAX_POLICIES:
        raise Invalid(field, f"There can be at most {MAX_POLICIES} policies.")
    return list(policies.values())


def policy_with_key(log: Reader, project_id: str, key: str, field: str = "policy_keys") -> Policy:
    for policy in _with_key(log, project_id, key, "library"):
        return policy
    others = log.search(Policy, Query(project_id=project_id, statuses=["library"], active=True)).items
    hint = did_you_mean(key, [each.key or "" for each in others])
    raise Invalid(field, f"The project has no policy with the key '{key[:100]}'.{hint}")


def keep_file_policy(tx: Transaction, project_id: str, definition: PolicyDefinition) -> Policy:
    """A file never changes the project's policy of the same key, which schedules and other files may rely on."""
    policy = next(iter(_with_key(tx, project_id, definition.key, "file")), None)
    if policy:
        policy.revise(definition)
    else:
        policy = Policy.begin(new_id(), PolicyCreated, project_id=project_id, from_file=True, definition=definition)
    tx.add(policy)
    return policy


def parse_policies(documents: Sequence[Mapping[str, Any]]) -> list[PolicyDefinition]:
    definitions: dict[str, PolicyDefinition] = {}
    for index, document in enumerate(documents):
        definition = parse_policy(document, f"policies[{index}]")
        if definitions.setdefault(definition.key, definition) is not definition:
            raise Invalid(f"policies[{index}].key", f"Another policy has the key '{definition.key}'.")
    return list(definitions.values())


def _with_key(log: Reader, project_id: str, key: str, status: str) -> list[Policy]:
    return log.search(Policy, Query(project_id=project_id, lookup=key, statuses=[status], active=True)).items


def _own(tx: Transaction, caller: Caller, id: str) -> Policy:
    policy = caller.load(tx, Policy, id)
    if policy.from_file:
        raise Conflict("This is the copy of a policy in a file. Change the file instead.")
    return policy


def _require_free_key(log: Reader, project_id: str, key: str) -> None:
    for twin in _with_key(log, project_id, key, "library"):
        raise Conflict(f"The key '{key}' is taken by policy {twin.id}. Edit or delete that one.")
