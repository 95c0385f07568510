"""Sentences about evaluations, evaluators and the AI provider."""

from domain.audit.sentences.registry import Lookup, describe, describe_with_verb, quoted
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


def evaluation_name(id: str, lookup: Lookup) -> str:
    evaluation = lookup(Evaluation, id)
    return f"evaluation {evaluation.number} of run {lookup(Run, evaluation.run_id).number}"


def evaluator_name(id: str, lookup: Lookup) -> str:
    return f"the evaluator {quoted((BUILT_IN.get(id) or lookup(Rubric, id)).name)}"


def _completed(event: EvaluationCompleted, lookup: Lookup) -> str:
    outcome = event.outcome
    cases = f"{outcome.passed_cases:,} of {counted(outcome.total, 'case')} passed"
    if outcome.unscored_cases:
        cases = f"{outcome.unscored_cases:,} could not be scored and {cases}"
    return f"completed {evaluation_name(event.originator_id, lookup)}, in which {cases}"


def _scored(event: ScoreGiven, lookup: Lookup) -> str:
    what = "no score" if event.score is None else f"a score of {event.score:.2f}"
    return f"got {what} for {attempt_name(event.attempt_id, lookup)} from {evaluator_name(event.evaluator_id, lookup)}"


def _provider(event: AiProviderChanged, lookup: Lookup) -> str:
    own = event.ai_provider
    return f"chose the AI model {quoted(own.model)} at {quoted(own.base_url)}" if own else "removed the AI provider"


describe_with_verb(EvaluationQueued, "asked for", evaluation_name)
describe_with_verb(EvaluationStarted, "began work on", evaluation_name)
describe_with_verb(EvaluationFailed, "could not finish", evaluation_name)
describe(EvaluationCompleted, _completed)
describe(ScoreGiven, _scored)
describe_with_verb(RubricCreated, "created", evaluator_name)
describe_with_verb(RubricUpdated, "edited", evaluator_name)
describe_with_verb(RubricDeleted, "deleted", evaluator_name)
describe_with_verb(AttemptAnnotated, "added an AI judge's advisory note to", attempt_name)
describe(AiProviderChanged, _provider)
describe(
    ModelAsked, lambda e, lookup: f"asked the AI model for {e.purpose} text, which took {counted(e.tokens, 'token')}"
)
