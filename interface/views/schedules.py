"""A schedule, as the API shows it."""

from application.schedules.reading import FullSchedule, LastChanges
from domain.common.clock import iso, iso_or_none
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
    return ScheduleDetail(
        schedule_id=schedule.id,
        id=schedule.id,
        project_id=schedule.project_id,
        plan_id=schedule.plan_id,
        label=schedule.label,
        cron=schedule.cron,
        timezone=schedule.timezone,
        agent_build_id=schedule.build_id,
        scenario_keys=list(schedule.scenario_keys),
        repeats=schedule.repeats,
        paused=schedule.paused,
        enabled=schedule.next_run_at is not None,
        next_run_at=iso_or_none(schedule.next_run_at),
        last_run_id=schedule.last_run_id,
        last_changes=_changes(full.last_changes) if full.last_changes else None,
        missed_slots=schedule.missed_slots,
        refused_slots=schedule.refused_slots,
        last_refusal=ScheduleRefusal(iso(refused.slot), refused.code, refused.detail) if refused else None,
        created_at=iso(schedule.created_on),
        updated_at=iso(schedule.modified_on),
    )


def _changes(last: LastChanges) -> ScheduleChanges:
    counts = {change.value: last.counts[change] for change in Change}
    return ScheduleChanges(base_run_id=last.base_id, head_run_id=last.head_id, edited=last.edited, **counts)
