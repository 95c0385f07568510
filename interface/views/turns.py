"""What a client that runs the agent fetches."""

from collections.abc import Sequence
from typing import Any

from application.runs.relay.messages import ConversationEnd, RelayedTurn, RequestResult, ToClient
from interface.views.base import Id, View


class WaitingTurn(View):
    id: Id
    conversation_id: Id
    body: dict[str, Any]
    """An empty body is no message: the turn before was the last, and the answer says if the agent ended well."""
    timeout_ms: int
    is_last: bool


class WaitingResult(View):
    id: Id
    turn_id: Id
    outputs: list[str]


class FetchedTurns(View):
    turns: list[WaitingTurn]
    results: list[WaitingResult]
    ended_conversations: list[Id]
    run_ended: bool


def fetched_turns(fetched: Sequence[ToClient] | None) -> FetchedTurns:
    messages = fetched or ()
    return FetchedTurns(
        turns=[WaitingTurn.of(each) for each in messages if isinstance(each, RelayedTurn)],
        results=[WaitingResult.of(each) for each in messages if isinstance(each, RequestResult)],
        ended_conversations=[each.conversation_id for each in messages if isinstance(each, ConversationEnd)],
        run_ended=fetched is None,
    )
