"""What a pipeline is told of a run."""

from application.ci.gating import GatedRun, Setback
from domain.verdicts import Verdict
from interface.views.attempts import check
from interface.views.base import Id, View
from interface.views.comparisons import RunComparison, run_comparison
from interface.views.run_shapes import Check, RunSummary
from interface.views.runs import run_summary


class NotPassed(View):
    scenario_id: Id
    template_key: str | None
    name: str
    verdict: Verdict
    forgiven: bool
    """It already failed in the baseline."""
    attempts_passed: int
    reason: str | None
    failures: list[Check]


class GateReport(View):
    gate: Verdict
    reason: str
    run: RunSummary
    not_passed: list[NotPassed]
    """What stops the release comes first."""
    comparison: RunComparison | None
    checkpoint: str


def gate_report(gated: GatedRun) -> GateReport:
    cases = [_not_passed(each, gated) for each in gated.setbacks]
    return GateReport(
        gate=gated.gate.verdict,
        reason=gated.gate.reason,
        run=run_summary(gated.run),
        not_passed=sorted(cases, key=lambda each: (each.forgiven, each.verdict is not Verdict.FAIL)),
        comparison=run_comparison(gated.comparison) if gated.comparison else None,
        checkpoint=gated.checkpoint,
    )


def _not_passed(setback: Setback, gated: GatedRun) -> NotPassed:
    judged = setback.judged
    failed = [each for each in judged.checks if not each.passed] if judged and setback.verdict is Verdict.FAIL else []
    return NotPassed(
        scenario_id=setback.case_id,
        template_key=setback.label.key,
        name=setback.label.name,
        verdict=setback.verdict,
        forgiven=setback.case_id in gated.gate.forgiven,
        attempts_passed=setback.passes,
        reason=judged.reason if judged else gated.run.run.error,
        failures=[check(each) for each in failed],
    )
