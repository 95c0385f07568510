"""The calls that an agent reported in a try, as the checks on calls read them."""

from collections.abc import Sequence

from domain.agents.conversation import Delivery
from domain.agents.reports import KeptCall
from domain.runs.attempt import TurnRecorded
from domain.sandboxes.call_history import CallHistory, PlacedCall


def reported_history(turns: Sequence[TurnRecorded], turn_count: int) -> CallHistory:
    """`turn_count` is how many turns the conversation was to have."""
    calls = [
        _placed(call, number) for number, turn in enumerate(turns, 1) if turn.report for call in turn.report.calls or ()
    ]
    gaps = {number: why for number, turn in enumerate(turns, 1) if (why := gap_in(turn))}
    unsent = dict.fromkeys(range(len(turns) + 1, turn_count + 1), "the conversation ended before it")
    return CallHistory([turn.message for turn in turns], calls, gaps | unsent)


def gap_in(turn: TurnRecorded) -> str | None:
    """Why the agent may have made calls in this turn that are not on record."""
    if turn.erased:
        return "its record was erased"
    if turn.report and turn.report.gap:
        return turn.report.gap
    if turn.report is None or turn.report.calls is None:
        return (
            "the answer had nothing at toolCallsPath, where an empty list would say that there were none "
            "(with ag-ui, vercel-ai or google-adk, showsCalls says so)"
        )
    return None if turn.delivery is Delivery.ANSWERED else "the agent's answer did not come whole"


def _placed(call: KeptCall, turn: int) -> PlacedCall:
    return PlacedCall(
        tool=call.name,
        turn=turn,
        arguments=call.arguments if isinstance(call.arguments, dict) else None,
        failure="it ended in an error" if call.failed else None,
        altered=call.altered,
        result=call.result,
    )
