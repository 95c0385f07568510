"""A conversation from a production log, in one shape whatever the log's format. Fields are only ever added."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any


class Role(StrEnum):
    SYSTEM = "system"
    CUSTOMER = "customer"
    AGENT = "agent"
    CALL = "call"


@dataclass(frozen=True)
class LoggedCall:
    tool: str
    arguments: Any
    """An object if the log had one. Anything else is shown, and no check takes it for known."""
    answered: bool = False
    """Whether the log has its result."""
    result: Any = None
    failed: bool = False


@dataclass(frozen=True)
class Entry:
    """A message, or a call with its result."""

    role: Role
    text: str = ""
    call: LoggedCall | None = None


@dataclass(frozen=True, kw_only=True)
class LoggedConversation:
    own_id: str | None
    entries: tuple[Entry, ...]
    metadata: Mapping[str, Any] = field(default_factory=dict)
    shows_calls: bool = False
    """Whether the row proves that its log records calls."""
    gap: str | None = None
    """Why the row is not the whole conversation, as a clause."""
    pii_types: tuple[str, ...] = ()

    def turns(self) -> list["LoggedTurn"]:
        """Each message of the customer begins a turn. An agent that speaks first is in a turn with no message."""
        turns: list[LoggedTurn] = []
        for entry in self.entries:
            if entry.role is Role.CUSTOMER:
                turns.append(LoggedTurn(entry.text, []))
            elif entry.role is not Role.SYSTEM:
                turns = turns or [LoggedTurn("", [])]
                turns[-1].entries.append(entry)
        return turns


@dataclass(frozen=True)
class LoggedTurn:
    message: str
    entries: list[Entry]
    """What the agent said and called, in order."""

    @property
    def reply(self) -> str | None:
        return "\n\n".join(entry.text for entry in self.entries if entry.role is Role.AGENT) or None

    @property
    def calls(self) -> list[LoggedCall]:
        return [entry.call for entry in self.entries if entry.call]


@dataclass(frozen=True)
class LogRow:
    """A row of a log on its way in."""

    text: str = ""
    """Its JSON."""
    line: int | None = None
    problem: str | None = None
    """Why the text could not be had."""
