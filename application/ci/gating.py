"""Putting a run through its gate."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from application.access import Caller, Permission, changing, reading
from application.ci.filing import LAST
from application.ports.store import Query, Reader
from application.runs.comparing import side_in
from application.runs.reading import RunTotals, find_run, summary_of, verdicts_of
from application.services import Services
from domain.aggregates import LATEST, Ref
from domain.cases.case import Label
from domain.errors import Invalid
from domain.runs.attempt import Attempt, Judged
from domain.runs.comparison import Comparison, compare
from domain.runs.gates import Gate, decide
from domain.runs.results import Ending
from domain.runs.run import Run, RunGated
from domain.runs.tally import CaseTally
from domain.verdicts import Verdict


@dataclass(frozen=True)
class Setback:
    """A case that did not pass, and the first of its attempts that shows why."""

    case_id: str
    label: Label
    verdict: Verdict
    passes: int
    judged: Judged | None


@dataclass(frozen=True)
class GatedRun:
    run: RunTotals
    gate: Gate
    comparison: Comparison | None
    setbacks: list[Setback]
    checkpoint: str


def gate_run(
    services: Services, caller: Caller, id: str, baseline: str | None = None, min_pass_rate: Decimal | None = None
) -> GatedRun:
    """`baseline` is a run's id or number, or `last`: the file's last whole run that passed its gate, if any has."""
    with reading(services, caller, Permission.WRITE) as log:
        run = caller.load(log, Run, id)
        run.require_ended()
        base = _baseline(log, caller, run, baseline) if baseline else None
        cases = run.tally(log.attempts(run.id))
        standing = {each.case.id: each.verdict or Verdict.INCONCLUSIVE for each in cases}
        before = verdicts_of(log, base) if base else {} if baseline else None
        gate = decide(standing, before, min_pass_rate, whole=run.ending is Ending.COMPLETED)
        comparison = compare(side_in(log, base), side_in(log, run)) if base else None
        setbacks = _setbacks(log, cases, standing)
    with changing(services, caller) as tx:
        run = caller.load(tx, Run, id)
        least = None if min_pass_rate is None else f"{min_pass_rate:f}"
        run.emit(RunGated, gate=gate.verdict, baseline_id=base.id if base else None, min_pass_rate=least)
        tx.add(run)
    with reading(services, caller) as log:
        return GatedRun(summary_of(log, run), gate, comparison, setbacks, log.checkpoint())


def _baseline(log: Reader, caller: Caller, run: Run, reference: str) -> Run | None:
    if reference != LAST:
        base = find_run(log, caller, reference)
        base.require_ended()
        if base.id == run.id:
            raise Invalid("baseline", "A run cannot be its own baseline.")
        return base
    if run.file_key is None:
        raise Invalid("baseline", "Only the run of a file has a last one. Name a run.")
    green = log.search(Run, Query(project_id=run.project_id, facets={"green": [run.file_key]}, limit=2)).items
    return next((each for each in green if each.id != run.id), None)


def _setbacks(log: Reader, cases: list[CaseTally], standing: Mapping[str, Verdict]) -> list[Setback]:
    cases = [each for each in cases if standing[each.case.id] is not Verdict.PASS]
    telling = [each.attempts[each.verdicts.index(each.verdict)] for each in cases]
    attempts = log.load_all(Attempt, [Ref(row.id, LATEST) for row in telling if row])
    judged = {attempt.case.id: attempt.judged for attempt in attempts}
    return [
        Setback(each.case.id, label, standing[each.case.id], each.passes, judged.get(each.case.id))
        for each, label in zip(cases, log.labels([each.case for each in cases]), strict=True)
    ]
