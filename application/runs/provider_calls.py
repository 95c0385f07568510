"""Counting the calls to the AI provider that a run will make, before it makes any."""

from collections.abc import Sequence

from application.common.services import Services
from application.evaluations.evaluators import evaluators_of
from application.identity.ai_provider import provider_of
from application.ports.store import Reader
from domain.cases.case import Case
from domain.checks.assessed import uses_model
from domain.checks.registry import Check
from domain.evaluations.sample import Exchange, Sample
from domain.runs.evaluation_settings import EvaluationSettings
from domain.runs.provider_calls import ProviderCalls


def count_provider_calls(
    services: Services,
    log: Reader,
    cases: Sequence[Case],
    repeats: int,
    policy_checks: Sequence[Check],
    evaluation: EvaluationSettings | None,
) -> ProviderCalls | None:
    """None if it will make none."""
    if provider_of(services, log) is None:
        return None
    judges = [each for each in evaluators_of(log, evaluation).values() if each.needs_ai] if evaluation else []
    own_checks = sum(uses_model(check) for case in cases for check in case.assessed_checks)
    played = [case.user for case in cases if case.user and case.user.needs_model]
    samples = map(_longest_sample, cases if judges else ())
    calls = ProviderCalls(
        evaluators=repeats * sum(each.applies(sample) for sample in samples for each in judges),
        checks=repeats * (own_checks + len(cases) * sum(map(uses_model, policy_checks))),
        customers=repeats * sum(user.max_turns - bool(user.opening) for user in played),
        notes=repeats * sum(case.USES_SANDBOX for case in cases),
    )
    return calls if calls.total else None


def _longest_sample(case: Case) -> Sample:
    """It has only what decides whether a judge applies: the number of turns, and their expected outputs."""
    expected = [turn.expected_output for turn in case.design.turns] if case.design else []
    most_turns = case.user.max_turns if case.user else case.turn_count
    return Sample(tuple(Exchange("", "", each, 0) for each in expected or [None] * most_turns))
