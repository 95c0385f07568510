"""A recorded conversation as a test case. What the agent once said is a note, and never what it ought to say."""

from collections.abc import Sequence

from domain.cases.design import MAX_TEXT, MAX_TURNS
from domain.cases.drafting import draft
from domain.cases.reply_case import CaseType, Content
from domain.cases.transcript import TranscriptTurn
from domain.common.errors import Conflict
from domain.common.wording import shortened

_MAX_NOTES = 5000
_HEADING = "What the agent replied then. These are notes, and not expected outputs."


def case_from(turns: Sequence[TranscriptTurn], title: str | None, is_log: bool) -> tuple[CaseType, Content]:
    """In a log, a customer may send several messages before the agent replies. They become one turn."""
    inputs: list[str] = []
    replies: list[tuple[int, str]] = []
    is_waiting = False
    for turn in turns:
        if turn.message.strip():
            inputs.append(f"{inputs.pop()}\n{turn.message}" if is_waiting else turn.message)
            is_waiting = is_log
        if turn.reply:
            replies.append((len(inputs), turn.reply))
            is_waiting = False
    if not inputs:
        raise Conflict("Nothing that the customer said in this conversation is on record.")
    if len(inputs) > MAX_TURNS or max(map(len, inputs)) > MAX_TEXT:
        raise Conflict(f"A case can have at most {MAX_TURNS} turns, each of at most {MAX_TEXT:,} characters.")
    kind, notes = CaseType.SIMPLE if len(inputs) == 1 else CaseType.CONVERSATIONAL, _notes(replies)
    design = {"turns": [{"input": each} for each in inputs]}
    return kind, draft(kind, {"title": title, "description": notes, "design": design})


def _notes(replies: Sequence[tuple[int, str]]) -> str | None:
    """Long replies are shortened alike, so that the notes fit in a case's description."""
    if not replies:
        return None
    lines = [f"Turn {number}: {reply}" if number else f"Before turn 1: {reply}" for number, reply in replies]
    if len("\n\n".join([_HEADING, *lines])) > _MAX_NOTES:
        room = (_MAX_NOTES - len(_HEADING)) // len(lines) - 3
        lines = [shortened(line, max(room, 20)) for line in lines]
    return "\n\n".join([_HEADING, *lines])[:_MAX_NOTES]
