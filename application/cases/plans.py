"""Plans and their suites."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from application.common.access import Caller, changing, editing, reading
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.identity.organizations import require_feature
from application.ports.store import Query, Reader, Transaction
from domain.agents.connections.connection import Connection
from domain.cases.ordering import Member
from domain.cases.plans import Plan, PlanCreated
from domain.cases.suites import Suite
from domain.common.aggregates import new_id
from domain.identity.organizations import Feature
from domain.schedules.cron import check_cron, next_slot
from domain.schedules.schedule import Schedule, ScheduleCreated


@dataclass(frozen=True)
class FullPlan:
    plan: Plan
    suites: list[Suite]
    """The suite of each of the plan's members, in the same order."""
    schedule: Schedule | None


def create_plan(
    services: Services, caller: Caller, given: Mapping[str, Any], idempotency_key: str | None = None
) -> Created[FullPlan]:
    request = once(caller, idempotency_key, "test-plan")
    with changing(services, caller) as tx:
        if earlier := replayed(tx, Plan, request):
            return earlier.map(lambda plan: with_suites(tx, plan))
        plan = Plan.begin(new_id(), PlanCreated, project_id=caller.project(), **given)
        _check(tx, caller, plan, given)
        tx.add(plan, once=request)
        _update_schedule(tx, plan)
        return Created(with_suites(tx, plan))


def update_plan(services: Services, caller: Caller, id: str, changes: Mapping[str, Any]) -> FullPlan:
    with changing(services, caller) as tx:
        plan = caller.load(tx, Plan, id)
        plan.update(changes)
        _check(tx, caller, plan, changes)
        tx.add(plan)
        if "schedule_cron" in changes:
            _update_schedule(tx, plan)
        return with_suites(tx, plan)


def delete_plan(services: Services, caller: Caller, id: str) -> None:
    with changing(services, caller) as tx:
        plan = caller.load(tx, Plan, id)
        plan.delete()
        tx.add(plan)
        _update_schedule(tx, plan)


def link_suite(
    services: Services,
    caller: Caller,
    id: str,
    suite_id: str,
    sort_order: int | None = None,
    idempotency_key: str | None = None,
) -> Created[Member]:
    request = once(caller, idempotency_key, "plan-suite", id, suite_id)
    with changing(services, caller) as tx:
        plan = caller.load(tx, Plan, id)
        if replayed(tx, Plan, request) and (still := [each for each in plan.members if each.target_id == suite_id]):
            return Created(still[0], replayed=True)
        member = plan.link(caller.linkable(tx, Suite, suite_id, to=plan).id, sort_order)
        tx.add(plan, once=request)
        return Created(member)


def unlink_suite(services: Services, caller: Caller, id: str, suite_id: str) -> None:
    with editing(services, caller, Plan, id) as plan:
        plan.unlink(suite_id)


def read_plan(services: Services, caller: Caller, id: str) -> FullPlan:
    with reading(services, caller) as log:
        return with_suites(log, caller.find(log, Plan, id))


def list_plans(services: Services, caller: Caller, query: Query) -> list[Plan]:
    with reading(services, caller) as log:
        return caller.search(log, Plan, query).items


def with_suites(log: Reader, plan: Plan) -> FullPlan:
    suites = log.find_all(Suite, [member.target_id for member in plan.members])
    return FullPlan(plan, suites, _schedule_of(log, plan) if plan.schedule_cron else None)


def _check(tx: Transaction, caller: Caller, plan: Plan, given: Mapping[str, Any]) -> None:
    if given.get("connection_id"):
        caller.linkable(tx, Connection, given["connection_id"], to=plan).require_callable()
    if given.get("schedule_cron") is not None:
        check_cron(given["schedule_cron"], "scheduleCron")


def _update_schedule(tx: Transaction, plan: Plan) -> None:
    """Creates, changes or deletes the plan's schedule, to match its `scheduleCron`."""
    cron, schedule = plan.schedule_cron if plan.active else None, _schedule_of(tx, plan)
    if cron is None:
        if schedule:
            schedule.delete()
    elif schedule is None:
        require_feature(tx, Feature.SCHEDULES)
        first = next_slot(cron, "UTC", tx.now)
        schedule = Schedule.begin(
            new_id(), ScheduleCreated, project_id=plan.project_id, plan_id=plan.id, cron=cron, next_run_at=first
        )
    elif cron != schedule.cron:
        require_feature(tx, Feature.SCHEDULES)
        schedule.update({"cron": cron}, tx.now)
    if schedule:
        tx.add(schedule)


def _schedule_of(log: Reader, plan: Plan) -> Schedule | None:
    return next(iter(log.search(Schedule, Query(parent_id=plan.id, active=True)).items), None)
