"""/api/v1/public/test-plans"""

from typing import Any

from marshmallow import fields

from application.cases import plans
from application.common.idempotency import Created
from application.ports.store import Query
from domain.cases.plans import PlanStatus
from interface.api.routes import Routes
from interface.views.plans import (
    PlanMembership,
    TestPlanDetail,
    TestPlanSummary,
    plan_detail,
    plan_membership,
    plan_summary,
)
from interface.web.context import caller, idempotency_key, services
from interface.web.inputs import Id, Patch, PublicInput, limit_field, name_field, note_field, one_of, sort_order_field
from interface.web.problems import PUBLIC_API

route = Routes("Test plans", f"{PUBLIC_API}/test-plans")


class PlanFields(PublicInput):
    description = note_field()
    connection_id = Id(data_key="agentConnectionId", allow_none=True)
    environment = name_field(allow_none=True)
    schedule_cron = note_field(200)


class CreatePlan(PlanFields):
    project_id = Id()
    name = name_field(required=True)
    status = one_of([PlanStatus.DRAFT, PlanStatus.READY])


class UpdatePlan(PlanFields, Patch):
    name = name_field()
    status = one_of([PlanStatus.DRAFT, PlanStatus.READY, PlanStatus.ARCHIVED])


class LinkSuite(PublicInput):
    test_suite_id = Id(required=True)
    sort_order = sort_order_field()


class PlanFilters(PublicInput):
    project_id = Id()
    status = one_of(PlanStatus)
    limit = limit_field(default=None)
    is_active = fields.Boolean(load_default=True)


@route("GET", "", query=PlanFilters)
def list_test_plans(is_active: bool, limit: int | None = None, status: str | None = None) -> list[TestPlanSummary]:
    """List plans, newest first"""
    query = Query(active=is_active, limit=limit, statuses=[status] if status else None)
    return [plan_summary(plan) for plan in plans.list_plans(services(), caller(), query)]


@route("POST", "", body=CreatePlan, status=201, refusals=(402, 404, 409))
def create_test_plan(**given: Any) -> Created[TestPlanDetail]:
    """Add an empty plan"""
    return plans.create_plan(services(), caller(), given, idempotency_key()).map(plan_detail)


@route("GET", "/<id>")
def get_test_plan(id: str) -> TestPlanDetail:
    """Read a plan, with its suites in order"""
    return plan_detail(plans.read_plan(services(), caller(), id))


@route("PATCH", "/<id>", body=UpdatePlan, refusals=(402, 409))
def update_test_plan(id: str, **changes: Any) -> TestPlanDetail:
    """Change a plan that is not running"""
    return plan_detail(plans.update_plan(services(), caller(), id, changes))


@route("DELETE", "/<id>", refusals=(409,))
def delete_test_plan(id: str) -> None:
    """Delete a plan that is not running. Its executions stay"""
    plans.delete_plan(services(), caller(), id)


@route("POST", "/<id>/suites", body=LinkSuite, status=201, refusals=(409,))
def link_suite_to_plan(id: str, test_suite_id: str, sort_order: int | None = None) -> Created[PlanMembership]:
    """Add a suite to a plan"""
    linked = plans.link_suite(services(), caller(), id, test_suite_id, sort_order, idempotency_key())
    return linked.map(lambda member: plan_membership(id, member))


@route("DELETE", "/<id>/suites/<suiteId>", refusals=(409,))
def unlink_suite_from_plan(id: str, suiteId: str) -> None:
    """Take a suite out of a plan that is not running"""
    plans.unlink_suite(services(), caller(), id, suiteId)
