"""What each grade is about, in words that a reader knows."""

from dataclasses import dataclass

from application.common.access import Caller, existing, reading
from application.common.services import Services
from application.gradings.reading import list_results
from application.ports.store import Page, Query
from domain.gradings.grade import Grade
from domain.runs.attempt import Attempt
from domain.runs.run import Run


@dataclass(frozen=True)
class NamedGrade:
    grade: Grade
    name: str
    """The case's name, or the id that an imported conversation had in its file."""
    run_number: int | None = None
    attempt_no: int | None = None


def list_named_results(services: Services, caller: Caller, id: str, query: Query) -> Page[NamedGrade]:
    page = list_results(services, caller, id, query)
    with reading(services, caller) as log:
        numbers = {each: caller.find(log, Run, each).number for each in {grade.run_id for grade in page.items} if each}
        attempts = {
            each.attempt_id: existing(log.load(Attempt, each.attempt_id, 1)) for each in page.items if each.attempt_id
        }
        labels = dict(zip(attempts, log.labels([attempt.case for attempt in attempts.values()]), strict=True))

    def named(grade: Grade) -> NamedGrade:
        if attempt := attempts.get(grade.graded_id):
            return NamedGrade(grade, labels[attempt.id].name, numbers[attempt.run_id], attempt.attempt_no)
        return NamedGrade(grade, grade.own_id or grade.graded_id)

    return page.map(named)
