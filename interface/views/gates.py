"""What a pipeline is told of a run."""

from collections import Counter

from application.ci.gating import GatedRun, Setback
from domain.evaluations.sample import Sample
from domain.verdicts import CheckKind, Verdict
from interface.views.attempts import check
from interface.views.base import Id, View
from interface.views.comparisons import RunComparison, run_comparison
from interface.views.run_shapes import Check, Counts, RunSummary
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
    counts: Counts
    """As the run's, but a case with only an expected output is counted by its evaluation."""
    not_passed: list[NotPassed]
    """What stops the release comes first."""
    comparison: RunComparison | None
    checkpoint: str


def gate_report(gated: GatedRun) -> GateReport:
    cases = [_not_passed(each, gated) for each in gated.setbacks]
    seen = Counter(gated.standing.verdicts.values())
    return GateReport(
        counts=Counts(seen[Verdict.PASS], seen[Verdict.FAIL], seen[Verdict.INCONCLUSIVE], seen.total()),
        gate=gated.gate.verdict,
        reason=gated.gate.reason,
        run=run_summary(gated.run),
        not_passed=sorted(cases, key=lambda each: (each.forgiven, each.verdict is not Verdict.FAIL)),
        comparison=run_comparison(gated.comparison) if gated.comparison else None,
        checkpoint=gated.checkpoint,
    )


def _not_passed(setback: Setback, gated: GatedRun) -> NotPassed:
    case, judged = setback.case, setback.attempt.judged if setback.attempt else None
    reason = judged.reason if judged else gated.run.run.error
    failed = [each for each in judged.checks if not each.passed] if judged and setback.verdict is Verdict.FAIL else []
    failures = [check(each) for each in failed]
    if (grade := setback.grade) and setback.attempt and (low := [each for each in grade.scores if not each.passed]):
        reason = " ".join(filter(None, (each.explanation for each in low[:3])))
        if setback.verdict is Verdict.FAIL:
            turns = Sample.of(case, setback.attempt).turns
            turn = next((each for each in turns if each.expected_output), turns[-1])
            expected = (turn.expected_output or "a better score")[:200]
            name = f"evaluation, score {grade.score:.2f}: {reason}"
            failures = [Check(name, CheckKind.REQUIRED, False, expected, turn.reply[:200])]
    return NotPassed(
        scenario_id=case.id,
        template_key=case.label.key,
        name=case.label.name,
        verdict=setback.verdict,
        forgiven=case.id in gated.gate.forgiven,
        attempts_passed=0 if grade else setback.passes,
        reason=reason,
        failures=failures,
    )
