"""An attempt as a transcript."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from domain.agents.conversation import Delivery
from domain.cases.transcript import CallOrigin, Transcript, TranscriptTurn
from domain.runs.attempt import Attempt, CustomerStop, Interruption, Try, TurnRecorded
from domain.runs.customers import lapse_in
from domain.runs.disturbances import was_disturbed, without_hand_overs, without_repeats
from domain.runs.reported_calls import reported_history
from domain.runs.results import Ending
from domain.sandboxes.call_history import CallHistory
from domain.sandboxes.calls import CallOutcome
from domain.sandboxes.sandbox import Sandbox

_OUR_FAILURE = "a failure of Testigo's disturbed it"


def transcript_of(attempt: Attempt, sandboxes: Mapping[str, Sandbox]) -> Transcript:
    """A sandbox of a team's world must have been handed its world."""
    judged = attempt.judged
    gap = gap_of_ending(judged.ending) if judged else "the attempt has not ended"
    return transcript_of_tries(attempt.tries, sandboxes, gap)


def gap_of_ending(ending: Ending) -> str | None:
    return None if ending is Ending.COMPLETED else "the run ended before it did"


def transcript_of_tries(tries: Sequence[Try], sandboxes: Mapping[str, Sandbox], gap: str | None = None) -> Transcript:
    """`gap` is why the last try is not whole, if the caller knows of a reason that its record does not show."""
    last = _of_try(tries[-1], sandboxes, gap)
    earlier = [_of_try(one, sandboxes, "it was interrupted") for one in tries[:-1]]
    return replace(last, interrupted=earlier) if earlier else last


def _of_try(one: Try, sandboxes: Mapping[str, Sandbox], gap: str | None) -> Transcript:
    origin = CallOrigin.SANDBOX if one.sandbox_id else CallOrigin.REPORT
    sandbox = sandboxes.get(one.sandbox_id or "")
    if any(turn.erased for turn in one.turns) or (one.sandbox_id and not (sandbox and sandbox.stage)):
        return Transcript.missing(origin)
    turns = [_turn(turn) for turn in one.turns]
    cut_short = _cut_short(one)
    gap = gap or next(_gaps(one, sandbox), None)
    if not (sandbox and sandbox.stage):
        return Transcript(turns, reported_history(one.turns, len(turns)), origin, gap, hindrance=cut_short)
    if sandbox.stage.problem:
        return Transcript.missing(origin, "its scenario could not be set up")
    world, stage, calls = sandbox.world, sandbox.stage, sandbox.calls
    is_disturbed = was_disturbed(one, sandbox)
    conduct = world.conduct(stage, without_repeats(sandbox, without_hand_overs(sandbox)) if is_disturbed else calls)
    placed = [
        replace(use.placed, result=world.result_of(use.call) if served else use.call.response)
        for use in conduct.uses
        for served in [use.call.outcome is CallOutcome.SERVED]
    ]
    unsupported = [call for call in calls if call.outcome is CallOutcome.UNSUPPORTED]
    was_felt = one.interruption not in (None, Interruption.WORKER_STOPPED)
    was_felt |= was_disturbed(replace(one, interruption=None), sandbox)
    lacked_an_answer = bool(sandbox.world_ref) and any(call.operation for call in unsupported)
    return Transcript(
        turns,
        CallHistory(conduct.history.messages, placed),
        origin,
        gap,
        read_state=lambda: (world.conduct(stage, calls) if is_disturbed else conduct).end,
        tools=[name.replace(".", "_") for name in world.operations] if not sandbox.world_ref else world.operations,
        hindrance="the sandbox did not serve every call" if unsupported or is_disturbed else cut_short,
        disturbed=was_felt or lacked_an_answer,
        instructions=stage.mandate,
    )


def _cut_short(one: Try) -> str | None:
    if one.customer_stop is CustomerStop.OUT_OF_TURNS:
        return "max_turns ended the conversation"
    return f"the simulated customer {lapse}" if (lapse := lapse_in(one)) else None


def _turn(turn: TurnRecorded) -> TranscriptTurn:
    context = turn.report.context if turn.report else ()
    if turn.delivery is not Delivery.ANSWERED:
        return TranscriptTurn(turn.message, None, None, context)
    return TranscriptTurn(turn.message, turn.reply, turn.latency_ms, context, turn.scrubbed)


def _gaps(one: Try, sandbox: Sandbox | None) -> Iterator[str]:
    if one.interruption or (sandbox and was_disturbed(one, sandbox)):
        yield _OUR_FAILURE
    if one.customer_stop is CustomerStop.FAILED:
        yield "the simulated customer failed"
    elif one.customer_stop is CustomerStop.AGENT_FAILED:
        yield "the agent failed after its last answer"
    if not one.turns:
        yield "the agent was never called"
    for number, turn in enumerate(one.turns, 1):
        if turn.delivery is not Delivery.ANSWERED:
            yield f"the agent gave no reply in turn {number}"
    for each in sandbox.recorded if sandbox else ():
        if each.call.outcome is CallOutcome.OVER_LIMIT:
            yield "the agent passed the limit on sandbox calls"
        elif each.call.problem:
            yield "the world failed on a call"
        elif each.write and each.call.outcome is CallOutcome.LATE:
            yield "the agent sent a write after its last answer"
        elif each.write and each.call.outcome is CallOutcome.UNSUPPORTED:
            yield "the agent sent a write that the sandbox does not support"
