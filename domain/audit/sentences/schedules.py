"""Sentences about schedules."""

from domain.audit.sentences.cases import plan_name
from domain.audit.sentences.registry import Lookup, describe, describe_edits, describe_with_verb, quoted
from domain.common.clock import iso
from domain.common.wording import counted
from domain.runs.run import Run
from domain.schedules.schedule import (
    Schedule,
    SchedulePaused,
    ScheduleResumed,
    ScheduleTriggered,
    SlotFired,
    SlotRefused,
    SlotsMissed,
)


def _schedule(id: str, lookup: Lookup) -> str:
    schedule = lookup(Schedule, id)
    if schedule.plan_id:
        return f"the schedule of {plan_name(schedule.plan_id, lookup)}"
    return f"the schedule {quoted(schedule.label or schedule.cron)}"


def _slot(event: SlotFired | SlotRefused, lookup: Lookup) -> str:
    return f"the slot at {iso(event.slot)} of {_schedule(event.originator_id, lookup)}"


def _missed(event: SlotsMissed, lookup: Lookup) -> str:
    slots = ("more than " if event.more else "") + counted(event.count, "slot")
    return f"missed {slots} of {_schedule(event.originator_id, lookup)}, from {iso(event.first)} on"


def _triggered(event: ScheduleTriggered, lookup: Lookup) -> str:
    return f"asked {_schedule(event.originator_id, lookup)} for run {lookup(Run, event.run_id).number}"


describe_edits(Schedule, _schedule)
describe_with_verb(SchedulePaused, "paused", _schedule)
describe_with_verb(ScheduleResumed, "resumed", _schedule)
describe(ScheduleTriggered, _triggered)
describe(SlotFired, lambda e, lookup: f"began run {lookup(Run, e.run_id).number} for {_slot(e, lookup)}")
describe(SlotRefused, lambda e, lookup: f"was refused a run ({e.code}) for {_slot(e, lookup)}")
describe(SlotsMissed, _missed)
