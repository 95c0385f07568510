"""What the function of a `python` check is given. It is not run on a record that lacks what it reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from domain.agents.conversation import is_blank
from domain.agents.reports import MAX_VALUE
from domain.cases.transcript import CallOrigin, Transcript, TranscriptTurn
from domain.checks.functions import CheckFunction, function_of
from domain.checks.registry import Check
from domain.sandboxes.call_history import PlacedCall
from domain.sandboxes.state import State


class NotDecided(Exception):
    """The check neither passed nor failed. The text says why."""


@dataclass(frozen=True)
class CheckRun:
    function: CheckFunction
    arguments: dict[str, Any]
    """As JSON, without the state."""
    state: State | None = None


def check_run(check: Check, transcript: Transcript) -> CheckRun:
    """Raises NotDecided. A check on one turn gets that turn's reply and calls, and the messages up to its end."""
    function, turns = function_of(check), transcript.turns[: check.get("turn")]
    if transcript.gap:
        raise NotDecided(f"the conversation is not whole, because {transcript.gap}")
    if len(turns) < check.get("turn", 1):
        raise NotDecided(f"the conversation has no turn {check.get('turn', 1)}")
    numbers = [check["turn"]] if "turn" in check else range(1, len(turns) + 1)
    history, replied = transcript.history.within(numbers), numbers[-1]
    if transcript.origin is CallOrigin.IMPORT:  # A log often ends with the customer's goodbye.
        replied = next((number for number in reversed(numbers) if turns[number - 1].reply != ""), replied)
    doubts = {
        "reply": _doubts_of_replies({replied: turns[replied - 1]}),
        "messages": _doubts_of_replies(dict(enumerate(turns, 1))),
        "calls": _doubts_of_calls(transcript, history.gaps, history.calls),
        "state": iter([] if "state" not in function.reads or transcript.state else ["there is no world's state"]),
    }
    known = []
    for name in sorted(function.reads):
        if (doubt := next(doubts[name], None)) is None:
            known.append(name)
        elif name not in function.optional:
            raise NotDecided(f"{function.name} reads `{name}`, but {doubt}")
    values = {
        "reply": turns[replied - 1].reply,
        "messages": [message for turn in turns for message in _messages(turn)],
        "calls": [_call(call) for call in history.calls],
    }
    unread = dict.fromkeys(function.takes - function.reads)
    arguments = unread | {name: values[name] for name in known if name in values}
    return CheckRun(function, arguments, transcript.state if "state" in known else None)


def _doubts_of_replies(turns: Mapping[int, TranscriptTurn]) -> Iterator[str]:
    for number, turn in turns.items():
        if turn.reply is None:
            yield f"the reply of turn {number} is not on record"
        if turn.scrubbed:
            yield f"a part of the reply of turn {number} was scrubbed"
    if all(is_blank(turn.reply or "") for turn in turns.values()):
        yield "the agent said nothing"


def _doubts_of_calls(transcript: Transcript, gaps: Mapping[int, str], calls: Sequence[PlacedCall]) -> Iterator[str]:
    for number, why in sorted(gaps.items()):
        yield f"the calls of turn {number} are not all known, because {why}"
    for call in calls:
        if call.arguments is None or call.altered:
            yield f"the arguments of {call.tool} in turn {call.turn} are not on record as they were sent"
        if transcript.origin is CallOrigin.REPORT and isinstance(call.result, str) and len(call.result) >= MAX_VALUE:
            yield f"the result of {call.tool} in turn {call.turn} was too long to be kept whole"


def _messages(turn: TranscriptTurn) -> Iterator[dict[str, str]]:
    said = (("user", turn.message), ("assistant", turn.reply))
    return ({"role": role, "content": content} for role, content in said if content)


def _call(call: PlacedCall) -> dict[str, Any]:
    return {
        "tool": call.tool,
        "arguments": {**call.defaults, **(call.arguments or {})},
        "result": call.result,
        "succeeded": call.succeeded,
        "turn": call.turn,
    }
