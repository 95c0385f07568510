"""Reading runs."""

from dataclasses import dataclass, replace

from application.access import Caller, reading
from application.ports.store import Page, Query, Reader
from application.services import Services
from domain.cases.case import Label
from domain.runs.run import Run
from domain.runs.tally import CaseTally, Totals, totals_of


@dataclass(frozen=True)
class RunTotals:
    run: Run
    totals: Totals


@dataclass(frozen=True)
class RunState(RunTotals):
    cases: list[CaseTally]
    labels: list[Label]


def read_run(services: Services, caller: Caller, id: str) -> RunState:
    with reading(services, caller) as log:
        return state_of(log, caller.find(log, Run, id))


def list_runs(services: Services, caller: Caller, query: Query) -> Page[RunTotals]:
    with reading(services, caller) as log:
        page = log.search(Run, replace(query, project_id=caller.project()))
        return Page([summary_of(log, run) for run in page.items], page.cursor)


def summary_of(log: Reader, run: Run) -> RunTotals:
    return RunTotals(run, run.totals or totals_of(run.tally(log.attempts(run.id))))


def state_of(log: Reader, run: Run) -> RunState:
    cases = run.tally(log.attempts(run.id))
    return RunState(run, totals_of(cases), cases, log.labels(run.cases))
