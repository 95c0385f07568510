"""What a worker and a client send each other. Nothing in it names a program, a file or an address to call."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from msgspec import Struct

from domain.agents.conversation import FunctionCall


class RelayedTurn(Struct, tag="turn"):
    id: str
    conversation_id: str
    body: dict[str, Any]
    timeout_ms: int
    is_last: bool = False


class RequestResult(Struct, tag="result"):
    """The worker has done what a `ClientRequest` asked for."""

    id: str
    turn_id: str
    outputs: list[str]


class ConversationEnd(Struct, tag="end"):
    conversation_id: str


ToClient = RelayedTurn | RequestResult | ConversationEnd


@dataclass(frozen=True)
class ClientRequest:
    """What the client needs from the worker in the middle of a turn, when it calls the agent at a URL."""

    secrets: tuple[str, ...] = field(default=(), repr=False)
    """The sandbox must know them before the agent does, to keep them out of the log."""
    calls: tuple[FunctionCall, ...] = ()
    """The tool calls of an agent that is only a model."""


class AnswerKind(StrEnum):
    """What an answer's text is."""

    ANSWER = "answer"
    """The JSON that the agent gave."""
    REPLY = "reply"
    """A `Reply` as JSON, from a client that called the agent at a URL and read its answer."""
    FAILURE = "failure"
    """What the agent said about the problem."""
    TIMEOUT = "timeout"
    REQUEST = "request"
    """A `ClientRequest` as JSON. The turn goes on."""


class RelayedAnswer(Struct, tag="answer"):
    turn_id: str
    kind: AnswerKind
    text: str = ""
    problem: str | None = None
    latency_ms: int = 0
    step: int = 0
    """How many requests the turn made before this, so that one that is posted twice is carried out once."""


class Receipt(Struct, tag="receipt"):
    """Each fetch leaves one, which also shows that the client is alive."""

    ids: list[str]


ToWorker = RelayedAnswer | Receipt


def mailbox_names(run_id: str, generation: int) -> tuple[str, str]:
    """The client's and the worker's. Each claim of a run has its own, so a worker that was replaced takes nothing."""
    return f"turns {run_id} {generation}", f"answers {run_id} {generation}"
