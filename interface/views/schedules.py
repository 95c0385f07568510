"""A schedule, as the API shows it."""

from application.schedules.reading import FullSchedule, LastChanges
from domain.runs.comparison import Change
from interface.views.base import Id, Time, View
from interface.views.run_shapes import ChangeCounts


class ScheduleChanges(ChangeCounts):
    """The counts from comparing the schedule's latest two runs."""

    base_run_id: Id
    head_run_id: Id
    edited: int
    """How many cases were edited between them."""


class ScheduleRefusal(View):
    slot: Time
    code: str
    detail: str


class ScheduleDetail(View):
    schedule_id: Id
    id: Id
    project_id: Id
    plan_id: Id | None
    label: str | None
    cron: str
    timezone: str
    agent_build_id: Id | None
    scenario_keys: list[str]
    world: str | None
    policy_ids: list[Id]
    repeats: int
    paused: bool
    enabled: bool
    next_run_at: Time | None
    last_run_id: Id | None
    last_changes: ScheduleChanges | None
    missed_slots: int
    refused_slots: int
    last_refusal: ScheduleRefusal | None
    created_at: Time
    updated_at: Time


def schedule_detail(full: FullSchedule) -> ScheduleDetail:
    schedule, refused = full.schedule, full.schedule.last_refusal
    return ScheduleDetail.of(
        schedule,
        schedule_id=schedule.id,
        agent_build_id=schedule.build_id,
        enabled=schedule.next_run_at is not None,
        last_changes=_changes(full.last_changes) if full.last_changes else None,
        last_refusal=ScheduleRefusal.of(refused) if refused else None,
    )


def _changes(last: LastChanges) -> ScheduleChanges:
    counts = {change.value: last.counts[change] for change in Change}
    return ScheduleChanges(base_run_id=last.base_id, head_run_id=last.head_id, edited=last.edited, **counts)
