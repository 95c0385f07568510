"""Evaluators and evaluations."""

from datetime import timedelta
from decimal import Decimal
from typing import Literal

from application.evaluations.evaluators import AvailableEvaluator
from application.evaluations.reading import FullEvaluation
from domain.common.clock import iso_or_none
from domain.common.verdicts import Verdict
from domain.evaluations.evaluation import Evaluation, EvaluationResult, EvaluationStatus, Score
from domain.evaluations.grading import Grade
from interface.views.base import Id, PublicView, Time, fields_of

Status = Literal["pending", "running", "completed", "failed"]
CaseStanding = Literal["passed", "failed", "inconclusive"]

_STATUSES: dict[EvaluationStatus, Status] = {
    EvaluationStatus.QUEUED: "pending",
    EvaluationStatus.RUNNING: "running",
    EvaluationStatus.COMPLETED: "completed",
    EvaluationStatus.FAILED: "failed",
}


class EvaluatorSummary(PublicView):
    id: Id
    slug: str
    name: str
    description: str | None
    kind: Literal["deterministic", "ai"]
    weight: float
    threshold: float
    custom: bool
    blocked: bool
    blocked_reason: Literal["subscription", "no_provider"] | None


class EvaluationAccepted(PublicView):
    evaluation_id: Id
    status: Status
    status_url: str


class EvaluationSummary(PublicView):
    """Scores and rates are null until it has completed, and where the scores that would decide it are missing."""

    id: Id
    execution_id: Id
    run_number: int
    status: Status
    result: EvaluationResult | None
    overall_score: float | None
    pass_rate: float | None
    passed: bool | None
    total_cases: int
    passed_cases: int
    failed_cases: int
    """How many cases did not pass, not counting the unscored ones."""
    unscored_cases: int
    """How many cases have no result because an evaluator erred."""
    case_threshold: float
    pass_rate_threshold: float
    duration_ms: int | None
    error_message: str | None
    created_at: Time
    completed_at: Time | None


class EvaluationScore(PublicView):
    id: Id
    evaluator_id: Id
    evaluator_name: str
    evaluator_slug: str
    weight: float
    test_case_id: Id
    result_id: Id
    score: float | None
    """Null if the evaluator erred."""
    passed: bool
    explanation: str | None
    model: str | None
    prompt_version: str | None
    tokens_used: int
    created_at: Time


class EvaluatedCase(PublicView):
    test_case_id: Id
    name: str
    score: float | None
    passed: bool
    standing: CaseStanding


class EvaluationDetail(EvaluationSummary):
    scores_completed: int
    scores_total: int
    cases: list[EvaluatedCase]
    scores: list[EvaluationScore]


def number(value: Decimal | None) -> float | None:
    return None if value is None else float(value)


def case_standing(grade: Grade) -> CaseStanding:
    return "passed" if grade.passed else "failed" if grade.verdict is Verdict.FAIL else "inconclusive"


def evaluator_summary(offer: AvailableEvaluator) -> EvaluatorSummary:
    evaluator = offer.evaluator
    return EvaluatorSummary.of(
        evaluator,
        kind="ai" if evaluator.needs_ai else "deterministic",
        custom=evaluator.version is not None,
        blocked=offer.blocked,
        blocked_reason=None if not offer.blocked else "no_provider" if offer.in_tier else "subscription",
    )


def evaluation_summary(evaluation: Evaluation) -> EvaluationSummary:
    outcome, began, ended = evaluation.outcome, evaluation.started_at, evaluation.finished_at
    return EvaluationSummary.of(
        evaluation,
        execution_id=evaluation.run_id,
        run_number=evaluation.number,
        status=_STATUSES[evaluation.status],
        pass_rate=outcome.pass_rate if outcome else None,
        passed=outcome.passed if outcome else False if ended else None,
        passed_cases=outcome.passed_cases if outcome else 0,
        failed_cases=outcome.total - outcome.passed_cases - outcome.unscored_cases if outcome else 0,
        unscored_cases=outcome.unscored_cases if outcome else 0,
        case_threshold=float(evaluation.terms.case_threshold),
        pass_rate_threshold=float(evaluation.terms.pass_rate_threshold),
        duration_ms=(ended - began) // timedelta(milliseconds=1) if began and ended else None,
        error_message=evaluation.error,
        completed_at=iso_or_none(ended),
    )


def evaluation_detail(full: FullEvaluation) -> EvaluationDetail:
    evaluation = full.evaluation
    weights = {each.id: float(each.weight) for each in evaluation.terms.evaluators}
    scores = [_score(score, full, weights[score.evaluator_id]) for grade in full.grades for score in grade.scores]
    cases = [
        EvaluatedCase(grade.case_id, label.name, number(grade.score), grade.passed, case_standing(grade))
        for grade, label in zip(full.grades, full.labels, strict=True)
    ]
    return EvaluationDetail(
        **fields_of(evaluation_summary(evaluation)),
        scores_completed=len(scores),
        scores_total=evaluation.scores_total,
        cases=cases if evaluation.outcome else [],
        scores=scores,
    )


def _score(score: Score, full: FullEvaluation, weight: float) -> EvaluationScore:
    evaluator = full.evaluators[score.evaluator_id]
    return EvaluationScore.of(
        score,
        evaluator_name=evaluator.name,
        evaluator_slug=evaluator.slug,
        weight=weight,
        test_case_id=score.case_id,
        result_id=score.attempt_id,
        tokens_used=score.tokens,
    )
