"""An agent that the client runs, on the machine where `testigo run` was typed. The runner only hands it turns."""

from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Protocol

from domain.runs.run import Run


@dataclass(frozen=True)
class ClientTurn:
    conversation_id: str
    """The conversation opens with the first turn that has this id."""
    body: Mapping[str, Any] = field(repr=False)
    """What an HTTP agent would be sent. In a scenario it holds the sandbox's key."""
    timeout_ms: int


@dataclass(frozen=True)
class ClientAnswer:
    text: str = ""
    """The answer as JSON: a string that is the reply, or an object that is read like an HTTP answer."""
    problem: str | None = None
    """Why there is no answer, as a sentence without its full stop. `text` is then what the agent said about it."""


class ClientAgent(Protocol):
    """Any number of conversations use it at once, from any event loop."""

    async def answer(self, turn: ClientTurn) -> ClientAnswer:
        """Whatever the agent does, this does not raise. The caller keeps the deadline, and cancels the call at it."""

    async def close(self, conversation_id: str) -> None:
        """Ends a conversation, even one that had no turn. It does not raise."""


ClientAgents = Callable[[str, Run], AbstractAsyncContextManager[ClientAgent | None]]
"""Given a log's id and a run in it, the way to that run's agent. None if this process has none."""


def no_client_agent(log_id: str, run: Run) -> AbstractAsyncContextManager[None]:
    return nullcontext()
