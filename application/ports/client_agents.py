"""An agent that the client runs, on the machine where `testigo run` was typed. The runner only hands it turns."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, Protocol

from domain.agents.conversation import FunctionCall, Reply
from domain.runs.run import Run


@dataclass(frozen=True)
class ClientTurn:
    conversation_id: str
    """The conversation opens with the first turn that has this id."""
    body: Mapping[str, Any] = field(repr=False)
    """What an HTTP agent would be sent. In a scenario it holds the sandbox's key.

    An empty body is no message. It says that the turn before was the last, and any answer but a problem is ignored.
    """
    timeout_ms: int
    warn: Callable[[frozenset[str]], Awaitable[None]] | None = None
    """Keeps secrets that only the client knows out of the log. Await it before the agent is sent them."""
    run_calls: Callable[[Sequence[FunctionCall]], Awaitable[list[str]]] | None = None
    """In a scenario, makes calls for an agent that is only a model."""
    is_last: bool = False
    """True if nothing more is needed of the agent once it has answered, so that it may be told to end."""


@dataclass(frozen=True)
class ClientAnswer:
    text: str = ""
    """The answer as JSON: a string that is the reply, or an object that is read like an HTTP answer."""
    problem: str | None = None
    """Why there is no answer, as a sentence without its full stop. `text` is then what the agent said about it."""
    reply: Reply | None = None
    """In place of both, if the client has read the agent's answer itself."""
    latency_ms: int | None = None
    """The agent's own time, if the answer has come a long way or was held back."""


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
