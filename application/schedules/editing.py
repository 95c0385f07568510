"""Making, changing and deleting schedules."""

from collections.abc import Mapping
from typing import Any

from application.cases.policies import chosen_policies
from application.common.access import Caller, changing
from application.common.idempotency import Created, once, replayed
from application.common.services import Services
from application.identity.organizations import require_feature
from application.ports.store import Transaction
from application.runs.starting import chosen_scenarios, connection_of
from application.schedules.reading import FullSchedule, find_schedule, with_changes
from domain.agents.build import Build
from domain.common.aggregates import new_id
from domain.common.errors import Conflict
from domain.identity.organizations import Feature
from domain.schedules.cron import check_cron, check_timezone, next_slot
from domain.schedules.schedule import Schedule, ScheduleCreated


def create_schedule(
    services: Services, caller: Caller, given: Mapping[str, Any], paused: bool, idempotency_key: str | None = None
) -> Created[FullSchedule]:
    request = once(caller, idempotency_key, "schedule")
    with changing(services, caller) as tx:
        if earlier := replayed(tx, Schedule, request):
            return earlier.map(lambda schedule: with_changes(tx, schedule))
        require_feature(tx, Feature.SCHEDULES)
        _check(tx, caller, given)
        first = None if paused else next_slot(given["cron"], given.get("timezone", "UTC"), tx.now)
        schedule = Schedule.begin(new_id(), ScheduleCreated, project_id=caller.project(), next_run_at=first, **given)
        tx.add(schedule, once=request)
        return Created(FullSchedule(schedule, None))


def update_schedule(
    services: Services, caller: Caller, id: str, given: Mapping[str, Any], paused: bool | None
) -> FullSchedule:
    """Pausing always works, even if the request restates the other fields."""
    with changing(services, caller) as tx:
        schedule = find_schedule(tx, caller, id)
        changes = {name: value for name, value in given.items() if value != getattr(schedule, name)}
        if changes or (paused is False and schedule.paused):
            require_feature(tx, Feature.SCHEDULES)
        if changes.keys() - {"timezone", "label", "policy_ids"}:
            _require_no_plan(schedule)
        choice = {"scenario_keys": schedule.scenario_keys, "world": schedule.world}
        _check(tx, caller, choice | changes if choice.keys() & changes.keys() else changes)
        schedule.update(changes, tx.now)
        if paused:
            schedule.pause()
        elif paused is False:
            schedule.resume(tx.now)
        tx.add(schedule)
        return with_changes(tx, schedule)


def delete_schedule(services: Services, caller: Caller, id: str) -> None:
    with changing(services, caller) as tx:
        schedule = caller.find(tx, Schedule, id)
        if schedule.active:
            _require_no_plan(schedule)
        schedule.delete()
        tx.add(schedule)


def _require_no_plan(schedule: Schedule) -> None:
    if schedule.plan_id:
        raise Conflict(
            f"This schedule belongs to test plan {schedule.plan_id}: change or clear the plan's scheduleCron. "
            "Here it can be paused, labelled, or given a time zone or policies."
        )


def _check(tx: Transaction, caller: Caller, given: Mapping[str, Any]) -> None:
    if "cron" in given:
        check_cron(given["cron"], "cron")
    if "timezone" in given:
        check_timezone(given["timezone"], "timezone")
    if given.get("policy_ids"):
        chosen_policies(tx, caller.project(), given["policy_ids"])
    if given.get("build_id"):
        connection_of(tx, caller.load(tx, Build, given["build_id"]))
    if given.get("scenario_keys") or given.get("world"):
        chosen_scenarios(tx, caller, given.get("scenario_keys") or None, world=given.get("world"))
