"""Sentences about evaluations, evaluators and the AI provider."""

from domain.audit.sentences.registry import Cast, quoted, tell, tell_plainly
from domain.audit.sentences.runs import attempt_name
from domain.common.model_calls import ModelAsked
from domain.common.wording import counted
from domain.evaluations.evaluation import (
    Evaluation,
    EvaluationCompleted,
    EvaluationFailed,
    EvaluationQueued,
    EvaluationStarted,
    ScoreGiven,
)
from domain.evaluations.evaluators import BUILT_IN
from domain.evaluations.rubrics import Rubric, RubricCreated, RubricDeleted, RubricUpdated
from domain.identity.organizations import AiProviderChanged
from domain.runs.attempt import AttemptAnnotated
from domain.runs.run import Run


def evaluation_name(id: str, cast: Cast) -> str:
    evaluation = cast(Evaluation, id)
    return f"evaluation {evaluation.number} of run {cast(Run, evaluation.run_id).number}"


def evaluator_name(id: str, cast: Cast) -> str:
    return f"the evaluator {quoted((BUILT_IN.get(id) or cast(Rubric, id)).name)}"


def _completed(event: EvaluationCompleted, cast: Cast) -> str:
    outcome = event.outcome
    cases = f"{outcome.passed_cases:,} of {counted(outcome.total, 'case')} passed"
    if outcome.unscored_cases:
        cases = f"{outcome.unscored_cases:,} could not be scored and {cases}"
    return f"completed {evaluation_name(event.originator_id, cast)}, in which {cases}"


def _scored(event: ScoreGiven, cast: Cast) -> str:
    what = "no score" if event.score is None else f"a score of {event.score:.2f}"
    return f"got {what} for {attempt_name(event.attempt_id, cast)} from {evaluator_name(event.evaluator_id, cast)}"


def _provider(event: AiProviderChanged, cast: Cast) -> str:
    own = event.ai_provider
    return f"chose the AI model {quoted(own.model)} at {quoted(own.base_url)}" if own else "removed the AI provider"


tell_plainly(EvaluationQueued, "asked for", evaluation_name)
tell_plainly(EvaluationStarted, "began work on", evaluation_name)
tell_plainly(EvaluationFailed, "could not finish", evaluation_name)
tell(EvaluationCompleted, _completed)
tell(ScoreGiven, _scored)
tell_plainly(RubricCreated, "created", evaluator_name)
tell_plainly(RubricUpdated, "edited", evaluator_name)
tell_plainly(RubricDeleted, "deleted", evaluator_name)
tell_plainly(AttemptAnnotated, "added an AI judge's advisory note to", attempt_name)
tell(AiProviderChanged, _provider)
tell(ModelAsked, lambda e, cast: f"asked the AI model for {e.purpose} text, which took {counted(e.tokens, 'token')}")
