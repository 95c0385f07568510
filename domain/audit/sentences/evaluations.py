"""Sentences about evaluations, their reports, evaluators and the AI provider."""

from domain.audit.sentences.registry import Lookup, describe, describe_edits, describe_with_verb, quoted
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
from domain.evaluations.reports import (
    LANGUAGE_NAMES,
    ReportDownloaded,
    ReportLinkIssued,
    Summary,
    SummaryRewritten,
    SummaryWritten,
)
from domain.evaluations.rubrics import Rubric
from domain.identity.organizations import AiProviderChanged
from domain.runs.attempt import AttemptAnnotated
from domain.runs.run import Run


def _evaluation(id: str, lookup: Lookup) -> str:
    evaluation = lookup(Evaluation, id)
    return f"evaluation {evaluation.number} of run {lookup(Run, evaluation.run_id).number}"


def _evaluator(id: str, lookup: Lookup) -> str:
    return f"the evaluator {quoted((BUILT_IN.get(id) or lookup(Rubric, id)).name)}"


def _completed(event: EvaluationCompleted, lookup: Lookup) -> str:
    outcome = event.outcome
    cases = f"{outcome.passed_cases:,} of {counted(outcome.total, 'case')} passed"
    if outcome.unscored_cases:
        cases = f"{outcome.unscored_cases:,} could not be scored and {cases}"
    return f"completed {_evaluation(event.originator_id, lookup)}, in which {cases}"


def _scored(event: ScoreGiven, lookup: Lookup) -> str:
    what = "no score" if event.score is None else f"a score of {event.score:.2f}"
    return f"got {what} for {attempt_name(event.attempt_id, lookup)} from {_evaluator(event.evaluator_id, lookup)}"


def _provider(event: AiProviderChanged, lookup: Lookup) -> str:
    own = event.ai_provider
    return f"chose the AI model {quoted(own.model)} at {quoted(own.base_url)}" if own else "removed the AI provider"


def _summary(event: SummaryWritten | SummaryRewritten, lookup: Lookup) -> str:
    summary = lookup(Summary, event.originator_id)
    part = f"{_evaluator(summary.evaluator_id, lookup)} in " if summary.evaluator_id else ""
    return f"summary of {part}{_evaluation(summary.evaluation_id, lookup)}, in {LANGUAGE_NAMES[event.lang]}"


def _report(event: ReportLinkIssued | ReportDownloaded, lookup: Lookup) -> str:
    return f"the {LANGUAGE_NAMES[event.lang]} report of {_evaluation(event.evaluation_id, lookup)}"


describe_with_verb(EvaluationQueued, "asked for", _evaluation)
describe_with_verb(EvaluationStarted, "began work on", _evaluation)
describe_with_verb(EvaluationFailed, "could not finish", _evaluation)
describe(EvaluationCompleted, _completed)
describe(ScoreGiven, _scored)
describe_edits(Rubric, _evaluator)
describe_with_verb(AttemptAnnotated, "added an AI judge's advisory note to", attempt_name)
describe(AiProviderChanged, _provider)
describe(
    ModelAsked, lambda e, lookup: f"asked the AI model for {e.purpose} text, which took {counted(e.tokens, 'token')}"
)
describe(SummaryWritten, lambda e, lookup: f"got a {_summary(e, lookup)}")
describe(SummaryRewritten, lambda e, lookup: f"replaced the {_summary(e, lookup)}")
describe(ReportLinkIssued, lambda e, lookup: f"made a one-hour link to {_report(e, lookup)}")
describe(
    ReportDownloaded,
    lambda e, lookup: f"{'gave the holder of a link' if e.link_id else 'downloaded'} {_report(e, lookup)}",
)
