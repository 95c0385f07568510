"""Putting a run through its gate."""

from dataclasses import dataclass
from decimal import Decimal

from application.access import Caller, Permission, changing, reading
from application.ci.filing import LAST
from application.ci.standing import Standing, standing_of
from application.ports.store import Query, Reader
from application.runs.comparing import side_in
from application.runs.reading import RunTotals, find_run, summary_of
from application.services import Services
from domain.aggregates import LATEST, Ref
from domain.cases.case import Case
from domain.errors import Conflict, Invalid
from domain.evaluations.grading import Grade
from domain.runs.attempt import Attempt
from domain.runs.comparison import Comparison, compare
from domain.runs.gates import Gate, decide, with_evaluation
from domain.runs.results import Ending
from domain.runs.run import Run, RunGated
from domain.verdicts import Verdict


@dataclass(frozen=True)
class Setback:
    """A case that did not pass, and the first of its attempts that shows why."""

    case: Case
    verdict: Verdict
    passes: int
    attempt: Attempt | None
    grade: Grade | None
    """If that is what it did not pass."""


@dataclass(frozen=True)
class GatedRun:
    run: RunTotals
    gate: Gate
    comparison: Comparison | None
    setbacks: list[Setback]
    standing: Standing
    checkpoint: str


def gate_run(
    services: Services, caller: Caller, id: str, baseline: str | None = None, min_pass_rate: Decimal | None = None
) -> GatedRun:
    """`baseline` is a run's id or number, or `last`: the file's last whole run that passed its gate, if any has."""
    with reading(services, caller, Permission.WRITE) as log:
        run = caller.load(log, Run, id)
        run.require_ended()
        base = _baseline(log, caller, run, baseline) if baseline else None
        standing = standing_of(log, run)
        before = standing_of(log, base).verdicts if base else {} if baseline else None
        gate = decide(standing.verdicts, before, min_pass_rate, whole=run.ending is Ending.COMPLETED)
        if evaluation := standing.evaluation:
            if not evaluation.finished_at:
                raise Conflict(f"Run {run.number} is still being evaluated.", code="evaluation_in_progress")
            gate = with_evaluation(gate, evaluation, standing.grades.values())
        comparison = compare(side_in(log, base), side_in(log, run)) if base else None
        setbacks = _setbacks(log, standing)
    with changing(services, caller) as tx:
        run = caller.load(tx, Run, id)
        least = None if min_pass_rate is None else f"{min_pass_rate.normalize():f}"
        run.emit(RunGated, gate=gate.verdict, baseline_id=base.id if base else None, min_pass_rate=least)
        tx.add(run)
    with reading(services, caller) as log:
        return GatedRun(summary_of(log, run), gate, comparison, setbacks, standing, log.checkpoint())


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


def _setbacks(log: Reader, standing: Standing) -> list[Setback]:
    """With an evaluation that gates and did not pass, also the cases that passed their checks and not that."""
    evaluation, verdicts = standing.evaluation, dict(standing.verdicts)
    if evaluation and evaluation.terms.gates and evaluation.outcome and not evaluation.outcome.passed:
        verdicts |= {id: each.standing for id, each in standing.grades.items() if verdicts[id] is Verdict.PASS}
    cases = [each for each in standing.cases if verdicts[each.case.id] is not Verdict.PASS]
    telling = [each.attempts[each.verdicts.index(each.verdict)] for each in cases]
    attempts = {each.case.id: each for each in log.load_all(Attempt, [Ref(row.id, LATEST) for row in telling if row])}
    refs = [each.case for each in cases]
    return [
        Setback(
            case,
            verdicts[case.id],
            each.passes,
            attempts.get(case.id),
            standing.grades.get(case.id) if each.succeeded else None,
        )
        for each, case in zip(cases, log.load_all(Case, refs), strict=True)
    ]
