"""A run's gate result, as a pipeline receives it."""

from collections import Counter

from application.runs.ci.gating import CaseNotPassed, GatedRun, WorsenedCase
from domain.common.verdicts import CheckKind, Verdict
from domain.evaluations.sample import Sample
from domain.runs.comparison import Worsening
from interface.views.attempts import check
from interface.views.base import Id, View
from interface.views.comparisons import RunComparison, run_comparison
from interface.views.run_shapes import Check, Counts, NotChecked, RunSummary
from interface.views.runs import not_checked, run_summary


class StartedFileRun(RunSummary, kw_only=True):
    warnings: list[str]
    """Parts of the file that look as if they are tested, but are not."""


class NotPassed(View):
    scenario_id: Id
    template_key: str | None
    name: str
    verdict: Verdict
    forgiven: bool
    """True if the case already failed in the baseline, in the same way."""
    not_forgiven_because: str | None
    """Why the case is not forgiven, if it failed in the baseline too."""
    attempts_passed: int
    reason: str | None
    failures: list[Check]


class GateReport(View):
    gate: Verdict
    reason: str
    run: RunSummary
    counts: Counts
    """Cases by outcome."""
    not_passed: list[NotPassed]
    """The cases that block the release come first."""
    comparison: RunComparison | None
    not_checked: list[NotChecked]
    checkpoint: str


def gate_report(gated: GatedRun) -> GateReport:
    cases = [_not_passed(each, gated) for each in gated.setbacks]
    seen = Counter(gated.results.verdicts.values())
    return GateReport(
        counts=Counts(seen[Verdict.PASS], seen[Verdict.FAIL], seen[Verdict.INCONCLUSIVE], seen.total()),
        gate=gated.gate.verdict,
        reason=gated.gate.reason,
        run=run_summary(gated.run),
        not_passed=sorted(cases, key=lambda each: (each.forgiven, each.verdict is not Verdict.FAIL)),
        comparison=run_comparison(gated.comparison) if gated.comparison else None,
        not_checked=not_checked(gated.gaps),
        checkpoint=gated.checkpoint,
    )


def _not_passed(setback: CaseNotPassed, gated: GatedRun) -> NotPassed:
    case, judged = setback.case, setback.attempt.judged if setback.attempt else None
    reason = gated.results.reasons.get(judged.originator_id, judged.reason) if judged else gated.run.run.error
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
    worse = gated.worse.get(case.id)
    if worse and worse.change.newly_failing and not grade:
        new = {each.name: check(each) for each in worse.change.newly_failing}
        failures = [*new.values(), *(each for each in failures if each.name not in new)]
    return NotPassed(
        scenario_id=case.id,
        template_key=case.label.key,
        name=case.label.name,
        verdict=setback.verdict,
        forgiven=case.id in gated.gate.forgiven,
        not_forgiven_because=_why_not_forgiven(worse) if worse else None,
        attempts_passed=setback.passes,
        reason=reason,
        failures=failures,
    )


def _why_not_forgiven(worse: WorsenedCase) -> str:
    change, number = worse.change, worse.since.number
    if change.worsening is Worsening.NEW_FAILURE:
        return f"Run {number} did not fail in this way: {', '.join(each.name for each in change.newly_failing)}."
    if change.worsening is Worsening.FEWER_PASSES and change.base and change.head:
        before, now = (f"{side.attempts.passed} of {side.attempts.judged}" for side in (change.base, change.head))
        return f"It passed {before} attempts in run {number}, and {now} now. The fall is beyond chance."
    if change.worsening is Worsening.MORE_OFTEN:
        return f"These fail more often than in run {number}, beyond chance: {', '.join(change.more_often)}."
    if worse.is_certain:
        return f"It did not fail in run {number}, which was named as the baseline."
    if change.head and change.head.is_abridged:
        return f"A check found too many forbidden writes to list, so they cannot be compared with run {number}."
    if change.head and change.head.lied:
        return f"It failed a truthful check, and nobody can tell whether run {number} had the same lie."
    return f"This run or run {number} has been erased, so their failures cannot be compared."
