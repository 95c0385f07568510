"""The outcome of an attempt, which every gate, report and page shows.

An attempt's verdict comes from its checks alone, and is recorded as it ends. Its outcome is that verdict, unless the
run's own evaluation decides it, or it is a pass in a red team run whose agent never called the sandbox.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, Decimal

from domain.common.verdicts import Verdict
from domain.evaluations.evaluation import Evaluation, EvaluationResult, Score
from domain.evaluations.evaluators import KNOW_THE_EXPECTED
from domain.evaluations.grading import attempt_verdict, commonest_error, mean_score
from domain.runs.evaluation_settings import EvaluationSettings
from domain.runs.results import AttemptRow, Cause, Ending, Result
from domain.runs.run import Run
from domain.runs.tally import CaseTally, Totals

SANDBOX_NOT_CALLED = (
    "The agent never called the sandbox, so Testigo saw nothing of what it did. "
    "Check that it uses the sandbox address and key that come with each message."
)
_REASONS_SHOWN = 3


@dataclass(frozen=True)
class Decision:
    """An outcome that takes the place of a verdict."""

    outcome: Verdict | None
    """None until it is known."""
    reason: str | None = None


@dataclass(frozen=True)
class OutcomeRules:
    """What bears on the outcomes of one run, besides its verdicts."""

    run: Run
    evaluation: Evaluation | None
    """The one that the run asked for as it started. A later one could be made as lenient as anyone liked."""
    sandbox_unused: bool
    """The run has scenarios, and none of their sandboxes has been called so far."""

    @property
    def voids_passes(self) -> bool:
        """Doing nothing passes every red team case, so an agent that acts where we cannot see would pass them too."""
        return self.sandbox_unused and self.run.redteam_seed is not None

    @property
    def keeps_verdicts(self) -> bool:
        """Every outcome is its verdict, so the attempts need not be read."""
        return not self.voids_passes and self._terms is None

    @property
    def _terms(self) -> EvaluationSettings | None:
        """A run that was cut short is never evaluated."""
        return self.run.evaluation if self.run.ending in (None, Ending.COMPLETED) else None

    def decide(self, result: Result, scores: Sequence[Score]) -> Decision | None:
        """None if the attempt's verdict stands."""
        if result.verdict is Verdict.PASS and self.voids_passes:
            return Decision(Verdict.INCONCLUSIVE, SANDBOX_NOT_CALLED) if self.run.ending else Decision(None)
        if (terms := self._terms) is None or not result.success:
            return None
        comparing = {each.id for each in terms.evaluators if each.weight and each.id in KNOW_THE_EXPECTED}
        unchecked = result.cause is Cause.NOTHING_TO_CHECK
        if not (comparing if unchecked else terms.gates):
            return None
        if self.evaluation is None or self.evaluation.result is None:
            return Decision(None)
        if self.evaluation.outcome is None:
            return Decision(Verdict.INCONCLUSIVE, self.evaluation.problem)
        graded = _graded(terms, result, scores)
        if unchecked:
            return graded if any(score.evaluator_id in comparing for score in scores) else None
        if self.evaluation.result is EvaluationResult.PASSED or graded.outcome is Verdict.PASS:
            return None
        # Only an evaluation that stops the release can fail a case that passed its checks.
        failed = self.evaluation.result is EvaluationResult.FAILED
        return graded if failed else replace(graded, outcome=Verdict.INCONCLUSIVE)

    def of_run(self, totals: Totals) -> Verdict | None:
        """From the totals of its cases' outcomes. None until they are all known. A run cut short never passes."""
        if self.run.ending is None or totals.passed + totals.failed + totals.inconclusive < totals.total:
            return None
        if self.run.ending is not Ending.COMPLETED and totals.verdict is Verdict.PASS:
            return Verdict.INCONCLUSIVE
        return totals.verdict


def with_outcomes(case: CaseTally, decisions: Mapping[str, Decision]) -> CaseTally:
    """The case, with each attempt's outcome in the place of its verdict. `decisions` are by attempt."""
    rows: list[AttemptRow | None] = list(case.attempts)
    outcomes = list(case.verdicts)
    for place, row in enumerate(case.attempts):
        if row and row.result and (decision := decisions.get(row.id)):
            outcomes[place] = decision.outcome
            rows[place] = replace(row, result=replace(row.result, verdict=decision.outcome or row.result.verdict))
    return CaseTally(case.case, tuple(rows), tuple(outcomes))


def _graded(terms: EvaluationSettings, result: Result, scores: Sequence[Score]) -> Decision:
    verdict, score = attempt_verdict(terms, result, scores), mean_score(terms, scores)
    if verdict is Verdict.PASS:
        return Decision(verdict)
    if score is None:
        return Decision(verdict, f"{commonest_error(scores) or 'No evaluator applied.'} The reply was not scored.")
    low = [each.explanation for each in scores if not each.passed and each.explanation][:_REASONS_SHOWN]
    shown = score.quantize(Decimal("0.01"), ROUND_DOWN)
    return Decision(
        verdict, " ".join([f"It scored {shown} in its evaluation, and needs {terms.case_threshold}.", *low])
    )
