"""What has been read of one answer, whether it came whole or in events."""

import re
from dataclasses import dataclass, field
from typing import Any

from domain.agents.connections.reports import read_arguments
from domain.agents.conversation import ReportedCall

_THINKING = re.compile(r"^[ \t]*<think>.*?(?:(</think>)\s*|\Z)", re.DOTALL | re.MULTILINE)
_END_OF_THINKING = re.compile(r"^</think>[ \t]*$\s*", re.MULTILINE)


@dataclass
class Passage:
    """A message, an artifact or a run of text between calls."""

    id: str | None = None
    is_spare: bool = False
    """True if it counts only when no other passage has text."""
    is_muted: bool = False
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Without `<think>` blocks. Some models leave out the opening tag, which was in their prompt."""
        text = _THINKING.sub("", "".join(self.pieces))
        return text if "<think>" in text else _END_OF_THINKING.split(text, maxsplit=1)[-1]

    @property
    def ends_in_thought(self) -> bool:
        return any(not found[1] for found in _THINKING.finditer("".join(self.pieces)))


@dataclass
class ToolCall:
    id: str | None = None
    name: str = ""
    arguments: Any = None
    pieces: list[str] = field(default_factory=list)
    """The text of the arguments, if they came in chunks."""
    has_result: bool = False
    result: Any = None
    failed: bool = False
    is_withheld: bool = False
    message_id: str | None = None
    result_message_id: str | None = None

    @property
    def reported(self) -> ReportedCall:
        arguments = read_arguments("".join(self.pieces) or self.arguments)
        return ReportedCall(self.name, arguments, self.result, self.failed)


class Answer:
    def __init__(self) -> None:
        self.items: list[Passage | ToolCall] = []
        self.context: list[str] = []
        self.variables: dict[str, Any] = {}
        """What the next turn needs, such as the id that the agent gave the conversation."""
        self.tokens: dict[str, int] = {}
        self.problem: str | None = None
        """Why there is no reply, as words that follow "The agent"."""
        self.shows_calls = False
        """Whether the agent would have told of a call, so that none means that it made none."""
        self.calls_gap: str | None = None
        self.waits_for_tools = False
        self.unfinished = False
        self.ended = False
        self.passage: Passage | None = None
        self.call: ToolCall | None = None
        self._passages: dict[tuple[str | None, bool], Passage] = {}
        self._calls: dict[str, ToolCall] = {}

    @property
    def calls(self) -> list[ToolCall]:
        calls = (each for each in self.items if isinstance(each, ToolCall))
        return [each for each in calls if each.has_result or not each.is_withheld]

    @property
    def said(self) -> list[Passage]:
        passages = [each for each in self.items if isinstance(each, Passage) and each.pieces and not each.is_muted]
        if any(any(each.pieces) for each in passages if not each.is_spare):
            return [each for each in passages if not each.is_spare]
        return passages

    def turn_to(self, id: str | None, is_spare: bool = False) -> Passage:
        """The passage with this id, or a new one."""
        if id is None or (id, is_spare) not in self._passages:
            self._passages[id, is_spare] = Passage(id, is_spare)
            self.items.append(self._passages[id, is_spare])
        self.passage = self._passages[id, is_spare]
        return self.passage

    def turn_to_call(self, id: str | None) -> ToolCall:
        """The call with this id, or a new one."""
        if id is None or id not in self._calls:
            self.call = ToolCall(id)
            self.items.append(self.call)
            if id is not None:
                self._calls[id] = self.call
        else:
            self.call = self._calls[id]
        return self.call

    def known_call(self, id: str | None) -> ToolCall | None:
        """Without an id, it is the call that was last mentioned."""
        return self.call if id is None else self._calls.get(id)
