"""Schedules, each with what its last run changed."""

from collections import Counter
from dataclasses import dataclass, replace

from application.common.access import Caller, existing, reading
from application.common.services import Services
from application.ports.store import Page, Query, Reader
from application.runs.comparing import count_edited
from application.runs.reading import changes_of
from domain.runs.comparison import Change
from domain.runs.run import Run
from domain.schedules.schedule import Schedule

MAX_RUNS_LOOKED_BACK = 10


@dataclass(frozen=True)
class LastChanges:
    base_id: str
    head_id: str
    counts: Counter[Change]
    edited: int


@dataclass(frozen=True)
class FullSchedule:
    schedule: Schedule
    last_changes: LastChanges | None


def read_schedule(services: Services, caller: Caller, id: str) -> FullSchedule:
    with reading(services, caller) as log:
        return with_changes(log, find_schedule(log, caller, id))


def list_schedules(services: Services, caller: Caller, query: Query) -> Page[FullSchedule]:
    with reading(services, caller) as log:
        return caller.search(log, Schedule, replace(query, active=True)).map(lambda each: with_changes(log, each))


def find_schedule(log: Reader, caller: Caller, id: str) -> Schedule:
    """A deleted schedule is reported as not found."""
    found = log.find(Schedule, id)
    return caller.own(found if found and found.active else None, Schedule.NOUN, id)


def with_changes(log: Reader, schedule: Schedule) -> FullSchedule:
    """Adds the changes between the latest two consecutive runs that have both ended."""
    head = log.find(Run, schedule.last_run_id) if schedule.last_run_id else None
    for _ in range(MAX_RUNS_LOOKED_BACK):
        if head is None or head.previous_run_id is None:
            break
        if counts := changes_of(log, head):
            base = existing(log.find(Run, head.previous_run_id))
            return FullSchedule(schedule, LastChanges(base.id, head.id, counts, count_edited(log, base, head)))
        head = log.find(Run, head.previous_run_id)
    return FullSchedule(schedule, None)
