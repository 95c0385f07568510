"""A run, as `/v1` shows it."""

from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from application.runs.reading import RunState, RunTotals
from domain.aggregates import Ref
from domain.cases.case import Label
from domain.clock import iso, iso_or_none
from domain.evaluations.evaluation import Evaluation
from domain.runs.attempt import attempt_id
from domain.runs.comparison import Change
from domain.runs.results import Result
from domain.runs.run import Run
from domain.runs.statistics import pass_k, wilson
from domain.runs.tally import CaseTally, Totals
from domain.verdicts import Verdict
from interface.views.base import fields_of
from interface.views.evaluations import evaluation_summary
from interface.views.run_shapes import (
    AttemptSummary,
    ChangeCounts,
    Cost,
    Counts,
    Interval,
    Progress,
    RunEvaluation,
    RunSummary,
    ScenarioResult,
    Status,
    TestRun,
)


def run_summary(found: RunTotals) -> RunSummary:
    run, totals = found.run, found.totals
    low, high = wilson(totals.passed, totals.total)
    return RunSummary(
        test_run_id=run.id,
        project_id=run.project_id,
        number=run.number,
        label=run.label,
        status=run.status.value,
        verdict=run.verdict,
        error=run.error,
        agent_connection_id=run.connection.id,
        agent_build_id=run.build_id,
        schedule_id=run.schedule_id,
        previous_run_id=run.previous_run_id,
        repeats=run.repeats,
        concurrency=run.concurrency,
        counts=counts(totals),
        progress=Progress(attempts_done=totals.attempts_done, attempts_total=totals.total * run.repeats),
        pass_rate=totals.pass_rate,
        pass_rate_interval=Interval(low=round(low, 4), high=round(high, 4)),
        cost=_cost(totals),
        evaluation=_evaluation(found.evaluation) if found.evaluation else None,
        created_at=iso(run.created_on),
        started_at=iso_or_none(run.started_at),
        finished_at=iso_or_none(run.finished_at),
    )


def test_run(state: RunState) -> TestRun:
    run = state.run
    passes = [case.passes for case in state.cases]
    return TestRun(
        **fields_of(run_summary(state)),
        changes=None if state.changes is None else change_counts(state.changes),
        pass_k={str(k): pass_k(passes, run.repeats, k) for k in range(1, run.repeats + 1)},
        flaky_scenarios=[case.case.id for case in state.cases if case.flaky],
        scenarios=[_scenario(run, case, label) for case, label in zip(state.cases, state.labels, strict=True)],
    )


def counts(totals: Totals) -> Counts:
    return Counts(passed=totals.passed, failed=totals.failed, inconclusive=totals.inconclusive, total=totals.total)


def change_counts(seen: Counter[Change]) -> ChangeCounts:
    return ChangeCounts(**{change.value: seen[change] for change in Change})


def attempt_summary(run: Run, case: Ref, attempt_no: int, id: str | None, result: Result | None) -> AttemptSummary:
    """`id` is None for an attempt that has not started."""
    status: Status
    if result and result.delivery:
        status = "DONE"
    elif run.ending:
        status = run.status.value
    else:
        status = "RUNNING" if id else "QUEUED"
    return AttemptSummary(
        attempt_id=id or attempt_id(run.id, case.id, attempt_no),
        attempt_no=attempt_no,
        status=status,
        verdict=result.verdict if result else Verdict.INCONCLUSIVE if run.ending else None,
        duration_ms=result.duration_ms if result else None,
    )


def _scenario(run: Run, case: CaseTally, label: Label) -> ScenarioResult:
    return ScenarioResult(
        scenario_id=case.case.id,
        scenario_version=case.case.version,
        template_key=label.key,
        name=label.name,
        family=label.family,
        verdict=case.verdict,
        flaky=case.flaky,
        attempts=[
            attempt_summary(run, case.case, attempt_no, row.id if row else None, row.result if row else None)
            for attempt_no, row in enumerate(case.attempts, 1)
        ],
    )


def _evaluation(evaluation: Evaluation) -> RunEvaluation:
    shown = evaluation_summary(evaluation)
    return RunEvaluation(shown.id, evaluation.status.value, shown.pass_rate, shown.overall_score)


def _cost(totals: Totals) -> Cost:
    known, estimated = _euros(totals.known_eur), _euros(totals.estimated_eur)
    basis: Literal["known", "estimated", "mixed"] | None = "known" if known else None
    if estimated:
        basis = "mixed" if known else "estimated"
    return Cost(known_eur=known, estimated_eur=estimated, basis=basis)


def _euros(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount.quantize(Decimal('0.0001'), ROUND_HALF_UP):f}"
