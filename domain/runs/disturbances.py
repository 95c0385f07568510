"""Finding the tries that a failure of Testigo disturbed, and the calls that it may have made a correct agent send."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from domain.runs.attempt import Interruption, Try
from domain.sandboxes.calls import Call, CallOutcome
from domain.sandboxes.sandbox import Sandbox


def interruption_of(one: Try, sandboxes: Mapping[str, Sandbox]) -> Interruption | None:
    """Why this try does not count, if it does not."""
    missed = one.sandbox_id is not None and sandboxes[one.sandbox_id].misses
    return one.interruption or (Interruption.CALL_MISSED if missed else None)


def was_disturbed(one: Try, sandbox: Sandbox) -> bool:
    unanswered = CallOutcome.ERROR, CallOutcome.FORWARDED
    return bool(one.interruption or sandbox.misses) or any(call.outcome in unanswered for call in sandbox.calls)


def without_hand_overs(sandbox: Sandbox) -> list[Call]:
    return [call for call in sandbox.calls if not sandbox.world.is_hand_over(call)]


def without_repeats(sandbox: Sandbox, calls: Sequence[Call]) -> list[Call]:
    """Keeps only the first of the writes that differ in nothing but their idempotency key."""
    kept: list[Call] = []
    for call in calls:
        if not (sandbox.world.is_write(call.request) and any(_same_request(call, earlier) for earlier in kept)):
            kept.append(call)
    return kept


def _same_request(one: Call, other: Call) -> bool:
    return replace(one.request, idempotency_key=None) == replace(other.request, idempotency_key=None)
