"""Putting a run through its gate."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from application.common.access import Caller, Permission, editing, reading
from application.common.services import Services
from application.evaluations.outcomes import RunOutcomes, outcomes_of
from application.ports.store import Reader
from application.runs.ci.baselines import find_baseline
from application.runs.comparing import side_in
from application.runs.reading import RunTotals, gaps_of, summary_of
from domain.cases.case import Case
from domain.common.aggregates import LATEST, Ref
from domain.common.errors import Conflict
from domain.common.verdicts import Verdict
from domain.evaluations.grading import Grade
from domain.gates.coverage import Gap
from domain.gates.gate import Gate, decide, with_evaluation
from domain.runs.attempt import Attempt
from domain.runs.comparison import CaseChange, Change, Comparison, compare
from domain.runs.results import Ending
from domain.runs.run import Run


@dataclass(frozen=True)
class CaseNotPassed:
    """A case that did not pass, and the first of its attempts that shows why."""

    case: Case
    verdict: Verdict
    passes: int
    attempt: Attempt | None
    grade: Grade | None
    """The case's grade, if it was the evaluation that it did not pass."""


@dataclass(frozen=True)
class WorsenedCase:
    """A case that the baseline does not forgive, though it failed there too."""

    change: CaseChange
    since: Run

    @property
    def is_certain(self) -> bool:
        """Otherwise too little is on record to compare the two failures."""
        return bool(self.change.worsening) or self.change.change is not Change.STILL_FAILING


@dataclass(frozen=True)
class GatedRun:
    run: RunTotals
    gate: Gate
    comparison: Comparison | None
    worse: Mapping[str, WorsenedCase]
    setbacks: list[CaseNotPassed]
    results: RunOutcomes
    gaps: Mapping[Gap, int]
    checkpoint: str


def gate_run(
    services: Services, caller: Caller, id: str, baseline: str | None = None, min_pass_rate: Decimal | None = None
) -> GatedRun:
    """`baseline` is a run's id or number, or `last`: the file's last whole run that passed its gate, if any has."""
    with reading(services, caller, Permission.WRITE) as log:
        run = caller.load(log, Run, id)
        run.require_ended()
        base = find_baseline(log, caller, run, baseline) if baseline else None
        outcomes = _settled(log, run)
        before = _settled(log, base.run).verdicts if base else {} if baseline else None
        comparison = compare(side_in(log, base.run), side_in(log, run)) if base else None
        worse = _worse(log, comparison, base.named) if base and comparison else {}
        partly_judged = {each.case.id for each in outcomes.outcomes if Verdict.INCONCLUSIVE in each.verdicts}
        partly_judged |= {id for id, each in comparison.head.cases.items() if each.undecided} if comparison else set()
        whole = run.ending is Ending.COMPLETED
        certain = {id for id, each in worse.items() if each.is_certain}
        gate = decide(outcomes.verdicts, before, min_pass_rate, whole, certain, partly_judged, worse.keys() - certain)
        if outcomes.evaluation:
            gate = with_evaluation(gate, outcomes.evaluation, outcomes.grades.values())
        setbacks, gaps = _setbacks(log, outcomes), gaps_of(log, run)
    with editing(services, caller, Run, id) as run:
        named_id = base.named.id if base and base.named else None
        run.record_gate(gate.verdict, base.run.id if base else None, named_id, min_pass_rate)
    with reading(services, caller) as log:
        return GatedRun(summary_of(log, run), gate, comparison, worse, setbacks, outcomes, gaps, log.checkpoint())


def _settled(log: Reader, run: Run) -> RunOutcomes:
    outcomes = outcomes_of(log, run)
    if outcomes.evaluation and not outcomes.evaluation.finished_at:
        raise Conflict(f"Run {run.number} is still being evaluated.", code="evaluation_in_progress")
    return outcomes


def _worse(log: Reader, comparison: Comparison, named: Run | None) -> dict[str, WorsenedCase]:
    """A case is held to the run that was named as well as to the last, or it could get worse by small steps."""
    failing = {each.case_id for each in comparison.cases if each.change is Change.STILL_FAILING}
    comparisons = [comparison]
    if failing and named and named.id != comparison.base.run.id:
        comparisons.insert(0, compare(side_in(log, named), comparison.head))
    return {
        each.case_id: WorsenedCase(each, against.base.run)
        for against in comparisons
        for each in against.cases
        if each.case_id in failing and not each.forgivable
    }


def _setbacks(log: Reader, outcomes: RunOutcomes) -> list[CaseNotPassed]:
    cases = [each for each in outcomes.outcomes if each.verdict is not Verdict.PASS]
    telling = [each.attempts[each.verdicts.index(each.verdict)] for each in cases]
    attempts = {each.case.id: each for each in log.load_all(Attempt, [Ref(row.id, LATEST) for row in telling if row])}
    refs = [each.case for each in cases]
    return [
        CaseNotPassed(
            case,
            outcomes.verdicts[case.id],
            each.passes,
            attempts.get(case.id),
            outcomes.grades.get(case.id) if each.succeeded else None,
        )
        for each, case in zip(cases, log.load_all(Case, refs), strict=True)
    ]
