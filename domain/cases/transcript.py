"""One conversation, in a form that does not depend on where it was recorded. It is never stored."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from domain.sandboxes.call_history import CallHistory
from domain.sandboxes.state import State


class CallOrigin(StrEnum):
    """Whose word the calls of a conversation rest on."""

    SANDBOX = "sandbox"
    REPORT = "report"
    """The agent's own report."""
    IMPORT = "import"


@dataclass(frozen=True)
class TranscriptTurn:
    message: str
    """What the customer said."""
    reply: str | None
    """None if the agent's reply is not on record. It is empty if the agent is known to have said nothing."""
    latency_ms: int | None = None
    context: Sequence[str] = ()
    """The passages that the agent retrieved."""
    scrubbed: bool = False
    """True if a part of the reply was removed, so that it is not what the agent said."""


@dataclass(frozen=True)
class Transcript:
    turns: Sequence[TranscriptTurn]
    history: CallHistory
    """Its `messages` are those of `turns`, and each call's turn counts from 1."""
    origin: CallOrigin
    gap: str | None = None
    """Why this may not be the whole conversation, as a clause, such as "its record was erased"."""
    read_state: Callable[[], State | None] = lambda: None
    tools: Collection[str] = ()
    """The tools that the agent is known to have had, whether or not it called them."""
    interrupted: Sequence["Transcript"] = ()
    """The earlier tries of an attempt. A rule that was broken in one of them stays broken."""
    hindrance: str | None = None
    """Why what the agent left undone may not be its fault, as a clause."""
    disturbed: bool = False
    """True if the agent met a failure of ours, and so may rightly have said what a check forbids."""
    instructions: str = ""
    """What the agent was told to do: a scenario's mandate, or a log's system messages."""

    @cached_property
    def state(self) -> State | None:
        """The world's tables at the end. None if there was no world."""
        return self.read_state()

    def so_far(self) -> "Transcript":
        """An interrupted try as a conversation of its own, which ends with the agent's last reply or call."""
        answered = [number for number, turn in enumerate(self.turns, 1) if turn.reply is not None]
        count = max([0, *answered, *(call.turn for call in self.history.calls)])
        unanswered = [TranscriptTurn(message, None) for message in self.history.messages[len(self.turns) : count]]
        history = self.history.within(range(1, count + 1))
        return replace(self, turns=[*self.turns[:count], *unanswered], history=history, gap=None)

    @classmethod
    def missing(cls, origin: CallOrigin, gap: str = "its record was erased") -> "Transcript":
        return cls((), CallHistory((), ()), origin, gap)
