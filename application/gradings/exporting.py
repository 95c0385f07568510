"""Reading a grading for a report."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from application.common.access import Caller, Permission, editing, existing, reading
from application.common.services import Services
from application.gradings.naming import NamedGrade, list_named_results
from application.gradings.reading import GradingProgress, progress_of
from application.ports.store import Query
from domain.common import clock
from domain.common.verdicts import Verdict
from domain.gradings.grading import Grading
from domain.identity.projects import Project

_PAGE = 200


@dataclass(frozen=True)
class ExportedGrading:
    progress: GradingProgress
    project_name: str
    checkpoint: str
    taken_at: datetime


def export_grading(services: Services, caller: Caller, id: str, format: str) -> ExportedGrading:
    """The export is in the log, and under its checkpoint, before any of it leaves."""
    with editing(services, caller, Grading, id, Permission.READ) as grading:
        grading.record_export(format)
    with reading(services, caller) as log:
        project = existing(log.find(Project, grading.project_id))
        return ExportedGrading(progress_of(log, grading), project.name, log.checkpoint(), clock.now())


def all_grades(services: Services, caller: Caller, id: str, verdict: Verdict | None = None) -> Iterator[NamedGrade]:
    """It holds one page at a time."""
    after = None
    while True:
        query = Query(statuses=[verdict] if verdict else None, after=after, limit=_PAGE)
        page = list_named_results(services, caller, id, query)
        yield from page.items
        if (after := page.cursor) is None:
            return
