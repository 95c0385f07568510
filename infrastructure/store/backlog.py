"""The work that is waiting, over all organisations. It reads only rows of open jobs and due schedules."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, TextClause, func, select

from application.ports.jobs import OPEN_STATUSES, Job, JobKind
from domain.common.clock import iso
from domain.runs.run import RunStatus
from domain.schedules.schedule import Schedule
from infrastructure.store.database import Database
from infrastructure.store.tables import resources

_row = resources.c
_IS_OPEN_JOB = _row.kind.in_(list(JobKind)) & _row.status.in_(OPEN_STATUSES)


@dataclass(frozen=True)
class Backlog:
    open: dict[tuple[str, str], int]
    """How many jobs there are of each kind and status."""
    wait_s: float
    """How long the oldest queued job has waited."""
    delay_s: float
    """How late the most overdue schedule is."""


def open_jobs(sql: Connection, *conditions: TextClause) -> list[Job]:
    jobs = select(_row.kind, _row.log_id, _row.id).where(_IS_OPEN_JOB, *conditions).order_by(_row.created_at)
    return [Job(JobKind(kind), log_id, id) for kind, log_id, id in sql.execute(jobs)]


def read_backlog(database: Database, now: datetime) -> Backlog:
    jobs = select(_row.kind, _row.status, func.count(), func.min(_row.created_at)).where(_IS_OPEN_JOB)
    with database.reading() as sql:
        groups = sql.execute(jobs.group_by(_row.kind, _row.status)).all()
        due = sql.scalar(select(func.min(_row.status)).where(_row.kind == Schedule.TOPIC, _row.status <= iso(now)))
    queued = min((since for _, status, _, since in groups if status == RunStatus.QUEUED), default=None)
    return Backlog({(kind, status): count for kind, status, count, _ in groups}, _age(queued, now), _age(due, now))


def _age(since: str | None, now: datetime) -> float:
    return max(0, (now - datetime.fromisoformat(since)).total_seconds()) if since else 0
