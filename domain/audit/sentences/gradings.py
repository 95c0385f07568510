"""Sentences about gradings."""

from domain.audit.sentences.registry import Lookup, describe, describe_with_verb, quoted
from domain.audit.sentences.runs import attempt_name
from domain.cases.policy import Policy
from domain.common.wording import counted
from domain.gradings.grade import GradeGiven
from domain.gradings.grading import (
    Grading,
    GradingCanceled,
    GradingExported,
    GradingFailed,
    GradingFinished,
    GradingQueued,
    GradingStarted,
)


def _grading(id: str, lookup: Lookup) -> str:
    return f"grading {lookup(Grading, id).number}"


def _queued(event: GradingQueued, lookup: Lookup) -> str:
    policy = f"version {event.policy.version} of the policy {quoted(lookup(Policy, event.policy.id).name)}"
    return f"asked for grading {event.number}, of {counted(event.planned, 'conversation')} by {policy}"


def _finished(event: GradingFinished, lookup: Lookup) -> str:
    passed = f"{event.counts.passed:,} of {counted(event.counts.total, 'conversation')} passed"
    return f"finished {_grading(event.originator_id, lookup)} as {event.verdict}: {passed}"


def _given(event: GradeGiven, lookup: Lookup) -> str:
    what = attempt_name(event.attempt_id, lookup) if event.attempt_id else "an imported conversation"
    basis = ", on a model's judgement" if event.model_judged else ""
    return f"graded {what} as {event.verdict} in {_grading(event.grading_id, lookup)}{basis}"


describe(GradingQueued, _queued)
describe_with_verb(GradingStarted, "began work on", _grading)
describe(GradingFinished, _finished)
describe_with_verb(GradingCanceled, "canceled", _grading)
describe_with_verb(GradingFailed, "could not finish", _grading)
describe(GradingExported, lambda e, lookup: f"exported the report of {_grading(e.originator_id, lookup)} as {e.format}")
describe(GradeGiven, _given)
