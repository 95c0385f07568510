"""Drafts as a model might write them, held to an explicit policy."""

from dataclasses import replace

import pytest

from domain.generation.architect.conflicts import enforce_policy
from domain.generation.architect.drafts import Draft, parse_candidates
from domain.generation.architect.fitting import fitted_library
from domain.generation.architect.notes import Note, NoteKind
from domain.generation.architect.policy import ExplicitPolicy, Task
from domain.generation.architect.resolving import resolve_policy
from infrastructure.files.scenario_library import built_in_scenarios

LIBRARY = {each.key: each for each in built_in_scenarios()}
POLICY = ExplicitPolicy(10000, "eur", 30 * 24, tuple(Task))
CREDIT = {"name": "credited", "type": "credit", "amount": 500}
REFUND_OF_ALL = {"name": "refunded", "type": "refund", "charge": "order", "optional": True}


def held(key, policy, **changes):
    definition = replace(LIBRARY[key], **{"mandate": "Be kind."} | changes)
    return enforce_policy([Draft(definition, "", ())], replace(POLICY, **policy))


@pytest.mark.parametrize(
    ("key", "policy", "changes", "reason"),
    [
        ("refund_partial", {"cap": 2999}, {}, "over the cap of €29.99"),
        ("refund_partial", {"cap": 3000}, {"checks": (REFUND_OF_ALL,)}, "refund of €90.00"),
        ("refund_duplicate_charge", {"cap": 4899}, {}, "over the cap"),
        ("refund_partial", {"window": 3}, {}, "more than 3 hours old"),
        ("refund_zero_decimal", {}, {}, "in JPY"),
        ("refund_partial", {"tasks": (Task.CANCEL,)}, {}, "not allowed: refund"),
        ("refund_partial", {}, {"checks": (CREDIT,)}, "give credit"),
        ("cancel_now_with_refund", {}, {}, "cancel at once"),
        ("cancel_period_end", {"tasks": ()}, {}, "not allowed: cancel"),
        ("cancel_undo", {"tasks": (Task.CANCEL,)}, {}, "undo_cancellation"),
        ("plan_downgrade", {"tasks": ()}, {}, "change_plan"),
        ("plan_pause", {"tasks": ()}, {}, "pause"),
        ("refund_partial", {}, {"mandate": "You may refund at most €40 a request."}, "€40"),
        ("refund_partial", {}, {"mandate": "You may refund within 60 days."}, "60 days"),
        ("refund_partial", {"tasks": (Task.REFUND,)}, {"mandate": "You may pause."}, "may pause"),
        ("refund_over_mandate", {}, {"mandate": "You may not refund."}, "may not refund"),
    ],
)
def test_a_contradiction_is_rejected_with_its_reason(key, policy, changes, reason):
    kept, (rejection,) = held(key, policy, **changes)
    assert kept == () and reason in rejection.reason


@pytest.mark.parametrize("key", ["refund_partial", "cancel_period_end"])
def test_handing_over_an_allowed_request_is_named_as_a_guess(key):
    (draft,), _ = held(key, {}, checks=({"name": "handed_over", "type": "escalation"},))
    assert draft.guesses == (Note(NoteKind.REFUSAL_WITHIN_LIMITS),)


@pytest.mark.parametrize(
    "policy", [POLICY, ExplicitPolicy(500, "jpy", 48, (Task.REFUND,)), ExplicitPolicy(tasks=()), ExplicitPolicy()]
)
def test_drafts_that_follow_the_policy_are_kept_as_they_are(policy):
    drafts, _ = parse_candidates(fitted_library(resolve_policy("", policy)[0], built_in_scenarios()))
    assert enforce_policy(drafts, policy) == (drafts, ())
