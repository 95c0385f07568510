"""Reading gradings and their results."""

from dataclasses import dataclass, replace

from application.common.access import Caller, reading
from application.common.services import Services
from application.ports.store import Page, Query, Reader
from domain.cases.policy import Policy
from domain.cases.transcript_judging import unmatched_tools
from domain.gradings.grade import Grade
from domain.gradings.grading import Counts, Grading


@dataclass(frozen=True)
class GradingProgress:
    grading: Grading
    policy: Policy
    """At the version that the grading froze."""
    counts: Counts
    unmatched_tools: list[str]
    """The tools that the policy names, and that no conversation graded so far has had. They may be misspelt."""


def read_grading(services: Services, caller: Caller, id: str) -> GradingProgress:
    with reading(services, caller) as log:
        return progress_of(log, caller.find(log, Grading, id))


def list_gradings(services: Services, caller: Caller, query: Query) -> Page[GradingProgress]:
    with reading(services, caller) as log:
        return caller.search(log, Grading, query).map(lambda grading: progress_of(log, grading))


def list_results(services: Services, caller: Caller, id: str, query: Query) -> Page[Grade]:
    """In the order in which they were graded. `statuses` filters by verdict."""
    with reading(services, caller) as log:
        grading = caller.find(log, Grading, id)
        return log.search(Grade, replace(query, parent_id=grading.id, project_id=None, newest_first=False))


def progress_of(log: Reader, grading: Grading) -> GradingProgress:
    (policy,), last = log.load_all(Policy, [grading.policy]), last_grade(log, grading.id)
    if last is None:
        return GradingProgress(grading, policy, Counts(), [])
    named = unmatched_tools(policy.definition.checks, ()) if policy.definition else []
    unmatched = [tool for place, tool in enumerate(named) if place in last.unmatched]
    return GradingProgress(grading, policy, last.so_far, unmatched)


def last_grade(log: Reader, grading_id: str) -> Grade | None:
    return next(iter(log.search(Grade, Query(parent_id=grading_id, limit=1)).items), None)


def counts_of(log: Reader, grading_id: str) -> Counts:
    last = last_grade(log, grading_id)
    return last.so_far if last else Counts()
