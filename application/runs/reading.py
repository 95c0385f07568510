"""Reading runs."""

from collections import Counter
from dataclasses import dataclass, replace

from application.access import Caller, existing, reading
from application.ports.store import Page, Query, Reader
from application.services import Services
from domain.cases.case import Label
from domain.errors import NotFound
from domain.evaluations.evaluation import Evaluation
from domain.runs.comparison import Change, change_of
from domain.runs.run import Run
from domain.runs.tally import CaseTally, Totals, totals_of
from domain.verdicts import Verdict


@dataclass(frozen=True)
class RunTotals:
    run: Run
    totals: Totals
    evaluation: Evaluation | None
    """The latest."""


@dataclass(frozen=True)
class RunState(RunTotals):
    cases: list[CaseTally]
    labels: list[Label]
    changes: Counter[Change] | None


def read_run(services: Services, caller: Caller, id: str) -> RunState:
    with reading(services, caller) as log:
        return state_of(log, caller.find(log, Run, id))


def find_run(log: Reader, caller: Caller, reference: str) -> Run:
    """By id or number."""
    if not (reference.isascii() and reference.isdecimal()):
        return caller.find(log, Run, reference)
    for run in log.search(Run, Query(project_id=caller.project(), lookup=reference.lstrip("0"))).items:
        return run
    raise NotFound(f"There is no run with the number {reference}.")


def attempts_done(services: Services, caller: Caller, id: str) -> int:
    with reading(services, caller) as log:
        return log.attempts_done(id)


def list_runs(services: Services, caller: Caller, query: Query) -> Page[RunTotals]:
    with reading(services, caller) as log:
        page = log.search(Run, replace(query, project_id=caller.project()))
        return Page([summary_of(log, run) for run in page.items], page.cursor)


def summary_of(log: Reader, run: Run) -> RunTotals:
    return RunTotals(run, run.totals or totals_of(run.tally(log.attempts(run.id))), _evaluation(log, run))


def _evaluation(log: Reader, run: Run) -> Evaluation | None:
    return next(iter(log.search(Evaluation, Query(parent_id=run.id, limit=1)).items), None) if run.ending else None


def state_of(log: Reader, run: Run) -> RunState:
    cases = run.tally(log.attempts(run.id))
    return RunState(run, totals_of(cases), _evaluation(log, run), cases, log.labels(run.cases), changes_of(log, run))


def verdicts_of(log: Reader, run: Run) -> dict[str, Verdict]:
    """By case."""
    return {each.case.id: each.verdict or Verdict.INCONCLUSIVE for each in run.tally(log.attempts(run.id))}


def changes_of(log: Reader, run: Run) -> Counter[Change] | None:
    """Since its schedule's run before it, once both have ended."""
    previous = existing(log.find(Run, run.previous_run_id)) if run.previous_run_id else None
    if not (previous and previous.ending and run.ending):
        return None
    base, head = verdicts_of(log, previous), verdicts_of(log, run)
    return Counter(change_of(base.get(id), head.get(id)) for id in base | head)
