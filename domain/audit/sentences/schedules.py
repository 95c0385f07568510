"""Sentences about schedules."""

from domain.audit.sentences.cases import plan_name
from domain.audit.sentences.registry import Cast, quoted, tell, tell_plainly
from domain.common.clock import iso
from domain.common.wording import counted
from domain.runs.run import Run
from domain.schedules.schedule import (
    Schedule,
    ScheduleCreated,
    ScheduleDeleted,
    SchedulePaused,
    ScheduleResumed,
    ScheduleTriggered,
    ScheduleUpdated,
    SlotFired,
    SlotRefused,
    SlotsMissed,
)


def _schedule(id: str, cast: Cast) -> str:
    schedule = cast(Schedule, id)
    if schedule.plan_id:
        return f"the schedule of {plan_name(schedule.plan_id, cast)}"
    return f"the schedule {quoted(schedule.label or schedule.cron)}"


def _slot(event: SlotFired | SlotRefused, cast: Cast) -> str:
    return f"the slot at {iso(event.slot)} of {_schedule(event.originator_id, cast)}"


def _missed(event: SlotsMissed, cast: Cast) -> str:
    slots = ("more than " if event.more else "") + counted(event.count, "slot")
    return f"missed {slots} of {_schedule(event.originator_id, cast)}, from {iso(event.first)} on"


def _triggered(event: ScheduleTriggered, cast: Cast) -> str:
    return f"asked {_schedule(event.originator_id, cast)} for run {cast(Run, event.run_id).number}"


tell_plainly(ScheduleCreated, "created", _schedule)
tell_plainly(ScheduleUpdated, "edited", _schedule)
tell_plainly(SchedulePaused, "paused", _schedule)
tell_plainly(ScheduleResumed, "resumed", _schedule)
tell_plainly(ScheduleDeleted, "deleted", _schedule)
tell(ScheduleTriggered, _triggered)
tell(SlotFired, lambda e, cast: f"began run {cast(Run, e.run_id).number} for {_slot(e, cast)}")
tell(SlotRefused, lambda e, cast: f"was refused a run ({e.code}) for {_slot(e, cast)}")
tell(SlotsMissed, _missed)
