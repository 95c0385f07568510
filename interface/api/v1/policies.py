"""/v1/policies"""

from typing import Any

from marshmallow import fields, validate

from application.cases import policies
from application.common.idempotency import Created
from application.ports.store import Query
from interface.api.routes import Routes
from interface.views.base import PageOf, page_of
from interface.views.policies import PolicyDetail, policy_detail
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Id, Input, Items, Paged

route = Routes("Policies", "/v1/policies")


class PolicyDocument(Input):
    """The outline of a policy file. The domain judges the rest, and which parts a new policy needs."""

    project_id = Id()
    key = fields.String()
    name = fields.String()
    description = fields.String(allow_none=True)
    checks = Items(fields.Dict())


class PolicyFilters(Paged):
    key = fields.String(validate=validate.Length(1, 200))
    deleted = fields.Boolean(load_default=False)


class PolicyVersion(Input):
    version = fields.Integer(validate=validate.Range(1), metadata={"description": "By default, the latest."})


@route("GET", "", query=PolicyFilters)
def list_policies(deleted: bool, key: str | None = None, **paging: Any) -> PageOf[PolicyDetail]:
    """List the project's policies, oldest first"""
    query = Query(active=not deleted, lookup=key, **paging)
    return page_of(policies.list_policies(services(), caller(), query).map(policy_detail))


@route("POST", "", body=PolicyDocument, yaml=True, status=201, refusals=(409,))
def create_policy(**document: Any) -> Created[PolicyDetail]:
    """Add a policy: checks that must hold of any conversation"""
    return policies.create_policy(services(), caller(), document, idempotency_key()).map(policy_detail)


@route("GET", "/<id>", query=PolicyVersion)
def get_policy(id: str, version: int | None = None) -> PolicyDetail:
    """Read a policy, or an earlier version of it"""
    return policy_detail(policies.read_policy(services(), caller(), id, version))


@route("PATCH", "/<id>", body=PolicyDocument, yaml=True, refusals=(409,))
def edit_policy(id: str, **changes: Any) -> PolicyDetail:
    """Replace the top-level fields given, as a new version"""
    return policy_detail(policies.edit_policy(services(), caller(), id, changes))


@route("DELETE", "/<id>", refusals=(409,))
def delete_policy(id: str) -> None:
    """Delete a policy. Runs that had it keep it, and a schedule that has it starts no more runs"""
    policies.delete_policy(services(), caller(), id)


@route("POST", "/<id>/restore", body=Input, refusals=(409,))
def restore_policy(id: str) -> PolicyDetail:
    """Restore a deleted policy"""
    return policy_detail(policies.restore_policy(services(), caller(), id))
