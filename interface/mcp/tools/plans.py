"""Plans."""

from typing import Any

from application.cases import plans
from application.cases.plans import FullPlan
from application.ports.store import Query
from domain.cases.plans import PlanStatus
from interface.api.public.plans import CreatePlan, UpdatePlan
from interface.mcp.answers import Answer, answer, few, pick
from interface.mcp.tool import MAX_ROWS, ById, Call, Effect, Idempotent, Tools, WithOffset, ids_field
from interface.views.plans import plan_detail, plan_summary
from interface.web.inputs import one_of

tool = Tools()

_BRIEFLY = "id name status suite_count execution_count"


class Filters(WithOffset):
    status = one_of(PlanStatus)


class PlanSuites(ById):
    suite_ids = ids_field(required=True)


@tool(Effect.READS, Filters)
def list_plans(call: Call, offset: int, status: str | None = None) -> Answer:
    """List plans, newest first. A plan is suites to run together, with a default connection."""
    found = plans.list_plans(call.services, call.caller, Query(active=True, statuses=[status] if status else None))
    return few("data", [pick(plan_summary(plan), _BRIEFLY) for plan in found], offset, MAX_ROWS)


@tool(Effect.READS, ById, WithOffset)
def get_plan(call: Call, id: str, offset: int) -> Answer:
    """Read a plan, with its suites in order."""
    return _shown(plans.read_plan(call.services, call.caller, id), offset)


@tool(Effect.ADDS, CreatePlan, Idempotent)
def create_plan(call: Call, idempotency_key: str | None = None, **given: Any) -> Answer:
    """Add an empty plan. It runs only when its status is "ready"."""
    return _shown(plans.create_plan(call.services, call.caller, given, idempotency_key).value)


@tool(Effect.OVERWRITES, UpdatePlan, ById)
def update_plan(call: Call, id: str, **changes: Any) -> Answer:
    """Change a plan that is not running."""
    return _shown(plans.update_plan(call.services, call.caller, id, changes))


@tool(Effect.OVERWRITES, ById)
def delete_plan(call: Call, id: str) -> Answer:
    """Delete a plan that is not running, and stop its schedule. Its runs stay."""
    plans.delete_plan(call.services, call.caller, id)
    return answer(id=id, is_active=False)


@tool(Effect.ADDS, PlanSuites)
def add_suites_to_plan(call: Call, id: str, suite_ids: list[str]) -> Answer:
    """Add suites to the end of a plan. Those that are refused are reported by index."""
    return call.each(suite_ids, lambda suite_id: plans.link_suite(call.services, call.caller, id, suite_id))


@tool(Effect.OVERWRITES, PlanSuites)
def remove_suites_from_plan(call: Call, id: str, suite_ids: list[str]) -> Answer:
    """Take suites out of a plan that is not running."""
    return call.each(suite_ids, lambda suite_id: plans.unlink_suite(call.services, call.caller, id, suite_id))


def _shown(full: FullPlan, offset: int = 0) -> Answer:
    plan = plan_detail(full)
    more = "description environment agent_connection_id schedule_cron next_run_at is_active"
    suites = [pick(suite, "id name test_count") for suite in plan.suites]
    return pick(plan, f"{_BRIEFLY} {more}") | few("suites", suites, offset, MAX_ROWS)
